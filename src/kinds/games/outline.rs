//! The outline of a game experiment, which is shown before the runs are made.

use crate::input::setting::distinct;
use crate::kinds::games::plan::{GamePlan, GameSettings};
use crate::lab::Plan;
use crate::render::number::{counted, grouped};
use crate::render::words::{self, listed_briefly};

/// A long list is cut short after this many names.
const MOST_NAMED: usize = 12;

/// Lists the settings and the number of runs.
pub fn outline(plan: &GamePlan) -> String {
    let protocol = plan.protocol();
    let values_of = |field: fn(&GameSettings) -> String| {
        let values = protocol.lineups.iter().map(field).collect();
        listed_briefly(distinct(values), MOST_NAMED)
    };
    let nodes = counted(protocol.limits.cutoff, "node");
    let megabytes = grouped(protocol.limits.megabytes);
    let mut trials = Vec::new();
    // Random games come first, if there are any.
    if protocol.lineups[0].scenario.is_none() {
        trials.push(format!(
            "{}, seed {}",
            grouped(protocol.trials),
            protocol.seed
        ));
    }
    if protocol.has_scenarios() {
        let names = protocol.lineups.iter().filter_map(GameSettings::name);
        trials.push(format!(
            "1 for each scenario: {}",
            listed_briefly(names, MOST_NAMED)
        ));
    }
    words::settings([
        ("boards", values_of(|game| game.board.to_string())),
        ("pawns", values_of(|game| game.pawns.to_string())),
        ("knights", values_of(|game| game.knights.to_string())),
        ("motion", values_of(|game| game.motion.to_string())),
        ("searches", listed_briefly(&protocol.searches, MOST_NAMED)),
        ("limits", format!("{nodes} expanded, {megabytes} MB")),
        ("trials", trials.join("; ")),
        ("runs", grouped(plan.run_count())),
    ])
}
