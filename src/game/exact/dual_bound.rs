//! The lower bound that some duals prove. `relaxation` gives the formula.

use super::edges::Edge;

/// Cost perturbation. Edges cost whole turns, and the simplex method stalls on so many ties. So
/// each costs a little more, which adds less than this to any route and is taken off every bound.
pub const PERTURBATION: f64 = 0.004;

/// More than the rounding error of any bound.
const ROUNDING: f64 = 0.001;

/// The Lagrangian bound over every edge, whether or not it has a column.
pub struct DualBound {
    /// The dual objective, plus every negative reduced cost but those of the first edges.
    pub base: f64,
    /// For each knight and vertex, the reduced cost of that first edge.
    pub first: Vec<Vec<f64>>,
    /// The other edges whose reduced costs are small or negative, with those costs.
    pub cheap_edges: Vec<(Edge, f64)>,
}

impl DualBound {
    /// What the routes cost at least, all knights together.
    pub fn bound(&self) -> f64 {
        self.bound_with(|knight, vertex| self.first[knight][vertex])
    }

    /// The bound if `first` gives the first edges' reduced costs. Each knight takes its cheapest.
    #[inline]
    pub fn bound_with(&self, first: impl Fn(usize, usize) -> f64) -> f64 {
        let may_idle = self.first.len() > 1;
        let idle = if may_idle { 0.0 } else { f64::INFINITY };
        let cheapest = |knight: usize| {
            let costs = (0..self.first[knight].len()).map(|vertex| first(knight, vertex));
            costs.fold(idle, f64::min)
        };
        self.base + (0..self.first.len()).map(cheapest).sum::<f64>()
    }

    /// The whole turns that `bound` proves.
    pub fn turns(bound: f64) -> u32 {
        (bound - PERTURBATION - ROUNDING).ceil() as u32
    }

    /// A bound above this proves that routes take more than `turns`.
    pub fn ceiling(turns: u32) -> f64 {
        f64::from(turns) + PERTURBATION + ROUNDING
    }
}
