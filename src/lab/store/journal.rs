//! Getting new records to the disk soon, from many threads, at little cost.

use std::io::Write;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use serde::Serialize;

use super::chunk::{self, Bounds, Heading};
use super::{Log, Store};
use crate::disk::{self, DiskError, failed_to};
use crate::lab::{Plan, RunKey};

/// The writer of one log. Each batch collects its records in a tray that any thread may empty.
#[derive(Debug)]
pub struct Journal<R> {
    log: Log,
    /// Held while the log is written, so that chunks do not interleave.
    writing: Mutex<()>,
    trays: Mutex<Vec<Weak<Tray<R>>>>,
    cache_keys: Vec<String>,
    revision: u32,
    generation: u32,
}

/// A place for each record of a batch, so that records are stored in plan order.
#[derive(Debug)]
struct Tray<R> {
    /// The series and key of each run.
    runs: Vec<(usize, RunKey)>,
    /// The records that are made and not yet written.
    records: Mutex<Vec<Option<R>>>,
}

impl<R: Copy + Serialize> Journal<R> {
    /// A journal that adds runs of `plan` to `store`.
    pub fn new<P: Plan<Record = R>>(plan: &P, store: &Store, log: Log) -> Self {
        let cache_keys = plan.series().iter().map(|series| series.cache_key.clone());
        Self {
            log,
            writing: Mutex::default(),
            trays: Mutex::default(),
            cache_keys: cache_keys.collect(),
            revision: P::REVISION,
            generation: store.generation(),
        }
    }

    /// Writes the records that `compute` hands over, each with the index of its run in `runs`.
    ///
    /// A run is given by its series and key. Look-ups are fastest if these are close in the plan.
    pub fn add_batch(
        &self,
        runs: Vec<(usize, RunKey)>,
        compute: impl FnOnce(&mut dyn FnMut(usize, R)),
    ) -> Result<(), DiskError> {
        let records = Mutex::new(vec![None; runs.len()]);
        let tray = Arc::new(Tray { runs, records });
        {
            let mut trays = lock(&self.trays);
            trays.retain(|tray| tray.strong_count() > 0);
            trays.push(Arc::downgrade(&tray));
        }
        compute(&mut |index, record| lock(&tray.records)[index] = Some(record));
        self.empty(&tray)
    }

    /// Makes every record handed over so far safe from a crash, even of the machine.
    pub fn save(&self) -> Result<(), DiskError> {
        let trays: Vec<_> = lock(&self.trays).iter().filter_map(Weak::upgrade).collect();
        trays.iter().try_for_each(|tray| self.empty(tray))?;
        disk::sync(&self.log.file).map_err(failed_to("write", &self.log.path))
    }

    /// Writes a chunk for each series that has records in `tray`.
    fn empty(&self, tray: &Tray<R>) -> Result<(), DiskError> {
        // The lock outlasts the write, so a `save` never misses records that are on their way.
        let mut records = lock(&tray.records);
        let (mut bytes, mut first) = (Vec::new(), 0);
        for runs in tray.runs.chunk_by(|a, b| a.0 == b.0) {
            let slots = runs.iter().zip(&records[first..]);
            let made = slots.filter_map(|((_, key), record)| Some((*key, (*record)?)));
            if made.clone().next().is_some() {
                let heading = Heading {
                    cache_key: &self.cache_keys[runs[0].0],
                    revision: self.revision,
                    generation: self.generation,
                    bounds: Bounds::of(made.clone().map(|(key, _)| key)),
                };
                chunk::encode(&heading, made, &mut bytes);
            }
            first += runs.len();
        }
        let _writing = lock(&self.writing);
        ((&self.log.file).write_all(&bytes)).map_err(failed_to("write", &self.log.path))?;
        records.fill(None);
        Ok(())
    }
}

/// What the other threads finished is worth saving even after one has panicked.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
