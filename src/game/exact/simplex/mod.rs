//! The dual simplex method with bounded variables, for linear programs that gain rows and
//! columns.
//!
//! It follows Koberstein, *The Dual Simplex Method* (thesis, Paderborn, 2005): dual steepest edge
//! (Forrest and Goldfarb, 1992) picks the leaving variable, and Harris's ratio test (1973) the
//! entering one. Each row has a logical variable, its sum. Every column lies between 0 and 1, so any
//! basis can be made dual feasible, and the method goes on from wherever it stood after any change.
//!
//! The inverse of the basis is kept explicitly. Rounding errors build up in it, but they can only
//! cost time: [`Program::bound`] works from the duals and the original numbers alone. Only IEEE's
//! basic operations are used, in a fixed order, so every machine takes the same steps.

mod basis;
mod inverse;
mod pivot;
mod program;

pub use basis::Basis;
pub use inverse::{Entries, retain_marked};
pub use program::{Program, Status};

#[cfg(test)]
mod tests;
