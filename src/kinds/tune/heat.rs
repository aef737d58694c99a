//! Makes the runs of a tuning experiment.
//!
//! An *instance* is a board, a start and a move order, with its own seed for any chance in a rule.
//! A *heat* runs several rules on the same fresh instances, which are drawn uniformly. A *census*
//! runs one rule on every instance once.
//!
//! The instances come in *blocks*. Only a rule's tally over a whole block is stored.

use std::ops::{AddAssign, Range};

use serde::{Deserialize, Serialize};

use crate::kinds::tours::plan::{Sweep, TourPlan};
use crate::lab::{Error, Plan, Rounds, RunKey, Series};
use crate::seed::Seed;
use crate::tour::{Heuristic, Outcome, Run, Search};

/// The most runs in a block.
const MOST_RUNS_IN_A_BLOCK: u64 = 50_000;

/// The totals of one rule on some instances. The fields and their order are part of the stored
/// format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// The number of instances.
    pub runs: u64,
    /// The instances on which the rule found no tour.
    pub failures: u64,
    /// The calls on all instances. A run that was cut off counts as the cutoff.
    pub calls: u128,
    /// The squares of the boards of all instances.
    pub squares: u64,
}

impl Tally {
    /// The share of the runs that failed.
    pub fn failure_rate(&self) -> f64 {
        self.failures as f64 / self.runs as f64
    }

    /// The mean calls of a run.
    pub fn capped_mean_calls(&self) -> f64 {
        self.calls as f64 / self.runs as f64
    }

    pub(super) fn sum(tallies: &[Self]) -> Self {
        let mut sum = Self::default();
        for &tally in tallies {
            sum += tally;
        }
        sum
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.runs += other.runs;
        self.failures += other.failures;
        self.calls += other.calls;
        self.squares += other.squares;
    }
}

/// The boards, starts and move orders that instances are drawn from.
pub struct InstancePool<'a> {
    plan: &'a TourPlan,
    /// A sweep for each board that may have a tour.
    pub sweeps: Vec<&'a Sweep>,
    /// A hash of all that an instance and its run depend on, apart from the rule.
    seed: Seed,
}

impl<'a> InstancePool<'a> {
    pub fn new(plan: &'a TourPlan) -> Self {
        let protocol = plan.protocol();
        let sweeps = Self::sweeps(plan);
        let mut seed = Seed::new(protocol.seed).with(protocol.closed.into());
        if let Search::Backtrack { cutoff } = protocol.search {
            seed = seed.with(cutoff);
        }
        for sweep in &sweeps {
            let graph = sweep.setup().graph();
            seed = seed
                .with_text(&graph.board().identity())
                .with_text(graph.piece().leaps())
                .with_text(&sweep.identity_of_draws());
        }
        Self { plan, sweeps, seed }
    }

    /// A sweep for each board that may have a tour, in the experiment's own move orders.
    pub fn sweeps(plan: &TourPlan) -> Vec<&Sweep> {
        // Each baseline has a sweep for each board. Take those of the first baseline that follows
        // the experiment's move orders.
        let mut baselines = plan.protocol().heuristics.iter();
        let baseline = baselines.position(|named| !named.heuristic.has_own_orders());
        let sweeps = plan.sweeps().iter();
        sweeps
            .filter(|sweep| Some(sweep.heuristic) == baseline && !sweep.has_no_tour())
            .collect()
    }

    /// The number of different instances, not counting their seeds.
    pub fn instances(&self) -> u64 {
        self.sweeps.iter().map(|sweep| sweep.possible_draws()).sum()
    }

    /// The key under which the tallies of `rule` on this pool are stored.
    fn cache_key(&self, rule: &Heuristic) -> String {
        format!(
            "tuning on {:016x} by [{}]",
            self.seed.bits(),
            rule.identity()
        )
    }

    /// Runs each of `rules` on the same `runs` instances, which follow from the heat's `number`.
    ///
    /// The instances are cut into about `blocks` blocks. The result has each rule's tally on each
    /// block.
    pub fn heat(
        &self,
        number: u64,
        rules: &[Heuristic],
        runs: u64,
        blocks: u64,
        rounds: &mut impl Rounds,
    ) -> Result<Option<Vec<Vec<Tally>>>, Error> {
        let blocks = blocks.max(runs.div_ceil(MOST_RUNS_IN_A_BLOCK)).min(runs);
        let costs = self.sweeps.iter().map(|sweep| sweep.setup().cost());
        let cost = costs.fold(0, u64::saturating_add) / self.sweeps.len() as u64;
        let series = rules.iter().map(|rule| Series {
            cache_key: self.cache_key(rule),
            runs: blocks,
            cost: cost_of_block(cost, runs / blocks),
        });
        rounds.records(&BlockPlan {
            series: series.collect(),
            // The sizes of the blocks differ by at most 1, and add up to `runs`.
            key: &|index| [number, index, (runs + index) / blocks],
            tally: &|rule, key| self.tally(&rules[rule], &self.draw(key)),
        })
    }

    /// Draws the instances of the block with this key. The result has a list for each board.
    fn draw(&self, [heat, index, runs]: RunKey) -> Vec<Vec<Run>> {
        let mut stream = self.seed.with(heat).with(index).stream();
        let mut instances = vec![Vec::new(); self.sweeps.len()];
        for _ in 0..runs {
            let board = stream.below(self.sweeps.len());
            instances[board].push(self.sweeps[board].draw(&mut stream));
        }
        instances
    }

    /// Runs `rule` on every instance, and returns a tally for each board. The rule must have no
    /// chance.
    pub fn census(
        &self,
        rule: &Heuristic,
        rounds: &mut impl Rounds,
    ) -> Result<Option<Vec<Tally>>, Error> {
        let mut series = Vec::new();
        for (board, sweep) in self.sweeps.iter().enumerate() {
            let instances = sweep.possible_draws();
            series.push(Series {
                cache_key: format!("census of board {board} in {}", self.cache_key(rule)),
                runs: instances.div_ceil(MOST_RUNS_IN_A_BLOCK),
                cost: cost_of_block(sweep.setup().cost(), instances.min(MOST_RUNS_IN_A_BLOCK)),
            });
        }
        let boards = rounds.records(&BlockPlan {
            series,
            key: &|index| [0, 0, index],
            tally: &|board, [.., index]| self.tally(rule, &self.block_of_census(board, index)),
        })?;
        Ok(boards.map(|boards| boards.iter().map(|blocks| Tally::sum(blocks)).collect()))
    }

    /// The instances of one block of a census. The lists of all other boards are empty.
    fn block_of_census(&self, board: usize, index: u64) -> Vec<Vec<Run>> {
        let runs = self.sweeps[board].every_draw();
        let runs = runs.skip((index * MOST_RUNS_IN_A_BLOCK) as usize);
        let mut instances = vec![Vec::new(); self.sweeps.len()];
        instances[board].extend(runs.take(MOST_RUNS_IN_A_BLOCK as usize));
        instances
    }

    /// Runs `rule` on `instances`, which has a list for each board.
    fn tally(&self, rule: &Heuristic, instances: &[Vec<Run>]) -> Tally {
        let mut boards = Vec::new();
        for (sweep, runs) in self.sweeps.iter().zip(instances) {
            if !runs.is_empty() {
                boards.push((sweep.setup().with_heuristic(rule.clone()), runs));
            }
        }
        let mut batch = Vec::new();
        for (setup, runs) in &boards {
            batch.extend(runs.iter().map(|run| (setup, *run)));
        }
        let mut tally = Tally::default();
        self.plan.engine.run(&batch, &mut |index, record| {
            let (setup, _) = batch[index];
            tally.runs += 1;
            tally.failures += u64::from(record.outcome != Outcome::Solved);
            tally.calls += u128::from(record.calls);
            tally.squares += setup.graph().board().square_count() as u64;
        });
        tally
    }
}

fn cost_of_block(cost_of_run: u64, runs: u64) -> u64 {
    cost_of_run.saturating_mul(runs).min(1 << 40)
}

/// A plan in which each run is a whole block of instances.
struct BlockPlan<'a> {
    series: Vec<Series>,
    /// Gives the key under which the block with this index is stored.
    key: &'a (dyn Fn(u64) -> RunKey + Sync),
    /// Makes the runs of one block, given the index of its series and its key.
    tally: &'a (dyn Fn(usize, RunKey) -> Tally + Sync),
}

impl Plan for BlockPlan<'_> {
    type Run = RunKey;
    type Record = Tally;

    const NOUN: &'static str = "block";

    fn series(&self) -> &[Series] {
        &self.series
    }

    fn runs(&self, _series: usize, range: Range<u64>) -> Vec<RunKey> {
        range.map(self.key).collect()
    }

    fn key(key: &RunKey) -> RunKey {
        *key
    }

    fn compute(&self, batch: &[(usize, RunKey)], finished: &mut dyn FnMut(usize, Tally)) {
        for (index, &(series, key)) in batch.iter().enumerate() {
            finished(index, (self.tally)(series, key));
        }
    }

    fn reuse(&self, stored: Tally) -> Option<Tally> {
        Some(stored)
    }

    fn agree(a: Tally, b: Tally) -> bool {
        a == b
    }
}
