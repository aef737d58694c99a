//! A confidence interval for a sampled sum or mean that a few rare, huge values may dominate.
//!
//! The normal interval fails here, because a sample that misses the huge values has both a low mean
//! and a small variance. Fay and Feuer's (1997) gamma interval allows for one more value, not yet
//! seen.

use super::proportion::{Interval, Z};

/// A sum of independent terms, none of them negative.
///
/// ```
/// let mut sum = knightlab::stats::SampledSum::default();
/// (0..100).for_each(|_| sum.add(1.0, 1.0));
/// let interval = sum.interval(1.0);
/// // The exact interval of a Poisson count of 100.
/// assert_eq!(format!("{:.1} to {:.1}", interval.low, interval.high), "81.4 to 121.6");
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct SampledSum {
    sum: f64,
    variance: f64,
}

impl SampledSum {
    /// Adds a `term`. `repeats` is the number of terms, this one included, that may come from the
    /// same random draws. For an independent term it is 1.
    pub fn add(&mut self, term: f64, repeats: f64) {
        self.sum += term;
        self.variance += repeats * term * term;
    }

    /// The sum of the terms.
    pub fn value(self) -> f64 {
        self.sum
    }

    /// The 95% interval of the expected sum, if no term can exceed `largest`.
    pub fn interval(self, largest: f64) -> Interval {
        Interval {
            low: gamma_quantile(self.sum, self.variance, -Z),
            high: gamma_quantile(self.sum + largest, self.variance + largest * largest, Z),
        }
    }
}

/// The quantile of a gamma distribution that matches the normal quantile `z`, by the
/// Wilson–Hilferty approximation.
fn gamma_quantile(mean: f64, variance: f64, z: f64) -> f64 {
    if mean == 0.0 {
        return 0.0;
    }
    let spread = variance / (9.0 * mean * mean);
    let root = (1.0 - spread + z * spread.sqrt()).max(0.0);
    mean * root * root * root
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seed::Seed;

    /// Pareto's distribution, capped at a cutoff. The lower its index, the heavier its tail.
    #[test]
    fn each_bound_holds_on_heavy_tails() {
        const CUTOFF: f64 = 1e6;
        const SAMPLES: u32 = 1_000;
        let mut stream = Seed::new(1).stream();
        for index in [0.1, 0.3, 0.6, 1.5] {
            let truth = 1.0 + (libm::pow(CUTOFF, 1.0 - index) - 1.0) / (1.0 - index);
            for size in [3, 30, 500] {
                let weight = 1.0 / f64::from(size);
                let mut too_low = 0;
                let mut too_high = 0;
                for _ in 0..SAMPLES {
                    let mut mean = SampledSum::default();
                    for _ in 0..size {
                        let value = libm::pow(stream.fraction(), -1.0 / index).min(CUTOFF);
                        mean.add(weight * value, 1.0);
                    }
                    let interval = mean.interval(weight * CUTOFF);
                    too_low += u32::from(interval.high < truth);
                    too_high += u32::from(interval.low > truth);
                }
                // A bound may miss 25 times in 1,000. The simulation's own noise allows for 40.
                let misses = too_low.max(too_high);
                assert!(misses <= 40, "{index}, {size}: {misses}");
            }
        }
    }
}
