//! The state of one walk, together with the grid that it belongs to.

use std::rc::Rc;

use crate::board::Square;
use crate::tour::Run;
use crate::tour::fast::walk::job::{PreparedSetup, Walk};
use crate::tour::rules::chance::Chance;
use crate::tour::rules::squirrel_cull::Schedule;

/// A walk that has chosen its next square, and not yet entered it.
#[derive(Clone)]
pub struct WalkState<'a> {
    /// The grid and the tables of its setup. `cells` began as a copy of that grid.
    pub prepared: Rc<PreparedSetup<'a>>,
    pub cells: Vec<u8>,
    pub cell: usize,
    pub chance: Chance,
    pub schedule: Schedule,
    pub start: Square,
    /// The number of squares that the walk has entered.
    pub calls: u64,
    /// The number of the move that chose `cell`, from 1. It is 0 at the start. Only the later keys
    /// read it, and only a move in stages updates it.
    pub last_move: usize,
    /// The index of each move so far, if its style tracks them.
    pub trail: Vec<u8>,
}

impl<'a> WalkState<'a> {
    /// The walk of `run` before its first call, which reuses the memory of `cells`.
    pub fn new(
        prepared: &Rc<PreparedSetup<'a>>,
        run: &Run,
        chance: Chance,
        mut cells: Vec<u8>,
    ) -> Self {
        let grid = &prepared.grid;
        grid.fresh_cells().clone_into(&mut cells);
        Self {
            prepared: prepared.clone(),
            cells,
            cell: grid.cell(run.start),
            chance,
            schedule: grid.setup().schedule(run),
            start: run.start,
            calls: 0,
            last_move: 0,
            trail: Vec::new(),
        }
    }

    /// `walk` before its first call, which reuses the memory of `cells`.
    pub fn of(walk: &Walk<'a>, cells: Vec<u8>) -> Self {
        Self::new(
            &walk.phases[0].prepared,
            walk.run,
            walk.attempt.chance,
            cells,
        )
    }

    /// Goes on with the tables of another phase.
    ///
    /// # Panics
    /// If the tables are for another board or piece.
    pub fn switch_to(&mut self, prepared: &Rc<PreparedSetup<'a>>) {
        let (old, new) = (self.prepared.grid.setup(), prepared.grid.setup());
        assert!(old.graph() == new.graph(), "another grid");
        self.prepared = prepared.clone();
    }

    /// A copy that has these `cells`, and no trail.
    pub fn with_cells(&self, cells: Vec<u8>) -> Self {
        Self {
            prepared: self.prepared.clone(),
            cells,
            schedule: self.schedule.clone(),
            trail: Vec::new(),
            ..*self
        }
    }
}
