//! The entrants of an experiment, and the result of one entrant on one game.
//!
//! Searches and outside programs report different things. [`Play`] gives both the same form.

use std::fmt;

use crate::game::search::Outcome;
use crate::game::{Heuristic, Search};
use crate::kinds::games::plan::Record;
use crate::kinds::programs::{Checked, Verdict};
use crate::stats::Score;

/// One of the experiment's searches, or an outside program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entrant {
    /// A search of knightlab's.
    Search(Search),
    /// A program that `knightlab check` ran.
    Program {
        /// The program's name in the tables.
        name: String,
        /// Whether the program printed a node count for every game that it won.
        claims_nodes: bool,
    },
}

impl Entrant {
    /// The search, or `None` for a program.
    pub fn search(&self) -> Option<&Search> {
        match self {
            Self::Search(search) => Some(search),
            Self::Program { .. } => None,
        }
    }

    /// The heuristic, if the entrant is A*.
    pub fn heuristic(&self) -> Option<&Heuristic> {
        self.search()?.heuristic()
    }

    /// Whether the entrant is a program that prints node counts. We cannot check those counts.
    pub fn claims_nodes(&self) -> bool {
        matches!(
            self,
            Self::Program {
                claims_nodes: true,
                ..
            }
        )
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Search(search) => search.fmt(out),
            Self::Program { name, .. } => out.pad(name),
        }
    }
}

/// The result of one entrant on one game.
#[derive(Clone, Copy, Debug)]
pub struct Play {
    /// This is `None` if a program failed.
    pub outcome: Option<Outcome>,
    pub turns: Option<u32>,
    pub estimate: Option<u32>,
    pub expanded: Option<u64>,
    pub stored: Option<u64>,
    pub microseconds: u64,
}

impl Play {
    pub fn of_search(record: Record) -> Self {
        Self {
            outcome: Some(record.outcome),
            turns: record.turns,
            estimate: record.estimate,
            expanded: Some(record.counters.expanded),
            stored: Some(record.counters.stored),
            microseconds: record.microseconds,
        }
    }

    /// The result of a program's `run`.
    ///
    /// A program that gives up proves nothing. Giving up counts as a right answer only if a search
    /// has proved that the game `is_unwinnable`.
    pub fn of_program(program: &Entrant, run: &Checked, is_unwinnable: bool) -> Self {
        let outcome = match run.judgement.verdict {
            Verdict::Valid => Some(Outcome::Solved),
            Verdict::NoAnswer if is_unwinnable => Some(Outcome::Exhausted),
            _ => None,
        };
        let counts_nodes = program.claims_nodes() && outcome.is_some();
        Self {
            outcome,
            turns: run.judgement.turns,
            estimate: None,
            expanded: run.judgement.claim.filter(|_| counts_nodes),
            stored: None,
            microseconds: (run.seconds * 1e6) as u64,
        }
    }

    /// Whether the run came to an answer: either routes, or that there are none.
    pub fn is_finished(self) -> bool {
        matches!(self.outcome, Some(Outcome::Solved | Outcome::Exhausted))
    }

    /// The nodes expanded, if the run finished and their number is known.
    pub fn nodes_to_finish(self) -> Option<u64> {
        self.expanded.filter(|_| self.is_finished())
    }

    /// The cost of the run. A run that did not finish loses to every run that did.
    pub fn score(self) -> Score {
        if !self.is_finished() {
            return Score::FAILED;
        }
        self.expanded
            .map_or(Score::SOLVED_AT_UNKNOWN_COST, Score::solved)
    }
}
