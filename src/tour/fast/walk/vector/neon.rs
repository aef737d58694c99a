//! Vectors in Arm's NEON.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::Vector;

pub type Neon = uint8x16_t;

impl Vector for Neon {
    methods! {
        and: vandq_u8,
        or: vorrq_u8,
        add: vqaddq_u8,
        subtract: vqsubq_u8,
        max: vmaxq_s8,
        shuffle: vqtbl1q_u8,
        multiply: vmulq_u16,
    }

    #[inline(always)]
    unsafe fn least(self) -> u32 {
        // SAFETY: The caller vouches for the instructions.
        unsafe {
            // Each word is widened to 32 bits, with its place in the low half. So one minimum finds
            // both.
            let places = cast([0u16, 1, 2, 3, 4, 5, 6, 7]);
            let low = cast(vzip1q_u16(places, cast(self)));
            let high = cast(vzip2q_u16(places, cast(self)));
            vminvq_u32(vminq_u32(low, high)).rotate_left(16)
        }
    }

    #[inline(always)]
    unsafe fn places_of(self, word: u16) -> u8 {
        // SAFETY: The caller vouches for the instructions.
        unsafe {
            let equal = vceqq_u16(cast(self), vdupq_n_u16(word));
            vaddvq_u16(vandq_u16(equal, cast([1u16, 2, 4, 8, 16, 32, 64, 128]))) as u8
        }
    }
}
