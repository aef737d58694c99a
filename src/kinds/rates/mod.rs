//! Rate experiments, which measure how often a greedy rule finds a tour, to a given precision.
//!
//! Each board and heuristic is a *row* of the results. A row can be measured by two `method`s:
//! plain sampling, and multilevel splitting for very small rates. `measure` gives each row runs
//! in rounds. After each round, `stopping` looks at the row's `evidence` and decides what is next.

mod analysis;
#[cfg(feature = "report")]
mod charts;
mod evidence;
mod measure;
mod method;
mod outline;
mod plan;
#[cfg(feature = "report")]
mod report;
mod results;
mod revision_1;
mod runs;
#[cfg(feature = "report")]
mod side;
mod stopping;

pub use analysis::Decline;
pub use method::Method;
pub use plan::RatePlan;
pub use results::{Ending, Results, Row};

use crate::input::diagnostic::Diagnostic;
use crate::input::report::ReportSettings;
use crate::input::setting::Settings;
use crate::lab::{Definition, Error, Kind, Plan, Rejected, Runner, Shard, StoredRuns, Summary};
use crate::render::table::Table;
use crate::render::words::Progress;
#[cfg(feature = "report")]
use crate::render::{document::Context, report::Report};
use runs::Round;

impl Kind for RatePlan {
    const NAME: &'static str = "rate";
    const REVISION: u32 = 2;

    type Results = Results;

    fn read(settings: &Settings, definition: &mut Definition) -> Result<Self, Diagnostic> {
        plan::read(settings, definition)
    }

    fn outline(&self) -> String {
        outline::outline(self)
    }

    fn compute(&self, runner: &mut Runner) -> Result<(), Error> {
        measure::measure(self, stopping::decide, runner.shard(), runner).map(drop)
    }

    fn analyse(&self, stored: &mut StoredRuns) -> Result<Results, Error> {
        // The stored runs are found by taking the same decisions as the revision that made them.
        let (decide, warning): (stopping::StoppingRule, _) = match stored.revision() {
            1 => (revision_1::decide, Some(revision_1::WARNING)),
            _ => (stopping::decide, None),
        };
        let rows = measure::measure(self, decide, Shard::WHOLE, stored)?;
        let requests = measure::all_requests(&rows);
        let runs = Round::new(self, &requests, Shard::WHOLE);
        let mut made = 0;
        stored.read_and_list(
            &runs,
            &results::runs_header(self),
            |slice| results::run_lines(self, &runs, slice),
            |slice| slice.finished().count() as u64,
            |count| made += count,
        )?;
        let missing = runs.run_count() - made;
        let progress = Progress { made, missing };
        Ok(Results::new(self, &rows, progress, warning))
    }

    fn summary(&self, results: &Results) -> Summary {
        Summary {
            table: Table::of(&results.summary),
            progress: results.progress,
            files: Vec::new(),
        }
    }

    #[cfg(feature = "report")]
    fn screen(&self, results: &Results) -> (Vec<String>, Table) {
        let warning = results.warning.map(|warning| format!("warning: {warning}"));
        (Vec::from_iter(warning), report::table(self, results))
    }

    #[cfg(feature = "report")]
    fn report(&self, results: &Results, context: Context) -> Result<Report, Diagnostic> {
        Ok(report::report(self, results, context))
    }

    fn report_settings(&self) -> &ReportSettings {
        &self.walks.report
    }

    fn rejected(&self) -> &[Rejected] {
        &self.walks.rejected
    }

    fn peak_megabytes(&self, _threads: u64) -> Option<u64> {
        Some(1_024)
    }

    fn use_reference_engine(&mut self) -> Result<(), Diagnostic> {
        if self.only_method != Some(Method::Plain) {
            let message = "the reference engine makes plain walks only, and cannot do splitting";
            return Err(Diagnostic::new(message).help("add `method = \"plain\"` to the experiment"));
        }
        self.walks.use_reference_engine()
    }
}
