//! Where the piece stood when a run was cut off.

use super::count::Counter;
use super::position::Position;
use super::sorter::MoveSorter;
use crate::tour::Run;

/// The path of `run` at call number `call`, before which it neither finds a tour nor ends.
///
/// This is the plain search, except that a subtree which ends before that call is skipped whole.
pub fn path_at_call(
    position: &mut Position,
    sorter: &MoveSorter,
    run: &Run,
    call: u64,
    counter: &mut Counter,
) -> Vec<usize> {
    let grid = position.grid();
    let enter = |position: &mut Position, cell, chance| {
        position.enter(cell);
        (
            cell,
            chance,
            sorter.moves(position, cell, &run.order, chance),
            0,
        )
    };
    let mut frames = vec![enter(
        position,
        grid.cell(run.start),
        grid.setup().chance(run),
    )];
    let mut calls_left = call - 1;
    while let Some((cell, chance, moves, tried)) = frames.last_mut().filter(|_| calls_left > 0) {
        let (cell, place) = (*cell, std::mem::replace(tried, *tried + 1));
        let Some(move_index) = moves.get(place) else {
            position.leave(cell);
            frames.pop();
            continue;
        };
        // First children are entered uncounted, or a long descent would count at every step.
        let size =
            (place > 0).then(|| counter.paths(position, cell, 1 << move_index, calls_left - 1));
        match size {
            Some(size) if size < calls_left => calls_left -= size,
            _ => {
                let child = enter(position, grid.target(cell, move_index), chance.child(place));
                frames.push(child);
                calls_left -= 1;
            }
        }
    }
    frames.iter().map(|(cell, ..)| *cell).collect()
}
