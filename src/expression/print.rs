//! Printing an expression, with only the brackets that are needed to parse it back.
//!
//! Stored runs are found by this text, so it must not change.

use std::fmt::{self, Display, Formatter};

use super::operator::{ATOM, NOT, SIGN, Unary};
use super::tree::Expression;

impl<V: Display> Display for Expression<V> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Number(number) if (1e-6..1e16).contains(&number.abs()) || *number == 0.0 => {
                write!(out, "{number}")
            }
            Self::Number(number) => write!(out, "{number:e}"),
            Self::Variable(variable) => write!(out, "{variable}"),
            Self::Unary(Unary::Abs, inner) => write!(out, "abs({inner})"),
            Self::Unary(Unary::Sqrt, inner) => write!(out, "sqrt({inner})"),
            Self::If(parts) => write!(out, "if({}, {}, {})", parts[0], parts[1], parts[2]),
            Self::Unary(Unary::Not, inner) => {
                out.write_str("not ")?;
                write_operand(inner, NOT, out)
            }
            Self::Unary(Unary::Negate, inner) => {
                out.write_str("-")?;
                write_operand(inner, SIGN, out)
            }
            Self::Binary(operator, sides) if operator.precedence() == ATOM => {
                write!(out, "{}({}, {})", operator.symbol(), sides[0], sides[1])
            }
            Self::Binary(operator, sides) => {
                let (left, right) = operator.operand_precedences();
                write_operand(&sides[0], left, out)?;
                write!(out, " {} ", operator.symbol())?;
                write_operand(&sides[1], right, out)
            }
        }
    }
}

/// Writes `operand`. It gets brackets if its precedence is lower than `needed`.
fn write_operand<V: Display>(
    operand: &Expression<V>,
    needed: u8,
    out: &mut Formatter,
) -> fmt::Result {
    let precedence = match operand {
        Expression::Number(number) if number.is_sign_negative() => SIGN,
        Expression::Unary(Unary::Negate, _) => SIGN,
        Expression::Unary(Unary::Not, _) => NOT,
        Expression::Binary(operator, _) => operator.precedence(),
        _ => ATOM,
    };
    if precedence >= needed {
        write!(out, "{operand}")
    } else {
        write!(out, "({operand})")
    }
}
