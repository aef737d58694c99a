//! The steps of a sweep, and the frontiers between them.
//!
//! A step decides the edges from one vertex to later ones. The steps of one board form a line.
//!
//! A shorter board begins with the same steps as a longer one. So the steps of a range form a tree.
//! The *trunk* is the longest board, and each shorter board has a *branch* that finishes it:
//!
//! ```text
//! o--o--o--o--o--o--o--o--o--o--o--o   5x8
//!          \        \
//!           o--o     o--o
//!              5x6      5x7
//! ```

use std::collections::BTreeMap;

use super::frontier::{Digit, Frontier};
use crate::board::Board;
use crate::tour::construct::graph::{Edge, Graph, Tally};

/// The most edges in a step, so that its choices fit the bits of a word.
const MAX_EDGES: usize = 10;

/// The edges of a step that a cycle takes. The cycle does not take the step's other edges.
pub struct EdgeChoice {
    pub edges: Vec<Edge>,
    /// What the degree of the step's vertex gains. A vertex that a path skips gains 2 with no edge.
    gain: u8,
}

/// The decision on some edges of a vertex.
pub struct SweepStep {
    /// The number of the frontier before this step.
    pub from: usize,
    pub vertex: usize,
    pub choices: Vec<EdgeChoice>,
    pub is_on_branch: bool,
}

/// Steps and frontiers. Step number `n` leads to frontier number `n + 1`.
pub struct Layout {
    pub steps: Vec<SweepStep>,
    pub frontiers: Vec<Frontier>,
    /// The last frontier of each board, from the shortest board to the longest.
    pub finals: Vec<usize>,
}

/// The trunk or a branch, as far as it has been laid out.
#[derive(Clone)]
struct Line<'a> {
    graph: &'a Graph,
    /// The board of a branch.
    board: Option<&'a Board>,
    /// The number of its latest frontier.
    frontier: usize,
    /// The vertices of that frontier.
    tallies: BTreeMap<usize, EdgeTallies>,
    has_finished_a_vertex: bool,
}

/// The edges of a vertex on the frontier.
#[derive(Clone, Copy)]
struct EdgeTallies {
    all: Tally,
    decided: Tally,
}

impl Layout {
    /// Finishes the vertices of `graph` in the order of their numbers.
    ///
    /// Each of the `shorter` boards lies within the next, and the last lies within the graph.
    pub fn new(graph: &Graph, mut shorter: &[&Board]) -> Self {
        let mut layout = Self {
            steps: Vec::new(),
            frontiers: vec![Frontier::new(Vec::new(), graph.has_parity, Some(false))],
            finals: Vec::new(),
        };
        let mut trunk = Line {
            graph,
            board: None,
            frontier: 0,
            tallies: BTreeMap::new(),
            has_finished_a_vertex: false,
        };
        for vertex in 0..graph.edges.len() {
            // A branch leaves as late as it can, but needs at least one step of its own.
            while let [board, longer @ ..] = shorter
                && !(lies_on(graph, vertex, board) && lies_on(graph, vertex + 1, board))
            {
                layout.add_branch(trunk.branch(board), vertex);
                shorter = longer;
            }
            layout.add_vertex(&mut trunk, vertex, shorter.first().copied());
        }
        layout.finals.push(trunk.frontier);
        layout
    }

    fn add_branch(&mut self, mut branch: Line, first_vertex: usize) {
        for vertex in first_vertex..branch.graph.edges.len() {
            if branch.contains(vertex) {
                self.add_vertex(&mut branch, vertex, None);
            }
        }
        self.finals.push(branch.frontier);
    }

    /// Adds the steps that finish `vertex`. The branch of `next_board` is the next to leave `line`.
    fn add_vertex(&mut self, line: &mut Line, vertex: usize, next_board: Option<&Board>) {
        let graph = line.graph;
        let is_square = vertex < graph.squares.len();
        let later = Vec::from_iter(line.edges(vertex).filter(|edge| edge.to > vertex));
        // A vertex without later edges still needs a step that finishes it.
        let mut undecided = &later[..];
        loop {
            let (edges, rest) = undecided.split_at(undecided.len().min(MAX_EDGES));
            undecided = rest;
            for edge in edges {
                line.decide(vertex, edge);
                line.decide(edge.to, edge);
            }
            let is_finished = undecided.is_empty();
            if is_finished {
                line.tallies.remove(&vertex);
                line.has_finished_a_vertex = true;
            }
            let may_skip = is_finished && is_square && !graph.is_covered;
            self.steps.push(SweepStep {
                from: line.frontier,
                vertex,
                choices: choices(edges, may_skip),
                is_on_branch: line.board.is_some(),
            });
            let mut is_closed = None;
            if graph.is_covered || !is_square {
                is_closed = Some(line.has_finished_a_vertex);
            }
            let frontier = Frontier::new(line.digits(next_board), graph.has_parity, is_closed);
            self.frontiers.push(frontier);
            line.frontier = self.steps.len();
            if is_finished {
                return;
            }
        }
    }
}

/// Whether `vertex` belongs to the graph of `board`. Outside belongs to that of every board.
fn lies_on(graph: &Graph, vertex: usize, board: &Board) -> bool {
    let square = graph.squares.get(vertex);
    square.is_none_or(|&square| board.contains(square))
}

impl<'a> Line<'a> {
    /// The branch of `board`. The vertices beyond that board leave the frontier with degree 0.
    fn branch(&self, board: &'a Board) -> Self {
        let mut branch = Self {
            board: Some(board),
            tallies: BTreeMap::new(),
            ..*self
        };
        for (&vertex, tallies) in &self.tallies {
            if branch.contains(vertex) {
                let all = Tally::of(branch.edges(vertex));
                branch
                    .tallies
                    .insert(vertex, EdgeTallies { all, ..*tallies });
            }
        }
        branch
    }

    fn contains(&self, vertex: usize) -> bool {
        self.board
            .is_none_or(|board| lies_on(self.graph, vertex, board))
    }

    fn edges(&self, vertex: usize) -> impl Iterator<Item = Edge> {
        let edges = self.graph.edges[vertex].iter().copied();
        edges.filter(|edge| self.contains(edge.to))
    }

    fn decide(&mut self, vertex: usize, edge: &Edge) {
        let mut tallies = self.tallies.remove(&vertex).unwrap_or_else(|| EdgeTallies {
            all: Tally::of(self.edges(vertex)),
            decided: Tally::default(),
        });
        tallies.decided = tallies.decided.with(edge);
        self.tallies.insert(vertex, tallies);
    }

    /// The digits of its frontier. A vertex beyond `next_board` can always have degree 0.
    fn digits(&self, next_board: Option<&Board>) -> Vec<Digit> {
        let mut digits = Vec::new();
        for (&vertex, tallies) in self.tallies.iter().rev() {
            let mut digit = Digit::new(vertex, self.graph.degrees(tallies.all, tallies.decided));
            if next_board.is_some_and(|board| !lies_on(self.graph, vertex, board)) {
                digit.least = 0;
            }
            digits.push(digit);
        }
        digits
    }
}

/// Every set of up to two `edges` that includes all forced edges and is not a cycle by itself.
///
/// If `may_skip` is set, the empty set comes twice: once to skip the vertex, and once as usual.
fn choices(edges: &[Edge], may_skip: bool) -> Vec<EdgeChoice> {
    let mut sets = vec![Vec::new()];
    for (place, &edge) in edges.iter().enumerate() {
        sets.push(vec![edge]);
        for &other in &edges[..place] {
            if other.to != edge.to {
                sets.push(vec![other, edge]);
            }
        }
    }
    let forced = |edges: &[Edge]| edges.iter().filter(|edge| edge.is_forced).count();
    sets.retain(|set| forced(set) == forced(edges));
    let mut choices = Vec::new();
    for edges in sets {
        if edges.is_empty() && may_skip {
            let edges = Vec::new();
            choices.push(EdgeChoice { edges, gain: 2 });
        }
        let gain = edges.len() as u8;
        choices.push(EdgeChoice { edges, gain });
    }
    choices
}

impl SweepStep {
    /// Whether this step decides an edge of `vertex`.
    pub fn touches(&self, vertex: usize) -> bool {
        vertex == self.vertex || self.choices.iter().any(|choice| choice.reaches(vertex))
    }

    /// What `choice` adds to the degree of `vertex`.
    pub fn gain(&self, choice: &EdgeChoice, vertex: usize) -> u8 {
        if vertex == self.vertex {
            choice.gain
        } else {
            choice.reaches(vertex).into()
        }
    }
}

impl EdgeChoice {
    fn reaches(&self, vertex: usize) -> bool {
        self.edges.iter().any(|edge| edge.to == vertex)
    }
}
