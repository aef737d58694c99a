//! Tests the winner and the baselines on boards that played no part in choosing the winner.

use super::heat::{InstancePool, Tally};
use super::plan::TunePlan;
use crate::lab::{Error, Rounds};
use crate::stats::Rate;
use crate::tour::Heuristic;

/// The number of blocks over which the calls of the winner and of a baseline are compared.
const TEST_BLOCKS: u64 = 100;

/// What one rule did on the test boards.
pub struct TestResult {
    /// The rule's tally on each block of drawn instances. All rules get the same blocks.
    pub blocks: Vec<Tally>,
    /// The tally of the rule's census if it has one, and otherwise the sum of the blocks.
    pub tally: Tally,
    /// The failure rate, when each board counts alike. It is exact if there is a census.
    pub failures: Rate,
    /// The mean calls, when each board counts alike.
    pub capped_mean_calls: f64,
}

/// Tests the `winner`, and then each baseline. Returns `None` if `rounds` lacks some of the runs.
pub fn test(
    plan: &TunePlan,
    winner: &Heuristic,
    rounds: &mut impl Rounds,
) -> Result<Option<Vec<TestResult>>, Error> {
    let baselines = plan.testing.protocol().heuristics.iter();
    let mut rules = vec![winner.clone()];
    rules.extend(baselines.map(|named| named.heuristic.clone()));
    let pool = InstancePool::new(&plan.testing);
    // The censuses come first, so that a test is finished once it has all its blocks.
    let mut censuses = Vec::new();
    for rule in &rules {
        let can_run_every_instance = !rule.is_random() && pool.instances() <= plan.test_runs;
        censuses.push(if can_run_every_instance {
            pool.census(rule, rounds)?
        } else {
            None
        });
    }
    let Some(samples) = pool.heat(0, &rules, plan.test_runs, TEST_BLOCKS, rounds)? else {
        return Ok(None);
    };
    let mut tests = Vec::new();
    for ((rule, blocks), census) in rules.iter().zip(samples).zip(censuses) {
        tests.push(match census {
            Some(boards) => TestResult::exact(blocks, &boards),
            None if rule.is_random() => TestResult::sampled(blocks, u64::MAX),
            None => TestResult::sampled(blocks, pool.instances()),
        });
    }
    Ok(Some(tests))
}

impl TestResult {
    /// The result of a census, which has a tally for each of the `boards`.
    fn exact(blocks: Vec<Tally>, boards: &[Tally]) -> Self {
        let mean = |figure: fn(&Tally) -> f64| {
            boards.iter().map(figure).sum::<f64>() / boards.len() as f64
        };
        Self {
            blocks,
            tally: Tally::sum(boards),
            failures: Rate {
                share: mean(Tally::failure_rate),
                size: None,
            },
            capped_mean_calls: mean(Tally::capped_mean_calls),
        }
    }

    /// The result of drawn instances. Repeats add no evidence, so the sample's size counts as at
    /// most the number of `different_runs` that exist.
    fn sampled(blocks: Vec<Tally>, different_runs: u64) -> Self {
        let tally = Tally::sum(&blocks);
        Self {
            blocks,
            tally,
            failures: Rate {
                share: tally.failure_rate(),
                size: Some(tally.runs.min(different_runs) as f64),
            },
            capped_mean_calls: tally.capped_mean_calls(),
        }
    }

    /// Whether every different run has been made.
    pub fn is_exact(&self) -> bool {
        self.failures.size.is_none()
    }
}
