//! Chooses whether a report speaks of success or of failure. It speaks of whichever is rarer.

use super::results::{Ending, Results, Row};
use crate::stats::Interval;

/// A success rate below this could not be seen in a chart of failure rates.
const RARE: f64 = 0.05;

/// One of the two outcomes of a walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Success,
    Failure,
}

impl Side {
    /// The rarer side in `row`, as far as it is known.
    pub fn of_row(row: &Row) -> Self {
        match row.interval {
            Some(ends) if ends.low + ends.high > 1.0 => Self::Failure,
            _ => Self::Success,
        }
    }

    /// The side to show for all `results` together.
    ///
    /// This is failure if failure is the rarer side in most rows, and no row has a very rare
    /// success.
    pub fn of_all(results: &Results) -> Self {
        let mut rows = 0;
        let mut rows_of_rare_failure = 0;
        for row in &results.summary {
            if row.ending == Ending::Impossible {
                continue;
            }
            if row.interval.is_some_and(|ends| ends.low < RARE) {
                return Self::Success;
            }
            rows += 1;
            if Self::of_row(row) == Self::Failure {
                rows_of_rare_failure += 1;
            }
        }
        if 2 * rows_of_rare_failure > rows {
            Self::Failure
        } else {
            Self::Success
        }
    }

    /// The noun for this side, which is also the name of its chart.
    pub fn name(self) -> &'static str {
        match self {
            Self::Success => "success",
            Self::Failure => "failure",
        }
    }

    /// What the walks on this side do.
    pub fn verb(self) -> &'static str {
        match self {
            Self::Success => "find a tour",
            Self::Failure => "fail",
        }
    }

    pub fn rate(self, row: &Row) -> Option<f64> {
        match self {
            Self::Success => row.success_rate,
            Self::Failure => row.failure_rate,
        }
    }

    pub fn interval(self, row: &Row) -> Option<Interval> {
        match self {
            Self::Success => row.interval,
            Self::Failure => row.failure_interval,
        }
    }
}
