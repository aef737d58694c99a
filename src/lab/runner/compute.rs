//! Making the runs that the store lacks.
//!
//! The missing runs of each block are cut into *batches*. One thread computes one batch.

use std::ops::RangeInclusive;
use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use rayon::prelude::*;

use crate::lab::error::Error;
use crate::lab::event::{Event, Progress};
use crate::lab::options::Options;
use crate::lab::plan::{Blocks, Plan, repeats};
use crate::lab::store::{Journal, Shard, Store, StoreError};

/// In a browser no thread can be started, so progress is reported between the batches.
const HAS_THREADS: bool = !cfg!(target_family = "wasm");

/// How often progress is reported.
const TICK: Duration = Duration::from_millis(100);
const TICKS_PER_SAVE: u32 = 10;

/// The least and the greatest cost of a batch.
///
/// An engine's vector lanes are idle at the end of each batch, so the first batches are large.
/// Later batches shrink with the work that is left, so that no thread works alone for long.
const BATCH_COSTS: RangeInclusive<u64> = 500_000..=500_000_000;

/// The work that is left is cut into this many batches for each thread, since costs are guesses.
const BATCHES_PER_THREAD: u64 = 6;

/// One plan being computed.
pub struct Computation<'a, P: Plan> {
    plan: &'a P,
    shard: Shard,
    store: &'a Store,
    journal: &'a Journal,
    options: &'a Options<'a>,
    /// The progress of the earlier plans. This plan's progress is added to it.
    earlier: Progress,
    blocks: Blocks,
    /// Whether each series repeats an earlier series, and so need not be computed.
    is_repeat: Vec<bool>,
    computed: AtomicU64,
    reused: AtomicU64,
    repeated: AtomicU64,
    cost_computed: AtomicU64,
    cost_due: AtomicU64,
    /// The first error, after which no new batch begins.
    failure: OnceLock<Error>,
}

impl<'a, P: Plan> Computation<'a, P> {
    pub fn new(
        plan: &'a P,
        shard: Shard,
        store: &'a Store,
        journal: &'a Journal,
        options: &'a Options<'a>,
        earlier: Progress,
    ) -> Self {
        let blocks = Blocks::of(plan);
        let is_repeat = repeats(plan);
        let mut cost: u64 = 0;
        for (series, range) in shard.pieces(&blocks, 0..blocks.run_count()) {
            if !is_repeat[series] {
                let runs = range.end - range.start;
                cost = cost.saturating_add(plan.series()[series].cost.saturating_mul(runs));
            }
        }
        Self {
            plan,
            shard,
            store,
            journal,
            options,
            earlier,
            blocks,
            is_repeat,
            computed: AtomicU64::new(0),
            reused: AtomicU64::new(0),
            repeated: AtomicU64::new(0),
            cost_computed: AtomicU64::new(0),
            cost_due: AtomicU64::new(cost),
            failure: OnceLock::new(),
        }
    }

    /// Makes the missing runs. Meanwhile another thread saves them and reports the progress.
    pub fn carry_out(self) -> Result<Progress, Error> {
        if HAS_THREADS {
            std::thread::scope(|scope| {
                // The channel carries nothing. Dropping the sender tells the thread to stop.
                let (_sender, done) = mpsc::channel();
                let work = &self;
                scope.spawn(move || work.tick_until(&done));
                self.finish_blocks();
            });
        } else {
            self.finish_blocks();
        }
        self.note_error(self.journal.save());
        let progress = self.progress();
        match self.failure.into_inner() {
            Some(error) => Err(error),
            None => Ok(progress),
        }
    }

    fn finish_blocks(&self) {
        let finish_block = |block| self.note_error(self.finish_block(block));
        let blocks = 0..self.blocks.count();
        if P::USES_EVERY_THREAD {
            blocks.for_each(finish_block);
        } else {
            // `par_bridge` keeps a waiting thread from starting a second block.
            blocks.par_bridge().for_each(finish_block);
        }
    }

    /// Reports progress at each tick, and saves the runs every few ticks, until `done` has no
    /// sender.
    fn tick_until(&self, done: &mpsc::Receiver<()>) {
        let mut ticks = 0;
        while done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            ticks += 1;
            if ticks % TICKS_PER_SAVE == 0 {
                self.note_error(self.journal.save());
            }
            self.tell_progress();
        }
    }

    fn tell_progress(&self) {
        (self.options.observer)(Event::Progress(self.progress()));
    }

    fn has_stopped(&self) -> bool {
        self.note_error(self.options.canceller.check());
        self.failure.get().is_some()
    }

    fn finish_block(&self, block: usize) -> Result<(), StoreError> {
        if self.has_stopped() {
            return Ok(());
        }
        let missing = self.missing_runs(block)?;
        if P::USES_EVERY_THREAD {
            let made = |index: usize| self.count_as_made(&missing[index..=index]);
            return Ok(self.journal.add_batch(self.plan, &missing, made)?);
        }
        // `par_bridge` asks for a batch only when a thread is ready. So the size of each batch
        // follows the work that is left at that moment.
        let mut rest = &missing[..];
        std::iter::from_fn(|| self.take_batch(&mut rest))
            .par_bridge()
            .for_each(|batch| self.finish_batch(batch));
        Ok(())
    }

    /// Removes the next batch from the front of `runs`.
    fn take_batch<'r>(&self, runs: &mut &'r [(usize, P::Run)]) -> Option<&'r [(usize, P::Run)]> {
        let wanted_cost = self.batch_cost();
        let mut cost = 0;
        let mut length = 0;
        while length < runs.len() && cost < wanted_cost {
            cost += self.plan.series()[runs[length].0].cost;
            length += 1;
        }
        runs.split_off(..length).filter(|batch| !batch.is_empty())
    }

    fn batch_cost(&self) -> u64 {
        let left = self
            .cost_due
            .load(Relaxed)
            .saturating_sub(self.cost_computed.load(Relaxed));
        let batches = BATCHES_PER_THREAD * (rayon::current_num_threads() as u64 - 1) + 1;
        (left / batches).clamp(*BATCH_COSTS.start(), *BATCH_COSTS.end())
    }

    /// This shard's runs in `block` that must be made. The other runs are counted as reused or
    /// repeated.
    fn missing_runs(&self, block: usize) -> Result<Vec<(usize, P::Run)>, StoreError> {
        let mut missing = Vec::new();
        for (series, range) in self.shard.pieces(&self.blocks, self.blocks.numbers(block)) {
            if self.is_repeat[series] {
                self.repeated.fetch_add(range.end - range.start, Relaxed);
                continue;
            }
            let slice = self.store.read(self.plan, series, range)?;
            let reused = slice.finished().count() as u64;
            self.reused.fetch_add(reused, Relaxed);
            let saved = self.plan.series()[series].cost.saturating_mul(reused);
            self.cost_due
                .update(Relaxed, Relaxed, |due| due.saturating_sub(saved));
            missing.extend(slice.into_missing());
        }
        Ok(missing)
    }

    fn finish_batch(&self, batch: &[(usize, P::Run)]) {
        if self.has_stopped() {
            return;
        }
        self.note_error(self.journal.add_batch(self.plan, batch, |_| ()));
        self.count_as_made(batch);
    }

    fn count_as_made(&self, batch: &[(usize, P::Run)]) {
        let costs = batch
            .iter()
            .map(|(series, _)| self.plan.series()[*series].cost);
        self.cost_computed.fetch_add(costs.sum(), Relaxed);
        self.computed.fetch_add(batch.len() as u64, Relaxed);
        if !HAS_THREADS {
            self.tell_progress();
        }
    }

    /// Keeps the error of `result`, if it is the first error.
    fn note_error(&self, result: Result<(), impl Into<Error>>) {
        if let Err(error) = result {
            self.failure.get_or_init(|| error.into());
        }
    }

    fn progress(&self) -> Progress {
        let earlier = self.earlier;
        Progress {
            noun: P::NOUN,
            computed: earlier.computed + self.computed.load(Relaxed),
            reused: earlier.reused + self.reused.load(Relaxed),
            repeated: earlier.repeated + self.repeated.load(Relaxed),
            cost_computed: earlier.cost_computed + self.cost_computed.load(Relaxed),
            cost_due: earlier.cost_due.saturating_add(self.cost_due.load(Relaxed)),
            most_calls: earlier.most_calls.max(self.plan.most_calls()),
        }
    }
}
