//! Depth-first branch and bound: decides whether knights that ignore each other can meet a deadline.
//!
//! Such knights may as well run one after another, like a relay: the first makes its captures, then
//! the clock goes back to 0 and the second faces the pawns that are left. The search tries every
//! such relay, capture by capture, and prunes those that the bounds show to be too slow.
//!
//! Most fleeing pawns are swept up by routes that aim at a few others. So pawns are lazy constraints:
//! only some are *active*, and when an answer lets another escape, it joins them for a new search.

use std::cell::RefCell;
use std::ops::ControlFlow;

use super::budget::Budget;
use super::deadline::Verdict;
use super::itinerary::Itinerary;
use super::priced_path::PricedPath;
use crate::game::Motion;
use crate::game::chase::{Chase, Landing, PawnNumber};
use crate::game::search::{self, Counters, Limit, Limits, Outcome, StateSpace};

/// A set of the active pawns.
type PawnSet = u128;

/// With fewer pawns left, searching on is quicker than pricing them.
const WORTH_PRICING: usize = 10;

pub struct Relay<'a> {
    chase: &'a Chase<'a>,
    bounds: RefCell<PricedPath<'a>>,
    active: Vec<PawnNumber>,
}

impl<'a> Relay<'a> {
    pub fn new(chase: &'a Chase<'a>, bounds: PricedPath<'a>) -> Self {
        let mut active = chase.all_pawns();
        active.truncate(match chase.game.motion {
            Motion::Alternate | Motion::Still => PawnSet::BITS as usize,
            Motion::Flee => 1,
        });
        let bounds = RefCell::new(bounds);
        Self {
            chase,
            bounds,
            active,
        }
    }

    pub fn within(
        &mut self,
        deadline: u32,
        limits: Limits,
        budget: &Budget,
        counters: &mut Counters,
    ) -> Verdict {
        loop {
            let race = Race {
                relay: self,
                starts: self.chase.starts(),
                deadline,
                budget,
            };
            let found = search::depth_first(
                &race,
                Limits {
                    cutoff: u64::MAX,
                    ..limits
                },
            );
            *counters += found.counters;
            match found.outcome {
                Outcome::Solved => {}
                Outcome::Cutoff(limit) => return Verdict::Undecided(limit),
                Outcome::Exhausted if budget.is_spent() => return Verdict::Undecided(Limit::Nodes),
                Outcome::Exhausted => return Verdict::Impossible,
            }
            let mut stops = vec![Vec::new(); self.chase.game.knights.len()];
            for state in found.path.iter().filter(|state| state.at.turn > 0) {
                stops[state.knight as usize].push(state.at);
            }
            let escapes = |&pawn: &PawnNumber| {
                !stops
                    .iter()
                    .flatten()
                    .any(|&stop| self.chase.captures(stop, pawn))
            };
            let escaped = self.chase.all_pawns().into_iter().filter(escapes);
            match escaped.max_by_key(|&pawn| self.chase.track(pawn).flight_turns()) {
                None => return Verdict::Possible(Itinerary(stops)),
                Some(pawn) if self.active.len() == PawnSet::BITS as usize => {
                    self.active.remove(0);
                    self.active.push(pawn);
                }
                Some(pawn) => self.active.push(pawn),
            }
        }
    }
}

/// The relays that might meet one deadline.
struct Race<'a, 'game> {
    relay: &'a Relay<'game>,
    starts: Vec<Landing>,
    deadline: u32,
    budget: &'a Budget,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    left: PawnSet,
    /// The knight that is running.
    knight: u32,
    /// Its last capture, or its start.
    at: Landing,
}

impl Race<'_, '_> {
    fn pawns(&self, set: PawnSet) -> impl Iterator<Item = (u32, PawnNumber)> {
        let places = (0..).zip(self.relay.active.iter().copied());
        places.filter(move |(place, _)| set >> place & 1 == 1)
    }

    /// The knights that can still capture, and the pawns left for them.
    fn task(&self, state: &State) -> (Vec<Landing>, Vec<PawnNumber>) {
        let mut knights = self.starts[state.knight as usize..].to_vec();
        knights[0] = state.at;
        (
            knights,
            self.pawns(state.left).map(|(_, pawn)| pawn).collect(),
        )
    }

    /// The moves that `state` has to spare, at most, or `None` if it cannot meet the deadline.
    fn slack(&self, state: &State) -> Option<u32> {
        let (knights, left) = self.task(state);
        self.budget.spend(100 + left.len() * (20 + left.len()));
        let bounds = &mut self.relay.bounds.borrow_mut().bounds;
        if left.is_empty() || bounds.last_capture(&knights, &left) > self.deadline {
            return left.is_empty().then_some(u32::MAX);
        }
        let needs = bounds.forest_moves(&knights, &left);
        let spare =
            |(hunters, moves): (u32, u32)| self.moves_left(state, hunters).checked_sub(moves);
        (1..).zip(needs).filter_map(spare).max()
    }

    /// The most moves that so many of the remaining knights can make by the deadline.
    fn moves_left(&self, state: &State, hunters: u32) -> u32 {
        let needs_runner = state.knight + hunters == self.starts.len() as u32;
        hunters * self.deadline - if needs_runner { state.at.turn } else { 0 }
    }

    fn is_cut_off_by_lp(&self, state: &State) -> bool {
        let (knights, left) = self.task(state);
        let is_worth_it =
            self.relay.chase.game.motion != Motion::Flee && left.len() >= WORTH_PRICING;
        is_worth_it
            && self
                .relay
                .bounds
                .borrow_mut()
                .moves(&knights, &left, self.budget)
                > self.moves_left(state, knights.len() as u32)
    }

    /// The running knight's next captures. One that it could walk on to from an earlier capture of
    /// the same pawn is no use.
    fn captures(&self, state: &State) -> Vec<Landing> {
        let (chase, mut landings) = (self.relay.chase, Vec::new());
        for (_, pawn) in self.pawns(state.left) {
            let first = landings.len();
            let chances = chase
                .chances_in_flight(state.at, pawn)
                .chain(chase.chances_at_rest(state.at, pawn));
            for chance in chances.filter(|chance| chance.turn <= self.deadline) {
                self.budget.spend(20);
                if !landings[first..]
                    .iter()
                    .any(|&earlier| chase.can_walk(earlier, chance))
                {
                    landings.push(chance);
                }
            }
        }
        landings
    }
}

impl StateSpace for Race<'_, '_> {
    type State = State;

    fn start(&self) -> State {
        let left = PawnSet::MAX >> (PawnSet::BITS as usize - self.relay.active.len());
        State {
            left,
            knight: 0,
            at: self.starts[0],
        }
    }

    fn is_goal(&self, state: &State) -> bool {
        state.left == 0
    }

    /// Gives those with most slack first, and none once the budget is spent.
    fn successors(
        &self,
        state: &State,
        visit: impl FnMut(State) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.budget.is_spent() || self.is_cut_off_by_lp(state) {
            return ControlFlow::Continue(());
        }
        let captures = self.captures(state).into_iter().map(|at| {
            let captured = self
                .pawns(state.left)
                .filter(|&(_, pawn)| self.relay.chase.captures(at, pawn));
            let left = captured.fold(state.left, |left, (place, _)| left & !(1 << place));
            State { left, at, ..*state }
        });
        let knight = state.knight + 1;
        let handover = self.starts.get(knight as usize).map(|&at| State {
            knight,
            at,
            ..*state
        });
        let mut next: Vec<(u32, State)> = captures
            .chain(handover)
            .filter_map(|next| Some((self.slack(&next)?, next)))
            .collect();
        next.sort_by_key(|(slack, next)| (std::cmp::Reverse(*slack), next.at.turn));
        next.into_iter().map(|(_, next)| next).try_for_each(visit)
    }
}
