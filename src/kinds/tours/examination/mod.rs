//! What a tour experiment asks of an outside program.

mod judge;
mod likeness;
mod matching;

use super::plan::{ProgramStart, TourPlan};
use crate::input::diagnostic::Diagnostic;
use crate::kinds::programs::{Case, Checked, Examination, Judgement, Verdict};

/// Asks for a tour from each start of each board.
pub struct TourExamination<'a> {
    plan: &'a TourPlan,
    starts: Vec<ProgramStart>,
    cases: Vec<Case>,
}

impl<'a> TourExamination<'a> {
    pub fn new(plan: &'a TourPlan) -> Result<Self, Diagnostic> {
        let protocol = plan.protocol();
        if protocol.pieces.len() > 1 {
            let message =
                "a program is not told which piece to move, and this experiment has several";
            return Err(Diagnostic::new(message).help("give `piece` one piece"));
        }
        let starts = protocol.program_starts()?;
        let mut cases = Vec::new();
        for start in &starts {
            let board = &protocol.boards[start.board];
            cases.push(Case {
                group: board.to_string(),
                detail: format!("from {}", start.square),
                squares: board.area(),
                is_impossible: start.is_impossible,
            });
        }
        Ok(Self {
            plan,
            starts,
            cases,
        })
    }
}

impl Examination for TourExamination<'_> {
    fn taken_names(&self) -> Vec<String> {
        let mut names = self.plan.protocol().names();
        names.extend(self.plan.rejected.iter().map(|rule| rule.name.clone()));
        names
    }

    fn cases(&self) -> &[Case] {
        &self.cases
    }

    fn default_arguments(&self) -> &'static str {
        "{rows} {cols} {row} {col}"
    }

    fn default_input(&self) -> Option<&'static str> {
        None
    }

    fn values(&self, case: usize) -> Vec<(&'static str, String)> {
        let ProgramStart { board, square, .. } = self.starts[case];
        let board = &self.plan.protocol().boards[board];
        let numbers = [
            ("rows", board.rows()),
            ("cols", board.cols()),
            ("row", square.row),
            ("col", square.col),
            ("row0", square.row - 1),
            ("col0", square.col - 1),
        ];
        numbers
            .map(|(name, number)| (name, number.to_string()))
            .into()
    }

    fn judge(&self, case: usize, output: &str) -> Judgement {
        judge::judge(self.plan.protocol(), self.starts[case], output)
    }

    fn likeness(&self, runs: &[Checked], outputs: &[(usize, String)]) -> Vec<String> {
        let outputs = outputs
            .iter()
            .map(|(case, output)| (self.starts[*case].board, output.as_str()));
        let mut given_up = Vec::new();
        for (start, run) in self.starts.iter().zip(runs) {
            if run.judgement.verdict == Verdict::NoAnswer && !start.is_impossible {
                given_up.push(*start);
            }
        }
        likeness::likeness(self.plan, outputs, &given_up)
    }
}
