//! Why a run went the way that it did, step by step.

use super::reference::{Candidate, Path};
use super::{Run, Setup};
use crate::board::Square;

/// The decision at one square of a path.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// Where the piece stood.
    pub from: Square,
    /// The legal moves, in the order that the search tries them.
    pub candidates: Vec<Candidate>,
    /// Which of them the path takes; `None` at its end. Those before it led to no tour.
    pub taken: Option<usize>,
}

/// What put a candidate ahead of the next best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Settled {
    /// No other move was left to try.
    OnlyMove,
    /// The heuristic's key with this index.
    Key(usize),
    /// The keys were tied, so the move order did.
    MoveOrder,
}

impl Choice {
    /// What put the move taken ahead of those not yet tried; `None` at the end of the path.
    pub fn settled(&self) -> Option<Settled> {
        let [taken, rival, ..] = &self.candidates[self.taken?..] else {
            return Some(Settled::OnlyMove);
        };
        let mut keys = taken.sort_orders().zip(rival.sort_orders());
        Some(
            keys.position(|(a, b)| a != b)
                .map_or(Settled::MoveOrder, Settled::Key),
        )
    }
}

impl Setup {
    /// The decision at each square of `path`, which [`Setup::trace`] gave for `run`.
    pub fn explain(&self, run: &Run, path: &[Square]) -> impl Iterator<Item = Choice> {
        let (mut marked, mut chance) = (Path::new(self, run), self.chance(run));
        path.iter().enumerate().map(move |(step, &from)| {
            let untried = marked.mark(from, chance).untried;
            let candidates: Vec<Candidate> = untried.map(|(_, candidate)| candidate).collect();
            let is_next = |candidate: &Candidate| Some(&candidate.square) == path.get(step + 1);
            let taken = candidates.iter().position(is_next);
            chance = chance.child(taken.unwrap_or_default());
            Choice {
                from,
                candidates,
                taken,
            }
        })
    }
}
