//! Tables that give the random rank of each of eight moves, for the key `random`.
//!
//! A shuffle of eight moves is seven swaps ([`chance::ranks_of_eight`]). The *early* swaps are
//! those among the first five moves, and the *late* swaps are the other three.

use std::array::from_fn;
use std::sync::OnceLock;

use bytemuck::cast;

use super::vector::{Vector, ZERO};
use crate::tour::rules::chance::{self, Chance, RANKINGS};

/// The number of ways in which the early swaps can go, and the same for the late swaps.
const EARLY: usize = 120;
const LATE: usize = RANKINGS as usize / EARLY;

/// The ranks after the early swaps alone. Each late digit has its highest value, which swaps
/// nothing.
fn early_ranks(early: usize) -> [u8; 8] {
    chance::ranks_of_eight(((LATE - 1) * EARLY + early) as u32)
}

/// The ranks after some late swaps alone.
fn late_ranks(late: usize) -> [u8; 8] {
    chance::ranks_of_eight((late * EARLY + EARLY - 1) as u32)
}

/// Every shuffle, as the product of an early and a late permutation. The two tables fit the fastest
/// cache. A table of all the products would not.
#[repr(C, align(64))]
pub struct Shuffles {
    /// For each late permutation, the indices that apply it to bytes and widen the bytes to words.
    late: [[u8; 16]; LATE],
    early: [u64; EARLY],
}

#[expect(unsafe_code, reason = "vector instructions")]
impl Shuffles {
    pub fn get() -> &'static Self {
        static SHUFFLES: OnceLock<Shuffles> = OnceLock::new();
        SHUFFLES.get_or_init(|| Self {
            late: from_fn(|late| cast(late_ranks(late).map(|index| [index, ZERO]))),
            early: from_fn(|early| cast(early_ranks(early))),
        })
    }

    /// The ranks that `chance` gives, as words.
    ///
    /// # Safety
    ///
    /// The processor must have `V`'s instructions.
    #[inline(always)]
    pub unsafe fn ranks<V: Vector>(&self, chance: Chance) -> V {
        // SAFETY: Passed on from the caller.
        unsafe { self.usual_ranks(chance) }.unwrap_or_else(|| cast(redrawn_ranks(chance)))
    }

    /// As [`Self::ranks`], but `None` if the ranking must be drawn again. This function calls no
    /// other, so a loop around it can keep its values in registers.
    ///
    /// # Safety
    ///
    /// The processor must have `V`'s instructions.
    #[inline(always)]
    pub unsafe fn usual_ranks<V: Vector>(&self, chance: Chance) -> Option<V> {
        let (late, early) = chance.split_ranking(EARLY as u32)?;
        // SAFETY: A ranking is below `RANKINGS`, and the caller vouches for the instructions.
        unsafe {
            let early: V = cast([*self.early.get_unchecked(early), 0]);
            Some(early.shuffle(cast(*self.late.get_unchecked(late))))
        }
    }
}

#[cold]
#[inline(never)]
fn redrawn_ranks(chance: Chance) -> [u16; 8] {
    chance::ranks_of_eight(chance.ranking()).map(u16::from)
}
