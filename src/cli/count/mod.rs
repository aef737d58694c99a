//! `knightlab count`.

mod memory;
mod range;
mod stream;
mod watch;
mod write;

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::ensure;

use super::constraints::Ends;
use super::figure::{Figure, Form, Sheet};
use super::interrupt::Growing;
use super::{Exit, rule};
use crate::board::Square;
use crate::input::parse_count;
use crate::render::board::counts::{self, Answer};
use crate::render::board::grid::Dialect;
use crate::render::board::{drawing, summary, symmetric};
use crate::render::number::counted;
use crate::seed::Seed;
use crate::tour::construct::Route;
use crate::tour::count::{
    self, Greedy, MAX_SQUARES, Question, Resources, Sampler, Subject, SymmetricTours, TooLarge,
};
use range::RangeTable;
use watch::Watch;

/// Count tours exactly, list them, or draw them at random
///
/// Open tours include those that could close. The answer says whether a tour and its reverse are
/// two (directed) or one (undirected). A count that does not fit the memory is made in parts,
/// which takes longer. If that is hopeless, it stops with status 1 and says what it would need.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  knightlab count 6 --closed                    9,862 undirected cycles
  knightlab count 6x5..12 --closed              a table
  knightlab count 6 --closed --classes          1,245, up to rotation and reflection
  knightlab count 8 --closed --symmetric half-turn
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

    /// Also count the classes, in which rotations, reflections and reversals are one tour
    #[arg(long, conflicts_with_all = ["start", "end", "prefix", "by_start", "instead"])]
    classes: bool,

    /// A number for each start, as a grid or a heat map
    #[arg(long, conflicts_with_all = ["start", "prefix", "list", "sample"])]
    by_start: bool,

    /// The number of threads [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,

    /// The most memory to take [default: three quarters of what is free]
    #[arg(long, value_name = "MB", value_parser = parse_count)]
    memory: Option<u64>,

    /// The seed of --sample
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_count, requires = "sample")]
    seed: u64,

    #[command(flatten, next_help_heading = "Instead of counting tours")]
    instead: Instead,
}

#[derive(clap::Args)]
#[group(id = "instead", multiple = false)]
struct Instead {
    /// The calls of a backtracking search that never stops
    #[arg(long, conflicts_with_all = ["end", "closed", "symmetric"])]
    tree: bool,

    /// The chance that a greedy walk by this heuristic is a tour, with ties broken by even chance
    #[arg(
        long,
        value_name = "H",
        allow_hyphen_values = true,
        conflicts_with = "symmetric"
    )]
    heuristic: Option<String>,

    /// Every directed tour, a line each
    #[arg(long)]
    list: bool,

    /// So many directed tours, each drawn exactly uniformly from all of them
    #[arg(long, value_name = "N", value_parser = parse_count)]
    sample: Option<u64>,
}

/// Takes each answer as soon as it is known, and breaks if it wants no more.
type Visit<'a> = &'a mut dyn FnMut(Answer) -> ControlFlow<()>;

impl Count {
    pub fn execute(self) -> anyhow::Result<Exit> {
        let questions = self.questions()?;
        let largest = questions[questions.len() - 1].graph.board();
        let rule = self.instead.heuristic.as_deref().map(Path::new);
        let inputs = Vec::from_iter(self.ends.input().into_iter().chain(rule));
        let sheet = self
            .figure
            .open(largest, drawing::MAX_GRAPH_SIDE, &inputs)?;
        self.check_form(sheet.form)?;
        memory::return_freed_blocks();
        let megabytes = (self.memory).unwrap_or_else(|| memory::free_megabytes() * 3 / 4);
        let is_even_paced = self.instead.heuristic.is_none();
        let watch = Watch::new(&questions, megabytes, is_even_paced);
        let threads = self.threads.unwrap_or_default().into();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        pool.build()?.install(|| {
            if self.instead.list {
                self.list(&questions[0], &watch, sheet)
            } else if let Some(many) = self.instead.sample {
                self.sample(&questions[0], many, &watch, sheet)
            } else if self.figure.is_range() {
                self.count_range(&questions, &watch, sheet)
            } else {
                self.count_one(&questions, &watch, sheet)
            }
        })
    }

    /// The question for each board.
    fn questions(&self) -> anyhow::Result<Vec<Question>> {
        let graphs = self.figure.graphs()?;
        let largest = graphs[graphs.len() - 1].board();
        let is_small = largest.area() <= MAX_SQUARES;
        ensure!(is_small, "{largest} is too large: {}", TooLarge::Squares);
        ensure!(self.memory != Some(0), "--memory must be at least 1");
        let constraints = self.ends.on(&graphs, self.closed)?;
        let mut subject = Subject::Calls;
        if !self.instead.tree {
            subject = Subject::Tours {
                symmetric: self.ends.symmetric,
                classes: self.classes,
            };
        }
        let question = |(graph, constraints)| Question {
            graph,
            constraints,
            subject,
        };
        Ok(graphs.into_iter().zip(constraints).map(question).collect())
    }

    /// Refuses an answer that cannot be written in this `form`, before it is worked out.
    fn check_form(&self, form: Form) -> anyhow::Result<()> {
        let sample = self.instead.sample;
        let is_stream = self.instead.list || sample.is_some();
        ensure!(sample != Some(0), "--sample must be at least 1");
        ensure!(
            !(self.figure.is_range() && (is_stream || self.by_start)),
            "--by-start, --list and --sample take one board, not a range"
        );
        ensure!(
            !matches!(form, Form::Picture(_)) || self.by_start || sample == Some(1),
            "a picture shows --by-start, or one tour with `--sample 1`; --seed gives others"
        );
        let is_table = matches!(form, Form::Grid(Dialect::Markdown | Dialect::Latex));
        ensure!(
            !(is_table && is_stream),
            "tours are listed as text, CSV or JSON"
        );
        Ok(())
    }

    fn count_one(&self, only: &[Question], watch: &Watch, sheet: Sheet) -> anyhow::Result<Exit> {
        let mut found = None;
        let exit = self.answer_each(only, watch, &mut |answer| {
            found = Some(answer);
            ControlFlow::Continue(())
        })?;
        if let Some(answer) = found {
            write::one(&answer, sheet)?;
        }
        Ok(exit)
    }

    fn count_range(
        &self,
        questions: &[Question],
        watch: &Watch,
        sheet: Sheet,
    ) -> anyhow::Result<Exit> {
        let table = Growing::new(RangeTable::new(sheet), RangeTable::finish_early);
        let mut added = Ok(());
        let exit = self.answer_each(questions, watch, &mut |answer| {
            added = watch.finish_board(|| table.grow(|table| table.add(answer)));
            if added.is_err() || table.grow(|table| table.is_unread()) {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        })?;
        added?;
        table.finish(RangeTable::finish)?;
        Ok(exit)
    }

    /// Answers for each board in turn, until one does not fit.
    fn answer_each(
        &self,
        questions: &[Question],
        watch: &Watch,
        visit: Visit,
    ) -> anyhow::Result<Exit> {
        let mut visit = |question: &Question, figure| {
            let question = question.clone();
            visit(Answer { question, figure })
        };
        let finished = if let Some(name) = &self.instead.heuristic {
            let heuristic = rule::read(name, &[])?;
            // A heuristic that does not fit some board is refused before any is counted.
            for question in questions {
                Greedy::new(&question.graph, &heuristic)?;
            }
            watch.within_limit(|resources| {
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
            let counts = watch.within_limit(|resources| questions[0].by_start(resources));
            counts.map(|counts| _ = visit(&questions[0], counts::Figure::ByStart(counts)))
        } else {
            watch.within_limit(|resources| {
                count::answer_each(questions, resources, &mut |question, total| {
                    visit(question, counts::Figure::Total(total))
                })
            })
        };
        Ok(finished.map_or(Exit::No, |()| Exit::Done))
    }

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

    fn sample(
        &self,
        question: &Question,
        many: u64,
        watch: &Watch,
        sheet: Sheet,
    ) -> anyhow::Result<Exit> {
        let Question {
            graph, constraints, ..
        } = question;
        let seed = Seed::new(self.seed);
        let drawn = if let Some(kind) = self.ends.symmetric {
            let work = |limit: &Resources| SymmetricTours::new(graph, constraints, kind, limit);
            let Some(tours) = watch.within_limit(work) else {
                return Ok(Exit::No);
            };
            tours.map(|tours| self.write_sample(question, tours.draw(many, seed), sheet))
        } else {
            let work = |limit: &Resources| Sampler::new(graph, constraints, limit);
            let Some(tours) = watch.within_limit(work) else {
                return Ok(Exit::No);
            };
            tours.map(|tours| self.write_sample(question, tours.draw(many, seed), sheet))
        };
        let Some(written) = drawn else {
            say!("There is no such tour to draw.");
            write::explain_zero(question);
            return Ok(Exit::No);
        };
        written.map(|()| Exit::Done)
    }

    fn write_sample(
        &self,
        question: &Question,
        mut tours: impl Iterator<Item = Vec<Square>>,
        sheet: Sheet,
    ) -> anyhow::Result<()> {
        let seed = self.seed;
        let how = format!("Drawn uniformly from all such directed tours, with seed {seed}.");
        if let Form::Picture(format) = sheet.form {
            let route = Route::through(&question.graph, &tours.next().expect("one is drawn"));
            let caption = [
                summary::route_with(&route, self.ends.symmetric),
                how.clone(),
            ];
            let picture = match self.ends.symmetric {
                Some(kind) => symmetric::tour(&route, kind, self.closed, true, &caption),
                None => drawing::route(&route, true, &caption),
            };
            sheet.output.write(format.convert(&picture)?)?;
        } else {
            stream::write(sheet, |write| tours.try_for_each(|tour| write(&tour)))?;
        }
        say!("{how}");
        Ok(())
    }

    fn list(&self, question: &Question, watch: &Watch, sheet: Sheet) -> anyhow::Result<Exit> {
        let Question {
            graph, constraints, ..
        } = question;
        let listed = if let Some(kind) = self.ends.symmetric {
            let work = |limit: &Resources| SymmetricTours::new(graph, constraints, kind, limit);
            let Some(tours) = watch.within_limit(work) else {
                return Ok(Exit::No);
            };
            stream::write(sheet, |write| {
                tours.map_or(ControlFlow::Continue(()), |tours| tours.list(write))
            })?
        } else {
            stream::write(sheet, |write| count::list(graph, constraints, write))?
        };
        if let Some(tours) = listed {
            say!("Listed {}.", counted(tours, "directed tour"));
        }
        if listed == Some(0) {
            write::explain_zero(question);
        }
        Ok(Exit::Done)
    }
}
