//! The finding on how a heuristic fares as square boards grow.

use super::claim::{Claim, Observation};
use crate::kinds::tours::analysis::summary::Summary;
use crate::stats::LEVEL;

/// The fewest boards that make a trend.
const FEWEST_BOARDS: usize = 3;

/// Says how the success of `heuristic` falls, if it clearly does. Otherwise lists the boards on
/// which the heuristic fails.
///
/// On the `hopeless` boards every run must fail, so they are left out.
pub fn of(summary: &Summary, heuristic: usize, hopeless: &[usize]) -> Option<Observation> {
    let mut boards = Vec::from_iter(0..summary.protocol().boards.len());
    boards.retain(|&board| {
        summary.of(board, heuristic).is_whole() && hopeless.binary_search(&board).is_err()
    });
    if boards.len() < FEWEST_BOARDS || !summary.protocol().boards_are_square() {
        return None;
    }
    boards.sort_by_key(|&board| summary.of(board, heuristic).squares);
    let failing = boards
        .iter()
        .filter(|&&board| summary.of(board, heuristic).failed_made > 0);
    let claim = decline(summary, heuristic, &boards).unwrap_or_else(|| Claim::FailingBoards {
        heuristic: summary.heuristic_name(heuristic),
        boards: failing.map(|&board| summary.board_name(board)).collect(),
        tried: boards.len(),
        hopeless: hopeless.len(),
    });
    Some(claim.into_observation(summary.plan().has_chance(heuristic)))
}

/// Finds the board sizes at which the success rate passes 50% and 5%. `boards` is sorted by size.
///
/// For "under half", we test the largest board first and go down, until a board is not clearly
/// below 50%. The other two bounds are found in the same way. This is fixed-sequence testing, which
/// needs no correction for the number of boards.
fn decline(summary: &Summary, heuristic: usize, boards: &[usize]) -> Option<Claim> {
    if boards
        .iter()
        .all(|&board| summary.of(board, heuristic).runs() == 1)
    {
        return None;
    }
    let success = |board: usize| summary.of(board, heuristic).rate().bounds(LEVEL / 3.0);
    let under_from = |share: f64| {
        boards
            .iter()
            .rev()
            .take_while(|&&board| success(board).high < share)
            .last()
    };
    let over_half = boards
        .iter()
        .take_while(|&&board| success(board).low > 0.5)
        .last();
    let under_half = under_from(0.5)?;
    let under_a_twentieth = under_from(0.05);
    let name = |&board: &usize| summary.board_name(board);
    Some(Claim::Decline {
        heuristic: summary.heuristic_name(heuristic),
        over_half_up_to: over_half.map(name),
        under_half_from: (Some(under_half) != under_a_twentieth).then(|| name(under_half)),
        under_a_twentieth_from: under_a_twentieth.map(name),
    })
}
