//! Compares two methods on the same problems, by the sign test with Holm's correction.

use std::cmp::Ordering;

use serde::Serialize;

/// A difference is significant if its corrected p-value is below this.
pub const LEVEL: f64 = 0.05;

/// The cost of a method on one problem. Lower is better, and a failure is worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(u64);

impl Score {
    /// No answer was found.
    pub const FAILED: Self = Self(u64::MAX);

    /// An answer was found, but its cost is not known.
    pub const SOLVED_AT_UNKNOWN_COST: Self = Self(u64::MAX - 1);

    /// An answer was found at this `cost`.
    pub fn solved(cost: u64) -> Self {
        Self(cost.min(u64::MAX - 2))
    }
}

/// How the first of two methods did against the second, counted in problems.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Verdicts {
    /// The first method cost less, or only the first method succeeded.
    pub wins: u64,
    /// Both succeeded at the same cost.
    pub ties: u64,
    /// The first method cost more, or only the first method failed.
    pub losses: u64,
    /// Both failed, or both succeeded and a cost is unknown. That says nothing about which is
    /// better.
    pub undecided: u64,
}

impl Verdicts {
    /// Counts one problem, `weight` times over.
    #[inline]
    pub fn add(&mut self, first: Score, second: Score, weight: u64) {
        if first.max(second) == Score::SOLVED_AT_UNKNOWN_COST {
            self.undecided += weight;
            return;
        }
        // These sums avoid branches, because they are made for every run and every pair of methods.
        let order = first.cmp(&second);
        let failed = first == Score::FAILED;
        self.wins += weight * u64::from(order == Ordering::Less);
        self.losses += weight * u64::from(order == Ordering::Greater);
        self.ties += weight * u64::from(order.is_eq() & !failed);
        self.undecided += weight * u64::from(order.is_eq() & failed);
    }

    /// The same verdicts, as the second method sees them.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self {
            wins: self.losses,
            losses: self.wins,
            ..self
        }
    }
}

/// One of a family of exact sign tests.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct SignTest {
    /// The first method's verdicts in independent pairs.
    pub sample: Verdicts,
    /// The two-sided p-value.
    pub p: f64,
    /// The p-value after Holm's correction for the whole family.
    pub corrected_p: f64,
}

impl SignTest {
    /// Tests each of the `samples`, and corrects the p-values for all of these tests together.
    pub fn family(samples: &[Verdicts]) -> Vec<Self> {
        let p_values = Vec::from_iter(
            samples
                .iter()
                .map(|sample| sign_test(sample.wins, sample.losses)),
        );
        let mut tests = Vec::new();
        for (index, corrected_p) in holm(&p_values).into_iter().enumerate() {
            tests.push(Self {
                sample: samples[index],
                p: p_values[index],
                corrected_p,
            });
        }
        tests
    }

    /// Whether the first method is the better one, or `None` if the difference could be luck.
    pub fn first_is_better(self) -> Option<bool> {
        (self.corrected_p < LEVEL).then_some(self.sample.wins > self.sample.losses)
    }

    /// The same test, as the second method sees it.
    #[must_use]
    pub fn reversed(self) -> Self {
        let sample = self.sample.reversed();
        Self { sample, ..self }
    }
}

/// The exact two-sided sign test: the chance of a split this uneven between equally good methods.
///
/// ```
/// let p = knightlab::stats::sign_test(9, 1);
/// assert!((p - 22.0 / 1024.0).abs() < 1e-12);
/// ```
pub fn sign_test(wins: u64, losses: u64) -> f64 {
    if wins.abs_diff(losses) <= 1 {
        return 1.0;
    }
    let all = (wins + losses) as f64;
    let ln_factorial = |number: f64| libm::lgamma(number + 1.0);
    let ln_binomial = ln_factorial(all) - ln_factorial(wins as f64) - ln_factorial(losses as f64);
    // The binomial tail is summed as a multiple of its largest term, until the terms are too small
    // to count.
    let mut tail = 1.0;
    let mut term = 1.0;
    for count in (1..=wins.min(losses)).rev().map(|count| count as f64) {
        term *= count / (all - count + 1.0);
        tail += term;
        if term < f64::EPSILON / 2.0 {
            break;
        }
    }
    (2.0 * tail * libm::exp(ln_binomial - all * std::f64::consts::LN_2)).min(1.0)
}

/// Holm's correction: p-values that allow for all of these tests having been made together.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|a, b| p_values[*a].total_cmp(&p_values[*b]));
    let mut corrected = vec![0.0; order.len()];
    let mut previous = 0.0;
    // The smallest of n p-values is multiplied by n, the next by n − 1, and so on. No corrected
    // value may be below the previous one.
    for (tests_left, test) in (1..=order.len()).rev().zip(order) {
        previous = (tests_left as f64 * p_values[test]).clamp(previous, 1.0);
        corrected[test] = previous;
    }
    corrected
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From SciPy: `binomtest(wins, wins + losses).pvalue`.
    #[test]
    fn the_sign_test_agrees_with_scipy() {
        for (wins, losses, expected) in [
            (5, 0, 6.250000000e-02),
            (3, 4, 1.000000000e+00),
            (40, 62, 3.706676744e-02),
            (900, 100, 1.340343558e-161),
            (5003000, 4997000, 5.782128532e-02),
        ] {
            let p = sign_test(wins, losses);
            assert!((p / expected - 1.0).abs() < 1e-6, "{wins} to {losses}: {p}");
        }
        assert_eq!(sign_test(0, 0), 1.0);
    }

    /// From statsmodels: `multipletests(p, method="holm")`.
    #[test]
    fn holm_agrees_with_statsmodels() {
        let corrected = holm(&[0.04, 0.001, 0.03, 0.6, 0.7]);
        for (p, expected) in corrected.iter().zip([0.12, 0.005, 0.12, 1.0, 1.0]) {
            assert!((p - expected).abs() < 1e-12, "{corrected:?}");
        }
    }

    #[test]
    fn two_failures_decide_nothing() {
        let (cheap, dear, failed) = (Score::solved(1), Score::solved(2), Score::FAILED);
        let mut verdicts = Verdicts::default();
        verdicts.add(cheap, dear, 1);
        verdicts.add(dear, failed, 2);
        verdicts.add(dear, dear, 4);
        verdicts.add(failed, dear, 8);
        verdicts.add(failed, failed, 16);
        let Verdicts {
            wins,
            ties,
            losses,
            undecided,
        } = verdicts;
        assert_eq!([wins, ties, losses, undecided], [3, 4, 8, 16]);
    }
}
