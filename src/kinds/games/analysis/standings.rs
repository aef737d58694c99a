//! The searches against each other, game by game.

use std::cmp::Reverse;

use super::Figures;
use crate::game::Search;
use crate::game::search::Outcome;
use crate::kinds::games::plan::Record;
use crate::stats::{self, Score, Verdicts};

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
    /// How the first fared.
    pub verdicts: Verdicts,
    /// The p-value of the sign test.
    pub p: f64,
    /// The same, with Holm's correction for all pairs of searches.
    pub corrected_p: f64,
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
    pub fn ranking(&self) -> Vec<(u64, Search, &Figures)> {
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
        let mut totals: Vec<_> = self.totals.iter().filter(is_ranked).collect();
        totals.sort_by_key(merit);
        let ranked = totals.iter().map(|own| {
            let better = totals.partition_point(|other| merit(other) < merit(own));
            (better as u64 + 1, own.0, &own.1)
        });
        ranked.collect()
    }

    /// Every pair of ranked searches, the better ranked first, in the order of the ranking.
    pub fn comparisons(&self) -> Vec<Comparison> {
        let ranking = self.ranking();
        let places: Vec<usize> = ranking
            .iter()
            .filter_map(|(_, search, _)| self.place(*search))
            .collect();
        let mut comparisons = Vec::new();
        for (rank, &first) in places.iter().enumerate() {
            for &second in &places[rank + 1..] {
                let verdicts = self.verdicts[first][second];
                let p = stats::sign_test(verdicts.wins, verdicts.losses);
                let [first, second] = [first, second].map(|place| self.totals[place].0);
                comparisons.push(Comparison {
                    first,
                    second,
                    verdicts,
                    p,
                    corrected_p: p,
                });
            }
        }
        let p_values: Vec<f64> = comparisons.iter().map(|comparison| comparison.p).collect();
        for (comparison, corrected) in comparisons.iter_mut().zip(stats::holm(&p_values)) {
            comparison.corrected_p = corrected;
        }
        comparisons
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
                    verdicts: pair.verdicts.reversed(),
                    ..pair
                }),
                _ => None,
            })
    }

    fn place(&self, search: Search) -> Option<usize> {
        self.totals.iter().position(|(known, _)| *known == search)
    }
}
