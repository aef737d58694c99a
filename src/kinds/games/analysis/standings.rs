//! Ranks the entrants, and compares each two of them game by game.

use std::cmp::Reverse;

use super::entrant::{Entrant, Play};
use super::figures::Figures;
use crate::game::search::Outcome;
use crate::game::{Heuristic, Search};
use crate::stats::{Mean, Pair, Place, Ranking, SignTest, Verdicts};

/// The results of every entrant on the games that all entrants have played.
#[derive(Clone, Debug)]
pub struct Standings {
    entrants: Vec<Entrant>,
    /// The figures of each entrant.
    totals: Vec<Figures>,
    /// `head_to_head[a][b]` says how entrant `a` did against entrant `b`.
    head_to_head: Vec<Vec<HeadToHead>>,
    unwinnable: u64,
    ranking: Ranking,
}

/// How one entrant did against a rival.
#[derive(Clone, Copy, Debug, Default)]
struct HeadToHead {
    /// The entrant's wins, ties and losses, by nodes expanded.
    verdicts: Verdicts,
    /// The entrant's nodes, in the games that both finished.
    nodes: u128,
}

/// Two entrants on the same games.
///
/// An entrant wins a game if it finishes with fewer nodes than its rival, or if only it finishes.
#[derive(Clone, Copy, Debug)]
pub struct Comparison<'a> {
    /// The entrant whose wins and losses are counted.
    pub first: &'a Entrant,
    /// Its rival.
    pub second: &'a Entrant,
    /// The wins and losses of `first`, and whether the difference could be luck.
    pub test: SignTest,
}

/// The average of two heuristics, compared with each of the two. The average is always `first`.
pub type Combination<'a> = [Comparison<'a>; 2];

impl Standings {
    pub(super) fn new(entrants: &[Entrant]) -> Self {
        let count = entrants.len();
        Self {
            entrants: entrants.to_vec(),
            totals: vec![Figures::default(); count],
            head_to_head: vec![vec![HeadToHead::default(); count]; count],
            unwinnable: 0,
            ranking: Ranking::default(),
        }
    }

    /// Counts one game. `plays` has the result of each entrant.
    pub(super) fn add(&mut self, plays: &[Play], optimum: Option<u32>) {
        if plays
            .iter()
            .any(|play| play.outcome == Some(Outcome::Exhausted))
        {
            self.unwinnable += 1;
        }
        for (entrant, &play) in plays.iter().enumerate() {
            self.totals[entrant].add(play, optimum);
            for (record, rival) in self.head_to_head[entrant].iter_mut().zip(plays) {
                record.verdicts.add(play.score(), rival.score(), 1);
                if let (Some(nodes), Some(_)) = (play.nodes_to_finish(), rival.nodes_to_finish()) {
                    record.nodes += u128::from(nodes);
                }
            }
        }
    }

    /// The number of games that all entrants have played.
    pub fn games(&self) -> u64 {
        self.totals[0].runs()
    }

    /// The number of those games that some search proved impossible to win.
    pub fn unwinnable(&self) -> u64 {
        self.unwinnable
    }

    /// The figures of `search`, if the experiment has that search.
    pub fn of(&self, search: &Search) -> Option<&Figures> {
        Some(&self.totals[self.index_of(&Entrant::Search(search.clone()))?])
    }

    /// The nodes of `entrant` divided by the nodes of BFS, over the games that both finished.
    pub fn nodes_over_bfs(&self, entrant: &Entrant) -> Option<f64> {
        let index = self.index_of(entrant)?;
        let bfs = self.index_of(&Entrant::Search(Search::Bfs))?;
        let bfs_nodes = self.head_to_head[bfs][index].nodes;
        (bfs_nodes > 0).then(|| self.head_to_head[index][bfs].nodes as f64 / bfs_nodes as f64)
    }

    /// Whether `entrant` finds shortest routes.
    ///
    /// For a built-in search this is known from theory. A formula or a program must have found
    /// shortest routes in every game that it won.
    pub fn finds_shortest(&self, entrant: &Entrant) -> bool {
        if let Some(search) = entrant.search()
            && !search.has_formula()
        {
            return search.is_optimal();
        }
        self.index_of(entrant)
            .is_some_and(|index| self.totals[index].was_always_shortest())
    }

    /// Ranks the entrants and tests each pair, if there is a game to go by.
    ///
    /// The default solver is left out, because its nodes measure something else.
    pub(super) fn rank(&mut self) {
        if self.games() == 0 {
            return;
        }
        let ranked = (0..self.entrants.len())
            .filter(|&index| self.entrants[index].search() != Some(&Search::Default));
        self.ranking = Ranking::new(ranked, |index| self.sort_key(index));
        self.ranking.compare(|first, second| {
            // The games are independent, so all of them are the sample.
            let verdicts = self.head_to_head[first][second].verdicts;
            (verdicts, Some(verdicts))
        });
    }

    /// The key by which the entrant at `index` is ranked. Lower is better, and `false` is below
    /// `true`.
    fn sort_key(&self, index: usize) -> impl Ord + use<> {
        let entrant = &self.entrants[index];
        let figures = &self.totals[index];
        let is_program_without_wins = entrant.search().is_none() && figures.solved() == 0;
        let has_longer_routes = !self.finds_shortest(entrant);
        // Among entrants with longer routes, A* ranks above DFS, and a program competes with DFS.
        let ranks_with_dfs = match entrant.search() {
            Some(search) => *search == Search::Dfs,
            None => has_longer_routes,
        };
        let mean_nodes = figures.expanded().and_then(Mean::value);
        (
            is_program_without_wins,
            has_longer_routes,
            ranks_with_dfs,
            figures.unfinished(),
            // Floats that are not negative have the same order as their bits.
            mean_nodes.map_or(u64::MAX, f64::to_bits),
            Reverse(figures.solved()),
        )
    }

    /// The rank, the entrant and its figures for each ranked entrant, best first.
    pub fn ranking(&self) -> Vec<(usize, &Entrant, &Figures)> {
        let mut ranking = Vec::new();
        for &Place { rank, entrant } in &self.ranking.places {
            ranking.push((rank, &self.entrants[entrant], &self.totals[entrant]));
        }
        ranking
    }

    /// Every pair of ranked entrants, in the order of the ranking. The better ranked is `first`.
    pub fn comparisons(&self) -> Vec<Comparison<'_>> {
        let pairs = self.ranking.pairs.iter();
        pairs.filter_map(|&pair| self.comparison(pair)).collect()
    }

    fn comparison(&self, pair: Pair) -> Option<Comparison<'_>> {
        Some(Comparison {
            first: &self.entrants[pair.first],
            second: &self.entrants[pair.second],
            test: pair.test?,
        })
    }

    /// The entrants that share the first place, if they won a game and find shortest routes.
    pub fn leaders(&self) -> Vec<&Entrant> {
        let mut leaders = Vec::new();
        for (rank, entrant, figures) in self.ranking() {
            if rank == 1 && figures.solved() > 0 && self.finds_shortest(entrant) {
                leaders.push(entrant);
            }
        }
        leaders
    }

    /// The comparison of the only leader with the runner-up.
    ///
    /// Both must be searches that find shortest routes. Otherwise this is `None`.
    pub fn margin(&self) -> Option<Comparison<'_>> {
        let pair = *self.comparisons().first()?;
        let are_searches = pair.first.search().is_some() && pair.second.search().is_some();
        if are_searches && self.leaders() == [pair.first] && self.finds_shortest(pair.second) {
            return Some(pair);
        }
        None
    }

    /// The comparisons of each heuristic that is the average of two others in the experiment.
    pub fn combinations(&self) -> Vec<Combination<'_>> {
        self.entrants
            .iter()
            .filter_map(|entrant| self.combination(entrant))
            .collect()
    }

    fn combination(&self, average: &Entrant) -> Option<Combination<'_>> {
        let [first_half, second_half] = average.heuristic()?.halves()?;
        let first = self.guided_by(&first_half).next()?;
        // Both halves may be one formula under two names. Then prefer the other name.
        let second = self
            .guided_by(&second_half)
            .min_by_key(|&entrant| entrant == first)?;
        Some([
            self.compare(average, first)?,
            self.compare(average, second)?,
        ])
    }

    /// The A* searches whose heuristic is `heuristic`, under any name.
    fn guided_by(&self, heuristic: &Heuristic) -> impl Iterator<Item = &Entrant> {
        let entrants = self.entrants.iter();
        entrants.filter(|entrant| {
            entrant
                .heuristic()
                .is_some_and(|used| used.means(heuristic))
        })
    }

    fn compare(&self, first: &Entrant, second: &Entrant) -> Option<Comparison<'_>> {
        self.comparison(
            self.ranking
                .pair(self.index_of(first)?, self.index_of(second)?)?,
        )
    }

    fn index_of(&self, entrant: &Entrant) -> Option<usize> {
        self.entrants.iter().position(|known| known == entrant)
    }
}
