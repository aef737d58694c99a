//! The distribution of the calls on one board, and the restart that would suit it best.
//!
//! Suppose that a search restarts after every `t` calls. Its mean calls can be estimated from the
//! runs without restarts, by the formula of Luby, Sinclair and Zuckerman:
//!
//! ```text
//! mean of min(calls, t) / share of the runs that end within t calls
//! ```
//!
//! A restart keeps its start and its move order, so the formula is applied to each pair separately.

use std::collections::BTreeMap;

use super::Summary;
use super::curves::round_numbers;
use crate::kinds::tours::plan::{Calls, Starts, Sweep, TourPlan};
use crate::lab::RunSlice;
use crate::tour::{Outcome, Record, Restart};

/// Fewer trials from each start say too little about restarts.
const FEWEST_TRIALS: u32 = 20;

/// A restart after `t` calls is considered only if this many trials from every start end within
/// `t`. The hardest start decides the mean. With fewer trials, its estimate can be several times
/// too low.
const FEWEST_ENDED: f64 = 10.0;

/// The runs of one heuristic on one board.
#[derive(Clone, Debug, PartialEq)]
pub struct Tail {
    /// The survival function: rising numbers of calls, each with the share of runs that need more.
    pub survival: Vec<(u64, f64)>,
    /// The best restart that the runs show, if the heuristic could use one.
    pub restart: Option<BestRestart>,
}

/// The restart that would give the fewest calls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BestRestart {
    /// The calls of one attempt.
    pub after: u64,
    /// The mean calls that a run would then take, as an estimate.
    pub mean_calls: f64,
    /// Whether a shorter restart might be better, which the runs are too few to judge.
    pub may_be_too_long: bool,
}

/// The runs in one bin of a histogram, and the sum of their calls.
#[derive(Clone, Copy, Default)]
struct Ended {
    runs: f64,
    calls: f64,
}

/// The histograms of one series. Each limit is the upper end of a bin, and one more bin holds the
/// runs that did not end.
struct Histograms {
    limits: Vec<u64>,
    /// The weight of all runs in each bin.
    weights: Vec<u64>,
    /// The trials of the current start in each bin.
    trials: Vec<Ended>,
    /// For each limit, the sum over all starts of the mean calls with that restart. It is infinite
    /// if too few trials from some start end within the limit.
    restarted_calls: Vec<f64>,
    /// The total weight of the starts in `restarted_calls`.
    starts: f64,
}

/// Makes the [`Tail`] of each finished series on the chosen [`boards`].
pub struct TailsBuilder<'a> {
    plan: &'a TourPlan,
    sums: BTreeMap<usize, Histograms>,
}

impl<'a> TailsBuilder<'a> {
    pub fn new(summary: &Summary<'a>) -> Self {
        let mut sums = BTreeMap::new();
        for board in boards(summary) {
            for heuristic in 0..summary.protocol().heuristics.len() {
                let figures = summary.of(board, heuristic);
                if figures.is_whole() && figures.calls != Calls::Unknown {
                    let cutoff = summary.protocol().search.cutoff();
                    let limits = round_numbers(figures.squares.min(cutoff), cutoff);
                    sums.insert(summary.series(board, heuristic), Histograms::new(limits));
                }
            }
        }
        let plan = summary.plan();
        Self { plan, sums }
    }

    pub fn add(&mut self, slice: &RunSlice<TourPlan>) {
        let Some(sums) = self.sums.get_mut(&slice.series) else {
            return;
        };
        let sweep = &self.plan.sweeps()[slice.series];
        let can_restart = can_restart(self.plan, sweep);
        for (planned, record) in slice.finished() {
            sums.add(record, planned.weight);
            if can_restart && planned.run.trial == sweep.trials() {
                sums.close_start(planned.weight);
            }
        }
    }

    /// The tail of each series that has one.
    pub fn finish(self) -> BTreeMap<usize, Tail> {
        self.sums
            .into_iter()
            .map(|(series, sums)| (series, sums.tail()))
            .collect()
    }
}

/// The boards that the user chose, or else the largest on which some run backtracked to a tour.
pub fn boards(summary: &Summary) -> Vec<usize> {
    if !summary.protocol().backtracks() {
        return Vec::new();
    }
    let chosen = &summary.plan().figures.survival_boards;
    if !chosen.is_empty() {
        return chosen.clone();
    }
    let boards = &summary.protocol().boards;
    let largest = (0..boards.len())
        .filter(|&board| {
            summary
                .on_board(board)
                .any(|figures| figures.is_whole() && figures.max_calls > Some(figures.squares))
        })
        .max_by_key(|&board| boards[board].square_count());
    Vec::from_iter(largest)
}

/// Whether the runs of `sweep` can predict the effect of restarts. The trials from a start must
/// behave like the attempts of a restarted search, and there must be enough of them.
fn can_restart(plan: &TourPlan, sweep: &Sweep) -> bool {
    let heuristic = sweep.setup().heuristic();
    heuristic.is_random()
        && heuristic.restart() == Restart::Never
        && plan.protocol().starts != Starts::Random
        && sweep.trials() >= FEWEST_TRIALS
}

impl Histograms {
    fn new(limits: Vec<u64>) -> Self {
        Self {
            weights: vec![0; limits.len() + 1],
            trials: vec![Ended::default(); limits.len() + 1],
            restarted_calls: vec![0.0; limits.len()],
            starts: 0.0,
            limits,
        }
    }

    fn add(&mut self, record: Record, weight: u32) {
        let index = match record.outcome {
            Outcome::Solved | Outcome::Exhausted => {
                self.limits.partition_point(|limit| *limit < record.calls)
            }
            Outcome::Cutoff | Outcome::Stuck => self.limits.len(),
        };
        self.weights[index] += u64::from(weight);
        self.trials[index].runs += 1.0;
        self.trials[index].calls += record.calls as f64;
    }

    /// Adds the estimates for the current start, which stands for `weight` starts.
    fn close_start(&mut self, weight: u32) {
        let trials: f64 = self.trials.iter().map(|ended| ended.runs).sum();
        let mut within = Ended::default();
        for (index, &limit) in self.limits.iter().enumerate() {
            within.runs += self.trials[index].runs;
            within.calls += self.trials[index].calls;
            let spent = within.calls + (trials - within.runs) * limit as f64;
            self.restarted_calls[index] += if within.runs >= FEWEST_ENDED {
                f64::from(weight) * spent / within.runs
            } else {
                f64::INFINITY
            };
        }
        self.starts += f64::from(weight);
        self.trials.fill(Ended::default());
    }

    fn tail(self) -> Tail {
        let all: u64 = self.weights.iter().sum();
        let mut left = all;
        let mut survival = Vec::new();
        for (&limit, weight) in self.limits.iter().zip(&self.weights) {
            left -= weight;
            survival.push((limit, left as f64 / all as f64));
            if left == 0 {
                break;
            }
        }
        let restart = self.best_restart();
        Tail { survival, restart }
    }

    fn best_restart(&self) -> Option<BestRestart> {
        let calls = &self.restarted_calls;
        let shortest = calls.iter().position(|calls| calls.is_finite())?;
        let best = (shortest..calls.len()).min_by(|&a, &b| calls[a].total_cmp(&calls[b]))?;
        (self.starts > 0.0).then(|| BestRestart {
            after: self.limits[best],
            mean_calls: calls[best] / self.starts,
            may_be_too_long: shortest > 0 && best == shortest,
        })
    }
}
