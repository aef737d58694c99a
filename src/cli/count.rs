//! `knightlab count`.

use std::io;
use std::ops::ControlFlow;

use anyhow::{bail, ensure};

use super::Exit;
use super::constraints::Ends;
use super::figure::{Figure, Form, Sheet};
use super::progress::Bar;
use crate::board::{MoveGraph, Square};
use crate::input::parse_count;
use crate::render::board::counts::{self, Answer, Lines};
use crate::render::board::grid::{self, Dialect};
use crate::render::board::{drawing, summary};
use crate::render::number::{counted, grouped};
use crate::seed::Seed;
use crate::tour::Constraints;
use crate::tour::construct::{Failure, Route};
use crate::tour::count::{self, BigUint, MAX_SQUARES, Resources, Sampler, TooLarge};

/// Count tours exactly, list them, or draw them at random
///
/// Open tours include those that could close. The answer says whether a tour and its reverse are
/// two (directed) or one (undirected). A count that does not fit the memory stops with status 1,
/// and says what it would need.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  knightlab count 6 --closed                    9,862 undirected cycles
  knightlab count 6x5..12 --closed              a table
  knightlab count 6 --by-start -o starts.png    a heat map
  knightlab count 5 --tree --start 1,2          the calls of a search that finds nothing
  knightlab count 7 --heuristic warnsdorff --start 1,1
  knightlab count 7 --sample 1 -o random.png    a tour that is as likely as any other")]
#[command(mut_arg("board", |board| board.help(
    "A size such as `8` or `6x7`, a range such as `6x5..12`, or a shape file"
)))]
#[command(mut_arg("format", |format| format.help(
    "How to write it [default: text, or what the extension of -o says]"
)))]
pub struct Count {
    #[command(flatten)]
    figure: Figure,

    #[command(flatten)]
    ends: Ends,

    /// Only tours that end one move from their start
    #[arg(long)]
    closed: bool,

    /// The number of threads [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,

    /// The most memory to take [default: three quarters of what is free]
    #[arg(long, value_name = "MB", value_parser = parse_count)]
    memory: Option<u64>,

    /// The seed of --sample
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_count, requires = "sample")]
    seed: u64,

    #[command(flatten, next_help_heading = "Instead of one count")]
    question: Question,
}

#[derive(clap::Args)]
#[group(multiple = false)]
struct Question {
    /// The directed tours from each square, as a grid or a heat map
    #[arg(long, conflicts_with_all = ["start", "prefix"])]
    by_start: bool,

    /// The calls of a backtracking search that never stops
    #[arg(long, conflicts_with_all = ["end", "closed"])]
    tree: bool,

    /// Every directed tour, a line each
    #[arg(long)]
    list: bool,

    /// So many directed tours, each drawn exactly uniformly from all of them
    #[arg(long, value_name = "N", value_parser = parse_count)]
    sample: Option<u64>,
}

impl Count {
    pub fn execute(self) -> anyhow::Result<Exit> {
        let graphs = self.figure.graphs()?;
        let largest = graphs[graphs.len() - 1].board();
        ensure!(
            largest.area() <= MAX_SQUARES,
            "{largest} is too large: {}",
            TooLarge::Squares
        );
        ensure!(self.memory != Some(0), "--memory must be at least 1");
        let constraints = self.ends.on(&graphs, self.closed)?;
        let inputs = Vec::from_iter(self.ends.input());
        let sheet = self
            .figure
            .open(largest, drawing::MAX_GRAPH_SIDE, &inputs)?;
        self.check_form(sheet.form)?;
        let threads = self.threads.unwrap_or_default().into();
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()?;
        pool.install(|| {
            if self.question.list {
                list(&graphs[0], &constraints[0], sheet)
            } else if let Some(many) = self.question.sample {
                self.sample(&graphs[0], &constraints[0], many, sheet)
            } else {
                self.count(&graphs, constraints, sheet)
            }
        })
    }

    /// Refuses an answer that cannot be written in this `form`, before it is worked out.
    fn check_form(&self, form: Form) -> anyhow::Result<()> {
        let Question {
            by_start,
            list,
            sample,
            ..
        } = self.question;
        let is_stream = list || sample.is_some();
        ensure!(sample != Some(0), "--sample must be at least 1");
        ensure!(
            !(self.figure.is_range() && (is_stream || by_start)),
            "--by-start, --list and --sample take one board, not a range"
        );
        match form {
            Form::Picture(_) if !by_start && sample != Some(1) => {
                bail!(
                    "a picture shows --by-start, or one tour with `--sample 1`; --seed gives others"
                )
            }
            Form::Grid(Dialect::Markdown | Dialect::Latex) if is_stream => {
                bail!("tours are listed as text, CSV or JSON")
            }
            _ => Ok(()),
        }
    }

    /// Does `work` under a progress bar and the memory limit, and says so if it does not fit.
    fn within_limit<T>(
        &self,
        graph: &MoveGraph,
        work: impl FnOnce(&Resources) -> Result<T, TooLarge>,
    ) -> Option<T> {
        let megabytes = self.memory.unwrap_or_else(|| free_megabytes() * 3 / 4);
        let (bar, name) = (Bar::new(), summary::board(graph.board()));
        let progress = &|share| bar.show_share(share, &name);
        let result = work(&Resources {
            megabytes,
            progress,
        });
        bar.clear();
        match result {
            Ok(_) => {}
            Err(TooLarge::Memory(need)) => {
                let cause = if need > megabytes {
                    "the limit is"
                } else {
                    "the system refused that, under a limit of"
                };
                say!(
                    "{name} was not counted: it would need about {} MB of memory, and {cause} {} MB.",
                    grouped(need),
                    grouped(megabytes)
                );
                say!("note: --memory sets the limit");
            }
            Err(cause) => say!("{name} was not counted: {cause}."),
        }
        result.ok()
    }

    /// Answers for each board in turn, until one does not fit.
    fn count(
        &self,
        graphs: &[MoveGraph],
        constraints: Vec<Constraints>,
        sheet: Sheet,
    ) -> anyhow::Result<Exit> {
        let answer = |(graph, constraints): (&MoveGraph, Constraints)| {
            let figure = self.within_limit(graph, |resources| {
                self.question.figure(graph, &constraints, resources)
            })?;
            let graph = graph.clone();
            Some(Answer {
                graph,
                constraints,
                figure,
            })
        };
        let answers = Vec::from_iter(graphs.iter().zip(constraints).map_while(answer));
        match &answers[..] {
            [] => {}
            [only] if !self.figure.is_range() => write_one(only, sheet)?,
            _ if sheet.form == Form::Json => sheet
                .output
                .write_with(|out| counts::json_list(out, &answers))?,
            _ => write_table(&answers, sheet)?,
        }
        Ok(if answers.len() == graphs.len() {
            Exit::Done
        } else {
            Exit::No
        })
    }

    fn sample(
        &self,
        graph: &MoveGraph,
        constraints: &Constraints,
        many: u64,
        sheet: Sheet,
    ) -> anyhow::Result<Exit> {
        let sampler = match self.within_limit(graph, |resources| {
            Sampler::new(graph, constraints, resources)
        }) {
            Some(Some(sampler)) => sampler,
            Some(None) => {
                say!("There is no such tour to draw.");
                explain_zero(graph, constraints);
                return Ok(Exit::No);
            }
            None => return Ok(Exit::No),
        };
        let mut tours = sampler.draw(many, Seed::new(self.seed));
        let how = format!(
            "Drawn uniformly from all such directed tours, with seed {}.",
            self.seed
        );
        if let Form::Picture(format) = sheet.form {
            let route = Route::through(graph, &tours.next().expect("one is drawn"));
            let caption = [summary::route(&route), how.clone()];
            sheet
                .output
                .write(format.convert(&drawing::route(&route, true, &caption))?)?;
        } else {
            stream(sheet, |write| tours.try_for_each(|tour| write(&tour)))?;
        }
        say!("{how}");
        Ok(Exit::Done)
    }
}

impl Question {
    fn figure(
        &self,
        graph: &MoveGraph,
        constraints: &Constraints,
        resources: &Resources,
    ) -> Result<counts::Figure, TooLarge> {
        if self.by_start {
            count::by_start(graph, constraints, resources).map(counts::Figure::ByStart)
        } else if self.tree {
            count::calls(graph, &constraints.prefix, resources).map(counts::Figure::Calls)
        } else {
            count::tours(graph, constraints, resources).map(counts::Figure::Tours)
        }
    }
}

fn list(graph: &MoveGraph, constraints: &Constraints, sheet: Sheet) -> anyhow::Result<Exit> {
    let listed = stream(sheet, |write| count::list(graph, constraints, write))?;
    if let Some(tours) = listed {
        say!("Listed {}.", counted(tours, "directed tour"));
    }
    if listed == Some(0) {
        explain_zero(graph, constraints);
    }
    Ok(Exit::Done)
}

/// Writes a tour, and breaks if it cannot.
type Writer<'a> = &'a mut dyn FnMut(&[Square]) -> ControlFlow<io::Error>;

/// Writes the tours that `make` hands over. Says how many, unless the reader left before the end.
fn stream(
    sheet: Sheet,
    make: impl FnOnce(Writer) -> ControlFlow<io::Error>,
) -> anyhow::Result<Option<u64>> {
    let lines = match sheet.form {
        Form::Csv => Lines::Csv,
        Form::Json => Lines::Json,
        _ => Lines::Text,
    };
    let (is_watched, mut total) = (sheet.output.is_terminal(), None);
    sheet.output.write_with(|out| {
        out.write_all(lines.heading().as_bytes())?;
        let (mut text, mut number) = (String::new(), 0);
        let mut write = |tour: &[Square]| {
            number += 1;
            text.clear();
            lines.push(&mut text, number, tour);
            out.write_all(text.as_bytes())?;
            if is_watched { out.flush() } else { Ok(()) }
        };
        let ended =
            make(&mut |tour| write(tour).map_or_else(ControlFlow::Break, ControlFlow::Continue));
        ended.break_value().map_or(Ok(()), Err)?;
        total = Some(number);
        Ok(())
    })?;
    Ok(total)
}

fn write_one(answer: &Answer, sheet: Sheet) -> anyhow::Result<()> {
    let board = answer.graph.board();
    let words = [answer.sentence(), answer.convention().into()];
    match (&answer.figure, sheet.form) {
        (_, Form::Json) => sheet.output.write_with(|out| answer.json(out))?,
        (counts::Figure::ByStart(counts), Form::Picture(format)) => {
            sheet
                .output
                .write(format.convert(&drawing::heat_map(board, counts, &words))?)?;
        }
        (counts::Figure::ByStart(counts), Form::Grid(dialect)) => {
            let texts = Vec::from_iter(counts.iter().map(BigUint::to_string));
            sheet
                .output
                .write_with(|out| grid::write_texts(out, dialect, board, &texts))?;
            say!("{}", words.join("\n"));
        }
        (_, Form::Grid(Dialect::Text)) => sheet.output.write(words.join("\n") + "\n")?,
        _ => write_table(std::slice::from_ref(answer), sheet)?,
    }
    if matches!(&answer.figure, counts::Figure::Tours(count) if count.directed == BigUint::ZERO) {
        explain_zero(&answer.graph, &answer.constraints);
    }
    Ok(())
}

fn write_table(answers: &[Answer], sheet: Sheet) -> anyhow::Result<()> {
    let table = counts::table(answers);
    if sheet.form == Form::Csv {
        say!("{}", table.notes.join("\n"));
    }
    sheet.output.write(sheet.form.table(&table))
}

/// Says why there is no tour, if there is a short reason.
fn explain_zero(graph: &MoveGraph, constraints: &Constraints) {
    if let Some(obstacle) = count::obstacle(graph, constraints) {
        say!(
            "{}",
            summary::failure(graph, constraints, 0, &Failure::Impossible(obstacle))
        );
    }
}

/// The memory that is free for this process, under any limit of its container or its Slurm job.
fn free_megabytes() -> u64 {
    /// What is assumed where the system does not say.
    const UNKNOWN: u64 = 2 << 30;
    let Ok(mut system) = sysinfo::System::new() else {
        return UNKNOWN >> 20;
    };
    system.refresh_memory();
    let own = sysinfo::Pid::from_u32(std::process::id());
    system.refresh_processes(sysinfo::ProcessesToUpdate::Some(&[own]), false);
    let groups = [
        system.cgroup_limits(),
        system
            .process(own)
            .and_then(sysinfo::Process::cgroup_limits),
    ];
    let left = groups
        .into_iter()
        .flatten()
        .map(|limits| limits.total_memory.saturating_sub(limits.rss));
    let free = left
        .chain([system.available_memory()])
        .filter(|&bytes| bytes > 0);
    free.min().unwrap_or(UNKNOWN) >> 20
}
