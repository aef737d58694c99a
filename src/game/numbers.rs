//! A game as lines of plain numbers, for programs to read.
//!
//! ```text
//! 30 30 1 2 0     rows, columns, knights, pawns, motion
//! 1 1             a line for each knight
//! 3 4 3 5         a line for each pawn: its square, and its other square
//! 9 2 8 2
//! ```

use std::ops::Range;
use toml::Spanned;
use toml::de::{DeArray, DeValue};

use super::setup::{Game, Motion};
use crate::input::diagnostic::{Diagnostic, span_in};

type Value<'a> = Spanned<DeValue<'a>>;

const HEADER: &str = "five numbers: rows, columns, knights, pawns and motion";

impl Game {
    /// The game as lines of plain numbers. A pawn that does not alternate repeats its square.
    pub fn to_numbers(&self) -> String {
        let mut text = format!(
            "{} {} {} {} {}\n",
            self.board().rows(),
            self.board().cols(),
            self.knights.len(),
            self.pawns.len(),
            self.motion as u8,
        );
        for knight in &self.knights {
            text += &format!("{} {}\n", knight.row, knight.col);
        }
        for pawn in &self.pawns {
            let other = pawn.other.unwrap_or(pawn.at);
            text += &format!(
                "{} {} {} {}\n",
                pawn.at.row, pawn.at.col, other.row, other.col
            );
        }
        text
    }
}

/// Converts the numbers to the values of a TOML scenario, so that one reader checks every format.
pub fn parse(text: &str) -> Result<Value<'_>, Diagnostic> {
    let lines = text.split(['\n', '\r']).map(str::trim);
    let lines = Vec::from_iter(lines.filter(|line| !line.is_empty()));
    let header = lines.first().copied().unwrap_or(text);
    let [rows, cols, knights, pawns, motion] = numbers(text, header, HEADER)?;
    let knight_count = count(text, knights)?;
    let pawn_count = count(text, pawns)?;
    let Some(&(motion_name, motion)) = Motion::ALL.get(count(text, motion)?) else {
        let message = "the motion must be 0 (alternate), 1 (flee) or 2 (still)";
        return Err(Diagnostic::new(message).at(span_in(text, motion)));
    };
    let pieces = &lines[1..];
    if knight_count.checked_add(pawn_count) != Some(pieces.len()) {
        let message = format!(
            "expected {knight_count} + {pawn_count} more lines, one for each knight and each \
             pawn, but found {}",
            pieces.len()
        );
        return Err(Diagnostic::new(message).at(span_in(text, header)));
    }

    let mut knights = DeArray::new();
    for line in &pieces[..knight_count] {
        let place = numbers(text, line, "two numbers: a knight's row and column")?;
        knights.push(square(text, place));
    }
    let mut pawns = DeArray::new();
    for line in &pieces[knight_count..] {
        pawns.push(pawn(text, line, motion)?);
    }
    let span = span_in(text, header);
    let fields = [
        ("board", DeValue::String(format!("{rows}x{cols}").into())),
        ("motion", DeValue::String(motion_name.into())),
        ("knights", DeValue::Array(knights)),
        ("pawns", DeValue::Array(pawns)),
    ];
    let fields = fields.map(|(key, value)| (key, Spanned::new(span.clone(), value)));
    Ok(Spanned::new(0..text.len(), table(&span, fields.into())))
}

/// A TOML table of `fields`. All its keys point at `span`.
fn table<'a>(span: &Range<usize>, fields: Vec<(&'a str, Value<'a>)>) -> DeValue<'a> {
    let fields = fields
        .into_iter()
        .map(|(key, value)| (Spanned::new(span.clone(), key.into()), value));
    DeValue::Table(fields.collect())
}

fn pawn<'a>(text: &str, line: &'a str, motion: Motion) -> Result<Value<'a>, Diagnostic> {
    let expected = "four numbers: a pawn's row and column, and those of its other square";
    let [row, col, other_row, other_col] = numbers(text, line, expected)?;
    let span = span_in(text, line);
    let mut fields = vec![("at", square(text, [row, col]))];
    if motion == Motion::Alternate {
        fields.push(("other", square(text, [other_row, other_col])));
    } else if [row, col] != [other_row, other_col] {
        let diagnostic = Diagnostic::new("only an alternating pawn has another square");
        let help = "write the pawn's square twice, or set the motion to 0";
        return Err(diagnostic.at(span).help(help));
    }
    Ok(Spanned::new(span.clone(), table(&span, fields)))
}

fn square<'a>(text: &str, [row, col]: [&'a str; 2]) -> Value<'a> {
    let pair = [row, col]
        .map(|number| Spanned::new(span_in(text, number), DeValue::String(number.into())));
    let span = span_in(text, row).start..span_in(text, col).end;
    Spanned::new(span, DeValue::Array(DeArray::from_iter(pair)))
}

/// The `N` words of a `line` of `text`.
fn numbers<'a, const N: usize>(
    text: &str,
    line: &'a str,
    expected: &str,
) -> Result<[&'a str; N], Diagnostic> {
    let words = line.split(|c: char| c.is_whitespace() || c == ',');
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    let refuse = |_| Diagnostic::new(format!("expected {expected}")).at(span_in(text, line));
    words.try_into().map_err(refuse)
}

fn count(text: &str, word: &str) -> Result<usize, Diagnostic> {
    let refuse = |_| Diagnostic::new(format!("expected {HEADER}")).at(span_in(text, word));
    word.parse().map_err(refuse)
}
