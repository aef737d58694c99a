//! Lists every tour by backtracking, in memory that does not grow with the number of tours.
//!
//! Moves are tried in Warnsdorff's order, and a move that leaves two dead ends is skipped. Such a
//! search can still go for hours without a tour. So it begins by following a tour from the solver.
//! When a branch has given no tour for a long time, the solver is asked again. The solver either
//! finds a tour in the branch or rules the branch out.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use super::{Resources, Sampler};
use crate::board::{MoveGraph, Square};
use crate::seed::Seed;
use crate::tour::Constraints;
use crate::tour::construct::{self, Failure, Goal};

/// The moves without a tour after which the solver is asked about a branch.
const PATIENCE: u64 = 50_000;

/// The solver's steps that take about as long as one move of the search.
const STEPS_PER_MOVE: u64 = 10;

/// The memory for counting the tours of a branch that the solver cannot decide.
const COUNT_MEGABYTES: u64 = 32;

/// Calls `visit` with each directed tour that meets `constraints`, until it breaks.
///
/// A closed tour without a start or an end begins on the board's first square.
pub fn list<B>(
    graph: &MoveGraph,
    constraints: &Constraints,
    visit: impl FnMut(&[Square]) -> ControlFlow<B>,
) -> ControlFlow<B> {
    list_with_patience(graph, constraints, PATIENCE, visit)
}

pub(super) fn list_with_patience<B>(
    graph: &MoveGraph,
    constraints: &Constraints,
    patience: u64,
    mut visit: impl FnMut(&[Square]) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let board = graph.board();
    let mut constraints = constraints.clone();
    if constraints.closed && constraints.is_reversible() {
        constraints.prefix.push(board.first_square());
    }
    let mut first_tour = match look_ahead(graph, &constraints, Goal::DEFAULT_CUTOFF) {
        Outlook::Tour(tour) => tour,
        Outlook::NoTour => return ControlFlow::Continue(()),
        Outlook::Unknown => Vec::new(),
    };
    if !constraints.prefix.is_empty() {
        return TourLister::new(graph, &constraints, first_tour).run(patience, &mut visit);
    }
    // The start of the solver's tour comes first. Only that start has a tour to follow.
    let first_start = first_tour.first().copied();
    let other_starts = board.squares().filter(|&start| Some(start) != first_start);
    for start in first_start.into_iter().chain(other_starts) {
        let guide = std::mem::take(&mut first_tour);
        TourLister::new(graph, &constraints.after(&[start]), guide).run(patience, &mut visit)?;
    }
    ControlFlow::Continue(())
}

/// What is known of the tours that meet some constraints.
enum Outlook {
    /// Here is one.
    Tour(Vec<Square>),
    NoTour,
    Unknown,
}

/// Asks the solver, for up to `cutoff` steps. If the solver gives up, tries a count.
///
/// The solver is at its worst on thin boards, where counts are cheap.
fn look_ahead(graph: &MoveGraph, constraints: &Constraints, cutoff: u64) -> Outlook {
    match construct::complete(graph, constraints, cutoff) {
        Ok(route) => return Outlook::Tour(route.squares().collect()),
        Err(Failure::Impossible(_)) => return Outlook::NoTour,
        Err(Failure::Cutoff | Failure::TooLarge) => {}
    }
    let resources = Resources::with_memory(COUNT_MEGABYTES);
    match Sampler::new(graph, constraints, &resources) {
        Ok(Some(sampler)) => Outlook::Tour(sampler.draw(1, Seed::new(1)).flatten().collect()),
        Ok(None) => Outlook::NoTour,
        Err(_) => Outlook::Unknown,
    }
}

/// A move that is yet to be tried. Squares go by their index.
#[derive(Clone, Copy)]
struct Move {
    /// The length of the path that it extends.
    depth: usize,
    to: usize,
    /// The dead end, if there is one, on which the tour must then end.
    forced_end: Option<usize>,
}

/// The subtree that is being searched, and that has given no tour so far.
struct FruitlessBranch {
    root: Move,
    /// How many of the untried moves lie outside it.
    moves_outside: usize,
    /// The moves made in it.
    moves_made: u64,
    /// The number of moves at which to look ahead. It doubles whenever that settles nothing.
    patience: u64,
}

struct TourLister<'a> {
    graph: &'a MoveGraph,
    constraints: &'a Constraints,
    neighbours: Vec<Vec<usize>>,
    may_end: Vec<bool>,
    path: Vec<Square>,
    is_visited: Vec<bool>,
    /// The unvisited neighbours of each square.
    degrees: Vec<u8>,
    /// The unvisited squares on which the tour may end.
    ends_left: usize,
    /// A tour that the search is following to its end. It is empty if there is none.
    guide: Vec<Square>,
}

impl<'a> TourLister<'a> {
    fn new(graph: &'a MoveGraph, constraints: &'a Constraints, guide: Vec<Square>) -> Self {
        let board = graph.board();
        let neighbours = graph.adjacency();
        let mut may_end = vec![false; board.area()];
        for square in board.squares() {
            may_end[board.index(square)] = constraints.may_end(graph, square);
        }
        Self {
            graph,
            constraints,
            degrees: neighbours.iter().map(|list| list.len() as u8).collect(),
            ends_left: may_end.iter().filter(|&&may_end| may_end).count(),
            neighbours,
            may_end,
            guide,
            path: Vec::new(),
            is_visited: vec![false; board.area()],
        }
    }

    fn run<B>(
        mut self,
        patience: u64,
        visit: &mut impl FnMut(&[Square]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let board = self.graph.board();
        let prefix = &self.constraints.prefix;
        let depth = prefix.len() - 1;
        for &square in &prefix[..depth] {
            self.enter(board.index(square));
        }
        let mut untried = vec![Move {
            depth,
            to: board.index(prefix[depth]),
            forced_end: None,
        }];
        let mut fruitless: Option<FruitlessBranch> = None;
        while let Some(next) = untried.pop() {
            // Once the search has left a branch, the next move begins a new branch.
            fruitless.take_if(|branch| untried.len() < branch.moves_outside);
            let branch = fruitless.get_or_insert(FruitlessBranch {
                root: next,
                moves_outside: untried.len(),
                moves_made: 0,
                patience,
            });
            while self.path.len() > next.depth {
                self.leave();
            }
            self.enter(next.to);
            if self.path.len() == board.square_count() && self.may_end[next.to] {
                visit(&self.path)?;
                self.guide.clear();
                fruitless = None;
                continue;
            }
            if self.ends_left > 0 && next.forced_end != Some(next.to) {
                self.push_moves(next, &mut untried);
            }
            branch.moves_made += 1;
            if branch.moves_made >= branch.patience && self.guide.is_empty() {
                self.reconsider(branch, &mut untried);
            }
        }
        ControlFlow::Continue(())
    }

    /// Looks ahead in `branch`. Drops it if it has no tour, or restarts it along a tour that it
    /// has.
    fn reconsider(&mut self, branch: &mut FruitlessBranch, untried: &mut Vec<Move>) {
        let constraints = self.constraints.after(&self.path[..=branch.root.depth]);
        match look_ahead(self.graph, &constraints, STEPS_PER_MOVE * branch.patience) {
            Outlook::Tour(tour) => {
                untried.truncate(branch.moves_outside);
                untried.push(branch.root);
                self.guide = tour;
            }
            Outlook::NoTour => untried.truncate(branch.moves_outside),
            Outlook::Unknown => branch.patience *= 2,
        }
    }

    /// Pushes the moves that may follow the one just `made`, the most promising last.
    fn push_moves(&self, made: Move, untried: &mut Vec<Move>) {
        let first = untried.len();
        let neighbours = &self.neighbours[made.to];
        let free = || (neighbours.iter().copied()).filter(|&to| !self.is_visited[to]);
        for to in free() {
            // A skipped neighbour with a single way in can never be left, so the tour must end
            // there.
            let mut dead_ends = free().filter(|&other| other != to && self.degrees[other] < 2);
            let mut forced_end = made.forced_end;
            if dead_ends.all(|end| {
                self.degrees[end] == 1 && self.may_end[end] && *forced_end.get_or_insert(end) == end
            }) {
                let depth = self.path.len();
                untried.push(Move {
                    depth,
                    to,
                    forced_end,
                });
            }
        }
        let board = self.graph.board();
        let guided = self.guide.get(self.path.len()).map(|&to| board.index(to));
        untried[first..]
            .sort_by_key(|next| (Some(next.to) == guided, Reverse(self.degrees[next.to])));
    }

    fn enter(&mut self, index: usize) {
        self.path.push(self.graph.board().square_at(index));
        self.is_visited[index] = true;
        self.ends_left -= usize::from(self.may_end[index]);
        for &neighbour in &self.neighbours[index] {
            self.degrees[neighbour] -= 1;
        }
    }

    fn leave(&mut self) {
        let square = self.path.pop().expect("the path is not empty");
        let index = self.graph.board().index(square);
        self.is_visited[index] = false;
        self.ends_left += usize::from(self.may_end[index]);
        for &neighbour in &self.neighbours[index] {
            self.degrees[neighbour] += 1;
        }
    }
}
