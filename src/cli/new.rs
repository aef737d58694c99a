//! `knightlab new`: writes an experiment file for the user to edit.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::Exit;
use super::output::note_moved_aside;
use crate::disk::{self, Draft};
use crate::input::diagnostic::fold_name;
use crate::kinds::Experiment;
use crate::lab::Definition;

const STARTER: &str = include_str!("starter.toml");
const ASSIGNMENT: &str = include_str!("game/starter.toml");

/// Write an experiment file that is ready to run and to edit
#[derive(clap::Args)]
#[command(after_help = after_help())]
pub struct New {
    /// The experiment's name, or the path of its file
    name: PathBuf,

    /// Copy this shipped experiment, with the files that it needs. `game` gives a
    /// starter for the knight game's assignment
    #[arg(long, value_name = "SHIPPED")]
    from: Option<String>,
}

impl New {
    pub fn execute(self) -> anyhow::Result<Exit> {
        ensure!(
            !self.name.to_string_lossy().ends_with(['/', '\\', '.']),
            "{} is not the name of a file\nhelp: give a name, such as `mine` or `folder/mine`",
            self.name.display()
        );
        let definition = match &self.from {
            Some(name) if fold_name(name) == "game" => Definition::new("assignment", ASSIGNMENT),
            Some(name) => Definition::shipped(name)?,
            None => Definition::new("starter", STARTER),
        };
        // Validation copies the files that the experiment names into its definition.
        let experiment = Experiment::new(definition)?;
        let definition = experiment.definition();
        let path = match self.name.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("toml") => self.name,
            _ => self.name.with_added_extension("toml"),
        };
        let mut files = Vec::new();
        for (name, text) in &definition.files {
            let file = path.with_file_name(name);
            let is_there_already = fs::read(&file).is_ok_and(|old| old == text.as_bytes());
            if !is_there_already {
                files.push((file, text));
            }
        }
        files.push((path.clone(), &definition.text));

        let help = "give another name, or a path into a new folder, such as `new/mine`";
        for (path, _) in &files {
            ensure!(
                path.symlink_metadata().is_err(),
                "{} exists already, so nothing was written\nhelp: {help}",
                path.display()
            );
        }
        for (path, text) in files {
            disk::create_folder(path.parent().unwrap_or(Path::new("")))?;
            Draft::with_contents(&path, text)?.finish(|_| false, note_moved_aside)?;
            say!("Wrote {}", path.display());
        }
        let path = path.to_string_lossy();
        say!("Run it with: knightlab run {}", shlex::try_quote(&path)?);
        Ok(Exit::Done)
    }
}

fn after_help() -> String {
    let shipped: Vec<&str> = Definition::all_shipped().map(|(name, _)| name).collect();
    format!(
        "Examples:
  knightlab new mine                        a starter for students, in mine.toml
  knightlab new bigger --from wildenberg    a copy to edit
  knightlab new assignment --from game      a starter for the knight game

Shipped experiments: {}",
        shipped.join(", ")
    )
}
