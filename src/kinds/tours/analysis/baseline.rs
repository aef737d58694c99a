//! Compares each heuristic with the experiment's baseline, as ratios of failures and of calls.

use super::Summary;
use super::ranking::{Ratios, Standing};
use crate::kinds::tours::plan::TourPlan;
use crate::lab::RunSlice;
use crate::stats::LogMoments;

/// Collects the calls that the geometric means need, and makes the [`Ratios`].
pub struct RatiosBuilder<'a> {
    summary: &'a Summary<'a>,
    /// For each heuristic, its calls per square.
    calls: Vec<LogMoments>,
}

impl<'a> RatiosBuilder<'a> {
    pub fn new(summary: &'a Summary<'a>) -> Self {
        let calls = vec![LogMoments::default(); summary.protocol().heuristics.len()];
        Self { summary, calls }
    }

    pub fn add(&mut self, slice: &RunSlice<TourPlan>) {
        let plan = self.summary.plan();
        if plan.baseline.is_none() || !plan.protocol().backtracks() {
            return;
        }
        let calls = &mut self.calls[plan.sweeps()[slice.series].heuristic];
        let figures = &self.summary.figures()[slice.series];
        for (planned, record) in slice.finished() {
            let weight = f64::from(planned.weight) / figures.sweeps as f64;
            calls.add(record.calls.max(1) as f64 / figures.squares as f64, weight);
        }
    }

    /// Sets the ratios of every heuristic except the baseline.
    pub fn finish(self, standings: &mut [Standing]) {
        let plan = self.summary.plan();
        let Some(baseline) = plan
            .baseline
            .and_then(|index| standings.get(index))
            .cloned()
        else {
            return;
        };
        let geometric_mean = |standing: &Standing| {
            // Greedy runs, and programs that print no calls, have no mean.
            standing.capped_mean?;
            let size = standing.failures.rate().size;
            Some(self.calls[standing.heuristic].mean(size, plan.protocol().search.cutoff() as f64))
        };
        for standing in standings.iter_mut().filter(|other| **other != baseline) {
            let failures = standing.failures.rate().ratio_to(baseline.failures.rate());
            let geometric_means = geometric_mean(standing).zip(geometric_mean(&baseline));
            let capped_means = standing.mean_calls().zip(baseline.mean_calls());
            standing.to_baseline = Some(Ratios {
                failures: failures.filter(|_| !self.summary.is_uncut()),
                geometric_mean_calls: geometric_means
                    .map(|(mean, baseline)| mean.ratio_to(baseline)),
                capped_mean_calls: capped_means.map(|(mean, baseline)| mean / baseline),
            });
        }
    }
}
