//! The lower bound that some duals prove. `relaxation` gives the formula.

use super::edges::Edge;

/// The most that cost perturbation adds to any route.
///
/// Edges cost whole turns, so there are many ties, and ties stall the simplex method. Each edge
/// therefore costs a little extra. This amount is subtracted from every bound again.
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
    /// A lower bound on the total cost of all knights' routes.
    pub fn bound(&self) -> f64 {
        self.bound_with(|knight, vertex| self.first[knight][vertex])
    }

    /// The bound if `first(knight, vertex)` gives the reduced costs of the first edges.
    ///
    /// Each knight takes its cheapest first edge. A knight in a team may also take none.
    #[inline]
    pub fn bound_with(&self, first: impl Fn(usize, usize) -> f64) -> f64 {
        let idle = if self.first.len() > 1 {
            0.0
        } else {
            f64::INFINITY
        };
        let cheapest = self.first.iter().enumerate().map(|(knight, edges)| {
            let costs = (0..edges.len()).map(|vertex| first(knight, vertex));
            costs.fold(idle, f64::min)
        });
        self.base + cheapest.sum::<f64>()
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
