//! Breadth-first, depth-first and A* search over any state space. Nothing here knows chess.
//!
//! All three are graph searches: they keep every state that they meet, and count their work in
//! the same [`Counters`]. Every step costs 1.
//!
//! ```
//! use std::ops::ControlFlow;
//! use knightlab::game::search::{self, Limits, Outcome, StateSpace};
//!
//! /// From 1 to 10, by adding one or doubling.
//! struct Numbers;
//!
//! impl StateSpace for Numbers {
//!     type State = u32;
//!
//!     fn start(&self) -> u32 {
//!         1
//!     }
//!
//!     fn is_goal(&self, number: &u32) -> bool {
//!         *number == 10
//!     }
//!
//!     fn successors(&self, n: &u32, visit: impl FnMut(u32) -> ControlFlow<()>) -> ControlFlow<()> {
//!         [n + 1, n * 2].into_iter().try_for_each(visit)
//!     }
//! }
//!
//! let found = search::breadth_first(&Numbers, Limits::default());
//! assert_eq!((found.outcome, found.path), (Outcome::Solved, vec![1, 2, 4, 5, 10]));
//! ```

mod astar;
mod blind;
mod depths;
mod frontier;
mod problem;
mod tree;

pub use astar::astar;
pub use blind::{breadth_first, depth_first};
pub use problem::{Counters, Expansion, Found, Limit, Limits, Outcome, StateSpace};
pub(super) use tree::path_to;

#[cfg(test)]
mod tests;
