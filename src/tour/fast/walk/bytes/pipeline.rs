//! Takes many walks through their phases. Each phase has its own lanes. A walk that completes one
//! phase moves to the lanes of the next phase.

use std::iter::empty;

use super::lanes::Lanes;
use super::state::WalkState;
use crate::tour::fast::walk::job::{Descent, Walk};
use crate::tour::fast::walk::processor::Processor;
use crate::tour::fast::walk::style::Style;

/// The walks that are in one phase.
struct PhaseLanes<'a> {
    /// The index of the phase.
    phase: usize,
    lanes: Lanes<'a>,
    /// The walk in each lane.
    walks: Vec<Walk<'a>>,
    width: usize,
}

impl<'a> PhaseLanes<'a> {
    fn is_full(&self) -> bool {
        self.walks.len() >= self.width
    }

    fn push(&mut self, walk: Walk<'a>, state: WalkState<'a>) {
        self.lanes.push(state);
        self.walks.push(walk);
    }

    /// The calls that the walk in this lane has left in the phase.
    fn calls_left(&self, lane: usize) -> u64 {
        self.walks[lane].phases[self.phase].last_call - self.lanes.calls(lane)
    }
}

/// Makes the first descent of each of `count` walks, whose phases have these `styles`.
///
/// # Panics
/// If a walk was prepared for other styles.
pub fn walk_all<'a>(
    walks: impl Iterator<Item = Walk<'a>>,
    count: usize,
    styles: &[Style],
    processor: Processor,
    ended: &mut dyn FnMut(&Walk, Descent),
) {
    let mut fresh = walks.fuse();
    let mut phases = Vec::new();
    for (phase, style) in styles.iter().enumerate() {
        let lanes = Lanes::new(style, processor);
        phases.push(PhaseLanes {
            phase,
            width: lanes.width_for(count),
            lanes,
            walks: Vec::new(),
        });
    }
    loop {
        while !phases[0].is_full()
            && let Some(walk) = fresh.next()
        {
            let state = WalkState::of(&walk, Vec::new());
            phases[0].push(walk, state);
        }
        // The first phase is empty only when there are no fresh walks.
        let Some(first) = phases.iter().position(|phase| !phase.walks.is_empty()) else {
            return;
        };
        advance(&mut phases[first..], &mut fresh, ended);
    }
}

/// Moves the walks in the first of `phases` until some walk leaves that phase. A `fresh` walk
/// replaces a walk that is stuck.
fn advance<'a>(
    phases: &mut [PhaseLanes<'a>],
    fresh: &mut dyn Iterator<Item = Walk<'a>>,
    ended: &mut dyn FnMut(&Walk, Descent),
) {
    let (current, later) = phases.split_first_mut().expect("there is a stage");
    let mut most = u64::MAX;
    if !later.is_empty() {
        for lane in 0..current.walks.len() {
            most = most.min(current.calls_left(lane));
        }
    }
    current.lanes.advance(most);
    for lane in (0..current.walks.len()).rev() {
        if current.lanes.is_stuck(lane) {
            let next = fresh.next();
            let report = |descent: Descent| ended(&current.walks[lane], descent);
            current.lanes.finish(lane, next.as_ref(), report);
            match next {
                Some(walk) => current.walks[lane] = walk,
                None => drop(current.walks.swap_remove(lane)),
            }
        } else if !later.is_empty() && current.calls_left(lane) == 0 {
            let walk = current.walks.swap_remove(lane);
            let mut state = current.lanes.swap_remove(lane);
            state.switch_to(&walk.phases[current.phase + 1].prepared);
            later[0].push(walk, state);
            while later[0].is_full() {
                advance(later, &mut empty(), ended);
            }
        }
    }
}
