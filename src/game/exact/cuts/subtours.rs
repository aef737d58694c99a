//! Finds the regions that a fractional route enters too little.
//!
//! Think of the legs as pipes, and of the knights' starts and the routes' ends as one outside
//! vertex. A real route carries two units from any pawn to the outside. Where less flows, the
//! targets on the pawn's side of the bottleneck are such a region.

use super::cut::Usage;
use crate::game::exact::budget::Budget;

/// A flow of at least this counts as two units. Smaller shortfalls are not worth a row.
const ENOUGH: f64 = 1.98;
const EMPTY: f64 = 1e-7;

pub struct Network {
    /// For each vertex its pipes, each with the vertex at the far end. The last is the outside.
    pipes: Vec<Vec<(usize, usize)>>,
    /// Pipes `2i` and `2i + 1` are the two directions of one leg.
    capacities: Vec<f64>,
}

impl Network {
    pub fn new(targets: usize, legs: &Usage) -> Self {
        let (mut pipes, mut capacities) = (vec![Vec::new(); targets + 1], Vec::new());
        for &([one, other], share) in legs {
            pipes[one].push((capacities.len(), other));
            pipes[other].push((capacities.len() + 1, one));
            capacities.extend([share; 2]);
        }
        Self { pipes, capacities }
    }

    /// Regions with less than two units across their edge, each marking the targets in it.
    pub fn starved_regions(&self, pawns: &[[usize; 2]], budget: &Budget) -> Vec<Vec<bool>> {
        let mut regions: Vec<Vec<bool>> = Vec::new();
        // A pawn that is well fed feeds others as the outside does: any region that holds it too
        // is known not to be starved. So a flow may end on a target whose twin is unused.
        let mut is_outside = vec![false; self.pipes.len()];
        is_outside[self.pipes.len() - 1] = true;
        for &[one, other] in pawns {
            if regions.iter().any(|region| region[one] && region[other]) {
                continue;
            }
            match self.bottleneck([one, other], &is_outside, budget) {
                Some(region) => regions.push(self.with_twins(region, pawns)),
                None if self.pipes[other].is_empty() || one == other => is_outside[one] = true,
                None if self.pipes[one].is_empty() => is_outside[other] = true,
                None => {}
            }
        }
        regions
    }

    /// Takes in each unused target whose twin is inside. Else the routes would get out of the
    /// region at no cost, by using that one instead.
    fn with_twins(&self, mut region: Vec<bool>, pawns: &[[usize; 2]]) -> Vec<bool> {
        for &[one, other] in pawns {
            region[one] |= region[other] && self.pipes[one].is_empty();
            region[other] |= region[one] && self.pipes[other].is_empty();
        }
        region
    }

    /// Ford and Fulkerson's method, by shortest paths.
    fn bottleneck(
        &self,
        pawn: [usize; 2],
        is_outside: &[bool],
        budget: &Budget,
    ) -> Option<Vec<bool>> {
        if pawn.iter().any(|&target| is_outside[target]) {
            return None;
        }
        let (mut spare, mut flow) = (self.capacities.clone(), 0.0);
        let mut came_by = vec![(0, 0); self.pipes.len()];
        let mut is_reached = vec![false; self.pipes.len()];
        let mut queue = Vec::new();
        while flow < ENOUGH {
            for vertex in queue.drain(..) {
                is_reached[vertex] = false;
            }
            queue.extend(pawn);
            pawn.iter().for_each(|&target| is_reached[target] = true);
            let mut next = 0;
            let exit = loop {
                let Some(&vertex) = queue.get(next) else {
                    return Some(is_reached);
                };
                if is_outside[vertex] {
                    break vertex;
                }
                next += 1;
                for &(pipe, far) in &self.pipes[vertex] {
                    if spare[pipe] > EMPTY && !std::mem::replace(&mut is_reached[far], true) {
                        came_by[far] = (pipe, vertex);
                        queue.push(far);
                    }
                }
            };
            budget.spend(20 * queue.len());
            let back =
                |&(_, vertex): &(usize, usize)| (!pawn.contains(&vertex)).then(|| came_by[vertex]);
            let path = std::iter::successors(Some(came_by[exit]), back);
            let amount = path
                .clone()
                .map(|(pipe, _)| spare[pipe])
                .fold(2.0, f64::min);
            for (pipe, _) in path {
                spare[pipe] -= amount;
                spare[pipe ^ 1] += amount;
            }
            flow += amount;
        }
        None
    }
}
