//! The settings that a series of runs shares. They are checked once, when the [`Setup`] is made.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::board::{Board, MoveGraph, MoveOrder, Square};
use crate::input::diagnostic::Diagnostic;
use crate::seed::Seed;
use crate::tour::construct::Reasonable;
use crate::tour::rules::chance::Chance;
use crate::tour::rules::heuristic::Heuristic;
use crate::tour::rules::squirrel_cull::{self, Schedule};
use crate::tour::rules::strategy::{Prune, Restart};
use crate::tour::run::{MAX_CUTOFF, Run, Search};

/// The most squares of a board that a heuristic searches.
pub const MAX_SEARCH_AREA: usize = 2_000 * 2_000;

/// A pruned search of a board no larger than this ends in a second or so.
const MOST_SQUARES_TO_EXHAUST: usize = 40;

/// What a series of runs shares: board, piece, heuristic, kind of search and seed.
#[derive(Clone, Debug)]
pub struct Setup {
    graph: MoveGraph,
    heuristic: Heuristic,
    pub(in crate::tour) search: Search,
    seed: Seed,
    closed: bool,
    most_calls: Arc<AtomicU64>,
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
        heuristic.check(&graph, search)?;
        let seed = Seed::new(seed)
            .with_text(&board.identity())
            .with_text(graph.piece().leaps());
        Ok(Self {
            graph,
            heuristic,
            search,
            seed,
            closed: false,
            most_calls: Arc::default(),
        })
    }

    /// The same setup, for tours that must be `closed` or need not be.
    #[must_use]
    pub fn with_closed(self, closed: bool) -> Self {
        Self { closed, ..self }
    }

    /// The same setup with another `heuristic`, which the caller has checked for it.
    pub(crate) fn with_heuristic(&self, heuristic: Heuristic) -> Self {
        Self {
            heuristic,
            ..self.clone()
        }
    }

    /// The same setup with another `seed`, so that its runs have other chances.
    pub(crate) fn with_seed(&self, seed: Seed) -> Self {
        Self {
            seed,
            ..self.clone()
        }
    }

    /// Whether a tour must end one move from its start.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Refuses a board of more than [`MAX_SEARCH_AREA`] squares.
    pub fn check_size(board: &Board) -> Result<(), Diagnostic> {
        if board.area() > MAX_SEARCH_AREA {
            return Err(Diagnostic::new(format!(
                "{board} is larger than the limit of {MAX_SEARCH_AREA} squares for a heuristic"
            )));
        }
        Ok(())
    }

    /// Refuses a start that is off the board, or that the heuristic is not defined for.
    pub fn check_start(&self, start: Square) -> Result<(), Diagnostic> {
        self.graph
            .board()
            .square(start.row.into(), start.col.into())?;
        if self.heuristic.has_own_orders() {
            squirrel_cull::check_start(start)?;
        }
        self.check_ending(start)
    }

    /// Refuses a start from which a search with no cutoff would go on for ever, or for years.
    ///
    /// If no tour exists, the fast engine can still count the calls of a plain search. But a search
    /// that prunes must make its calls, and a search that restarts never ends.
    fn check_ending(&self, start: Square) -> Result<(), Diagnostic> {
        let is_large = self.graph.board().square_count() > MOST_SQUARES_TO_EXHAUST;
        let is_endless = self.heuristic.restart() != Restart::Never
            || self.heuristic.prune() != Prune::NONE && is_large;
        if self.search != (Search::Backtrack { cutoff: MAX_CUTOFF }) || !is_endless {
            return Ok(());
        }
        let reasonable = Reasonable::new(&self.graph).with_closed(self.closed);
        let Some(obstacle) = reasonable.obstacle_from(start) else {
            return Ok(());
        };
        let message = format!("with no cutoff, a search from {start} would not end: {obstacle}");
        Err(Diagnostic::new(message).help("give it a cutoff, or a start that has a tour"))
    }

    /// Refuses a heuristic that is not defined for every start.
    pub fn check_any_start(&self) -> Result<(), Diagnostic> {
        if self.heuristic.has_own_orders() {
            return Err(squirrel_cull::undefined(
                "from squares other than the corner",
            ));
        }
        Ok(())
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

    /// Roughly the most calls that any run of this setup, or of a clone, has made so far.
    ///
    /// Another thread can watch this number to see that a long run makes progress.
    pub fn most_calls(&self) -> u64 {
        self.most_calls.load(Relaxed)
    }

    /// Notes that a run has made `calls` calls.
    #[inline]
    pub(in crate::tour) fn note_calls(&self, calls: u64) {
        // Write only if the number has grown by 1/256. Frequent writes would slow down the other
        // threads, which share the cache line.
        if calls - calls / 256 > self.most_calls() {
            self.most_calls.fetch_max(calls, Relaxed);
        }
    }

    /// The first of the heuristic's own move orders, if it ignores those of its runs.
    pub fn own_order(&self) -> Option<MoveOrder> {
        let has_own_orders = self.heuristic.has_own_orders();
        has_own_orders.then(|| Schedule::squirrel_cull(&self.graph).order())
    }

    /// Panics unless `run` fits this setup. The walkers rely on this check, and index their grids
    /// without bounds checks.
    pub(in crate::tour) fn assert_fits(&self, run: &Run) {
        let board = self.graph.board();
        let piece = self.graph.piece();
        assert!(run.order.fits(piece), "the move order is another piece's");
        assert!(board.contains(run.start), "the start is off the board");
    }

    /// The move orders that govern `run`.
    pub(in crate::tour) fn schedule(&self, run: &Run) -> Schedule {
        if self.heuristic.has_own_orders() {
            Schedule::squirrel_cull(&self.graph)
        } else {
            Schedule::constant(run.order)
        }
    }

    /// The chance at the start of `run`.
    ///
    /// The chance depends on neither the heuristic nor the kind of search. So two spellings of one
    /// rule give the same runs, and a greedy run is the first descent of the backtracking run.
    pub(in crate::tour) fn chance(&self, run: &Run) -> Chance {
        if !self.heuristic.is_random() {
            return Chance::default();
        }
        let start = self.graph.board().index(run.start) as u64;
        let seed = self.seed.with(run.order.number()).with(start);
        Chance::new(seed.with(run.trial.into()))
    }
}
