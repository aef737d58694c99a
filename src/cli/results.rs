//! The files of a results folder that are made from its stored runs, for tours and games alike.
//!
//! They are written as a set: whatever an earlier definition left is replaced or removed, and
//! runs.csv and summary.csv are written only for a finished experiment.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::disk::{self, DiskError, Replacement};
use crate::experiment::{Plan, Stretch};
use crate::render::document::CHART_FOLDER;
use crate::render::number::{counted, grouped};
use crate::render::report::{self, Report};
use crate::render::table::Table;
use crate::runner;
use crate::store::{Folder, Manifest, Store};

const RUNS: &str = "runs.csv";
const SUMMARY: &str = "summary.csv";
const UNFINISHED_SUMMARY: &str = "unfinished-summary.csv";
/// Where, in the store's folder, an earlier runs.csv waits until a finished one replaces it.
const EARLIER_RUNS: &str = "earlier-runs.csv";
/// How much of runs.csv goes to the disk at a time, while the rest is being made.
const SYNC_BYTES: usize = 16 << 20;

/// A results folder, ready to be read.
pub struct Results<'a> {
    pub folder: &'a Folder,
    pub store: &'a Store,
    pub manifest: &'a Manifest,
    /// Whether to go on past runs.csv and summary.csv.
    pub with_report: bool,
    /// Whether the folder's last definition was another one.
    pub is_edited: bool,
}

impl Results<'_> {
    /// Writes runs.csv if every run is stored, and says whether that is so.
    ///
    /// On any thread, `prepare` turns a stretch into its lines and something for `consume`, which
    /// gets those in plan order.
    pub fn write_runs<P: Plan, T: Send>(
        &self,
        plan: &P,
        header: &str,
        prepare: impl Fn(&Stretch<P>) -> (Vec<u8>, T) + Sync,
        mut consume: impl FnMut(T) + Send,
    ) -> anyhow::Result<bool> {
        let (mut runs, mut made, mut unsynced) = (Replacement::begin(&self.path(RUNS))?, 0, 0);
        runs.write_with(|out| out.write_all(header.as_bytes()))?;
        let prepare = |stretch: Stretch<P>| (stretch.finished().count(), prepare(&stretch));
        runner::gather(plan, self.store, prepare, |(count, (lines, prepared))| {
            made += count as u64;
            consume(prepared);
            runs.write_with(|out| out.write_all(&lines))?;
            unsynced += lines.len();
            if unsynced > SYNC_BYTES {
                runs.sync_in_background()?;
                unsynced = 0;
            }
            anyhow::Ok(())
        })?;
        let (is_finished, earlier) = (
            made == plan.run_count(),
            self.folder.store().join(EARLIER_RUNS),
        );
        if is_finished {
            runs.finish()?;
            remove(&earlier)?;
        } else {
            // If the store is damaged this may be the only copy, so it is kept.
            let moved = ignoring(ErrorKind::NotFound, fs::rename(self.path(RUNS), &earlier));
            moved.map_err(disk::failed_to("move", &self.path(RUNS)))?;
            anstream::eprintln!(
                "This experiment is unfinished: it has {} of its {}. Running it again continues it",
                grouped(made),
                counted(plan.run_count(), "run"),
            );
        }
        Ok(is_finished)
    }

    /// Writes the summary. If no report is to follow, one that is out of date is removed.
    pub fn write_summary(&self, summary: &Table, is_finished: bool) -> anyhow::Result<()> {
        let (name, other) = match is_finished {
            true => (SUMMARY, UNFINISHED_SUMMARY),
            false => (UNFINISHED_SUMMARY, SUMMARY),
        };
        let csv = summary.csv();
        // Where there is no earlier summary, no file can be from an earlier report.
        let earlier = fs::read(self.path(name)).or_else(|_| fs::read(self.path(other)));
        let is_stale = earlier.is_ok_and(|earlier| self.is_edited || earlier != csv.as_bytes());
        if is_stale && !self.with_report {
            let stale = self
                .earlier_charts()
                .into_iter()
                .chain(report::NAMES.map(String::from));
            stale
                .into_iter()
                .try_for_each(|path| remove(&self.path(&path)))?;
        }
        disk::replace(&self.path(name), csv)?;
        Ok(remove(&self.path(other))?)
    }

    /// Writes every file of `report`, and removes those that only an earlier report had.
    pub fn write_report(&self, report: &Report) -> anyhow::Result<()> {
        disk::create_folder(&self.path(CHART_FOLDER))?;
        let lacking = report.document.lacking_in_pdf();
        if !lacking.is_empty() {
            anstream::eprintln!(
                "warning: the font of report.pdf lacks `{lacking}`, and shows boxes there; \
                 report.html has the whole text, and a browser can print it"
            );
        }
        let files = report.files();
        for path in self.earlier_charts() {
            if files.iter().all(|file| file.path != path) {
                remove(&self.path(&path))?;
            }
        }
        (files.iter().par_bridge())
            .try_for_each(|file| Ok(disk::replace(&self.path(&file.path), (file.make)()?)?))
    }

    fn earlier_charts(&self) -> Vec<String> {
        report::chart_paths(&fs::read_to_string(self.path(report::MARKDOWN)).unwrap_or_default())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}

/// Prints a command's table. A reader that stops early does not stop the command.
pub fn print(table: &Table) -> anyhow::Result<()> {
    let printed = io::stdout().write_all(table.terminal().as_bytes());
    Ok(ignoring(ErrorKind::BrokenPipe, printed)?)
}

fn remove(path: &Path) -> Result<(), DiskError> {
    ignoring(ErrorKind::NotFound, fs::remove_file(path)).map_err(disk::failed_to("remove", path))
}

fn ignoring(kind: ErrorKind, result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| {
        if error.kind() == kind {
            Ok(())
        } else {
            Err(error)
        }
    })
}
