//! The constants of the walker of bits. Most are sixteen bytes: for two walks, or for a lookup.
//!
//! A square's eight targets lie in a block of 4x4 bits of the other plane. Its upper two rows fold
//! into one nibble, and its lower two into another, so a lookup can count them:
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

use super::wide::Table;
use crate::tour::fast::walk::planes::RADIUS;
use crate::tour::fast::walk::style::{KNIGHT, MOVES};
use crate::tour::rules::chance::{RANKINGS, ranks_of_eight};

/// The move of each byte of a word. Two bytes are shifted as one, so their targets share a column.
/// It only exchanges two moves, and so gives the byte of each move too.
const MOVE_OF_BYTE: [usize; MOVES] = [0, 1, 2, 7, 4, 5, 6, 3];

/// The bits of a block's rows that are targets.
const TARGETS_IN_ROW: [u8; 4] = [0b0110, 0b1001, 0b1001, 0b0110];

/// They are made at run time, since the compiler trades a shuffle that it knows for several.
pub static TABLES: LazyLock<Tables> = LazyLock::new(Tables::new);

#[derive(Clone)]
pub struct Tables {
    /// Indices that give each byte the first of its word; itself; and the byte of its move.
    pub first_byte: Table,
    pub own_byte: Table,
    pub byte_of_move: Table,
    /// Indices that give each byte those 4, 2 and 1 away.
    pub partners: [Table; 3],

    /// By the columns that a window lies into its strip: the bits of it that are in that strip;
    /// 255 if the knight is in the next strip; and all bits but the knight's.
    pub left_bits: Table,
    pub is_on_right: Table,
    pub other_bits: Table,

    /// For each row of a candidate's block: its row of the window, and its targets there.
    pub block_rows: [Table; 4],
    pub block_targets: [Table; 4],
    /// The factors that move each candidate's columns to the high nibble.
    pub block_shifts: Table,
    /// Each candidate's bit in the knight's folded block.
    pub folded_bits: Table,
    /// The ones in each nibble; and the same, as a high nibble.
    pub ones: Table,
    pub high_ones: Table,

    /// What the move of each byte adds to `sum`, and then what each adds to `difference`.
    pub steps: Table,
    /// What turns a byte's index into those of its two steps, at the top of each half of its word.
    pub to_steps: Table,

    /// The order of the moves for each of the [`RANKINGS`]. To fit a small cache, each has its last
    /// four bytes in the high nibbles of its first four.
    pub orders: &'static [u32],
}

impl Tables {
    fn new() -> Self {
        let own_column = |shift: usize| shift % 8 + RADIUS;
        let window_row = |index: usize, row: usize| in_block(index).0 + row;
        let targets = |index: usize, row: usize| {
            let knight = u8::from(window_row(index, row) == RADIUS) << RADIUS;
            TARGETS_IN_ROW[row] << in_block(index).1 & !knight
        };
        let factor = |pair: usize| 1 << (4 - in_block(MOVE_OF_BYTE[2 * pair % MOVES]).1);
        let step = |entry: usize| {
            let (down, right) = KNIGHT[MOVE_OF_BYTE[entry % MOVES]];
            (if entry < MOVES {
                down + right
            } else {
                down - right
            }) as u8
        };
        Self {
            first_byte: within_words(|_| 0),
            own_byte: within_words(|byte| byte),
            byte_of_move: within_words(|byte| MOVE_OF_BYTE[byte]),
            partners: [4, 2, 1].map(|distance| within_words(|byte| byte ^ distance)),
            left_bits: from_fn(|shift| 255 >> (shift % 8)),
            is_on_right: from_fn(|shift| if own_column(shift) < 8 { 0 } else { 255 }),
            other_bits: from_fn(|shift| !(1 << (own_column(shift) % 8))),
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
    let (row, column) = (down + right + 3, down - right + 3);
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
fn by_move(byte: impl Fn(usize) -> u8) -> Table {
    from_fn(|place| byte(MOVE_OF_BYTE[place % MOVES]))
}

/// The indices with which a shuffle gives each byte its `source` in its own word.
fn within_words(source: impl Fn(usize) -> usize) -> Table {
    from_fn(|place| (place & 8 | source(place % 8)) as u8)
}
