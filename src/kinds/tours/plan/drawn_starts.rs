//! Random starts. Each trial draws one start, which all heuristics on the board share.

use std::sync::{Arc, OnceLock};

use crate::board::{Board, Square};
use crate::seed::{Seed, Stream};
use crate::tour::construct::Reasonable;

/// The start of each trial on one board. A square may be drawn more than once.
#[derive(Debug)]
pub struct DrawnStarts {
    board: Board,
    reasonable: Arc<Reasonable>,
    seed: Seed,
    trials: u32,
    first_draws: OnceLock<Vec<u32>>,
}

impl DrawnStarts {
    pub fn new(board: &Board, reasonable: Arc<Reasonable>, seed: u64, trials: u32) -> Self {
        Self {
            board: board.clone(),
            reasonable,
            seed: Seed::new(seed)
                .with_text("start")
                .with_text(&board.identity()),
            trials,
            first_draws: OnceLock::new(),
        }
    }

    /// The number of squares that can be drawn.
    pub fn choices(&self) -> usize {
        self.reasonable.count()
    }

    /// The squares that can be drawn, row by row.
    pub fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        self.board
            .squares()
            .filter(|&square| self.reasonable.contains(square))
    }

    /// The start of `trial`.
    pub fn of_trial(&self, trial: u32) -> Square {
        self.draw(&mut self.seed.with(trial.into()).stream())
    }

    /// Draws a reasonable square uniformly, by rejection sampling. The board must have one.
    pub fn draw(&self, stream: &mut Stream) -> Square {
        loop {
            let square = self.board.square_at(stream.below(self.board.area()));
            if self.board.contains(square) && self.reasonable.contains(square) {
                return square;
            }
        }
    }

    /// The trials that draw a start for the first time, in rising order.
    pub fn first_draws(&self) -> &[u32] {
        self.first_draws.get_or_init(|| {
            let mut seen = foldhash::HashSet::default();
            let mut first_draws = Vec::new();
            for trial in 1..=self.trials {
                if seen.len() == self.choices() {
                    break;
                }
                if seen.insert(self.of_trial(trial)) {
                    first_draws.push(trial);
                }
            }
            first_draws
        })
    }

    /// Whether every square that can be drawn is the start of some trial.
    pub fn cover_the_board(&self) -> bool {
        self.trials as usize >= self.choices() && self.first_draws().len() == self.choices()
    }
}
