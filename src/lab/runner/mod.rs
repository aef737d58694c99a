//! A plan in, its records out, on every thread of the current rayon pool.
//!
//! A [`Runner`] adds to the store the runs that it lacks, in whatever order keeps the threads busy.
//! [`gather`] then reads them all back in plan order. Since every output is made from what was
//! gathered, none can depend on threads, shards or interruptions.

mod compute;
mod gather;

use std::sync::Arc;

pub(super) use gather::gather;

use super::error::Error;
use super::event::{Event, Progress};
use super::options::Options;
use super::plan::Plan;
use super::store::{Journal, Log, Shard, Store};
use compute::Work;

/// Makes the runs that the store lacks, and saves them about once a second.
pub struct Runner<'a> {
    store: Store,
    journal: Arc<Journal>,
    shard: Shard,
    options: &'a Options<'a>,
    progress: Progress,
}

impl<'a> Runner<'a> {
    pub(super) fn new(
        store: Store,
        log: Log,
        revision: u32,
        shard: Shard,
        options: &'a Options<'a>,
    ) -> Self {
        let journal = Arc::new(Journal::new(log, revision, store.generation()));
        options.canceller.watch(&journal);
        Self {
            store,
            journal,
            shard,
            options,
            progress: Progress::default(),
        }
    }

    /// Makes this process's share of the runs of `plan`.
    pub fn complete(&mut self, plan: &impl Plan) -> Result<(), Error> {
        let work = Work::new(plan, self.shard, &self.store, &self.journal, self.options);
        self.progress = work.carry_out()?;
        Ok(())
    }

    pub(super) fn finish(self) {
        (self.options.observer)(Event::Computed(self.progress));
        if self.progress.computed > 0 {
            for log in self.store.damaged_logs() {
                (self.options.observer)(Event::DamagedLog(log.clone()));
            }
        }
    }
}
