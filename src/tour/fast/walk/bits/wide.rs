//! The vector instructions in which the walker of bits is written, in AVX2 and in AVX-512.
//!
//! A vector has a *word* of 64 bits for each walk, and often a byte in it for each candidate.
#![expect(unsafe_code, reason = "vector instructions")]

use std::arch::x86_64::*;

use bytemuck::{Pod, cast};

/// The words in a vector.
pub const WIDTH: usize = 8;

/// The bytes of two words.
pub type ByteTable = [u8; 16];

/// Two registers. While one waits for a result, the processor works on the other.
pub type Avx2 = [__m256i; 2];
pub type Avx512 = __m512i;

/// `WIDTH` words in a register.
///
/// # Safety
///
/// The unsafe methods need a processor that has the type's instructions, and nothing else.
pub trait Wide: Pod {
    /// Calls `work` in a function that is compiled for the type's instructions. `work` must be
    /// marked `#[inline(always)]`, and so must every function through which it uses those
    /// instructions.
    unsafe fn compiled<R>(work: impl FnOnce() -> R) -> R;

    unsafe fn and(self, other: Self) -> Self;

    unsafe fn or(self, other: Self) -> Self;

    unsafe fn xor(self, other: Self) -> Self;

    /// Adds words.
    unsafe fn add(self, other: Self) -> Self;

    /// Adds the halves of words, each by itself.
    unsafe fn add_halves(self, other: Self) -> Self;

    /// Multiplies the low halves of words.
    unsafe fn multiply(self, other: Self) -> Self;

    /// Multiplies pairs of bytes, and keeps the low 16 bits.
    unsafe fn multiply_pairs(self, other: Self) -> Self;

    /// Shifts each word by the matching number in `bits`.
    unsafe fn shift_left(self, bits: Self) -> Self;

    unsafe fn shift_right(self, bits: Self) -> Self;

    /// Shifts each half of a word by the matching number in `bits`, and keeps its sign.
    unsafe fn shift_signed_halves(self, bits: Self) -> Self;

    /// The lesser of each two bytes.
    unsafe fn min(self, other: Self) -> Self;

    /// Within each two words, the bytes at these indices. An index's bits 4 to 6 are ignored, and
    /// its bit 7 gives 0.
    unsafe fn shuffle(self, indices: Self) -> Self;

    /// 255 for each two bytes that are equal, and 0 for the others.
    unsafe fn equal(self, other: Self) -> Self;

    /// The highest bit of each word.
    unsafe fn signs(self) -> u32;

    /// The vector with `word` for every walk.
    #[inline(always)]
    fn splat(word: u64) -> Self {
        cast([word; WIDTH])
    }

    /// The vector with `table` for every two walks.
    #[inline(always)]
    fn table(table: ByteTable) -> Self {
        cast([cast::<_, __m128i>(table); WIDTH / 2])
    }

    /// The bits of `set` where `self` has one set, and of `clear` elsewhere.
    #[inline(always)]
    unsafe fn select(self, set: Self, clear: Self) -> Self {
        // SAFETY: Passed on from the caller.
        unsafe { set.xor(clear).and(self).xor(clear) }
    }
}

/// Implements the methods that are one instruction in both sets.
macro_rules! implement {
    ($($name:ident: $avx2:ident $avx512:ident,)*) => {
        impl Wide for Avx2 {
            implement!(@compiled "avx2,bmi1,bmi2");
            $(implement!(@twice $name $avx2);)*
            implement!(@twice equal _mm256_cmpeq_epi8);

            #[inline(always)]
            unsafe fn signs(self) -> u32 {
                // SAFETY: The caller vouches for the instructions.
                unsafe { (_mm256_movemask_pd(cast(self[0])) | _mm256_movemask_pd(cast(self[1])) << 4) as u32 }
            }
        }

        impl Wide for Avx512 {
            implement!(@compiled "avx512bw,avx512dq,avx512vl,bmi1,bmi2");
            $(implement!(@method $name $avx512);)*

            #[inline(always)]
            unsafe fn equal(self, other: Self) -> Self {
                // SAFETY: The caller vouches for the instructions.
                unsafe { _mm512_movm_epi8(_mm512_cmpeq_epi8_mask(self, other)) }
            }

            #[inline(always)]
            unsafe fn signs(self) -> u32 {
                // SAFETY: The caller vouches for the instructions.
                unsafe { _mm512_movepi64_mask(self).into() }
            }
        }
    };
    (@compiled $features:literal) => {
        #[inline(always)]
        unsafe fn compiled<R>(work: impl FnOnce() -> R) -> R {
            #[target_feature(enable = $features)]
            fn with_instructions<R>(work: impl FnOnce() -> R) -> R {
                work()
            }

            // SAFETY: The caller vouches for the instructions.
            unsafe { with_instructions(work) }
        }
    };
    (@twice $name:ident $instruction:ident) => {
        #[inline(always)]
        unsafe fn $name(self, other: Self) -> Self {
            // SAFETY: The caller vouches for the instructions.
            unsafe { [$instruction(self[0], other[0]), $instruction(self[1], other[1])] }
        }
    };
    (@method $name:ident $instruction:ident) => {
        #[inline(always)]
        unsafe fn $name(self, other: Self) -> Self {
            // SAFETY: The caller vouches for the instructions.
            unsafe { $instruction(self, other) }
        }
    };
}

implement! {
    and: _mm256_and_si256 _mm512_and_si512,
    or: _mm256_or_si256 _mm512_or_si512,
    xor: _mm256_xor_si256 _mm512_xor_si512,
    add: _mm256_add_epi64 _mm512_add_epi64,
    add_halves: _mm256_add_epi32 _mm512_add_epi32,
    multiply: _mm256_mul_epu32 _mm512_mul_epu32,
    multiply_pairs: _mm256_mullo_epi16 _mm512_mullo_epi16,
    shift_left: _mm256_sllv_epi64 _mm512_sllv_epi64,
    shift_right: _mm256_srlv_epi64 _mm512_srlv_epi64,
    shift_signed_halves: _mm256_srav_epi32 _mm512_srav_epi32,
    min: _mm256_min_epu8 _mm512_min_epu8,
    shuffle: _mm256_shuffle_epi8 _mm512_shuffle_epi8,
}
