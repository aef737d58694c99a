//! The count itself: for each state of each frontier in turn, the number of ways to reach it.
//!
//! A state is a pattern of degrees with a matching of its ends. Nearly every matching of a live
//! pattern occurs, so the ways are held in plain arrays, with no keys and no hashing.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::gather::Gather;
use super::layers::{Keep, LIMB_BITS, Layers};
use super::matchings::{MAX_PAIRS, Tables};
use super::resources::{Resources, TooLarge};
use super::survey::Survey;
use crate::tour::construct::graph::Graph;

/// A survey, and the layers that are counted from it.
pub struct Sweep {
    pub survey: Survey,
    pub tables: Tables,
    pub layers: Layers,
}

impl Sweep {
    /// A sweep that has counted nothing yet.
    pub fn new(survey: Survey, keep: Keep) -> Self {
        Self {
            layers: Layers::new(&survey, keep),
            tables: Tables::new(),
            survey,
        }
    }

    /// Surveys all the cycles of `graph`, and prepares to count them.
    pub fn of(graph: &Graph, keep: Keep, resources: &Resources) -> Result<Self, TooLarge> {
        Ok(Self::new(Survey::new(graph, &[], resources, 1.0)?, keep))
    }

    /// Plans the layers for the surveyed cycles. Fails if even numbers of one limb would not fit.
    pub fn check(&mut self, resources: &Resources) -> Result<(), TooLarge> {
        self.layers.plan(&self.survey);
        resources.check(self.layers.need(1))?;
        if self.survey.demand.most_pairs > MAX_PAIRS {
            return Err(TooLarge::Hopeless);
        }
        Ok(())
    }

    /// Counts the surveyed cycles.
    pub fn count(&mut self, resources: &Resources) -> Result<BigUint, TooLarge> {
        let mut cycles = BigUint::ZERO;
        _ = self.count_each(resources, &mut |count| {
            cycles = count;
            ControlFlow::Continue(())
        })?;
        Ok(cycles)
    }

    /// Calls `visit` with the number of cycles of each board, shortest first, until it breaks.
    pub fn count_each(
        &mut self,
        resources: &Resources,
        visit: &mut dyn FnMut(BigUint) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, TooLarge> {
        self.check(resources)?;
        self.tables.retain(&self.survey.demand);
        let mut all_work = Work::default();
        for (frontier, live) in self.survey.live.iter().enumerate() {
            all_work.add(frontier, live.states);
        }
        let mut work_done = Work::default();
        if self.survey.live[0].states > 0 {
            self.fill_first(resources)?;
        }
        for frontier in 1..self.survey.live.len() {
            let states = self.survey.live[frontier].states;
            if states > 0 {
                let bits = self.fill(frontier, resources)?;
                work_done.add(frontier, states);
                let growth = bits as f64 / LIMB_BITS as f64 / frontier as f64;
                (resources.progress)(work_done.limbs(growth) / all_work.limbs(growth));
            }
            let ends_a_board = self.survey.layout.finals.binary_search(&frontier).is_ok();
            if ends_a_board && visit(self.cycles_at(frontier)).is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The number of cycles of the board whose last frontier is `frontier`.
    fn cycles_at(&self, frontier: usize) -> BigUint {
        let layer = self.layers.of(frontier);
        let pattern = self.survey.layout.frontiers[frontier].final_pattern();
        match layer.limbs_of(&self.survey.live[frontier], pattern) {
            Some(limbs) => layer.ways(limbs, 0, 0),
            None => BigUint::ZERO,
        }
    }

    /// Fills the first layer. It has a single state, which is reached in one way.
    fn fill_first(&mut self, resources: &Resources) -> Result<(), TooLarge> {
        let layer = self.layers.prepare(0, 1, resources)?;
        layer.rank(&self.survey.live[0]);
        let (places, limbs) = layer.contents();
        places[0] = 0;
        limbs[0] = 1;
        Ok(())
    }

    /// Computes the layer of `frontier`. Returns the bits of its longest number.
    fn fill(&mut self, frontier: usize, resources: &Resources) -> Result<usize, TooLarge> {
        let from = self.survey.layout.steps[frontier - 1].from;
        let link = self.survey.link(frontier - 1);
        let mut limb_count = self.layers.of(from).limb_count;
        loop {
            self.layers.prepare(frontier, limb_count, resources)?;
            let (before, layer) = self.layers.around(from, frontier);
            let gather = Gather {
                link: &link,
                tables: &self.tables,
                before,
                live_before: &self.survey.live[from],
                live: &self.survey.live[frontier],
                limb_count,
                most_pairs: self.survey.demand.most_pairs,
            };
            let top = gather.fill(layer);
            if top >> LIMB_BITS == 0 {
                return Ok((limb_count - 1) * LIMB_BITS + (top | 1).ilog2() as usize);
            }
            // A number overflowed, so the step is made again with one more limb.
            limb_count += 1;
        }
    }
}

/// The work on some frontiers of a sweep, for reports of progress.
#[derive(Default)]
struct Work {
    states: f64,
    /// The sum, over all states, of the steps that lead to the state's frontier.
    steps: f64,
}

impl Work {
    fn add(&mut self, frontier: usize, states: u64) {
        self.states += states as f64;
        self.steps += states as f64 * frontier as f64;
    }

    /// The limbs to compute, if the numbers grow by `limbs_per_step`.
    fn limbs(&self, limbs_per_step: f64) -> f64 {
        // On average, half of the top limb is empty.
        0.5 * self.states + limbs_per_step * self.steps
    }
}
