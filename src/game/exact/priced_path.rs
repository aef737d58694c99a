//! The `priced-path` bound: the LP relaxation, solved once for each set of pawns.

use super::budget::Budget;
use super::dual_bound::DualBound;
use super::graph::{Graph, Vertex};
use super::relaxation::Relaxation;
use crate::game::bounds::{Bounds, Memo};
use crate::game::chase::{Chase, Landing, PawnNumber};
use crate::game::distance::UNREACHABLE;

/// Far more nodes than one relaxation ever needs.
const RELAXATION_CUTOFF: u64 = 1_000_000;

pub struct PricedPath<'a> {
    chase: &'a Chase<'a>,
    pub bounds: Bounds<'a>,
    /// Dual bounds from which the turns of the first edges have been taken out.
    duals: Memo<(Vec<Vertex>, DualBound)>,
}

impl<'a> PricedPath<'a> {
    pub fn new(chase: &'a Chase<'a>) -> Self {
        Self {
            chase,
            bounds: Bounds::new(chase),
            duals: Memo::default(),
        }
    }

    /// The turns that `knights` need at least to capture `left`, or `None` if they never can.
    pub fn estimate(&mut self, knights: &[Landing], left: &[PawnNumber]) -> Option<u32> {
        if left.is_empty() {
            return Some(0);
        }
        let moves = self.moves(knights, left, &Budget::new(RELAXATION_CUTOFF));
        // Some knight makes at least the mean number of moves.
        let mean = moves.div_ceil(knights.len() as u32);
        let turns = mean.max(self.bounds.simple(knights, left));
        (turns < UNREACHABLE).then_some(turns)
    }

    /// The moves that the knights need in all, at least.
    ///
    /// The duals are those of the first state that has these pawns left. They give a bound wherever
    /// the knights go from there, since only the costs of the first edges change.
    pub fn moves(&mut self, knights: &[Landing], left: &[PawnNumber], budget: &Budget) -> u32 {
        let chase = self.chase;
        let key = self.bounds.choose_landmarks(knights, left);
        let (vertices, dual) = self.duals.get(key, 24 + 16 * knights.len(), || {
            let graph = Graph::new(chase, knights, &key.landmarks);
            let mut dual = Relaxation::solve(&graph, budget).dual_bound(f64::NEG_INFINITY, budget);
            let turns = graph.from_knights.iter().flatten();
            for (first, &turns) in dual.first.iter_mut().flatten().zip(turns) {
                *first -= f64::from(turns);
            }
            (graph.vertices, dual)
        });
        budget.spend(8 * vertices.len() * knights.len());
        DualBound::turns(dual.bound_with(|knight, vertex| {
            let turns = vertices[vertex].turns_from(knights[knight], chase);
            dual.first[knight][vertex] + f64::from(turns)
        }))
    }
}
