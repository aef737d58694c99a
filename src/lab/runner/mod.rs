//! Computes the runs of a plan, on every thread of the current rayon pool.
//!
//! A [`Runner`] adds the missing runs to the store, in any order that keeps the threads busy.
//! [`gather`] then reads all runs back in plan order. Every output is made from the gathered runs,
//! so no output can depend on threads, shards or interruptions.

mod compute;
mod forecast;
mod gather;

use std::sync::Arc;

pub use forecast::Forecast;
pub(super) use gather::gather;

use super::error::Error;
use super::event::{Event, Progress};
use super::options::Options;
use super::plan::Plan;
use super::rounds::{Records, Rounds};
use super::store::{Journal, Log, Shard, Store};
use compute::Computation;

/// Makes the runs that the store lacks, and saves them about once a second.
pub struct Runner<'a> {
    store: Store,
    journal: Arc<Journal>,
    shard: Shard,
    options: &'a Options<'a>,
    progress: Progress,
    /// In a dry run: the forecast so far, and the function that receives it.
    dry_run: Option<(Forecast, &'a dyn Fn(Forecast))>,
}

impl<'a> Runner<'a> {
    pub(super) fn new(store: Store, log: Log, shard: Shard, options: &'a Options<'a>) -> Self {
        let journal = Arc::new(Journal::new(log, store.revision, store.generation));
        options.canceller.watch(&journal);
        Self {
            store,
            journal,
            shard,
            options,
            progress: Progress::default(),
            dry_run: None,
        }
    }

    /// Turns this into a dry run, which only passes forecasts to `on_forecast`.
    pub(super) fn dry(self, on_forecast: &'a dyn Fn(Forecast)) -> Self {
        let dry_run = Some((Forecast::default(), on_forecast));
        Self { dry_run, ..self }
    }

    /// Makes this process's share of the runs of `plan`.
    pub fn complete(&mut self, plan: &impl Plan) -> Result<(), Error> {
        self.complete_share(plan, self.shard)
    }

    /// This process's share. A kind that works in [`Rounds`] must divide its runs among shards
    /// itself.
    pub fn shard(&self) -> Shard {
        self.shard
    }

    fn complete_share(&mut self, plan: &impl Plan, shard: Shard) -> Result<(), Error> {
        if let Some((forecast, on_forecast)) = &mut self.dry_run {
            return Ok(forecast.add(plan, shard, &self.store, on_forecast)?);
        }
        let work = Computation::new(
            plan,
            shard,
            &self.store,
            &self.journal,
            self.options,
            self.progress,
        );
        self.progress = work.carry_out()?;
        Ok(())
    }

    pub(super) fn finish(self) {
        (self.options.observer)(Event::Computed(self.progress));
        if self.progress.computed > 0 {
            for log in &self.store.damaged_logs {
                (self.options.observer)(Event::DamagedLog(log.clone()));
            }
        }
    }
}

impl Rounds for Runner<'_> {
    fn records<P: Plan>(&mut self, plan: &P) -> Result<Option<Records<P>>, Error> {
        if let Some((forecast, _)) = &mut self.dry_run {
            forecast.is_round = true;
        }
        let old_length = self.journal.log.length()?;
        self.complete_share(plan, Shard::WHOLE)?;
        (self.options.observer)(Event::Progress(self.progress));
        // The store must index the new runs before it can read them.
        self.store.add(self.journal.log.clone(), old_length)?;
        Ok(self.store.read_whole(plan)?)
    }
}
