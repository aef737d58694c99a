//! Keys: expressions that give each candidate square a number to be sorted by.
//!
//! Only operations that IEEE 754 defines to the last bit are used, so a key has the same value on
//! every machine.

mod operator;
mod parse;
mod variable;

use std::fmt;

pub use operator::Operator;
pub use parse::{MAX_LENGTH, MAX_NESTING, parse};
pub use variable::{VARIABLES, Variable};

use crate::board::{Board, Square, Symmetry};

/// An expression over the facts about a candidate square.
#[derive(Clone, Debug, PartialEq)]
pub enum Key {
    /// A constant.
    Number(f64),
    /// A fact about the candidate.
    Variable(Variable),
    /// `-x`.
    Negate(Box<Key>),
    /// `abs(x)`.
    Abs(Box<Key>),
    /// Two keys, joined.
    Binary(Operator, Box<[Key; 2]>),
}

impl Key {
    /// The key's value, where `facts` gives those of its variables.
    pub(super) fn value(&self, facts: &impl Fn(Variable) -> f64) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Variable(variable) => facts(*variable),
            Self::Negate(inner) => -inner.value(facts),
            Self::Abs(inner) => inner.value(facts).abs(),
            Self::Binary(operator, sides) => {
                operator.apply(sides[0].value(facts), sides[1].value(facts))
            }
        }
    }

    /// The values along one row of `board`, of a key that depends on the square alone.
    pub(super) fn row_values(&self, board: &Board, row: u32) -> Vec<f64> {
        let map = |inner: &Self, change: fn(f64) -> f64| {
            inner
                .row_values(board, row)
                .into_iter()
                .map(change)
                .collect()
        };
        match self {
            Self::Number(number) => vec![*number; board.cols() as usize],
            Self::Variable(variable) => (1..board.cols() + 1)
                .map(|col| variable.of_square(board, Square::new(row, col)))
                .collect(),
            Self::Negate(inner) => map(inner, |value| -value),
            Self::Abs(inner) => map(inner, f64::abs),
            Self::Binary(operator, sides) => {
                let [left, right] = sides.each_ref().map(|side| side.row_values(board, row));
                let pairs = left.into_iter().zip(right);
                pairs.map(|(a, b)| operator.apply(a, b)).collect()
            }
        }
    }

    /// Whether the key is a plain `random`: a uniform order rather than a number.
    pub(super) fn is_shuffle(&self) -> bool {
        matches!(self, Self::Variable(Variable::Random))
    }

    /// Whether `variable` stands anywhere in the key.
    pub(super) fn uses(&self, variable: Variable) -> bool {
        !self.uses_only(&|other| other != variable)
    }

    /// Whether every variable in the key is `allowed`.
    pub(super) fn uses_only(&self, allowed: &impl Fn(Variable) -> bool) -> bool {
        match self {
            Self::Variable(variable) => allowed(*variable),
            _ => self.parts().iter().all(|part| part.uses_only(allowed)),
        }
    }

    /// Whether the key's value is the same at every call, and so fits in a table.
    pub(super) fn depends_on_square_alone(&self) -> bool {
        self.uses_only(&Variable::is_fixed)
    }

    /// Drops from `symmetries` those that may change the key's value.
    ///
    /// Only `row` and `col` can break a symmetry. Each largest part that holds them and depends
    /// on the square alone is compared with its image, square by square.
    pub(super) fn retain_symmetries(&self, board: &Board, symmetries: &mut Vec<Symmetry>) {
        if !self.uses(Variable::Row) && !self.uses(Variable::Col) {
            return;
        }
        if !self.depends_on_square_alone() {
            let parts = self.parts().iter();
            return parts.for_each(|part| part.retain_symmetries(board, symmetries));
        }
        let value = |square| self.value(&|variable| variable.of_square(board, square));
        // Bits are compared because dividing by it would tell 0 from -0.
        let same = |a: f64, b: f64| a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan();
        symmetries.retain(|&symmetry| {
            let keeps = |square| same(value(square), value(symmetry.square(square, board)));
            symmetry == Symmetry::IDENTITY || board.squares().all(keeps)
        });
    }

    fn parts(&self) -> &[Self] {
        match self {
            Self::Number(_) | Self::Variable(_) => &[],
            Self::Negate(inner) | Self::Abs(inner) => std::slice::from_ref(inner),
            Self::Binary(_, sides) => &sides[..],
        }
    }

    fn binding(&self) -> u8 {
        match self {
            Self::Negate(_) => operator::SIGN,
            Self::Binary(operator, _) => operator.binding(),
            _ => operator::ATOM,
        }
    }

    fn write_bound(&self, binding: u8, out: &mut fmt::Formatter) -> fmt::Result {
        match self.binding() >= binding {
            true => write!(out, "{self}"),
            false => write!(out, "({self})"),
        }
    }
}

/// An integer that sorts as `value` does in a key: both zeros alike, and NaN after everything.
#[inline]
pub fn sort_order(value: f64) -> i64 {
    let magnitude = value.abs().to_bits() as i64;
    match value {
        _ if value.is_nan() => i64::MAX,
        ..0.0 => -magnitude,
        _ => magnitude,
    }
}

/// The key with no more brackets than it needs to read back the same.
impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) if (1e-6..1e16).contains(number) || *number == 0.0 => {
                write!(out, "{number}")
            }
            Self::Number(number) => write!(out, "{number:e}"),
            Self::Variable(variable) => out.write_str(variable.name()),
            Self::Abs(inner) => write!(out, "abs({inner})"),
            Self::Negate(inner) => {
                out.write_str("-")?;
                inner.write_bound(operator::SIGN, out)
            }
            Self::Binary(operator, sides) if operator.binding() == operator::ATOM => {
                write!(out, "{}({}, {})", operator.symbol(), sides[0], sides[1])
            }
            Self::Binary(operator, sides) => {
                let (left, right) = operator.operand_bindings();
                sides[0].write_bound(left, out)?;
                write!(out, " {} ", operator.symbol())?;
                sides[1].write_bound(right, out)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn infinities_sort_as_numbers_and_nan_last() {
        let rising = [
            f64::NEG_INFINITY,
            -1.0,
            0.0,
            1e-300,
            f64::INFINITY,
            -f64::NAN,
        ];
        assert!(rising.map(sort_order).is_sorted_by(|a, b| a < b));
        assert_eq!(sort_order(-0.0), sort_order(0.0));
    }
}
