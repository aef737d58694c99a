//! The checks.csv of a game experiment: a row for each run of each outside program.

use super::analysis::Study;
use super::plan::GameSettings;
use crate::kinds::programs::{Checked, Program};
use crate::render::table::{Cell, Table, columns, format};

columns! {
    /// One run of an outside program on a game experiment.
    pub struct CheckedGame(program: &Program, settings: &GameSettings, seed: u64, trial: u32, run: &Checked, optimum: Option<u32>) {
        /// The program's name.
        program: String = program.name.clone() => format::text;
        /// The board's size.
        board: String = settings.board.to_string() => format::text;
        /// The number of pawns.
        pawns: usize = settings.pawns => format::plain;
        /// The number of knights.
        knights: usize = settings.knights => format::plain;
        /// How the pawns move.
        motion: String = settings.motion.to_string() => format::text;
        /// The number of the game among those with the same settings, from 1.
        trial: u32 = trial => format::plain;
        /// For a random game, the `--seed` with which `game new` makes the same game.
        game_seed: Option<u64> = settings.scenario.is_none().then(|| settings.game_seed(seed, trial)) => format::count;
        /// The file of a game of your own.
        scenario: Option<String> = settings.name().map(str::to_owned) => format::text;
        /// `valid`, `no-answer`, `wrong`, `timeout` or `crashed`.
        verdict: String = run.judgement.verdict.name().to_owned() => format::text;
        /// The turns of a valid route.
        turns: Option<u64> = run.judgement.turns.map(u64::from) => format::count;
        /// The fewest turns that win the game, if they are proved.
        optimum: Option<u64> = optimum.map(u64::from) => format::count;
        /// The number of nodes that the program says it expanded. knightlab cannot check this
        /// number.
        expanded: Option<u64> = run.judgement.claim => format::count;
        /// The time from the start of the program to its end.
        seconds: f64 = run.seconds => |seconds| Cell::decimal(seconds, 6);
        /// What is wrong, and what often causes that.
        note: String = run.judgement.note.clone() => format::text;
    }
}

pub fn table(study: &Study) -> Table {
    let protocol = &study.protocol;
    let mut rows = Vec::new();
    for program in &study.checks.programs {
        for (case, (settings, trial)) in protocol.games().enumerate() {
            rows.push(CheckedGame::new(
                program,
                settings,
                protocol.seed,
                trial,
                &program.runs[case],
                study.checked_optima[case],
            ));
        }
    }
    Table::of(&rows)
}
