//! The two methods that measure a rate, and the sizes of their runs.
//!
//! The runs of a method are independent, and are numbered from 0. The stopping rule looks at them
//! only at *checkpoints*: fixed numbers of runs, such as 20, 25, 31 and 38 for splitting. So a
//! result depends neither on the threads nor on what else is stored. An experiment with a finer
//! precision also reuses all runs of one with a coarser precision.

use std::ops::Range;

use serde::Serialize;

use crate::kinds::tours::plan::Sweep;
use crate::tour::splitting;

/// The fewest populations whose variance is trusted.
pub const LEAST_POPULATIONS: u64 = 20;

/// The most runs of one method for one heuristic on one board.
pub const MOST_RUNS: u64 = 100_000;

/// The most batches before the first checkpoint of plain sampling. They hold 1,984 walks.
const FIRST_BATCHES: u64 = 16;

/// The most moves before that checkpoint. On a large board this allows fewer batches.
const FIRST_MOVES: u64 = 20_000_000;

/// A way to measure a rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// Independent walks. A run is a batch of them.
    Plain,
    /// Multilevel splitting. A run is a population.
    Splitting,
}

impl Method {
    pub(super) const ALL: [Self; 2] = [Self::Plain, Self::Splitting];

    /// The method's name in the CSV files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Splitting => "splitting",
        }
    }

    /// The number of walks that the runs with these `numbers` begin with.
    ///
    /// Batch number n has 64 + 8n walks. Batches grow so that a billion walks are few enough runs
    /// to store.
    pub(super) fn walks(self, sweep: &Sweep, numbers: Range<u64>) -> u64 {
        let walks_before = |number: u64| match self {
            Self::Plain => 60 * number + 4 * number * number,
            Self::Splitting => splitting::population(sweep.setup()) as u64 * number,
        };
        walks_before(numbers.end) - walks_before(numbers.start)
    }

    /// The most moves that the runs with these `numbers` can make.
    pub(super) fn most_moves(self, sweep: &Sweep, numbers: Range<u64>) -> u64 {
        self.walks(sweep, numbers) * sweep.board().square_count() as u64
    }

    /// The number of runs at the first checkpoint.
    pub(super) fn first_checkpoint(self, sweep: &Sweep) -> u64 {
        match self {
            Self::Plain => (1..=FIRST_BATCHES)
                .rfind(|&batches| self.most_moves(sweep, 0..batches) <= FIRST_MOVES)
                .unwrap_or(1),
            Self::Splitting => LEAST_POPULATIONS,
        }
    }

    /// The checkpoint that follows `checkpoint`. It has about a quarter more walks.
    pub(super) fn next_checkpoint(self, sweep: &Sweep, checkpoint: u64) -> u64 {
        match (self, checkpoint) {
            (_, 0) => self.first_checkpoint(sweep),
            (Self::Plain, _) => checkpoint + checkpoint.div_ceil(8),
            (Self::Splitting, _) => checkpoint + checkpoint / 4,
        }
    }
}
