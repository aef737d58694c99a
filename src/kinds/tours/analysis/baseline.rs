//! Each heuristic's failures and calls, as multiples of those of the experiment's baseline.

use super::ranking::{Ratios, Standing};
use super::summary::Summary;
use crate::kinds::tours::plan::TourPlan;
use crate::lab::RunSlice;
use crate::stats::LogMoments;
use crate::tour::Search;

pub struct Counter<'a> {
    summary: &'a Summary<'a>,
    /// For each heuristic, its calls per square. It is empty if they are not wanted.
    calls: Vec<LogMoments>,
}

impl<'a> Counter<'a> {
    pub fn new(summary: &'a Summary<'a>) -> Self {
        let protocol = summary.plan().protocol();
        let is_wanted = summary.plan().baseline.is_some() && protocol.search != Search::Greedy;
        let count = if is_wanted {
            protocol.heuristics.len()
        } else {
            0
        };
        Self {
            summary,
            calls: vec![LogMoments::default(); count],
        }
    }

    pub fn add(&mut self, slice: &RunSlice<TourPlan>) {
        let heuristic = self.summary.plan().sweeps()[slice.series].heuristic;
        let Some(calls) = self.calls.get_mut(heuristic) else {
            return;
        };
        let figures = &self.summary.figures()[slice.series];
        for (planned, record) in slice.finished() {
            let weight = f64::from(planned.weight) / figures.sweeps as f64;
            calls.add(record.calls.max(1) as f64 / figures.squares as f64, weight);
        }
    }

    /// Gives every heuristic of `ranking` but the baseline its ratios.
    pub fn finish(self, ranking: &mut [Standing]) {
        let plan = self.summary.plan();
        let Some(baseline) = ranking
            .iter()
            .find(|own| Some(own.heuristic) == plan.baseline)
            .cloned()
        else {
            return;
        };
        let mean = |standing: &Standing| match plan.protocol().search {
            Search::Backtrack { cutoff } => Some(
                self.calls[standing.heuristic].mean(standing.failures.rate().size, cutoff as f64),
            ),
            Search::Greedy => None,
        };
        for standing in ranking
            .iter_mut()
            .filter(|own| own.heuristic != baseline.heuristic)
        {
            let means = mean(standing).zip(mean(&baseline));
            standing.to_baseline = Some(Ratios {
                failures: standing.failures.rate().ratio_to(baseline.failures.rate()),
                geometric_mean_calls: means.map(|(own, baseline)| own.ratio_to(baseline)),
                capped_mean_calls: means.map(|_| standing.capped_mean / baseline.capped_mean),
            });
        }
    }
}
