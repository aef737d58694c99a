//! What is known about one decision of a run.

use crate::board::Square;
use crate::tour::plain::reference::{Candidate, Path};
use crate::tour::rules::chance::Chance;

/// The decision at one square of a path.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// Where the piece stood.
    pub from: Square,
    /// The legal moves, in the order that the search tries them.
    pub candidates: Vec<Candidate>,
    /// The index of the candidate that the path takes. It is `None` at the end of the path.
    pub taken: Option<usize>,
    /// Whether pruning stopped the search from trying any candidate.
    pub is_pruned: bool,
    /// The calls spent under each candidate that was tried and led to no tour. All the wasted calls
    /// and the squares of the path add up to the calls since the last restart.
    pub wasted: Vec<u64>,
    /// Whether the path up to here can be continued to a tour. It is set only if the run was cut
    /// off.
    pub prospect: Option<Prospect>,
}

/// Whether a path can be continued to a tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prospect {
    /// It can.
    Tour,
    /// It cannot.
    NoTour,
    /// A short search does not tell.
    Unknown,
}

/// What put a candidate ahead of the next best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Settled {
    /// No other move was left to try.
    OnlyMove,
    /// The heuristic's key with this index.
    Key(usize),
    /// The keys were tied, so the move order decided.
    MoveOrder,
}

impl Choice {
    /// The decision at the end of `path`. The run went on to `next`, if there is one.
    pub(in crate::tour) fn at_end_of(path: &Path, chance: Chance, next: Option<&Square>) -> Self {
        let candidates = path.candidates(chance);
        let taken = candidates
            .iter()
            .position(|candidate| Some(&candidate.square) == next);
        Self {
            from: path.here(),
            candidates,
            taken,
            is_pruned: taken.is_none() && path.is_pruned(),
            wasted: Vec::new(),
            prospect: None,
        }
    }

    /// What puts the candidate in `place` ahead of those after it.
    pub fn settled_at(&self, place: usize) -> Settled {
        let [candidate, rival, ..] = &self.candidates[place..] else {
            return Settled::OnlyMove;
        };
        let mut keys = candidate.sort_orders().zip(rival.sort_orders());
        keys.position(|(a, b)| a != b)
            .map_or(Settled::MoveOrder, Settled::Key)
    }

    /// The index of the choice that wasted the most calls, if any did. The first wins a tie.
    pub fn costliest(choices: &[Self]) -> Option<usize> {
        let waste = |index: &usize| choices[*index].wasted.iter().sum::<u64>();
        let costliest = (0..choices.len()).rev().max_by_key(waste);
        costliest.filter(|index| waste(index) > 0)
    }

    /// The index of the *fatal* choice: a tour was possible before its move, and none after it.
    pub fn fatal(choices: &[Self]) -> Option<usize> {
        choices.windows(2).position(|pair| {
            pair[0].prospect == Some(Prospect::Tour) && pair[1].prospect == Some(Prospect::NoTour)
        })
    }
}
