//! The one interface between the lab and a kind of experiment.

use serde::Serialize;

use super::definition::Definition;
use super::error::Error;
use super::runner::Runner;
use super::stored_runs::StoredRuns;
use crate::input::diagnostic::Diagnostic;
use crate::input::report::ReportSettings;
use crate::input::setting::Settings;
use crate::render::table::Table;
use crate::render::words::Progress;
#[cfg(feature = "report")]
use crate::render::{document::Context, report::Report};

/// A validated experiment of one kind.
pub trait Kind: Sized + Sync {
    /// The value of the key `kind` in an experiment's file.
    const NAME: &'static str;

    /// The revision of the search. A release that changes any record must raise it. Stored runs of
    /// an older revision can still be reported, but are never reused.
    const REVISION: u32;

    /// What the runs show, as plain data.
    type Results: Serialize + Send;

    /// Validates the `settings` of `definition`, which keeps a copy of every file that they name.
    fn read(settings: &Settings, definition: &mut Definition) -> Result<Self, Diagnostic>;

    /// A description of the plan, for a person to read.
    fn outline(&self) -> String;

    /// Refuses a number of shards among which the runs cannot be divided.
    fn check_shards(&self, _count: u64) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// Makes the experiment's runs with `runner`.
    fn compute(&self, runner: &mut Runner) -> Result<(), Error>;

    /// Works out the results from the stored runs alone.
    fn analyse(&self, runs: &mut StoredRuns) -> Result<Self::Results, Error>;

    /// The data that is written even when no report is written.
    fn summary(&self, results: &Self::Results) -> Summary;

    /// The sentences and the table that a terminal shows.
    #[cfg(feature = "report")]
    fn screen(&self, results: &Self::Results) -> (Vec<String>, Table);

    /// The tables, charts and text of the report. This runs no search, and depends only on its
    /// arguments.
    #[cfg(feature = "report")]
    fn report(&self, results: &Self::Results, context: Context) -> Result<Report, Diagnostic>;

    /// The user's settings for the report.
    fn report_settings(&self) -> &ReportSettings;

    /// The broken rule files that the experiment leaves out.
    fn rejected(&self) -> &[Rejected] {
        &[]
    }

    /// The most megabytes that a run on `threads` threads needs, if that is more than a few
    /// hundred.
    fn peak_megabytes(&self, _threads: u64) -> Option<u64> {
        None
    }

    /// Switches from the fast engine to the plain reference engine, which makes the same records.
    fn use_reference_engine(&mut self) -> Result<(), Diagnostic> {
        let message = format!("a {} experiment has only one engine", Self::NAME);
        Err(Diagnostic::new(message).help("leave out `--engine`"))
    }
}

/// The data of an experiment that needs no report.
pub struct Summary {
    /// summary.csv.
    pub table: Table,
    /// How far the experiment has got.
    pub progress: Progress,
    /// More files, each with its path in the folder.
    pub files: Vec<(String, String)>,
}

/// A file in a folder of rules that holds no valid rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejected {
    /// The name that its rule would have had.
    pub name: String,
    /// What is wrong, and where.
    pub diagnostic: Diagnostic,
}
