//! A direct-mapped cache of rows of numbers, in a fixed amount of memory.

/// The most words that one cache fills.
const MOST_WORDS: usize = 1 << 18;

pub struct Cache {
    key_words: usize,
    width: usize,
    /// One less than the number of slots, which is a power of two.
    mask: usize,
    /// The key in each slot. All zeros marks an empty slot, so no real key may be all zeros.
    keys: Vec<u64>,
    rows: Vec<f64>,
}

impl Cache {
    /// A cache for about `count` keys of `key_words` words each, with rows of `width` numbers.
    ///
    /// `caches` is the number of caches that share the memory.
    pub fn new(count: usize, key_words: usize, width: usize, caches: usize) -> Self {
        let room = MOST_WORDS / caches.div_ceil(4) / (key_words + width);
        let slots = count.min(room).next_power_of_two();
        Self {
            key_words,
            width,
            mask: slots - 1,
            keys: vec![0; slots * key_words],
            rows: vec![0.0; slots * width],
        }
    }

    /// The row of the number `key`. If it is new, all its entries are NaN.
    #[inline(always)]
    pub fn numbered(&mut self, key: usize) -> &mut [f64] {
        let slot = key & self.mask;
        let row = &mut self.rows[slot * self.width..][..self.width];
        if self.keys[slot] != key as u64 + 1 {
            self.keys[slot] = key as u64 + 1;
            row.fill(f64::NAN);
        }
        row
    }

    /// The row of the key that consists of `words` and `extra`. If the key is new, `fill` writes
    /// the row.
    #[inline(always)]
    pub fn hashed(&mut self, words: &[u64], extra: u64, fill: impl FnOnce(&mut [f64])) -> &[f64] {
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        let mix = |hash: u64, word: &u64| (hash ^ word).wrapping_mul(GOLDEN).rotate_left(20);
        let slot = words.iter().fold(extra, mix) as usize & self.mask;
        let row = &mut self.rows[slot * self.width..][..self.width];
        let key = &mut self.keys[slot * self.key_words..][..self.key_words];
        if key[0] != extra || key[1..].iter().zip(words).any(|(old, new)| old != new) {
            key[0] = extra;
            key[1..].copy_from_slice(words);
            fill(row);
        }
        row
    }
}
