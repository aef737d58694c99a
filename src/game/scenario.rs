//! Scenarios: games as text that people edit.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;
use toml::{Spanned, Value};

use super::setup::{PAWN_STEPS, check_board, check_knight_count, check_pawn_count};
use super::{Game, Motion, Pawn};
use crate::board::{Board, MoveGraph, Piece, Square};
use crate::mistake::{self, Mistake};

type Entry = Spanned<Value>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Scenario {
    board: Entry,
    motion: Option<Spanned<String>>,
    #[serde(alias = "knight")]
    knights: Spanned<List<Value>>,
    #[serde(alias = "pawn")]
    pawns: Spanned<List<PawnEntry>>,
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a pawn such as { at = [3, 4], other = [3, 5] }"
)]
struct PawnEntry {
    at: Entry,
    other: Option<Entry>,
}

/// Items with their places. A single table stands for a list of one.
struct List<Item>(Vec<Spanned<Item>>);

impl<'de, Item: Deserialize<'de>> Deserialize<'de> for List<Item> {
    fn deserialize<D: serde::Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        Vec::deserialize(source).map(Self)
    }
}

/// Reads a scenario. A mistake points at its place in `text`.
impl FromStr for Game {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        let scenario: Scenario = mistake::from_toml(text)?;
        let board = at_place(&scenario.board, read_board)?;
        let motion = match &scenario.motion {
            Some(motion) => at_place(motion, |name| name.parse())?,
            None => Motion::default(),
        };
        let knights = read_knights(&scenario.knights, &board)?;
        let entries = &scenario.pawns.get_ref().0;
        if let Err(mistake) = check_pawn_count(entries.len()) {
            return Err(mistake.at(entries[entries.len() - 1].span()));
        }
        let read = |entry| at_place(entry, |pawn| read_pawn(pawn, &board, motion, &knights));
        Ok(Self {
            pawns: entries.iter().map(read).collect::<Result<_, _>>()?,
            graph: MoveGraph::new(board, Piece::knight()),
            motion,
            threat: knights[0],
            knights,
        })
    }
}

/// Points any mistake that `read` finds at `entry`, unless it points at a part of it already.
fn at_place<T, U>(
    entry: &Spanned<T>,
    read: impl FnOnce(&T) -> Result<U, Mistake>,
) -> Result<U, Mistake> {
    read(entry.get_ref()).map_err(|mistake| match mistake.span() {
        Some(_) => mistake,
        None => mistake.at(entry.span()),
    })
}

fn read_board(value: &Value) -> Result<Board, Mistake> {
    let board = match (value, whole_pair(value)) {
        (Value::String(size), _) => size.parse()?,
        (_, Some([rows, cols])) => format!("{rows}x{cols}").parse()?,
        (side, _) => whole(side)
            .map_or(side.to_string(), |side| side.to_string())
            .parse()?,
    };
    check_board(&board)?;
    Ok(board)
}

fn read_knights(list: &Spanned<List<Value>>, board: &Board) -> Result<Vec<Square>, Mistake> {
    let entries = &list.get_ref().0;
    // `knights = [1, 1]` is one knight.
    if entries.len() == 2 && !entries.iter().any(|entry| entry.get_ref().is_array()) {
        let pair = Value::Array(
            entries
                .iter()
                .map(|entry| entry.get_ref().clone())
                .collect(),
        );
        return Ok(vec![at_place(list, |_| read_square(&pair, board))?]);
    }
    at_place(list, |_| check_knight_count(entries.len()))?;
    let mut knights = Vec::new();
    for entry in entries {
        let square = at_place(entry, |value| read_square(value, board))?;
        if knights.contains(&square) {
            return Err(Mistake::new(format!("two knights start on {square}")).at(entry.span()));
        }
        knights.push(square);
    }
    Ok(knights)
}

fn read_pawn(
    entry: &PawnEntry,
    board: &Board,
    motion: Motion,
    knights: &[Square],
) -> Result<Pawn, Mistake> {
    let at = at_place(&entry.at, |value| read_square(value, board))?;
    if knights.contains(&at) {
        let message = format!("a knight and a pawn both start on {at}");
        return Err(Mistake::new(message).at(entry.at.span()));
    }
    let other = match (&entry.other, motion) {
        (None, Motion::Flee) => None,
        (Some(other), Motion::Alternate) => Some(at_place(other, |value| {
            check_adjacent(at, read_square(value, board)?)
        })?),
        (None, Motion::Alternate) => {
            return Err(
                Mistake::new(format!("the pawn on {at} has no `other` square"))
                    .help("give it one, or set `motion = \"flee\"`"),
            );
        }
        (Some(other), Motion::Flee) => {
            let mistake = Mistake::new("a fleeing pawn has no `other` square").at(other.span());
            return Err(mistake.help("leave it out, or set `motion = \"alternate\"`"));
        }
    };
    Ok(Pawn { at, other })
}

fn check_adjacent(at: Square, other: Square) -> Result<Square, Mistake> {
    let step = at.step_to(other);
    let fault = match (step.down.abs(), step.right.abs()) {
        _ if PAWN_STEPS.contains(&step) => return Ok(other),
        (0, 0) => "the same square",
        (1, 1) => "diagonal, not adjacent",
        _ => "not adjacent",
    };
    Err(
        Mistake::new(format!("a pawn's squares {at} and {other} are {fault}"))
            .help("`other` is one step up, down, left or right of `at`"),
    )
}

fn read_square(value: &Value, board: &Board) -> Result<Square, Mistake> {
    let [row, col] = whole_pair(value).ok_or_else(|| {
        Mistake::new("this is not a square").help("write [row, col], such as [3, 4]")
    })?;
    board.square(row, col)
}

fn whole_pair(value: &Value) -> Option<[i64; 2]> {
    match &value.as_array()?[..] {
        [first, second] => Some([whole(first)?, whole(second)?]),
        _ => None,
    }
}

fn whole(value: &Value) -> Option<i64> {
    match value {
        Value::Integer(number) => Some(*number),
        Value::Float(number) if number.fract() == 0.0 => Some(*number as i64),
        Value::String(digits) => digits.trim().parse().ok(),
        _ => None,
    }
}

/// The game as a scenario, with comments on how to edit it.
impl fmt::Display for Game {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let pair = |square: &Square| format!("[{}, {}]", square.row, square.col);
        let board = self.board();
        writeln!(
            out,
            "# A knight game. A square is [row, col], with [1, 1] at the top left."
        )?;
        match board.rows() == board.cols() {
            true => writeln!(out, "board = {}", board.rows())?,
            false => writeln!(out, "board = \"{board}\"")?,
        }
        let meaning = match self.motion {
            Motion::Alternate => "each pawn steps between `at` and the adjacent `other`",
            Motion::Flee => "each pawn steps away from the first knight's start",
        };
        writeln!(out, "motion = \"{}\"  # {meaning}", self.motion)?;
        let knights: Vec<String> = self.knights.iter().map(pair).collect();
        writeln!(out, "knights = [{}]\npawns = [", knights.join(", "))?;
        for pawn in &self.pawns {
            let other = pawn
                .other
                .map(|other| format!(", other = {}", pair(&other)));
            writeln!(
                out,
                "    {{ at = {}{} }},",
                pair(&pawn.at),
                other.unwrap_or_default()
            )?;
        }
        writeln!(out, "]")
    }
}
