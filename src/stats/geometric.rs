//! Geometric means, for counts whose arithmetic mean is dominated by a few huge values.

use super::proportion::{Interval, Z};
use super::rate::Ratio;

/// The weighted sums of the logarithms of some numbers, and of the squares of those logarithms.
#[derive(Clone, Copy, Debug, Default)]
pub struct LogMoments {
    weight: f64,
    sum: f64,
    squares: f64,
}

/// A geometric mean, with its uncertainty.
#[derive(Clone, Copy, Debug)]
pub struct GeometricMean {
    log: f64,
    /// The variance of `log`, or `None` if the mean is exact.
    variance: Option<f64>,
}

impl LogMoments {
    /// Counts a positive `value`, `weight` times over.
    pub fn add(&mut self, value: f64, weight: f64) {
        let log = libm::log(value);
        self.weight += weight;
        self.sum += weight * log;
        self.squares += weight * log * log;
    }

    /// The geometric mean of the values.
    ///
    /// `size` is the number of independent samples that the values are worth, or `None` if they are
    /// the whole population. `span` is the largest factor by which two values can differ.
    ///
    /// A sample may have missed a rare extreme. So its variance is computed as if it held two more
    /// values, each a whole span away. On the log scale, the margin is then never much under
    /// 3 / `size` of the span, as in the rule of three.
    pub fn mean(self, size: Option<f64>, span: f64) -> GeometricMean {
        let log = self.sum / self.weight;
        let seen = (self.squares / self.weight - log * log).max(0.0);
        let unseen = 2.0 * libm::log(span) * libm::log(span);
        GeometricMean {
            log,
            variance: size.map(|size| (seen + unseen / size) / size),
        }
    }
}

impl GeometricMean {
    /// This mean as a multiple of `other`.
    pub fn ratio_to(self, other: Self) -> Ratio {
        let difference = self.log - other.log;
        let variance = match (self.variance, other.variance) {
            (Some(first), Some(second)) => Some(first + second),
            (first, second) => first.or(second),
        };
        Ratio {
            value: libm::exp(difference),
            interval: variance.map(|variance| Interval {
                low: libm::exp(difference - Z * variance.sqrt()),
                high: libm::exp(difference + Z * variance.sqrt()),
            }),
        }
    }
}
