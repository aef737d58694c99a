//! Where a command's result goes: standard output, or the file named by `-o`.

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::path::Path;

use anyhow::ensure;
use same_file::Handle;

use super::output_file::OutputFile;
pub use super::output_file::note_moved_aside;
use crate::disk::{self, Draft};
use crate::input::diagnostic::{self, Diagnostic};

/// The format that `path`'s extension names among `formats`.
pub fn format_of<F: Clone>(path: &Path, formats: &[(&str, F)]) -> Result<F, Diagnostic> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    diagnostic::choose("extension", &extension, formats).map_err(|_| {
        let known: Vec<String> = formats.iter().map(|(name, _)| format!(".{name}")).collect();
        let message = format!("cannot tell the format from the name `{}`", path.display());
        Diagnostic::new(message).help(format!("end the name with one of: {}", known.join(", ")))
    })
}

/// The place where a result goes. It is opened before the work begins, so that a bad path is
/// reported at once.
pub enum Output {
    /// Standard output.
    Standard,
    /// A file, which keeps its old contents unless the whole result is written.
    File(OutputFile),
    /// A device or a named pipe, which must be written to and never replaced.
    Device(File),
}

impl Output {
    /// Opens `path`, or standard output if there is none. It may not be one of the `inputs`.
    pub fn open(path: Option<&Path>, inputs: &[&Path]) -> anyhow::Result<Self> {
        let Some(path) = path else {
            return Ok(Self::Standard);
        };
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            let device = File::create(path).map_err(disk::failed_to("write", path))?;
            return Ok(Self::Device(device));
        }
        let name = path.display();
        ensure!(
            !inputs.iter().any(|input| is_same_file(input, path)),
            "{name} is this command's input, and the output would overwrite it; choose another name"
        );
        ensure!(
            !disk::is_read_only(path),
            "{name} is read-only; choose another name"
        );
        // A symbolic link stays as it is. The file that it points to is replaced.
        let path = match path.canonicalize() {
            Ok(target) if path.is_symlink() => target,
            _ => path.to_owned(),
        };
        Ok(Self::File(OutputFile::open(path)?))
    }

    /// Whether a person is watching the result arrive.
    pub fn is_terminal(&self) -> bool {
        matches!(self, Self::Standard) && io::stdout().is_terminal()
    }

    /// Writes the whole result by calling `write`.
    pub fn write_with(
        self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        let stream: Box<dyn Write> = match self {
            Self::Standard => Box::new(io::stdout().lock()),
            Self::Device(device) => Box::new(device),
            Self::File(file) => {
                let mut draft = Draft::begin(&file.path)?;
                draft.write_with(write)?;
                return Ok(file.finish(draft)?);
            }
        };
        let mut stream = BufWriter::with_capacity(1 << 16, stream);
        let written = write(&mut stream).and_then(|()| stream.flush());
        Ok(unless_closed(written)?)
    }

    /// Writes `bytes` as the whole result.
    pub fn write(self, bytes: impl AsRef<[u8]>) -> anyhow::Result<()> {
        self.write_with(|out| out.write_all(bytes.as_ref()))
    }
}

/// Ignores a broken pipe. A reader that stops early, such as `head`, has all that it wants.
pub fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// Whether `input` and `path` name the same file. An `input` of `-` is standard input.
fn is_same_file(input: &Path, path: &Path) -> bool {
    // Opening a named pipe a second time would wait for ever.
    let input = match input.to_str() {
        Some("-") => Handle::stdin().ok(),
        _ if input.is_file() => Handle::from_path(input).ok(),
        _ => None,
    };
    input.is_some() && input == Handle::from_path(path).ok()
}
