//! The syntax tree, and its value.

use super::operator::{Operator, Unary};

/// An expression over variables of type `V`.
///
/// A variable may itself hold an expression, as an aggregate such as `nearest(manhattan)` does.
#[derive(Clone, Debug, PartialEq)]
pub enum Expression<V> {
    /// A constant.
    Number(f64),
    /// A value that the caller supplies.
    Variable(V),
    /// An operation on one value.
    Unary(Unary, Box<Self>),
    /// An operation on two values.
    Binary(Operator, Box<[Self; 2]>),
    /// `if(test, a, b)`: `b` if the test is 0, and otherwise `a`.
    If(Box<[Self; 3]>),
}

impl<V> Expression<V> {
    /// `operation` applied to `inner`.
    pub fn unary(operation: Unary, inner: Self) -> Self {
        Self::Unary(operation, Box::new(inner))
    }

    /// `left` and `right`, joined by `operator`.
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    /// The expression's value. `value_of` gives the value of each variable.
    pub fn value(&self, value_of: &impl Fn(&V) -> f64) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Variable(variable) => value_of(variable),
            Self::Unary(operation, inner) => operation.apply(inner.value(value_of)),
            Self::Binary(operator, sides) => {
                operator.apply(sides[0].value(value_of), sides[1].value(value_of))
            }
            Self::If(parts) if parts[0].value(value_of) != 0.0 => parts[1].value(value_of),
            Self::If(parts) => parts[2].value(value_of),
        }
    }

    /// The expression's value, if it has no variables.
    pub(super) fn constant_value(&self) -> Option<f64> {
        self.uses_only(&|_| false).then(|| self.value(&|_| 0.0))
    }

    /// The operands of the outermost operation.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Number(_) | Self::Variable(_) => &[],
            Self::Unary(_, inner) => std::slice::from_ref(inner),
            Self::Binary(_, sides) => &sides[..],
            Self::If(parts) => &parts[..],
        }
    }

    /// The variables from left to right, with their repeats.
    pub fn variables(&self) -> Vec<&V> {
        match self {
            Self::Variable(variable) => vec![variable],
            _ => self.parts().iter().flat_map(Self::variables).collect(),
        }
    }

    /// Whether every variable is `allowed`.
    pub fn uses_only(&self, allowed: &impl Fn(&V) -> bool) -> bool {
        match self {
            Self::Variable(variable) => allowed(variable),
            _ => self.parts().iter().all(|part| part.uses_only(allowed)),
        }
    }

    /// Whether `variable` stands anywhere in the expression.
    pub fn uses(&self, variable: &V) -> bool
    where
        V: PartialEq,
    {
        !self.uses_only(&|other| other != variable)
    }

    /// A copy with each variable replaced by an expression, such as a parameter by its number.
    pub fn substitute<W>(&self, replace: &impl Fn(&V) -> Expression<W>) -> Expression<W> {
        match self {
            Self::Number(number) => Expression::Number(*number),
            Self::Variable(variable) => replace(variable),
            Self::Unary(operation, inner) => {
                Expression::unary(*operation, inner.substitute(replace))
            }
            Self::Binary(operator, sides) => {
                let [left, right] = sides.each_ref().map(|side| side.substitute(replace));
                Expression::binary(*operator, left, right)
            }
            Self::If(parts) => Expression::If(Box::new(
                parts.each_ref().map(|part| part.substitute(replace)),
            )),
        }
    }
}
