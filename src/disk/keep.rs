//! Renaming a file that is in the way, because it may be somebody's work.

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
    /// Renames the file at `path`, if there is one, within its folder.
    ///
    /// For example, report.md becomes report.kept-1.md, or report.kept-2.md if that name is taken.
    pub fn beside(path: &Path) -> Result<Option<Self>, DiskError> {
        Self::inside(path.parent().unwrap_or(Path::new("")), path)
    }

    /// Like [`Kept::beside`], but moves the file into `folder`.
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
        // Remove the reserved file only if it is still empty. NFS can report a rename as failed
        // after doing it.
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
        let from = self.from.display();
        let to = self.to.display();
        write!(
            out,
            "{from} may contain your own work, so it is kept as {to}"
        )
    }
}

/// Finds a free name in `folder` for the file `like`. Creates an empty file of that name, so that
/// no other process can choose it.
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
