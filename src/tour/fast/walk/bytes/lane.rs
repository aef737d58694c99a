//! The walker's inner loop, written once over the instructions that make one move.
#![expect(unsafe_code, reason = "bounds checks would be a third of a move")]

use std::rc::Rc;

use super::kernel::{Kernel, Layout, TAKEN_KEY};
use super::portable::Portable;
use crate::tour::chance::Chance;
use crate::tour::fast::grid::{PaddedGrid, TAKEN_BIT};
use crate::tour::fast::walk::job::{Descent, End, Walk};
#[cfg(target_arch = "x86_64")]
use crate::tour::fast::walk::processor::Instructions;
use crate::tour::fast::walk::processor::Processor;
use crate::tour::fast::walk::style::{Extra, MOVES, Style};
use crate::tour::fast::walk::ties;
use crate::tour::squirrel_cull::Schedule;

/// One walk in progress.
#[derive(Default)]
pub struct Lane {
    /// The square that the piece has moved to, and which the next step takes.
    pub at: usize,
    pub chance: Chance,
    layout: Layout,
    /// Each move's rank in the move order.
    ties: u64,
    pub cells: Vec<u8>,
    ranks: Rc<[u64]>,
    switch: usize,
    trail: Vec<u8>,
}

impl Lane {
    pub fn start(&mut self, walk: &Walk, style: Style) {
        let (grid, setup) = (walk.grid(), walk.grid().setup());
        assert!(
            setup.graph().board().contains(walk.run.start),
            "the start is off the board"
        );
        self.at = grid.cell(walk.run.start);
        self.cells.clear();
        self.cells.extend_from_slice(grid.fresh_cells());
        self.layout.offsets.copy_from_slice(grid.offsets());
        (self.layout.down, self.layout.up) = (grid.stride() as isize, -(grid.stride() as isize));
        self.trail.clear();
        if style.shuffles {
            self.chance = walk.attempt.chance;
        }
        if style.extra == Extra::Ranks {
            self.ranks = walk.prepared.ranks();
        }
    }

    pub fn set_schedule(&mut self, schedule: &Schedule, grid: &PaddedGrid) {
        self.ties = ties::of_order(&schedule.order());
        self.switch = schedule.next_switch().map_or(0, |square| grid.cell(square));
    }

    /// Whether the last step found no free square, and so chose a taken one.
    pub fn is_stuck(&self) -> bool {
        self.cells[self.at] >= TAKEN_BIT
    }

    pub fn is_at_switch(&self) -> bool {
        self.at == self.switch
    }

    /// The descent of a lane that is stuck after `calls` steps.
    pub fn descent(&mut self, calls: usize) -> Descent<'_> {
        let overshoot = self
            .trail
            .pop()
            .map_or(0, |index| self.layout.offsets[usize::from(index)]);
        let end = End {
            cell: self.at.wrapping_add_signed(-overshoot),
            chance: self.chance.first_childs_parent(),
            trail: &self.trail,
        };
        Descent {
            calls: calls as u64,
            end: Some((&mut self.cells, end)),
        }
    }
}

/// Steps every lane in turn, until one is stuck or at its switching square. Counts the rounds.
///
/// # Safety
///
/// Every lane must have been started in this `style`, which must be that of its walk.
pub unsafe fn advance(
    lanes: &mut [Lane],
    style: Style,
    processor: Processor,
    most: usize,
) -> usize {
    assert!(!lanes.iter().any(Lane::is_stuck));
    // SAFETY: Each lane stands on a free cell, which is a square. A `Processor` exists only for
    // instructions that were detected, and the vector kernel gets only knights.
    unsafe {
        match (processor.instructions(), style.is_knight) {
            #[cfg(target_arch = "x86_64")]
            (Instructions::Sse41, true) => advance_with_sse41(lanes, style, most),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx2 | Instructions::Avx512, true) => {
                advance_with_avx2(lanes, style, most)
            }
            _ => advance_in_style::<Portable>(lanes, style, most),
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
unsafe fn advance_with_avx2(lanes: &mut [Lane], style: Style, most: usize) -> usize {
    // SAFETY: Passed on from the caller.
    unsafe { advance_in_style::<super::sse::Sse>(lanes, style, most) }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "sse4.1")]
unsafe fn advance_with_sse41(lanes: &mut [Lane], style: Style, most: usize) -> usize {
    // SAFETY: Passed on from the caller.
    unsafe { advance_in_style::<super::sse::Sse>(lanes, style, most) }
}

/// Spells out each style, so that each gets a loop with its choices compiled in.
#[inline(always)]
unsafe fn advance_in_style<K: Kernel>(lanes: &mut [Lane], style: Style, most: usize) -> usize {
    macro_rules! with_extra {
        ($extra:expr) => {
            match (style.shuffles, style.tracks) {
                (false, false) => rounds::<K>(lanes, most, $extra, false, false),
                (false, true) => rounds::<K>(lanes, most, $extra, false, true),
                (true, false) => rounds::<K>(lanes, most, $extra, true, false),
                (true, true) => rounds::<K>(lanes, most, $extra, true, true),
            }
        };
    }
    // SAFETY: Passed on from the caller.
    unsafe {
        match style.extra {
            Extra::Nothing => with_extra!(Extra::Nothing),
            Extra::Ranks => with_extra!(Extra::Ranks),
            Extra::Lookahead => with_extra!(Extra::Lookahead),
        }
    }
}

/// # Safety
///
/// Every lane must stand on a square, and the processor must have the kernel's instructions.
#[inline(always)]
unsafe fn rounds<K: Kernel>(
    lanes: &mut [Lane],
    most: usize,
    extra: Extra,
    shuffles: bool,
    tracks: bool,
) -> usize {
    let all_shuffles = shuffles.then(ties::shuffles);
    let (mut rounds, mut keys) = (0, 0);
    while keys & TAKEN_KEY == 0 && rounds < most {
        for lane in lanes.iter_mut() {
            let mut ties = &lane.ties;
            if let Some(all_shuffles) = all_shuffles {
                ties = &all_shuffles[lane.chance.ranking() as usize];
                lane.chance = lane.chance.child(0);
            }
            let ranks = (extra == Extra::Ranks).then(|| &lane.ranks[lane.at]);
            // SAFETY: The lane began this round on a square. It begins the next one only if it
            // moves to a free cell, which is a square too.
            let choice = unsafe {
                let cell = lane.cells.as_mut_ptr().add(lane.at);
                K::step(cell, &lane.layout, ties, ranks, extra == Extra::Lookahead)
            };
            let move_index = (choice >> 16) as usize % MOVES;
            lane.at = lane.at.wrapping_add_signed(lane.layout.offsets[move_index]);
            keys |= choice;
            if extra == Extra::Ranks {
                K::prefetch(lane.ranks.as_ptr().wrapping_add(lane.at));
            }
            if tracks {
                lane.trail.push(move_index as u8);
                keys |= if lane.is_at_switch() { TAKEN_KEY } else { 0 };
            }
        }
        rounds += 1;
    }
    rounds
}
