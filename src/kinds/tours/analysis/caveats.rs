//! Finds the boards on which failures are not a heuristic's fault, because a start may have no tour.

use std::collections::BTreeMap;

use super::{Figures, Summary};
use crate::tour::construct::Reasonable;

/// What keeps runs on one board from finding a tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Caveat {
    /// No square is reasonable, so no run starts.
    NoStart,
    /// No tour begins on any start that was tried.
    AllImpossible,
    /// No tour begins on some of the starts.
    SomeImpossible,
    /// A reasonable square may still have no tour.
    Unknown,
}

impl Caveat {
    /// Each caveat that holds on some board, with those boards.
    pub fn all(summary: &Summary) -> BTreeMap<Self, Vec<usize>> {
        let mut all: BTreeMap<Self, Vec<usize>> = BTreeMap::new();
        for board in 0..summary.protocol().boards.len() {
            if let Some(caveat) = Self::of(summary, board) {
                all.entry(caveat).or_default().push(board);
            }
        }
        all
    }

    fn of(summary: &Summary, board: usize) -> Option<Self> {
        let sweep = summary.sweep(summary.series(board, 0));
        let any = |holds: fn(&Figures) -> bool| summary.on_board(board).any(holds);
        let starts = summary.starts(board);
        let unreasonable = sweep.unreasonable_starts();
        if starts == 0 {
            Some(Self::NoStart)
        } else if unreasonable == starts
            || any(|figures| figures.is_finished() && figures.exhausted == figures.runs())
        {
            Some(Self::AllImpossible)
        } else if unreasonable > 0 || any(|figures| figures.exhausted > 0) {
            Some(Self::SomeImpossible)
        } else if Reasonable::is_exact(sweep.setup().graph())
            || any(|figures| figures.is_finished() && figures.failed.weight() == 0)
        {
            None
        } else {
            Some(Self::Unknown)
        }
    }
}
