//! Chooses an order of the squares that keeps the number of states small.
//!
//! Row-by-row and column-by-column orders are tried first. Then a beam search builds orders one
//! vertex at a time, and keeps only the cheapest *prefixes* of each length. The search is repeated
//! with a wider beam for as long as it costs much less than the count itself.
//!
//! The unit of every cost is the work on one state.

use std::sync::OnceLock;

use foldhash::HashSet;
use rayon::prelude::*;

use super::matchings;
use crate::seed::scramble;
use crate::tour::construct::graph::{Graph, Tally};

/// The most vertices on a frontier.
pub const MAX_WIDTH: usize = 40;

/// The work on a pattern of degrees, as a number of states.
pub const PATTERN_COST: f64 = 12.0;

/// The work on one prefix of the beam, as a number of states.
const PREFIX_COST: f64 = 4_000.0;

/// What a beam search may cost, as a number of states: from some milliseconds to two seconds.
const MIN_WORK: f64 = 1e7;
const MAX_WORK: f64 = 2e9;

/// The fewest prefixes that one thread gets.
const MIN_PREFIXES: usize = 16;

/// If the largest layer has more states than this, a better order cannot make the count possible.
const MAX_PEAK: f64 = 1e11;

/// A prefix is judged as if its last layer lasted this many steps, since the next will be alike.
const LOOKAHEAD: f64 = 4.0;

/// The squares' vertices in the order in which to finish them.
pub struct Order {
    pub vertices: Vec<usize>,
    /// A guess at the states of the largest layer, before any are pruned.
    pub peak: f64,
    cost: f64,
}

/// A good order. `None` if every order that was tried has a frontier wider than [`MAX_WIDTH`].
pub fn choose(graph: &Graph) -> Option<Order> {
    let graph = &graph.without_parallel_edges();
    let planner = Planner::new(graph);
    let by_rows = Vec::from_iter(0..graph.squares.len());
    let mut by_columns = by_rows.clone();
    by_columns.sort_by_key(|&vertex| graph.squares[vertex].col);
    let first_tries = [
        planner.rate(by_rows),
        planner.rate(by_columns),
        planner.search(4),
    ];
    let cheaper = |a: &Order, b: &Order| a.cost.total_cmp(&b.cost);
    let mut best = first_tries.into_iter().flatten().min_by(cheaper)?;
    let mut beam = 16;
    while best.peak < MAX_PEAK {
        let work = PREFIX_COST * (beam * graph.squares.len()) as f64;
        let allowance = best.cost.min((best.cost / 30.0).clamp(MIN_WORK, MAX_WORK));
        if work >= allowance {
            break;
        }
        if let Some(order) = planner.search(beam) {
            best = std::cmp::min_by(order, best, cheaper);
        }
        beam *= 4;
    }
    Some(best)
}

/// A vertex of the frontier.
#[derive(Clone, Copy, Default)]
struct FrontierVertex {
    vertex: usize,
    /// A bit for each of its edges that is decided.
    decided_bits: u64,
    decided: Tally,
}

/// How many vertices of a frontier are in each class. The class says which degrees are possible:
///
/// 0. only 0, or only 2;
/// 1. only 1;
/// 2. two different degrees;
/// 3. all three degrees.
type Census = [usize; 4];

/// The beginning of an order.
#[derive(Clone, Default)]
struct Prefix {
    frontier: Vec<FrontierVertex>,
    census: Census,
    /// A hash of the finished vertices.
    finished: u64,
    cost: f64,
}

/// A vertex that could come next after one prefix of the beam.
#[derive(Clone, Copy)]
struct Extension {
    /// The index of the prefix in the beam.
    parent: usize,
    vertex: usize,
    estimated_cost: f64,
}

/// Rates orders of one graph, and searches for cheap orders.
struct Planner<'a> {
    graph: &'a Graph,
    tallies: Vec<Tally>,
    /// For each edge of each square's vertex, its index among the edges of the other vertex.
    reverse_indices: Vec<Vec<usize>>,
    /// A cache of the numbers of states and of patterns for each census.
    sizes: Vec<OnceLock<(f64, f64)>>,
}

impl<'a> Planner<'a> {
    fn new(graph: &'a Graph) -> Self {
        let square_edges = &graph.edges[..graph.squares.len()];
        let mut reverse_indices = Vec::new();
        for (vertex, edges) in square_edges.iter().enumerate() {
            let indices = edges.iter().map(|edge| {
                let reverse_edges = square_edges.get(edge.to)?;
                reverse_edges
                    .iter()
                    .position(|reverse| reverse.to == vertex)
            });
            reverse_indices.push(indices.map(Option::unwrap_or_default).collect());
        }
        Self {
            graph,
            tallies: graph
                .edges
                .iter()
                .map(|edges| Tally::of(edges.iter().copied()))
                .collect(),
            reverse_indices,
            sizes: vec![Default::default(); (MAX_WIDTH + 1).pow(3)],
        }
    }

    /// Estimates the cost of finishing `vertices` in this order. `None` if a frontier is too wide.
    fn rate(&self, vertices: Vec<usize>) -> Option<Order> {
        let mut prefix = Prefix::default();
        let mut peak = 1f64;
        for &vertex in &vertices {
            prefix = self.extended(&prefix, vertex)?;
            peak = peak.max(self.size(prefix.census)?.0);
        }
        Some(Order {
            vertices,
            peak,
            cost: prefix.cost,
        })
    }

    /// The best order that a beam of `beam` prefixes finds. Each connected component is searched
    /// alone.
    fn search(&self, beam: usize) -> Option<Order> {
        let mut order = Vec::new();
        let mut is_placed = vec![false; self.graph.squares.len()];
        for first in 0..is_placed.len() {
            if !is_placed[first] {
                for vertex in self.search_from(first, beam)? {
                    is_placed[vertex] = true;
                    order.push(vertex);
                }
            }
        }
        self.rate(order)
    }

    /// Beam search for an order of the component of `first`, starting with that vertex.
    fn search_from(&self, first: usize, beam: usize) -> Option<Vec<usize>> {
        let mut prefixes = vec![self.extended(&Prefix::default(), first)?];
        // For each round, the extensions that made its prefixes.
        let mut history = Vec::new();
        while !prefixes.first()?.frontier.is_empty() {
            let kept = self.best_extensions(&prefixes, beam);
            let mut longer = Vec::new();
            for extension in &kept {
                longer.push(self.extended(&prefixes[extension.parent], extension.vertex)?);
            }
            prefixes = longer;
            history.push(kept);
        }
        // Follow the best prefix back through its parents.
        let mut order = Vec::new();
        let mut index = 0;
        for kept in history.iter().rev() {
            order.push(kept[index].vertex);
            index = kept[index].parent;
        }
        order.push(first);
        order.reverse();
        Some(order)
    }

    /// Up to `beam` extensions of the `prefixes`, cheapest first. No two finish the same vertices.
    fn best_extensions(&self, prefixes: &[Prefix], beam: usize) -> Vec<Extension> {
        let parents = prefixes.par_iter().enumerate().with_min_len(MIN_PREFIXES);
        let extensions = parents.flat_map_iter(|(parent, prefix)| {
            self.candidates(prefix)
                .into_iter()
                .filter_map(move |vertex| {
                    let cost = self.cost(self.census_after(prefix, vertex, |_| ()))?;
                    Some(Extension {
                        parent,
                        vertex,
                        estimated_cost: prefix.cost + LOOKAHEAD * cost,
                    })
                })
        });
        let mut extensions: Vec<_> = extensions.collect();
        extensions.par_sort_unstable_by(|a, b| {
            let by_cost = a.estimated_cost.total_cmp(&b.estimated_cost);
            by_cost.then((a.parent, a.vertex).cmp(&(b.parent, b.vertex)))
        });
        let mut seen = HashSet::default();
        let distinct = extensions.iter().filter(|extension| {
            seen.insert(prefixes[extension.parent].finished ^ hash(extension.vertex))
        });
        distinct.take(beam).copied().collect()
    }

    /// The frontier's vertices, and their unfinished neighbours.
    fn candidates(&self, prefix: &Prefix) -> Vec<usize> {
        let mut vertices = Vec::new();
        for member in &prefix.frontier {
            vertices.push(member.vertex);
            let edges = &self.graph.edges[member.vertex];
            vertices.extend(self.open_edges(*member).map(|index| edges[index].to));
        }
        vertices.sort_unstable();
        vertices.dedup();
        vertices
    }

    /// The indices of the undecided edges from `member` to other squares.
    fn open_edges(&self, member: FrontierVertex) -> impl Iterator<Item = usize> {
        let edges = &self.graph.edges[member.vertex];
        (0..edges.len()).filter(move |&index| {
            member.decided_bits >> index & 1 == 0 && edges[index].to < self.graph.squares.len()
        })
    }

    /// `prefix` followed by `vertex`. `None` if the frontier becomes too wide.
    fn extended(&self, prefix: &Prefix, vertex: usize) -> Option<Prefix> {
        let mut frontier = prefix.frontier.clone();
        frontier.retain(|member| member.vertex != vertex);
        let census = self.census_after(prefix, vertex, |changed| {
            frontier.retain(|member| member.vertex != changed.vertex);
            frontier.push(changed);
        });
        Some(Prefix {
            frontier,
            census,
            finished: prefix.finished ^ hash(vertex),
            cost: prefix.cost + self.cost(census)?,
        })
    }

    /// The census after `vertex` is finished. Calls `changed` with each neighbour that is updated.
    fn census_after(
        &self,
        prefix: &Prefix,
        vertex: usize,
        mut changed: impl FnMut(FrontierVertex),
    ) -> Census {
        let mut census = prefix.census;
        // Takes a vertex out of the census. A vertex that is new to the frontier was not in it.
        let take = |vertex: usize, census: &mut Census| {
            let found = prefix
                .frontier
                .iter()
                .find(|member| member.vertex == vertex);
            found.inspect(|member| census[self.class(member)] -= 1);
            found.copied().unwrap_or(FrontierVertex {
                vertex,
                ..FrontierVertex::default()
            })
        };
        for index in self.open_edges(take(vertex, &mut census)) {
            let edge = &self.graph.edges[vertex][index];
            let mut other = take(edge.to, &mut census);
            other.decided_bits |= 1 << self.reverse_indices[vertex][index];
            other.decided = other.decided.with(edge);
            census[self.class(&other)] += 1;
            changed(other);
        }
        census
    }

    /// The index of `member`'s class in a [`Census`].
    fn class(&self, member: &FrontierVertex) -> usize {
        let all = self.tallies[member.vertex];
        match self.graph.degrees(all, member.decided) {
            (1, 1) => 1,
            (least, most) if least >= most => 0,
            (least, most) => usize::from(most - least) + 1,
        }
    }

    fn cost(&self, census: Census) -> Option<f64> {
        let (states, patterns) = self.size(census)?;
        Some(states + PATTERN_COST * patterns)
    }

    /// The numbers of states and of patterns of a frontier. `None` if the frontier is too wide.
    ///
    /// The patterns with `k` ends are counted by the coefficient of `x^k` in a product of
    /// polynomials. A vertex of class 1, 2 or 3 gives the factor `x`, `1 + x` or `2 + x`.
    fn size(&self, census: Census) -> Option<(f64, f64)> {
        let [settled, ends, twofold, threefold] = census;
        let outside = self.graph.edges.len() - self.graph.squares.len();
        if settled + ends + twofold + threefold > MAX_WIDTH {
            return None;
        }
        let cell = &self.sizes[(ends * (MAX_WIDTH + 1) + twofold) * (MAX_WIDTH + 1) + threefold];
        Some(*cell.get_or_init(|| {
            let mut coefficients = vec![1.0];
            for (constant, times) in [(0.0, ends), (1.0, twofold), (2.0, threefold + outside)] {
                for _ in 0..times {
                    // Multiply by `constant + x`.
                    coefficients.insert(0, 0.0);
                    for k in 0..coefficients.len() - 1 {
                        coefficients[k] += constant * coefficients[k + 1];
                    }
                }
            }
            // Only an even number of ends can be paired.
            let mut states = 0.0;
            let mut patterns = 0.0;
            for (pairs, coefficient) in coefficients.iter().step_by(2).enumerate() {
                states += coefficient * matchings::count(pairs) as f64;
                patterns += coefficient;
            }
            (states, patterns)
        }))
    }
}

fn hash(vertex: usize) -> u64 {
    scramble(vertex as u64 + 1)
}
