//! Figures by start square, unfolded from symmetry.

use std::collections::BTreeMap;

use super::summary::Summary;
use crate::kinds::tours::plan::{Starts, TourPlan};
use crate::lab::RunSlice;
use crate::tour::Outcome;

/// The most squares in all maps together, which bounds their memory.
const MOST_SQUARES: usize = 500_000;

/// What one heuristic did from each square of one board.
#[derive(Clone, Debug, PartialEq)]
pub struct StartMap {
    /// The index of the series.
    pub series: usize,
    /// Row by row, the figures of each square from which runs start.
    pub squares: Vec<Option<StartFigures>>,
}

/// The runs from one square.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StartFigures {
    /// The share of them that found a tour.
    pub success_rate: f64,
    /// Their mean calls, a run that was cut off counting as the cutoff.
    pub capped_mean: f64,
}

#[derive(Clone, Copy, Default)]
struct Sums {
    runs: u64,
    solved: u64,
    calls: f64,
}

pub struct Counter<'a> {
    plan: &'a TourPlan,
    sums: BTreeMap<usize, Vec<Sums>>,
}

impl<'a> Counter<'a> {
    pub fn new(summary: &Summary<'a>) -> Self {
        let (plan, mut sums) = (summary.plan(), BTreeMap::new());
        for board in mapped_boards(summary) {
            for heuristic in 0..plan.protocol().heuristics.len() {
                let squares = vec![Sums::default(); plan.protocol().boards[board].area()];
                sums.insert(summary.series(board, heuristic), squares);
            }
        }
        Self { plan, sums }
    }

    pub fn add(&mut self, slice: &RunSlice<TourPlan>) {
        let Some(squares) = self.sums.get_mut(&slice.series) else {
            return;
        };
        let board = self.plan.sweeps()[slice.series].setup().graph().board();
        for (planned, record) in slice.finished() {
            let sums = &mut squares[board.index(planned.run.start)];
            sums.runs += 1;
            sums.solved += u64::from(record.outcome == Outcome::Solved);
            sums.calls += record.calls as f64;
        }
    }

    pub fn finish(self) -> Vec<StartMap> {
        let unfold = |(series, sums): (usize, Vec<Sums>)| {
            let sweep = &self.plan.sweeps()[series];
            let board = sweep.setup().graph().board();
            // Under either reduction, the runs from a square's images stand for its own.
            let figures = |index| {
                let symmetries = sweep.reduction().symmetries().iter();
                let images =
                    symmetries.map(|symmetry| symmetry.square(board.square_at(index), board));
                let (runs, solved, calls) = images
                    .map(|image| sums[board.index(image)])
                    .fold((0, 0, 0.0), |all, one| {
                        (all.0 + one.runs, all.1 + one.solved, all.2 + one.calls)
                    });
                (runs > 0).then(|| StartFigures {
                    success_rate: solved as f64 / runs as f64,
                    capped_mean: calls / runs as f64,
                })
            };
            StartMap {
                series,
                squares: (0..board.area()).map(figures).collect(),
            }
        };
        self.sums.into_iter().map(unfold).collect()
    }
}

/// The finished boards or, if memory does not allow for all, every so many from the last.
fn mapped_boards(summary: &Summary) -> Vec<usize> {
    let protocol = summary.plan().protocol();
    let squares = |board: usize| protocol.boards[board].area() * protocol.heuristics.len();
    let can_be_mapped = |&index: &usize| {
        matches!(protocol.starts, Starts::All | Starts::Listed(_))
            && summary.of(index, 0).starts() > 1
            && squares(index) <= MOST_SQUARES
    };
    let boards: Vec<usize> = summary.pooled_boards().filter(can_be_mapped).collect();
    let every = |stride| Vec::from_iter(boards.iter().rev().step_by(stride).copied());
    let fits = |some: &Vec<usize>| some.iter().copied().map(squares).sum::<usize>() <= MOST_SQUARES;
    (1..=boards.len()).map(every).find(fits).unwrap_or_default()
}
