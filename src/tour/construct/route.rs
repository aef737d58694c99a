//! A route: a tour, or as much of one as a search managed.

use crate::board::{MoveGraph, Square, Symmetry};

/// Squares that a piece visits in turn, none twice. Each move takes one byte.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    graph: MoveGraph,
    start: Square,
    /// Indices into the piece's moves.
    moves: Vec<u8>,
}

impl Route {
    pub(super) fn new(graph: &MoveGraph, start: Square, moves: Vec<u8>) -> Self {
        Self {
            graph: graph.clone(),
            start,
            moves,
        }
    }

    /// The route through `squares`, which are distinct squares of the board.
    ///
    /// # Panics
    ///
    /// If there are none, or if one is not a move from the one before.
    pub fn through(graph: &MoveGraph, squares: &[Square]) -> Self {
        let moves = (squares.array_windows()).map(|&[from, to]| move_between(graph, from, to));
        Self::new(graph, squares[0], moves.collect())
    }

    /// The board and the piece.
    pub fn graph(&self) -> &MoveGraph {
        &self.graph
    }

    /// The first square.
    pub fn start(&self) -> Square {
        self.start
    }

    /// The last square. Finding it takes a pass over the route.
    pub fn end(&self) -> Square {
        self.squares().fold(self.start, |_, square| square)
    }

    /// The number of squares visited.
    pub fn square_count(&self) -> usize {
        self.moves.len() + 1
    }

    /// The squares in the order of their visits.
    #[inline]
    pub fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        let steps = self.graph.piece().moves();
        let mut square = self.start;
        let later = self.moves.iter().map(move |&index| {
            square = square.after(steps[usize::from(index)]);
            square
        });
        std::iter::once(self.start).chain(later)
    }

    /// Whether every square of the board is visited.
    pub fn is_tour(&self) -> bool {
        self.square_count() == self.graph.board().square_count()
    }

    /// Whether this is a tour from whose end a further move leads back to the start.
    pub fn is_closed(&self) -> bool {
        self.is_tour() && self.square_count() > 2 && self.graph.joins(self.end(), self.start)
    }

    /// Whether `symmetry` maps the moves of this tour onto each other, in either direction.
    ///
    /// As a `cycle`, the tour also has the move from its end back to its start.
    pub fn has_symmetry(&self, symmetry: Symmetry, cycle: bool) -> bool {
        let board = self.graph.board();
        let numbers = self.numbers();
        let image = |square| numbers[board.index(symmetry.square(square, board))];
        let images = Vec::from_iter(self.squares().map(image));
        let is_move = |&[from, to]: &[u32; 2]| {
            let gap = from.abs_diff(to) as usize;
            gap == 1 || (cycle && gap == self.moves.len())
        };
        images.array_windows().all(is_move)
    }

    /// For each place of the board, row by row, the step that visits it. Steps count from 1, and a
    /// place that is not visited has 0.
    pub fn numbers(&self) -> Vec<u32> {
        let board = self.graph.board();
        let mut numbers = vec![0; board.area()];
        let visits = self.squares().enumerate();
        visits.for_each(|(before, square)| numbers[board.index(square)] = before as u32 + 1);
        numbers
    }
}

/// The index of the piece's move between two squares, which must be one move apart.
pub fn move_between(graph: &MoveGraph, from: Square, to: Square) -> u8 {
    let index = graph.piece().move_between(from, to);
    index.expect("the squares are one move apart") as u8
}
