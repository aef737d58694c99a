//! Scenarios: games as text that people edit.

use std::fmt;
use std::str::FromStr;

use serde_json::json;

use super::numbers;
use super::setup::{MAX_PAWNS, check_board, check_count, check_knight_count};
use super::{Game, Motion, Pawn};
use crate::board::{Board, MoveGraph, Piece, Square};
use crate::input::diagnostic::Diagnostic;
use crate::input::json;
use crate::input::setting::{self, Setting, Settings};

const KEYS: [&str; 4] = ["board", "motion", "knights", "pawns"];

const SYNTAX: &str = "put text in quotes and squares in brackets: `motion = \"flee\"`, `board = \"6x7\"`, `at = [3, 4]`";

/// Reads a scenario: TOML, JSON with the same keys, or plain numbers.
///
/// An error points at its place in `text`.
impl FromStr for Game {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let document = if text.trim_start().starts_with('{') {
            json::parse(text)?
        } else if text.trim_start().starts_with(|c: char| c.is_ascii_digit()) {
            numbers::parse(text)?
        } else {
            setting::parse(text).map_err(|diagnostic| diagnostic.help(SYNTAX))?
        };
        let settings = Settings::of_document(&document, text)?;
        if let Some(kind) = settings.get("kind") {
            let diagnostic = Diagnostic::new("this is an experiment, not a scenario");
            return Err(kind.blame(diagnostic.help("give it to `knightlab run`")));
        }
        settings.allow_only(&KEYS)?;
        let board = settings.require("board", "30")?.parse(read_board)?;
        let motion = settings.read("motion", |motion| motion.parse(str::parse))?;
        let motion = motion.unwrap_or_default();
        let knights = read_knights(settings.require("knights", "[[1, 1]]")?, &board)?;
        let pawns = settings.require("pawns", "[{ at = [3, 4], other = [3, 5] }]")?;
        let pawns = if pawns.is_empty_list() {
            Vec::new()
        } else {
            pawns.list()?
        };
        check_count(pawns.len(), "pawns", MAX_PAWNS).map_err(|why| pawns[MAX_PAWNS].blame(why))?;
        let pawns = pawns
            .into_iter()
            .map(|pawn| read_pawn(pawn, &board, motion, &knights));
        Ok(Self {
            pawns: pawns.collect::<Result<_, _>>()?,
            graph: MoveGraph::new(board, Piece::knight()),
            motion,
            threat: knights[0],
            knights,
        })
    }
}

fn read_board(text: &str) -> Result<Board, Diagnostic> {
    let board = text.parse()?;
    check_board(&board)?;
    Ok(board)
}

fn read_knights(list: Setting, board: &Board) -> Result<Vec<Square>, Diagnostic> {
    let mut entries = list.list()?;
    // `knights = [1, 1]` is one knight.
    if entries
        .iter()
        .all(|entry| entry.text().is_ok_and(|text| text.parse::<f64>().is_ok()))
    {
        entries = vec![list];
    }
    check_knight_count(entries.len()).map_err(|why| entries[entries.len() - 1].blame(why))?;
    let mut knights = Vec::new();
    for entry in entries {
        let square = board.read_square(entry)?;
        if knights.contains(&square) {
            return Err(entry.blame(Diagnostic::new(format!("two knights start on {square}"))));
        }
        knights.push(square);
    }
    Ok(knights)
}

fn read_pawn(
    entry: Setting,
    board: &Board,
    motion: Motion,
    knights: &[Square],
) -> Result<Pawn, Diagnostic> {
    let fields = (entry.table())
        .map_err(|_| entry.expected("a pawn such as { at = [3, 4], other = [3, 5] }"))?;
    fields.refuse_strays("[[pawns]]", &KEYS)?;
    fields.allow_only(&["at", "other"])?;
    let place = fields.require("at", "[3, 4]")?;
    let at = board.read_square(place)?;
    if knights.contains(&at) {
        let message = format!("a knight and a pawn both start on {at}");
        return Err(place.blame(Diagnostic::new(message)));
    }
    let other = match (fields.get("other"), motion) {
        (None, Motion::Flee | Motion::Still) => None,
        (Some(other), Motion::Alternate) => {
            let square = board.read_square(other)?;
            check_adjacent(at, square).map_err(|why| other.blame(why))?;
            Some(square)
        }
        (None, Motion::Alternate) => {
            let message = format!("the pawn on {at} has no `other` square");
            let help = "give it one, or set `motion` to \"flee\" or \"still\"";
            return Err(entry.blame(Diagnostic::new(message).help(help)));
        }
        (Some(other), Motion::Flee | Motion::Still) => {
            let message = format!("with `motion = \"{motion}\"` a pawn has no `other` square");
            let help = "leave it out, or set `motion = \"alternate\"`";
            return Err(other.blame(Diagnostic::new(message).help(help)));
        }
    };
    Ok(Pawn { at, other })
}

fn check_adjacent(at: Square, other: Square) -> Result<(), Diagnostic> {
    let fault = match (at.row.abs_diff(other.row), at.col.abs_diff(other.col)) {
        (0, 1) | (1, 0) => return Ok(()),
        (0, 0) => "the same square",
        (1, 1) => "diagonal, not adjacent",
        _ => "not adjacent",
    };
    let message = format!("a pawn's squares {at} and {other} are {fault}");
    Err(Diagnostic::new(message).help("`other` is one step up, down, left or right of `at`"))
}

/// The game as a scenario, with comments on how to edit it.
impl fmt::Display for Game {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let pair = |square: &Square| format!("[{}, {}]", square.row, square.col);
        let board = self.board();
        out.write_str("# A knight game. A square is [row, col], with [1, 1] at the top left.\n")?;
        if board.rows() == board.cols() {
            writeln!(out, "board = {}", board.rows())?;
        } else {
            writeln!(out, "board = \"{board}\"")?;
        }
        let meaning = match self.motion {
            Motion::Alternate => "each pawn steps between `at` and the adjacent `other`",
            Motion::Flee => "each pawn steps away from the first knight's start",
            Motion::Still => "the pawns do not move",
        };
        writeln!(out, "motion = \"{}\"  # {meaning}", self.motion)?;
        let knights: Vec<String> = self.knights.iter().map(pair).collect();
        writeln!(out, "knights = [{}]\npawns = [", knights.join(", "))?;
        for pawn in &self.pawns {
            write!(out, "    {{ at = {}", pair(&pawn.at))?;
            if let Some(other) = &pawn.other {
                write!(out, ", other = {}", pair(other))?;
            }
            writeln!(out, " }},")?;
        }
        writeln!(out, "]")
    }
}

impl Game {
    /// The scenario as JSON, with the keys and values of its TOML.
    pub fn to_json(&self) -> String {
        let pair = |square: &Square| json!([square.row, square.col]);
        let board = self.board();
        let board = if board.rows() == board.cols() {
            json!(board.rows())
        } else {
            json!(board.to_string())
        };
        let mut pawns = Vec::new();
        for pawn in self.pawns() {
            let mut fields = json!({ "at": pair(&pawn.at) });
            if let Some(other) = &pawn.other {
                fields["other"] = pair(other);
            }
            pawns.push(fields);
        }
        let scenario = json!({
            "board": board,
            "motion": self.motion().to_string(),
            "knights": Vec::from_iter(self.knights().iter().map(pair)),
            "pawns": pawns,
        });
        format!("{scenario}\n")
    }
}
