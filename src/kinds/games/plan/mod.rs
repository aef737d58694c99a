//! The plan of a game experiment, in which every search plays the same games.
//!
//! The runs are ordered by motion, knights, board, pawns, trial and search. The user's own games
//! come last. A series holds the runs of one [`GameSettings`], which public fields call a *lineup*.
//! The runs of one game are next to each other, so the analysis can compare searches in one pass.

mod memory;
mod read;
mod record;
mod settings;

use std::ops::Range;

use web_time::Instant;
use xxhash_rust::xxh3::xxh3_64;

pub(super) use memory::peak_megabytes;
pub(crate) use read::read;
pub use record::Record;
pub use settings::{GameSettings, Scenario};

use crate::game::search::{Limit, Limits, Outcome};
use crate::game::{Game, Heuristic, Search, needs_parity_cuts};
use crate::input::report::ReportSettings;
use crate::kinds::programs::Checks;
use crate::lab::{Plan, RunKey, Series};

/// The settings of a game experiment, with the defaults filled in.
#[derive(Clone, Debug)]
pub struct Protocol {
    /// The kinds of game, in plan order.
    pub lineups: Vec<GameSettings>,
    /// The searches, in plan order.
    pub searches: Vec<Search>,
    /// The number of random games that are dealt for each kind of game.
    pub trials: u32,
    /// The seed from which all random games are dealt.
    pub seed: u64,
    /// When a search gives up.
    pub limits: Limits,
}

impl Protocol {
    /// The settings and the trial number of each game, in plan order.
    pub fn games(&self) -> impl Iterator<Item = (&GameSettings, u32)> {
        self.lineups.iter().flat_map(|settings| {
            (1..=settings.games(self.trials)).map(move |trial| (settings, trial))
        })
    }

    /// Whether some of the games are the user's own.
    pub fn has_scenarios(&self) -> bool {
        // Scenarios come last.
        let last = self.lineups.last();
        last.is_some_and(|settings| settings.scenario.is_some())
    }
}

/// A validated game experiment.
#[derive(Debug)]
pub struct GamePlan {
    /// The settings of the report.
    pub report: ReportSettings,
    /// The runs of outside programs, if the experiment is being checked.
    pub checks: Checks,
    protocol: Protocol,
    /// The key of each search, in plan order.
    keys: Vec<SearchKey>,
    series: Vec<Series>,
}

/// One search of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// The number of the game within its series, from 1.
    pub trial: u32,
    /// The index of the search in [`Protocol::searches`].
    pub search: usize,
    key: SearchKey,
}

impl GamePlan {
    fn new(report: ReportSettings, checks: Checks, protocol: Protocol) -> Self {
        let searches = protocol.searches.len() as u64;
        let mut series = Vec::new();
        for settings in &protocol.lineups {
            let mut cost = 0;
            for search in &protocol.searches {
                cost += settings.cost(search, protocol.limits.cutoff);
            }
            series.push(Series {
                cache_key: settings.cache_key(protocol.seed),
                runs: u64::from(settings.games(protocol.trials)) * searches,
                cost: cost / searches,
            });
        }
        Self {
            report,
            checks,
            keys: keys_of(&protocol.searches),
            series,
            protocol,
        }
    }

    /// The settings of the experiment.
    pub fn protocol(&self) -> &Protocol {
        &self.protocol
    }

    /// Makes one run.
    fn record(&self, game: &Game, search: &Search) -> Record {
        let limits = self.protocol.limits;
        let (solution, time) = memory::within(limits.megabytes, game.pawns().len(), |megabytes| {
            let began = Instant::now();
            let solution = game.solve(
                search.clone(),
                Limits {
                    megabytes,
                    ..limits
                },
            );
            let has_room = solution.outcome != Outcome::Cutoff(Limit::Memory);
            ((solution, began.elapsed()), has_room)
        });
        // A user's formula may overestimate, so A* proves no bound with it.
        let lower_bound = if search.has_formula() {
            game.check(&solution).unwrap_or(0)
        } else {
            solution.lower_bound
        };
        Record {
            outcome: solution.outcome,
            turns: solution.turns(),
            lower_bound,
            estimate: search
                .heuristic()
                .and_then(|heuristic| game.estimate(heuristic)),
            counters: solution.counters,
            limits,
            microseconds: time.as_micros() as u64,
        }
    }
}

impl Plan for GamePlan {
    type Run = Run;
    type Record = Record;

    fn series(&self) -> &[Series] {
        &self.series
    }

    fn runs(&self, series: usize, range: Range<u64>) -> Vec<Run> {
        let settings = &self.protocol.lineups[series];
        let has_parity_cuts = needs_parity_cuts(settings.knights, settings.pawns, settings.motion);
        let searches = self.keys.len() as u64;
        let mut runs = Vec::new();
        for number in range {
            let trial = (number / searches) as u32 + 1;
            let search = (number % searches) as usize;
            let mut key = self.keys[search];
            if key == DEFAULT && has_parity_cuts {
                key = DEFAULT_WITH_PARITY_CUTS;
            }
            runs.push(Run { trial, search, key });
        }
        runs
    }

    fn predecessor(&self, run: &Run) -> Option<Run> {
        if run.key != DEFAULT_WITH_PARITY_CUTS {
            return None;
        }
        Some(Run {
            key: DEFAULT,
            ..*run
        })
    }

    fn key(run: &Run) -> RunKey {
        [run.trial.into(), run.key[0], run.key[1]]
    }

    fn compute(&self, batch: &[(usize, Run)], finished: &mut dyn FnMut(usize, Record)) {
        for (index, &(series, run)) in batch.iter().enumerate() {
            let game = self.protocol.lineups[series].deal(self.protocol.seed, run.trial);
            let search = &self.protocol.searches[run.search];
            finished(index, self.record(&game, search));
        }
    }

    fn reuse(&self, stored: Record) -> Option<Record> {
        stored.holds_under(self.protocol.limits).then_some(stored)
    }

    fn agree(a: Record, b: Record) -> bool {
        a.agrees_with(b)
    }
}

/// The part of a run's key that says which search made the run.
type SearchKey = [u64; 2];

/// The key of the default solver.
const DEFAULT: SearchKey = [0, 0];

/// The key of the default solver on games for which it uses {0, ½}-cuts. Release 0.1.0 stored these
/// games under [`DEFAULT`]. It had no such cuts, so its node counts must not be reused.
const DEFAULT_WITH_PARITY_CUTS: SearchKey = [0, 1];

/// A key for each search. The keys differ, even where two names stand for one formula.
fn keys_of(searches: &[Search]) -> Vec<SearchKey> {
    let mut keys = Vec::new();
    for search in searches {
        let mut key = key_of(search);
        while keys.contains(&key) {
            key[0] += 1 << 8;
        }
        keys.push(key);
    }
    keys
}

/// These numbers are stored, so they must never change, and a new search needs a new number.
/// The key of a formula depends on its text, not on its name.
fn key_of(search: &Search) -> SearchKey {
    match search {
        Search::Default => DEFAULT,
        Search::Bfs => [1, 0],
        Search::Dfs => [2, 0],
        Search::AStar(Heuristic::Farthest) => [3, 0],
        Search::AStar(Heuristic::SpanningTree) => [4, 0],
        Search::AStar(Heuristic::Average) => [5, 0],
        Search::AStar(Heuristic::PricedPath) => [6, 0],
        Search::AStar(Heuristic::Formula(formula)) => {
            [7, xxh3_64(formula.written_out().as_bytes())]
        }
    }
}
