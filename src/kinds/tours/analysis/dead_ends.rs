//! Where failed greedy walks end, and which squares they miss.
//!
//! A record holds no path. So a sample of the failed walks on one board is *replayed*: walked again.

use std::cmp::Reverse;

use super::blocks::Blocks;
use super::{Figures, Summary};
use crate::kinds::tours::plan::{PlannedRun, TourPlan};
use crate::lab::RunSlice;
use crate::seed::{Seed, Stream};
use crate::tour::{Outcome, Record};

/// The most walks of one heuristic that are replayed.
const MOST_WALKS: usize = 1_000;
/// About the most squares in all replayed walks together.
const MOST_SQUARES: usize = 10_000_000;

/// Two maps of the replayed walks of one series. Each walk also counts for its mirror images.
#[derive(Clone, Debug, PartialEq)]
pub struct DeadEnds {
    /// The index of the series.
    pub series: usize,
    /// The number of failed walks that were replayed.
    pub replayed: u64,
    /// The cells of the two maps. A hole in the board has no value.
    pub blocks: Blocks,
    /// For each cell, the share of the walks that end on a square, averaged over the cell's squares.
    pub ends: Vec<Option<f64>>,
    /// For each cell, the share of the walks that miss a square, averaged over the cell's squares.
    pub missed: Vec<Option<f64>>,
}

/// The finished board with the most failed greedy walks. A tie goes to the smallest board.
pub fn worst_board(summary: &Summary) -> Option<usize> {
    let protocol = summary.protocol();
    let failed = |board| -> u64 {
        summary
            .on_board(board)
            .filter_map(Figures::counted)
            .map(|figures| figures.failed_made)
            .sum()
    };
    summary
        .pooled_boards()
        .filter(|&board| !protocol.backtracks() && failed(board) > 0)
        .min_by_key(|&board| (Reverse(failed(board)), protocol.boards[board].area()))
}

/// A uniform sample of one series' failed walks, kept by reservoir sampling.
struct Reservoir {
    series: usize,
    /// The number of failed walks so far, kept or not.
    seen: usize,
    walks: Vec<(PlannedRun, Record)>,
    random: Stream,
}

/// Samples the failed walks on the worst board, and makes their [`DeadEnds`].
pub struct DeadEndsBuilder<'a> {
    plan: &'a TourPlan,
    /// The most walks in each reservoir.
    capacity: usize,
    /// A reservoir for each heuristic, or none if no board is replayed.
    reservoirs: Vec<Reservoir>,
}

impl<'a> DeadEndsBuilder<'a> {
    pub fn new(summary: &Summary<'a>) -> Self {
        let protocol = summary.protocol();
        let mut capacity = 0;
        let mut reservoirs = Vec::new();
        if let Some(board) = worst_board(summary) {
            let heuristics = protocol.heuristics.len();
            capacity = MOST_WALKS.min(MOST_SQUARES / (heuristics * protocol.boards[board].area()));
            for heuristic in 0..heuristics {
                reservoirs.push(Reservoir {
                    series: summary.series(board, heuristic),
                    seen: 0,
                    walks: Vec::new(),
                    random: Seed::new(protocol.seed).with_text("replay").stream(),
                });
            }
        }
        Self {
            plan: summary.plan(),
            capacity,
            reservoirs,
        }
    }

    pub fn add(&mut self, slice: &RunSlice<TourPlan>) {
        let heuristic = self.plan.sweeps()[slice.series].heuristic;
        let reservoir = match self.reservoirs.get_mut(heuristic) {
            Some(reservoir) if reservoir.series == slice.series => reservoir,
            _ => return,
        };
        for (planned, record) in slice.finished() {
            if record.outcome == Outcome::Solved || planned.weight == 0 {
                continue;
            }
            reservoir.seen += 1;
            if reservoir.walks.len() < self.capacity {
                reservoir.walks.push((*planned, record));
            } else if let Some(kept) = reservoir
                .walks
                .get_mut(reservoir.random.below(reservoir.seen))
            {
                *kept = (*planned, record);
            }
        }
    }

    pub fn finish(self) -> Vec<DeadEnds> {
        self.reservoirs
            .iter()
            .filter_map(|reservoir| self.replay(reservoir))
            .collect()
    }

    /// Returns `None` if there are no walks, or if a walk does not end as its record says. That can
    /// happen if another release made the runs.
    fn replay(&self, reservoir: &Reservoir) -> Option<DeadEnds> {
        if reservoir.walks.is_empty() {
            return None;
        }
        let sweep = &self.plan.sweeps()[reservoir.series];
        let board = sweep.board();
        let mut ends = vec![0_u32; board.area()];
        let mut visits = ends.clone();
        let mut weight = 0;
        for (planned, record) in &reservoir.walks {
            let trace = sweep.setup().trace(&planned.run);
            if trace.record != *record {
                return None;
            }
            weight += planned.weight;
            ends[board.index(*trace.path.last()?)] += planned.weight;
            for square in &trace.path {
                visits[board.index(*square)] += planned.weight;
            }
        }
        let blocks = Blocks::new(board, self.reservoirs.len());
        // Turns a count for each square into a share for each cell, averaged over the symmetries.
        let shares = |count: &dyn Fn(usize) -> u32| {
            let mut cells = vec![(0_u64, 0_u64); blocks.count()];
            for square in board.squares() {
                let (sum, whole) = &mut cells[blocks.index(square)];
                for symmetry in sweep.reduction().symmetries() {
                    *sum += u64::from(count(board.index(symmetry.square(square, board))));
                    *whole += u64::from(weight);
                }
            }
            cells
                .into_iter()
                .map(|(sum, whole)| (whole > 0).then(|| sum as f64 / whole as f64))
                .collect()
        };
        Some(DeadEnds {
            series: reservoir.series,
            replayed: reservoir.walks.len() as u64,
            blocks,
            ends: shares(&|index| ends[index]),
            missed: shares(&|index| weight - visits[index]),
        })
    }
}
