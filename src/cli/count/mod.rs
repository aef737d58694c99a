//! `knightlab count`: counts tours exactly, lists them, or draws them at random.

mod memory;
mod monitor;
mod range;
mod stream;
mod tours;
mod write;

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::ensure;

use super::board_options::{BoardOptions, FormattedOutput, OutputFormat};
use super::constraints::ConstraintOptions;
use super::interrupt::PartialResult;
use super::{Exit, rule};
use crate::input::parse_count;
use crate::render::board::counts::{self, Answer};
use crate::render::board::drawing;
use crate::render::board::grid::Dialect;
use crate::tour::count::{self, Greedy, MAX_SQUARES, Question, Resources, Subject, TooLarge};
use monitor::CountMonitor;
use range::RangeTable;

/// Count tours exactly, list them, or draw them at random
///
/// Without --closed, the count includes tours that end one move from their start. The answer says
/// whether a tour and its reverse count as two tours (directed) or as one (undirected).
///
/// A count that does not fit in memory is made in parts, which takes longer. If the count is too
/// large even for that, the command says why, and its exit status is 1.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  knightlab count 6 --closed                    9,862 undirected cycles
  knightlab count 6x5..12 --closed              a table
  knightlab count 6 --closed --classes          1,245, if turned and mirrored copies count as one
  knightlab count 8 --closed --symmetric half-turn
  knightlab count 6 --by-start -o starts.png    a heat map
  knightlab count 5 --tree --start 1,2          the calls of a search that finds nothing
  knightlab count 7 --heuristic warnsdorff --start 1,1
  knightlab count 7 --sample 1 -o random.png    a random tour; all tours are equally likely")]
#[command(mut_arg("board", |board| board.help(
    "A size such as `8` or `6x7`, a range such as `6x5..12`, or a shape file"
)))]
#[command(mut_arg("format", |format| format.help(
    "The output format [default: from the extension of -o, or else text]"
)))]
pub struct Count {
    #[command(flatten)]
    board_options: BoardOptions,

    #[command(flatten)]
    constraints: ConstraintOptions,

    /// Only tours that end one move from their start
    #[arg(long)]
    closed: bool,

    /// Also count the classes. A tour's rotations, reflections and reversals are in the same class
    #[arg(long, conflicts_with_all = ["start", "end", "prefix", "by_start", "instead"])]
    classes: bool,

    /// Give a number for each start, as a grid or a heat map
    #[arg(long, conflicts_with_all = ["start", "prefix", "list", "sample"])]
    by_start: bool,

    /// The number of threads [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,

    /// The memory limit [default: three quarters of the free memory]
    #[arg(long, value_name = "MB", value_parser = parse_count)]
    memory: Option<u64>,

    /// The random seed for --sample
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_count, requires = "sample")]
    seed: u64,

    #[command(flatten, next_help_heading = "Instead of counting tours")]
    instead: Instead,
}

#[derive(clap::Args)]
#[group(id = "instead", multiple = false)]
struct Instead {
    /// Count the calls of a backtracking search that tries every path
    #[arg(long, conflicts_with_all = ["end", "closed", "symmetric"])]
    tree: bool,

    /// Compute the chance that this heuristic finds a tour with no backtracking, if it breaks its
    /// ties at random
    #[arg(
        long,
        value_name = "H",
        allow_hyphen_values = true,
        conflicts_with = "symmetric"
    )]
    heuristic: Option<String>,

    /// List every directed tour
    #[arg(long)]
    list: bool,

    /// Choose N directed tours at random. All tours are exactly equally likely
    #[arg(long, value_name = "N", value_parser = parse_count)]
    sample: Option<u64>,
}

/// Receives each answer as soon as it is known. It returns `Break` if it wants no more answers.
type OnAnswer<'a> = &'a mut dyn FnMut(Answer) -> ControlFlow<()>;

impl Count {
    pub fn execute(self) -> anyhow::Result<Exit> {
        let questions = self.questions()?;
        let largest = questions[questions.len() - 1].graph.board();
        let mut inputs = Vec::from_iter(self.constraints.prefix.as_deref());
        inputs.extend(self.instead.heuristic.as_deref().map(Path::new));
        let destination = self
            .board_options
            .open(largest, drawing::MAX_GRAPH_SIDE, &inputs)?;
        self.check_format(destination.format)?;
        memory::return_freed_blocks();
        let megabytes = match self.memory {
            Some(megabytes) => megabytes,
            None => memory::free_megabytes() * 3 / 4,
        };
        let is_even_paced = self.instead.heuristic.is_none();
        let monitor = CountMonitor::new(&questions, megabytes, is_even_paced);
        super::thread_pool(self.threads)?.install(|| {
            if self.instead.list {
                self.list(&questions[0], &monitor, destination)
            } else if let Some(size) = self.instead.sample {
                self.sample(&questions[0], size, &monitor, destination)
            } else if self.board_options.is_range() {
                self.count_range(&questions, &monitor, destination)
            } else {
                self.count_one(&questions, &monitor, destination)
            }
        })
    }

    /// The question for each board.
    fn questions(&self) -> anyhow::Result<Vec<Question>> {
        let graphs = self.board_options.graphs()?;
        let largest = graphs[graphs.len() - 1].board();
        let is_small = largest.area() <= MAX_SQUARES;
        ensure!(is_small, "{largest} is too large: {}", TooLarge::Squares);
        ensure!(self.memory != Some(0), "--memory must be at least 1");
        let constraints = self.constraints.on(&graphs, self.closed)?;
        let subject = if self.instead.tree {
            Subject::Calls
        } else {
            Subject::Tours {
                symmetric: self.constraints.symmetric,
                classes: self.classes,
            }
        };
        let mut questions = Vec::new();
        for (graph, constraints) in graphs.into_iter().zip(constraints) {
            questions.push(Question {
                graph,
                constraints,
                subject,
            });
        }
        Ok(questions)
    }

    /// Refuses a format that cannot show the answer, before any time is spent on the count.
    fn check_format(&self, format: OutputFormat) -> anyhow::Result<()> {
        let sample = self.instead.sample;
        let is_stream = self.instead.list || sample.is_some();
        ensure!(sample != Some(0), "--sample must be at least 1");
        ensure!(
            !(self.board_options.is_range() && (is_stream || self.by_start)),
            "--by-start, --list and --sample take one board, not a range"
        );
        ensure!(
            !matches!(format, OutputFormat::Picture(_)) || self.by_start || sample == Some(1),
            "a picture needs --by-start, or `--sample 1` for one tour (change --seed for another)"
        );
        let is_table = matches!(
            format,
            OutputFormat::Grid(Dialect::Markdown | Dialect::Latex)
        );
        ensure!(
            !(is_table && is_stream),
            "--list and --sample can write only text, CSV or JSON"
        );
        Ok(())
    }

    fn count_one(
        &self,
        questions: &[Question],
        monitor: &CountMonitor,
        destination: FormattedOutput,
    ) -> anyhow::Result<Exit> {
        let mut found = None;
        let exit = self.answer_each(questions, monitor, &mut |answer| {
            found = Some(answer);
            ControlFlow::Continue(())
        })?;
        if let Some(answer) = found {
            write::one(&answer, destination)?;
        }
        Ok(exit)
    }

    fn count_range(
        &self,
        questions: &[Question],
        monitor: &CountMonitor,
        destination: FormattedOutput,
    ) -> anyhow::Result<Exit> {
        let table = PartialResult::new(RangeTable::new(destination), RangeTable::finish_early);
        let mut added = Ok(());
        let exit = self.answer_each(questions, monitor, &mut |answer| {
            added = monitor.finish_board(|| table.update(|table| table.add(answer)));
            if added.is_err() || table.update(|table| table.reader_has_left) {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        })?;
        added?;
        table.finish(RangeTable::finish)?;
        Ok(exit)
    }

    /// Answers the question for each board in turn. Stops at the first count that is too large.
    fn answer_each(
        &self,
        questions: &[Question],
        monitor: &CountMonitor,
        on_answer: OnAnswer,
    ) -> anyhow::Result<Exit> {
        let mut visit = |question: &Question, figure| {
            let question = question.clone();
            on_answer(Answer { question, figure })
        };
        let finished = if let Some(name) = &self.instead.heuristic {
            let heuristic = rule::read(name, &[])?;
            // The heuristic must suit every board. That is checked before any counting begins.
            for question in questions {
                Greedy::new(&question.graph, &heuristic)?;
            }
            monitor.within_limit(|resources| {
                for question in questions {
                    let greedy = Greedy::new(&question.graph, &heuristic).expect("it fits");
                    let figure = self.chance(&greedy, name.clone(), question, resources)?;
                    if visit(question, figure).is_break() {
                        break;
                    }
                }
                Ok(())
            })
        } else if self.by_start {
            let counts = monitor.within_limit(|resources| questions[0].by_start(resources));
            counts.map(|counts| _ = visit(&questions[0], counts::Figure::ByStart(counts)))
        } else {
            monitor.within_limit(|resources| {
                count::answer_each(questions, resources, &mut |question, total| {
                    visit(question, counts::Figure::Total(total))
                })
            })
        };
        match finished {
            Some(()) => Ok(Exit::Done),
            None => Ok(Exit::No),
        }
    }

    /// The chance that a greedy walk is a tour. `name` is the name of its heuristic.
    fn chance(
        &self,
        greedy: &Greedy,
        name: String,
        question: &Question,
        resources: &Resources,
    ) -> Result<counts::Figure, TooLarge> {
        (resources.progress)(0.0);
        if self.by_start {
            let chances = greedy.by_start(&question.constraints, resources)?;
            return Ok(counts::Figure::ChanceByStart(name, chances));
        }
        let chance = greedy.chance(&question.constraints, resources)?;
        Ok(counts::Figure::Chance(name, chance))
    }
}
