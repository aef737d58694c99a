//! Counting the paths that start at a square and stay on free ones.
//!
//! The plain way is to visit each path, and tiny counts are made so. A larger count has three
//! steps:
//!
//! 1. [`subgraph`] extracts the reachable squares from the board as a small graph.
//! 2. [`ordering`] puts the edges in order. The *frontier* is the set of vertices that have both
//!    decided and undecided edges. A good order keeps the frontier narrow.
//! 3. [`frontier`] decides for each edge in turn whether the path uses it. Partial paths that look
//!    the same on the frontier are merged. So the cost grows with the width of the frontier, not
//!    with the number of paths.
//!
//! Step 3 keeps its states in a hash table, and needs no preparation. The table of a wide frontier
//! would outgrow the cache. So a wide frontier goes to the *sweep* of
//! [`tour::count`](crate::tour::count). The sweep takes some milliseconds to number all states, and
//! then fills plain arrays on every thread.
//!
//! Often the caller only needs to know that the count passes a limit. Any part of the graph with
//! enough paths proves that, and a part with a narrow frontier is cheap. So we first drop edges to
//! keep the frontier narrow. Then we widen the frontier until the limit is passed or no edge is
//! dropped.

mod estimate;
mod frontier;
mod ordering;
mod subgraph;

use super::grid::PaddedGrid;
use super::position::Position;
use crate::tour::count::{Resources, paths_along};
pub use estimate::guess;
use frontier::FrontierCounter;
use ordering::{BeamSearch, EdgeOrder};
pub use subgraph::CAPACITY;
use subgraph::{ROOT, Subgraph};

/// The most memory of one count.
pub const MEGABYTES: u64 = 500;

/// An order that costs this much or more goes to the sweep.
const SWEPT_COST: f32 = 3e4;

/// The sweep of an order that costs more than this is unlikely to fit in memory.
const HOPELESS_COST: f32 = 1.5e4 * MEGABYTES as f32;

/// About the factor by which one more square on the path lowers the cost.
const SHRINKING: f32 = 1.4;

/// The most moves that are made before the next attempt to count.
const MOST_LEVELS: usize = 16;

/// A subgraph is too large to count. It holds the number of moves to make before the next attempt.
struct TooLarge(usize);

/// A square on the path that [`PathCounter::paths`] follows to split a count into smaller counts.
struct Level {
    cell: usize,
    /// The moves from `cell` whose paths are not counted yet, with a bit for each move index.
    moves: u32,
    /// The number of moves to make before the next attempt to count.
    wait: usize,
}

/// Below this guess, visiting each path is cheaper than planning how to count the paths.
const FEW_PATHS: u64 = 2_000;

/// Counts paths, and keeps its buffers from one count to the next.
#[derive(Default)]
pub struct PathCounter {
    subgraph: Subgraph,
    beam_search: BeamSearch,
    frontier: FrontierCounter,
    /// The calls that the attempt made before this count. They are used only to report progress.
    pub earlier_calls: u64,
}

impl PathCounter {
    /// The number of paths that leave the taken `cell` by one of `moves`, a set of move indices.
    /// If there are more than `limit`, the answer is `limit + 1`.
    pub fn paths(&mut self, position: &mut Position, cell: usize, moves: u32, limit: u64) -> u64 {
        let grid = position.grid();
        let mut levels = vec![Level {
            cell,
            moves,
            wait: 0,
        }];
        let mut paths = 0u64;
        while let Some(level) = levels.last_mut() {
            if level.moves == 0 || paths > limit {
                let cell = level.cell;
                levels.pop();
                if !levels.is_empty() {
                    position.leave(cell);
                }
            } else if level.wait == 0 {
                self.subgraph.extract(position, level.cell, level.moves);
                match self.paths_in_subgraph(grid, limit - paths) {
                    Ok(more) => {
                        paths = paths.saturating_add(more);
                        level.moves = 0;
                    }
                    Err(TooLarge(wait)) => level.wait = wait,
                }
                grid.setup()
                    .note_calls(self.earlier_calls + paths.min(limit));
            } else {
                let cell = grid.target(level.cell, level.moves.trailing_zeros() as usize);
                let wait = std::mem::take(&mut level.wait) - 1;
                level.moves &= level.moves - 1;
                position.enter(cell);
                let moves = position.free_moves(cell);
                levels.push(Level { cell, moves, wait });
                paths += 1;
            }
        }
        paths.min(limit + 1)
    }

    /// Whether some free square is shown to be out of reach from `cell`, if the first move is one
    /// of `moves`. The answer is false if too many squares are in reach to tell.
    pub fn is_disconnected(&mut self, position: &Position, cell: usize, moves: u32) -> bool {
        self.subgraph.extract(position, cell, moves);
        self.subgraph.is_whole && self.subgraph.len() <= position.remaining()
    }

    /// The paths from the subgraph's root, or some number above `limit`.
    fn paths_in_subgraph(&mut self, grid: &PaddedGrid, limit: u64) -> Result<u64, TooLarge> {
        let guess = self.subgraph.guess();
        let is_whole = self.subgraph.is_whole;
        let too_large = Err(TooLarge(MOST_LEVELS));
        if guess.min(limit as f64) < FEW_PATHS as f64 {
            let budget = limit.min(8 * FEW_PATHS);
            let paths = self.subgraph.walk(budget);
            let is_exact = paths <= budget;
            if paths > limit || is_exact && is_whole {
                return Ok(paths);
            }
            if is_exact {
                return too_large;
            }
        }
        if guess > limit as f64 / 2.0 || !is_whole {
            for width in 3..=frontier::MAX_WIDTH {
                let order = self.beam_search.narrow(&self.subgraph, width);
                // A failed attempt costs a third of the next, and guesses often fall short.
                if order.guess() < limit as f64 / 8.0 && !order.is_complete {
                    continue;
                }
                let paths = self.paths_in_order(grid, &order, limit)?;
                if paths > limit || order.is_complete && is_whole {
                    return Ok(paths);
                }
                if order.is_complete {
                    return too_large;
                }
            }
        }
        if !is_whole {
            return too_large;
        }
        let order = self.beam_search.complete(&self.subgraph);
        self.paths_in_order(grid, &order, limit)
    }

    /// The paths from the root that use only the edges of `order`, or some number above `limit`.
    fn paths_in_order(
        &mut self,
        grid: &PaddedGrid,
        order: &EdgeOrder,
        limit: u64,
    ) -> Result<u64, TooLarge> {
        if order.cost < SWEPT_COST && order.width <= frontier::MAX_WIDTH {
            return Ok(self.frontier.count(&order.edges, limit));
        }
        let mut levels = 1;
        let mut cost = order.cost;
        while cost > HOPELESS_COST && levels < MOST_LEVELS {
            cost /= SHRINKING;
            levels += 1;
        }
        if levels > 1 {
            return Err(TooLarge(levels));
        }
        self.swept_paths(grid, order).ok_or(TooLarge(1))
    }

    /// Counts the paths along `order` with the sweep. `None` if the sweep does not fit in memory.
    fn swept_paths(&self, grid: &PaddedGrid, order: &EdgeOrder) -> Option<u64> {
        let vertices = &order.vertices;
        let mut places = [0; CAPACITY];
        for (place, &vertex) in vertices.iter().enumerate() {
            places[vertex] = place;
        }
        let place = |vertex: u8| places[usize::from(vertex)];
        let edges = Vec::from_iter(order.edges.iter().map(|&(a, b)| (place(a), place(b))));
        let square = |vertex| grid.square(self.subgraph.cells[vertex]);
        let squares = vertices.iter().copied().map(square).collect();
        let paths = paths_along(
            squares,
            &edges,
            square(ROOT),
            &Resources::with_memory(MEGABYTES),
        );
        Some(paths.ok()?.try_into().unwrap_or(u64::MAX))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{MoveGraph, Piece};
    use crate::seed::Seed;
    use crate::tour::fast::tests::any_board;
    use crate::tour::{MAX_CUTOFF, Search, Setup};

    /// The paths from `cell`, itself included, as the sum of the counts `depth` moves on.
    fn in_parts(position: &mut Position, cell: usize, depth: usize) -> u64 {
        position.enter(cell);
        let (grid, free_moves) = (position.grid(), position.free_moves(cell));
        let onward = match depth {
            0 => PathCounter::default().paths(position, cell, free_moves, MAX_CUTOFF),
            _ => subgraph::members(free_moves.into())
                .map(|index| in_parts(position, grid.target(cell, index), depth - 1))
                .sum(),
        };
        position.leave(cell);
        1 + onward
    }

    fn from_each_square(board: &str, squares: usize, depth: usize) -> Vec<u64> {
        let graph = MoveGraph::new(board.parse().unwrap(), Piece::knight());
        let setup = Setup::new(graph, "fixed".parse().unwrap(), Search::Greedy, 1).unwrap();
        let grid = PaddedGrid::new(&setup);
        let mut cells = grid.fresh_cells().to_vec();
        let mut position = Position::new(&grid, &mut cells);
        let starts = setup.graph().board().squares().take(squares);
        starts
            .map(|start| in_parts(&mut position, grid.cell(start), depth))
            .collect()
    }

    /// The figure follows from OEIS A289204.
    #[test]
    fn the_search_trees_of_5x5_have_their_known_size() {
        assert_eq!(from_each_square("5", 25, 0).iter().sum::<u64>(), 38_010_697);
    }

    #[test]
    fn the_sweep_and_the_hash_table_count_the_paths_that_walking_does() {
        let mut stream = Seed::new(21).stream();
        let mut counter = PathCounter::default();
        let mut most = 0;
        for _ in 0..150 {
            let piece = stream
                .choose(&["knight", "0,1", "0,1+1,1", "camel"])
                .parse();
            let graph = MoveGraph::new(any_board(&mut stream, 7), piece.unwrap());
            let setup = Setup::new(graph, "fixed".parse().unwrap(), Search::Greedy, 1).unwrap();
            let grid = PaddedGrid::new(&setup);
            let mut cells = grid.fresh_cells().to_vec();
            let mut position = Position::new(&grid, &mut cells);
            let mut root = None;
            while root.is_none() || position.edges() > 45 {
                let cell = *stream.choose(&Vec::from_iter(position.free_cells()));
                position.enter(cell);
                root = Some(cell);
            }
            let root = root.unwrap();
            let moves = position.free_moves(root) & (stream.bits() | stream.bits()) as u32;
            if moves == 0 {
                continue;
            }
            counter.subgraph.extract(&position, root, moves);
            let walked = counter.subgraph.walk(u64::MAX);
            let order = counter.beam_search.complete(&counter.subgraph);
            assert_eq!(counter.swept_paths(&grid, &order), Some(walked));
            assert_eq!(counter.frontier.count(&order.edges, MAX_CUTOFF), walked);
            most = most.max(walked);
        }
        assert!(most > 100_000, "{most}");
    }

    #[test]
    fn counts_too_large_to_walk_equal_the_sum_of_their_parts() {
        for board in ["3x20", "4x12", "5x8"] {
            let whole = from_each_square(board, 1, 0);
            assert!((1 << 32..MAX_CUTOFF).contains(&whole[0]), "{board}");
            assert_eq!(whole, from_each_square(board, 1, 2), "{board}");
        }
    }
}
