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
//!
//! A closed search adds a condition to the first line. Pruning empties the list of moves where
//! the rest is hopeless, and a restart begins the whole again.

use std::ops::ControlFlow;

use super::attempt::Attempt;
use super::setup::Setup;
use crate::board::{MoveGraph, Square};
use crate::expression;
use crate::tour::rules::chance::Chance;
use crate::tour::rules::key::Key;
use crate::tour::rules::squirrel_cull::Schedule;
use crate::tour::rules::variable::{Node, SearchState};
use crate::tour::run::{Outcome, Record, Run, Trace};

/// Makes every call of `run`, one by one.
pub fn search(setup: &Setup, run: &Run) -> Trace {
    let mut attempt = Attempt::first(setup, run);
    loop {
        let mut path = Path::new(setup, run);
        let record = depth_first(&mut path, run.start, &attempt, |_, _| {});
        match attempt.conclude(setup, run, record) {
            ControlFlow::Break(record) => return attempt.trace(record, path.squares),
            ControlFlow::Continue(next) => attempt = next,
        }
    }
}

/// Searches on from the end of `path`, through `start`. `observe` sees each call as it is made.
pub(in crate::tour) fn depth_first(
    path: &mut Path,
    start: Square,
    attempt: &Attempt,
    mut observe: impl FnMut(&Path, Chance),
) -> Record {
    let mut stack = vec![path.call(start, attempt.chance)];
    observe(path, attempt.chance);
    let mut calls = 1;
    let outcome = loop {
        if path.is_tour() {
            break Outcome::Solved;
        }
        let Some(call) = stack.last_mut() else {
            break Outcome::Exhausted;
        };
        match call.untried.next() {
            None if !attempt.backtracks => break Outcome::Stuck,
            None => {
                path.remove_mark();
                stack.pop();
            }
            Some(_) if calls == attempt.limit => break Outcome::Cutoff,
            Some((place, candidate)) => {
                let chance = call.chance.child(place);
                stack.push(path.call(candidate.square, chance));
                observe(path, chance);
                calls += 1;
            }
        }
    };
    Record { outcome, calls }
}

/// A legal move, and what the heuristic makes of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    /// The square that the move reaches.
    pub square: Square,
    /// The index of the move among the piece's.
    pub move_index: usize,
    /// The value of each key. The value of a plain `random` is the move's rank in the shuffle.
    pub keys: Vec<f64>,
}

impl Candidate {
    pub(in crate::tour) fn sort_orders(&self) -> impl Iterator<Item = i64> {
        self.keys.iter().copied().map(expression::sort_order)
    }
}

/// A call that has not returned.
struct Call {
    chance: Chance,
    untried: std::iter::Enumerate<std::vec::IntoIter<Candidate>>,
}

/// The squares marked so far.
pub(in crate::tour) struct Path<'a> {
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

    /// Enters `square`, and lists the moves to try from it.
    fn call(&mut self, square: Square, chance: Chance) -> Call {
        self.mark(square);
        let moves = if self.is_pruned() {
            Vec::new()
        } else {
            self.candidates(chance)
        };
        Call {
            chance,
            untried: moves.into_iter().enumerate(),
        }
    }

    pub fn mark(&mut self, square: Square) {
        self.squares.push(square);
        self.visited[self.setup.graph().board().index(square)] = true;
        self.schedule.reach(square);
    }

    pub fn remove_mark(&mut self) {
        if let Some(square) = self.squares.pop() {
            self.visited[self.setup.graph().board().index(square)] = false;
        }
    }

    fn is_tour(&self) -> bool {
        self.squares.len() == self.graph().board().square_count()
            && (!self.setup.is_closed() || self.graph().joins(self.here(), self.start()))
    }

    /// The legal moves from the current square, best first.
    pub fn candidates(&self, chance: Chance) -> Vec<Candidate> {
        let board = self.graph().board();
        let piece = self.graph().piece();
        let last_move = match self.squares[..] {
            [.., from, to] => piece.move_between(from, to),
            _ => None,
        };
        let node = Node {
            start: self.start(),
            here: self.here(),
            last_move: last_move.map_or(0, |index| index + 1),
            chance,
        };
        let mut candidates: Vec<Candidate> = (self.schedule.order().indices())
            .map(|index| (index, node.here.after(piece.moves()[index])))
            .filter(|&(_, target)| board.contains(target) && self.is_unvisited(target))
            .map(|(index, target)| self.candidate(&node, index, target))
            .collect();
        // The sort is stable, so the move order settles what the keys leave tied.
        candidates.sort_by(|a, b| a.sort_orders().cmp(b.sort_orders()));
        candidates
    }

    fn candidate(&self, node: &Node<Square>, move_index: usize, square: Square) -> Candidate {
        let value = |key: &Key| {
            if key.is_shuffle() {
                let moves = self.graph().piece().moves().len();
                return node.chance.ranks(moves)[move_index].into();
            }
            key.value(&|variable| variable.value(self, node, move_index, square))
        };
        Candidate {
            square,
            move_index,
            keys: self.setup.heuristic().keys().iter().map(value).collect(),
        }
    }

    /// Whether the heuristic's pruning finds the rest hopeless.
    pub fn is_pruned(&self) -> bool {
        let prune = self.setup.heuristic().prune();
        prune.dead_ends && self.has_dead_ends() || prune.disconnected && self.is_disconnected()
    }

    /// Whether some unvisited squares have too few *links*: neighbours that the tour can still come
    /// from or go to. Every square needs two links, but the last square of an open tour needs one.
    fn has_dead_ends(&self) -> bool {
        let graph = self.graph();
        let closed = self.setup.is_closed();
        let links = |square| {
            self.degree(square)
                + usize::from(graph.joins(square, self.here()))
                + usize::from(closed && graph.joins(square, self.start()))
        };
        let unvisited = graph.board().squares().filter(|&at| self.is_unvisited(at));
        let too_few: Vec<usize> = unvisited.map(links).filter(|&links| links < 2).collect();
        let allowed = if closed { 0 } else { 1 };
        too_few.contains(&0) || too_few.len() > allowed
    }

    /// Whether some unvisited square cannot be reached from the current one over unvisited squares.
    fn is_disconnected(&self) -> bool {
        let board = self.graph().board();
        let mut is_reached = self.visited.clone();
        let mut stack = vec![self.here()];
        while let Some(square) = stack.pop() {
            for neighbour in self.graph().neighbours(square) {
                if !is_reached[board.index(neighbour)] {
                    is_reached[board.index(neighbour)] = true;
                    stack.push(neighbour);
                }
            }
        }
        board.squares().any(|at| !is_reached[board.index(at)])
    }

    fn start(&self) -> Square {
        self.squares[0]
    }

    pub fn here(&self) -> Square {
        self.squares[self.squares.len() - 1]
    }

    fn is_unvisited(&self, square: Square) -> bool {
        !self.visited[self.graph().board().index(square)]
    }
}

impl SearchState for Path<'_> {
    type Place = Square;

    fn graph(&self) -> &MoveGraph {
        self.setup.graph()
    }

    fn square(&self, place: Square) -> Square {
        place
    }

    fn visited_count(&self) -> usize {
        self.squares.len()
    }

    fn unvisited_neighbours(&self, square: Square) -> impl Iterator<Item = Square> {
        let neighbours = self.graph().neighbours(square);
        neighbours.filter(|&neighbour| self.is_unvisited(neighbour))
    }
}
