//! Whether a route follows a heuristic, and under which move orders.
//!
//! At each step of the route, the candidates are sorted as the reference search sorts them.
//! A `random` key may take any value. A *first descent* is the path that a search takes before it
//! backtracks for the first time.
//!
//! ```
//! use knightlab::board::{MoveGraph, Piece, Square};
//! use knightlab::tour::construct::Route;
//! use knightlab::tour::follow::follow;
//! use knightlab::tour::{Run, Search, Setup};
//!
//! let graph = MoveGraph::new("8".parse()?, Piece::knight());
//! let setup = Setup::new(graph.clone(), "warnsdorff".parse()?, Search::Greedy, 1)?;
//! let run = Run::plain(graph.piece(), Square::CORNER);
//! let route = Route::through(&graph, &setup.trace(&run).path);
//! let following = follow(&setup, &route)?;
//! assert_eq!(following.departure, None);
//! assert_eq!(following.ties.order(), Some(run.order));
//! # Ok::<(), knightlab::input::diagnostic::Diagnostic>(())
//! ```

mod backtracking;
mod precedence;
mod rivals;
#[cfg(test)]
mod tests;

pub use backtracking::{Backtracking, Calls, PassedMove, calls};
pub use precedence::Precedence;

use crate::board::Square;
use crate::input::diagnostic::Diagnostic;
use crate::tour::construct::Route;
use crate::tour::plain::attempt::Attempt;
use crate::tour::plain::reference::Path;
use crate::tour::rules::chance::Chance;
use crate::tour::rules::squirrel_cull;
use crate::tour::{Choice, Run, Setup};

/// The result of comparing a route with a heuristic.
#[derive(Clone, Debug, PartialEq)]
pub struct Following {
    /// The first step that no first descent makes. If there is none, the route needs no
    /// backtracking under some way of breaking the ties.
    pub departure: Option<Departure>,
    /// What a move order must satisfy to break every tie as the route does, at the first try.
    pub ties: Precedence,
    /// Whether the heuristic has no move to try at the route's end.
    pub is_at_dead_end: bool,
    /// What backtracking gives, if the setup backtracks and the route is a tour of its kind.
    pub backtracking: Option<Backtracking>,
}

/// A step of a route that the heuristic would not make.
#[derive(Clone, Debug, PartialEq)]
pub struct Departure {
    /// The index in the route of the square that the step leaves.
    pub step: usize,
    /// The candidates there, and the one that the route takes. If the choice is pruned, the
    /// heuristic makes no move at all.
    pub choice: Choice,
}

impl Following {
    /// The constraints under which the setup's own kind of search gives the route, if it can.
    pub fn precedence(&self) -> Option<&Precedence> {
        match &self.backtracking {
            Some(Backtracking::Gives { ties, .. }) => Some(ties),
            _ if self.departure.is_none() => Some(&self.ties),
            _ => None,
        }
    }
}

/// Compares `route`, which may be unfinished, with the heuristic of `setup`.
///
/// With a greedy setup this takes one pass over the route. With backtracking it also asks the
/// solver, within a limit. It refuses a start that the heuristic is not defined for.
///
/// # Panics
/// If the route is on another board or of another piece.
pub fn follow(setup: &Setup, route: &Route) -> Result<Following, Diagnostic> {
    assert_eq!(setup.graph(), route.graph());
    if setup.heuristic().has_own_orders() {
        squirrel_cull::check_start(route.start())?;
    }
    let run = Run::plain(setup.graph().piece(), route.start());
    let squares = Vec::from_iter(route.squares());
    let rivals = rivals::along(setup, &run, &squares);

    let mut ties = Precedence::none(setup.graph().piece());
    for rival in &rivals.tied {
        ties.require(rival.taken, rival.candidate.move_index);
    }
    let first_passed = rivals.better.first().map(|rival| rival.step);
    let first_pruned = first_pruned(setup, &run, &squares);
    let first_departure = first_passed.into_iter().chain(first_pruned).min();
    let departure = first_departure.map(|step| {
        let path = path_through(setup, &run, &squares[..=step]);
        let mut choice = Choice::at_end_of(&path, Chance::default(), squares.get(step + 1));
        choice.is_pruned = path.is_pruned();
        Departure { step, choice }
    });

    let whole = path_through(setup, &run, &squares);
    let is_goal = route.is_tour() && (route.is_closed() || !setup.is_closed());
    let may_backtrack = is_goal && Attempt::first(setup, &run).backtracks;
    Ok(Following {
        departure,
        ties,
        is_at_dead_end: whole.is_pruned() || whole.candidates(Chance::default()).is_empty(),
        backtracking: may_backtrack.then(|| backtracking::judge(setup, &squares, &rivals)),
    })
}

/// The first step that leaves a square where the heuristic prunes.
///
/// A pruned path stays pruned for as long as it has a move left. So a binary search finds the step.
fn first_pruned(setup: &Setup, run: &Run, squares: &[Square]) -> Option<usize> {
    let steps = Vec::from_iter(0..squares.len() - 1);
    let first =
        steps.partition_point(|&step| !path_through(setup, run, &squares[..=step]).is_pruned());
    steps.get(first).copied()
}

fn path_through<'a>(setup: &'a Setup, run: &Run, squares: &[Square]) -> Path<'a> {
    let mut path = Path::new(setup, run);
    for &square in squares {
        path.mark(square);
    }
    path
}
