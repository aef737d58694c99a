//! Runs other people's programs on the cases of an [`Examination`].
//!
//! A *case* is one problem, such as a board and a start. This module knows no chess and prints
//! nothing: the examination supplies the cases and judges the answers.

mod command;
mod gradescope;
mod process;
mod verdict;

pub use command::{Submission, Templates};
pub use gradescope::gradescope;
pub use process::Processes;

use std::sync::Mutex;
use std::time::Duration;

use rayon::prelude::*;

use crate::input::diagnostic::Diagnostic;
use crate::kinds::programs::{
    Case, Checked, Checks, Examination, Failure, Judgement, Program, Verdict,
};
use process::RunLimits;

/// The most bytes of valid output that are kept for one program. The examination uses these
/// outputs to find which heuristic the program resembles.
const MOST_KEPT_BYTES: usize = 8 << 20;

const UNPOISONED: &str = "no holder panics";

/// Runs programs, and passes their answers to the examination to judge.
pub struct Checker<'a> {
    pub examination: &'a dyn Examination,
    pub templates: Templates,
    pub timeout: Duration,
    pub processes: &'a Processes,
    /// Is called with each run after it has been judged, from any thread.
    pub observer: &'a (dyn Fn(&Case, &Judgement) + Sync),
}

/// The outputs of one program that are kept for its feedback.
#[derive(Default)]
struct Evidence {
    /// The failure to show to the user, with its rank.
    failure: Option<(FailureRank, Failure)>,
    /// Each valid output, with the index of its case.
    valid_outputs: Vec<(usize, String)>,
    valid_bytes: usize,
}

/// The failure with the lowest rank is shown: a bug if there is one, and then the earliest case.
#[derive(PartialEq, PartialOrd)]
struct FailureRank {
    is_no_bug: bool,
    case: usize,
}

impl Checker<'_> {
    /// Runs each of the `submissions` on each case, on all threads.
    pub fn check(&self, submissions: &[Submission]) -> Result<Checks, Diagnostic> {
        let programs = submissions
            .par_iter()
            .map(|submission| self.check_one(submission));
        Ok(Checks {
            timeout: self.timeout.as_secs_f64(),
            cases: self.examination.cases().to_vec(),
            programs: programs.collect::<Result<_, _>>()?,
        })
    }

    fn check_one(&self, submission: &Submission) -> Result<Program, Diagnostic> {
        let evidence = Mutex::default();
        let runs: Vec<Checked> = (0..self.examination.cases().len())
            .into_par_iter()
            // Any run may last the whole timeout, so a thread takes only one case at a time.
            .with_max_len(1)
            .map(|case| self.run(submission, case, &evidence))
            .collect::<Result<_, _>>()?;
        let mut evidence = evidence.into_inner().expect(UNPOISONED);
        evidence.valid_outputs.sort_unstable();
        Ok(Program {
            name: submission.name.clone(),
            likeness: self.examination.likeness(&runs, &evidence.valid_outputs),
            runs,
            failure: evidence.failure.map(|(_, failure)| failure),
        })
    }

    fn run(
        &self,
        submission: &Submission,
        index: usize,
        evidence: &Mutex<Evidence>,
    ) -> Result<Checked, Diagnostic> {
        let case = &self.examination.cases()[index];
        let invocation = self
            .templates
            .invocation(submission, &self.examination.values(index));
        let limits = RunLimits {
            time: self.timeout,
            bytes: 2_000_000 + 32 * case.squares,
        };
        let finished = self
            .processes
            .run(&invocation, limits)
            .map_err(|cause| Diagnostic::new(format!("a program could not be run: {cause}")))?;
        if let process::Ending::NotStarted(cause) = &finished.ending
            && !submission.is_its_own_command
        {
            return Err(verdict::not_started(&invocation, cause));
        }
        let judge = |output: &str| self.examination.judge(index, output);
        let judgement = verdict::judge(&invocation, &finished, limits, judge);
        (self.observer)(case, &judgement);
        let mut evidence = evidence.lock().expect(UNPOISONED);
        let rank = FailureRank {
            is_no_bug: !judgement.verdict.is_bug(),
            case: index,
        };
        let ranks_first = evidence
            .failure
            .as_ref()
            .is_none_or(|(kept, _)| rank < *kept);
        if !case.is_passed_by(judgement.verdict) && ranks_first {
            let failure = Failure {
                case: index,
                command: invocation.to_string(),
                output: shortened(&finished.output),
                errors: shortened(&finished.errors),
            };
            evidence.failure = Some((rank, failure));
        }
        if judgement.verdict == Verdict::Valid && evidence.valid_bytes < MOST_KEPT_BYTES {
            evidence.valid_bytes += finished.output.len();
            evidence.valid_outputs.push((index, finished.output));
        }
        Ok(Checked {
            judgement,
            seconds: finished.time.as_secs_f64(),
        })
    }
}

/// The first and the last lines of `text`, each cut to a length that a person can read.
fn shortened(text: &str) -> String {
    const LINES_AT_EACH_END: usize = 15;
    let text = text.trim_end();
    let count = text.lines().count();
    let left_out = LINES_AT_EACH_END..count.saturating_sub(LINES_AT_EACH_END);
    let mut lines = Vec::new();
    for (index, line) in text.lines().enumerate() {
        if !left_out.contains(&index) {
            lines.push(verdict::short_line(line));
        } else if index == left_out.start {
            lines.push(format!(
                "[{} of {count} lines are left out]",
                left_out.len()
            ));
        }
    }
    lines.join("\n")
}
