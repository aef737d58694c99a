//! Reading a command's input: a file, or standard input for `-`.

use std::path::Path;

use crate::disk::{self, DiskError};

/// The text of the input, which may hold at most `megabytes`.
pub fn read(path: &Path, megabytes: u64) -> Result<String, DiskError> {
    if path != "-" {
        return disk::read_text(path, megabytes);
    }
    let text = disk::read_text_from(std::io::stdin(), megabytes);
    text.map_err(disk::failed_to("read", name(path).as_ref()))
}

/// What a message calls the input.
pub fn name(path: &Path) -> String {
    if path == "-" {
        return "standard input".to_owned();
    }
    path.display().to_string()
}
