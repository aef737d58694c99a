//! Runs BFS, DFS or A* on the game's state space, and reads the routes off the path.

use std::cell::RefCell;

use super::chase::{Chase, Landing, PawnSet};
use super::layout::{Layout, MAX_WORDS};
use super::search::{self, Counters, Limits};
use super::solution::Solution;
use super::space::{Follower, GameSpace, Listeners};
use super::spread::{Recorder, Spread};
use super::trace::{TracedNode, Tracer};

/// The turns that some knights need to capture the pawns left, or `None` if they never can.
pub type Estimate<'a> = dyn FnMut(&[Landing], PawnSet) -> Option<u32> + 'a;

/// Which waiting node is expanded next.
pub enum ExpansionOrder<'a> {
    /// Breadth-first search.
    Oldest,
    /// Depth-first search.
    Newest,
    /// A*, with this heuristic.
    Best(&'a mut Estimate<'a>),
}

/// Where a search logs its nodes.
pub enum Log<'a> {
    Spread(&'a mut Spread),
    Trace(&'a mut dyn FnMut(&TracedNode)),
}

/// Runs a search, on states with the fewest words that fit the game.
///
/// `observe` is called now and then with the work and the lower bound.
pub fn solve(
    chase: &Chase,
    order: ExpansionOrder,
    limits: Limits,
    observe: &dyn Fn(Counters, u32),
    log: Option<Log>,
) -> Solution {
    let layout = Layout::new(chase);
    let run = match layout.words() {
        ..=1 => run::<1>,
        2 => run::<2>,
        3..=4 => run::<4>,
        _ => run::<MAX_WORDS>,
    };
    let follower = log.map(|log| match log {
        Log::Spread(spread) => Follower::Recorder(Recorder::new(chase, spread)),
        Log::Trace(listener) => Follower::Tracer(Tracer::new(listener)),
    });
    let follower = follower.map(RefCell::new);
    run(
        chase,
        layout,
        order,
        limits,
        Listeners { observe, follower },
    )
}

fn run<'a, const WORDS: usize>(
    chase: &'a Chase,
    layout: Layout,
    order: ExpansionOrder,
    limits: Limits,
    listeners: Listeners<'a>,
) -> Solution {
    let space = GameSpace::<WORDS>::new(chase, layout, listeners);
    let found = match order {
        ExpansionOrder::Oldest => search::breadth_first(&space, limits),
        ExpansionOrder::Newest => search::depth_first(&space, limits),
        ExpansionOrder::Best(estimate) => {
            let mut knights = chase.starts();
            let estimate = |state: &[u64; WORDS]| {
                for (knight, landing) in knights.iter_mut().zip(space.knights(state)) {
                    *knight = landing;
                }
                space.with_pawns(state, |left| estimate(&knights, left))
            };
            search::astar(&space, estimate, limits)
        }
    };
    Solution {
        outcome: found.outcome,
        routes: space.routes(&found.path),
        lower_bound: found.lower_bound,
        counters: found.counters,
        obstacle: None,
    }
}
