//! The stopping rule: which method a row uses next, when the row stops, and what it may then claim.
//!
//! The interval of plain sampling holds for any board, piece and rule, so plain sampling is used
//! wherever it is cheap. Splitting gets runs only while it is likely to finish sooner.

use super::evidence::{Evidence, MeasuredRate, RISK};
use super::method::{MOST_RUNS, Method};
use super::plan::RatePlan;
use crate::stats::Interval;

/// Plain sampling is cheap if it reaches the precision within this many moves: a few seconds.
const CHEAP_MOVES: u64 = 1_000_000_000;

/// Starting a plain walk takes about as long as this many moves.
const MOVES_TO_START: f64 = 60.0;

/// A move of splitting takes about as long as this many plain moves.
const SPLITTING_SLOWDOWN: f64 = 8.0;

/// Splitting is trusted only if the variance of its populations is at most this multiple of their
/// squared mean.
const MOST_RELATIVE_VARIANCE: f64 = 1.0;

/// Splitting is trusted only if Kish's effective sample size of its populations is at least this.
const LEAST_EFFECTIVE_POPULATIONS: f64 = 15.0;

/// Splitting gives no estimate below this rate.
///
/// At such rates, a whole kind of tour can be so rare at some stage that no population meets it.
/// All populations then agree on a rate that is too low.
pub const LEAST_TRUSTED_RATE: f64 = 1e-20;

/// The risk at each end of the plain walks' bounds, when they are used to check splitting.
const CONTRADICTION_RISK: f64 = 0.001;

/// What to do with a row, given its runs so far.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decision {
    /// Make more runs of this method, up to its next checkpoint.
    Wants(Method),
    /// Stop: this rate can be trusted, and its interval is as narrow as the user asked.
    Precise(MeasuredRate),
    /// Stop: it is proved that no tour begins where the walks start.
    Impossible,
    /// Stop: no more runs are allowed. These are the bounds on the rate, if there are any.
    Limit(Option<Interval>),
}

impl Decision {
    /// The estimate, if there is one to give.
    pub fn rate(self) -> Option<f64> {
        match self {
            Self::Precise(measured) => Some(measured.rate),
            Self::Impossible => Some(0.0),
            Self::Wants(_) | Self::Limit(_) => None,
        }
    }

    /// The interval of the estimate, or else the bounds on the rate.
    pub fn interval(self) -> Option<Interval> {
        match self {
            Self::Precise(measured) => Some(measured.interval),
            Self::Impossible => Some(Interval::around(0.0, 0.0)),
            Self::Limit(bounds) => bounds,
            Self::Wants(_) => None,
        }
    }

    /// The method that gave the estimate.
    pub fn method(self) -> Option<Method> {
        match self {
            Self::Precise(measured) => Some(measured.method),
            _ => None,
        }
    }
}

/// A function that takes the decision for a row.
pub type StoppingRule = fn(&RatePlan, &Evidence) -> Decision;

/// The stopping rule of the current revision.
pub fn decide(plan: &RatePlan, evidence: &Evidence) -> Decision {
    if evidence.sweep.has_no_tour() {
        return Decision::Impossible;
    }
    let measurements = [evidence.rate_by_plain_walks(), trusted_splitting(evidence)];
    for measured in measurements.into_iter().flatten() {
        if measured.is_within(plan.precision) {
            return Decision::Precise(measured);
        }
    }
    // The methods to try, in order of preference.
    let methods = match plan.only_method {
        Some(method) => vec![method],
        None if !can_gain_by_splitting(evidence) => vec![Method::Plain],
        None if prefers_splitting(plan, evidence) => vec![Method::Splitting, Method::Plain],
        None => vec![Method::Plain, Method::Splitting],
    };
    for method in methods {
        if may_advance(plan, evidence, method) {
            return Decision::Wants(method);
        }
    }
    Decision::Limit(Some(bounds(evidence)))
}

/// The rate that splitting measured, unless there is a sign that its interval is wrong.
///
/// If the populations differ widely, rarer and larger estimates have probably not been seen yet.
fn trusted_splitting(evidence: &Evidence) -> Option<MeasuredRate> {
    let measured = evidence.rate_by_splitting()?;
    let variance = evidence.splitting.relative_variance()?;
    let effective_size = evidence.splitting.checkpoint as f64 / (1.0 + variance);
    if variance > MOST_RELATIVE_VARIANCE
        || effective_size < LEAST_EFFECTIVE_POPULATIONS
        || measured.rate < LEAST_TRUSTED_RATE
    {
        return None;
    }
    if let Some(plain) = evidence.plain.share_of_tours() {
        let possible = plain.bounds(CONTRADICTION_RISK);
        if measured.interval.high < possible.low || measured.interval.low > possible.high {
            return None;
        }
    }
    Some(measured)
}

/// Splitting helps only where success is rare. It also needs a rule with chance, so that the copies
/// of a walk go different ways.
fn can_gain_by_splitting(evidence: &Evidence) -> bool {
    let is_common = evidence
        .rate_by_plain_walks()
        .is_some_and(|plain| plain.rate > 0.5);
    evidence.sweep.setup().heuristic().is_random() && !is_common
}

/// Whether plain sampling is known to be expensive, and splitting is likely to be cheaper.
///
/// The cost of splitting includes the moves that it has already made. So if splitting disappoints,
/// it has wasted no more time than plain sampling then takes.
fn prefers_splitting(plan: &RatePlan, evidence: &Evidence) -> bool {
    let cheap = CHEAP_MOVES.min(plan.move_limit(evidence.sweep)) as f64;
    let plain = least_cost_of_plain(evidence, plan.precision);
    plain > cheap && plain > likely_cost_of_splitting(evidence, plan.precision)
}

/// The moves that plain sampling needs in all, if the true rate is at the top of its interval.
fn least_cost_of_plain(evidence: &Evidence, precision: f64) -> f64 {
    let Some(measured) = evidence.rate_by_plain_walks() else {
        return 0.0;
    };
    let rate = measured.interval.high;
    // The interval reaches about two standard errors to each side.
    let walks = 4.0 * (1.0 - rate) / (rate * precision * precision);
    let moves_per_walk = evidence.plain.moves() / evidence.plain.plain_walks();
    walks * (moves_per_walk + MOVES_TO_START)
}

/// The likely cost of splitting in all, counted in plain moves.
fn likely_cost_of_splitting(evidence: &Evidence, precision: f64) -> f64 {
    let spent = evidence.splitting.moves();
    let mut moves = spent + most_moves_to_next_checkpoint(evidence, Method::Splitting);
    if let Some(measured) = evidence.rate_by_splitting() {
        // An interval narrows with the square root of the runs.
        let width = libm::log(measured.interval.high / measured.interval.low) / 2.0;
        let excess = width / precision;
        moves = moves.max(spent * excess * excess);
    }
    SPLITTING_SLOWDOWN * moves
}

fn most_moves_to_next_checkpoint(evidence: &Evidence, method: Method) -> f64 {
    method.most_moves(evidence.sweep, evidence.next_numbers(method)) as f64
}

/// Whether more runs of `method` can still give an estimate, and stay within the limits.
fn may_advance(plan: &RatePlan, evidence: &Evidence, method: Method) -> bool {
    if method == Method::Splitting
        && let Some(measured) = evidence.rate_by_splitting()
        && measured.interval.high < LEAST_TRUSTED_RATE
    {
        return false;
    }
    let moves = evidence.moves() + most_moves_to_next_checkpoint(evidence, method);
    evidence.next_numbers(method).end <= MOST_RUNS
        && moves <= plan.move_limit(evidence.sweep) as f64
}

/// The narrowest 95% bounds that can be trusted, for a row that did not reach the precision.
fn bounds(evidence: &Evidence) -> Interval {
    let plain = evidence.rate_by_plain_walks();
    if let Some(splitting) = trusted_splitting(evidence)
        && plain.is_none_or(|plain| splitting.half_width() < plain.half_width())
    {
        return splitting.interval;
    }
    let mut bounds = match plain {
        Some(plain) => plain.interval,
        None => Interval {
            low: 0.0,
            high: 1.0,
        },
    };
    if bounds.low == 0.0 {
        // By Markov's inequality, an unbiased estimate exceeds 40 times the truth with a chance of
        // at most 1 in 40, however skewed it is.
        let mean = evidence.splitting.mean().unwrap_or(0.0);
        bounds.low = (RISK * mean).min(bounds.high);
    }
    bounds
}
