//! Reading what users write, with diagnostics that point into their text.

mod count;
pub mod diagnostic;
pub(crate) mod range;
pub mod setting;

pub use count::parse_count;
