//! Writes new records to the log soon after they are made, from many threads.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use serde::Serialize;

use super::chunk::{self, Bounds, Heading};
use super::log::Log;
use crate::disk::DiskError;
use crate::lab::plan::{Plan, RunKey};

/// The writer of one log.
///
/// Each batch collects its records in a buffer, which is written when the batch ends.
/// [`Journal::save`] writes the buffers of unfinished batches too, and any thread may call it.
pub struct Journal {
    pub log: Log,
    /// Held while the log is written, so that chunks do not interleave.
    writing: Mutex<()>,
    buffers: Mutex<Vec<Weak<dyn AnyBuffer>>>,
    revision: u32,
    generation: u32,
}

/// The records of one batch. Each run has a fixed slot, so that records are stored in plan order.
struct Buffer<R> {
    /// The cache key of each series in the batch, with the keys of its runs.
    series: Vec<(String, Vec<RunKey>)>,
    /// The records that are made and not yet written.
    records: Mutex<Vec<Option<R>>>,
}

/// A buffer of any type of record.
trait AnyBuffer: Send + Sync {
    /// Writes a chunk for each series that has records.
    fn empty_into(&self, journal: &Journal) -> Result<(), DiskError>;
}

impl Journal {
    pub fn new(log: Log, revision: u32, generation: u32) -> Self {
        Self {
            log,
            writing: Mutex::default(),
            buffers: Mutex::default(),
            revision,
            generation,
        }
    }

    /// Makes a batch of runs, each given with its series, and writes their records.
    ///
    /// `made` is called with the index of each run that is finished.
    pub fn add_batch<P: Plan>(
        &self,
        plan: &P,
        batch: &[(usize, P::Run)],
        made: impl Fn(usize),
    ) -> Result<(), DiskError> {
        let series = batch.chunk_by(|a, b| a.0 == b.0).map(|runs| {
            let keys = runs.iter().map(|(_, run)| P::key(run)).collect();
            (plan.series()[runs[0].0].cache_key.clone(), keys)
        });
        let buffer = Arc::new(Buffer {
            series: series.collect(),
            records: Mutex::new(vec![None; batch.len()]),
        });
        {
            let mut buffers = lock(&self.buffers);
            buffers.retain(|buffer| buffer.strong_count() > 0);
            buffers.push(Arc::<Buffer<P::Record>>::downgrade(&buffer));
        }
        plan.compute(batch, &mut |index, record| {
            lock(&buffer.records)[index] = Some(record);
            made(index);
        });
        buffer.empty_into(self)
    }

    /// Writes and syncs every record made so far. The records then survive even a power cut.
    pub fn save(&self) -> Result<(), DiskError> {
        let buffers: Vec<_> = lock(&self.buffers)
            .iter()
            .filter_map(Weak::upgrade)
            .collect();
        for buffer in buffers {
            buffer.empty_into(self)?;
        }
        self.log.sync()
    }
}

impl<R: Clone + Send + Serialize> AnyBuffer for Buffer<R> {
    fn empty_into(&self, journal: &Journal) -> Result<(), DiskError> {
        // The lock is held until the write ends. So `save` never misses records that another thread
        // is writing.
        let mut records = lock(&self.records);
        let mut bytes = Vec::new();
        let mut first = 0;
        for (cache_key, keys) in &self.series {
            let slots = keys.iter().zip(&records[first..]);
            let made = slots.filter_map(|(key, record)| Some((*key, record.as_ref()?)));
            if made.clone().next().is_some() {
                let heading = Heading {
                    cache_key,
                    revision: journal.revision,
                    generation: journal.generation,
                    bounds: Bounds::of(made.clone().map(|(key, _)| key)),
                };
                chunk::encode(&heading, made, &mut bytes);
            }
            first += keys.len();
        }
        let _writing = lock(&journal.writing);
        journal.log.append(&bytes)?;
        records.fill(None);
        Ok(())
    }
}

/// Locks `mutex` even if a thread has panicked: the other threads' records are still worth saving.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
