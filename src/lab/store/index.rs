//! Finding the stored records of a plan's runs.

use std::cell::OnceCell;
use std::ops::Range;
use std::path::PathBuf;

use foldhash::{HashMap, HashMapExt};

use super::chunk::{self, Bounds};
use super::log::Source;
use super::{Folder, StoreError};
use crate::disk::failed_to;
use crate::lab::plan::{Plan, RunKey, RunSlice};

/// The runs that a folder held when it was opened. Only the places of chunks stay in memory.
#[derive(Debug, Default)]
pub struct Store {
    logs: Vec<Source>,
    /// The chunks of each cache key, the latest generation first.
    chunks: HashMap<String, Vec<Place>>,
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
    /// Indexes the intact chunks that this `revision` of a search wrote in `folder`.
    pub fn open(folder: &Folder, revision: u32) -> Result<Self, StoreError> {
        Self::of_logs(folder.logs(false)?, revision)
    }

    /// A store that knows no runs, so that all are made again and override those in `folder`.
    pub fn superseding(folder: &Folder, revision: u32) -> Result<Self, StoreError> {
        Ok(Self {
            generation: Self::of_logs(folder.logs(true)?, revision)?.generation + 1,
            ..Self::default()
        })
    }

    /// Indexes the intact chunks that this `revision` wrote in `logs`.
    pub fn of_logs(logs: Vec<Source>, revision: u32) -> Result<Self, StoreError> {
        let mut chunks = HashMap::<_, Vec<_>>::new();
        let mut latest = 0;
        let mut damaged = Vec::new();
        for (log, source) in logs.iter().enumerate() {
            let note = |heading: chunk::Heading, offset, length| {
                let (generation, bounds) = (heading.generation, heading.bounds);
                latest = generation.max(latest);
                if heading.revision == revision {
                    let place = Place {
                        log,
                        offset,
                        length,
                        generation,
                        bounds,
                    };
                    chunks
                        .entry(heading.cache_key.to_owned())
                        .or_default()
                        .push(place);
                }
            };
            let stray_bytes = source
                .scan(note)
                .map_err(failed_to("read", source.path()))?;
            if stray_bytes > 0 {
                damaged.push(source.path().to_owned());
            }
        }
        for places in chunks.values_mut() {
            places.sort_by_key(|place| std::cmp::Reverse(place.generation));
        }
        Ok(Self {
            logs,
            chunks,
            generation: latest,
            damaged,
        })
    }

    /// The logs that hold something other than intact chunks.
    pub fn damaged_logs(&self) -> &[PathBuf] {
        &self.damaged
    }

    /// The generation that new records belong to.
    pub fn generation(&self) -> u32 {
        self.generation
    }

    /// Some runs of a series, with the records that the store settles under the plan's cutoff.
    pub fn read<P: Plan>(
        &self,
        plan: &P,
        series: usize,
        range: Range<u64>,
    ) -> Result<RunSlice<P>, StoreError> {
        let runs = plan.runs(series, range);
        let cache_key = &plan.series()[series].cache_key;
        let records = match self.chunks.get(cache_key) {
            Some(places) => self.find(plan, cache_key, places, &runs)?,
            None => vec![None; runs.len()],
        };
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
        let missing = slice
            .records
            .iter_mut()
            .zip(&slice.runs)
            .filter(|(record, _)| record.is_none());
        let (gaps, earlier): (Vec<_>, Vec<_>) = missing
            .filter_map(|(gap, run)| Some((gap, plan.predecessor(run)?)))
            .unzip();
        let cache_key = &plan.series()[series].cache_key;
        if let Some(places) = self.chunks.get(cache_key).filter(|_| !earlier.is_empty()) {
            for (gap, record) in gaps
                .into_iter()
                .zip(self.find(plan, cache_key, places, &earlier)?)
            {
                *gap = record;
            }
        }
        Ok(slice)
    }

    /// Every record of `plan`, from the store or else from `elsewhere`, unless some are in neither.
    pub fn read_whole<P: Plan>(
        &self,
        plan: &P,
        elsewhere: impl Fn(usize, &P::Run) -> Option<P::Record>,
    ) -> Result<Option<Vec<Vec<P::Record>>>, StoreError> {
        let mut all = Vec::new();
        for (index, series) in plan.series().iter().enumerate() {
            let slice = self.read(plan, index, 0..series.runs)?;
            let pairs = slice.runs.iter().zip(slice.records);
            let records = pairs.map(|(run, stored)| stored.or_else(|| elsewhere(index, run)));
            all.push(records.collect::<Option<Vec<_>>>());
        }
        Ok(all.into_iter().collect())
    }

    /// The record that the chunks at `places` give each of `runs` under the plan's cutoff.
    fn find<P: Plan>(
        &self,
        plan: &P,
        cache_key: &str,
        places: &[Place],
        runs: &[P::Run],
    ) -> Result<Vec<Option<P::Record>>, StoreError> {
        let mut wanted = Wanted::new(runs.iter().map(P::key).collect());
        let bounds = wanted.bounds;
        // The most useful record of each run so far, and the chunk that it came from.
        let mut found: Vec<Option<(P::Record, &Place)>> = vec![None; runs.len()];
        for place in places.iter().filter(|place| place.bounds.meet(&bounds)) {
            let mut contradiction = None;
            let take = |key, record| {
                let Some(index) = wanted.index(key) else {
                    return;
                };
                match found[index] {
                    Some((_, rival)) if rival.generation > place.generation => {}
                    Some(known) if !P::agree(known.0, record) => {
                        contradiction = Some((known, record))
                    }
                    Some((known, _)) if plan.reuse(known).is_some() => {}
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
        Ok(found.iter().map(|found| plan.reuse((*found)?.0)).collect())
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
