//! Searches for a move order and a way of counting under which a heuristic gives the same tours and
//! calls as a program.

use crate::board::{MoveOrder, Square};
use crate::tour::construct::Route;
use crate::tour::follow::{Precedence, follow};
use crate::tour::{Outcome, Run, Search, Setup, Trace};

/// One valid answer of a program, with the setup of one heuristic on the same board.
pub struct Answer<'a> {
    pub setup: &'a Setup,
    pub tour: &'a Route,
    pub claimed_calls: Option<u64>,
}

/// A common way in which a program counts its calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    /// A call for each square that is entered, the start included.
    Ours,
    /// The start is not counted.
    WithoutStart,
    /// A last call is made when the board is full.
    OneMore,
    /// Only the moves that are taken back are counted.
    OnlyBacktracks,
    /// Each move forward and each move back is counted.
    ForwardAndBack,
    /// A call for each move that is tried, before the test of whether it is legal.
    EveryMoveTried,
}

/// A move order under which a heuristic gives all the tours.
pub struct Match {
    pub order: MoveOrder,
    /// The way of counting that gives all the claimed calls under that order, if there is one.
    pub convention: Option<Convention>,
}

impl Answer<'_> {
    /// The heuristic's calls under `order`, if it finds this very tour within its cutoff.
    pub fn calls(&self, order: MoveOrder) -> Option<u64> {
        let trace = trace(self.setup, order, self.tour.start());
        let is_same = trace.record.outcome == Outcome::Solved && self.tour.squares().eq(trace.path);
        is_same.then_some(trace.record.calls)
    }

    /// The constraints that a move order must satisfy to give this tour. Returns `None` if the
    /// heuristic cannot give the tour under any order.
    fn precedence(&self) -> Option<Precedence> {
        follow(self.setup, self.tour).ok()?.precedence().cloned()
    }

    /// Whether the heuristic gives this tour under some way of breaking its ties.
    pub fn follows(&self) -> bool {
        // The first descent is far cheaper to test, and it is usually enough.
        let heuristic = self.setup.heuristic().clone();
        let greedy = Setup::new(self.setup.graph().clone(), heuristic, Search::Greedy, 1);
        let descent = greedy.and_then(|greedy| follow(&greedy, self.tour));
        descent.is_ok_and(|descent| descent.departure.is_none()) || self.precedence().is_some()
    }
}

impl Convention {
    const ALL: [Self; 6] = [
        Self::Ours,
        Self::WithoutStart,
        Self::OneMore,
        Self::OnlyBacktracks,
        Self::ForwardAndBack,
        Self::EveryMoveTried,
    ];

    /// What a program would count for `tour`, where we count `calls` under `order`.
    fn count(self, calls: u64, tour: &Route, order: MoveOrder) -> u128 {
        let calls = u128::from(calls);
        let backtracks = calls - tour.square_count() as u128;
        match self {
            Self::Ours => calls,
            Self::WithoutStart => calls - 1,
            Self::OneMore => calls + 1,
            Self::OnlyBacktracks => backtracks,
            Self::ForwardAndBack => calls - 1 + backtracks,
            Self::EveryMoveTried => {
                // A square that the search backs out of has tried every move. A square of the tour
                // has tried the moves up to the one that the tour makes.
                let squares = Vec::from_iter(tour.squares());
                let steps = squares.array_windows();
                let on_tour = steps.map(|&[from, to]| moves_tried(tour, order, from, to));
                1 + order.indices().count() as u128 * backtracks + on_tour.sum::<u128>()
            }
        }
    }
}

/// Runs `setup` from `start`. `order` is used unless the heuristic has move orders of its own.
pub fn trace(setup: &Setup, order: MoveOrder, start: Square) -> Trace {
    let run = Run {
        order: setup.own_order().unwrap_or(order),
        start,
        trial: 1,
    };
    setup.trace_up_to(&run, 0)
}

/// The place in `order`, from 1, of the move between two squares of `tour`.
fn moves_tried(tour: &Route, order: MoveOrder, from: Square, to: Square) -> u128 {
    let made = tour.graph().piece().move_between(from, to);
    let earlier = order.indices().take_while(|&index| Some(index) != made);
    1 + earlier.count() as u128
}

/// Finds a move order under which the heuristic gives all the `answers`. There is none for a
/// heuristic that uses chance.
pub fn find(answers: &[Answer]) -> Option<Match> {
    const MOST_OTHER_ORDERS: usize = 200;
    if answers[0].setup.heuristic().is_random() {
        return None;
    }
    let piece = answers[0].tour.graph().piece();
    let ties = constraints(answers)?;
    let order = ties.order()?;
    let mut orders = vec![order];
    // Orders that give the same tours can still differ in the dead ends that they meet.
    if piece.moves().len() <= 8 && answers.iter().any(|answer| answer.claimed_calls.is_some()) {
        let allowed = MoveOrder::all(piece).filter(|&other| ties.allows(other));
        orders.extend(allowed.take(MOST_OTHER_ORDERS));
    }
    for order in orders {
        let convention = convention(answers, order, &ties);
        if convention.is_some() {
            return Some(Match { order, convention });
        }
    }
    Some(Match {
        order,
        convention: None,
    })
}

/// Finds constraints on the move order, such that the first order they allow gives every tour.
///
/// Working out the constraints of a tour is slow, and trying an order is fast. So after the first
/// few tours, only a tour that the present order does not give adds its constraints.
fn constraints(answers: &[Answer]) -> Option<Precedence> {
    const FIRST_FEW: usize = 4;
    let mut ties = Precedence::none(answers[0].tour.graph().piece());
    for answer in answers.iter().take(FIRST_FEW) {
        ties.merge(&answer.precedence()?);
    }
    'orders: loop {
        let order = ties.order()?;
        for answer in answers {
            if answer.calls(order).is_some() {
                continue;
            }
            // The order may be right even so, since the program may search past the cutoff.
            ties.merge(&answer.precedence()?);
            if !ties.allows(order) {
                continue 'orders;
            }
        }
        return Some(ties);
    }
}

/// The first way of counting that gives all the claimed calls under `order`. Returns `None` also if
/// `order` does not give the tours, or if no claim could be tested.
fn convention(answers: &[Answer], order: MoveOrder, ties: &Precedence) -> Option<Convention> {
    let mut possible = Convention::ALL.to_vec();
    let mut is_tested = false;
    for answer in answers {
        let Some(calls) = answer.calls(order) else {
            // The first order is known to give even the tours that lie past the cutoff.
            if ties.order() == Some(order) {
                continue;
            }
            return None;
        };
        if let Some(claim) = answer.claimed_calls {
            possible
                .retain(|convention| convention.count(calls, answer.tour, order) == claim.into());
            is_tested = true;
        }
        if possible.is_empty() {
            return None;
        }
    }
    is_tested.then(|| possible[0])
}
