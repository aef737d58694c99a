//! Simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983).
//!
//! A move that costs d turns is accepted with the chance pᵈ. That is Metropolis's rule with
//! p = exp(−1 / T); here p itself is called the temperature, and falls linearly to 0.

use crate::game::exact::budget::Budget;
use crate::game::exact::itinerary::Itinerary;
use crate::seed::{Seed, Stream};

/// The chance of accepting a move that costs one turn, at the start of [`Annealing::improve`].
const FIRST_TEMPERATURE: f64 = 0.5;

/// A plan for all knights that captures every pawn, and can be changed a little at a time.
pub trait Solution: Clone {
    /// Makes a random change. The plan still captures every pawn afterwards.
    fn make_move(&mut self, penalty: Penalty, stream: &mut Stream, budget: &Budget);

    /// The turns that each knight takes.
    fn lengths(&self) -> impl Iterator<Item = u32>;

    fn itinerary(&self) -> Itinerary;

    fn turns(&self) -> u32 {
        self.lengths().max().unwrap_or(0)
    }
}

/// The cost that annealing minimises: the total moves of all knights.
///
/// A team is only as fast as its slowest knight, so a move in a late turn costs extra.
#[derive(Clone, Copy)]
pub struct Penalty {
    /// The first turn that is late.
    pub late: u32,
}

impl Penalty {
    /// The cost of one knight's route of `length` turns.
    #[inline]
    pub fn charge(self, length: u32) -> u64 {
        const LATENESS: u64 = 3;
        u64::from(length) + LATENESS * u64::from((length + 1).saturating_sub(self.late))
    }

    fn total(self, solution: &impl Solution) -> u64 {
        solution.lengths().map(|length| self.charge(length)).sum()
    }
}

pub struct Annealing<S> {
    best: S,
    stream: Stream,
}

impl<S: Solution> Annealing<S> {
    pub fn new(best: S) -> Self {
        let stream = Seed::new(0).stream();
        Self { best, stream }
    }

    /// Works for about `nodes` of the budget, and returns the best plan so far.
    ///
    /// Stops early if the plan takes no more than `enough` turns.
    pub fn improve(&mut self, nodes: u64, enough: u32, budget: &Budget) -> Itinerary {
        let end = budget.nodes() + nodes;
        let mut solution = self.best.clone();
        let mut trial = self.best.clone();
        let is_team = solution.lengths().count() > 1;
        while budget.nodes() < end && !budget.is_spent() && self.best.turns() > enough {
            let turns = self.best.turns();
            let late = if is_team { turns } else { u32::MAX };
            let penalty = Penalty { late };
            let temperature = FIRST_TEMPERATURE * (end - budget.nodes()) as f64 / nodes as f64;
            trial.clone_from(&solution);
            trial.make_move(penalty, &mut self.stream, budget);
            if trial.turns() <= turns {
                self.best.clone_from(&trial);
            }
            // One random test for each extra turn gives the chance pᵈ. A move that is no worse has
            // an empty range, and is accepted.
            let mut extra_turns = penalty.total(&solution)..penalty.total(&trial);
            if extra_turns.all(|_| self.stream.fraction() < temperature) {
                std::mem::swap(&mut solution, &mut trial);
            }
        }
        self.best.itinerary()
    }
}
