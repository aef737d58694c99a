//! The operators: their symbols, their precedence, and what they compute.

// The levels of precedence. A higher level binds more tightly.
const OR: u8 = 1;
const AND: u8 = 2;
pub const NOT: u8 = 3;
pub const COMPARISON: u8 = 4;
const SUM: u8 = 5;
const PRODUCT: u8 = 6;
pub const SIGN: u8 = 7;
const POWER: u8 = 8;
pub const ATOM: u8 = 9;

/// An operation on one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unary {
    /// `-a`.
    Negate,
    /// `abs(a)`.
    Abs,
    /// `sqrt(a)`.
    Sqrt,
    /// `not a`: 1 for 0, and 0 for all else.
    Not,
}

impl Unary {
    /// The operation's result.
    #[inline(always)]
    pub fn apply(self, a: f64) -> f64 {
        match self {
            Self::Negate => -a,
            Self::Abs => a.abs(),
            Self::Sqrt => a.sqrt(),
            Self::Not => (a == 0.0).into(),
        }
    }
}

/// An operation on two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Operator {
    LessOrEqual,
    GreaterOrEqual,
    Equal,
    Unequal,
    Less,
    Greater,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    And,
    Or,
}

/// Each operator with its symbol and precedence, in the order of the enum.
///
/// The scanner takes the first symbol that matches, so `<=` must come before `<`.
pub const OPERATORS: [(Operator, &str, u8); 16] = [
    (Operator::LessOrEqual, "<=", COMPARISON),
    (Operator::GreaterOrEqual, ">=", COMPARISON),
    (Operator::Equal, "==", COMPARISON),
    (Operator::Unequal, "!=", COMPARISON),
    (Operator::Less, "<", COMPARISON),
    (Operator::Greater, ">", COMPARISON),
    (Operator::Add, "+", SUM),
    (Operator::Subtract, "-", SUM),
    (Operator::Multiply, "*", PRODUCT),
    (Operator::Divide, "/", PRODUCT),
    (Operator::Remainder, "%", PRODUCT),
    (Operator::Power, "^", POWER),
    (Operator::Min, "min", ATOM),
    (Operator::Max, "max", ATOM),
    (Operator::And, "and", AND),
    (Operator::Or, "or", OR),
];

impl Operator {
    pub(super) fn symbol(self) -> &'static str {
        OPERATORS[self as usize].1
    }

    pub(super) fn precedence(self) -> u8 {
        OPERATORS[self as usize].2
    }

    /// The lowest precedence that the left and the right operand can have without brackets.
    pub(super) fn operand_precedences(self) -> (u8, u8) {
        match self.precedence() {
            COMPARISON => (SUM, SUM),
            POWER => (ATOM, SIGN),
            precedence => (precedence, precedence + 1),
        }
    }

    /// The operation's result. True is 1 and false is 0. Every operand except 0 counts as true.
    #[inline(always)]
    pub fn apply(self, a: f64, b: f64) -> f64 {
        match self {
            Self::LessOrEqual => (a <= b).into(),
            Self::GreaterOrEqual => (a >= b).into(),
            Self::Equal => (a == b).into(),
            Self::Unequal => (a != b).into(),
            Self::Less => (a < b).into(),
            Self::Greater => (a > b).into(),
            Self::And => (a != 0.0 && b != 0.0).into(),
            Self::Or => (a != 0.0 || b != 0.0).into(),
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Remainder => a % b,
            Self::Power => power(a, b as i64),
            // `f64::min` may return either of two zeros, depending on the processor.
            Self::Min if b < a || a.is_nan() => b,
            Self::Max if b > a || b.is_nan() => b,
            Self::Min | Self::Max => a,
        }
    }
}

/// Exponentiation by squaring. `powi` and `powf` round differently on different machines.
fn power(mut base: f64, exponent: i64) -> f64 {
    let mut product = 1.0;
    let mut bits = exponent.unsigned_abs();
    while bits > 0 {
        if bits & 1 == 1 {
            product *= base;
        }
        base *= base;
        bits >>= 1;
    }
    if exponent < 0 { 1.0 / product } else { product }
}

/// An integer that sorts as `value` does in a key: 0 and -0 are equal, and NaN comes last.
#[inline]
pub fn sort_order(value: f64) -> i64 {
    let magnitude = value.abs().to_bits() as i64;
    if value.is_nan() {
        i64::MAX
    } else if value < 0.0 {
        -magnitude
    } else {
        magnitude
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
