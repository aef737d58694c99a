//! The text of an experiment, with a copy of every file that it names.

use std::collections::BTreeMap;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};
use walkdir::{DirEntry, WalkDir};

use crate::disk::{self, DiskError};
use crate::input::diagnostic::{self, Diagnostic};

static SHIPPED: Dir = include_dir!("$CARGO_MANIFEST_DIR/experiments");

/// An experiment as its author wrote it.
///
/// After validation, a definition holds everything that the plan depends on. So a stored copy
/// gives the same plan on any machine, even if the original files have changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Definition {
    /// The experiment's name: the name of its file, without the extension.
    pub name: String,
    /// The experiment's TOML text.
    pub text: String,
    /// The text of each shape or rule file that it names, by the path from the experiment's folder.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, String>,
    /// The files that it names but that could not be read, each with the reason.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    unreadable: BTreeMap<String, String>,
    /// The judged runs of outside programs, as JSON, if the experiment is being checked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) checks: Option<String>,
    /// Whether to read its files as version 0.1.0 did. A report on that version's runs needs this.
    #[serde(skip)]
    pub(crate) is_first_reading: bool,
    #[serde(skip)]
    origin: Origin,
}

/// Where to look for a file that the definition has no copy of yet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum Origin {
    #[default]
    Nowhere,
    Shipped,
    File(PathBuf),
}

impl Definition {
    /// The size limit of an experiment's file, and of each shape or rule that it names.
    pub const MAX_MEGABYTES: u64 = 16;

    /// A definition that can name no files but those put in [`Definition::files`].
    pub fn new(name: &str, text: &str) -> Self {
        Self {
            name: name.to_owned(),
            text: text.to_owned(),
            ..Self::default()
        }
    }

    /// The same definition with one more setting, such as `boards` or `define.mine`.
    ///
    /// Its text is written anew, without any comments.
    pub fn with(mut self, key: &str, value: impl Into<toml::Value>) -> Result<Self, Diagnostic> {
        let mut settings: toml::Table = self
            .text
            .parse()
            .map_err(|error| Diagnostic::from(error).in_text(self.label(), &self.text))?;
        let mut table = &mut settings;
        let mut parts = key.split('.');
        let last = parts.next_back().unwrap_or_default();
        for part in parts {
            let toml::Value::Table(inner) = table.entry(part).or_insert(toml::Table::new().into())
            else {
                let message = format!("`{part}` is not a table, so `{key}` cannot be set");
                return Err(Diagnostic::new(message));
            };
            table = inner;
        }
        table.insert(last.to_owned(), value.into());
        self.text = settings.to_string();
        Ok(self)
    }

    /// Reads an experiment file. The paths in it start from its folder.
    pub fn open(path: &Path) -> Result<Self, DiskError> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        Ok(Self {
            origin: Origin::File(path.to_owned()),
            ..Self::new(&name, &disk::read_text(path, Self::MAX_MEGABYTES)?)
        })
    }

    /// The shipped experiment of this name.
    pub fn shipped(name: &str) -> Result<Self, Diagnostic> {
        let choices = Vec::from_iter(Self::all_shipped().map(|entry| (entry.0, entry)));
        let (name, text) = diagnostic::choose("shipped experiment", name, &choices)?;
        Ok(Self {
            origin: Origin::Shipped,
            ..Self::new(name, text)
        })
    }

    /// The name and text of every shipped experiment.
    pub fn all_shipped() -> impl Iterator<Item = (&'static str, &'static str)> {
        SHIPPED.files().filter_map(|file| {
            let name = file.path().to_str()?.strip_suffix(".toml")?;
            Some((name, file.contents_utf8()?))
        })
    }

    /// Whether both definitions have the same text and files, wherever they were read from.
    pub fn reads_as(&self, other: &Self) -> bool {
        self.text == other.text && self.files == other.files && self.checks == other.checks
    }

    /// What to call the definition in a message.
    pub(crate) fn label(&self) -> String {
        match &self.origin {
            Origin::File(path) => path.display().to_string(),
            _ => format!("{}.toml", self.name),
        }
    }

    /// The text of a file that the experiment names. The definition keeps a copy.
    pub(crate) fn read_file(&mut self, path: &str) -> Result<String, Diagnostic> {
        self.parse_file(path, |text| Ok(text.to_owned()))
    }

    /// Reads the file at `path` and converts it with `parse`. A mistake points into that file.
    pub(crate) fn parse_file<T>(
        &mut self,
        path: &str,
        parse: impl FnOnce(&str) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        if !self.files.contains_key(path) && !self.unreadable.contains_key(path) {
            match self.fetch(path) {
                Ok(text) => self.files.insert(path.to_owned(), text),
                Err(reason) => self.unreadable.insert(path.to_owned(), reason),
            };
        }
        let Some(text) = self.files.get(path) else {
            return Err(Diagnostic::new(&self.unreadable[path]));
        };
        let label = self.on_disk(path).unwrap_or_else(|| path.into());
        parse(text).map_err(|diagnostic| diagnostic.in_text(label.display(), text))
    }

    /// The sorted paths of the users' files in `folder` and its subfolders.
    ///
    /// The list is empty if `folder` is not a folder. The search stops after `most` files. An empty
    /// subfolder is listed itself, so that the student who handed it in is not overlooked.
    pub(crate) fn list(&self, folder: &str, most: usize) -> Vec<String> {
        let folder = folder.trim_end_matches('/');
        let inside = format!("{folder}/");
        let mut paths: Vec<String> = if let Some(root) = self.on_disk(folder) {
            let mut found = Vec::from_iter(files_below(&root).take(most));
            for path in disk::files_in(&root, |_| true).unwrap_or_default() {
                if path.is_dir() && !is_clutter(&path) && files_below(&path).next().is_none() {
                    found.push(name_of(&path));
                }
            }
            found.iter().map(|path| inside.clone() + path).collect()
        } else if self.origin == Origin::Shipped {
            let files = SHIPPED.get_dir(folder).into_iter().flat_map(Dir::files);
            files
                .map(|file| file.path().display().to_string())
                .collect()
        } else {
            let named = self.files.keys().chain(self.unreadable.keys());
            named.cloned().collect()
        };
        paths.retain(|path| path.starts_with(&inside));
        paths.sort();
        paths
    }

    /// Reads a file from the definition's origin. The error is the reason why it cannot be read.
    fn fetch(&self, path: &str) -> Result<String, String> {
        if let Some(on_disk) = self.on_disk(path) {
            if on_disk.is_dir() {
                return Err(format!("{path} is a folder with no file that can be used"));
            }
            return disk::read_text(&on_disk, Self::MAX_MEGABYTES)
                .map_err(|error| error.to_string());
        }
        if self.origin == Origin::Shipped
            && let Some(file) = SHIPPED.get_file(path)
            && let Some(text) = file.contents_utf8()
        {
            return Ok(text.to_owned());
        }
        Err(format!("there is no file {path}"))
    }

    fn on_disk(&self, path: &str) -> Option<PathBuf> {
        Some(self.path()?.parent()?.join(path))
    }

    /// The file that the definition was read from.
    pub(super) fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::File(path) => Some(path),
            _ => None,
        }
    }
}

/// The files below `root`, except clutter. Each path starts from `root`, and is written with `/`.
fn files_below(root: &Path) -> impl Iterator<Item = String> {
    let is_wanted = |entry: &DirEntry| entry.depth() == 0 || !is_clutter(entry.path());
    let walk = WalkDir::new(root).follow_links(true).min_depth(1);
    let entries = walk.into_iter().filter_entry(is_wanted);
    entries.filter_map(move |entry| {
        let path = match &entry {
            Ok(entry) if entry.file_type().is_file() => entry.path(),
            // An entry that cannot be opened is listed too, so that the user hears about it.
            Err(error) if error.depth() > 0 => error.path()?,
            _ => return None,
        };
        let path = path.strip_prefix(root).ok()?.to_string_lossy();
        Some(path.replace(MAIN_SEPARATOR, "/"))
    })
}

/// Whether `path` is clutter rather than a user's work: a results folder, a README, or a file
/// that an editor or the system has left.
pub(crate) fn is_clutter(path: &Path) -> bool {
    if path.join("manifest.toml").exists() && path.join("store").exists() {
        return true;
    }
    let name = name_of(path).to_lowercase();
    let starts = [
        ".",
        "~$",
        "__macosx",
        "__pycache__",
        "thumbs.db",
        "desktop.ini",
        "readme.",
    ];
    starts.iter().any(|start| name.starts_with(start)) || name.ends_with('~') || name == "readme"
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

/// The file name in `path` without its extension. A shape is named after its file in this way.
pub(crate) fn stem(path: &str) -> String {
    let stem = Path::new(path).file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}
