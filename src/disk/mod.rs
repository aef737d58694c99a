//! Reading and writing files on every system and network drive, with errors that name the path.
//!
//! One rule holds for all writing: knightlab overwrites only what it can prove that it wrote.
//! Every file is put in place through a [`Draft`]. If another file is in the way, the draft keeps
//! it under a new name, unless a [`Ledger`] or a checksum shows that the file is knightlab's own.

mod digest;
mod draft;
mod draft_path;
mod keep;
mod ledger;
mod lock;
mod system;

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

pub use digest::Digest;
pub use draft::Draft;
pub use draft_path::{discard_drafts, remove_abandoned_drafts};
pub use keep::Kept;
pub use ledger::Ledger;
pub use lock::Lock;
pub use system::{is_read_only, remove, rename, sync, sync_folder};

/// A file or folder that could not be used.
#[derive(Debug, thiserror::Error)]
#[error("cannot {action} {}: {cause}", path.display())]
pub struct DiskError {
    action: &'static str,
    path: PathBuf,
    cause: io::Error,
}

impl DiskError {
    /// Whether the problem affects only this file, so that other files can still be written.
    pub fn concerns_one_file(&self) -> bool {
        matches!(
            self.cause.kind(),
            ErrorKind::ResourceBusy | ErrorKind::IsADirectory
        )
    }
}

/// Turns an I/O error into one that says "cannot `action` `path`".
pub fn failed_to(action: &'static str, path: &Path) -> impl Fn(io::Error) -> DiskError {
    move |cause| DiskError {
        action,
        path: path.to_owned(),
        cause,
    }
}

/// The text of a file of at most `megabytes`.
pub fn read_text(path: &Path, megabytes: u64) -> Result<String, DiskError> {
    File::open(path)
        .and_then(|file| read_text_from(file, megabytes))
        .map_err(failed_to("read", path))
}

/// All the text of `source`, which may hold at most `megabytes`.
pub fn read_text_from(source: impl Read, megabytes: u64) -> io::Result<String> {
    let limit = megabytes << 20;
    let mut bytes = Vec::new();
    if source.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        let message = format!("it is larger than the limit of {megabytes} MB");
        return Err(io::Error::other(message));
    }
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(&bytes);
    if !has_errors {
        return Ok(text.into_owned());
    }
    let message = if bytes.contains(&0) || bytes.starts_with(b"%PDF") {
        "it is not UTF-8 text, but a file such as a picture, a PDF or an archive"
    } else {
        "it is not UTF-8 text; save it as UTF-8"
    };
    Err(io::Error::other(message))
}

/// Makes `path` a folder, along with any missing parents.
pub fn create_folder(path: &Path) -> Result<(), DiskError> {
    std::fs::create_dir_all(path).map_err(failed_to("create the folder", path))
}

/// The files in `folder` with a `wanted` name, sorted. A missing folder has none.
///
/// Hidden files are left out. On exFAT and SMB, macOS puts a `._NAME` beside each file.
pub fn files_in(folder: &Path, wanted: impl Fn(&str) -> bool) -> Result<Vec<PathBuf>, DiskError> {
    let entries = match folder.read_dir() {
        Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(Vec::new());
        }
        entries => entries.map_err(failed_to("read", folder))?,
    };
    let mut paths = Vec::new();
    for entry in entries {
        let entry = entry.map_err(failed_to("read", folder))?;
        if let Some(name) = entry.file_name().to_str()
            && wanted(name)
            && !name.starts_with('.')
        {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}
