//! The move graph: which squares of a board a piece can move between.

use std::collections::{BTreeMap, VecDeque};

use super::{Board, Piece, Square};

/// A piece on a board. Nothing is tabulated, so it is cheap to make and to clone at any size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveGraph {
    board: Board,
    piece: Piece,
}

impl MoveGraph {
    /// The graph of `piece`'s moves on `board`.
    pub fn new(board: Board, piece: Piece) -> Self {
        Self { board, piece }
    }

    /// The board.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The piece.
    #[inline]
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// The squares one move from `square`, in the order of the moves' numbers.
    #[inline]
    pub fn neighbours(&self, square: Square) -> impl Iterator<Item = Square> + '_ {
        (self.piece.moves().iter())
            .map(move |&step| square.after(step))
            .filter(|&target| self.board.contains(target))
    }

    /// For each place of the board, the [indices](Board::index) of its neighbours. A hole has none.
    pub fn adjacency(&self) -> Vec<Vec<usize>> {
        let mut lists = vec![Vec::new(); self.board.area()];
        for square in self.board.squares() {
            let indices = self.neighbours(square).map(|next| self.board.index(next));
            lists[self.board.index(square)] = indices.collect();
        }
        lists
    }

    /// The number of squares one move from `square`.
    pub fn degree(&self, square: Square) -> usize {
        self.neighbours(square).count()
    }

    /// How many squares have each degree.
    pub fn degree_counts(&self) -> BTreeMap<usize, u64> {
        let mut counts = BTreeMap::new();
        for (row, rows) in self.distinct_lines(self.board.rows()) {
            for (col, cols) in self.distinct_lines(self.board.cols()) {
                let square = Square::new(row, col);
                if self.board.contains(square) {
                    *counts.entry(self.degree(square)).or_default() += u64::from(rows * cols);
                }
            }
        }
        counts
    }

    /// The rows (or columns) from 1 to `size`, each with the number of lines that it stands for.
    ///
    /// In a rectangle, all lines that are out of reach of both edges have the same degrees. The
    /// first of them stands for them all.
    fn distinct_lines(&self, size: u32) -> impl Iterator<Item = (u32, u32)> {
        let reach = self.piece.reach();
        let inner = size.saturating_sub(2 * reach).max(1);
        let alike = if self.board.is_rectangle() { inner } else { 1 };
        let kept = (1..=size.min(reach + 1)).chain(reach + 1 + alike..=size);
        kept.map(move |line| (line, if line == reach + 1 { alike } else { 1 }))
    }

    /// Whether one move leads from `from` to `to`, given that both are on the board.
    pub fn joins(&self, from: Square, to: Square) -> bool {
        self.piece.move_between(from, to).is_some()
    }

    /// A quick test that the graph is a connected rectangle, is coloured like a chessboard, and
    /// gives every square at least two neighbours. `false` proves nothing.
    ///
    /// Only one corner of the board is searched. That is enough: if a line is added to a rectangle
    /// that is wider than two moves, every square of the new line has moves into the rectangle.
    pub fn is_like_a_chessboard(&self) -> bool {
        let side = 4 * self.piece.reach();
        let is_large = self.board.rows() > side && self.board.cols() > side;
        let is_connected = |corner| {
            let colouring = Self::new(corner, self.piece.clone()).colouring_by_search();
            colouring.separated().is_none()
        };
        is_large
            && self.board.is_rectangle()
            && self.piece.changes_colour()
            && Board::rectangle(side.into(), side.into()).is_ok_and(is_connected)
    }

    /// Paints the squares in two colours so that every move changes colour, if that is possible.
    ///
    /// The time is at most linear in the size of the board.
    pub fn colouring(&self) -> Colouring {
        if !self.is_like_a_chessboard() {
            return self.colouring_by_search();
        }
        let area = self.board.area();
        Colouring {
            board: self.board.clone(),
            paint: None,
            counts: Some([area.div_ceil(2), area / 2]),
        }
    }

    fn colouring_by_search(&self) -> Colouring {
        let mut paint = vec![None; self.board.area()];
        let mut counts = [0; 2];
        let mut alternates = true;
        let first = self.board.first_square();
        let mut queue = VecDeque::from([first]);
        paint[self.board.index(first)] = Some(false);
        while let Some(square) = queue.pop_front() {
            let colour = paint[self.board.index(square)] == Some(true);
            counts[usize::from(colour)] += 1;
            for neighbour in self.neighbours(square) {
                match &mut paint[self.board.index(neighbour)] {
                    Some(other) => alternates &= *other != colour,
                    unpainted => {
                        *unpainted = Some(!colour);
                        queue.push_back(neighbour);
                    }
                }
            }
        }
        Colouring {
            board: self.board.clone(),
            paint: Some(paint),
            counts: alternates.then_some(counts),
        }
    }

    /// The innermost parts of the board that are reached from `start` through a single square.
    ///
    /// Such a square is a cut vertex. If there is none, the rest of the board is one pocket, and
    /// its gate is `start`. This is Hopcroft and Tarjan's depth-first search, which takes linear
    /// time.
    pub fn pockets(&self, start: Square) -> Vec<Pocket> {
        // The time at which the search entered each square, or 0 if it has not.
        let mut entered = vec![0u32; self.board.area()];
        let mut clock = 1;
        let mut pockets = Vec::new();
        // The time at which the search entered the latest pocket.
        let mut last_pocket = 0;
        let mut stack = vec![Visit {
            square: start,
            next_move: 0,
            low_point: clock,
        }];
        entered[self.board.index(start)] = clock;
        while let Some(visit) = stack.last_mut() {
            if let Some(&step) = self.piece.moves().get(visit.next_move as usize) {
                let square = visit.square.after(step);
                visit.next_move += 1;
                if !self.board.contains(square) {
                    continue;
                }
                let time = &mut entered[self.board.index(square)];
                if *time == 0 {
                    clock += 1;
                    *time = clock;
                    stack.push(Visit {
                        square,
                        next_move: 0,
                        low_point: clock,
                    });
                } else {
                    visit.low_point = visit.low_point.min(*time);
                }
                continue;
            }
            let child = *visit;
            stack.pop();
            if let Some(parent) = stack.last_mut() {
                parent.low_point = parent.low_point.min(child.low_point);
                let time = entered[self.board.index(child.square)];
                let is_cut_off = child.low_point >= entered[self.board.index(parent.square)];
                if is_cut_off && last_pocket < time {
                    last_pocket = time;
                    pockets.push(Pocket {
                        gate: parent.square,
                        inside: child.square,
                    });
                }
            }
        }
        pockets
    }
}

/// A square on the stack of [`MoveGraph::pockets`].
#[derive(Clone, Copy)]
struct Visit {
    square: Square,
    /// The index of the next move to try.
    next_move: u32,
    /// The earliest entry time of any square that this square or its descendants touch.
    low_point: u32,
}

/// A part of a board that has one way in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pocket {
    /// The square through which it is reached.
    pub gate: Square,
    /// One of its squares.
    pub inside: Square,
}

/// The squares that a piece can reach from a board's first square, in two colours.
///
/// The colours come from the moves. They are a chessboard's for the knight, but stripes for a
/// piece that moves one square diagonally.
#[derive(Clone, Debug)]
pub struct Colouring {
    board: Board,
    /// Each square's colour. `None` means the colours of a chessboard.
    paint: Option<Vec<Option<bool>>>,
    counts: Option<[usize; 2]>,
}

impl Colouring {
    /// 0 for the colour of the first square, 1 for the other, and `None` if out of reach.
    #[inline]
    pub fn colour(&self, square: Square) -> Option<usize> {
        match &self.paint {
            Some(paint) => paint[self.board.index(square)].map(usize::from),
            None => Some(usize::from(!square.has_corner_colour())),
        }
    }

    /// The number of squares of each colour, unless some move joins two of one colour.
    pub fn counts(&self) -> Option<[usize; 2]> {
        self.counts
    }

    /// Two squares that no sequence of moves joins, unless the graph is connected.
    pub fn separated(&self) -> Option<[Square; 2]> {
        self.paint.as_ref()?;
        let unreached = self
            .board
            .squares()
            .find(|&square| self.colour(square).is_none())?;
        Some([self.board.first_square(), unreached])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn colouring(board: &str, piece: &str) -> Colouring {
        MoveGraph::new(board.parse().unwrap(), piece.parse().unwrap()).colouring()
    }

    #[test]
    fn colours_come_from_the_moves() {
        assert_eq!(colouring("5", "knight").counts(), Some([13, 12]));
        assert_eq!(colouring("3", "1,1").counts(), Some([4, 1]));
        assert_eq!(colouring("3", "0,1+1,1").counts(), None);
    }

    #[test]
    fn what_is_plain_from_one_corner_holds_on_the_whole_board() {
        let mut plain = 0;
        for piece in "knight zebra giraffe camel 0,1 0,3 3,6 fiveleaper".split(' ') {
            for size in ["5x30", "13", "17x22", "25x27", "26"] {
                let graph = MoveGraph::new(size.parse().unwrap(), piece.parse().unwrap());
                let (quick, searched) = (graph.colouring(), graph.colouring_by_search());
                assert_eq!(quick.counts(), searched.counts());
                assert_eq!(quick.separated(), searched.separated());
                let is_plain = graph.is_like_a_chessboard();
                for square in graph.board().squares() {
                    assert_eq!(quick.colour(square), searched.colour(square));
                    assert!(!is_plain || graph.degree(square) >= 2);
                }
                plain += usize::from(is_plain);
            }
        }
        assert!(plain > 10);
    }

    #[test]
    fn only_the_innermost_pockets_are_listed() {
        let board = Board::from_shape("rooms", "..#..\n.....").unwrap();
        let graph = MoveGraph::new(board, "0,1".parse().unwrap());
        let gates = |start| Vec::from_iter(graph.pockets(start).iter().map(|pocket| pocket.gate));
        assert_eq!(gates(Square::CORNER), [Square::new(2, 4)]);
        assert_eq!(
            gates(Square::new(2, 3)),
            [Square::new(2, 4), Square::new(2, 2)]
        );
    }

    #[test]
    fn degrees_are_counted_as_one_by_one() {
        for size in ["1", "2x9", "4x5", "7", "8x13"] {
            for piece in ["knight", "zebra"] {
                let graph = MoveGraph::new(size.parse().unwrap(), piece.parse().unwrap());
                let mut counts = BTreeMap::new();
                for square in graph.board().squares() {
                    *counts.entry(graph.degree(square)).or_default() += 1;
                }
                assert_eq!(graph.degree_counts(), counts, "{piece} on {size}");
            }
        }
    }

    #[test]
    fn the_camel_never_leaves_its_colour() {
        assert_eq!(colouring("8", "knight").separated(), None);
        let apart = [Square::new(1, 1), Square::new(1, 2)];
        assert_eq!(colouring("8", "camel").separated(), Some(apart));
    }
}
