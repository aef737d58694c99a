//! Finishes an attempt with the search that suits it: [`Backtracker`] or [`PrunedSearch`].

use std::ops::ControlFlow;

use super::backtrack::Backtracker;
use super::count::PathCounter;
use super::locate;
use super::position::Position;
use super::prune::{PrunedSearch, PruningBuffers};
use super::sorter::MoveSorter;
use super::stack::CallStack;
use super::walk::{Descent, Walk};
use crate::tour::plain::attempt::Attempt;
use crate::tour::{Outcome, Prune, Record, Run, Setup};

/// The searches' buffers, which are kept from one attempt to the next.
#[derive(Default)]
pub struct Searcher {
    counter: PathCounter,
    pruner: PruningBuffers,
}

/// How a run ended.
pub struct Ending {
    pub record: Record,
    /// The last attempt of the run.
    pub attempt: Attempt,
    /// The cells of the search's last path. A [`Backtracker`] may have gone past the cutoff, and
    /// then [`Searcher::path_at_cutoff`] finds the true path.
    pub path: Vec<usize>,
}

/// Whether the attempt visits all of each dead subtree, so that counting paths gives its calls.
fn counts_calls(setup: &Setup, attempt: &Attempt) -> bool {
    attempt.backtracks && setup.heuristic().prune() == Prune::NONE
}

impl Searcher {
    /// The record of an attempt whose first descent the walker has made.
    pub fn resume(&mut self, walk: &Walk, descent: Descent) -> Record {
        let grid = walk.grid();
        let setup = grid.setup();
        let attempt = &walk.attempt;
        let calls = descent.calls;
        let ended = |outcome| Record { outcome, calls }.within(attempt.limit);
        let mut is_tour = calls == setup.graph().board().square_count() as u64;
        if is_tour && setup.is_closed() {
            let (_, end) = descent.end.as_ref().expect("a closed walk is tracked");
            is_tour = grid.joins(end.cell, grid.cell(walk.run.start));
        }
        if is_tour {
            return ended(Outcome::Solved);
        }
        if !attempt.backtracks && setup.heuristic().prune() == Prune::NONE {
            return ended(Outcome::Stuck);
        }
        let (cells, end) = descent.end.expect("a descent that is resumed is tracked");
        let mut position = Position::new(grid, cells);
        let sorter = &walk.prepared.sorter;
        if counts_calls(setup, attempt) {
            let mut stack = CallStack::resume(&mut position, sorter, walk.run, end);
            Backtracker::finish(&mut stack, &mut self.counter, attempt.limit)
        } else {
            let mut stack = CallStack::resume(&mut position, sorter, walk.run, end);
            PrunedSearch::new(&mut stack, &mut self.pruner, attempt).finish()
        }
    }

    /// Makes `attempt` and any restarts after it. Every square of `position` must be free, and is
    /// free again afterwards.
    pub fn finish_run(
        &mut self,
        position: &mut Position,
        sorter: &MoveSorter,
        run: &Run,
        mut attempt: Attempt,
    ) -> Ending {
        let setup = position.grid().setup();
        loop {
            let (record, path) = if counts_calls(setup, &attempt) {
                let mut stack = CallStack::start(position, sorter, run, attempt.chance);
                let record = Backtracker::finish(&mut stack, &mut self.counter, attempt.limit);
                (record, stack.retreat())
            } else {
                let mut stack = CallStack::start(position, sorter, run, attempt.chance);
                let record = PrunedSearch::new(&mut stack, &mut self.pruner, &attempt).finish();
                (record, stack.retreat())
            };
            match attempt.conclude(setup, run, record) {
                ControlFlow::Break(record) => {
                    return Ending {
                        record,
                        attempt,
                        path,
                    };
                }
                ControlFlow::Continue(next) => attempt = next,
            }
        }
    }

    /// The path on which a run needed one call too many.
    pub fn path_at_cutoff(
        &mut self,
        position: &mut Position,
        sorter: &MoveSorter,
        run: &Run,
        ending: &Ending,
    ) -> Vec<usize> {
        if !counts_calls(position.grid().setup(), &ending.attempt) {
            return ending.path.clone();
        }
        let mut stack = CallStack::start(position, sorter, run, ending.attempt.chance);
        self.counter.earlier_calls = 0;
        locate::advance_to_cutoff(&mut stack, ending.attempt.limit, &mut self.counter);
        stack.retreat()
    }
}
