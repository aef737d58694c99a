//! How a search spreads over the board, recorded by listening to it as it runs.
//!
//! A search may expand millions of nodes. The record has a frame for each of the first, and then
//! ever fewer; for each cell of the board it has only the moments at which its count of expanded
//! nodes passed a power of 4.

use std::cell::RefCell;
use std::ops::ControlFlow;

use super::Game;
use super::chase::Chase;
use super::search::{Counters, Expansion, StateSpace};
use super::space::Turns;
use crate::board::Square;

/// The most cells along a side of the board.
const MOST_CELLS: u32 = 100;

/// The most squares of a knight's route that a frame holds.
const TRAIL: usize = 30;

/// How a search spread.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spread {
    /// The side, in squares, of the cells in which nodes are counted.
    pub cell_side: u32,
    /// Some of the expansions, in order.
    pub frames: Vec<Frame>,
    /// For each level, and each cell in reading order: the nodes expanded at the first frame that
    /// shows the cell at that level, or any later count if only the search's end does.
    ///
    /// Level 0 is a knight there in a stored node, and level k + 1 in 4^k expanded nodes.
    pub levels: Vec<Vec<Option<u64>>>,
}

/// A search, as it is about to expand a node.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The work done so far.
    pub counters: Counters,
    /// The turns that lead to the node: its g.
    pub depth: u32,
    /// What A*'s heuristic made of it: its h.
    pub estimate: Option<u32>,
    /// For each knight, the last squares of its route to the node.
    pub trails: Vec<Vec<Square>>,
    /// Where the pawns stand that are left.
    pub pawns: Vec<Square>,
}

impl Spread {
    pub(super) fn new(game: &Game) -> Self {
        let board = game.board();
        let cell_side = board.rows().max(board.cols()).div_ceil(MOST_CELLS);
        let cells = board.rows().div_ceil(cell_side) * board.cols().div_ceil(cell_side);
        Self {
            cell_side,
            frames: Vec::new(),
            levels: vec![vec![None; cells as usize]],
        }
    }
}

/// The game's state space, which writes what a search does with it into a [`Spread`].
pub struct Recorder<'a, const WORDS: usize> {
    chase: &'a Chase<'a>,
    turns: &'a Turns<'a, WORDS>,
    /// The cell of each square.
    cells: Vec<u16>,
    /// Frames lie this fraction of the nodes so far apart, so the first so many all have one.
    density: u64,
    tally: RefCell<Tally<'a>>,
}

struct Tally<'a> {
    spread: &'a mut Spread,
    /// The nodes expanded when the next frame is due.
    due: u64,
    /// For each cell, the expanded nodes with a knight in it.
    counts: Vec<u64>,
    /// The depth of each node, and that which the next to be stored will have.
    depths: Vec<u32>,
    next_depth: u32,
}

impl<'a, const WORDS: usize> Recorder<'a, WORDS> {
    pub fn new(chase: &'a Chase<'a>, turns: &'a Turns<'a, WORDS>, spread: &'a mut Spread) -> Self {
        let (board, side) = (chase.game.board(), spread.cell_side);
        let across = board.cols().div_ceil(side);
        let cell = |square: Square| (square.row - 1) / side * across + (square.col - 1) / side;
        let squares_in_frame = chase.game.knights.len() * TRAIL + chase.tracks.len();
        let tally = Tally {
            due: 0,
            counts: vec![0; spread.levels[0].len()],
            depths: Vec::new(),
            next_depth: 0,
            spread,
        };
        let recorder = Self {
            chase,
            turns,
            cells: board.squares().map(|square| cell(square) as u16).collect(),
            density: (20_000 / squares_in_frame as u64).min(500),
            tally: RefCell::new(tally),
        };
        recorder.on_store(&turns.start());
        recorder
    }

    fn cells_of(&self, state: &[u64; WORDS]) -> impl Iterator<Item = usize> {
        let board = self.chase.game.board();
        let knights = self.turns.knights(state);
        knights.map(|knight| usize::from(self.cells[board.index(knight.square)]))
    }

    fn frame(&self, expansion: Expansion<[u64; WORDS]>, depth: u32) -> Frame {
        let parent = |&node: &usize| (node > 0).then(|| expansion.parents[node] as usize);
        let ancestry =
            Vec::from_iter(std::iter::successors(Some(expansion.node), parent).take(TRAIL));
        let mut trails = vec![Vec::new(); self.chase.game.knights.len()];
        for &node in ancestry.iter().rev() {
            for (trail, knight) in trails
                .iter_mut()
                .zip(self.turns.knights(&expansion.states[node]))
            {
                trail.push(knight.square);
            }
        }
        let square = |pawn| self.chase.tracks[usize::from(pawn)].places(depth)[depth as usize % 2];
        let state = &expansion.states[expansion.node];
        let mut pawns = Vec::new();
        self.turns
            .with_pawns(state, |left| left.for_each(|pawn| pawns.push(square(pawn))));
        Frame {
            counters: expansion.counters,
            depth,
            estimate: expansion.estimate,
            trails,
            pawns,
        }
    }
}

impl<const WORDS: usize> StateSpace for Recorder<'_, WORDS> {
    type State = [u64; WORDS];

    fn start(&self) -> Self::State {
        self.turns.start()
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        self.turns.is_goal(state)
    }

    fn successors(
        &self,
        state: &Self::State,
        visit: impl FnMut(Self::State) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.turns.successors(state, visit)
    }

    fn numbering(&self, state: &Self::State) -> Option<(u64, u64)> {
        self.turns.numbering(state)
    }

    fn observe(&self, counters: Counters, lower_bound: u32) {
        self.turns.observe(counters, lower_bound);
    }

    fn on_expand(&self, expansion: Expansion<Self::State>) {
        let tally = &mut *self.tally.borrow_mut();
        let depth = tally.depths[expansion.node];
        tally.next_depth = depth + 1;
        if expansion.counters.expanded == tally.due {
            tally.spread.frames.push(self.frame(expansion, depth));
            tally.due += 1 + tally.due / self.density;
        }
        for cell in self.cells_of(&expansion.states[expansion.node]) {
            tally.counts[cell] += 1;
            let count = tally.counts[cell];
            if count.is_power_of_two() && count.ilog2().is_multiple_of(2) {
                let level = 1 + count.ilog(4) as usize;
                let levels = &mut tally.spread.levels;
                if level == levels.len() {
                    levels.push(vec![None; tally.counts.len()]);
                }
                levels[level][cell] = Some(tally.due);
            }
        }
    }

    fn on_store(&self, state: &Self::State) {
        let tally = &mut *self.tally.borrow_mut();
        tally.depths.push(tally.next_depth);
        for cell in self.cells_of(state) {
            tally.spread.levels[0][cell].get_or_insert(tally.due);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::game::search::Limits;
    use crate::game::{Game, Motion, Progress, Search};
    use crate::seed::Seed;

    #[test]
    fn a_record_changes_nothing_and_its_frames_follow_the_rules() {
        for (seed, (_, motion)) in (1..7).zip(Motion::ALL.into_iter().cycle()) {
            let knights = 1 + seed as usize % 2;
            let game =
                Game::random(&"7".parse().unwrap(), knights, 3, motion, Seed::new(seed)).unwrap();
            for search in ["bfs", "dfs", "astar:farthest"] {
                let search: Search = search.parse().unwrap();
                let limits = Limits {
                    cutoff: 250,
                    ..Limits::default()
                };
                let (solution, spread) = game.solve_recorded(&search, limits, &Progress::default());
                assert_eq!(solution, game.solve(search.clone(), limits));
                let spread = spread.unwrap();
                assert_eq!(spread.frames.len() as u64, solution.counters.expanded);
                assert_eq!(
                    spread.frames[0].estimate,
                    search.heuristic().and_then(|h| game.estimate(h))
                );

                let mut counts = [0; 49];
                for (expanded, frame) in (0..).zip(&spread.frames) {
                    for (cell, &count) in counts.iter().enumerate() {
                        let levels = spread.levels[1..].iter();
                        let shown =
                            levels.filter(|level| level[cell].is_some_and(|at| at <= expanded));
                        assert_eq!(
                            shown.count(),
                            [1, 4, 16, 64].partition_point(|&least| least <= count)
                        );
                    }
                    for trail in &frame.trails {
                        let cell = game.board().index(trail[trail.len() - 1]);
                        assert!(spread.levels[0][cell].unwrap() <= expanded);
                        counts[cell] += 1;
                    }
                    if (frame.depth as usize) < super::TRAIL {
                        let position = game.replay(&frame.trails).last().unwrap();
                        assert_eq!(position.turn, frame.depth);
                        assert!(position.pawns.iter().flatten().eq(&frame.pawns));
                    }
                }
            }
        }
    }
}
