//! What a tour experiment shows, as plain data. Each column of its CSV files is declared here.

use std::ops::Not;

use serde::Serialize;

use super::analysis::{Basis, Claim, Details, Failures, Figures, Ratios, Standing, Study, Summary};
use super::plan::Calls;
#[cfg(feature = "report")]
use super::plan::Sweep;
use super::seconds::Timed;
use super::sentences;
use crate::render::table::{Cell, columns, format};
use crate::stats::{Interval, Mean, Pair, Place, Ratio, SignTest, Verdicts};

/// What a tour experiment shows. A figure that is undefined is absent, never 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Results {
    /// A row for each board and each heuristic that is run on it, in plan order.
    pub summary: Vec<Row>,
    /// The heuristics over all finished boards, best first. This field and the next two are empty
    /// if only a summary was asked for.
    pub ranking: Vec<Ranked>,
    /// Every pair of heuristics, in the order of the ranking.
    pub comparisons: Vec<Compared>,
    /// The findings, the most important first.
    pub findings: Vec<Finding>,
    /// The figures of each series, in plan order.
    #[serde(skip)]
    pub(super) figures: Vec<Figures>,
    #[serde(skip)]
    pub(super) details: Details,
    #[serde(skip)]
    pub(super) seconds: Vec<Timed>,
}

/// Something that the runs show.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    /// What the finding says.
    #[serde(flatten)]
    pub claim: Claim,
    /// Whether the finding rests on a census or on a sample.
    pub basis: Basis,
    /// The finding in a sentence or two.
    pub text: String,
}

impl Results {
    /// The results that need only the first pass over the runs.
    pub(super) fn of_summary(summary: &Summary, seconds: Vec<Timed>) -> Self {
        let mut rows = Vec::new();
        for (series, sweep) in summary.plan().planned_sweeps() {
            let figures = &summary.figures()[series];
            let backtracking = figures
                .with_calls()
                .filter(|_| summary.protocol().backtracks());
            rows.push(Row::new(
                summary,
                sweep.board,
                sweep.heuristic,
                figures,
                backtracking,
            ));
        }
        Self {
            summary: rows,
            figures: summary.figures().to_vec(),
            seconds,
            ..Self::default()
        }
    }

    /// Adds everything that the second pass over the runs found.
    pub(super) fn with_study(mut self, study: Study) -> Self {
        let summary = study.summary;
        let backtracks = summary.protocol().backtracks();
        for &place in &study.details.ranking.places {
            let standing = &study.standings[place.entrant];
            let calls = summary.protocol().calls(place.entrant);
            self.ranking
                .push(Ranked::new(&study, place, standing, backtracks, calls));
        }
        for &pair in &study.details.ranking.pairs {
            self.comparisons.push(Compared::new(summary, pair));
        }
        for observation in study.observations() {
            self.findings.push(Finding {
                text: sentences::sentence(summary, &observation),
                claim: observation.claim,
                basis: observation.basis,
            });
        }
        self.details = study.details;
        self
    }
}

columns! {
    /// What one heuristic did on one board. Mirror images that were skipped are counted too.
    pub struct Row(summary: &Summary, board: usize, heuristic: usize, figures: &Figures, backtracking: Option<&Figures>) {
        /// The board, with its piece if there are several.
        board: String = summary.board_name(board) => format::text;
        /// The heuristic's name.
        heuristic: String = summary.heuristic_name(heuristic) => format::text;
        /// The number of runs.
        runs: u64 = figures.runs() => format::count;
        /// The runs that found a tour.
        solved: u64 = figures.solved.weight() => format::count;
        /// The runs that found no tour.
        failures: u64 = figures.failed.weight() => format::count;
        /// The share of the runs that found a tour.
        success_rate: Option<f64> = figures.success_rate() => format::share;
        /// The 95% interval of that share, where there is chance.
        interval as [ci_low, ci_high]: Option<Interval> = figures.interval() => format::ends;
        /// The mean calls of the solved runs: Wildenberg's average.
        mean_calls: Option<Mean> = figures.with_calls().and_then(|runs| runs.solved.defined()) => format::mean;
        /// Backtracking: the mean calls of all runs. A run that was cut off counts with the
        /// calls that it made.
        capped_mean_calls: Option<Mean> = backtracking.and_then(|runs| runs.capped().defined()) => format::mean;
        /// Backtracking: the lowest cutoff that would solve half of the runs. It is empty if more
        /// than half fail.
        median_calls: Option<u64> = backtracking.and_then(|runs| runs.median_calls) => format::count;
        /// Backtracking: the most calls of a solved run.
        max_calls: Option<u64> = backtracking.and_then(|runs| runs.max_calls) => format::count;
        /// Backtracking: the mean number of moves that a solved run took back.
        mean_backtracks: Option<Mean> = backtracking.and_then(|runs| runs.counted()?.backtracks().defined()) => format::mean;
        /// Backtracking: the share of the runs that found a tour without taking a move back.
        no_backtracking_rate: Option<f64> = backtracking.and_then(|runs| runs.counted()?.share(runs.without_backtracking)) => format::share;
        /// Backtracking: the runs that showed that no tour starts on their square.
        exhausted: Option<u64> = backtracking.and_then(Figures::counted).map(|runs| runs.exhausted) => format::count;
        /// Greedy: the mean number of squares that a failed walk visited.
        mean_visited_when_stuck: Option<Mean> = figures.counted().filter(|_| backtracking.is_none()).and_then(|runs| runs.failed.defined()) => format::mean;
        /// The mean failures of a sweep. A sweep is one run from each start.
        failures_per_sweep: Option<f64> = figures.failures_per_sweep() => format::real;
        /// The runs that were really made, without skipped mirror images.
        runs_made: u64 = figures.made => format::count;
        /// The runs that have yet to be made, without skipped mirror images.
        runs_missing: u64 = figures.missing => format::count;
        /// The rows of the board.
        rows: u32 = summary.protocol().boards[board].rows() => format::plain;
        /// The columns of the board.
        cols: u32 = summary.protocol().boards[board].cols() => format::plain;
        /// The share of the runs that found no tour.
        failure_rate: Option<f64> = figures.share(figures.failed.weight()) => format::real;
        /// The 95% interval of that share, where there is chance.
        failure_interval as [failure_low, failure_high]: Option<Interval> = figures.failure_interval() => exact_ends;
        /// Only after `check`: whether the calls are a program's own claim.
        #[serde(skip_serializing_if = "Not::not")]
        calls_claimed: bool = figures.calls == Calls::Claimed => format::plain;
    }
}

columns! {
    /// One heuristic's place over all finished boards. Each start of each board has the same weight.
    pub struct Ranked(study: &Study, place: Place, standing: &Standing, backtracks: bool, calls: Calls) {
        /// Its place, from 1. Heuristics that tie share the better place.
        rank: usize = place.rank => format::plain;
        /// Its name.
        heuristic: String = study.summary.heuristic_name(place.entrant) => format::text;
        /// The share of the starts that it solved.
        success_rate: f64 = standing.success_rate => format::share;
        /// The 95% interval of that share, where there is chance.
        interval as [ci_low, ci_high]: Option<Interval> = standing.interval => format::ends;
        /// Its mean failures in a sweep. A sweep is one run from each start of each board.
        failures_per_sweep: f64 = standing.failures_per_sweep => format::real;
        /// Backtracking: its mean calls. A run that was cut off counts with the calls that it made.
        capped_mean_calls: Option<Mean> = standing.capped_mean => format::mean;
        /// Backtracking: the share of the starts that it solved without taking a move back.
        no_backtracking_rate: Option<f64> = (backtracks && calls == Calls::Counted).then_some(standing.without_backtracking) => format::share;
        /// Greedy: the mean share of the board that a walk visited.
        mean_share_visited: Option<f64> = (!backtracks && calls == Calls::Counted).then_some(standing.visited) => format::share;
        /// The boards that the ranking covers.
        boards: usize = study.summary.pooled_boards().count() => format::plain;
        /// The boards that the ranking lacks because they are unfinished.
        boards_unfinished: usize = study.summary.unfinished_boards() => format::plain;
        /// Its keys. A program has none.
        keys: String = keys_of(study.summary, place.entrant) => format::text;
        /// In ranking.csv a broken rule has a row with no rank, and this says what is wrong with it.
        /// For a program, this says where its calls come from.
        #[serde(skip)]
        note: Option<String> = note_on(calls) => format::text;
        /// Its failed runs, and all its runs. A census includes the mirror images that were skipped.
        /// A sample does not.
        failures as [failures, runs]: Failures = standing.failures => failure_counts;
        /// Its failure rate and the geometric mean of its calls, divided by the baseline's. Each ratio has
        /// its 95% interval where there is chance.
        to_baseline as [failure_ratio, failure_ratio_low, failure_ratio_high, calls_ratio, calls_ratio_low, calls_ratio_high]:
            Option<Ratios> = standing.to_baseline => ratios;
        /// Whether chance could explain its lead over the next rank. The report gives such a rank a star.
        may_lead_by_chance: bool = study.may_lead_by_chance(place) => format::plain;
        /// Whether the calls are a program's own claim.
        #[serde(skip_serializing_if = "Not::not")]
        calls_claimed as []: bool = calls == Calls::Claimed => format::none;
    }
}

columns! {
    /// Two heuristics, run against run on the same boards and starts.
    pub struct Compared(summary: &Summary, pair: Pair) {
        /// The better ranked heuristic.
        heuristic: String = summary.heuristic_name(pair.first) => format::text;
        /// The other heuristic.
        against: String = summary.heuristic_name(pair.second) => format::text;
        /// The results of `heuristic`, over every start and trial. A pair of runs is undecided if both fail,
        /// or if both find a tour and one is by a program that printed no calls.
        #[serde(flatten)]
        verdicts as [wins, ties, losses, undecided]: Verdicts = pair.verdicts => format::verdicts;
        /// The sign test, where there is chance: its wins and losses, and its p-value before and after
        /// Holm's correction. A p-value below 1e-300 is written as 1e-300.
        test as [tested_wins, tested_losses, p, p_holm]: Option<SignTest> = pair.test => sign_test;
    }
}

#[cfg(feature = "report")]
columns! {
    /// The greedy walks of one heuristic on one board that had a given length.
    pub struct WalkLengths(summary: &Summary, sweep: &Sweep, outcome: &str, lengths: (u64, u64), walks: u64) {
        /// The board.
        board: String = summary.board_name(sweep.board) => format::text;
        /// The heuristic's name.
        heuristic: String = summary.heuristic_name(sweep.heuristic) => format::text;
        /// `stuck` or `solved`.
        outcome: String = outcome.to_owned() => format::text;
        /// The fewest squares that these walks visited.
        min_length: u64 = lengths.0 => format::count;
        /// The most squares. It differs from `min_length` only if a row combines several lengths,
        /// to keep the file near 60,000 rows.
        max_length: u64 = lengths.1 => format::count;
        /// The number of walks, including the mirror images that were skipped.
        walks: u64 = walks => format::count;
        /// The rows of the board.
        rows: u32 = sweep.board().rows() => format::plain;
        /// The columns of the board.
        cols: u32 = sweep.board().cols() => format::plain;
    }
}

fn keys_of(summary: &Summary, heuristic: usize) -> String {
    let protocol = summary.protocol();
    if protocol.is_program(heuristic) {
        return String::new();
    }
    protocol.heuristics[heuristic].heuristic.to_string()
}

fn note_on(calls: Calls) -> Option<String> {
    match calls {
        Calls::Counted => None,
        Calls::Claimed => Some("a program: the calls are its own claim".to_owned()),
        Calls::Unknown => Some("a program: only its failures count".to_owned()),
    }
}

fn exact_ends(interval: Option<Interval>) -> [Cell; 2] {
    format::each_end(interval, format::real)
}

fn failure_counts(failures: Failures) -> [Cell; 2] {
    [failures.count, failures.runs].map(Cell::count)
}

fn ratios(ratios: Option<Ratios>) -> Vec<Cell> {
    let failures = ratios.and_then(|ratios| ratios.failures);
    let calls = ratios.and_then(|ratios| ratios.geometric_mean_calls);
    [ratio(failures), ratio(calls)].concat()
}

/// A ratio, and the ends of its interval.
fn ratio(ratio: Option<Ratio>) -> [Cell; 3] {
    let [low, high] = exact_ends(ratio.and_then(|ratio| ratio.interval));
    [format::real(ratio.map(|ratio| ratio.value)), low, high]
}

fn sign_test(test: Option<SignTest>) -> [Cell; 4] {
    [
        format::count(test.map(|test| test.sample.wins)),
        format::count(test.map(|test| test.sample.losses)),
        format::p_value(test.map(|test| test.p)),
        format::p_value(test.map(|test| test.corrected_p)),
    ]
}
