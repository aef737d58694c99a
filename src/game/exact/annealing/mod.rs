//! Short routes, found fast and without proof. What a solution is depends on how the pawns move.

mod pawn_order;
mod cluster_order;
mod search;

pub use pawn_order::PawnOrder;
pub use cluster_order::{CostTable, ClusterOrder};
pub use search::{Solution, Annealing};
