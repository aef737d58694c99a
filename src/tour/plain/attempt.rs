//! Restarts. A run is a series of *attempts*, each of which searches from the start. The cutoff
//! applies to the calls of all the attempts together.

use std::ops::ControlFlow;

use super::setup::Setup;
use crate::board::Square;
use crate::tour::rules::chance::Chance;
use crate::tour::rules::strategy::Restart;
use crate::tour::run::{Outcome, Record, Run, Search, Trace};

/// One search from the start. A run that never restarts is a single attempt.
#[derive(Clone, Copy, Debug)]
pub struct Attempt {
    /// The number of earlier attempts.
    pub restarts: u64,
    /// The calls of the earlier attempts.
    pub earlier_calls: u64,
    /// The chance at its first call.
    pub chance: Chance,
    /// The most calls that it may make.
    pub limit: u64,
    /// Whether it goes on past its first dead end.
    pub backtracks: bool,
}

impl Attempt {
    pub fn first(setup: &Setup, run: &Run) -> Self {
        Self::new(setup, run, 0, 0)
    }

    /// The attempt on which `trace` ended.
    pub fn last(setup: &Setup, run: &Run, trace: &Trace) -> Self {
        Self::new(setup, run, trace.restarts, trace.earlier_calls)
    }

    fn new(setup: &Setup, run: &Run, restarts: u64, earlier_calls: u64) -> Self {
        let restart = setup.heuristic().restart();
        let restart_limit = restart.limit(restarts, setup.graph().board().square_count());
        Self {
            restarts,
            earlier_calls,
            chance: setup.chance(run).after_restarts(restarts),
            limit: restart_limit.min(setup.search().cutoff() - earlier_calls),
            backtracks: setup.search() != Search::Greedy && restart != Restart::Stuck,
        }
    }

    /// Takes the `record` of this attempt alone. Returns the record of the whole run if the run
    /// ends here, and otherwise the next attempt.
    pub fn conclude(&self, setup: &Setup, run: &Run, record: Record) -> ControlFlow<Record, Self> {
        let calls = self.earlier_calls + record.calls;
        setup.note_calls(calls.min(setup.search().cutoff()));
        let outcome = match record.outcome {
            Outcome::Solved | Outcome::Exhausted => record.outcome,
            _ if setup.search() == Search::Greedy => record.outcome,
            _ if calls == setup.search().cutoff() => Outcome::Cutoff,
            _ => return ControlFlow::Continue(Self::new(setup, run, self.restarts + 1, calls)),
        };
        ControlFlow::Break(Record { outcome, calls })
    }

    /// The trace of a run that ended in this attempt.
    pub fn trace(&self, record: Record, path: Vec<Square>) -> Trace {
        Trace {
            record,
            path,
            restarts: self.restarts,
            earlier_calls: self.earlier_calls,
        }
    }
}
