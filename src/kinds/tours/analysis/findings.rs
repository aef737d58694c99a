//! What stands out in the results. Boards and heuristics are given by their indices.

use serde::Serialize;

use super::caveats::Caveat;
use super::starts::StartMap;
use super::summary::Summary;
use crate::tour::Search;

/// How a heuristic fares as square boards grow.
#[derive(Clone, Debug, Serialize)]
pub struct Trend {
    /// The finished boards that are not known to be hopeless, smallest first.
    pub boards: Vec<usize>,
    /// Those of them on which it has failures.
    pub failing: Vec<usize>,
    /// The board from which on it solves under half of its runs.
    pub under_half_from: Option<usize>,
    /// The board from which on it solves under 5%.
    pub hardly_from: Option<usize>,
    /// The board from which on it solves none.
    pub never_from: Option<usize>,
    /// The board on which it solves the least share.
    pub worst: usize,
}

impl Trend {
    /// The trend of `heuristic`, which takes at least three boards.
    pub fn of(summary: &Summary, heuristic: usize) -> Option<Self> {
        let has_hope = |&board: &usize| Caveat::of(summary, board) != Some(Caveat::AllImpossible);
        let mut boards: Vec<usize> = summary.pooled_boards().filter(has_hope).collect();
        if boards.len() < 3 || !summary.boards_are_square() {
            return None;
        }
        boards.sort_by_key(|board| summary.of(*board, 0).squares);
        let rate = |board: &usize| summary.rate(*board, heuristic);
        let from = |holds: fn(f64) -> bool| {
            let largest = boards.iter().rev().take_while(|board| holds(rate(board)));
            largest.last().copied()
        };
        Some(Self {
            failing: boards.iter().copied().filter(|b| rate(b) < 1.0).collect(),
            under_half_from: from(|rate| rate < 0.5),
            hardly_from: from(|rate| rate < 0.05),
            never_from: from(|rate| rate == 0.0),
            worst: *boards.iter().min_by(|a, b| rate(a).total_cmp(&rate(b)))?,
            boards,
        })
    }
}

/// A case of survivorship bias: the mean over solved runs favours the heuristic that fails more.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct MisleadingMean {
    /// Where it happens.
    pub board: usize,
    /// The heuristic with the lower mean.
    pub flattered: usize,
    /// The heuristic that solves the most.
    pub surest: usize,
}

impl MisleadingMean {
    /// The case in which the two differ most in what they solve.
    pub fn find(summary: &Summary) -> Option<Self> {
        let protocol = summary.plan().protocol();
        let case = |board: usize| {
            let rate = |heuristic: &usize| summary.rate(board, *heuristic);
            let mean = |heuristic: &usize| summary.of(board, *heuristic).solved.value();
            let solving = (0..protocol.heuristics.len()).filter(|h| mean(h).is_some());
            let surest = solving.clone().min_by(|a, b| rate(b).total_cmp(&rate(a)))?;
            let cheaper = solving.filter(|h| mean(h) < mean(&surest));
            let flattered = cheaper.min_by(|a, b| rate(a).total_cmp(&rate(b)))?;
            let gap = rate(&surest) - rate(&flattered);
            (gap > 0.0).then_some((
                gap,
                Self {
                    board,
                    flattered,
                    surest,
                },
            ))
        };
        let cases = summary.pooled_boards().filter_map(case);
        Some(cases.max_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }
}

/// How much the start matters to a greedy heuristic on one board.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct StartRange {
    /// The index of the series.
    pub series: usize,
    /// The index of the square with the least success, and its rate.
    pub worst: (usize, f64),
    /// The index of the square with the most success, and its rate.
    pub best: (usize, f64),
}

impl StartRange {
    /// The range of `heuristic` on the last board of `maps`, if it has several runs a square.
    pub fn of(summary: &Summary, maps: &[StartMap], heuristic: usize) -> Option<Self> {
        let plan = summary.plan();
        let map = maps
            .iter()
            .rfind(|map| plan.sweeps()[map.series].heuristic == heuristic)?;
        if plan.protocol().search != Search::Greedy || summary.figures()[map.series].sweeps == 1 {
            return None;
        }
        let squares = map.squares.iter().enumerate();
        let rates = squares.filter_map(|(at, runs)| Some((at, (*runs)?.success_rate)));
        let worst = rates.clone().min_by(|a, b| a.1.total_cmp(&b.1))?;
        let best = rates.min_by(|a, b| b.1.total_cmp(&a.1))?;
        (best.1 > worst.1).then_some(Self {
            series: map.series,
            worst,
            best,
        })
    }
}
