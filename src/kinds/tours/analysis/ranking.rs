//! Ranks the heuristics by the share solved and then, if they backtrack, by the mean calls.
//!
//! Each start of each board counts once, however many trials and move orders were spent on it.

use super::failures::Failures;
use super::{Figures, Summary};
use crate::kinds::tours::plan::Calls;
use crate::stats::{self, Interval, LEVEL, Mean, Ranking, Ratio};

/// One heuristic's results over all finished boards.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    /// The index of the heuristic in the protocol.
    pub heuristic: usize,
    /// The share of the starts that it solved.
    pub success_rate: f64,
    /// The 95% interval of that share, where there is chance.
    pub interval: Option<Interval>,
    /// Its failures.
    pub failures: Failures,
    /// Its failures in one sweep of all the starts.
    pub failures_per_sweep: f64,
    /// Backtracking: its mean calls, if they are known. A run that was cut off counts as the cutoff.
    pub capped_mean: Option<Mean>,
    /// Backtracking: the 95% bounds on the true mean. In a census both are the mean itself.
    pub mean_bounds: Option<Interval>,
    /// The share of the starts that it solved on the first descent.
    pub without_backtracking: f64,
    /// For greedy runs: the mean share of the board that they visited.
    pub visited: f64,
    /// Its ratios to the experiment's baseline. The baseline itself has none.
    pub to_baseline: Option<Ratios>,
}

/// One heuristic against the baseline, over all finished boards.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Ratios {
    /// The ratio of the failure rates. There is none if the baseline has no failure.
    pub failures: Option<Ratio>,
    /// Backtracking: the ratio of the geometric means of the calls. A run that was cut off counts as
    /// the cutoff.
    pub geometric_mean_calls: Option<Ratio>,
    /// Backtracking: the ratio of the capped means. Rare long runs dominate these means, so no
    /// interval would be reliable.
    pub capped_mean_calls: Option<f64>,
}

impl Standing {
    /// The value of the capped mean.
    pub(super) fn mean_calls(&self) -> Option<f64> {
        self.capped_mean?.value()
    }

    /// Whether chance cannot explain the lead over `other`, in failures or in mean calls.
    ///
    /// The stars in the ranking and the finding on the best heuristic both use this test.
    pub(super) fn is_clearly_above(&self, other: &Self) -> bool {
        if !self.failures.is_sample() && !other.failures.is_sample() {
            return true;
        }
        let rate = self.failures.rate();
        let means = self.mean_bounds.zip(other.mean_bounds);
        rate.is_clearly_below(other.failures.rate(), LEVEL / 2.0)
            || means.is_some_and(|(mean, other_mean)| mean.high < other_mean.low)
    }

    pub(super) fn fails_as_often_as(&self, other: &Self) -> bool {
        without_noise(self.failures_per_sweep) == without_noise(other.failures_per_sweep)
    }
}

/// The standing of each heuristic, in the protocol's order. There are none until a board is finished.
pub fn standings(summary: &Summary) -> Vec<Standing> {
    (0..summary.protocol().heuristics.len())
        .filter_map(|index| standing(summary, index))
        .collect()
}

pub fn rank(standings: &[Standing]) -> Ranking {
    Ranking::new(0..standings.len(), |heuristic| {
        let standing = &standings[heuristic];
        // Among heuristics that fail equally often, a program that prints no calls comes last.
        (
            without_noise(standing.failures_per_sweep),
            standing.mean_calls().map_or(u64::MAX, without_noise),
        )
    })
}

/// A sort key for a positive sum. It ignores the last 12 bits, which depend on rounding.
fn without_noise(sum: f64) -> u64 {
    const NOISE: u64 = 1 << 12;
    (sum.to_bits() + NOISE / 2) / NOISE
}

fn standing(summary: &Summary, heuristic: usize) -> Option<Standing> {
    let boards = summary
        .pooled_boards()
        .map(|board| summary.of(board, heuristic));
    // The sum of a figure over the boards, with each board weighted by its starts.
    let per_sweep = |value: &dyn Fn(&Figures) -> Option<f64>| -> Option<f64> {
        boards
            .clone()
            .map(|board| Some(board.starts() as f64 * value(board)?))
            .sum()
    };
    let starts = per_sweep(&|_| Some(1.0)).filter(|starts| *starts > 0.0)?;
    let success_rate = per_sweep(&Figures::success_rate)? / starts;
    let failures = Failures::of(boards.clone())?;
    let size = failures.interval.and(failures.rate().size);
    // A greedy run that makes fewer calls has only failed sooner.
    let protocol = summary.protocol();
    let has_calls = protocol.backtracks() && protocol.calls(heuristic) != Calls::Unknown;
    Some(Standing {
        heuristic,
        success_rate,
        interval: size.map(|size| stats::wilson(success_rate, size)),
        failures,
        to_baseline: None,
        failures_per_sweep: boards.clone().filter_map(Figures::failures_per_sweep).sum(),
        capped_mean: capped_mean(boards.clone()).filter(|_| has_calls),
        mean_bounds: None,
        without_backtracking: per_sweep(&|board| board.share(board.without_backtracking))? / starts,
        visited: per_sweep(&|board| Some(board.capped().value()? / board.squares as f64))? / starts,
    })
}

/// The capped mean of all `boards` together, each weighted by its starts.
fn capped_mean<'a>(boards: impl Iterator<Item = &'a Figures> + Clone) -> Option<Mean> {
    // Weights are whole numbers. A multiple of the first board's sweeps keeps its mean exact. A large
    // multiple keeps the error small on a board that has another number of sweeps.
    let weight_of_start = 10_000_000_u64.next_multiple_of(boards.clone().next()?.sweeps);
    boards
        .map(|board| board.capped().with_weight(board.starts() * weight_of_start))
        .reduce(Mean::pooled)
}
