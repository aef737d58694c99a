//! What is made from the stored runs of each kind of experiment, for `run` and `report` alike.

use super::publish;
pub use super::publish::Results;
use crate::analysis::tours::{Analyst, Summariser, Tally};
use crate::experiment::Plan;
use crate::experiment::tours::TourPlan;
use crate::render::{self, study};
use crate::runner;

/// What the command line does with each kind of experiment.
pub trait Publish: Plan {
    /// What `--dry-run` shows.
    fn outline(&self) -> String;

    /// Writes the folder's files and prints the table.
    fn publish(&self, results: &Results) -> anyhow::Result<()>;
}

impl Publish for TourPlan {
    fn outline(&self) -> String {
        render::outline::outline(self)
    }

    fn publish(&self, results: &Results) -> anyhow::Result<()> {
        let mut summariser = Summariser::new(self);
        let is_finished = results.write_runs(
            self,
            render::runs::HEADER,
            |stretch| (render::runs::lines(self, stretch), Tally::of(self, stretch)),
            |tally| summariser.add(tally),
        )?;
        let summary = summariser.finish();
        results.write_summary(&study::summary(&summary), is_finished)?;
        if results.with_report {
            let mut analyst = Analyst::new(&summary);
            runner::gather(
                self,
                results.store,
                |stretch| stretch,
                |stretch| {
                    analyst.add(&stretch);
                    anyhow::Ok(())
                },
            )?;
            let (name, version) = (
                &results.manifest.definition.name,
                &results.manifest.knightlab,
            );
            results.write_report(&study::report(&analyst.finish(), name, version))?;
        }
        for note in study::notes(&summary) {
            anstream::eprintln!("{}", render::escape::printable(&note));
        }
        publish::print(&study::table(&summary))
    }
}
