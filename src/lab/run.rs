//! Running an experiment in a results folder: compute the missing runs, then write the files.

use super::definition::Definition;
use super::destination::Destination;
use super::error::Error;
use super::event::Event;
use super::in_memory;
use super::kind::Kind;
use super::options::Options;
use super::publisher::publish;
use super::runner::{Forecast, Runner};
use super::store::{Folder, Log, Manifest, Outputs, Store, StoreError};
use super::stored_runs::StoredRuns;
use crate::disk::Lock;

/// Runs `kind`, which was read from `definition`.
pub fn run<K: Kind>(
    kind: &K,
    definition: &Definition,
    options: &Options,
) -> Result<K::Results, Error> {
    let mut manifest = Manifest::begin(definition, K::REVISION);
    let Some(path) = &options.folder else {
        let (results, _) = in_memory::run_to(kind, &manifest, &[], Destination::Nowhere, options)?;
        return Ok(results);
    };
    options.on_threads(|| {
        let folder = Folder::new(path, None)?;
        let (log, _lock) = open_log(&folder, options)?;
        let last = folder.manifest();
        let is_edited = last.is_ok_and(|last| !last.definition.reads_as(definition));
        compute_in(kind, &folder, log, &mut manifest, options)?;
        let outputs_lock = folder.lock_outputs()?;
        publish_in(kind, &folder, outputs_lock, &manifest, is_edited, options)
    })
}

/// Makes the runs of one shard of `kind`, and leaves them in `folder` for [`run`] to gather.
pub fn run_shard<K: Kind>(
    kind: &K,
    definition: &Definition,
    folder: &Folder,
    options: &Options,
) -> Result<(), Error> {
    options.on_threads(|| {
        let (log, _lock) = open_log(folder, options)?;
        let mut manifest = Manifest::begin(definition, K::REVISION);
        compute_in(kind, folder, log, &mut manifest, options)
    })
}

/// Works out what a run of `kind` in `folder` would do, and writes nothing.
///
/// `on_forecast` is called several times, each time with a better forecast.
pub fn forecast<K: Kind>(
    kind: &K,
    folder: &Folder,
    recompute: bool,
    on_forecast: &dyn Fn(Forecast),
) -> Result<(), Error> {
    let store = Store::open(folder, K::REVISION, recompute)?;
    let options = Options::default();
    let runner = Runner::new(store, Log::in_memory(&[]), folder.shard(), &options);
    kind.compute(&mut runner.dry(on_forecast))
}

/// Publishes the runs that `folder` holds of `kind`, which was read from `manifest`.
pub fn rebuild<K: Kind>(
    kind: &K,
    manifest: &Manifest,
    folder: &Folder,
    outputs_lock: Lock,
    options: &Options,
) -> Result<K::Results, Error> {
    if folder.has_later_definition(manifest)? {
        let note = "note: some shards were run later, with another version of this experiment. \
                    To gather them, run that version without --shard";
        (options.observer)(Event::Note(note.to_owned()));
    }
    options.on_threads(|| publish_in(kind, folder, outputs_lock, manifest, false, options))
}

fn open_log(folder: &Folder, options: &Options) -> Result<(Log, Lock), StoreError> {
    folder.open_log(|path| {
        if !options.wait {
            return Err(StoreError::Busy(path.to_owned()));
        }
        let path = path.display();
        let note = format!("Waiting for the knightlab that is making the runs in {path}");
        (options.observer)(Event::Note(note));
        Ok(())
    })
}

/// Makes the missing runs. The manifest is written before, and again with the time of finishing.
fn compute_in<K: Kind>(
    kind: &K,
    folder: &Folder,
    log: Log,
    manifest: &mut Manifest,
    options: &Options,
) -> Result<(), Error> {
    let on_kept = |kept| (options.observer)(Event::Kept(kept));
    folder.write_manifest(manifest, on_kept)?;
    let store = Store::open(folder, K::REVISION, options.recompute)?;
    let mut runner = Runner::new(store, log, folder.shard(), options);
    kind.compute(&mut runner)?;
    runner.finish();
    manifest.finish();
    Ok(folder.write_manifest(manifest, on_kept)?)
}

/// Writes the tables, charts and reports from the runs in `folder`.
fn publish_in<K: Kind>(
    kind: &K,
    folder: &Folder,
    outputs_lock: Lock,
    manifest: &Manifest,
    is_edited: bool,
    options: &Options,
) -> Result<K::Results, Error> {
    let on_kept = |kept| (options.observer)(Event::Kept(kept));
    let outputs = Outputs::new(folder, outputs_lock, &on_kept);
    let store = Store::open(folder, manifest.revision, false)?;
    let runs = StoredRuns::new(&store, options, Destination::Folder(&outputs), is_edited);
    let results = publish(kind, manifest, runs)?;
    outputs.close()?;
    Ok(results)
}
