//! Turns every question about tours into a question about the cycles of a graph.
//!
//! A closed tour is a Hamiltonian cycle. An open tour becomes a cycle through an extra vertex,
//! called *outside*, which is joined to every square on which the tour may begin or end.
//! Of the squares of a prefix, only the last is in the graph.

use foldhash::HashMap;

use crate::board::{MoveGraph, Square};
use crate::tour::Constraints;

/// An edge, as one of its vertices sees it.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub to: usize,
    /// Whether every cycle that counts has it.
    pub is_forced: bool,
    /// See [`Graph::has_parity`].
    pub is_odd: bool,
    /// Tells apart the edges between the same two vertices. Only a quotient has such edges.
    pub label: u32,
}

impl Edge {
    /// An ordinary edge to `vertex`.
    pub fn to(vertex: usize) -> Self {
        Self {
            to: vertex,
            is_forced: false,
            is_odd: false,
            label: 0,
        }
    }
}

/// A graph whose cycles are to be found or counted.
#[derive(Clone, Debug)]
pub struct Graph {
    /// The square of each vertex. Outside, if there is one, comes after them.
    pub squares: Vec<Square>,
    pub edges: Vec<Vec<Edge>>,
    /// Whether a cycle must hold every vertex. If not, it must hold outside.
    pub is_covered: bool,
    /// Whether a cycle counts only if it has an odd number of the odd edges.
    pub has_parity: bool,
}

impl Graph {
    /// The graph whose Hamiltonian cycles are the tours. `None` if propagation shows that there is
    /// no tour.
    ///
    /// If both directions meet the constraints, one cycle stands for both.
    pub fn of_tours(moves: &MoveGraph, constraints: &Constraints) -> Option<Self> {
        Self::of_tours_in_full(moves, constraints).propagated()
    }

    /// The graph of [`Graph::of_tours`], including the edges that no tour can use.
    pub fn of_tours_in_full(moves: &MoveGraph, constraints: &Constraints) -> Self {
        let mut graph = Self::of_moves(moves, constraints);
        if !constraints.is_any_cycle() {
            let head = constraints.head();
            let may_end = |square| head.is_none() || constraints.may_end(moves, square);
            graph.add_outside(head.or(constraints.end), may_end);
        }
        graph
    }

    /// The graph whose cycles through outside are the paths that continue the prefix.
    ///
    /// Without a prefix, the cycles are all the paths of two squares or more.
    pub fn of_paths(moves: &MoveGraph, constraints: &Constraints) -> Self {
        let mut graph = Self::of_moves(moves, constraints);
        graph.add_outside(constraints.head(), |_| true);
        graph.is_covered = false;
        graph
    }

    /// The graph whose cycles through outside are the paths from `root` along `edges`.
    ///
    /// An edge is a pair of indices into `squares`.
    pub fn of_paths_along(squares: Vec<Square>, edges: &[(usize, usize)], root: Square) -> Self {
        let mut graph = Self {
            edges: vec![Vec::new(); squares.len()],
            squares,
            is_covered: false,
            has_parity: false,
        };
        for &(a, b) in edges {
            graph.add_edge(a, Edge::to(b));
        }
        graph.add_outside(Some(root), |_| true);
        graph
    }

    fn of_moves(moves: &MoveGraph, constraints: &Constraints) -> Self {
        let rest = constraints.rest_of(moves.board());
        Self::of_squares(moves, rest.squares().collect())
    }

    /// The graph whose Hamiltonian cycles are the closed tours of `squares`.
    pub fn of_squares(moves: &MoveGraph, squares: Vec<Square>) -> Self {
        let vertices: HashMap<Square, usize> = squares.iter().copied().zip(0..).collect();
        let mut edges = Vec::with_capacity(squares.len());
        for &square in &squares {
            let targets = moves
                .neighbours(square)
                .filter_map(|target| vertices.get(&target));
            edges.push(targets.copied().map(Edge::to).collect());
        }
        Self {
            edges,
            squares,
            is_covered: true,
            has_parity: false,
        }
    }

    /// Adds `edge` to the vertex `from`, and its reverse to the vertex at its other end.
    pub fn add_edge(&mut self, from: usize, edge: Edge) {
        self.edges[from].push(edge);
        self.edges[edge.to].push(Edge { to: from, ..edge });
    }

    /// Takes `edge` away from the vertex `from`, and from the vertex at its other end.
    pub fn remove_edge(&mut self, from: usize, edge: Edge) {
        for (here, there) in [(from, edge.to), (edge.to, from)] {
            self.edges[here].retain(|other| other.to != there || other.label != edge.label);
        }
    }

    /// Makes `edge`, which leaves the vertex `from`, a forced edge.
    pub fn force_edge(&mut self, from: usize, edge: Edge) {
        self.remove_edge(from, edge);
        self.add_edge(
            from,
            Edge {
                is_forced: true,
                ..edge
            },
        );
    }

    /// Each edge once, with the lower of its two vertices.
    pub fn all_edges(&self) -> impl Iterator<Item = (usize, Edge)> {
        self.edges.iter().enumerate().flat_map(|(from, edges)| {
            let later = edges.iter().filter(move |edge| edge.to > from);
            later.map(move |&edge| (from, edge))
        })
    }

    /// Keeps one of the edges between each two vertices: a forced one, or else the first.
    pub fn without_parallel_edges(&self) -> Self {
        let mut simple = self.clone();
        let mut edges = Vec::from_iter(self.all_edges());
        edges.sort_by_key(|(from, edge)| (*from, edge.to, !edge.is_forced));
        for parallel in edges.chunk_by(|a, b| a.0 == b.0 && a.1.to == b.1.to) {
            for &(from, edge) in &parallel[1..] {
                simple.remove_edge(from, edge);
            }
        }
        simple
    }

    /// Adds outside, with a forced edge to `fixed_end`, and an edge to each square that `may_end`.
    pub fn add_outside(&mut self, fixed_end: Option<Square>, may_end: impl Fn(Square) -> bool) {
        let outside = self.squares.len();
        self.edges.push(Vec::new());
        for vertex in 0..outside {
            let square = self.squares[vertex];
            let mut edge = Edge::to(vertex);
            edge.is_forced = Some(square) == fixed_end;
            if edge.is_forced || may_end(square) {
                self.add_edge(outside, edge);
            }
        }
    }

    /// Forces the edges of a vertex that has only two, and drops the others of a vertex with two
    /// forced edges. Gives no graph if some vertex cannot have two edges.
    pub fn propagated(mut self) -> Option<Self> {
        let mut pending = Vec::from_iter(0..self.edges.len());
        while let Some(vertex) = pending.pop() {
            let edges = &self.edges[vertex];
            let forced = edges.iter().filter(|edge| edge.is_forced).count();
            if edges.len() < 2 || forced > 2 {
                return None;
            } else if edges.len() > 2 && forced < 2 {
                continue;
            }
            let open = edges.iter().filter(|edge| !edge.is_forced);
            for edge in Vec::from_iter(open.copied()) {
                if forced < 2 {
                    self.force_edge(vertex, edge);
                } else {
                    self.remove_edge(vertex, edge);
                }
                pending.push(edge.to);
            }
        }
        Some(self)
    }

    /// The same graph, with the squares' vertices numbered as they stand in `order`.
    pub fn renumbered(&self, order: &[usize]) -> Self {
        let mut numbers = Vec::from_iter(0..self.edges.len());
        for (number, &vertex) in order.iter().enumerate() {
            numbers[vertex] = number;
        }
        let renumber = |edge: &Edge| Edge {
            to: numbers[edge.to],
            ..*edge
        };
        let vertices = order.iter().copied().chain(order.len()..self.edges.len());
        let edges_of = |vertex: usize| self.edges[vertex].iter().map(renumber).collect();
        Self {
            squares: order.iter().map(|&vertex| self.squares[vertex]).collect(),
            edges: vertices.map(edges_of).collect(),
            is_covered: self.is_covered,
            has_parity: self.has_parity,
        }
    }

    /// The least and the greatest degree that a cycle can give to a vertex, counting only the
    /// `decided` edges among `all` the edges of that vertex.
    pub fn degrees(&self, all: Tally, decided: Tally) -> (u8, u8) {
        let open = all.edges - decided.edges;
        let needed = if self.is_covered { 2 } else { 0u32 };
        let least = needed.saturating_sub(open).max(decided.forced);
        let room = 2 - (all.forced - decided.forced);
        (least as u8, room.min(decided.edges) as u8)
    }
}

/// The squares on a Hamiltonian cycle, in order, starting at the vertex `first`.
///
/// `edges` are the cycle's edges, in any order. `direction` is 0 or 1. With 0 the walk leaves
/// `first` along the earlier of its two edges in that list.
pub fn squares_of_cycle(
    squares: &[Square],
    edges: &[[usize; 2]],
    first: usize,
    direction: usize,
) -> Vec<Square> {
    let mut neighbours = vec![[0; 2]; squares.len() + 1];
    for &[a, b] in edges {
        neighbours[a] = [b, neighbours[a][0]];
        neighbours[b] = [a, neighbours[b][0]];
    }
    let mut previous = neighbours[first][direction];
    let mut vertex = first;
    let mut tour = Vec::new();
    while tour.len() < squares.len() {
        // Outside has no square.
        tour.extend(squares.get(vertex));
        // One neighbour is `previous`, so the exclusive or leaves the other.
        let [a, b] = neighbours[vertex];
        let next = a ^ b ^ previous;
        previous = vertex;
        vertex = next;
    }
    tour
}

/// A number of edges, and how many of them are forced.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub edges: u32,
    pub forced: u32,
}

impl Tally {
    pub fn of(edges: impl Iterator<Item = Edge>) -> Self {
        edges.fold(Self::default(), |tally, edge| tally.with(&edge))
    }

    pub fn with(self, edge: &Edge) -> Self {
        Self {
            edges: self.edges + 1,
            forced: self.forced + u32::from(edge.is_forced),
        }
    }
}
