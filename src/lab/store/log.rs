//! A log is a sequence of chunks, in a file or in memory. It only ever grows at its end.

use std::fs::File;
use std::io::{self, BufReader, Cursor, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock, RwLock};

use super::chunk::{self, Heading};
use crate::disk::{self, DiskError, failed_to};

/// How the name of a log ends.
pub(super) const ENDING: &str = ".runs";

/// A log. Its clones all refer to the same bytes.
///
/// A file is opened for reading only while it is read, since a folder may have thousands of logs.
#[derive(Clone, Debug)]
pub enum Log {
    /// A file that another process wrote. It is only read.
    File(PathBuf),
    /// The file that this process writes.
    NewFile(Arc<NewFile>),
    Memory(Arc<RwLock<Vec<u8>>>),
}

/// The file of this process's log. It is created with the first chunk, so no log file is empty.
///
/// No process adds to an existing log. If two machines append to one file on a network drive, they
/// overwrite each other, and a lock may not prevent that.
#[derive(Debug)]
pub struct NewFile {
    folder: PathBuf,
    stem: String,
    created: OnceLock<(File, PathBuf)>,
}

impl NewFile {
    /// Takes the first free name of main.runs, main.2.runs and so on.
    fn get_or_create(&self) -> Result<&(File, PathBuf), DiskError> {
        if let Some(created) = self.created.get() {
            return Ok(created);
        }
        let mut path = self.folder.join(format!("{}{ENDING}", self.stem));
        let mut number = 1_u64;
        let file = loop {
            match File::create_new(&path) {
                Ok(file) => break file,
                Err(cause) if cause.kind() == ErrorKind::AlreadyExists => number += 1,
                Err(cause) => return Err(failed_to("write", &path)(cause)),
            }
            path.set_file_name(format!("{}.{number}{ENDING}", self.stem));
        };
        disk::sync_folder(&self.folder).map_err(failed_to("write", &path))?;
        Ok(self.created.get_or_init(|| (file, path)))
    }
}

impl Log {
    /// A new log in `folder`, whose name begins with `stem`.
    pub(super) fn in_folder(folder: PathBuf, stem: String) -> Self {
        Self::NewFile(Arc::new(NewFile {
            folder,
            stem,
            created: OnceLock::new(),
        }))
    }

    /// A log in memory that begins with these `bytes`.
    pub fn in_memory(bytes: &[u8]) -> Self {
        Self::Memory(Arc::new(RwLock::new(bytes.to_vec())))
    }

    /// Adds `chunks` to the end of the log. Only one thread at a time may do this.
    pub(super) fn append(&self, chunks: &[u8]) -> Result<(), DiskError> {
        match self {
            Self::File(_) => unreachable!("no process adds to an existing log"),
            Self::NewFile(_) if chunks.is_empty() => Ok(()),
            Self::NewFile(new_file) => {
                let (file, path) = new_file.get_or_create()?;
                (&*file).write_all(chunks).map_err(failed_to("write", path))
            }
            Self::Memory(bytes) => {
                bytes.write().expect("no holder panics").extend(chunks);
                Ok(())
            }
        }
    }

    pub(super) fn sync(&self) -> Result<(), DiskError> {
        if let Self::NewFile(new_file) = self
            && let Some((file, path)) = new_file.created.get()
        {
            disk::sync(file).map_err(failed_to("write", path))?;
        }
        Ok(())
    }

    /// All the bytes of the log so far.
    pub fn bytes(&self) -> Result<Vec<u8>, DiskError> {
        let bytes = self.read(0, self.length()? as usize);
        bytes.map_err(failed_to("read", self.path()))
    }

    /// The log's file, if it has one.
    fn file(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::NewFile(file) => file.created.get().map(|(_, path)| path.as_path()),
            Self::Memory(_) => None,
        }
    }

    /// What to call the log in a message.
    pub(super) fn path(&self) -> &Path {
        self.file().unwrap_or(Path::new("memory"))
    }

    /// The number of bytes in the log so far.
    pub fn length(&self) -> Result<u64, DiskError> {
        if let Self::Memory(bytes) = self {
            return Ok(bytes.read().expect("no holder panics").len() as u64);
        }
        let Some(path) = self.file() else {
            return Ok(0);
        };
        Ok(path.metadata().map_err(failed_to("read", path))?.len())
    }

    /// Runs [`chunk::scan`] on the log.
    pub(super) fn scan(
        &self,
        first: u64,
        found: impl FnMut(Heading, u64, usize),
    ) -> io::Result<u64> {
        if let Self::Memory(bytes) = self {
            let bytes = bytes.read().expect("no holder panics");
            return chunk::scan(&mut Cursor::new(&*bytes), first, found);
        }
        let Some(path) = self.file() else {
            return Ok(0);
        };
        let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
        chunk::scan(&mut file, first, found)
    }

    pub(super) fn read(&self, offset: u64, length: usize) -> io::Result<Vec<u8>> {
        if let Self::Memory(bytes) = self {
            let bytes = bytes.read().expect("no holder panics");
            return Ok(bytes[offset as usize..][..length].to_vec());
        }
        let mut file = File::open(self.path())?;
        let mut body = vec![0; length];
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(&mut body)?;
        Ok(body)
    }
}
