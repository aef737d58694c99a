//! Finds the combs that a fractional route crosses too little.
//!
//! A comb is a region, its *handle*, and an odd number of disjoint *teeth*, each a region with one
//! pawn inside the handle and one outside. Count the outside as a pawn too, so that routes are closed.
//! A closed walk crosses the edge of every region an even number of times, and each tooth costs it
//! three crossings of the tooth or the handle. So with `t` teeth it makes at least `3t + 1`.
//!
//! Here regions are made of whole *flocks*: pawns that are tied together by the targets they share.

use super::cut::{Cut, Usage};
use crate::game::exact::budget::Budget;
use crate::game::exact::graph::Targets;

/// A comb that falls short by less than this is not worth a row.
const SHORTFALL: f64 = 0.1;

/// The share of a fractional route that runs between two flocks.
#[derive(Clone, Copy)]
struct Link {
    ends: [usize; 2],
    share: f64,
}

impl Link {
    /// How far it is from whole. A comb is short if these sum to less than 1 around its handle.
    fn doubt(self) -> f64 {
        self.share.min(1.0 - self.share)
    }
}

/// Tries as handles the groups that form as flocks are joined along ever less doubtful links.
pub fn starved_combs(targets: &Targets, legs: &Usage, budget: &Budget) -> Vec<Cut> {
    let flocks = flocks(targets);
    let mut links = links(&flocks, legs);
    links.sort_by(|a, b| b.doubt().total_cmp(&a.doubt()));
    let mut groups: Vec<usize> = (0..flocks.len()).collect();
    // A comb is kept only if it falls shorter than those whose handles lie inside its own.
    let mut combs: Vec<(usize, f64, Cut)> = Vec::new();
    for link in links.iter().take_while(|link| link.doubt() > 1e-6) {
        let [kept, merged] = link.ends.map(|end| groups[end]);
        if kept == merged {
            continue;
        }
        budget.spend(2 * (groups.len() + links.len()));
        groups
            .iter_mut()
            .filter(|group| **group == merged)
            .for_each(|group| *group = kept);
        let handle: Vec<bool> = groups.iter().map(|&group| group == kept).collect();
        if let Some(comb) = comb(handle, &links, &flocks) {
            let shortfall = comb.shortfall(legs);
            let is_inside = |&(flock, ..): &(usize, f64, Cut)| groups[flock] == kept;
            if shortfall > SHORTFALL
                && combs
                    .iter()
                    .filter(|comb| is_inside(comb))
                    .all(|comb| comb.1 < shortfall - 1e-6)
            {
                combs.push((kept, shortfall, comb));
            }
        }
    }
    combs.into_iter().map(|(.., comb)| comb).collect()
}

/// For each target, and then the outside, the lowest target that a chain of pawns ties it to.
fn flocks(targets: &Targets) -> Vec<usize> {
    let mut flocks: Vec<usize> = (0..=targets.count()).collect();
    for &[one, other] in &targets.pawns {
        let (low, high) = (
            flocks[one].min(flocks[other]),
            flocks[one].max(flocks[other]),
        );
        match targets.is_shared(one) || targets.is_shared(other) {
            true => flocks
                .iter_mut()
                .filter(|flock| **flock == high)
                .for_each(|flock| *flock = low),
            false => flocks[high] = low,
        }
    }
    flocks
}

fn links(flocks: &[usize], legs: &Usage) -> Vec<Link> {
    let link = |&(ends, share): &([usize; 2], f64)| {
        let [one, other] = ends.map(|end| flocks[end]);
        (one != other).then_some(Link {
            ends: [one.min(other), one.max(other)],
            share,
        })
    };
    let mut parts: Vec<Link> = legs.iter().filter_map(link).collect();
    parts.sort_by_key(|link| link.ends);
    let whole = |parts: &[Link]| Link {
        share: parts.iter().map(|part| part.share).sum(),
        ..parts[0]
    };
    parts.chunk_by(|a, b| a.ends == b.ends).map(whole).collect()
}

/// The comb whose teeth are the heavy links that leave `handle`, if it may be short.
fn comb(mut handle: Vec<bool>, links: &[Link], flocks: &[usize]) -> Option<Cut> {
    let leaving = links
        .iter()
        .filter(|link| handle[link.ends[0]] != handle[link.ends[1]]);
    let mut teeth: Vec<Link> = leaving
        .clone()
        .filter(|link| link.share > 0.5)
        .copied()
        .collect();
    let mut doubt: f64 = leaving.clone().map(|link| link.doubt()).sum();
    if teeth.len().is_multiple_of(2) {
        // The links come most doubtful first, and that one costs least to count the other way.
        let odd = *leaving.clone().next()?;
        doubt += 1.0 - 2.0 * odd.doubt();
        match teeth.iter().position(|tooth| tooth.ends == odd.ends) {
            Some(place) => _ = teeth.remove(place),
            None => teeth.push(odd),
        }
    }
    if doubt > 1.0 - SHORTFALL {
        return None;
    }
    // Where two teeth meet, their common flock changes sides, and they are teeth no more.
    let mut ends: Vec<usize> = teeth.iter().flat_map(|tooth| tooth.ends).collect();
    ends.sort_unstable();
    for meeting in ends.chunk_by(|a, b| a == b).filter(|ends| ends.len() > 1) {
        handle[meeting[0]] ^= true;
        teeth.retain(|tooth| !tooth.ends.contains(&meeting[0]));
    }
    let is_valid = teeth.len() >= 3 && teeth.len() % 2 == 1;
    let region = |holds: &dyn Fn(usize) -> bool| flocks.iter().map(|&flock| holds(flock)).collect();
    is_valid.then(|| {
        let regions = teeth
            .iter()
            .map(|tooth| region(&|flock| tooth.ends.contains(&flock)));
        Cut::new(
            regions.chain([region(&|flock| handle[flock])]).collect(),
            3 * teeth.len() + 1,
        )
    })
}
