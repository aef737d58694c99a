//! Syncing, renaming and removing, by the rules of each system.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

/// The error codes for "this file system cannot sync" that have no [`ErrorKind`] in std.
const CANNOT_SYNC: &[i32] = if cfg!(windows) {
    // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
    &[1, 50]
} else if cfg!(target_os = "macos") {
    // ENOTTY and ENOTSUP.
    &[25, 45]
} else {
    // The kernel's internal ENOTSUPP, which some cluster file systems return.
    &[524]
};

/// Windows's ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION.
const IN_USE: &[i32] = if cfg!(windows) { &[32, 33] } else { &[] };

/// The pauses between tries on a busy file. Virus scanners and indexers hold a new file open for
/// a moment.
const PAUSES: [Duration; 3] = [
    Duration::from_millis(10),
    Duration::from_millis(90),
    Duration::from_millis(400),
];

/// Sends the contents of `file` to the disk, if its file system can.
pub fn sync(file: &File) -> io::Result<()> {
    match file.sync_data() {
        // On macOS that call is F_FULLFSYNC, which SMB shares refuse although they can sync.
        #[cfg(unix)]
        Err(cause) if is_unsupported(&cause) => unless_unsupported(plain_fsync(file)),
        synced => unless_unsupported(synced),
    }
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "std has no plain fsync on macOS")]
fn plain_fsync(file: &File) -> io::Result<()> {
    use std::os::fd::AsRawFd;

    // SAFETY: the call takes only a descriptor, which `file` keeps open.
    if unsafe { libc::fsync(file.as_raw_fd()) } != 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}

/// Makes the names in `folder` last through a power cut, if its file system can.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    match File::open(folder) {
        Ok(folder) if cfg!(unix) => unless_unsupported(folder.sync_all()),
        // Windows cannot open a folder as a file. Unix cannot open a write-only folder.
        _ => Ok(()),
    }
}

fn unless_unsupported(synced: io::Result<()>) -> io::Result<()> {
    match synced {
        Err(cause) if is_unsupported(&cause) => Ok(()),
        synced => synced,
    }
}

fn is_unsupported(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::Unsupported | ErrorKind::InvalidInput
    ) || has_code(error, CANNOT_SYNC)
}

/// Renames a file, and replaces any file at `to`.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    retry_while_busy(|| fs::rename(from, to))
}

/// Removes a file, if there is one.
pub fn remove(path: &Path) -> io::Result<()> {
    match retry_while_busy(|| fs::remove_file(path)) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed,
    }
}

/// Calls `change`, and tries again while the file is busy.
///
/// Windows and SMB refuse to rename or remove a file that another program has open.
fn retry_while_busy(change: impl Fn() -> io::Result<()>) -> io::Result<()> {
    let mut pauses = PAUSES.into_iter();
    loop {
        let Err(cause) = change() else {
            return Ok(());
        };
        let message = match cause.kind() {
            kind if kind == ErrorKind::ResourceBusy || has_code(&cause, IN_USE) => {
                "another program has it open"
            }
            // MoveFileEx gives the same error for an open file and for a protected file.
            ErrorKind::PermissionDenied => "another program has it open, or you may not change it",
            _ => return Err(cause),
        };
        match pauses.next() {
            Some(pause) => sleep(pause),
            None => return Err(io::Error::new(ErrorKind::ResourceBusy, message)),
        }
    }
}

/// Whether somebody has protected the file at `path` from change.
pub fn is_read_only(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|file| file.permissions().readonly())
}

fn has_code(error: &io::Error, codes: &[i32]) -> bool {
    codes.iter().any(|&code| error.raw_os_error() == Some(code))
}
