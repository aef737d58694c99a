//! The counts and means of one entrant over some games.

use super::entrant::Play;
use crate::game::search::{Limit, Outcome};
use crate::stats::{self, Interval, Mean};

/// The counts and means of one search, or one program, over some games.
#[derive(Clone, Copy, Debug, Default)]
pub struct Figures {
    runs: u64,
    exhausted: u64,
    /// The nodes expanded in each run for which that number is known.
    expanded: Mean,
    /// The nodes expanded in each game that was won.
    pub expanded_when_solved: Mean,
    /// The turns of each game that was won.
    pub turns: Mean,
    /// The runs that reached the node limit.
    pub out_of_nodes: u64,
    /// The runs that reached the memory limit.
    pub out_of_memory: u64,
    /// The most nodes that a run stored.
    pub most_stored: Option<u64>,
    /// The turns of the games that were won, compared with their optima.
    pub length: ToOptimum,
    /// The heuristic's estimates at the start, compared with the optima.
    pub estimate: ToOptimum,
    /// The measured time of all runs together.
    pub microseconds: u64,
}

/// Compares numbers of turns, such as route lengths or estimates, with the optima of the same
/// games.
#[derive(Clone, Copy, Debug, Default)]
pub struct ToOptimum {
    turns: u64,
    optima: u64,
    games: u64,
    above: u64,
}

impl ToOptimum {
    /// Counts one game, unless either number is unknown.
    pub(super) fn add(&mut self, turns: Option<u32>, optimum: Option<u32>) {
        if let Some((turns, optimum)) = turns.zip(optimum) {
            self.turns += u64::from(turns);
            self.optima += u64::from(optimum);
            self.games += 1;
            if turns > optimum {
                self.above += 1;
            }
        }
    }

    /// The number of games for which both the turns and the optimum are known.
    pub fn games(self) -> u64 {
        self.games
    }

    /// The number of those games in which the turns exceed the optimum.
    pub fn above(self) -> u64 {
        self.above
    }

    /// The sum of the turns divided by the sum of the optima.
    pub fn ratio(self) -> Option<f64> {
        (self.optima > 0).then(|| self.turns as f64 / self.optima as f64)
    }
}

impl Figures {
    /// Counts one run. `optimum` is the fewest turns that win its game, if they are proved.
    pub(super) fn add(&mut self, play: Play, optimum: Option<u32>) {
        self.runs += 1;
        if let Some(nodes) = play.expanded {
            self.expanded.add(nodes, 1);
        }
        match (play.outcome, play.turns) {
            (Some(Outcome::Solved), Some(turns)) => {
                if let Some(nodes) = play.expanded {
                    self.expanded_when_solved.add(nodes, 1);
                }
                self.turns.add(turns.into(), 1);
                self.length.add(Some(turns), optimum);
            }
            (Some(Outcome::Cutoff(Limit::Nodes)), _) => self.out_of_nodes += 1,
            (Some(Outcome::Cutoff(Limit::Memory)), _) => self.out_of_memory += 1,
            (Some(Outcome::Exhausted), _) => self.exhausted += 1,
            _ => {}
        }
        self.estimate.add(play.estimate, optimum);
        self.most_stored = self.most_stored.max(play.stored);
        self.microseconds += play.microseconds;
    }

    /// The mean nodes expanded, if the number is known for every run.
    ///
    /// A run that was cut off counts with the nodes that it had expanded by then.
    pub fn expanded(&self) -> Option<Mean> {
        if self.expanded.weight() != self.runs {
            return None;
        }
        self.expanded.defined()
    }

    /// Whether every win is known to have taken the fewest possible turns.
    pub fn was_always_shortest(&self) -> bool {
        self.length.games == self.solved() && self.length.above == 0
    }

    /// The mean time of a run.
    pub fn mean_seconds(&self) -> Option<f64> {
        (self.runs > 0).then(|| self.microseconds as f64 / 1e6 / self.runs as f64)
    }

    /// The runs that were made.
    pub fn runs(&self) -> u64 {
        self.runs
    }

    /// The games that were won.
    pub fn solved(&self) -> u64 {
        self.turns.weight()
    }

    /// The runs that reached a limit, or in which a program failed.
    pub fn unfinished(&self) -> u64 {
        self.runs - self.solved() - self.exhausted
    }

    /// The games that the search proved impossible to win.
    pub fn exhausted(&self) -> u64 {
        self.exhausted
    }

    /// The share of the games that were won.
    pub fn success_rate(&self) -> Option<f64> {
        (self.runs() > 0).then(|| self.solved() as f64 / self.runs() as f64)
    }

    /// The 95% interval of the success rate.
    pub fn interval(&self) -> Option<Interval> {
        Some(stats::wilson(self.success_rate()?, self.runs() as f64))
    }
}
