//! The edges of the GTSP, and the sparse core with which column generation begins.

use super::graph::{Graph, in_order};

/// The core joins each vertex to this many others.
const NEAREST_NEIGHBOURS: usize = 7;

/// A part of a route. First and last edges meet the depot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edge {
    /// From a knight's start to its first vertex.
    First { knight: usize, vertex: usize },
    /// Between two vertices, in either direction. The lower number comes first.
    Between(usize, usize),
    /// A route ends on this vertex, at no cost.
    Last(usize),
}

impl Edge {
    /// The two ends. The depot has the number that follows the last vertex.
    pub fn ends(self, graph: &Graph) -> [usize; 2] {
        match self {
            Self::Between(one, other) => [one, other],
            Self::First { vertex, .. } | Self::Last(vertex) => [vertex, graph.count()],
        }
    }
}

/// The edges with which the LP begins: all first and last edges, and the shortest edges at each
/// vertex. The edges of one whole route are added, so that the LP is feasible.
pub fn core_edges(graph: &Graph) -> Vec<Edge> {
    let mut pairs = Vec::new();
    for (one, turns) in graph.between.iter().enumerate() {
        let others = (0..graph.count()).filter(|&other| other != one);
        let mut others: Vec<(u32, usize)> = others.map(|other| (turns[other], other)).collect();
        if others.len() > NEAREST_NEIGHBOURS {
            others.select_nth_unstable(NEAREST_NEIGHBOURS);
            others.truncate(NEAREST_NEIGHBOURS);
        }
        for (_, other) in others {
            pairs.push(in_order([one, other]));
        }
    }
    let is_on_route = |&vertex: &usize| {
        let [one, other] = graph.first_cluster(vertex);
        graph.is_shared(vertex) || (vertex == one && !graph.is_shared(other))
    };
    let route: Vec<usize> = (0..graph.count()).filter(is_on_route).collect();
    pairs.extend(route.windows(2).map(|pair| [pair[0], pair[1]]));
    pairs.retain(|&pair| !graph.are_alternatives(pair));
    pairs.sort_unstable();
    pairs.dedup();
    let mut edges = Vec::from_iter(pairs.iter().map(|&[one, other]| Edge::Between(one, other)));
    for vertex in 0..graph.count() {
        edges.extend((0..graph.from_knights.len()).map(|knight| Edge::First { knight, vertex }));
        edges.push(Edge::Last(vertex));
    }
    edges
}
