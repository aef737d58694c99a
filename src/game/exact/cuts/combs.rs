//! Separation of comb inequalities whose teeth are single edges: Edmonds's blossoms.
//!
//! A comb is a set H, its *handle*, and an odd number t of disjoint *teeth* T, each with a cluster
//! inside the handle and one outside. The depot counts as a cluster. A tour crosses every boundary
//! an even number of times, and each tooth costs it three crossings of the tooth or the handle. So
//! x(δ(H)) + Σ x(δ(T)) ≥ 3t + 1 (Grötschel and Padberg, 1979).
//!
//! The search is a form of the odd-component heuristic (Padberg and Hong, 1980). It runs on the
//! graph in which each cluster, or chain of overlapping clusters, is shrunk to a *supernode*.

use super::cut::{Cut, Support};
use crate::game::exact::budget::Budget;
use crate::game::exact::graph::{Graph, in_order};

/// A comb that is violated by less than this is not worth a row.
const LEAST_VIOLATION: f64 = 0.1;

/// The LP value of all edges between two supernodes.
#[derive(Clone, Copy)]
struct Link {
    ends: [usize; 2],
    value: f64,
}

impl Link {
    /// The distance of the value from 0 or 1. A comb is violated if the fractionalities of the
    /// links that leave its handle sum to less than 1.
    fn fractionality(self) -> f64 {
        self.value.min(1.0 - self.value)
    }
}

/// A violated comb that was found.
struct ViolatedComb {
    /// One supernode of the handle.
    supernode: usize,
    violation: f64,
    cut: Cut,
}

/// Finds violated combs.
///
/// Supernodes are merged into groups along the links, the most fractional link first. Each new
/// group is tried as a handle.
pub fn violated_combs(graph: &Graph, edges: &Support, budget: &Budget) -> Vec<Cut> {
    let supernodes = supernodes(graph);
    let mut links = links(&supernodes, edges);
    links.sort_by(|a, b| b.fractionality().total_cmp(&a.fractionality()));
    let mut groups: Vec<usize> = (0..supernodes.len()).collect();
    // A comb is kept only if it is more violated than those whose handles lie inside its own.
    let mut combs: Vec<ViolatedComb> = Vec::new();
    for link in links.iter().take_while(|link| link.fractionality() > 1e-6) {
        let [kept, merged] = link.ends.map(|end| groups[end]);
        if kept == merged {
            continue;
        }
        budget.spend(2 * (groups.len() + links.len()));
        relabel(&mut groups, merged, kept);
        let handle: Vec<bool> = groups.iter().map(|&group| group == kept).collect();
        if let Some(cut) = comb(handle, &links, &supernodes) {
            let violation = cut.violation(edges);
            let mut inside = combs.iter().filter(|comb| groups[comb.supernode] == kept);
            if violation > LEAST_VIOLATION && inside.all(|comb| comb.violation < violation - 1e-6) {
                combs.push(ViolatedComb {
                    supernode: kept,
                    violation,
                    cut,
                });
            }
        }
    }
    combs.into_iter().map(|comb| comb.cut).collect()
}

/// The supernode of each vertex, and then of the depot. A supernode is named by its lowest vertex.
fn supernodes(graph: &Graph) -> Vec<usize> {
    let mut supernodes: Vec<usize> = (0..=graph.count()).collect();
    for &[one, other] in &graph.clusters {
        let low = supernodes[one].min(supernodes[other]);
        let high = supernodes[one].max(supernodes[other]);
        if graph.is_shared(one) || graph.is_shared(other) {
            relabel(&mut supernodes, high, low);
        } else {
            supernodes[high] = low;
        }
    }
    supernodes
}

fn relabel(labels: &mut [usize], old: usize, new: usize) {
    for label in labels.iter_mut().filter(|label| **label == old) {
        *label = new;
    }
}

/// Sums the edges between each two supernodes.
fn links(supernodes: &[usize], edges: &Support) -> Vec<Link> {
    let mut parts = Vec::new();
    for &(ends, value) in edges {
        let ends = in_order(ends.map(|end| supernodes[end]));
        if ends[0] != ends[1] {
            parts.push(Link { ends, value });
        }
    }
    parts.sort_by_key(|link| link.ends);
    let groups = parts.chunk_by(|a, b| a.ends == b.ends);
    groups
        .map(|group| Link {
            ends: group[0].ends,
            value: group.iter().map(|part| part.value).sum(),
        })
        .collect()
}

/// The comb whose teeth are the links that leave `handle` with a value above ½, if it may be
/// violated.
fn comb(mut handle: Vec<bool>, links: &[Link], supernodes: &[usize]) -> Option<Cut> {
    let leaves = |link: &Link| handle[link.ends[0]] != handle[link.ends[1]];
    let leaving = links.iter().copied().filter(leaves);
    let mut teeth = Vec::from_iter(leaving.clone().filter(|link| link.value > 0.5));
    let mut fractionality: f64 = leaving.clone().map(|link| link.fractionality()).sum();
    if teeth.len().is_multiple_of(2) {
        // The number of teeth must be odd, so one link joins or leaves the teeth. The first link is
        // the most fractional, and changing it costs least.
        let odd = leaving.clone().next()?;
        fractionality += 1.0 - 2.0 * odd.fractionality();
        match teeth.iter().position(|tooth| tooth.ends == odd.ends) {
            Some(place) => _ = teeth.remove(place),
            None => teeth.push(odd),
        }
    }
    if fractionality > 1.0 - LEAST_VIOLATION {
        return None;
    }
    // Teeth must be disjoint. Where teeth meet, their common supernode moves into or out of the
    // handle, and those teeth are dropped.
    let mut ends: Vec<usize> = teeth.iter().flat_map(|tooth| tooth.ends).collect();
    ends.sort_unstable();
    for meeting in ends.chunk_by(|a, b| a == b).filter(|ends| ends.len() > 1) {
        handle[meeting[0]] ^= true;
        teeth.retain(|tooth| !tooth.ends.contains(&meeting[0]));
    }
    if teeth.len() < 3 || teeth.len().is_multiple_of(2) {
        return None;
    }
    let mut sets = Vec::new();
    for tooth in &teeth {
        sets.push(
            supernodes
                .iter()
                .map(|node| tooth.ends.contains(node))
                .collect(),
        );
    }
    sets.push(supernodes.iter().map(|&node| handle[node]).collect());
    Some(Cut::new(sets, 3 * teeth.len() + 1))
}
