//! The files of a results folder, and who may write them.

use std::path::{Path, PathBuf};

use super::log::{self, Log};
use super::{FORMAT, Manifest, Shard, StoreError};
use crate::disk::{self, DiskError, Draft, Kept, Lock, files_in};
use crate::input::diagnostic::Diagnostic;

/// The manifest of a plain run.
pub const MANIFEST: &str = "manifest.toml";

/// The size limit of a manifest, which holds a copy of every file that its experiment names.
const MAX_MANIFEST_MEGABYTES: u64 = 256;

/// A results folder, which need not exist yet, as a plain run or one shard sees it.
#[derive(Clone, Debug)]
pub struct Folder {
    path: PathBuf,
    shard: Option<Shard>,
}

impl Folder {
    /// The folder at `path`. A folder in a newer format is refused before anything is written.
    pub fn new(path: &Path, shard: Option<Shard>) -> Result<Self, StoreError> {
        let path = path.to_owned();
        let folder = Self { path, shard };
        // A thousand shards may start together. To save time, only one sibling's manifest is read.
        let (siblings, others): (Vec<_>, Vec<_>) = folder
            .manifests()?
            .into_iter()
            .partition(|path| folder.is_sibling(path));
        for path in others.iter().chain(siblings.first()) {
            // `run` moves a damaged manifest aside, so an unreadable manifest is no reason to
            // refuse.
            let text = disk::read_text(path, MAX_MANIFEST_MEGABYTES).unwrap_or_default();
            check_format(path, &text)?;
        }
        Ok(folder)
    }

    /// The folder's path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// This process's share of the runs.
    pub fn shard(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    /// The subfolder that holds the runs.
    pub fn store(&self) -> PathBuf {
        self.path.join("store")
    }

    /// The manifest of the last plain run. If there was no plain run, the newest manifest of a
    /// shard.
    pub fn manifest(&self) -> Result<Manifest, StoreError> {
        let newest = self.manifests()?.into_iter().max_by_key(|path| {
            let modified = path.metadata().and_then(|file| file.modified());
            (*path == self.main_manifest(), modified.ok())
        });
        Self::read_manifest(&newest.ok_or_else(|| StoreError::Empty(self.path.clone()))?)
    }

    /// Waits until no other process is writing the tables, charts and reports.
    pub fn lock_outputs(&self) -> Result<Lock, StoreError> {
        if !self.store().is_dir() {
            return Err(StoreError::Empty(self.path.clone()));
        }
        let lock = Lock::exclusive(&self.lock_path("outputs")?)?;
        for folder in [self.path.clone(), self.path.join("charts"), self.store()] {
            disk::remove_abandoned_drafts(&folder)?;
        }
        Ok(lock)
    }

    /// Whether another process has begun with a different definition since `manifest` was begun.
    pub fn has_later_definition(&self, manifest: &Manifest) -> Result<bool, StoreError> {
        let paths = self.manifests()?;
        let mut others = paths.iter().flat_map(|path| Self::read_manifest(path));
        Ok(others.any(|other| {
            other.started > manifest.started && !other.definition.reads_as(&manifest.definition)
        }))
    }

    /// Reads the manifest at `path`.
    pub fn read_manifest(path: &Path) -> Result<Manifest, StoreError> {
        let text = disk::read_text(path, MAX_MANIFEST_MEGABYTES)?;
        check_format(path, &text)?;
        Ok(toml::from_str(&text)
            .map_err(|error| Diagnostic::from(error).in_text(path.display(), &text))?)
    }

    /// Writes this process's manifest.
    ///
    /// An old manifest is overwritten only if nobody has edited it and it has the same definition.
    /// Any other readable manifest is moved to store/earlier.
    pub fn write_manifest(
        &self,
        manifest: &Manifest,
        on_kept: impl Fn(Kept),
    ) -> Result<(), DiskError> {
        let path = match self.shard {
            Some(shard) => self.store().join(shard.stem() + ".toml"),
            None => self.main_manifest(),
        };
        let draft = Draft::with_contents(&path, manifest.to_toml())?;
        let old = disk::read_text(&path, MAX_MANIFEST_MEGABYTES).unwrap_or_default();
        let mut is_own = false;
        if let Ok(earlier) = toml::from_str::<Manifest>(&old) {
            let is_untouched = earlier.to_toml() == old;
            is_own = is_untouched && earlier.definition.reads_as(&manifest.definition);
            if !is_own {
                disk::create_folder(&self.earlier())?;
                let kept = Kept::inside(&self.earlier(), &path)?;
                // A user who edits an experiment expects a new manifest, and needs no note on it.
                let is_same_file = earlier.origin.is_some() && earlier.origin == manifest.origin;
                let is_edit = is_untouched && is_same_file;
                if !is_edit && let Some(kept) = kept {
                    on_kept(kept);
                }
            }
        }
        draft.finish(|_| is_own, on_kept)
    }

    /// Begins a new log for this process, creating the folder if need be.
    ///
    /// The lock keeps other processes from making the same runs. If another process holds the lock,
    /// `on_busy` is called. Then this process waits, unless `on_busy` returns an error.
    pub fn open_log(
        &self,
        on_busy: impl FnOnce(&Path) -> Result<(), StoreError>,
    ) -> Result<(Log, Lock), StoreError> {
        let stem = self.shard.map_or("main".into(), Shard::stem);
        let lock_path = self.lock_path(&stem)?;
        let lock = match Lock::try_exclusive(&lock_path)? {
            Some(lock) => lock,
            None => {
                on_busy(&self.path)?;
                Lock::exclusive(&lock_path)?
            }
        };
        Ok((Log::in_folder(self.store(), stem), lock))
    }

    /// The logs that may hold runs for this process, in a fixed order.
    ///
    /// Sibling shards make other runs than this shard, so their logs are normally left out. They
    /// are included if `every` is set, or if the experiment was ever edited: an edit may move runs
    /// from one shard to another.
    pub(super) fn logs(&self, every: bool) -> Result<Vec<Log>, DiskError> {
        let mut logs = files_in(&self.store(), |name| name.ends_with(log::ENDING))?;
        if !every && !self.earlier().exists() {
            logs.retain(|log| !self.is_sibling(log));
        }
        Ok(logs.into_iter().map(Log::File).collect())
    }

    /// The path of the lock file that guards `what`.
    fn lock_path(&self, what: &str) -> Result<PathBuf, DiskError> {
        disk::create_folder(&self.store())?;
        Ok(self.store().join(format!("{what}.lock")))
    }

    /// Whether `path` belongs to a sibling shard, as a file of shard 2/4 does for shard 1/4.
    fn is_sibling(&self, path: &Path) -> bool {
        match (self.shard, Shard::of_file(path)) {
            (Some(shard), Some(owner)) => shard.is_sibling_of(owner),
            _ => false,
        }
    }

    /// The subfolder that keeps the manifests of earlier definitions.
    fn earlier(&self) -> PathBuf {
        self.store().join("earlier")
    }

    fn main_manifest(&self) -> PathBuf {
        self.path.join(MANIFEST)
    }

    fn manifests(&self) -> Result<Vec<PathBuf>, DiskError> {
        let is_manifest = |name: &str| {
            Shard::of_file(name.as_ref()).is_some_and(|shard| name == shard.stem() + ".toml")
        };
        let mut paths = files_in(&self.store(), is_manifest)?;
        if self.main_manifest().exists() {
            paths.push(self.main_manifest());
        }
        Ok(paths)
    }
}

fn check_format(path: &Path, text: &str) -> Result<(), StoreError> {
    match Manifest::format_of(text) {
        Some(format) if format > FORMAT => Err(StoreError::Newer {
            path: path.to_owned(),
            format,
        }),
        _ => Ok(()),
    }
}
