//! The feedback that the author of a program gets, as plain text.

use super::{Case, Checks, Failure, Judgement, Program, Verdict};
use crate::render::escape::printable;
use crate::render::number::{counted, grouped};
use crate::render::words::listed;

/// A file of feedback for each program, with its path in the results folder.
pub fn files(checks: &Checks) -> Vec<(String, String)> {
    let mut files = Vec::new();
    for program in &checks.programs {
        let name = file_stem(&program.name);
        files.push((format!("feedback/{name}.txt"), text(checks, program)));
    }
    files
}

/// The name of a program's file of feedback, without its extension.
///
/// A manifest may come from anybody, so a name in it must not lead out of the folder.
pub fn file_stem(name: &str) -> String {
    name.replace(['/', '\\', ':'], "_")
}

/// The whole feedback: the verdicts, how the answers compare with ours, and one failure in full.
pub fn text(checks: &Checks, program: &Program) -> String {
    let mut paragraphs = vec![printable(&verdicts(checks, program))];
    paragraphs.extend(program.likeness.iter().map(|sentence| printable(sentence)));
    if let Some(failure) = &program.failure {
        paragraphs.push(failure_in_full(checks, program, failure));
    }
    paragraphs.join("\n\n") + "\n"
}

/// `“ada” was checked in 13 runs: 11 valid and 2 timeout.`
pub fn verdicts(checks: &Checks, program: &Program) -> String {
    let mut counts = Vec::new();
    for verdict in Verdict::ALL {
        let count = program.count(verdict);
        if count > 0 {
            counts.push(format!("{} {}", grouped(count), verdict.name()));
        }
    }
    let mut text = format!(
        "“{}” was checked in {}: {}.",
        program.name,
        counted(program.runs.len() as u64, "run"),
        listed(counts)
    );
    let runs = checks.cases.iter().zip(program.judgements());
    let rightly_given_up = runs
        .filter(|(case, run)| case.is_impossible && run.verdict == Verdict::NoAnswer)
        .count();
    if rightly_given_up > 0 {
        text += &format!(
            " In {}, giving no answer was right, because no answer exists.",
            counted(rightly_given_up as u64, "run")
        );
    }
    text
}

/// `On 5x5 from (1,1) the verdict is “wrong”.`, and the reason.
pub fn sentence_on_run(case: &Case, judgement: &Judgement) -> String {
    printable(&format!(
        "On {case} the verdict is “{}”. {}",
        judgement.verdict.name(),
        judgement.note
    ))
}

fn failure_in_full(checks: &Checks, program: &Program, failure: &Failure) -> String {
    let judgement = &program.runs[failure.case].judgement;
    let mut text = sentence_on_run(&checks.cases[failure.case], judgement);
    text += &quoted_block("This command repeats the run:", &failure.command);
    if !failure.output.is_empty() {
        text += &quoted_block("The program printed:", &failure.output);
    }
    if !failure.errors.is_empty() {
        text += &quoted_block("The program printed these errors:", &failure.errors);
    }
    text
}

/// A new paragraph that has `lead` and then the lines of `text`, indented.
fn quoted_block(lead: &str, text: &str) -> String {
    let mut block = format!("\n\n{lead}");
    for line in text.lines() {
        block += "\n    ";
        block += &printable(line);
    }
    block
}
