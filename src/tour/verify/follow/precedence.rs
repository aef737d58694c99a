//! What routes reveal about the move order that broke their ties.

use crate::board::{MoveOrder, Piece};

/// Constraints of the form "this move comes before that one", on the moves of one piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Precedence {
    /// For each move's index, the moves that must come before it, as bits.
    earlier: Vec<u32>,
}

impl Precedence {
    /// No constraint on the moves of `piece`.
    pub fn none(piece: &Piece) -> Self {
        Self {
            earlier: vec![0; piece.moves().len()],
        }
    }

    /// Whether every move order satisfies it.
    pub fn is_empty(&self) -> bool {
        self.earlier.iter().all(|&moves| moves == 0)
    }

    /// Adds the constraints of `other`, which is for the same piece.
    pub fn merge(&mut self, other: &Self) {
        for (moves, more) in self.earlier.iter_mut().zip(&other.earlier) {
            *moves |= more;
        }
    }

    /// Whether `order` satisfies every constraint.
    pub fn allows(&self, order: MoveOrder) -> bool {
        let mut placed = 0;
        for index in order.indices() {
            if !self.may_follow(placed, index) {
                return false;
            }
            placed |= 1 << index;
        }
        true
    }

    /// The first order, in dictionary order, that satisfies every constraint.
    ///
    /// If the clockwise order satisfies them, it is the result. There is no order if the
    /// constraints form a cycle. This is a topological sort that always takes the lowest possible
    /// move.
    pub fn order(&self) -> Option<MoveOrder> {
        let mut indices = Vec::new();
        let mut placed = 0;
        while indices.len() < self.earlier.len() {
            let next = (0..self.earlier.len())
                .find(|&index| !indices.contains(&index) && self.may_follow(placed, index))?;
            indices.push(next);
            placed |= 1 << next;
        }
        Some(MoveOrder::from_indices(indices))
    }

    /// Puts the move with the index `first` before the one with the index `second`.
    pub(super) fn require(&mut self, first: usize, second: usize) {
        self.earlier[second] |= 1 << first;
    }

    pub(super) fn requires(&self, first: usize, second: usize) -> bool {
        self.earlier[second] & (1 << first) != 0
    }

    /// Whether the move `index` may come next, after the moves whose bits are in `placed`.
    fn may_follow(&self, placed: u32, index: usize) -> bool {
        self.earlier[index] & !placed == 0
    }
}
