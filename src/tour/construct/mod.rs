//! A tour from any square, or the reason that none exists.
//!
//! ```
//! use knightlab::board::{MoveGraph, Piece, Square};
//! use knightlab::tour::construct::{Failure, Goal, solve};
//!
//! let graph = MoveGraph::new("101".parse()?, Piece::knight());
//! let tour = solve(&graph, Goal::from(Square::new(40, 60))).unwrap();
//! assert_eq!(tour.squares().count(), 101 * 101);
//!
//! let refusal = solve(&graph, Goal::from(Square::CORNER).closed());
//! assert!(matches!(refusal, Err(Failure::Impossible(_))));
//! # Ok::<(), knightlab::input::diagnostic::Diagnostic>(())
//! ```
//!
//! | file | job |
//! |---|---|
//! | `reasonable`, `obstacle` | Rule out starts without a search, and say why |
//! | `blocks` | Builds the knight's tour of a rectangle from small blocks |
//! | `search` | Searches any other board, with the two methods below |
//! | `two_factor`, `matching`, `splice` | Cover the board with cycles, and join them into one |
//! | `exhaustive`, `propagation` | Search completely, which can prove that there is no tour |
//! | `constraints`, `complete` | Find a tour that has a given beginning or end |
//! | `graph`, `symmetric` | Turn a question about tours into one about cycles |

mod blocks;
mod complete;
pub(super) mod constraints;
mod exhaustive;
mod goal;
pub(super) mod graph;
mod matching;
mod obstacle;
mod propagation;
mod reasonable;
mod route;
mod search;
mod splice;
pub(super) mod symmetric;
#[cfg(test)]
mod tests;
mod two_factor;

pub use complete::complete;
pub use goal::{Failure, Goal, MAX_SEARCHED_SQUARES};
pub use obstacle::Obstacle;
pub use reasonable::Reasonable;
pub use route::Route;
pub(super) use route::move_between;

use crate::board::MoveGraph;
use search::TourSearch;

/// Finds a tour, the same one every time.
///
/// The knight on a rectangle always gets a tour or a proof, in linear time and about a byte for
/// each square. Any other board or piece is searched.
///
/// # Panics
///
/// If the start is not on the board.
pub fn solve(graph: &MoveGraph, goal: Goal) -> Result<Route, Failure> {
    let is_on_board = goal.start.is_none_or(|start| graph.board().contains(start));
    assert!(is_on_board, "the start is on the board");
    let is_solved_in_theory = Reasonable::is_exact(graph);
    if !is_solved_in_theory && graph.board().area() > MAX_SEARCHED_SQUARES {
        return Err(Failure::TooLarge);
    }
    let reasonable = Reasonable::new(graph);
    let start = goal.start.unwrap_or_else(|| reasonable.first());
    let mut search = TourSearch::new(graph, &reasonable, goal);
    let obstacle = if goal.closed {
        reasonable.obstacle_to_closing()
    } else {
        reasonable.obstacle_from(start)
    };
    match obstacle {
        Some(obstacle) => Err(obstacle.into()),
        None if graph.board().square_count() == 1 => Ok(Route::through(graph, &[start])),
        None if is_solved_in_theory => Ok(blocks::tour(graph, &reasonable, start)),
        None if goal.start.is_some() || goal.closed => search.tour_from(start, goal.cutoff),
        None => search.any_tour(),
    }
}
