//! The results of a tuning experiment, as plain data, and the columns of its two CSV files.

use serde::Serialize;

use super::analysis::{self, Comparison};
use super::grammar;
use super::heat::Tally;
use super::plan::TunePlan;
use super::race::{Candidate, History};
use super::testing::TestResult;
use crate::render::table::{Cell, columns, format};
use crate::render::words::Progress;
use crate::stats::Interval;

/// What a tuning experiment shows.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Results {
    /// The keys of the best rule, once it has been tested.
    pub winner: Option<String>,
    /// The winner, called `best`, and then each baseline, on the test boards.
    pub summary: Vec<Tested>,
    /// The winner against each baseline.
    pub comparisons: Vec<Comparison>,
    /// For each race, the runs made up to its end, and the rule that led then.
    pub progress: Vec<(u64, Entry)>,
    /// The rules that no shorter rule beat, shortest first.
    pub best_by_length: Vec<Entry>,
    /// The number of rules that were tried.
    pub candidates: usize,
    /// The number of runs on the choosing boards.
    pub runs: u64,
    /// Every rule that was tried.
    #[serde(skip)]
    pub(super) tried: Vec<Entry>,
}

columns! {
    /// One rule on the test boards.
    pub struct Tested(name: &str, keys: String, test: &TestResult, comparison: Option<&Comparison>) {
        /// The rule's name. The winner is called `best`.
        heuristic: String = name.to_owned() => format::text;
        /// The number of runs, and the number that failed.
        #[serde(flatten)]
        tally as [runs, failures]: Tally = test.tally => counts;
        /// The share of the runs that fail. Every board has the same weight.
        failure_rate: f64 = test.failures.share => format::share;
        /// The 95% interval of that share. It is absent if the share is exact, because the rule ran
        /// once on every instance.
        interval as [ci_low, ci_high]: Option<Interval> = test.failures.interval() => format::ends;
        /// The mean calls of all runs, including failures. Every board has the same weight.
        capped_mean_calls: f64 = test.capped_mean_calls => |calls| Cell::decimal(calls, 2);
        /// The winner's failure rate divided by this baseline's, and the 95% interval of that
        /// ratio.
        #[serde(skip)]
        comparison as [ratio, ratio_low, ratio_high]: Option<Comparison> = comparison.cloned() => ratio;
        /// The rule's keys.
        keys: String = keys => format::text;
    }
}

columns! {
    /// One rule on `boards`. These figures were used to choose the winner, so those of the best
    /// rules are probably too good.
    pub struct Entry(candidate: &Candidate) {
        /// The race in which the rule first ran.
        race: usize = candidate.race => format::plain;
        /// How many numbers, variables and operations the rule's keys have.
        length: usize = grammar::length(&candidate.rule) => format::plain;
        /// The number of runs in all races, and the number that failed.
        #[serde(flatten)]
        tally as [runs, failures]: Tally = candidate.tally => counts;
        /// The share of the runs that failed.
        failure_rate: f64 = candidate.tally.failure_rate() => format::share;
        /// The mean calls of all runs, including failures.
        capped_mean_calls: f64 = candidate.tally.capped_mean_calls() => |calls| Cell::decimal(calls, 2);
        /// The rule's keys.
        keys: String = candidate.rule.to_string() => format::text;
    }
}

fn counts(tally: Tally) -> [Cell; 2] {
    [tally.runs, tally.failures].map(Cell::count)
}

fn ratio(comparison: Option<Comparison>) -> [Cell; 3] {
    let Some(comparison) = comparison else {
        return [None; 3].map(format::ratio);
    };
    let [low, high] = format::each_end(comparison.interval, format::ratio);
    [format::ratio(comparison.failure_ratio), low, high]
}

impl Results {
    pub(super) fn new(plan: &TunePlan, history: &History) -> Self {
        let mut progress = Vec::new();
        for race in &history.races {
            progress.push((race.spent, Entry::new(&history.candidates[race.leader])));
        }
        let mut winner = None;
        let mut summary = Vec::new();
        let mut comparisons = Vec::new();
        if let Some(tests) = &history.test
            && let Some((_, leader)) = progress.last()
        {
            winner = Some(leader.keys.clone());
            summary.push(Tested::new("best", leader.keys.clone(), &tests[0], None));
            for (baseline, test) in plan.testing.protocol().heuristics.iter().zip(&tests[1..]) {
                let keys = baseline.heuristic.to_string();
                let comparison =
                    Comparison::new(&baseline.name, &tests[0], test, plan.backtracks());
                summary.push(Tested::new(&baseline.name, keys, test, Some(&comparison)));
                comparisons.push(comparison);
            }
        }
        let best = analysis::best_by_length(history, plan.backtracks());
        let mut tried = Vec::new();
        for candidate in &history.candidates {
            if candidate.tally.runs > 0 {
                tried.push(Entry::new(candidate));
            }
        }
        Self {
            winner,
            summary,
            comparisons,
            progress,
            best_by_length: best.into_iter().map(Entry::new).collect(),
            candidates: tried.len(),
            runs: history.spent,
            tried,
        }
    }

    /// Whether the winner has been chosen and tested.
    pub fn is_finished(&self) -> bool {
        self.winner.is_some()
    }

    /// Whether some rule has exact figures on the test boards.
    pub fn has_census(&self) -> bool {
        self.summary.iter().any(|tested| tested.interval.is_none())
    }

    /// The runs that have been made, and the most runs that `plan` still needs.
    pub(super) fn progress_within(&self, plan: &TunePlan) -> Progress {
        let test_runs = plan.test_runs * (1 + plan.testing.protocol().heuristics.len() as u64);
        let missing = if self.is_finished() {
            0
        } else {
            plan.budget.saturating_sub(self.runs) + test_runs
        };
        Progress {
            made: self.runs,
            missing,
        }
    }
}
