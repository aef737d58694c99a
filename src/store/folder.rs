//! The files of a results folder, and who may write them.

use std::fs::{File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::{FORMAT, Manifest, Shard, StoreError};
use crate::disk::{self, DiskError, failed_to};
use crate::mistake;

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

    /// Reads the manifest at `path`.
    pub fn read_manifest(path: &Path) -> Result<Manifest, StoreError> {
        let text = disk::read_text(path, MAX_MANIFEST_MEGABYTES)?;
        check_format(path, &text)?;
        Ok(mistake::from_toml(&text).map_err(|mistake| mistake.in_text(path.display(), &text))?)
    }

    /// Claims the files of a shard, or those of a plain run, creating the folder if need be.
    pub fn claim(&self, shard: Option<Shard>) -> Result<Claim, StoreError> {
        disk::create_folder(&self.store())?;
        let stem = self.store().join(shard.map_or("main".into(), Shard::stem));
        let log_path = stem.with_extension(LOG_EXTENSION);
        let log = (File::options().create(true).append(true).open(&log_path))
            .map_err(failed_to("write", &log_path))?;
        match log.try_lock() {
            Err(TryLockError::WouldBlock) => return Err(StoreError::Busy(log_path)),
            // Some cluster file systems have no locks. Checksums still keep torn chunks out.
            Err(TryLockError::Error(cause)) if cause.kind() != ErrorKind::Unsupported => {
                return Err(failed_to("lock", &log_path)(cause).into());
            }
            _ => {}
        }
        let manifest_path = match shard {
            Some(_) => stem.with_extension("toml"),
            None => self.remove_drafts().map(|()| self.main_manifest())?,
        };
        Ok(Claim {
            log,
            log_path,
            manifest_path,
        })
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

    /// Removes the drafts that a killed run left behind.
    fn remove_drafts(&self) -> Result<(), DiskError> {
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
