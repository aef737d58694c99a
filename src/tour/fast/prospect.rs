//! Where along the path of a run that was cut off a tour was last possible.
//!
//! The run never finished the subtrees on its path, so it cannot tell. This searches what it left
//! of them, the deepest first, with Warnsdorff's rule and pruning, since no call need be counted.

use std::cmp::Reverse;

use super::course::Course;
use super::position::Position;
use crate::tour::{Choice, Prospect, Setup};

/// The squares that the search may enter, beside those of one tour.
const BUDGET: usize = 3_000_000;

/// Sets the prospect of each of the `choices` of a run that was cut off.
pub fn judge_prospects(setup: &Setup, choices: &mut [Choice]) {
    let course = Course::new(setup);
    let mut cells = course.fresh_cells().to_vec();
    let mut position = Position::new(&course, &mut cells);
    let mut budget = BUDGET + position.remaining();
    for choice in choices.iter() {
        position.enter(course.cell(choice.from));
    }
    let mut prospect = Prospect::NoTour;
    for choice in choices.iter_mut().rev() {
        // A tour from a later square is one from here too, and a spent budget stays spent.
        if prospect == Prospect::NoTour {
            let tried = choice.taken.map_or(choice.wasted.len(), |taken| taken + 1);
            let untried = choice.candidates[tried..].iter();
            let untried = untried.map(|candidate| course.cell(candidate.square));
            prospect = search(&mut position, untried.collect(), &mut budget);
            if prospect == Prospect::NoTour {
                position.leave(course.cell(choice.from));
            }
        }
        choice.prospect = Some(prospect);
    }
}

/// Whether a tour goes on through one of the cells `first`. If none does, `position` is unchanged.
fn search(position: &mut Position, first: Vec<usize>, budget: &mut usize) -> Prospect {
    let course = position.course();
    let mut path = Vec::new();
    let mut untried = vec![best_last(position, first)];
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
        let targets = (0..course.offsets().len()).map(|index| course.target(cell, index));
        untried.push(best_last(position, targets.collect()));
    }
    Prospect::NoTour
}

/// Those of `cells` from which a tour may go on, the one of least degree last.
fn best_last(position: &Position, mut cells: Vec<usize>) -> Vec<usize> {
    cells.retain(|&cell| position.is_free(cell) && !position.is_doomed(cell));
    cells.sort_by_key(|&cell| Reverse(position.degree(cell)));
    cells
}
