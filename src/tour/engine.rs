//! The choice of engine, which changes the speed and nothing else.

use super::{Key, Record, Run, Search, Setup, Trace, Variable, fast, reference};
use crate::input::diagnostic::Diagnostic;

/// A way to find out how runs end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    /// Counts calls without making them, and walks several boards at once.
    #[default]
    Fast,
    /// Makes every call.
    Reference,
}

impl Engine {
    /// Refuses a `KNIGHTLAB_INSTRUCTIONS` that names none of this machine's sets of instructions.
    pub fn check_environment() -> Result<(), Diagnostic> {
        fast::Processor::from_environment().map(drop)
    }

    /// Makes a batch of runs, and hands each record to `finished` with its run's index.
    ///
    /// Records come in any order. The batch is faster if runs that share a setup are next to each
    /// other.
    ///
    /// # Panics
    /// If a run's move order is for another piece, or its start is off the board; or if
    /// [`Self::check_environment`] fails.
    pub fn run(self, batch: &[(&Setup, Run)], finished: &mut dyn FnMut(usize, Record)) {
        match self {
            Self::Fast => fast::run(batch, fast::Processor::chosen(), finished),
            Self::Reference => {
                for (index, (setup, run)) in batch.iter().enumerate() {
                    finished(index, reference::search(setup, run).record);
                }
            }
        }
    }
}

impl Search {
    /// The most memory that the fast engine takes on one thread. `None` if it needs little.
    pub fn megabytes(self) -> Option<u64> {
        const MODEST_CUTOFF: u64 = 1_000_000_000_000;
        let is_high = matches!(self, Self::Backtrack { cutoff } if cutoff > MODEST_CUTOFF);
        is_high.then_some(fast::COUNT_MEGABYTES + 100)
    }
}

impl Setup {
    /// A guess at the nanoseconds that the fast engine needs for one run.
    pub fn cost(&self) -> u64 {
        let squares = self.graph().board().square_count() as u64;
        let heuristic = self.heuristic();
        let is_warnsdorff = heuristic.keys_before_shuffle() == [Key::Variable(Variable::Degree)]
            && !heuristic.has_own_orders();
        match self.search() {
            Search::Backtrack { cutoff } => 200 + 4 * squares + 100 * cutoff.isqrt(),
            // On a large board, Warnsdorff's rule is stuck before it is half done.
            Search::Greedy if is_warnsdorff => 100 + squares / 2,
            Search::Greedy => 100 + 3 * squares,
        }
    }

    /// Makes one run as an experiment would, and keeps its path.
    pub fn trace(&self, run: &Run) -> Trace {
        fast::trace(self, run, u64::MAX)
    }

    /// As [`Self::trace`], but the path is empty if the run was cut off after more than
    /// `most_calls` calls.
    ///
    /// This can be much faster. A rough count shows that a cutoff is passed, but finding the path
    /// at the cutoff needs an exact count.
    pub fn trace_up_to(&self, run: &Run, most_calls: u64) -> Trace {
        fast::trace(self, run, most_calls)
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use super::*;
    use crate::board::{MoveGraph, MoveOrder, Piece, Square};

    #[test]
    fn a_run_of_another_piece_or_board_never_reaches_a_walker() {
        let graph = MoveGraph::new("8".parse().unwrap(), Piece::knight());
        let setup = Setup::new(graph, "degree".parse().unwrap(), Search::Greedy, 1).unwrap();
        for (moves, row, cause) in [(4, 1, "piece"), (12, 1, "piece"), (8, 9, "board")] {
            let run = Run {
                order: MoveOrder::from_indices(0..moves),
                start: Square::new(row, 1),
                trial: 1,
            };
            for engine in [Engine::Fast, Engine::Reference] {
                let walk = AssertUnwindSafe(|| engine.run(&[(&setup, run); 64], &mut |_, _| {}));
                let panic = catch_unwind(walk).unwrap_err();
                assert!(panic.downcast_ref::<&str>().unwrap().contains(cause));
            }
        }
    }
}
