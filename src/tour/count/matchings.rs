//! The ways to pair up the ends of paths, numbered, and what a new edge does to their numbers.
//!
//! The ends stand in a row, and are counted from 0. A perfect matching of them is numbered first by
//! the partner of end 0, and then by the matching of the rest:
//!
//! ```text
//! 0: (0 1)(2 3)     1: (0 2)(1 3)     2: (0 3)(1 2)
//! ```
//!
//! A new edge changes every matching of a row of ends in the same way. So each change is stored
//! once, as a table. All tables are built from the tables that swap two neighbouring ends.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The most pairs whose matchings can be numbered in 32 bits.
pub const MAX_PAIRS: usize = 10;

/// An upper bound on the place of an end in its row.
const PLACES: usize = 2 * MAX_PAIRS + 1;

/// The number of tables for one number of pairs: three kinds of change, each with two places.
const SLOTS: usize = 3 * PLACES * PLACES;

/// The number of matchings of `pairs` pairs: 1 * 3 * 5 * ... It is capped at 2^50.
#[inline(always)]
pub fn count(pairs: usize) -> u64 {
    const COUNTS: [u64; 33] = {
        let mut counts = [1 << 50; 33];
        counts[0] = 1;
        let mut pairs = 1;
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
    /// The number of pairs before this change, if there are `pairs` pairs after it.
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
    /// Each matching keeps its number.
    Same,
    /// For each matching after the change, the one that it comes from.
    Source(&'a [u32]),
    /// For each matching after the change, the `2 * pairs` matchings that it comes from.
    Sources(&'a [u32]),
    /// For each matching before the change, the matching that it becomes. The list is sorted.
    Target(&'a [u32]),
}

impl Table<'_> {
    /// The matchings that the change turns into `matching`, which has `pairs` pairs.
    pub fn origins(self, pairs: usize, matching: usize) -> impl Iterator<Item = usize> {
        let mut only = None;
        let mut several: &[u32] = &[];
        match self {
            Self::Same => only = Some(matching),
            Self::Source(sources) => only = Some(sources[matching] as usize),
            Self::Sources(sources) => several = &sources[2 * pairs * matching..][..2 * pairs],
            Self::Target(targets) => only = targets.binary_search(&(matching as u32)).ok(),
        }
        let several = several.iter().map(|&origin| origin as usize);
        only.into_iter().chain(several)
    }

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

/// The index of the table for a `change` that leaves `pairs` pairs.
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
    /// The numbers of pairs that have large tables. The need for these is noted table by table.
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
        // Read first: a needless write would take the cache line away from other threads.
        if !is_noted.load(Relaxed) {
            is_noted.store(true, Relaxed);
        }
    }

    /// The memory of the tables for up to `most_pairs` pairs.
    pub fn bytes_up_to(&self, most_pairs: usize) -> f64 {
        let mut entries = 0.0;
        for pairs in 0..=most_pairs {
            let mut extend_tables = 4 * pairs * pairs;
            let mut join_tables = 2 * pairs * pairs;
            if Self::PAIRS.contains(&pairs) {
                extend_tables = self.count_noted(slot(Change::Extend(0, 0), pairs));
                join_tables = self.count_noted(slot(Change::Join(0, 0), pairs));
            }
            // The swaps and the tables of new paths always count, since the others are made of
            // them.
            let entries_per_matching = 3 * pairs + extend_tables + 2 * pairs * join_tables;
            entries += count(pairs) as f64 * entries_per_matching as f64;
        }
        4.0 * entries
    }

    /// How many tables are needed for the kind of change whose slots begin at `first_slot`.
    fn count_noted(&self, first_slot: usize) -> usize {
        let slots = &self.is_noted[first_slot..][..PLACES * PLACES];
        slots.iter().filter(|slot| slot.load(Relaxed)).count()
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

    /// The table of a change that leaves `pairs` pairs.
    #[inline(always)]
    pub fn of(&self, change: Change, pairs: usize) -> Table<'_> {
        match change {
            Change::Keep => Table::Same,
            Change::Extend(now, then) => Table::Source(self.extended(pairs, now, then)),
            Change::Begin(first, second) => Table::Target(self.begun(pairs, first, second)),
            Change::Join(first, second) => Table::Sources(self.joined(pairs, first, second)),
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

    /// What each matching of `pairs - 1` pairs becomes when the pair (`first`, `second`) is added.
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

    /// The matchings that each matching comes from, when the ends `first` and `second` are joined.
    ///
    /// There are `2 * pairs` of them: any path may hold the new edge, in either direction.
    /// Matchings in which the edge would close a cycle are left out.
    #[inline(always)]
    fn joined(&self, pairs: usize, first: usize, second: usize) -> &[u32] {
        self.0[slot(Change::Join(first, second), pairs)].get_or_init(|| {
            let ends = 2 * pairs;
            let mut table = vec![0; count(pairs) as usize * ends];
            for q in 0..ends {
                for p in 0..q {
                    for (rest, &matching) in (0..).zip(self.begun(pairs, p, q)) {
                        let origins = &mut table[matching as usize * ends..];
                        origins[p] = first_with_partners(pairs + 1, p + 2, q + 2) + rest;
                        origins[q] = first_with_partners(pairs + 1, q + 2, p + 2) + rest;
                    }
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
        // The matchings are grouped by the partner of end 0.
        for partner in 1..2 * pairs {
            if place == 0 && partner == 1 {
                table.extend(with_partner(1));
            } else if place == 0 {
                for other in (2..2 * pairs).filter(|&other| other != partner) {
                    let first = first_with_partners(pairs, other, partner);
                    table.extend(first..first + count(pairs - 2) as u32);
                }
            } else if partner == place || partner == place + 1 {
                table.extend(with_partner(2 * place + 1 - partner));
            } else {
                // The swap is among the other ends, which are numbered without 0 and its partner.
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
fn first_with_partners(pairs: usize, p: usize, q: usize) -> u32 {
    let q_among_rest = q - 2 - usize::from(q > p);
    ((p - 1) as u64 * count(pairs - 1) + q_among_rest as u64 * count(pairs - 2)) as u32
}
