//! Greedy walks that can be paused, looked at, copied and resumed.

use std::rc::Rc;

use super::bytes::{self, Lane, Progress};
use super::job::{Prepared, Walk};
use super::processor::Processor;
use super::style::Style;
use crate::expression::Columns;
use crate::tour::attempt::Attempt;
use crate::tour::chance::Chance;
use crate::tour::fast::grid::{PaddedGrid, TAKEN, TAKEN_BIT};
use crate::tour::{Run, Setup};

/// Starts and moves the greedy walks of one setup, on one thread. It does not prune.
pub struct Walker<'a> {
    prepared: Rc<Prepared<'a>>,
    style: Style,
    pub(super) processor: Processor,
    columns: Columns,
}

/// A greedy walk between two moves.
#[derive(Clone)]
pub struct GreedyWalk {
    /// Its cell is entered already, except while a lane has it.
    progress: Progress,
    is_stuck: bool,
}

impl<'a> Walker<'a> {
    pub fn new(setup: &'a Setup) -> Self {
        let walks = usize::MAX;
        Self {
            prepared: Rc::new(Prepared::new(setup, walks)),
            style: Style::new(setup, walks, false).0,
            processor: Processor::chosen(),
            columns: Columns::default(),
        }
    }

    /// The layout of every walk's cells.
    pub fn grid(&self) -> &PaddedGrid<'a> {
        &self.prepared.grid
    }

    /// The walk of `run`, after its first call.
    pub fn start(&self, run: &Run) -> GreedyWalk {
        let setup = self.grid().setup();
        setup.assert_fits(run);
        let job = Walk {
            index: 0,
            prepared: self.prepared.clone(),
            run,
            attempt: Attempt::first(setup, run),
        };
        let mut walk = GreedyWalk {
            progress: bytes::begin(&job, Vec::new()),
            is_stuck: false,
        };
        walk.enter(self.grid());
        walk
    }

    /// Moves each walk `moves` times, or until it is stuck. This walker must have started them.
    pub fn advance(&mut self, walks: &mut [GreedyWalk], moves: u64) {
        let mut going = Vec::from_iter(walks.iter_mut().filter(|walk| !walk.is_stuck));
        let lanes = bytes::lane_count(going.len(), &self.style);
        for walks in going.chunks_mut(lanes.max(1)) {
            self.advance_together(walks, moves);
        }
    }

    fn advance_together(&mut self, walks: &mut [&mut GreedyWalk], mut moves: u64) {
        let (grid, style) = (&self.prepared.grid, &self.style);
        let mut walks = Vec::from_iter(walks);
        let to_lane = |walk: &mut GreedyWalk| Lane::new(&self.prepared, style, walk.lend(grid));
        let mut lanes = Vec::from_iter(walks.iter_mut().map(|walk| to_lane(walk)));
        while !lanes.is_empty() {
            #[expect(unsafe_code, reason = "the lanes check no bounds")]
            // SAFETY: Every lane took up its walk in this style, which is that of the setup.
            let rounds = unsafe {
                bytes::advance(&mut lanes, style, self.processor, &mut self.columns, moves)
            };
            moves -= rounds;
            for index in (0..lanes.len()).rev() {
                lanes[index].follow_schedule(style);
                if moves > 0 && !lanes[index].is_stuck() {
                    continue;
                }
                let (lane, walk) = (lanes.swap_remove(index), walks.swap_remove(index));
                walk.is_stuck = lane.is_stuck();
                walk.progress = lane.into_progress();
                if !walk.is_stuck {
                    walk.enter(grid);
                }
            }
        }
    }
}

impl GreedyWalk {
    /// Becomes a copy of `other`, a walk of the same walker, in the memory that it has.
    pub fn copy_from(&mut self, other: &Self) {
        let mut cells = std::mem::take(&mut self.progress.cells);
        cells.clone_from(&other.progress.cells);
        self.progress = other.with_cells(cells);
        self.is_stuck = other.is_stuck;
    }

    /// Replaces the chance of the current call, from which that of all later ones follows.
    pub fn set_chance(&mut self, chance: Chance) {
        self.progress.chance = chance;
    }

    /// The squares that it has entered, the start included.
    pub fn calls(&self) -> u64 {
        self.progress.calls
    }

    /// Whether it has no move left, as is so at the end of a tour too.
    pub fn is_stuck(&self) -> bool {
        self.is_stuck
    }

    /// The cell on which the piece stands. It is taken.
    pub fn cell(&self) -> usize {
        self.progress.cell
    }

    /// The degree of each free cell. Every other has [`TAKEN_BIT`] set.
    pub fn cells(&self) -> &[u8] {
        &self.progress.cells
    }

    fn with_cells(&self, cells: Vec<u8>) -> Progress {
        Progress {
            cells,
            schedule: self.progress.schedule.clone(),
            ..self.progress
        }
    }

    fn enter(&mut self, grid: &PaddedGrid) {
        let Progress { cells, cell, .. } = &mut self.progress;
        cells[*cell] = TAKEN;
        self.is_stuck = true;
        for index in 0..grid.offsets().len() {
            let target = &mut cells[grid.target(*cell, index)];
            *target -= 1;
            self.is_stuck &= *target >= TAKEN_BIT;
        }
        self.progress.calls += 1;
    }

    /// Gives up the cells, with [`Self::enter`] undone: a lane's step begins by entering.
    fn lend(&mut self, grid: &PaddedGrid) -> Progress {
        let mut cells = std::mem::take(&mut self.progress.cells);
        cells[self.cell()] = 0;
        for index in 0..grid.offsets().len() {
            cells[grid.target(self.cell(), index)] += 1;
        }
        self.progress.calls -= 1;
        self.with_cells(cells)
    }
}
