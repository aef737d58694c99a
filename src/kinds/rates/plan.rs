//! Reads and checks the settings of a rate experiment.

use super::method::Method;
use crate::input::diagnostic::Diagnostic;
use crate::input::setting::Settings;
use crate::kinds::tours::plan::{self as tours, Defaults, Starts, Sweep, TourPlan};
use crate::lab::Definition;
use crate::tour::Search;

const KEYS: [&str; 17] = [
    "kind",
    "boards",
    "heuristics",
    "starts",
    "precision",
    "max_moves",
    "method",
    "seed",
    "move_order",
    "piece",
    "closed",
    "define",
    "vary",
    "tables",
    "report",
    "charts",
    "published",
];

const METHODS: [(&str, Option<Method>); 3] = [
    ("auto", None),
    ("plain", Some(Method::Plain)),
    ("splitting", Some(Method::Splitting)),
];

/// A validated rate experiment.
#[derive(Debug)]
pub struct RatePlan {
    /// The boards, heuristics and starts. Each sweep of this plan is a row of the results.
    pub(super) walks: TourPlan,
    /// The largest half-width that an interval may have, as a share of the rarer of success and
    /// failure.
    pub(super) precision: f64,
    max_moves: Option<u64>,
    /// The one method to use, if the user chose it.
    pub(super) only_method: Option<Method>,
}

pub fn read(settings: &Settings, definition: &mut Definition) -> Result<RatePlan, Diagnostic> {
    settings.allow_only(&KEYS)?;
    let defaults = Defaults {
        report_keys: &[],
        search: Search::Greedy,
        starts: Starts::Corner,
        symmetry: false,
    };
    let walks = tours::read_with(settings, definition, defaults)?;
    let precision = settings.read("precision", |share| share.number(0.001..=1.0))?;
    let only_method = settings
        .read("method", |method| method.choice("method", &METHODS))?
        .flatten();
    check_chance(settings, &walks, only_method)?;

    // `max_moves` must let every row reach its first checkpoint.
    let method = only_method.unwrap_or(Method::Plain);
    let mut least_moves = 0;
    for sweep in walks.sweeps() {
        least_moves = least_moves.max(method.most_moves(sweep, 0..method.first_checkpoint(sweep)));
    }
    let max_moves = settings.read("max_moves", |moves| {
        moves.count("`max_moves`, on these boards,", least_moves..=u64::MAX)
    })?;
    Ok(RatePlan {
        walks,
        precision: precision.unwrap_or(0.2),
        max_moves,
        only_method,
    })
}

/// Refuses a heuristic without chance, unless plain sampling can draw different walks for it.
fn check_chance(
    settings: &Settings,
    walks: &TourPlan,
    method: Option<Method>,
) -> Result<(), Diagnostic> {
    for sweep in walks.sweeps() {
        if sweep.setup().heuristic().is_random() {
            continue;
        }
        let name = walks.protocol().name(sweep.heuristic);
        let refusal = if method == Some(Method::Splitting) {
            Diagnostic::new(format!(
                "`{name}` makes no random choices, but splitting needs them"
            ))
            .help("leave out `method`, or add `random` as the heuristic's last key")
        } else if sweep.possible_draws() == 1 && walks.protocol().starts != Starts::Random {
            Diagnostic::new(format!(
                "`{name}` makes no random choices, so every walk from this start is the same"
            ))
            .help("set `starts = \"random\"`, or add `random` as the heuristic's last key")
        } else {
            continue;
        };
        return Err(settings.require("heuristics", "")?.blame(refusal));
    }
    Ok(())
}

impl RatePlan {
    /// The most moves that the row of `sweep` may make.
    pub(super) fn move_limit(&self, sweep: &Sweep) -> u64 {
        let squares = sweep.board().square_count() as u64;
        let default = (100_000 * squares).max(1_000_000_000);
        self.max_moves.unwrap_or(default)
    }
}
