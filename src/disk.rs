//! Reading users' files and replacing ours, with errors that name the path.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

/// A file or folder that could not be used.
#[derive(Debug, thiserror::Error)]
#[error("cannot {action} {}: {cause}", path.display())]
pub struct DiskError {
    action: &'static str,
    path: PathBuf,
    cause: io::Error,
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
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(io::Error::other("it is not UTF-8 text; save it as UTF-8")),
    }
}

/// New contents for a file, which take its place all at once or not at all.
pub struct Replacement {
    path: PathBuf,
    draft: BufWriter<File>,
    draft_path: tempfile::TempPath,
    /// The thread that is sending the draft so far to the disk.
    syncing: Option<JoinHandle<io::Result<()>>>,
}

impl Replacement {
    /// Starts a draft beside `path`. Dropping it leaves `path` as it was.
    pub fn begin(path: &Path) -> Result<Self, DiskError> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let (draft, draft_path) = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .make_in(folder, |path| File::create_new(path))
            .map_err(failed_to("write", path))?
            .into_parts();
        Ok(Self {
            path: path.to_owned(),
            draft: BufWriter::with_capacity(1 << 16, draft),
            draft_path,
            syncing: None,
        })
    }

    /// Adds to the draft whatever `write` writes.
    pub fn write_with(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), DiskError> {
        write(&mut self.draft).map_err(failed_to("write", &self.path))
    }

    /// Starts sending the draft so far to the disk, so that a large one need not wait at the end.
    pub fn sync_in_background(&mut self) -> Result<(), DiskError> {
        self.await_sync()?;
        let file = self.draft.get_ref().try_clone();
        let file = file.map_err(failed_to("write", &self.path))?;
        self.syncing = Some(thread::spawn(move || file.sync_data()));
        Ok(())
    }

    fn await_sync(&mut self) -> Result<(), DiskError> {
        let join = |thread: JoinHandle<_>| thread.join().expect("syncing does not panic");
        let synced = self.syncing.take().map_or(Ok(()), join);
        synced.map_err(failed_to("write", &self.path))
    }

    /// Puts the draft in the file's place.
    pub fn finish(mut self) -> Result<(), DiskError> {
        self.await_sync()?;
        let persist = || {
            // A network file system may say only now that it is full.
            self.draft.into_inner()?.sync_data()?;
            Ok(self.draft_path.persist(&self.path)?)
        };
        persist().map_err(failed_to("write", &self.path))
    }
}

/// How the names of drafts begin, so that those of a killed process can be told from users' files.
pub const DRAFT_PREFIX: &str = ".knightlab-draft-";

/// Replaces the file at `path` with `contents`, all at once or not at all.
pub fn replace(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), DiskError> {
    let mut replacement = Replacement::begin(path)?;
    replacement.write_with(|draft| draft.write_all(contents.as_ref()))?;
    replacement.finish()
}

/// Makes `path` a folder, along with any missing parents.
pub fn create_folder(path: &Path) -> Result<(), DiskError> {
    std::fs::create_dir_all(path).map_err(failed_to("create the folder", path))
}
