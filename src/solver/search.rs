//! The search for a tour of any board by any piece.
//!
//! Two methods take turns, each turn longer than the last. Splicing finds tours quickly, even on
//! huge boards, but can never say that there is none. The exhaustive search can, and it also finds
//! the rare tours of tight boards.

use super::cover::Cover;
use super::exhaustive::{Exhaustive, Finding};
use super::{Failure, Goal, Obstacle, Reasonable, Route, splice};
use crate::board::{MoveGraph, Square, Symmetry};

/// Past this many moves on the board, the exhaustive search would only use up time and memory.
const MOST_MOVES_TO_EXHAUST: u64 = 4_000_000;

/// Searches for a tour that `reasonable` does not rule out.
pub(super) struct Search<'a> {
    graph: &'a MoveGraph,
    reasonable: &'a Reasonable,
    goal: Goal,
    /// The steps made so far.
    spent: u64,
}

impl<'a> Search<'a> {
    pub fn new(graph: &'a MoveGraph, reasonable: &'a Reasonable, goal: Goal) -> Self {
        Self {
            graph,
            reasonable,
            goal,
            spent: 0,
        }
    }

    /// A tour from `start`.
    pub fn tour_from(mut self, start: Square) -> Result<Route, Failure> {
        self.run(start, self.goal.cutoff)
    }

    /// A tour from any start. Each is given half of the steps that are left.
    pub fn any_tour(mut self) -> Result<Route, Failure> {
        let (board, reasonable) = (self.graph.board(), self.reasonable);
        let symmetries = Symmetry::of(board);
        let is_first_image = |start| symmetries.iter().all(|s| s.square(start, board) >= start);
        let mut failure = Failure::Impossible(Obstacle::Searched);
        for start in board
            .squares()
            .filter(|&s| reasonable.contains(s) && is_first_image(s))
        {
            if self.spent >= self.goal.cutoff {
                return Err(Failure::Cutoff);
            }
            match self.run(start, self.spent.midpoint(self.goal.cutoff) + 1) {
                Ok(tour) => return Ok(tour),
                Err(Failure::Impossible(_)) => {}
                Err(other) => failure = other,
            }
        }
        Err(failure)
    }

    /// Searches from `start` until `spent` reaches `cutoff`.
    fn run(&mut self, start: Square, cutoff: u64) -> Result<Route, Failure> {
        let graph = self.graph;
        let moves = (graph.board().square_count() * graph.piece().moves().len()) as u64;
        let mut cover = Cover::empty(graph, start, self.goal.closed);
        let filled = cover.fill(self.reasonable.alternates(), cutoff - self.spent);
        self.spent += moves + cover.steps;
        let is_covered = filled?;
        let mut exhaustive = None;
        let turns = std::iter::successors(Some(10 * moves), |turn| Some(turn + turn / 4));
        for (number, turn) in turns.enumerate() {
            if self.spent >= cutoff {
                break;
            }
            let turn = turn.min((cutoff - self.spent).div_ceil(2));
            if is_covered && let Some(tour) = splice::attempt(&mut cover, turn) {
                return Ok(Route::through(graph, &tour));
            }
            self.spent += turn;
            if number == 0 {
                self.check_pockets(start)?;
            }
            if moves <= MOST_MOVES_TO_EXHAUST {
                self.spent += turn;
                match exhaustive
                    .get_or_insert_with(|| self.exhaustive(start))
                    .attempt(turn)
                {
                    Finding::Tour(tour) => return Ok(Route::through(graph, &tour)),
                    Finding::Refuted => return Err(Obstacle::Searched.into()),
                    Finding::Undecided => {}
                }
            }
        }
        Err(Failure::Cutoff)
    }

    pub fn exhaustive(&self, start: Square) -> Exhaustive {
        let squares = self.graph.board().squares().collect();
        let may_end = |end| self.reasonable.may_end(start, end);
        match self.goal.closed {
            true => Exhaustive::closed(self.graph, squares, start),
            false => Exhaustive::open(self.graph, squares, start, may_end),
        }
    }

    /// A tour that enters a pocket cannot leave it, since the gate is used up.
    fn check_pockets(&self, start: Square) -> Result<(), Obstacle> {
        match self.graph.pockets(start)[..] {
            [only] if only.gate == start => Ok(()),
            [first, ..] if self.goal.closed => Err(Obstacle::Bottleneck(first.gate)),
            [first, second, ..] => Err(Obstacle::Pockets([first, second])),
            _ => Ok(()),
        }
    }
}
