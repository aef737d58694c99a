//! Chooses the next move of each walk, from the window around its square. Each candidate has one
//! byte.
//!
//! A candidate's byte is its key: `out | degree | place`, in 1, 3 and 4 bits. `out` is set if the
//! candidate is taken or has already lost. `place` is the candidate's place in the order that
//! settles ties. So the least key belongs to the best move, and its `place` tells which move that
//! is.
#![expect(unsafe_code, reason = "vector instructions")]

use super::tables::Tables;
use super::wide::Wide;
use crate::tour::fast::walk::tables::BEFORE_SHIFT;

/// In each key, the bit of a candidate that is out. It also makes a shuffle give 0.
const OUT: u64 = u64::from_le_bytes([0x80; 8]);

/// In each byte of ranks, the bits of the rank by the keys after `degree`.
const AFTER: u64 = u64::from_le_bytes([7; 8]);

const _: () = assert!(BEFORE_SHIFT == 4, "those before it lie above a degree");

/// The move of each walk.
pub struct ChosenMoves<V> {
    /// What the move adds to `sum` and `difference`, in the halves of a word. It is 0 if there is
    /// no move.
    pub step: V,
    /// The free targets of the square that the move reaches, as a folded block in every byte.
    pub free_moves: V,
    /// The walks that have no move.
    pub stuck: u32,
}

/// Each walk's first move in its `order`, among the `free_moves` with the least keys.
///
/// # Safety
///
/// The processor must have `V`'s instructions.
#[inline(always)]
pub unsafe fn choose<V: Wide>(
    tables: &Tables,
    window: V,
    free_moves: V,
    ranks: Option<V>,
    order: V,
) -> ChosenMoves<V> {
    // SAFETY: Passed on from the caller.
    unsafe {
        let nibble = V::splat(4);
        let upper = fold(tables, window, 0).shift_right(nibble);
        let lower = fold(tables, window, 2);
        let onward = upper.or(lower);
        let lower = lower.shift_right(nibble);
        let is_taken = free_moves
            .and(V::table(tables.folded_bits))
            .equal(V::splat(0));
        let ones = V::table(if ranks.is_some() {
            tables.ones
        } else {
            tables.high_ones
        });
        let mut keys = ones.shuffle(upper).add(ones.shuffle(lower)).or(is_taken);
        if let Some(ranks) = ranks {
            // Four keys do not fit a byte, so they are compared two at a time.
            let ranks = ranks.shuffle(V::table(tables.byte_of_move));
            let after = ranks.and(V::splat(AFTER));
            let first = ranks.xor(after).or(keys);
            let is_behind = first.equal(least(tables, first)).xor(V::splat(!0));
            keys = after.shift_left(nibble).or(is_taken).or(is_behind);
        }

        let order = order.or(V::table(tables.first_byte));
        let best = least(tables, keys.shuffle(order).or(V::table(tables.same_byte)));
        let chosen = order.shuffle(best).or(best.and(V::splat(OUT)));
        let steps = V::table(tables.steps).shuffle(chosen.xor(V::table(tables.to_steps)));
        ChosenMoves {
            step: steps.shift_signed_halves(V::splat(24 << 32 | 24)),
            free_moves: onward.shuffle(chosen),
            stuck: best.signs(),
        }
    }
}

/// The free targets in two rows of each candidate's block, from `first` on, as a high nibble.
#[inline(always)]
unsafe fn fold<V: Wide>(tables: &Tables, window: V, first: usize) -> V {
    let mut folded = V::splat(0);
    // SAFETY: Passed on from the caller.
    unsafe {
        for row in [first, first + 1] {
            let bits = window.shuffle(V::table(tables.block_rows[row]));
            folded = folded.or(bits.and(V::table(tables.block_targets[row])));
        }
        folded.multiply_pairs(V::table(tables.block_shifts))
    }
}

/// The least byte of each word, in all its bytes.
#[inline(always)]
unsafe fn least<V: Wide>(tables: &Tables, mut keys: V) -> V {
    for partners in &tables.partners {
        // SAFETY: Passed on from the caller.
        keys = unsafe { keys.min(keys.shuffle(V::table(*partners))) };
    }
    keys
}
