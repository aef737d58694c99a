//! The figures of one heuristic on one board: counts, means, rates and their intervals.

use crate::kinds::tours::plan::{Calls, Starts, Sweep, TourPlan};
use crate::stats::{self, Interval, Mean, Rate};

/// What one heuristic did on one board.
///
/// Counts are weighted unless they say otherwise: a run also counts for the runs that it stands for
/// by symmetry.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Figures {
    /// The runs that were made, each counted once.
    pub made: u64,
    /// The runs that failed, each counted once. In a census, a repeated run is not counted.
    pub failed_made: u64,
    /// The runs that have yet to be made, each counted once.
    pub missing: u64,
    /// The calls of the solved runs. Their mean is Wildenberg's average.
    pub solved: Mean,
    /// The calls of all other runs.
    pub failed: Mean,
    /// The runs that showed that no tour starts on their square.
    pub exhausted: u64,
    /// The runs that found a tour on their first descent.
    pub without_backtracking: u64,
    /// The least budget of calls that solves half of the runs, if the cutoff allows one.
    pub median_calls: Option<u64>,
    /// The most calls of a solved run.
    pub max_calls: Option<u64>,
    /// The squares of the board.
    pub squares: u64,
    /// How often the starts are swept: once for each move order and trial.
    pub sweeps: u64,
    /// Where the calls come from.
    pub calls: Calls,
    pub(super) missing_weight: u64,
    /// The sum of the squares of the weights, for Kish's effective sample size.
    pub(super) squared_weights: u64,
    /// The most independent samples that the runs can amount to.
    most_samples: u64,
    /// Whether the runs are a sample, and not a census.
    is_sample: bool,
    /// Whether chance can change only the calls, and not the outcomes. That is so if the starts are
    /// fixed and there is no cutoff.
    pub(super) are_outcomes_foregone: bool,
}

impl Figures {
    /// The figures of `sweep` before any run is added.
    pub(super) fn new(plan: &TourPlan, sweep: &Sweep) -> Self {
        let different_trials = u64::from(sweep.different_trials());
        // In a census the repeats have no weight.
        let trials = if sweep.has_chance() {
            u64::from(sweep.trials())
        } else {
            different_trials
        };
        // All move orders share a trial's random start, so they add no independent samples.
        let is_drawn = plan.protocol().starts == Starts::Random;
        Self {
            squares: sweep.board().square_count() as u64,
            sweeps: sweep.orders().len() as u64 * sweep.reduction().order_weight() * trials,
            most_samples: if is_drawn { different_trials } else { u64::MAX },
            is_sample: sweep.has_chance(),
            calls: plan.protocol().calls(sweep.heuristic),
            ..Self::default()
        }
    }

    /// These figures, if their calls are known.
    pub fn with_calls(&self) -> Option<&Self> {
        (self.calls != Calls::Unknown).then_some(self)
    }

    /// These figures, if knightlab made the runs, and so knows which calls were taken back.
    pub fn counted(&self) -> Option<&Self> {
        (self.calls == Calls::Counted).then_some(self)
    }

    /// Whether every run has been made.
    pub fn is_finished(&self) -> bool {
        self.missing == 0
    }

    /// Whether there are runs, and every one has been made.
    pub fn is_whole(&self) -> bool {
        self.made > 0 && self.is_finished()
    }

    /// The number of runs that were made, with the runs that they stand for.
    pub fn runs(&self) -> u64 {
        self.capped().weight()
    }

    /// Whether any of these backtracking runs was cut off.
    pub fn has_cutoffs(&self) -> bool {
        self.calls != Calls::Unknown && self.failed.weight() > self.exhausted
    }

    /// The number of starts in one sweep.
    pub fn starts(&self) -> u64 {
        (self.runs() + self.missing_weight) / self.sweeps
    }

    /// `count` as a share of the runs, if there are any.
    pub fn share(&self, count: u64) -> Option<f64> {
        (self.runs() > 0).then(|| count as f64 / self.runs() as f64)
    }

    /// The share of the runs that found a tour.
    pub fn success_rate(&self) -> Option<f64> {
        self.share(self.solved.weight())
    }

    /// The failures in one sweep of the starts, on average.
    pub fn failures_per_sweep(&self) -> Option<f64> {
        let failures = u128::from(self.failed.weight()) * u128::from(self.starts());
        (self.runs() > 0).then(|| failures as f64 / self.runs() as f64)
    }

    /// The calls of all runs. A run that was cut off counts as the cutoff.
    pub fn capped(&self) -> Mean {
        self.solved.pooled(self.failed)
    }

    /// The calls of the solved runs that were taken back.
    pub fn backtracks(&self) -> Mean {
        self.solved.less(self.squares)
    }

    /// The effective sample size. A census has none.
    pub fn sample_size(&self) -> Option<f64> {
        (self.is_sample && self.made > 0).then(|| self.independent_runs())
    }

    /// The number of independent, equally weighted runs that would be as informative as these.
    pub(super) fn independent_runs(&self) -> f64 {
        self.effective_runs().min(self.most_samples as f64)
    }

    /// The mean number of runs that share one random draw. It is above 1 only with random starts.
    pub(super) fn runs_per_sample(&self) -> f64 {
        self.effective_runs() / self.independent_runs()
    }

    fn effective_runs(&self) -> f64 {
        stats::effective_size(self.runs() as f64, self.squared_weights as f64)
    }

    /// The success rate with its sample size. The rate is 0 if there are no runs.
    pub fn rate(&self) -> Rate {
        Rate {
            share: self.success_rate().unwrap_or_default(),
            size: self.sample_size(),
        }
    }

    /// The 95% interval of the success rate, where there is chance.
    pub fn interval(&self) -> Option<Interval> {
        self.rate()
            .interval()
            .filter(|_| !self.are_outcomes_foregone)
    }

    /// The 95% interval of the failure rate, where there is chance.
    pub fn failure_interval(&self) -> Option<Interval> {
        self.interval().and(self.rate().complement().interval())
    }
}
