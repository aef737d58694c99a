//! The first pass over the runs, which makes the figures of each heuristic on each board.
//!
//! Any thread can sum a slice of runs into a [`Tally`]. The [`Summariser`] adds up the tallies in
//! plan order, and gives the [`Summary`].

use std::borrow::Cow;

use super::figures::Figures;
use crate::kinds::tours::plan::{Protocol, Starts, Sweep, TourPlan};
use crate::lab::RunSlice;
use crate::stats::Censored;
use crate::tour::{MAX_CUTOFF, Outcome};

/// The sums over some runs of one series.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    series: usize,
    sums: Figures,
    /// The calls and weight of each run that found a tour after backtracking.
    backtracked: Vec<(u64, u64)>,
}

impl Tally {
    /// Sums a slice of `plan`.
    pub fn of(plan: &TourPlan, slice: &RunSlice<TourPlan>) -> Self {
        let squares = plan.sweeps()[slice.series].board().square_count() as u64;
        let mut sums = Figures::default();
        let mut backtracked = Vec::new();
        for (planned, record) in slice.runs.iter().zip(&slice.records) {
            let weight = u64::from(planned.weight);
            let Some(record) = record else {
                sums.missing += 1;
                sums.missing_weight += weight;
                continue;
            };
            sums.squared_weights += weight * weight;
            match record.outcome {
                Outcome::Solved if record.calls == squares => sums.without_backtracking += weight,
                Outcome::Solved => backtracked.push((record.calls, weight)),
                failure => {
                    sums.failed_made += u64::from(weight > 0);
                    if failure == Outcome::Exhausted {
                        sums.exhausted += weight;
                    }
                    sums.failed.add(record.calls, weight);
                }
            }
        }
        sums.made = slice.runs.len() as u64 - sums.missing;
        Self {
            series: slice.series,
            sums,
            backtracked,
        }
    }
}

/// Builds a [`Summary`]. Its memory does not grow with the number of runs.
pub struct Summariser<'a> {
    plan: &'a TourPlan,
    figures: Vec<Figures>,
    /// The index of the series that is being read.
    current: usize,
    /// The calls of the current series, for its median and its maximum.
    calls: Censored,
}

impl<'a> Summariser<'a> {
    /// Begins with no runs.
    pub fn new(plan: &'a TourPlan) -> Self {
        let figures = plan.sweeps().iter().map(|sweep| Figures::new(plan, sweep));
        Self {
            plan,
            figures: figures.collect(),
            current: 0,
            calls: Censored::default(),
        }
    }

    /// Adds the next tally in plan order.
    pub fn add(&mut self, tally: Tally) {
        if tally.series != self.current {
            self.close_series();
            self.current = tally.series;
        }
        let figures = &mut self.figures[self.current];
        let sums = tally.sums;
        figures.made += sums.made;
        figures.failed_made += sums.failed_made;
        figures.missing += sums.missing;
        figures.missing_weight += sums.missing_weight;
        figures.squared_weights += sums.squared_weights;
        figures.without_backtracking += sums.without_backtracking;
        figures.exhausted += sums.exhausted;
        figures.failed = figures.failed.pooled(sums.failed);
        self.calls.add_beyond(sums.failed.weight());
        let first_descents = (figures.squares, sums.without_backtracking);
        for (calls, weight) in tally.backtracked.into_iter().chain([first_descents]) {
            figures.solved.add(calls, weight);
            self.calls.add(calls, weight);
        }
    }

    fn close_series(&mut self) {
        let calls = std::mem::take(&mut self.calls);
        self.figures[self.current].median_calls = calls.median();
        self.figures[self.current].max_calls = calls.largest();
    }

    /// The summary of all the tallies.
    pub fn finish(mut self) -> Summary<'a> {
        self.close_series();
        let mut summary = Summary::new(self.plan, self.figures);
        let are_foregone = summary.is_uncut() && self.plan.protocol().starts != Starts::Random;
        for figures in summary.figures.to_mut() {
            figures.are_outcomes_foregone = are_foregone;
        }
        summary
    }
}

/// The figures of each heuristic on each board.
pub struct Summary<'a> {
    plan: &'a TourPlan,
    figures: Cow<'a, [Figures]>,
    is_pooled: Vec<bool>,
    has_cutoffs: bool,
}

impl<'a> Summary<'a> {
    /// The summary that has these `figures` for the series of `plan`.
    pub fn new(plan: &'a TourPlan, figures: impl Into<Cow<'a, [Figures]>>) -> Self {
        let figures = figures.into();
        let boards = figures.chunks(plan.protocol().heuristics.len());
        Self {
            plan,
            is_pooled: boards
                .map(|on_board| on_board.iter().all(Figures::is_whole))
                .collect(),
            has_cutoffs: plan.protocol().backtracks() && figures.iter().any(Figures::has_cutoffs),
            figures,
        }
    }

    /// The plan whose runs these are.
    pub fn plan(&self) -> &'a TourPlan {
        self.plan
    }

    /// The settings of that plan.
    pub fn protocol(&self) -> &'a Protocol {
        self.plan.protocol()
    }

    /// The figures of each series, in plan order.
    pub fn figures(&self) -> &[Figures] {
        &self.figures
    }

    /// The index of the series of one heuristic on one board.
    pub fn series(&self, board: usize, heuristic: usize) -> usize {
        self.protocol().series(board, heuristic)
    }

    /// The sweep of a series.
    pub(crate) fn sweep(&self, series: usize) -> &'a Sweep {
        &self.plan.sweeps()[series]
    }

    /// The figures of one heuristic on one board.
    pub fn of(&self, board: usize, heuristic: usize) -> &Figures {
        &self.figures[self.series(board, heuristic)]
    }

    /// The figures of each heuristic that has runs on `board`, made or not.
    pub fn on_board(&self, board: usize) -> impl Iterator<Item = &Figures> + Clone {
        self.figures[self.series(board, 0)..self.series(board + 1, 0)]
            .iter()
            .filter(|figures| figures.made + figures.missing > 0)
    }

    /// The number of starts in one sweep of `board`.
    pub fn starts(&self, board: usize) -> u64 {
        self.on_board(board).next().map_or(0, Figures::starts)
    }

    /// The number of starts in one sweep of all pooled boards.
    pub(super) fn pooled_starts(&self) -> u64 {
        self.pooled_boards().map(|board| self.starts(board)).sum()
    }

    /// What the experiment calls a board.
    pub fn board_name(&self, board: usize) -> String {
        self.protocol().boards[board].to_string()
    }

    /// What the experiment calls each of these boards.
    pub(crate) fn board_names(&self, boards: &[usize]) -> Vec<String> {
        boards.iter().map(|&board| self.board_name(board)).collect()
    }

    /// What the experiment calls a heuristic.
    pub fn heuristic_name(&self, heuristic: usize) -> String {
        self.protocol().name(heuristic).to_owned()
    }

    /// Whether every heuristic has runs on `board`, and has made them all.
    pub fn is_pooled(&self, board: usize) -> bool {
        self.is_pooled[board]
    }

    /// The boards on which every heuristic has made all its runs. Only these can be pooled fairly
    /// into one ranking.
    pub fn pooled_boards(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        (0..self.is_pooled.len()).filter(|&board| self.is_pooled[board])
    }

    /// How many boards have runs that are yet to be made.
    pub fn unfinished_boards(&self) -> usize {
        self.figures
            .chunks(self.protocol().heuristics.len())
            .filter(|on_board| !on_board.iter().all(Figures::is_finished))
            .count()
    }

    /// Whether any run was cut off.
    pub fn has_cutoffs(&self) -> bool {
        self.has_cutoffs
    }

    /// The cutoff, if there is one. With `cutoff = "none"` it is `MAX_CUTOFF`, but only if some run
    /// reached that.
    pub fn cutoff(&self) -> Option<u64> {
        self.protocol()
            .cutoff()
            .or(self.has_cutoffs.then_some(MAX_CUTOFF))
    }

    /// Whether runs backtrack with no cutoff, so that a failure says nothing of the heuristic.
    pub fn is_uncut(&self) -> bool {
        self.protocol().backtracks() && self.cutoff().is_none()
    }

    /// Whether failures are worth showing. They are not if there is no cutoff and no run failed.
    pub fn can_fail(&self) -> bool {
        !self.is_uncut() || self.figures.iter().any(|figures| figures.failed_made > 0)
    }

    /// The number of runs that have been made.
    pub fn made(&self) -> u64 {
        self.figures.iter().map(|figures| figures.made).sum()
    }

    /// The number of runs that have yet to be made.
    pub fn missing(&self) -> u64 {
        self.figures.iter().map(|figures| figures.missing).sum()
    }
}
