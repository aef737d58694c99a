//! Writing a file all at once or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::SystemTime;

use super::digest::{Digest, DigestWriter};
use super::draft_path::DraftPath;
use super::keep::Kept;
use super::{DiskError, failed_to, system};

/// A large draft is synced in the background whenever it has grown by this many bytes. The final
/// sync then has little left to do.
const SYNC_BYTES: u64 = 16 << 20;

/// New contents for a file, which are written to a temporary file beside it.
///
/// [`Draft::finish`] replaces the file. Dropping the draft leaves the file as it was.
pub struct Draft {
    path: PathBuf,
    writer: BufWriter<DigestWriter<File>>,
    draft_path: DraftPath,
    /// The thread that is syncing the draft to the disk.
    syncing: Option<JoinHandle<io::Result<()>>>,
    /// The length of the draft when the last sync began.
    synced: u64,
}

impl Draft {
    /// Starts a draft for `path`.
    pub fn begin(path: &Path) -> Result<Self, DiskError> {
        let created = DraftPath::create_in(folder_of(path));
        let (file, draft_path) = created.map_err(failed_to("write", path))?;
        // A private file stays private. Some network drives have no permissions to set.
        if let Ok(old) = path.symlink_metadata()
            && old.is_file()
            && !old.permissions().readonly()
        {
            _ = file.set_permissions(old.permissions());
        }
        Ok(Self {
            path: path.to_owned(),
            writer: BufWriter::with_capacity(1 << 16, DigestWriter::new(file)),
            draft_path,
            syncing: None,
            synced: 0,
        })
    }

    /// A draft for `path` that holds `contents`.
    pub fn with_contents(path: &Path, contents: impl AsRef<[u8]>) -> Result<Self, DiskError> {
        let mut draft = Self::begin(path)?;
        draft.write_with(|out| out.write_all(contents.as_ref()))?;
        Ok(draft)
    }

    /// Adds to the draft whatever `write` writes.
    pub fn write_with(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), DiskError> {
        let written = write(&mut self.writer).and_then(|()| self.sync_if_due());
        written.map_err(failed_to("write", &self.path))
    }

    fn sync_if_due(&mut self) -> io::Result<()> {
        let length = self.writer.get_ref().length;
        if length > self.synced + SYNC_BYTES {
            self.await_sync()?;
            let file = self.writer.get_ref().inner.try_clone()?;
            self.syncing = Some(thread::spawn(move || system::sync(&file)));
            self.synced = length;
        }
        Ok(())
    }

    fn await_sync(&mut self) -> io::Result<()> {
        match self.syncing.take() {
            Some(thread) => thread.join().expect("syncing does not panic"),
            None => Ok(()),
        }
    }

    /// The digest of what has been written.
    pub fn digest(&mut self) -> Result<Digest, DiskError> {
        self.writer
            .flush()
            .map_err(failed_to("write", &self.path))?;
        Ok(self.writer.get_ref().digest())
    }

    /// Renames the draft to the file's name.
    ///
    /// An old file of that name is overwritten only if it is not read-only, and if it is empty or
    /// `is_own` accepts its digest. Any other old file is renamed, and `on_kept` is called.
    pub fn finish(
        mut self,
        is_own: impl FnOnce(Digest) -> bool,
        on_kept: impl FnOnce(Kept),
    ) -> Result<(), DiskError> {
        self.await_sync().map_err(failed_to("write", &self.path))?;
        let new = self.digest()?;
        let failed = failed_to("write", &self.path);
        let old = Digest::of_file(&self.path);
        if old == Some(new) {
            // The contents are the same, so the file may stay open in another program. Only its
            // date is updated, for programs like `make`.
            let file = File::options().write(true).open(&self.path);
            _ = file.and_then(|file| file.set_modified(SystemTime::now()));
            return Ok(());
        }
        // A network file system may say only now that it is full.
        system::sync(&self.writer.get_ref().inner).map_err(&failed)?;
        drop(self.writer);
        let is_replaceable = old.is_some_and(|old| old == Digest::of([]) || is_own(old))
            && !system::is_read_only(&self.path);
        let mut moved_aside = None;
        let renamed = self.draft_path.move_with(|draft_path| {
            if !is_replaceable && let Some(kept) = Kept::beside(&self.path)? {
                if Digest::of_file(&kept.to) == Some(new) {
                    // Without locks, another process may have just written the same contents.
                    system::remove(&kept.to).map_err(&failed)?;
                } else {
                    moved_aside = Some(kept);
                }
            }
            system::rename(draft_path, &self.path).map_err(&failed)
        });
        if let Some(kept) = moved_aside {
            on_kept(kept);
        }
        renamed?;
        system::sync_folder(folder_of(&self.path)).map_err(&failed)
    }
}

fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| *parent != "");
    parent.unwrap_or(Path::new("."))
}
