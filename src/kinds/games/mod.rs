//! Game experiments, which compare searches that play the knight game.
//!
//! `plan` deals the games and makes the runs. `analysis` adds up the stored runs, `results` turns
//! the sums into plain data, and `report` writes about them. `examination` judges outside programs.

pub mod analysis;
mod checks;
mod examination;
mod outline;
pub mod plan;
#[cfg(feature = "report")]
mod report;
mod results;
mod runs;

pub use checks::CheckedGame;
pub(super) use examination::GameExamination;
pub use results::{Findings, Pair, Ranked, Results, Row, Totals};

use crate::input::diagnostic::Diagnostic;
use crate::input::report::ReportSettings;
use crate::input::setting::Settings;
use crate::kinds::programs;
use crate::lab::{Definition, Error, Kind, Runner, StoredRuns, Summary};
use crate::render::table::Table;
use crate::render::words::Progress;
#[cfg(feature = "report")]
use crate::render::{document::Context, report::Report};
use analysis::Analyst;
use plan::GamePlan;

impl Kind for GamePlan {
    const NAME: &'static str = "game";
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
        let mut analyst = Analyst::new(self);
        stored.read_and_list(
            self,
            &runs::header(self),
            |slice| runs::lines(self, slice),
            |slice| slice.records,
            |records| analyst.add(&records),
        )?;
        Ok(Results::new(analyst.finish(), stored.stops_at_summary()))
    }

    fn summary(&self, results: &Results) -> Summary {
        let mut table = Table::of(&results.summary);
        if !self.protocol().has_scenarios() {
            table.remove("scenario");
        }
        let mut files = programs::feedback::files(&self.checks);
        if self.checks.programs.is_empty() {
            table.remove("expanded_claimed");
        } else {
            let csv = checks::table(&results.study).csv();
            files.push((programs::CHECKS_FILE.to_owned(), csv));
        }
        Summary {
            table,
            progress: Progress {
                made: results.study.made(),
                missing: results.study.missing(),
            },
            files,
        }
    }

    #[cfg(feature = "report")]
    fn screen(&self, results: &Results) -> (Vec<String>, Table) {
        report::screen(&results.study)
    }

    #[cfg(feature = "report")]
    fn report(&self, results: &Results, context: Context) -> Result<Report, Diagnostic> {
        report::report(results, context)
    }

    fn report_settings(&self) -> &ReportSettings {
        &self.report
    }

    fn peak_megabytes(&self, threads: u64) -> Option<u64> {
        Some(plan::peak_megabytes(
            self.protocol().limits.megabytes,
            threads,
        ))
    }
}
