//! Count experiments, which find the exact number of tours or paths on each of some boards.
//!
//! The count of a board is computed from one or more *terms*, such as the number of tours that have
//! one symmetry. A long term is cut into *shares*, whose counts add up to the term. Each share is a
//! stored run, so a count can be interrupted, or spread over several computers.

mod plan;
#[cfg(feature = "report")]
mod report;
mod results;
mod runs;

pub use plan::CountPlan;
pub use results::{Results, Row};

use crate::input::diagnostic::Diagnostic;
use crate::input::report::ReportSettings;
use crate::input::setting::Settings;
use crate::lab::{Definition, Error, Kind, Plan, Runner, StoredRuns, Summary};
use crate::render::number::grouped;
use crate::render::table::Table;
use crate::render::words;
#[cfg(feature = "report")]
use crate::render::{document::Context, report::Report};
use runs::CountRuns;

/// The memory that a process needs, apart from the memory of its count.
const PROGRAM_MEGABYTES: u64 = 200;

impl Kind for CountPlan {
    const NAME: &'static str = "count";
    /// Raise this if a change moves work from one share to another, because old and new shares
    /// would not add up. A test in tour/count pins what each share holds.
    const REVISION: u32 = 1;

    type Results = Results;

    fn read(settings: &Settings, definition: &mut Definition) -> Result<Self, Diagnostic> {
        plan::read(settings, definition)
    }

    fn outline(&self) -> String {
        let boards = Vec::from_iter(self.boards().cloned());
        words::settings([
            ("boards", words::boards_briefly(&boards)),
            ("counts", results::note(self)),
            ("memory", format!("at most {} MB", grouped(self.megabytes))),
            ("runs", grouped(CountRuns::new(self).run_count())),
        ])
    }

    fn compute(&self, runner: &mut Runner) -> Result<(), Error> {
        let runs = CountRuns::new(self);
        runner.complete(&runs)?;
        Ok(runs.check_none_too_large()?)
    }

    fn analyse(&self, stored: &mut StoredRuns) -> Result<Results, Error> {
        Results::read(self, stored)
    }

    fn summary(&self, results: &Results) -> Summary {
        Summary {
            table: Table::of(&results.summary),
            progress: results.progress,
            files: vec![("b-file.txt".to_owned(), results.b_file(self))],
        }
    }

    #[cfg(feature = "report")]
    fn screen(&self, results: &Results) -> (Vec<String>, Table) {
        (Vec::new(), report::table(self, results))
    }

    #[cfg(feature = "report")]
    fn report(&self, results: &Results, context: Context) -> Result<Report, Diagnostic> {
        Ok(report::report(self, results, context))
    }

    fn report_settings(&self) -> &ReportSettings {
        &self.report
    }

    fn peak_megabytes(&self, _threads: u64) -> Option<u64> {
        // A very large count can use 1 or 2% more than its limit, and Slurm would then end the job.
        let margin = self.megabytes / 20;
        Some(self.megabytes + margin + PROGRAM_MEGABYTES)
    }
}
