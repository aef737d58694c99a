//! A setup, laid out for the fast engine.

use std::cell::OnceCell;

use crate::board::{Board, MoveGraph, Piece, Square};
use crate::tour::Setup;
use crate::tour::construct::Reasonable;

/// What a cell holds if it is visited, a hole or off the board. Entering a neighbour lowers the
/// value by one, but that never clears [`TAKEN_BIT`].
pub const TAKEN: u8 = 0xc0;

/// This bit is set in a taken cell, and clear in a cell that holds a degree.
pub const TAKEN_BIT: u8 = 0x80;

/// Spare cells at both ends of a grid, so that a vector load near a square stays inside it.
pub const SLACK: usize = 16;

/// The least stride. The walker loads several cells around a knight's target at once, and those
/// cells must not include a target in another row.
pub const MIN_STRIDE: isize = 7;

/// A board as a flat array of *cells* inside a border. So a move is one addition, and needs no test
/// for the edge. The cell of a *free* (unvisited) square holds the square's degree. Every other
/// cell is *taken*. The *stride* is the distance from one row to the next.
///
/// ```text
/// # # # # # # #     Rows share their side borders. The stride is odd,
/// # # # # # # #     so a cell's colour is the parity of its index.
/// 2 3 3 2 # # #
/// 2 2 2 2 # # #
/// 2 3 3 2 # # #
/// # # # # # # #
/// # # # # # # #
/// ```
pub struct PaddedGrid<'a> {
    setup: &'a Setup,
    stride: usize,
    /// The cell of (1,1).
    origin: usize,
    offsets: Vec<isize>,
    fresh_cells: Vec<u8>,
    reasonable: OnceCell<Reasonable>,
}

impl<'a> PaddedGrid<'a> {
    pub fn new(setup: &'a Setup) -> Self {
        let board = setup.graph().board();
        let piece = setup.graph().piece();
        let rows = board.rows() as isize;
        let cols = board.cols() as isize;
        let side_border = (piece.reach() as isize).min(cols + 1);
        let stride = (cols + side_border).max(MIN_STRIDE) | 1;
        let mut offsets = Vec::new();
        for step in piece.moves() {
            let down = step.down as isize;
            let right = step.right as isize;
            if down.abs() > rows + 1 || right.abs() > side_border {
                // A leap far longer than the board would need a huge border. Such a leap is never
                // legal, so it gets an offset that always leads past the last row.
                offsets.push(rows * stride);
            } else {
                offsets.push(down * stride + right);
            }
        }
        // `lookahead` reads two moves away.
        let longest = offsets.iter().map(|offset| offset.unsigned_abs()).max();
        let origin = 2 * longest.unwrap_or_default() + SLACK;
        let length = 2 * origin + (rows * stride) as usize;
        let mut grid = Self {
            setup,
            stride: stride as usize,
            origin,
            offsets,
            fresh_cells: vec![TAKEN; length],
            reasonable: OnceCell::new(),
        };
        grid.write_degrees();
        grid
    }

    fn write_degrees(&mut self) {
        let board = self.board();
        let cols = board.cols() as usize;
        let reach = self.piece().reach();
        for row in 1..=board.rows() {
            let first = self.cell(Square::new(row, 1));
            if board.is_rectangle() && row > reach + 1 && row + reach <= board.rows() {
                // Away from the top and the bottom, each row has the degrees of the row above.
                let above = first - self.stride;
                self.fresh_cells.copy_within(above..above + cols, first);
                continue;
            }
            for (col, cell) in (1..).zip(&mut self.fresh_cells[first..first + cols]) {
                let square = Square::new(row, col);
                if board.contains(square) {
                    *cell = self.setup.graph().degree(square) as u8;
                }
            }
        }
    }

    pub fn setup(&self) -> &'a Setup {
        self.setup
    }

    #[inline]
    pub fn graph(&self) -> &'a MoveGraph {
        self.setup.graph()
    }

    #[inline]
    pub fn board(&self) -> &'a Board {
        self.graph().board()
    }

    pub fn piece(&self) -> &'a Piece {
        self.graph().piece()
    }

    /// Whether it is known without a search that no tour of the kind wanted starts on `cell`.
    pub fn has_no_tour_from(&self, cell: usize) -> bool {
        let graph = self.graph();
        // Two squares form no cycle. Yet the search accepts them as a closed tour, because the
        // second square is one move from the first.
        if graph.board().square_count() <= 2 {
            return false;
        }
        let reasonable = self
            .reasonable
            .get_or_init(|| Reasonable::new(graph).with_closed(self.setup.is_closed()));
        !reasonable.contains(self.square(cell))
    }

    /// Whether one move leads from the square `from` to the square `to`.
    #[inline]
    pub fn joins(&self, from: usize, to: usize) -> bool {
        self.offsets.contains(&(to.wrapping_sub(from) as isize))
    }

    /// A quick test, which is false for most pairs of cells. If it is false, the cells are more
    /// than two moves apart.
    pub fn may_be_two_moves_apart(&self, from: usize, to: usize) -> bool {
        from.abs_diff(to) <= self.origin
    }

    /// The grid before any square is visited.
    pub fn fresh_cells(&self) -> &[u8] {
        &self.fresh_cells
    }

    /// The cells from one row to the next.
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// What each move adds to a cell's index.
    #[inline]
    pub fn offsets(&self) -> &[isize] {
        &self.offsets
    }

    /// Where the move with this index leads from `cell`.
    #[inline]
    pub fn target(&self, cell: usize, move_index: usize) -> usize {
        cell.wrapping_add_signed(self.offsets[move_index])
    }

    #[inline]
    pub fn cell(&self, square: Square) -> usize {
        self.origin + (square.row as usize - 1) * self.stride + square.col as usize - 1
    }

    #[inline]
    pub fn square(&self, cell: usize) -> Square {
        let place = (cell - self.origin) as u32;
        let stride = self.stride as u32;
        Square::new(place / stride + 1, place % stride + 1)
    }
}
