//! `knightlab report`: writes a folder's files again from its stored runs.

use std::path::PathBuf;

use super::Exit;
use super::observer::Observer;
use crate::kinds::Experiment;
use crate::lab::Options;

/// Rebuild an experiment's tables, charts and reports from its stored runs
///
/// This command makes no new runs, and needs only the results folder. If runs are missing, the
/// report says that the experiment is unfinished.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  knightlab report results/wildenberg")]
pub struct Report {
    /// A folder that `knightlab run` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Report {
    pub fn execute(self) -> anyhow::Result<Exit> {
        let observer = Observer::new(false);
        let options = Options {
            observer: &|event| observer.observe(event),
            ..Options::default()
        };
        let outcome = Experiment::rebuild(&self.folder, &options);
        observer.finish()?;
        outcome?;
        say!("The report is in {}", self.folder.display());
        Ok(Exit::Done)
    }
}
