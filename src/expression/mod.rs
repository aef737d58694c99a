//! The key language: arithmetic over named variables, with no knowledge of what they stand for.
//!
//! A [`Vocabulary`] says which names exist. [`parse`] reads a text into an [`Expression`]. Printing
//! an expression gives a text that parses to the same expression.
//!
//! The language uses only operations that IEEE 754 defines to the last bit. So an expression has
//! the same value on every machine.
//!
//! ```
//! use knightlab::expression::parse;
//!
//! let sum = parse("2*(x) + Y", &[("x", 'x'), ("y", 'y')])?;
//! assert_eq!(sum.to_string(), "2 * x + y");
//! assert_eq!(sum.value(&|&name| if name == 'x' { 3.0 } else { 1.0 }), 7.0);
//! # Ok::<(), knightlab::input::diagnostic::Diagnostic>(())
//! ```

mod interval;
mod operator;
mod parse;
mod print;
mod program;
mod scanner;
mod simplify;
#[cfg(test)]
mod tests;
mod tree;

pub use interval::Interval;
pub use operator::{Operator, Unary, sort_order};
pub use parse::{FUNCTIONS, MAX_NESTING, Parser, Vocabulary, parse, parse_list};
pub(crate) use program::{BLOCK, Block, Columns, Program};
pub use scanner::MAX_LENGTH;
pub use tree::Expression;
