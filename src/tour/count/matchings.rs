//! The ways to pair up the ends of paths, numbered, and what a new edge does to their numbers.
//!
//! The ends stand in a row, and are counted from 0. A perfect matching of them is numbered first by
//! the partner of end 0, and then by the matching of the rest:
//!
//! ```text
//! 0: (0 1)(2 3)     1: (0 2)(1 3)     2: (0 3)(1 2)
//! ```
//!
//! An edge changes every matching of a row in the same way, so each change is tabulated once. All
//! tables derive from those that swap two neighbouring ends.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The most pairs whose matchings can be numbered in 32 bits.
pub const MAX_PAIRS: usize = 10;

const PLACES: usize = 2 * MAX_PAIRS + 1;

/// The slots for tables of one number of pairs.
const SLOTS: usize = 3 * PLACES * PLACES;

/// The number of matchings with so many `pairs`: 1 * 3 * 5 * ... Past 2^50 it stays there.
#[inline(always)]
pub fn count(pairs: usize) -> u64 {
    const COUNTS: [u64; 33] = {
        let (mut counts, mut pairs) = ([1 << 50; 33], 1);
        counts[0] = 1;
        while pairs < 15 {
            counts[pairs] = counts[pairs - 1] * (2 * pairs as u64 - 1);
            pairs += 1;
        }
        counts
    };
    COUNTS[pairs]
}

/// What an edge does to the row of ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// The matching stays as it is.
    Keep,
    /// A path grows. Its end now stands at the first place, and stood at the second.
    Extend(usize, usize),
    /// A new path begins, with its ends at these places.
    Begin(usize, usize),
    /// The ends that stood at these places are joined.
    Join(usize, usize),
}

impl Change {
    /// The number of pairs before it, if it leaves so many `pairs`.
    #[inline(always)]
    pub fn pairs_before(self, pairs: usize) -> usize {
        match self {
            Self::Keep | Self::Extend(..) => pairs,
            Self::Begin(..) => pairs - 1,
            Self::Join(..) => pairs + 1,
        }
    }
}

/// Which matchings before a change become which matchings after it.
#[derive(Clone, Copy)]
pub enum Table<'a> {
    /// Each keeps its number.
    Same,
    /// For each matching after the change, the one that it comes from.
    Source(&'a [u32]),
    /// For each matching after the change, the two for each of its pairs that it comes from.
    Sources(&'a [u32]),
    /// For each matching before the change, the one that it becomes. These rise.
    Target(&'a [u32]),
}

impl Table<'_> {
    /// Adds the ways `before` the change to the `sums` of the matchings from number `first` on.
    #[inline(always)]
    pub fn add(self, pairs: usize, before: &[u32], first: usize, sums: &mut [u64]) {
        let ways = |source: &u32| u64::from(before[*source as usize]);
        match self {
            Self::Same => {
                let before = &before[first..][..sums.len()];
                for (sum, &ways) in sums.iter_mut().zip(before) {
                    *sum += u64::from(ways);
                }
            }
            Self::Source(sources) => {
                let sources = &sources[first..][..sums.len()];
                for (sum, source) in sums.iter_mut().zip(sources) {
                    *sum += ways(source);
                }
            }
            Self::Sources(sources) => {
                let sources = &sources[2 * pairs * first..][..2 * pairs * sums.len()];
                for (sum, sources) in sums.iter_mut().zip(sources.chunks_exact(2 * pairs)) {
                    *sum += sources.iter().map(ways).sum::<u64>();
                }
            }
            Self::Target(targets) => {
                let mut skipped = 0;
                if first > 0 {
                    skipped = targets.partition_point(|&target| (target as usize) < first);
                }
                for (&target, &ways) in targets[skipped..].iter().zip(&before[skipped..]) {
                    let Some(sum) = sums.get_mut(target as usize - first) else {
                        break;
                    };
                    *sum += u64::from(ways);
                }
            }
        }
    }
}

/// Where the table of a change is kept, for rows that have so many `pairs` after it.
#[inline(always)]
fn slot(change: Change, pairs: usize) -> usize {
    let (kind, a, b) = match change {
        Change::Keep => (0, 0, 0),
        Change::Extend(a, b) => (0, a, b),
        Change::Begin(a, b) => (1, a, b),
        Change::Join(a, b) => (2, a, b),
    };
    pairs * SLOTS + (kind * PLACES + a) * PLACES + b
}

/// The tables that a sweep will ask for.
pub struct Demand {
    /// For each slot of a large table, whether it is needed.
    is_noted: Vec<AtomicBool>,
    /// The most pairs that any row of ends has.
    pub most_pairs: usize,
}

impl Demand {
    /// The numbers of pairs whose tables are worth counting one by one.
    pub const PAIRS: std::ops::RangeInclusive<usize> = 6..=MAX_PAIRS;

    pub fn new() -> Self {
        let slots = 0..(MAX_PAIRS + 1) * SLOTS;
        Self {
            is_noted: slots.map(|_| false.into()).collect(),
            most_pairs: 0,
        }
    }

    pub fn note(&self, change: Change, pairs: usize) {
        let is_noted = &self.is_noted[slot(change, pairs)];
        // Threads that only read share a cache line peacefully.
        if !is_noted.load(Relaxed) {
            is_noted.store(true, Relaxed);
        }
    }

    /// Whether the matchings of every row can be numbered.
    pub fn is_numbered(&self) -> bool {
        self.most_pairs <= MAX_PAIRS
    }

    /// The most memory that the tables take.
    pub fn bytes(&self) -> f64 {
        self.bytes_up_to(self.most_pairs)
    }

    /// The memory of the small tables, which are kept whether they are needed or not.
    pub fn fixed_bytes(&self) -> f64 {
        self.bytes_up_to(self.most_pairs.min(Self::PAIRS.start() - 1))
    }

    fn bytes_up_to(&self, most_pairs: usize) -> f64 {
        let entries = |pairs: usize| {
            let noted = |kind: usize| {
                if !Demand::PAIRS.contains(&pairs) {
                    return 4 * pairs * pairs / (1 + kind / 2);
                }
                let first = pairs * SLOTS + kind * PLACES * PLACES;
                let slots = &self.is_noted[first..][..PLACES * PLACES];
                slots.iter().filter(|slot| slot.load(Relaxed)).count()
            };
            // The swaps and all the tables of new paths come on top, since others are made of them.
            count(pairs) as f64 * (3 * pairs + noted(0) + 2 * pairs * noted(2)) as f64
        };
        4.0 * (0..=most_pairs).map(entries).sum::<f64>()
    }
}

/// The tables, each made when it is first needed.
pub struct Tables(Vec<OnceLock<Box<[u32]>>>);

impl Tables {
    pub fn new() -> Self {
        Self(vec![OnceLock::new(); (MAX_PAIRS + 1) * SLOTS])
    }

    /// Drops the large tables that `demand` does not ask for.
    pub fn retain(&mut self, demand: &Demand) {
        let slots = self.0.iter_mut().zip(&demand.is_noted);
        for (table, is_noted) in slots.skip(Demand::PAIRS.start() * SLOTS) {
            if !is_noted.load(Relaxed) {
                table.take();
            }
        }
    }

    /// The table of a change that leaves so many `pairs`.
    #[inline(always)]
    pub fn of(&self, change: Change, pairs: usize) -> Table<'_> {
        match change {
            Change::Keep => Table::Same,
            Change::Extend(now, then) => Table::Source(self.extended(pairs, now, then)),
            Change::Begin(first, second) => Table::Target(self.begun(pairs, first, second)),
            Change::Join(first, second) => Table::Sources(self.joined(pairs, first, second)),
        }
    }

    /// The matchings that a change turns into `matching`, which has so many `pairs`.
    pub fn origins(&self, change: Change, pairs: usize, matching: usize) -> Vec<u32> {
        match change {
            Change::Keep => vec![matching as u32],
            Change::Extend(now, then) => vec![self.extended(pairs, now, then)[matching]],
            Change::Begin(first, second) => {
                let targets = self.begun(pairs, first, second);
                let found = targets.binary_search(&(matching as u32));
                Vec::from_iter(found.ok().map(|origin| origin as u32))
            }
            Change::Join(first, second) => {
                self.joined(pairs, first, second)[2 * pairs * matching..][..2 * pairs].to_vec()
            }
        }
    }

    /// What each matching becomes when the end at `from` moves to `to`.
    #[inline(always)]
    fn extended(&self, pairs: usize, from: usize, to: usize) -> &[u32] {
        self.0[slot(Change::Extend(from, to), pairs)].get_or_init(|| {
            if from.abs_diff(to) == 1 {
                return self.swapped(pairs, from.min(to));
            }
            let mut table = Box::from_iter(0..count(pairs) as u32);
            self.shift(&mut table, pairs, from, to);
            table
        })
    }

    /// What each matching of one pair less becomes with a pair at `first` and `second`, ascending.
    #[inline(always)]
    fn begun(&self, pairs: usize, first: usize, second: usize) -> &[u32] {
        self.0[slot(Change::Begin(first, second), pairs)].get_or_init(|| {
            // The lowest numbers are those of the matchings that pair 0 with 1.
            let mut table = Box::from_iter(0..count(pairs - 1) as u32);
            self.shift(&mut table, pairs, 1, second);
            self.shift(&mut table, pairs, 0, first);
            table
        })
    }

    /// For each matching, the `2 * pairs` that it comes from when `first` and `second` are joined:
    /// any of its paths may hold the new edge, either way round. No cycle is closed.
    #[inline(always)]
    fn joined(&self, pairs: usize, first: usize, second: usize) -> &[u32] {
        self.0[slot(Change::Join(first, second), pairs)].get_or_init(|| {
            let ends = 2 * pairs;
            let mut table = vec![0; count(pairs) as usize * ends];
            for (p, q) in (0..ends).flat_map(|q| (0..q).map(move |p| (p, q))) {
                for (rest, &matching) in (0..).zip(self.begun(pairs, p, q)) {
                    table[matching as usize * ends + p] = block(pairs + 1, p + 2, q + 2) + rest;
                    table[matching as usize * ends + q] = block(pairs + 1, q + 2, p + 2) + rest;
                }
            }
            self.shift(&mut table, pairs + 1, 1, second);
            self.shift(&mut table, pairs + 1, 0, first);
            table.into()
        })
    }

    /// Moves the end at `from` to `to` in each of the `matchings`, a swap at a time.
    fn shift(&self, matchings: &mut [u32], pairs: usize, from: usize, to: usize) {
        for place in (from..to).chain((to..from).rev()) {
            let swapped = self.extended(pairs, place, place + 1);
            for matching in &mut *matchings {
                *matching = swapped[*matching as usize];
            }
        }
    }

    /// What each matching becomes when the ends at `place` and `place + 1` are swapped.
    fn swapped(&self, pairs: usize, place: usize) -> Box<[u32]> {
        let rest = count(pairs - 1) as u32;
        let with_partner = |partner: usize| (partner as u32 - 1) * rest..partner as u32 * rest;
        let mut table = Vec::with_capacity(count(pairs) as usize);
        for partner in 1..2 * pairs {
            if place == 0 && partner == 1 {
                table.extend(with_partner(1));
            } else if place == 0 {
                for other in (2..2 * pairs).filter(|&other| other != partner) {
                    let first = block(pairs, other, partner);
                    table.extend(first..first + count(pairs - 2) as u32);
                }
            } else if partner == place || partner == place + 1 {
                table.extend(with_partner(2 * place + 1 - partner));
            } else {
                let inner = place - 1 - usize::from(partner < place);
                let swapped = self.extended(pairs - 1, inner, inner + 1);
                let first = with_partner(partner).start;
                table.extend(swapped.iter().map(|rest| first + rest));
            }
        }
        table.into()
    }
}

/// The number of the first matching that pairs 0 with `p` and 1 with `q`.
fn block(pairs: usize, p: usize, q: usize) -> u32 {
    let q_among_rest = q - 2 - usize::from(q > p);
    ((p - 1) as u64 * count(pairs - 1) + q_among_rest as u64 * count(pairs - 2)) as u32
}
