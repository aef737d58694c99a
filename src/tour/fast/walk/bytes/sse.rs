//! One knight's move in SSE4.1, with a 16-bit lane for each of the eight candidates.
#![expect(unsafe_code, reason = "vector instructions")]

use std::arch::x86_64::*;

use super::kernel::{Kernel, Layout};
use crate::tour::fast::grid::TAKEN;
use crate::tour::fast::walk::style::{KNIGHT, MOVES};

/// The index that makes a byte shuffle write 0.
const ZERO: i8 = -1;

/// For each of the nine rows around the piece, loaded from four columns to its left: the shuffle
/// that puts into each candidate's lane its two neighbours in that row.
const NEIGHBOURS: [[i8; 16]; 9] = {
    let mut shuffles = [[ZERO; 16]; 9];
    let mut pair = 0;
    while pair < MOVES * MOVES {
        let (first, second) = (KNIGHT[pair / MOVES], KNIGHT[pair % MOVES]);
        let (row, col) = (first.0 + second.0 + 4, first.1 + second.1 + 4);
        shuffles[row as usize][2 * (pair / MOVES) + (second.1 > 0) as usize] = col as i8;
        pair += 1;
    }
    shuffles
};

pub struct Sse;

impl Kernel for Sse {
    #[inline(always)]
    fn prefetch(address: *const u64) {
        // SAFETY: Every x86-64 processor has the instruction, and it never faults.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
    }

    #[inline(always)]
    unsafe fn step(
        cell: *mut u8,
        layout: &Layout,
        ties: &u64,
        ranks: Option<&u64>,
        looks_ahead: bool,
    ) -> u32 {
        let (up, down) = (layout.up, layout.down);
        // SAFETY: The caller vouches for the instructions. Every access lies within four rows of
        // the square and within `SLACK` cells of its column, and so inside the grid's border.
        unsafe {
            let load = |offset: isize| _mm_loadu_si128(cell.offset(offset).cast());
            let widen = |bytes: &u64| _mm_cvtepu8_epi16(_mm_cvtsi64_si128(*bytes as i64));

            // Each row is loaded so that its two targets land in lanes that no other row needs.
            let near = _mm_blend_epi16::<0b1010>(load(up - 2), load(down - 4));
            let far = _mm_blend_epi16::<0b1100_0000>(load(2 * up - 9), load(2 * down - 13));
            let targets = _mm_blend_epi16::<0b1111_0000>(near, far);
            #[rustfmt::skip]
            let by_move = _mm_setr_epi8(ZERO, 10, ZERO, 4, ZERO, 6, ZERO, 14, ZERO, 12, ZERO, 2, ZERO, 0, ZERO, 8);
            let mut keys = _mm_shuffle_epi8(targets, by_move);

            if looks_ahead {
                let mut sums = _mm_setzero_si128();
                for (row, shuffle) in (-4..=4).zip(&NEIGHBOURS) {
                    // Taken cells are negative as signed bytes.
                    let free = _mm_max_epi8(load(row * down - 4), _mm_setzero_si128());
                    let mut shuffle = *shuffle;
                    if row == 0 {
                        // The piece's own square is not marked yet.
                        shuffle = shuffle.map(|col| if col == 4 { ZERO } else { col });
                    }
                    sums = _mm_add_epi8(
                        sums,
                        _mm_shuffle_epi8(free, _mm_loadu_si128(shuffle.as_ptr().cast())),
                    );
                }
                let lookaheads = _mm_maddubs_epi16(sums, _mm_set1_epi8(1 << 3));
                keys = _mm_or_si128(_mm_adds_epu8(keys, keys), lookaheads);
            }
            if let Some(ranks) = ranks {
                // One product shifts `before` up by 8 and `after` by 3; the mask drops the rest.
                let spread = _mm_mullo_epi16(widen(ranks), _mm_set1_epi16(0x0108));
                keys = _mm_or_si128(keys, _mm_and_si128(spread, _mm_set1_epi16(0x7038)));
            }
            let least = _mm_minpos_epu16(_mm_or_si128(keys, widen(ties)));

            // No cell that is lowered holds 0, so one subtraction serves both targets of a row.
            *cell = TAKEN;
            for row in [2 * up, 2 * down] {
                let pair = cell.offset(row - 1).cast::<u32>();
                pair.write_unaligned(pair.read_unaligned().wrapping_sub(0x01_00_01));
            }
            for row in [up, down] {
                let pair = cell.offset(row - 2).cast::<u64>();
                pair.write_unaligned(pair.read_unaligned().wrapping_sub(0x01_00_00_00_01));
            }
            _mm_cvtsi128_si32(least) as u32
        }
    }
}
