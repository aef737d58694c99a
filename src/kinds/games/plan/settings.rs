//! One kind of game in an experiment, such as one knight against 4 fleeing pawns on 10x10.
//!
//! Its games are dealt at random. A *scenario* is the exception: it is one game from a user's file.

use crate::board::Board;
use crate::game::{Game, Heuristic, Motion, Search};
use crate::seed::Seed;

/// A board and the pieces to deal onto it. The pieces are known to fit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameSettings {
    /// The playing squares.
    pub board: Board,
    /// The number of pawns.
    pub pawns: usize,
    /// The number of knights.
    pub knights: usize,
    /// How the pawns move.
    pub motion: Motion,
    /// The user's own game, which is played in place of random games.
    pub scenario: Option<Scenario>,
}

/// A game from a user's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scenario {
    /// The file's path, as the experiment writes it.
    pub name: String,
    /// The game that the file holds.
    pub game: Game,
    /// The key under which the runs are stored. It depends on the game, not on the file's name or
    /// format.
    pub(super) cache_key: String,
}

impl GameSettings {
    pub(super) fn of_scenario(scenario: Scenario) -> Self {
        let game = &scenario.game;
        Self {
            board: game.board().clone(),
            pawns: game.pawns().len(),
            knights: game.knights().len(),
            motion: game.motion(),
            scenario: Some(scenario),
        }
    }

    /// The name of the user's file, if the game is from one.
    pub fn name(&self) -> Option<&str> {
        Some(&self.scenario.as_ref()?.name)
    }

    /// The number of games with these settings: `trials`, or 1 for a scenario.
    pub fn games(&self, trials: u32) -> u32 {
        if self.scenario.is_some() { 1 } else { trials }
    }

    /// The seed from which `knightlab game new` deals the game of `trial`.
    ///
    /// Different settings get different seeds, so all games are independent samples. A seed has at
    /// most 15 digits, so that a spreadsheet does not round it.
    pub fn game_seed(&self, seed: u64, trial: u32) -> u64 {
        let numbers = [
            self.board.rows(),
            self.board.cols(),
            self.pawns as u32,
            self.knights as u32,
            self.motion as u32,
            trial,
        ];
        let mut seed = Seed::new(seed);
        for number in numbers {
            seed = seed.with(number.into());
        }
        seed.bits() >> 16
    }

    /// The game of `trial` in an experiment with this `seed`.
    pub fn deal(&self, seed: u64, trial: u32) -> Game {
        if let Some(scenario) = &self.scenario {
            return scenario.game.clone();
        }
        let seed = Seed::new(self.game_seed(seed, trial));
        Game::random(&self.board, self.knights, self.pawns, self.motion, seed)
            .expect("the pieces of a lineup fit its board")
    }

    /// The factors of the number of states: the free squares for each knight, then a 2 for each
    /// pawn.
    ///
    /// For two knights and three pawns on 5x5 they are 25, 24, 2, 2, 2. A state also has a clock,
    /// which multiplies the product by [`Self::clock_values`].
    pub fn state_factors(&self) -> impl Iterator<Item = u64> + use<> {
        let squares = (1..=self.board.area() as u64).rev().take(self.knights);
        squares.chain(std::iter::repeat_n(2, self.pawns))
    }

    /// The most values that a state's clock takes. A fleeing pawn never turns back along a row or
    /// a column, so it rests after at most rows + columns − 2 turns.
    pub fn clock_values(&self) -> u64 {
        match self.motion {
            Motion::Alternate | Motion::Still => 1,
            Motion::Flee => u64::from(self.board.rows() + self.board.cols() - 1),
        }
    }

    /// The rules of the game, apart from its size: the number of knights, and the pawns' motion.
    pub fn variant(&self) -> (usize, Motion) {
        (self.knights, self.motion)
    }

    /// The key under which the runs are stored, in an experiment with this `seed`.
    pub(super) fn cache_key(&self, seed: u64) -> String {
        if let Some(scenario) = &self.scenario {
            return scenario.cache_key.clone();
        }
        format!(
            "games of {} against {} {} on {} seed {seed}",
            self.knights, self.pawns, self.motion, self.board
        )
    }

    /// A guess at the nanoseconds that `search` takes for one game.
    pub(super) fn cost(&self, search: &Search, cutoff: u64) -> u64 {
        let states = self.state_factors().fold(1, u64::saturating_mul);
        let (nodes, cost_per_successor) = match search {
            Search::Bfs => (states / 2, 5),
            Search::Dfs => ((self.board.area() * self.pawns) as u64, 10),
            Search::AStar(Heuristic::Farthest) => (states / 4, 12),
            Search::AStar(Heuristic::Average | Heuristic::Formula(_)) => (states / 20, 15),
            Search::AStar(Heuristic::SpanningTree) => (states.isqrt(), 30),
            Search::AStar(Heuristic::PricedPath) | Search::Default => {
                (self.pawns.pow(3) as u64, 50)
            }
        };
        let branching = 8u64.pow(self.knights as u32);
        let successors = branching.saturating_mul(nodes.min(cutoff));
        // The memory limit stops a search long before it has made 2³⁰ successors.
        10_000 + successors.min(1 << 30) * cost_per_successor
    }
}
