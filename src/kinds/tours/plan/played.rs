//! A board together with the piece that tours it: one row of an experiment's tables.

use std::fmt;
use std::ops::Deref;

use crate::board::{Board, MoveGraph, Piece};

/// A board and its piece. Its name includes the piece only if the experiment has several pieces.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayedBoard {
    board: Board,
    piece: Piece,
    names_piece: bool,
}

impl PlayedBoard {
    /// Every board with the first piece, then every board with the next.
    pub(super) fn all(boards: &[Board], pieces: &[Piece]) -> Vec<Self> {
        let mut all = Vec::new();
        for piece in pieces {
            for board in boards {
                all.push(Self {
                    board: board.clone(),
                    piece: piece.clone(),
                    names_piece: pieces.len() > 1,
                });
            }
        }
        all
    }

    /// The moves of the piece on the board.
    pub(crate) fn graph(&self) -> MoveGraph {
        MoveGraph::new(self.board.clone(), self.piece.clone())
    }

    /// The board alone.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The piece.
    pub fn piece(&self) -> &Piece {
        &self.piece
    }
}

impl Deref for PlayedBoard {
    type Target = Board;

    fn deref(&self) -> &Board {
        &self.board
    }
}

/// `8x8`, or `8x8 zebra`.
impl fmt::Display for PlayedBoard {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if !self.names_piece {
            return self.board.fmt(out);
        }
        write!(out, "{} {}", self.board, self.piece.noun())
    }
}
