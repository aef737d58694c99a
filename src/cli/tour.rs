//! `knightlab tour`.

use anyhow::{bail, ensure};

use super::Exit;
use super::figure::{Figure, Form, Sheet};
use crate::board::{MoveGraph, MoveOrder, Square};
use crate::experiment::parse_count;
use crate::render::board::explanation::{self, MAX_EXPLAINED_SQUARES};
use crate::render::board::grid::{self, Dialect};
use crate::render::board::{data, drawing, summary};
use crate::render::number::counted;
use crate::render::table::Table;
use crate::solver::{self, Failure, Goal, Reasonable, Route};
use crate::tour::{DEFAULT_CUTOFF, Heuristic, Outcome, Record, Run, Search, Setup, Trace};

/// Find a tour from any square, or say why there is none
///
/// The knight on a rectangle gets a tour whenever one exists, at once. Other boards and pieces are
/// searched. With --heuristic, the tour comes from the backtracking search that experiments run,
/// so any row of a runs.csv can be replayed.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  knightlab tour 8 --start e4                     a numbered grid
  knightlab tour 40 --closed -o tour.png          a picture
  knightlab tour 1001 --start 7,9 --format csv    a million steps
  knightlab tour cross.txt --piece zebra          a shape file, and another piece
  knightlab tour 8 --heuristic warnsdorff         backtracking, with its calls
  knightlab tour 5 --heuristic 'degree, -corner' --explain")]
#[command(group = clap::ArgGroup::new("run").multiple(true).conflicts_with("closed"))]
pub struct Tour {
    #[command(flatten)]
    figure: Figure,

    /// The first square: `3,4` from the top left, or `e4` as in chess [default: any]
    #[arg(long, value_name = "R,C", allow_hyphen_values = true)]
    start: Option<String>,

    /// End one move from the start
    #[arg(long)]
    closed: bool,

    /// When to give up: a heuristic's calls [default: 1e7], or else the steps of the search of a
    /// shape or for another piece [default: 1e9]
    #[arg(long, value_name = "N", value_parser = parse_count, conflicts_with = "greedy")]
    cutoff: Option<u64>,

    #[command(flatten, next_help_heading = "Running a heuristic")]
    replay: Replay,
}

#[derive(clap::Args)]
struct Replay {
    /// A built-in heuristic, or keys such as `degree, -centre`; see `knightlab heuristics`
    #[arg(long, value_name = "H", group = "run", allow_hyphen_values = true)]
    heuristic: Option<String>,

    /// Make the first descent only [default heuristic: warnsdorff]
    #[arg(long, group = "run")]
    greedy: bool,

    /// List each step's candidates, their keys, and what settled the choice [default heuristic:
    /// warnsdorff]
    #[arg(long, group = "run")]
    explain: bool,

    /// The order that settles ties [default: 12345678]
    #[arg(long, visible_alias = "order", value_name = "ORDER", requires = "run")]
    move_order: Option<String>,

    /// The experiment's seed
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_count, requires = "run")]
    seed: u64,

    /// The number of the trial
    #[arg(long, value_name = "N", default_value_t = 1, requires = "run")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    trial: u32,
}

impl Tour {
    pub fn execute(self) -> anyhow::Result<Exit> {
        let graph = self.figure.graph()?;
        let start = self
            .start
            .as_deref()
            .map(|text| graph.board().parse_square(text));
        let start = start.transpose()?;
        let sheet = self.figure.open(graph.board(), drawing::MAX_ROUTE_SIDE)?;
        let Replay {
            heuristic,
            greedy,
            explain,
            ..
        } = &self.replay;
        match heuristic.as_deref() {
            Some(name) => self.run_heuristic(name, &graph, start, sheet),
            None if *greedy || *explain => self.run_heuristic("warnsdorff", &graph, start, sheet),
            None => self.solve(&graph, start, sheet),
        }
    }

    fn solve(
        &self,
        graph: &MoveGraph,
        start: Option<Square>,
        sheet: Sheet,
    ) -> anyhow::Result<Exit> {
        let (closed, cutoff) = (self.closed, self.cutoff.unwrap_or(Goal::DEFAULT_CUTOFF));
        ensure!(cutoff > 0, "the cutoff must be at least 1");
        let failure = match solver::solve(
            graph,
            Goal {
                start,
                closed,
                cutoff,
            },
        ) {
            Ok(tour) => {
                return show(&tour, None, &[summary::route(&tour)], sheet).map(|()| Exit::Done);
            }
            Err(failure) => failure,
        };
        let (piece, board) = (graph.piece(), summary::board(graph.board()));
        let (tour, place) = match start {
            _ if closed => ("closed tour", format!("for the {piece} on {board}")),
            Some(start) => ("tour", format!("for the {piece} on {board} from {start}")),
            None => ("tour", format!("for the {piece} on {board}")),
        };
        match failure {
            Failure::Impossible(obstacle) => {
                anstream::eprintln!("No {tour} exists {place}: {obstacle}.")
            }
            Failure::Cutoff => anstream::eprintln!(
                "None found within the limit of {}. There may still be a {tour} {place}: a higher \
                 --cutoff searches longer.",
                counted(cutoff, "step")
            ),
            Failure::TooLarge => bail!("{} is too large: {failure}", graph.board()),
        }
        Ok(Exit::No)
    }

    fn run_heuristic(
        &self,
        name: &str,
        graph: &MoveGraph,
        start: Option<Square>,
        sheet: Sheet,
    ) -> anyhow::Result<Exit> {
        let setup = self.setup(name, graph)?;
        let reasonable = Reasonable::new(graph);
        let order = self
            .replay
            .move_order
            .as_deref()
            .map(|text| MoveOrder::parse(text, graph.piece()));
        let run = Run {
            order: order.unwrap_or(Ok(MoveOrder::clockwise(graph.piece())))?,
            start: start.unwrap_or_else(|| reasonable.first()),
            trial: self.replay.trial,
        };
        setup.check_start(run.start)?;
        if self.replay.explain {
            check_explainable(graph, sheet.form)?;
        }
        if let Some(obstacle) = reasonable.obstacle_from(run.start) {
            anstream::eprintln!("note: no tour exists from {}: {obstacle}", run.start);
        }

        let Trace { record, path } = setup.trace(&run);
        let ending = summary::run(name, record);
        if path.is_empty() {
            anstream::eprintln!("{ending} No tour exists from {}.", run.start);
            return Ok(Exit::No);
        }
        let route = Route::through(graph, &path);
        let caption = [summary::route(&route), ending];
        if self.replay.explain && !sheet.would_flood(graph.board(), 0) {
            let table = explanation::table(setup.heuristic(), setup.explain(&run, &path));
            sheet.output.write(in_dialect(&table, sheet.form))?;
            anstream::eprintln!("{}", caption.join("\n"));
        } else {
            show(&route, Some(record), &caption, sheet)?;
        }
        Ok(if record.outcome == Outcome::Solved {
            Exit::Done
        } else {
            Exit::No
        })
    }

    fn setup(&self, name: &str, graph: &MoveGraph) -> anyhow::Result<Setup> {
        let heuristic = name.parse::<Heuristic>();
        let heuristic = heuristic.map_err(|mistake| mistake.in_text("--heuristic", name))?;
        // A heuristic with its own move orders is defined only as a greedy search.
        let search = match self.replay.greedy || heuristic.has_own_orders() && self.cutoff.is_none()
        {
            true => Search::Greedy,
            false => Search::Backtrack {
                cutoff: self.cutoff.unwrap_or(DEFAULT_CUTOFF),
            },
        };
        Ok(Setup::new(
            graph.clone(),
            heuristic,
            search,
            self.replay.seed,
        )?)
    }
}

fn check_explainable(graph: &MoveGraph, form: Form) -> anyhow::Result<()> {
    ensure!(
        matches!(form, Form::Grid(_) | Form::Csv),
        "--explain writes a table: as text, Markdown, LaTeX or CSV"
    );
    ensure!(
        graph.board().square_count() <= MAX_EXPLAINED_SQUARES,
        "{} is larger than the limit of {MAX_EXPLAINED_SQUARES} squares for --explain",
        graph.board()
    );
    Ok(())
}

fn in_dialect(table: &Table, form: Form) -> String {
    match form {
        Form::Grid(Dialect::Markdown) => table.markdown(),
        Form::Grid(Dialect::Latex) => table.latex(),
        Form::Csv => table.csv(),
        _ => table.terminal(),
    }
}

/// Writes `route` to `sheet`, and its `caption` as a note.
fn show(
    route: &Route,
    record: Option<Record>,
    caption: &[String],
    sheet: Sheet,
) -> anyhow::Result<()> {
    let (board, highest) = (route.graph().board(), route.square_count());
    if sheet.would_flood(board, highest) {
        return sheet.summarise(caption);
    }
    let output = sheet.output;
    match sheet.form {
        Form::Grid(dialect) => {
            let numbers = route.numbers();
            let number = |square| Some(numbers[board.index(square)]).filter(|&number| number > 0);
            output.write_with(|out| grid::write(out, dialect, board, highest, number))
        }
        Form::Csv => output.write_with(|out| data::route_csv(out, route)),
        Form::Json => output.write_with(|out| data::route_json(out, route, record)),
        Form::Picture(format) => output.write(format.convert(&drawing::route(route, caption))?),
    }?;
    anstream::eprintln!("{}", caption.join("\n"));
    Ok(())
}
