//! Geometric means, for counts whose plain mean is ruled by a few rare giants.

use super::proportion::{Interval, Z};
use super::rate::Ratio;

/// The weighted moments of some numbers' logarithms.
#[derive(Clone, Copy, Debug, Default)]
pub struct LogMoments {
    weight: f64,
    sum: f64,
    squares: f64,
}

/// A geometric mean, and how sure it is.
#[derive(Clone, Copy, Debug)]
pub struct GeometricMean {
    log: f64,
    /// The variance of `log`, unless it is exact.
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

    /// The mean of values that can differ by at most the factor `span`, and that are worth
    /// `size` independent samples, unless they are a census.
    ///
    /// A sample may have missed a rare extreme, so its variance is taken as if it held two more
    /// values that lie the whole span away. The margin is then never much under 3 / `size` of
    /// the span, as in the rule of three.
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
        let variance = [self.variance, other.variance]
            .into_iter()
            .flatten()
            .reduce(|a, b| a + b);
        let interval = |variance: f64| Interval {
            low: libm::exp(difference - Z * variance.sqrt()),
            high: libm::exp(difference + Z * variance.sqrt()),
        };
        Ratio {
            value: libm::exp(difference),
            interval: variance.map(interval),
        }
    }
}
