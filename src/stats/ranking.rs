//! Ranks entrants, and compares each two of them on the same problems.
//!
//! An entrant is a heuristic, a search or a program. It is known here only by its index.

use super::paired::{SignTest, Verdicts};

/// Entrants from best to worst, with their paired comparisons.
///
/// ```
/// let words = ["ccc", "a", "b"];
/// let ranking = knightlab::stats::Ranking::new(0..3, |index| words[index].len());
/// let places = ranking.places.iter().map(|place| (place.rank, words[place.entrant]));
/// assert_eq!(Vec::from_iter(places), [(1, "a"), (1, "b"), (3, "ccc")]);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ranking {
    /// The places, best first.
    pub places: Vec<Place>,
    /// The pairs that were compared, in the order of the places.
    pub pairs: Vec<Pair>,
}

/// One entrant's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The entrant's index.
    pub entrant: usize,
    /// The rank, from 1. Equal entrants share the better rank.
    pub rank: usize,
}

/// Two entrants on the same problems.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair {
    /// The entrant whose wins and losses are counted.
    pub first: usize,
    /// Its rival.
    pub second: usize,
    /// The wins, ties and losses of `first` on all the problems.
    pub verdicts: Verdicts,
    /// Whether the difference could be luck. There is no test if no chance is involved.
    pub test: Option<SignTest>,
}

impl Ranking {
    /// Ranks the `entrants` by their `sort_key`, lowest first. Equal entrants keep their order.
    pub fn new<K: Ord>(
        entrants: impl IntoIterator<Item = usize>,
        sort_key: impl Fn(usize) -> K,
    ) -> Self {
        let mut entrants = Vec::from_iter(entrants);
        entrants.sort_by_key(|&entrant| sort_key(entrant));
        let mut ranking = Self::default();
        for &entrant in &entrants {
            let ahead = entrants.partition_point(|&other| sort_key(other) < sort_key(entrant));
            let rank = ahead + 1;
            ranking.places.push(Place { entrant, rank });
        }
        ranking
    }

    /// The entrants, best first.
    pub fn entrants(&self) -> impl Iterator<Item = usize> + Clone {
        self.places.iter().map(|place| place.entrant)
    }

    /// The entrants that have this `rank`.
    pub fn with_rank(&self, rank: usize) -> Vec<usize> {
        let places = self.places.iter().filter(|place| place.rank == rank);
        places.map(|place| place.entrant).collect()
    }

    /// The entrants of the next worse rank after `rank`.
    pub fn next_below(&self, rank: usize) -> Vec<usize> {
        self.with_rank(rank + self.with_rank(rank).len())
    }

    /// Every pair of entrants, in the order of the places. The better ranked is first in each pair.
    pub fn all_pairs(&self) -> Vec<(usize, usize)> {
        let mut pairs = Vec::new();
        for (index, first) in self.entrants().enumerate() {
            for second in self.entrants().skip(index + 1) {
                pairs.push((first, second));
            }
        }
        pairs
    }

    /// Compares each two entrants that share a problem. The sign tests get Holm's correction
    /// together.
    ///
    /// `verdicts_of(first, second)` gives the verdicts of `first` on all the problems. If chance is
    /// involved, it also gives the verdicts on an independent sample of the problems, for the test.
    pub fn compare(&mut self, verdicts_of: impl Fn(usize, usize) -> (Verdicts, Option<Verdicts>)) {
        let mut tested_pairs = Vec::new();
        let mut samples = Vec::new();
        for (first, second) in self.all_pairs() {
            let (verdicts, sample) = verdicts_of(first, second);
            if verdicts == Verdicts::default() {
                continue;
            }
            if let Some(sample) = sample {
                tested_pairs.push(self.pairs.len());
                samples.push(sample);
            }
            self.pairs.push(Pair {
                first,
                second,
                verdicts,
                test: None,
            });
        }
        for (index, test) in tested_pairs.into_iter().zip(SignTest::family(&samples)) {
            self.pairs[index].test = Some(test);
        }
    }

    /// How `first` did against `second`. Either may be the better ranked.
    pub fn pair(&self, first: usize, second: usize) -> Option<Pair> {
        let mut both_ways = self.pairs.iter().flat_map(|pair| [*pair, pair.reversed()]);
        both_ways.find(|pair| (pair.first, pair.second) == (first, second))
    }
}

impl Pair {
    fn reversed(self) -> Self {
        Self {
            first: self.second,
            second: self.first,
            verdicts: self.verdicts.reversed(),
            test: self.test.map(SignTest::reversed),
        }
    }
}
