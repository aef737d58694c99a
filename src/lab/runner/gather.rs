//! Reading a plan's records back in plan order.

use rayon::prelude::*;

use crate::lab::error::Error;
use crate::lab::plan::{Blocks, Plan, RunSlice};
use crate::lab::store::{Store, StoreError};

/// Streams every run of `plan`, with its record if `store` has one. Memory use does not grow with
/// the number of runs.
///
/// `prepare` gets the slices on all threads and in any order, so it should do the heavy work.
/// `consume` then gets the results of `prepare`, in plan order. A series with no runs has no slice.
pub fn gather<P: Plan, T: Send>(
    plan: &P,
    store: &Store,
    prepare: impl Fn(RunSlice<P>) -> T + Sync,
    mut consume: impl FnMut(T) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    let blocks = Blocks::of(plan);
    let prepare_block = |block| {
        blocks
            .split(blocks.numbers(block))
            .map(|(series, range)| store.read_for_report(plan, series, range).map(&prepare))
            .collect::<Result<Vec<T>, StoreError>>()
    };
    // A window is a number of blocks that are prepared together. With a small window, threads are
    // often idle at its end. A large window needs more memory.
    let window = (8 * rayon::current_num_threads()).min(64);
    let mut ready: Vec<Vec<T>> = Vec::new();
    // One window is consumed while the next is prepared, so the last turn only consumes.
    for first in (0..blocks.count() + window).step_by(window) {
        let next = (first..blocks.count().min(first + window))
            .into_par_iter()
            .with_max_len(1);
        let (consumed, prepared) = rayon::join(
            || ready.drain(..).flatten().try_for_each(&mut consume),
            || next.map(prepare_block).collect::<Result<_, _>>(),
        );
        consumed?;
        ready = prepared?;
    }
    Ok(())
}
