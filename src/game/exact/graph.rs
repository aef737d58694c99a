//! A game as a generalised TSP: vertices, clusters and the costs of edges.

use crate::board::Square;
use crate::game::Motion;
use crate::game::chase::{Chase, Landing, PawnNumber, earliest_turn};
use crate::game::distance::UNREACHABLE;

/// Something for a knight to land on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Vertex {
    /// A square of one or more alternating pawns.
    Square(Square),
    /// A fleeing pawn, wherever it is by then.
    Pawn(PawnNumber),
}

impl Vertex {
    /// The fewest turns in which `knight` can land here.
    #[inline]
    pub fn turns_from(self, knight: Landing, chase: &Chase) -> u32 {
        let landing = match self {
            Self::Square(square) => chase.arrival(knight, square, knight.turn),
            Self::Pawn(pawn) => chase.first_chance(knight, pawn),
        };
        (landing.turn - knight.turn).min(UNREACHABLE)
    }
}

/// The distances of a game, if the knights may ignore each other.
///
/// With alternating pawns the distances are exact. With fleeing pawns they are lower bounds.
pub struct Graph {
    pub vertices: Vec<Vertex>,
    /// For each pawn the vertices that capture it, which may be the same. No two pairs are equal.
    pub clusters: Vec<[usize; 2]>,
    /// For each vertex the clusters that hold it. Unlike the textbook's, clusters may overlap.
    pub clusters_of: Vec<Vec<usize>>,
    /// For each knight the turns to each vertex.
    pub from_knights: Vec<Vec<u32>>,
    /// For each vertex the turns to each vertex.
    pub between: Vec<Vec<u32>>,
}

impl Graph {
    /// The graph for `knights` that must still capture the pawns `left`.
    pub fn new(chase: &Chase, knights: &[Landing], left: &[PawnNumber]) -> Self {
        let mut pairs = Vec::from_iter(left.iter().map(|&pawn| vertices_of(chase, pawn)));
        pairs.sort_unstable();
        pairs.dedup();
        let mut vertices = pairs.concat();
        vertices.sort_unstable();
        vertices.dedup();

        let number = |vertex: Vertex| vertices.partition_point(|&place| place < vertex);
        let clusters: Vec<[usize; 2]> = pairs.iter().map(|pair| pair.map(number)).collect();
        let mut clusters_of = vec![Vec::new(); vertices.len()];
        for (pawn, &[one, other]) in clusters.iter().enumerate() {
            clusters_of[one].push(pawn);
            if other != one {
                clusters_of[other].push(pawn);
            }
        }
        let mut from_knights = Vec::new();
        for &knight in knights {
            from_knights.push(
                vertices
                    .iter()
                    .map(|to| to.turns_from(knight, chase))
                    .collect(),
            );
        }
        let turn = earliest_turn(knights);
        let mut between = Vec::new();
        for &from in &vertices {
            let turns = vertices.iter().map(|&to| match (from, to) {
                (Vertex::Square(from), Vertex::Square(to)) => chase.distances.between(from, to),
                (Vertex::Pawn(from), Vertex::Pawn(to)) => chase.gap([from, to], turn),
                _ => unreachable!("all pawns of a game move alike"),
            });
            between.push(turns.collect());
        }
        Self {
            from_knights,
            between,
            vertices,
            clusters,
            clusters_of,
        }
    }

    /// The number of vertices, without the depot.
    pub fn count(&self) -> usize {
        self.vertices.len()
    }

    /// The square of `vertex`, which must belong to an alternating pawn.
    pub fn square(&self, vertex: usize) -> Square {
        match self.vertices[vertex] {
            Vertex::Square(square) => square,
            Vertex::Pawn(_) => unreachable!("a fleeing pawn has no one square"),
        }
    }

    /// The first of the clusters that hold `vertex`.
    pub fn first_cluster(&self, vertex: usize) -> [usize; 2] {
        self.clusters[self.clusters_of[vertex][0]]
    }

    /// Whether `vertex` captures several pawns.
    pub fn is_shared(&self, vertex: usize) -> bool {
        self.clusters_of[vertex].len() > 1
    }

    /// Whether `pair` is a cluster of which a shortest route uses only one vertex.
    ///
    /// That is so if one of the two vertices captures no other pawn.
    pub fn are_alternatives(&self, pair: [usize; 2]) -> bool {
        pair.iter()
            .any(|&vertex| !self.is_shared(vertex) && self.first_cluster(vertex) == in_order(pair))
    }
}

/// The two vertices that capture `pawn`. They are equal if only one can be used.
fn vertices_of(chase: &Chase, pawn: PawnNumber) -> [Vertex; 2] {
    if chase.game.motion == Motion::Flee {
        return [Vertex::Pawn(pawn); 2];
    }
    let is_reachable = |vertex: Vertex| {
        let mut starts = chase.game.knights.iter();
        starts.any(|&square| vertex.turns_from(Landing { turn: 0, square }, chase) < UNREACHABLE)
    };
    match chase.track(pawn).rest.map(Vertex::Square) {
        [one, other] if !is_reachable(one) => [other; 2],
        [one, other] if !is_reachable(other) => [one; 2],
        pair => in_order(pair),
    }
}

/// The same pair, with the smaller item first.
pub fn in_order<T: Ord + Copy>([one, other]: [T; 2]) -> [T; 2] {
    [one.min(other), one.max(other)]
}
