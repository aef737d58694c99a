//! `knightlab tour`: finds one tour, with the solver or with a heuristic's search.

use std::path::Path;

use anyhow::{bail, ensure};

use super::Exit;
use super::board_options::{BoardOptions, FormattedOutput, OutputFormat};
use super::constraints::ConstraintOptions;
use super::output::Output;
use super::progress::watch_calls;
use super::run_options::RunOptions;
use crate::board::MoveGraph;
use crate::input::diagnostic::Diagnostic;
use crate::input::parse_count;
use crate::render::board::grid::{self, Dialect};
use crate::render::board::{data, drawing, explanation, summary, symmetric};
use crate::render::number::counted;
use crate::render::replay::{self, tour::Played};
use crate::tour::construct::{self, Failure, Goal, Obstacle, Reasonable, Route};
use crate::tour::{Constraints, MAX_CUTOFF, Outcome, Record, Run, Setup, Trace, count};

/// If a run is cut off after more calls than this, finding the route on which it stopped is slow.
/// That route is then found only if the user asks for it.
const MOST_CALLS_TO_LOCATE: u64 = 1_000_000_000_000;

/// Find a tour from any square, or say why there is none
///
/// For the knight on a rectangle, this command quickly builds a tour whenever one exists. For other
/// boards and pieces, it searches for a tour. With --heuristic, it uses the same backtracking
/// search as an experiment, so you can repeat any row of a runs.csv.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  knightlab tour 8 --start e4                     a numbered grid
  knightlab tour 40 --closed -o tour.png          a picture
  knightlab tour 10 --closed --symmetric quarter-turn -o turn.png
  knightlab tour 1001 --start 7,9 --format csv    a million steps
  knightlab tour cross.txt --piece zebra          a shape file, and another piece
  knightlab tour 8 --heuristic warnsdorff         backtracking, with its calls
  knightlab tour 8 --heuristic roth --closed --prune dead-ends
  knightlab tour 5 --heuristic 'degree, -corner' --explain
  knightlab tour 8 --heuristic roth -o run.html   a page that replays the search")]
#[command(group = clap::ArgGroup::new("run").multiple(true).conflicts_with_all(["end", "prefix", "symmetric"]))]
pub struct Tour {
    #[command(flatten)]
    board_options: BoardOptions,

    #[command(flatten)]
    constraints: ConstraintOptions,

    /// Find a closed tour, which ends one move from its start
    #[arg(long)]
    closed: bool,

    /// In a picture, draw the path without the steps' numbers
    #[arg(long)]
    no_numbers: bool,

    /// In a picture, leave out the caption
    #[arg(long)]
    no_caption: bool,

    /// When to give up, or `none` for no limit. With a heuristic, N is a number of calls [default:
    /// 1e7]. Otherwise N limits the solver's work, if it has to search [default: 1e9]
    #[arg(long, value_name = "N", value_parser = parse_cutoff, conflicts_with = "greedy")]
    cutoff: Option<u64>,

    #[command(flatten, next_help_heading = "Running a heuristic")]
    options: RunOptions,
}

/// A heuristic's run that is ready to be made.
struct PreparedRun {
    setup: Setup,
    run: Run,
    /// Why no tour exists from the run's start, if a reason is known.
    obstacle: Option<Obstacle>,
}

impl Tour {
    pub fn execute(self) -> anyhow::Result<Exit> {
        let graph = self.board_options.graph()?;
        let graphs = std::slice::from_ref(&graph);
        let constraints = self.constraints.on(graphs, self.closed)?.remove(0);
        let mut inputs = Vec::from_iter(self.options.files().map(Path::new));
        inputs.extend(self.constraints.prefix.as_deref());
        if let Some(page) = self.board_options.open_page(&inputs)? {
            return self.write_page(&graph, &constraints, page);
        }
        let names = self.options.heuristics();
        ensure!(
            names.len() < 2,
            "only a web page can show two heuristics: add `-o both.html`"
        );
        let destination =
            self.board_options
                .open(graph.board(), drawing::MAX_ROUTE_SIDE, &inputs)?;
        match names.first() {
            Some(name) => self.run_heuristic(name, &graph, &constraints, destination),
            None => self.solve(&graph, &constraints, |tour| {
                let caption = summary::route_with(tour, self.constraints.symmetric);
                self.show(tour, None, &[caption], destination)
            }),
        }
    }

    fn noun(&self) -> &str {
        if self.closed { "closed tour" } else { "tour" }
    }

    /// Prepares the run that the options ask for, with the heuristic `name`.
    fn prepare(
        &self,
        name: &str,
        graph: &MoveGraph,
        constraints: &Constraints,
    ) -> anyhow::Result<PreparedRun> {
        let setup = self.options.setup(name, graph, self.cutoff)?;
        let setup = setup.with_closed(self.closed);
        let reasonable = Reasonable::new(graph).with_closed(self.closed);
        let start = match constraints.prefix.first() {
            Some(&start) => start,
            None => reasonable.first(),
        };
        let run = self.options.run(&setup, start)?;
        let obstacle = reasonable.obstacle_from(run.start);
        let squares = graph.board().square_count() as u64;
        if setup.heuristic().restart().limit(0, squares as usize) < squares {
            say!(
                "note: a tour takes {squares} calls, so every attempt restarts before it finds one"
            );
        }
        Ok(PreparedRun {
            setup,
            run,
            obstacle,
        })
    }

    /// Finds a tour with the solver and passes it to `show`, or says why there is none.
    fn solve(
        &self,
        graph: &MoveGraph,
        constraints: &Constraints,
        show: impl FnOnce(&Route) -> anyhow::Result<()>,
    ) -> anyhow::Result<Exit> {
        let cutoff = self.cutoff.unwrap_or(Goal::DEFAULT_CUTOFF);
        ensure!(cutoff > 0, "the cutoff must be at least 1");
        let symmetric = self.constraints.symmetric;
        let found = match symmetric {
            Some(kind) => {
                let board = graph.board();
                let limit = count::MAX_SQUARES;
                ensure!(
                    board.area() <= limit,
                    "{board} is too large: with --symmetric, the limit is {limit} squares"
                );
                count::symmetric_tour(graph, constraints, kind, cutoff)
            }
            None => construct::complete(graph, constraints, cutoff),
        };
        let failure = match found {
            Ok(tour) => return show(&tour).map(|()| Exit::Done),
            Err(failure) => failure,
        };
        let answer = summary::failure(graph, constraints, symmetric, cutoff, &failure);
        match failure {
            Failure::Impossible(_) => say!("{answer}"),
            Failure::Cutoff => say!("{answer}\nnote: a higher --cutoff searches longer"),
            Failure::TooLarge => bail!(answer),
        }
        Ok(Exit::No)
    }

    fn run_heuristic(
        &self,
        name: &str,
        graph: &MoveGraph,
        constraints: &Constraints,
        destination: FormattedOutput,
    ) -> anyhow::Result<Exit> {
        let PreparedRun {
            setup,
            run,
            obstacle,
        } = self.prepare(name, graph, constraints)?;
        let tour = self.noun();
        if self.options.explain {
            check_explainable(&setup, destination.format)?;
        }
        if let Some(obstacle) = &obstacle {
            say!("note: no {tour} exists from {}: {obstacle}", run.start);
        }

        let wants_route = self.options.explain || !destination.is_default;
        let most_calls = if wants_route {
            u64::MAX
        } else {
            MOST_CALLS_TO_LOCATE
        };
        let trace = watch_calls(&setup, || setup.trace_up_to(&run, most_calls));
        let record = trace.record;
        let ending = describe_ending(name, &trace);
        if trace.path.is_empty() && record.outcome == Outcome::Cutoff {
            say!(
                "{ending}\nnote: the route on which the run stopped is not shown, because finding \
                 it may take much longer. To see it, add -o FILE or --explain"
            );
            return Ok(Exit::No);
        }
        if trace.path.is_empty() {
            say!("{ending} No {tour} exists from {}.", run.start);
            return Ok(Exit::No);
        }
        let route = Route::through(graph, &trace.path);
        let caption = [summary::route(&route), ending];
        if !self.options.explain {
            self.show(&route, Some(record), &caption, destination)?;
        } else if destination.is_too_large_for_terminal(graph.board(), 0) {
            destination.summarise(graph.board(), &caption, "steps.csv")?;
        } else {
            explain(&setup, &run, &trace, destination)?;
            say!("{}", caption.join("\n"));
        }
        if record.outcome == Outcome::Solved {
            return Ok(Exit::Done);
        }
        if obstacle.is_none() && Reasonable::is_exact(graph) {
            say!("note: a {tour} exists, and `tour` without a heuristic gives it");
        }
        Ok(Exit::No)
    }

    /// Writes a page that replays each heuristic's run, or else the solver's tour.
    fn write_page(
        &self,
        graph: &MoveGraph,
        constraints: &Constraints,
        page: Output,
    ) -> anyhow::Result<Exit> {
        replay::tour::check_size(graph.board())?;
        let names = self.options.heuristics();
        ensure!(names.len() <= 2, "a page shows at most two heuristics");
        if names.is_empty() {
            return self.solve(graph, constraints, |tour| {
                page.write(replay::tour::of_route(tour))?;
                say!("{}", summary::route_with(tour, self.constraints.symmetric));
                say!("note: with --heuristic, the page shows a search and its choices");
                Ok(())
            });
        }
        let mut prepared = Vec::new();
        for name in &names {
            prepared.push(self.prepare(name, graph, constraints)?);
        }
        let mut notes = Vec::new();
        if let Some(obstacle) = &prepared[0].obstacle {
            let start = prepared[0].run.start;
            let note = format!("No {} exists from {start}: {obstacle}.", self.noun());
            say!("{note}");
            notes.push(note);
        }

        let mut runs = Vec::new();
        let mut exit = Exit::No;
        for (name, PreparedRun { setup, run, .. }) in names.into_iter().zip(prepared) {
            let trace = setup.trace(&run);
            say!("{}", summary::run(name, trace.record));
            if trace.record.outcome == Outcome::Solved {
                exit = Exit::Done;
            }
            runs.push(Played {
                name,
                setup,
                run,
                trace,
            });
        }
        page.write(replay::tour::of_runs(&runs, notes))?;
        Ok(exit)
    }

    /// Writes `route` to the output, and prints its `caption` on standard error.
    fn show(
        &self,
        route: &Route,
        record: Option<Record>,
        caption: &[String],
        destination: FormattedOutput,
    ) -> anyhow::Result<()> {
        let board = route.graph().board();
        let highest = route.square_count();
        if destination.is_too_large_for_terminal(board, highest) {
            return destination.summarise(board, caption, "tour.png");
        }
        let output = destination.output;
        match destination.format {
            OutputFormat::Grid(dialect) => {
                let numbers = route.numbers();
                let number = |square| Some(numbers[board.index(square)]).filter(|&step| step > 0);
                output.write_with(|out| grid::write(out, dialect, board, highest, number))
            }
            OutputFormat::Csv => output.write_with(|out| data::route_csv(out, route)),
            OutputFormat::Json => output.write_with(|out| data::route_json(out, route, record)),
            OutputFormat::Picture(format) => {
                let caption = if self.no_caption { &[] } else { caption };
                let with_numbers = !self.no_numbers;
                let picture = match self.constraints.symmetric {
                    Some(kind) => symmetric::tour(route, kind, self.closed, with_numbers, caption),
                    None => drawing::route(route, with_numbers, caption),
                };
                output.write(format.convert(&picture)?)
            }
        }?;
        say!("{}", caption.join("\n"));
        Ok(())
    }
}

/// Says how the run of the heuristic `name` ended.
fn describe_ending(name: &str, trace: &Trace) -> String {
    let mut ending = summary::run(name, trace.record);
    if trace.restarts > 0 {
        ending += &format!(
            " The last attempt came after {} and {}.",
            counted(trace.restarts, "restart"),
            counted(trace.earlier_calls, "call")
        );
    }
    ending
}

fn parse_cutoff(text: &str) -> Result<u64, Diagnostic> {
    if text.eq_ignore_ascii_case("none") {
        return Ok(MAX_CUTOFF);
    }
    parse_count(text)
}

/// Writes the table of `--explain`.
fn explain(
    setup: &Setup,
    run: &Run,
    trace: &Trace,
    destination: FormattedOutput,
) -> anyhow::Result<()> {
    let choices = setup.explain(run, trace);
    let table = match destination.format {
        OutputFormat::Csv => explanation::table(setup.heuristic(), &choices),
        _ => explanation::narrow_table(setup.heuristic(), &choices),
    };
    let table = destination.format.table(&table);
    let fatal = setup.fatal_move(trace, &choices);
    let headline = explanation::headline(trace, &choices, fatal);
    destination.output.write(match destination.format {
        OutputFormat::Csv => {
            say!("{headline}");
            table
        }
        OutputFormat::Grid(Dialect::Latex) => format!("% {headline}\n{table}"),
        _ => format!("{headline}\n\n{table}"),
    })
}

fn check_explainable(setup: &Setup, format: OutputFormat) -> anyhow::Result<()> {
    ensure!(
        matches!(format, OutputFormat::Grid(_) | OutputFormat::Csv),
        "--explain writes a table, so the format must be text, Markdown, LaTeX or CSV"
    );
    ensure!(
        explanation::entries(setup) <= explanation::MAX_ENTRIES,
        "the table of --explain would exceed the limit of {} entries; try a smaller board",
        explanation::MAX_ENTRIES
    );
    Ok(())
}
