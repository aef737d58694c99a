//! Raises a lower bound and shortens the routes until the two meet.
//!
//! Simulated annealing gives good routes at once. Then an exact method is asked about deadlines,
//! from the LP bound upwards. For each deadline it finds routes that meet it, or proves that there
//! are none.
//!
//! If the solver is cut off, it still has routes and a bound. With a higher cutoff it does the same
//! work first, and then goes on.

use super::annealing::{self, Annealing, ClusterOrder, CostTable, PawnOrder};
use super::branch_and_cut::BranchAndCut;
use super::budget::Budget;
use super::deadline::{Deadline, Verdict};
use super::effort::Effort;
use super::graph::Graph;
use super::itinerary::Itinerary;
use super::priced_path::PricedPath;
use super::relay::Relay;
use crate::board::Square;
use crate::game::bounds::Bounds;
use crate::game::chase::{Chase, PawnSet};
use crate::game::search::{Counters, Limits, Outcome};
use crate::game::setup::Motion;
use crate::game::solution::{Progress, Solution};
use crate::game::turn_by_turn::{self, ExpansionOrder};

/// The most nodes that annealing gets before the exact method begins.
const FIRST_SHARE: u64 = 500_000;

/// The longest step from one deadline to the next is 1 + the lower bound / `LONG_ROUTE`.
const LONG_ROUTE: u32 = 256;

/// Solves a game that has pawns and no obstacle.
pub fn solve(chase: &Chase, limits: Limits, progress: &Progress) -> Solution {
    let bound = |all: PawnSet| Bounds::new(chase).best(&chase.starts(), all);
    let mut solver = Solver {
        chase,
        megabytes: limits.megabytes,
        progress,
        budget: Budget::watched(limits.cutoff, Some(progress.clone())),
        routes: Vec::new(),
        lower_bound: chase.with_set(&chase.all_pawns(), bound),
    };
    solver.offer(&Itinerary::greedy(chase, &solver.budget));
    let outcome = match chase.game.motion {
        _ if solver.is_proved() => Outcome::Solved,
        Motion::Alternate | Motion::Still => solver.among_resting_pawns(),
        Motion::Flee => solver.by_relay(Annealing::new(PawnOrder::new(chase, &solver.budget))),
    };
    Solution {
        outcome,
        counters: solver.budget.counters(),
        routes: solver.routes,
        lower_bound: solver.lower_bound,
        obstacle: None,
    }
}

struct Solver<'a> {
    chase: &'a Chase<'a>,
    megabytes: u64,
    progress: &'a Progress,
    budget: Budget,
    /// The best routes so far. They obey all the rules.
    routes: Vec<Vec<Square>>,
    lower_bound: u32,
}

impl Solver<'_> {
    fn turns(&self) -> u32 {
        let route = self.routes.first();
        route.map_or(u32::MAX, |route| route.len() as u32 - 1)
    }

    fn is_proved(&self) -> bool {
        self.turns() == self.lower_bound
    }

    /// Takes the routes of `itinerary` if they are legal and shorter than the best so far.
    fn offer(&mut self, itinerary: &Itinerary) {
        if itinerary.turns() < self.turns()
            && let Some(routes) = itinerary.routes(self.chase)
            && routes[0].len() as u32 - 1 < self.turns()
        {
            self.routes = routes;
        }
        self.report();
    }

    fn report(&self) {
        self.progress.update(|so_far| {
            so_far.routes.clone_from(&self.routes);
            so_far.lower_bound = self.lower_bound;
        });
    }

    /// Runs annealing for a quarter of the work done so far, or for a small first share if that is
    /// more.
    fn improve(&mut self, annealing: &mut Annealing<impl annealing::Solution>) {
        let pawns = self.chase.tracks.len() as u64;
        let first_share = (pawns.pow(3) / 30 + 20).min(FIRST_SHARE);
        let nodes = first_share.max(self.budget.nodes() / 4);
        self.offer(&annealing.improve(nodes, self.lower_bound, &self.budget));
    }

    fn among_resting_pawns(&mut self) -> Outcome {
        let chase = self.chase;
        let graph = Graph::new(chase, &chase.starts(), &chase.all_pawns());
        let costs = CostTable::new(chase, &graph);
        let mut annealing = Annealing::new(ClusterOrder::new(&costs));
        if chase.game.knights.len() > 1 {
            return self.by_relay(annealing);
        }
        self.improve(&mut annealing);
        if self.is_proved() {
            return Outcome::Solved;
        }
        let effort = Effort::for_game(chase.game);
        let mut branching = BranchAndCut::new(chase, &graph, effort, &self.budget);
        self.lower_bound = self.lower_bound.max(branching.lower_bound());
        self.close_in(annealing, |deadline, budget| {
            branching.within(deadline, budget)
        })
    }

    fn by_relay(&mut self, mut annealing: Annealing<impl annealing::Solution>) -> Outcome {
        let chase = self.chase;
        self.improve(&mut annealing);
        if self.is_proved() {
            return Outcome::Solved;
        }
        let mut priced = PricedPath::new(chase);
        let turns = priced.turns(&chase.starts(), chase.all_pawns(), &self.budget);
        self.lower_bound = self.lower_bound.max(turns);
        let mut relay = Relay::new(chase, priced, self.megabytes);
        self.close_in(annealing, |deadline, budget| relay.within(deadline, budget))
    }

    /// Raises the bound with `decide`, and shortens the routes with `annealing`, until the two meet.
    fn close_in(
        &mut self,
        mut annealing: Annealing<impl annealing::Solution>,
        mut decide: impl FnMut(Deadline, &Budget) -> Verdict,
    ) -> Outcome {
        // The stride is the step from one deadline to the next. It doubles while the work for a
        // deadline grows slowly, which saves time on long routes.
        let mut stride = 1;
        let mut last_work = 0;
        while !self.is_proved() {
            self.report();
            if self.routes.is_empty() {
                return self.turn_by_turn();
            }
            let turns = (self.lower_bound + stride).min(self.turns()) - 1;
            let is_least = turns == self.lower_bound;
            let began = self.budget.nodes();
            let verdict = decide(Deadline { turns, is_least }, &self.budget);
            let work = self.budget.nodes() - began;
            stride = if work < 3 * last_work {
                2 * stride
            } else {
                stride.div_ceil(2)
            };
            stride = stride.min(1 + self.lower_bound / LONG_ROUTE);
            last_work = work;
            match verdict {
                Verdict::Possible(itinerary) => {
                    self.offer(&itinerary);
                    // The itinerary may give no legal routes, because knights block each other.
                    if self.turns() > turns && is_least {
                        return self.turn_by_turn();
                    }
                    stride = 1;
                }
                Verdict::Impossible => self.lower_bound = turns + 1,
                Verdict::Undecided(limit) => return Outcome::Cutoff(limit),
            }
            if !self.is_proved() && 4 * work >= self.budget.nodes() {
                self.improve(&mut annealing);
            }
        }
        Outcome::Solved
    }

    /// The last resort, for cramped boards, where knights block each other or cannot go everywhere.
    fn turn_by_turn(&mut self) -> Outcome {
        let limits = Limits {
            cutoff: self.budget.nodes_left(),
            megabytes: self.megabytes,
        };
        let mut priced = PricedPath::new(self.chase);
        let order = ExpansionOrder::Best(&mut |knights, left| priced.estimate(knights, left));
        let observe = |work: Counters, _| {
            let nodes = self.budget.nodes() + work.expanded;
            self.progress
                .update(|so_far| so_far.counters.expanded = nodes);
        };
        let solution = turn_by_turn::solve(self.chase, order, limits, &observe, None);
        let work = solution.counters;
        self.budget.spend_nodes(work.expanded);
        self.budget.note(work.generated, work.stored);
        if solution.outcome == Outcome::Solved {
            self.routes = solution.routes;
            self.lower_bound = solution.lower_bound;
        } else {
            // Keep the bound below the best routes, so that a stopped search never counts as a
            // proof.
            let bound = solution.lower_bound.min(self.turns() - 1);
            self.lower_bound = self.lower_bound.max(bound);
        }
        solution.outcome
    }
}
