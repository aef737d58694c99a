//! The names of drafts, and their removal when a process ends early.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::{DiskError, files_in, system};

/// How the name of a draft ends. It is not hidden, so the user sees one that `kill -9` has left.
const ENDING: &str = ".knightlab-draft";

/// A draft of this age counts as abandoned. Age is the only evidence, since the writer may be on
/// another machine.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

/// The drafts of this process.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The path of a draft. Dropping it removes the file.
pub(super) struct DraftPath(PathBuf);

impl DraftPath {
    /// Creates an empty draft in `folder`.
    pub fn create_in(folder: &Path) -> io::Result<(File, Self)> {
        let mut drafts = drafts();
        let (file, path) = tempfile::Builder::new()
            .prefix("")
            .suffix(ENDING)
            .disable_cleanup(true)
            .make_in(folder, |path| File::create_new(path))?
            .into_parts();
        drafts.push(path.to_path_buf());
        Ok((file, Self(path.to_path_buf())))
    }

    /// Calls `rename` with the draft's path. [`discard_drafts`] waits until `rename` has returned.
    pub fn move_with<T>(self, rename: impl FnOnce(&Path) -> T) -> T {
        let _drafts = drafts();
        rename(&self.0)
    }
}

impl Drop for DraftPath {
    fn drop(&mut self) {
        let mut drafts = drafts();
        _ = system::remove(&self.0);
        drafts.retain(|path| *path != self.0);
    }
}

/// Removes the drafts of this process, which must then exit.
///
/// From here on, a thread that begins or ends a draft waits for ever.
pub fn discard_drafts() {
    let drafts = drafts();
    for path in drafts.iter() {
        _ = system::remove(path);
    }
    std::mem::forget(drafts);
}

/// Removes the drafts in `folder` that nobody has written to for a day.
pub fn remove_abandoned_drafts(folder: &Path) -> Result<(), DiskError> {
    for path in files_in(folder, |name| name.ends_with(ENDING))? {
        let modified = path.metadata().and_then(|draft| draft.modified());
        if modified.is_ok_and(|time| time.elapsed().unwrap_or_default() >= ABANDONED_AFTER) {
            // A draft that cannot be removed does no harm.
            _ = system::remove(&path);
        }
    }
    Ok(())
}
