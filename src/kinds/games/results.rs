//! The results of a game experiment, as plain data. The columns of its CSV files are declared here.

use std::ops::Not;

use serde::Serialize;

use super::analysis::{Audits, Comparison, Entrant, Entry, Figures, Standings, Study, ToOptimum};
use super::plan::GameSettings;
use crate::game::{Game, Solution};
use crate::render::table::{Cell, columns, format};
use crate::stats::{Interval, Mean, SignTest};

/// The results of a game experiment. A figure that is undefined is absent, never 0.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Results {
    /// A row for each kind of game and each search, in plan order.
    pub summary: Vec<Row>,
    /// The searches over all games, best first. The default solver is not ranked.
    pub ranking: Vec<Ranked>,
    /// Each pair of ranked searches.
    pub comparisons: Vec<Pair>,
    /// What the report concludes.
    pub findings: Findings,
    /// How each heuristic compares with true optima. This is empty if only a summary was asked for.
    #[serde(skip)]
    pub audits: Audits,
    /// One of the games with its shortest routes, unless only a summary was asked for.
    #[serde(skip)]
    pub example: Option<(Game, Solution)>,
    #[serde(skip)]
    pub(super) study: Box<Study>,
}

/// The conclusions over all games.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Findings {
    /// The searches that rank first among those that found shortest routes.
    pub best: Vec<String>,
    /// For each heuristic that is the average of two others, its comparisons with those two.
    pub averages: Vec<[Pair; 2]>,
}

impl Findings {
    fn new(standings: &Standings) -> Self {
        let leaders = standings.leaders();
        let averages = standings.combinations().into_iter();
        Self {
            best: leaders.iter().map(ToString::to_string).collect(),
            averages: averages.map(|pairs| pairs.map(Pair::new)).collect(),
        }
    }
}

impl Results {
    pub(super) fn new(study: Study, stops_at_summary: bool) -> Self {
        let mut summary = Vec::new();
        for row in &study.rows {
            for entry in &row.entries {
                summary.push(Row::new(&row.lineup, entry, row.games));
            }
        }
        let standings = &study.standings;
        let mut ranking = Vec::new();
        for (rank, entrant, figures) in standings.ranking() {
            ranking.push(Ranked::new(standings, rank, entrant, figures));
        }
        // The audit and the example solve games again, which a summary does not need.
        let (audits, example) = if stops_at_summary {
            Default::default()
        } else {
            (study.audit(), study.example())
        };
        Self {
            summary,
            ranking,
            comparisons: standings.comparisons().into_iter().map(Pair::new).collect(),
            findings: Findings::new(standings),
            audits,
            example,
            study: Box::new(study),
        }
    }
}

columns! {
    /// The results of one search on one kind of game.
    pub struct Row(settings: &GameSettings, entry: &Entry, trials: u64) {
        /// The board's size.
        board: String = settings.board.to_string() => format::text;
        /// The number of pawns.
        pawns: usize = settings.pawns => format::plain;
        /// The number of knights.
        knights: usize = settings.knights => format::plain;
        /// How the pawns move.
        motion: String = settings.motion.to_string() => format::text;
        /// The search's name.
        search: String = entry.entrant.to_string() => format::text;
        /// The totals of the search.
        #[serde(flatten)]
        totals as Totals: Totals = Totals::new(&entry.figures) => |totals: Totals| totals.cells();
        /// The lower median of the nodes expanded, unless most runs were cut off.
        median_expanded: Option<u64> = entry.median => format::count;
        /// The runs that have yet to be made.
        runs_missing: u64 = trials - entry.figures.runs() => format::count;
        /// The games in which the estimate at the start was above the proved optimum.
        overestimates: Option<u64> = games_above_optimum(entry.figures.estimate) => format::count;
        /// The games that the search won in more turns than the proved optimum.
        longer_routes: Option<u64> = games_above_optimum(entry.figures.length) => format::count;
        /// The file of a game of your own. Only an experiment with `scenarios` has this column.
        #[serde(skip_serializing_if = "Option::is_none")]
        scenario: Option<String> = settings.name().map(str::to_owned) => format::text;
        /// Only after `check`: whether the node counts were printed by your program, and so are not
        /// checked.
        #[serde(skip_serializing_if = "Not::not")]
        expanded_claimed: bool = entry.entrant.claims_nodes() => format::plain;
    }
}

columns! {
    /// A search's place among the others, over the games that every search has played.
    pub struct Ranked(standings: &Standings, rank: usize, search: &Entrant, figures: &Figures) {
        /// The best search has rank 1. Searches that tie share a rank.
        rank: usize = rank => format::plain;
        /// The search's name.
        search: String = search.to_string() => format::text;
        /// The totals of the search.
        #[serde(flatten)]
        totals as Totals: Totals = Totals::new(figures) => |totals: Totals| totals.cells();
        /// As in summary.csv.
        overestimates: Option<u64> = games_above_optimum(figures.estimate) => format::count;
        /// As in summary.csv.
        longer_routes: Option<u64> = games_above_optimum(figures.length) => format::count;
        /// The nodes of this search divided by those of BFS, in the games that both finished.
        nodes_over_bfs: Option<f64> = standings.nodes_over_bfs(search) => format::share;
        /// As in summary.csv.
        #[serde(skip_serializing_if = "Not::not")]
        expanded_claimed: bool = search.claims_nodes() => format::plain;
    }
}

columns! {
    /// The totals of one search over some games.
    pub struct Totals(figures: &Figures) {
        /// The games that the search played.
        runs: u64 = figures.runs() => format::count;
        /// The games that the search won.
        solved: u64 = figures.solved() => format::count;
        /// All other games.
        failures: u64 = figures.runs() - figures.solved() => format::count;
        /// The share of the games that the search won.
        success_rate: Option<f64> = figures.success_rate() => format::share;
        /// The 95% interval of that share.
        interval as [ci_low, ci_high]: Option<Interval> = figures.interval() => format::ends;
        /// The mean nodes expanded in the games won.
        mean_expanded: Option<Mean> = figures.expanded_when_solved.defined() => format::mean;
        /// The mean nodes expanded in all games. A run that was cut off counts its nodes up to the
        /// cutoff.
        capped_mean_expanded: Option<Mean> = figures.expanded() => format::mean;
        /// The mean turns of a win.
        mean_turns: Option<Mean> = figures.turns.defined() => format::mean;
        /// The sum of the turns in the games won, divided by the sum of their optima. Only games
        /// with a proved optimum count.
        turns_over_optimum: Option<f64> = figures.length.ratio() => format::ratio;
        /// The sum of the heuristic's estimates at the start, divided by the sum of the proved
        /// optima.
        estimate_over_optimum: Option<f64> = figures.estimate.ratio() => format::ratio;
        /// The runs that reached the node limit.
        out_of_nodes: u64 = figures.out_of_nodes => format::count;
        /// The runs that reached the memory limit.
        out_of_memory: u64 = figures.out_of_memory => format::count;
        /// The games that the search proved impossible to win.
        exhausted: u64 = figures.exhausted() => format::count;
        /// The most nodes that a run stored.
        max_stored: Option<u64> = figures.most_stored => format::count;
    }
}

columns! {
    /// Two searches, game by game.
    pub struct Pair(pair: Comparison) {
        /// The search that the test is about.
        search: String = pair.first.to_string() => format::text;
        /// The search that it is compared with.
        against: String = pair.second.to_string() => format::text;
        /// A game is a win if `search` needs fewer nodes than `against`, or if only `search`
        /// finishes. `p` is the p-value of the sign test, and `p_holm` is that value after Holm's
        /// correction.
        test as [wins, ties, losses, undecided, p, p_holm]: SignTest = pair.test => sign_test;
    }
}

/// The number of games in which `turns` exceeded the optimum, or `None` if no optimum is known.
fn games_above_optimum(turns: ToOptimum) -> Option<u64> {
    (turns.games() > 0).then_some(turns.above())
}

fn sign_test(test: SignTest) -> Vec<Cell> {
    let mut cells = Vec::from(format::verdicts(test.sample));
    cells.extend([test.p, test.corrected_p].map(format::p_value));
    cells
}
