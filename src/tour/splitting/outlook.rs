//! Inspects a walk between two stages: whether it can still become a tour, and how promising it is.

use std::ops::Range;

use multiversion::multiversion;

use crate::tour::fast::{PaddedGrid, TAKEN_BIT};

/// One flood fill may update this many words, times the side of the board. On a long thin board a
/// fill advances slowly. Without this limit it would cost far more than the moves.
const FILL_STEPS_PER_SIDE: usize = 128;

/// What is known of a walk that may still become a tour.
#[derive(Clone, Debug)]
pub struct Outlook {
    /// The edges among the free cells.
    pub edges: u64,
    /// The range of blocks that have a free cell. A block is 64 cells.
    blocks: Range<usize>,
}

/// Inspects the walks of one grid. Its sets have a bit for each cell.
pub struct Inspector {
    offsets: Vec<isize>,
    /// The number of empty words at each end of a set, so that no move leads outside the set.
    margin: usize,
    free: Vec<u64>,
    reached: Vec<u64>,
    /// The words that have a free cell which is not yet reached.
    unfinished: Vec<usize>,
    most_fill_steps: usize,
}

impl Inspector {
    pub fn new(grid: &PaddedGrid) -> Self {
        let lengths = grid.offsets().iter().map(|offset| offset.unsigned_abs());
        let margin = lengths.max().unwrap_or_default() / 64 + 2;
        let words = grid.fresh_cells().len().div_ceil(64) + 2 * margin;
        let side = grid.board().square_count().isqrt();
        Self {
            offsets: grid.offsets().to_vec(),
            margin,
            free: vec![0; words],
            reached: vec![0; words],
            unfinished: Vec::new(),
            most_fill_steps: FILL_STEPS_PER_SIDE * side,
        }
    }

    /// The outlook of a walk that has not been looked at.
    pub fn unknown(&self) -> Outlook {
        Outlook {
            edges: 0,
            blocks: 0..self.free.len() - 2 * self.margin,
        }
    }

    /// Whether some free cell is a move from `cell`.
    pub fn has_exit(&self, cells: &[u8], cell: usize) -> bool {
        self.neighbours(cells, cell)
            .any(|degree| degree < TAKEN_BIT)
    }

    /// The outlook of a walk that stands on the cell `at`. `earlier` is the walk's last outlook.
    ///
    /// Returns `None` if the walk is hopeless: two free cells could each only be the last square,
    /// or some free cell is found to be out of reach.
    pub fn outlook(&mut self, cells: &[u8], at: usize, earlier: &Outlook) -> Option<Outlook> {
        let Range { start, end } = earlier.blocks;
        let stretch = &cells[64 * start..cells.len().min(64 * end)];
        let totals = degree_totals(stretch);
        let enterable = self.neighbours(cells, at).filter(|&degree| degree == 1);
        if totals.of_degree_one - enterable.count() as u64 >= 2 {
            return None;
        }
        let words = self.margin + start..self.margin + end;
        self.free.fill(0);
        mark_free(stretch, &mut self.free[words.clone()]);
        self.unfinished.clear();
        self.unfinished
            .extend(words.filter(|&word| self.free[word] != 0));
        let first = self.unfinished.first()? - self.margin;
        let last = self.unfinished.last()? - self.margin;
        let outlook = Outlook {
            edges: totals.degrees / 2,
            blocks: first..last + 1,
        };
        self.may_reach_all(at).then_some(outlook)
    }

    fn neighbours(&self, cells: &[u8], cell: usize) -> impl Iterator<Item = u8> {
        (self.offsets.iter()).map(move |&offset| cells[cell.wrapping_add_signed(offset)])
    }

    /// Whether every free cell may be in reach from `at`. This is a flood fill, 64 cells at a time,
    /// in sweeps that go down and up the board in turn.
    ///
    /// If the fill takes too many steps, it gives up and answers true.
    fn may_reach_all(&mut self, at: usize) -> bool {
        self.reached.fill(0);
        for offset in &self.offsets {
            let bit = (64 * self.margin + at).wrapping_add_signed(*offset);
            self.reached[bit / 64] |= self.free[bit / 64] & 1 << (bit % 64);
        }
        let mut has_spread = true;
        let mut steps = 0;
        while has_spread && !self.unfinished.is_empty() {
            steps += self.unfinished.len();
            if steps > self.most_fill_steps {
                return true;
            }
            has_spread = false;
            self.unfinished.retain(|&word| {
                let free = self.free[word];
                let reached = spread_into(word, free, &self.reached, &self.offsets);
                has_spread |= reached != self.reached[word];
                self.reached[word] = reached;
                reached != free
            });
            self.unfinished.reverse();
        }
        self.unfinished.is_empty()
    }
}

/// The `free` cells of `word` that are `reached` already, or that are one move from such a cell.
#[inline]
fn spread_into(word: usize, free: u64, reached: &[u64], offsets: &[isize]) -> u64 {
    let mut bits = reached[word];
    for &offset in offsets {
        bits |= window(reached, (64 * word).wrapping_add_signed(offset)) & free;
        // Inside the region, the first move or two reach every cell.
        if bits == free {
            break;
        }
    }
    bits
}

/// The 64 bits of `set` from `first` on.
#[inline]
fn window(set: &[u64], first: usize) -> u64 {
    let pair = &set[first / 64..][..2];
    ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (first % 64)) as u64
}

#[derive(Default)]
struct DegreeTotals {
    /// The sum of the free cells' degrees.
    degrees: u64,
    of_degree_one: u64,
}

#[multiversion(targets("x86_64+avx2"))]
fn degree_totals(cells: &[u8]) -> DegreeTotals {
    let mut totals = DegreeTotals::default();
    // The sums of a short chunk fit 16 bits, so a vector holds many of them.
    for chunk in cells.chunks(512) {
        let degree = |&cell: &u8| u16::from(cell.cast_signed().max(0).cast_unsigned());
        totals.degrees += u64::from(chunk.iter().map(degree).sum::<u16>());
        totals.of_degree_one +=
            u64::from(chunk.iter().map(|&cell| u16::from(cell == 1)).sum::<u16>());
    }
    totals
}

/// Sets a bit for each free cell. The last few cells of a grid are border, and are left out.
fn mark_free(cells: &[u8], set: &mut [u64]) {
    const TAKEN_BITS: u64 = u64::from_le_bytes([TAKEN_BIT; 8]);
    // The product gathers the top bit of each byte into the top byte.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    let bits = |eights: &[[u8; 8]]| {
        let byte =
            |eight: &[u8; 8]| (!u64::from_le_bytes(*eight) & TAKEN_BITS).wrapping_mul(GATHER) >> 56;
        eights
            .iter()
            .rfold(0, |bits, eight| bits << 8 | byte(eight))
    };
    let (blocks, rest) = cells.as_chunks::<8>().0.as_chunks::<8>();
    for (block, word) in blocks.iter().zip(&mut *set) {
        *word = bits(block);
    }
    if let Some(last) = set.get_mut(blocks.len()) {
        *last = bits(rest);
    }
}
