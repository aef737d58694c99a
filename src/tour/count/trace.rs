//! Finds the cycle that has a given number. This is known as unranking.
//!
//! The ways of a state are the sum of the ways of its *origins*, the states that lead to it.
//! Suppose that a state has two origins, with 3 and 5 ways. Then its ways 0 to 2 come from the
//! first origin, and its ways 3 to 7 are the ways 0 to 4 of the second. Repeating this choice from
//! the last frontier back to the first gives the edges of one cycle.

use num_bigint::BigUint;
use rayon::prelude::*;

use super::layers::Keep;
use super::link::Link;
use super::resources::{Resources, TooLarge};
use super::sweep::Sweep;
use crate::tour::construct::graph::{Edge, Graph};

/// Tours are traced in batches that have about this many squares in all.
pub const BATCH_SQUARES: usize = 1 << 16;

/// The cycles of a graph, numbered from 0.
pub struct NumberedCycles {
    sweep: Sweep,
    pub count: BigUint,
}

impl NumberedCycles {
    /// Counts the cycles of `graph`, and keeps every layer.
    pub fn new(graph: &Graph, resources: &Resources) -> Result<Self, TooLarge> {
        let mut sweep = Sweep::of(graph, Keep::All, resources)?;
        let count = sweep.count(resources)?;
        Ok(Self { sweep, count })
    }

    /// The graph, with its vertices numbered as they are in the cycles.
    pub fn graph(&self) -> &Graph {
        &self.sweep.survey.graph
    }

    /// The memory that the layers and the survey take.
    pub fn bytes(&self) -> f64 {
        self.sweep.layers.bytes()
    }

    /// For each of `numbers`, the edges of that cycle, each with the vertex that it leaves.
    pub fn edges(&self, numbers: Vec<BigUint>) -> Vec<Vec<(usize, Edge)>> {
        let layout = &self.sweep.survey.layout;
        let at_the_end = |number| Trace {
            pattern: layout.frontiers[layout.steps.len()].final_pattern(),
            matching: 0,
            number,
            edges: Vec::with_capacity(self.graph().edges.len()),
        };
        let mut traces = Vec::from_iter(numbers.into_iter().map(at_the_end));
        for step in (0..layout.steps.len()).rev() {
            let link = self.sweep.survey.link(step);
            let traces = traces.par_iter_mut().with_min_len(64);
            traces.for_each(|trace| trace.step_back(&self.sweep, step, &link));
        }
        traces.into_iter().map(|trace| trace.edges).collect()
    }
}

/// A cycle that is being traced back.
struct Trace {
    pattern: usize,
    matching: usize,
    /// The number of this cycle among the ways to reach the current state.
    number: BigUint,
    edges: Vec<(usize, Edge)>,
}

impl Trace {
    /// Moves to the origin before `step` that the number selects, and records the edges taken.
    fn step_back(&mut self, sweep: &Sweep, step: usize, link: &Link) {
        let layer = sweep.layers.of(step);
        let live = &sweep.survey.live[step];
        let step = &sweep.survey.layout.steps[step];
        let column = self.pattern % link.after.stride;
        let pattern = link.pattern(self.pattern / link.after.stride, column);
        for (choice, origin) in link.origins(pattern) {
            let Some(limbs) = layer.limbs_of(live, origin) else {
                continue;
            };
            let Some(change) = link.change(origin, choice, pattern, column) else {
                continue;
            };
            let pairs = change.pairs_before(pattern.pairs());
            let table = sweep.tables.of(change, pattern.pairs());
            for matching in table.origins(pattern.pairs(), self.matching) {
                let ways = layer.ways(limbs, pairs, matching);
                if self.number >= ways {
                    self.number -= ways;
                    continue;
                }
                self.pattern = origin;
                self.matching = matching;
                let edges = step.choices[choice].edges.iter();
                self.edges.extend(edges.map(|&edge| (step.vertex, edge)));
                return;
            }
        }
        unreachable!("a state's ways are the sum of its origins' ways");
    }
}
