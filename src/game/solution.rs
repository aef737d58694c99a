//! The result of a search, and what is known while it runs.

use std::sync::{Arc, Mutex, PoisonError};

use super::chase::Obstacle;
use super::search::{Counters, Limit, Outcome};
use crate::board::Square;

/// The result of a search of a game.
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
    /// Why the game cannot be won, if that was clear without a search.
    pub obstacle: Option<Obstacle>,
}

impl Solution {
    /// No routes, no bound and no work.
    pub(super) fn empty(outcome: Outcome) -> Self {
        Self {
            outcome,
            routes: Vec::new(),
            lower_bound: 0,
            counters: Counters::default(),
            obstacle: None,
        }
    }

    /// The turns that the routes take, if there are any.
    pub fn turns(&self) -> Option<u32> {
        Some(self.routes.first()?.len() as u32 - 1)
    }

    /// Whether the routes are proved to be the shortest.
    pub fn is_optimal(&self) -> bool {
        self.turns() == Some(self.lower_bound)
    }
}

/// Lets another thread watch a search. All clones watch the same search.
#[derive(Clone, Debug)]
pub struct Progress(Arc<Mutex<Solution>>);

impl Default for Progress {
    fn default() -> Self {
        let outcome = Outcome::Cutoff(Limit::Interrupt);
        Self(Arc::new(Mutex::new(Solution::empty(outcome))))
    }
}

impl Progress {
    /// The best routes, the bound and the work, as they stood a moment ago.
    pub fn snapshot(&self) -> Solution {
        self.update(|solution| solution.clone())
    }

    pub(super) fn update<T>(&self, change: impl FnOnce(&mut Solution) -> T) -> T {
        change(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
