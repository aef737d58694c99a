//! The parts of a report that are about outside programs, for any kind of experiment.

use super::{Checks, Program, Verdict, feedback};
use crate::render::document::NamedTable;
use crate::render::number::{counted, grouped};
use crate::render::table::{Cell, Table, Tabulator};
use crate::render::words::{listed_briefly, quoted};

/// The mark on a figure that a program claims.
pub const CLAIM_MARK: &str = "‡";

/// The note that explains [`CLAIM_MARK`].
pub const CLAIM_NOTE: &str = "‡ The program's own claim, which knightlab cannot check.";

/// Bullet points on the programs: brief feedback for a single program, or a summary for several.
pub fn findings(checks: &Checks) -> Vec<String> {
    match &checks.programs[..] {
        [] => Vec::new(),
        [program] => findings_of_one(checks, program),
        programs => findings_of_several(programs),
    }
}

fn findings_of_one(checks: &Checks, program: &Program) -> Vec<String> {
    let mut findings = vec![feedback::verdicts(checks, program)];
    if !program.likeness.is_empty() {
        findings.push(program.likeness.join(" "));
    }
    if let Some(failure) = &program.failure {
        let judgement = &program.runs[failure.case].judgement;
        findings.push(feedback::sentence_on_run(
            &checks.cases[failure.case],
            judgement,
        ));
    }
    findings
}

fn findings_of_several(programs: &[Program]) -> Vec<String> {
    let faultless = programs.iter().filter(|program| program.failure.is_none());
    let mut findings = vec![format!(
        "{} of the {} passed every run.",
        grouped(faultless.count()),
        counted(programs.len() as u64, "program")
    )];
    let mut with_bugs = Vec::new();
    for program in programs {
        if program.judgements().any(|run| run.verdict.is_bug()) {
            with_bugs.push(quoted(&program.name));
        }
    }
    if !with_bugs.is_empty() {
        let names = listed_briefly(with_bugs, 10);
        findings.push(format!(
            "At least one run was wrong or crashed for {names}."
        ));
    }
    findings
}

/// How many runs of each program had each verdict.
pub fn verdict_counts(checks: &Checks) -> Table {
    let mut columns = Tabulator::new(&checks.programs);
    columns.text("program", |program| Cell::text(&program.name));
    for verdict in Verdict::ALL {
        columns.number(verdict.name(), |program| {
            Cell::count(program.count(verdict) as u64)
        });
    }
    columns.finish()
}

/// The table of [`verdict_counts`], with its title and caption.
pub fn verdicts(checks: &Checks) -> NamedTable {
    let explanation = "checks.csv has every run. The folder feedback has a file for each program.";
    let table = verdict_counts(checks);
    NamedTable::new("verdicts", "The verdicts", explanation, table)
}

/// A paragraph on how the programs were run.
pub fn methods(checks: &Checks) -> String {
    format!(
        "The results of an outside program may differ on another machine or on another day. Each \
         program was run {}, with a timeout of {} s. A run that is not valid counts as a \
         failure.",
        counted(checks.cases.len() as u64, "time"),
        checks.timeout
    )
}
