//! The parts that routes are made of, and those that are worth trying first.

use super::graph::Targets;

/// The legs that each target starts with.
const FIRST_LEGS: usize = 7;

/// A part of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Leg {
    /// From a knight's start to its first target.
    First { knight: usize, target: usize },
    /// Between two targets, in either direction. The lower number comes first.
    Between(usize, usize),
    /// A route ends on this target, at no cost.
    Last(usize),
}

/// Every first and last leg, each target's shortest, and one whole route so that there is one.
pub fn likely_legs(targets: &Targets) -> Vec<Leg> {
    let mut pairs = Vec::new();
    for (one, turns) in targets.between.iter().enumerate() {
        let others = (0..targets.count()).filter(|&other| other != one);
        let mut others: Vec<(u32, usize)> = others.map(|other| (turns[other], other)).collect();
        if others.len() > FIRST_LEGS {
            others.select_nth_unstable(FIRST_LEGS);
            others.truncate(FIRST_LEGS);
        }
        pairs.extend(
            others
                .iter()
                .map(|&(_, other)| [one.min(other), one.max(other)]),
        );
    }
    let is_on_route = |&target: &usize| {
        let [one, other] = targets.pawns[targets.captured[target][0]];
        targets.is_shared(target) || (target == one && !targets.is_shared(other))
    };
    let route: Vec<usize> = (0..targets.count()).filter(is_on_route).collect();
    pairs.extend(route.windows(2).map(|pair| [pair[0], pair[1]]));
    pairs.retain(|&pair| !targets.are_alternatives(pair));
    pairs.sort_unstable();
    pairs.dedup();
    let mut legs: Vec<Leg> = pairs
        .iter()
        .map(|&[one, other]| Leg::Between(one, other))
        .collect();
    for target in 0..targets.count() {
        legs.extend((0..targets.from_knights.len()).map(|knight| Leg::First { knight, target }));
        legs.push(Leg::Last(target));
    }
    legs
}
