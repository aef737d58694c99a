//! The files of a results folder, and who may write them.

use std::fs::{File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::{FORMAT, Manifest, Shard, StoreError};
use crate::disk::{self, DiskError, failed_to};
use crate::mistake::Mistake;

/// A manifest holds a copy of every file that its experiment names.
const MAX_MANIFEST_MEGABYTES: u64 = 256;

const LOG_EXTENSION: &str = "runs";

/// A results folder, which need not exist yet.
#[derive(Clone, Debug)]
pub struct Folder {
    path: PathBuf,
}

/// The sole right to write one log and its manifest. It ends with the process, however that ends.
#[derive(Debug)]
pub struct Claim {
    pub(super) log: File,
    pub(super) log_path: PathBuf,
    manifest_path: PathBuf,
}

/// What to do about files that another process has claimed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patience {
    /// Fail at once.
    Refuse,
    /// Go on when that process has ended.
    Wait,
}

impl Folder {
    /// The folder at `path`. One in a newer format is refused before anything is written.
    pub fn new(path: &Path) -> Result<Self, StoreError> {
        let folder = Self {
            path: path.to_owned(),
        };
        for path in folder.manifests()? {
            // `run` replaces a damaged manifest, so only a readable one can stand in its way.
            let text = disk::read_text(&path, MAX_MANIFEST_MEGABYTES).unwrap_or_default();
            check_format(&path, &text)?;
        }
        Ok(folder)
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The subfolder that is knightlab's alone.
    pub fn store(&self) -> PathBuf {
        self.path.join("store")
    }

    /// The manifest of the last plain run or, where there was none, that of a shard.
    pub fn manifest(&self) -> Result<Manifest, StoreError> {
        let newest = |path: &PathBuf| {
            (
                *path == self.main_manifest(),
                path.metadata().and_then(|file| file.modified()).ok(),
            )
        };
        let path = self.manifests()?.into_iter().max_by_key(newest);
        Self::read_manifest(&path.ok_or_else(|| StoreError::Empty(self.path.clone()))?)
    }

    /// Whether a process began after that of `manifest`, on another definition.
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
        let in_file = |error| Mistake::from(error).in_text(path.display(), &text);
        Ok(toml::from_str(&text).map_err(in_file)?)
    }

    /// Claims the files of a shard, or those of a plain run, creating the folder if need be.
    pub fn claim(&self, shard: Option<Shard>, patience: Patience) -> Result<Claim, StoreError> {
        disk::create_folder(&self.store())?;
        let stem = self.store().join(shard.map_or("main".into(), Shard::stem));
        let log_path = stem.with_extension(LOG_EXTENSION);
        Ok(Claim {
            log: open_locked(&log_path, patience)?,
            log_path,
            manifest_path: shard.map_or(self.main_manifest(), |_| stem.with_extension("toml")),
        })
    }

    /// Waits until no other process is writing the files that are derived from the store.
    ///
    /// None begins until the result is dropped. Whoever opens the store after this call therefore
    /// never replaces later figures with earlier ones.
    pub fn claim_outputs(&self) -> Result<File, StoreError> {
        open_locked(&self.store().join("outputs.lock"), Patience::Wait)
    }

    /// The logs of all processes, in a fixed order.
    pub(super) fn logs(&self) -> Result<Vec<PathBuf>, DiskError> {
        files_in(&self.store(), |name| {
            name.ends_with(&format!(".{LOG_EXTENSION}"))
        })
    }

    fn main_manifest(&self) -> PathBuf {
        self.path.join("manifest.toml")
    }

    fn manifests(&self) -> Result<Vec<PathBuf>, DiskError> {
        let is_manifest = |name: &str| name.starts_with("shard-") && name.ends_with(".toml");
        let mut paths = files_in(&self.store(), is_manifest)?;
        paths.extend(Some(self.main_manifest()).filter(|path| path.exists()));
        Ok(paths)
    }

    /// Removes the drafts that a killed process left behind.
    ///
    /// Only a plain run that has claimed the outputs can know that none is still being written.
    pub fn remove_drafts(&self) -> Result<(), DiskError> {
        for folder in [self.path.clone(), self.path.join("charts")] {
            for draft in files_in(&folder, |name| name.starts_with(disk::DRAFT_PREFIX))? {
                std::fs::remove_file(&draft).map_err(failed_to("remove", &draft))?;
            }
        }
        Ok(())
    }
}

impl Claim {
    /// Replaces the manifest that goes with this claim.
    pub fn write_manifest(&self, manifest: &Manifest) -> Result<(), DiskError> {
        disk::replace(&self.manifest_path, manifest.to_toml())
    }
}

/// Opens `path` for appending, with a lock that lasts until it is closed.
fn open_locked(path: &Path, patience: Patience) -> Result<File, StoreError> {
    let file =
        (File::options().create(true).append(true).open(path)).map_err(failed_to("write", path))?;
    let locked = match (file.try_lock(), patience) {
        (Ok(()), _) => Ok(()),
        (Err(TryLockError::WouldBlock), Patience::Wait) => file.lock(),
        (Err(TryLockError::WouldBlock), Patience::Refuse) => {
            return Err(StoreError::Busy(path.to_owned()));
        }
        (Err(TryLockError::Error(cause)), _) => Err(cause),
    };
    match locked {
        // Some cluster file systems have no locks. Checksums still keep torn chunks out.
        Err(cause) if cause.kind() != ErrorKind::Unsupported => {
            Err(failed_to("lock", path)(cause).into())
        }
        _ => Ok(file),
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

/// The files in `folder` with a `wanted` name, sorted. A missing folder has none.
fn files_in(folder: &Path, wanted: impl Fn(&str) -> bool) -> Result<Vec<PathBuf>, DiskError> {
    let entries = match folder.read_dir() {
        Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(Vec::new());
        }
        entries => entries.and_then(Iterator::collect::<Result<Vec<_>, _>>),
    };
    let mut paths: Vec<PathBuf> = (entries.map_err(failed_to("read", folder))?.iter())
        .filter(|entry| entry.file_name().to_str().is_some_and(&wanted))
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    Ok(paths)
}
