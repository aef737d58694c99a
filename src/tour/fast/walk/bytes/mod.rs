//! Walks on a grid of degrees, a byte for each square.
//!
//! One move reads eight cells, lowers them, and goes to the least. All the keys of a candidate are
//! packed into 16 bits, so that choosing is one minimum:
//!
//! ```text
//! 15      14..12   11..8    7..6   5..3    2..0
//! taken | before | degree |      | after | tie       `before` and `after` rank the keys of the
//! taken |  0 0 | degree | lookahead      | tie       square alone on either side of `degree`
//! ```
//!
//! `tie` is the move's rank in the move order, or in the shuffle of `random`.

mod kernel;
pub mod lane;
mod portable;
#[cfg(target_arch = "x86_64")]
mod sse;

use super::job::{Descent, Walk};
use super::processor::Processor;
use super::style::Style;
use crate::tour::squirrel_cull::Schedule;
use lane::Lane;

/// Enough walks to hide the wait for each move, and few enough for their grids to stay in cache.
const LANES: usize = 12;

/// Makes the first descent of each of `count` walks, which are all of one `style`.
pub fn walk_all<'a>(
    mut walks: impl Iterator<Item = Walk<'a>>,
    count: usize,
    style: Style,
    processor: Processor,
    ended: &mut dyn FnMut(&Walk, Descent),
) {
    // As many lanes as leave none idle in the last turn, if the walks are equally long.
    let turns = count.div_ceil(LANES);
    let mut lanes: Vec<Lane> = (0..count.div_ceil(turns))
        .map(|_| Lane::default())
        .collect();
    let mut round = 0;
    let mut slots: Vec<Slot> = (lanes.iter_mut().zip(&mut walks))
        .map(|(lane, walk)| Slot::start(walk, lane, style, round))
        .collect();
    while !lanes.is_empty() {
        #[expect(unsafe_code, reason = "the kernel checks no bounds")]
        // SAFETY: Every lane was started in this style, which all the walks share.
        let rounds = unsafe { lane::advance(&mut lanes, style, processor, usize::MAX) };
        round += rounds;
        for index in (0..lanes.len()).rev() {
            let (lane, slot) = (&mut lanes[index], &mut slots[index]);
            if !lane.is_stuck() {
                slot.follow_schedule(lane);
                continue;
            }
            ended(&slot.walk, lane.descent(round - slot.first_round));
            if let Some(walk) = walks.next() {
                *slot = Slot::start(walk, lane, style, round);
            } else {
                lanes.swap_remove(index);
                slots.swap_remove(index);
            }
        }
    }
}

/// The walk in a lane.
struct Slot<'a> {
    walk: Walk<'a>,
    schedule: Schedule,
    /// The rounds that the lanes had made when it started.
    first_round: usize,
}

impl<'a> Slot<'a> {
    fn start(walk: Walk<'a>, lane: &mut Lane, style: Style, first_round: usize) -> Self {
        let schedule = walk.grid().setup().schedule(walk.run);
        lane.start(&walk, style);
        lane.set_schedule(&schedule, walk.grid());
        Self {
            walk,
            schedule,
            first_round,
        }
    }

    fn follow_schedule(&mut self, lane: &mut Lane) {
        if let Some(square) = self.schedule.next_switch().filter(|_| lane.is_at_switch()) {
            self.schedule.reach(square);
            lane.set_schedule(&self.schedule, self.walk.grid());
        }
    }
}
