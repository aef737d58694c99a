//! The LP relaxation of the generalised TSP, whose optimum is the `priced-path` bound.
//!
//! Let x(e), from 0 to 1, be the use of edge e, c(e) its cost, and δ(S) the edges with one end in
//! the set of vertices S. The program minimises Σ c(e) x(e), subject to these rows, in order:
//!
//! | for each | constraint |
//! |---|---|
//! | cluster C | Degree: x(δ(C)) = 2 |
//! | vertex v with a column y(v) | Degree: x(δ(v)) − 2 y(v) = 0 |
//! | knight | Its first edges sum to at most 1, and a lone knight's to exactly 1 |
//! | (once) | The first edges and the last edges have the same sum |
//! | cut | Subtour: x(δ(S)) ≥ 2, if S holds a whole cluster and not the depot. Comb: x(δ(H)) + Σ x(δ(T)) ≥ 3t + 1, for a handle H and its t teeth T |
//!
//! First and last edges are those at the depot: see [`Edge`]. Most vertices lack the textbook's row
//! x(δ(v)) = 2 y(v). Fan cuts stand in for it, and make a route leave by the vertex that it entered.
//!
//! Where clusters overlap, a route may need both vertices of one. Only those vertices have a column
//! y(v), and their cluster's row is 2 Σ y(v) ≥ 2 instead, or = 2 where only one can be needed.
//!
//! Edges join by column generation, and cuts by separation, as they prove to matter.
//!
//! # The bound
//!
//! Give each row i a dual π(i), which is not negative if the row has no upper bound. Let b(i) be the
//! row's lower bound if π(i) ≥ 0, and else its upper. Column j has the reduced cost
//! r(j) = c(j) − Σ π(i) a(i, j). For an edge uv, with π(u) the dual of u's degree row, that is
//!
//! ```text
//! r(uv) = c(uv) − π(u) − π(v) − Σ { π(S) : S is a set of a cut, and holds just one of u and v }
//! ```
//!
//! Any routes x cost Σ π(i) (Ax)(i) + Σ r(j) x(j), and so at least
//!
//! ```text
//! Σ π(i) b(i) + Σ min(0, r(j))
//! ```
//!
//! This is weak duality, and holds for any such π, optimal or not. A knight takes one first edge at
//! most, so only the least of their reduced costs is counted. [`Relaxation::dual_bound`] computes the
//! sum afresh from the costs, so rounding in the simplex method cannot make it wrong. The costs are
//! perturbed against degeneracy, and `DualBound::turns` takes that off again.

mod pricing;

use super::budget::Budget;
use super::cuts::{self, Cut, LpSolution};
use super::dual_bound::PERTURBATION;
use super::edges::{Edge, core_edges};
use super::graph::Graph;
use super::simplex::{Entries, Program, Status, retain_marked};
use crate::seed::Seed;

/// The rounds of adding cuts between two rounds of column generation.
const ROUNDS_BETWEEN_PRICINGS: u32 = 3;

/// The most edges that are added at once, for each vertex.
const EDGES_PER_VERTEX: usize = 5;

/// A cut is dropped once it has been slack for this many rounds.
const MOST_IDLE_ROUNDS: u32 = 4;

/// An edge with a smaller value is not used.
const UNUSED: f64 = 1e-7;

#[derive(Clone)]
pub struct Relaxation<'a> {
    graph: &'a Graph,
    /// The vertices that have a column y(v). Their columns come first, and their rows follow the
    /// rows of the clusters.
    column_vertices: Vec<usize>,
    /// For each vertex the row that sums its edges.
    degree_rows: Vec<u32>,
    /// The same edges as `edges`, for quick look-up.
    known: foldhash::HashSet<Edge>,
    pub program: Program,
    /// The edges that have columns, in their order.
    edges: Vec<Edge>,
    cuts: Vec<Cut>,
    most_idle_rounds: u32,
}

impl<'a> Relaxation<'a> {
    /// Solves the relaxation as far as `budget` allows. The duals give a bound wherever it stops.
    pub fn solve(graph: &'a Graph, budget: &Budget) -> Self {
        let mut relaxation = Self::new(graph);
        relaxation.add_edges(core_edges(graph));
        while relaxation.solve_with_cuts(f64::INFINITY, ROUNDS_BETWEEN_PRICINGS, budget)
            == Status::Optimal
        {
            let mut negative = relaxation.dual_bound(-1e-6, budget).cheap_edges;
            negative.retain(|(edge, _)| !relaxation.known.contains(edge));
            negative.sort_by(|a, b| a.1.total_cmp(&b.1));
            negative.truncate(EDGES_PER_VERTEX * graph.count());
            if negative.is_empty() && !relaxation.add_cuts(budget) {
                break;
            }
            relaxation.add_edges(negative.into_iter().map(|(edge, _)| edge));
        }
        relaxation
    }

    /// The program with the rows of the table above, but without any edge or cut.
    fn new(graph: &'a Graph) -> Self {
        let mut column_vertices = Vec::new();
        for vertex in 0..graph.count() {
            let [one, other] = graph.first_cluster(vertex);
            if graph.is_shared(one) || graph.is_shared(other) {
                column_vertices.push(vertex);
            }
        }
        let mut degree_rows =
            Vec::from_iter(graph.clusters_of.iter().map(|clusters| clusters[0] as u32));
        let mut program = Program::default();
        let mut add_row = |lower, upper| program.add_row(lower, upper, Vec::new());
        for &pair in &graph.clusters {
            let is_exact = graph.are_alternatives(pair);
            add_row(2.0, if is_exact { 2.0 } else { f64::INFINITY });
        }
        for (row, &vertex) in (graph.clusters.len() as u32..).zip(&column_vertices) {
            degree_rows[vertex] = row;
            add_row(0.0, 0.0);
        }
        let knights = graph.from_knights.len();
        for _ in 0..knights {
            add_row(f64::from(knights == 1), 1.0);
        }
        add_row(0.0, 0.0);
        let mut relaxation = Self {
            graph,
            column_vertices,
            degree_rows,
            known: Default::default(),
            program,
            edges: Vec::new(),
            cuts: Vec::new(),
            most_idle_rounds: MOST_IDLE_ROUNDS,
        };
        for &vertex in &relaxation.column_vertices {
            let entries = relaxation.vertex_entries(vertex);
            relaxation.program.add_column(0.0, entries);
        }
        relaxation
    }

    /// Each edge that has a column, with that column's number.
    pub fn edge_columns(&self) -> impl Iterator<Item = (usize, Edge)> {
        (self.column_vertices.len()..).zip(self.edges.iter().copied())
    }

    /// The entries of the column that says how much `vertex` is used.
    fn vertex_entries(&self, vertex: usize) -> Entries {
        let clusters = self.graph.clusters_of[vertex].iter();
        let clusters = clusters.map(|&cluster| (cluster as u32, 2.0));
        clusters.chain([(self.degree_rows[vertex], -2.0)]).collect()
    }

    /// Solves the program, and adds violated cuts for at most `rounds`.
    pub fn solve_with_cuts(&mut self, ceiling: f64, rounds: u32, budget: &Budget) -> Status {
        for _ in 0..rounds {
            let status = self.program.solve(ceiling, u32::MAX, budget);
            if status != Status::Optimal || !self.add_cuts(budget) {
                return status;
            }
        }
        self.program.solve(ceiling, u32::MAX, budget)
    }

    /// The edges whose LP values are above `least`, with those values.
    pub fn edges_above(&self, least: f64) -> impl Iterator<Item = (Edge, f64)> {
        let columns = &self.program.basis.columns;
        self.edge_columns()
            .map(|(column, edge)| (edge, columns[column].value))
            .filter(move |&(_, value)| value > least)
    }

    /// Adds the cuts that the LP solution violates, and says whether there were any.
    pub fn add_cuts(&mut self, budget: &Budget) -> bool {
        let used = self.edges_above(UNUSED);
        let used: Vec<_> = used
            .map(|(edge, value)| (edge.ends(self.graph), value))
            .collect();
        let cuts = cuts::separate(self.graph, &used, budget);
        let rows = self.program.basis.rows.len();
        budget.spend((cuts.len() + 1) * 4 * (self.edges.len() + 4 * rows));
        let found = !cuts.is_empty();
        self.drop_idle_cuts(budget);
        for cut in cuts {
            self.add_cut(cut);
        }
        found
    }

    /// Adds {0, ½}-cuts that the LP solution violates, and says whether there were any.
    ///
    /// These cuts hold only for one knight. Edges can still be added afterwards, but
    /// [`Self::dual_bound`] can no longer be used.
    pub fn add_parity_cuts(&mut self, budget: &Budget) -> bool {
        let mut open_edges = vec![Vec::new(); self.graph.count() + 1];
        for (column, edge) in self.edge_columns() {
            let column = &self.program.basis.columns[column];
            if !column.is_fixed() {
                for end in edge.ends(self.graph) {
                    open_edges[end].push((edge, column.reduced_cost));
                }
            }
        }
        let subtours = self.cuts.iter().filter(|cut| cut.sets.len() == 1);
        let solution = LpSolution {
            graph: self.graph,
            support: self.edges_above(UNUSED).collect(),
            open_edges,
            subtours: subtours.map(|cut| cuts::members(&cut.sets[0])).collect(),
        };
        let cuts = cuts::violated_parity_cuts(solution, budget);
        let found = !cuts.is_empty();
        for cut in cuts {
            budget.spend(6 * self.edges.len() + 16 * self.program.basis.rows.len());
            self.add_cut(Cut::of_parity(cut));
        }
        found
    }

    /// Makes the relaxation keep slack cuts for longer. Use it when cuts are costly to find again.
    pub fn keeping_idle_cuts(mut self) -> Self {
        self.most_idle_rounds += 3;
        self
    }

    /// Frees every column that is fixed.
    pub fn release(&mut self, budget: &Budget) {
        for column in &mut self.program.basis.columns {
            column.set_bounds(0.0, 1.0);
        }
        self.program.focus(budget);
    }

    fn drop_idle_cuts(&mut self, budget: &Budget) {
        let first = self.first_cut_row();
        let rows = &self.program.basis.rows;
        let mut keep = vec![true; first];
        for (cut, row) in self.cuts.iter_mut().zip(&rows[first..]) {
            cut.idle_rounds = if row.is_basic { cut.idle_rounds + 1 } else { 0 };
            keep.push(cut.idle_rounds < self.most_idle_rounds);
        }
        // Dropping one cut takes as long as dropping many, so wait until there are many.
        if keep.iter().filter(|kept| !**kept).count() * 16 > rows.len() {
            budget.spend(rows.len() * rows.len());
            self.program.retain_rows(&keep);
            retain_marked(&mut self.cuts, &keep[first..]);
        }
    }

    fn add_cut(&mut self, cut: Cut) {
        let mut entries = Vec::new();
        for (column, edge) in self.edge_columns() {
            if let Some(coefficient) = cut.coefficient(edge, edge.ends(self.graph)) {
                entries.push((column as u32, coefficient));
            }
        }
        self.program.add_row(cut.least, f64::INFINITY, entries);
        self.cuts.push(cut);
    }

    /// Adds a column for each of `edges` that has none.
    pub fn add_edges(&mut self, edges: impl IntoIterator<Item = Edge>) {
        for edge in edges {
            if self.known.insert(edge) {
                self.add_edge(edge);
            }
        }
    }

    fn add_edge(&mut self, edge: Edge) {
        let mut entries = self.fixed_entries(edge);
        for (row, cut) in (self.first_cut_row() as u32..).zip(&self.cuts) {
            if let Some(coefficient) = cut.coefficient(edge, edge.ends(self.graph)) {
                entries.push((row, coefficient));
            }
        }
        self.program.add_column(self.cost(edge), entries);
        self.edges.push(edge);
    }

    /// The entries of `edge` in all rows but the cuts'.
    fn fixed_entries(&self, edge: Edge) -> Entries {
        let balance = self.first_cut_row() as u32 - 1;
        let degree = |vertex: usize| (self.degree_rows[vertex], 1.0);
        match edge {
            Edge::First { knight, vertex } => {
                let row = self.graph.clusters.len() + self.column_vertices.len() + knight;
                vec![degree(vertex), (row as u32, 1.0), (balance, 1.0)]
            }
            Edge::Between(one, other) => vec![degree(one), degree(other)],
            Edge::Last(vertex) => vec![degree(vertex), (balance, -1.0)],
        }
    }

    fn first_cut_row(&self) -> usize {
        self.graph.clusters.len() + self.column_vertices.len() + self.graph.from_knights.len() + 1
    }

    /// The turns that `edge` takes, plus a small perturbation that depends only on its ends.
    #[inline]
    fn cost(&self, edge: Edge) -> f64 {
        let turns = match edge {
            Edge::First { knight, vertex } => self.graph.from_knights[knight][vertex],
            Edge::Between(one, other) => self.graph.between[one][other],
            Edge::Last(_) => 0,
        };
        let [one, other] = edge.ends(self.graph);
        let noise = crate::seed::fraction(Seed::new((one << 16 | other) as u64).bits());
        let most_edges = self.graph.count() + self.graph.from_knights.len();
        f64::from(turns) + noise * (PERTURBATION / most_edges as f64)
    }
}
