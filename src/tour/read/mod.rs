//! From the text of anyone's program to the routes that it claims.
//!
//! The text is cut into records, the records are gathered into blocks, and each block is read as a
//! list or as a grid. Three rules hold: no number in a block is dropped silently, each claim says
//! which lines it is and how they were read, and what cannot be read is a [`Diagnostic`].

mod block;
mod choose;
mod cut;
mod grid;
mod json;
mod list;
mod records;
#[cfg(test)]
mod tests;
mod tokens;

pub use block::{Claim, Visit};
pub use records::MAX_MEGABYTES;

use crate::board::{Board, Piece};
use crate::input::diagnostic::Diagnostic;

/// The routes in `text`, of which there is at least one.
///
/// Without a `board`, it is the one that the text shows or spans. Without a `piece`, it is the one
/// that the text names, or else the knight.
pub fn read(
    text: &str,
    board: Option<&Board>,
    piece: Option<&Piece>,
) -> Result<Vec<Claim>, Diagnostic> {
    let json = json::Wrapping::of(text)?;
    let board = board.or(json.board.as_ref());
    let piece = piece.cloned().or(json.piece).unwrap_or_else(Piece::knight);
    let mut claims = Vec::new();
    for part in json.parts {
        claims.extend(cut::claims(text, part, board, &piece)?);
    }
    if claims.is_empty() {
        let cause = if text.contains(|c: char| c.is_ascii_digit()) {
            "there is no tour in it: its numbers form no route"
        } else {
            "there are no numbers in it"
        };
        return Err(Diagnostic::new(cause).help(block::FORMS));
    }
    Ok(claims)
}
