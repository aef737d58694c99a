//! The `priced-path` bound: the shortest path through the pawns, with fractions of legs allowed.
//!
//! A route is a chain of *legs* between *targets*, the squares that capture pawns. It takes two
//! legs at each target that it uses, uses a target of every pawn, and enters and leaves every
//! *region* that holds both targets of some pawn. Put a price on each of these duties, and take it
//! off the legs that fulfil the duty: no route can cost less than the prices that it must collect.
//! Linear programming finds the best prices, and their sum falls about 1% short of the optimum.

mod cuts;
mod legs;
mod prices;
mod relaxation;
mod simplex;
mod targets;

use std::cell::Cell;

pub use legs::Leg;
pub use prices::Prices;
pub use relaxation::Relaxation;
pub use simplex::{Basis, Status};
pub use targets::{Target, Targets};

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

fn retain_marked<T>(items: &mut Vec<T>, keep: &[bool]) {
    let mut keep = keep.iter();
    items.retain(|_| keep.next() == Some(&true));
}
