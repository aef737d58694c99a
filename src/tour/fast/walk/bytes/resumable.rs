//! Greedy walks that can be paused, looked at, copied and resumed.

use std::rc::Rc;

use super::lanes::Lanes;
use super::state::WalkState;
use crate::tour::fast::grid::{PaddedGrid, TAKEN, TAKEN_BIT};
use crate::tour::fast::walk::job::PreparedSetup;
use crate::tour::fast::walk::processor::Processor;
use crate::tour::plain::attempt::Attempt;
use crate::tour::rules::chance::Chance;
use crate::tour::{Run, Setup};

/// Starts and moves the greedy walks of one setup, on one thread. It does not prune.
pub struct Walker<'a> {
    prepared: Rc<PreparedSetup<'a>>,
    lanes: Lanes<'a>,
}

/// A greedy walk between two moves. It keeps the grid on which it was started.
#[derive(Clone)]
pub struct GreedyWalk<'a> {
    /// The walk has already entered the cell of this state, except while the walk is in a lane.
    state: WalkState<'a>,
    is_stuck: bool,
}

impl<'a> Walker<'a> {
    pub fn new(setup: &'a Setup, processor: Processor) -> Self {
        let prepared = Rc::new(PreparedSetup::new(setup, usize::MAX, false));
        let lanes = Lanes::new(prepared.style(), processor);
        Self { prepared, lanes }
    }

    /// The layout of the cells of every walk that it starts.
    pub fn grid(&self) -> &PaddedGrid<'a> {
        &self.prepared.grid
    }

    /// The walk of `run`, after its first call.
    pub fn start(&self, run: &Run) -> GreedyWalk<'a> {
        let setup = self.grid().setup();
        setup.assert_fits(run);
        let chance = Attempt::first(setup, run).chance;
        let mut walk = GreedyWalk {
            state: WalkState::new(&self.prepared, run, chance, Vec::new()),
            is_stuck: false,
        };
        walk.enter();
        walk
    }

    /// Moves each walk `moves` times, or until it is stuck.
    ///
    /// # Panics
    /// If a walk comes from a walker of another style.
    pub fn advance(&mut self, walks: &mut [GreedyWalk<'a>], moves: u64) {
        let mut going = Vec::from_iter(walks.iter_mut().filter(|walk| !walk.is_stuck));
        let width = self.lanes.width_for(going.len());
        for walks in going.chunks_mut(width.max(1)) {
            self.advance_together(walks, moves);
        }
    }

    fn advance_together(&mut self, walks: &mut [&mut GreedyWalk<'a>], mut moves: u64) {
        let mut walks = Vec::from_iter(walks);
        for walk in &mut walks {
            self.lanes.push(walk.lend());
        }
        while !walks.is_empty() {
            moves -= self.lanes.advance(moves);
            for index in (0..walks.len()).rev() {
                let is_stuck = self.lanes.is_stuck(index);
                if moves > 0 && !is_stuck {
                    continue;
                }
                let walk = walks.swap_remove(index);
                walk.is_stuck = is_stuck;
                walk.state = self.lanes.swap_remove(index);
                if !is_stuck {
                    walk.enter();
                }
            }
        }
    }
}

impl<'a> GreedyWalk<'a> {
    /// Makes this walk a copy of `other`, and reuses its memory.
    pub fn copy_from(&mut self, other: &Self) {
        let mut cells = std::mem::take(&mut self.state.cells);
        cells.clone_from(&other.state.cells);
        self.state = other.state.with_cells(cells);
        self.is_stuck = other.is_stuck;
    }

    /// Replaces the chance of the current call. The chance of every later call follows from it.
    pub fn set_chance(&mut self, chance: Chance) {
        self.state.chance = chance;
    }

    /// The squares that it has entered, the start included.
    pub fn calls(&self) -> u64 {
        self.state.calls
    }

    /// Whether the walk has no move left. That is also true at the end of a tour.
    pub fn is_stuck(&self) -> bool {
        self.is_stuck
    }

    /// The cell on which the piece stands. It is taken.
    pub fn cell(&self) -> usize {
        self.state.cell
    }

    /// The degree of each free cell. Every other cell has [`TAKEN_BIT`] set.
    pub fn cells(&self) -> &[u8] {
        &self.state.cells
    }

    fn enter(&mut self) {
        let state = &mut self.state;
        let grid = &state.prepared.grid;
        state.cells[state.cell] = TAKEN;
        self.is_stuck = true;
        for index in 0..grid.offsets().len() {
            let target = &mut state.cells[grid.target(state.cell, index)];
            *target -= 1;
            self.is_stuck &= *target >= TAKEN_BIT;
        }
        state.calls += 1;
    }

    /// Hands the cells over for a lane. It first undoes [`Self::enter`], because a lane's step
    /// begins by entering the square.
    fn lend(&mut self) -> WalkState<'a> {
        let state = &mut self.state;
        let grid = &state.prepared.grid;
        let mut cells = std::mem::take(&mut state.cells);
        cells[state.cell] = 0;
        for index in 0..grid.offsets().len() {
            cells[grid.target(state.cell, index)] += 1;
        }
        state.calls -= 1;
        state.with_cells(cells)
    }
}
