//! How a search spreads over the board, recorded while the search runs.
//!
//! A search may expand millions of nodes, so the record is sparse. A *frame* is a picture of one
//! expansion. Each of the first expansions has a frame, and later ones have fewer and fewer.
//!
//! A *cell* is a block of squares. For each cell, the record has only the moments at which its
//! count of expanded nodes reached a power of 4.

use super::Game;
use super::chase::{Chase, Landing, PawnSet};
use super::search::{Counters, Expansion, path_to};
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
    /// For each level, and each cell row by row: when the cell reached that level.
    ///
    /// Level 0 means that a stored node has a knight in the cell. Level k + 1 means that 4^k
    /// expanded nodes have one. The time is the count of expanded nodes at the first frame that
    /// shows the level. If no frame shows it, the time is later than the last frame.
    pub levels: Vec<Vec<Option<u64>>>,
}

/// A search, as it is about to expand a node.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The work done so far.
    pub counters: Counters,
    /// The turns that lead to the node: its g.
    pub depth: u32,
    /// The estimate of A*'s heuristic for the node: its h.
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

/// Writes what a search does into a [`Spread`].
pub struct Recorder<'a> {
    chase: &'a Chase<'a>,
    spread: &'a mut Spread,
    /// The cell of each square.
    cells: Vec<u16>,
    /// After n expansions, the gap to the next frame is 1 + n / `density`.
    density: u64,
    /// The nodes expanded when the next frame is due.
    due: u64,
    /// For each cell, the expanded nodes with a knight in it.
    counts: Vec<u64>,
    /// The depth of each stored node.
    depths: Vec<u32>,
    /// The depth of the next node to be stored.
    next_depth: u32,
}

impl<'a> Recorder<'a> {
    pub fn new(chase: &'a Chase<'a>, spread: &'a mut Spread) -> Self {
        let board = chase.game.board();
        let side = spread.cell_side;
        let across = board.cols().div_ceil(side);
        let cell = |square: Square| (square.row - 1) / side * across + (square.col - 1) / side;
        let squares_in_frame = chase.game.knights.len() * TRAIL + chase.tracks.len();
        let mut recorder = Self {
            chase,
            cells: board.squares().map(|square| cell(square) as u16).collect(),
            density: (20_000 / squares_in_frame as u64).min(500),
            due: 0,
            counts: vec![0; spread.levels[0].len()],
            depths: Vec::new(),
            next_depth: 0,
            spread,
        };
        recorder.store(chase.starts().into_iter());
        recorder
    }

    fn cell(&self, knight: Landing) -> usize {
        self.cells[self.chase.game.board().index(knight.square)].into()
    }

    /// Notes that a node with these `knights` is stored.
    #[inline(never)]
    pub fn store(&mut self, knights: impl Iterator<Item = Landing>) {
        self.depths.push(self.next_depth);
        for knight in knights {
            let cell = self.cell(knight);
            self.spread.levels[0][cell].get_or_insert(self.due);
        }
    }

    /// Notes that a node with these `knights` and pawns `left` is about to be expanded. `routes`
    /// reads the knights' squares off a path.
    #[inline(never)]
    pub fn expand<State: Copy>(
        &mut self,
        expansion: Expansion<State>,
        knights: impl Iterator<Item = Landing>,
        left: PawnSet,
        routes: impl FnOnce(&[State]) -> Vec<Vec<Square>>,
    ) {
        let depth = self.depths[expansion.node];
        self.next_depth = depth + 1;
        if expansion.counters.expanded == self.due {
            let path = path_to(
                expansion.node as u32,
                expansion.states,
                expansion.parents,
                TRAIL,
            );
            let mut pawns = Vec::new();
            left.for_each(|pawn| {
                pawns.push(self.chase.track(pawn).places(depth)[depth as usize % 2])
            });
            self.spread.frames.push(Frame {
                counters: expansion.counters,
                depth,
                estimate: expansion.estimate,
                trails: routes(&path),
                pawns,
            });
            self.due += 1 + self.due / self.density;
        }
        for knight in knights {
            let cell = self.cell(knight);
            self.counts[cell] += 1;
            let count = self.counts[cell];
            if count.is_power_of_two() && count.ilog2().is_multiple_of(2) {
                let level = 1 + count.ilog(4) as usize;
                if level == self.spread.levels.len() {
                    self.spread.levels.push(vec![None; self.counts.len()]);
                }
                self.spread.levels[level][cell] = Some(self.due);
            }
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
                let (cutoff, megabytes) = (250, 1024);
                let limits = Limits { cutoff, megabytes };
                let (solution, spread) = game.solve_recorded(&search, limits, &Progress::default());
                assert_eq!(solution, game.solve(search.clone(), limits));
                let spread = spread.unwrap();
                let estimate = search.heuristic().and_then(|h| game.estimate(h));
                assert_eq!(spread.frames.len() as u64, solution.counters.expanded);
                assert_eq!(spread.frames[0].estimate, estimate);

                let mut counts = [0; 49];
                for (expanded, frame) in (0..).zip(&spread.frames) {
                    for (cell, &count) in counts.iter().enumerate() {
                        let firsts = spread.levels[1..].iter().filter_map(|level| level[cell]);
                        let passed = [1, 4, 16, 64].partition_point(|&least| least <= count);
                        assert_eq!(firsts.filter(|&at| at <= expanded).count(), passed);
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
