//! Depth-first branch and bound: decides whether knights that ignore each other can meet a deadline.
//!
//! Such knights may as well run one after another, like a relay: the first makes its captures, then
//! the clock goes back to 0 and the second faces the pawns that are left. The search tries every
//! such relay, capture by capture, and prunes those that the bounds show to be too slow.
//!
//! A route that aims at a few fleeing pawns captures most of the others on the way. So pawns are
//! lazy constraints: the search knows only the *active* pawns. If its answer lets another pawn
//! escape, that pawn becomes active, and the search starts again.

use std::cell::RefCell;
use std::ops::ControlFlow;

use super::budget::Budget;
use super::deadline::{Deadline, Verdict};
use super::itinerary::Itinerary;
use super::priced_path::PricedPath;
use crate::game::Motion;
use crate::game::bounds::keep_landmarks;
use crate::game::chase::{Chase, Landing, PawnNumber};
use crate::game::search::{self, Limit, Limits, Outcome, StateSpace};

/// A set of the active pawns.
type ActiveSet = u128;

/// With fewer pawns left than this, searching on is quicker than computing the LP bound.
const WORTH_PRICING: usize = 10;

pub struct Relay<'a> {
    chase: &'a Chase<'a>,
    priced: RefCell<PricedPath<'a>>,
    megabytes: u64,
    active: Vec<PawnNumber>,
}

impl<'a> Relay<'a> {
    pub fn new(chase: &'a Chase<'a>, priced: PricedPath<'a>, megabytes: u64) -> Self {
        let mut active = chase.all_pawns();
        active.truncate(match chase.game.motion {
            Motion::Alternate | Motion::Still => ActiveSet::BITS as usize,
            Motion::Flee => 1,
        });
        Self {
            chase,
            priced: RefCell::new(priced),
            megabytes,
            active,
        }
    }

    /// Decides whether the knights can meet the deadline, if they ignore each other.
    pub fn within(&mut self, deadline: Deadline, budget: &Budget) -> Verdict {
        let chase = self.chase;
        // The search needs no cutoff of its own: states have no successors once the budget is
        // spent.
        let limits = Limits {
            cutoff: u64::MAX,
            megabytes: self.megabytes,
        };
        loop {
            let space = RelaySpace {
                relay: self,
                starts: chase.starts(),
                deadline: deadline.turns,
                budget,
            };
            let found = search::depth_first(&space, limits);
            budget.note(found.counters.generated, found.counters.stored);
            match found.outcome {
                Outcome::Solved => {}
                Outcome::Cutoff(limit) => return Verdict::Undecided(limit),
                Outcome::Exhausted if budget.is_spent() => return Verdict::Undecided(Limit::Nodes),
                Outcome::Exhausted => return Verdict::Impossible,
            }
            let mut stops = vec![Vec::new(); chase.game.knights.len()];
            for state in found.path.iter().filter(|state| state.at.turn > 0) {
                stops[state.knight as usize].push(state.at);
            }
            let landings = stops.concat();
            let mut escaped = chase.all_pawns();
            escaped.retain(|&pawn| !landings.iter().any(|&stop| chase.captures(stop, pawn)));
            let flight = |&pawn: &PawnNumber| chase.track(pawn).flight_turns();
            let Some(pawn) = escaped.into_iter().max_by_key(flight) else {
                return Verdict::Possible(Itinerary(stops));
            };
            if self.active.len() == ActiveSet::BITS as usize {
                self.active.remove(0);
            }
            self.active.push(pawn);
        }
    }
}

/// The state space of the relays for one deadline. A step is a capture, or a change of knight.
struct RelaySpace<'a, 'game> {
    relay: &'a Relay<'game>,
    starts: Vec<Landing>,
    deadline: u32,
    budget: &'a Budget,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct RelayState {
    left: ActiveSet,
    /// The knight that is running.
    knight: u32,
    /// The running knight's last capture, or its start.
    at: Landing,
}

impl RelaySpace<'_, '_> {
    /// The pawns in `set`, each with the number of its bit.
    fn pawns(&self, set: ActiveSet) -> impl Iterator<Item = (u32, PawnNumber)> {
        let places = (0..).zip(self.relay.active.iter().copied());
        places.filter(move |(place, _)| set >> place & 1 == 1)
    }

    /// The knights that can still capture, and the pawns left for them.
    fn remaining(&self, state: &RelayState) -> (Vec<Landing>, Vec<PawnNumber>) {
        let mut knights = self.starts[state.knight as usize..].to_vec();
        knights[0] = state.at;
        let mut left = Vec::with_capacity(self.relay.active.len());
        left.extend(self.pawns(state.left).map(|(_, pawn)| pawn));
        (knights, left)
    }

    /// An upper bound on the moves that `state` has to spare, or `None` if it cannot meet the
    /// deadline.
    fn slack(&self, state: &RelayState) -> Option<u32> {
        let chase = self.relay.chase;
        let (knights, mut left) = self.remaining(state);
        self.budget.spend(100 + left.len() * (20 + left.len()));
        if left.is_empty() {
            return Some(u32::MAX);
        }
        let bounds = &mut self.relay.priced.borrow_mut().bounds;
        let mut out_of_reach = left.clone();
        for &knight in &knights {
            let mut turns = bounds.pawn_distances.from(knight);
            out_of_reach.retain(|&pawn| knight.turn + turns(pawn) as u32 > self.deadline);
        }
        if !out_of_reach.is_empty() {
            return None;
        }
        keep_landmarks(chase, &mut left);
        let needs = chase.with_set(&left, |landmarks| bounds.forest_moves(&knights, landmarks));
        (1..)
            .zip(needs)
            .filter_map(|(capturers, moves)| self.moves_left(state, capturers).checked_sub(moves))
            .max()
    }

    /// The most moves that `capturers` of the remaining knights can make by the deadline.
    ///
    /// The running knight has used some of its turns, so it counts only if all knights are needed.
    fn moves_left(&self, state: &RelayState, capturers: u32) -> u32 {
        let needs_runner = state.knight + capturers == self.starts.len() as u32;
        capturers * self.deadline - if needs_runner { state.at.turn } else { 0 }
    }

    fn is_cut_off_by_lp(&self, state: &RelayState) -> bool {
        let (knights, left) = self.remaining(state);
        if self.relay.chase.game.motion == Motion::Flee || left.len() < WORTH_PRICING {
            return false;
        }
        let mut priced = self.relay.priced.borrow_mut();
        priced.moves(&knights, left, self.budget) > self.moves_left(state, knights.len() as u32)
    }

    /// The running knight's next captures.
    ///
    /// A capture is left out if the knight can walk to it from an earlier capture of the same pawn.
    fn captures(&self, state: &RelayState) -> Vec<Landing> {
        let chase = self.relay.chase;
        let mut landings = Vec::new();
        for (_, pawn) in self.pawns(state.left) {
            let first = landings.len();
            let in_flight = chase.chances_in_flight(state.at, pawn);
            let chances = in_flight.chain(chase.chances_at_rest(state.at, pawn));
            for chance in chances.filter(|chance| chance.turn <= self.deadline) {
                self.budget.spend(20);
                let leads_to_it = |&earlier: &Landing| chase.can_walk(earlier, chance);
                if !landings[first..].iter().any(leads_to_it) {
                    landings.push(chance);
                }
            }
        }
        landings
    }
}

impl StateSpace for RelaySpace<'_, '_> {
    type State = RelayState;

    fn start(&self) -> RelayState {
        RelayState {
            left: ActiveSet::MAX >> (ActiveSet::BITS as usize - self.relay.active.len()),
            knight: 0,
            at: self.starts[0],
        }
    }

    fn is_goal(&self, state: &RelayState) -> bool {
        state.left == 0
    }

    /// Gives the states with the most slack first. Gives none once the budget is spent.
    fn successors(
        &self,
        state: &RelayState,
        visit: impl FnMut(RelayState) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.budget.is_spent() || self.is_cut_off_by_lp(state) {
            return ControlFlow::Continue(());
        }
        let mut next = Vec::new();
        let mut offer = |state| next.extend(self.slack(&state).map(|slack| (slack, state)));
        for at in self.captures(state) {
            let mut left = state.left;
            for (place, pawn) in self.pawns(state.left) {
                left ^= ActiveSet::from(self.relay.chase.captures(at, pawn)) << place;
            }
            offer(RelayState { left, at, ..*state });
        }
        let left = state.left;
        let knight = state.knight + 1;
        if let Some(&at) = self.starts.get(knight as usize) {
            offer(RelayState { left, knight, at });
        }
        next.sort_by_key(|(slack, next)| (std::cmp::Reverse(*slack), next.at.turn));
        next.into_iter().map(|(_, next)| next).try_for_each(visit)
    }
}
