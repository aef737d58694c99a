//! The searches that play the game, and what they find.

use std::fmt;
use std::str::FromStr;

use super::chase::Chase;
use super::exact;
use super::heuristic::{Estimator, Heuristic};
use super::rules::Position;
use super::search::{Counters, Limits, Outcome};
use super::setup::Game;
use super::solution::Solution;
use super::turn_by_turn::{self, Order};
use crate::input::diagnostic::{self, Diagnostic};

/// A way to find routes for the knights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Search {
    /// The fastest way to a proven optimum. It works capture by capture, not turn by turn.
    #[default]
    Default,
    /// Breadth-first search: optimal.
    Bfs,
    /// Depth-first search: its routes may be far from the shortest.
    Dfs,
    /// A* search: optimal under each heuristic.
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
    pub fn heuristic(self) -> Option<Heuristic> {
        match self {
            Self::AStar(heuristic) => Some(heuristic),
            _ => None,
        }
    }

    /// Whether the routes of a game that it solves are always the shortest.
    pub fn is_optimal(self) -> bool {
        self != Self::Dfs
    }
}

/// Reads `default`, `bfs`, `dfs` or `astar:HEURISTIC`. A* alone uses `priced-path`.
impl FromStr for Search {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let astar = Self::AStar(Heuristic::PricedPath);
        let names = [
            ("default", Self::Default),
            ("bfs", Self::Bfs),
            ("dfs", Self::Dfs),
            ("astar", astar),
        ];
        let (name, heuristic) = text
            .split_once(':')
            .map_or((text, None), |(a, b)| (a, Some(b)));
        let search = match diagnostic::fold_name(name).as_str() {
            "a*" | "a-star" => astar,
            "breadth-first" => Self::Bfs,
            "depth-first" => Self::Dfs,
            _ => diagnostic::choose("search", name, &names).map_err(|diagnostic| match name
                .parse::<Heuristic>(
            ) {
                Ok(heuristic) => {
                    diagnostic.help(format!("that is a heuristic: write `astar:{heuristic}`"))
                }
                Err(_) => diagnostic,
            })?,
        };
        match heuristic {
            None => Ok(search),
            Some(heuristic) if search == astar => heuristic.parse().map(Self::AStar),
            Some(_) => Err(Diagnostic::new(format!(
                "`{search}` takes no heuristic; only `astar` does"
            ))),
        }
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

impl Game {
    /// Searches for routes that capture every pawn. The result is the same on every machine.
    pub fn solve(&self, search: Search, limits: Limits) -> Solution {
        let chase = Chase::new(self);
        match (chase.obstacle(), search) {
            _ if self.pawns.is_empty() => Solution {
                outcome: Outcome::Solved,
                routes: self.knights.iter().map(|&start| vec![start]).collect(),
                lower_bound: 0,
                counters: Counters::default(),
                obstacle: None,
            },
            (None, Search::Default) => exact::solve(&chase, limits),
            (None, Search::Bfs) => turn_by_turn::solve(&chase, Order::Oldest, limits),
            (None, Search::Dfs) => turn_by_turn::solve(&chase, Order::Newest, limits),
            (None, Search::AStar(heuristic)) => {
                let mut estimator = Estimator::new(&chase, heuristic);
                let order = Order::Best(&mut |knights, left| estimator.estimate(knights, left));
                turn_by_turn::solve(&chase, order, limits)
            }
            (obstacle, _) => Solution {
                outcome: Outcome::Exhausted,
                routes: Vec::new(),
                lower_bound: 0,
                counters: Counters::default(),
                obstacle,
            },
        }
    }

    /// Searches for the rest of the routes, from a `position` of this game.
    pub fn solve_from(&self, position: &Position, search: Search, limits: Limits) -> Solution {
        self.resumed(position).solve(search, limits)
    }

    /// What `heuristic` makes of the start, or `None` if it shows that the game cannot be won.
    pub fn estimate(&self, heuristic: Heuristic) -> Option<u32> {
        let chase = Chase::new(self);
        let estimate =
            || Estimator::new(&chase, heuristic).estimate(&chase.starts(), &chase.all_pawns());
        chase.obstacle().is_none().then(estimate)?
    }
}
