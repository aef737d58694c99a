//! Local search: short routes, found fast and without proof.
//!
//! It is simulated annealing. Each round shakes a draft of the routes, and a round that does harm
//! is undone unless the harm is slight. What a draft is depends on how the pawns move.

use crate::game::exact::budget::Budget;
use crate::game::exact::itinerary::Itinerary;
use crate::seed::{Seed, Stream};

/// The chance of putting up with one turn of harm, when a spell of work begins.
const LENIENCY: f64 = 0.5;

/// A plan for all knights that captures every pawn, and can be changed a little at a time.
pub trait Draft: Clone {
    /// Makes a random change, and leaves a whole plan.
    fn shake(&mut self, tariff: Tariff, stream: &mut Stream, budget: &Budget);

    /// The turns that each knight takes.
    fn lengths(&self) -> impl Iterator<Item = u32>;

    fn itinerary(&self) -> Itinerary;

    fn turns(&self) -> u32 {
        self.lengths().max().unwrap_or(0)
    }
}

/// What the search minimises: the moves of all knights, with those dearer that make a team late.
#[derive(Clone, Copy)]
pub struct Tariff {
    /// The first turn that is late.
    pub late: u32,
}

impl Tariff {
    const FLAT: Self = Self { late: u32::MAX };

    #[inline]
    pub fn charge(self, length: u32) -> u64 {
        const LATENESS: u64 = 3;
        u64::from(length) + LATENESS * u64::from((length + 1).saturating_sub(self.late))
    }

    fn total(self, draft: &impl Draft) -> u64 {
        draft.lengths().map(|length| self.charge(length)).sum()
    }
}

pub struct LocalSearch<D> {
    best: D,
    stream: Stream,
}

impl<D: Draft> LocalSearch<D> {
    pub fn new(first: D) -> Self {
        let stream = Seed::new(0).stream();
        Self {
            best: first,
            stream,
        }
    }

    /// Works for about `nodes`, or until the routes take only `enough` turns, and gives the best.
    pub fn improve(&mut self, nodes: u64, enough: u32, budget: &Budget) -> Itinerary {
        let end = budget.nodes() + nodes;
        let (mut draft, mut trial) = (self.best.clone(), self.best.clone());
        let is_team = draft.lengths().count() > 1;
        while budget.nodes() < end && !budget.is_spent() && self.best.turns() > enough {
            let late = self.best.turns();
            let tariff = if is_team {
                Tariff { late }
            } else {
                Tariff::FLAT
            };
            let leniency = LENIENCY * (end - budget.nodes()) as f64 / nodes as f64;
            trial.clone_from(&draft);
            trial.shake(tariff, &mut self.stream, budget);
            if trial.turns() <= late {
                self.best.clone_from(&trial);
            }
            // Each turn of harm must pass a test of its own.
            if (tariff.total(&draft)..tariff.total(&trial))
                .all(|_| self.stream.fraction() < leniency)
            {
                std::mem::swap(&mut draft, &mut trial);
            }
        }
        self.best.itinerary()
    }
}
