//! The results folder on disk.
//!
//! manifest.toml holds a copy of the definition. store/ holds every run ever made in the folder.
//! Each process appends checksummed chunks to a log of its own. Nothing in a log is ever changed or
//! removed. All other files are derived from the manifest and the logs.

mod chunk;
mod folder;
mod index;
mod journal;
mod log;
mod manifest;
mod outputs;
mod shard;

use std::path::PathBuf;

pub use folder::{Folder, MANIFEST};
pub use index::Store;
pub use journal::Journal;
pub use log::Log;
pub use manifest::{FORMAT, Manifest};
pub use outputs::{LEDGER, Outputs};
pub use shard::Shard;

use crate::disk::DiskError;
use crate::input::diagnostic::Diagnostic;

/// Why a results folder cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    /// A file could not be read or written.
    #[error(transparent)]
    Disk(#[from] DiskError),
    /// A manifest does not parse.
    #[error(transparent)]
    Manifest(#[from] Diagnostic),
    /// The folder holds no results.
    #[error("{} holds no results\nhelp: name the folder that `knightlab run` wrote", .0.display())]
    Empty(PathBuf),
    /// A later release wrote the folder.
    #[error(
        "{} is in format {format}, and this knightlab reads formats up to {FORMAT}\n\
         help: upgrade knightlab, or choose another folder with --out",
        path.display()
    )]
    Newer {
        /// The manifest that says so.
        path: PathBuf,
        /// The format that it names.
        format: i64,
    },
    /// Another process is making the same runs.
    #[error(
        "another knightlab is making the runs in {}\nhelp: add --wait to wait until it has ended, or give each process its own --shard",
        .0.display()
    )]
    Busy(PathBuf),
    /// Some derived files could not be changed, and all others were written.
    #[error(
        "{}\nhelp: all other files were written. Close or move each file named above, then run: knightlab report {}",
        causes.join("\nerror: "),
        folder.display()
    )]
    Blocked {
        /// The results folder.
        folder: PathBuf,
        /// What stood in the way of each file.
        causes: Vec<String>,
    },
    /// Two stored records of one run cannot both be true.
    #[error(
        "stored runs contradict each other: {0}\n\
         help: remove the file that you do not trust, or make every run again with --recompute"
    )]
    Contradiction(String),
}
