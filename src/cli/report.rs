//! `knightlab report`.

use std::path::PathBuf;

use super::Exit;
use super::output::note_kept;
use super::publish::Publish;
use super::results::Results;
use crate::kinds::Experiment;
use crate::lab::store::{Folder, Outputs, Store, StoreError};

/// Rebuild an experiment's tables, charts and reports from its stored runs
///
/// It never searches, and needs nothing but the folder. If runs are missing, everything that it
/// writes says that the experiment is unfinished.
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
        let folder = &Folder::new(&self.folder, None)?;
        if !folder.store().is_dir() {
            return Err(StoreError::Empty(self.folder).into());
        }
        let outputs = Outputs::open(folder, &note_kept)?;
        let mut manifest = folder.manifest()?;
        if folder.has_later_definition(&manifest)? {
            say!(
                "note: shards have since worked on another version of this experiment. \
                 A plain `run` of that version gathers them"
            );
        }
        let experiment = Experiment::new(&mut manifest.definition)?;
        let store = &Store::open(folder, manifest.revision)?;
        let results = Results {
            outputs: &outputs,
            store,
            manifest: &manifest,
            with_report: true,
            is_edited: false,
        };
        match experiment {
            Experiment::Tours(plan) => plan.publish(&results)?,
            Experiment::Games(plan) => plan.publish(&results)?,
        }
        outputs.close()?;
        say!("The report is in {}", folder.path().display());
        Ok(Exit::Done)
    }
}
