//! Separation of {0, ½}-cuts, by Gaussian elimination modulo 2.
//!
//! A cut is a sum of facts (see `parity`). It is violated if its slacks sum to less than 1 in the
//! LP solution. Each fact becomes a row of bits, and each slack becomes a column. The *weight* of a
//! column is the value of its slack. The task is to find a sum of rows that has a small weight and
//! an odd constant.
//!
//! The search follows Koster, Zymolka and Kutschka, "Algorithms to separate {0, ½}-Chvátal-Gomory
//! cuts" (2009).

use std::collections::BTreeSet;

use super::bit_set::BitSet;
use super::parity::{Fact, ParityCut};
use crate::game::exact::budget::Budget;
use crate::game::exact::edges::Edge;
use crate::game::exact::graph::Graph;

/// A value below this counts as 0.
const ZERO: f64 = 1e-6;

/// The heaviest fact that is considered, and the heaviest sum that is worth a row of the LP.
const HEAVIEST_FACT: f64 = 0.4;
const HEAVIEST_SUM: f64 = 0.7;

/// The most slacks of facts in a cut, and the most cuts in a round.
const MOST_TERMS: usize = 60;
const MOST_CUTS: usize = 40;

/// Two cuts of a round may share about this fraction of their sets. Cuts that share more would do
/// the same work.
const MOST_OVERLAP: f64 = 0.15;

/// An LP solution.
pub struct LpSolution<'a> {
    pub graph: &'a Graph,
    /// The edges whose values are positive, with those values.
    pub support: Vec<(Edge, f64)>,
    /// For each vertex the edges that are not fixed, each with its reduced cost.
    pub open_edges: Vec<Vec<(Edge, f64)>>,
    /// The sets of the LP's subtour cuts.
    pub subtours: BTreeSet<Vec<usize>>,
}

/// Finds cuts that `solution` violates. It prefers cuts that are short, strongly violated and
/// unlike each other.
pub fn violated_parity_cuts(solution: LpSolution, budget: &Budget) -> Vec<ParityCut> {
    let mut system = ParitySystem::new(&solution);
    let pivots = system.eliminate(budget);
    let mut large_sets = BitSet::new(system.weights.len());
    for (column, fact) in (system.first_fact..).zip(&system.facts) {
        if matches!(fact, Fact::Subtour(set) if set.len() > 2) {
            large_sets.flip(column);
        }
    }
    let mut chosen: Vec<BitSet> = Vec::new();
    let mut cuts = Vec::new();
    for sum in system.light_sums(pivots, budget) {
        let sets = sum.intersection(&large_sets);
        let is_alike = |other: &BitSet| {
            let shared = sets.shared_with(other) as f64;
            shared > MOST_OVERLAP * ((sets.count() * other.count()) as f64).sqrt()
        };
        if cuts.len() < MOST_CUTS
            && !chosen.iter().any(is_alike)
            && let Some(mut cut) = ParityCut::new(solution.graph, system.facts_of(&sum))
        {
            place_unused_vertices(&mut cut, &system, &solution, budget);
            cuts.push(cut);
            chosen.push(sets);
        }
    }
    cuts
}

/// Puts each vertex that the LP solution does not use inside or outside the handle.
///
/// Both sides give the same violation. The vertex goes to the side where its cheap edges need no
/// slack. Otherwise the next LP solution would avoid the cut by using those edges.
fn place_unused_vertices(
    cut: &mut ParityCut,
    system: &ParitySystem,
    solution: &LpSolution,
    budget: &Budget,
) {
    let unused = (0..solution.graph.count()).filter(|&vertex| !system.is_used(vertex));
    // Each vertex starts on the side of the other vertex of its cluster.
    for vertex in unused.clone() {
        let [one, other] = solution.graph.first_cluster(vertex);
        cut.handle[vertex] = cut.handle[one + other - vertex];
    }
    for vertex in unused {
        let mut gain = 0.0;
        for &(edge, reduced_cost) in &solution.open_edges[vertex] {
            let sign = if cut.needs_slack(edge) { 1.0 } else { -1.0 };
            gain += sign / (0.1 + reduced_cost.abs());
        }
        budget.spend(4 * solution.open_edges[vertex].len());
        cut.handle[vertex] ^= gain > 0.0;
    }
}

/// The facts as a matrix modulo 2, with a row for each fact.
///
/// The columns are, in order:
///
/// - x(e) for each edge of the support;
/// - y(v) for each vertex, from `first_visit` on;
/// - the `constant`;
/// - one for each fact, from `first_fact` on. Its weight is the fact's slack, and its bit shows that
///   a sum of rows uses the fact.
struct ParitySystem {
    /// For each vertex the columns of its edges, each with the vertex at the far end.
    edges_at: Vec<Vec<(usize, usize)>>,
    first_visit: usize,
    constant: usize,
    first_fact: usize,
    weights: Vec<f64>,
    facts: Vec<Fact>,
    rows: Vec<BitSet>,
}

impl ParitySystem {
    fn new(solution: &LpSolution) -> Self {
        let depot = solution.graph.count();
        let first_visit = solution.support.len();
        let constant = first_visit + depot;
        let mut system = Self {
            edges_at: vec![Vec::new(); depot],
            first_visit,
            constant,
            first_fact: constant + 1,
            weights: vec![0.0; constant + 1],
            facts: Vec::new(),
            rows: Vec::new(),
        };
        for (column, &(edge, value)) in solution.support.iter().enumerate() {
            system.weights[column] = value;
            let ends = match edge {
                Edge::Between(one, other) => &[(one, other), (other, one)][..],
                Edge::First { vertex, .. } | Edge::Last(vertex) => &[(vertex, depot)],
            };
            for &(near, far) in ends {
                system.edges_at[near].push((column, far));
                system.weights[first_visit + near] += value / 2.0;
            }
        }
        let facts = system.likely_facts(solution);
        let width = system.first_fact + facts.len();
        for fact in facts {
            let mut row = BitSet::new(width);
            let slack = system.write(&fact, solution, &mut row);
            if slack < HEAVIEST_FACT {
                row.flip(system.weights.len());
                system.weights.push(slack.max(0.0));
                system.rows.push(row);
                system.facts.push(fact);
            }
        }
        system
    }

    /// The facts that are likely to have a small slack.
    ///
    /// The subtour sets are the clusters, the sets of the LP's cuts, and some sets for each edge of
    /// the support. Those join the cluster at one end to the vertex, or the cluster, at the other
    /// end.
    fn likely_facts(&self, solution: &LpSolution) -> Vec<Fact> {
        let graph = solution.graph;
        let mut sets = solution.subtours.clone();
        let mut add = |parts: &[&[usize]]| {
            let mut set = parts.concat();
            set.sort_unstable();
            set.dedup();
            sets.insert(set);
        };
        for cluster in &graph.clusters {
            add(&[cluster]);
        }
        for (near, edges) in self.edges_at.iter().enumerate() {
            let far_ends = edges
                .iter()
                .filter_map(|&(_, far)| graph.clusters_of.get(far));
            for &far in far_ends.flatten() {
                add(&[&graph.clusters[far], &[near]]);
                for &near_cluster in &graph.clusters_of[near] {
                    add(&[&graph.clusters[far], &graph.clusters[near_cluster]]);
                }
            }
        }
        let mut sets: Vec<Vec<usize>> = sets.into_iter().collect();
        sets.sort_by_key(Vec::len);
        let used = (0..graph.count()).filter(|&vertex| self.is_used(vertex));
        // `Fact::Once` is needed only where clusters overlap. Elsewhere 1 − y(v) is the y of the
        // cluster's other vertex.
        let may_use_both = |&cluster: &usize| !graph.are_alternatives(graph.clusters[cluster]);
        let overlaps = |&vertex: &usize| graph.clusters_of[vertex].iter().any(may_use_both);
        let mut facts = vec![Fact::Start];
        facts.extend(used.clone().map(Fact::Degree));
        facts.extend(sets.into_iter().map(Fact::Subtour));
        facts.extend(used.filter(overlaps).map(Fact::Once));
        facts
    }

    fn is_used(&self, vertex: usize) -> bool {
        !self.edges_at[vertex].is_empty()
    }

    /// Sets the bit of each column that has an odd multiple in `fact`. Returns the fact's slack.
    fn write(&self, fact: &Fact, solution: &LpSolution, row: &mut BitSet) -> f64 {
        if !matches!(fact, Fact::Degree(_)) {
            row.flip(self.constant);
        }
        let mut slack = 0.0;
        match fact {
            Fact::Degree(vertex) => {
                for &(column, _) in &self.edges_at[*vertex] {
                    row.flip(column);
                }
            }
            Fact::Start => {
                for (column, (edge, _)) in solution.support.iter().enumerate() {
                    if matches!(edge, Edge::First { .. }) {
                        row.flip(column);
                    }
                }
            }
            Fact::Once(vertex) => {
                row.flip(self.first_visit + vertex);
                slack = 1.0 - self.weights[self.first_visit + vertex];
            }
            Fact::Subtour(set) => {
                slack = -1.0;
                for &vertex in set.iter().filter(|&&vertex| self.is_used(vertex)) {
                    row.flip(self.first_visit + vertex);
                    slack += self.weights[self.first_visit + vertex];
                    for &(column, far) in &self.edges_at[vertex] {
                        if vertex < far && set.binary_search(&far).is_ok() {
                            row.flip(column);
                            slack -= self.weights[column];
                        }
                    }
                }
            }
        }
        slack
    }

    /// Gaussian elimination: clears each column from all rows but one, the heaviest column first.
    ///
    /// Moves the pivot rows to the front, and returns their number. The other rows have no weight.
    fn eliminate(&mut self, budget: &Budget) -> usize {
        let Self { weights, rows, .. } = self;
        let mut columns = Vec::from_iter(0..weights.len());
        columns.retain(|&column| weights[column] > ZERO);
        columns.sort_by(|&a, &b| weights[b].total_cmp(&weights[a]));
        let mut pivots = 0;
        for column in columns {
            let Some(place) = (pivots..rows.len()).find(|&row| rows[row].has(column)) else {
                continue;
            };
            rows[pivots..=place].rotate_right(1);
            let pivot = rows[pivots].clone();
            let mut work = rows.len();
            for row in rows.iter_mut().filter(|row| row.has(column)) {
                row.add(&pivot);
                work += pivot.words();
            }
            rows[pivots] = pivot;
            pivots += 1;
            budget.spend(work);
        }
        budget.spend(300 * rows.len());
        pivots
    }

    /// The odd rows that are light enough, the most promising first.
    fn light_sums(&self, pivots: usize, budget: &Budget) -> Vec<BitSet> {
        let is_odd = |row: &&BitSet| row.has(self.constant);
        let weightless = Vec::from_iter(self.rows[pivots..].iter().filter(|row| !is_odd(row)));
        let mut found = Vec::new();
        for row in self.rows.iter().filter(is_odd) {
            let weight: f64 = row.members().map(|column| self.weights[column]).sum();
            if weight >= HEAVIEST_SUM {
                continue;
            }
            // Adding an even row of no weight keeps the violation, and may shorten the cut.
            let mut sum = row.clone();
            for other in &weightless {
                if 2 * sum.shared_with(other) > other.count() {
                    sum.add(other);
                }
            }
            budget.spend(4 * sum.words() * weightless.len());
            let is_slack = |fact: &&Fact| !matches!(fact, Fact::Degree(_));
            let terms = self.facts_of(&sum).filter(is_slack).count();
            if terms <= MOST_TERMS {
                // A lower rank is better: a short cut with a large violation.
                let rank = (terms as f64 + 5.0).sqrt() / (1.0 - weight);
                found.push((rank, sum));
            }
        }
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        found.into_iter().map(|(_, sum)| sum).collect()
    }

    fn facts_of(&self, sum: &BitSet) -> impl Iterator<Item = &Fact> {
        sum.members()
            .filter_map(|column| self.facts.get(column.checked_sub(self.first_fact)?))
    }
}
