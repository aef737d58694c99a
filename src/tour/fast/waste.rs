//! Where along its path a run spent the calls that led nowhere.

use super::count::Counter;
use super::grid::PaddedGrid;
use super::position::Position;
use crate::tour::{Choice, Setup};

/// Shares a run's `calls` out among the `choices` of its path and the candidates tried in vain.
pub fn count_waste(setup: &Setup, calls: u64, choices: &mut [Choice]) {
    let (grid, mut counter) = (PaddedGrid::new(setup), Counter::default());
    let mut cells = grid.fresh_cells().to_vec();
    let mut position = Position::new(&grid, &mut cells);
    let mut left = calls - choices.len() as u64;
    for choice in choices {
        let cell = grid.cell(choice.from);
        position.enter(cell);
        // A run that is cut off may have tried some candidates of its last square too.
        for candidate in choice
            .candidates
            .iter()
            .take(choice.taken.unwrap_or(usize::MAX))
        {
            if left == 0 {
                return;
            }
            let wasted = counter.paths(&mut position, cell, 1 << candidate.move_index, left);
            choice.wasted.push(wasted);
            left -= wasted;
        }
    }
}
