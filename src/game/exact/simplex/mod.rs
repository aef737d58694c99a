//! Linear programs that grow: the dual simplex method, with rows and columns added on the way.
//!
//! The program minimises a cost over columns that lie between 0 and 1, while each row's sum stays
//! within its bounds. Since every column has both bounds, any prices on the rows prove some lower
//! bound, so the method can go on from wherever it stood after any change.
//!
//! The inverse of the basis is kept whole. It has a few hundred rows, and is mostly zeros, which
//! the updates skip. Rounding errors build up in it, but they can only cost time:
//! [`Program::bound`] works from the prices and the original numbers alone. Only IEEE's basic
//! operations are used, in a fixed order, so every machine takes the same steps.

mod basis;
mod inverse;
mod pivot;
mod program;

pub use basis::Basis;
pub use inverse::{Entries, retain_marked};
pub use program::{Program, Status};
