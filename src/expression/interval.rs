//! Bounds on an expression from bounds on its variables, by interval arithmetic.
//!
//! Rounding never reverses the order of two numbers. So the bounds also hold for the rounded values
//! that the computer gets.

use super::operator::Operator::{self, And, Divide, Equal, Or, Power, Remainder, Unequal};
use super::operator::{COMPARISON, Unary};
use super::tree::Expression;

/// A closed interval of finite numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// The least.
    pub low: f64,
    /// The greatest.
    pub high: f64,
}

/// The bounds of a condition that may be false (0) or true (1).
const TRUE_OR_FALSE: Interval = Interval {
    low: 0.0,
    high: 1.0,
};

impl Interval {
    /// The smallest interval that holds all `values`, or `None` if one of them is not finite.
    pub fn around<const N: usize>(values: [f64; N]) -> Option<Self> {
        let low = values.into_iter().reduce(f64::min)?;
        let high = values.into_iter().reduce(f64::max)?;
        values
            .iter()
            .all(|value| value.is_finite())
            .then_some(Self { low, high })
    }

    /// The bounds of a condition that is known to be true or false, or is unknown.
    fn of_truth(truth: Option<bool>) -> Self {
        match truth {
            Some(holds) => Self {
                low: holds.into(),
                high: holds.into(),
            },
            None => TRUE_OR_FALSE,
        }
    }

    /// The bounds of an arithmetic `operator`, with `self` as its left operand.
    fn calculate(self, operator: Operator, right: Self) -> Option<Self> {
        match operator {
            Divide | Remainder if right.has_zero() => None,
            Remainder => {
                let largest_divisor = right.image(f64::abs)?.high;
                let low = self.low.clamp(-largest_divisor, 0.0);
                let high = self.high.clamp(0.0, largest_divisor);
                Self::around([low, high])
            }
            // An exponent is a constant.
            Power => self.image(|base| Power.apply(base, right.low)),
            _ => self.at_corners(operator, right),
        }
    }

    /// The bounds of a `comparison`, with `self` as its left operand.
    fn compare(self, comparison: Operator, right: Self) -> Option<Self> {
        let overlap = self.low <= right.high && right.low <= self.high;
        if overlap && matches!(comparison, Equal | Unequal) {
            return Some(TRUE_OR_FALSE);
        }
        self.at_corners(comparison, right)
    }

    /// The bounds of an `operator` that is monotonic in each operand. Its extremes lie at the ends
    /// of the operands' intervals.
    fn at_corners(self, operator: Operator, other: Self) -> Option<Self> {
        let corners = [
            (self.low, other.low),
            (self.low, other.high),
            (self.high, other.low),
            (self.high, other.high),
        ];
        Self::around(corners.map(|(a, b)| operator.apply(a, b)))
    }

    fn has_zero(self) -> bool {
        self.low <= 0.0 && 0.0 <= self.high
    }

    /// The bounds of a function that is monotonic on each side of 0, such as `abs`.
    fn image(self, function: impl Fn(f64) -> f64) -> Option<Self> {
        Self::around([self.low, self.high, 0f64.clamp(self.low, self.high)].map(function))
    }
}

impl<V> Expression<V> {
    /// An interval that holds the expression's value, if one follows from the bounds of the
    /// `variables`.
    pub fn bounds(&self, variables: &impl Fn(&V) -> Option<Interval>) -> Option<Interval> {
        let bounds_of = |part: usize| self.parts()[part].bounds(variables);
        match self {
            Self::Number(number) => Interval::around([*number]),
            Self::Variable(variable) => variables(variable),
            Self::Unary(Unary::Not, inner) => Some(Interval::of_truth(
                inner.truth(variables).map(|holds| !holds),
            )),
            Self::Unary(operation, _) => bounds_of(0)?.image(|value| operation.apply(value)),
            Self::If(parts) => match parts[0].truth(variables) {
                Some(true) => bounds_of(1),
                Some(false) => bounds_of(2),
                None => {
                    let a = bounds_of(1)?;
                    let b = bounds_of(2)?;
                    Interval::around([a.low, a.high, b.low, b.high])
                }
            },
            Self::Binary(operator @ (And | Or), sides) => {
                // One false side settles `and`, and one true side settles `or`.
                let settling = Some(*operator == Or);
                let a = sides[0].truth(variables);
                let b = sides[1].truth(variables);
                let truth = if a == settling || b == settling {
                    settling
                } else {
                    a.and(b)
                };
                Some(Interval::of_truth(truth))
            }
            Self::Binary(operator, _) if operator.precedence() == COMPARISON => {
                match (bounds_of(0), bounds_of(1)) {
                    (Some(left), Some(right)) => left.compare(*operator, right),
                    _ => Some(TRUE_OR_FALSE),
                }
            }
            Self::Binary(operator, _) => bounds_of(0)?.calculate(*operator, bounds_of(1)?),
        }
    }

    /// Whether the expression counts as true, if the bounds of the `variables` settle that.
    pub(super) fn truth(&self, variables: &impl Fn(&V) -> Option<Interval>) -> Option<bool> {
        let bounds = self.bounds(variables)?;
        if !bounds.has_zero() {
            Some(true)
        } else if bounds.low == bounds.high {
            Some(false)
        } else {
            None
        }
    }
}
