//! The outline of a rate experiment, which is shown before the runs are made.

use super::plan::RatePlan;
use crate::render::number::{grouped, significant};
use crate::render::words;

pub fn outline(plan: &RatePlan) -> String {
    let protocol = plan.walks.protocol();
    let names = protocol.heuristics.iter().map(|named| &named.name);
    let mut moves: u64 = 0;
    for sweep in plan.walks.sweeps() {
        moves = moves.saturating_add(plan.move_limit(sweep));
    }
    let precision = significant(100.0 * plan.precision, 3);
    words::settings([
        ("boards", words::boards_briefly(&protocol.bare_boards())),
        ("piece", words::listed(&protocol.pieces)),
        ("heuristics", words::listed_briefly(names, 12)),
        ("starts", crate::kinds::tours::starts_in_words(protocol)),
        (
            "precision",
            format!(
                "{precision}% of the success or failure rate (the smaller one), seed {}",
                protocol.seed
            ),
        ),
        ("moves", format!("at most {}", grouped(moves))),
    ])
}
