//! The fewest knight's moves between two squares of a rectangle.

use std::cell::OnceCell;
use std::collections::VecDeque;

use crate::board::{MoveGraph, Square};

/// Stands for the distance between squares that no moves join. Sums of thousands do not overflow.
pub const UNREACHABLE: u32 = 1 << 19;

/// If both sides are at least this long, a formula gives every distance.
const WIDE: u32 = 5;

pub struct Distances {
    graph: MoveGraph,
    /// On a narrow board, each square's distances to all others, found when first asked for.
    searched: Vec<OnceCell<Vec<u16>>>,
}

impl Distances {
    pub fn new(graph: &MoveGraph) -> Self {
        let board = graph.board();
        let is_narrow = board.rows().min(board.cols()) < WIDE;
        Self {
            graph: graph.clone(),
            searched: vec![OnceCell::new(); if is_narrow { board.area() } else { 0 }],
        }
    }

    #[inline]
    pub fn between(&self, from: Square, to: Square) -> u32 {
        if !self.searched.is_empty() {
            return self.on_narrow_board(from, to);
        }
        let rows = from.row.abs_diff(to.row);
        let cols = from.col.abs_diff(to.col);
        match (rows.min(cols), rows.max(cols)) {
            (0, 1) => 3,
            (2, 2) => 4,
            (1, 1) if self.is_corner(from) || self.is_corner(to) => 4,
            _ => {
                // Every move changes colour, which settles whether their number is odd or even.
                let moves = moves_to_cross(rows, cols);
                moves + ((moves ^ rows ^ cols) & 1)
            }
        }
    }

    fn is_corner(&self, square: Square) -> bool {
        let board = self.graph.board();
        [1, board.rows()].contains(&square.row) && [1, board.cols()].contains(&square.col)
    }

    #[inline(never)]
    fn on_narrow_board(&self, from: Square, to: Square) -> u32 {
        let board = self.graph.board();
        let distances =
            self.searched[board.index(to)].get_or_init(|| breadth_first_distances(&self.graph, to));
        match distances[board.index(from)] {
            u16::MAX => UNREACHABLE,
            moves => moves.into(),
        }
    }
}

/// A lower bound on the moves that cross `rows` rows and `cols` columns.
///
/// One move crosses at most two rows or two columns, and three lines in all.
#[inline]
pub fn moves_to_cross(rows: u32, cols: u32) -> u32 {
    rows.max(cols).div_ceil(2).max((rows + cols).div_ceil(3))
}

fn breadth_first_distances(graph: &MoveGraph, source: Square) -> Vec<u16> {
    let board = graph.board();
    let mut distances = vec![u16::MAX; board.area()];
    distances[board.index(source)] = 0;
    let mut queue = VecDeque::from([source]);
    while let Some(square) = queue.pop_front() {
        for next in graph.neighbours(square) {
            if distances[board.index(next)] == u16::MAX {
                distances[board.index(next)] = distances[board.index(square)] + 1;
                queue.push_back(next);
            }
        }
    }
    distances
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, Piece};

    #[test]
    fn the_formula_equals_a_search() {
        let small = (5..=10).flat_map(|rows| (5..=10).map(move |cols| (rows, cols)));
        for (rows, cols) in small.chain([(5, 40), (41, 6), (23, 24)]) {
            let board = Board::rectangle(rows, cols).unwrap();
            let graph = MoveGraph::new(board.clone(), Piece::knight());
            let distances = Distances::new(&graph);
            for from in board.squares() {
                let by_formula = board.squares().map(|to| distances.between(from, to) as u16);
                assert!(
                    by_formula.eq(breadth_first_distances(&graph, from)),
                    "{from} on {board}"
                );
            }
        }
    }
}
