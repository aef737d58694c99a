//! The command line: one file per command.

/// Prints a line to standard error. A failure is ignored, so the work goes on.
macro_rules! say {
    ($($words:tt)*) => {{
        use std::io::Write as _;
        _ = writeln!(anstream::stderr(), $($words)*);
    }};
}

mod board;
mod board_options;
mod check;
mod completions;
mod constraints;
mod count;
mod dry_run;

mod follow;
mod game;
mod heuristics;
mod input;
mod interrupt;
mod new;
mod observer;
mod output;
mod output_file;
mod progress;
mod report;
mod rule;
mod run;
mod run_options;
mod submit;
mod target;
mod tour;
mod verify;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Experiments with search algorithms, on the knight's tour and a knight game.
#[derive(Parser)]
#[command(name = "knightlab", version, max_term_width = 100)]
#[command(after_help = "Examples:
  knightlab run wildenberg                  reproduce Wildenberg's table
  knightlab new mine                        write an experiment of your own
  knightlab check wildenberg -- ./mine      run and judge your own program
  knightlab tour 40 -o tour.png             draw a tour of 40x40
  knightlab new mine --from game            start the assignment on the knight game

Exit status: 0 done; 1 the answer is no (for example, no tour was found); 2 bad input or another error;
130 interrupted; 143 terminated")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Run),
    Report(report::Report),
    Check(check::Check),
    New(new::New),
    Heuristics(heuristics::Heuristics),
    Tour(tour::Tour),
    Count(count::Count),
    Verify(verify::Verify),
    Board(board::Board),
    #[command(subcommand)]
    Game(game::GameCommand),
    Submit(submit::Submit),
    Completions(completions::Completions),
}

/// A command's exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// The work is done.
    Done = 0,
    /// The answer is no: no tour exists, this is not a tour, a limit was reached.
    No = 1,
    /// Some of the input was bad.
    BadInput = 2,
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let command = Arguments::parse().command;
    let watched = interrupt::watch(|| execute(command));
    let result = watched.unwrap_or_else(|cause| Err(cause.into()));
    let exit = result.unwrap_or_else(|error| {
        say!("error: {error:#}");
        Exit::BadInput
    });
    ExitCode::from(exit as u8)
}

/// A pool with the number of threads that `--threads` gives, or else with one for each core.
fn thread_pool(threads: Option<u16>) -> anyhow::Result<rayon::ThreadPool> {
    let threads = threads.unwrap_or(0).into();
    Ok(rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()?)
}

fn execute(command: Command) -> anyhow::Result<Exit> {
    crate::tour::Engine::check_environment()?;
    match command {
        Command::Run(command) => command.execute(),
        Command::Report(command) => command.execute(),
        Command::Check(command) => command.execute(),
        Command::New(command) => command.execute(),
        Command::Heuristics(command) => command.execute(),
        Command::Tour(command) => command.execute(),
        Command::Count(command) => command.execute(),
        Command::Verify(command) => command.execute(),
        Command::Board(command) => command.execute(),
        Command::Game(command) => command.execute(),
        Command::Submit(command) => command.execute(),
        Command::Completions(command) => command.execute(),
    }
}
