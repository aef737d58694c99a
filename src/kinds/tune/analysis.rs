//! Decides whether the winner is better than a baseline, and which rules are best for their length.

use std::cmp::Ordering;
use std::collections::HashSet;

use serde::Serialize;

use super::grammar;
use super::race::{Candidate, History};
use super::testing::TestResult;
use crate::input::setting::distinct;
use crate::stats::{self, Interval, LEVEL};

/// The winner against one baseline, on the test boards.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Comparison {
    /// The baseline's name.
    pub baseline: String,
    /// The winner's failure rate divided by the baseline's, if the baseline had failures.
    pub failure_ratio: Option<f64>,
    /// The 95% interval of that ratio, unless it is exact.
    pub interval: Option<Interval>,
    /// What the test shows.
    pub verdict: Verdict,
}

/// How the winner differs from a baseline by more than chance explains.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// The winner fails less often.
    FewerFailures,
    /// The winner fails more often.
    MoreFailures,
    /// Failures do not tell the two apart, but the winner makes fewer calls. An exact test compares
    /// the means. Any other test compares the blocks of instances one by one.
    FewerCalls,
    /// Failures do not tell the two apart, but the winner makes more calls, in the same sense.
    MoreCalls,
    /// The test shows no difference.
    NoBetter,
}

impl Comparison {
    pub(super) fn new(
        baseline: &str,
        winner: &TestResult,
        rival: &TestResult,
        backtracks: bool,
    ) -> Self {
        let ratio = winner.failures.ratio_to(rival.failures);
        let verdict = if winner
            .failures
            .is_clearly_below(rival.failures, LEVEL / 2.0)
        {
            Verdict::FewerFailures
        } else if rival
            .failures
            .is_clearly_below(winner.failures, LEVEL / 2.0)
        {
            Verdict::MoreFailures
        } else if backtracks {
            verdict_by_calls(winner, rival)
        } else {
            Verdict::NoBetter
        };
        Self {
            baseline: baseline.to_owned(),
            failure_ratio: ratio.map(|ratio| ratio.value),
            interval: ratio.and_then(|ratio| ratio.interval),
            verdict,
        }
    }
}

/// Compares the calls of the two rules. A difference counts only if chance cannot explain it.
fn verdict_by_calls(winner: &TestResult, rival: &TestResult) -> Verdict {
    let order = if winner.is_exact() && rival.is_exact() {
        winner.capped_mean_calls.total_cmp(&rival.capped_mean_calls)
    } else {
        let pairs = winner.blocks.iter().zip(&rival.blocks);
        let wins = pairs.clone().filter(|(a, b)| a.calls < b.calls).count() as u64;
        let losses = pairs.filter(|(a, b)| a.calls > b.calls).count() as u64;
        if stats::sign_test(wins, losses) >= LEVEL {
            return Verdict::NoBetter;
        }
        losses.cmp(&wins)
    };
    match order {
        Ordering::Less => Verdict::FewerCalls,
        Ordering::Equal => Verdict::NoBetter,
        Ordering::Greater => Verdict::MoreCalls,
    }
}

/// The Pareto front of length and cost, shortest first: each rule on it beats all shorter rules.
///
/// Only candidates that reached the last heat of some race take part.
pub fn best_by_length(history: &History, backtracks: bool) -> Vec<&Candidate> {
    let cost = |candidate: &Candidate| {
        let calls = if backtracks {
            candidate.tally.capped_mean_calls()
        } else {
            0.0
        };
        (candidate.tally.failure_rate(), calls)
    };
    let sort_key = |candidate: &Candidate| (grammar::length(&candidate.rule), cost(candidate));
    let mut candidates = Vec::from_iter(&history.candidates);
    candidates.retain(|candidate| candidate.reached_last_heat);
    candidates.sort_by(|a, b| {
        sort_key(a)
            .partial_cmp(&sort_key(b))
            .expect("each has made runs")
    });
    let mut front: Vec<&Candidate> = Vec::new();
    let mut seen = HashSet::new();
    for candidate in candidates {
        // A repeated key settles no tie, so rules that differ only in repeats count as one rule.
        let keys = candidate.rule.keys().iter().map(ToString::to_string);
        let is_new = seen.insert(distinct(keys.collect()));
        if is_new
            && front
                .last()
                .is_none_or(|shorter| cost(candidate) < cost(shorter))
        {
            front.push(candidate);
        }
    }
    front
}
