//! `knightlab game`: one file per command.

mod monitor;
mod new;
mod play;
mod solve;
mod verify;

use std::io::IsTerminal;
use std::path::Path;

use super::{Exit, input};
use crate::game::Game;
use crate::input::diagnostic::Diagnostic;
use crate::render::game::terminal::Room;

/// The size limit of a scenario. It is ample even for the most pawns, with a comment on each.
const SCENARIO_MEGABYTES: u64 = 1;

/// The knight game: capture every moving pawn in as few turns as possible
#[derive(clap::Subcommand)]
#[command(after_help = "Examples:
  knightlab game play                                     a small random game
  knightlab game new --board 50 --pawns 40 -o big.toml
  knightlab game solve big.toml -o route.png
  knightlab game verify big.toml route.txt                check your own program's route
  knightlab run game                                      compare the searches in a report")]
pub enum GameCommand {
    New(new::New),
    Play(play::Play),
    Solve(solve::Solve),
    Verify(verify::Verify),
}

impl GameCommand {
    pub fn execute(self) -> anyhow::Result<Exit> {
        match self {
            Self::New(command) => command.execute(),
            Self::Play(command) => command.execute(),
            Self::Solve(command) => command.execute(),
            Self::Verify(command) => command.execute(),
        }
    }
}

/// Reads the scenario at `path`, or from standard input for `-`.
fn read_scenario(path: &Path) -> anyhow::Result<Game> {
    let text = input::read(path, SCENARIO_MEGABYTES)?;
    let in_file = |why: Diagnostic| why.in_text(input::name(path), &text);
    Ok(text.parse().map_err(in_file)?)
}

/// The size of the terminal that standard output goes to, if it goes to one.
fn screen() -> Option<Room> {
    if !std::io::stdout().is_terminal() {
        return None;
    }
    let (width, height) = terminal_size::terminal_size()?;
    Some(Room {
        width: width.0.into(),
        height: height.0.into(),
    })
}
