//! What a walk's grid of degrees says of its future.

use multiversion::multiversion;

use crate::tour::fast::{PaddedGrid, TAKEN_BIT};

/// Judges the walks of one grid. Its sets have a bit for each cell.
pub struct Surveyor {
    offsets: Vec<isize>,
    /// The empty words before and after the cells' own, so that no move leaves a set.
    margin: usize,
    free: Vec<u64>,
    reached: Vec<u64>,
    /// The words that have a free cell which is not yet reached.
    unfinished: Vec<usize>,
}

impl Surveyor {
    pub fn new(grid: &PaddedGrid) -> Self {
        let longest = grid
            .offsets()
            .iter()
            .map(|offset| offset.unsigned_abs())
            .max();
        let margin = longest.unwrap_or_default() / 64 + 2;
        let words = grid.fresh_cells().len().div_ceil(64) + 2 * margin;
        Self {
            offsets: grid.offsets().to_vec(),
            margin,
            free: vec![0; words],
            reached: vec![0; words],
            unfinished: Vec::new(),
        }
    }

    /// Whether some free cell is a move from `cell`.
    pub fn has_exit(&self, cells: &[u8], cell: usize) -> bool {
        self.neighbours(cells, cell)
            .any(|degree| degree < TAKEN_BIT)
    }

    /// The edges among the free cells, unless no path from the piece `at` can take in them all.
    ///
    /// That is so if two of them can only be its end, or if one cannot be reached.
    pub fn edges_left(&mut self, cells: &[u8], at: usize) -> Option<u64> {
        let census = take_census(cells);
        let enterable = self
            .neighbours(cells, at)
            .filter(|&degree| degree == 1)
            .count();
        let dead_ends = census.of_degree_one - enterable as u64;
        (dead_ends < 2 && self.reaches_all(cells, at)).then_some(census.degrees / 2)
    }

    fn neighbours(&self, cells: &[u8], cell: usize) -> impl Iterator<Item = u8> {
        (self.offsets.iter()).map(move |&offset| cells[cell.wrapping_add_signed(offset)])
    }

    /// A flood fill, 64 cells at a time, in sweeps that go down and up the board by turns.
    fn reaches_all(&mut self, cells: &[u8], at: usize) -> bool {
        mark_free(cells, &mut self.free[self.margin..]);
        self.reached.fill(0);
        for offset in &self.offsets {
            let bit = (64 * self.margin + at).wrapping_add_signed(*offset);
            self.reached[bit / 64] |= self.free[bit / 64] & 1 << (bit % 64);
        }
        self.unfinished.clear();
        self.unfinished
            .extend((0..self.free.len()).filter(|&word| self.free[word] != 0));
        let mut has_spread = true;
        while has_spread && !self.unfinished.is_empty() {
            has_spread = false;
            self.unfinished.retain(|&word| {
                let sources = |offset: &isize| {
                    window(&self.reached, (64 * word).wrapping_add_signed(*offset))
                };
                let beside = self
                    .offsets
                    .iter()
                    .map(sources)
                    .fold(0, |all, bits| all | bits);
                let reached = self.reached[word] | beside & self.free[word];
                has_spread |= reached != self.reached[word];
                self.reached[word] = reached;
                reached != self.free[word]
            });
            self.unfinished.reverse();
        }
        self.unfinished.is_empty()
    }
}

/// The 64 bits of `set` from `first` on.
#[inline]
fn window(set: &[u64], first: usize) -> u64 {
    let pair = &set[first / 64..][..2];
    ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (first % 64)) as u64
}

#[derive(Default)]
struct Census {
    /// The sum of the free cells' degrees.
    degrees: u64,
    of_degree_one: u64,
}

#[multiversion(targets("x86_64+avx2"))]
fn take_census(cells: &[u8]) -> Census {
    let mut census = Census::default();
    // Sums this short fit narrow numbers, many to a vector.
    for chunk in cells.chunks(512) {
        let degree = |&cell: &u8| u16::from(cell.cast_signed().max(0).cast_unsigned());
        census.degrees += u64::from(chunk.iter().map(degree).sum::<u16>());
        census.of_degree_one +=
            u64::from(chunk.iter().map(|&cell| u16::from(cell == 1)).sum::<u16>());
    }
    census
}

/// Sets a bit for each free cell. The last few cells of a grid are border, and are left out.
fn mark_free(cells: &[u8], set: &mut [u64]) {
    const TAKEN_BITS: u64 = u64::from_le_bytes([TAKEN_BIT; 8]);
    // The product gathers the top bit of each byte into the top byte.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    for (eights, word) in cells.as_chunks::<8>().0.chunks(8).zip(set) {
        let byte =
            |eight: &[u8; 8]| (!u64::from_le_bytes(*eight) & TAKEN_BITS).wrapping_mul(GATHER) >> 56;
        *word = eights
            .iter()
            .rfold(0, |bits, eight| bits << 8 | byte(eight));
    }
}
