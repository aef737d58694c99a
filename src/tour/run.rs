//! The inputs that define a run, and the record that it gives.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::board::{MoveOrder, Piece, Square};

/// Wildenberg's cutoff.
pub const DEFAULT_CUTOFF: u64 = 10_000_000;

/// The highest cutoff.
pub const MAX_CUTOFF: u64 = 1_000_000_000_000_000_000;

/// The kind of search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    /// Depth-first search.
    Backtrack {
        /// The most calls that a run may make: from 1 to [`MAX_CUTOFF`].
        cutoff: u64,
    },
    /// The search stops at its first dead end, and never backtracks.
    Greedy,
}

/// How a run ended. Stored runs hold a variant's position, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Outcome {
    /// It found a tour.
    Solved,
    /// It needed one call more than the cutoff allows.
    Cutoff,
    /// It tried every path, so no tour of the kind wanted starts there.
    Exhausted,
    /// It was greedy, and came to a dead end.
    Stuck,
}

/// The outcome of a run, and its effort.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// How it ended.
    pub outcome: Outcome,
    /// The squares that it entered, the start included.
    pub calls: u64,
}

/// A run's record, and the path on which it ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trace {
    /// The outcome and the calls.
    pub record: Record,
    /// The tour, or the path on which the run was stuck or cut off. It is empty if the search was
    /// exhausted.
    pub path: Vec<Square>,
    /// How often the run began again.
    pub restarts: u64,
    /// The calls that the run had made before its last restart.
    pub earlier_calls: u64,
}

/// One run of a [`Setup`](super::Setup): a move order, a start and a trial.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// The order that settles what the heuristic leaves tied. It must be for the setup's piece.
    pub order: MoveOrder,
    /// The first square. It must be on the setup's board.
    pub start: Square,
    /// The number of the repeat, from 1. It matters only where there is chance.
    pub trial: u32,
}

impl Run {
    /// The first trial from `start`, with the moves of `piece` in the order of their numbers.
    pub fn plain(piece: &Piece, start: Square) -> Self {
        Self {
            order: MoveOrder::clockwise(piece),
            start,
            trial: 1,
        }
    }
}

impl Search {
    /// The most calls that a run may make.
    pub(crate) fn cutoff(self) -> u64 {
        match self {
            Self::Backtrack { cutoff } => cutoff,
            Self::Greedy => u64::MAX,
        }
    }
}

impl Record {
    /// The record of the same run under `search`. `None` if this record does not tell.
    ///
    /// A higher cutoff continues the same search, so a record answers every lower cutoff too.
    pub fn under(self, search: Search) -> Option<Self> {
        if let Search::Backtrack { cutoff } = search
            && self.outcome == Outcome::Cutoff
            && self.calls < cutoff
        {
            return None;
        }
        Some(self.within(search.cutoff()))
    }

    /// This record, or a cutoff if it has more calls than `limit`.
    pub(super) fn within(self, limit: u64) -> Self {
        if self.calls <= limit {
            return self;
        }
        Self {
            outcome: Outcome::Cutoff,
            calls: limit,
        }
    }
}

impl Outcome {
    /// The word for it in runs.csv.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Cutoff => "cutoff",
            Self::Exhausted => "exhausted",
            Self::Stuck => "stuck",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())
    }
}
