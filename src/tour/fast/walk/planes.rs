//! A board with a bit for each square. The layout lets a knight's move read all that it needs in
//! two loads.
//!
//! The degree of a candidate counts squares that are two moves from the knight (`N`). Those squares
//! (`x`) have the knight's own colour. If the board is turned by 45 degrees, they fit in a *window*
//! of only 7x7 bits:
//!
//! ```text
//! . . x x x . .     `sum` = row + col and `difference` = row - col each change by 1 or 3 in a
//! . x . x . x .     move, and so by up to 6 in two. Their parity is the colour. With a plane
//! x . x x x . x     for each colour, half of `sum` is a row of it and half of `difference` a
//! x x x N x x x     column.
//! x . x x x . x
//! . x . x . x .     A plane is cut into strips of 8 columns, with a byte for each row. So a
//! . . x x x . .     window lies in one word of a strip, and the word beside it in the next.
//! ```

use crate::board::{Board, Square};

/// The rows and columns from the top left of a window to its centre.
pub const RADIUS: usize = 3;

/// A set bit for each square of a board.
pub struct Planes {
    /// The strips of the two planes in turn.
    pub bytes: Vec<u8>,
    /// The bytes from one strip to the next.
    pub pitch: u64,
    /// An even number that is added to `difference` to keep it positive.
    bias: u64,
}

impl Planes {
    pub fn new(board: &Board) -> Self {
        let rows = u64::from(board.rows());
        let cols = u64::from(board.cols());
        // A strip crosses the board in a short stretch of its rows, so strips may overlap in
        // memory. Windows that share a strip or lie in neighbouring ones stay clear of each other.
        let pitch = rows.min(cols) + 32;
        let bias = cols.next_multiple_of(2);
        let strips = 2 * ((rows + bias) / 16 + 2);
        let bytes = vec![0; (strips * pitch + rows + cols + 8) as usize];
        let mut planes = Self { bytes, pitch, bias };
        for sum in 2..=rows + cols {
            let top = sum.saturating_sub(cols).max(1);
            let bottom = rows.min(sum - 1);
            planes.flip(sum, top, bottom);
        }
        if !board.is_rectangle() {
            let all = (0..board.area()).map(|index| board.square_at(index));
            for Square { row, col } in all.filter(|&square| !board.contains(square)) {
                planes.flip((row + col).into(), row.into(), row.into());
            }
        }
        planes
    }

    /// The `sum` and `difference` of a square. Halved, they are the top left of its window.
    pub fn place(&self, square: Square) -> (u64, u64) {
        let row = u64::from(square.row);
        let col = u64::from(square.col);
        (row + col, row + self.bias - col)
    }

    /// Flips the bits of the squares with this `sum`, from the board's row `top` to `bottom`.
    fn flip(&mut self, sum: u64, top: u64, bottom: u64) {
        let [first, last] =
            [top, bottom].map(|row| (2 * row + self.bias - sum) / 2 + RADIUS as u64);
        for strip in first / 8..=last / 8 {
            let from_first = 0xff << first.saturating_sub(8 * strip);
            let to_last = 0xff >> (8 * strip + 7).saturating_sub(last);
            let byte = (2 * strip + sum % 2) * self.pitch + sum / 2 + RADIUS as u64;
            self.bytes[byte as usize] ^= from_first & to_last;
        }
    }
}
