//! The few vector instructions in which the walker is written, for each kind of processor.
//!
//! A vector is 16 bytes, or eight *words* of 16 bits: one for each candidate.
#![expect(unsafe_code, reason = "vector instructions")]

/// Defines methods that take two vectors and are one instruction each.
#[cfg(any(
    target_arch = "x86_64",
    target_arch = "aarch64",
    target_feature = "simd128"
))]
macro_rules! methods {
    ($($name:ident: $instruction:ident,)*) => {$(
        #[inline(always)]
        #[cfg_attr(target_feature = "simd128", expect(unused_unsafe, reason = "its instructions are safe"))]
        unsafe fn $name(self, other: Self) -> Self {
            // SAFETY: The caller vouches for the instructions.
            cast(unsafe { $instruction(cast(self), cast(other)) })
        }
    )*};
}

#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;
#[cfg(target_arch = "x86_64")]
mod x86;

use bytemuck::{Pod, cast};
#[cfg(target_arch = "aarch64")]
pub use neon::Neon;
pub use portable::Portable;
#[cfg(target_feature = "simd128")]
pub use simd128::Simd128;
#[cfg(target_arch = "x86_64")]
pub use x86::{Avx2, Sse41};

use crate::expression::{BLOCK, Block};

const _: () = assert!(
    cfg!(target_endian = "little"),
    "a word's low byte must come first"
);

/// The index that makes a shuffle write 0. Every index from 128 up does the same.
pub const ZERO: u8 = 0x80;

/// Sixteen bytes in a register.
///
/// # Safety
///
/// The unsafe methods need a processor that has the type's instructions, and nothing else.
pub trait Vector: Pod {
    /// Whether a shuffle is one instruction.
    const HAS_SHUFFLE: bool = true;

    /// Calls `work` in a function that is compiled for the type's instructions. `work` must be
    /// marked `#[inline(always)]`, and so must every function through which it uses those
    /// instructions.
    #[inline(never)]
    unsafe fn compiled<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    unsafe fn and(self, other: Self) -> Self;

    unsafe fn or(self, other: Self) -> Self;

    /// Adds bytes, and stops at 255.
    unsafe fn add(self, other: Self) -> Self;

    /// Subtracts bytes, and stops at 0.
    unsafe fn subtract(self, other: Self) -> Self;

    /// The greater of each two bytes, as signed numbers.
    unsafe fn max(self, other: Self) -> Self;

    /// The bytes at these indices, each of which is below 16 or at least [`ZERO`].
    unsafe fn shuffle(self, indices: Self) -> Self;

    /// Multiplies words, and keeps the low half.
    unsafe fn multiply(self, other: Self) -> Self;

    /// The least word in the low 16 bits, and the first place of that word in the high 16 bits.
    unsafe fn least(self) -> u32;

    /// The places of `word`, as a set of bits.
    unsafe fn places_of(self, word: u16) -> u8;

    /// The least value at the places `among`, or infinity if there is none. NaN is ignored.
    #[inline(always)]
    unsafe fn least_value(values: &Block, among: u8) -> f64 {
        least_value(values, among)
    }

    /// The places of `value`, as a set of bits.
    #[inline(always)]
    unsafe fn places_of_value(values: &Block, value: f64) -> u8 {
        places_of_value(values, value)
    }

    /// Starts to bring `address` into the cache, if the processor can be told to.
    #[inline(always)]
    fn prefetch<T>(_address: *const T) {}

    /// The vector with `word` at every place.
    #[inline(always)]
    fn splat(word: u16) -> Self {
        cast([word; BLOCK])
    }
}

#[inline(always)]
fn least_value(values: &Block, among: u8) -> f64 {
    let mut least = [f64::INFINITY; 2];
    for (place, &value) in values.iter().enumerate() {
        // A value with all its bits set is NaN.
        let hidden = (u64::from(among) >> place & 1).wrapping_sub(1);
        let value = f64::from_bits(value.to_bits() | hidden);
        let least = &mut least[place % 2];
        *least = if value < *least { value } else { *least };
    }
    least[0].min(least[1])
}

#[inline(always)]
fn places_of_value(values: &Block, value: f64) -> u8 {
    (0..BLOCK).fold(0, |places, place| {
        places | u8::from(values[place] == value) << place
    })
}
