//! The outline of a tuning experiment, which is shown before the runs are made.

use super::heat::InstancePool;
use super::plan::TunePlan;
use super::template::Template;
use crate::kinds::tours::plan::TourPlan;
use crate::render::number::grouped;
use crate::render::words;

pub fn outline(plan: &TunePlan) -> String {
    let choosing = plan.choosing.protocol();
    let form = plan.template.as_ref().map_or("any", Template::text);
    let baselines = plan
        .testing
        .protocol()
        .heuristics
        .iter()
        .map(|named| &named.name);
    let search = if plan.backtracks() {
        "backtrack"
    } else {
        "greedy"
    };
    let runs = format!(
        "at most {} to choose the winner, seed {}",
        grouped(plan.budget),
        choosing.seed
    );
    words::settings([
        ("boards", boards_used(&plan.choosing)),
        ("test boards", boards_used(&plan.testing)),
        ("piece", words::listed(&choosing.pieces)),
        ("search", search.to_owned()),
        ("rule", form.to_owned()),
        ("baselines", words::listed_briefly(baselines, 12)),
        ("runs", runs),
        ("test runs", grouped(plan.test_runs) + " for each rule"),
    ])
}

/// The boards of `plan` that runs are made on, in words.
pub fn boards_used(plan: &TourPlan) -> String {
    let mut boards = Vec::new();
    for sweep in InstancePool::sweeps(plan) {
        if !boards.contains(sweep.board()) {
            boards.push(sweep.board().clone());
        }
    }
    words::boards_briefly(&boards)
}
