//! `knightlab game solve`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use crate::cli::Exit;
use crate::cli::output::{Output, format_of, unless_closed};
use crate::game::search::{Limit, Limits, Outcome};
use crate::game::{Game, Heuristic, Search, Solution};
use crate::input::diagnostic::Diagnostic;
use crate::input::parse_count;
use crate::render::game::terminal::Room;
use crate::render::game::{picture, solution};
use crate::render::picture::Format as Picture;

/// Find routes that capture every pawn; by default the shortest, with proof
#[derive(clap::Args)]
#[command(after_help = "Examples:
  knightlab game solve game.toml
  knightlab game solve game.toml --search astar --heuristic average --format json
  knightlab game solve game.toml --replay
  knightlab game solve game.toml -o route.png")]
pub struct Solve {
    /// A scenario, as `knightlab game new` writes, or `-` for standard input
    file: PathBuf,

    /// `bfs`, `dfs` or `astar` [default: the fastest optimal search]
    #[arg(long)]
    search: Option<Search>,

    /// For A*: `farthest`, `spanning-tree`, `average` or `priced-path` [default: priced-path]
    #[arg(long, value_name = "H")]
    heuristic: Option<Heuristic>,

    /// The most nodes to expand
    #[arg(long, visible_alias = "limit", alias = "node-limit", value_name = "NODES", value_parser = positive_count)]
    #[arg(default_value_t = Limits::default().cutoff)]
    cutoff: u64,

    /// The most megabytes to fill with nodes
    #[arg(long, value_name = "MB", value_parser = positive_count, default_value_t = Limits::default().megabytes)]
    memory: u64,

    /// How to print the result
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Text)]
    format: Format,

    /// Also print the board after every turn
    #[arg(long)]
    replay: bool,

    /// Also write FILE: a picture of the routes (.svg, .png, .pdf) or the result (.json, .txt)
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    #[value(skip)]
    Picture(Picture),
}

fn positive_count(text: &str) -> Result<u64, Diagnostic> {
    Some(parse_count(text)?)
        .filter(|&count| count > 0)
        .ok_or_else(|| Diagnostic::new("it must be at least 1"))
}

impl Solve {
    pub fn execute(self) -> anyhow::Result<Exit> {
        let search = self.search()?;
        anyhow::ensure!(
            !self.replay || self.format == Format::Text,
            "--replay prints text, so it cannot go with --format json"
        );
        let game = super::read_scenario(&self.file)?;
        let file = self.open_file()?;
        let limits = Limits {
            cutoff: self.cutoff,
            megabytes: self.memory,
        };
        let solution = game.solve(search, limits);
        if let Some((format, file)) = file {
            file.write(format.render(&game, search, &solution)?)?;
        }
        let result = self.format.render(&game, search, &solution)?;
        unless_closed(self.print(&game, &solution, &result))?;
        if let Outcome::Cutoff(limit) = solution.outcome {
            let option = if limit == Limit::Nodes {
                "--cutoff"
            } else {
                "--memory"
            };
            let other = if search == Search::Default {
                ""
            } else {
                ", or leave out --search and --heuristic"
            };
            say!("help: to go further, raise {option}{other}");
        }
        Ok(if solution.outcome == Outcome::Solved {
            Exit::Done
        } else {
            Exit::No
        })
    }

    fn print(&self, game: &Game, solution: &Solution, result: &[u8]) -> io::Result<()> {
        let mut out = BufWriter::new(anstream::stdout().lock());
        if self.replay {
            let width = super::screen().unwrap_or(Room::AMPLE).width;
            let room = Room {
                width,
                ..Room::AMPLE
            };
            solution::write_replay(&mut out, game, &solution.routes, room)?;
        }
        out.write_all(result)?;
        out.flush()
    }

    fn search(&self) -> Result<Search, Diagnostic> {
        match (self.search, self.heuristic) {
            (search, None) => Ok(search.unwrap_or_default()),
            (None | Some(Search::AStar(_)), Some(heuristic)) => Ok(Search::AStar(heuristic)),
            (Some(search), Some(_)) => {
                Err(Diagnostic::new(format!("`{search}` takes no heuristic"))
                    .help("use `--search astar`"))
            }
        }
    }

    fn open_file(&self) -> anyhow::Result<Option<(Format, Output)>> {
        let Some(path) = &self.output else {
            return Ok(None);
        };
        let pictures = Picture::ALL.map(|(name, picture)| (name, Format::Picture(picture)));
        let formats = [
            &pictures[..],
            &[("json", Format::Json), ("txt", Format::Text)],
        ]
        .concat();
        Ok(Some((
            format_of(path, &formats)?,
            Output::open(Some(path), &[&self.file])?,
        )))
    }
}

impl Format {
    fn render(self, game: &Game, search: Search, solution: &Solution) -> anyhow::Result<Vec<u8>> {
        Ok(match self {
            Self::Text => solution::text(game, search, solution).into(),
            Self::Json => solution::json(search, solution).into(),
            Self::Picture(format) => format.convert(&picture::svg(game, solution))?,
        })
    }
}
