//! Where along the path of a run that was cut off a tour was last possible.
//!
//! The run never finished the subtrees on its path, so it cannot tell. This searches what it left
//! of them, the deepest first, with Warnsdorff's rule and pruning, since no call need be counted.

use std::cmp::Reverse;

use super::grid::PaddedGrid;
use super::position::Position;
use crate::tour::{Choice, Prospect, Run, Setup};

/// The squares that the search may enter, beside those of one tour.
const BUDGET: usize = 3_000_000;

/// Sets the prospect of each of the `choices` of a run that was cut off.
pub fn judge_prospects(setup: &Setup, run: &Run, choices: &mut [Choice]) {
    let grid = PaddedGrid::new(setup);
    let mut cells = grid.fresh_cells().to_vec();
    let mut position = Position::new(&grid, &mut cells);
    let mut budget = BUDGET + position.remaining();
    for choice in choices.iter() {
        position.enter(grid.cell(choice.from));
    }
    let mut prospect = Prospect::NoTour;
    for choice in choices.iter_mut().rev() {
        // A tour from a later square is one from here too, and a spent budget stays spent.
        if prospect == Prospect::NoTour {
            let tried = choice.taken.map_or(choice.wasted.len(), |taken| taken + 1);
            let untried = choice.candidates[tried..].iter();
            let untried = untried.map(|candidate| grid.cell(candidate.square));
            prospect = search(
                &mut position,
                grid.cell(run.start),
                untried.collect(),
                &mut budget,
            );
            if prospect == Prospect::NoTour {
                position.leave(grid.cell(choice.from));
            }
        }
        choice.prospect = Some(prospect);
    }
}

/// Whether a tour goes on through one of the cells `first`. If none does, `position` is unchanged.
fn search(
    position: &mut Position,
    start: usize,
    first: Vec<usize>,
    budget: &mut usize,
) -> Prospect {
    let grid = position.grid();
    let mut path = Vec::new();
    let mut untried = vec![best_last(position, start, first)];
    while let Some(candidates) = untried.last_mut() {
        let Some(cell) = candidates.pop() else {
            untried.pop();
            if let Some(cell) = path.pop() {
                position.leave(cell);
            }
            continue;
        };
        if position.remaining() == 1 {
            return Prospect::Tour;
        } else if *budget == 0 {
            return Prospect::Unknown;
        }
        *budget -= 1;
        position.enter(cell);
        path.push(cell);
        let targets = (0..grid.offsets().len()).map(|index| grid.target(cell, index));
        untried.push(best_last(position, start, targets.collect()));
    }
    Prospect::NoTour
}

/// Those of `cells` from which a tour may go on, the one of least degree last.
fn best_last(position: &Position, start: usize, mut cells: Vec<usize>) -> Vec<usize> {
    cells.retain(|&cell| position.is_free(cell) && !position.is_hopeless(cell, start));
    cells.sort_by_key(|&cell| Reverse(position.degree(cell)));
    cells
}
