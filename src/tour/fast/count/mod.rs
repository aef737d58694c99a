//! Counting the paths that start at a square and stay on free ones.
//!
//! The plain way is to walk them, one call each. That is kept for tiny counts. For the rest:
//!
//! 1. [`subgraph`] extracts the reachable squares from the board as a small graph.
//! 2. [`ordering`] lists its edges so that few vertices are ever half done: the *frontier*.
//! 3. [`frontier`] decides the edges in that order, and merges all partial choices that look the
//!    same from the frontier. Its cost grows with the frontier's width, not with the count.
//!
//! A caller that only asks whether a limit is passed is served by any subgraph with enough paths,
//! and one with a narrow frontier is cheap. So edges are dropped to keep the frontier narrow, and
//! it is widened until the limit is passed or no edge is dropped.

mod estimate;
mod frontier;
mod ordering;
mod subgraph;

use super::position::Position;
pub use estimate::guess;
use frontier::Frontier;
use ordering::BeamSearch;
pub use subgraph::CAPACITY;
use subgraph::Subgraph;

/// After a subgraph proves too large to count, the levels that are walked before the next attempt.
const LEVELS_BETWEEN_ATTEMPTS: usize = 16;

/// Below this guess, walking the paths is cheaper than planning how to count them.
const FEW_PATHS: u64 = 2_000;

/// Counts paths, and keeps its buffers from one count to the next.
#[derive(Default)]
pub struct Counter {
    subgraph: Subgraph,
    beam_search: BeamSearch,
    frontier: Frontier,
}

impl Counter {
    /// The number of paths that leave the taken `cell` by one of `moves`, a set of move indices.
    /// If there are more than `limit`, the answer is `limit + 1`.
    pub fn paths(&mut self, position: &mut Position, cell: usize, moves: u32, limit: u64) -> u64 {
        let grid = position.grid();
        // Each level is a cell, its moves still to count, and the levels until the next attempt.
        let (mut levels, mut paths) = (vec![(cell, moves, 0)], 0u64);
        while let Some((from, moves, wait)) = levels.last_mut() {
            if *moves == 0 || paths > limit {
                let from = *from;
                levels.pop();
                if !levels.is_empty() {
                    position.leave(from);
                }
                continue;
            }
            if *wait == 0 {
                self.subgraph.extract(position, *from, *moves);
                match self.paths_in_subgraph(limit - paths) {
                    Some(more) => (paths, *moves) = (paths.saturating_add(more), 0),
                    None => *wait = LEVELS_BETWEEN_ATTEMPTS,
                }
                continue;
            }
            let child = grid.target(*from, moves.trailing_zeros() as usize);
            let child_wait = std::mem::take(wait) - 1;
            *moves &= *moves - 1;
            position.enter(child);
            levels.push((child, position.free_moves(child), child_wait));
            paths += 1;
        }
        paths.min(limit + 1)
    }

    /// Whether it is plain that some free square cannot be reached from `cell` by way of `moves`.
    pub fn is_disconnected(&mut self, position: &Position, cell: usize, moves: u32) -> bool {
        self.subgraph.extract(position, cell, moves);
        self.subgraph.is_whole() && self.subgraph.len() <= position.remaining()
    }

    /// The paths from the subgraph's root, or some number above `limit`; `None` if it is too large.
    fn paths_in_subgraph(&mut self, limit: u64) -> Option<u64> {
        let (guess, is_whole) = (self.subgraph.guess(), self.subgraph.is_whole());
        if guess.min(limit as f64) < FEW_PATHS as f64 {
            let budget = limit.min(8 * FEW_PATHS);
            match self.subgraph.walk(budget) {
                paths if paths > limit => return Some(paths),
                paths if paths <= budget => return is_whole.then_some(paths),
                _ => {}
            }
        }
        if guess > limit as f64 / 2.0 || !is_whole {
            for width in 3..=frontier::MAX_WIDTH {
                let order = self.beam_search.narrow(&self.subgraph, width);
                // A failed attempt costs a third of the next, and guesses often fall short.
                if order.guess() < limit as f64 / 8.0 && !order.is_complete() {
                    continue;
                }
                match self.frontier.count(&order.edges, limit)? {
                    paths if paths > limit => return Some(paths),
                    paths if order.is_complete() => return is_whole.then_some(paths),
                    _ => {}
                }
            }
        }
        let order = is_whole.then(|| self.beam_search.complete(&self.subgraph));
        let order = order.filter(|order| order.width <= frontier::MAX_WIDTH)?;
        self.frontier.count(&order.edges, limit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{MoveGraph, Piece};
    use crate::tour::fast::grid::PaddedGrid;
    use crate::tour::{MAX_CUTOFF, Search, Setup};

    /// The paths from `cell`, itself included, as the sum of the counts `depth` moves on.
    fn in_parts(position: &mut Position, cell: usize, depth: usize) -> u64 {
        position.enter(cell);
        let (grid, free_moves) = (position.grid(), position.free_moves(cell));
        let onward = match depth {
            0 => Counter::default().paths(position, cell, free_moves, MAX_CUTOFF),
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
    fn counts_too_large_to_walk_equal_the_sum_of_their_parts() {
        for board in ["3x20", "4x12", "5x8"] {
            let whole = from_each_square(board, 1, 0);
            assert!((1 << 32..MAX_CUTOFF).contains(&whole[0]), "{board}");
            assert_eq!(whole, from_each_square(board, 1, 2), "{board}");
        }
    }
}
