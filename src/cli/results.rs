//! The files that are made from stored runs, for `run` and `report` alike.

use crate::disk::Replacement;
use crate::experiment::Plan;
use crate::experiment::tours::TourPlan;
use crate::render;
use crate::runner;
use crate::store::{Folder, Manifest, Store};

/// A results folder, ready to be read.
pub struct Results<'a> {
    pub folder: &'a Folder,
    pub store: &'a Store,
    pub manifest: &'a Manifest,
    /// Whether to go on past runs.csv and summary.csv.
    pub with_report: bool,
}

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
        let mut runs = Replacement::begin(&results.folder.path().join("runs.csv"))?;
        runs.write_with(|out| out.write_all(render::runs::HEADER.as_bytes()))?;
        runner::gather(
            self,
            results.store,
            |stretch| render::runs::lines(self, &stretch),
            |lines| anyhow::Ok(runs.write_with(|out| out.write_all(&lines))?),
        )?;
        Ok(runs.finish()?)
    }
}
