//! What a finding can say, as data. Heuristics and boards are given by name.

use serde::Serialize;

use crate::kinds::tours::analysis::caveats::Caveat;
use crate::kinds::tours::analysis::failures::Failures;
use crate::kinds::tours::analysis::published::{Measure, Yardstick};
use crate::kinds::tours::analysis::ranking::Ratios;
use crate::stats::Mean;

/// Something that the runs show, before it is put in words.
#[derive(Clone, Debug, PartialEq)]
pub struct Observation {
    /// What the finding says.
    pub claim: Claim,
    /// Whether the finding rests on a census or on a sample.
    pub basis: Basis,
}

/// What a finding rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    /// Every run that there could be. The finding is a fact.
    Census,
    /// Runs that involve chance. The finding either counts what they did, or holds with 95% confidence.
    Sample,
}

/// What a finding says.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "finding", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's comment explains its fields")]
pub enum Claim {
    /// These heuristics share first place. `by_effort` is true if the next heuristic fails equally
    /// often, and only needs more calls.
    Best {
        heuristics: Vec<String>,
        by_effort: bool,
    },
    /// Chance could explain how these heuristics differ, so none of them is called the best.
    TooCloseToCall { heuristics: Vec<String> },
    /// The results of the best heuristic on all finished boards together.
    Overall {
        heuristic: String,
        failures: Failures,
        capped_mean_calls: Option<Mean>,
    },
    /// A heuristic's results as multiples of the baseline's.
    AgainstBaseline {
        heuristic: String,
        baseline: String,
        ratios: Ratios,
    },
    /// On these boards, which the ranking leaves out, `heuristic` beats the ranking's `leader`.
    Overtakes {
        heuristic: String,
        leader: String,
        boards: Vec<String>,
    },
    /// These are one rule under several names.
    Identical { heuristics: Vec<String> },
    /// Failures on these boards are not, or need not be, any heuristic's fault.
    Caveat { caveat: Caveat, boards: Vec<String> },
    /// The `boards` on which some run failed, smallest first, out of `tried` boards. Neither includes
    /// the `hopeless` boards, on which every run must fail.
    FailingBoards {
        heuristic: String,
        boards: Vec<String>,
        tried: usize,
        hopeless: usize,
    },
    /// How the share solved falls as boards grow. For example, `under_half_from` names a board such
    /// that less than half is solved on it and on every larger board that was tried.
    Decline {
        heuristic: String,
        over_half_up_to: Option<String>,
        under_half_from: Option<String>,
        under_a_twentieth_from: Option<String>,
    },
    /// Under `failing` of the `orders` move orders, some run failed.
    FailingOrders {
        heuristic: String,
        board: String,
        failing: u64,
        orders: u64,
    },
    /// The share solved depends on the start. These two starts had the lowest and the highest share.
    StartMatters {
        heuristic: String,
        board: String,
        lowest: Start,
        highest: Start,
    },
    /// A run took `capped_mean_calls`. The best restart that the runs show comes after `restart`
    /// calls, and a run would then take about `estimated_calls`. It `may_be_too_long` if the runs are
    /// too few to judge any shorter one.
    BestRestart {
        heuristic: String,
        board: String,
        capped_mean_calls: Mean,
        restart: u64,
        estimated_calls: f64,
        may_be_too_long: bool,
    },
    /// The runs agree with all of the published `figures` except the `exceptions`.
    Agreement {
        heuristic: String,
        source: Option<String>,
        yardstick: Yardstick,
        figures: usize,
        exceptions: Vec<Exception>,
    },
}

/// A start, with the share of its runs that found a tour.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Start {
    /// From 1 at the top.
    pub row: u32,
    /// From 1 at the left.
    pub col: u32,
    /// The share.
    pub success_rate: f64,
}

/// A published figure that disagrees with the runs.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Exception {
    /// Its board.
    pub board: String,
    /// What it measures.
    pub measure: Measure,
}

impl Claim {
    /// Turns the claim into an observation, which rests on a sample or on a census.
    pub(super) fn into_observation(self, is_sample: bool) -> Observation {
        let basis = if is_sample {
            Basis::Sample
        } else {
            Basis::Census
        };
        Observation { claim: self, basis }
    }
}
