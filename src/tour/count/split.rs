//! Chooses how to divide the cycles of a survey into parts that have fewer states.
//!
//! On any frontier, a cycle gives each vertex a degree of 0, 1 or 2. So the degree of one vertex
//! divides the cycles into up to three parts. The vertex is taken from the largest frontier. A part
//! has fewer states there and on the frontiers nearby. Elsewhere the parts repeat each other's
//! work.

use std::ops::RangeInclusive;

use super::frontier::Digit;
use super::matchings;
use super::order::PATTERN_COST;
use super::survey::{Restriction, Survey};
use crate::tour::bits::ones;

/// The vertex is chosen from a sample of about this many 64-bit words of live patterns.
const SAMPLED_WORDS: usize = 5_000;

/// Restrictions that divide the cycles of `survey`, each with its likely fraction of the work.
///
/// The largest part is first. Gives `None` if the largest frontier cannot be divided.
pub fn split(survey: &Survey) -> Option<Vec<(Restriction, f64)>> {
    let frontier = (1..survey.live.len()).max_by_key(|&at| survey.live[at].states)?;
    let (digit, fractions) = best_vertex(survey, frontier)?;
    // A part with more states is split more often, and each split repeats some work.
    let work = fractions.map(|fraction| fraction * fraction.sqrt());
    let all_work: f64 = work.iter().sum();
    let mut parts = Vec::new();
    // A degree that the sample lacks may still occur.
    for degree in digit.least..=digit.most {
        let restriction = Restriction {
            frontier,
            vertex: digit.vertex,
            degree,
        };
        parts.push((restriction, work[usize::from(degree)] / all_work));
    }
    parts.sort_by(|a, b| b.1.total_cmp(&a.1));
    Some(parts)
}

/// The digit of the vertex that divides `frontier` best, and each degree's fraction of the cost.
fn best_vertex(survey: &Survey, frontier: usize) -> Option<(Digit, [f64; 3])> {
    let sample = sample_of_patterns(survey, frontier);
    let all_costs: f64 = sample.iter().map(|(_, cost)| cost).sum();
    let mut best = None;
    let mut best_merit = 0.0;
    for &digit in &survey.layout.frontiers[frontier].digits {
        let degree = survey.layout.frontiers[frontier].degree_of(digit.vertex);
        let mut fractions = [0.0; 3];
        for &(pattern, cost) in &sample {
            fractions[usize::from(degree(pattern))] += cost / all_costs;
        }
        // A good vertex divides the cost evenly, and does so on many large frontiers.
        let evenness = 1.0 - fractions.iter().map(|part| part * part).sum::<f64>();
        let steady = &survey.live[steady_frontiers(survey, frontier, digit.vertex)];
        let steady_states: f64 = steady.iter().map(|live| live.states as f64).sum();
        let merit = evenness * steady_states;
        if evenness > 0.01 && merit > best_merit {
            best = Some((digit, fractions));
            best_merit = merit;
        }
    }
    best
}

/// Some live patterns from all over `frontier`, each with the cost of counting its states.
fn sample_of_patterns(survey: &Survey, frontier: usize) -> Vec<(usize, f64)> {
    let link = survey.link(frontier - 1);
    let stride = link.after.stride;
    let words = survey.live[frontier].bits.iter().enumerate();
    let live_words = words.filter(|(_, word)| **word != 0);
    let gap = live_words.clone().count().div_ceil(SAMPLED_WORDS).max(1);
    let mut sample = Vec::new();
    for (place, &word) in live_words.step_by(gap) {
        for pattern in ones(word).map(|bit| 64 * place + bit) {
            let pairs = link.pattern(pattern / stride, pattern % stride).pairs();
            sample.push((pattern, PATTERN_COST + matchings::count(pairs) as f64));
        }
    }
    sample
}

/// The frontiers around `frontier` between which no edge of `vertex` is decided.
fn steady_frontiers(survey: &Survey, frontier: usize, vertex: usize) -> RangeInclusive<usize> {
    let (before, after) = survey.layout.steps.split_at(frontier);
    let earlier = before.iter().rev().take_while(|step| !step.touches(vertex));
    let later = after.iter().take_while(|step| !step.touches(vertex));
    frontier - earlier.count()..=frontier + later.count()
}
