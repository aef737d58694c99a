//! Short routes, found fast and without proof. What a solution is depends on how the pawns move.

mod cluster_order;
mod pawn_order;
mod search;

pub use cluster_order::{ClusterOrder, CostTable};
pub use pawn_order::PawnOrder;
pub use search::{Annealing, Solution};
