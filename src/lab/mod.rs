//! What every kind of experiment shares: definitions, plans, the store and the runner.

pub(crate) mod definition;
pub(crate) mod plan;
pub mod runner;
pub mod store;
mod title_block;

pub use definition::Definition;
pub use plan::{Blocks, MAX_RUNS, MAX_SERIES, Plan, RunKey, RunSlice, Series};
pub use title_block::TitleBlock;
