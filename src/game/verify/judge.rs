//! Plays routes under the rules, and looks for the reason if they do not win.

use crate::board::Square;
use crate::game::rules::{IllegalTurn, Position};
use crate::game::setup::{Game, Motion};

/// Whether some routes win a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every turn is legal, and the last one captures the last pawn.
    Won {
        /// The turns that they take.
        turns: u32,
    },
    /// They break a rule, or leave a pawn.
    Wrong {
        /// The position after the last good turn.
        position: Position,
        /// What goes wrong there.
        fault: Fault,
        /// A common mistake that would explain it.
        misreading: Option<Misreading>,
    },
}

/// Why routes do not win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A knight breaks a rule in the next turn.
    Illegal {
        /// The knight's place in [`Game::knights`].
        knight: usize,
        /// Its next square, unless its route has ended.
        landing: Option<Square>,
        /// The rule.
        rule: IllegalTurn,
    },
    /// The routes end, and pawns are left.
    PawnsLeft,
    /// No pawn is left, but a route goes on.
    PlaysOn,
}

/// A common mistake about the rules, or about how to write a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misreading {
    /// Rows and columns are counted from 0.
    FromZero,
    /// The column comes before the row.
    Swapped,
    /// Both of those.
    SwappedFromZero,
    /// The routes run from the goal to the start.
    Backwards,
    /// The routes would win if the pawns stood still.
    StillPawns,
    /// The pawns left are those that step onto a knight's start, which the knight has left by then.
    PawnsMoveFirst,
}

impl Misreading {
    const NOTATIONS: [Self; 4] = [
        Self::FromZero,
        Self::Swapped,
        Self::SwappedFromZero,
        Self::Backwards,
    ];

    /// The route that the writer of `route` meant, if the writer made this mistake.
    fn correct(self, route: &[Square]) -> Vec<Square> {
        let mut meant = route.to_vec();
        for square in &mut meant {
            if matches!(self, Self::FromZero | Self::SwappedFromZero) {
                *square = Square::new(square.row.wrapping_add(1), square.col.wrapping_add(1));
            }
            if matches!(self, Self::Swapped | Self::SwappedFromZero) {
                *square = Square::new(square.col, square.row);
            }
        }
        if self == Self::Backwards {
            meant.reverse();
        }
        meant
    }
}

impl Game {
    /// Judges `routes`: for each knight its squares, with or without its start.
    pub fn verify(&self, routes: &[Vec<Square>]) -> Verdict {
        match self.follow(routes) {
            (position, None) => Verdict::Won {
                turns: position.turn,
            },
            (position, Some(fault)) => Verdict::Wrong {
                misreading: self.misreading(routes, &position, fault),
                position,
                fault,
            },
        }
    }

    /// The position after the last good turn, and the fault there unless the game is won.
    fn follow(&self, routes: &[Vec<Square>]) -> (Position, Option<Fault>) {
        let mut moves = Vec::new();
        for (knight, &start) in self.knights.iter().enumerate() {
            let route = routes.get(knight).map_or(&[][..], Vec::as_slice);
            // A knight never passes, so its first move cannot be to its start.
            moves.push(route.strip_prefix(&[start]).unwrap_or(route));
        }
        let mut position = self.start();
        for turn in 0..moves.iter().map(|route| route.len()).max().unwrap_or(0) {
            if position.is_won() {
                return (position, Some(Fault::PlaysOn));
            }
            let mut landings = Vec::new();
            for (knight, route) in moves.iter().enumerate() {
                let landing = route.get(turn).copied();
                landings.extend(landing);
                let legality = match landing {
                    Some(_) => self.check_moves(&position, &landings),
                    None => Err(IllegalTurn::WrongCount),
                };
                if let Err(rule) = legality {
                    let fault = Fault::Illegal {
                        knight,
                        landing,
                        rule,
                    };
                    return (position, Some(fault));
                }
            }
            position = self
                .play(&position, &landings)
                .expect("each move is checked");
        }
        let fault = (!position.is_won()).then_some(Fault::PawnsLeft);
        (position, fault)
    }

    fn is_won_by(&self, routes: &[Vec<Square>]) -> bool {
        self.follow(routes).1.is_none()
    }

    /// A common mistake that would explain the `fault` of `routes`, which stop at the position
    /// `end`.
    fn misreading(
        &self,
        routes: &[Vec<Square>],
        end: &Position,
        fault: Fault,
    ) -> Option<Misreading> {
        let mut notations = Vec::new();
        for notation in Misreading::NOTATIONS {
            let meant = Vec::from_iter(routes.iter().map(|route| notation.correct(route)));
            if self.is_won_by(&meant) {
                return Some(notation);
            }
            notations.push((notation, meant));
        }
        // The routes may have a second fault. Their first squares can still give the notation away.
        if end.turn == 0 && !self.starts_routes(routes) {
            let found = notations
                .iter()
                .find(|(_, meant)| self.starts_routes(meant));
            return found.map(|(notation, _)| *notation);
        }
        if fault != Fault::PawnsLeft {
            return None;
        }
        let steps_onto_a_start = |(pawn, _)| {
            self.knights
                .contains(&self.pawn_step(pawn, self.pawns[pawn].at))
        };
        if end.pawns_left().all(steps_onto_a_start) {
            return Some(Misreading::PawnsMoveFirst);
        }
        self.with_still_pawns()
            .is_won_by(routes)
            .then_some(Misreading::StillPawns)
    }

    /// Whether each route begins with its knight's start.
    fn starts_routes(&self, routes: &[Vec<Square>]) -> bool {
        let firsts = routes.iter().map(|route| route.first());
        firsts.eq(self.knights.iter().map(Some))
    }

    fn with_still_pawns(&self) -> Self {
        let mut game = self.clone();
        game.motion = Motion::Still;
        for pawn in &mut game.pawns {
            pawn.other = None;
        }
        game
    }
}
