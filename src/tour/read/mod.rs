//! Checks a tour from anyone's program, written as a numbered grid or as a list of steps.
//!
//! [`read`] turns text into claimed routes, and [`check`] judges one. Reading keeps three rules: no
//! number in a block is dropped silently, each claim says which lines it is and how they were read,
//! and what cannot be read is a [`Diagnostic`] and gets no verdict.
//!
//! ```
//! use knightlab::tour::read::verify;
//!
//! let grid = "1  4  7 10
//!             8 11  2  5
//!             3  6  9 12";
//! assert!(!verify(grid, None, None)?[0].tour.as_ref().unwrap().is_closed());
//!
//! let flaw = verify("a1 b3 c4", None, None)?.remove(0).tour.unwrap_err();
//! assert!(flaw.to_string().starts_with("2 to 3 is the first step that is no knight's move"));
//! # Ok::<(), knightlab::input::diagnostic::Diagnostic>(())
//! ```

mod blocks;
mod grid;
mod json;
mod list;
mod readings;
mod records;
#[cfg(test)]
mod tests;

pub use super::check::{Flaw, check};
pub use readings::{Claim, Visit};

use super::construct::Route;
use crate::board::{Board, MoveGraph, Piece};
use crate::input::diagnostic::Diagnostic;
use records::Records;

/// The size of the largest text that can be checked.
pub const MAX_MEGABYTES: u64 = 128;

/// The most rows or steps, with the lines of text around them, that can be checked.
pub const MAX_RECORDS: usize = 10_000_000;

/// What one route of a text turned out to be.
#[derive(Clone, Debug)]
pub struct Verdict {
    /// The board and the piece that it was checked against.
    pub graph: MoveGraph,
    /// The tour, or the first reason that it is none.
    pub tour: Result<Route, Flaw>,
    /// What was read, and from where.
    pub claim: Claim,
}

/// Reads the routes in `text`, of which there is at least one, and checks each.
pub fn verify(
    text: &str,
    board: Option<&Board>,
    piece: Option<&Piece>,
) -> Result<Vec<Verdict>, Diagnostic> {
    let (claims, piece) = read(text, board, piece)?;
    let judge = |claim: Claim| {
        let graph = MoveGraph::new(board.unwrap_or(&claim.board).clone(), piece.clone());
        Verdict {
            tour: check(&graph, &claim),
            graph,
            claim,
        }
    };
    Ok(claims.into_iter().map(judge).collect())
}

/// The routes in `text`, of which there is at least one, and their piece.
///
/// Without a `board`, it is the one that the text shows or spans. Without a `piece`, it is the one
/// that the text names, or else the knight.
pub fn read(
    text: &str,
    board: Option<&Board>,
    piece: Option<&Piece>,
) -> Result<(Vec<Claim>, Piece), Diagnostic> {
    if text.len() as u64 > MAX_MEGABYTES << 20 {
        return Err(Diagnostic::new(format!(
            "it is larger than the limit of {MAX_MEGABYTES} MB"
        )));
    }
    let json = json::Wrapping::of(text)?;
    let board = board.or(json.board.as_ref());
    let piece = piece.cloned().or(json.piece).unwrap_or_else(Piece::knight);
    let mut claims = Vec::new();
    for part in json.parts {
        let read = |dash_is_cell| {
            blocks::claims(
                &Records::read(text, part.clone(), dash_is_cell)?,
                board,
                &piece,
            )
        };
        // A dash is an entry if that makes grids of moves, and otherwise punctuation.
        let is_grid = |claim: &Claim| claim.is_numbered && claim.is_mostly_moves(&piece);
        let with_dashes = text.contains(['-', '_']).then(|| read(true).ok()).flatten();
        let grids = with_dashes.filter(|claims| !claims.is_empty() && claims.iter().all(is_grid));
        claims.extend(grids.map_or_else(|| read(false), Ok)?);
    }
    if claims.is_empty() {
        let has_numbers = text.contains(|c: char| c.is_ascii_digit());
        let cause = if has_numbers {
            "there is no tour in it: its numbers form no route"
        } else {
            "there are no numbers in it"
        };
        return Err(Diagnostic::new(cause).help(readings::FORMS));
    }
    Ok((claims, piece))
}
