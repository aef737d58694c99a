//! What the walker is given, and what it hands back.

use std::cell::OnceCell;
use std::rc::Rc;

use super::style::{self, Style};
use super::tables::{self, RanksByDegree};
use crate::tour::fast::grid::PaddedGrid;
use crate::tour::fast::sorter::MoveSorter;
use crate::tour::plain::attempt::Attempt;
use crate::tour::rules::chance::Chance;
use crate::tour::{Run, Setup};

/// What the walks of one setup share. Its tables are made on first use.
pub struct PreparedSetup<'a> {
    pub grid: PaddedGrid<'a>,
    pub sorter: MoveSorter<'a>,
    style: Style,
    parts: Vec<Vec<f64>>,
    ranks: OnceCell<Rc<[u64]>>,
    ranks_by_degree: OnceCell<RanksByDegree>,
    #[cfg(target_arch = "x86_64")]
    pub planes: OnceCell<super::planes::Planes>,
}

impl<'a> PreparedSetup<'a> {
    /// Prepares for `walks` walks. If `tracks` is true, their moves are recorded.
    pub fn new(setup: &'a Setup, walks: usize, tracks: bool) -> Self {
        let grid = PaddedGrid::new(setup);
        let (style, parts) = Style::new(setup, walks, tracks);
        Self {
            parts: Vec::from_iter(parts.iter().map(|part| tables::values(&grid, part))),
            grid,
            style,
            sorter: MoveSorter::new(setup),
            ranks: OnceCell::new(),
            ranks_by_degree: OnceCell::new(),
            #[cfg(target_arch = "x86_64")]
            planes: OnceCell::new(),
        }
    }

    /// The style of its walks. They must not be made in another style, which would read other
    /// tables.
    pub fn style(&self) -> &Style {
        &self.style
    }

    /// The values of each [part](super::input) that the later keys read.
    #[inline(always)]
    pub fn parts(&self) -> &[Vec<f64>] {
        &self.parts
    }

    /// The ranks of each cell's targets, by the leading keys that depend on the square alone.
    pub fn ranks(&self) -> Rc<[u64]> {
        let tabulate = || tables::ranks(&self.grid, &style::around_degree(&self.sorter.terms));
        self.ranks.get_or_init(tabulate).clone()
    }

    /// The ranks of each cell's targets by the first key, which must use only `degree` and the
    /// square.
    pub fn ranks_by_degree(&self) -> &RanksByDegree {
        let key = &self.grid.setup().heuristic().keys()[0];
        (self.ranks_by_degree).get_or_init(|| tables::ranks_by_degree(&self.grid, key))
    }
}

/// A range of a walk's calls that all use the same keys. It begins where the phase before it ends.
pub struct Phase<'a> {
    pub last_call: u64,
    pub prepared: Rc<PreparedSetup<'a>>,
}

/// A run for the walker.
pub struct Walk<'a> {
    /// The index of the run in its batch.
    pub index: usize,
    /// The tables for the whole heuristic. A phase may have other tables, for simpler keys.
    pub prepared: Rc<PreparedSetup<'a>>,
    pub phases: Rc<[Phase<'a>]>,
    pub run: &'a Run,
    /// The attempt that this walk begins.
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
    /// The cells as the descent left them, and its last call. A greedy run needs neither.
    pub end: Option<(&'a mut [u8], LastCall<'a>)>,
}

/// The last call of a descent.
pub struct LastCall<'a> {
    pub cell: usize,
    pub chance: Chance,
    /// The index of each move that led there.
    pub trail: &'a [u8],
}
