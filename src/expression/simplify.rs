//! Constant folding, from bounds on the variables.

use super::interval::Interval;
use super::operator::Operator;
use super::tree::Expression;

impl<V: Clone> Expression<V> {
    /// An expression with the same value wherever the `variables` lie within their bounds.
    ///
    /// Only the sign of a zero may differ. That sign matters in a divisor and in the base of a
    /// power, so divisors and powers are not simplified.
    #[must_use]
    pub fn simplified(&self, variables: &impl Fn(&V) -> Option<Interval>) -> Self {
        if let Some(bounds) = self.bounds(variables)
            && bounds.low == bounds.high
        {
            return Self::Number(bounds.low);
        }
        let part = |index: usize| self.parts()[index].simplified(variables);
        match self {
            Self::Number(_) | Self::Variable(_) | Self::Binary(Operator::Power, _) => self.clone(),
            Self::Unary(operation, _) => Self::unary(*operation, part(0)),
            Self::Binary(Operator::Divide, sides) => {
                Self::binary(Operator::Divide, part(0), sides[1].clone())
            }
            Self::Binary(operator, _) => Self::without_identity(*operator, part(0), part(1)),
            Self::If(parts) => match parts[0].truth(variables) {
                Some(true) => part(1),
                Some(false) => part(2),
                None => Self::If(Box::new([part(0), part(1), part(2)])),
            },
        }
    }

    /// Joins `left` and `right` with `operator`, but simplifies `x + 0`, `x - 0` and `x * 1` to
    /// `x`.
    fn without_identity(operator: Operator, left: Self, right: Self) -> Self {
        use Operator::{Add, Multiply, Subtract};
        match (operator, left, right) {
            (Add | Subtract, other, Self::Number(0.0))
            | (Add, Self::Number(0.0), other)
            | (Multiply, other, Self::Number(1.0))
            | (Multiply, Self::Number(1.0), other) => other,
            (_, left, right) => Self::binary(operator, left, right),
        }
    }
}
