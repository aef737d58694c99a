//! Whether a search with backtracking gives a tour, and with how many calls.
//!
//! At each step, the search may try other moves before the tour's move. The search gives this tour
//! only if none of those moves leads to a tour. The solver is asked about each of them.

use super::precedence::Precedence;
use super::rivals::{self, Rival, Rivals};
use crate::board::{MoveOrder, Square};
use crate::tour::construct::Route;
use crate::tour::explain::prospect::prospect_after;
use crate::tour::plain::attempt::Attempt;
use crate::tour::{Choice, Prospect, Prune, Run, Setup, fast};

/// The solver's work for one tour. A question costs as much as the board has squares.
const SOLVER_BUDGET: usize = 4_000_000;

/// The solver is asked no more once it has given up on this many questions.
const MAX_UNANSWERED: usize = 3;

/// Whether a search with backtracking gives a certain tour.
#[derive(Clone, Debug, PartialEq)]
pub enum Backtracking {
    /// It gives the tour, if its ties are broken to suit.
    Gives {
        /// A move order that satisfies this gives the tour. Unlike the constraints of the first
        /// descent, it leaves out the tied moves that are known to lead to no tour.
        ties: Precedence,
        /// Whether no other move order gives the tour. That is so unless the solver gave up.
        is_exact: bool,
    },
    /// It gives another tour, since this better move leads to one.
    GivesAnother(PassedMove),
    /// The solver could not tell whether this better move leads to a tour.
    Unknown(PassedMove),
}

/// A move that the heuristic prefers to the route's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PassedMove {
    /// The index in the route of the square that it leaves.
    pub step: usize,
    /// The square that it reaches.
    pub to: Square,
}

/// The calls of a search that gives a tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Calls {
    /// Exactly this many calls, under this move order.
    Exactly(u64, MoveOrder),
    /// This many calls or more. The exact number depends on the ties, or is above the cutoff.
    AtLeast(u64),
}

/// Decides whether backtracking gives `tour`, by asking the solver about the `rivals` of its moves.
pub fn judge(setup: &Setup, tour: &[Square], rivals: &Rivals) -> Backtracking {
    let mut solver = Solver {
        setup,
        tour,
        questions_left: SOLVER_BUDGET / setup.graph().board().area(),
        unanswered: 0,
    };
    let mut first_unknown = None;
    for rival in &rivals.better {
        let passed = PassedMove {
            step: rival.step,
            to: rival.candidate.square,
        };
        match solver.prospect(rival) {
            Prospect::Tour => return Backtracking::GivesAnother(passed),
            Prospect::Unknown => first_unknown = first_unknown.or(Some(passed)),
            Prospect::NoTour => {}
        }
    }
    if let Some(passed) = first_unknown {
        return Backtracking::Unknown(passed);
    }

    let mut ties = Precedence::none(setup.graph().piece());
    let mut is_exact = true;
    // The last steps come first, because they leave the solver the fewest squares.
    for rival in rivals.tied.iter().rev() {
        if ties.requires(rival.taken, rival.candidate.move_index) {
            continue;
        }
        let prospect = solver.prospect(rival);
        if prospect != Prospect::NoTour {
            ties.require(rival.taken, rival.candidate.move_index);
        }
        is_exact &= prospect != Prospect::Unknown;
    }
    Backtracking::Gives { ties, is_exact }
}

/// The solver, with a limit on its work.
struct Solver<'a> {
    setup: &'a Setup,
    tour: &'a [Square],
    questions_left: usize,
    unanswered: usize,
}

impl Solver<'_> {
    fn prospect(&mut self, rival: &Rival) -> Prospect {
        if self.questions_left == 0 || self.unanswered == MAX_UNANSWERED {
            return Prospect::Unknown;
        }
        self.questions_left -= 1;
        let mut prefix = self.tour[..=rival.step].to_vec();
        prefix.push(rival.candidate.square);
        let prospect = prospect_after(self.setup, &prefix);
        if prospect == Prospect::Unknown {
            self.unanswered += 1;
        }
        prospect
    }
}

/// The calls with which the backtracking search of `setup` gives `tour`, up to its cutoff.
///
/// `ties` are those of [`Backtracking::Gives`] for the tour, and may be merged with others.
pub fn calls(setup: &Setup, tour: &Route, ties: &Precedence) -> Calls {
    let mut run = Run::plain(setup.graph().piece(), tour.start());
    let tour = Vec::from_iter(tour.squares());
    let cutoff = setup.search().cutoff();
    if let Some(order) = ties.order()
        && !setup.heuristic().is_random()
    {
        run.order = order;
        let trace = setup.trace_up_to(&run, 0);
        if trace.path == tour {
            return Calls::Exactly(trace.record.calls, order);
        }
        return Calls::AtLeast(cutoff + 1);
    }
    let rivals = rivals::along(setup, &run, &tour);
    let least = (tour.len() + rivals.better.len()) as u64;
    if setup.heuristic().prune() != Prune::NONE || least > cutoff {
        return Calls::AtLeast(least);
    }
    // With the luckiest ties, the search wastes calls on the better moves alone.
    let mut choices = Vec::from_iter(tour.iter().map(|&from| Choice {
        from,
        candidates: Vec::new(),
        taken: None,
        is_pruned: false,
        wasted: Vec::new(),
        prospect: None,
    }));
    for rival in &rivals.better {
        choices[rival.step].candidates.push(rival.candidate.clone());
    }
    let attempt = Attempt::first(setup, &run);
    fast::count_waste(setup, &run, &attempt, cutoff, &mut choices);
    let wasted: u64 = choices.iter().flat_map(|choice| &choice.wasted).sum();
    Calls::AtLeast(tour.len() as u64 + wasted)
}
