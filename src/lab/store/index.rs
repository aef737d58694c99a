//! Finding the stored records of a plan's runs.

use std::cell::OnceCell;
use std::ops::Range;
use std::path::PathBuf;

use foldhash::HashMap;

use super::chunk::{self, Bounds};
use super::log::Source;
use super::{Folder, StoreError};
use crate::disk::{DiskError, failed_to};
use crate::lab::plan::{Plan, RunKey, RunSlice, Series};
use crate::lab::rounds::Records;

/// The runs that some logs held when they were added. Only the places of chunks stay in memory.
#[derive(Debug, Default)]
pub struct Store {
    logs: Vec<Source>,
    /// The chunks of each cache key.
    chunks: HashMap<String, Vec<Place>>,
    revision: u32,
    generation: u32,
    damaged: Vec<PathBuf>,
}

#[derive(Debug)]
struct Place {
    log: usize,
    offset: u64,
    length: usize,
    generation: u32,
    bounds: Bounds,
}

impl Store {
    /// A store for this `revision` of a search, which knows no runs yet.
    pub fn empty(revision: u32) -> Self {
        Self {
            revision,
            ..Self::default()
        }
    }

    /// The runs that this `revision` made in `folder`.
    pub fn open(folder: &Folder, revision: u32) -> Result<Self, DiskError> {
        Self::of_logs(folder.logs(false)?, revision)
    }

    /// A store that knows no runs, so that all are made again and override those in `folder`.
    pub fn superseding(folder: &Folder, revision: u32) -> Result<Self, DiskError> {
        Ok(Self {
            generation: Self::of_logs(folder.logs(true)?, revision)?.generation + 1,
            ..Self::empty(revision)
        })
    }

    /// The runs that this `revision` made in `logs`.
    pub fn of_logs(logs: Vec<Source>, revision: u32) -> Result<Self, DiskError> {
        let mut store = Self::empty(revision);
        logs.into_iter().try_for_each(|log| store.add(log, 0))?;
        Ok(store)
    }

    /// Indexes the intact chunks of `log` that lie past its first `skipped` bytes.
    pub fn add(&mut self, log: Source, skipped: u64) -> Result<(), DiskError> {
        let stray_bytes = log.scan(skipped, |heading, offset, length| {
            self.generation = self.generation.max(heading.generation);
            if heading.revision == self.revision {
                let places = self.chunks.entry(heading.cache_key.to_owned());
                places.or_default().push(Place {
                    log: self.logs.len(),
                    offset,
                    length,
                    generation: heading.generation,
                    bounds: heading.bounds,
                });
            }
        });
        if stray_bytes.map_err(failed_to("read", log.path()))? > 0 {
            self.damaged.push(log.path().to_owned());
        }
        self.logs.push(log);
        Ok(())
    }

    /// The logs that hold something other than intact chunks.
    pub fn damaged_logs(&self) -> &[PathBuf] {
        &self.damaged
    }

    /// The revision of the search whose runs it holds.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// The generation that new records belong to.
    pub fn generation(&self) -> u32 {
        self.generation
    }

    /// Whether it may hold runs of `series`.
    pub fn has_any(&self, series: &Series) -> bool {
        self.chunks.contains_key(&series.cache_key)
    }

    /// Some runs of a series, with the records that the store settles under the plan's cutoff.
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

    /// As [`Store::read`], but a run that has not been made gets the record of its predecessor.
    pub fn read_for_report<P: Plan>(
        &self,
        plan: &P,
        series: usize,
        range: Range<u64>,
    ) -> Result<RunSlice<P>, StoreError> {
        let mut slice = self.read(plan, series, range)?;
        let slots = slice.records.iter_mut().zip(&slice.runs);
        let (gaps, earlier): (Vec<_>, Vec<_>) = slots
            .filter(|(record, _)| record.is_none())
            .filter_map(|(gap, run)| Some((gap, plan.predecessor(run)?)))
            .unzip();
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
        let Some(places) = self.chunks.get(cache_key).filter(|_| !runs.is_empty()) else {
            return Ok(vec![None; runs.len()]);
        };
        let mut wanted = Wanted::new(runs.iter().map(P::key).collect());
        let may_help = |place: &&Place| place.bounds.meet(&wanted.bounds);
        let mut places = Vec::from_iter(places.iter().filter(may_help));
        places.sort_by_key(|place| std::cmp::Reverse(place.generation));
        // The most useful record of each run so far, and the chunk that it came from.
        let mut found: Vec<Option<(P::Record, &Place)>> = vec![None; runs.len()];
        for place in places {
            let mut contradiction = None;
            let take = |key, record: P::Record| {
                let Some(index) = wanted.index(key) else {
                    return;
                };
                match &found[index] {
                    Some((_, rival)) if rival.generation > place.generation => {}
                    Some(known) if !P::agree(known.0.clone(), record.clone()) => {
                        contradiction = Some((known.clone(), record))
                    }
                    Some((known, _)) if plan.reuse(known.clone()).is_some() => {}
                    _ => found[index] = Some((record, place)),
                }
            };
            let log = &self.logs[place.log];
            (log.read(place.offset, place.length)
                .and_then(|body| chunk::decode(&body, take)))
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

/// The keys of some runs. Finding one is cheapest when it follows the one found last.
struct Wanted {
    keys: Vec<RunKey>,
    bounds: Bounds,
    next: usize,
    /// The indices in order of key, made when a guess first fails.
    sorted: OnceCell<Vec<usize>>,
}

impl Wanted {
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
        if !self.bounds.meet(&Bounds::of([key].into_iter())) {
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
            let mut wanted = Wanted::new(keys.clone());
            let mut ask = |key: &RunKey| {
                assert_eq!(wanted.index(*key), keys.iter().position(|own| own == key));
            };
            all.iter().for_each(&mut ask);
            stream.shuffle(&mut all[..length]);
            all.iter().for_each(&mut ask);
        }
    }
}
