//! The `priced-path` bound: the LP relaxation, solved once for each set of pawns.

use super::budget::Budget;
use super::dual_bound::Prices;
use super::graph::{Target, Targets};
use super::relaxation::Relaxation;
use crate::game::bounds::{Bounds, Memo};
use crate::game::chase::{Chase, Landing, PawnNumber};
use crate::game::distance::UNREACHABLE;

/// Far more nodes than one relaxation ever needs.
const RELAXATION_CUTOFF: u64 = 1_000_000;

pub struct PricedPath<'a> {
    chase: &'a Chase<'a>,
    pub bounds: Bounds<'a>,
    /// Dual bounds from which the turns of the first legs have been taken out.
    duals: Memo<(Vec<Target>, Prices)>,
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
    /// the knights go from there, since only the costs of the first legs change.
    pub fn moves(&mut self, knights: &[Landing], left: &[PawnNumber], budget: &Budget) -> u32 {
        let chase = self.chase;
        let key = self.bounds.choose_landmarks(knights, left);
        let (places, dual) = self.duals.get(key, 24 + 16 * knights.len(), || {
            let targets = Targets::new(chase, knights, &key.landmarks);
            let mut dual = Relaxation::priced(&targets, budget).prices(f64::NEG_INFINITY, budget);
            let turns = targets.from_knights.iter().flatten();
            for (first, &turns) in dual.first.iter_mut().flatten().zip(turns) {
                *first -= f64::from(turns);
            }
            (targets.places, dual)
        });
        budget.spend(8 * places.len() * knights.len());
        Prices::turns(dual.bound_with(|knight, target| {
            let turns = places[target].turns_from(knights[knight], chase);
            dual.first[knight][target] + f64::from(turns)
        }))
    }
}
