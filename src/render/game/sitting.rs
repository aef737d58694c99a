//! The messages for a person who plays the game. A [`Sitting`] is one such game in progress.

use super::{knight_letter, solution};
use crate::game::{Sitting, Solution};
use crate::render::number::counted;

/// What happened in the turns after `turn`.
pub fn news_since(sitting: &Sitting, turn: u32) -> String {
    let mut stories = Vec::new();
    for [before, after] in sitting.positions()[turn as usize..].array_windows() {
        stories.push(solution::narrate(sitting.game(), Some(before), after));
    }
    stories.join(" ")
}

/// Suggests the first moves of `rest`, a solution from [`Sitting::hint`].
pub fn hint(sitting: &Sitting, rest: &Solution) -> String {
    let Some(turns) = rest.turns() else {
        return format!("{} Try `undo`.", solution::verdict(rest));
    };
    let landings = Vec::from_iter(rest.routes.iter().map(|route| route[1]));
    let mut hint = "Hint: ".to_owned();
    if !landings.starts_with(sitting.pending()) {
        hint += "undo this turn's moves, then ";
    }
    let mut moves = Vec::new();
    for (knight, to) in landings.iter().enumerate() {
        moves.push(format!("{} to {to}", knight_letter(sitting.game(), knight)));
    }
    let moves = moves.join(", ");
    let total = counted((sitting.position().turn + turns).into(), "turn");
    format!("{hint}{moves}. That way you win in {total}.")
}

/// How far the game has got.
pub fn standing(sitting: &Sitting) -> String {
    let position = sitting.position();
    let played = counted(position.turn.into(), "turn");
    let left = counted(position.pawns_left().count() as u64, "pawn");
    let optimum = optimum(sitting.best());
    format!("{played} played, {left} left. The optimum is {optimum}.")
}

/// Says how well a game was won. `hints` is the number of hints that the player took.
pub fn score(sitting: &Sitting, hints: u64) -> String {
    let best = sitting.best();
    let turns = sitting.position().turn;
    let help = match hints {
        0 => String::new(),
        hints => format!(", with {}", counted(hints, "hint")),
    };
    let against = match turns - best.lower_bound {
        0 => "That is the optimum: a perfect game.".to_owned(),
        more if best.is_optimal() => {
            format!("The optimum is {}: you took {more} more.", optimum(best))
        }
        _ => format!("The optimum is {}.", optimum(best)),
    };
    let turns = counted(turns.into(), "turn");
    format!("You won in {turns}{help}. {against}")
}

fn optimum(best: &Solution) -> String {
    match (best.lower_bound, best.turns()) {
        (least, Some(turns)) if least == turns => counted(turns.into(), "turn"),
        (least, Some(turns)) => format!("{least} to {turns} turns"),
        (least, None) => format!("at least {least} turns"),
    }
}
