//! The heuristics in order of merit: by the share solved, and then by effort.
//!
//! Each start of each board counts once, however many trials and move orders were spent on it.

use super::summary::{Figures, Summary};
use crate::stats::{self, Interval};
use crate::tour::Search;

/// One heuristic's results over all finished boards.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Standing {
    /// The index of the heuristic in the protocol.
    pub heuristic: usize,
    /// Its place, from 1. Equals share the better place.
    pub rank: usize,
    /// The share of the starts that it solved.
    pub success_rate: f64,
    /// The 95% interval of that share, where there is chance.
    pub interval: Option<Interval>,
    /// Its failures in one sweep of all the starts.
    pub failures: f64,
    /// Its mean calls, a run that was cut off counting as the cutoff.
    pub capped_mean: f64,
    /// The share of the starts that it solved on the first descent.
    pub without_backtracking: f64,
    /// For greedy runs: the mean share of the board that they visited.
    pub visited: f64,
}

pub fn rank(summary: &Summary) -> Vec<Standing> {
    let protocol = summary.plan().protocol();
    let standings = (0..protocol.heuristics.len()).filter_map(|index| standing(summary, index));
    // A greedy run that makes fewer calls has only failed sooner.
    let effort = |standing: &Standing| match protocol.search {
        Search::Backtrack { .. } => standing.capped_mean,
        Search::Greedy => 1.0 / standing.visited,
    };
    let demerit = |standing: &Standing| [standing.failures, effort(standing)].map(without_noise);
    let places = stats::ranked(standings, demerit).into_iter();
    places
        .map(|(rank, standing)| Standing { rank, ..standing })
        .collect()
}

/// An ordering of positive sums in which the last bits, which depend on rounding, play no part.
fn without_noise(sum: f64) -> u64 {
    const NOISE: u64 = 1 << 12;
    (sum.to_bits() + NOISE / 2) / NOISE
}

fn standing(summary: &Summary, heuristic: usize) -> Option<Standing> {
    let boards = summary
        .pooled_boards()
        .map(|board| summary.of(board, heuristic));
    let per_sweep = |value: &dyn Fn(&Figures) -> Option<f64>| {
        let terms = boards
            .clone()
            .map(|board| Some(board.starts() as f64 * value(board)?));
        terms.sum::<Option<f64>>()
    };
    let starts = per_sweep(&|_| Some(1.0)).filter(|starts| *starts > 0.0)?;
    let success_rate = per_sweep(&Figures::success_rate)? / starts;
    // A board's samples each weigh its starts over their number.
    let squared_weights = per_sweep(&|board| Some(board.starts() as f64 / board.sample_size()?));
    let size = squared_weights.map(|squared| stats::effective_size(starts, squared));
    Some(Standing {
        heuristic,
        rank: 0,
        success_rate,
        interval: size.map(|size| stats::wilson(success_rate, size)),
        failures: boards.clone().filter_map(Figures::failures_per_sweep).sum(),
        capped_mean: per_sweep(&|board| board.capped().value())? / starts,
        without_backtracking: per_sweep(&|board| board.share(board.without_backtracking))? / starts,
        visited: per_sweep(&|board| Some(board.capped().value()? / board.squares as f64))? / starts,
    })
}
