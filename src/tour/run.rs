//! What defines a run, and what comes of it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Heuristic;
use super::chance::Chance;
use super::squirrel_cull::{self, Schedule};
use crate::board::{Board, MoveGraph, MoveOrder, Square};
use crate::input::diagnostic::Diagnostic;
use crate::seed::Seed;

/// Wildenberg's cutoff.
pub const DEFAULT_CUTOFF: u64 = 10_000_000;

/// The highest cutoff.
pub const MAX_CUTOFF: u64 = 1_000_000_000_000_000_000;

/// The most squares of a board that a heuristic searches.
pub const MAX_SEARCH_AREA: usize = 2_000 * 2_000;

/// The kind of search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    /// Depth-first search.
    Backtrack {
        /// The most calls that a run may make: from 1 to [`MAX_CUTOFF`].
        cutoff: u64,
    },
    /// The first descent of the depth-first search, and no more.
    Greedy,
}

/// How a run ended. Stored runs hold a variant's position, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Outcome {
    /// It found a tour.
    Solved,
    /// It needed one call more than the cutoff allows.
    Cutoff,
    /// It tried every path, so no tour starts there.
    Exhausted,
    /// It was greedy, and ran out of moves.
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
    /// The tour, or the path that was stuck, or that needed one call too many. Empty when exhausted.
    pub path: Vec<Square>,
}

/// What tells apart the runs of one [`Setup`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// The order that settles what the heuristic leaves tied. It must be for the setup's piece.
    pub order: MoveOrder,
    /// The first square. It must be on the setup's board.
    pub start: Square,
    /// The number of the repeat, from 1. It matters only where there is chance.
    pub trial: u32,
}

/// What a series of runs shares: board, piece, heuristic, kind of search and seed.
#[derive(Clone, Debug)]
pub struct Setup {
    graph: MoveGraph,
    heuristic: Heuristic,
    pub(super) search: Search,
    seed: Seed,
}

impl Setup {
    /// Refuses a board that is too large, and whatever the heuristic is not defined for.
    pub fn new(
        graph: MoveGraph,
        heuristic: Heuristic,
        search: Search,
        seed: u64,
    ) -> Result<Self, Diagnostic> {
        let board = graph.board();
        Self::check_size(board)?;
        if matches!(search, Search::Backtrack { cutoff } if !(1..=MAX_CUTOFF).contains(&cutoff)) {
            return Err(Diagnostic::new("the cutoff must lie between 1 and 1e18"));
        }
        if heuristic.has_own_orders() {
            squirrel_cull::check(&graph, search)?;
        }
        let seed = Seed::new(seed)
            .with_text(&board.identity())
            .with_text(graph.piece().leaps());
        Ok(Self {
            graph,
            heuristic,
            search,
            seed,
        })
    }

    /// Refuses a board of more than [`MAX_SEARCH_AREA`] squares.
    pub fn check_size(board: &Board) -> Result<(), Diagnostic> {
        match board.area() {
            ..=MAX_SEARCH_AREA => Ok(()),
            _ => Err(Diagnostic::new(format!(
                "{board} is larger than the limit of {MAX_SEARCH_AREA} squares for a heuristic"
            ))),
        }
    }

    /// Refuses a start that is off the board, or that the heuristic is not defined for.
    pub fn check_start(&self, start: Square) -> Result<(), Diagnostic> {
        self.graph
            .board()
            .square(start.row.into(), start.col.into())?;
        match self.heuristic.has_own_orders() {
            true => squirrel_cull::check_start(start),
            false => Ok(()),
        }
    }

    /// Refuses a heuristic that is not defined for every start.
    pub fn check_any_start(&self) -> Result<(), Diagnostic> {
        match self.heuristic.has_own_orders() {
            true => Err(squirrel_cull::undefined(
                "from squares other than the corner",
            )),
            false => Ok(()),
        }
    }

    /// The board and the piece.
    pub fn graph(&self) -> &MoveGraph {
        &self.graph
    }

    /// The heuristic.
    pub fn heuristic(&self) -> &Heuristic {
        &self.heuristic
    }

    /// The kind of search.
    pub fn search(&self) -> Search {
        self.search
    }

    /// The first of the heuristic's own move orders, if it ignores those of its runs.
    pub fn own_order(&self) -> Option<MoveOrder> {
        let schedule = || Schedule::squirrel_cull(&self.graph).order();
        self.heuristic.has_own_orders().then(schedule)
    }

    /// Panics unless `run` is one of this setup's. The walkers index their grids on trust of this.
    pub(super) fn assert_fits(&self, run: &Run) {
        let (board, piece) = (self.graph.board(), self.graph.piece());
        assert!(run.order.fits(piece), "the move order is another piece's");
        assert!(board.contains(run.start), "the start is off the board");
    }

    /// The move orders that govern `run`.
    pub(super) fn schedule(&self, run: &Run) -> Schedule {
        match self.heuristic.has_own_orders() {
            true => Schedule::squirrel_cull(&self.graph),
            false => Schedule::constant(run.order),
        }
    }

    /// The chance at the start of `run`.
    ///
    /// Neither the heuristic nor the kind of search enters it. So a rule's runs do not depend on
    /// how it is spelt, and a greedy run is the first descent of the backtracking one.
    pub(super) fn chance(&self, run: &Run) -> Chance {
        let start = self.graph.board().index(run.start) as u64;
        let seed = self.seed.with(run.order.number()).with(start);
        Chance::new(seed.with(run.trial.into()))
    }
}

impl Record {
    /// What the same run gives under `search`, if this record settles that.
    ///
    /// A higher cutoff continues the same search, so a record answers every lower cutoff too.
    pub fn under(self, search: Search) -> Option<Self> {
        let is_too_short = matches!(search, Search::Backtrack { cutoff } if self.calls < cutoff);
        (self.outcome != Outcome::Cutoff || !is_too_short).then(|| self.within(search))
    }

    /// This record, or a cutoff if it has more calls than `search` allows.
    pub(super) fn within(self, search: Search) -> Self {
        match search {
            Search::Backtrack { cutoff } if self.calls > cutoff => Self {
                outcome: Outcome::Cutoff,
                calls: cutoff,
            },
            _ => self,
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
