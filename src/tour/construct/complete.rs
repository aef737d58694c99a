//! Finds a tour that has a given beginning or end.
//!
//! The rest of the tour treats the prefix as holes, except for the last square of the prefix.
//! A closed tour then becomes an open tour that must end one move from the first square.

use super::search::TourSearch;
use super::{Failure, Goal, MAX_SEARCHED_SQUARES, Obstacle, Reasonable, Route, solve};
use crate::board::{MoveGraph, Square};
use crate::tour::Constraints;

/// Finds a tour that meets `constraints`, the same one every time. [`Goal`] explains the `cutoff`.
///
/// With only a start or only an end this is [`solve`]. Anything more is searched.
///
/// # Panics
///
/// If the constraints do not fit the board.
pub fn complete(
    graph: &MoveGraph,
    constraints: &Constraints,
    cutoff: u64,
) -> Result<Route, Failure> {
    let closed = constraints.closed;
    let goal = |start| Goal {
        start,
        closed,
        cutoff,
    };
    let (behind, head) = match (&constraints.prefix[..], constraints.end) {
        ([] | [_], None) => return solve(graph, goal(constraints.head())),
        ([], end) => {
            let backwards = solve(graph, goal(end));
            let backwards =
                backwards.map_err(|failure| failure.in_context(Obstacle::AtEnd, !closed))?;
            let mut squares = Vec::from_iter(backwards.squares());
            squares.reverse();
            return Ok(Route::through(graph, &squares));
        }
        ([behind @ .., head], _) => (behind, *head),
    };
    if graph.board().area() > MAX_SEARCHED_SQUARES {
        return Err(Failure::TooLarge);
    }
    if closed && let Some(obstacle) = Reasonable::new(graph).obstacle_to_closing() {
        return Err(obstacle.into());
    }
    let rest = MoveGraph::new(constraints.rest_of(graph.board()), graph.piece().clone());
    let tail = if closed || constraints.end.is_some() {
        let ends = possible_ends(graph, constraints, &rest)?;
        tour_to_any(&rest, head, &ends, cutoff)
    } else {
        solve(&rest, goal(Some(head)))
    };
    let tail =
        tail.map_err(|failure| failure.in_context(Obstacle::AfterPrefix, !behind.is_empty()))?;
    let squares = Vec::from_iter(behind.iter().copied().chain(tail.squares()));
    Ok(Route::through(graph, &squares))
}

/// The squares of `rest` on which the constraints let a tour end. Fails if there is none.
fn possible_ends(
    graph: &MoveGraph,
    constraints: &Constraints,
    rest: &MoveGraph,
) -> Result<Vec<Square>, Obstacle> {
    let is_prefix_complete = rest.board().square_count() == 1;
    let is_free = |&end: &Square| {
        rest.board().contains(end) && (is_prefix_complete || Some(end) != constraints.head())
    };
    let first = constraints.prefix[0];
    let ends: Vec<Square> = match constraints.end {
        Some(end) if !is_free(&end) => return Err(Obstacle::EndVisited(end)),
        Some(end) if constraints.may_end(graph, end) => vec![end],
        Some(_) => Vec::new(),
        None => graph.neighbours(first).filter(is_free).collect(),
    };
    if ends.is_empty() {
        return Err(Obstacle::NoWayBack(first));
    }
    Ok(ends)
}

/// A tour of `graph` from `start` to one of the `ends`, which share the `cutoff`.
fn tour_to_any(
    graph: &MoveGraph,
    start: Square,
    ends: &[Square],
    cutoff: u64,
) -> Result<Route, Failure> {
    if graph.board().square_count() == 1 {
        return Ok(Route::through(graph, &[start]));
    }
    let reasonable = Reasonable::new(graph);
    if let Some(obstacle) = reasonable.obstacle_from(start) {
        return Err(obstacle.into());
    }
    let goal = Goal {
        cutoff: cutoff.div_ceil(ends.len() as u64),
        ..Goal::from(start)
    };
    let mut failures = Vec::new();
    for &end in ends {
        if let Some(obstacle) = reasonable.obstacle_from(end) {
            failures.push(Obstacle::AtEnd(obstacle.into()).into());
        } else if !reasonable.may_end(start, end) {
            failures.push(Obstacle::EndColour(start, end).into());
        } else {
            let mut search = TourSearch::new(graph, &reasonable, goal);
            search.end = Some(end);
            match search.tour_from(start, goal.cutoff) {
                Ok(tour) => return Ok(tour),
                Err(failure) => failures.push(failure),
            }
        }
    }
    failures.dedup();
    match &failures[..] {
        [only] => Err(only.clone()),
        _ if failures.contains(&Failure::Cutoff) => Err(Failure::Cutoff),
        _ => Err(Obstacle::Searched.into()),
    }
}

impl Failure {
    /// If `applies` is set, wraps the obstacle in `context`, such as [`Obstacle::AtEnd`].
    fn in_context(self, context: fn(Box<Obstacle>) -> Obstacle, applies: bool) -> Self {
        match self {
            Self::Impossible(obstacle) if applies && obstacle != Obstacle::Searched => {
                context(obstacle.into()).into()
            }
            other => other,
        }
    }
}
