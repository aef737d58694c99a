//! `knightlab game verify`: judges a route that another program found.

use std::path::PathBuf;

use crate::cli::output::Output;
use crate::cli::{Exit, input};
use crate::game::verify::{Answer, Verdict};
use crate::input::diagnostic::Diagnostic;
use crate::render::game::verdict;

/// The size limit of a route's file. It has room for a depth-first route of a million turns.
const ANSWER_MEGABYTES: u64 = 16;

/// Check that a route is legal and wins, and compare it with the shortest route
#[derive(clap::Args)]
#[command(after_help = "Examples:
  knightlab game verify game.txt route.txt
  python3 mine.py < game.txt | knightlab game verify game.txt -

The exit status is 0 for a win, 1 for a route that does not win, and 2 if a file cannot be read.")]
pub struct Verify {
    /// A scenario file, such as `knightlab game new` writes
    scenario: PathBuf,

    /// A file with the route, or `-` for standard input. It has a line of squares for each knight,
    /// such as `(1,1) (2,3)`
    file: PathBuf,
}

impl Verify {
    pub fn execute(self) -> anyhow::Result<Exit> {
        anyhow::ensure!(
            self.scenario != *"-" || self.file != *"-",
            "only one of the scenario and the route can come from standard input"
        );
        let game = super::read_scenario(&self.scenario)?;
        let text = input::read(&self.file, ANSWER_MEGABYTES)?;
        let in_file = |why: Diagnostic| why.in_text(input::name(&self.file), &text);
        let answer = Answer::read(&game, &text).map_err(in_file)?;
        if answer.routes.is_empty() && !game.pawns().is_empty() {
            let help = "print the knight's squares as rows and columns, such as `(1,1) (2,3)`";
            return Err(in_file(Diagnostic::new("no route was found").help(help)).into());
        }
        let (lines, exit) = match game.verify(&answer.routes) {
            Verdict::Won { turns } => {
                (vec![verdict::won(turns, &game.solve_briefly())], Exit::Done)
            }
            Verdict::Wrong {
                position,
                fault,
                misreading,
            } => {
                let mut lines = vec![verdict::fault(&game, &position, fault)];
                lines.extend(misreading.map(verdict::advice).map(str::to_owned));
                (lines, Exit::No)
            }
        };
        Output::Standard.write(lines.join("\n") + "\n")?;
        Ok(exit)
    }
}
