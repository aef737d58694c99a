//! Tuning experiments, which search for the rule that fails least.
//!
//! `race` chooses a winner on the *choosing* boards. Its candidates come from the user's
//! `template`, or else from the `grammar`. `testing` then compares the winner with the baselines on
//! other boards. `heat` makes the runs for both.

mod analysis;
mod grammar;
mod heat;
mod outline;
mod plan;
mod race;
#[cfg(feature = "report")]
mod report;
mod results;
mod template;
mod testing;

pub use analysis::{Comparison, Verdict};
pub use heat::Tally;
pub use plan::TunePlan;
pub use results::{Entry, Results, Tested};

use crate::input::diagnostic::Diagnostic;
use crate::input::report::ReportSettings;
use crate::input::setting::Settings;
use crate::lab::{Definition, Error, Kind, Rejected, Runner, Shard, StoredRuns, Summary};
use crate::render::table::Table;
#[cfg(feature = "report")]
use crate::render::{document::Context, report::Report};

impl Kind for TunePlan {
    const NAME: &'static str = "tune";
    const REVISION: u32 = 2;

    type Results = Results;

    fn read(settings: &Settings, definition: &mut Definition) -> Result<Self, Diagnostic> {
        plan::read(settings, definition)
    }

    fn outline(&self) -> String {
        outline::outline(self)
    }

    fn check_shards(&self, count: u64) -> Result<(), Diagnostic> {
        if count == Shard::WHOLE.count() {
            return Ok(());
        }
        let message = "a tuning experiment cannot be split into shards, because each race needs the results \
             of the race before it";
        Err(Diagnostic::new(message).help("give one process more threads instead"))
    }

    fn compute(&self, runner: &mut Runner) -> Result<(), Error> {
        race::search(self, runner).map(drop)
    }

    fn analyse(&self, stored: &mut StoredRuns) -> Result<Results, Error> {
        Ok(Results::new(self, &race::search(self, stored)?))
    }

    fn summary(&self, results: &Results) -> Summary {
        let mut files = vec![("candidates.csv".to_owned(), Table::of(&results.tried).csv())];
        if let Some(rule) = &results.winner {
            files.push(("best.txt".to_owned(), format!("{rule}\n")));
        }
        Summary {
            table: Table::of(&results.summary),
            progress: results.progress_within(self),
            files,
        }
    }

    #[cfg(feature = "report")]
    fn screen(&self, results: &Results) -> (Vec<String>, Table) {
        let mut notes = report::verdicts(self, results);
        if let Some(rule) = &results.winner {
            notes.insert(0, format!("The winner is: {rule}"));
        }
        (notes, report::table(self, results))
    }

    #[cfg(feature = "report")]
    fn report(&self, results: &Results, context: Context) -> Result<Report, Diagnostic> {
        Ok(report::report(self, results, context))
    }

    fn report_settings(&self) -> &ReportSettings {
        &self.choosing.report
    }

    fn rejected(&self) -> &[Rejected] {
        &self.testing.rejected
    }

    fn peak_megabytes(&self, threads: u64) -> Option<u64> {
        self.choosing.peak_megabytes(threads)
    }

    fn use_reference_engine(&mut self) -> Result<(), Diagnostic> {
        self.choosing.use_reference_engine()?;
        self.testing.use_reference_engine()
    }
}
