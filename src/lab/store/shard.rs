//! One process's share of a plan.

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use crate::input::diagnostic::Diagnostic;
use crate::lab::plan::Blocks;

/// Share `I` of `N`, counted from 1.
///
/// The plan is cut into *stripes* of consecutive runs, and the stripes are dealt to the shards like
/// cards. So every shard gets a part of the cheap series and of the expensive series. The deal
/// depends on the plan alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u64,
    count: u64,
}

impl Shard {
    /// The most shards of one plan.
    pub const MAX_COUNT: u64 = 10_000;

    /// Shard 1 of 1, which has every run.
    pub const WHOLE: Self = Self {
        number: 1,
        count: 1,
    };

    /// The shard's number, counted from 0.
    pub fn index(self) -> u64 {
        self.number - 1
    }

    /// The number of shards.
    pub fn count(self) -> u64 {
        self.count
    }

    /// The parts of `numbers` that are this shard's, in a plan of `run_count` runs.
    pub fn stripes(self, numbers: Range<u64>, run_count: u64) -> impl Iterator<Item = Range<u64>> {
        // Short stripes even out the work, and long ones keep the store's index small.
        const STRIPES_PER_SHARD: u64 = 256;
        let width = match self.count {
            1 => run_count.max(1),
            count => (run_count / (count * STRIPES_PER_SHARD)).max(1),
        };
        (numbers.start / width..numbers.end.div_ceil(width))
            // Each round of the deal starts one shard later. Otherwise a pattern that repeats in
            // the plan could always give the same shard the expensive runs.
            .filter(move |stripe| (stripe + stripe / self.count) % self.count == self.number - 1)
            .map(move |stripe| {
                numbers.start.max(stripe * width)..numbers.end.min((stripe + 1) * width)
            })
    }

    /// This shard's runs among `numbers`, in pieces as [`Blocks::split`] gives them.
    pub(in crate::lab) fn pieces(
        self,
        blocks: &Blocks,
        numbers: Range<u64>,
    ) -> impl Iterator<Item = (usize, Range<u64>)> {
        self.stripes(numbers, blocks.run_count())
            .flat_map(|stripe| blocks.split(stripe))
    }

    /// The stem of the names of this shard's files.
    pub(super) fn stem(self) -> String {
        format!("shard-{}-of-{}", self.number, self.count)
    }

    /// The shard that the file at `path` is named after.
    pub(super) fn of_file(path: &Path) -> Option<Self> {
        let numbers = path.file_prefix()?.to_str()?.strip_prefix("shard-")?;
        numbers.replace("-of-", "/").parse().ok()
    }

    /// Whether the two are different shards out of the same number, such as 1/4 and 2/4.
    pub(super) fn is_sibling_of(self, other: Self) -> bool {
        self.count == other.count && self.number != other.number
    }
}

/// Reads `I/N`.
impl FromStr for Shard {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let (number, count) = text.split_once('/').unwrap_or_default();
        let number = number.trim().parse().unwrap_or(0);
        let count = count.trim().parse().unwrap_or(0);
        if (1..=count).contains(&number) && count <= Self::MAX_COUNT {
            return Ok(Self { number, count });
        }
        Err(Diagnostic::new(format!(
            "write I/N, such as 1/4. I must be from 1 to N, and N can be at most {}",
            Self::MAX_COUNT
        )))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}/{}", self.number, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_cover_each_run_once_and_evenly() {
        for (count, runs) in [(1, 10), (3, 2), (7, 1_000), (16, 39_600)] {
            let mut covered = Vec::new();
            for number in 1..=count {
                let blocks = [0..runs / 3, runs / 3..runs].into_iter();
                let own = blocks.flat_map(|block| Shard { number, count }.stripes(block, runs));
                let own: Vec<u64> = own.flatten().collect();
                assert!((own.len() as u64).abs_diff(runs / count) <= 1 + runs / count / 100);
                covered.extend(own);
            }
            covered.sort_unstable();
            assert!(covered.into_iter().eq(0..runs));
        }
    }
}
