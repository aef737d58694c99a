//! What the walker is given, and what it hands back.

use std::cell::OnceCell;
use std::rc::Rc;

use super::ranks;
use crate::tour::attempt::Attempt;
use crate::tour::chance::Chance;
use crate::tour::fast::grid::PaddedGrid;
use crate::tour::fast::sorter::MoveSorter;
use crate::tour::{Run, Setup};

/// What the walks of one setup share. Its tables are made on first use.
pub struct Prepared<'a> {
    pub grid: PaddedGrid<'a>,
    pub sorter: MoveSorter<'a>,
    ranks: OnceCell<Rc<[u64]>>,
    #[cfg(target_arch = "x86_64")]
    pub planes: OnceCell<super::planes::Planes>,
}

impl<'a> Prepared<'a> {
    pub fn new(setup: &'a Setup) -> Self {
        Self {
            grid: PaddedGrid::new(setup),
            sorter: MoveSorter::new(setup),
            ranks: OnceCell::new(),
            #[cfg(target_arch = "x86_64")]
            planes: OnceCell::new(),
        }
    }

    /// The ranks of each cell's targets.
    pub fn ranks(&self) -> Rc<[u64]> {
        let tabulate = || ranks::tabulate(&self.grid, &self.sorter);
        self.ranks.get_or_init(tabulate).clone()
    }
}

/// A run for the walker.
pub struct Walk<'a> {
    /// Its index in the batch.
    pub index: usize,
    pub prepared: Rc<Prepared<'a>>,
    pub run: &'a Run,
    /// The attempt whose first descent it is.
    pub attempt: Attempt,
}

impl<'a> Walk<'a> {
    pub fn grid(&self) -> &PaddedGrid<'a> {
        &self.prepared.grid
    }
}

/// A first descent that has run out of moves.
pub struct Descent<'a> {
    pub calls: u64,
    /// The cells as it left it, and its last call. A greedy run needs neither.
    pub end: Option<(&'a mut [u8], End<'a>)>,
}

/// The last call of a descent.
pub struct End<'a> {
    pub cell: usize,
    pub chance: Chance,
    /// The index of each move that led there.
    pub trail: &'a [u8],
}
