//! The audit, which checks whether heuristics overestimate in positions after the start of a game.
//!
//! Each position on a shortest route has a known optimum: the turns that are left. These positions
//! are also the ones that matter, because A* misses a shortest route only if its heuristic
//! overestimates somewhere on that route. The work is bounded, and is the same on every machine.

use std::cmp::Reverse;

use super::figures::ToOptimum;
use super::study::Study;
use crate::board::Board;
use crate::game::{Game, Heuristic, Motion, Search, Solution};
use crate::input::setting::distinct;
use crate::seed::Seed;

/// The most games that are replayed.
const MOST_GAMES: usize = 40;

/// The most positions that are taken from one game.
const MOST_POSITIONS: usize = 12;

/// The nodes that the default solver may spend on the sampled games, and again on the small games.
const NODE_BUDGET: u64 = 1_000_000;

/// The most pawns in a small game. Small games give examples that are easy to follow.
const SMALL_GAME_PAWNS: usize = 5;

/// The sides of the boards of the small games.
const SMALL_GAME_SIDES: [u64; 3] = [5, 6, 8];

/// The number of seeds from which small games of each size are dealt.
const SMALL_GAME_SEEDS: u64 = 30;

/// The audits of all heuristics of an experiment.
#[derive(Clone, Debug, Default)]
pub struct Audits {
    /// The number of games that were replayed.
    pub games: usize,
    /// An audit for each A* search, in plan order.
    pub heuristics: Vec<Audit>,
}

/// How one heuristic compares with true optima.
#[derive(Clone, Debug)]
pub struct Audit {
    /// A* with the heuristic.
    pub search: Search,
    /// The heuristic.
    pub heuristic: Heuristic,
    /// The heuristic's estimates in positions along shortest routes, not counting the starts.
    pub on_the_way: ToOptimum,
    /// The smallest position found in which the heuristic overestimates.
    pub example: Option<Overestimate>,
}

/// A position in which a heuristic's estimate exceeds the optimum.
#[derive(Clone, Debug)]
pub struct Overestimate {
    /// The position, as a game of its own.
    pub game: Game,
    /// The shortest routes from the position.
    pub solution: Solution,
    /// The heuristic's estimate.
    pub estimate: u32,
}

/// A game, with routes that are proved to be shortest.
type SolvedGame = (Game, Solution);

/// The rest of a game and of its `solution`, after each turn but the last.
fn later_positions(game: &Game, solution: &Solution) -> Vec<SolvedGame> {
    let mut positions = Vec::new();
    for position in game.replay(&solution.routes).skip(1) {
        if position.is_won() {
            continue;
        }
        let mut rest = solution.clone();
        for route in &mut rest.routes {
            route.drain(..position.turn as usize);
        }
        rest.lower_bound -= position.turn;
        positions.push((game.resumed(&position), rest));
    }
    positions
}

/// The first of `positions` in which `heuristic` overestimates.
fn first_overestimate(heuristic: &Heuristic, positions: &[SolvedGame]) -> Option<Overestimate> {
    for (game, solution) in positions {
        if let Some(estimate) = game.estimate(heuristic)
            && estimate > solution.lower_bound
        {
            return Some(Overestimate {
                game: game.clone(),
                solution: solution.clone(),
                estimate,
            });
        }
    }
    None
}

/// Solves `games` in turn until [`NODE_BUDGET`] is spent, and keeps those whose optimum is proved.
fn solve_within_budget(games: Vec<Game>) -> Vec<SolvedGame> {
    let mut solved = Vec::new();
    let mut nodes = 0;
    for game in games {
        let solution = game.solve_briefly();
        nodes += solution.counters.expanded;
        if solution.is_optimal() {
            solved.push((game, solution));
        }
        if nodes > NODE_BUDGET {
            break;
        }
    }
    solved
}

/// At most `most` evenly spaced indices below `count`. For example, 2 of 10 are 2 and 7.
fn evenly_spaced(count: usize, most: usize) -> impl Iterator<Item = usize> {
    let chosen = count.min(most);
    (0..chosen).map(move |index| (2 * index + 1) * count / (2 * chosen))
}

impl Study {
    /// Audits every heuristic on the same sample of the games.
    pub fn audit(&self) -> Audits {
        let searches = self.searches();
        if searches.iter().all(|search| search.heuristic().is_none()) {
            return Audits::default();
        }
        let games = solve_within_budget(self.sample());
        let mut positions = Vec::new();
        for (game, solution) in &games {
            let later = later_positions(game, solution);
            for index in evenly_spaced(later.len(), MOST_POSITIONS) {
                positions.push(later[index].clone());
            }
        }

        // Only a user's formula can overestimate. Its example should be as small as possible.
        let mut examples = Vec::new();
        if searches.iter().any(Search::has_formula) {
            examples = solve_within_budget(self.small_games());
            examples.extend_from_slice(&games);
            examples.extend_from_slice(&positions);
            examples.sort_by_key(|(game, _)| (game.pawns().len(), game.board().area()));
        }

        let mut audits = Vec::new();
        for search in searches {
            let Some(heuristic) = search.heuristic() else {
                continue;
            };
            let mut on_the_way = ToOptimum::default();
            for (game, solution) in &positions {
                on_the_way.add(game.estimate(heuristic), solution.turns());
            }
            audits.push(Audit {
                search: search.clone(),
                heuristic: heuristic.clone(),
                on_the_way,
                example: heuristic
                    .formula()
                    .and_then(|_| first_overestimate(heuristic, &examples)),
            });
        }
        Audits {
            games: games.len(),
            heuristics: audits,
        }
    }

    /// One of the games, with its shortest routes, for a picture.
    ///
    /// Fleeing pawns are preferred, and then more knights. After that, the game should be close to
    /// 8 pawns on 14x14, which is as much as a small picture can show.
    pub fn example(&self) -> Option<(Game, Solution)> {
        let series = (0..self.rows.len()).max_by_key(|&series| {
            let settings = &self.rows[series].lineup;
            let side = settings.board.rows().max(settings.board.cols());
            (
                settings.motion == Motion::Flee,
                settings.knights.min(3),
                Reverse((side.abs_diff(14), settings.pawns.abs_diff(8))),
            )
        })?;
        solve_within_budget(vec![self.deal(series, 1)]).pop()
    }

    /// Games from all over the experiment. Those with the fewest pawns come first.
    fn sample(&self) -> Vec<Game> {
        let mut games = Vec::new();
        for index in evenly_spaced(self.games() as usize, MOST_GAMES) {
            // Turn the index among all games into an index within one series.
            let mut index = index as u64;
            let mut series = 0;
            while index >= self.rows[series].games {
                index -= self.rows[series].games;
                series += 1;
            }
            games.push(self.deal(series, index as u32 + 1));
        }
        games.sort_by_key(|game| game.pawns().len());
        games
    }

    /// Small games with the experiment's motions and its fewest knights, the smallest first.
    ///
    /// Half of the games are crowded, so that one move can capture many pawns. A random deal
    /// seldom allows that.
    fn small_games(&self) -> Vec<Game> {
        let kinds = &self.protocol.lineups;
        let motions = distinct(kinds.iter().map(|kind| kind.motion).collect());
        let knights = kinds.iter().map(|kind| kind.knights).min().unwrap_or(1);
        let mut games = Vec::new();
        for pawns in 1..=SMALL_GAME_PAWNS {
            for side in SMALL_GAME_SIDES {
                let board = Board::rectangle(side, side).expect("it is small");
                for &motion in &motions {
                    for seed in (0..SMALL_GAME_SEEDS).map(Seed::new) {
                        games.extend(Game::random(&board, knights, pawns, motion, seed));
                        games.extend(Game::crowded(&board, knights, pawns, motion, seed));
                    }
                }
            }
        }
        games
    }
}
