//! The rules, turn by turn, as a person would play them. The routes of every search must obey them.

use super::setup::adjacent_squares;
use super::{Game, Motion, Pawn};
use crate::board::Square;

/// A game between two turns.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The turns played so far.
    pub turn: u32,
    /// Where each knight stands.
    pub knights: Vec<Square>,
    /// Where each pawn stands, or `None` once it is captured.
    pub pawns: Vec<Option<Square>>,
}

impl Position {
    /// The pawns still in play, each with its place in [`Game::pawns`].
    pub fn pawns_left(&self) -> impl Iterator<Item = (usize, Square)> + '_ {
        let numbered = self.pawns.iter().enumerate();
        numbered.filter_map(|(pawn, square)| Some((pawn, (*square)?)))
    }

    /// Whether no pawn is left.
    pub fn is_won(&self) -> bool {
        self.pawns_left().next().is_none()
    }
}

/// When and where a pawn is captured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capture {
    /// The pawn's place in [`Game::pawns`].
    pub pawn: usize,
    /// The turn, counted from 1.
    pub turn: u32,
    /// The square of the knight that captures it.
    pub square: Square,
}

/// A turn that the rules forbid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalTurn {
    /// A knight passes, or there is a move too many.
    #[error("every knight must make one move")]
    WrongCount,
    /// A knight leaves the playing squares.
    #[error("a knight cannot enter the border")]
    IntoBorder,
    /// The step from the first square to the second is not a knight's move.
    #[error("a knight cannot move from {0} to {1}")]
    NotAMove(Square, Square),
    /// Two knights end on this square.
    #[error("two knights cannot end a turn on {0}")]
    Collision(Square),
}

impl Game {
    /// The position before the first turn.
    pub fn start(&self) -> Position {
        Position {
            turn: 0,
            knights: self.knights.clone(),
            pawns: self.pawns.iter().map(|pawn| Some(pawn.at)).collect(),
        }
    }

    /// What is left of the game at `position`, as a game of its own.
    pub fn resumed(&self, position: &Position) -> Self {
        let pawns = position.pawns_left().map(|(pawn, at)| {
            let other = self.pawns[pawn].other.map(|_| self.pawn_step(pawn, at));
            Pawn { at, other }
        });
        Self {
            knights: position.knights.clone(),
            pawns: pawns.collect(),
            ..self.clone()
        }
    }

    /// Where the pawn numbered `pawn` steps from `square`.
    pub fn pawn_step(&self, pawn: usize, square: Square) -> Square {
        let pawn = self.pawns[pawn];
        match self.motion {
            Motion::Alternate | Motion::Still => match pawn.other {
                Some(other) if square == pawn.at => other,
                _ => pawn.at,
            },
            Motion::Flee => {
                let squared_distance = |square: Square| {
                    let step = self.threat.step_to(square);
                    step.down.pow(2) + step.right.pow(2)
                };
                let mut best = square;
                for next in adjacent_squares(self.board(), square) {
                    if squared_distance(next) > squared_distance(best) {
                        best = next;
                    }
                }
                best
            }
        }
    }

    /// Whether the first few knights may move to `landings`, one each.
    pub fn check_moves(&self, position: &Position, landings: &[Square]) -> Result<(), IllegalTurn> {
        for (knight, (&from, &to)) in position.knights.iter().zip(landings).enumerate() {
            if !self.board().contains(to) {
                return Err(IllegalTurn::IntoBorder);
            }
            if !self.graph.joins(from, to) {
                return Err(IllegalTurn::NotAMove(from, to));
            }
            if landings[..knight].contains(&to) {
                return Err(IllegalTurn::Collision(to));
            }
        }
        Ok(())
    }

    /// The captures of the turn after `position`, if knights move to `landings`. A pawn is captured
    /// where it stands, or else where it then steps.
    pub fn captures(
        &self,
        position: &Position,
        landings: &[Square],
    ) -> impl Iterator<Item = Capture> {
        position.pawns_left().filter_map(move |(pawn, at)| {
            let mut squares = [at, self.pawn_step(pawn, at)].into_iter();
            let square = squares.find(|square| landings.contains(square))?;
            let turn = position.turn + 1;
            Some(Capture { pawn, turn, square })
        })
    }

    /// Every capture that `routes` make, in order.
    pub fn captures_along(&self, routes: &[Vec<Square>]) -> Vec<Capture> {
        let mut before = self.start();
        let mut captures = Vec::new();
        for after in self.replay(routes).skip(1) {
            captures.extend(self.captures(&before, &after.knights));
            before = after;
        }
        captures
    }

    /// Plays one turn: each knight moves to its square of `landings`, and each pawn that is not
    /// [captured](Game::captures) steps.
    pub fn play(&self, position: &Position, landings: &[Square]) -> Result<Position, IllegalTurn> {
        if landings.len() != position.knights.len() {
            return Err(IllegalTurn::WrongCount);
        }
        self.check_moves(position, landings)?;
        let mut pawns = position.pawns.clone();
        for (pawn, at) in position.pawns_left() {
            pawns[pawn] = Some(self.pawn_step(pawn, at));
        }
        for capture in self.captures(position, landings) {
            pawns[capture.pawn] = None;
        }
        Ok(Position {
            turn: position.turn + 1,
            knights: landings.to_vec(),
            pawns,
        })
    }

    /// The positions that `routes` pass through, from the start, until they end or break a rule.
    pub fn replay(&self, routes: &[Vec<Square>]) -> impl Iterator<Item = Position> {
        std::iter::successors(Some(self.start()), move |position| {
            let next = position.turn as usize + 1;
            let landings = routes.iter().map(|route| route.get(next).copied());
            self.play(position, &landings.collect::<Option<Vec<_>>>()?)
                .ok()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(text: &str) -> Game {
        format!("board = 5\n{text}").parse().unwrap()
    }

    fn squares<const N: usize>(squares: [(u32, u32); N]) -> [Square; N] {
        squares.map(|(row, col)| Square::new(row, col))
    }

    #[test]
    fn a_pawn_is_captured_where_it_stands_or_where_it_steps() {
        let game = game(
            "knights = [[1, 1]]
             pawns = [{ at = [2, 3], other = [2, 4] }, { at = [3, 3], other = [2, 3] },
                      { at = [1, 2], other = [1, 1] }]",
        );
        let after = game.play(&game.start(), &squares([(2, 3)])).unwrap();
        assert_eq!(after.pawns, [None, None, Some(Square::CORNER)]);
    }

    #[test]
    fn knights_may_swap_but_neither_meet_nor_pass() {
        let game = game("knights = [[1, 1], [2, 3], [1, 5]]\npawns = []");
        let play = |landings: &[Square]| game.play(&game.start(), landings).err();
        assert_eq!(play(&squares([(2, 3), (1, 1), (3, 4)])), None);
        let collision = IllegalTurn::Collision(Square::new(2, 3));
        assert_eq!(play(&squares([(2, 3), (1, 1), (2, 3)])), Some(collision));
        assert!(play(&squares([(2, 3), (1, 1), (1, 5)])).is_some());
        assert_eq!(play(&squares([(2, 3)])), Some(IllegalTurn::WrongCount));
    }

    #[test]
    fn a_fleeing_pawn_prefers_up_then_right_and_stops_in_a_corner() {
        let game = game("motion = 'flee'\nknights = [[3, 3]]\npawns = [{ at = [2, 4] }]");
        let track = |row, col| {
            let step = |square: &Square| Some(game.pawn_step(0, *square));
            let track = std::iter::successors(Some(Square::new(row, col)), step);
            track.skip(1).take(4).collect::<Vec<_>>()
        };
        assert_eq!(track(2, 4), squares([(1, 4), (1, 5), (1, 5), (1, 5)]));
        assert_eq!(track(4, 3), squares([(5, 3), (5, 4), (5, 5), (5, 5)]));
        assert_eq!(track(4, 2), squares([(5, 2), (5, 1), (5, 1), (5, 1)]));
    }
}
