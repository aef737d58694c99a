//! Simulated annealing, which finds short routes quickly but proves nothing.
//!
//! `search` is the method. It improves a `ClusterOrder` if the pawns alternate or stand still, and
//! a `PawnOrder` if they flee.

mod cluster_order;
mod pawn_order;
mod search;

pub use cluster_order::{ClusterOrder, CostTable};
pub use pawn_order::PawnOrder;
pub use search::{Annealing, Solution};
