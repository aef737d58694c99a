//! A complete search for a tour of given squares. It branches on moves rather than on squares.
//!
//! The search looks for a Hamiltonian cycle of a [`Graph`]. An open tour passes through *outside*.
//!
//! Normally the search grows one path towards the squares with the fewest moves. But vertices that
//! have caused conflicts are decided first. So each attempt learns from earlier attempts where the
//! board is tight. This is the weighted-degree ordering of Boussemart and others (2004), with
//! restarts.

use super::graph::{Edge, Graph};
use super::propagation::{Conflict, EdgeState, Propagator};
use crate::board::{MoveGraph, Square};
use crate::seed::{Seed, Stream};

/// The result of an attempt.
pub(super) enum Finding {
    /// The squares in order, from the start.
    Tour(Vec<Square>),
    /// There is no tour.
    Refuted,
    /// The steps ran out.
    Undecided,
}

pub(super) struct Exhaustive {
    /// The square of each vertex. Outside, if there is one, comes after them.
    squares: Vec<Square>,
    start: u32,
    propagator: Propagator,
    /// How often each vertex has been in conflict.
    conflicts: Vec<u64>,
    /// The vertices that have been in conflict at least once.
    conflicted: Vec<u32>,
    /// Whether this attempt picks the tour's end first. That makes tours harder to find, but it
    /// forces many more edges. So every second attempt does it.
    picks_end_first: bool,
    is_refuted: bool,
    stream: Stream,
}

impl Exhaustive {
    /// The search for a closed tour of `squares`, to be listed from `start`.
    pub fn closed(graph: &MoveGraph, squares: Vec<Square>, start: Square) -> Self {
        Self::new(Graph::of_squares(graph, squares), start)
    }

    /// The search for a tour of `squares` from `start` to a square on which it `may_end`.
    pub fn open(
        graph: &MoveGraph,
        squares: Vec<Square>,
        start: Square,
        may_end: impl Fn(Square) -> bool,
    ) -> Self {
        let mut graph = Graph::of_squares(graph, squares);
        graph.add_outside(Some(start), may_end);
        let mut search = Self::new(graph, start);
        search.require(search.start, search.outside());
        search
    }

    /// The search for a Hamiltonian cycle of `graph`, which has no parallel edges.
    pub fn of_graph(graph: &Graph, mut stream: Stream) -> Self {
        let mut search = Self::new(graph.clone(), *stream.choose(&graph.squares));
        search.stream = stream;
        for (from, edge) in graph.all_edges().filter(|(_, edge)| edge.is_forced) {
            search.require(from as u32, edge.to as u32);
        }
        search
    }

    /// Whether the tour that was found goes straight from one of these vertices to the other.
    pub fn joins(&self, from: usize, to: usize) -> bool {
        let mut edges = self.propagator.edges_of(from as u32);
        edges.any(|edge| edge.state == EdgeState::Taken && edge.to as usize == to)
    }

    fn new(graph: Graph, start: Square) -> Self {
        let count = graph.edges.len();
        let start = vertex_of(&graph.squares, start);
        Self {
            start,
            propagator: Propagator::new(count, edge_list(&graph.squares, graph.edges), start),
            squares: graph.squares,
            conflicts: vec![0; count],
            conflicted: Vec::new(),
            picks_end_first: false,
            is_refuted: false,
            stream: Seed::new(0).stream(),
        }
    }

    /// Requires a move between each of these pairs of its squares.
    pub fn requiring(mut self, moves: &[[Square; 2]]) -> Self {
        for pair in moves {
            let [a, b] = pair.map(|square| vertex_of(&self.squares, square));
            self.require(a, b);
        }
        self
    }

    fn require(&mut self, a: u32, b: u32) {
        let edge = self.propagator.undecided_between(a, b);
        self.is_refuted |= edge.is_none_or(|edge| self.propagator.take(edge).is_err());
    }

    /// Makes ever longer attempts until there is an answer.
    pub fn finish(mut self) -> Option<Vec<Square>> {
        let mut steps = 20 * self.propagator.edge_count();
        loop {
            match self.attempt(steps) {
                Finding::Tour(tour) => return Some(tour),
                Finding::Refuted => return None,
                Finding::Undecided => steps += steps / 8 + 1,
            }
        }
    }

    /// Searches afresh for about `steps` steps. What it proves without a decision stays proved.
    pub fn attempt(&mut self, steps: u64) -> Finding {
        // Each decision is an edge that was taken, with the length that the trail had before.
        let mut decisions: Vec<(u32, usize)> = Vec::new();
        let mut state = self.propagator.propagate();
        let mut next_check = 0;
        self.propagator.steps = 0;
        while !self.is_refuted {
            if let Err(Conflict(vertex)) = state {
                self.count_conflict(vertex);
                let Some((edge, trail_length)) = decisions.pop() else {
                    break;
                };
                self.propagator.undo_to(trail_length);
                self.propagator.discard(edge);
                state = self.propagator.propagate();
                // The check of connectivity is slow, so it gets only a share of the work. But as
                // long as it finds conflicts, it runs every time.
                if state.is_ok() && self.propagator.steps >= next_check {
                    state = self.propagator.check_connected(self.squares.len());
                    let later = self.propagator.steps + 2 * self.propagator.edge_count();
                    next_check = if state.is_ok() { later } else { 0 };
                }
            } else if self.propagator.is_complete() {
                return Finding::Tour(self.tour());
            } else if self.propagator.steps >= steps {
                if let Some(&(_, trail_length)) = decisions.first() {
                    self.propagator.undo_to(trail_length);
                }
                self.picks_end_first = !self.picks_end_first;
                return Finding::Undecided;
            } else {
                let edge = self.branching_edge();
                decisions.push((edge, self.propagator.trail_length()));
                let taken = self.propagator.take(edge);
                state = taken.and_then(|()| self.propagator.propagate());
            }
        }
        self.is_refuted = true;
        Finding::Refuted
    }

    fn outside(&self) -> u32 {
        self.squares.len() as u32
    }

    /// The vertex to decide next: the one with the most conflicts per spare edge, or else the
    /// path's head.
    fn branching_vertex(&self) -> u32 {
        if self.picks_end_first && self.propagator.spare_edges(self.outside()).is_some() {
            return self.outside();
        }
        let conflicted = self.conflicted.iter().filter_map(|&vertex| {
            let spare = u64::from(self.propagator.spare_edges(vertex)?);
            let weight = (self.conflicts[vertex as usize] << 16) / (spare + 1);
            Some((weight, vertex))
        });
        match conflicted.max() {
            Some((_, vertex)) => vertex,
            None if self.propagator.head == self.outside() => self.propagator.mate(self.outside()),
            None => self.propagator.head,
        }
    }

    /// The edge from the branching vertex to its neighbour with the fewest spare edges.
    fn branching_edge(&mut self) -> u32 {
        let vertex = self.branching_vertex();
        let random_factor = self.stream.bits() | 1;
        self.propagator.steps += self.conflicted.len() as u64 + 8;
        let edges = self.propagator.edges_of(vertex);
        let undecided = edges.filter(|edge| edge.state == EdgeState::Undecided);
        let best = undecided.min_by_key(|edge| {
            let tie_break = random_factor.wrapping_mul(u64::from(edge.number) + 1);
            (self.propagator.spare_edges(edge.to), tie_break)
        });
        best.expect("a settled vertex has edges to spare").number
    }

    fn count_conflict(&mut self, vertex: u32) {
        if self.conflicts[vertex as usize] == 0 {
            self.conflicted.push(vertex);
        }
        self.conflicts[vertex as usize] += 1;
    }

    /// The squares along the taken edges, from the start.
    fn tour(&self) -> Vec<Square> {
        let mut tour = Vec::new();
        let mut previous = self.outside();
        let mut vertex = self.start;
        loop {
            tour.extend(self.squares.get(vertex as usize));
            let mut edges = self.propagator.edges_of(vertex);
            match edges.find(|edge| edge.state == EdgeState::Taken && edge.to != previous) {
                Some(edge) if tour.len() < self.squares.len() => {
                    previous = vertex;
                    vertex = edge.to;
                }
                _ => return tour,
            }
        }
    }
}

fn vertex_of(squares: &[Square], square: Square) -> u32 {
    let vertex = squares.iter().position(|&other| other == square);
    vertex.expect("the square is searched") as u32
}

/// Each edge once, those of outside first. Their order decides which tour is found.
fn edge_list(squares: &[Square], edges: Vec<Vec<Edge>>) -> Vec<[u32; 2]> {
    let outside = squares.len();
    let mut pairs = Vec::new();
    for edge in edges[outside..].iter().flatten() {
        pairs.push([edge.to as u32, outside as u32]);
    }
    for (vertex, edges) in edges.into_iter().take(outside).enumerate() {
        for edge in edges {
            if edge.to != outside && squares[edge.to] > squares[vertex] {
                pairs.push([vertex as u32, edge.to as u32]);
            }
        }
    }
    pairs
}
