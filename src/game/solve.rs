//! The searches that play the game, and what they find.

use std::fmt;
use std::str::FromStr;

use super::chase::Chase;
use super::exact;
use super::heuristic::{Definitions, Estimator, Heuristic};
use super::rules::Position;
use super::search::{Counters, Limits, Outcome};
use super::setup::Game;
use super::solution::{Progress, Solution};
use super::spread::Spread;
use super::trace::TracedNode;
use super::turn_by_turn::{self, ExpansionOrder, Log};
use crate::input::diagnostic::{self, Diagnostic};

/// A way to find routes for the knights.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Search {
    /// The fastest way to a proven optimum. It works capture by capture, not turn by turn.
    #[default]
    Default,
    /// Breadth-first search: optimal.
    Bfs,
    /// Depth-first search: its routes may be far from the shortest.
    Dfs,
    /// A* search: optimal under each built-in heuristic.
    AStar(Heuristic),
}

impl Search {
    /// The searches of the assignment, and A* with the strong bound.
    pub const TURN_BY_TURN: [Self; 6] = [
        Self::Bfs,
        Self::Dfs,
        Self::AStar(Heuristic::Farthest),
        Self::AStar(Heuristic::SpanningTree),
        Self::AStar(Heuristic::Average),
        Self::AStar(Heuristic::PricedPath),
    ];

    /// The heuristic that guides it, if it is A*.
    pub fn heuristic(&self) -> Option<&Heuristic> {
        match self {
            Self::AStar(heuristic) => Some(heuristic),
            _ => None,
        }
    }

    /// Whether a user's heuristic guides it.
    pub fn has_formula(&self) -> bool {
        self.heuristic().and_then(Heuristic::formula).is_some()
    }

    /// Whether the routes of a game that it solves are sure to be the shortest.
    pub fn is_optimal(&self) -> bool {
        *self != Self::Dfs && !self.has_formula()
    }

    /// Reads `default`, `bfs`, `dfs` or `astar:HEURISTIC`. A* alone uses `priced-path`.
    pub fn read(text: &str, definitions: &Definitions) -> Result<Self, Diagnostic> {
        let names = [
            ("default", Self::Default),
            ("bfs", Self::Bfs),
            ("dfs", Self::Dfs),
            ("astar", Self::AStar(Heuristic::PricedPath)),
        ];
        let (name, heuristic) = match text.split_once(':') {
            Some((name, heuristic)) => (name, Some(heuristic)),
            None => (text, None),
        };
        let folded = diagnostic::fold_name(name);
        let usual_name = match folded.as_str() {
            "a*" | "a-star" => "astar",
            "breadth-first" => "bfs",
            "depth-first" => "dfs",
            _ => name,
        };
        let search = diagnostic::choose("search", usual_name, &names).map_err(|why| {
            match definitions.heuristic(name) {
                Ok(heuristic) => {
                    why.help(format!("that is a heuristic: write `astar:{heuristic}`"))
                }
                Err(_) => why,
            }
        })?;
        let Some(heuristic) = heuristic else {
            return Ok(search);
        };
        if search.heuristic().is_none() {
            let message = format!("`{search}` takes no heuristic; only `astar` does");
            return Err(Diagnostic::new(message));
        }
        let span = name.len() + 1..text.len();
        match definitions.heuristic(heuristic) {
            Ok(heuristic) => Ok(Self::AStar(heuristic)),
            Err(why) => Err(why.within(heuristic, text, span)),
        }
    }
}

/// As [`Search::read`], with no definitions.
impl FromStr for Search {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        Self::read(text, &Definitions::default())
    }
}

impl fmt::Display for Search {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Default => out.pad("default"),
            Self::Bfs => out.pad("bfs"),
            Self::Dfs => out.pad("dfs"),
            Self::AStar(heuristic) => out.pad(&format!("astar:{heuristic}")),
        }
    }
}

/// The nodes that the default solver gets to check a route. They take about half a second.
const CHECKING_CUTOFF: u64 = 500_000;

impl Game {
    /// Searches for routes that capture every pawn. The result is the same on every machine.
    ///
    /// A* under a user's heuristic proves no lower bound; [`Game::check`] may supply one.
    pub fn solve(&self, search: Search, limits: Limits) -> Solution {
        self.solve_watched(&search, limits, &Progress::default())
    }

    /// Like [`Game::solve`], and keeps `progress` up to date.
    pub fn solve_watched(&self, search: &Search, limits: Limits, progress: &Progress) -> Solution {
        self.solve_into(search, limits, progress, None)
    }

    /// Like [`Game::solve_watched`], and records how the search spread.
    ///
    /// There is a record only if BFS, DFS or A* expanded a node.
    pub fn solve_recorded(
        &self,
        search: &Search,
        limits: Limits,
        progress: &Progress,
    ) -> (Solution, Option<Spread>) {
        let mut spread = Spread::new(self);
        let solution = self.solve_into(search, limits, progress, Some(Log::Spread(&mut spread)));
        (solution, (!spread.frames.is_empty()).then_some(spread))
    }

    /// Like [`Game::solve`], and calls `listener` for each node that BFS, DFS or A* expands.
    pub fn solve_traced(
        &self,
        search: &Search,
        limits: Limits,
        mut listener: impl FnMut(&TracedNode),
    ) -> Solution {
        self.solve_into(
            search,
            limits,
            &Progress::default(),
            Some(Log::Trace(&mut listener)),
        )
    }

    fn solve_into(
        &self,
        search: &Search,
        limits: Limits,
        progress: &Progress,
        log: Option<Log>,
    ) -> Solution {
        if self.pawns.is_empty() {
            let routes = self.knights.iter().map(|&start| vec![start]).collect();
            return Solution {
                routes,
                ..Solution::empty(Outcome::Solved)
            };
        }
        let chase = Chase::new(self);
        if let obstacle @ Some(_) = chase.obstacle() {
            return Solution {
                obstacle,
                ..Solution::empty(Outcome::Exhausted)
            };
        }
        let proved = |bound| if search.is_optimal() { bound } else { 0 };
        let observe = |counters: Counters, bound: u32| {
            progress.update(|so_far| {
                so_far.counters = counters;
                so_far.lower_bound = proved(bound);
            });
        };
        let run = |order: ExpansionOrder| turn_by_turn::solve(&chase, order, limits, &observe, log);
        let mut solution = match search {
            Search::Default => exact::solve(&chase, limits, progress),
            Search::Bfs => run(ExpansionOrder::Oldest),
            Search::Dfs => run(ExpansionOrder::Newest),
            Search::AStar(heuristic) => {
                let mut estimator = Estimator::new(&chase, heuristic);
                run(ExpansionOrder::Best(&mut |knights, left| {
                    estimator.estimate(knights, left)
                }))
            }
        };
        solution.lower_bound = proved(solution.lower_bound);
        solution
    }

    /// Searches for the rest of the routes, from a `position` of this game.
    pub fn solve_from(&self, position: &Position, search: Search, limits: Limits) -> Solution {
        self.resumed(position).solve(search, limits)
    }

    /// Runs the default solver with a small, fixed cutoff.
    pub fn solve_briefly(&self) -> Solution {
        let limits = Limits {
            cutoff: CHECKING_CUTOFF,
            megabytes: 32,
        };
        self.solve(Search::Default, limits)
    }

    /// The fewest turns that win the game, if [`Game::solve_briefly`] can prove that number.
    ///
    /// Its lower bound must meet either its own routes or the routes of `solution`.
    pub fn check(&self, solution: &Solution) -> Option<u32> {
        let proof = self.solve_briefly();
        let is_met = proof.is_optimal() || solution.turns() == Some(proof.lower_bound);
        is_met.then_some(proof.lower_bound)
    }

    /// The estimate of `heuristic` for the start, or `None` if the game clearly cannot be won.
    pub fn estimate(&self, heuristic: &Heuristic) -> Option<u32> {
        let chase = Chase::new(self);
        if chase.obstacle().is_some() {
            return None;
        }
        let mut estimator = Estimator::new(&chase, heuristic);
        chase.with_set(&chase.all_pawns(), |all| {
            estimator.estimate(&chase.starts(), all)
        })
    }
}
