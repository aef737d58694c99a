//! A*'s heuristics: the four that are built in, and formulas of the key language.

mod cache;
mod estimator;
mod formula;
mod language;
mod tables;

pub use estimator::Estimator;
pub(crate) use formula::{Aggregate, Term};
pub use formula::{Formula, Heuristic};
pub use language::Definitions;

#[cfg(test)]
mod tests;
