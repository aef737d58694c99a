//! Which tours are wanted: how they begin, where they end, and whether they close.

use std::collections::BTreeSet;

use crate::board::{Board, MoveGraph, Square, Symmetry};

/// What a tour must do. The default asks for nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Constraints {
    /// The tour's first squares: distinct squares of the board, each a move from the one before.
    /// A start is a prefix of one square.
    pub prefix: Vec<Square>,
    /// The tour's last square, which is on the board.
    pub end: Option<Square>,
    /// Whether the last square must be one move from the first.
    pub closed: bool,
}

impl Constraints {
    /// Whether a tour that meets the constraints still meets them when it is reversed.
    pub fn is_reversible(&self) -> bool {
        self.prefix.is_empty() && self.end.is_none()
    }

    /// Whether both directions of a path or a cycle give a tour that meets the constraints.
    pub(in crate::tour) fn has_free_direction(&self) -> bool {
        self.is_reversible() || self.is_any_cycle()
    }

    /// Whether every cycle through the board meets the constraints, once in each direction.
    pub(in crate::tour) fn is_any_cycle(&self) -> bool {
        self.closed && self.prefix.len() + usize::from(self.end.is_some()) <= 1
    }

    /// The same constraints, with another prefix.
    pub(in crate::tour) fn after(&self, prefix: &[Square]) -> Self {
        let prefix = prefix.to_vec();
        Self { prefix, ..*self }
    }

    /// Groups the squares of `board` into orbits under `symmetries`.
    ///
    /// If the end is given, only the symmetries that fix the end are used.
    pub(in crate::tour) fn alike_starts(
        &self,
        board: &Board,
        mut symmetries: Vec<Symmetry>,
    ) -> Vec<Vec<Square>> {
        if let Some(end) = self.end {
            symmetries.retain(|symmetry| symmetry.square(end, board) == end);
        }
        let mut orbits = Vec::new();
        for square in board.squares() {
            let images = symmetries
                .iter()
                .map(|symmetry| symmetry.square(square, board));
            let orbit = BTreeSet::from_iter(images);
            if orbit.first() == Some(&square) {
                orbits.push(Vec::from_iter(orbit));
            }
        }
        orbits
    }

    /// The last square of the prefix.
    pub(in crate::tour) fn head(&self) -> Option<Square> {
        self.prefix.last().copied()
    }

    /// Whether a tour that begins with the prefix may end on `square`.
    pub(in crate::tour) fn may_end(&self, graph: &MoveGraph, square: Square) -> bool {
        let closes = |&first: &Square| graph.joins(square, first);
        let can_close = graph.board().square_count() > 2 && self.prefix.first().is_none_or(closes);
        self.end.is_none_or(|end| end == square) && (!self.closed || can_close)
    }

    /// `board` without the squares that the prefix has left behind.
    pub(in crate::tour) fn rest_of(&self, board: &Board) -> Board {
        let [behind @ .., _] = &self.prefix[..] else {
            return board.clone();
        };
        let mut is_hole = vec![true; board.area()];
        for square in board.squares() {
            is_hole[board.index(square)] = false;
        }
        for &square in behind {
            is_hole[board.index(square)] = true;
        }
        board.clone().with_holes(&board.to_string(), is_hole)
    }
}
