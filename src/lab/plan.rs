//! What the runner and the store know of an experiment: batches of runs in, their records out.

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

/// What tells apart the runs of a series, whatever else the experiment holds.
pub type RunKey = [u64; 3];

/// Runs that differ only in their [`RunKey`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    /// All else that their records depend on, and nothing more: no name and no cutoff.
    /// Runs are stored under this text.
    pub cache_key: String,
    /// How many there are.
    pub runs: u64,
    /// A guess at the nanoseconds that one takes, by which work is divided and progress shown.
    pub cost: u64,
}

/// A list of runs, series by series, that is never held in memory.
pub trait Plan: Sync {
    /// All that is needed, beside its series, to make one run.
    type Run: Send + Sync;

    /// What comes of a run. Its fields and their order are part of the stored format.
    type Record: Clone + Debug + Send + Sync + Serialize + DeserializeOwned + 'static;

    /// What a user calls one of its runs, which may be a bundle of theirs.
    const NOUN: &'static str = "run";

    /// Whether [`Plan::compute`] keeps every thread busy by itself, and shares work between runs.
    ///
    /// It then gets one batch at a time, with as many runs as a block has. No run is made as a sample.
    const USES_EVERY_THREAD: bool = false;

    /// The series, in plan order.
    fn series(&self) -> &[Series];

    /// Some consecutive runs of one series.
    fn runs(&self, series: usize, range: Range<u64>) -> Vec<Self::Run>;

    /// The key under which `run` is stored. No other run of its series may have it.
    fn key(run: &Self::Run) -> RunKey;

    /// What an earlier release made in place of `run`, if only some runs have changed since.
    ///
    /// Its record can stand in a report until `run` is made, but never answers for it.
    fn predecessor(&self, _run: &Self::Run) -> Option<Self::Run> {
        None
    }

    /// Makes runs, each given with its series, and hands over each record with its run's index.
    fn compute(&self, batch: &[(usize, Self::Run)], finished: &mut dyn FnMut(usize, Self::Record));

    /// The most calls that any run is known to have made so far, if runs make calls.
    fn most_calls(&self) -> u64 {
        0
    }

    /// The record of a run under this plan's cutoff, if one stored under any cutoff settles it.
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
        let pairs = self.runs.into_iter().zip(self.records);
        pairs.filter_map(move |(run, record)| record.is_none().then_some((self.series, run)))
    }
}

/// A plan's runs, numbered from 0 and cut into blocks that are small enough to hold.
#[derive(Clone, Debug)]
pub struct Blocks {
    /// The number of each series' first run, and then the number of runs.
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

    /// Each series that has runs among `numbers`, with the range of its own runs that they are.
    pub fn split(&self, numbers: Range<u64>) -> impl Iterator<Item = (usize, Range<u64>)> + '_ {
        let Range { start, end } = numbers;
        let first_series = self.firsts.partition_point(|&first| first <= start) - 1;
        (self.firsts.windows(2).enumerate().skip(first_series))
            .take_while(move |(_, bounds)| bounds[0] < end)
            .map(move |(series, bounds)| {
                (
                    series,
                    start.max(bounds[0]) - bounds[0]..end.min(bounds[1]) - bounds[0],
                )
            })
            .filter(|(_, range)| !range.is_empty())
    }
}

/// Whether each series repeats an earlier one, as when two students hand in the same rule.
pub(super) fn repeats(plan: &impl Plan) -> Vec<bool> {
    let mut seen = HashSet::new();
    let series = plan.series().iter();
    series
        .map(|own| !seen.insert((&own.cache_key, own.runs)))
        .collect()
}

/// Refuses an experiment of more than [`MAX_SERIES`] series.
pub(crate) fn check_series_count(count: usize, what: &str) -> Result<(), Diagnostic> {
    match count {
        ..=MAX_SERIES => Ok(()),
        _ => Err(Diagnostic::new(format!(
            "there are {count} combinations of {what}, and the limit is {MAX_SERIES}"
        ))),
    }
}

/// Refuses an experiment of more than [`MAX_RUNS`] runs.
pub(crate) fn check_run_count(count: u64) -> Result<(), Diagnostic> {
    match count {
        ..=MAX_RUNS => Ok(()),
        _ => Err(Diagnostic::new(format!(
            "the experiment passes the limit of {MAX_RUNS} runs"
        ))),
    }
}
