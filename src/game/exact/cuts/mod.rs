//! Separation: finds inequalities that every tour satisfies and an LP solution violates.

mod bit_set;
mod combs;
mod cut;
mod parity;
mod subtours;
mod zero_half;

use std::collections::BTreeMap;

use super::budget::Budget;
use super::graph::Graph;
use cut::Support;
pub use cut::{Cut, members};
pub use zero_half::{LpSolution, violated_parity_cuts};

/// Finds some cuts that the LP solution `edges` violates.
///
/// If the solution is integral but does not form routes, at least one cut is found.
pub fn separate(graph: &Graph, edges: &Support, budget: &Budget) -> Vec<Cut> {
    let network = subtours::Network::new(graph.count(), edges);
    let mut sets = network.violated_subtours(&graph.clusters, budget);
    for fan in violated_fans(graph, edges) {
        if !sets.contains(&fan) {
            sets.push(fan);
        }
    }
    let mut cuts = Vec::from_iter(sets.into_iter().map(|set| Cut::new(vec![set], 2)));
    cuts.extend(combs::violated_combs(graph, edges, budget));
    cuts
}

/// Fan inequalities: the subtour cuts whose set is one cluster and one more vertex.
///
/// They are by far the most common cuts. A maximum flow would find only one set for each cluster.
fn violated_fans(graph: &Graph, edges: &Support) -> Vec<Vec<bool>> {
    const LEAST_VIOLATION: f64 = 0.02;
    let mut degrees = vec![0.0; graph.count() + 1];
    // The value of the edges between each vertex and each cluster.
    let mut fans = BTreeMap::new();
    for &([one, other], value) in edges {
        for (vertex, far) in [(one, other), (other, one)] {
            degrees[vertex] += value;
            for &cluster in graph.clusters_of.get(far).into_iter().flatten() {
                *fans.entry((vertex, cluster)).or_insert(0.0) += value;
            }
        }
    }
    let mut sets = Vec::new();
    for ((vertex, cluster), value) in fans {
        let [one, other] = graph.clusters[cluster];
        let is_outside = vertex < graph.count() && vertex != one && vertex != other;
        let cluster_degree = degrees[one] + degrees[other] * f64::from(one != other);
        let crossings = cluster_degree + degrees[vertex] - 2.0 * value;
        if is_outside && crossings < 2.0 - LEAST_VIOLATION {
            let set = (0..degrees.len()).map(|place| [vertex, one, other].contains(&place));
            sets.push(set.collect());
        }
    }
    sets
}
