//! One timed search of a game, with everything that is shown about it.

use std::time::Duration;

use web_time::Instant;

use super::search::Limits;
use super::{Game, Progress, Search, Solution, Spread};

/// One search of a game.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// The search.
    pub search: Search,
    /// The result. Under a user's heuristic, the lower bound is the optimum from [`Game::check`],
    /// or 0.
    pub solution: Solution,
    /// The heuristic's estimate for the start, if the caller has filled it in from
    /// [`Game::estimate`].
    pub estimate: Option<u32>,
    /// The time that it took.
    pub time: Duration,
    /// How it spread over the board, if that was recorded.
    pub spread: Option<Spread>,
}

impl Game {
    /// Runs and times `search`, and keeps `progress` up to date.
    ///
    /// If `records` is true, it also records how the search spreads over the board.
    pub fn attempt(
        &self,
        search: &Search,
        limits: Limits,
        progress: &Progress,
        records: bool,
    ) -> Attempt {
        let began = Instant::now();
        let (mut solution, spread) = if records {
            self.solve_recorded(search, limits, progress)
        } else {
            (self.solve_watched(search, limits, progress), None)
        };
        let time = began.elapsed();
        if search.has_formula() {
            solution.lower_bound = self.check(&solution).unwrap_or(0);
        }
        Attempt {
            search: search.clone(),
            solution,
            estimate: None,
            time,
            spread,
        }
    }
}
