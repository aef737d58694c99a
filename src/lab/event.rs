//! The events that an observer receives while an experiment runs.

use std::path::PathBuf;

use crate::disk::Kept;

/// Something that a person who runs an experiment may want to know.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// Runs are being made. This comes several times a second.
    Progress(Progress),
    /// The last run has been made.
    Computed(Progress),
    /// A file that was in the way has been given another name.
    Kept(Kept),
    /// Parts of this log cannot be read, so any runs stored there count as not made.
    DamagedLog(PathBuf),
    /// A sentence about the results or their files.
    Note(String),
    /// The main table, laid out for a terminal.
    Table(String),
}

/// How far a process has come. A cost is the plan's guess at the time of a run, in nanoseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The word for one run in messages, such as "run".
    pub noun: &'static str,
    /// The runs made by this process.
    pub computed: u64,
    /// The runs found in the store.
    pub reused: u64,
    /// The runs that are skipped because the plan has the same runs under another name.
    pub repeated: u64,
    /// The cost of the runs made.
    pub cost_computed: u64,
    /// The cost of all runs not known to be in the store.
    pub cost_due: u64,
    /// Roughly the calls of the longest run so far, which may still be under way. 0 if unknown.
    pub most_calls: u64,
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            noun: "run",
            computed: 0,
            reused: 0,
            repeated: 0,
            cost_computed: 0,
            cost_due: 0,
            most_calls: 0,
        }
    }
}

impl Progress {
    /// The share of the work that is done, as well as it can be guessed.
    pub fn share(&self) -> f64 {
        self.cost_computed as f64 / self.cost_due.max(1) as f64
    }
}
