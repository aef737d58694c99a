//! Finds the routes in the output of any program.
//!
//! The same numbers can be read in several ways, for example as a grid or as a list of squares.
//! Each way is a *reading*. A reading that gives a valid tour is accepted at once. Any other
//! reading is accepted only if it explains its whole block of numbers. If it does not, the text is
//! refused, and the message names the doubtful line.
//!
//! | stage | module |
//! |---|---|
//! | The text becomes numbers, words and marks | `tokens` |
//! | Those become records: the rows of a grid, or the steps of a list | `records` |
//! | Records that are written alike form a block | `block` |
//! | A block is cut into routes, and each gets its best reading | `cut`, with `grid` and `list` |
//! | A reading that is no tour must explain its whole block | `doubt` |
//!
//! Before these stages, `json` looks for a JSON object, and `spreadsheet` for a saved spreadsheet.

mod block;
mod claim;
mod cut;
mod doubt;
mod grid;
mod json;
mod list;
mod records;
mod spreadsheet;
#[cfg(test)]
mod tests;
mod tokens;

pub use claim::{Claim, Visit};
pub use records::MAX_MEGABYTES;

use crate::board::{Board, Piece};
use crate::input::diagnostic::Diagnostic;
use block::Block;
use claim::Given;
use records::Records;

/// The routes in `text`, in its order. There is at least one.
///
/// Remarks around them, such as `calls: 339`, are passed over. Without a `board`, it is the one
/// that the text shows or spans. Without a `piece`, it is the one that the text names, or else the
/// knight.
pub fn read(
    text: &str,
    board: Option<&Board>,
    piece: Option<&Piece>,
) -> Result<Vec<Claim>, Diagnostic> {
    let claims = read_any(text, board, piece)?;
    if claims.is_empty() {
        let cause = if text.contains(|c: char| c.is_ascii_digit()) {
            "there is no tour in it: its numbers form no route"
        } else {
            "there are no numbers in it"
        };
        return Err(Diagnostic::new(cause).help(doubt::FORMS));
    }
    Ok(claims)
}

/// As [`read`], but there may be no route.
pub fn read_any(
    text: &str,
    board: Option<&Board>,
    piece: Option<&Piece>,
) -> Result<Vec<Claim>, Diagnostic> {
    let json = json::JsonWrapper::of(text)?;
    let knight = Piece::knight();
    let given = Given {
        board: board.or(json.board.as_ref()),
        piece: piece.or(json.piece.as_ref()).unwrap_or(&knight),
    };
    if let Some(claim) = spreadsheet::read(text, given)? {
        return Ok(vec![claim]);
    }
    let mut claims = Vec::new();
    for part in json.parts {
        claims.extend(claims_in(&Records::read(text, part)?, given)?);
    }
    if claims.is_empty() {
        let records = Records::read(text, 0..text.len())?;
        claims.extend(list::lone_square(&records, given));
    }
    claims.sort_by_key(|claim| claim.span.start);
    Ok(claims)
}

fn claims_in(records: &Records, given: Given) -> Result<Vec<Claim>, Diagnostic> {
    let mut claims = Vec::new();
    for rows in block::gather(records) {
        for (block, reading) in cut::routes(Block::new(records, &rows, given)) {
            match reading {
                Some(reading) if reading.is_tour() => claims.push(reading.claim),
                _ => claims.extend(doubt::account_for(block, reading)?),
            }
        }
    }
    Ok(claims)
}
