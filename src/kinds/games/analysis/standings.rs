//! The searches against each other, game by game.

use std::cmp::Reverse;

use super::Figures;
use crate::game::search::Outcome;
use crate::game::{Heuristic, Search};
use crate::kinds::games::plan::Record;
use crate::stats::{self, Score, SignTest, Verdicts};

/// The results of every search on the games that all of them have faced.
pub struct Standings {
    totals: Vec<(Search, Figures)>,
    /// How each search fared against each, by the nodes expanded.
    verdicts: Vec<Vec<Verdicts>>,
    unwinnable: u64,
}

/// Two searches on the same games. One wins a game by finishing it in fewer nodes, or alone.
#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    /// The one that the verdicts are about.
    pub first: Search,
    /// Its rival.
    pub second: Search,
    /// How the first fared, and whether that could be luck.
    pub test: SignTest,
}

/// How the average of two heuristics fared against each of them.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Combination {
    /// Against `farthest`.
    pub farthest: SignTest,
    /// Against `spanning-tree`.
    pub spanning_tree: SignTest,
}

impl Standings {
    pub(super) fn new(searches: &[Search]) -> Self {
        Self {
            totals: searches
                .iter()
                .map(|&search| (search, Figures::default()))
                .collect(),
            verdicts: vec![vec![Verdicts::default(); searches.len()]; searches.len()],
            unwinnable: 0,
        }
    }

    /// Counts one game, given each search's record of it.
    pub(super) fn add(&mut self, records: &[Record], optimum: Option<u32>) {
        let score = |record: &Record| match record.is_finished() {
            true => Score::solved(record.counters.expanded),
            false => Score::FAILED,
        };
        self.unwinnable += u64::from(
            records
                .iter()
                .any(|record| record.outcome == Outcome::Exhausted),
        );
        for (search, record) in records.iter().enumerate() {
            self.totals[search].1.add(*record, optimum);
            for (verdicts, rival) in self.verdicts[search].iter_mut().zip(records) {
                verdicts.add(score(record), score(rival), 1);
            }
        }
    }

    /// The games that all searches have faced.
    pub fn games(&self) -> u64 {
        self.totals[0].1.runs()
    }

    /// Those of them that some search proved cannot be won.
    pub fn unwinnable(&self) -> u64 {
        self.unwinnable
    }

    /// The figures of `search` over those games, if the experiment has it.
    pub fn of(&self, search: Search) -> Option<&Figures> {
        Some(&self.totals[self.place(search)?].1)
    }

    /// The searches with their ranks, best first: those whose routes are shortest, then by the
    /// fewest runs cut off, then by the fewest nodes. Equals share a rank.
    ///
    /// It leaves out the default solver, whose nodes measure something else, and is empty until
    /// there is a game to go by.
    pub fn ranking(&self) -> Vec<(usize, Search, &Figures)> {
        let merit = |(search, figures): &&(Search, Figures)| {
            let nodes = figures.expanded.value().map(f64::to_bits);
            (
                !search.is_optimal(),
                figures.cut_off(),
                nodes,
                Reverse(figures.solved()),
            )
        };
        let is_ranked =
            |(search, _): &&(Search, Figures)| *search != Search::Default && self.games() > 0;
        let places = stats::ranked(self.totals.iter().filter(is_ranked), merit).into_iter();
        places
            .map(|(rank, (search, figures))| (rank, *search, figures))
            .collect()
    }

    /// Every pair of ranked searches, the better ranked first, in the order of the ranking.
    pub fn comparisons(&self) -> Vec<Comparison> {
        let ranking = self.ranking();
        let places: Vec<usize> = ranking
            .iter()
            .filter_map(|(_, search, _)| self.place(*search))
            .collect();
        let (mut pairs, mut samples) = (Vec::new(), Vec::new());
        for (rank, &first) in places.iter().enumerate() {
            for &second in &places[rank + 1..] {
                pairs.push((self.totals[first].0, self.totals[second].0));
                samples.push(self.verdicts[first][second]);
            }
        }
        let tests = pairs.into_iter().zip(SignTest::family(&samples));
        tests
            .map(|((first, second), test)| Comparison {
                first,
                second,
                test,
            })
            .collect()
    }

    /// How `first` fared against `second`, if the experiment has both.
    pub fn compare(&self, first: Search, second: Search) -> Option<Comparison> {
        self.comparisons()
            .into_iter()
            .find_map(|pair| match (pair.first, pair.second) {
                searches if searches == (first, second) => Some(pair),
                searches if searches == (second, first) => Some(Comparison {
                    first,
                    second,
                    test: pair.test.reversed(),
                }),
                _ => None,
            })
    }

    /// The ranked searches that find shortest routes, best first.
    pub fn contenders(&self) -> Vec<(usize, Search, &Figures)> {
        let mut ranking = self.ranking();
        ranking.retain(|(_, search, _)| search.is_optimal());
        ranking
    }

    /// The contenders that share the first place. There are none unless a game was won.
    pub fn leaders(&self) -> Vec<Search> {
        let leaders = self.contenders().into_iter();
        let leaders = leaders.filter(|(rank, _, figures)| *rank == 1 && figures.solved() > 0);
        leaders.map(|(_, search, _)| search).collect()
    }

    /// The one leader against the next contender, if there are both.
    pub fn margin(&self) -> Option<Comparison> {
        let pair = *self.comparisons().first()?;
        (self.leaders() == [pair.first] && pair.second.is_optimal()).then_some(pair)
    }

    /// The average heuristic against its two parts, if A* has played with all three.
    pub fn combination(&self) -> Option<Combination> {
        let against = |part| self.compare(Search::AStar(Heuristic::Average), Search::AStar(part));
        Some(Combination {
            farthest: against(Heuristic::Farthest)?.test,
            spanning_tree: against(Heuristic::SpanningTree)?.test,
        })
    }

    fn place(&self, search: Search) -> Option<usize> {
        self.totals.iter().position(|(known, _)| *known == search)
    }
}
