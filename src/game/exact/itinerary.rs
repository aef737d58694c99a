//! From the captures that each knight is to make, to routes that obey all the rules.

use super::budget::Budget;
use super::graph::Graph;
use crate::board::Square;
use crate::game::chase::{Chase, Landing};
use crate::game::distance::UNREACHABLE;

/// For each knight the landings at which it captures, in order. Knights may yet get in each other's way.
pub struct Itinerary(pub Vec<Vec<Landing>>);

impl Itinerary {
    /// Always makes the earliest capture that any knight can. On a cramped board it may miss pawns.
    pub fn greedy(chase: &Chase, budget: &Budget) -> Self {
        let (mut knights, mut left) = (chase.starts(), chase.all_pawns());
        let mut stops = vec![Vec::new(); knights.len()];
        loop {
            budget.spend(10 * knights.len() * left.len());
            let earliest = |knight: usize| {
                let chances = left
                    .iter()
                    .map(|&pawn| chase.first_chance(knights[knight], pawn));
                Some((chances.min()?, knight))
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
        let stops = chase
            .starts()
            .into_iter()
            .zip(orders)
            .map(|(start, order)| {
                let arrive = |here: &mut Landing, &vertex: &usize| {
                    *here = chase.arrival(*here, graph.square(vertex), here.turn);
                    Some(*here)
                };
                order.iter().scan(start, arrive).collect()
            });
        Self(stops.collect())
    }

    pub fn turns(&self) -> u32 {
        self.0
            .iter()
            .flatten()
            .map(|stop| stop.turn)
            .max()
            .unwrap_or(0)
    }

    /// Routes that win within [`Itinerary::turns`], if some are easy to find.
    ///
    /// The knights choose their paths one after another, each avoiding those before it. Should one
    /// be blocked, they try again with another knight first.
    pub fn routes(&self, chase: &Chase) -> Option<Vec<Vec<Square>>> {
        let count = self.0.len();
        let plan_from = |first: usize| {
            let mut routes = vec![Vec::new(); count];
            for knight in (first..count).chain(0..first) {
                routes[knight] = self.route(chase, knight, &routes)?;
            }
            Some(routes)
        };
        let mut routes = (0..count)
            .filter(|_| self.turns() < UNREACHABLE)
            .find_map(plan_from)?;
        let won = chase
            .game
            .replay(&routes)
            .position(|position| position.is_won())?;
        routes.iter_mut().for_each(|route| route.truncate(won + 1));
        Some(routes)
    }

    /// A depth-first search for one knight's path that keeps its stops and avoids the `others`.
    fn route(&self, chase: &Chase, knight: usize, others: &[Vec<Square>]) -> Option<Vec<Square>> {
        let is_taken = |landing: &Landing| {
            others
                .iter()
                .any(|route| route.get(landing.turn as usize) == Some(&landing.square))
        };
        // Where another knight lands at the same moment, that knight makes the capture.
        let stops: Vec<Landing> = self.0[knight]
            .iter()
            .copied()
            .filter(|stop| !is_taken(stop))
            .collect();
        let mut route = vec![chase.game.knights[knight]];
        let mut dead_ends = foldhash::HashSet::default();
        let last_turn = self.turns();
        while route.len() as u32 <= last_turn {
            let (turn, here) = (route.len() as u32, *route.last()?);
            let stop = stops.get(stops.partition_point(|stop| stop.turn < turn));
            let is_open = |landing: &Landing| {
                stop.is_none_or(|&stop| chase.can_walk(*landing, stop))
                    && !is_taken(landing)
                    && !dead_ends.contains(landing)
            };
            let open = chase
                .game
                .moves(here)
                .map(|square| Landing { turn, square })
                .filter(is_open);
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
