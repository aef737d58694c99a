//! Finds where along its path a run wasted calls on dead subtrees.

use super::count::PathCounter;
use super::grid::PaddedGrid;
use super::position::Position;
use super::prune::{PrunedSearch, PruningBuffers};
use super::sorter::MoveSorter;
use super::stack::CallStack;
use crate::tour::plain::attempt::Attempt;
use crate::tour::{Choice, Prune, Run, Setup};

/// Fills in [`Choice::wasted`] for the `choices` of a path. The attempt made `calls` calls in all.
pub fn count_waste(
    setup: &Setup,
    run: &Run,
    attempt: &Attempt,
    calls: u64,
    choices: &mut [Choice],
) {
    let grid = PaddedGrid::new(setup);
    let mut cells = grid.fresh_cells().to_vec();
    let mut position = Position::new(&grid, &mut cells);
    if setup.heuristic().prune() == Prune::NONE {
        count_subtrees(&mut position, calls, choices);
    } else {
        search_again(&mut position, run, attempt, choices);
    }
}

/// A pruned subtree cannot be counted, so the search is repeated.
fn search_again(position: &mut Position, run: &Run, attempt: &Attempt, choices: &mut [Choice]) {
    let sorter = MoveSorter::new(position.grid().setup());
    let mut stack = CallStack::start(position, &sorter, run, attempt.chance);
    let mut pruner = PruningBuffers::default();
    let mut search = PrunedSearch::new(&mut stack, &mut pruner, attempt);
    search.finish();
    let mut wasted_before = 0;
    for subtree in search.dead_subtrees {
        if subtree.depth == 0 {
            continue;
        }
        let wasted = subtree.ended_at - subtree.depth as u64 - wasted_before;
        choices[subtree.depth - 1].wasted.push(wasted);
        wasted_before += wasted;
    }
}

/// Counts the paths under each candidate that was tried in vain.
fn count_subtrees(position: &mut Position, calls: u64, choices: &mut [Choice]) {
    let grid = position.grid();
    let mut counter = PathCounter::default();
    let mut calls_left = calls - choices.len() as u64;
    for choice in choices {
        let cell = grid.cell(choice.from);
        position.enter(cell);
        // A run that is cut off may have tried some candidates of its last square too.
        let tried = choice.taken.unwrap_or(usize::MAX);
        for candidate in choice.candidates.iter().take(tried) {
            if calls_left == 0 {
                return;
            }
            let wasted = counter.paths(position, cell, 1 << candidate.move_index, calls_left);
            choice.wasted.push(wasted);
            calls_left = calls_left.saturating_sub(wasted);
        }
    }
}
