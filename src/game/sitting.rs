//! A game that a person plays, one knight's move at a time.

use super::search::Limits;
use super::{Game, Position, Search, Solution};
use crate::board::{Piece, Square};
use crate::input::diagnostic::Diagnostic;

/// A player waits about a second for this many nodes.
const WAITING_CUTOFF: u64 = 1_000_000;

/// A legal move that the player may choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    /// The move's number, 1 to 8, clockwise from one o'clock.
    pub number: usize,
    /// Where it lands.
    pub square: Square,
    /// Whether a pawn stands there or is about to.
    pub captures: bool,
}

/// A game in progress. Several knights move one by one.
#[derive(Clone, Debug)]
pub struct Sitting {
    game: Game,
    best: Solution,
    /// The position at the start, and after each whole turn.
    positions: Vec<Position>,
    /// The moves of the unfinished turn.
    pending: Vec<Square>,
}

impl Sitting {
    /// Begins `game`, and solves it as well as a short wait allows.
    pub fn new(game: Game) -> Self {
        Self {
            best: solve_while_waiting(&game, &game.start()),
            positions: vec![game.start()],
            pending: Vec::new(),
            game,
        }
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The best that the solver found for the whole game.
    pub fn best(&self) -> &Solution {
        &self.best
    }

    /// The position at the start, and after each whole turn.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The position after the last whole turn.
    pub fn position(&self) -> &Position {
        &self.positions[self.positions.len() - 1]
    }

    /// The moves of the unfinished turn. Their count is the index of the knight that moves next.
    pub fn pending(&self) -> &[Square] {
        &self.pending
    }

    /// The same position, but with the knights where the unfinished turn has put them.
    pub fn shown_position(&self) -> Position {
        let mut shown = self.position().clone();
        shown.knights[..self.pending.len()].copy_from_slice(&self.pending);
        shown
    }

    /// The legal moves of the next knight. A game that is won has none.
    pub fn offers(&self) -> Vec<Offer> {
        let position = self.position();
        let from = position.knights[self.pending.len()];
        let mut offers = Vec::new();
        for (number, &step) in (1..).zip(Piece::knight().moves()) {
            let square = from.after(step);
            if self.check(square).is_ok() {
                offers.push(Offer {
                    number,
                    square,
                    captures: self.game.captures(position, &[square]).next().is_some(),
                });
            }
        }
        offers
    }

    fn check(&self, square: Square) -> Result<(), Diagnostic> {
        if self.position().is_won() {
            return Err(Diagnostic::new(format!("the game is over before {square}")));
        }
        let landings = [self.pending(), &[square]].concat();
        let checked = self.game.check_moves(self.position(), &landings);
        checked.map_err(|illegal| Diagnostic::new(illegal.to_string()))
    }

    /// Makes all of the moves, or none.
    pub fn make_moves(&mut self, squares: &[Square]) -> Result<(), Diagnostic> {
        for (made, &square) in squares.iter().enumerate() {
            if let Err(why) = self.check(square) {
                for _ in 0..made {
                    self.undo();
                }
                return Err(why);
            }
            self.pending.push(square);
            if let Ok(after) = self.game.play(self.position(), &self.pending) {
                self.positions.push(after);
                self.pending.clear();
            }
        }
        Ok(())
    }

    /// Takes back the last knight's move, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        if self.pending.is_empty() && self.positions.len() > 1 {
            self.pending = self.position().knights.clone();
            self.positions.pop();
        }
        self.pending.pop().is_some()
    }

    /// Goes back to the start.
    pub fn restart(&mut self) {
        self.positions.truncate(1);
        self.pending.clear();
    }

    /// The rest of the game after the last whole turn, as well as a short wait allows.
    pub fn hint(&self) -> Solution {
        solve_while_waiting(&self.game, self.position())
    }
}

fn solve_while_waiting(game: &Game, position: &Position) -> Solution {
    let limits = Limits {
        cutoff: WAITING_CUTOFF,
        ..Limits::default()
    };
    game.solve_from(position, Search::Default, limits)
}
