//! Exact bounds on a share, and comparisons of two shares.
//!
//! Wilson's interval is right on average, but can be far too narrow where events are few. A claim
//! must hold in every case, so the bounds here are Clopper and Pearson's. The bounds of two shares
//! are combined by the method of variance estimates recovery (MOVER; Donner and Zou 2012).

use serde::Serialize;

use super::paired::LEVEL;
use super::proportion::{Interval, wilson};

/// A share, with the size of the sample in which it was seen.
///
/// ```
/// use knightlab::stats::Rate;
///
/// let sampled = |share| Rate { share, size: Some(100.0) };
/// assert!(!sampled(0.95).is_clearly_below(sampled(0.99), 0.025));
/// assert!(sampled(0.85).is_clearly_below(sampled(0.99), 0.025));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate {
    /// The share, from 0 to 1.
    pub share: f64,
    /// The number of independent samples. This is `None` if every case was counted, so that the
    /// share is exact.
    pub size: Option<f64>,
}

/// One figure as a multiple of another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Ratio {
    /// The multiple.
    pub value: f64,
    /// Its 95% interval, unless both figures are exact.
    pub interval: Option<Interval>,
}

impl Rate {
    /// The share of the opposite event.
    #[must_use]
    pub fn complement(self) -> Self {
        let share = 1.0 - self.share;
        Self { share, ..self }
    }

    /// Wilson's 95% interval, if this is a sample.
    pub fn interval(self) -> Option<Interval> {
        Some(wilson(self.share, self.size?))
    }

    /// Bounds on the true share, each of which is wrong with a chance of at most `risk`.
    pub fn bounds(self, risk: f64) -> Interval {
        Interval {
            low: self.lower_bound(risk),
            high: 1.0 - self.complement().lower_bound(risk),
        }
    }

    /// The Clopper–Pearson lower bound, found by bisection.
    fn lower_bound(self, risk: f64) -> f64 {
        let Some(size) = self.size.filter(|_| self.share > 0.0) else {
            return self.share;
        };
        let hits = self.share * size;
        let mut low = 0.0;
        let mut high = self.share;
        for _ in 0..50 {
            let middle = (low + high) / 2.0;
            // The chance of this many hits or more, if `middle` is the true share.
            if incomplete_beta(hits, size - hits + 1.0, middle) < risk {
                low = middle;
            } else {
                high = middle;
            }
        }
        low
    }

    /// Whether the true share is below that of `other`. The chance of a wrong yes is at most about
    /// `risk`.
    pub fn is_clearly_below(self, other: Self, risk: f64) -> bool {
        if self.share >= other.share {
            return false;
        }
        let up = self.bounds(risk).high - self.share;
        let down = other.share - other.lower_bound(risk);
        other.share - self.share > (up * up + down * down).sqrt()
    }

    /// The term `bound × (2 × share − bound)` for the lower and for the upper 95% bound.
    fn mover_terms(self) -> (f64, f64) {
        let Interval { low, high } = self.bounds(LEVEL / 2.0);
        (
            low * (2.0 * self.share - low),
            high * (2.0 * self.share - high),
        )
    }

    /// This share as a multiple of `other`, or `None` if `other` is 0.
    pub fn ratio_to(self, other: Self) -> Option<Ratio> {
        if other.share == 0.0 {
            return None;
        }
        // The MOVER interval of a ratio. Each end is a root of a quadratic equation, whose
        // coefficients come from one bound of each share.
        let (top_low, top_high) = self.mover_terms();
        let (bottom_low, bottom_high) = other.mover_terms();
        let product = self.share * other.share;
        let root = |a: f64, b: f64| product + (product * product - a * b).max(0.0).sqrt();
        let interval = Interval {
            low: if top_low > 0.0 {
                top_low / root(top_low, bottom_high)
            } else {
                0.0
            },
            high: root(top_high, bottom_low) / bottom_low,
        };
        Some(Ratio {
            value: self.share / other.share,
            interval: self.size.or(other.size).map(|_| interval),
        })
    }
}

/// The regularised incomplete beta function, by its continued fraction (DLMF 8.17.22).
fn incomplete_beta(a: f64, b: f64, x: f64) -> f64 {
    // The fraction converges quickly only for small `x`. Symmetry gives the other values.
    if x > (a + 1.0) / (a + b + 2.0) {
        return 1.0 - incomplete_beta(b, a, 1.0 - x);
    }
    let coefficient = |index: u32| {
        let m = f64::from(index / 2);
        if index.is_multiple_of(2) {
            m * (b - m) * x / ((a + 2.0 * m - 1.0) * (a + 2.0 * m))
        } else {
            -(a + m) * (a + b + m) * x / ((a + 2.0 * m) * (a + 2.0 * m + 1.0))
        }
    };
    // Lentz's method: the fraction is a product of ratios of its successive convergents.
    // `c` and `d` are the textbook's names for the ratios of the numerators and of the
    // denominators.
    let mut fraction = 1.0;
    let mut c = 1.0;
    let mut d = 0.0;
    for index in 1..100_000 {
        d = 1.0 / (1.0 + coefficient(index) * d);
        c = 1.0 + coefficient(index) / c;
        fraction *= c * d;
        if (c * d - 1.0_f64).abs() < 1e-13 {
            break;
        }
    }
    let ln_beta = libm::lgamma(a) + libm::lgamma(b) - libm::lgamma(a + b);
    libm::exp(a * libm::log(x) + b * libm::log1p(-x) - ln_beta) / (a * fraction)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(hits: u32, size: u32) -> Rate {
        Rate {
            share: f64::from(hits) / f64::from(size),
            size: Some(size.into()),
        }
    }

    /// From SciPy: `binomtest(k, n).proportion_ci(method="exact")`.
    #[test]
    fn bounds_agree_with_scipy() {
        for (hits, size, low, high) in [
            (0, 10, 0.00000000e+00, 3.08497108e-01),
            (1, 1, 2.50000000e-02, 1.00000000e+00),
            (95, 100, 8.87165089e-01, 9.83568121e-01),
            (81, 263, 2.52736746e-01, 3.67621923e-01),
            (333, 91815, 3.24832913e-03, 4.03725865e-03),
            (3, 1000000, 6.18672600e-07, 8.76724781e-06),
            (5000000, 10000000, 4.99690053e-01, 5.00309947e-01),
        ] {
            let bounds = sample(hits, size).bounds(0.025);
            assert!((bounds.low - low).abs() <= 1e-6 * low, "{bounds:?}");
            assert!((bounds.high - high).abs() <= 1e-6 * high, "{bounds:?}");
        }
    }

    /// Sums over every outcome of two samples, so no chance is involved.
    #[test]
    fn a_ratio_is_missed_and_a_difference_invented_no_more_often_than_stated() {
        const SIZE: u32 = 30;
        let chance = |hits: u32, share: f64| {
            let ways: f64 = (0..hits)
                .map(|i| f64::from(SIZE - i) / f64::from(i + 1))
                .product();
            ways * share.powi(hits as i32) * (1.0 - share).powi((SIZE - hits) as i32)
        };
        let mut outcomes = Vec::new();
        for (a, b) in (0..=SIZE).flat_map(|a| (0..=SIZE).map(move |b| (a, b))) {
            let (first, second) = (sample(a, SIZE), sample(b, SIZE));
            outcomes.push((
                a,
                b,
                first.ratio_to(second),
                first.is_clearly_below(second, 0.025),
            ));
        }
        let shares = [0.005, 0.03, 0.1, 0.3, 0.5, 0.9, 0.99];
        for (p, q) in shares.into_iter().flat_map(|p| shares.map(|q| (p, q))) {
            let (mut missed, mut below) = (0.0, 0.0);
            for &(a, b, ratio, is_below) in &outcomes {
                let misses = ratio.is_some_and(|ratio| !ratio.interval.unwrap().contains(p / q));
                missed += chance(a, p) * chance(b, q) * f64::from(misses);
                below += chance(a, p) * chance(b, q) * f64::from(is_below);
            }
            assert!(
                missed <= 0.05 && (p < q || below <= 0.025),
                "{p} and {q}: {missed}, {below}"
            );
        }
    }
}
