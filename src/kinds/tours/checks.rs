//! The checks.csv of a tour experiment: the verdict on each run of each outside program.

use super::plan::{ProgramStart, TourPlan};
use crate::kinds::programs::{Checked, Program};
use crate::render::table::{Cell, Table, columns, format};

columns! {
    /// One run of an outside program on a tour experiment.
    pub struct CheckedTour(plan: &TourPlan, program: &Program, start: ProgramStart, run: &Checked) {
        /// The program's name.
        program: String = program.name.clone() => format::text;
        /// The board.
        board: String = plan.protocol().boards[start.board].to_string() => format::text;
        /// The row of the start, from 1 at the top.
        row: u32 = start.square.row => format::plain;
        /// The column of the start, from 1 at the left.
        col: u32 = start.square.col => format::plain;
        /// `valid`, `no-answer`, `wrong`, `timeout` or `crashed`.
        verdict: String = run.judgement.verdict.name().to_owned() => format::text;
        /// The calls that the program printed. knightlab cannot check this number.
        calls: Option<u64> = run.judgement.claim => format::count;
        /// The time of the program's whole process.
        seconds: f64 = run.seconds => |seconds| Cell::decimal(seconds, 6);
        /// What is wrong, and what often causes that.
        note: String = run.judgement.note.clone() => format::text;
    }
}

pub fn table(plan: &TourPlan) -> Table {
    let mut rows = Vec::new();
    for program in &plan.programs.checks.programs {
        for (start, run) in plan.programs.starts.iter().zip(&program.runs) {
            rows.push(CheckedTour::new(plan, program, *start, run));
        }
    }
    Table::of(&rows)
}
