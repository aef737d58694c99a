//! The measure of work that the cutoff applies to.

use std::cell::Cell;

use crate::game::search::Counters;
use crate::game::solution::Progress;

/// This many steps of arithmetic count as one expanded node. They take about as long.
const STEPS_PER_NODE: u64 = 1000;

/// The progress is updated each time this many more nodes are spent.
const NODES_BETWEEN_REPORTS: u64 = 1000;

/// Counts the solver's work against a cutoff.
///
/// The cutoff is in expanded nodes, but most of the solver's work is arithmetic. So each routine
/// reports an estimate of its steps. Unlike time, that count is the same on every machine.
#[derive(Default)]
pub struct Budget {
    steps: Cell<u64>,
    /// The nodes of the exact methods' own trees.
    trees: Cell<Counters>,
    cutoff: u64,
    progress: Option<Progress>,
    next_report: Cell<u64>,
}

impl Budget {
    pub fn new(cutoff: u64) -> Self {
        Self::watched(cutoff, None)
    }

    pub fn watched(cutoff: u64, progress: Option<Progress>) -> Self {
        Self {
            cutoff,
            progress,
            ..Self::default()
        }
    }

    #[inline]
    pub fn spend(&self, steps: usize) {
        self.steps.set(self.steps.get() + steps as u64);
    }

    pub fn spend_nodes(&self, nodes: u64) {
        self.steps.set(self.steps.get() + nodes * STEPS_PER_NODE);
    }

    /// Records the nodes that a search tree has `generated` and `stored`. This spends nothing.
    pub fn note(&self, generated: u64, stored: u64) {
        let mut trees = self.trees.get();
        trees.generated += generated;
        trees.stored = trees.stored.max(stored);
        self.trees.set(trees);
    }

    pub fn counters(&self) -> Counters {
        Counters {
            expanded: self.nodes(),
            ..self.trees.get()
        }
    }

    /// The nodes that the work so far counts as.
    pub fn nodes(&self) -> u64 {
        self.steps.get().div_ceil(STEPS_PER_NODE).min(self.cutoff)
    }

    pub fn nodes_left(&self) -> u64 {
        self.cutoff - self.nodes()
    }

    /// Whether the cutoff is reached. Now and then this also updates the progress.
    pub fn is_spent(&self) -> bool {
        if let Some(progress) = &self.progress
            && self.nodes() >= self.next_report.get()
        {
            self.next_report.set(self.nodes() + NODES_BETWEEN_REPORTS);
            progress.update(|so_far| so_far.counters.expanded = self.nodes());
        }
        self.nodes_left() == 0
    }
}
