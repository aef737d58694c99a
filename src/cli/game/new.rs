//! `knightlab game new`: writes a random scenario.

use std::fs;
use std::path::{Path, PathBuf};

use crate::board::Board;
use crate::cli::Exit;
use crate::cli::output::Output;
use crate::game::{Game, Motion};
use crate::input::diagnostic::Diagnostic;
use crate::input::parse_count;
use crate::seed::Seed;

/// Make a random game, and write it as a scenario (a game file that you can edit)
#[derive(clap::Args)]
#[command(after_help = "Examples:
  knightlab game new -o small.toml
  knightlab game new --board 30 --pawns 12 --knights 2 --motion flee --seed 7 -o chase.toml")]
pub struct New {
    #[command(flatten)]
    deal: Deal,

    /// Write the scenario to a new file. A .txt file gets plain numbers, a .json file gets JSON,
    /// and any other file gets TOML
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// The options that choose a random game.
#[derive(clap::Args)]
pub struct Deal {
    /// The size of the board: `30`, or `6x7` for 6 rows and 7 columns
    #[arg(long, default_value = "10")]
    board: Board,

    /// The number of pawns
    #[arg(long, value_name = "N", default_value_t = 5)]
    pawns: usize,

    /// The number of knights
    #[arg(long, value_name = "N", default_value_t = 1)]
    knights: usize,

    /// How the pawns move: `alternate` between two squares, `flee` from the first knight's start, or stand `still`
    #[arg(long, default_value_t)]
    motion: Motion,

    /// The random seed. Change it to get another game
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = parse_count)]
    seed: u64,
}

impl Deal {
    pub fn game(&self) -> Result<Game, Diagnostic> {
        let seed = Seed::new(self.seed);
        Game::random(&self.board, self.knights, self.pawns, self.motion, seed)
    }
}

impl New {
    pub fn execute(self) -> anyhow::Result<Exit> {
        let game = self.deal.game()?;
        let extension = self.output.as_deref().and_then(Path::extension);
        let scenario = match extension.unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("json") => game.to_json(),
            Some("txt") => game.to_numbers(),
            _ => game.to_string(),
        };
        if let Some(path) = &self.output
            && path.is_file()
        {
            // An empty file, such as `mktemp` makes, has nothing to lose.
            let length = path.metadata()?.len();
            let is_same = || fs::read(path).is_ok_and(|old| old == scenario.as_bytes());
            anyhow::ensure!(
                length == 0 || (length == scenario.len() as u64 && is_same()),
                "{} exists already, so nothing was written; remove it or choose another name",
                path.display()
            );
        }
        Output::open(self.output.as_deref(), &[])?.write(scenario)?;
        Ok(Exit::Done)
    }
}
