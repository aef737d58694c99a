//! Vectors as plain integers, for any processor. This file also shows what each instruction means.

use bytemuck::cast;

use super::{Vector, ZERO};
use crate::expression::BLOCK;

pub type Portable = u128;

#[inline(always)]
fn zip_with<T: Copy, const N: usize>(mut a: [T; N], b: [T; N], join: impl Fn(T, T) -> T) -> [T; N] {
    for place in 0..N {
        a[place] = join(a[place], b[place]);
    }
    a
}

#[inline(always)]
fn zip_bytes_with(a: Portable, b: Portable, join: impl Fn(u8, u8) -> u8) -> Portable {
    Portable::from_le_bytes(zip_with(a.to_le_bytes(), b.to_le_bytes(), join))
}

#[inline(always)]
fn words(vector: Portable) -> [u16; BLOCK] {
    cast(vector)
}

impl Vector for Portable {
    const HAS_SHUFFLE: bool = false;

    #[inline(always)]
    unsafe fn and(self, other: Self) -> Self {
        self & other
    }

    #[inline(always)]
    unsafe fn or(self, other: Self) -> Self {
        self | other
    }

    #[inline(always)]
    unsafe fn add(self, other: Self) -> Self {
        zip_bytes_with(self, other, u8::saturating_add)
    }

    #[inline(always)]
    unsafe fn subtract(self, other: Self) -> Self {
        zip_bytes_with(self, other, u8::saturating_sub)
    }

    #[inline(always)]
    unsafe fn max(self, other: Self) -> Self {
        zip_bytes_with(self, other, |a, b| (a as i8).max(b as i8) as u8)
    }

    #[inline(always)]
    unsafe fn shuffle(self, indices: Self) -> Self {
        zip_bytes_with(self, indices, |_, index| {
            let byte = self.to_le_bytes()[usize::from(index % 16)];
            if index < ZERO { byte } else { 0 }
        })
    }

    #[inline(always)]
    unsafe fn multiply(self, other: Self) -> Self {
        cast(zip_with(words(self), words(other), u16::wrapping_mul))
    }

    #[inline(always)]
    unsafe fn least(self) -> u32 {
        let mut least = u32::MAX;
        for (place, word) in (0..).zip(words(self)) {
            least = least.min(u32::from(word) << 16 | place);
        }
        least.rotate_left(16)
    }

    #[inline(always)]
    unsafe fn places_of(self, word: u16) -> u8 {
        (0..BLOCK).fold(0, |places, place| {
            places | u8::from(words(self)[place] == word) << place
        })
    }
}
