//! What a game experiment is about to do.

use std::collections::HashSet;

use crate::kinds::games::plan::{GamePlan, GameSettings};
use crate::lab::Plan;
use crate::render::number::{counted, grouped};
use crate::render::words::{listed_briefly, settings};

const MOST_NAMED: usize = 12;

/// The settings, and the number of runs.
pub fn outline(plan: &GamePlan) -> String {
    let protocol = plan.protocol();
    let values = |value: fn(&GameSettings) -> String| {
        let mut seen = HashSet::new();
        listed_briefly(
            protocol
                .lineups
                .iter()
                .map(value)
                .filter(|value| seen.insert(value.clone())),
            MOST_NAMED,
        )
    };
    let (cutoff, megabytes) = (protocol.limits.cutoff, protocol.limits.megabytes);
    settings([
        ("boards", values(|lineup| lineup.board.to_string())),
        ("pawns", values(|lineup| lineup.pawns.to_string())),
        ("knights", values(|lineup| lineup.knights.to_string())),
        ("motion", values(|lineup| lineup.motion.to_string())),
        ("searches", listed_briefly(&protocol.searches, MOST_NAMED)),
        (
            "limits",
            format!(
                "{} expanded, {} MB",
                counted(cutoff, "node"),
                grouped(megabytes)
            ),
        ),
        (
            "trials",
            format!("{}, seed {}", grouped(protocol.trials), protocol.seed),
        ),
        ("runs", grouped(plan.run_count())),
    ])
}
