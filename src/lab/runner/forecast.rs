//! The forecast of a dry run: how many runs are stored, and how long the others would take.
//!
//! A plan's costs can be wrong by a factor of 100. So the time is measured on a sample: small
//! batches from all over the missing runs are made, timed and thrown away. The costs only decide
//! where the batches are taken from, and how their times are scaled up.

use std::ops::Range;
use std::time::Duration;

use rayon::prelude::*;
use web_time::Instant;

use crate::lab::plan::{Blocks, Plan, repeats};
use crate::lab::store::{Shard, Store, StoreError};

/// The sample ends with this time or this many batches, whichever comes first.
const SAMPLING: Duration = Duration::from_secs(1);
const MOST_BATCHES: u32 = 500;

/// A large batch keeps an engine's vector lanes busy. But it may take minutes if the costs are far
/// too low. So batches begin small, and grow only during the first [`GROWING_TIME`].
const BATCH_COSTS: Range<u64> = 100_000..20_000_000;
const GROWING_TIME: Duration = Duration::from_millis(100);

/// What is known of the work ahead.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Forecast {
    /// The runs that would be reused.
    pub stored: u64,
    /// The runs that would be made.
    pub missing: u64,
    /// Roughly the time of the missing runs on one thread. It is known once a batch has been timed.
    pub seconds: Option<f64>,
    /// Whether the missing runs are only one round, whose outcome decides what else is run.
    pub is_round: bool,
}

/// Consecutive runs of a series, some of which are missing.
struct Gap {
    series: usize,
    range: Range<u64>,
    missing: u64,
}

impl Forecast {
    /// Adds the runs of `plan` that belong to `shard`.
    ///
    /// `on_forecast` is called when the runs have been counted, and after each batch of the sample.
    pub(super) fn add<P: Plan>(
        &mut self,
        plan: &P,
        shard: Shard,
        store: &Store,
        on_forecast: &dyn Fn(Self),
    ) -> Result<(), StoreError> {
        let gaps = gaps(plan, shard, store)?;
        let mut cost = 0.0;
        let mut costs_so_far = Vec::new();
        for gap in &gaps {
            self.stored += gap.range.end - gap.range.start - gap.missing;
            self.missing += gap.missing;
            cost += gap.missing as f64 * plan.series()[gap.series].cost.max(1) as f64;
            costs_so_far.push(cost);
        }
        on_forecast(*self);

        let began = Instant::now();
        let mut batch_cost = BATCH_COSTS.start;
        let mut paces = Vec::new();
        for number in 1..=MOST_BATCHES {
            if cost == 0.0 || P::USES_EVERY_THREAD || began.elapsed() > SAMPLING {
                break;
            }
            // An additive recurrence: the fractional parts of the multiples of an irrational number
            // are evenly spread, however many are taken. One sequence picks the gap, and another
            // picks the place in the gap.
            let golden_ratio = 5f64.sqrt() / 2.0 + 0.5;
            let place = cost * (f64::from(number) * golden_ratio).fract();
            let gap = &gaps[costs_so_far.partition_point(|&so_far| so_far < place)];
            let share = (f64::from(number) * 2f64.sqrt()).fract();
            paces.push(gap.pace(plan, store, share, batch_cost)?);
            self.seconds = Some(cost * paces.iter().sum::<f64>() / paces.len() as f64);
            on_forecast(*self);
            if began.elapsed() < GROWING_TIME && batch_cost < BATCH_COSTS.end {
                batch_cost *= 4;
                paces.clear();
            }
        }
        Ok(())
    }
}

/// The runs of `plan` that belong to `shard`, in pieces of at most a block. Repeated series are
/// left out.
fn gaps<P: Plan>(plan: &P, shard: Shard, store: &Store) -> Result<Vec<Gap>, StoreError> {
    let blocks = Blocks::of(plan);
    let is_repeat = repeats(plan);
    let pieces = (0..blocks.count())
        .into_par_iter()
        .flat_map_iter(|block| shard.pieces(&blocks, blocks.numbers(block)))
        .filter(|(series, _)| !is_repeat[*series]);
    let gap = |(series, range): (usize, Range<u64>)| {
        let mut missing = range.end - range.start;
        if store.has_any(&plan.series()[series]) {
            missing -= store.read(plan, series, range.clone())?.finished().count() as u64;
        }
        Ok(Gap {
            series,
            range,
            missing,
        })
    };
    pieces.map(gap).collect()
}

impl Gap {
    /// Times one batch of the missing runs, and returns the seconds for each unit of cost.
    ///
    /// `share` says where the batch begins: 0.5 is halfway through the missing runs.
    fn pace<P: Plan>(
        &self,
        plan: &P,
        store: &Store,
        share: f64,
        batch_cost: u64,
    ) -> Result<f64, StoreError> {
        let slice = store.read(plan, self.series, self.range.clone())?;
        let mut batch = Vec::from_iter(slice.into_missing());
        let cost = plan.series()[self.series].cost.max(1);
        batch.rotate_left((share * self.missing as f64) as usize);
        batch.truncate(batch_cost.div_ceil(cost) as usize);
        let began = Instant::now();
        plan.compute(&batch, &mut |_, _| {});
        Ok(began.elapsed().as_secs_f64() / (batch.len() as f64 * cost as f64))
    }
}
