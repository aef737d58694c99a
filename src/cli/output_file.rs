//! The file that `-o` names.
//!
//! A [`Ledger`] records what knightlab wrote there. An earlier output is simply replaced, but any
//! other file may be the user's work, and is kept under another name.

use std::io;
use std::path::PathBuf;

use etcetera::BaseStrategy;

use crate::disk::{self, Digest, DiskError, Draft, Kept, Ledger};

/// A file that may be written any number of times, each time as a whole.
pub struct OutputFile {
    pub path: PathBuf,
    ledger: Ledger,
    name_in_ledger: String,
}

impl OutputFile {
    /// Fails at once if no file can be made at `path`.
    pub fn open(path: PathBuf) -> anyhow::Result<Self> {
        drop(Draft::begin(&path)?);
        let absolute = std::path::absolute(&path)?;
        Ok(Self {
            path,
            ledger: open_ledger(),
            name_in_ledger: Digest::of(absolute.as_os_str().as_encoded_bytes()).to_string(),
        })
    }

    /// Replaces the file with `draft`.
    pub fn finish(&self, draft: Draft) -> Result<(), DiskError> {
        self.ledger
            .finish(&self.name_in_ledger, draft, note_moved_aside)
    }

    /// Replaces the file with `contents`.
    pub fn write(&self, contents: &[u8]) -> Result<(), DiskError> {
        self.finish(Draft::with_contents(&self.path, contents)?)
    }
}

/// Says where a file that was in the way has gone.
pub fn note_moved_aside(kept: Kept) {
    say!("note: {kept}");
}

/// Opens the ledger in the cache folder, or else in the temporary folder. It is never put beside
/// the user's files.
fn open_ledger() -> Ledger {
    for find_folder in [cache_folder, temporary_folder] {
        if let Ok(folder) = find_folder()
            && let Some(ledger) = Ledger::create(&folder.join("outputs.ledger"))
        {
            return ledger;
        }
    }
    Ledger::default()
}

fn cache_folder() -> io::Result<PathBuf> {
    let folders = etcetera::choose_base_strategy().map_err(io::Error::other)?;
    let folder = folders.cache_dir().join("knightlab");
    disk::create_folder(&folder).map_err(io::Error::other)?;
    Ok(folder)
}

/// All users share the temporary folder, so this checks that the subfolder belongs to this user.
#[cfg(unix)]
fn temporary_folder() -> io::Result<PathBuf> {
    use std::os::unix::fs::{DirBuilderExt, MetadataExt};

    let user = tempfile::tempfile()?.metadata()?.uid();
    let folder = std::env::temp_dir().join(format!("knightlab-{user}"));
    _ = std::fs::DirBuilder::new().mode(0o700).create(&folder);
    let found = folder.symlink_metadata()?;
    if !found.is_dir() || found.uid() != user {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    Ok(folder)
}

/// Each user has a temporary folder of their own.
#[cfg(not(unix))]
fn temporary_folder() -> io::Result<PathBuf> {
    let folder = std::env::temp_dir().join("knightlab");
    std::fs::create_dir_all(&folder)?;
    Ok(folder)
}
