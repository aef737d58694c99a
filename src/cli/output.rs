//! Where a command's result goes: standard output, or the file named by `-o`.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use crate::disk::{self, Replacement};
use crate::mistake::{self, Mistake};

/// The format that `path`'s extension names among `formats`.
pub fn format_of<F: Clone>(path: &Path, formats: &[(&str, F)]) -> Result<F, Mistake> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    mistake::choose("extension", &extension, formats).map_err(|_| {
        let known: Vec<String> = formats.iter().map(|(name, _)| format!(".{name}")).collect();
        Mistake::new(format!(
            "the name `{}` gives no known format",
            path.display()
        ))
        .help(format!("end it in one of: {}", known.join(", ")))
    })
}

/// A destination, opened before the work begins so that a bad path wastes no time.
pub enum Output {
    /// Standard output.
    Standard,
    /// A file, which keeps its old contents unless the whole result is written.
    File(PathBuf),
    /// A device or a named pipe, which must be written to and never replaced.
    Device(std::fs::File),
}

impl Output {
    /// Opens `path`, or standard output if there is none.
    pub fn open(path: Option<&Path>) -> anyhow::Result<Self> {
        Ok(match path {
            None => Self::Standard,
            Some(path) if path.metadata().is_ok_and(|found| !found.is_file()) => {
                Self::Device(std::fs::File::create(path).map_err(disk::failed_to("write", path))?)
            }
            Some(path) => {
                // A link stays, and the file that it leads to is replaced.
                let target = path.canonicalize().ok().filter(|_| path.is_symlink());
                let path = target.unwrap_or_else(|| path.to_owned());
                // This draft only tries the folder. If it were kept, Ctrl-C would leave it behind.
                drop(Replacement::begin(&path)?);
                Self::File(path)
            }
        })
    }

    /// Whether a person is watching the result arrive.
    pub fn is_terminal(&self) -> bool {
        matches!(self, Self::Standard) && io::stdout().is_terminal()
    }

    /// Delivers whatever `write` writes.
    pub fn write_with(
        self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        let stream: Box<dyn Write> = match self {
            Self::Standard => Box::new(io::stdout().lock()),
            Self::Device(device) => Box::new(device),
            Self::File(path) => {
                let mut replacement = Replacement::begin(&path)?;
                replacement.write_with(write)?;
                return Ok(replacement.finish()?);
            }
        };
        let mut stream = BufWriter::with_capacity(1 << 16, stream);
        write(&mut stream)?;
        Ok(stream.flush()?)
    }

    /// Delivers `bytes`.
    pub fn write(self, bytes: impl AsRef<[u8]>) -> anyhow::Result<()> {
        self.write_with(|out| out.write_all(bytes.as_ref()))
    }
}
