//! Finding the stored records of a plan's runs.

use std::collections::hash_map::Entry;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::PathBuf;

use foldhash::{HashMap, HashMapExt};

use super::chunk::{self, Bounds};
use super::{Folder, StoreError};
use crate::disk::failed_to;
use crate::experiment::{Plan, RunKey, Stretch};

/// The runs that a folder held when it was opened. Only the places of chunks stay in memory.
#[derive(Debug, Default)]
pub struct Store {
    logs: Vec<PathBuf>,
    /// The chunks of each meaning, the latest generation first.
    chunks: HashMap<String, Vec<Place>>,
    generation: u32,
}

#[derive(Debug)]
struct Place {
    log: usize,
    offset: u64,
    length: usize,
    generation: u32,
    bounds: Bounds,
}

/// A stored record, and the chunk that it came from.
type Found<'a, P> = (<P as Plan>::Record, &'a Place);

impl Store {
    /// Indexes the intact chunks that this `revision` of a search wrote in `folder`.
    pub fn open(folder: &Folder, revision: u32) -> Result<Self, StoreError> {
        let (logs, mut chunks, mut latest) = (folder.logs()?, HashMap::<_, Vec<_>>::new(), 0);
        for (log, path) in logs.iter().enumerate() {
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
                        .entry(heading.meaning.to_owned())
                        .or_default()
                        .push(place);
                }
            };
            File::open(path)
                .and_then(|file| chunk::scan(&mut BufReader::with_capacity(1 << 16, file), note))
                .map_err(failed_to("read", path))?;
        }
        for places in chunks.values_mut() {
            places.sort_by_key(|place| std::cmp::Reverse(place.generation));
        }
        Ok(Self {
            logs,
            chunks,
            generation: latest,
        })
    }

    /// A store that knows no runs, so that all are made again and override this one's.
    #[must_use]
    pub fn superseded(self) -> Self {
        Self {
            generation: self.generation + 1,
            ..Self::default()
        }
    }

    /// The generation that new records belong to.
    pub(super) fn generation(&self) -> u32 {
        self.generation
    }

    /// Some runs of a series, with the records that the store settles under the plan's cutoff.
    pub fn read<P: Plan>(
        &self,
        plan: &P,
        series: usize,
        range: Range<u64>,
    ) -> Result<Stretch<P>, StoreError> {
        let runs = plan.runs(series, range);
        let found = self.find(plan, &plan.series()[series].meaning, &runs)?;
        let record = |run| plan.reuse(found.get(&P::key(run))?.0);
        let records = runs.iter().map(record).collect();
        Ok(Stretch {
            series,
            runs,
            records,
        })
    }

    /// The most useful record of each stored run that may be among `runs`.
    fn find<P: Plan>(
        &self,
        plan: &P,
        meaning: &str,
        runs: &[P::Run],
    ) -> Result<HashMap<RunKey, Found<'_, P>>, StoreError> {
        let Some(places) = self.chunks.get(meaning) else {
            return Ok(HashMap::new());
        };
        let wanted = Bounds::of(runs.iter().map(P::key));
        let mut found = HashMap::<_, Found<P>>::with_capacity(runs.len());
        for place in places.iter().filter(|place| place.bounds.meet(&wanted)) {
            let records = self
                .records::<P>(place)
                .map_err(failed_to("read", &self.logs[place.log]))?;
            for (key, record) in records.into_iter().filter(|(key, _)| wanted.hold(key)) {
                match found.entry(key) {
                    Entry::Vacant(vacant) => _ = vacant.insert((record, place)),
                    Entry::Occupied(mut known) => match *known.get() {
                        (_, rival) if rival.generation > place.generation => {}
                        (other, rival) if !P::agree(other, record) => {
                            let (first, second) = (&self.logs[rival.log], &self.logs[place.log]);
                            return Err(StoreError::Contradiction(format!(
                                "a run of `{meaning}` is {other:?} in {}, but {record:?} in {}",
                                first.display(),
                                second.display(),
                            )));
                        }
                        (other, _) if plan.reuse(other).is_some() => {}
                        _ => _ = known.insert((record, place)),
                    },
                }
            }
        }
        Ok(found)
    }

    fn records<P: Plan>(&self, place: &Place) -> io::Result<Vec<(RunKey, P::Record)>> {
        let (mut log, mut body) = (File::open(&self.logs[place.log])?, vec![0; place.length]);
        log.seek(SeekFrom::Start(place.offset))?;
        log.read_exact(&mut body)?;
        chunk::decode(&body)
    }
}
