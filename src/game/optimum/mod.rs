//! The default solver: the shortest routes, and the proof that none are shorter.
//!
//! It closes in from both sides. Local search gives good routes at once. Then, for each number of
//! turns from the `priced-path` bound upwards, an exact method either finds routes that short or
//! proves that there are none. Whenever it is cut off, it has both routes and a bound.
//!
//! The exact method is `branch` for one knight among alternating pawns, and `relay` otherwise.

mod branch;
mod itinerary;
mod local;
mod relay;

use super::bounds::Bounds;
use super::chase::Chase;
use super::priced::{Budget, Prices, Relaxation, Targets};
use super::{Heuristic, Motion, Search, Solution, solve};
use crate::board::Square;
use crate::search::{Counters, Limit, Limits, Outcome};
use itinerary::Itinerary;
use local::LocalSearch;

/// Whether a game can be won within some number of turns.
enum Verdict<Plan> {
    Possible(Plan),
    Impossible,
    Undecided(Limit),
}

/// Solves a game that has no obstacle.
pub fn solve(chase: &Chase, limits: Limits) -> Solution {
    let mut solver = Solver {
        chase,
        limits,
        budget: Budget::new(limits.cutoff),
        counters: Counters::default(),
        routes: Vec::new(),
        lower_bound: 0,
    };
    solver.offer(&Itinerary::greedy(chase));
    let outcome = match (chase.game.motion, chase.game.knights.len()) {
        _ if solver.is_proved() => Outcome::Solved,
        (Motion::Alternate, 1) => solver.one_knight(),
        _ => solver.relay(),
    };
    Solution {
        outcome: if solver.is_proved() {
            Outcome::Solved
        } else {
            outcome
        },
        counters: Counters {
            expanded: solver.budget.nodes(),
            ..solver.counters
        },
        routes: solver.routes,
        lower_bound: solver.lower_bound,
        obstacle: None,
    }
}

struct Solver<'a> {
    chase: &'a Chase<'a>,
    limits: Limits,
    budget: Budget,
    counters: Counters,
    /// The best so far. They obey all the rules.
    routes: Vec<Vec<Square>>,
    lower_bound: u32,
}

impl Solver<'_> {
    fn turns(&self) -> u32 {
        self.routes
            .first()
            .map_or(u32::MAX, |route| route.len() as u32 - 1)
    }

    fn is_proved(&self) -> bool {
        self.turns() == self.lower_bound
    }

    fn offer(&mut self, itinerary: &Itinerary) {
        if itinerary.turns() < self.turns()
            && let Some(routes) = itinerary.routes(self.chase)
            && routes[0].len() as u32 - 1 < self.turns()
        {
            self.routes = routes;
        }
    }

    /// Gives local search as much work again as has been done so far, or a first small share.
    fn improve(&mut self, local: &mut LocalSearch, targets: &Targets) {
        let first_share = (targets.pawns.len() as u64).pow(3) / 50 + 20;
        let nodes = (self.budget.nodes() / 4)
            .max(first_share)
            .min(self.budget.nodes_left() / 2);
        let orders = local.improve(nodes, self.lower_bound, &self.budget);
        self.offer(&Itinerary::through(self.chase, targets, orders));
    }

    fn one_knight(&mut self) -> Outcome {
        let chase = self.chase;
        let targets = Targets::new(chase, &chase.starts(), &chase.all_pawns());
        let mut local = LocalSearch::new(&targets);
        self.lower_bound = Bounds::new(chase).simple(&chase.starts(), &chase.all_pawns());
        self.improve(&mut local, &targets);
        if self.is_proved() {
            return Outcome::Solved;
        }
        let root = Relaxation::priced(&targets, &self.budget);
        let bound = root.prices(f64::NEG_INFINITY, &self.budget).bound();
        self.lower_bound = self.lower_bound.max(Prices::turns(bound));
        let mut branching = branch::Branching::new(&targets, root, bound);
        while !self.is_proved() {
            let turns = self.lower_bound;
            match branching.route_of(turns, &self.budget, &mut self.counters) {
                Verdict::Possible(order) => {
                    self.offer(&Itinerary::through(chase, &targets, &[order]))
                }
                Verdict::Impossible => self.lower_bound += 1,
                Verdict::Undecided(limit) => return Outcome::Cutoff(limit),
            }
            if !self.is_proved() {
                self.improve(&mut local, &targets);
            }
        }
        Outcome::Solved
    }

    fn relay(&mut self) -> Outcome {
        let (chase, starts, pawns) = (self.chase, self.chase.starts(), self.chase.all_pawns());
        let targets =
            (chase.game.motion == Motion::Alternate).then(|| Targets::new(chase, &starts, &pawns));
        let mut local = targets
            .as_ref()
            .map(|targets| (LocalSearch::new(targets), targets));
        let mut bounds = Bounds::new(chase);
        self.lower_bound = bounds.simple(&starts, &pawns);
        if let Some((local, targets)) = &mut local {
            self.improve(local, targets);
        }
        let share = bounds
            .priced_moves(&starts, &pawns, &self.budget)
            .div_ceil(starts.len() as u32);
        self.lower_bound = self.lower_bound.max(share);
        let mut relay = relay::Relay::new(chase, bounds);
        while !self.is_proved() && !self.routes.is_empty() {
            match relay.within(
                self.lower_bound,
                self.limits,
                &self.budget,
                &mut self.counters,
            ) {
                Verdict::Possible(itinerary) => {
                    self.offer(&itinerary);
                    break;
                }
                Verdict::Impossible => self.lower_bound += 1,
                Verdict::Undecided(limit) => return Outcome::Cutoff(limit),
            }
            if let Some((local, targets)) = &mut local
                && !self.is_proved()
            {
                self.improve(local, targets);
            }
        }
        if self.is_proved() {
            Outcome::Solved
        } else {
            self.turn_by_turn()
        }
    }

    /// The last resort, for cramped boards, where knights block each other or cannot go everywhere.
    fn turn_by_turn(&mut self) -> Outcome {
        let limits = Limits {
            cutoff: self.budget.nodes_left(),
            ..self.limits
        };
        let solution =
            solve::turn_by_turn(self.chase, Search::AStar(Heuristic::PricedPath), limits);
        self.budget.spend_nodes(solution.counters.expanded);
        self.counters += solution.counters;
        self.lower_bound = self.lower_bound.max(solution.lower_bound);
        if solution.outcome == Outcome::Solved {
            self.routes = solution.routes;
        }
        solution.outcome
    }
}
