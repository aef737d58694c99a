//! The runs.csv of a game experiment: a line for each search of each game.

use std::fmt::{self, Display, Write};

use super::plan::{GamePlan, GameSettings};

use crate::game::Search;
use crate::game::search::Outcome;
use crate::lab::RunSlice;
use crate::render::escape;
use crate::render::table::{self, Cell};
use crate::render::words;

/// The first line of runs.csv. Only `seconds` depends on the machine.
pub fn header(plan: &GamePlan) -> String {
    let protocol = plan.protocol();
    let mut searches = protocol.searches.iter();
    let mut names = protocol.lineups.iter().filter_map(GameSettings::name);
    let is_ascii = searches.all(|search| search.to_string().is_ascii()) && names.all(str::is_ascii);
    let mark = escape::byte_order_mark(is_ascii);
    let scenario = words::when(protocol.has_scenarios(), ",scenario");
    format!(
        "{mark}board,pawns,knights,motion,search,trial,game_seed,outcome,turns,optimal,lower_bound,estimate,expanded,generated,stored,seconds{scenario}\n"
    )
}

/// A line of runs.csv for each finished run of `slice`.
pub fn lines(plan: &GamePlan, slice: &RunSlice<GamePlan>) -> Vec<u8> {
    let protocol = plan.protocol();
    let settings = &protocol.lineups[slice.series];
    let GameSettings {
        board,
        pawns,
        knights,
        motion,
        scenario,
    } = settings;
    let line_start = format!("{board},{pawns},{knights},{motion}");
    let line_end = match scenario {
        Some(scenario) => format!(",{}", table::csv([[Cell::text(&scenario.name)]])),
        None if protocol.has_scenarios() => ",\n".to_owned(),
        None => "\n".to_owned(),
    };
    let searches: Vec<String> = protocol.searches.iter().map(search_field).collect();
    let mut lines = String::new();
    for (run, record) in slice.finished() {
        let game_seed = scenario
            .is_none()
            .then(|| settings.game_seed(protocol.seed, run.trial));
        let may_be_winnable = record.outcome != Outcome::Exhausted;
        write!(
            lines,
            "{line_start},{},{},{},{},{},{},{},{},{},{},{},{}.{:06}{line_end}",
            searches[run.search],
            run.trial,
            number_or_blank(game_seed),
            record.outcome.name(),
            number_or_blank(record.turns),
            record.optimum().is_some(),
            number_or_blank(may_be_winnable.then_some(record.lower_bound)),
            number_or_blank(record.estimate),
            record.counters.expanded,
            record.counters.generated,
            record.counters.stored,
            record.microseconds / 1_000_000,
            record.microseconds % 1_000_000,
        )
        .expect("memory takes any write");
    }
    lines.into()
}

/// The name of `search` as a CSV field.
///
/// A formula may hold commas, but no quotes. Its name begins with `astar:`, so a spreadsheet does
/// not try to compute it.
fn search_field(search: &Search) -> String {
    let name = search.to_string();
    if name.contains(',') {
        format!("\"{name}\"")
    } else {
        name
    }
}

fn number_or_blank(number: Option<impl Display>) -> impl Display {
    fmt::from_fn(move |out| number.as_ref().map_or(Ok(()), |number| number.fmt(out)))
}
