//! Stable seeds and streams of random numbers.
//!
//! Stored results depend on every bit produced here. A library may change how it shuffles or picks
//! a number in a range, so this module uses only the raw output of PCG. Golden tests pin the rest.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

/// A seed, refined step by step with everything that a random choice may depend on.
///
/// ```
/// use knightlab::seed::Seed;
///
/// let trial = |number| Seed::new(1).with_text("8x8").with(number);
/// assert_eq!(trial(3).stream().below(64), trial(3).stream().below(64));
/// assert_ne!(trial(3), trial(4));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seed(u64);

impl Seed {
    /// The root of all seeds that descend from a user's `seed`.
    pub fn new(seed: u64) -> Self {
        Self(0).with(seed)
    }

    /// An unrelated seed for each `value`.
    #[must_use]
    #[inline]
    pub fn with(self, value: u64) -> Self {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let step = value.wrapping_add(1).wrapping_mul(GOLDEN_RATIO);
        Self(scramble(self.0.wrapping_add(step)))
    }

    /// An unrelated seed for each `text`.
    #[must_use]
    pub fn with_text(self, text: &str) -> Self {
        let start = self.with(text.len() as u64);
        text.bytes().map(u64::from).fold(start, Self::with)
    }

    /// The seed itself: 64 well-mixed bits.
    #[inline]
    pub fn bits(self) -> u64 {
        self.0
    }

    /// The stream of random numbers that this seed starts.
    pub fn stream(self) -> Stream {
        let state = u128::from(self.with(0).0) << 64 | u128::from(self.with(1).0);
        Stream(Pcg64Mcg::new(state))
    }
}

/// SplitMix64's finaliser: a one-to-one map in which each input bit affects each output bit.
#[inline]
pub(crate) fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// Random numbers that are the same on every machine and in every release.
#[derive(Clone, Debug)]
pub struct Stream(Pcg64Mcg);

impl Stream {
    /// 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// An exactly uniform number in `0..bound`. `bound` must not be 0.
    pub fn below(&mut self, bound: usize) -> usize {
        // Lemire's method: multiply, and reject the few products that would make the result uneven.
        let bound = bound as u64;
        let surplus = bound.wrapping_neg() % bound;
        loop {
            let scaled = u128::from(self.bits()) * u128::from(bound);
            if scaled as u64 >= surplus {
                return (scaled >> 64) as usize;
            }
        }
    }

    /// A uniform number in `[0, 1)`.
    pub fn fraction(&mut self) -> f64 {
        fraction(self.bits())
    }

    /// A uniformly chosen item. `items` must not be empty.
    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// Puts `items` in a uniformly random order, by the Fisher–Yates shuffle.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// Converts the top 53 bits of `bits` to a number in `[0, 1)`.
#[inline]
pub(crate) fn fraction(bits: u64) -> f64 {
    // Unlike a shift, the mask leaves a conversion that AVX2 can make for four numbers at once.
    (bits & u64::MAX << 11) as f64 / (1u128 << 64) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seeds_and_streams_never_change() {
        let seed = Seed::new(1).with_text("8x8").with(7);
        let mut stream = seed.stream();
        let mut items = [1, 2, 3, 4, 5];
        stream.shuffle(&mut items);
        assert_eq!((seed.bits(), items), (8662055040032646372, [3, 5, 2, 1, 4]));
        assert_eq!(stream.below(1000), 22);
        assert_eq!(stream.bits(), 9519516462340406401);
    }

    #[test]
    fn below_is_uniform() {
        let mut stream = Seed::new(2).stream();
        let mut counts = [0; 6];
        for _ in 0..60_000 {
            counts[stream.below(6)] += 1;
        }
        assert!(counts.iter().all(|count| (9_650..10_350).contains(count)));
    }
}
