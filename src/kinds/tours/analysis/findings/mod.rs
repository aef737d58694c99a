//! Decides what stands out in the results.
//!
//! A finding from a census is a fact. A finding from a sample either counts what the runs did, or
//! claims something that chance cannot explain. Such a claim is wrong with a probability of at most
//! [`LEVEL`], however many boards, starts or heuristics it was picked from.

mod claim;
mod standings;
#[cfg(test)]
mod tests;
mod trend;

pub use claim::{Basis, Claim, Exception, Observation, Start};

use std::collections::BTreeMap;

use super::Summary;
use super::caveats::Caveat;
use super::published::Placement;
use super::{OrderFigures, Study, survival_boards};
use crate::kinds::tours::plan::Published;
use crate::stats::{LEVEL, Rate};

/// The most findings on trends, and also on restarts. The best ranked heuristics get them.
const MOST_TRENDS: usize = 3;

/// The findings of `study`, the most important first.
pub fn all(study: &Study) -> Vec<Observation> {
    let summary = study.summary;
    let Some(leader) = study.details.ranking.entrants().next() else {
        return Vec::new();
    };
    let caveats = Caveat::all(summary);
    let mut findings = Vec::new();
    // The question of a check is whether the programs are right, and the verdicts answer that.
    if summary.protocol().programs.is_empty() {
        findings = of_heuristics(study, leader, &caveats);
    }
    for (caveat, boards) in caveats {
        let boards = summary.board_names(&boards);
        findings.push(Claim::Caveat { caveat, boards }.into_observation(false));
    }
    findings
}

fn of_heuristics(
    study: &Study,
    leader: usize,
    caveats: &BTreeMap<Caveat, Vec<usize>>,
) -> Vec<Observation> {
    let summary = study.summary;
    let ranking = &study.details.ranking;
    let mut findings = standings::all(study, leader);
    findings.extend(agreements(study));
    if !summary.is_uncut() {
        let hopeless = caveats
            .get(&Caveat::AllImpossible)
            .map_or(&[][..], Vec::as_slice);
        for heuristic in ranking.entrants().take(MOST_TRENDS) {
            findings.extend(trend::of(summary, heuristic, hopeless));
        }
        let worst = study
            .details
            .orders
            .iter()
            .max_by_key(|orders| orders.failing());
        findings.extend(worst.map(|orders| failing_orders(summary, orders)));
    }
    findings.extend(start_matters(study, leader));
    findings.extend(best_restarts(study).into_iter().take(MOST_TRENDS));
    for identical in summary.protocol().identical_heuristics() {
        let heuristics = identical
            .iter()
            .map(|&heuristic| summary.heuristic_name(heuristic))
            .collect();
        findings.push(Claim::Identical { heuristics }.into_observation(false));
    }
    findings
}

fn failing_orders(summary: &Summary, orders: &OrderFigures) -> Observation {
    let sweep = summary.sweep(orders.series);
    let claim = Claim::FailingOrders {
        heuristic: summary.heuristic_name(sweep.heuristic),
        board: summary.board_name(sweep.board),
        failing: orders.failing(),
        orders: orders.orders(),
    };
    claim.into_observation(sweep.has_chance())
}

/// The best restart of each heuristic that could use one, the best ranked first.
fn best_restarts(study: &Study) -> Vec<Observation> {
    let summary = study.summary;
    let boards = survival_boards(summary);
    let mut findings = Vec::new();
    for heuristic in study.details.ranking.entrants() {
        for &board in &boards {
            if let Some(tail) = study.details.tails.get(&summary.series(board, heuristic))
                && let Some(best) = tail.restart
            {
                let claim = Claim::BestRestart {
                    heuristic: summary.heuristic_name(heuristic),
                    board: summary.board_name(board),
                    capped_mean_calls: summary.of(board, heuristic).capped(),
                    restart: best.after,
                    estimated_calls: best.mean_calls.round(),
                    may_be_too_long: best.may_be_too_long,
                };
                findings.push(claim.into_observation(true));
            }
        }
    }
    findings
}

/// Whether the start matters to a greedy `heuristic`, on the last board that has a map of starts.
fn start_matters(study: &Study, heuristic: usize) -> Option<Observation> {
    let summary = study.summary;
    let map = study
        .details
        .maps
        .iter()
        .rfind(|map| summary.sweep(map.series).heuristic == heuristic)?;
    let sweep = summary.sweep(map.series);
    let runs_per_start = sweep.orders().len() as f64 * f64::from(sweep.trials());
    if summary.protocol().backtracks() || runs_per_start == 1.0 || map.blocks.side > 1 {
        return None;
    }
    let starts = map
        .cells
        .iter()
        .enumerate()
        .filter_map(|(index, &figures)| {
            let square = sweep.board().square_at(index);
            Some(Start {
                row: square.row,
                col: square.col,
                success_rate: figures?.success_rate,
            })
        });
    // Both use `min_by`, so that a tie goes to the first square.
    let lowest = starts
        .clone()
        .min_by(|a, b| a.success_rate.total_cmp(&b.success_rate))?;
    let highest = starts.min_by(|a, b| b.success_rate.total_cmp(&a.success_rate))?;
    let size = sweep.has_chance().then_some(runs_per_start);
    let rate = |start: Start| Rate {
        share: start.success_rate,
        size,
    };
    // Bonferroni's correction: these two were picked from all pairs of starts.
    let risk = LEVEL / (sweep.start_count() as f64).powi(2);
    if !rate(lowest).is_clearly_below(rate(highest), risk) {
        return None;
    }
    let claim = Claim::StartMatters {
        heuristic: summary.heuristic_name(heuristic),
        board: summary.board_name(sweep.board),
        lowest,
        highest,
    };
    Some(claim.into_observation(size.is_some()))
}

/// A finding for each source, heuristic and way of judging, in the order of their first mention.
fn agreements(study: &Study) -> Vec<Observation> {
    let summary = study.summary;
    let mut findings = Vec::new();
    let mut remaining: Vec<&Placement> = study.details.placements.iter().collect();
    while let Some(&first) = remaining.first() {
        let Published {
            heuristic,
            ref source,
            runs,
            ..
        } = first.published;
        let group = Vec::from_iter(remaining.extract_if(.., |other| {
            other.published.heuristic == heuristic
                && other.published.source == *source
                && other.yardstick == first.yardstick
        }));
        let mut exceptions = Vec::new();
        for placement in &group {
            if placement.agrees == Some(false) {
                exceptions.push(Exception {
                    board: summary.board_name(placement.published.board),
                    measure: placement.measure,
                });
            }
        }
        let claim = Claim::Agreement {
            heuristic: summary.heuristic_name(heuristic),
            source: source.clone(),
            yardstick: first.yardstick,
            figures: group.len(),
            exceptions,
        };
        let is_sample = summary.plan().has_chance(heuristic) || runs.is_some();
        findings.push(claim.into_observation(is_sample));
    }
    findings
}
