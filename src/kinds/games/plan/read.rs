//! Reads the settings of a game experiment, checks them, and makes its plan.

use std::collections::HashSet;

use xxhash_rust::xxh3::xxh3_128;

use super::{GamePlan, GameSettings, Protocol, Scenario};
use crate::game::search::Limits;
use crate::game::{Definitions, Game, MAX_KNIGHTS, MAX_PAWNS, Motion, Search};
use crate::input::diagnostic::Diagnostic;
use crate::input::range::parse_counts;
use crate::input::report::ReportSettings;
use crate::input::setting::{self, Setting, Settings};
use crate::kinds::boards;
use crate::kinds::programs::Checks;
use crate::lab::{self, Definition};

const KEYS: [&str; 14] = [
    "kind",
    "boards",
    "pawns",
    "knights",
    "motion",
    "searches",
    "trials",
    "seed",
    "cutoff",
    "memory",
    "define",
    "report",
    "charts",
    "scenarios",
];

/// The most searches in an experiment. Every pair of them is compared.
const MAX_SEARCHES: usize = 110;

/// The most scenario files that an experiment may name.
const MAX_SCENARIOS: usize = 1000;

/// Validates a game experiment.
pub fn read(settings: &Settings, definition: &mut Definition) -> Result<GamePlan, Diagnostic> {
    settings.allow_only(&KEYS)?;
    // `times` has no effect. It is allowed because the definitions in stored folders have it.
    let report = ReportSettings::read(settings, &KEYS, &["times"], |path| {
        definition.read_file(path)
    })?;
    let read_count = |key, what, range| settings.read(key, |setting| setting.count(what, range));
    let usual = Limits::default();
    let protocol = Protocol {
        lineups: read_games(settings, definition)?,
        searches: read_searches(settings)?,
        trials: read_count("trials", "`trials`", 1..=lab::MAX_TRIALS)?.unwrap_or(1) as u32,
        seed: read_count("seed", "the seed", 0..=u64::MAX)?.unwrap_or(1),
        limits: Limits {
            cutoff: read_count("cutoff", "the cutoff", 1..=u64::MAX)?.unwrap_or(usual.cutoff),
            megabytes: read_count("memory", "`memory`, in megabytes,", 1..=1 << 20)?
                .unwrap_or(usual.megabytes),
        },
    };
    let mut games = 0;
    for kind in &protocol.lineups {
        games += u64::from(kind.games(protocol.trials));
    }
    lab::check_run_count(games * protocol.searches.len() as u64)?;
    let checks = Checks::of(definition)?;
    if !checks.programs.is_empty() && checks.cases.len() as u64 != games {
        return Err(Checks::damaged());
    }
    Ok(GamePlan::new(report, checks, protocol))
}

/// Reads the kinds of random game, and then the user's own games.
fn read_games(
    settings: &Settings,
    definition: &mut Definition,
) -> Result<Vec<GameSettings>, Diagnostic> {
    let scenarios = settings.get("scenarios");
    // These keys do not apply to scenarios, so any of them asks for random games as well.
    let random_keys = ["boards", "pawns", "knights", "motion"];
    let mut kinds = Vec::new();
    if scenarios.is_none() || random_keys.iter().any(|key| settings.get(key).is_some()) {
        kinds = read_random_games(settings, definition)?;
    }
    if let Some(list) = scenarios {
        for scenario in read_scenarios(list, definition)? {
            kinds.push(GameSettings::of_scenario(scenario));
        }
    }
    Ok(kinds)
}

/// Reads the game in each file that `list` names.
fn read_scenarios(list: Setting, definition: &mut Definition) -> Result<Vec<Scenario>, Diagnostic> {
    let items = list.list()?;
    if items.len() > MAX_SCENARIOS {
        let message = format!("the limit is {MAX_SCENARIOS} scenarios");
        return Err(list.blame(Diagnostic::new(message)));
    }
    let mut scenarios: Vec<Scenario> = Vec::new();
    for item in items {
        let name = item.text()?.to_owned();
        if scenarios.iter().any(|known| known.name == name) {
            continue;
        }
        let game: Game = item.parse(|path| definition.parse_file(path, str::parse))?;
        // Two files may hold the same game, and each file needs a key of its own.
        let copy = scenarios.iter().filter(|known| known.game == game).count();
        let cache_key = format!(
            "game {:032x} copy {copy}",
            xxh3_128(game.to_numbers().as_bytes())
        );
        scenarios.push(Scenario {
            name,
            game,
            cache_key,
        });
    }
    Ok(scenarios)
}

/// Makes a kind of game for each combination of motion, knights, board and pawns.
fn read_random_games(
    settings: &Settings,
    definition: &mut Definition,
) -> Result<Vec<GameSettings>, Diagnostic> {
    let boards = boards::read(settings.require("boards", "[10, 30]")?, definition)?;
    let pawns = read_piece_counts(settings.require("pawns", "[2, 4, 8]")?, "pawns", MAX_PAWNS)?;
    let knights = settings
        .read("knights", |list| {
            read_piece_counts(list, "knights", MAX_KNIGHTS)
        })?
        .unwrap_or(vec![1]);
    let motions = settings
        .read("motion", |list| read_distinct(list, str::parse))?
        .unwrap_or(vec![Motion::default()]);
    let count = boards.len() * pawns.len() * knights.len() * motions.len();
    lab::check_series_count(count, "board, pawns, knights and motion")?;

    let mut kinds = Vec::new();
    for &motion in &motions {
        for &knights in &knights {
            for (board, place) in &boards {
                for &pawns in &pawns {
                    Game::check_room(board, knights, pawns).map_err(|why| place.blame(why))?;
                    kinds.push(GameSettings {
                        board: board.clone(),
                        pawns,
                        knights,
                        motion,
                        scenario: None,
                    });
                }
            }
        }
    }
    Ok(kinds)
}

/// Reads `searches`. The default is what the assignment asks for: BFS, DFS, and A* with each
/// heuristic of `[define]`. If the user defines no heuristic, A* runs with each built-in one.
fn read_searches(settings: &Settings) -> Result<Vec<Search>, Diagnostic> {
    let mut definitions = Definitions::default();
    let mut defined = Vec::new();
    if let Some(table) = settings.read("define", Setting::table)? {
        table.refuse_strays("[define]", &KEYS)?;
        definitions = Definitions::read(&table)?;
        for entry in table.entries() {
            defined.push(Search::AStar(definitions.heuristic(entry.key)?));
        }
    }
    let Some(list) = settings.get("searches") else {
        if defined.is_empty() {
            return Ok(Search::TURN_BY_TURN.to_vec());
        }
        return Ok([vec![Search::Bfs, Search::Dfs], defined].concat());
    };
    let searches = read_distinct(list, |text| Search::read(text, &definitions))?;
    if searches.len() > MAX_SEARCHES {
        let message = format!("the limit is {MAX_SEARCHES} searches");
        return Err(list.blame(Diagnostic::new(message)));
    }
    Ok(searches)
}

/// Parses the items of `list`, and drops repeats.
fn read_distinct<T: Clone + Eq + std::hash::Hash>(
    list: Setting,
    parse: impl Fn(&str) -> Result<T, Diagnostic>,
) -> Result<Vec<T>, Diagnostic> {
    let items = list.list()?.into_iter().map(|item| item.parse(&parse));
    items.collect::<Result<_, _>>().map(setting::distinct)
}

/// Reads numbers of `pieces`, and drops repeats. An item is a number, or a range such as
/// `2..12 step 2`.
fn read_piece_counts(list: Setting, pieces: &str, most: usize) -> Result<Vec<usize>, Diagnostic> {
    let mut counts = Vec::new();
    let mut seen = HashSet::new();
    for item in list.list()? {
        for count in item.parse(parse_counts)? {
            if count == 0 || count > most as u64 {
                return Err(item.blame(Diagnostic::new(format!(
                    "the number of {pieces} must be from 1 to the limit of {most}"
                ))));
            }
            if seen.insert(count) {
                counts.push(count as usize);
            }
        }
    }
    Ok(counts)
}
