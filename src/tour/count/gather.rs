//! One step of a sweep, which is where a count spends its time.
//!
//! Each pattern gathers its ways from its *origins*, the patterns before the step that lead to it.
//! So no two threads write to the same memory.

use rayon::prelude::*;

use super::layers::{LIMB_BITS, Layer};
use super::link::Link;
use super::matchings::{self, Table, Tables};
use super::survey::Live;
use crate::tour::bits::ones;

/// Fewer limbs than this are not worth a second thread.
const MIN_LIMBS: u64 = 20_000;

/// The most matchings whose ways are summed at once.
const MAX_SUMS: usize = 1 << 14;

/// A table reads limbs in a scattered order. From this many pairs on, they are preloaded first.
const PAIRS_TO_PRELOAD: usize = 5;

const LIMBS_IN_A_CACHE_LINE: usize = 16;

/// All that a step reads.
pub struct Gather<'a> {
    pub link: &'a Link<'a>,
    pub tables: &'a Tables,
    pub before: &'a Layer,
    pub live_before: &'a Live,
    pub live: &'a Live,
    /// The number of limbs that each state gets.
    pub limb_count: usize,
    pub most_pairs: usize,
}

/// The part of a layer that belongs to one row of patterns.
struct LayerRow<'a> {
    number: usize,
    bits: &'a [u64],
    first_place: usize,
    places: &'a mut [u64],
    limbs: &'a mut [u32],
}

/// What a thread needs for one pattern.
struct Workspace<'a> {
    /// The limbs of each pattern that leads to it, with the table of the change.
    origins: Vec<Origin<'a>>,
    /// Between patterns these are 0, unless a number was too long.
    sums: Vec<u64>,
}

struct Origin<'a> {
    limbs: &'a [u32],
    /// The number of its matchings.
    states: usize,
    table: Table<'a>,
}

impl<'a> Gather<'a> {
    /// Computes `layer`, and returns the bitwise or of the sums for the top limbs.
    ///
    /// If the result has more than [`LIMB_BITS`] bits, a number overflowed and the layer is wrong.
    pub fn fill(&self, layer: &mut Layer) -> u64 {
        layer.rank(self.live);
        let rows = self.rows(layer);
        let all_limbs = self.live.states * self.limb_count as u64;
        let min_rows = (rows.len() as u64 * MIN_LIMBS / all_limbs).max(1) as usize;
        let workspace = || Workspace {
            origins: Vec::new(),
            sums: vec![0; MAX_SUMS.min(matchings::count(self.most_pairs) as usize)],
        };
        let rows = rows.into_par_iter().with_min_len(min_rows);
        let tops = rows.map_init(workspace, |workspace, row| fill_row(self, workspace, row));
        tops.reduce(|| 0, |a, b| a | b)
    }

    /// Cuts `layer` into the rows that have live patterns.
    fn rows<'b>(&'b self, layer: &'b mut Layer) -> Vec<LayerRow<'b>> {
        let (mut places, mut limbs) = layer.contents();
        let mut rows = Vec::new();
        let mut first_place = 0;
        let rows_of_bits = self.live.bits.chunks(self.link.after.stride / 64);
        for (number, bits) in rows_of_bits.enumerate() {
            let size = self.live.row_states[number] as usize * self.limb_count;
            if size > 0 {
                let patterns = bits.iter().map(|word| word.count_ones() as usize).sum();
                rows.push(LayerRow {
                    number,
                    bits,
                    first_place,
                    places: places.split_off_mut(..patterns).expect("there is room"),
                    limbs: limbs.split_off_mut(..size).expect("there is room"),
                });
                first_place += size;
            }
        }
        rows
    }

    /// Finds the live patterns that lead to the one in this `row` and `column`.
    #[inline(always)]
    fn find_origins(&self, row: usize, column: usize, origins: &mut Vec<Origin<'a>>) {
        let pattern = self.link.pattern(row, column);
        origins.clear();
        for (choice, origin) in self.link.origins(pattern) {
            if let Some(limbs) = self.before.limbs_of(self.live_before, origin)
                && let Some(change) = self.link.change(origin, choice, pattern, column)
            {
                let pairs_before = change.pairs_before(pattern.pairs());
                let states = matchings::count(pairs_before) as usize;
                if pairs_before >= PAIRS_TO_PRELOAD {
                    preload(&limbs[..states * self.before.limb_count]);
                }
                origins.push(Origin {
                    limbs,
                    states,
                    table: self.tables.of(change, pattern.pairs()),
                });
            }
        }
    }

    /// Sums the ways of the origins into `limbs`. Returns the same as [`Self::fill`], for one
    /// pattern.
    ///
    /// If `pairs` is a constant, the compiler unrolls the loops.
    #[inline(always)]
    fn sum(&self, pairs: usize, workspace: &mut Workspace, limbs: &mut [u32]) -> u64 {
        let states = matchings::count(pairs) as usize;
        let mut top = 0;
        for first in (0..states).step_by(MAX_SUMS) {
            let sums = &mut workspace.sums[..MAX_SUMS.min(states - first)];
            let mut limb_bits = 0;
            for limb in 0..self.limb_count {
                if limb < self.before.limb_count {
                    for origin in &workspace.origins {
                        let ways = &origin.limbs[limb * origin.states..];
                        origin.table.add(pairs, ways, first, sums);
                    }
                }
                // What does not fit this limb stays in the sum, as the carry into the next.
                limb_bits = 0;
                let targets = &mut limbs[limb * states + first..][..sums.len()];
                for (target, sum) in targets.iter_mut().zip(&mut *sums) {
                    limb_bits |= *sum;
                    *target = *sum as u32;
                    *sum >>= LIMB_BITS;
                }
            }
            top |= limb_bits;
        }
        top
    }
}

/// Computes one row of a layer. Returns the same as [`Gather::fill`], for that row.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn fill_row<'a>(step: &Gather<'a>, workspace: &mut Workspace<'a>, row: LayerRow) -> u64 {
    let mut rank = 0;
    let mut place = 0;
    let mut top = 0;
    for (index, &word) in row.bits.iter().enumerate() {
        for bit in ones(word) {
            let column = 64 * index + bit;
            step.find_origins(row.number, column, &mut workspace.origins);
            let pairs = step.link.pattern(row.number, column).pairs();
            let limbs = &mut row.limbs[place..];
            top |= match pairs {
                1 => step.sum(1, workspace, limbs),
                2 => step.sum(2, workspace, limbs),
                3 => step.sum(3, workspace, limbs),
                4 => step.sum(4, workspace, limbs),
                5 => step.sum(5, workspace, limbs),
                6 => step.sum(6, workspace, limbs),
                _ => step.sum(pairs, workspace, limbs),
            };
            row.places[rank] = (row.first_place + place) as u64;
            rank += 1;
            place += matchings::count(pairs) as usize * step.limb_count;
        }
    }
    top
}

/// Brings `limbs` into the cache, which is much faster in order than by scattered reads.
#[inline(always)]
fn preload(limbs: &[u32]) {
    let lines = limbs.iter().step_by(LIMBS_IN_A_CACHE_LINE);
    std::hint::black_box(lines.fold(0, |all, limb| all | limb));
}
