//! Cuts: duties of every route, to cross the edges of some regions so many times in all.
//!
//! There are too many to list. Those that a fractional route neglects are found as they are needed.

mod combs;
mod cut;
mod subtours;

use std::collections::BTreeMap;

use super::budget::Budget;
use super::graph::Targets;
pub use cut::Cut;
use cut::Usage;

/// Some cuts that `legs` fall short of. There is always one if they are whole but form no routes.
pub fn neglected(targets: &Targets, legs: &Usage, budget: &Budget) -> Vec<Cut> {
    let network = subtours::Network::new(targets.count(), legs);
    let mut regions = network.starved_regions(&targets.pawns, budget);
    for fan in starved_fans(targets, legs) {
        if !regions.contains(&fan) {
            regions.push(fan);
        }
    }
    let plain = regions.into_iter().map(|region| Cut::new(vec![region], 2));
    plain
        .chain(combs::starved_combs(targets, legs, budget))
        .collect()
}

/// The regions of one pawn and one more target, most of whose legs lead to that pawn.
///
/// They are the commonest by far. A flow finds the smallest region of each pawn, and so only one.
fn starved_fans(targets: &Targets, legs: &Usage) -> Vec<Vec<bool>> {
    const SHORTFALL: f64 = 0.02;
    let (mut totals, mut fans) = (vec![0.0; targets.count() + 1], BTreeMap::new());
    for &([one, other], share) in legs {
        for (target, far) in [(one, other), (other, one)] {
            totals[target] += share;
            for &pawn in targets.captured.get(far).into_iter().flatten() {
                *fans.entry((target, pawn)).or_insert(0.0) += share;
            }
        }
    }
    let region = |((target, pawn), share): ((usize, usize), f64)| {
        let [one, other] = targets.pawns[pawn];
        let is_apart = target < targets.count() && target != one && target != other;
        let crossings =
            totals[one] + totals[other] * f64::from(one != other) + totals[target] - 2.0 * share;
        let holds = || {
            (0..totals.len())
                .map(|place| [target, one, other].contains(&place))
                .collect()
        };
        (is_apart && crossings < 2.0 - SHORTFALL).then(holds)
    };
    fans.into_iter().filter_map(region).collect()
}
