//! The failure rate of a heuristic over one or more boards, with its sample size and interval.

use serde::Serialize;

use super::Figures;
use crate::stats::{self, Interval, Rate};

/// The failures of one heuristic on some boards.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Failures {
    /// The runs that failed. A census counts those that symmetry spared, and a sample does not.
    pub count: u64,
    /// All runs, counted in the same way.
    pub runs: u64,
    /// The share that fail, when each start of each board counts once.
    pub share: f64,
    /// The 95% interval of that share, where there is chance.
    pub interval: Option<Interval>,
    #[serde(skip)]
    size: Option<f64>,
}

impl Failures {
    /// The failures on all `boards` together, unless they have no runs.
    pub fn of<'a>(boards: impl IntoIterator<Item = &'a Figures>) -> Option<Self> {
        let mut count = 0;
        let mut runs = 0;
        let mut starts = 0.0;
        let mut failing_starts = 0.0;
        let mut squared_weights = 0.0;
        let mut is_sample = false;
        let mut has_interval = false;
        for board in boards {
            has_interval |= board.interval().is_some();
            if board.sample_size().is_some() {
                is_sample = true;
                count += board.failed_made;
                runs += board.made;
            } else {
                count += board.failed.weight();
                runs += board.runs();
            }
            let board_starts = board.starts() as f64;
            starts += board_starts;
            failing_starts += board.failures_per_sweep()?;
            // The weight of each sample is the board's starts divided by its number of samples. If
            // one board is a census and another a sample, both count as samples. That is safe,
            // because it can only widen the interval.
            squared_weights += board_starts * board_starts / board.independent_runs();
        }
        let rate = Rate {
            share: failing_starts / starts,
            size: is_sample.then(|| stats::effective_size(starts, squared_weights)),
        };
        (runs > 0).then(|| Self {
            count,
            runs,
            share: rate.share,
            interval: rate.interval().filter(|_| has_interval),
            size: rate.size,
        })
    }

    /// The share, for comparing it with others.
    pub fn rate(self) -> Rate {
        Rate {
            share: self.share,
            size: self.size,
        }
    }

    /// Whether the runs are a sample, and not a census.
    pub fn is_sample(self) -> bool {
        self.size.is_some()
    }

    /// Whether the share differs from `count / runs`, because the runs have unequal weights.
    pub fn is_weighted(self) -> bool {
        (self.count as f64 / self.runs as f64 - self.share).abs() > 1e-9 * self.share
    }
}
