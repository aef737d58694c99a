//! Outside programs, such as students' solutions, that take part in an experiment.
//!
//! Nothing here runs a program. Each kind of experiment has an [`Examination`], which sets the
//! cases and judges what a program printed. The resulting [`Checks`] are plain data, and are stored
//! in the experiment's definition. So a report can be made again without the programs.

pub(crate) mod feedback;
#[cfg(feature = "report")]
pub(crate) mod report;

use serde::{Deserialize, Serialize};

use crate::input::diagnostic::Diagnostic;
use crate::lab::Definition;

/// The most runs of all programs together.
pub const MAX_PROGRAM_RUNS: usize = 250_000;

/// The file that has a row for each run of each program.
pub(crate) const CHECKS_FILE: &str = "checks.csv";

/// What an experiment asks of a program, and how it judges the answers.
pub trait Examination: Sync {
    /// The names of the experiment's own heuristics or searches. No program may have one of these
    /// names.
    fn taken_names(&self) -> Vec<String>;

    /// The problems that a program is given. It is run once on each.
    fn cases(&self) -> &[Case];

    /// The template of a program's arguments, unless the user gives another.
    fn default_arguments(&self) -> &'static str;

    /// The template of a program's standard input, unless the user gives another.
    fn default_input(&self) -> Option<&'static str>;

    /// Each name that a template can use, with its value for the case at this index.
    fn values(&self, case: usize) -> Vec<(&'static str, String)>;

    /// Judges the `output` of a program that ended normally.
    fn judge(&self, case: usize, output: &str) -> Judgement;

    /// Sentences on what a program's `runs` have in common with the experiment's own runs.
    ///
    /// `outputs` has the index of the case and the output for each valid run. If there is too much
    /// output, some runs are left out.
    fn likeness(&self, runs: &[Checked], outputs: &[(usize, String)]) -> Vec<String>;
}

/// One problem that a program is given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Case {
    /// What the case shares with its neighbours in the list, such as `5x5`.
    pub group: String,
    /// What sets the case apart within its group, such as `from (1,3)`.
    pub detail: String,
    /// The number of squares of the board.
    pub squares: usize,
    /// Whether the case is known to have no answer.
    pub is_impossible: bool,
}

/// The outcome of one run of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// The program printed a right answer.
    Valid,
    /// The program gave up.
    NoAnswer,
    /// The program printed something that is not a right answer.
    Wrong,
    /// The program did not end in time.
    Timeout,
    /// The program ended with an error.
    Crashed,
}

/// A verdict, with its reasons.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    /// The verdict.
    pub verdict: Verdict,
    /// The calls or the nodes that the program says it needed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub claim: Option<u64>,
    /// The turns of a game that was won.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turns: Option<u32>,
    /// What is wrong, and what often causes that, in a few sentences.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
}

/// One run of a program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checked {
    /// How the run was judged.
    #[serde(flatten)]
    pub judgement: Judgement,
    /// The time from the start of the program's process to its end.
    pub seconds: f64,
}

/// All that is needed to understand one failed run, and to repeat it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    /// The index of the case.
    pub case: usize,
    /// The command, as a person would type it. It is only shown, and never run.
    pub command: String,
    /// What the program printed, shortened.
    pub output: String,
    /// What the program printed on standard error, shortened.
    pub errors: String,
}

/// One program's runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Program {
    /// The program's name in the tables.
    pub name: String,
    /// A run for each case.
    pub runs: Vec<Checked>,
    /// See [`Examination::likeness`].
    pub likeness: Vec<String>,
    /// The first run that was wrong or crashed. If there is none, the first run that failed
    /// otherwise.
    pub failure: Option<Failure>,
}

/// The runs of some programs on the cases of one experiment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Checks {
    /// The seconds that each run was allowed.
    pub timeout: f64,
    /// The cases, in plan order.
    pub cases: Vec<Case>,
    /// The programs.
    pub programs: Vec<Program>,
}

impl Verdict {
    /// Every verdict.
    pub const ALL: [Self; 5] = [
        Self::Valid,
        Self::NoAnswer,
        Self::Wrong,
        Self::Timeout,
        Self::Crashed,
    ];

    /// The verdict's name in checks.csv.
    pub fn name(self) -> &'static str {
        match self {
            Self::Valid => "valid",
            Self::NoAnswer => "no-answer",
            Self::Wrong => "wrong",
            Self::Timeout => "timeout",
            Self::Crashed => "crashed",
        }
    }

    /// Whether the verdict shows a bug. A program that gives up or is slow may only have a weak
    /// heuristic.
    pub fn is_bug(self) -> bool {
        matches!(self, Self::Wrong | Self::Crashed)
    }
}

impl Case {
    /// Whether a run with this `verdict` passes the case. Giving up passes if no answer exists.
    pub fn is_passed_by(&self, verdict: Verdict) -> bool {
        verdict == Verdict::Valid || (verdict == Verdict::NoAnswer && self.is_impossible)
    }
}

impl std::fmt::Display for Case {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{} {}", self.group, self.detail)
    }
}

impl Judgement {
    /// A verdict with its `note`, and no figures.
    pub fn new(verdict: Verdict, note: impl Into<String>) -> Self {
        Self {
            verdict,
            claim: None,
            turns: None,
            note: note.into(),
        }
    }
}

impl Program {
    /// The judgement of each run.
    pub fn judgements(&self) -> impl Iterator<Item = &Judgement> + Clone {
        self.runs.iter().map(|run| &run.judgement)
    }

    /// How many runs have this `verdict`.
    pub fn count(&self, verdict: Verdict) -> usize {
        let judgements = self.judgements();
        judgements.filter(|run| run.verdict == verdict).count()
    }

    /// Whether the program has valid answers, and printed its calls or nodes with each of them.
    pub fn claims_effort(&self) -> bool {
        let mut valid = self
            .judgements()
            .filter(|run| run.verdict == Verdict::Valid);
        self.count(Verdict::Valid) > 0 && valid.all(|run| run.claim.is_some())
    }
}

impl Checks {
    /// The checks that `definition` holds. Usually there are none.
    pub(crate) fn of(definition: &Definition) -> Result<Self, Diagnostic> {
        let Some(text) = &definition.checks else {
            return Ok(Self::default());
        };
        let checks: Self = serde_json::from_str(text).map_err(|_| Self::damaged())?;
        let cases = checks.cases.len();
        for program in &checks.programs {
            let names_unknown_case = program
                .failure
                .as_ref()
                .is_some_and(|failure| failure.case >= cases);
            if program.runs.len() != cases || names_unknown_case {
                return Err(Self::damaged());
            }
        }
        Ok(checks)
    }

    /// The error for stored checks that cannot be used.
    pub(crate) fn damaged() -> Diagnostic {
        Diagnostic::new("the stored runs of the programs do not fit this experiment")
            .help("run `knightlab check` again")
    }
}

/// Refuses more than [`MAX_PROGRAM_RUNS`] runs.
pub(crate) fn check_run_count(count: usize) -> Result<(), Diagnostic> {
    if count <= MAX_PROGRAM_RUNS {
        return Ok(());
    }
    let message = format!("this check exceeds the limit of {MAX_PROGRAM_RUNS} runs of programs");
    Err(Diagnostic::new(message).help("use fewer boards or starts"))
}
