//! The plain search, which defines every number that knightlab reports about a run.
//!
//! It is Wildenberg's pseudocode, with the recursion replaced by a stack:
//!
//! ```text
//! knightstour(n):
//!     if n is the number of squares: done
//!     generate a list of legal moves
//!     for each move: mark it; knightstour(n + 1); remove the mark
//! ```

use super::chance::Chance;
use super::key::Key;
use super::run::{Outcome, Record, Run, Search, Trace};
use super::setup::Setup;
use super::squirrel_cull::Schedule;
use super::variable::SearchState;
use crate::board::{Board, Square};
use crate::expression;

/// Makes every call of `run`, one by one.
pub fn search(setup: &Setup, run: &Run) -> Trace {
    let mut path = Path::new(setup, run);
    let mut stack = vec![path.mark(run.start, setup.chance(run))];
    let mut calls = 1;
    let outcome = loop {
        if path.squares.len() == setup.graph().board().square_count() {
            break Outcome::Solved;
        }
        let Some(call) = stack.last_mut() else {
            break Outcome::Exhausted;
        };
        match (call.untried.next(), setup.search()) {
            (None, Search::Greedy) => break Outcome::Stuck,
            (None, Search::Backtrack { .. }) => {
                path.remove_mark();
                stack.pop();
            }
            (Some(_), Search::Backtrack { cutoff }) if calls == cutoff => break Outcome::Cutoff,
            (Some((place, candidate)), _) => {
                let chance = call.chance.child(place);
                stack.push(path.mark(candidate.square, chance));
                calls += 1;
            }
        }
    };
    Trace {
        record: Record { outcome, calls },
        path: path.squares,
    }
}

/// A legal move, and what the heuristic makes of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    /// The square that the move reaches.
    pub square: Square,
    /// The index of the move among the piece's.
    pub move_index: usize,
    /// The value of each key. That of a plain `random` is the move's rank in the shuffle.
    pub keys: Vec<f64>,
}

impl Candidate {
    pub(super) fn sort_orders(&self) -> impl Iterator<Item = i64> {
        self.keys.iter().copied().map(expression::sort_order)
    }
}

/// A call that has not returned.
pub(super) struct Call {
    pub chance: Chance,
    pub untried: std::iter::Enumerate<std::vec::IntoIter<Candidate>>,
}

/// The squares marked so far.
pub(super) struct Path<'a> {
    setup: &'a Setup,
    schedule: Schedule,
    squares: Vec<Square>,
    visited: Vec<bool>,
}

impl<'a> Path<'a> {
    pub fn new(setup: &'a Setup, run: &Run) -> Self {
        setup.assert_fits(run);
        Self {
            setup,
            schedule: setup.schedule(run),
            squares: Vec::new(),
            visited: vec![false; setup.graph().board().area()],
        }
    }

    /// Enters `square`, and lists the legal moves from it, best first.
    pub fn mark(&mut self, square: Square, chance: Chance) -> Call {
        let graph = self.setup.graph();
        self.squares.push(square);
        self.visited[graph.board().index(square)] = true;
        self.schedule.reach(square);

        let mut candidates: Vec<Candidate> = (self.schedule.order().indices())
            .map(|index| (index, square.after(graph.piece().moves()[index])))
            .filter(|&(_, target)| graph.board().contains(target) && self.is_unvisited(target))
            .map(|(index, target)| self.candidate(target, index, chance))
            .collect();
        // The sort is stable, so the move order settles what the keys leave tied.
        candidates.sort_by(|a, b| a.sort_orders().cmp(b.sort_orders()));
        Call {
            chance,
            untried: candidates.into_iter().enumerate(),
        }
    }

    fn remove_mark(&mut self) {
        if let Some(square) = self.squares.pop() {
            self.visited[self.setup.graph().board().index(square)] = false;
        }
    }

    fn candidate(&self, square: Square, move_index: usize, chance: Chance) -> Candidate {
        let value = |key: &Key| {
            if key.is_shuffle() {
                let moves = self.setup.graph().piece().moves().len();
                return chance.ranks(moves)[move_index].into();
            }
            key.value(&|variable| variable.value(self, square, move_index, chance))
        };
        Candidate {
            square,
            move_index,
            keys: self.setup.heuristic().keys().iter().map(value).collect(),
        }
    }

    fn is_unvisited(&self, square: Square) -> bool {
        !self.visited[self.board().index(square)]
    }
}

impl SearchState for Path<'_> {
    type Place = Square;

    fn board(&self) -> &Board {
        self.setup.graph().board()
    }

    fn square(&self, place: Square) -> Square {
        place
    }

    fn visited_count(&self) -> usize {
        self.squares.len()
    }

    fn unvisited_neighbours(&self, square: Square) -> impl Iterator<Item = Square> {
        let neighbours = self.setup.graph().neighbours(square);
        neighbours.filter(|&neighbour| self.is_unvisited(neighbour))
    }
}
