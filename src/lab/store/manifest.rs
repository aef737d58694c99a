//! manifest.toml: what was run, by which knightlab, where and when.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::disk::Digest;
use crate::lab::definition::Definition;

/// The version of the results folder's format.
pub const FORMAT: i64 = 1;

/// All that is needed, beside the stored runs, to report on an experiment or to repeat it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    /// The version of the folder's format.
    pub format: i64,
    /// The version of knightlab.
    pub knightlab: String,
    /// The revision of the search that made the runs.
    pub revision: u32,
    /// The revision of the code that reads users' files. Version 0.1.0 had revision 1, and wrote no
    /// such key.
    pub reading: Option<u32>,
    /// The name of the machine.
    pub host: String,
    /// The command and its arguments.
    pub command: Vec<String>,
    /// A digest of the full path of the experiment's file, if it came from one.
    pub origin: Option<String>,
    /// When the command began, in UTC.
    pub started: String,
    /// When the last run was made. It is absent while the command runs, and if it was stopped.
    pub finished: Option<String>,
    /// The experiment, with the files that it names.
    pub definition: Definition,
}

impl Manifest {
    /// The manifest of this process, beginning now on `definition`.
    pub fn begin(definition: &Definition, revision: u32) -> Self {
        let text = |text: std::ffi::OsString| text.to_string_lossy().into_owned();
        Self {
            format: FORMAT,
            knightlab: env!("CARGO_PKG_VERSION").to_owned(),
            revision,
            reading: Some(2),
            #[cfg(not(target_family = "wasm"))]
            host: text(gethostname::gethostname()),
            #[cfg(target_family = "wasm")]
            host: "a browser".to_owned(),
            command: std::env::args_os().map(text).collect(),
            origin: definition.path().and_then(digest_of_path),
            started: now(),
            finished: None,
            definition: definition.clone(),
        }
    }

    /// Notes that the last run has been made.
    pub fn finish(&mut self) {
        self.finished = Some(now());
    }

    /// The format version that `text` names, if it is a manifest of any version.
    pub fn format_of(text: &str) -> Option<i64> {
        // A later format may change everything but this key, so the rest need not parse.
        let (table, _) = toml::de::DeTable::parse_recoverable(text);
        let format = table.get_ref().get("format")?.get_ref().as_integer()?;
        format.as_str().parse().ok()
    }

    /// The manifest as TOML. A comment at the end holds the text's digest, so that any edit shows.
    pub fn to_toml(&self) -> String {
        let text = toml::to_string(self).expect("a manifest holds only texts, numbers and tables");
        format!("{text}\n# {}\n", Digest::of(&text))
    }
}

/// Users share manifests, so a manifest holds a digest and not the names of the user's folders.
fn digest_of_path(path: &Path) -> Option<String> {
    let path = path.canonicalize().ok()?;
    Some(Digest::of(path.as_os_str().as_encoded_bytes()).to_string())
}

fn now() -> String {
    format!("{:.3}", jiff::Timestamp::now())
}
