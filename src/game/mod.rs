//! The knight game: knights capture moving pawns in as few turns as they can.
//!
//! ```
//! use knightlab::game::{Game, Heuristic, Search};
//! use knightlab::game::search::Limits;
//!
//! let game: Game = "
//!     board = 30
//!     knights = [[1, 1]]
//!     pawns = [{ at = [3, 4], other = [3, 5] }, { at = [9, 2], other = [8, 2] }]"
//!     .parse()?;
//! let solution = game.solve(Search::default(), Limits::default());
//! assert_eq!((solution.turns(), solution.is_optimal()), (Some(5), true));
//! assert!(game.replay(&solution.routes).last().unwrap().is_won());
//!
//! let guided = game.solve(Search::AStar(Heuristic::Farthest), Limits::default());
//! let blind = game.solve(Search::Bfs, Limits::default());
//! assert!(guided.counters.expanded < blind.counters.expanded);
//!
//! // A heuristic of your own proves nothing by itself.
//! let mine = game.solve("astar:nearest(manhattan) / 3".parse()?, Limits::default());
//! assert!(!mine.is_optimal());
//! assert_eq!(game.check(&mine), mine.turns());
//! # Ok::<(), knightlab::input::diagnostic::Diagnostic>(())
//! ```

mod attempt;
mod bounds;
mod chase;
mod distance;
mod exact;
mod heuristic;
mod layout;
mod numbers;
mod rules;
mod scenario;
pub mod search;
mod setup;
mod sitting;
mod solution;
mod solve;
mod space;
mod spread;
mod trace;
mod turn_by_turn;
pub mod verify;

pub use attempt::Attempt;
pub use chase::Obstacle;
pub(crate) use exact::needs_parity_cuts;
pub use heuristic::{Definitions, Formula, Heuristic};
pub use rules::{Capture, IllegalTurn, Position};
pub use setup::{Game, MAX_KNIGHTS, MAX_PAWNS, MAX_SIDE, Motion, Pawn};
pub use sitting::{Offer, Sitting};
pub use solution::{Progress, Solution};
pub use solve::Search;
pub use spread::{Frame, Spread};
pub use trace::TracedNode;

#[cfg(test)]
mod tests;
