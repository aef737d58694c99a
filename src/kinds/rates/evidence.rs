//! The runs of one row so far, and the rates and intervals that follow from them.

use std::ops::Range;

use super::method::Method;
use crate::kinds::tours::plan::Sweep;
use crate::stats::{self, Interval, Rate};
use crate::tour::splitting::{self, Estimate};

/// The chance that the truth lies beyond one end of a 95% interval.
pub const RISK: f64 = 0.025;

/// The fewest populations from which a variance is computed. Only a shard can have so few.
const LEAST_POPULATIONS_FOR_VARIANCE: usize = 4;

/// All the runs of one row so far.
pub struct Evidence<'a> {
    pub sweep: &'a Sweep,
    pub plain: MethodRuns,
    pub splitting: MethodRuns,
}

impl<'a> Evidence<'a> {
    pub fn new(sweep: &'a Sweep) -> Self {
        Self {
            sweep,
            plain: MethodRuns::default(),
            splitting: MethodRuns::default(),
        }
    }

    /// The numbers of the runs that take `method` to its next checkpoint.
    pub fn next_numbers(&self, method: Method) -> Range<u64> {
        let checkpoint = match method {
            Method::Plain => self.plain.checkpoint,
            Method::Splitting => self.splitting.checkpoint,
        };
        checkpoint..method.next_checkpoint(self.sweep, checkpoint)
    }

    /// Adds the `estimates` of the runs that take `method` to its next checkpoint.
    pub fn advance(&mut self, method: Method, estimates: Vec<Estimate>) {
        let runs = match method {
            Method::Plain => &mut self.plain,
            Method::Splitting => &mut self.splitting,
        };
        runs.estimates.extend(estimates);
        runs.checkpoint = method.next_checkpoint(self.sweep, runs.checkpoint);
    }

    pub fn moves(&self) -> f64 {
        self.plain.moves() + self.splitting.moves()
    }

    /// The share of the plain walks that found a tour, with its Clopper–Pearson interval.
    pub fn rate_by_plain_walks(&self) -> Option<MeasuredRate> {
        let rate = self.plain.share_of_tours()?;
        Some(MeasuredRate {
            method: Method::Plain,
            rate: rate.share,
            interval: rate.bounds(RISK),
        })
    }

    /// The mean of the populations, with its interval.
    pub fn rate_by_splitting(&self) -> Option<MeasuredRate> {
        let size = splitting::population(self.sweep.setup());
        self.splitting.mean_of_populations(size)
    }
}

/// A rate as one method measured it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeasuredRate {
    pub method: Method,
    pub rate: f64,
    /// The 95% interval of the rate.
    pub interval: Interval,
}

impl MeasuredRate {
    pub fn half_width(self) -> f64 {
        (self.interval.high - self.interval.low) / 2.0
    }

    /// Whether the interval's half-width is at most `precision` times the rarer of success and
    /// failure.
    pub fn is_within(self, precision: f64) -> bool {
        self.half_width() <= precision * self.rate.min(1.0 - self.rate)
    }
}

/// The runs of one method for one row.
///
/// A shard has only some of the runs before the checkpoint. It scales up their totals, to guess
/// when all shards together have made enough runs.
#[derive(Default)]
pub struct MethodRuns {
    pub estimates: Vec<Estimate>,
    /// The last checkpoint that was reached. The runs with lower numbers have been made.
    pub checkpoint: u64,
}

impl MethodRuns {
    /// The sum of `count` over all runs before the checkpoint.
    fn total(&self, count: impl Fn(&Estimate) -> f64) -> f64 {
        if self.estimates.is_empty() {
            return 0.0;
        }
        let scale = self.checkpoint as f64 / self.estimates.len() as f64;
        scale * self.estimates.iter().map(count).sum::<f64>()
    }

    pub fn moves(&self) -> f64 {
        self.total(|estimate| estimate.moves as f64)
    }

    pub fn plain_walks(&self) -> f64 {
        self.total(|estimate| estimate.plain_walks.into())
    }

    /// The share of the plain walks that found a tour, if there are any plain walks.
    pub fn share_of_tours(&self) -> Option<Rate> {
        let walks = self.plain_walks();
        let tours = self.total(|estimate| estimate.plain_tours.into());
        (walks > 0.0).then(|| Rate {
            share: tours / walks,
            size: Some(walks),
        })
    }

    /// The mean of the estimates, unless it is 0. Chance can push a mean above 1, so it is capped
    /// at 1.
    pub fn mean(&self) -> Option<f64> {
        let sum: f64 = self.estimates.iter().map(|estimate| estimate.rate).sum();
        (sum > 0.0).then(|| (sum / self.estimates.len() as f64).min(1.0))
    }

    /// The variance of the estimates, as a multiple of their squared mean.
    pub fn relative_variance(&self) -> Option<f64> {
        if self.estimates.len() < LEAST_POPULATIONS_FOR_VARIANCE {
            return None;
        }
        let mean = self.mean()?;
        let mut squares = 0.0;
        for estimate in &self.estimates {
            // The deviation is relative, because the square of a tiny rate could underflow.
            let deviation = estimate.rate / mean - 1.0;
            squares += deviation * deviation;
        }
        Some(squares / (self.estimates.len() - 1) as f64)
    }

    /// The mean of populations that have `size` walks each, with Student's interval.
    ///
    /// The interval is taken on a log scale, because the estimates are skewed.
    pub fn mean_of_populations(&self, size: usize) -> Option<MeasuredRate> {
        let rate = self.mean()?;
        let count = self.checkpoint as f64;
        let error = (self.relative_variance()? / count).sqrt();
        let factor = libm::exp(stats::student_95(count - 1.0) * error);
        let mut interval = Interval {
            low: rate / factor,
            high: (rate * factor).min(1.0),
        };
        // Near 100%, all populations may agree and show no variance. Their limited number of walks
        // still leaves the rate uncertain.
        if rate > 0.5 {
            let binomial = stats::wilson(rate, count * size as f64);
            interval.low = interval.low.min(binomial.low);
            interval.high = interval.high.max(binomial.high);
        }
        Some(MeasuredRate {
            method: Method::Splitting,
            rate,
            interval,
        })
    }
}
