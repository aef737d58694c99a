//! What the runner and the store know about an experiment.
//!
//! - A *run* is one search, and its *record* is what the search found.
//! - A *series* is a list of similar runs, such as those of one heuristic on one board.
//! - A *plan* is a list of series. *Plan order* is series by series, and run by run within each.
//! - A *block* is a stretch of consecutive runs that is small enough to hold in memory.

use std::collections::HashSet;
use std::fmt::Debug;
use std::ops::Range;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::input::diagnostic::Diagnostic;

/// The most runs in an experiment.
pub const MAX_RUNS: u64 = 10_000_000_000;

/// The most series in an experiment: boards times heuristics, for tours.
pub const MAX_SERIES: usize = 100_000;

/// The most trials of a run.
pub(crate) const MAX_TRIALS: u64 = 1_000_000_000;

/// Identifies a run within its series. The key does not depend on the rest of the experiment.
pub type RunKey = [u64; 3];

/// Runs that differ only in their [`RunKey`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    /// The text under which the runs are stored. It must describe everything else that their
    /// records depend on, and nothing more: no name and no cutoff.
    pub cache_key: String,
    /// The number of runs.
    pub runs: u64,
    /// A guess at the nanoseconds that one run takes. It is used to divide work and show progress.
    pub cost: u64,
}

/// The runs of an experiment, series by series. The whole list is never held in memory.
pub trait Plan: Sync {
    /// All that is needed, beside its series, to make one run.
    type Run: Send + Sync;

    /// The result of a run. Its fields and their order are part of the stored format.
    type Record: Clone + Debug + Send + Sync + Serialize + DeserializeOwned + 'static;

    /// The word for one run in messages. One run of a plan may be a bundle of the user's runs.
    const NOUN: &'static str = "run";

    /// Whether [`Plan::compute`] keeps every thread busy by itself, and shares work between runs.
    ///
    /// If so, it gets one batch at a time, and a batch is a whole block. A dry run times no runs.
    const USES_EVERY_THREAD: bool = false;

    /// The series, in plan order.
    fn series(&self) -> &[Series];

    /// Some consecutive runs of one series.
    fn runs(&self, series: usize, range: Range<u64>) -> Vec<Self::Run>;

    /// The key under which `run` is stored. No other run of its series may have it.
    fn key(run: &Self::Run) -> RunKey;

    /// The run that an earlier release made in place of `run`, if only some runs have changed
    /// since.
    ///
    /// A report can show the predecessor's record until `run` is made. But `run` still counts as
    /// missing, and is made by the next experiment that needs it.
    fn predecessor(&self, _run: &Self::Run) -> Option<Self::Run> {
        None
    }

    /// Makes a batch of runs, each given with the index of its series.
    ///
    /// Calls `finished` with each run's index in the batch, and its record.
    fn compute(&self, batch: &[(usize, Self::Run)], finished: &mut dyn FnMut(usize, Self::Record));

    /// The most calls that any run is known to have made so far, if runs make calls.
    fn most_calls(&self) -> u64 {
        0
    }

    /// The record that a run would have under this plan's cutoff, if that follows from the `stored`
    /// record. The stored record may have been made under another cutoff.
    fn reuse(&self, stored: Self::Record) -> Option<Self::Record>;

    /// Whether two records, made under any cutoffs, can both be of the same run.
    fn agree(a: Self::Record, b: Self::Record) -> bool;

    /// The number of runs.
    fn run_count(&self) -> u64 {
        self.series().iter().map(|series| series.runs).sum()
    }
}

/// Consecutive runs of one series, with the records that are known.
pub struct RunSlice<P: Plan> {
    /// The index of the series.
    pub series: usize,
    /// The runs, in plan order.
    pub runs: Vec<P::Run>,
    /// The record of each run, or `None` if it has not been made.
    pub records: Vec<Option<P::Record>>,
}

impl<P: Plan> RunSlice<P> {
    /// The runs that have been made, with their records.
    pub fn finished(&self) -> impl Iterator<Item = (&P::Run, P::Record)> {
        let pairs = self.runs.iter().zip(&self.records);
        pairs.filter_map(|(run, record)| Some((run, record.clone()?)))
    }

    /// The runs that have not been made, each with the index of the series.
    pub(super) fn into_missing(self) -> impl Iterator<Item = (usize, P::Run)> {
        self.runs
            .into_iter()
            .zip(self.records)
            .filter(|(_, record)| record.is_none())
            .map(move |(run, _)| (self.series, run))
    }
}

/// A plan's runs, numbered from 0 and cut into blocks that are small enough to hold.
#[derive(Clone, Debug)]
pub struct Blocks {
    /// The number of the first run of each series. A last entry holds the total number of runs.
    firsts: Vec<u64>,
}

impl Blocks {
    /// The most runs in a block.
    pub const RUNS: u64 = 8_192;

    /// The blocks of `plan`.
    pub fn of(plan: &impl Plan) -> Self {
        let mut firsts = vec![0];
        for series in plan.series() {
            firsts.push(firsts[firsts.len() - 1] + series.runs);
        }
        Self { firsts }
    }

    /// The number of runs in all.
    pub fn run_count(&self) -> u64 {
        self.firsts[self.firsts.len() - 1]
    }

    /// The number of blocks.
    pub fn count(&self) -> usize {
        self.run_count().div_ceil(Self::RUNS) as usize
    }

    /// The numbers of the runs in `block`.
    pub fn numbers(&self, block: usize) -> Range<u64> {
        let first = block as u64 * Self::RUNS;
        first..self.run_count().min(first + Self::RUNS)
    }

    /// Splits the run `numbers` at the borders between series.
    ///
    /// Each piece is the index of a series, and a range that counts from that series' first run.
    pub fn split(&self, numbers: Range<u64>) -> impl Iterator<Item = (usize, Range<u64>)> + '_ {
        let Range { start, end } = numbers;
        let first_series = self.firsts.partition_point(|&first| first <= start) - 1;
        (first_series..self.firsts.len() - 1)
            .take_while(move |&series| self.firsts[series] < end)
            .map(move |series| {
                let first = self.firsts[series];
                let next = self.firsts[series + 1];
                (series, start.max(first) - first..end.min(next) - first)
            })
            .filter(|(_, range)| !range.is_empty())
    }
}

/// Whether each series repeats an earlier one, as when two students hand in the same rule.
pub(super) fn repeats(plan: &impl Plan) -> Vec<bool> {
    let mut seen = HashSet::new();
    plan.series()
        .iter()
        .map(|series| !seen.insert((&series.cache_key, series.runs)))
        .collect()
}

/// Refuses an experiment of more than [`MAX_SERIES`] series.
pub(crate) fn check_series_count(count: usize, what: &str) -> Result<(), Diagnostic> {
    if count > MAX_SERIES {
        return Err(Diagnostic::new(format!(
            "there are {count} combinations of {what}, and the limit is {MAX_SERIES}"
        )));
    }
    Ok(())
}

/// Refuses an experiment of more than [`MAX_RUNS`] runs.
pub(crate) fn check_run_count(count: u64) -> Result<(), Diagnostic> {
    if count > MAX_RUNS {
        let message = format!("the experiment exceeds the limit of {MAX_RUNS} runs");
        return Err(Diagnostic::new(message));
    }
    Ok(())
}
