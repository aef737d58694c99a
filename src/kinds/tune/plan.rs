//! Reads and checks the settings of a tuning experiment.

use std::collections::HashSet;

use super::grammar::Terms;
use super::heat::InstancePool;
use super::template::Template;
use crate::input::diagnostic::Diagnostic;
use crate::input::setting::Settings;
use crate::kinds::tours::plan::{self as tours, Defaults, Starts, TourPlan};
use crate::lab::{self, Definition};
use crate::tour::{KeyNames, Search};

const KEYS: [&str; 18] = [
    "kind",
    "boards",
    "test_boards",
    "search",
    "baselines",
    "budget",
    "test_runs",
    "seed",
    "rule",
    "parameters",
    "piece",
    "cutoff",
    "closed",
    "move_order",
    "starts",
    "define",
    "report",
    "charts",
];

const DEFAULTS: Defaults = Defaults {
    report_keys: &[],
    search: Search::Greedy,
    starts: Starts::Random,
    symmetry: false,
};

const LEAST_BUDGET: u64 = 1_000;

/// A validated tuning experiment.
#[derive(Debug)]
pub struct TunePlan {
    /// The baselines on the boards that choose the winner.
    pub(super) choosing: Box<TourPlan>,
    /// The baselines on the boards that test the winner.
    pub(super) testing: Box<TourPlan>,
    /// The form of every candidate. Without a template, the form is searched too.
    pub(super) template: Option<Template>,
    /// The terms that a search without a template builds rules from.
    pub(super) terms: Terms,
    /// The most runs that are made to choose the winner.
    pub(super) budget: u64,
    /// The runs of the winner, and of each baseline, on the test boards.
    pub(super) test_runs: u64,
}

pub fn read(settings: &Settings, definition: &mut Definition) -> Result<TunePlan, Diagnostic> {
    settings.allow_only(&KEYS)?;
    let test_boards = settings.require("test_boards", "\"61..120\"")?;
    // Both are read as tour experiments, whose heuristics are the baselines.
    let choosing = settings.with_alias("heuristics", settings.require("baselines", "[\"roth\"]")?);
    let testing = choosing.with_alias("boards", test_boards);
    let choosing = tours::read_with(&choosing, definition, DEFAULTS)?;
    let testing = tours::read_with(&testing, definition, DEFAULTS)?;
    check_boards_and_baselines(settings, &choosing, &testing)?;

    let budget = settings
        .read("budget", |runs| {
            runs.count("the budget", LEAST_BUDGET..=lab::MAX_RUNS)
        })?
        .unwrap_or(1_000_000);
    let test_runs = settings.read("test_runs", |runs| {
        runs.count("`test_runs`", 1..=lab::MAX_RUNS)
    })?;
    let mut names = KeyNames::default();
    names.is_first_reading = definition.is_first_reading;
    Ok(TunePlan {
        // Version 0.1.0 had no terms for closed tours, and its stored searches must take the same
        // course.
        terms: if choosing.protocol().closed && !names.is_first_reading {
            Terms::Closed
        } else {
            Terms::Open
        },
        choosing: Box::new(choosing),
        testing: Box::new(testing),
        template: Template::read(settings, &KEYS, names)?,
        budget,
        test_runs: test_runs.unwrap_or((budget / 50).clamp(LEAST_BUDGET, 100_000)),
    })
}

/// Refuses boards and baselines that cannot give a fair test.
fn check_boards_and_baselines(
    settings: &Settings,
    choosing: &TourPlan,
    testing: &TourPlan,
) -> Result<(), Diagnostic> {
    let refuse = |key, why| Err(settings.require(key, "")?.blame(why));
    let choosing_boards = choosing.protocol().boards.iter();
    let identities: HashSet<String> = choosing_boards.map(|board| board.identity()).collect();
    for board in &testing.protocol().boards {
        if identities.contains(&board.identity()) {
            let message = format!("{board} is in both `boards` and `test_boards`");
            let help = "remove it from one of them: the winner must be tested on new boards";
            return refuse("test_boards", Diagnostic::new(message).help(help));
        }
    }
    let mut baselines = choosing.protocol().heuristics.iter();
    if baselines.all(|named| named.heuristic.has_own_orders()) {
        let message = "every baseline has its own move orders, but at least one must use the \
            experiment's move order";
        return refuse("baselines", Diagnostic::new(message).help("add `roth`"));
    }
    for (plan, key) in [(choosing, "boards"), (testing, "test_boards")] {
        if InstancePool::sweeps(plan).is_empty() {
            let message =
                "no tour is possible on these boards with these settings, so every rule would fail";
            return refuse(key, Diagnostic::new(message));
        }
    }
    Ok(())
}

impl TunePlan {
    pub(super) fn backtracks(&self) -> bool {
        self.choosing.protocol().backtracks()
    }
}
