//! The files of a results folder that are made from its stored runs, for tours and games alike.
//!
//! They are written as a set: whatever an earlier definition left is replaced or removed, and
//! runs.csv and summary.csv are written only for a finished experiment.

use rayon::prelude::*;

use crate::disk::Digest;
use crate::lab::runner;
use crate::lab::store::{Manifest, Outputs, Store};
use crate::lab::{Plan, RunSlice};
use crate::render::number::{counted, grouped};
use crate::render::report::{self, Report};
use crate::render::table::Table;

const RUNS: &str = "runs.csv";
const SUMMARY: &str = "summary.csv";
const UNFINISHED_SUMMARY: &str = "unfinished-summary.csv";
/// Where an earlier runs.csv waits until a finished one replaces it.
const EARLIER_RUNS: &str = "store/earlier-runs.csv";
/// How much of runs.csv goes to the disk at a time, while the rest is being made.
const SYNC_BYTES: usize = 16 << 20;

/// A results folder, ready to be read.
pub struct Results<'a> {
    pub outputs: &'a Outputs<'a>,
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
    /// On any thread, `prepare` turns a slice into its lines and something for `consume`, which
    /// gets those in plan order.
    pub fn write_runs<P: Plan, T: Send>(
        &self,
        plan: &P,
        header: &str,
        prepare: impl Fn(&RunSlice<P>) -> (Vec<u8>, T) + Sync,
        mut consume: impl FnMut(T) + Send,
    ) -> anyhow::Result<bool> {
        let mut runs = self.outputs.begin(RUNS)?;
        let (mut made, mut unsynced) = (0, 0);
        runs.write_with(|out| out.write_all(header.as_bytes()))?;
        let prepare = |slice: RunSlice<P>| (slice.finished().count(), prepare(&slice));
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
        let is_finished = made == plan.run_count();
        if is_finished {
            self.outputs.finish(RUNS, runs)?;
            self.outputs.remove_own(|name| name == EARLIER_RUNS)?;
        } else {
            // If the store is damaged this may be the only copy, so it is kept.
            self.outputs.retire(RUNS, EARLIER_RUNS)?;
            for log in self.store.damaged_logs() {
                say!("note: {} is damaged in places", log.display());
            }
            say!(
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
        let csv = for_spreadsheets(summary.csv().into());
        if !self.with_report && self.is_edited {
            for name in report::NAMES {
                self.outputs.vacate(name)?;
            }
        }
        let is_changed = self.is_edited || self.outputs.digest(name) != Some(Digest::of(&csv));
        if !self.with_report && is_changed {
            self.outputs.remove_own(is_of_report)?;
        }
        self.outputs.write(name, &csv)?;
        if is_finished {
            self.outputs.remove_own(|name| name == other)?;
        } else {
            self.outputs.vacate(other)?;
        }
        Ok(())
    }

    /// Writes every file of `report`, and removes those that only an earlier report had.
    pub fn write_report(&self, report: &Report) -> anyhow::Result<()> {
        let lacking = report.document.lacking_in_pdf();
        if !lacking.is_empty() {
            say!(
                "warning: the font of report.pdf lacks `{lacking}`, and shows boxes there; \
                 report.html has the whole text, and a browser can print it"
            );
        }
        let files = report.files();
        let is_current = |name: &str| files.iter().any(|file| file.path == name);
        (self.outputs).remove_own(|name| is_of_report(name) && !is_current(name))?;
        files.iter().par_bridge().try_for_each(|file| {
            let mut contents = (file.make)()?;
            if file.path.ends_with(".csv") {
                contents = for_spreadsheets(contents);
            }
            Ok(self.outputs.write(&file.path, &contents)?)
        })
    }
}

fn is_of_report(name: &str) -> bool {
    ![RUNS, EARLIER_RUNS, SUMMARY, UNFINISHED_SUMMARY].contains(&name)
}

/// A CSV file, with a byte-order mark if it needs one.
fn for_spreadsheets(csv: Vec<u8>) -> Vec<u8> {
    [byte_order_mark(csv.is_ascii()).as_bytes(), &csv].concat()
}

/// Without the mark, Excel reads a CSV file in the local code page, which suits only ASCII.
pub fn byte_order_mark(is_ascii: bool) -> &'static str {
    if is_ascii { "" } else { "\u{feff}" }
}
