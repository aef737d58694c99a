//! Keys: expressions that give each candidate square a number to be sorted by.

use super::variable::{Dependence, Variable};
use crate::board::{MoveGraph, Square, Symmetry};
use crate::expression;

/// An expression over the facts about a candidate square.
pub type Key = expression::Expression<Variable>;

impl Key {
    /// Whether the key is a plain `random`: a uniform order rather than a number.
    pub(in crate::tour) fn is_shuffle(&self) -> bool {
        matches!(self, Self::Variable(Variable::Random))
    }

    /// Whether the key's value is the same at every call, and so fits in a table.
    pub(in crate::tour) fn depends_on_square_alone(&self) -> bool {
        self.uses_only(&|variable| variable.depends_on() == Dependence::Square)
    }

    /// The value at `square` of a key that depends on the square alone.
    #[inline]
    pub(in crate::tour) fn value_at(&self, graph: &MoveGraph, square: Square) -> f64 {
        self.value(&|variable| variable.of_square(graph, square))
    }

    /// Whether a lower degree is sure to give a lower value, as in `100 * degree + least`.
    pub(in crate::tour) fn follows_degree(&self, graph: &MoveGraph) -> bool {
        // The current square is one of a candidate's neighbours, and is not free.
        let bounds = |degree| self.bounds(&|variable| variable.bounds(graph, degree));
        let by_degree: Option<Vec<_>> = (0..graph.piece().moves().len()).map(bounds).collect();
        by_degree.is_some_and(|list| list.is_sorted_by(|lower, higher| lower.high < higher.low))
    }

    /// Whether `symmetry` of the board is sure to leave the key's value alone.
    ///
    /// The variables' declarations often show that. If they do not, we take each largest part that
    /// depends on the square alone, and compare it with its image on every square.
    pub(in crate::tour) fn keeps(&self, symmetry: Symmetry, graph: &MoveGraph) -> bool {
        if self.uses_only(&|variable| variable.keeps().contains(symmetry)) {
            return true;
        }
        if !self.depends_on_square_alone() {
            let parts = self.parts();
            return !parts.is_empty() && parts.iter().all(|part| part.keeps(symmetry, graph));
        }
        let board = graph.board();
        board.squares().all(|square| {
            let value = self.value_at(graph, square);
            let image = self.value_at(graph, symmetry.square(square, board));
            // Compare the bits, because 0 and -0 give different results as divisors.
            value.to_bits() == image.to_bits() || value.is_nan() && image.is_nan()
        })
    }
}
