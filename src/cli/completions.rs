//! `knightlab completions`: prints a completion script for a shell.

use clap::CommandFactory;

use super::output::Output;
use super::{Arguments, Exit};

/// Print a script that completes knightlab's commands in your shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(knightlab completions bash)
  knightlab completions fish > ~/.config/fish/completions/knightlab.fish")]
pub struct Completions {
    /// The shell that you use
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn execute(self) -> anyhow::Result<Exit> {
        let mut script = Vec::new();
        let mut command = Arguments::command();
        clap_complete::generate(self.shell, &mut command, "knightlab", &mut script);
        Output::Standard.write(script)?;
        Ok(Exit::Done)
    }
}
