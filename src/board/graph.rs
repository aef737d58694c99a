//! The move graph: which squares of a board a piece can move between.

use super::{Board, Piece, Square};

/// A piece on a board. Nothing is tabulated, so it is cheap to make and to clone at any size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveGraph {
    board: Board,
    piece: Piece,
}

impl MoveGraph {
    /// The graph of `piece`'s moves on `board`.
    pub fn new(board: Board, piece: Piece) -> Self {
        Self { board, piece }
    }

    /// The board.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The piece.
    #[inline]
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// The squares one move from `square`, in the order of the moves' numbers.
    #[inline]
    pub fn neighbours(&self, square: Square) -> impl Iterator<Item = Square> + '_ {
        (self.piece.moves().iter())
            .map(move |&step| square.after(step))
            .filter(|&target| self.board.contains(target))
    }

    /// The number of squares one move from `square`.
    pub fn degree(&self, square: Square) -> usize {
        self.neighbours(square).count()
    }

    /// Whether one move leads from `from` to `to`, given that both are on the board.
    pub fn joins(&self, from: Square, to: Square) -> bool {
        self.piece.move_index(from.step_to(to)).is_some()
    }
}
