//! The result of a search.

use super::chase::Obstacle;
use super::search::{Counters, Outcome};
use crate::board::Square;

/// What a search made of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// How the search ended. [`Outcome::Exhausted`] means that the game cannot be won.
    pub outcome: Outcome,
    /// For each knight its squares, the start included. Empty if no way to win was found.
    ///
    /// At a cutoff, only the default solver has routes: the best that it found.
    pub routes: Vec<Vec<Square>>,
    /// The search has proved that no routes win in fewer turns.
    pub lower_bound: u32,
    /// The work done.
    pub counters: Counters,
    /// Why the game cannot be won, if that was plain without searching.
    pub obstacle: Option<Obstacle>,
}

impl Solution {
    /// The turns that the routes take, if there are any.
    pub fn turns(&self) -> Option<u32> {
        Some(self.routes.first()?.len() as u32 - 1)
    }

    /// Whether the routes are proved to be the shortest.
    pub fn is_optimal(&self) -> bool {
        self.turns() == Some(self.lower_bound)
    }
}
