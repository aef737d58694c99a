//! Figures for each start square. A run also counts for the squares that it stands for by symmetry.

use std::collections::BTreeMap;

use super::Summary;
use super::blocks::Blocks;
use crate::kinds::tours::plan::{Starts, TourPlan};
use crate::lab::RunSlice;
use crate::tour::Outcome;

/// What one heuristic did from each square of one board.
#[derive(Clone, Debug, PartialEq)]
pub struct StartMap {
    /// The index of the series.
    pub series: usize,
    /// The cells of the map.
    pub blocks: Blocks,
    /// Row by row, the figures of each cell from which runs start.
    pub cells: Vec<Option<StartFigures>>,
}

/// The runs from one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StartFigures {
    /// The share of the runs that found a tour.
    pub success_rate: f64,
    /// The mean calls. A run that was cut off counts as the cutoff.
    pub capped_mean: f64,
}

/// The weighted sums of one cell.
#[derive(Clone, Copy, Default)]
struct CellSums {
    runs: u64,
    solved: u64,
    calls: u128,
}

/// Makes a [`StartMap`] for each finished series on the boards that get maps.
pub struct StartMapsBuilder<'a> {
    plan: &'a TourPlan,
    /// The series that get a map, in the order of the maps.
    order: Vec<usize>,
    sums: BTreeMap<usize, (Blocks, Vec<CellSums>)>,
}

impl<'a> StartMapsBuilder<'a> {
    pub fn new(summary: &Summary<'a>) -> Self {
        let plan = summary.plan();
        let heuristics = plan.protocol().heuristics.len();
        let mut order = Vec::new();
        let mut sums = BTreeMap::new();
        for board in mapped_boards(summary) {
            let blocks = Blocks::new(&plan.protocol().boards[board], heuristics);
            for heuristic in 0..heuristics {
                let series = summary.series(board, heuristic);
                if summary.figures()[series].is_whole() {
                    order.push(series);
                    sums.insert(series, (blocks, vec![CellSums::default(); blocks.count()]));
                }
            }
        }
        Self { plan, order, sums }
    }

    pub fn add(&mut self, slice: &RunSlice<TourPlan>) {
        let Some((blocks, cells)) = self.sums.get_mut(&slice.series) else {
            return;
        };
        let sweep = &self.plan.sweeps()[slice.series];
        let board = sweep.board();
        let runs = Vec::from_iter(slice.finished());
        for trials in runs.chunk_by(|(a, _), (b, _)| a.run.start == b.run.start) {
            let (planned, _) = trials[0];
            let weight = u64::from(planned.weight);
            let mut solved = 0;
            let mut calls = 0;
            for (_, record) in trials {
                solved += u64::from(record.outcome == Outcome::Solved);
                calls += u128::from(record.calls);
            }
            // Under either reduction, the runs from a square stand for the runs from its images.
            for symmetry in sweep.reduction().symmetries() {
                let sums = &mut cells[blocks.index(symmetry.square(planned.run.start, board))];
                sums.runs += weight * trials.len() as u64;
                sums.solved += weight * solved;
                sums.calls += u128::from(weight) * calls;
            }
        }
    }

    pub fn finish(self) -> Vec<StartMap> {
        let mut maps = Vec::new();
        for series in self.order {
            let (blocks, cells) = &self.sums[&series];
            let figures = cells.iter().map(|sums| {
                (sums.runs > 0).then(|| StartFigures {
                    success_rate: sums.solved as f64 / sums.runs as f64,
                    capped_mean: sums.calls as f64 / sums.runs as f64,
                })
            });
            maps.push(StartMap {
                series,
                blocks: *blocks,
                cells: figures.collect(),
            });
        }
        maps
    }
}

/// The boards that get maps. Unless the user chose them, they are as many finished boards as fit on
/// a page, evenly spaced from the first to the last. With many heuristics, only the last board fits.
fn mapped_boards(summary: &Summary) -> Vec<usize> {
    let protocol = summary.protocol();
    if matches!(protocol.starts, Starts::Corner | Starts::Random) {
        return Vec::new();
    }
    let chosen = &summary.plan().figures.mapped_boards;
    if !chosen.is_empty() {
        return chosen.clone();
    }
    let boards: Vec<usize> = summary
        .pooled_boards()
        .filter(|&board| summary.starts(board) > 1)
        .collect();
    let room = match protocol.heuristics.len() {
        1 => 4,
        2 | 3 => 2,
        _ => return Vec::from_iter(boards.last().copied()),
    };
    if boards.len() <= room {
        return boards;
    }
    (0..room)
        .map(|place| boards[place * (boards.len() - 1) / (room - 1)])
        .collect()
}
