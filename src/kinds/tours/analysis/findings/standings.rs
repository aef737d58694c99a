//! The findings on which heuristic does best, over the boards that every heuristic has finished.

use super::claim::{Claim, Observation};
use crate::kinds::tours::analysis::Study;
use crate::stats::Place;

/// The findings on the `leader`, which is the first heuristic of the ranking.
pub fn all(study: &Study, leader: usize) -> Vec<Observation> {
    let summary = study.summary;
    let standing = &study.standings[leader];
    let mut findings = Vec::from_iter(best(study));
    let overall = Claim::Overall {
        heuristic: summary.heuristic_name(leader),
        failures: standing.failures,
        capped_mean_calls: standing.capped_mean,
    };
    findings.push(overall.into_observation(standing.failures.is_sample()));
    findings.extend(against_baseline(study));
    let mut rivals = study.details.ranking.entrants();
    findings.extend(rivals.find_map(|rival| overtakes(study, rival, leader)));
    findings
}

/// Names the best heuristics, or says that the sample cannot tell which is best.
fn best(study: &Study) -> Option<Observation> {
    let standings = &study.standings;
    let ranking = &study.details.ranking;
    if standings.len() < 2 {
        return None;
    }
    let leaders = ranking.with_rank(1);
    let mut heuristics = Vec::new();
    let mut best_exact_rank = None;
    for &Place { entrant, rank } in &ranking.places {
        let is_beaten = |&leader: &usize| standings[leader].is_clearly_above(&standings[entrant]);
        // Of the heuristics without chance, only those of the best rank can be the best.
        let is_exact = !standings[entrant].failures.is_sample();
        if is_exact && *best_exact_rank.get_or_insert(rank) < rank {
            continue;
        }
        if leaders.contains(&entrant) || !leaders.iter().all(is_beaten) {
            heuristics.push(study.summary.heuristic_name(entrant));
        }
    }
    let claim = if heuristics.len() > leaders.len() {
        Claim::TooCloseToCall { heuristics }
    } else {
        let next = ranking.next_below(1);
        let by_effort = next
            .iter()
            .any(|&next| standings[next].fails_as_often_as(&standings[leaders[0]]));
        Claim::Best {
            heuristics,
            by_effort,
        }
    };
    let is_sample = standings
        .iter()
        .any(|standing| standing.failures.is_sample());
    Some(claim.into_observation(is_sample))
}

/// Compares the best heuristic, other than the baseline, with the baseline.
fn against_baseline(study: &Study) -> Option<Observation> {
    let summary = study.summary;
    let baseline = summary.plan().baseline?;
    let heuristic = study
        .details
        .ranking
        .entrants()
        .find(|&entrant| entrant != baseline)?;
    let ratios = study.standings[heuristic].to_baseline?;
    ratios.failures.or(ratios.geometric_mean_calls)?;
    let claim = Claim::AgainstBaseline {
        heuristic: summary.heuristic_name(heuristic),
        baseline: summary.heuristic_name(baseline),
        ratios,
    };
    Some(claim.into_observation(
        summary.plan().has_chance(heuristic) || summary.plan().has_chance(baseline),
    ))
}

/// Finds the boards on which `rival` beats `leader`, among the boards that the ranking leaves out.
fn overtakes(study: &Study, rival: usize, leader: usize) -> Option<Observation> {
    let summary = study.summary;
    // Lower is better: first the success rate, and then the calls of backtracking runs.
    let badness = |board: usize, heuristic: usize| {
        let figures = summary.of(board, heuristic);
        if !figures.is_whole() {
            return None;
        }
        let calls = figures
            .capped()
            .value()
            .filter(|_| summary.protocol().backtracks());
        Some((-figures.success_rate()?, calls))
    };
    let mut boards = Vec::new();
    for board in 0..summary.protocol().boards.len() {
        if !summary.is_pooled(board)
            && let Some(of_rival) = badness(board, rival)
            && let Some(of_leader) = badness(board, leader)
            && of_rival < of_leader
        {
            boards.push(summary.board_name(board));
        }
    }
    if boards.is_empty() {
        return None;
    }
    let claim = Claim::Overtakes {
        heuristic: summary.heuristic_name(rival),
        leader: summary.heuristic_name(leader),
        boards,
    };
    Some(
        claim.into_observation(
            summary.plan().has_chance(rival) || summary.plan().has_chance(leader),
        ),
    )
}
