//! The fast engine: the reference search's records, without most of its work.
//!
//! Two things take the reference search its time, and each has a remedy.
//!
//! - On a large board nearly every call belongs to the first descent. [`walk`] makes the first
//!   descents of many runs at once, with vector instructions. A greedy run needs nothing more.
//! - Under a weak heuristic nearly every call lies in a subtree that holds no tour. Such a subtree
//!   is searched to its end, so its size does not depend on the heuristic: it is the number of
//!   paths that start at its root. [`backtrack`] finds the same first tour while stepping over
//!   those subtrees, and [`count`] sizes them without walking them.
//!
//! Which of these serves a run follows from its keys and its piece, never from a name.

mod backtrack;
mod count;
mod grid;
mod locate;
mod position;
mod prospect;
mod sorter;
#[cfg(test)]
mod tests;
mod walk;
mod waste;

use std::rc::Rc;

pub use prospect::judge_prospects;
pub use walk::Processor;
pub use waste::count_waste;
#[allow(unused_imports)]
pub use {
    grid::TAKEN_BIT,
    walk::{GreedyWalk, Walker},
};

use super::{Outcome, Record, Run, Search, Setup, Trace};
use backtrack::Backtracker;
use count::Counter;
pub use grid::PaddedGrid;
use position::Position;
use sorter::MoveSorter;
use walk::{Descent, Prepared, Style, Walk};

/// Makes a batch of runs, and hands each record to `finished` with its run's index.
pub fn run(batch: &[(&Setup, Run)], processor: Processor, finished: &mut dyn FnMut(usize, Record)) {
    for (setup, run) in batch {
        setup.assert_fits(run);
    }
    let (mut counter, mut walked, mut end) = (Counter::default(), Vec::new(), 0);
    for runs in batch.chunk_by(|a, b| std::ptr::eq(a.0, b.0)) {
        let (setup, indices) = (runs[0].0, end..end + runs.len());
        end = indices.end;
        if let Some(style) = Style::of(setup) {
            walked.push((style, setup, indices));
            continue;
        }
        let grid = PaddedGrid::new(setup);
        let mut cells = grid.fresh_cells().to_vec();
        let mut position = Position::new(&grid, &mut cells);
        let sorter = MoveSorter::new(setup);
        for index in indices {
            let mut search = Backtracker::start(&mut position, &sorter, &batch[index].1);
            finished(index, search.finish(&mut counter));
            search.retreat();
        }
    }
    walked.sort_by_key(|(style, ..)| *style);
    for alike in walked.chunk_by(|a, b| a.0 == b.0) {
        // A grid is large, so it lives only from its first walk to its last.
        let walks = alike.iter().flat_map(|(_, setup, indices)| {
            let prepared = Rc::new(Prepared::new(setup));
            indices.clone().map(move |index| Walk {
                index,
                prepared: prepared.clone(),
                run: &batch[index].1,
            })
        });
        let count = alike.iter().map(|(.., indices)| indices.len()).sum();
        walk::descend(walks, count, alike[0].0, processor, &mut |walk, descent| {
            finished(walk.index, conclude(walk, descent, &mut counter));
        });
    }
}

/// The record of a run whose first descent has ended.
fn conclude(walk: &Walk, descent: Descent, counter: &mut Counter) -> Record {
    let setup = walk.grid().setup();
    let is_tour = descent.calls == setup.graph().board().square_count() as u64;
    let outcome = match (setup.search(), descent.end) {
        _ if is_tour => Outcome::Solved,
        (Search::Greedy, _) => Outcome::Stuck,
        (Search::Backtrack { .. }, end) => {
            let (cells, end) = end.expect("a backtracking run's descent is tracked");
            let mut position = Position::new(walk.grid(), cells);
            return Backtracker::resume(&mut position, &walk.prepared.sorter, walk.run, end)
                .finish(counter);
        }
    };
    Record {
        outcome,
        calls: descent.calls,
    }
    .within(setup.search())
}

/// Makes one run, and keeps its path.
pub fn trace(setup: &Setup, run: &Run) -> Trace {
    setup.assert_fits(run);
    let (grid, mut counter) = (PaddedGrid::new(setup), Counter::default());
    let mut cells = grid.fresh_cells().to_vec();
    let mut position = Position::new(&grid, &mut cells);
    let sorter = MoveSorter::new(setup);
    let mut search = Backtracker::start(&mut position, &sorter, run);
    let record = search.finish(&mut counter);
    let mut path = search.retreat();
    match record.outcome {
        Outcome::Cutoff => {
            path =
                locate::path_at_call(&mut position, &sorter, run, record.calls + 1, &mut counter);
            path.pop();
        }
        Outcome::Exhausted => path.clear(),
        Outcome::Solved | Outcome::Stuck => {}
    }
    Trace {
        record,
        path: path.into_iter().map(|cell| grid.square(cell)).collect(),
    }
}
