//! {0, ½}-cuts (Caprara and Fischetti, 1996), for one knight.
//!
//! On every route these *slacks* are whole numbers, and not negative:
//!
//! | for each | slack |
//! |---|---|
//! | edge e | x(e) |
//! | vertex v | y(v) and 1 − y(v), where y(v) = x(δ(v)) / 2 |
//! | set T that holds a cluster, with the inner edges E(T) | y(T) − x(E(T)) − 1, which is x(δ(T)) / 2 − 1 |
//!
//! Also x(δ(v)) is even at each vertex, and the first edges sum to 1. If those two facts show that a
//! sum of slacks is odd, then that sum is at least 1. Combs are of this kind, and so are many cuts
//! whose handles part a cluster's two vertices.
//!
//! A cut is derived from its terms in whole numbers, so no rounding error can make it invalid.

use crate::game::exact::edges::Edge;
use crate::game::exact::graph::Graph;

/// Something that is known of every route, apart from x(e) ≥ 0 and y(v) ≥ 0.
pub enum Fact {
    /// x(δ(v)) is even.
    Degree(usize),
    /// The first edges sum to 1.
    Start,
    /// The slack 1 − y(v).
    Once(usize),
    /// The slack of this set of vertices, which are in order.
    Subtour(Vec<usize>),
}

/// A sum of slacks that is odd, written as Σ `coefficient`(e) x(e) ≥ `least`.
pub struct ParityCut {
    /// The vertices whose degrees are counted. Any choice gives a valid cut.
    pub handle: Vec<bool>,
    has_start: bool,
    /// For each vertex, the multiple of y(v) in the sum. It is even.
    visits: Vec<i32>,
    /// For each vertex, the sets that hold it.
    sets_at: Vec<Vec<usize>>,
    pub least: f64,
}

impl ParityCut {
    /// The cut that sums `facts`, or `None` if their constants have an even sum.
    pub fn new<'a>(graph: &Graph, facts: impl Iterator<Item = &'a Fact>) -> Option<Self> {
        let mut cut = Self {
            handle: vec![false; graph.count()],
            has_start: false,
            visits: vec![0; graph.count()],
            sets_at: vec![Vec::new(); graph.count()],
            least: 0.0,
        };
        let mut constant = 0;
        for (number, fact) in facts.enumerate() {
            match fact {
                Fact::Degree(vertex) => cut.handle[*vertex] = true,
                Fact::Start => cut.has_start = true,
                Fact::Once(vertex) => {
                    cut.visits[*vertex] -= 1;
                    constant += 1;
                }
                Fact::Subtour(set) => {
                    for &vertex in set {
                        cut.visits[vertex] += 1;
                        cut.sets_at[vertex].push(number);
                    }
                    constant -= 1;
                }
            }
        }
        if (constant + i32::from(cut.has_start)) % 2 == 0 {
            return None;
        }
        // Add the slack y(v) wherever the multiple of y(v) is odd.
        for visits in &mut cut.visits {
            *visits += *visits & 1;
        }
        // Where a route uses just one of two vertices, y(u) + y(v) = 1 makes the row sparser.
        for &[one, other] in &graph.clusters {
            if one != other && graph.are_alternatives([one, other]) {
                let common = cut.visits[one].min(cut.visits[other]);
                cut.visits[one] -= common;
                cut.visits[other] -= common;
                constant += common;
            }
        }
        cut.least = f64::from(1 - constant);
        Some(cut)
    }

    /// The multiple of x(e) in the sum.
    #[inline]
    pub fn coefficient(&self, edge: Edge) -> i32 {
        let visits = match edge {
            Edge::First { vertex, .. } | Edge::Last(vertex) => self.visits[vertex],
            Edge::Between(one, other) => self.visits[one] + self.visits[other],
        };
        i32::from(self.needs_slack(edge)) + visits / 2 - self.sets_around(edge)
    }

    /// Whether the sum includes the slack x(e). It does if the edge would otherwise count an odd
    /// number of times.
    #[inline]
    pub fn needs_slack(&self, edge: Edge) -> bool {
        match edge {
            Edge::First { vertex, .. } => self.handle[vertex] ^ self.has_start,
            Edge::Last(vertex) => self.handle[vertex],
            Edge::Between(one, other) => {
                self.handle[one] ^ self.handle[other] ^ (self.sets_around(edge) % 2 == 1)
            }
        }
    }

    /// The number of sets that hold both ends of `edge`.
    #[inline]
    fn sets_around(&self, edge: Edge) -> i32 {
        let Edge::Between(one, other) = edge else {
            return 0;
        };
        let is_shared = |set: &&usize| self.sets_at[other].contains(set);
        self.sets_at[one].iter().filter(is_shared).count() as i32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::game::chase::Chase;
    use crate::game::{Game, Motion};
    use crate::seed::Seed;

    #[test]
    fn any_facts_give_a_cut_that_every_route_satisfies() {
        let mut tight = 0;
        for seed in 0..3000 {
            let mut stream = Seed::new(seed).stream();
            let board = Board::rectangle(5, 5).unwrap();
            let game = Game::random(&board, 1, 4, Motion::Alternate, Seed::new(seed)).unwrap();
            let chase = Chase::new(&game);
            let graph = Graph::new(&chase, &chase.starts(), &chase.all_pawns());
            let fact = |_| {
                let vertex = stream.below(graph.count());
                let mut set = [&stream.choose(&graph.clusters)[..], &[vertex]].concat();
                set.sort_unstable();
                set.dedup();
                match stream.below(6) {
                    0 => Fact::Start,
                    1 => Fact::Once(vertex),
                    2 | 3 => Fact::Degree(vertex),
                    _ => Fact::Subtour(set),
                }
            };
            let facts: Vec<Fact> = (0..1 + seed % 6).map(fact).collect();
            let Some(cut) = ParityCut::new(&graph, facts.iter()) else {
                continue;
            };
            for _ in 0..30 {
                let mut route = Vec::from_iter((0..graph.count()).filter(|_| stream.below(2) == 0));
                let is_served =
                    |&pair: &[usize; 2]| match pair.map(|vertex| route.contains(&vertex)) {
                        [true, true] => !graph.are_alternatives(pair),
                        used => used != [false; 2],
                    };
                if !graph.clusters.iter().all(is_served) {
                    continue;
                }
                stream.shuffle(&mut route);
                let (knight, vertex) = (0, route[0]);
                let mut edges = vec![Edge::First { knight, vertex }];
                edges.push(Edge::Last(route[route.len() - 1]));
                edges.extend(route.windows(2).map(|pair| Edge::Between(pair[0], pair[1])));
                let sum: i32 = edges.into_iter().map(|edge| cut.coefficient(edge)).sum();
                assert!(f64::from(sum) >= cut.least, "seed {seed}");
                tight += usize::from(f64::from(sum) == cut.least);
            }
        }
        assert!(tight > 300, "{tight}");
    }
}
