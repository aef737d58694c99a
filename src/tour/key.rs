//! Keys: expressions that give each candidate square a number to be sorted by.

use super::variable::{Dependence, VARIABLES, Variable};
use crate::board::{Board, Square, Symmetry};
use crate::expression::{Expression, Parser, Vocabulary};
use crate::input::diagnostic::Diagnostic;

/// An expression over the facts about a candidate square.
pub type Key = Expression<Variable>;

/// The names that a key may use.
#[derive(Clone, Debug, Default)]
pub struct KeyNames;

impl Vocabulary for KeyNames {
    type Variable = Variable;

    fn names(&self) -> Vec<&str> {
        VARIABLES.iter().map(|declared| declared.name).collect()
    }

    fn resolve(&self, name: &str, _: &mut Parser) -> Result<Option<Key>, Diagnostic> {
        let name = name
            .to_lowercase()
            .replace("center", "centre")
            .replace("column", "col");
        let found = VARIABLES.iter().find(|declared| declared.name == name);
        Ok(found.map(|declared| Key::Variable(declared.variable)))
    }
}

impl Key {
    /// Whether the key is a plain `random`: a uniform order rather than a number.
    pub(super) fn is_shuffle(&self) -> bool {
        matches!(self, Self::Variable(Variable::Random))
    }

    /// Whether the key's value is the same at every call, and so fits in a table.
    pub(super) fn depends_on_square_alone(&self) -> bool {
        self.uses_only(&|variable| variable.declaration().depends_on == Dependence::Square)
    }

    /// The values along one row of `board`, of a key that depends on the square alone.
    pub(super) fn row_values(&self, board: &Board, row: u32) -> Vec<f64> {
        self.values(board.cols() as usize, &|variable| {
            let squares = (1..board.cols() + 1).map(|col| Square::new(row, col));
            squares
                .map(|square| variable.of_square(board, square))
                .collect()
        })
    }

    /// Whether `symmetry` of `board` is sure to leave the key's value alone.
    ///
    /// Where the declarations do not say so, each largest part that depends on the square alone
    /// is compared with its image, square by square.
    pub(super) fn keeps(&self, symmetry: Symmetry, board: &Board) -> bool {
        if self.uses_only(&|variable| variable.declaration().keeps.contains(symmetry)) {
            return true;
        }
        if !self.depends_on_square_alone() {
            let parts = self.parts();
            return !parts.is_empty() && parts.iter().all(|part| part.keeps(symmetry, board));
        }
        let value = |square| self.value(&|variable| variable.of_square(board, square));
        // Bits are compared because dividing by it would tell 0 from -0.
        let same = |a: f64, b: f64| a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan();
        board
            .squares()
            .all(|square| same(value(square), value(symmetry.square(square, board))))
    }
}
