//! Getting new records to the disk soon, from many threads, at little cost.

use std::io::Write;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::Serialize;

use super::chunk::{self, Bounds, Heading};
use super::{Claim, Store};
use crate::disk::{DiskError, failed_to};
use crate::experiment::{Blocks, Plan, RunKey};

/// A finished run.
#[derive(Clone, Copy, Debug)]
pub struct Entry<R> {
    /// The block of the plan that it is in. No chunk spans two, which keeps look-ups local.
    pub block: usize,
    /// The index of its series.
    pub series: usize,
    /// Its key.
    pub key: RunKey,
    /// What came of it.
    pub record: R,
}

/// The writer of one log. Each thread collects entries in a tray that any other may empty.
#[derive(Debug)]
pub struct Journal<R> {
    claim: Mutex<Claim>,
    trays: Vec<Tray<R>>,
    meanings: Vec<String>,
    revision: u32,
    generation: u32,
}

/// Aligned so that no two threads' trays share a cache line.
#[derive(Debug)]
#[repr(align(128))]
struct Tray<R>(Mutex<Vec<Entry<R>>>);

impl<R: Copy + Serialize> Journal<R> {
    /// A journal through which `threads` threads add runs of `plan` to `store`.
    pub fn new<P: Plan<Record = R>>(plan: &P, store: &Store, claim: Claim, threads: usize) -> Self {
        Self {
            claim: Mutex::new(claim),
            trays: (0..threads).map(|_| Tray(Mutex::default())).collect(),
            meanings: plan
                .series()
                .iter()
                .map(|series| series.meaning.clone())
                .collect(),
            revision: P::REVISION,
            generation: store.generation(),
        }
    }

    /// Takes an entry from the thread with this index.
    pub fn add(&self, thread: usize, entry: Entry<R>) -> Result<(), DiskError> {
        let mut tray = lock(&self.trays[thread % self.trays.len()].0);
        tray.push(entry);
        match tray.len() as u64 {
            ..Blocks::RUNS => Ok(()),
            _ => self.write(&mut tray),
        }
    }

    /// Makes every entry added so far safe from a crash.
    pub fn save(&self) -> Result<(), DiskError> {
        for tray in &self.trays {
            self.write(&mut lock(&tray.0))?;
        }
        // A second handle lets the other threads write on while this one waits for the disk.
        let (log, path) = {
            let claim = self.claim();
            (claim.log.try_clone(), claim.log_path.clone())
        };
        log.and_then(|log| log.sync_data())
            .map_err(failed_to("write", &path))
    }

    /// The claim under which the journal writes.
    pub fn claim(&self) -> MutexGuard<'_, Claim> {
        lock(&self.claim)
    }

    fn write(&self, entries: &mut Vec<Entry<R>>) -> Result<(), DiskError> {
        let mut bytes = Vec::new();
        entries.sort_by_key(|entry| (entry.block, entry.series));
        for group in entries.chunk_by(|a, b| (a.block, a.series) == (b.block, b.series)) {
            let records: Vec<_> = group
                .iter()
                .map(|entry| (entry.key, entry.record))
                .collect();
            let heading = Heading {
                meaning: &self.meanings[group[0].series],
                revision: self.revision,
                generation: self.generation,
                bounds: Bounds::of(group.iter().map(|entry| entry.key)),
            };
            chunk::encode(&heading, &records, &mut bytes);
        }
        entries.clear();
        let claim = self.claim();
        (&claim.log)
            .write_all(&bytes)
            .map_err(failed_to("write", &claim.log_path))
    }
}

/// What the other threads finished is worth saving even after one has panicked.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
