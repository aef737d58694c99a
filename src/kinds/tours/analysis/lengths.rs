//! Histograms of the lengths of failed greedy walks.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::Summary;
use crate::kinds::tours::plan::TourPlan;
use crate::lab::RunSlice;
use crate::tour::Outcome;

/// The most bins of all series together, which bounds their memory.
const MOST_BINS: u64 = 60_000;

/// The lengths, in squares visited, of the failed walks of one series.
#[derive(Clone, Debug, PartialEq)]
pub struct Lengths {
    /// The number of lengths in a bin. It is 1, or a power of ten if there would be too many bins.
    pub width: u64,
    /// Maps the least length of each bin to the weight of its walks. Empty bins are left out.
    pub walks: BTreeMap<u64, u64>,
}

impl Lengths {
    /// The same walks in bins of `width`, which must be a multiple of the present width.
    #[must_use]
    pub fn binned(&self, width: u64) -> Self {
        let mut walks = BTreeMap::new();
        for (length, weight) in &self.walks {
            *walks.entry(length / width * width).or_default() += weight;
        }
        Self { width, walks }
    }
}

/// Makes the [`Lengths`] of each finished series.
pub struct LengthsBuilder<'a> {
    summary: &'a Summary<'a>,
    /// The most bins of one series.
    most_bins: u64,
    /// The number of runs so far in the current series.
    read: u64,
    /// The weight of each length in the current series.
    current: HashMap<u64, u64>,
    finished: BTreeMap<usize, Lengths>,
}

impl<'a> LengthsBuilder<'a> {
    pub fn new(summary: &'a Summary<'a>) -> Self {
        // A series needs no more bins than it has failed walks, or than its board has squares.
        let total_bins = |most: u64| -> u64 {
            summary
                .figures()
                .iter()
                .map(|figures| figures.failed_made.min(figures.squares).min(most))
                .sum()
        };
        let mut most_bins = MOST_BINS;
        while most_bins > 1 && total_bins(most_bins) > MOST_BINS {
            most_bins /= 2;
        }
        Self {
            summary,
            most_bins,
            read: 0,
            current: HashMap::default(),
            finished: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, slice: &RunSlice<TourPlan>) {
        if self.summary.protocol().backtracks() {
            return;
        }
        for (planned, record) in slice.finished() {
            self.read += 1;
            if record.outcome != Outcome::Solved {
                *self.current.entry(record.calls).or_default() += u64::from(planned.weight);
            }
        }
        if self.read == self.summary.figures()[slice.series].made {
            let mut lengths = Lengths {
                width: 1,
                walks: self.current.drain().collect(),
            };
            while lengths.walks.len() as u64 > self.most_bins {
                lengths = lengths.binned(10 * lengths.width);
            }
            self.finished.insert(slice.series, lengths);
            self.read = 0;
        }
    }

    pub fn finish(self) -> BTreeMap<usize, Lengths> {
        self.finished
    }
}
