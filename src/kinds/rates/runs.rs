//! Makes the runs of a rate experiment. A run is a batch of plain walks, or one population of
//! splitting.

use std::ops::Range;

use super::method::Method;
use super::plan::RatePlan;
use crate::kinds::tours::plan::Sweep;
use crate::lab::{Plan, Pool, RunKey, Series, Shard};
use crate::seed::Seed;
use crate::tour::splitting::{self, Estimate};
use crate::tour::{Engine, Outcome};

/// The most plain walks that the engine is given at once.
const WALKS_AT_ONCE: u64 = 4_096;

/// The memory that all populations share.
static MEMORY: Pool = Pool::new(splitting::MAX_MEGABYTES);

/// Some runs of one method, for one row of the results.
pub struct Request {
    pub row: usize,
    pub method: Method,
    /// The numbers of the runs.
    pub numbers: Range<u64>,
}

/// A plan with one series for each request. A run is known by its number.
pub struct Round<'a> {
    plan: &'a RatePlan,
    requests: &'a [Request],
    series: Vec<Series>,
    /// For each request, the numbers of the runs that belong to this shard.
    numbers: Vec<Vec<u64>>,
}

impl<'a> Round<'a> {
    /// Plans the runs of `requests`. A `shard` that is one of N takes every Nth run.
    pub fn new(plan: &'a RatePlan, requests: &'a [Request], shard: Shard) -> Self {
        let mut round = Self {
            plan,
            requests,
            series: Vec::new(),
            numbers: Vec::new(),
        };
        for request in requests {
            let numbers = request.numbers.clone();
            let numbers =
                Vec::from_iter(numbers.filter(|number| number % shard.count() == shard.index()));
            round.series.push(series(plan, request, numbers.len()));
            round.numbers.push(numbers);
        }
        round
    }

    /// The sweep and the method of a series.
    pub fn sweep_and_method(&self, series: usize) -> (&'a Sweep, Method) {
        let request = &self.requests[series];
        (&self.plan.walks.sweeps()[request.row], request.method)
    }
}

fn series(plan: &RatePlan, request: &Request, runs: usize) -> Series {
    let sweep = &plan.walks.sweeps()[request.row];
    let walks = &plan.walks.series()[request.row].cache_key;
    let mut draws = sweep.identity_of_draws();
    // The key of a rule with chance holds the seed already.
    if !sweep.setup().heuristic().is_random() {
        draws += &format!(" seed {}", plan.walks.protocol().seed);
    }
    let first = request.numbers.start;
    let nanoseconds_per_move = match request.method {
        Method::Plain => 3,
        Method::Splitting => 15,
    };
    Series {
        cache_key: format!("{} of {walks} from {draws}", request.method.name()),
        runs: runs as u64,
        cost: nanoseconds_per_move * request.method.most_moves(sweep, first..first + 1),
    }
}

impl Plan for Round<'_> {
    type Run = u64;
    type Record = Estimate;

    fn series(&self) -> &[Series] {
        &self.series
    }

    fn runs(&self, series: usize, range: Range<u64>) -> Vec<u64> {
        self.numbers[series][range.start as usize..range.end as usize].to_vec()
    }

    fn key(number: &u64) -> RunKey {
        [*number, 0, 0]
    }

    fn compute(&self, batch: &[(usize, u64)], finished: &mut dyn FnMut(usize, Estimate)) {
        for (index, &(series, number)) in batch.iter().enumerate() {
            let (sweep, method) = self.sweep_and_method(series);
            // The cache key holds the user's seed, and all else that the estimate may depend on.
            let seed = Seed::new(number).with_text(&self.series[series].cache_key);
            let estimate = match method {
                Method::Plain => {
                    let walks = method.walks(sweep, number..number + 1);
                    walk_plainly(sweep, seed, walks, self.plan.walks.engine)
                }
                Method::Splitting => follow_population(sweep, seed),
            };
            finished(index, estimate);
        }
    }

    fn reuse(&self, stored: Estimate) -> Option<Estimate> {
        Some(stored)
    }

    fn agree(a: Estimate, b: Estimate) -> bool {
        a == b
    }
}

fn walk_plainly(sweep: &Sweep, seed: Seed, walks: u64, engine: Engine) -> Estimate {
    // The trial number of a walk has only 32 bits. Each batch has its own seed, so that walks do
    // not repeat.
    let setup = sweep.setup().with_seed(seed);
    let mut stream = seed.stream();
    let mut estimate = Estimate::default();
    for made in (0..walks).step_by(WALKS_AT_ONCE as usize) {
        let count = WALKS_AT_ONCE.min(walks - made);
        let runs = Vec::from_iter((0..count).map(|_| (&setup, sweep.draw(&mut stream))));
        engine.run(&runs, &mut |_, record| {
            estimate.moves += record.calls;
            estimate.plain_walks += 1;
            estimate.plain_tours += u32::from(record.outcome == Outcome::Solved);
        });
    }
    estimate.rate = f64::from(estimate.plain_tours) / f64::from(estimate.plain_walks);
    estimate
}

fn follow_population(sweep: &Sweep, seed: Seed) -> Estimate {
    let megabytes = splitting::megabytes(sweep.setup());
    let _loan = MEMORY.lend(megabytes.min(splitting::MAX_MEGABYTES));
    splitting::estimate(sweep.setup(), seed, |stream| sweep.draw(stream))
}
