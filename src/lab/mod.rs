//! What every kind of experiment shares. Nothing here knows chess, or prints.
//!
//! An experiment goes through these steps:
//!
//! 1. Its [`Definition`] is validated, and becomes some [`Kind`] of experiment.
//! 2. The kind gives a [`Plan`] to a [`Runner`], which makes the runs that are not stored yet.
//! 3. The kind analyses the [`StoredRuns`], and presents the results as tables and a report.
//! 4. The lab writes the tables and the report to files.
//!
//! [`Options`] say where the runs are stored, and who is told about the progress.

mod definition;
mod destination;
mod error;
mod event;
pub(crate) mod in_memory;
mod kind;
mod memory;
mod options;
mod plan;
mod publisher;
mod rounds;
mod run;
mod runner;
mod store;
mod stored_runs;

pub use crate::disk::Kept;
pub use definition::Definition;
pub use destination::Files;
pub use error::Error;
pub use event::{Event, Progress};
pub use in_memory::InMemory;
pub use kind::{Kind, Rejected, Summary};
pub use options::{Canceller, Options};
pub use plan::{MAX_RUNS, MAX_SERIES, Plan, RunKey, RunSlice, Series};
pub use rounds::{Records, Rounds};
pub use runner::{Forecast, Runner};
pub use store::{Manifest, Shard, StoreError};
pub use stored_runs::StoredRuns;

#[cfg(feature = "cli")]
pub(crate) use definition::is_clutter;
pub(crate) use definition::stem;
pub(crate) use memory::Pool;
pub(crate) use plan::{MAX_TRIALS, check_run_count, check_series_count};
pub(crate) use run::{forecast, rebuild, run, run_shard};
pub(crate) use store::Folder;
