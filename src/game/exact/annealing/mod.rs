//! Short routes, found fast and without proof. What a solution is depends on how the pawns move.

mod pursuit;
mod rounds;
mod search;

pub use pursuit::Pursuit;
pub use rounds::{Legs, Rounds};
pub use search::{Draft, LocalSearch};
