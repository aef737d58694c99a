//! The record of the files that knightlab wrote, which tells them apart from the user's files.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use super::DiskError;
use super::digest::Digest;
use super::draft::Draft;
use super::keep::Kept;

/// A ledger that grows past this size is cut down to its newest `MAX_BYTES / 2` bytes.
const MAX_BYTES: usize = 1 << 20;

/// A text file with a line for each file written: its digest, a blank, and its name.
///
/// If a line is lost, one of our files counts as the user's and is kept. That is harmless. So a
/// ledger ignores its own I/O errors, and needs neither a lock nor a sync.
///
/// The default ledger has no file, and lasts only as long as the process.
#[derive(Debug, Default)]
pub struct Ledger {
    path: Option<PathBuf>,
    /// The lines that the file had when it was opened, and the lines added by this process.
    lines: Mutex<String>,
}

impl Ledger {
    /// The ledger at `path`, which need not exist.
    pub fn open(path: &Path) -> Self {
        let mut lines = fs::read_to_string(path).unwrap_or_default();
        if lines.len() > MAX_BYTES {
            lines = lines.split_off(lines.floor_char_boundary(lines.len() - MAX_BYTES / 2));
            _ = fs::write(path, &lines);
        }
        Self {
            path: Some(path.to_owned()),
            lines: Mutex::new(lines),
        }
    }

    /// Like [`Ledger::open`], but returns `None` if the file cannot be written.
    pub fn create(path: &Path) -> Option<Self> {
        // A file can be opened even on a full drive, so a new ledger is tested with a real write.
        let is_empty = !path.metadata().is_ok_and(|file| file.len() > 0);
        append(path, if is_empty { "\n" } else { "" }).ok()?;
        Some(Self::open(path))
    }

    /// The names of the files written.
    pub fn names(&self) -> BTreeSet<String> {
        let lines = self.lines();
        let entries = lines.lines().filter_map(|line| line.split_once(' '));
        entries.map(|(_, name)| name.to_owned()).collect()
    }

    /// Whether knightlab ever wrote contents of this `digest` under this `name`.
    pub fn has(&self, name: &str, digest: Digest) -> bool {
        let wanted = format!("{digest} {name}");
        self.lines().lines().any(|line| line == wanted)
    }

    /// Notes that contents of this `digest` are about to be written under this `name`.
    pub fn record(&self, name: &str, digest: Digest) {
        if self.has(name, digest) {
            return;
        }
        // The line break comes first. Then a line that a crash cut short cannot spoil the next
        // line.
        let line = format!("\n{digest} {name}");
        self.lines().push_str(&line);
        if let Some(path) = &self.path {
            _ = append(path, &line);
        }
    }

    /// The text of the ledger's file.
    pub fn text(&self) -> String {
        self.lines().clone()
    }

    fn lines(&self) -> MutexGuard<'_, String> {
        self.lines.lock().expect("no holder panics")
    }

    /// Records `draft` under `name`, and finishes the draft.
    ///
    /// An old file is overwritten only if the ledger lists its contents.
    pub fn finish(
        &self,
        name: &str,
        mut draft: Draft,
        on_kept: impl FnOnce(Kept),
    ) -> Result<(), DiskError> {
        self.record(name, draft.digest()?);
        draft.finish(|old| self.has(name, old), on_kept)
    }
}

fn append(path: &Path, text: &str) -> io::Result<()> {
    let mut file = File::options().create(true).append(true).open(path)?;
    file.write_all(text.as_bytes())
}
