//! Counts and ratios in words, with their intervals.

use crate::kinds::tours::analysis::Failures;
use crate::render::number::{counted, grouped, percent, percent_range, significant};
use crate::stats::{Interval, Ratio};

/// `333 of 91,815 runs (0.36%)`, or `3 of 20 sampled runs (15.0%; 95% interval 5.2–36.0%)`.
pub fn failures(failures: Failures) -> String {
    let runs = counted(
        failures.runs,
        if failures.is_sample() {
            "sampled run"
        } else {
            "run"
        },
    );
    let is_at_an_end = failures.count == 0 || failures.count == failures.runs;
    let count = match failures.count {
        _ if !is_at_an_end => format!("{} of", grouped(failures.count)),
        0 => "none of its".to_owned(),
        _ => "all of its".to_owned(),
    };
    let weighted = if failures.is_weighted() {
        " when every start counts alike"
    } else {
        ""
    };
    let details = [
        (!is_at_an_end).then(|| percent(failures.share) + weighted),
        failures
            .interval
            .map(|ends| format!("95% interval {}", percent_range(ends))),
    ];
    let details = Vec::from_iter(details.into_iter().flatten()).join("; ");
    if details.is_empty() {
        format!("{count} {runs}")
    } else {
        format!("{count} {runs} ({details})")
    }
}

/// `0.49 times as often (95% interval 0.43–0.56)`, if `what` is `as often`.
pub fn multiple(ratio: Ratio, what: &str) -> String {
    let interval = ratio
        .interval
        .map(|ends| format!(" (95% interval {})", factors(ends)));
    format!(
        "{} times {what}{}",
        factor(ratio.value),
        interval.unwrap_or_default()
    )
}

/// A ratio to two digits, or as many more as keep it apart from 1.
pub fn factor(ratio: f64) -> String {
    let mut roundings = (2..9).map(|digits| significant(ratio, digits));
    grouped(
        roundings
            .find(|shown| shown != "1")
            .unwrap_or_else(|| "1".to_owned()),
    )
}

/// `0.43–0.56`.
pub fn factors(interval: Interval) -> String {
    format!("{}–{}", factor(interval.low), factor(interval.high))
}
