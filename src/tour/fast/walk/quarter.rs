//! Saves work on tables by symmetry. If a mirror does not change the keys, only the top left of the
//! board is computed, and the rest is its mirror image.
//!
//! A mirror also permutes the moves, which are numbered clockwise. For most pieces, the mirror from
//! left to right reverses the list of moves. The mirror from top to bottom reverses each half of
//! the list.

use crate::board::{MoveGraph, Square, Step};
use crate::tour::fast::grid::PaddedGrid;
use crate::tour::{Keeps, Key, Variable};

/// The bits of a move's index that flip in a mirror from left to right, and from top to bottom.
pub const MIRROR_ACROSS: usize = 7;
pub const MIRROR_DOWN: usize = 3;

/// The first rows and columns of a board, which must be computed. In each direction they are half
/// of the board if the mirror keeps the keys, and otherwise all of it.
pub struct Quarter {
    pub rows: u32,
    pub cols: usize,
}

impl Quarter {
    pub fn new(graph: &MoveGraph, keys: &[&Key]) -> Self {
        let board = graph.board();
        let piece = graph.piece();
        let has_images = |(index, step): (usize, &Step)| {
            piece.move_index(Step::new(step.down, -step.right)) == Some(index ^ MIRROR_ACROSS)
                && piece.move_index(Step::new(-step.down, step.right)) == Some(index ^ MIRROR_DOWN)
        };
        let is_reversed = piece.moves().iter().enumerate().all(has_images);
        let needed = |lines: u32, kept: Keeps| {
            let is_kept = |variable: &Variable| [Keeps::All, kept].contains(&variable.keeps());
            let is_mirrored = keys.iter().all(|key| key.uses_only(&is_kept));
            if is_mirrored && is_reversed && board.is_rectangle() {
                return lines.div_ceil(2);
            }
            lines
        };
        Self {
            rows: needed(board.rows(), Keeps::Cols),
            cols: needed(board.cols(), Keeps::Rows) as usize,
        }
    }

    /// Fills the right of `table` from its left, in the quarter's rows. `image` must reverse the
    /// moves of an entry.
    #[inline(always)]
    pub fn mirror_across<T: Copy>(
        &self,
        grid: &PaddedGrid,
        table: &mut [T],
        image: impl Fn(T) -> T,
    ) {
        let cols = grid.board().cols() as usize;
        for row in 1..=self.rows {
            let line = &mut table[grid.cell(Square::new(row, 1))..][..cols];
            let (left, right) = line.split_at_mut(self.cols);
            for (entry, original) in right.iter_mut().rev().zip(&*left) {
                *entry = image(*original);
            }
        }
    }

    /// Fills the lower rows of `table` from the upper rows. `image` must reverse each half of the
    /// moves of an entry.
    #[inline(always)]
    pub fn mirror_down<T: Copy>(&self, grid: &PaddedGrid, table: &mut [T], image: impl Fn(T) -> T) {
        let board = grid.board();
        let first = |row| grid.cell(Square::new(row, 1));
        for row in self.rows + 1..=board.rows() {
            let (above, line) = table.split_at_mut(first(row));
            let originals = &above[first(board.rows() + 1 - row)..][..board.cols() as usize];
            for (entry, original) in line.iter_mut().zip(originals) {
                *entry = image(*original);
            }
        }
    }
}
