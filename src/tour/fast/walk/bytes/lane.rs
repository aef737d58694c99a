//! One walk in progress.

use std::rc::Rc;

use super::state::WalkState;
use super::targets::{Layout, Place};
use crate::board::MAX_MOVES;
use crate::expression::BLOCK;
use crate::tour::fast::grid::TAKEN_BIT;
use crate::tour::fast::walk::job::{Descent, LastCall, Walk};
use crate::tour::fast::walk::style::{Packing, Style};
use crate::tour::fast::walk::tables::Pattern;
use crate::tour::rules::chance::Chance;

/// A word for each move, in blocks.
pub type Words = [[u16; BLOCK]; MAX_MOVES / BLOCK];

/// A walk, with all that its moves need. The fields that every move reads come first, so that they
/// share few cache lines.
#[repr(C, align(64))]
pub struct Lane<'a> {
    /// The cell that the next step enters. A stuck lane stays on its last cell, which is taken.
    pub(super) at: *mut u8,
    pub(super) chance: Chance,
    /// The tables that the packing reads. The first two are indexed by the address of a cell.
    pub(super) ranks: *const u64,
    pub(super) pattern_of_cell: *const u32,
    pub(super) patterns: *const Pattern,
    /// The cell on which the move order changes, if any.
    pub(super) switch: *const u8,
    /// Each move's rank in the move order, or in the last shuffle.
    pub(super) ties: Words,
    pub(super) layout: Layout,
    /// The cell of each move's target, in the high byte of the move's word.
    pub(super) targets: Words,
    /// The moves that are tied for best under the keys so far, with a bit for each move index.
    pub(super) best: u32,
    /// The walk. Its `cell` and `chance` are not updated while it is in the lane.
    pub(super) state: WalkState<'a>,
}

impl<'a> Lane<'a> {
    /// A lane that continues the walk in `state`.
    ///
    /// # Panics
    /// If the walk was prepared for another `style`.
    pub fn new(state: WalkState<'a>, style: &Style) -> Self {
        assert!(state.prepared.style() == style, "another style");
        let mut lane = Self {
            at: std::ptr::null_mut(),
            chance: state.chance,
            ranks: std::ptr::null(),
            pattern_of_cell: std::ptr::null(),
            patterns: std::ptr::null(),
            switch: std::ptr::null(),
            ties: Words::default(),
            layout: Layout::new(&state.prepared.grid),
            targets: Words::default(),
            best: 0,
            state,
        };
        lane.take_up(style);
        lane
    }

    /// Replaces the lane's walk with `next`, and reuses the memory of the old cells.
    ///
    /// # Panics
    /// If the next walk was prepared for another `style`.
    pub fn restart(&mut self, next: &Walk<'a>, style: &Style) {
        let prepared = &next.phases[0].prepared;
        if !Rc::ptr_eq(&self.state.prepared, prepared) {
            assert!(prepared.style() == style, "another style");
            self.layout = Layout::new(&prepared.grid);
        }
        let cells = std::mem::take(&mut self.state.cells);
        let mut trail = std::mem::take(&mut self.state.trail);
        trail.clear();
        self.state = WalkState {
            trail,
            ..WalkState::of(next, cells)
        };
        self.take_up(style);
    }

    /// Points the lane at the cells and tables of its walk.
    fn take_up(&mut self, style: &Style) {
        let state = &mut self.state;
        let prepared = &state.prepared;
        let fresh_cells = prepared.grid.fresh_cells();
        assert!(fresh_cells[state.cell] < TAKEN_BIT, "off the board");
        assert!(state.cells[state.cell] < TAKEN_BIT);
        let first = state.cells.as_mut_ptr();
        self.at = first.wrapping_add(state.cell);
        self.chance = state.chance;
        match style.packing {
            Packing::Square | Packing::DegreeAndSquare => {
                self.ranks = prepared.ranks().as_ptr().wrapping_sub(first.addr());
            }
            Packing::ByDegree => {
                let table = prepared.ranks_by_degree();
                self.patterns = table.patterns.as_ptr();
                self.pattern_of_cell = table.pattern_of_cell.as_ptr().wrapping_sub(first.addr());
            }
            Packing::Nothing | Packing::Degree | Packing::Lookahead => {}
        }
        self.read_schedule(style);
    }

    /// Changes the move order, if the lane has come to the square for that.
    pub fn follow_schedule(&mut self, style: &Style) {
        if self.at.cast_const() == self.switch {
            let square = self.state.prepared.grid.square(self.cell());
            self.state.schedule.reach(square);
            self.read_schedule(style);
        }
    }

    fn read_schedule(&mut self, style: &Style) {
        let WalkState {
            prepared,
            cells,
            schedule,
            ..
        } = &self.state;
        if !style.shuffles {
            for (rank, index) in (0..).zip(schedule.order().indices()) {
                self.ties.as_flattened_mut()[index] = rank;
            }
        }
        let address = |square| cells.as_ptr().wrapping_add(prepared.grid.cell(square));
        self.switch = schedule.next_switch().map_or(std::ptr::null(), address);
    }

    #[inline(always)]
    pub(super) fn place(&self) -> Place {
        Place {
            cell: self.at,
            down: self.layout.down,
            up: self.layout.up,
        }
    }

    #[inline(always)]
    pub(super) fn cell(&self) -> usize {
        self.at.addr() - self.state.cells.as_ptr().addr()
    }

    #[inline(always)]
    pub(super) fn is_tied(&self) -> bool {
        self.best & self.best.wrapping_sub(1) != 0
    }

    /// Records the move to `at`. Returns whether the move order switches there.
    #[inline(always)]
    pub(super) fn track(&mut self, move_index: u8) -> bool {
        self.state.trail.push(move_index);
        self.at.cast_const() == self.switch
    }

    /// Whether the last step found no free square.
    #[inline]
    pub fn is_stuck(&self) -> bool {
        self.state.cells[self.cell()] >= TAKEN_BIT
    }

    /// The descent of a stuck lane. The lane must be restarted before it moves again.
    pub fn descent(&mut self) -> Descent<'_> {
        self.state.trail.pop();
        let end = LastCall {
            cell: self.cell(),
            chance: self.chance.first_childs_parent(),
            trail: &self.state.trail,
        };
        Descent {
            calls: self.state.calls,
            end: Some((&mut self.state.cells, end)),
        }
    }

    /// The walk as it stands. If it is stuck, its cell is the last that it entered.
    pub fn into_state(self) -> WalkState<'a> {
        WalkState {
            cell: self.cell(),
            chance: self.chance,
            ..self.state
        }
    }
}

/// A set of lanes, with a bit for each index. Adding to a list would need a store, and later loads
/// would wait for that store.
#[derive(Clone, Copy, Default)]
pub struct LaneSet(u32);

impl LaneSet {
    pub const CAPACITY: usize = u32::BITS as usize;

    #[inline(always)]
    pub fn add_if(&mut self, is_in: bool, index: usize) {
        self.0 |= u32::from(is_in) << index;
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Iterator for LaneSet {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let first = self.0.trailing_zeros() as usize;
        if self.is_empty() {
            return None;
        }
        self.0 &= self.0 - 1;
        Some(first)
    }
}
