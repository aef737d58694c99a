//! Where the files of an experiment go: to a folder, to memory, or nowhere.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::error::Error;
use super::store::Outputs;
use crate::render::escape::byte_order_mark;

/// The contents of some files, by their paths inside a results folder.
pub type Files = BTreeMap<String, Vec<u8>>;

/// Appends the next part of a file.
pub type Append<'a> = dyn FnMut(&[u8]) -> Result<(), Error> + Send + 'a;

/// Says whether the file at a path is wanted.
pub type Wanted<'a> = dyn Fn(&str) -> bool + Sync + 'a;

/// Where the files go.
#[derive(Clone, Copy)]
pub enum Destination<'a> {
    Nowhere,
    /// Only the wanted files are kept.
    Memory(&'a Mutex<Files>, &'a Wanted<'a>),
    Folder(&'a Outputs<'a>),
}

impl Destination<'_> {
    /// Whether the file of this `name` would be kept, and so is worth making.
    pub fn wants(self, name: &str) -> bool {
        match self {
            Self::Nowhere => false,
            Self::Memory(_, is_wanted) => is_wanted(name),
            Self::Folder(_) => true,
        }
    }

    /// Writes a file. A CSV file gets a byte-order mark if it needs one.
    pub fn write(self, name: &str, contents: &[u8]) -> Result<(), Error> {
        let mark = byte_order_mark(contents.is_ascii() || !name.ends_with(".csv"));
        self.stream(name, |append| {
            append(mark.as_bytes())?;
            append(contents)?;
            Ok(true)
        })?;
        Ok(())
    }

    /// Writes a file in parts. The file is kept only if `fill` returns `true`, for a complete file.
    pub fn stream(
        self,
        name: &str,
        fill: impl FnOnce(&mut Append) -> Result<bool, Error>,
    ) -> Result<bool, Error> {
        match self {
            Self::Memory(files, is_wanted) if is_wanted(name) => {
                let mut contents = Vec::new();
                let is_whole = fill(&mut |part| {
                    contents.extend_from_slice(part);
                    Ok(())
                })?;
                if is_whole {
                    let mut files = files.lock().expect("no holder panics");
                    files.insert(name.to_owned(), contents);
                }
                Ok(is_whole)
            }
            Self::Nowhere | Self::Memory(..) => fill(&mut |_| Ok(())),
            Self::Folder(outputs) => {
                let mut draft = outputs.begin(name)?;
                let is_whole = fill(&mut |part| Ok(draft.write_with(|out| out.write_all(part))?))?;
                if is_whole {
                    outputs.finish(name, draft)?;
                }
                Ok(is_whole)
            }
        }
    }
}
