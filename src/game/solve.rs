//! The searches that play the game, and what they find.

use std::fmt;
use std::str::FromStr;

use super::bounds::Bounds;
use super::chase::Chase;
use super::space::{Layout, MAX_WORDS, Turns};
use super::{Game, Heuristic, Obstacle, Position, optimum};
use crate::board::Square;
use crate::game::search::{self, Counters, Limits, Outcome};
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

/// What a search made of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// How the search ended. [`Outcome::Exhausted`] means that the game cannot be won.
    pub outcome: Outcome,
    /// For each knight its squares, the start included. Empty if no way to win was found.
    ///
    /// At a cutoff, only [`Search::Default`] has routes: the best that it found.
    pub routes: Vec<Vec<Square>>,
    /// The search has proved that no routes win in fewer turns.
    pub lower_bound: u32,
    /// The work done.
    pub counters: Counters,
    /// Why the game cannot be won, if that was plain without searching.
    pub obstacle: Option<Obstacle>,
}

impl Solution {
    /// The turns that the routes take, if there are any.
    pub fn turns(&self) -> Option<u32> {
        Some(self.routes.first()?.len() as u32 - 1)
    }

    /// Whether the routes are proved to be the shortest.
    pub fn is_optimal(&self) -> bool {
        self.turns() == Some(self.lower_bound)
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
            (None, Search::Default) => optimum::solve(&chase, limits),
            (None, _) => turn_by_turn(&chase, search, limits),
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
            || Bounds::new(&chase).estimate(heuristic, &chase.starts(), &chase.all_pawns());
        chase.obstacle().is_none().then(estimate)?
    }
}

/// Runs `search` on states of the smallest size that fits the game.
pub(super) fn turn_by_turn(chase: &Chase, search: Search, limits: Limits) -> Solution {
    let layout = Layout::new(chase);
    let run = match layout.words() {
        ..=1 => run::<1>,
        2 => run::<2>,
        3..=4 => run::<4>,
        _ => run::<MAX_WORDS>,
    };
    run(chase, layout, search, limits)
}

fn run<const WORDS: usize>(
    chase: &Chase,
    layout: Layout,
    search: Search,
    limits: Limits,
) -> Solution {
    let space = Turns::<WORDS>::new(chase, layout);
    let found = match search {
        Search::Default => unreachable!("the default search does not go turn by turn"),
        Search::Bfs => search::breadth_first(&space, limits),
        Search::Dfs => search::depth_first(&space, limits),
        Search::AStar(heuristic) => {
            let (mut bounds, mut knights, mut left) = (Bounds::new(chase), Vec::new(), Vec::new());
            let estimate = |state: &[u64; WORDS]| {
                knights.clear();
                knights.extend(space.knights(state));
                space.list_pawns(state, &mut left);
                bounds.estimate(heuristic, &knights, &left)
            };
            search::astar(&space, estimate, limits)
        }
    };
    let knights = if found.path.is_empty() {
        0
    } else {
        chase.game.knights.len()
    };
    let mut routes = vec![Vec::with_capacity(found.path.len()); knights];
    for state in &found.path {
        for (route, landing) in routes.iter_mut().zip(space.knights(state)) {
            route.push(landing.square);
        }
    }
    Solution {
        outcome: found.outcome,
        routes,
        lower_bound: found.lower_bound,
        counters: found.counters,
        obstacle: None,
    }
}
