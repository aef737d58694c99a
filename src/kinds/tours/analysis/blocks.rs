//! The cells of a heat map. A cell is one square or, on a large board, a block of squares.

use crate::board::{Board, Square};

/// The most cells in the maps of all heuristics on one board, which bounds their memory.
const MOST_CELLS: usize = 500_000;

/// A board cut into square blocks, which are numbered row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blocks {
    /// The number of squares along the side of a block.
    pub side: usize,
    down: usize,
    across: usize,
}

impl Blocks {
    /// The smallest blocks with which `maps` maps of `board` fit into `MOST_CELLS` cells.
    pub(super) fn new(board: &Board, maps: usize) -> Self {
        let mut side = 1;
        loop {
            let blocks = Self {
                side,
                down: (board.rows() as usize).div_ceil(side),
                across: (board.cols() as usize).div_ceil(side),
            };
            if blocks.count() <= (MOST_CELLS / maps).max(1) {
                return blocks;
            }
            // A block with an even side holds as many dark squares as light ones.
            side = (side + 1).next_multiple_of(2);
        }
    }

    pub(super) fn count(self) -> usize {
        self.down * self.across
    }

    pub(super) fn index(self, square: Square) -> usize {
        (square.row as usize - 1) / self.side * self.across + (square.col as usize - 1) / self.side
    }
}
