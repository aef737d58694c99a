//! The files of a results folder that are derived from its store.

use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;

use super::{Folder, StoreError};
use crate::disk::{self, Digest, DiskError, Draft, Kept, Ledger, Lock, failed_to};

/// The record of the files that knightlab wrote in a folder.
pub const LEDGER: &str = "store/outputs.ledger";

/// Writes a folder's tables, charts and reports. Each file is named by its path in the folder.
///
/// This holds a lock, so other processes wait until it is dropped. Open the store only after
/// taking the lock. Then older figures can never replace newer ones.
pub struct Outputs<'a> {
    folder: &'a Folder,
    ledger: Ledger,
    on_kept: &'a (dyn Fn(Kept) + Sync),
    /// The errors of the files that could not be changed. The other files are still written.
    blocked: Mutex<Vec<DiskError>>,
    _lock: Lock,
}

impl<'a> Outputs<'a> {
    /// `lock` comes from [`Folder::lock_outputs`]. `on_kept` is called for each file moved aside.
    pub fn new(folder: &'a Folder, lock: Lock, on_kept: &'a (dyn Fn(Kept) + Sync)) -> Self {
        Self {
            folder,
            ledger: Ledger::open(&folder.path().join(LEDGER)),
            on_kept,
            blocked: Mutex::default(),
            _lock: lock,
        }
    }

    /// Starts a draft for the file `name`.
    pub fn begin(&self, name: &str) -> Result<Draft, DiskError> {
        let path = self.path(name);
        disk::create_folder(path.parent().unwrap_or(self.folder.path()))?;
        Draft::begin(&path)
    }

    /// Puts in place the file that [`Outputs::begin`] started.
    pub fn finish(&self, name: &str, draft: Draft) -> Result<(), DiskError> {
        self.defer_if_blocked(self.ledger.finish(name, draft, self.on_kept))
    }

    /// The contents of the file that has this name now.
    pub fn read(&self, name: &str) -> Option<Vec<u8>> {
        std::fs::read(self.path(name)).ok()
    }

    /// Frees `name`, so that an old file is not mistaken for a current one.
    ///
    /// A file that knightlab wrote is removed. Any other file is kept under another name.
    pub fn vacate(&self, name: &str) -> Result<(), DiskError> {
        let path = self.path(name);
        let vacated = match self.own_digest(name) {
            Some(_) => disk::remove(&path).map_err(failed_to("remove", &path)),
            None => Kept::beside(&path).map(|kept| kept.into_iter().for_each(self.on_kept)),
        };
        self.defer_if_blocked(vacated)
    }

    /// Like [`Outputs::vacate`], but a file that knightlab wrote is moved to `new_name`.
    pub fn retire(&self, name: &str, new_name: &str) -> Result<(), DiskError> {
        let Some(digest) = self.own_digest(name) else {
            return self.vacate(name);
        };
        self.vacate(new_name)?;
        let from = self.path(name);
        let to = self.path(new_name);
        if to.symlink_metadata().is_ok() {
            return Ok(());
        }
        self.ledger.record(new_name, digest);
        self.defer_if_blocked(disk::rename(&from, &to).map_err(failed_to("move", &from)))
    }

    /// Removes each earlier file that `is_stale`, if it is still as knightlab wrote it.
    pub fn remove_own(&self, is_stale: impl Fn(&str) -> bool) -> Result<(), DiskError> {
        for name in self.ledger.names() {
            // The ledger may come from somebody else's folder, so its names may point outside ours.
            let mut parts = Path::new(&name).components();
            let is_inside = parts.all(|part| matches!(part, Component::Normal(_)));
            if is_inside && is_stale(&name) && self.own_digest(&name).is_some() {
                self.vacate(&name)?;
            }
        }
        Ok(())
    }

    /// Ends the writing, with an error that lists the files that could not be changed.
    pub fn close(self) -> Result<(), StoreError> {
        let blocked = self.blocked.into_inner().expect("pushing does not panic");
        if blocked.is_empty() {
            return Ok(());
        }
        let mut causes: Vec<String> = blocked.iter().map(DiskError::to_string).collect();
        causes.sort();
        let folder = self.folder.path().to_owned();
        Err(StoreError::Blocked { folder, causes })
    }

    /// The digest of a file, if the file is still as knightlab wrote it and is not read-only.
    fn own_digest(&self, name: &str) -> Option<Digest> {
        let path = self.path(name);
        let digest = Digest::of_file(&path)?;
        let is_own = self.ledger.has(name, digest) && !disk::is_read_only(&path);
        is_own.then_some(digest)
    }

    /// Saves an error that affects only one file for [`Outputs::close`]. Passes on any other error.
    fn defer_if_blocked(&self, result: Result<(), DiskError>) -> Result<(), DiskError> {
        match result {
            Err(error) if error.concerns_one_file() => {
                let mut blocked = self.blocked.lock().expect("pushing does not panic");
                blocked.push(error);
                Ok(())
            }
            other => other,
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        let parts = name.split('/');
        parts.fold(self.folder.path().to_owned(), |path, part| path.join(part))
    }
}
