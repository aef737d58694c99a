//! The fast engine: the reference search's records, without most of its work.
//!
//! The reference search is slow for two reasons, and each reason has a remedy.
//!
//! - On a large board, nearly every call belongs to the *first descent*: the path from the start to
//!   the first dead end. [`walk`] makes the first descents of many runs at once, with vector
//!   instructions. A greedy run is only a first descent.
//! - Under a weak heuristic, nearly every call lies in a *dead subtree*: a subtree of the search
//!   that holds no tour. The search visits all of a dead subtree, so the heuristic does not change
//!   its size. The size is the number of paths that start at its root. [`backtrack`] skips the dead
//!   subtrees on its way to the first tour, and [`count`] counts their paths without visiting each
//!   path.
//!
//! A search that prunes has smaller dead subtrees. [`prune`] finds their sizes in another way.
//!
//! The keys and the piece of a run decide which method is used. The heuristic's name never does.

mod backtrack;
mod count;
mod grid;
mod locate;
mod position;
mod prune;
mod searcher;
mod sorter;
mod stack;
#[cfg(test)]
mod tests;
mod walk;
mod waste;

use std::ops::ControlFlow;

use super::{Outcome, Record, Run, Setup, Trace};
use crate::tour::plain::attempt::Attempt;
pub use count::MEGABYTES as COUNT_MEGABYTES;
pub use grid::{PaddedGrid, TAKEN_BIT};
use position::Position;
use searcher::Searcher;
use sorter::MoveSorter;
use walk::{Descent, Phases, Style, Walk};
pub use walk::{GreedyWalk, Processor, Walker};
pub use waste::count_waste;

/// Preparing the walker takes time. So restarted runs use the walker again only if their boards
/// have this many squares in all.
const FEWEST_RESTARTED_SQUARES: usize = 500;

/// An attempt that is yet to be made, with the index of its run in the batch.
type Pending = (usize, Attempt);

/// Some attempts of one setup, which the walker will begin.
type WalkerJob<'a> = (Phases<'a>, &'a [Pending]);

/// Makes a batch of runs, and hands each record to `finished` with its run's index.
pub fn run(batch: &[(&Setup, Run)], processor: Processor, finished: &mut dyn FnMut(usize, Record)) {
    let mut searcher = Searcher::default();
    let mut pending = Vec::with_capacity(batch.len());
    for (index, (setup, run)) in batch.iter().enumerate() {
        setup.assert_fits(run);
        pending.push((index, Attempt::first(setup, run)));
    }
    let setup_of = |&(index, _): &Pending| batch[index].0;
    while !pending.is_empty() {
        let mut jobs = Vec::new();
        for attempts in pending.chunk_by(|a, b| std::ptr::eq(setup_of(a), setup_of(b))) {
            let (index, first) = attempts[0];
            let setup = batch[index].0;
            let squares = attempts.len() * setup.graph().board().square_count();
            if let Some(style) = Style::of(setup, attempts.len())
                && (first.restarts == 0 || squares >= FEWEST_RESTARTED_SQUARES)
            {
                jobs.push((Phases::new(setup, attempts.len(), &style), attempts));
            } else {
                run_one_by_one(batch, attempts, &mut searcher, finished);
            }
        }
        let mut restarted = Vec::new();
        walk_jobs(batch, jobs, processor, &mut |walk, descent| {
            let record = searcher.resume(walk, descent);
            match walk.attempt.conclude(batch[walk.index].0, walk.run, record) {
                ControlFlow::Break(record) => finished(walk.index, record),
                ControlFlow::Continue(next) => restarted.push((walk.index, next)),
            }
        });
        restarted.sort_unstable_by_key(|(index, _)| *index);
        pending = restarted;
    }
}

/// Makes the first descent of each attempt in `jobs`, and hands the descent to `ended`.
fn walk_jobs(
    batch: &[(&Setup, Run)],
    mut jobs: Vec<WalkerJob>,
    processor: Processor,
    ended: &mut dyn FnMut(&Walk, Descent),
) {
    // The largest boards go first. Then the lanes end at about the same time, and each new table
    // fits in the memory that an earlier table freed.
    let area = |phases: &Phases| phases.setup.graph().board().area();
    jobs.sort_by(|(a, _), (b, _)| a.styles.cmp(&b.styles).then(area(b).cmp(&area(a))));
    for alike in jobs.chunk_by(|(a, _), (b, _)| a.styles == b.styles) {
        // A grid is large. This iterator is lazy, so a grid lives only while its walks do.
        let walks = alike.iter().flat_map(|(phases, attempts)| {
            let (prepared, phases) = phases.prepare();
            attempts.iter().map(move |&(index, attempt)| Walk {
                index,
                prepared: prepared.clone(),
                phases: phases.clone(),
                run: &batch[index].1,
                attempt,
            })
        });
        let count = alike.iter().map(|(_, attempts)| attempts.len()).sum();
        let styles = &alike[0].0.styles;
        walk::descend(walks, count, alike.len(), styles, processor, ended);
    }
}

/// Finishes runs of one setup without the walker.
fn run_one_by_one(
    batch: &[(&Setup, Run)],
    attempts: &[Pending],
    searcher: &mut Searcher,
    finished: &mut dyn FnMut(usize, Record),
) {
    let setup = batch[attempts[0].0].0;
    let grid = PaddedGrid::new(setup);
    let sorter = MoveSorter::new(setup);
    let mut cells = grid.fresh_cells().to_vec();
    let mut position = Position::new(&grid, &mut cells);
    for &(index, attempt) in attempts {
        let ending = searcher.finish_run(&mut position, &sorter, &batch[index].1, attempt);
        finished(index, ending.record);
    }
}

/// Makes one run and keeps its path. The path is empty if the run is cut off after more than
/// `most_calls` calls.
pub fn trace(setup: &Setup, run: &Run, most_calls: u64) -> Trace {
    setup.assert_fits(run);
    let grid = PaddedGrid::new(setup);
    let sorter = MoveSorter::new(setup);
    let mut cells = grid.fresh_cells().to_vec();
    let mut position = Position::new(&grid, &mut cells);
    let mut searcher = Searcher::default();
    let ending = searcher.finish_run(&mut position, &sorter, run, Attempt::first(setup, run));
    let path = match ending.record.outcome {
        Outcome::Solved | Outcome::Stuck => ending.path,
        Outcome::Cutoff if ending.record.calls <= most_calls => {
            searcher.path_at_cutoff(&mut position, &sorter, run, &ending)
        }
        Outcome::Cutoff | Outcome::Exhausted => Vec::new(),
    };
    let squares = path.into_iter().map(|cell| grid.square(cell));
    ending.attempt.trace(ending.record, squares.collect())
}
