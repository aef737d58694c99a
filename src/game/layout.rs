//! How a state of the game is packed into a few 64-bit words.
//!
//! From the lowest bit up, a state holds the knights' squares, the clock, and a bit for each pawn
//! that is left. A *packed square* is the row and the column, both from 0, side by side in one
//! number.

use super::chase::Chase;
use crate::board::Square;
/// The words that the largest game's states need.
pub const MAX_WORDS: usize = 20;

/// Where the parts of a state lie in its bits.
pub struct Layout {
    /// The bits for the column in a packed square.
    pub col_bits: u32,
    pub knights: Vec<Field>,
    pub clock: Field,
    /// The bit of pawn 0.
    pub first_pawn: usize,
    /// The bits of a whole state.
    pub bits: usize,
}

/// A run of bits that lies within one word.
///
/// `word` is always less than `WORDS`. Taking it modulo `WORDS` only saves the bounds check.
#[derive(Clone, Copy)]
pub struct Field {
    word: usize,
    shift: u32,
    mask: u64,
}

impl Field {
    #[inline]
    pub fn get<const WORDS: usize>(self, state: &[u64; WORDS]) -> u32 {
        (state[self.word % WORDS] >> self.shift & self.mask) as u32
    }

    #[inline]
    pub fn set<const WORDS: usize>(self, state: &mut [u64; WORDS], value: u32) {
        let word = &mut state[self.word % WORDS];
        *word = *word & !(self.mask << self.shift) | u64::from(value) << self.shift;
    }
}

impl Layout {
    pub fn new(chase: &Chase) -> Self {
        let width = |largest: u32| u32::BITS - largest.leading_zeros();
        let board = chase.game.board();
        let col_bits = width(board.cols() - 1);
        let mut used = 0;
        let mut field = |width: u32| {
            if used % 64 + width > 64 {
                used = used.next_multiple_of(64);
            }
            let field = Field {
                word: used as usize / 64,
                shift: used % 64,
                mask: (1 << width) - 1,
            };
            used += width;
            field
        };
        let square_bits = width(board.rows() - 1) + col_bits;
        let mut knights = Vec::from_iter(chase.game.knights.iter().map(|_| field(square_bits)));
        // Successors differ mostly in the last knight. It gets the lowest bits, so that their
        // numbers are close together.
        knights.reverse();
        Self {
            col_bits,
            knights,
            clock: field(width(chase.last_flight_turn)),
            first_pawn: used as usize,
            bits: used as usize + chase.tracks.len(),
        }
    }

    pub fn words(&self) -> usize {
        self.bits.div_ceil(64)
    }

    #[inline]
    pub fn pack(&self, square: Square) -> u32 {
        (square.row - 1) << self.col_bits | (square.col - 1)
    }

    #[inline]
    pub fn unpack(&self, packed: u32) -> Square {
        let col = packed & ((1 << self.col_bits) - 1);
        Square::new((packed >> self.col_bits) + 1, col + 1)
    }
}
