//! A tour from any square, or the reason that none exists; and a check of anyone else's tour.
//!
//! ```
//! use knightlab::board::{MoveGraph, Piece, Square};
//! use knightlab::solver::{Failure, Goal, solve};
//!
//! let graph = MoveGraph::new("101".parse()?, Piece::knight());
//! let tour = solve(&graph, Goal::from(Square::new(40, 60))).unwrap();
//! assert_eq!(tour.squares().count(), 101 * 101);
//!
//! let refusal = solve(&graph, Goal::from(Square::CORNER).closed());
//! assert!(matches!(refusal, Err(Failure::Impossible(_))));
//! # Ok::<(), knightlab::mistake::Mistake>(())
//! ```

mod blocks;
mod cover;
mod exhaustive;
mod obstacle;
mod reasonable;
mod route;
mod search;
mod splice;
#[cfg(test)]
mod tests;

pub use obstacle::Obstacle;
pub use reasonable::Reasonable;
pub use route::Route;

use crate::board::{MoveGraph, Square};

/// The most squares, holes included, that a shaped board or another piece's board may span.
pub const MAX_SEARCHED_SQUARES: usize = 10_000_000;

/// The tour that is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    /// The first square, which must be on the board.
    pub start: Square,
    /// Whether the last square must be one move from the first. It may be so anyway.
    pub closed: bool,
    /// The work after which a search gives up. A step is roughly one look at one move.
    /// The knight on a rectangle is never cut off.
    pub cutoff: u64,
}

impl Goal {
    /// The cutoff unless another is set: some seconds' work.
    pub const DEFAULT_CUTOFF: u64 = 1_000_000_000;

    /// The same goal, for a closed tour.
    #[must_use]
    pub fn closed(self) -> Self {
        Self {
            closed: true,
            ..self
        }
    }
}

/// Any tour from `start`.
impl From<Square> for Goal {
    fn from(start: Square) -> Self {
        Self {
            start,
            closed: false,
            cutoff: Self::DEFAULT_CUTOFF,
        }
    }
}

/// Why [`solve`] gave no tour.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// It is proved that there is none.
    #[error(transparent)]
    Impossible(#[from] Obstacle),
    /// The search reached its cutoff. There may be a tour.
    #[error("the search reached its limit")]
    Cutoff,
    /// The board needs a search, and spans more than [`MAX_SEARCHED_SQUARES`].
    #[error(
        "with holes or another piece than the knight, the limit is {MAX_SEARCHED_SQUARES} squares"
    )]
    TooLarge,
}

/// Finds a tour, the same one every time.
///
/// The knight on a rectangle always gets a tour or a proof, in linear time and about a byte for
/// each square. Any other board or piece is searched.
///
/// # Panics
///
/// If the start is not on the board.
pub fn solve(graph: &MoveGraph, goal: Goal) -> Result<Route, Failure> {
    assert!(
        graph.board().contains(goal.start),
        "the start is on the board"
    );
    let is_classic = is_knight_on_rectangle(graph);
    if !is_classic && graph.board().area() > MAX_SEARCHED_SQUARES {
        return Err(Failure::TooLarge);
    }
    let reasonable = Reasonable::new(graph);
    let obstacle = match goal.closed {
        true => reasonable.obstacle_to_closing(),
        false => reasonable.obstacle_from(goal.start),
    };
    match obstacle {
        Some(obstacle) => Err(obstacle.into()),
        None if graph.board().square_count() == 1 => Ok(Route::through(graph, &[goal.start])),
        None if is_classic => Ok(blocks::tour(graph, &reasonable, goal.start)),
        None => search::tour(graph, &reasonable, goal),
    }
}

fn is_knight_on_rectangle(graph: &MoveGraph) -> bool {
    graph.board().is_rectangle() && graph.piece().is_knight()
}
