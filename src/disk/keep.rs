//! Moving out of the way a file that may be somebody's work.

use std::fmt;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::{DiskError, failed_to, system};

/// A file that was in the way, and now has another name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kept {
    /// The path that it had.
    pub from: PathBuf,
    /// The path that it has now.
    pub to: PathBuf,
}

impl Kept {
    /// Renames report.md, if there is one, to report.kept-1.md, or the first such name that is free.
    pub fn beside(path: &Path) -> Result<Option<Self>, DiskError> {
        Self::inside(path.parent().unwrap_or(Path::new("")), path)
    }

    /// As [`Kept::beside`], but into `folder`.
    pub fn inside(folder: &Path, path: &Path) -> Result<Option<Self>, DiskError> {
        let failed = failed_to("replace", path);
        match path.symlink_metadata() {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
            Ok(found) if found.is_dir() => return Err(failed(ErrorKind::IsADirectory.into())),
            found => found.map_err(&failed)?,
        };
        let to = reserve_name(folder, path).map_err(&failed)?;
        let Err(cause) = system::rename(path, &to) else {
            let from = path.to_owned();
            return Ok(Some(Self { from, to }));
        };
        // NFS can report a rename as failed after doing it, so the reserved name may be in use.
        if to.symlink_metadata().is_ok_and(|found| found.len() == 0) {
            _ = system::remove(&to);
        }
        match cause.kind() {
            // Another knightlab has just moved it.
            ErrorKind::NotFound => Ok(None),
            _ => Err(failed(cause)),
        }
    }
}

impl fmt::Display for Kept {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (from, to) = (self.from.display(), self.to.display());
        write!(out, "{from} may hold work of yours, so it is kept as {to}")
    }
}

/// Creates an empty file with a free name, so that no other process can choose the same.
fn reserve_name(folder: &Path, like: &Path) -> io::Result<PathBuf> {
    let stem = folder.join(like.file_stem().unwrap_or_default());
    let extension = like.extension().unwrap_or_default();
    let mut number = 1_u64;
    loop {
        let numbered = stem.with_added_extension(format!("kept-{number}"));
        let path = numbered.with_added_extension(extension);
        match File::create_new(&path) {
            Ok(_) => return Ok(path),
            Err(_) if path.symlink_metadata().is_ok() => number += 1,
            Err(cause) => return Err(cause),
        }
    }
}
