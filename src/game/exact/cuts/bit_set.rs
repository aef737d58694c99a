/// A set of small numbers, or a vector modulo 2.
#[derive(Clone)]
pub struct BitSet(Vec<u64>);

impl BitSet {
    pub fn new(count: usize) -> Self {
        Self(vec![0; count.div_ceil(64)])
    }

    /// The number of 64-bit words that hold the set.
    pub fn words(&self) -> usize {
        self.0.len()
    }
    #[inline]
    pub fn has(&self, bit: usize) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 == 1
    }

    pub fn flip(&mut self, bit: usize) {
        self.0[bit / 64] ^= 1 << (bit % 64);
    }

    /// Adds `other` modulo 2.
    #[inline]
    pub fn add(&mut self, other: &Self) {
        for (word, other) in self.0.iter_mut().zip(&other.0) {
            *word ^= other;
        }
    }

    pub fn count(&self) -> usize {
        self.shared_with(self)
    }

    /// The number of members that both sets have.
    #[inline]
    pub fn shared_with(&self, other: &Self) -> usize {
        let shared = self.0.iter().zip(&other.0).map(|(a, b)| a & b);
        shared.map(|word| word.count_ones() as usize).sum()
    }

    pub fn intersection(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| a & b).collect())
    }

    pub fn members(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(place, &word)| {
            // Each step clears the lowest bit that is set.
            let rest = std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)));
            rest.take_while(|&word| word != 0)
                .map(move |word| 64 * place + word.trailing_zeros() as usize)
        })
    }
}
