//! The walks that one thread moves together. All calls of the code that checks no bounds go through
//! this file.

use super::lane::Lane;
use super::state::WalkState;
use super::targets::{Knight, Leaper};
use super::{fused, stages};
use crate::board::MAX_MOVES;
use crate::expression::Columns;
use crate::tour::fast::walk::job::{Descent, Walk};
use crate::tour::fast::walk::processor::{Instructions, Processor};
use crate::tour::fast::walk::style::Style;
use crate::tour::fast::walk::vector::{self, Vector};

/// Lanes whose walks were all prepared for one style.
pub struct Lanes<'a> {
    style: Style,
    processor: Processor,
    lanes: Vec<Lane<'a>>,
    columns: Columns,
}

impl<'a> Lanes<'a> {
    pub fn new(style: &Style, processor: Processor) -> Self {
        Self {
            style: style.clone(),
            processor,
            lanes: Vec::new(),
            columns: Columns::default(),
        }
    }

    /// How many lanes to use for `count` walks. The walks are shared evenly among the turns, so
    /// that few lanes are idle in the last turn.
    pub fn width_for(&self, count: usize) -> usize {
        // Eight lanes are enough to keep the processor busy. More lanes share the fixed cost of
        // each stage, until they fill the cache.
        let most = match (self.style.is_fused(), self.style.packing.has_ranks()) {
            (true, true) => 6,
            (true, false) => 8,
            (false, _) => 16,
        };
        let turns = count.div_ceil(most).max(1);
        count.div_ceil(turns).next_multiple_of(2)
    }

    /// Adds a lane for a walk.
    ///
    /// # Panics
    /// If the walk was prepared for another style.
    pub fn push(&mut self, state: WalkState<'a>) {
        self.lanes.push(Lane::new(state, &self.style));
    }

    /// Whether the walk in this lane found no free square.
    pub fn is_stuck(&self, index: usize) -> bool {
        self.lanes[index].is_stuck()
    }

    /// The number of squares that the walk in this lane has entered.
    pub fn calls(&self, index: usize) -> u64 {
        self.lanes[index].state.calls
    }

    /// Takes out the walk of a lane. The last lane takes its place.
    pub fn swap_remove(&mut self, index: usize) -> WalkState<'a> {
        self.lanes.swap_remove(index).into_state()
    }

    /// Hands the descent of a stuck lane to `ended`. Then the `next` walk gets the lane. If there
    /// is no next walk, the last lane moves to this index.
    pub fn finish(&mut self, index: usize, next: Option<&Walk<'a>>, ended: impl FnOnce(Descent)) {
        ended(self.lanes[index].descent());
        match next {
            Some(walk) => self.lanes[index].restart(walk, &self.style),
            None => drop(self.lanes.swap_remove(index)),
        }
    }

    /// Moves the lanes in rounds of one move each, and returns the number of rounds. It stops after
    /// `most` rounds, or when a lane is stuck or switches its move order.
    ///
    /// # Panics
    /// If a lane is stuck already.
    pub fn advance(&mut self, most: u64) -> u64 {
        assert!(!self.lanes.iter().any(Lane::is_stuck));
        let rounds = match self.processor.instructions() {
            Instructions::Portable => rounds::<vector::Portable>,
            #[cfg(target_arch = "x86_64")]
            Instructions::Sse41 => rounds::<vector::Sse41>,
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 | Instructions::Avx512 => rounds::<vector::Avx2>,
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon => rounds::<vector::Neon>,
            #[cfg(target_feature = "simd128")]
            Instructions::Simd128 => rounds::<vector::Simd128>,
        };
        // SAFETY: Each lane checked this style when it took up its walk. It stands on a free cell,
        // which is a square. A `Processor` exists only for instructions that were detected.
        let made = unsafe { rounds(&mut self.lanes, &self.style, &mut self.columns, most) };
        for lane in &mut self.lanes {
            lane.follow_schedule(&self.style);
        }
        made
    }
}

unsafe fn rounds<V: Vector>(
    lanes: &mut [Lane],
    style: &Style,
    columns: &mut Columns,
    most: u64,
) -> u64 {
    // SAFETY: Passed on from the caller, and each piece gets targets that serve it.
    unsafe {
        if V::HAS_SHUFFLE && style.is_fused() {
            return fused::rounds::<V>(lanes, style, most);
        }
        if V::HAS_SHUFFLE && style.is_knight {
            return stages::rounds::<V, Knight>(lanes, style, columns, most);
        }
        match style.moves {
            ..=8 => stages::rounds::<V, Leaper<8>>(lanes, style, columns, most),
            12 => stages::rounds::<V, Leaper<12>>(lanes, style, columns, most),
            _ => stages::rounds::<V, Leaper<MAX_MOVES>>(lanes, style, columns, most),
        }
    }
}
