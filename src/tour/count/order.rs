//! An order of the squares that keeps the sweep's states few.
//!
//! Row by row and column by column are tried, and then a beam search that widens for as long as it
//! costs much less than the counting.

use std::sync::OnceLock;

use foldhash::HashSet;
use rayon::prelude::*;

use super::matchings;
use crate::seed::scramble;
use crate::tour::construct::graph::{Edge, Graph, Tally};

/// The most vertices on a frontier.
pub const MAX_WIDTH: usize = 40;

/// The work on a pattern of degrees, as a number of states.
pub const PATTERN_COST: f64 = 12.0;

/// The work on one prefix of the beam, as a number of states.
const PREFIX_COST: f64 = 4_000.0;

/// What a beam search may cost, as a number of states: from some milliseconds to two seconds.
const MIN_WORK: f64 = 1e7;
const MAX_WORK: f64 = 2e9;

/// A thread is handed no fewer prefixes than this.
const MIN_PREFIXES: usize = 16;

/// No order rescues a count with a larger peak.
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

/// A good order, unless every one that was tried is wider than [`MAX_WIDTH`].
pub fn choose(graph: &Graph) -> Option<Order> {
    let graph = &graph.without_parallel_edges();
    let planner = Planner::new(graph);
    let by_rows = Vec::from_iter(0..graph.squares.len());
    let mut by_columns = by_rows.clone();
    by_columns.sort_by_key(|&vertex| graph.squares[vertex].col);
    let plain = [by_rows, by_columns].map(|vertices| planner.rate(vertices));
    let cheaper = |a: &Order, b: &Order| a.cost.total_cmp(&b.cost);
    let found = plain.into_iter().flatten().chain(planner.search(4));
    let mut best = found.min_by(cheaper)?;
    let work = |beam: usize| PREFIX_COST * (beam * graph.squares.len()) as f64;
    let mut beam = 16;
    let allowance = |cost: f64| cost.min((cost / 30.0).clamp(MIN_WORK, MAX_WORK));
    while work(beam) < allowance(best.cost) && best.peak < MAX_PEAK {
        if let Some(order) = planner.search(beam) {
            best = std::cmp::min_by(order, best, cheaper);
        }
        beam *= 4;
    }
    Some(best)
}

/// A vertex of the frontier.
#[derive(Clone, Copy, Default)]
struct Member {
    vertex: usize,
    /// A bit for each of its edges that is decided.
    mask: u64,
    decided: Tally,
}

/// How many vertices of a frontier have each set of possible degrees: one that is not 1, just 1,
/// two, or all three.
type Census = [usize; 4];

/// The beginning of an order.
#[derive(Clone, Default)]
struct Prefix {
    frontier: Vec<Member>,
    census: Census,
    /// A hash of the finished vertices.
    finished: u64,
    cost: f64,
}

struct Planner<'a> {
    graph: &'a Graph,
    tallies: Vec<Tally>,
    /// For each edge of each square's vertex, its place among the edges of the other vertex.
    places: Vec<Vec<usize>>,
    /// The states and the patterns for each census, as they come to be needed.
    sizes: Vec<OnceLock<(f64, f64)>>,
}

impl<'a> Planner<'a> {
    fn new(graph: &'a Graph) -> Self {
        let squares = graph.squares.len();
        let place = |vertex: usize, edge: &Edge| {
            let back = graph.edges[..squares].get(edge.to)?;
            back.iter().position(|back| back.to == vertex)
        };
        let places_of = |vertex: usize| {
            let places = graph.edges[vertex].iter().map(|edge| place(vertex, edge));
            places.map(Option::unwrap_or_default).collect()
        };
        Self {
            graph,
            tallies: graph.tallies(),
            places: (0..squares).map(places_of).collect(),
            sizes: vec![Default::default(); (MAX_WIDTH + 1).pow(3)],
        }
    }

    fn rate(&self, vertices: Vec<usize>) -> Option<Order> {
        let (mut prefix, mut peak) = (Prefix::default(), 1f64);
        for &vertex in &vertices {
            prefix = self.extended(&prefix, vertex)?;
            peak = peak.max(self.size(prefix.census)?.0);
        }
        let cost = prefix.cost;
        Some(Order {
            vertices,
            peak,
            cost,
        })
    }

    /// The best order that a search with room for `beam` prefixes finds, a component at a time.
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

    fn search_from(&self, first: usize, beam: usize) -> Option<Vec<usize>> {
        let mut prefixes = vec![self.extended(&Prefix::default(), first)?];
        // For each length, the prefix that each one extends, and by which vertex.
        let mut history = vec![vec![(0, first)]];
        while !prefixes.first()?.frontier.is_empty() {
            let options_of = |(parent, prefix): (usize, &Prefix)| {
                let option = |vertex| {
                    let cost = self.cost(self.census_after(prefix, vertex, |_| ()))?;
                    Some((prefix.cost + LOOKAHEAD * cost, parent, vertex))
                };
                Vec::from_iter(self.candidates(prefix).into_iter().filter_map(option))
            };
            let parents = prefixes.par_iter().enumerate().with_min_len(MIN_PREFIXES);
            let mut options: Vec<_> = parents.flat_map_iter(options_of).collect();
            options
                .par_sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then((a.1, a.2).cmp(&(b.1, b.2))));
            let mut seen = HashSet::default();
            let options = options.into_iter().map(|option| (option.1, option.2));
            let is_new = |&(parent, vertex): &(usize, usize)| {
                seen.insert(prefixes[parent].finished ^ hash(vertex))
            };
            let kept = Vec::from_iter(options.filter(is_new).take(beam));
            let extend =
                |&(parent, vertex): &(usize, usize)| self.extended(&prefixes[parent], vertex);
            prefixes = kept.iter().map(extend).collect::<Option<_>>()?;
            history.push(kept);
        }
        let (mut order, mut place) = (Vec::new(), 0);
        for kept in history.iter().rev() {
            order.push(kept[place].1);
            place = kept[place].0;
        }
        order.reverse();
        Some(order)
    }

    /// The frontier's vertices, and their unfinished neighbours.
    fn candidates(&self, prefix: &Prefix) -> Vec<usize> {
        let mut vertices = Vec::new();
        for member in &prefix.frontier {
            vertices.push(member.vertex);
            let edges = &self.graph.edges[member.vertex];
            vertices.extend(self.open_edges(*member).map(|at| edges[at].to));
        }
        vertices.sort_unstable();
        vertices.dedup();
        vertices
    }

    /// The places of the undecided edges from `member` to other squares.
    fn open_edges(&self, member: Member) -> impl Iterator<Item = usize> {
        let edges = &self.graph.edges[member.vertex];
        (0..edges.len()).filter(move |&at| {
            member.mask >> at & 1 == 0 && edges[at].to < self.graph.squares.len()
        })
    }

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

    /// The census once `vertex` is finished. Tells `changed` of each neighbour's new standing.
    fn census_after(
        &self,
        prefix: &Prefix,
        vertex: usize,
        mut changed: impl FnMut(Member),
    ) -> Census {
        let mut census = prefix.census;
        let take = |vertex: usize, census: &mut Census| {
            let found = prefix.frontier.iter().find(|own| own.vertex == vertex);
            found.inspect(|member| census[self.class(member)] -= 1);
            found.copied().unwrap_or(Member {
                vertex,
                ..Member::default()
            })
        };
        for at in self.open_edges(take(vertex, &mut census)) {
            let edge = &self.graph.edges[vertex][at];
            let mut other = take(edge.to, &mut census);
            other.mask |= 1 << self.places[vertex][at];
            other.decided = other.decided.with(edge);
            census[self.class(&other)] += 1;
            changed(other);
        }
        census
    }

    fn class(&self, member: &Member) -> usize {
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

    /// The states and the patterns of a frontier: those with `k` ends are the coefficient of `x^k`
    /// in the product over its vertices of `x`, `1 + x` or `2 + x`.
    fn size(&self, census: Census) -> Option<(f64, f64)> {
        let [settled, ends, twofold, threefold] = census;
        let outside = self.graph.edges.len() - self.graph.squares.len();
        if settled + ends + twofold + threefold > MAX_WIDTH {
            return None;
        }
        let cell = &self.sizes[(ends * (MAX_WIDTH + 1) + twofold) * (MAX_WIDTH + 1) + threefold];
        Some(*cell.get_or_init(|| {
            let mut terms = vec![1.0];
            for (constant, times) in [(0.0, ends), (1.0, twofold), (2.0, threefold + outside)] {
                for _ in 0..times {
                    terms.insert(0, 0.0);
                    (0..terms.len() - 1).for_each(|k| terms[k] += constant * terms[k + 1]);
                }
            }
            let states =
                |(pairs, patterns): (usize, &f64)| patterns * matchings::count(pairs) as f64;
            let even = terms.iter().step_by(2);
            (even.clone().enumerate().map(states).sum(), even.sum())
        }))
    }
}

fn hash(vertex: usize) -> u64 {
    scramble(vertex as u64 + 1)
}
