//! The `priced-path` bound: the LP relaxation, solved once for each set of pawns.

use super::budget::Budget;
use super::dual_bound::DualBound;
use super::graph::{Graph, Vertex};
use super::relaxation::Relaxation;
use crate::game::bounds::{Bounds, keep_landmarks};
use crate::game::chase::{Chase, Landing, PawnNumber, PawnSet, earliest_turn};
use crate::game::distance::UNREACHABLE;

/// The most nodes for one relaxation. Only the largest games reach it, and they get a weaker bound.
const RELAXATION_CUTOFF: u64 = 1_000_000;

/// The cache of duals is emptied when it grows past this size.
const MOST_BYTES: usize = 32 << 20;

/// What a relaxation depends on, apart from the knights' squares.
#[derive(PartialEq, Eq, Hash)]
struct CacheKey {
    knights: usize,
    clock: u32,
    landmarks: Vec<PawnNumber>,
}

pub struct PricedPath<'a> {
    chase: &'a Chase<'a>,
    pub bounds: Bounds<'a>,
    /// The cached dual bounds. The turns of each first edge are subtracted from its reduced cost,
    /// so that the turns from any other square can be added.
    duals: foldhash::HashMap<CacheKey, (Vec<Vertex>, DualBound)>,
    bytes: usize,
}

impl<'a> PricedPath<'a> {
    pub fn new(chase: &'a Chase<'a>) -> Self {
        Self {
            chase,
            bounds: Bounds::new(chase),
            duals: Default::default(),
            bytes: 0,
        }
    }

    /// The turns that `knights` need at least to capture `left`, or `None` if they never can.
    pub fn estimate(&mut self, knights: &[Landing], left: PawnSet) -> Option<u32> {
        if left.is_empty() {
            return Some(0);
        }
        let turns = self.turns(knights, left.list(), &Budget::new(RELAXATION_CUTOFF));
        Some(turns.max(self.bounds.best(knights, left))).filter(|&turns| turns < UNREACHABLE)
    }

    /// The turns that the relaxation proves: some knight makes at least the mean number of moves.
    pub fn turns(&mut self, knights: &[Landing], left: Vec<PawnNumber>, budget: &Budget) -> u32 {
        self.moves(knights, left, budget)
            .div_ceil(knights.len() as u32)
    }

    /// A lower bound on the total moves of all knights.
    ///
    /// The duals come from the first state that had these pawns left. They give a bound for any
    /// squares of the knights, because only the costs of the first edges change.
    pub fn moves(
        &mut self,
        knights: &[Landing],
        mut left: Vec<PawnNumber>,
        budget: &Budget,
    ) -> u32 {
        let chase = self.chase;
        keep_landmarks(chase, &mut left);
        let key = CacheKey {
            knights: knights.len(),
            clock: chase.clock(earliest_turn(knights)),
            landmarks: left,
        };
        if self.bytes > MOST_BYTES && !self.duals.contains_key(&key) {
            self.duals.clear();
            self.bytes = 0;
        }
        let (vertices, dual) = self.duals.entry(key).or_insert_with_key(|key| {
            self.bytes += 200 + (24 + 16 * knights.len()) * key.landmarks.len();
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
