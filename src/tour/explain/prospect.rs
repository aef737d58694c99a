//! Finds the last place on a run's path from which a tour was still possible.
//!
//! A run that was cut off never finished the subtrees on its path, so it cannot tell. We ask the
//! solver instead. If no tour begins with some prefix of the path, no tour begins with a longer
//! prefix. So a binary search finds the place.

use super::choice::{Choice, Prospect};
use crate::board::Square;
use crate::tour::construct::{self, Failure};
use crate::tour::{Constraints, Setup};

/// The most steps that the solver spends on one prefix.
const SOLVER_STEPS: u64 = 10_000_000;

/// Sets the prospect of each of the `choices` of a path.
pub fn judge_prospects(setup: &Setup, choices: &mut [Choice]) {
    let path: Vec<Square> = choices.iter().map(|choice| choice.from).collect();
    // No tour is left from `first_lost` on. The choices before `first_open` have the prospect
    // `earlier`. The choices between the two are not judged yet.
    let mut first_lost = path.len();
    let mut first_open = 0;
    let mut earlier = Prospect::Unknown;
    while first_open < first_lost {
        let middle = first_open.midpoint(first_lost);
        match prospect_after(setup, &path[..=middle]) {
            Prospect::NoTour => first_lost = middle,
            prospect => {
                first_open = middle + 1;
                earlier = prospect;
            }
        }
    }
    for choice in &mut choices[..first_lost] {
        choice.prospect = Some(earlier);
    }
    for choice in &mut choices[first_lost..] {
        choice.prospect = Some(Prospect::NoTour);
    }
}

/// Whether some tour of the kind that `setup` wants begins with `prefix`.
pub fn prospect_after(setup: &Setup, prefix: &[Square]) -> Prospect {
    let constraints = Constraints {
        prefix: prefix.to_vec(),
        end: None,
        closed: setup.is_closed(),
    };
    match construct::complete(setup.graph(), &constraints, SOLVER_STEPS) {
        Ok(_) => Prospect::Tour,
        Err(Failure::Impossible(_)) => Prospect::NoTour,
        Err(Failure::Cutoff | Failure::TooLarge) => Prospect::Unknown,
    }
}
