//! `knightlab heuristics`.

use std::io::Write;

use super::Exit;
use crate::render::language;

/// List the built-in heuristics, and explain how to write your own
#[derive(clap::Args)]
#[command(after_help = "Examples:
  knightlab heuristics")]
pub struct Heuristics {}

impl Heuristics {
    pub fn execute(self) -> anyhow::Result<Exit> {
        std::io::stdout().write_all(language::manual().as_bytes())?;
        Ok(Exit::Done)
    }
}
