//! Judges a run by how its process ended: normally, by a crash, or at a limit.

use std::io;
use std::path::Path;
use std::process::ExitStatus;

use super::command::Invocation;
use super::process::{Ending, FinishedRun, RunLimits};
use crate::input::diagnostic::Diagnostic;
use crate::kinds::programs::{Judgement, Verdict};
use crate::render::number::grouped;

/// Judges a run. `judge_output` judges the text that the program printed.
pub fn judge(
    invocation: &Invocation,
    finished: &FinishedRun,
    limits: RunLimits,
    judge_output: impl Fn(&str) -> Judgement,
) -> Judgement {
    let after_answer = || match judge_output(&finished.output).verdict {
        Verdict::Valid => " Before that, it printed a valid answer.",
        _ => "",
    };
    let mut judgement = match &finished.ending {
        Ending::Exited(status) if status.success() => judge_output(&finished.output),
        Ending::Exited(status) => {
            let note = crash(*status, &finished.errors) + after_answer();
            Judgement::new(Verdict::Crashed, note)
        }
        Ending::TimedOut => {
            let seconds = limits.time.as_secs_f64();
            let note = format!(
                "The program did not end within {seconds} s.{}",
                after_answer()
            );
            Judgement::new(Verdict::Timeout, note)
        }
        Ending::TooMuchOutput => {
            let note = format!(
                "The program printed more than the limit of {} bytes. Print only the answer.",
                grouped(limits.bytes)
            );
            Judgement::new(Verdict::Wrong, note)
        }
        Ending::NotStarted(cause) => {
            let note = format!("The program could not be started: {cause}.");
            Judgement::new(Verdict::Crashed, note)
        }
    };
    if judgement.verdict != Verdict::Valid && finished.has_read && invocation.input.is_none() {
        judgement.note += " The program waits for input, but it was given only arguments. \
                           Make it read its arguments, or use --input to say what it should read.";
    }
    judgement
}

/// Describes a crash. `errors` is what the program printed to standard error.
fn crash(status: ExitStatus, errors: &str) -> String {
    let mut note = match status.code() {
        // Windows reports a crash as a large status, which its manuals give in hexadecimal.
        Some(code @ ..0) => format!("The program ended with exit status {code:#X}."),
        Some(code) => format!("The program ended with exit status {code}, and not 0."),
        None => format!("The program was ended by {status}."),
    };
    if is_memory_fault(status) {
        note += " The usual causes are an index outside an array, and recursion that is too deep.";
    }
    // Python names the error in its last line. Java names it above the indented lines of its trace.
    let is_message = |line: &&str| line.starts_with(|first: char| !first.is_whitespace());
    if let Some(line) = errors.lines().rfind(is_message) {
        note += &format!(" Its last error is “{}”.", short_line(line));
    }
    note
}

#[cfg(unix)]
fn is_memory_fault(status: ExitStatus) -> bool {
    use std::os::unix::process::ExitStatusExt;
    matches!(status.signal(), Some(libc::SIGSEGV | libc::SIGBUS))
}

#[cfg(not(unix))]
fn is_memory_fault(status: ExitStatus) -> bool {
    const ACCESS_VIOLATION: i32 = 0xC000_0005_u32.cast_signed();
    const STACK_OVERFLOW: i32 = 0xC000_00FD_u32.cast_signed();
    matches!(status.code(), Some(ACCESS_VIOLATION | STACK_OVERFLOW))
}

/// `line`, cut off if it is too long to read.
pub fn short_line(line: &str) -> String {
    const MOST_CHARACTERS: usize = 200;
    match line.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.to_owned(),
    }
}

/// Explains why a command that all runs share could not be started.
pub fn not_started(invocation: &Invocation, cause: &io::Error) -> Diagnostic {
    let path = Path::new(&invocation.words[0]);
    let name = path.display();
    let is_missing = cause.kind() == io::ErrorKind::NotFound;
    let message = if is_missing {
        format!("the program `{name}` was not found")
    } else {
        format!("the program `{name}` could not be started: {cause}")
    };
    let help = if path.is_file() && is_missing && path.components().count() == 1 {
        format!("write `./{name}` for a program in this folder, or `python3 {name}` for a script")
    } else if path.is_file() {
        format!("name the program that runs this file, as in `python3 {name}`")
    } else if name.to_string().contains(' ') {
        "do not put quotes around the whole command after `--`".to_owned()
    } else {
        "check its spelling, and that the same command works in this terminal".to_owned()
    };
    Diagnostic::new(message).help(help)
}
