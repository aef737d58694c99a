//! The verdict on another program's routes, in words.

use super::knight_letter;
use crate::game::verify::{Fault, Misreading};
use crate::game::{Game, IllegalTurn, Position, Solution};
use crate::render::number::{counted, grouped};
use crate::render::words::listed_briefly;

/// The most pawns that a sentence lists.
const MOST_PAWNS: usize = 8;

/// Says that a route wins in `turns` turns, and how that compares with the solver's `proof`.
pub fn won(turns: u32, proof: &Solution) -> String {
    let win = format!("The route wins in {}", counted(turns.into(), "turn"));
    let bound = grouped(proof.lower_bound);
    match proof.turns() {
        _ if turns == proof.lower_bound => format!("{win}, the fewest possible."),
        _ if proof.is_optimal() => format!("{win}; the fewest possible is {bound}."),
        Some(best) if best < turns => format!(
            "{win}. A route of {} exists, and none takes fewer than {bound}.",
            grouped(best)
        ),
        _ => {
            format!("{win}. A short search found no shorter route. None takes fewer than {bound}.")
        }
    }
}

/// Says what goes wrong after `position`.
pub fn fault(game: &Game, position: &Position, fault: Fault) -> String {
    let turns = counted(position.turn.into(), "turn");
    match fault {
        Fault::PawnsLeft => format!(
            "The route does not win. After its {turns}, {}.",
            pawns_left(game, position)
        ),
        Fault::PlaysOn => format!(
            "The game is over after {turns}, but the route goes on. A pawn is also captured when it steps onto a knight."
        ),
        Fault::Illegal {
            knight,
            landing,
            rule,
        } => {
            let name = match game.knights().len() {
                1 => "the knight".to_owned(),
                _ => format!("knight {}", knight_letter(game, knight)),
            };
            let from = position.knights[knight];
            let reason = match (landing, rule) {
                (None, _) => format!(
                    "the route of {name} has ended, but every knight must move in every turn"
                ),
                (Some(to), IllegalTurn::IntoBorder) => format!(
                    "{name} goes from {from} to {to}, which is off the {} board",
                    game.board()
                ),
                (Some(to), _) if to == from => {
                    format!("{name} stays on {from}, but it must move in every turn")
                }
                (Some(to), IllegalTurn::NotAMove(..)) => {
                    format!("{name} goes from {from} to {to}, which is not a knight's move")
                }
                (Some(_), _) => rule.to_string(),
            };
            format!("Turn {} is illegal: {reason}.", position.turn + 1)
        }
    }
}

/// `1 pawn is left: pawn 2 on (3,5), which started on (3,4)`.
fn pawns_left(game: &Game, position: &Position) -> String {
    let mut pawns = Vec::new();
    for (pawn, square) in position.pawns_left() {
        let mut text = format!("pawn {} on {square}", pawn + 1);
        let start = game.pawns()[pawn].at;
        if start != square {
            text += &format!(", which started on {start}");
        }
        pawns.push(text);
    }
    let verb = if pawns.len() == 1 { "is" } else { "are" };
    let count = counted(pawns.len() as u64, "pawn");
    format!("{count} {verb} left: {}", listed_briefly(pawns, MOST_PAWNS))
}

/// What the program's author should look at.
pub fn advice(misreading: Misreading) -> &'static str {
    match misreading {
        Misreading::FromZero => {
            "The squares seem to be counted from 0. Count from 1: the top left square is (1,1)."
        }
        Misreading::Swapped => {
            "Rows and columns seem to be swapped. Print the row first, and then the column."
        }
        Misreading::SwappedFromZero => {
            "Rows and columns seem to be swapped, and counted from 0. Print the row first, and count from 1."
        }
        Misreading::Backwards => {
            "The route seems to be printed backwards. Begin at the knight's start."
        }
        Misreading::StillPawns => {
            "The route would win if the pawns stood still. They move after every turn."
        }
        Misreading::PawnsMoveFirst => {
            "The knights move before the pawns. So a pawn whose first step is onto a knight's start is not captured there."
        }
    }
}
