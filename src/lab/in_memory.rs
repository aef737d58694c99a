//! Running an experiment without a results folder. Its runs are stored in a log in memory.
//!
//! Two logs joined end to end are a valid log. So the shards of an experiment can be computed
//! anywhere, such as in the workers of a browser, and then be gathered.

use std::sync::Mutex;

use super::definition::Definition;
use super::destination::{Destination, Files, Wanted};
use super::error::Error;
use super::kind::Kind;
use super::options::Options;
use super::publisher::publish;
use super::runner::Runner;
use super::store::{LEDGER, Log, MANIFEST, Manifest, Shard, Store};
use super::stored_runs::StoredRuns;
use crate::disk::{Digest, Ledger};

/// The path of the log in a results folder.
const LOG: &str = "store/main.runs";

/// The stored runs and the wanted files of an experiment in memory.
///
/// By default no runs are stored, and every file is wanted.
#[derive(Clone, Copy)]
pub struct InMemory<'a> {
    /// The log of the runs that are made already.
    pub log: &'a [u8],
    /// Says which files to make, by their paths in a results folder.
    pub is_wanted: &'a Wanted<'a>,
}

impl Default for InMemory<'_> {
    fn default() -> Self {
        Self {
            log: &[],
            is_wanted: &|_| true,
        }
    }
}

/// Makes the runs of `shard` that `log` lacks, and returns a log of the new runs.
pub fn run_shard<K: Kind>(
    kind: &K,
    log: &[u8],
    shard: Shard,
    options: &Options,
) -> Result<Vec<u8>, Error> {
    options.on_threads(|| Ok(compute(kind, Log::in_memory(log), shard, options)?.bytes()?))
}

/// Runs `kind`, and gives the wanted files of a results folder.
pub fn run<K: Kind>(
    kind: &K,
    definition: &Definition,
    memory: InMemory,
    options: &Options,
) -> Result<(K::Results, Files), Error> {
    let mut manifest = Manifest::begin(definition, K::REVISION);
    let files = Mutex::default();
    let destination = Destination::Memory(&files, memory.is_wanted);
    let (results, new_log) = run_to(kind, &manifest, memory.log, destination, options)?;
    manifest.finish();

    let ledger = Ledger::default();
    for (path, contents) in files.lock().expect("no holder panics").iter() {
        ledger.record(path, Digest::of(contents));
    }
    destination.write(LEDGER, ledger.text().as_bytes())?;
    destination.write(MANIFEST, manifest.to_toml().as_bytes())?;
    if destination.wants(LOG) {
        destination.write(LOG, &[memory.log, &new_log.bytes()?].concat())?;
    }
    Ok((results, files.into_inner().expect("no holder panics")))
}

/// Runs `kind`, and writes its files to `destination`. Returns the results and a log of the new
/// runs.
pub(super) fn run_to<K: Kind>(
    kind: &K,
    manifest: &Manifest,
    log: &[u8],
    destination: Destination,
    options: &Options,
) -> Result<(K::Results, Log), Error> {
    options.on_threads(|| {
        let old_log = Log::in_memory(log);
        let new_log = compute(kind, old_log.clone(), Shard::WHOLE, options)?;
        let store = Store::of_logs(vec![old_log, new_log.clone()], K::REVISION)?;
        let runs = StoredRuns::new(&store, options, destination, false);
        Ok((publish(kind, manifest, runs)?, new_log))
    })
}

/// Makes the runs of `shard` that `old_log` lacks, and returns a log of the new runs.
fn compute<K: Kind>(kind: &K, old_log: Log, shard: Shard, options: &Options) -> Result<Log, Error> {
    let log = Log::in_memory(&[]);
    let new_log = log.clone();
    let store = Store::of_logs(vec![old_log], K::REVISION)?;
    let mut runner = Runner::new(store, log, shard, options);
    kind.compute(&mut runner)?;
    runner.finish();
    Ok(new_log)
}
