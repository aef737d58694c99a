//! The count itself: for each state of each frontier in turn, the number of ways to reach it.
//!
//! A state is a pattern of degrees with a matching of its ends. Nearly every matching of a live
//! pattern occurs, so the ways are held in plain arrays, with no keys and no hashing.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::gather::Gather;
use super::layers::{Keep, LIMB_BITS, Layers};
use super::matchings::Tables;
use super::resources::{Resources, TooLarge};
use super::survey::{Live, Survey};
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

    /// The same, for all the cycles of `graph`.
    pub fn of(graph: &Graph, keep: Keep, resources: &Resources) -> Result<Self, TooLarge> {
        Ok(Self::new(Survey::new(graph, &[], resources, 1.0)?, keep))
    }

    /// Refuses the cycles that the survey now holds, if even short numbers would not fit.
    pub fn check(&mut self, resources: &Resources) -> Result<(), TooLarge> {
        self.layers.plan(&self.survey);
        resources.check(self.layers.need(1))?;
        if !self.survey.demand.is_numbered() {
            return Err(TooLarge::Hopeless);
        }
        Ok(())
    }

    /// The number of the cycles that the survey now holds.
    pub fn count(&mut self, resources: &Resources) -> Result<BigUint, TooLarge> {
        let mut cycles = BigUint::ZERO;
        _ = self.count_each(resources, &mut |count| {
            cycles = count;
            ControlFlow::Continue(())
        })?;
        Ok(cycles)
    }

    /// Hands `visit` the number of cycles of each board in turn, until it breaks.
    pub fn count_each(
        &mut self,
        resources: &Resources,
        visit: &mut dyn FnMut(BigUint) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, TooLarge> {
        self.check(resources)?;
        self.tables.retain(&self.survey.demand);
        let mut work = Work::of(&self.survey.live);
        if self.survey.live[0].states > 0 {
            self.layers.equip(0, 1, resources)?;
            let first = self.layers.of_mut(0);
            first.rank(&self.survey.live[0]);
            let (places, limbs) = first.contents();
            places[0] = 0;
            limbs[0] = 1;
        }
        for at in 1..self.survey.live.len() {
            let states = self.survey.live[at].states;
            if states > 0 {
                let bits = self.fill(at, resources)?;
                (resources.progress)(work.share_after(at, states, bits));
            }
            if self.survey.layout.finals.binary_search(&at).is_ok() {
                let layer = self.layers.of(at);
                let pattern = self.survey.layout.frontiers[at].final_pattern();
                let limbs = layer.limbs_of(&self.survey.live[at], pattern);
                let cycles = limbs.map(|limbs| layer.ways(limbs, 0, 0));
                if visit(cycles.unwrap_or_default()).is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Computes the layer of the frontier `at`. Returns the bits of its longest number.
    fn fill(&mut self, at: usize, resources: &Resources) -> Result<usize, TooLarge> {
        let from = self.survey.layout.steps[at - 1].from;
        let link = self.survey.link(at - 1);
        let mut length = self.layers.of(from).length;
        loop {
            self.layers.equip(at, length, resources)?;
            let (before, layer) = self.layers.around(from, at);
            let gather = Gather {
                link: &link,
                tables: &self.tables,
                before,
                live_before: &self.survey.live[from],
                live: &self.survey.live[at],
                length,
                most_pairs: self.survey.demand.most_pairs,
            };
            let top = gather.fill(layer);
            if top >> LIMB_BITS == 0 {
                return Ok((length - 1) * LIMB_BITS + (top | 1).ilog2() as usize);
            }
            // Some number is too long, so the step is made again.
            length += 1;
        }
    }
}

/// The work of a sweep, which is a pass over each frontier's states for each limb.
struct Work {
    /// The states, and the sum of the numbers of their frontiers: in all, and so far.
    all: [f64; 2],
    done: [f64; 2],
}

impl Work {
    fn of(live: &[Live]) -> Self {
        let mut all = [0.0; 2];
        for (at, live) in live.iter().enumerate() {
            all[0] += live.states as f64;
            all[1] += live.states as f64 * at as f64;
        }
        let done = [0.0; 2];
        Self { all, done }
    }

    /// The share that is done after the frontier `at`, if the numbers go on growing evenly.
    fn share_after(&mut self, at: usize, states: u64, bits: usize) -> f64 {
        self.done[0] += states as f64;
        self.done[1] += states as f64 * at as f64;
        let limbs_per_step = bits as f64 / LIMB_BITS as f64 / at as f64;
        // On average, half of the top limb is empty.
        let passes = |[states, steps]: [f64; 2]| 0.5 * states + limbs_per_step * steps;
        passes(self.done) / passes(self.all)
    }
}
