//! Finds the tours that a report pictures. The store holds no routes, so their runs are repeated.

use std::collections::BTreeMap;

use super::Summary;
use crate::kinds::tours::plan::TourPlan;
use crate::lab::RunSlice;
use crate::stats::Ranking;
use crate::tour::construct::Route;
use crate::tour::{Outcome, Run};

/// The first tour, in plan order, that the best ranked heuristic found on a board.
#[derive(Clone, Debug, PartialEq)]
pub struct ShownTour {
    /// The index of its series.
    pub series: usize,
    /// The run that found it.
    pub run: Run,
    /// The calls of that run.
    pub calls: u64,
    /// The tour.
    pub route: Route,
}

pub struct TourFinder<'a> {
    summary: &'a Summary<'a>,
    /// The first solved run of each series on a board that is pictured.
    first_solved: BTreeMap<usize, Run>,
}

impl<'a> TourFinder<'a> {
    pub fn new(summary: &'a Summary<'a>) -> Self {
        Self {
            summary,
            first_solved: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, slice: &RunSlice<TourPlan>) {
        let plan = self.summary.plan();
        let sweep = &plan.sweeps()[slice.series];
        // The run of an outside program cannot be made again.
        let is_program = plan.protocol().is_program(sweep.heuristic);
        if is_program || !plan.figures.tour_boards.contains(&sweep.board) {
            return;
        }
        let mut runs = slice.finished();
        if let Some((planned, _)) = runs.find(|(_, record)| record.outcome == Outcome::Solved) {
            self.first_solved.entry(slice.series).or_insert(planned.run);
        }
    }

    /// For each board that is pictured, its tour if some heuristic found one.
    pub fn finish(self, ranking: &Ranking) -> Vec<Option<ShownTour>> {
        let boards = &self.summary.plan().figures.tour_boards;
        boards
            .iter()
            .map(|&board| self.tour_on(board, ranking))
            .collect()
    }

    fn tour_on(&self, board: usize, ranking: &Ranking) -> Option<ShownTour> {
        // Nothing is ranked until some board has the runs of every heuristic. Plan order then decides.
        let (&series, &run) = ranking
            .entrants()
            .chain(0..self.summary.protocol().heuristics.len())
            .find_map(|heuristic| {
                self.first_solved
                    .get_key_value(&self.summary.series(board, heuristic))
            })?;
        let setup = self.summary.sweep(series).setup();
        let trace = setup.trace(&run);
        Some(ShownTour {
            series,
            run,
            calls: trace.record.calls,
            route: Route::through(setup.graph(), &trace.path),
        })
    }
}
