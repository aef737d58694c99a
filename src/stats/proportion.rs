//! Confidence intervals for a share that was seen in a sample.

/// The number of standard deviations that a 95% interval reaches to each side.
pub(super) const Z: f64 = 1.959_963_984_540_054;

/// A range of values, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Interval {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Interval {
    /// The values within `reach` of `middle`.
    pub fn around(middle: f64, reach: f64) -> Self {
        Self {
            low: middle - reach,
            high: middle + reach,
        }
    }

    /// Whether `value` lies in the interval.
    pub fn contains(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}

/// Wilson's 95% score interval for a `share` seen in `size` independent samples.
///
/// Unlike the normal (Wald) interval, it has a width even at a share of 0 or 1, and never leaves
/// 0..1.
///
/// ```
/// let interval = knightlab::stats::wilson(1.0, 100.0);
/// assert_eq!(format!("{:.3} to {}", interval.low, interval.high), "0.963 to 1");
/// ```
pub fn wilson(share: f64, size: f64) -> Interval {
    let correction = Z * Z / size;
    let centre = (share + correction / 2.0) / (1.0 + correction);
    let reach = (correction * share * (1.0 - share) + correction * correction / 4.0).sqrt()
        / (1.0 + correction);
    Interval {
        low: if share > 0.0 { centre - reach } else { 0.0 },
        high: if share < 1.0 { centre + reach } else { 1.0 },
    }
}

/// Kish's effective sample size: how many equally weighted samples tell as much as the weighted
/// ones.
///
/// It is at most the number of samples, so a weight never counts as extra samples.
pub fn effective_size(sum_of_weights: f64, sum_of_squared_weights: f64) -> f64 {
    sum_of_weights * sum_of_weights / sum_of_squared_weights
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seed::Seed;

    /// From SciPy: `binomtest(k, n).proportion_ci(method="wilson")`.
    #[test]
    fn intervals_agree_with_scipy() {
        for (successes, size, low, high) in [
            (0, 10, 0.0, 0.27753279986288926),
            (1, 1, 0.20654931437723745, 1.0),
            (81, 263, 0.2552885198782742, 0.36620957698280004),
            (100, 100, 0.9630065017930143, 1.0),
            (3, 1000000, 1.0202712409681223e-06, 8.821149774312435e-06),
        ] {
            let interval = wilson(f64::from(successes) / f64::from(size), size.into());
            assert!((interval.low - low).abs() < 1e-12, "{interval:?}");
            assert!((interval.high - high).abs() < 1e-12, "{interval:?}");
        }
    }

    /// How often the interval holds the truth, when each (weight, chance) is sampled `trials`
    /// times.
    fn coverage(strata: &[(f64, f64)], trials: usize, size: impl Fn(f64, f64) -> f64) -> f64 {
        const REPEATS: usize = 2_000;
        let sum = |term: fn(&(f64, f64)) -> f64| strata.iter().map(term).sum::<f64>();
        let truth = sum(|(weight, chance)| weight * chance) / sum(|(weight, _)| *weight);
        let weights = trials as f64 * sum(|(weight, _)| *weight);
        let size = size(weights, trials as f64 * sum(|(weight, _)| weight * weight));
        let mut stream = Seed::new(4).stream();
        let covers = |_: &usize| {
            let samples = strata.iter().cycle().take(strata.len() * trials);
            let hits = samples.filter(|(_, chance)| stream.fraction() < *chance);
            let share = hits.map(|(weight, _)| weight).sum::<f64>() / weights;
            wilson(share, size).contains(truth)
        };
        (0..REPEATS).filter(covers).count() as f64 / REPEATS as f64
    }

    /// The weights of the nine orbits of the reasonable squares of 9x9, each with its chance.
    fn orbits(chance: impl Fn(usize) -> f64) -> Vec<(f64, f64)> {
        let weights = [4.0, 8.0, 4.0, 4.0, 8.0, 4.0, 4.0, 4.0, 1.0];
        weights.into_iter().zip((0..).map(chance)).collect()
    }

    #[test]
    fn intervals_cover_the_truth_about_95_times_in_100() {
        for chance in [0.02, 0.1, 0.35, 0.5, 0.8, 0.98] {
            let plain = coverage(&[(1.0, chance)], 100, effective_size);
            let weighted = coverage(&orbits(|_| chance), 20, effective_size);
            for coverage in [plain, weighted] {
                assert!((0.925..0.975).contains(&coverage), "{chance}: {coverage}");
            }
        }
    }

    #[test]
    fn starts_that_differ_make_the_interval_err_on_the_safe_side() {
        let uneven = orbits(|orbit| 0.1 + 0.1 * orbit as f64);
        assert!(coverage(&uneven, 20, effective_size) > 0.95);
    }

    #[test]
    fn weights_taken_for_samples_would_not_cover_it() {
        assert!(coverage(&orbits(|_| 0.5), 20, |weights, _| weights) < 0.7);
    }
}
