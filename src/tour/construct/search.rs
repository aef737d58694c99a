//! The search for a tour of any board by any piece.
//!
//! Two methods take turns, each turn longer than the last. Splicing finds tours quickly, even on
//! huge boards, but can never say that there is none. The exhaustive search can, and it also finds
//! the rare tours of tight boards.

use super::exhaustive::{Exhaustive, Finding};
use super::matching::fill;
use super::two_factor::TwoFactor;
use super::{Failure, Goal, Obstacle, Reasonable, Route, splice};
use crate::board::{MoveGraph, Square, Symmetry};

/// Past this many moves on the board, the exhaustive search would only use up time and memory.
const MOST_MOVES_TO_EXHAUST: u64 = 4_000_000;

/// Searches for a tour that `reasonable` does not rule out.
pub(super) struct TourSearch<'a> {
    graph: &'a MoveGraph,
    reasonable: &'a Reasonable,
    goal: Goal,
    /// The square on which an open tour must end, if there is one.
    pub end: Option<Square>,
    /// The steps made so far.
    spent: u64,
}

impl<'a> TourSearch<'a> {
    pub fn new(graph: &'a MoveGraph, reasonable: &'a Reasonable, goal: Goal) -> Self {
        Self {
            graph,
            reasonable,
            goal,
            end: None,
            spent: 0,
        }
    }

    /// Searches for a tour from any start. Each start gets half of the steps that are left.
    pub fn any_tour(mut self) -> Result<Route, Failure> {
        let board = self.graph.board();
        let first = self.reasonable.first();
        let mut failure = Obstacle::Searched.into();
        if let Some(tour) = self.try_start(first, &mut failure) {
            return Ok(tour);
        }
        // Likely ends come next. Of the other squares, one from each orbit is enough.
        let likely = self.likely_ends(first)?;
        let symmetries = Symmetry::of(board);
        let others = board.squares().filter(|&start| {
            !likely.contains(&start)
                && symmetries
                    .iter()
                    .all(|symmetry| symmetry.square(start, board) >= start)
        });
        for start in likely.iter().copied().chain(others) {
            if start == first || !self.reasonable.contains(start) {
                continue;
            }
            if self.spent >= self.goal.cutoff {
                return Err(Failure::Cutoff);
            }
            if let Some(tour) = self.try_start(start, &mut failure) {
                return Ok(tour);
            }
        }
        Err(failure)
    }

    /// Searches from `start`. If that is cut off, `failure` becomes a cutoff, since no proof is
    /// left.
    fn try_start(&mut self, start: Square, failure: &mut Failure) -> Option<Route> {
        let result = self.tour_from(start, self.spent.midpoint(self.goal.cutoff) + 1);
        if result == Err(Failure::Cutoff) {
            *failure = Failure::Cutoff;
        }
        result.ok()
    }

    /// Squares in the regions where a tour must end. Fails if there are more than two such regions.
    fn likely_ends(&mut self, start: Square) -> Result<Vec<Square>, Failure> {
        // A pocket that contains the start is not found. Seen from a gate, every pocket is found.
        let from_start = self.graph.pockets(start);
        let gate = from_start.first().map_or(start, |pocket| pocket.gate);
        let pockets = self.graph.pockets(gate);
        if let Some(&three) = pockets.first_chunk() {
            return Err(Obstacle::ManyPockets(three).into());
        }
        let mut factor = TwoFactor::empty(self.graph, start, true);
        let deficiencies = self.fill(&mut factor, 2, self.goal.cutoff)?;
        let insides = pockets.iter().map(|pocket| pocket.inside);
        let mut ends = Vec::from_iter(deficiencies.into_iter().take(2).chain(insides));
        ends.dedup();
        Ok(ends)
    }

    /// The moves on the board, as if it had no edge.
    fn move_count(&self) -> u64 {
        (self.graph.board().square_count() * self.graph.piece().moves().len()) as u64
    }

    /// Adds links to `factor`, and lists its deficiencies.
    ///
    /// Fails if that proves that every 2-factor has more deficiencies than are `allowed`.
    fn fill(
        &mut self,
        factor: &mut TwoFactor,
        allowed: usize,
        cutoff: u64,
    ) -> Result<Vec<Square>, Failure> {
        let colouring = self.reasonable.alternating_colours();
        let deficiencies = fill(factor, colouring, cutoff.saturating_sub(self.spent));
        self.spent += self.move_count() + factor.steps;
        let deficiencies =
            Vec::from_iter(deficiencies?.into_iter().map(|index| factor.square(index)));
        if colouring.is_some() && deficiencies.len() > allowed {
            return Err(Obstacle::Crowded(deficiencies[0]).into());
        }
        Ok(deficiencies)
    }

    /// Searches for a tour from `start`, until `spent` reaches `cutoff`.
    pub fn tour_from(&mut self, start: Square, cutoff: u64) -> Result<Route, Failure> {
        let graph = self.graph;
        let moves = self.move_count();
        let mut factor = TwoFactor::empty(graph, start, self.goal.closed);
        if let Some(end) = self.end {
            factor.pin_end(end);
        }
        // The free end of an open tour lacks one link.
        let allowed = usize::from(!self.goal.closed && self.end.is_none());
        let has_factor = self.fill(&mut factor, allowed, cutoff)?.len() == allowed;
        let mut exhaustive = None;
        let mut full_turn = 10 * moves;
        let mut is_first_turn = true;
        while self.spent < cutoff {
            let turn = full_turn.min((cutoff - self.spent).div_ceil(2));
            full_turn += full_turn / 4;
            if has_factor && let Some(tour) = splice::attempt(&mut factor, turn) {
                return Ok(Route::through(graph, &tour));
            }
            self.spent += turn;
            if is_first_turn {
                self.check_pockets(start)?;
                is_first_turn = false;
            }
            if moves <= MOST_MOVES_TO_EXHAUST {
                self.spent += turn;
                let exhaustive = exhaustive.get_or_insert_with(|| self.exhaustive(start));
                match exhaustive.attempt(turn) {
                    Finding::Tour(tour) => return Ok(Route::through(graph, &tour)),
                    Finding::Refuted => return Err(Obstacle::Searched.into()),
                    Finding::Undecided => {}
                }
            }
        }
        Err(Failure::Cutoff)
    }

    /// Prepares the exhaustive search from `start`.
    pub fn exhaustive(&self, start: Square) -> Exhaustive {
        let squares = self.graph.board().squares().collect();
        let may_end =
            |end| self.end.is_none_or(|only| only == end) && self.reasonable.may_end(start, end);
        if self.goal.closed {
            return Exhaustive::closed(self.graph, squares, start);
        }
        Exhaustive::open(self.graph, squares, start, may_end)
    }

    /// Fails if the pockets rule out a tour from `start`.
    ///
    /// A pocket is a region with a single way in, its gate. A tour that enters it cannot leave
    /// again.
    fn check_pockets(&self, start: Square) -> Result<(), Obstacle> {
        match self.graph.pockets(start)[..] {
            [only] if only.gate == start => Ok(()),
            [first, ..] if self.goal.closed => Err(Obstacle::Bottleneck(first.gate)),
            [first, second, ..] => Err(Obstacle::Pockets([first, second])),
            _ => Ok(()),
        }
    }
}
