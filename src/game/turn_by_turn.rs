//! Runs BFS, DFS or A* on the game's state space, and reads the routes off the path.

use super::chase::{Chase, Landing, PawnSet};
use super::search::{self, Counters, Found, Limits, StateSpace};
use super::solution::Solution;
use super::space::{Layout, MAX_WORDS, Turns};
use super::spread::{Recorder, Spread};

/// The turns that some knights need to capture the pawns left, or `None` if they never can.
pub type Estimate<'a> = dyn FnMut(&[Landing], PawnSet) -> Option<u32> + 'a;

/// Which waiting node is expanded next.
pub enum Order<'a> {
    Oldest,
    Newest,
    Best(&'a mut Estimate<'a>),
}

/// Searches states of the smallest size that fits the game. `observe` hears of the work and the bound.
///
/// The search is recorded in `spread`, if there is one.
pub fn solve(
    chase: &Chase,
    order: Order,
    limits: Limits,
    observe: &dyn Fn(Counters, u32),
    spread: Option<&mut Spread>,
) -> Solution {
    let layout = Layout::new(chase);
    let run = match layout.words() {
        ..=1 => run::<1>,
        2 => run::<2>,
        3..=4 => run::<4>,
        _ => run::<MAX_WORDS>,
    };
    run(chase, layout, order, limits, observe, spread)
}

fn run<const WORDS: usize>(
    chase: &Chase,
    layout: Layout,
    order: Order,
    limits: Limits,
    observe: &dyn Fn(Counters, u32),
    spread: Option<&mut Spread>,
) -> Solution {
    let space = Turns::<WORDS>::new(chase, layout, observe);
    let found = match spread {
        Some(spread) => find(
            chase,
            &space,
            &Recorder::new(chase, &space, spread),
            order,
            limits,
        ),
        None => find(chase, &space, &space, order, limits),
    };
    let mut routes = Vec::new();
    for state in &found.path {
        routes.resize(chase.game.knights.len(), Vec::new());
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

/// Searches `space`, whose states are those of `turns`.
fn find<const WORDS: usize>(
    chase: &Chase,
    turns: &Turns<WORDS>,
    space: &impl StateSpace<State = [u64; WORDS]>,
    order: Order,
    limits: Limits,
) -> Found<[u64; WORDS]> {
    match order {
        Order::Oldest => search::breadth_first(space, limits),
        Order::Newest => search::depth_first(space, limits),
        Order::Best(estimate) => {
            let mut knights = chase.starts();
            let estimate = |state: &[u64; WORDS]| {
                for (knight, landing) in knights.iter_mut().zip(turns.knights(state)) {
                    *knight = landing;
                }
                turns.with_pawns(state, |left| estimate(&knights, left))
            };
            search::astar(space, estimate, limits)
        }
    }
}
