//! The search for a tour of any board by any piece.
//!
//! Two methods take turns, each turn longer than the last. Splicing finds tours quickly, even on
//! huge boards, but can never say that there is none. The exhaustive search can, and it also finds
//! the rare tours of tight boards.

use super::cover::Cover;
use super::exhaustive::{Exhaustive, Finding};
use super::{Failure, Goal, Obstacle, Reasonable, Route, splice};
use crate::board::MoveGraph;

/// Past this many moves on the board, the exhaustive search would only use up time and memory.
const MOST_MOVES_TO_EXHAUST: u64 = 4_000_000;

/// Searches from a start that `reasonable` does not rule out.
pub(super) fn tour(
    graph: &MoveGraph,
    reasonable: &Reasonable,
    goal: Goal,
) -> Result<Route, Failure> {
    let Goal {
        start,
        closed,
        cutoff,
    } = goal;
    let moves = (graph.board().square_count() * graph.piece().moves().len()) as u64;
    let mut cover = Cover::find(graph, goal, reasonable.alternates())?;
    let mut exhaustive = None;
    let (mut spent, mut turn) = (cover.as_ref().map_or(0, |cover| cover.steps), 10 * moves);
    let mut has_looked_for_pockets = false;
    while spent < cutoff {
        turn = turn.min((cutoff - spent).div_ceil(2));
        if let Some(cover) = &mut cover {
            if let Some(tour) = splice::attempt(cover, turn) {
                return Ok(Route::through(graph, &tour));
            }
        }
        spent += turn;
        if !std::mem::replace(&mut has_looked_for_pockets, true) {
            check_pockets(graph, goal)?;
        }
        if moves <= MOST_MOVES_TO_EXHAUST {
            let search = exhaustive.get_or_insert_with(|| {
                let squares = graph.board().squares().collect();
                match closed {
                    true => Exhaustive::closed(graph, squares, start),
                    false => Exhaustive::open(graph, squares, start, |end| {
                        reasonable.may_end(start, end)
                    }),
                }
            });
            match search.attempt(turn) {
                Finding::Tour(tour) => return Ok(Route::through(graph, &tour)),
                Finding::None => return Err(Obstacle::Searched.into()),
                Finding::Undecided => spent += turn,
            }
        }
        turn += turn / 4;
    }
    Err(Failure::Cutoff)
}

/// A tour that enters a pocket cannot leave it, since the gate is used up.
fn check_pockets(graph: &MoveGraph, goal: Goal) -> Result<(), Obstacle> {
    match graph.pockets(goal.start)[..] {
        [only] if only.gate == goal.start => Ok(()),
        [first, ..] if goal.closed => Err(Obstacle::Bottleneck(first.gate)),
        [first, second, ..] => Err(Obstacle::Pockets([first, second])),
        _ => Ok(()),
    }
}
