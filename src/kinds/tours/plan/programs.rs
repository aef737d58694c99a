//! Outside programs among the heuristics of a tour experiment.
//!
//! `knightlab check` runs the programs before the plan is read. Like a heuristic, a program has a
//! series on each board. The records of that series are looked up, and not computed.

use std::collections::{BTreeMap, HashMap};

use super::sweep::{PreparedBoard, Sweep};
use super::{NamedHeuristic, Protocol, Timing};
use crate::board::Square;
use crate::input::diagnostic::Diagnostic;
use crate::kinds::programs::{self, Checks, Judgement, MAX_PROGRAM_RUNS, Program, Verdict};
use crate::lab::{Definition, Series};
use crate::seed::Seed;
use crate::tour::{Heuristic, Outcome, Record, Search};

/// Where the calls of a heuristic or a program come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Calls {
    /// knightlab counted them.
    #[default]
    Counted,
    /// The program printed them.
    Claimed,
    /// The calls are not known, so the calls in the records mean nothing.
    Unknown,
}

/// One board and start that a program is run on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ProgramStart {
    /// The index of the board in the protocol.
    pub board: usize,
    /// The first square.
    pub square: Square,
    /// Whether it is known that no tour starts there.
    pub is_impossible: bool,
}

impl Protocol {
    /// Each board and start that a program is run on, once, in plan order.
    pub fn program_starts(&self) -> Result<Vec<ProgramStart>, Diagnostic> {
        let mut starts = Vec::new();
        for index in 0..self.boards.len() {
            let prepared = PreparedBoard::new(index, self);
            for square in prepared.different_starts(&self.starts, MAX_PROGRAM_RUNS + 1) {
                starts.push(ProgramStart {
                    board: index,
                    square,
                    is_impossible: !prepared.is_reasonable(square),
                });
            }
            programs::check_run_count(starts.len())?;
        }
        Ok(starts)
    }

    /// The index of the first program among the heuristics. The programs come last.
    pub fn first_program(&self) -> usize {
        self.heuristics.len() - self.programs.len()
    }

    /// The heuristics that knightlab runs itself.
    pub(crate) fn heuristics_without_programs(&self) -> &[NamedHeuristic] {
        &self.heuristics[..self.first_program()]
    }

    /// Whether the heuristic at this index is an outside program.
    pub fn is_program(&self, heuristic: usize) -> bool {
        heuristic >= self.first_program()
    }

    /// Where the calls of a heuristic come from.
    pub fn calls(&self, heuristic: usize) -> Calls {
        match heuristic.checked_sub(self.first_program()) {
            Some(program) => self.programs[program],
            None => Calls::Counted,
        }
    }
}

/// The runs of the programs. An experiment that is not being checked has none.
#[derive(Debug, Default)]
pub struct Programs {
    /// How each run was judged.
    pub checks: Checks,
    /// The board and start of each case.
    pub starts: Vec<ProgramStart>,
    /// The index of the case for each board and start.
    cases: HashMap<(usize, Square), usize>,
}

impl Programs {
    /// Reads the programs that `definition` holds, and adds them to the heuristics of `protocol`.
    pub(super) fn read(
        definition: &Definition,
        protocol: &mut Protocol,
    ) -> Result<Self, Diagnostic> {
        let checks = Checks::of(definition)?;
        if checks.programs.is_empty() {
            return Ok(Self::default());
        }
        let starts = protocol.program_starts()?;
        if starts.len() != checks.cases.len() {
            return Err(Checks::damaged());
        }
        for program in &checks.programs {
            protocol.programs.push(calls_of(program, protocol));
            protocol.heuristics.push(NamedHeuristic {
                name: program.name.clone(),
                heuristic: Heuristic::new(Vec::new()),
            });
        }
        let cases = starts.iter().map(|start| (start.board, start.square));
        Ok(Self {
            cases: cases.zip(0..).collect(),
            checks,
            starts,
        })
    }

    /// Turns the verdict on a program's run from `start` into a record.
    pub(super) fn record(&self, protocol: &Protocol, sweep: &Sweep, start: Square) -> Record {
        let Sweep {
            board, heuristic, ..
        } = *sweep;
        let program = &self.checks.programs[heuristic - protocol.first_program()];
        let Judgement { verdict, claim, .. } = program.runs[self.cases[&(board, start)]].judgement;
        let claim = claim.filter(|_| protocol.calls(heuristic) == Calls::Claimed);
        let squares = protocol.boards[board].square_count() as u64;
        let (outcome, calls) = match protocol.search {
            Search::Backtrack { cutoff } if verdict != Verdict::Valid || claim > Some(cutoff) => {
                (Outcome::Cutoff, cutoff)
            }
            Search::Greedy if verdict != Verdict::Valid => (Outcome::Stuck, 0),
            _ => (Outcome::Solved, claim.unwrap_or(squares)),
        };
        Record { outcome, calls }
    }

    /// The series of each of the `sweeps`.
    ///
    /// The cache key of a program's series includes a digest of the program's answers. So a record
    /// from an earlier check is reused only if the answers are the same.
    pub(super) fn series(&self, protocol: &Protocol, sweeps: &[Sweep]) -> Vec<Series> {
        let mut digests = Vec::new();
        for program in &self.checks.programs {
            let mut digest = Seed::new(protocol.cutoff().unwrap_or(0)).with_text(&program.name);
            for (start, run) in self.starts.iter().zip(program.judgements()) {
                let claim = run.claim.map(|calls| calls.to_string()).unwrap_or_default();
                digest =
                    digest.with_text(&format!("{} {} {claim}", start.square, run.verdict.name()));
            }
            digests.push(digest.bits());
        }
        let mut all_series = Vec::new();
        for sweep in sweeps {
            let mut series = sweep.series(protocol);
            if let Some(program) = sweep.heuristic.checked_sub(protocol.first_program()) {
                series.cache_key += &format!(" program {:016x}", digests[program]);
            }
            all_series.push(series);
        }
        all_series
    }

    /// The time of each program on each board, by series.
    pub(super) fn timings(&self, protocol: &Protocol) -> BTreeMap<usize, Timing> {
        let mut timings = BTreeMap::<usize, Timing>::new();
        for (heuristic, program) in (protocol.first_program()..).zip(&self.checks.programs) {
            for (start, run) in self.starts.iter().zip(&program.runs) {
                let series = protocol.series(start.board, heuristic);
                let timing = timings.entry(series).or_default();
                timing.runs += 1;
                timing.seconds += run.seconds;
            }
        }
        timings
    }
}

fn calls_of(program: &Program, protocol: &Protocol) -> Calls {
    // In a mean, a failure counts as the cutoff. So a failure with no cutoff leaves no mean.
    let never_fails = program.count(Verdict::Valid) == program.runs.len();
    let has_mean = protocol.cutoff().is_some() || never_fails;
    if protocol.backtracks() && program.claims_effort() && has_mean {
        return Calls::Claimed;
    }
    Calls::Unknown
}
