//! `knightlab check`: runs the user's own program on an experiment, and judges its answers.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::{bail, ensure};
use indicatif::ProgressBar;

use super::Exit;
use super::interrupt::{await_exit, on_interrupt};
use super::observer::Observer;
use super::output::Output;
use super::progress;
use super::target::{OpenExperiment, Target};
use crate::check::{Checker, Processes, Submission, Templates, gradescope};
use crate::kinds::programs::{
    self, Case, Checks, Examination, Judgement, Verdict, feedback, report,
};
use crate::lab::{Event, Options};
use crate::render::number::{counted, grouped};

/// Run your own program on an experiment, and judge its answers
///
/// Your program runs once for each board and start, or once for each game. For a tour, it gets four
/// more arguments: the rows, the columns, and the row and column of the start, counted from 1. It
/// must print the tour, and may also print a line such as `calls: 339`. For a game, it reads the
/// game from standard input.
///
/// There is no sandbox: the program can do anything that you can do on this computer.
///
/// The exit status is 1 if a run is wrong or crashes, or if no run is valid.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  knightlab check wildenberg -- python3 tour.py
  knightlab check mine.toml --args \"{rows} {row0} {col0}\" -- java Tour     counts from 0
  knightlab check mine.toml --input \"{rows} {row} {col}\" -- ./tour         reads its input
  knightlab check mine.toml --each hand-ins -- python3 \"{file}\"            a whole class")]
#[command(mut_arg("out", |out| out.help("The results folder [default: results/NAME-check]")))]
pub struct Check {
    #[command(flatten)]
    target: Target,

    /// The time limit of each run
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    timeout: Duration,

    /// The arguments to add to the command. {rows} and {cols} are the size of the board. {row} and
    /// {col} are the start, counted from 1. {row0} and {col0} are the start, counted from 0
    /// [default for tours: "{rows} {cols} {row} {col}"]
    #[arg(long, value_name = "TEMPLATE", allow_hyphen_values = true)]
    args: Option<String>,

    /// The program's standard input. It can use the names of --args. \n starts a new line
    #[arg(long, value_name = "TEMPLATE", allow_hyphen_values = true)]
    input: Option<String>,

    /// Check each file or subfolder of this folder. Its path replaces {file} in the command
    #[arg(long, value_name = "FOLDER")]
    each: Option<PathBuf>,

    /// Also write the scores as Gradescope's results.json
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,

    /// How many runs to make at a time [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,

    /// The command that starts the program, after `--`
    #[arg(last = true, required = true)]
    command: Vec<String>,
}

impl Check {
    pub fn execute(self) -> anyhow::Result<Exit> {
        let OpenExperiment { experiment, folder } = self.target.open("-check", None)?;
        let scores = match &self.gradescope {
            Some(path) => Some(Output::open(Some(path), &[&self.target.experiment])?),
            None => None,
        };
        let checks = self.run_programs(&*experiment.examination()?)?;
        if let Some(scores) = scores {
            scores.write(gradescope(&checks))?;
        }
        let observer = Observer::new(false);
        let options = Options {
            threads: self.threads.unwrap_or_default().into(),
            observer: &|event| match event {
                // The programs have run already. The lab only looks their runs up, so its count
                // of "computed" runs would mislead.
                Event::Computed(_) => observer.bar.finish_and_clear(),
                event => observer.observe(event),
            },
            ..Options::in_folder(folder.path())
        };
        // The verdicts may have taken a long time, so they are shown even if a file cannot be
        // written.
        let outcome = experiment.with_checks(&checks)?.run(&options);
        observer.finish()?;
        let verdicts = match &checks.programs[..] {
            [program] => feedback::text(&checks, program),
            _ => report::verdict_counts(&checks).terminal(),
        };
        Output::Standard.write(format!("\n{verdicts}"))?;
        outcome?;
        say!("The results are in {}", folder.path().display());
        Ok(exit_for(&checks))
    }

    fn run_programs(&self, examination: &dyn Examination) -> anyhow::Result<Checks> {
        let mut submissions = match &self.each {
            Some(folder) => Submission::each_in(folder, &self.command)?,
            None => vec![Submission::alone(&self.command)?],
        };
        Submission::make_names_unique(&mut submissions, &examination.taken_names());
        let run_count = submissions.len() * examination.cases().len();
        ensure!(
            run_count > 0,
            "this experiment has no start or game on which to run a program"
        );
        programs::check_run_count(run_count)?;

        let processes = Arc::new(Processes::default());
        let processes_to_stop = Arc::clone(&processes);
        on_interrupt(move || processes_to_stop.stop());
        let tally = Tally {
            bar: progress::new_bar(),
            run_count,
            shows_first_failure: self.each.is_none(),
            ended: AtomicUsize::new(0),
            failed: AtomicUsize::new(0),
        };
        let checker = Checker {
            examination,
            templates: Templates::new(
                examination,
                &self.command,
                self.args.as_deref(),
                self.input.as_deref(),
            )?,
            timeout: self.timeout,
            processes: &processes,
            observer: &|case, judgement| tally.add(case, judgement),
        };
        let checks = super::thread_pool(self.threads)?.install(|| checker.check(&submissions));
        tally.bar.finish_and_clear();
        if processes.is_stopped() {
            await_exit();
        }
        Ok(checks?)
    }
}

/// Counts the runs as they end, and shows the counts in a progress bar.
struct Tally {
    bar: ProgressBar,
    run_count: usize,
    /// Whether to print the first failure at once, so that nobody waits for 300 equal failures.
    shows_first_failure: bool,
    ended: AtomicUsize,
    failed: AtomicUsize,
}

impl Tally {
    fn add(&self, case: &Case, judgement: &Judgement) {
        let ended = self.ended.fetch_add(1, Ordering::Relaxed) + 1;
        if !case.is_passed_by(judgement.verdict) {
            let failed_before = self.failed.fetch_add(1, Ordering::Relaxed);
            if failed_before == 0 && self.shows_first_failure {
                self.bar.println(feedback::sentence_on_run(case, judgement));
            }
        }
        let failed = grouped(self.failed.load(Ordering::Relaxed));
        let message = format!("{}, {failed} failed", counted(ended as u64, "run"));
        progress::show(&self.bar, ended as f64 / self.run_count as f64, &message);
    }
}

/// A check succeeds if no run shows a bug, and at least one run is valid.
fn exit_for(checks: &Checks) -> Exit {
    let mut exit = Exit::No;
    for program in &checks.programs {
        for judgement in program.judgements() {
            if judgement.verdict.is_bug() {
                return Exit::No;
            }
            if judgement.verdict == Verdict::Valid {
                exit = Exit::Done;
            }
        }
    }
    exit
}

fn parse_seconds(text: &str) -> anyhow::Result<Duration> {
    if let Ok(seconds) = text.parse()
        && seconds > 0.0
        && let Ok(time) = Duration::try_from_secs_f64(seconds)
    {
        return Ok(time);
    }
    bail!("write a number of seconds above 0, such as 10 or 0.5")
}
