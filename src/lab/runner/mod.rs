//! A plan in, its records out, on every thread of the current rayon pool.
//!
//! [`compute`] adds to the store the runs that it lacks, in whatever order keeps the threads busy.
//! [`gather`] then reads them all back in plan order. Since every output is made from what was
//! gathered, none can depend on threads, shards or interruptions.

mod compute;
mod gather;

pub use compute::{Progress, compute};
pub use gather::gather;
