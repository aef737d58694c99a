//! What every part of the report needs: the plan, its results, and names for their parts.

use std::collections::BTreeSet;

use crate::kinds::tours::analysis::{Details, Summary};
use crate::kinds::tours::plan::{Calls, PlayedBoard, Protocol, Sweep, TourPlan};
use crate::kinds::tours::results::Results;
use crate::render::selection::round_or_evenly;
use crate::render::words;

/// Up to this many heuristics are shown in the experiment's order. More are shown by rank.
pub const FEW_HEURISTICS: usize = 8;

/// The most heuristics that a chart, or a wide table of the write-up, shows.
pub const MOST_HEURISTICS: usize = 40;

/// The experiment that the report is about.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub plan: &'a TourPlan,
    pub protocol: &'a Protocol,
    pub summary: &'a Summary<'a>,
    pub results: &'a Results,
    pub details: &'a Details,
}

impl<'a> Subject<'a> {
    pub fn new(summary: &'a Summary<'a>, results: &'a Results) -> Self {
        Self {
            plan: summary.plan(),
            protocol: summary.protocol(),
            summary,
            results,
            details: &results.details,
        }
    }

    /// The heuristics in the experiment's order or, where there are many, the best in order of rank.
    pub fn shown_heuristics(self) -> Vec<usize> {
        let mut shown = self.all_heuristics();
        if self.results.ranking.len() > FEW_HEURISTICS {
            shown = self.details.ranking.entrants().collect();
        }
        shown.truncate(MOST_HEURISTICS);
        shown
    }

    pub fn name(self, heuristic: usize) -> &'a str {
        self.protocol.name(heuristic)
    }

    pub fn board(self, board: usize) -> &'a PlayedBoard {
        &self.protocol.boards[board]
    }

    /// The board of a series, and the name of its heuristic.
    pub fn series(self, series: usize) -> (&'a PlayedBoard, &'a str) {
        let sweep = &self.plan.sweeps()[series];
        (self.board(sweep.board), self.name(sweep.heuristic))
    }

    pub fn board_count(self) -> usize {
        self.protocol.boards.len()
    }

    pub fn all_heuristics(self) -> Vec<usize> {
        (0..self.protocol.heuristics.len()).collect()
    }

    pub fn backtracks(self) -> bool {
        self.protocol.backtracks()
    }

    /// What the mean calls of all runs are called.
    pub fn mean(self) -> &'static str {
        if self.summary.is_uncut() {
            "mean"
        } else {
            "capped mean"
        }
    }

    pub fn has_programs(self) -> bool {
        !self.protocol.programs.is_empty()
    }

    /// Whether the calls of some program are shown.
    pub fn has_claims(self) -> bool {
        self.protocol.programs.contains(&Calls::Claimed)
    }

    /// Whether the calls of some program are unknown.
    pub fn lacks_calls(self) -> bool {
        self.protocol.programs.contains(&Calls::Unknown)
    }

    /// A sentence for the caption of a chart of calls, if some calls are only claimed.
    pub fn claims(self) -> &'static str {
        words::when(self.has_claims(), " A program's calls are its own claim.")
    }

    pub fn has_chance(self) -> bool {
        (0..self.protocol.heuristics.len()).any(|index| self.plan.has_chance(index))
    }

    /// Whether any run on `board` was skipped because of symmetry.
    pub fn is_reduced(self, board: usize) -> bool {
        let series = self.summary.series(board, 0)..self.summary.series(board + 1, 0);
        self.plan.sweeps()[series].iter().any(Sweep::is_reduced)
    }

    /// Whether `[only_on]` keeps some heuristic from some board.
    pub fn has_gaps(self) -> bool {
        !self.protocol.left_out.is_empty()
    }

    /// `“random” is run only on 5x5 and 6x6.`, for each heuristic that is kept from some board.
    pub fn gaps(self) -> Option<String> {
        if !self.has_gaps() {
            return None;
        }
        let limited: BTreeSet<usize> = self
            .protocol
            .left_out
            .iter()
            .map(|&(_, heuristic)| heuristic)
            .collect();
        let mut clauses = Vec::new();
        for heuristic in limited {
            clauses.push(format!(
                "{} is run only on {}",
                words::quoted(self.name(heuristic)),
                self.boards_of(heuristic)
            ));
        }
        Some(clauses.join("; ") + ".")
    }

    /// The boards on which `heuristic` is run, in words.
    pub fn boards_of(self, heuristic: usize) -> String {
        let mut boards = Vec::new();
        for (index, board) in self.protocol.bare_boards().into_iter().enumerate() {
            if !self.protocol.left_out.contains(&(index, heuristic)) {
                boards.push(board);
            }
        }
        words::boards(&boards)
    }

    /// Chooses about `most` boards for a table: boards of round sizes, and some that have published
    /// figures.
    pub fn some_boards(self, most: usize) -> Vec<usize> {
        let boards = &self.protocol.boards;
        let sizes: Vec<u32> = if self.protocol.boards_are_square() {
            boards.iter().map(|board| board.rows()).collect()
        } else {
            (1..=boards.len() as u32).collect()
        };
        let mut boards = round_or_evenly(&sizes, most);
        let published = self.plan.published.iter().map(|figure| figure.board);
        boards.extend(published.take(most / 2));
        boards.sort_unstable();
        boards.dedup();
        boards
    }
}
