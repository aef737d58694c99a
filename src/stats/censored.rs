//! Exact means, and quantiles of counts of which some are *censored*.
//!
//! A censored count is only known to lie beyond a limit, like the calls of a run that was cut off.

use std::fmt;

use foldhash::HashMap;
use serde::ser::Error;
use serde_json::value::RawValue;

/// An exact weighted mean of whole numbers, however large.
///
/// ```
/// let mut mean = knightlab::stats::Mean::default();
/// mean.add(1_000_000_000_000_000_000, 2);
/// mean.add(1, 1);
/// assert_eq!(format!("{mean:.2}"), "666666666666666667.00");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mean {
    sum: u128,
    weight: u64,
}

/// A mean is serialized as its value, or as nothing if it has no values. A mean so large that a
/// float would lose its hundredths is written as a JSON number, digit for digit.
impl serde::Serialize for Mean {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.value().is_none_or(|value| value < 1e13) {
            return self.value().serialize(serializer);
        }
        let digits = format!("{self:.2}").trim_end_matches(".00").to_owned();
        let number = RawValue::from_string(digits).map_err(S::Error::custom)?;
        number.serialize(serializer)
    }
}

impl Mean {
    /// Counts `value`, `weight` times over.
    #[inline]
    pub fn add(&mut self, value: u64, weight: u64) {
        self.sum += u128::from(value) * u128::from(weight);
        self.weight += weight;
    }

    /// The mean of the values of `self` and `other` together.
    #[must_use]
    pub fn pooled(self, other: Self) -> Self {
        Self {
            sum: self.sum + other.sum,
            weight: self.weight + other.weight,
        }
    }

    /// The same mean with another `weight`, exact to within 1 / `weight`. The mean must be defined.
    #[must_use]
    pub fn with_weight(self, weight: u64) -> Self {
        let old = u128::from(self.weight);
        let new = u128::from(weight);
        let sum = self.sum / old * new + self.sum % old * new / old;
        Self { sum, weight }
    }

    /// The mean after `floor` is subtracted from every value. No value may be below `floor`.
    #[must_use]
    pub fn less(self, floor: u64) -> Self {
        let sum = self.sum - u128::from(floor) * u128::from(self.weight);
        Self { sum, ..self }
    }

    /// The weight of all the values.
    pub fn weight(self) -> u64 {
        self.weight
    }

    /// The mean, unless it has no values.
    pub fn defined(self) -> Option<Self> {
        (self.weight > 0).then_some(self)
    }

    /// The mean as a float, unless it has no values.
    pub fn value(self) -> Option<f64> {
        self.defined().map(|_| self.sum as f64 / self.weight as f64)
    }
}

/// Prints the mean exactly, to the precision asked for, with halves rounded up. A mean without
/// values prints nothing.
impl fmt::Display for Mean {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.weight == 0 {
            return Ok(());
        }
        let weight = u128::from(self.weight);
        let places = out.precision().unwrap_or(0);
        let unit = 10u128.pow(places as u32);
        // The fraction in units of the last place. Rounding can carry it up to a whole `unit`.
        let decimals = (2 * (self.sum % weight) * unit + weight) / (2 * weight);
        write!(out, "{}", self.sum / weight + decimals / unit)?;
        if places > 0 {
            write!(out, ".{:0places$}", decimals % unit)?;
        }
        Ok(())
    }
}

/// Weighted counts, of which some may be censored, gathered in bounded memory.
///
/// The counts are kept exactly while there are at most 100,000 different ones. After that, all are
/// rounded up to four significant digits. The order in which they arrive never matters.
///
/// ```
/// let mut calls = knightlab::stats::Censored::default();
/// calls.add(64, 3);
/// calls.add_beyond(1);
/// assert_eq!((calls.median(), calls.quantile(0.9)), (Some(64), None));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Censored {
    /// The weight of each known count.
    weights: HashMap<u64, u64>,
    /// The weight of the censored counts.
    beyond: u64,
    largest: Option<u64>,
    is_rounded: bool,
}

impl Censored {
    const MOST_EXACT_COUNTS: usize = 100_000;

    /// Counts `value`, `weight` times over.
    #[inline]
    pub fn add(&mut self, value: u64, weight: u64) {
        if weight == 0 {
            return;
        }
        self.largest = self.largest.max(Some(value));
        let kept = if self.is_rounded {
            round_up(value)
        } else {
            value
        };
        *self.weights.entry(kept).or_default() += weight;
        if self.weights.len() > Self::MOST_EXACT_COUNTS && !self.is_rounded {
            self.start_rounding();
        }
    }

    /// Counts a censored value, `weight` times over. It is taken to be larger than all known
    /// values.
    #[inline]
    pub fn add_beyond(&mut self, weight: u64) {
        self.beyond += weight;
    }

    #[cold]
    fn start_rounding(&mut self) {
        self.is_rounded = true;
        for (value, weight) in std::mem::take(&mut self.weights) {
            *self.weights.entry(round_up(value)).or_default() += weight;
        }
    }

    /// The least value that `share` of the weight does not exceed, or `None` if that value is
    /// censored.
    pub fn quantile(&self, share: f64) -> Option<u64> {
        let mut counts = Vec::from_iter(&self.weights);
        counts.sort_unstable();
        let total = self.weights.values().sum::<u64>() + self.beyond;
        let mut weight_so_far = 0;
        for (&value, weight) in counts {
            weight_so_far += weight;
            if weight_so_far as f64 / total as f64 >= share {
                // Rounding may have lifted `value` above the largest true value.
                return self.largest.min(Some(value));
            }
        }
        None
    }

    /// The lower median, or `None` if it is censored.
    pub fn median(&self) -> Option<u64> {
        self.quantile(0.5)
    }

    /// The largest known value.
    pub fn largest(&self) -> Option<u64> {
        self.largest
    }
}

/// Rounds `value` up to four significant digits.
fn round_up(value: u64) -> u64 {
    let unit = 10u64.pow(value.max(1).ilog10().saturating_sub(3));
    value.div_ceil(unit).saturating_mul(unit)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seed::Seed;

    #[test]
    fn means_round_as_people_do() {
        let shown = |values: &[u64]| {
            let mut mean = Mean::default();
            values.iter().for_each(|value| mean.add(*value, 1));
            format!("{mean:.2} {mean}")
        };
        assert_eq!(shown(&[1, 2]), "1.50 2");
        assert_eq!(shown(&[0, 1, 1]), "0.67 1");
        assert_eq!(shown(&[&[0][..], &[1; 999]].concat()), "1.00 1");
        assert_eq!(shown(&[]), " ");
    }

    #[test]
    fn json_keeps_a_mean_that_no_float_can_hold() {
        let mut mean = Mean::default();
        mean.add((1 << 53) + 1, 3);
        assert_eq!(serde_json::to_string(&mean).unwrap(), "9007199254740993");
        mean.add((1 << 53) + 2, 1);
        assert_eq!(
            serde_json::to_string(&mean.with_weight(400)).unwrap(),
            "9007199254740993.25"
        );
    }

    /// From NumPy: `quantile([5, 1, 9, 7, inf], q, weights=[4, 1, 8, 4, 3], method="inverted_cdf")`.
    #[test]
    fn quantiles_agree_with_numpy() {
        let mut counts = Censored::default();
        for (value, weight) in [(5, 4), (1, 1), (9, 8), (7, 4)] {
            counts.add(value, weight);
        }
        counts.add_beyond(3);

        let quantiles = [0.05, 0.25, 0.3, 0.5, 0.85, 0.9].map(|share| counts.quantile(share));
        assert_eq!(
            quantiles,
            [Some(1), Some(5), Some(7), Some(9), Some(9), None]
        );
    }

    #[test]
    fn many_different_counts_are_rounded_up() {
        let mut stream = Seed::new(1).stream();
        let mut values: Vec<u64> = (0..150_001).map(|_| stream.bits() >> 30).collect();
        let mut counts = Censored::default();
        values.iter().for_each(|value| counts.add(*value, 1));
        assert!(counts.weights.len() < 30_000);
        values.sort_unstable();

        assert_eq!(counts.median(), Some(round_up(values[75_000])));
        assert_eq!(counts.largest(), values.last().copied());
    }
}
