//! The experiment that is written about: what its parts are called, and which of them to show.

use crate::kinds::tours::analysis::{Study, Summary};
use crate::kinds::tours::plan::{PlayedBoard, Protocol, Starts, TourPlan};
use crate::render::font::Font;
use crate::render::number::grouped;
use crate::render::selection::round_or_evenly;
use crate::render::table::Cell;
use crate::render::words::Progress;
use crate::tour::Search;

/// The most heuristics that a chart, or a wide table of the write-up, shows. The best are kept.
pub const MOST_HEURISTICS: usize = 40;

/// The heuristics in the experiment's order or, where there are many, the best in order of rank.
pub fn shown_heuristics(study: &Study) -> Vec<usize> {
    const FEW: usize = 8;
    let mut shown = Subject::new(study.summary).all_heuristics();
    if shown.len() > FEW && !study.ranking.is_empty() {
        shown = study
            .ranking
            .iter()
            .map(|standing| standing.heuristic)
            .collect();
    }
    shown.truncate(MOST_HEURISTICS);
    shown
}

/// The experiment that is written about, and what its parts are called.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub summary: &'a Summary<'a>,
    pub plan: &'a TourPlan,
    pub protocol: &'a Protocol,
}

impl<'a> Subject<'a> {
    pub fn new(summary: &'a Summary<'a>) -> Self {
        let plan = summary.plan();
        Self {
            summary,
            plan,
            protocol: plan.protocol(),
        }
    }

    pub fn name(self, heuristic: usize) -> &'a str {
        &self.protocol.heuristics[heuristic].name
    }

    /// A heuristic's name for a column of a table: its two ends, if it is very long.
    pub fn label(self, heuristic: usize) -> Cell {
        Cell::text(Font::regular(1.0).shorten(self.name(heuristic), 18.0))
    }

    /// A heuristic's name, set off from the words of a sentence.
    pub fn quoted(self, heuristic: usize) -> String {
        format!("“{}”", self.name(heuristic))
    }

    pub fn board(self, board: usize) -> &'a PlayedBoard {
        &self.protocol.boards[board]
    }

    /// The board and the heuristic of a series.
    pub fn series(self, series: usize) -> (&'a PlayedBoard, &'a str) {
        let sweep = &self.plan.sweeps()[series];
        (self.board(sweep.board), self.name(sweep.heuristic))
    }

    pub fn all_heuristics(self) -> Vec<usize> {
        (0..self.protocol.heuristics.len()).collect()
    }

    /// The cutoff, which greedy runs do not have.
    pub fn cutoff(self) -> Option<u64> {
        match self.protocol.search {
            Search::Backtrack { cutoff } => Some(cutoff),
            Search::Greedy => None,
        }
    }

    pub fn has_chance(self) -> bool {
        self.plan.sweeps().iter().any(|sweep| sweep.has_chance())
    }

    /// Whether symmetry spared any runs on `board`.
    pub fn is_reduced(self, board: usize) -> bool {
        let mut sweeps = self
            .all_heuristics()
            .into_iter()
            .map(|h| &self.plan.sweeps()[self.summary.series(board, h)]);
        sweeps.any(|sweep| sweep.reduction().symmetries().len() > 1)
    }

    /// How the boards are weighed against each other.
    pub fn pooling(self) -> &'static str {
        match self.protocol.starts {
            Starts::Corner | Starts::Random => "Each board counts alike.",
            Starts::All | Starts::Listed(_) => "Each start of each board counts alike.",
        }
    }

    /// About `most` boards at most: those of round sizes, and some that have published figures.
    pub fn some_boards(self, most: usize) -> Vec<usize> {
        let boards = &self.protocol.boards;
        let sizes: Vec<u32> = if self.summary.boards_are_square() {
            boards.iter().map(|board| board.rows()).collect()
        } else {
            (1..=boards.len() as u32).collect()
        };
        let mut boards = round_or_evenly(&sizes, most);
        boards.extend(
            self.plan
                .published
                .iter()
                .map(|published| published.board)
                .take(most / 2),
        );
        boards.sort_unstable();
        boards.dedup();
        boards
    }

    /// A note for a table that shows only `boards`, of which `file` has all.
    pub fn abridged(self, boards: &[usize], file: &str) -> Option<String> {
        let count = self.protocol.boards.len();
        let note = || {
            format!(
                "This shows {} of the {} boards; {file} has all.",
                boards.len(),
                grouped(count)
            )
        };
        (boards.len() < count).then(note)
    }

    pub fn progress(self) -> Progress {
        Progress {
            made: self.summary.made(),
            missing: self.summary.missing(),
        }
    }
}
