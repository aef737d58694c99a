//! Telling contents apart by a hash of them.

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::Path;

use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

/// The 128-bit XXH3 hash of some bytes. It is written as 32 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Digest(u128);

impl Digest {
    /// The digest of `bytes`.
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self(xxh3_128(bytes.as_ref()))
    }

    /// The digest of the plain file at `path`. A link, a device or an unreadable file has none.
    pub fn of_file(path: &Path) -> Option<Self> {
        if !path.symlink_metadata().ok()?.is_file() {
            return None;
        }
        let mut file = BufReader::with_capacity(1 << 16, File::open(path).ok()?);
        let mut writer = DigestWriter::new(io::sink());
        io::copy(&mut file, &mut writer).ok()?;
        Some(writer.digest())
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:032x}", self.0)
    }
}

/// A writer that passes bytes on to `inner`, and computes their digest on the way.
pub(super) struct DigestWriter<W> {
    pub inner: W,
    /// The number of bytes written so far.
    pub length: u64,
    hasher: Xxh3Default,
}

impl<W> DigestWriter<W> {
    pub fn new(inner: W) -> Self {
        Self {
            inner,
            length: 0,
            hasher: Xxh3Default::new(),
        }
    }

    pub fn digest(&self) -> Digest {
        Digest(self.hasher.digest128())
    }
}

impl<W: Write> Write for DigestWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.inner.write(bytes)?;
        self.hasher.update(&bytes[..written]);
        self.length += written as u64;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
