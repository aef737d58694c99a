//! An expression in postfix form, evaluated for many cases at once.
//!
//! A *case* is one set of values for the variables. A *column* holds one number for each case.
//!
//! Walking a tree costs far more than its arithmetic. So each instruction is carried out for a
//! whole column before the next instruction begins, in a loop that compiles to vector code. The
//! query engines of column stores work in the same way.

use super::operator::{Operator, Unary};
use super::tree::Expression;

/// Cases come in blocks of this many.
pub const BLOCK: usize = 8;

/// The values of one block of cases.
pub type Block = [f64; BLOCK];

/// The instructions that compute an expression from inputs of type `I`, on a stack of columns.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Program<I> {
    instructions: Vec<Instruction<I>>,
    /// The most columns on the stack.
    height: usize,
}

/// One instruction of a stack machine. Numbers are kept as bits, so that programs can be compared
/// and equal programs give equal values.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Instruction<I> {
    Input(I),
    Number(u64),
    Unary(Unary),
    Binary(Operator),
    /// The right operand is this number.
    WithNumber(Operator, u64),
    If,
}

/// The memory in which programs run.
#[derive(Default)]
pub struct Columns(Vec<f64>);

impl<I> Program<I> {
    /// Compiles `expression`.
    ///
    /// `as_input` is offered each part of the expression, outermost first. A part that it accepts
    /// becomes an input, which the caller computes. It must accept every variable.
    pub fn new<'a, V>(
        expression: &'a Expression<V>,
        as_input: &mut impl FnMut(&'a Expression<V>) -> Option<I>,
    ) -> Self {
        let mut program = Self {
            instructions: Vec::new(),
            height: 0,
        };
        program.push(expression, 1, as_input);
        program
    }

    /// The program whose result is simply `input`.
    pub fn of_input(input: I) -> Self {
        Self {
            instructions: vec![Instruction::Input(input)],
            height: 1,
        }
    }

    /// Adds the instructions that leave the value of `expression` at this `height` of the stack.
    fn push<'a, V>(
        &mut self,
        expression: &'a Expression<V>,
        height: usize,
        as_input: &mut impl FnMut(&'a Expression<V>) -> Option<I>,
    ) {
        self.height = self.height.max(height);
        if let Some(number) = constant_bits(expression) {
            return self.instructions.push(Instruction::Number(number));
        }
        if let Some(input) = as_input(expression) {
            return self.instructions.push(Instruction::Input(input));
        }
        let mut operands = Vec::from_iter(expression.parts());
        let instruction = match expression {
            Expression::Number(_) | Expression::Variable(_) => panic!("a variable is no input"),
            Expression::Unary(operation, _) => Instruction::Unary(*operation),
            Expression::If(_) => Instruction::If,
            Expression::Binary(operator, _) => {
                let commutes = matches!(operator, Operator::Add | Operator::Multiply);
                if commutes && constant_bits(operands[0]).is_some() {
                    operands.reverse();
                }
                match constant_bits(operands[1]) {
                    Some(number) => {
                        operands.pop();
                        Instruction::with_number(*operator, number)
                    }
                    None => Instruction::Binary(*operator),
                }
            }
        };
        for (place, operand) in operands.into_iter().enumerate() {
            self.push(operand, height + place, as_input);
        }
        self.instructions.push(instruction);
    }

    /// Computes the values for `count` blocks of cases. `fill` writes the values of an input.
    ///
    /// This is inlined, so it uses the vector instructions that its caller is compiled for.
    #[inline(always)]
    pub fn run<'c>(
        &self,
        columns: &'c mut Columns,
        count: usize,
        mut fill: impl FnMut(&I, &mut [Block]),
    ) -> &'c [Block] {
        let stack = columns.blocks(self.height * count);
        let mut top = 0;
        for instruction in &self.instructions {
            top = match instruction {
                Instruction::Input(_) | Instruction::Number(_) => top + count,
                Instruction::Unary(_) | Instruction::WithNumber(..) => top,
                Instruction::Binary(_) => top - count,
                Instruction::If => top - 2 * count,
            };
            let (result, above) = stack[top - count..].split_at_mut(count);
            match *instruction {
                Instruction::Input(ref input) => fill(input, result),
                Instruction::Number(bits) => result.fill([f64::from_bits(bits); BLOCK]),
                Instruction::Unary(operation) => apply_unary(operation, result),
                Instruction::Binary(operator) => apply(operator, result, above.iter().copied()),
                Instruction::WithNumber(operator, bits) => {
                    let numbers = std::iter::repeat([f64::from_bits(bits); BLOCK]);
                    apply(operator, result, numbers);
                }
                Instruction::If => {
                    let (first, second) = above.as_flattened().split_at(count * BLOCK);
                    let tests = result.as_flattened_mut().iter_mut();
                    for (test, (&first, &second)) in tests.zip(first.iter().zip(second)) {
                        *test = if *test != 0.0 { first } else { second };
                    }
                }
            }
        }
        &stack[..count]
    }
}

impl<I> Instruction<I> {
    fn with_number(operator: Operator, bits: u64) -> Self {
        // Dividing is slow, and a power of two has an exact inverse. A power of two has only zeros
        // in the 52 low bits.
        let inverse = 1.0 / f64::from_bits(bits);
        if operator == Operator::Divide && bits << 12 == 0 && inverse.is_normal() {
            return Self::WithNumber(Operator::Multiply, inverse.to_bits());
        }
        Self::WithNumber(operator, bits)
    }
}

impl Columns {
    /// At least `count` blocks, each aligned to a cache line.
    #[inline]
    fn blocks(&mut self, count: usize) -> &mut [Block] {
        if self.0.len() < (count + 1) * BLOCK {
            self.0.resize((count + 1) * BLOCK, 0.0);
        }
        let skipped = self.0.as_ptr().align_offset(size_of::<Block>()) % BLOCK;
        self.0[skipped..].as_chunks_mut().0
    }
}

/// The bits of the value of an expression that has no variable.
fn constant_bits<V>(expression: &Expression<V>) -> Option<u64> {
    expression.constant_value().map(f64::to_bits)
}

#[inline(always)]
fn apply_unary(operation: Unary, column: &mut [Block]) {
    // The operation is a constant in each arm, so each operation gets its own vectorised loop.
    macro_rules! for_each {
        ($($name:ident)*) => {
            match operation {
                $(Unary::$name => for value in column.as_flattened_mut() {
                    *value = Unary::$name.apply(*value);
                })*
            }
        };
    }
    for_each!(Negate Abs Sqrt Not);
}

#[inline(always)]
fn apply(operator: Operator, column: &mut [Block], rights: impl Iterator<Item = Block>) {
    macro_rules! by_block {
        (|$left:ident, $right:ident| $result:expr) => {
            for (block, $right) in column.iter_mut().zip(rights) {
                let $left = *block;
                *block = $result;
                // Without this, the compiler makes vectors across blocks, and shuffles them all.
                std::hint::black_box(());
            }
        };
    }
    macro_rules! for_each {
        ($($name:ident)*) => {
            match operator {
                $(Operator::$name => {
                    by_block!(|left, right| apply_to_block(Operator::$name, left, right))
                })*
                Operator::Remainder => by_block!(|left, right| remainders(left, right)),
                // An exponent is a constant.
                Operator::Power => by_block!(|left, right| powers(left, right[0] as i64)),
            }
        };
    }
    for_each!(
        LessOrEqual GreaterOrEqual Equal Unequal Less Greater And Or
        Add Subtract Multiply Divide Min Max
    );
}

#[inline(always)]
fn apply_to_block(operator: Operator, mut left: Block, right: Block) -> Block {
    for case in 0..BLOCK {
        left[case] = operator.apply(left[case], right[case]);
    }
    left
}

/// `%` on floats is a slow library call. For whole numbers, one division gives the same bits.
#[inline(always)]
fn remainders(mut left: Block, right: Block) -> Block {
    let mut are_whole = true;
    for values in [left, right] {
        for value in values {
            are_whole &= (value.trunc() == value) & (value.abs() < 1e15);
        }
    }
    if !are_whole {
        return apply_to_block(Operator::Remainder, left, right);
    }
    for case in 0..BLOCK {
        let a = left[case];
        let b = right[case];
        left[case] = (a - (a / b).trunc() * b).copysign(a);
    }
    left
}

/// Exponentiation by squaring, with the same multiplications in the same order as
/// [`Operator::Power`].
#[inline(always)]
fn powers(mut bases: Block, exponent: i64) -> Block {
    let mut products = [1.0; BLOCK];
    let mut left = exponent.unsigned_abs();
    while left > 0 {
        if left & 1 == 1 {
            products = apply_to_block(Operator::Multiply, products, bases);
        }
        bases = apply_to_block(Operator::Multiply, bases, bases);
        left >>= 1;
    }
    if exponent < 0 {
        products = apply_to_block(Operator::Divide, [1.0; BLOCK], products);
    }
    products
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::expression::Interval;
    use crate::expression::operator::OPERATORS;
    use crate::seed::{Seed, Stream};

    const WHOLE: [f64; 8] = [0.0, -0.0, 1.0, 2.0, -3.0, 7.0, -12.0, 999_999_999_999_999.0];
    const OTHERS: [f64; 6] = [0.1, -2.5, 1e17, 1e-310, f64::INFINITY, f64::NAN];

    fn any_number(stream: &mut Stream, is_whole: bool) -> f64 {
        if is_whole || stream.below(2) == 0 {
            return *stream.choose(&WHOLE);
        }
        *stream.choose(&OTHERS)
    }

    fn any_expression(stream: &mut Stream, depth: usize) -> Expression<usize> {
        let kind = stream.below(if depth == 0 { 3 } else { 12 });
        let number = any_number(stream, false);
        let exponent = Expression::Number(stream.below(11) as f64 - 4.0);
        let operator = stream.choose(&OPERATORS).0;
        let unary = *stream.choose(&[Unary::Negate, Unary::Abs, Unary::Sqrt, Unary::Not]);
        let mut inner = || any_expression(stream, depth - 1);
        match kind {
            0 | 1 => Expression::Variable(kind),
            2 => Expression::Number(number),
            3 => Expression::unary(unary, inner()),
            4 => Expression::If(Box::new([inner(), inner(), inner()])),
            _ if operator == Operator::Power => Expression::binary(operator, inner(), exponent),
            _ => Expression::binary(operator, inner(), inner()),
        }
    }

    #[test]
    fn a_value_lies_within_the_bounds_of_its_tree() {
        let mut stream = Seed::new(2).stream();
        let mut bounded = 0;
        for round in 0..20_000 {
            let tree = any_expression(&mut stream, 1 + round % 3);
            let cases = [(); 2].map(|()| [(); 4].map(|()| any_number(&mut stream, round % 2 == 0)));
            let Some(bounds) = tree.bounds(&|&index| Interval::around(cases[index])) else {
                continue;
            };
            for case in 0..16 {
                let value = tree.value(&|&index| cases[index][case >> (2 * index) & 3]);
                assert!(
                    (bounds.low..=bounds.high).contains(&value),
                    "{tree:?} {cases:?}"
                );
            }
            bounded += 1;
        }
        assert!(bounded > 10_000, "{bounded}");
    }

    #[test]
    fn a_program_gives_the_bits_that_its_tree_gives() {
        let mut stream = Seed::new(1).stream();
        let mut columns = Columns::default();
        for round in 0..3_000 {
            let tree = any_expression(&mut stream, 1 + round % 3);
            let inputs = [(); 2].map(|()| {
                [true, false]
                    .map(|is_whole| [(); BLOCK].map(|()| any_number(&mut stream, is_whole)))
            });
            let program = Program::new(&tree, &mut |part| match part {
                Expression::Variable(index) => Some(*index),
                _ => None,
            });
            let values = program.run(&mut columns, 2, |&index, blocks| {
                blocks.copy_from_slice(&inputs[index]);
            });
            for (case, value) in values.as_flattened().iter().enumerate() {
                let expected = tree.value(&|&index| inputs[index].as_flattened()[case]);
                let is_same = value.to_bits() == expected.to_bits();
                assert!(is_same || value.is_nan() && expected.is_nan(), "{tree:?}");
            }
        }
    }
}
