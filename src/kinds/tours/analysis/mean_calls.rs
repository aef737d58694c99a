//! Confidence bounds on each heuristic's true mean calls, given a sample of its runs.

use super::Summary;
use super::ranking::Standing;
use crate::kinds::tours::plan::{Starts, TourPlan};
use crate::lab::RunSlice;
use crate::stats::{Interval, SampledSum};
use crate::tour::Restart;

/// One heuristic's sampled runs on the pooled boards.
#[derive(Clone, Copy, Default)]
struct Sample {
    /// What the backtracks add to the mean. The calls of the tour itself involve no chance.
    backtracks: SampledSum,
    most_calls: u64,
    /// The largest share that one independent run has in the mean.
    largest_share: f64,
}

/// Collects what the bounds need.
pub struct MeanBoundsBuilder<'a> {
    summary: &'a Summary<'a>,
    /// The number of starts on all pooled boards.
    starts: u64,
    samples: Vec<Sample>,
}

impl<'a> MeanBoundsBuilder<'a> {
    pub fn new(summary: &'a Summary<'a>) -> Self {
        Self {
            summary,
            starts: summary.pooled_starts(),
            samples: vec![Sample::default(); summary.protocol().heuristics.len()],
        }
    }

    pub fn add(&mut self, slice: &RunSlice<TourPlan>) {
        let sweep = self.summary.sweep(slice.series);
        if !sweep.has_chance() || !self.summary.protocol().backtracks() {
            return;
        }
        let figures = &self.summary.figures()[slice.series];
        let repeats = figures.runs_per_sample();
        let all_runs = figures.sweeps as f64 * self.starts as f64;
        let sample = &mut self.samples[sweep.heuristic];
        for (planned, record) in slice.finished() {
            let share = f64::from(planned.weight) / all_runs;
            let backtracks = record.calls.saturating_sub(figures.squares);
            sample.backtracks.add(share * backtracks as f64, repeats);
            sample.most_calls = sample.most_calls.max(record.calls);
            sample.largest_share = sample.largest_share.max(share * repeats);
        }
    }

    /// Sets the bounds of every heuristic that has a mean. Greedy runs have none.
    pub fn finish(self, standings: &mut [Standing]) {
        for standing in standings {
            let Some(mean) = standing.mean_calls() else {
                continue;
            };
            let sample = self.samples[standing.heuristic];
            let cutoff = self.summary.protocol().search.cutoff();
            let longest = self.longest_likely_run(standing.heuristic).min(cutoff);
            let backtracks = sample
                .backtracks
                .interval(sample.largest_share * longest as f64);
            let certain = mean - sample.backtracks.value();
            standing.mean_bounds = Some(Interval {
                low: certain + backtracks.low,
                high: certain + backtracks.high,
            });
        }
    }

    /// The most calls of a run that the sample may have missed.
    ///
    /// One bad move can trap a search for any number of calls, whatever the other runs did. Restarts
    /// remove that heavy tail, because the number of attempts from a start has a geometric
    /// distribution. But a start that was never drawn may need any number of attempts.
    fn longest_likely_run(&self, heuristic: usize) -> u64 {
        const MARGIN: u64 = 10;
        let protocol = self.summary.protocol();
        if protocol.starts == Starts::Random {
            return u64::MAX;
        }
        let most_calls = self.samples[heuristic].most_calls;
        match protocol.heuristics[heuristic].heuristic.restart() {
            Restart::Never => u64::MAX,
            Restart::Stuck | Restart::Luby => most_calls.saturating_mul(MARGIN),
            fixed @ (Restart::After(_) | Restart::PerSquare(_)) => {
                let limits = protocol
                    .boards
                    .iter()
                    .map(|board| fixed.limit(0, board.square_count()));
                limits.fold(most_calls, u64::max).saturating_mul(MARGIN)
            }
        }
    }
}
