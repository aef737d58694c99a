//! A complete search for a tour of given squares, which decides on moves rather than on squares.
//!
//! It looks for a Hamiltonian cycle of a [`Graph`], in which an open tour passes through *outside*.
//!
//! The search grows one path towards the squares with the fewest moves. But wherever it has failed
//! before it decides first, so an attempt learns from the earlier ones where a board is tight.
//! That is the weighted-degree ordering of Boussemart and others (2004), with restarts.

use super::graph::{Edge, Graph};
use super::propagation::{Choice, Conflict, Propagator};
use crate::board::{MoveGraph, Square};
use crate::seed::{Seed, Stream};

/// What an attempt came to.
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
    /// How often each vertex has been in conflict, and those that ever were.
    conflicts: Vec<u64>,
    conflicted: Vec<u32>,
    /// Whether this attempt picks the tour's end before all else. That makes tours harder to
    /// find but forces far more, so every other attempt does.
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
        edges.any(|(_, choice, other)| choice == Choice::Taken && other as usize == to)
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

    /// Insists on a move between each of these pairs of its squares.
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
        // Each decision is an edge that was taken, with the number of choices made before it.
        let mut decisions: Vec<(u32, usize)> = Vec::new();
        let (mut state, mut next_look) = (self.propagator.propagate(), 0);
        self.propagator.steps = 0;
        while !self.is_refuted {
            if let Err(Conflict(vertex)) = state {
                self.count_conflict(vertex);
                let Some((edge, made)) = decisions.pop() else {
                    break;
                };
                self.propagator.undo_to(made);
                self.propagator.drop(edge);
                state = self.propagator.propagate();
                // A look at the whole graph is dear, so it gets only a share of the work, except
                // while it keeps finding conflicts.
                if state.is_ok() && self.propagator.steps >= next_look {
                    state = self.propagator.check_connected(self.squares.len());
                    let later = self.propagator.steps + 2 * self.propagator.edge_count();
                    next_look = if state.is_ok() { later } else { 0 };
                }
            } else if self.propagator.is_complete() {
                return Finding::Tour(self.tour());
            } else if self.propagator.steps >= steps {
                if let Some(&(_, made)) = decisions.first() {
                    self.propagator.undo_to(made);
                }
                self.picks_end_first ^= true;
                return Finding::Undecided;
            } else {
                let edge = self.branching_edge();
                decisions.push((edge, self.propagator.made()));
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

    fn branching_vertex(&self) -> u32 {
        if self.picks_end_first && self.propagator.spare(self.outside()).is_some() {
            return self.outside();
        }
        let conflicted = self.conflicted.iter().filter_map(|&vertex| {
            let spare = u64::from(self.propagator.spare(vertex)?);
            let weight = (self.conflicts[vertex as usize] << 16) / (spare + 1);
            Some((weight, vertex))
        });
        match conflicted.max() {
            Some((_, vertex)) => vertex,
            None if self.propagator.head == self.outside() => self.propagator.mate(self.outside()),
            None => self.propagator.head,
        }
    }

    fn branching_edge(&mut self) -> u32 {
        let (vertex, tie_break) = (self.branching_vertex(), self.stream.bits() | 1);
        let priority = |&(edge, _, other): &(u32, Choice, u32)| {
            let chance = tie_break.wrapping_mul(u64::from(edge) + 1);
            (self.propagator.spare(other), chance)
        };
        let edges = self.propagator.edges_of(vertex);
        let undecided = edges.filter(|edge| edge.1 == Choice::Undecided);
        let best = undecided.min_by_key(priority);
        let (edge, ..) = best.expect("a settled vertex has edges to spare");
        self.propagator.steps += self.conflicted.len() as u64 + 8;
        edge
    }

    fn count_conflict(&mut self, vertex: u32) {
        if self.conflicts[vertex as usize] == 0 {
            self.conflicted.push(vertex);
        }
        self.conflicts[vertex as usize] += 1;
    }

    fn tour(&self) -> Vec<Square> {
        let onward = |&(previous, vertex): &(u32, u32)| {
            let mut edges = self.propagator.edges_of(vertex);
            let (.., next) = edges.find(|edge| edge.1 == Choice::Taken && edge.2 != previous)?;
            Some((vertex, next))
        };
        let vertices = std::iter::successors(Some((self.outside(), self.start)), onward);
        let squares = vertices.filter_map(|(_, vertex)| self.squares.get(vertex as usize).copied());
        squares.take(self.squares.len()).collect()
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
