//! The empirical distribution of a figure, which shows whether one value of it is typical.

use super::Interval;

/// The values that a figure took over many repeats, in ascending order.
///
/// ```
/// let spread = knightlab::stats::Spread::new(vec![3.0, 1.0, 2.0, 2.0]).unwrap();
/// assert_eq!((spread.quantile(0.5), spread.central().high), (2.0, 3.0));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Spread(Vec<f64>);

impl Spread {
    /// The spread of `values`, unless there are none.
    pub fn new(mut values: Vec<f64>) -> Option<Self> {
        values.sort_unstable_by(f64::total_cmp);
        (!values.is_empty()).then_some(Self(values))
    }

    /// The number of values.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The least value that `share` of the values do not exceed.
    pub fn quantile(&self, share: f64) -> f64 {
        let rank = (share * self.count() as f64).ceil() as usize;
        self.0[rank.clamp(1, self.count()) - 1]
    }

    /// The range that is left when at most 2.5% of the values are dropped from each end.
    pub fn central(&self) -> Interval {
        let dropped = self.count() / 40;
        Interval {
            low: self.0[dropped],
            high: self.0[self.count() - 1 - dropped],
        }
    }

    /// The shares of the values that lie below, within and above `interval`.
    pub fn shares_around(&self, interval: Interval) -> [f64; 3] {
        let below = self.0.partition_point(|value| *value < interval.low);
        let not_above = self.0.partition_point(|value| *value <= interval.high);
        [below, not_above - below, self.count() - not_above]
            .map(|count| count as f64 / self.count() as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_central_range_drops_as_much_from_each_end() {
        let spread = Spread::new((1..=200).rev().map(f64::from).collect()).unwrap();
        let Interval { low, high } = spread.central();
        assert_eq!((low, high), (6.0, 195.0));
        assert_eq!(spread.shares_around(spread.central()), [0.025, 0.95, 0.025]);
        assert_eq!(
            [0.0, 0.5, 1.0].map(|q| spread.quantile(q)),
            [1.0, 100.0, 200.0]
        );
    }
}
