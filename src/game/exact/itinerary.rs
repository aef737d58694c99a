//! Turns a plan of captures into routes that obey all the rules.

use super::budget::Budget;
use super::graph::Graph;
use crate::board::Square;
use crate::game::chase::{Chase, Landing};
use crate::game::distance::UNREACHABLE;

/// For each knight, the landings at which it captures, in order.
///
/// An itinerary does not yet keep the knights out of each other's way.
pub struct Itinerary(pub Vec<Vec<Landing>>);

impl Itinerary {
    /// Always makes the earliest capture that any knight can. On a cramped board it may miss pawns.
    pub fn greedy(chase: &Chase, budget: &Budget) -> Self {
        let mut knights = chase.starts();
        let mut left = chase.all_pawns();
        let mut stops = vec![Vec::new(); knights.len()];
        loop {
            budget.spend(10 * knights.len() * left.len());
            let earliest = |knight: usize| {
                let chance = |&pawn| chase.first_chance(knights[knight], pawn);
                Some((left.iter().map(chance).min()?, knight))
            };
            match (0..knights.len()).filter_map(earliest).min() {
                Some((landing, knight)) if landing.turn < UNREACHABLE => {
                    left.retain(|&pawn| !chase.captures(landing, pawn));
                    stops[knight].push(landing);
                    knights[knight] = landing;
                }
                _ => return Self(stops),
            }
        }
    }

    /// Sends each knight through its order of vertices, which belong to alternating pawns.
    pub fn through(chase: &Chase, graph: &Graph, orders: &[Vec<usize>]) -> Self {
        let mut stops = Vec::new();
        for (mut here, order) in chase.starts().into_iter().zip(orders) {
            let landings = order.iter().map(|&vertex| {
                here = chase.arrival(here, graph.square(vertex), here.turn);
                here
            });
            stops.push(landings.collect());
        }
        Self(stops)
    }

    pub fn turns(&self) -> u32 {
        let stops = self.0.iter().flatten();
        stops.map(|stop| stop.turn).max().unwrap_or(0)
    }

    /// Routes that win within [`Itinerary::turns`], if some are easy to find.
    ///
    /// The knights choose their paths one after another, and each avoids the paths before it. If a
    /// knight is blocked, they all try again with another knight first.
    pub fn routes(&self, chase: &Chase) -> Option<Vec<Vec<Square>>> {
        if self.turns() >= UNREACHABLE {
            return None;
        }
        let count = self.0.len();
        let plan_from = |first: usize| {
            let mut routes = vec![Vec::new(); count];
            for knight in (first..count).chain(0..first) {
                routes[knight] = self.route(chase, knight, &routes)?;
            }
            Some(routes)
        };
        let mut routes = (0..count).find_map(plan_from)?;
        let won = chase.game.replay(&routes).position(|now| now.is_won())?;
        for route in &mut routes {
            route.truncate(won + 1);
        }
        Some(routes)
    }

    /// A depth-first search for one knight's path that keeps its stops and avoids the `others`.
    fn route(&self, chase: &Chase, knight: usize, others: &[Vec<Square>]) -> Option<Vec<Square>> {
        let is_taken = |landing: &Landing| {
            let mut squares = others
                .iter()
                .filter_map(|route| route.get(landing.turn as usize));
            squares.any(|&square| square == landing.square)
        };
        // Where another knight lands at the same moment, that knight makes the capture.
        let mut stops = self.0[knight].clone();
        stops.retain(|stop| !is_taken(stop));
        let mut route = vec![chase.game.knights[knight]];
        let mut dead_ends = foldhash::HashSet::default();
        let last_turn = self.turns();
        while route.len() as u32 <= last_turn {
            let turn = route.len() as u32;
            let here = *route.last()?;
            let stop = stops.get(stops.partition_point(|stop| stop.turn < turn));
            let is_open = |landing: &Landing| {
                stop.is_none_or(|&stop| chase.can_walk(*landing, stop))
                    && !is_taken(landing)
                    && !dead_ends.contains(landing)
            };
            let moves = chase.game.moves(here);
            let open = moves.map(|square| Landing { turn, square }).filter(is_open);
            // A knight with time to spare steps back and forth, out of the others' way.
            let came_from = route.iter().nth_back(1);
            match open.min_by_key(|landing| Some(&landing.square) != came_from) {
                Some(landing) => route.push(landing.square),
                None => {
                    dead_ends.insert(Landing {
                        turn: turn - 1,
                        square: here,
                    });
                    route.pop();
                }
            }
        }
        Some(route)
    }
}
