//! The quotient graph, whose cycles are the tours on which a group acts in one given way.
//!
//! An *orbit* is a square or a move together with all its images under the group. Each vertex of
//! the quotient stands for an orbit of squares, and each edge for an orbit of moves. The board
//! holds one *copy* of the quotient for each member of the group. A copy is odd if its member is
//! odd.
//!
//! - If the group only shifts a tour, the tour is a cycle of the quotient. But some cycles of the
//!   quotient stand for several separate loops on the board. A cycle stands for one loop if it has an
//!   odd number of the edges that lead into an odd copy of the quotient.
//! - If the group also reverses a tour, the tour is a path of the quotient, and so a cycle through
//!   outside. The path ends where the tour turns round: on a square that a reversal fixes, in a move
//!   that a reversal flips, or at the tour's own ends. Its two ends must be of different classes.

use super::group::Action;
use crate::board::{Board, MoveGraph, Square, Symmetry};
use crate::tour::construct::constraints::Constraints;
use crate::tour::construct::graph::{Edge, Graph, squares_of_cycle};

/// Up to this many squares, a quotient can have only two vertices, which is too few for a cycle.
pub const TOO_FEW_SQUARES: usize = 8;

/// A quotient, and the way back from its cycles to tours.
pub struct Quotient {
    pub graph: Graph,
    /// The squares of the board. A vertex of the full graph is a place in this list, or outside.
    squares: Vec<Square>,
    /// For each label of an edge, the edges of the full graph that it stands for.
    orbits: Vec<Vec<[usize; 2]>>,
    constraints: Constraints,
}

/// A symmetry, as the image of each vertex of the full graph.
struct Permutation {
    symmetry: Symmetry,
    images: Vec<usize>,
}

impl Quotient {
    /// Gives `None` if quick checks show that `action` fits no tour that meets `constraints`.
    pub fn new(moves: &MoveGraph, constraints: &Constraints, action: &Action) -> Option<Self> {
        let is_open = !constraints.closed;
        if is_open && action.shifts.order() > 1 {
            return None;
        }
        let full = full_graph(moves, constraints);
        let permute = |&symmetry| Permutation::new(symmetry, moves.board(), &full);
        let permutations = Vec::from_iter(action.group.members.iter().map(permute));
        let mut builder = QuotientBuilder::new(&full, action, &permutations, is_open);
        builder.add_fixed_squares()?;
        for (from, edge) in full.all_edges() {
            builder.add_orbit([from, edge.to])?;
        }
        let graph = builder.graph.propagated()?;
        if graph.has_parity && are_all_cycles_even(&graph) {
            return None;
        }
        Some(Self {
            graph,
            orbits: builder.orbits,
            squares: full.squares,
            constraints: constraints.clone(),
        })
    }

    /// The directed tours, one or two, of the cycle that has the edges with these `labels`.
    pub fn tours(&self, labels: impl Iterator<Item = u32>) -> Vec<Vec<Square>> {
        let orbits = labels.flat_map(|label| &self.orbits[label as usize]);
        let edges = Vec::from_iter(orbits.copied());
        let Constraints { prefix, end, .. } = &self.constraints;
        // An open tour is cut at outside.
        let mut cut = self.squares.len();
        if self.constraints.closed {
            let named = prefix.first().or(end.as_ref());
            cut = named.map_or(0, |&square| vertex_of(&self.squares, square));
        }
        let mut tours = Vec::new();
        for direction in [1, 0] {
            let mut tour = squares_of_cycle(&self.squares, &edges, cut, direction);
            if self.constraints.closed && prefix.is_empty() && end.is_some() {
                tour.reverse();
            }
            if tour.starts_with(prefix) && end.is_none_or(|end| tour.last() == Some(&end)) {
                tours.push(tour);
            }
        }
        tours
    }
}

/// The graph of every square and move, in which the constraints are forced edges.
fn full_graph(moves: &MoveGraph, constraints: &Constraints) -> Graph {
    let mut graph = Graph::of_squares(moves, moves.board().squares().collect());
    let vertex = |&square: &Square| vertex_of(&graph.squares, square);
    // The end, outside and the prefix follow each other on the cycle.
    let mut given = Vec::from_iter(constraints.end.iter().map(vertex));
    if !constraints.closed {
        given.push(graph.squares.len());
    }
    given.extend(constraints.prefix.iter().map(vertex));
    if !constraints.closed {
        graph.add_outside(None, |_| true);
    }
    for &[from, to] in given.array_windows() {
        graph.force_edge(from, Edge::to(to));
    }
    graph
}

/// The place of `square` among the `squares` of a board, which are sorted.
fn vertex_of(squares: &[Square], square: Square) -> usize {
    let vertex = squares.binary_search(&square);
    vertex.expect("the square is on the board")
}

impl Permutation {
    fn new(symmetry: Symmetry, board: &Board, full: &Graph) -> Self {
        let image = |&square: &Square| vertex_of(&full.squares, symmetry.square(square, board));
        let mut images = Vec::from_iter(full.squares.iter().map(image));
        images.push(full.squares.len());
        Self { symmetry, images }
    }
}

/// A quotient that is being built.
struct QuotientBuilder<'a> {
    full: &'a Graph,
    action: &'a Action,
    permutations: &'a [Permutation],
    is_open: bool,
    /// For each vertex of the full graph, its vertex in the quotient.
    vertices: Vec<usize>,
    /// For each vertex of the full graph, whether it lies in an odd copy of the quotient.
    is_in_odd_copy: Vec<bool>,
    graph: Graph,
    orbits: Vec<Vec<[usize; 2]>>,
}

impl<'a> QuotientBuilder<'a> {
    /// A quotient with all its vertices, and no edges.
    fn new(
        full: &'a Graph,
        action: &'a Action,
        permutations: &'a [Permutation],
        is_open: bool,
    ) -> Self {
        let is_reversed = !action.reversals.is_empty();
        let mut squares = Vec::new();
        let mut vertices = vec![usize::MAX; full.squares.len()];
        let mut is_in_odd_copy = vec![false; full.edges.len()];
        for (first, &square) in full.squares.iter().enumerate() {
            if vertices[first] == usize::MAX {
                for Permutation { symmetry, images } in permutations {
                    vertices[images[first]] = squares.len();
                    is_in_odd_copy[images[first]] = !is_reversed && action.is_odd(*symmetry);
                }
                squares.push(square);
            }
        }
        vertices.push(squares.len());
        let graph = Graph {
            edges: vec![Vec::new(); squares.len() + usize::from(is_open || is_reversed)],
            squares,
            is_covered: true,
            has_parity: (is_open && is_reversed) || action.shifts.order() > 1,
        };
        Self {
            full,
            action,
            permutations,
            is_open,
            vertices,
            is_in_odd_copy,
            graph,
            orbits: Vec::new(),
        }
    }

    /// Joins each square that a reversal fixes to outside. Fails if a shift fixes a square.
    fn add_fixed_squares(&mut self) -> Option<()> {
        for vertex in 0..self.graph.squares.len() {
            let first = vertex_of(&self.full.squares, self.graph.squares[vertex]);
            for Permutation { symmetry, images } in &self.permutations[1..] {
                if images[first] != first {
                    continue;
                }
                if self.action.shifts.contains(*symmetry) {
                    return None;
                }
                let mut edge = self.turning_edge(*symmetry);
                edge.is_forced = true;
                self.add_edge(vertex, edge, Vec::new());
            }
        }
        Some(())
    }

    /// Adds the orbit of the edge between `ends`, if that edge is the first of its orbit.
    ///
    /// Fails if the orbit is forced, although no tour can have it.
    fn add_orbit(&mut self, ends: [usize; 2]) -> Option<()> {
        let mut orbit = Vec::new();
        for permutation in self.permutations {
            let [a, b] = ends.map(|end| permutation.images[end]);
            orbit.push([a.min(b), a.max(b)]);
        }
        orbit.sort_unstable();
        orbit.dedup();
        if orbit[0] != ends {
            return Some(());
        }
        let is_forced = orbit.iter().any(|&[a, b]| {
            let mut edges = self.full.edges[a].iter();
            edges.any(|edge| edge.to == b && edge.is_forced)
        });
        let [a, b] = ends;
        let mut edge = Edge::to(self.vertices[b]);
        edge.is_odd = self.is_in_odd_copy[a] != self.is_in_odd_copy[b];
        if self.vertices[a] == self.vertices[b] {
            let flip = self.permutations.iter().find(|permutation| {
                permutation.images[a] == b && self.action.reversals.contains(&permutation.symmetry)
            });
            let Some(flip) = flip else {
                // A shift maps one end to the other, so the orbit is a loop by itself.
                return if is_forced { None } else { Some(()) };
            };
            edge = self.turning_edge(flip.symmetry);
        }
        edge.is_forced = is_forced;
        self.add_edge(self.vertices[a], edge, orbit);
        Some(())
    }

    /// An edge to outside, for a place where `reversal` turns the tour round.
    fn turning_edge(&self, reversal: Symmetry) -> Edge {
        let mut edge = Edge::to(self.graph.squares.len());
        // An open tour turns round once at its own ends, which are even, and once in its middle.
        edge.is_odd = self.is_open || self.action.is_odd(reversal);
        edge
    }

    fn add_edge(&mut self, from: usize, mut edge: Edge, orbit: Vec<[usize; 2]>) {
        edge.label = self.orbits.len() as u32;
        self.graph.add_edge(from, edge);
        self.orbits.push(orbit);
    }
}

/// Whether colours show that each Hamiltonian cycle of `graph` has an even number of odd edges.
///
/// That is so if every cycle has an even number of odd edges. It is also so if every cycle has an
/// even number of even edges, and the number of vertices is even.
fn are_all_cycles_even(graph: &Graph) -> bool {
    can_be_coloured(graph, |edge| edge.is_odd)
        || (graph.edges.len().is_multiple_of(2) && can_be_coloured(graph, |edge| !edge.is_odd))
}

/// Whether the vertices that the first one reaches can get two colours, so that an edge changes
/// colour exactly where `changes_colour` says.
fn can_be_coloured(graph: &Graph, changes_colour: fn(&Edge) -> bool) -> bool {
    let mut colours = vec![None; graph.edges.len()];
    let mut pending = vec![(0, false)];
    while let Some((vertex, colour)) = pending.pop() {
        match colours[vertex].replace(colour) {
            Some(earlier) if earlier != colour => return false,
            Some(_) => {}
            None => {
                let edges = graph.edges[vertex].iter();
                pending.extend(edges.map(|edge| (edge.to, colour ^ changes_colour(edge))));
            }
        }
    }
    true
}
