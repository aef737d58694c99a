//! Locks between processes.
//!
//! A lock only prevents work from being done twice. No data may depend on a lock, because some
//! network drives grant none. Others grant locks that hold on one machine only, as NFS does with
//! `nolock`.
//!
//! On Windows and SMB, a locked file cannot be read through another handle. So each lock is a
//! separate, empty file. That file is opened for both reading and writing: Windows cannot lock a
//! handle that only appends, and NFS needs a handle that writes.

use std::fs::{File, TryLockError};
use std::path::Path;

use super::{DiskError, failed_to};

/// A lock that lasts until it is dropped, or until the process ends in any way.
///
/// On a file system without locks, such as Lustre or NFS without lockd, it locks nothing.
#[derive(Debug)]
pub struct Lock {
    _file: File,
}

impl Lock {
    /// Takes an exclusive lock on `path`, or returns `None` if another process holds one.
    pub fn try_exclusive(path: &Path) -> Result<Option<Self>, DiskError> {
        let file = open(path)?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Ok(None);
        }
        Ok(Some(Self { _file: file }))
    }

    /// Waits for an exclusive lock on `path`.
    pub fn exclusive(path: &Path) -> Result<Self, DiskError> {
        let file = open(path)?;
        _ = file.lock();
        Ok(Self { _file: file })
    }
}

fn open(path: &Path) -> Result<File, DiskError> {
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    options.open(path).map_err(failed_to("write", path))
}
