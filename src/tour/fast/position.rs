//! The free squares of a search in progress, and quick tests that show that no tour is left.

use super::grid::{PaddedGrid, TAKEN, TAKEN_BIT};
use crate::board::{MoveGraph, Square};
use crate::tour::rules::variable::SearchState;

/// A grid of degrees, and running totals over its free cells.
pub struct Position<'a> {
    grid: &'a PaddedGrid<'a>,
    cells: &'a mut [u8],
    /// The free cells of each parity.
    free: [usize; 2],
    /// The sum of the degrees of all free cells.
    degrees: usize,
    /// For each parity, the sum of [`dead_end`] over the free cells.
    dead_ends: [DeadEnds; 2],
    changes_colour: bool,
}

/// Two counts in one number, so that one addition updates both. The high half counts the cells of
/// degree 0, and the low half counts the cells of degree 1.
type DeadEnds = u64;

const ISOLATED: DeadEnds = 1 << 32;

/// What a cell with this value adds to the [`DeadEnds`].
#[inline(always)]
fn dead_end(cell: u8) -> DeadEnds {
    static DEAD_ENDS: [DeadEnds; 256] = {
        let mut dead_ends = [0; 256];
        (dead_ends[0], dead_ends[1]) = (ISOLATED, 1);
        dead_ends
    };
    DEAD_ENDS[usize::from(cell)]
}

impl<'a> Position<'a> {
    /// The position in `cells`, which must be laid out as `grid` is.
    pub fn new(grid: &'a PaddedGrid<'a>, cells: &'a mut [u8]) -> Self {
        let mut free = [0; 2];
        let mut degrees = 0;
        let mut dead_ends = [0; 2];
        // The groups are so small that their sums fit 16 bits. So the sums compile to vector
        // instructions.
        for group in cells.as_chunks::<2>().0.chunks(1_024) {
            for parity in 0..2 {
                let sum = |term: fn(u8) -> u8| {
                    let cell = |pair: &[u8; 2]| (u16::from_le_bytes(*pair) >> (8 * parity)) as u8;
                    group
                        .iter()
                        .map(|pair| u16::from(term(cell(pair))))
                        .sum::<u16>()
                };
                free[parity] += usize::from(sum(|cell| (cell < TAKEN_BIT).into()));
                degrees += usize::from(sum(|cell| if cell < TAKEN_BIT { cell } else { 0 }));
                dead_ends[parity] += dead_end(0) * DeadEnds::from(sum(|cell| (cell == 0).into()))
                    + dead_end(1) * DeadEnds::from(sum(|cell| (cell == 1).into()));
            }
        }
        let changes_colour = grid.piece().changes_colour();
        Self {
            grid,
            cells,
            free,
            degrees,
            dead_ends,
            changes_colour,
        }
    }

    #[inline]
    pub fn grid(&self) -> &'a PaddedGrid<'a> {
        self.grid
    }

    /// The number of free squares.
    #[inline]
    pub fn remaining(&self) -> usize {
        self.free[0] + self.free[1]
    }

    /// The number of moves between two free squares.
    #[inline]
    pub fn edges(&self) -> usize {
        self.degrees / 2
    }

    #[inline]
    pub fn is_free(&self, cell: usize) -> bool {
        self.cells[cell] < TAKEN_BIT
    }

    /// The free neighbours of a free cell.
    #[inline]
    pub fn degree(&self, cell: usize) -> u8 {
        self.cells[cell]
    }

    /// The moves from `cell` to a free one, as a set of bits by move index.
    #[inline]
    pub fn free_moves(&self, cell: usize) -> u32 {
        let is_free_move = |offset: &isize| self.is_free(cell.wrapping_add_signed(*offset));
        let offsets = self.grid.offsets().iter().rev();
        offsets.fold(0, |free_moves, offset| {
            free_moves << 1 | u32::from(is_free_move(offset))
        })
    }

    /// Takes the free `cell`.
    #[inline]
    pub fn enter(&mut self, cell: usize) {
        let degree = std::mem::replace(&mut self.cells[cell], TAKEN);
        self.free[cell % 2] -= 1;
        self.degrees -= 2 * usize::from(degree);
        self.dead_ends[cell % 2] = self.dead_ends[cell % 2].wrapping_sub(dead_end(degree));
        self.adjust_neighbours(cell, -1);
    }

    /// Frees `cell`, which must be the last one taken.
    #[inline]
    pub fn leave(&mut self, cell: usize) {
        let degree = self.adjust_neighbours(cell, 1);
        self.cells[cell] = degree;
        self.free[cell % 2] += 1;
        self.degrees += 2 * usize::from(degree);
        self.dead_ends[cell % 2] = self.dead_ends[cell % 2].wrapping_add(dead_end(degree));
    }

    /// Adds `change` to the degree of each neighbour of `cell`. Returns the number of free
    /// neighbours.
    #[inline(always)]
    fn adjust_neighbours(&mut self, cell: usize, change: i8) -> u8 {
        let mut free = 0;
        let mut gained = 0u64;
        for &offset in self.grid.offsets() {
            let neighbour = &mut self.cells[cell.wrapping_add_signed(offset)];
            let before = *neighbour;
            *neighbour = before.wrapping_add_signed(change);
            gained = gained
                .wrapping_add(dead_end(*neighbour))
                .wrapping_sub(dead_end(before));
            free += u8::from(before < TAKEN_BIT);
        }
        // If the piece changes colour, the neighbours have the other parity. If it does not, this
        // total may be the wrong one. That does no harm, because then only the sum of both totals
        // is read.
        self.dead_ends[1 - cell % 2] = self.dead_ends[1 - cell % 2].wrapping_add(gained);
        free
    }

    /// The numbers of free squares of degree 0 and of degree 1.
    #[inline]
    pub fn low_degree_counts(&self) -> [usize; 2] {
        let both = self.dead_ends[0].wrapping_add(self.dead_ends[1]);
        [(both / ISOLATED) as usize, (both % ISOLATED) as usize]
    }

    /// The free cells, in order.
    pub fn free_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&cell| self.is_free(cell))
    }

    /// Whether a quick test shows that entering the free `cell` leads to no tour of the kind
    /// wanted. The path began on `start`.
    #[inline]
    pub fn is_hopeless(&self, cell: usize, start: usize) -> bool {
        self.cannot_cover(cell) || self.grid.setup().is_closed() && self.cannot_close(cell, start)
    }

    /// Whether a quick test shows that a path through `cell` cannot end next to `start`. A free
    /// square of degree 1, other than `cell`, must be the last square.
    fn cannot_close(&self, cell: usize, start: usize) -> bool {
        if self.remaining() == 1 {
            return !self.grid.joins(cell, start);
        }
        let is_end_forced = self.low_degree_counts()[1] > usize::from(self.degree(cell) == 1);
        let may_end = |last: usize| last != cell && (!is_end_forced || self.degree(last) == 1);
        !self.unvisited_neighbours(start).any(may_end)
    }

    /// Whether a quick test shows that no path from the free `cell` covers all the free squares.
    ///
    /// Every other square needs a way in, and all but the last square need a way out. If the piece
    /// changes colour, the colours along the path alternate. That fixes the colour of the last
    /// square.
    #[inline]
    fn cannot_cover(&self, cell: usize) -> bool {
        let same = cell % 2;
        let other = 1 - same;
        // A cell of degree 0 adds far more than 1, so it fails each test below.
        let same_ends = self.dead_ends[same].wrapping_sub(dead_end(self.cells[cell]));
        let other_ends = self.dead_ends[other];
        if !self.changes_colour {
            return same_ends.wrapping_add(other_ends) > 1;
        }
        match self.free[same].wrapping_sub(self.free[other]) {
            0 => same_ends > 0 || other_ends > 1,
            1 => same_ends > 1 || other_ends > 0,
            _ => true,
        }
    }
}

impl SearchState for Position<'_> {
    type Place = usize;

    fn graph(&self) -> &MoveGraph {
        self.grid.graph()
    }

    fn square(&self, cell: usize) -> Square {
        self.grid.square(cell)
    }

    fn visited_count(&self) -> usize {
        self.graph().board().square_count() - self.remaining()
    }

    #[inline]
    fn unvisited_neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        let offsets = self.grid.offsets().iter();
        let neighbours = offsets.map(move |&offset| cell.wrapping_add_signed(offset));
        neighbours.filter(|&neighbour| self.is_free(neighbour))
    }

    #[inline]
    fn degree(&self, cell: usize) -> usize {
        self.cells[cell].into()
    }
}
