//! `knightlab heuristics`: prints the manual of the key language.

use super::Exit;
use super::output::Output;
use crate::render::language;

/// List the built-in heuristics, and explain how to write your own
#[derive(clap::Args)]
#[command(after_help = "Examples:
  knightlab heuristics")]
pub struct Heuristics {}

impl Heuristics {
    pub fn execute(self) -> anyhow::Result<Exit> {
        Output::Standard.write(language::manual())?;
        Ok(Exit::Done)
    }
}
