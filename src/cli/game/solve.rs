//! `knightlab game solve`: runs one or more searches on a scenario.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::sync::Arc;

use super::monitor::SearchMonitor;
use crate::cli::Exit;
use crate::cli::interrupt::PartialResult;
use crate::cli::output::{Output, format_of, unless_closed};
use crate::game::search::{Limit, Limits, Outcome};
use crate::game::{Attempt, Game, Search};
use crate::input::diagnostic::Diagnostic;
use crate::input::parse_count;
use crate::render::game::terminal::Room;
use crate::render::game::{picture, solution, trace};
use crate::render::picture::Format as Picture;
use crate::render::replay;

/// Find a route that captures every pawn. The default search looks for the shortest route
#[derive(clap::Args)]
#[command(after_help = "Examples:
  knightlab game solve game.toml
  knightlab game solve game.toml --search astar --heuristic average --format json
  knightlab game solve game.toml --search astar --heuristic 'nearest(manhattan) / 3'
  knightlab game solve game.toml --search bfs,dfs,astar
  knightlab game solve game.toml --search bfs --trace nodes.csv
  knightlab game solve game.toml --replay
  knightlab game solve game.toml -o route.png
  knightlab game solve game.toml --search bfs,dfs,astar -o searches.html")]
pub struct Solve {
    /// A scenario file, such as `knightlab game new` writes, or `-` for standard input
    file: PathBuf,

    /// `bfs`, `dfs` or `astar`. To compare several, put commas between them [default: the fastest
    /// optimal search]
    #[arg(long)]
    search: Vec<String>,

    /// The heuristic of A*: `farthest`, `spanning-tree`, `average`, `priced-path`, or a formula. A
    /// formula can use `pawns`, `nearest(D)`, `farthest(D)`, `sum(D)` and `tree(D)`. The distance D
    /// is `leaps`, `manhattan`, `euclidean` or `chebyshev`. Repeat the option to compare several
    /// heuristics [default: priced-path]
    #[arg(long, value_name = "H", allow_hyphen_values = true)]
    heuristic: Vec<String>,

    /// Give up after expanding this many nodes
    #[arg(long, visible_alias = "limit", alias = "node-limit", value_name = "NODES", value_parser = positive_count)]
    #[arg(default_value_t = Limits::default().cutoff)]
    cutoff: u64,

    /// The memory limit for the stored nodes
    #[arg(long, value_name = "MB", value_parser = positive_count, default_value_t = Limits::default().megabytes)]
    memory: u64,

    /// How to print the result
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Text)]
    format: Format,

    /// Also print the board after every turn
    #[arg(long)]
    replay: bool,

    /// Also write FILE: a picture of the routes (.svg, .png, .pdf), the result (.json, .txt), or a
    /// page that replays the routes and the searches (.html)
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Also write the nodes that `bfs`, `dfs` or `astar` expands to FILE, in order, as CSV
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    #[value(skip)]
    Picture(Picture),
    #[value(skip)]
    Page,
}

fn positive_count(text: &str) -> Result<u64, Diagnostic> {
    let count = parse_count(text)?;
    if count == 0 {
        return Err(Diagnostic::new("it must be at least 1"));
    }
    Ok(count)
}

impl Solve {
    pub fn execute(self) -> anyhow::Result<Exit> {
        let searches = self.searches()?;
        anyhow::ensure!(
            !self.replay || self.format == Format::Text,
            "--replay prints text, so you cannot use it with --format json"
        );
        let game = super::read_scenario(&self.file)?;
        let file = self.open_file()?;
        let is_page = matches!(file, Some((Format::Page, _)));
        anyhow::ensure!(
            !is_page || searches.len() <= replay::game::MAX_SEARCHES,
            "a page shows at most {} searches",
            replay::game::MAX_SEARCHES
        );
        let limits = Limits {
            cutoff: self.cutoff,
            megabytes: self.memory,
        };
        self.write_trace(&game, &searches, limits)?;
        let monitor = Arc::new(SearchMonitor::new(is_page));
        let writer = ResultWriter {
            monitor: Arc::clone(&monitor),
            game: game.clone(),
            is_comparison: searches.len() > 1,
            format: self.format,
            replay: self.replay,
            file,
        };
        // The results are written when the searches end, or at Ctrl-C if that comes first.
        let writer = PartialResult::new(writer, |writer| writer.write().map(drop));
        monitor.run(&game, &searches, limits);
        writer.finish(ResultWriter::write)
    }

    /// The searches to run, in order.
    ///
    /// Each `--heuristic` gives an A* search. These searches replace the first `astar` that names
    /// no heuristic of its own. Without such an `astar`, they come last.
    fn searches(&self) -> Result<Vec<Search>, Diagnostic> {
        let mut guided = Vec::new();
        for text in &self.heuristic {
            let in_option = |why: Diagnostic| why.in_text("--heuristic", text);
            guided.push(Search::AStar(text.parse().map_err(in_option)?));
        }
        let mut searches = Vec::new();
        for text in self.search.iter().flat_map(|list| split_list(list)) {
            let in_option = |why: Diagnostic| why.in_text("--search", text);
            let search: Search = text.parse().map_err(in_option)?;
            if search.heuristic().is_some() && !text.contains(':') && !guided.is_empty() {
                searches.append(&mut guided);
            } else {
                searches.push(search);
            }
        }
        if let [first, ..] = &searches[..]
            && !guided.is_empty()
            && searches.iter().all(|search| search.heuristic().is_none())
        {
            let diagnostic = Diagnostic::new(format!("`{first}` takes no heuristic"));
            return Err(diagnostic.help("use `--search astar`"));
        }
        searches.append(&mut guided);
        if searches.is_empty() {
            searches.push(Search::Default);
        }
        Ok(searches)
    }

    /// Writes the file of `--trace`. This runs the search an extra time, so that the time for
    /// writing is not counted in the reported time.
    fn write_trace(&self, game: &Game, searches: &[Search], limits: Limits) -> anyhow::Result<()> {
        let Some(path) = &self.trace else {
            return Ok(());
        };
        let [search @ (Search::Bfs | Search::Dfs | Search::AStar(_))] = searches else {
            anyhow::bail!("--trace needs exactly one search: give --search bfs, dfs or astar");
        };
        format_of(path, &[("csv", ())])?;
        Output::open(Some(path), &[&self.file])?.write_with(|out| {
            let mut written = trace::write_header(out, game);
            game.solve_traced(search, limits, |node| {
                if written.is_ok() {
                    written = trace::write_node(out, node);
                }
            });
            written
        })
    }

    fn open_file(&self) -> anyhow::Result<Option<(Format, Output)>> {
        let Some(path) = &self.output else {
            return Ok(None);
        };
        let pictures = Picture::ALL.map(|(name, picture)| (name, Format::Picture(picture)));
        let mut formats = pictures.to_vec();
        formats.extend([("json", Format::Json), ("txt", Format::Text)]);
        formats.extend([("html", Format::Page), ("htm", Format::Page)]);
        let format = format_of(path, &formats)?;
        Ok(Some((format, Output::open(Some(path), &[&self.file])?)))
    }
}

/// Splits `list` at the commas that are outside brackets. `bfs,astar:max(1, 2)` has two items.
fn split_list(list: &str) -> Vec<&str> {
    let mut items = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    for (at, character) in list.char_indices() {
        match character {
            '(' => depth += 1,
            ')' => depth -= 1,
            ',' if depth == 0 => {
                items.push(list[start..at].trim());
                start = at + 1;
            }
            _ => {}
        }
    }
    items.push(list[start..].trim());
    items.retain(|item| !item.is_empty());
    items
}

/// Prints the results of the searches, and writes the file of `-o`.
struct ResultWriter {
    monitor: Arc<SearchMonitor>,
    game: Game,
    is_comparison: bool,
    format: Format,
    replay: bool,
    file: Option<(Format, Output)>,
}

impl ResultWriter {
    fn write(mut self) -> anyhow::Result<Exit> {
        let attempts = &self.monitor.close();
        // The best attempt has the fewest turns. The higher lower bound breaks a tie.
        let rank = |attempt: &&Attempt| {
            let solution = &attempt.solution;
            let turns = solution.turns().unwrap_or(u32::MAX);
            (turns, std::cmp::Reverse(solution.lower_bound))
        };
        let Some(best) = attempts.iter().min_by_key(rank) else {
            return Ok(Exit::No);
        };
        if let Some((format, file)) = self.file.take() {
            file.write(self.render(format, attempts, best)?)?;
        }
        let result = self.render(self.format, attempts, best)?;
        unless_closed(self.print(best, &result))?;
        let is_won = |attempt: &Attempt| attempt.solution.outcome == Outcome::Solved;
        if attempts.iter().any(is_won) {
            return Ok(Exit::Done);
        }
        let option = match best.solution.outcome {
            Outcome::Cutoff(Limit::Nodes) => "--cutoff",
            Outcome::Cutoff(Limit::Memory) => "--memory",
            _ => return Ok(Exit::No),
        };
        let other = match best.search {
            Search::Default => "",
            _ => ", or leave out --search and --heuristic",
        };
        say!("help: to search longer, raise {option}{other}");
        Ok(Exit::No)
    }

    fn render(
        &self,
        format: Format,
        attempts: &[Attempt],
        best: &Attempt,
    ) -> anyhow::Result<Vec<u8>> {
        let game = &self.game;
        Ok(match format {
            Format::Text if self.is_comparison => solution::comparison(game, attempts, best).into(),
            Format::Text => solution::text(game, best).into(),
            Format::Json => solution::json(attempts, self.is_comparison).into(),
            Format::Picture(format) => format.convert(&picture::svg(game, &best.solution))?,
            Format::Page => replay::game::page(game, attempts).into(),
        })
    }

    fn print(&self, best: &Attempt, result: &[u8]) -> io::Result<()> {
        let mut out = BufWriter::new(anstream::stdout().lock());
        if self.replay {
            let mut room = Room::AMPLE;
            room.width = super::screen().unwrap_or(room).width;
            solution::write_replay(&mut out, &self.game, &best.solution.routes, room)?;
        }
        out.write_all(result)?;
        out.flush()
    }
}
