//! Vectors in SSE4.1 and AVX2. AVX2 has shorter encodings of the same instructions, and holds four
//! `f64` in a register.

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable, cast};

use super::Vector;
use crate::expression::Block;

pub type Sse41 = Register<false>;
pub type Avx2 = Register<true>;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Register<const HAS_AVX2: bool>(__m128i);

// SAFETY: A `Register` is a `__m128i`, for which all zeros is a valid value.
unsafe impl<const HAS_AVX2: bool> Zeroable for Register<HAS_AVX2> {}
// SAFETY: A `Register` is a `__m128i`, for which any bits are a valid value.
unsafe impl<const HAS_AVX2: bool> Pod for Register<HAS_AVX2> {}

impl<const HAS_AVX2: bool> Vector for Register<HAS_AVX2> {
    #[inline(always)]
    unsafe fn compiled<R>(work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }

        #[target_feature(enable = "sse4.1")]
        fn with_sse41<R>(work: impl FnOnce() -> R) -> R {
            work()
        }

        // SAFETY: The caller vouches for the instructions.
        unsafe {
            if HAS_AVX2 {
                with_avx2(work)
            } else {
                with_sse41(work)
            }
        }
    }

    methods! {
        and: _mm_and_si128,
        or: _mm_or_si128,
        add: _mm_adds_epu8,
        subtract: _mm_subs_epu8,
        max: _mm_max_epi8,
        shuffle: _mm_shuffle_epi8,
        multiply: _mm_mullo_epi16,
    }

    #[inline(always)]
    unsafe fn least(self) -> u32 {
        // SAFETY: The caller vouches for the instructions.
        unsafe { _mm_cvtsi128_si32(_mm_minpos_epu16(self.0)) as u32 }
    }

    #[inline(always)]
    unsafe fn places_of(self, word: u16) -> u8 {
        // SAFETY: The caller vouches for the instructions.
        unsafe {
            let equal = _mm_cmpeq_epi16(self.0, Self::splat(word).0);
            _mm_movemask_epi8(_mm_packs_epi16(equal, equal)) as u8
        }
    }

    #[inline(always)]
    unsafe fn least_value(values: &Block, among: u8) -> f64 {
        // SAFETY: The caller vouches for the instructions.
        unsafe {
            if !HAS_AVX2 {
                return super::least_value(values, among);
            }
            let [low, high] = cast::<_, [__m256d; 2]>(*values);
            let infinity = _mm256_set1_pd(f64::INFINITY);
            let among = _mm256_set1_epi64x(among.into());
            let shows_low = cast(_mm256_sllv_epi64(among, cast([63u64, 62, 61, 60])));
            let shows_high = cast(_mm256_sllv_epi64(among, cast([59u64, 58, 57, 56])));
            // Where its first operand is NaN, a minimum is its second.
            let least = _mm256_min_pd(_mm256_blendv_pd(infinity, low, shows_low), infinity);
            let least = _mm256_min_pd(_mm256_blendv_pd(infinity, high, shows_high), least);
            let [low, high] = cast::<_, [__m128d; 2]>(least);
            let least = _mm_min_pd(low, high);
            _mm_cvtsd_f64(_mm_min_sd(least, _mm_unpackhi_pd(least, least)))
        }
    }

    #[inline(always)]
    unsafe fn places_of_value(values: &Block, value: f64) -> u8 {
        // SAFETY: The caller vouches for the instructions.
        unsafe {
            if !HAS_AVX2 {
                return super::places_of_value(values, value);
            }
            let [low, high] = cast::<_, [__m256d; 2]>(*values);
            let value = _mm256_set1_pd(value);
            let low = _mm256_movemask_pd(_mm256_cmp_pd::<_CMP_EQ_OQ>(low, value));
            let high = _mm256_movemask_pd(_mm256_cmp_pd::<_CMP_EQ_OQ>(high, value));
            (low | high << 4) as u8
        }
    }

    #[inline(always)]
    fn prefetch<T>(address: *const T) {
        // SAFETY: Every x86-64 processor has the instruction, and it never faults.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
    }
}
