//! Tour experiments: heuristics that search for tours.
//!
//! `plan` lists the runs, `analysis` works out what they show, `results` holds that as plain data,
//! and `report` writes it up. `examination` judges the tours that an outside program prints.

pub mod analysis;
mod checks;
mod examination;
mod outline;
pub mod plan;
#[cfg(feature = "report")]
mod report;
mod results;
mod runs;
mod seconds;
mod sentences;

pub use checks::CheckedTour;
pub(super) use examination::TourExamination;
pub(super) use outline::starts_in_words;
#[cfg(feature = "report")]
pub(super) use report::{Measured, add_with_bounds, sources_of, varied_charts};
#[cfg(feature = "report")]
pub use results::WalkLengths;
pub use results::{Compared, Finding, Ranked, Results, Row};
pub use seconds::Timed;

use crate::input::diagnostic::Diagnostic;
use crate::input::report::ReportSettings;
use crate::input::setting::Settings;
use crate::kinds::programs;
use crate::lab::{Definition, Error, Kind, Rejected, Runner, StoredRuns, Summary};
use crate::render::table::Table;
use crate::render::words::Progress;
#[cfg(feature = "report")]
use crate::render::{document::Context, report::Report};
use crate::tour::Engine;
use analysis::{Analyst, Summariser, Tally};
use plan::TourPlan;

impl Kind for TourPlan {
    const NAME: &'static str = "tour";
    const REVISION: u32 = 1;

    type Results = Results;

    fn read(settings: &Settings, definition: &mut Definition) -> Result<Self, Diagnostic> {
        plan::read(settings, definition)
    }

    fn outline(&self) -> String {
        outline::outline(self)
    }

    fn compute(&self, runner: &mut Runner) -> Result<(), Error> {
        runner.complete(self)
    }

    fn analyse(&self, stored: &mut StoredRuns) -> Result<Results, Error> {
        let mut summariser = Summariser::new(self);
        stored.read_and_list(
            self,
            &runs::header(self),
            |slice| runs::lines(self, slice),
            |slice| Tally::of(self, &slice),
            |tally| summariser.add(tally),
        )?;
        let summary = summariser.finish();
        let results = Results::of_summary(&summary, seconds::timed(self, stored));
        if stored.stops_at_summary() {
            return Ok(results);
        }
        let mut analyst = Analyst::new(&summary);
        stored.read(self, |slice| slice, |slice| analyst.add(&slice))?;
        Ok(results.with_study(analyst.finish()))
    }

    fn summary(&self, results: &Results) -> Summary {
        let mut table = Table::of(&results.summary);
        let mut files = programs::feedback::files(&self.programs.checks);
        if self.protocol().programs.is_empty() {
            table.remove("calls_claimed");
        } else {
            files.push((programs::CHECKS_FILE.to_owned(), checks::table(self).csv()));
        }
        if !results.seconds.is_empty() {
            files.push((seconds::FILE.to_owned(), Table::of(&results.seconds).csv()));
        }
        Summary {
            table,
            progress: Progress {
                made: results.summary.iter().map(|row| row.runs_made).sum(),
                missing: results.summary.iter().map(|row| row.runs_missing).sum(),
            },
            files,
        }
    }

    #[cfg(feature = "report")]
    fn screen(&self, results: &Results) -> (Vec<String>, Table) {
        let (mut notes, table) = report::screen(self, results);
        notes.extend(outline::doubts(self));
        (notes, table)
    }

    #[cfg(feature = "report")]
    fn report(&self, results: &Results, context: Context) -> Result<Report, Diagnostic> {
        Ok(report::report(self, results, context))
    }

    fn report_settings(&self) -> &ReportSettings {
        &self.report
    }

    fn peak_megabytes(&self, threads: u64) -> Option<u64> {
        let megabytes = self.protocol().search.megabytes()?;
        Some(megabytes * threads)
    }

    fn rejected(&self) -> &[Rejected] {
        &self.rejected
    }

    fn use_reference_engine(&mut self) -> Result<(), Diagnostic> {
        self.engine = Engine::Reference;
        Ok(())
    }
}
