//! Annealing for alternating or still pawns: the order in which each knight visits the clusters.
//!
//! A solution does not say which vertex of a cluster is used. Dynamic programming along the route
//! picks the best vertices. This is known as "cluster optimisation".
//!
//! A move is ruin and recreate (Schrimpf and others, 2000):
//!
//! 1. Pick two pawns that are near each other.
//! 2. Perhaps make them neighbours on a route, by 2-opt or a similar exchange.
//! 3. Remove a string of consecutive pawns around each of the two.
//! 4. Put the removed pawns back by cheapest insertion.

use super::search::{Penalty, Solution};
use crate::game::chase::Chase;
use crate::game::exact::budget::Budget;
use crate::game::exact::graph::Graph;
use crate::game::exact::itinerary::Itinerary;
use crate::seed::Stream;

/// The most pawns removed in one place.
const LONGEST_STRING: usize = 6;
/// The second pawn of a move is one of this many pawns nearest to the first.
const NEIGHBOURS: usize = 10;

/// A number of turns for each of a pawn's two vertices.
type Pair = [u32; 2];

/// The turns between any two stops of a route.
///
/// The stops are numbered: first the pawns, then each knight's start, then the end of all routes.
pub struct CostTable<'a> {
    chase: &'a Chase<'a>,
    graph: &'a Graph,
    /// `turns[a][b][i][j]` is the number of turns from vertex i of stop a to vertex j of stop b.
    turns: Vec<Vec<[Pair; 2]>>,
    /// For each pawn, the nearest pawns. The nearest of all comes first.
    neighbours: Vec<Vec<usize>>,
}

impl<'a> CostTable<'a> {
    pub fn new(chase: &'a Chase<'a>, graph: &'a Graph) -> Self {
        let pawns = &graph.clusters;
        let stops = pawns.len() + graph.from_knights.len() + 1;
        let mut turns = vec![vec![[[0; 2]; 2]; stops]; stops];
        let mut neighbours = Vec::new();
        for (pawn, vertices) in pawns.iter().enumerate() {
            for (other, targets) in pawns.iter().enumerate() {
                turns[pawn][other] = vertices.map(|from| targets.map(|to| graph.between[from][to]));
            }
            for (start, from_start) in (pawns.len()..).zip(&graph.from_knights) {
                let distances = vertices.map(|vertex| from_start[vertex]);
                turns[start][pawn] = [distances; 2];
                turns[pawn][start] = distances.map(|distance| [distance; 2]);
            }
            let mut nearest = Vec::from_iter(0..pawns.len());
            nearest.sort_by_cached_key(|&other| least(turns[pawn][other].map(least)));
            nearest.truncate(NEIGHBOURS);
            neighbours.push(nearest);
        }
        Self {
            chase,
            graph,
            turns,
            neighbours,
        }
    }
}

#[inline]
fn least([one, other]: Pair) -> u32 {
    one.min(other)
}

/// One step of the dynamic programme: the fewest turns to each vertex of a stop.
///
/// `costs` are the turns between the stop and its neighbour on the route. `turns` are the fewest
/// turns to each vertex of that neighbour.
#[inline]
fn extend(costs: &[Pair; 2], turns: Pair) -> Pair {
    let via = |cost: Pair| least([cost[0] + turns[0], cost[1] + turns[1]]);
    [via(costs[0]), via(costs[1])]
}

#[derive(Clone, Copy)]
struct Stop {
    number: usize,
    /// The fewest turns from the start of the route to each vertex of this stop.
    before: Pair,
    /// The fewest turns from each vertex of this stop to the end of the route.
    after: Pair,
}

fn stop(number: usize) -> Stop {
    Stop {
        number,
        before: [0; 2],
        after: [0; 2],
    }
}

/// The stops of each knight, including its start and the end.
#[derive(Clone)]
pub struct ClusterOrder<'a> {
    costs: &'a CostTable<'a>,
    routes: Vec<Vec<Stop>>,
}

impl<'a> ClusterOrder<'a> {
    pub fn new(costs: &'a CostTable<'a>) -> Self {
        let pawns = costs.graph.clusters.len();
        let end = costs.turns.len() - 1;
        let routes = Vec::from_iter((pawns..end).map(|start| vec![stop(start), stop(end)]));
        let mut order = Self { costs, routes };
        for pawn in 0..pawns {
            let late = order.turns();
            order.insert(pawn, Penalty { late }, 0);
        }
        order
    }

    /// The knight that visits `pawn`, and the pawn's place in that knight's route.
    fn find(&self, pawn: usize) -> Option<(usize, usize)> {
        for (knight, route) in self.routes.iter().enumerate() {
            if let Some(place) = route.iter().position(|stop| stop.number == pawn) {
                return Some((knight, place));
            }
        }
        None
    }

    /// Inserts `pawn` where it adds the least cost. The random bits `tie_break` settle ties.
    fn insert(&mut self, pawn: usize, penalty: Penalty, tie_break: u32) {
        let costs = &self.costs.turns[pawn];
        let best_gap = |(knight, route): (usize, &Vec<Stop>)| {
            let gaps = (1..).zip(route.windows(2)).map(|(place, gap)| {
                let before = extend(&costs[gap[0].number], gap[0].before);
                let after = extend(&costs[gap[1].number], gap[1].after);
                let length = least([before[0] + after[0], before[1] + after[1]]);
                // The length is in the high bits, so the least number is the best gap.
                u64::from(length) << 32 | u64::from(place ^ tie_break)
            });
            let best = gaps.fold(u64::MAX, u64::min);
            let before = penalty.charge(least(route[0].after));
            let charge = penalty.charge((best >> 32) as u32).saturating_sub(before);
            (charge, knight, (best as u32 ^ tie_break) as usize)
        };
        let best = self.routes.iter().enumerate().map(best_gap).min();
        let (_, knight, place) = best.expect("a game has a knight");
        self.routes[knight].insert(place, stop(pawn));
        self.update_turns(knight, place, place);
    }

    /// Recomputes `before` from the place `first` on, and `after` up to the place `last`.
    fn update_turns(&mut self, knight: usize, first: usize, last: usize) {
        let route = &mut self.routes[knight];
        let costs = &self.costs.turns;
        let mut from = route[first - 1];
        for stop in &mut route[first..] {
            stop.before = extend(&costs[stop.number][from.number], from.before);
            from = *stop;
        }
        let mut to = route[last + 1];
        for stop in route[..=last].iter_mut().rev() {
            stop.after = extend(&costs[stop.number][to.number], to.after);
            to = *stop;
        }
    }

    /// Reconnects the routes at two places, by the exchange numbered `way`. Some numbers change
    /// nothing. The first place must not come after the second.
    fn rejoin(
        &mut self,
        (knight, place): (usize, usize),
        (other_knight, other_place): (usize, usize),
        way: usize,
    ) {
        let route = &mut self.routes[knight];
        let end = route.len() - 1;
        match (knight == other_knight, way) {
            // 2-opt, with the edges after the two places or with the edges before them.
            (true, 0) => route[place + 1..=other_place].reverse(),
            (true, 1) => route[place..other_place].reverse(),
            // The tail of the route moves to just after the first place.
            (true, 2) if place < other_place => {
                route[other_place..end].reverse();
                route[place + 1..end].reverse();
            }
            (true, 3) => route[place..end].reverse(),
            // The head of the route moves to just before the second place.
            (true, 4) if place < other_place => route[1..other_place].rotate_left(place),
            // 2-opt*: two knights swap the tails of their routes.
            (false, 0..4) => {
                let tail = route.split_off(place + way % 2);
                let other_tail = self.routes[other_knight].split_off(other_place + 1 - way % 2);
                self.routes[knight].extend(other_tail);
                self.routes[other_knight].extend(tail);
            }
            _ => {}
        }
    }
}

impl Solution for ClusterOrder<'_> {
    fn make_move(&mut self, penalty: Penalty, stream: &mut Stream, budget: &Budget) {
        let near = stream.choose(&self.costs.neighbours);
        let centres = [near[0], *stream.choose(near)];
        if let [Some(one), Some(other)] = centres.map(|pawn| self.find(pawn)) {
            self.rejoin(one.min(other), one.max(other), stream.below(8));
        }
        let mut removed = Vec::with_capacity(2 * LONGEST_STRING);
        for pawn in centres {
            if let Some((knight, place)) = self.find(pawn) {
                let route = &mut self.routes[knight];
                let length = 1 + stream.below(LONGEST_STRING);
                let first = place.saturating_sub(stream.below(length)).max(1);
                let end = (first + length).min(route.len() - 1);
                removed.extend(route.drain(first..end).map(|stop| stop.number));
            }
        }
        for knight in 0..self.routes.len() {
            self.update_turns(knight, 1, self.routes[knight].len() - 2);
        }
        stream.shuffle(&mut removed);
        budget.spend((removed.len() + 2) * (4 * self.costs.turns.len() + 40));
        for pawn in removed {
            self.insert(pawn, penalty, stream.bits() as u32);
        }
    }

    fn lengths(&self) -> impl Iterator<Item = u32> {
        self.routes.iter().map(|route| least(route[0].after))
    }

    fn itinerary(&self) -> Itinerary {
        let CostTable {
            chase,
            graph,
            turns,
            ..
        } = self.costs;
        let mut orders = Vec::new();
        for route in &self.routes {
            let mut order = Vec::new();
            // Which of the two vertices of the current stop is used.
            let mut side = 0;
            for gap in route[..route.len() - 1].windows(2) {
                let next = gap[1];
                let cost = turns[gap[0].number][next.number][side];
                side = usize::from(cost[1] + next.after[1] < cost[0] + next.after[0]);
                order.push(graph.clusters[next.number][side]);
            }
            // Pawns that share a square are captured in one landing.
            order.dedup();
            orders.push(order);
        }
        Itinerary::through(chase, graph, &orders)
    }
}
