//! Greedy walks that can be paused, looked at, copied and resumed.

use std::rc::Rc;

use super::bytes::lane::{self, Lane};
use super::job::{Prepared, Walk};
use super::processor::Processor;
use super::style::Style;
use crate::tour::attempt::Attempt;
use crate::tour::chance::Chance;
use crate::tour::fast::grid::{PaddedGrid, TAKEN, TAKEN_BIT};
use crate::tour::fast::position::Position;
use crate::tour::squirrel_cull::Schedule;
use crate::tour::variable::Node;
use crate::tour::{Run, Setup};

/// Starts and moves the greedy walks of one setup, on one thread.
pub struct Walker<'a> {
    prepared: Rc<Prepared<'a>>,
}

/// A greedy walk between two moves.
#[derive(Clone)]
pub struct GreedyWalk {
    run: Run,
    cells: Vec<u8>,
    cell: usize,
    /// The number of the move that led there, from 1; or 0 at the start.
    last_move: usize,
    chance: Chance,
    schedule: Schedule,
    calls: u64,
    is_stuck: bool,
}

impl<'a> Walker<'a> {
    pub fn new(setup: &'a Setup) -> Self {
        Self {
            prepared: Rc::new(Prepared::new(setup)),
        }
    }

    /// The layout of every walk's cells.
    pub fn grid(&self) -> &PaddedGrid<'a> {
        &self.prepared.grid
    }

    /// The walk of `run`, after its first call.
    pub fn start(&self, run: &Run) -> GreedyWalk {
        let (grid, setup) = (self.grid(), self.grid().setup());
        setup.assert_fits(run);
        let mut walk = GreedyWalk {
            run: *run,
            cells: grid.fresh_cells().to_vec(),
            cell: 0,
            last_move: 0,
            chance: setup.chance(run),
            schedule: setup.schedule(run),
            calls: 1,
            is_stuck: false,
        };
        walk.enter(grid, grid.cell(run.start));
        walk
    }

    /// Moves each walk `moves` times, or until it is stuck. This walker must have started them.
    pub fn advance(&mut self, walks: &mut [GreedyWalk], moves: u64) {
        let setup = self.grid().setup();
        let mut going: Vec<_> = walks.iter_mut().filter(|walk| !walk.is_stuck).collect();
        match Style::of(setup).filter(|style| !style.tracks && moves > 0) {
            Some(style) => going
                .chunks_mut(12)
                .for_each(|walks| self.advance_in_lanes(walks, style, moves)),
            None => going
                .iter_mut()
                .for_each(|walk| self.advance_alone(walk, moves)),
        }
    }

    fn advance_in_lanes(&self, walks: &mut [&mut GreedyWalk], style: Style, moves: u64) {
        let grid = self.grid();
        let style = Style {
            tracks: true,
            ..style
        };
        let mut walks: Vec<_> = walks.iter_mut().collect();
        let mut lanes = Vec::new();
        for walk in &mut walks {
            let mut lane = Lane::default();
            let job = Walk {
                index: 0,
                prepared: self.prepared.clone(),
                run: &walk.run,
                attempt: Attempt::first(grid.setup(), &walk.run),
            };
            lane.start(&job, style);
            lane.set_schedule(&walk.schedule, grid);
            assert_eq!(lane.cells.len(), walk.cells.len());
            std::mem::swap(&mut lane.cells, &mut walk.cells);
            // A lane's step begins by entering its square.
            (lane.at, lane.chance) = (walk.cell, walk.chance);
            lane.cells[lane.at] = 0;
            for index in 0..grid.offsets().len() {
                lane.cells[grid.target(lane.at, index)] += 1;
            }
            lanes.push(lane);
        }
        let mut made = 0;
        while !lanes.is_empty() {
            let most = (moves - made) as usize;
            #[expect(unsafe_code, reason = "the kernel checks no bounds")]
            // SAFETY: Every lane was started in this style.
            let rounds = unsafe { lane::advance(&mut lanes, style, Processor::detect(), most) };
            made += rounds as u64;
            for index in (0..lanes.len()).rev() {
                if !lanes[index].is_stuck() && made < moves {
                    continue;
                }
                let (mut lane, walk) = (lanes.swap_remove(index), walks.swap_remove(index));
                walk.calls += made;
                if lane.is_stuck() {
                    let (_, end) = lane.descent(0).end.expect("the lane is tracked");
                    (walk.cell, walk.chance) = (end.cell, end.chance);
                    (walk.cells, walk.is_stuck) = (lane.cells, true);
                    walk.calls -= 1;
                } else {
                    (walk.cells, walk.chance) = (lane.cells, lane.chance);
                    walk.enter(grid, lane.at);
                }
            }
        }
    }

    fn advance_alone(&self, walk: &mut GreedyWalk, moves: u64) {
        let grid = self.grid();
        let mut position = Position::new(grid, &mut walk.cells);
        for _ in 0..moves {
            let order = walk.schedule.order();
            let node = Node {
                start: grid.cell(walk.run.start),
                here: walk.cell,
                last_move: walk.last_move,
                chance: walk.chance,
            };
            let sorted = self.prepared.sorter.moves(&position, &node, &order);
            let Some(index) = sorted.get(0) else { break };
            (walk.cell, walk.chance) = (grid.target(walk.cell, index), walk.chance.child(0));
            walk.schedule.reach(grid.square(walk.cell));
            walk.last_move = index + 1;
            walk.calls += 1;
            position.enter(walk.cell);
        }
        walk.is_stuck = position.free_moves(walk.cell) == 0;
    }
}

impl GreedyWalk {
    /// Becomes a copy of `other`, a walk of the same walker, in the memory that it has.
    pub fn copy_from(&mut self, other: &Self) {
        let mut cells = std::mem::take(&mut self.cells);
        cells.clone_from(&other.cells);
        *self = Self {
            cells,
            schedule: other.schedule.clone(),
            ..*other
        };
    }

    /// Replaces the chance of the current call, from which that of all later ones follows.
    pub fn set_chance(&mut self, chance: Chance) {
        self.chance = chance;
    }

    /// The squares that it has entered, the start included.
    pub fn calls(&self) -> u64 {
        self.calls
    }

    /// Whether it has no move left, as is so at the end of a tour too.
    pub fn is_stuck(&self) -> bool {
        self.is_stuck
    }

    /// The cell on which the piece stands. It is taken.
    pub fn cell(&self) -> usize {
        self.cell
    }

    /// The degree of each free cell. Every other has [`TAKEN_BIT`] set.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    fn enter(&mut self, grid: &PaddedGrid, cell: usize) {
        (self.cell, self.is_stuck) = (cell, true);
        self.cells[cell] = TAKEN;
        for index in 0..grid.offsets().len() {
            let target = &mut self.cells[grid.target(cell, index)];
            *target -= 1;
            self.is_stuck &= *target >= TAKEN_BIT;
        }
    }
}
