//! The stored runs, as a kind's analysis reads them.

use super::destination::Destination;
use super::error::Error;
use super::options::Options;
use super::plan::{Plan, RunSlice};
use super::rounds::{Records, Rounds};
use super::runner;
use super::store::Store;

/// The file that lists every run.
pub const RUNS: &str = "runs.csv";

/// Reads the stored runs back in plan order.
pub struct StoredRuns<'a> {
    pub(super) store: &'a Store,
    pub(super) options: &'a Options<'a>,
    pub(super) destination: Destination<'a>,
    /// Whether the experiment has been edited since the folder's files were written.
    pub(super) is_edited: bool,
    /// Whether a whole runs.csv has been written.
    pub(super) has_written_runs_csv: bool,
}

impl<'a> StoredRuns<'a> {
    pub(super) fn new(
        store: &'a Store,
        options: &'a Options<'a>,
        destination: Destination<'a>,
        is_edited: bool,
    ) -> Self {
        Self {
            store,
            options,
            destination,
            is_edited,
            has_written_runs_csv: false,
        }
    }

    /// The revision of the search that made the runs.
    pub fn revision(&self) -> u32 {
        self.store.revision
    }

    /// Whether nothing is wanted beyond runs.csv and the summary.
    pub fn stops_at_summary(&self) -> bool {
        self.options.summary_only
    }

    /// Whether the experiment has been edited since the folder's files were written.
    pub fn is_edited(&self) -> bool {
        self.is_edited
    }

    /// The contents of a file that an earlier run wrote, for measurements that the store lacks.
    pub fn earlier_file(&self, name: &str) -> Option<Vec<u8>> {
        match self.destination {
            Destination::Folder(outputs) => outputs.read(name),
            _ => None,
        }
    }

    /// Streams every run of `plan`, with its record if that is stored.
    ///
    /// `prepare` gets the slices on all threads and in any order, so it should do the heavy work.
    /// `consume` then gets the results of `prepare`, in plan order.
    pub fn read<P: Plan, T: Send>(
        &self,
        plan: &P,
        prepare: impl Fn(RunSlice<P>) -> T + Sync,
        mut consume: impl FnMut(T) + Send,
    ) -> Result<(), Error> {
        runner::gather(plan, self.store, prepare, |prepared| {
            consume(prepared);
            self.options.canceller.check()
        })
    }

    /// Like [`StoredRuns::read`], but also writes runs.csv if every run is stored.
    ///
    /// The file gets `header`, and then the `lines` of each slice. One pass does both jobs, since
    /// there may be too many runs to read twice.
    pub fn read_and_list<P: Plan, T: Send>(
        &mut self,
        plan: &P,
        header: &str,
        lines: impl Fn(&RunSlice<P>) -> Vec<u8> + Sync,
        prepare: impl Fn(RunSlice<P>) -> T + Sync,
        mut consume: impl FnMut(T) + Send,
    ) -> Result<(), Error> {
        let is_wanted = self.destination.wants(RUNS);
        let prepare = |slice: RunSlice<P>| {
            let text = if is_wanted { lines(&slice) } else { Vec::new() };
            (slice.finished().count() as u64, text, prepare(slice))
        };
        self.has_written_runs_csv = self.destination.stream(RUNS, |append| {
            append(header.as_bytes())?;
            let mut made = 0;
            runner::gather(plan, self.store, prepare, |(count, text, prepared)| {
                made += count;
                consume(prepared);
                append(&text)?;
                self.options.canceller.check()
            })?;
            Ok(made == plan.run_count())
        })?;
        Ok(())
    }
}

impl Rounds for StoredRuns<'_> {
    fn records<P: Plan>(&mut self, plan: &P) -> Result<Option<Records<P>>, Error> {
        Ok(self.store.read_whole(plan)?)
    }
}
