//! The constants of the walker of bits. Most are sixteen bytes: a word for each of two walks, or a
//! lookup table.
//!
//! The eight targets of a square lie in a *block* of 4x4 bits in the other plane. A *folded block*
//! is one byte: the upper two rows are merged into the low nibble, and the lower two rows into the
//! high nibble. So a lookup can count the targets:
//!
//! ```text
//! . x x .      low nibble:   . x x .      high nibble:   x . . x
//! x . . x                    x . . x                     . x x .
//! x . . x
//! . x x .
//! ```
//!
//! A candidate's block begins in the window where the candidate lies in the knight's block.

use std::array::from_fn;
use std::sync::LazyLock;

use bytemuck::cast;

use super::wide::ByteTable;
use crate::tour::fast::walk::planes::RADIUS;
use crate::tour::fast::walk::style::{KNIGHT, MOVES};
use crate::tour::rules::chance::{RANKINGS, ranks_of_eight};

/// The move that each byte of a word stands for. Two neighbouring bytes are shifted together, so
/// their targets must share a column. The list only exchanges two moves, so it also gives the byte
/// of each move.
const MOVE_OF_BYTE: [usize; MOVES] = [0, 1, 2, 7, 4, 5, 6, 3];

/// The bits of a block's rows that are targets.
const TARGETS_IN_ROW: [u8; 4] = [0b0110, 0b1001, 0b1001, 0b0110];

/// The tables are made at run time. If the compiler knows the indices of a shuffle, it replaces the
/// shuffle with several slower instructions.
pub static TABLES: LazyLock<Tables> = LazyLock::new(Tables::new);

#[derive(Clone)]
pub struct Tables {
    /// Shuffle indices that give each byte the first byte of its word.
    pub first_byte: ByteTable,
    /// Shuffle indices that leave each byte in its place.
    pub same_byte: ByteTable,
    /// Shuffle indices that apply [`MOVE_OF_BYTE`].
    pub byte_of_move: ByteTable,
    /// Shuffle indices that exchange bytes which are 4, 2 and 1 places apart.
    pub partners: [ByteTable; 3],

    // The next three tables are indexed by the column of its strip in which a window begins.
    /// The bits of the window that lie in that strip.
    pub left_bits: ByteTable,
    /// 255 if the knight is in the next strip, and otherwise 0.
    pub is_on_right: ByteTable,
    /// All bits but the knight's.
    pub other_bits: ByteTable,

    /// For each row of a candidate's block: its row of the window, and its targets there.
    pub block_rows: [ByteTable; 4],
    pub block_targets: [ByteTable; 4],
    /// The factors that move each candidate's columns to the high nibble.
    pub block_shifts: ByteTable,
    /// Each candidate's bit in the knight's folded block.
    pub folded_bits: ByteTable,
    /// The number of ones in each nibble. `high_ones` has that number in the high nibble.
    pub ones: ByteTable,
    pub high_ones: ByteTable,

    /// What the move of each byte adds to `sum`, and then what each adds to `difference`.
    pub steps: ByteTable,
    /// What turns a byte's index into those of its two steps, at the top of each half of its word.
    pub to_steps: ByteTable,

    /// The order of the moves for each of the [`RANKINGS`]. An order has eight bytes. To fit a
    /// small cache, the last four bytes are stored in the high nibbles of the first four.
    pub orders: &'static [u32],
}

impl Tables {
    fn new() -> Self {
        let knight_column = |shift: usize| shift % 8 + RADIUS;
        let window_row = |index: usize, row: usize| in_block(index).0 + row;
        let targets = |index: usize, row: usize| {
            let knight = u8::from(window_row(index, row) == RADIUS) << RADIUS;
            TARGETS_IN_ROW[row] << in_block(index).1 & !knight
        };
        let factor = |pair: usize| 1 << (4 - in_block(MOVE_OF_BYTE[2 * pair % MOVES]).1);
        let step = |entry: usize| {
            let (down, right) = KNIGHT[MOVE_OF_BYTE[entry % MOVES]];
            let change = if entry < MOVES {
                down + right
            } else {
                down - right
            };
            change as u8
        };
        Self {
            first_byte: within_words(|_| 0),
            same_byte: within_words(|byte| byte),
            byte_of_move: within_words(|byte| MOVE_OF_BYTE[byte]),
            partners: [4, 2, 1].map(|distance| within_words(|byte| byte ^ distance)),
            left_bits: from_fn(|shift| 255 >> (shift % 8)),
            is_on_right: from_fn(|shift| if knight_column(shift) < 8 { 0 } else { 255 }),
            other_bits: from_fn(|shift| !(1 << (knight_column(shift) % 8))),
            block_rows: from_fn(|row| within_words(|byte| window_row(MOVE_OF_BYTE[byte], row))),
            block_targets: from_fn(|row| by_move(|index| targets(index, row))),
            block_shifts: cast::<[u16; 8], _>(from_fn(factor)),
            folded_bits: by_move(folded_bit),
            ones: from_fn(|nibble| nibble.count_ones() as u8),
            high_ones: from_fn(|nibble| (nibble.count_ones() as u8) << 4),
            steps: from_fn(step),
            to_steps: from_fn(|byte| ((byte & 8) ^ (byte & 4) << 1) as u8),
            orders: Vec::from_iter((0..RANKINGS).map(shuffled_order)).leak(),
        }
    }
}

/// The row and column of a move's target in its block.
fn in_block(move_index: usize) -> (usize, usize) {
    let (down, right) = KNIGHT[move_index];
    let row = down + right + 3;
    let column = down - right + 3;
    (row as usize / 2, column as usize / 2)
}

/// The bit of a move's target in the folded block.
pub fn folded_bit(move_index: usize) -> u8 {
    let (row, column) = in_block(move_index);
    1 << (row / 2 * 4 + column)
}

/// An order of the moves, as the byte of each.
pub fn order_of(moves: impl Iterator<Item = usize>) -> u64 {
    let placed = |(rank, index): (usize, usize)| (MOVE_OF_BYTE[index] as u64) << (8 * rank);
    moves.enumerate().map(placed).sum()
}

/// The order of the moves that a random `ranking` gives, as an entry of [`Tables::orders`].
fn shuffled_order(ranking: u32) -> u32 {
    let mut moves = [0; MOVES];
    for (index, rank) in ranks_of_eight(ranking).into_iter().enumerate() {
        moves[usize::from(rank)] = index;
    }
    let order = order_of(moves.into_iter());
    (order | order >> 28) as u32
}

/// In each word, a byte for each move.
fn by_move(byte: impl Fn(usize) -> u8) -> ByteTable {
    from_fn(|place| byte(MOVE_OF_BYTE[place % MOVES]))
}

/// The indices with which a shuffle gives each byte its `source` in its own word.
fn within_words(source: impl Fn(usize) -> usize) -> ByteTable {
    from_fn(|place| (place & 8 | source(place % 8)) as u8)
}
