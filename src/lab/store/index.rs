//! Finding the stored records of a plan's runs.

use std::cell::OnceCell;
use std::ops::Range;
use std::path::PathBuf;

use foldhash::HashMap;

use super::chunk::{self, Bounds};
use super::log::Log;
use super::{Folder, StoreError};
use crate::disk::{DiskError, failed_to};
use crate::lab::plan::{Plan, RunKey, RunSlice, Series};
use crate::lab::rounds::Records;

/// An index of the runs in some logs, as the logs were when they were added.
///
/// Only the places of the chunks stay in memory. Records are read when they are needed.
#[derive(Debug, Default)]
pub struct Store {
    logs: Vec<Log>,
    /// The chunks of each cache key.
    chunks: HashMap<String, Vec<ChunkPlace>>,
    /// The revision of the search. Chunks of other revisions are ignored.
    pub revision: u32,
    /// The generation that new records belong to. Each `--recompute` begins a generation, whose
    /// records override those of earlier generations.
    pub generation: u32,
    /// The logs that hold bytes outside any intact chunk.
    pub damaged_logs: Vec<PathBuf>,
}

/// Where the body of a chunk is, and what its heading says.
#[derive(Debug)]
struct ChunkPlace {
    log: usize,
    offset: u64,
    length: usize,
    generation: u32,
    bounds: Bounds,
}

impl Store {
    /// The runs that this `revision` made in `folder`.
    ///
    /// With `recompute`, the store is empty and belongs to the next generation. So every run is
    /// made again, and overrides the old run.
    pub fn open(folder: &Folder, revision: u32, recompute: bool) -> Result<Self, DiskError> {
        // To override all old runs, we must see the generations of the other shards too.
        let store = Self::of_logs(folder.logs(recompute)?, revision)?;
        if recompute {
            return Ok(Self {
                revision,
                generation: store.generation + 1,
                ..Self::default()
            });
        }
        Ok(store)
    }

    /// The runs that this `revision` made in `logs`.
    pub fn of_logs(logs: Vec<Log>, revision: u32) -> Result<Self, DiskError> {
        let mut store = Self {
            revision,
            ..Self::default()
        };
        for log in logs {
            store.add(log, 0)?;
        }
        Ok(store)
    }

    /// Indexes the intact chunks of `log` that lie past its first `skipped` bytes.
    pub fn add(&mut self, log: Log, skipped: u64) -> Result<(), DiskError> {
        let stray_bytes = log.scan(skipped, |heading, offset, length| {
            self.generation = self.generation.max(heading.generation);
            if heading.revision == self.revision {
                let places = self.chunks.entry(heading.cache_key.to_owned());
                places.or_default().push(ChunkPlace {
                    log: self.logs.len(),
                    offset,
                    length,
                    generation: heading.generation,
                    bounds: heading.bounds,
                });
            }
        });
        if stray_bytes.map_err(failed_to("read", log.path()))? > 0 {
            self.damaged_logs.push(log.path().to_owned());
        }
        self.logs.push(log);
        Ok(())
    }

    /// Whether the store may hold runs of `series`.
    pub fn has_any(&self, series: &Series) -> bool {
        self.chunks.contains_key(&series.cache_key)
    }

    /// Some runs of a series. Each has its record under the plan's cutoff, if the store knows that.
    pub fn read<P: Plan>(
        &self,
        plan: &P,
        series: usize,
        range: Range<u64>,
    ) -> Result<RunSlice<P>, StoreError> {
        let runs = plan.runs(series, range);
        let records = self.find(plan, series, &runs)?;
        Ok(RunSlice {
            series,
            runs,
            records,
        })
    }

    /// Like [`Store::read`], but a run that has not been made gets the record that an earlier
    /// release made in its place. See [`Plan::predecessor`].
    pub fn read_for_report<P: Plan>(
        &self,
        plan: &P,
        series: usize,
        range: Range<u64>,
    ) -> Result<RunSlice<P>, StoreError> {
        let mut slice = self.read(plan, series, range)?;
        let mut gaps = Vec::new();
        let mut earlier = Vec::new();
        for (record, run) in slice.records.iter_mut().zip(&slice.runs) {
            if record.is_none()
                && let Some(predecessor) = plan.predecessor(run)
            {
                gaps.push(record);
                earlier.push(predecessor);
            }
        }
        for (gap, record) in gaps.into_iter().zip(self.find(plan, series, &earlier)?) {
            *gap = record;
        }
        Ok(slice)
    }

    /// Every record of `plan`, series by series, unless some are missing.
    pub fn read_whole<P: Plan>(&self, plan: &P) -> Result<Option<Records<P>>, StoreError> {
        let mut all = Vec::new();
        for (index, series) in plan.series().iter().enumerate() {
            let records = self.read(plan, index, 0..series.runs)?.records;
            all.push(records.into_iter().collect::<Option<Vec<_>>>());
        }
        Ok(all.into_iter().collect())
    }

    /// The record of each of these `runs` of a series under the plan's cutoff, where one is known.
    fn find<P: Plan>(
        &self,
        plan: &P,
        series: usize,
        runs: &[P::Run],
    ) -> Result<Vec<Option<P::Record>>, StoreError> {
        let cache_key = &plan.series()[series].cache_key;
        let places = match self.chunks.get(cache_key) {
            Some(places) if !runs.is_empty() => places,
            _ => return Ok(vec![None; runs.len()]),
        };
        let mut wanted = KeyFinder::new(runs.iter().map(P::key).collect());
        let mut places = Vec::from_iter(
            places
                .iter()
                .filter(|place| place.bounds.overlaps(&wanted.bounds)),
        );
        places.sort_by_key(|place| std::cmp::Reverse(place.generation));
        // The most useful record of each run so far, and the chunk that it came from.
        let mut found: Vec<Option<(P::Record, &ChunkPlace)>> = vec![None; runs.len()];
        for place in places {
            let mut contradiction = None;
            let take = |key, record: P::Record| {
                let Some(index) = wanted.index(key) else {
                    return;
                };
                match &found[index] {
                    // A record of a later generation overrides this record.
                    Some((_, rival)) if rival.generation > place.generation => {}
                    Some(known) if !P::agree(known.0.clone(), record.clone()) => {
                        contradiction = Some((known.clone(), record))
                    }
                    // The known record already serves under the plan's cutoff.
                    Some((known, _)) if plan.reuse(known.clone()).is_some() => {}
                    _ => found[index] = Some((record, place)),
                }
            };
            let log = &self.logs[place.log];
            log.read(place.offset, place.length)
                .and_then(|body| chunk::decode(&body, take))
                .map_err(failed_to("read", log.path()))?;
            if let Some(((known, rival), record)) = contradiction {
                return Err(StoreError::Contradiction(format!(
                    "a run of `{cache_key}` is {known:?} in {}, but {record:?} in {}",
                    self.logs[rival.log].path().display(),
                    log.path().display(),
                )));
            }
        }
        Ok(found
            .into_iter()
            .map(|found| plan.reuse(found?.0))
            .collect())
    }
}

/// Finds the index of a key among the keys of some runs.
///
/// Records are usually stored in plan order. So the key after the last match is tried first, and
/// a binary search is needed only if that guess fails.
struct KeyFinder {
    keys: Vec<RunKey>,
    bounds: Bounds,
    next: usize,
    /// The indices in order of key, made when a guess first fails.
    sorted: OnceCell<Vec<usize>>,
}

impl KeyFinder {
    fn new(keys: Vec<RunKey>) -> Self {
        Self {
            bounds: Bounds::of(keys.iter().copied()),
            keys,
            next: 0,
            sorted: OnceCell::new(),
        }
    }

    #[inline]
    fn index(&mut self, key: RunKey) -> Option<usize> {
        let index = match self.keys.get(self.next) {
            Some(guess) if *guess == key => self.next,
            _ => self.search(key)?,
        };
        self.next = index + 1;
        Some(index)
    }

    fn search(&self, key: RunKey) -> Option<usize> {
        if !self.bounds.overlaps(&Bounds::of([key].into_iter())) {
            return None;
        }
        let sorted = self.sorted.get_or_init(|| {
            let mut indices: Vec<usize> = (0..self.keys.len()).collect();
            indices.sort_by_key(|index| self.keys[*index]);
            indices
        });
        let at = sorted.binary_search_by_key(&key, |index| self.keys[*index]);
        Some(sorted[at.ok()?])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seed::Seed;

    #[test]
    fn a_key_is_found_where_a_plain_search_finds_it() {
        let mut stream = Seed::new(8).stream();
        let mut all: Vec<RunKey> = (0..125).map(|n| [n / 25, n / 5 % 5, n % 5]).collect();
        for length in 0..100 {
            let keys = all[length / 4..][..length].to_vec();
            let mut wanted = KeyFinder::new(keys.clone());
            let mut ask = |key: &RunKey| {
                assert_eq!(wanted.index(*key), keys.iter().position(|own| own == key));
            };
            all.iter().for_each(&mut ask);
            stream.shuffle(&mut all[..length]);
            all.iter().for_each(&mut ask);
        }
    }
}
