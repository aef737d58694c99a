//! How the results vary between move orders, and between trials.
//!
//! Here a *sweep of the starts* is one run from each start, under one move order and in one trial.
//! A published table usually reports a single such sweep.

use std::collections::{BTreeMap, BTreeSet};

use super::Summary;
use crate::board::MoveOrder;
use crate::kinds::tours::plan::{Reduction, Sweep, TourPlan};
use crate::lab::RunSlice;
use crate::stats::{Mean, Spread};
use crate::tour::{Outcome, Record, Search};

/// A published figure is placed among the sweeps of a series only if there are at most this many.
const MOST_SWEEPS: u64 = 1_000_000;

/// With this many random sweeps, a further sweep lies within their range about 95 times in 100.
const FEWEST_SWEEPS: u64 = 40;

/// What the move order does to one heuristic on one board. Orders skipped by symmetry count too.
#[derive(Clone, Debug, PartialEq)]
pub struct OrderFigures {
    /// The index of the series.
    pub series: usize,
    /// Maps a number of failed runs to the number of orders that have that many.
    pub by_failures: BTreeMap<u64, u64>,
    /// The order with the fewest failures, and that number. A tie goes to the least effort, and then
    /// to the first order.
    pub best: (MoveOrder, u64),
    /// The order with the most failures, and that number. A tie goes to the most effort, and then to
    /// the first order.
    pub worst: (MoveOrder, u64),
}

impl OrderFigures {
    /// The number of orders.
    pub fn orders(&self) -> u64 {
        self.by_failures.values().sum()
    }

    /// The number of orders under which some run fails.
    pub fn failing(&self) -> u64 {
        self.by_failures.range(1..).map(|(_, orders)| orders).sum()
    }
}

/// The two figures of Wildenberg's table, over all sweeps of one series.
pub struct Spreads {
    pub failures: Option<Spread>,
    pub mean_calls: Option<Spread>,
}

/// The calls of some runs.
#[derive(Clone, Copy, Default)]
struct Sums {
    solved: Mean,
    failed: Mean,
}

impl Sums {
    fn add(&mut self, record: Record, weight: u64) {
        match record.outcome {
            Outcome::Solved => self.solved.add(record.calls, weight),
            _ => self.failed.add(record.calls, weight),
        }
    }
}

/// Makes the [`OrderFigures`] and the [`Spreads`] of each series.
pub struct SweepsBuilder<'a> {
    summary: &'a Summary<'a>,
    /// The series with a published figure that can be placed among their sweeps.
    placed: BTreeSet<usize>,
    /// The number of runs so far in the current series.
    read: u64,
    /// The sums of the current series, for each move order and for each sweep.
    by_order: Vec<Sums>,
    by_sweep: Vec<Sums>,
    orders: Vec<OrderFigures>,
    spreads: BTreeMap<usize, Spreads>,
}

impl<'a> SweepsBuilder<'a> {
    pub fn new(summary: &'a Summary<'a>) -> Self {
        let mut placed = BTreeSet::new();
        for published in &summary.plan().published {
            let series = summary.series(published.board, published.heuristic);
            let sweep = summary.sweep(series);
            let figures = &summary.figures()[series];
            let fewest = if sweep.has_chance() { FEWEST_SWEEPS } else { 2 };
            // If one run stands for up to eight starts, our sweeps vary more than full sweeps do.
            if !matches!(sweep.reduction(), Reduction::Starts(_))
                && (fewest..=MOST_SWEEPS).contains(&figures.sweeps)
                && figures.starts() > 1
            {
                placed.insert(series);
            }
        }
        Self {
            summary,
            placed,
            read: 0,
            by_order: Vec::new(),
            by_sweep: Vec::new(),
            orders: Vec::new(),
            spreads: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, slice: &RunSlice<TourPlan>) {
        let sweep = self.summary.sweep(slice.series);
        let orders = sweep.orders().len();
        let trials = sweep.trials() as usize;
        let is_placed = self.placed.contains(&slice.series);
        if orders == 1 && !is_placed {
            return;
        }
        self.by_order.resize(orders, Sums::default());
        if is_placed {
            self.by_sweep.resize(orders * trials, Sums::default());
        }
        let runs_per_order = sweep.run_count() / orders as u64;
        let order_weight = sweep.reduction().order_weight();
        for (planned, record) in slice.finished() {
            let order = (self.read / runs_per_order) as usize;
            let weight = u64::from(planned.weight) / order_weight;
            self.by_order[order].add(record, weight);
            if is_placed {
                self.by_sweep[order * trials + planned.run.trial as usize - 1].add(record, weight);
            }
            self.read += 1;
        }
        if self.read == sweep.run_count() {
            self.close(slice.series, sweep);
        }
    }

    fn close(&mut self, series: usize, sweep: &Sweep) {
        if self.by_order.len() > 1 && !sweep.setup().heuristic().shuffles_ties() {
            self.orders
                .push(order_figures(series, sweep, &self.by_order));
        }
        let spread = |figure: fn(&Sums) -> Option<f64>| {
            Spread::new(self.by_sweep.iter().filter_map(figure).collect())
        };
        let spreads = Spreads {
            failures: spread(|sums| Some(sums.failed.weight() as f64)),
            mean_calls: spread(|sums| sums.solved.value()),
        };
        self.spreads.insert(series, spreads);
        self.read = 0;
        self.by_order.clear();
        self.by_sweep.clear();
    }

    pub fn finish(self) -> (Vec<OrderFigures>, BTreeMap<usize, Spreads>) {
        (self.orders, self.spreads)
    }
}

fn order_figures(series: usize, sweep: &Sweep, by_order: &[Sums]) -> OrderFigures {
    // The images of an order sweep the images of the starts, and so fail exactly as often.
    let mut by_failures = BTreeMap::new();
    for sums in by_order {
        *by_failures.entry(sums.failed.weight()).or_default() += sweep.reduction().order_weight();
    }
    // Lower is better. A greedy walk that makes more calls got further, so there more is better.
    let badness = |index: usize| {
        let Sums { solved, failed } = by_order[index];
        let calls = solved.pooled(failed).value().unwrap_or_default();
        let is_greedy = sweep.setup().search() == Search::Greedy;
        (failed.weight(), if is_greedy { -calls } else { calls })
    };
    let mut best = 0;
    let mut worst = 0;
    for index in 1..by_order.len() {
        if badness(index) < badness(best) {
            best = index;
        }
        if badness(index) > badness(worst) {
            worst = index;
        }
    }
    OrderFigures {
        series,
        by_failures,
        best: (sweep.orders()[best], badness(best).0),
        worst: (sweep.orders()[worst], badness(worst).0),
    }
}
