//! Cumulative curves over all finished boards: what a budget of calls solves, and how far the
//! failed greedy walks got. As in the ranking, each start counts once.

use std::collections::BTreeSet;

use super::{Figures, Summary};
use crate::kinds::tours::plan::{Calls, TourPlan};
use crate::lab::RunSlice;
use crate::tour::{Outcome, Search};

/// For each heuristic, the share of its runs whose value is at most each limit. The value is the
/// calls of a backtracking run, or the unvisited squares of a failed greedy walk.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Curves {
    /// The limits, rising.
    pub limits: Vec<u64>,
    /// For each heuristic that has such runs, the exact share at each limit.
    pub shares: Vec<Option<Vec<f64>>>,
}

/// Builds the [`Curves`].
pub struct CurvesBuilder<'a> {
    summary: &'a Summary<'a>,
    limits: Vec<u64>,
    /// For each heuristic, a histogram of the runs per sweep. Each limit is the upper end of a bin.
    counts: Vec<Vec<f64>>,
}

impl<'a> CurvesBuilder<'a> {
    pub fn new(summary: &'a Summary<'a>) -> Self {
        let limits = limits(summary);
        let counts = vec![vec![0.0; limits.len()]; summary.protocol().heuristics.len()];
        Self {
            summary,
            limits,
            counts,
        }
    }

    pub fn add(&mut self, slice: &RunSlice<TourPlan>) {
        let plan = self.summary.plan();
        let figures = &self.summary.figures()[slice.series];
        let mut weights = vec![0; self.limits.len()];
        for (planned, record) in slice.finished() {
            let value = match record.outcome {
                Outcome::Solved if plan.protocol().backtracks() => record.calls,
                Outcome::Stuck => figures.squares - record.calls,
                _ => continue,
            };
            weights[self.limits.partition_point(|limit| *limit < value)] +=
                u64::from(planned.weight);
        }
        let counts = &mut self.counts[plan.sweeps()[slice.series].heuristic];
        for (count, weight) in counts.iter_mut().zip(weights) {
            *count += weight as f64 / figures.sweeps as f64;
        }
    }

    pub fn finish(self) -> Curves {
        let protocol = self.summary.protocol();
        let starts = self.summary.pooled_starts();
        let mut shares = Vec::new();
        for (heuristic, counts) in self.counts.iter().enumerate() {
            let whole = if protocol.backtracks() {
                starts as f64
            } else {
                counts.iter().sum()
            };
            let mut sum = 0.0;
            let mut curve = Vec::new();
            for count in counts {
                sum += count;
                curve.push(sum / whole);
            }
            let has_curve = protocol.calls(heuristic) != Calls::Unknown && whole > 0.0;
            shares.push(has_curve.then_some(curve));
        }
        Curves {
            shares,
            limits: self.limits,
        }
    }
}

/// Round numbers that lie evenly on a log axis. The last is at least as large as every value.
fn limits(summary: &Summary) -> Vec<u64> {
    const FEW_BOARDS: usize = 16;
    let pooled = summary
        .pooled_boards()
        .flat_map(|board| summary.on_board(board));
    let sizes: BTreeSet<u64> = pooled.clone().map(|figures| figures.squares).collect();
    let smallest = *sizes.first().unwrap_or(&1);
    let largest = *sizes.last().unwrap_or(&1);
    let (first, last) = match summary.protocol().search {
        // A walk can visit every square, and yet fail to close.
        Search::Greedy => (u64::from(!summary.protocol().closed), largest),
        Search::Backtrack { cutoff: mut last } => {
            // If no run was cut off, the curves end at the next power of ten after the longest run.
            if !pooled.clone().any(Figures::has_cutoffs) {
                let most = pooled.filter_map(|figures| figures.max_calls).max();
                last = last.min(10u64.pow(most.unwrap_or(largest).max(1).ilog10() + 1));
            }
            (10u64.pow(last.min(smallest).ilog10()), last)
        }
    };
    let mut limits = round_numbers(first, last);
    // A curve jumps at the size of each board, where the runs that never backtrack finish.
    if sizes.len() <= FEW_BOARDS {
        limits.extend(sizes);
    }
    limits.retain(|limit| (first..=last).contains(limit));
    limits.sort_unstable();
    limits.dedup();
    limits
}

/// `first`, `last`, and the round numbers between them that lie evenly on a log axis.
pub fn round_numbers(first: u64, last: u64) -> Vec<u64> {
    const DECADE: [u64; 20] = [
        10, 11, 12, 14, 16, 18, 20, 22, 25, 28, 32, 36, 40, 45, 50, 56, 63, 70, 80, 90,
    ];
    let round = (0..18).flat_map(|power| DECADE.map(|digits| digits * 10u64.pow(power)));
    let between = (0..10)
        .chain(round)
        .filter(|&number| first < number && number < last);
    let mut numbers = Vec::from_iter([first].into_iter().chain(between).chain([last]));
    numbers.dedup();
    numbers
}
