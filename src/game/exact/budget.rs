//! The measure of work that the cutoff applies to.

use std::cell::Cell;

/// So many steps of arithmetic count as one expanded node. They take about as long.
const STEPS_PER_NODE: u64 = 1000;

/// Counts work that expands no nodes against a cutoff, in a way that every machine agrees on.
pub struct Budget {
    steps: Cell<u64>,
    cutoff: u64,
}

impl Budget {
    pub fn new(cutoff: u64) -> Self {
        let steps = Cell::new(0);
        Self { steps, cutoff }
    }

    #[inline]
    pub fn spend(&self, steps: usize) {
        self.steps.set(self.steps.get() + steps as u64);
    }

    pub fn spend_nodes(&self, nodes: u64) {
        self.steps.set(self.steps.get() + nodes * STEPS_PER_NODE);
    }

    /// The nodes that the work so far counts as.
    pub fn nodes(&self) -> u64 {
        self.steps.get().div_ceil(STEPS_PER_NODE).min(self.cutoff)
    }

    pub fn nodes_left(&self) -> u64 {
        self.cutoff - self.nodes()
    }

    pub fn is_spent(&self) -> bool {
        self.nodes_left() == 0
    }
}
