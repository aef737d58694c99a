//! The arguments that `run`, `check` and `submit` share: which experiment, and where its results go.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::kinds::Experiment;
use crate::lab::{Definition, Folder, Rejected, Shard};

#[derive(clap::Args)]
pub struct Target {
    /// An experiment file, the name of a shipped experiment, or a manifest.toml to repeat
    pub experiment: PathBuf,

    /// The results folder [default: results/NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

/// A validated experiment, and its folder.
pub struct OpenExperiment {
    pub experiment: Experiment,
    pub folder: Folder,
}

impl Target {
    /// Validates the experiment and the folder, and prints the rules that are left out.
    ///
    /// Without `--out`, the folder is `results/NAME` followed by `suffix`. Nothing is written.
    pub fn open(&self, suffix: &str, shard: Option<Shard>) -> anyhow::Result<OpenExperiment> {
        let experiment = Experiment::new(find(&self.experiment)?)?;
        let default = Path::new("results").join(experiment.definition().name.clone() + suffix);
        let folder = Folder::new(self.out.as_ref().unwrap_or(&default), shard)?;
        for Rejected { name, diagnostic } in experiment.rejected() {
            say!("error: the rule `{name}` is left out: {diagnostic}\n");
        }
        Ok(OpenExperiment { experiment, folder })
    }
}

/// Reads the experiment that `argument` names. The user's own file wins over a shipped experiment
/// of the same name.
fn find(argument: &Path) -> anyhow::Result<Definition> {
    let with_extension = argument.with_added_extension("toml");
    let is_file = |path: &&Path| path.exists() && !path.is_dir();
    let file = [argument, &with_extension].into_iter().find(is_file);
    if file.is_none() && argument.components().count() == 1 && argument.extension().is_none() {
        let name = argument.to_string_lossy();
        return Definition::shipped(&name).with_context(|| format!("there is no file {name}.toml"));
    }
    let path = file.unwrap_or(argument);
    if is_manifest(path) {
        let mut definition = Folder::read_manifest(path)?.definition;
        // A checked program may have changed since, so its stored runs are never reused.
        definition.checks = None;
        return Ok(definition);
    }
    Ok(Definition::open(path)?)
}

/// Whether the file begins as a manifest does. Only the first bytes are read, because manifests
/// and experiments have different size limits.
fn is_manifest(path: &Path) -> bool {
    path.is_file()
        && File::open(path)
            .and_then(|file| io::read_to_string(file.take(16)))
            .is_ok_and(|start| start.starts_with("format = "))
}
