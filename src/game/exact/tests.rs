//! The exact methods alone. In a whole solver, local search would cover for a route that they miss.

use super::branch_and_cut::BranchAndCut;
use super::budget::Budget;
use super::deadline::{Deadline, Verdict};
use super::effort::Effort;
use super::graph::Graph;
use super::*;
use crate::board::Board;
use crate::game::chase::Chase;
use crate::game::search::{Counters, Limits};
use crate::game::{Game, Heuristic, Motion, Search};
use crate::seed::Seed;

fn games(knights: usize, pawns: usize, motion: Motion, count: u64) -> impl Iterator<Item = Game> {
    (0..count).map(move |seed| {
        let side = [8, 15, 40][seed as usize % 3];
        let board = Board::rectangle(side, side).unwrap();
        Game::random(&board, knights, pawns, motion, Seed::new(seed)).unwrap()
    })
}

/// Checks that `decide` refuses one turn fewer than the optimum that `search` finds, and meets it.
fn check(game: &Game, search: Search, mut decide: impl FnMut(Deadline, &Budget) -> Verdict) {
    let fewest = game.solve(search, Limits::default()).turns().unwrap();
    for (turns, is_least) in [(fewest - 1, false), (fewest, true), (fewest + 1, false)] {
        match decide(Deadline { turns, is_least }, &Budget::new(u64::MAX)) {
            Verdict::Possible(itinerary) => {
                assert!((fewest..=turns).contains(&itinerary.turns()), "{game}")
            }
            Verdict::Impossible => assert!(turns < fewest, "{game}"),
            Verdict::Undecided(_) => panic!("{game}"),
        }
    }
}

#[test]
fn branching_meets_exactly_the_deadlines_that_can_be_met() {
    let plain = Search::AStar(Heuristic::SpanningTree);
    for (pawns, motion, search) in [
        (13, Motion::Alternate, plain.clone()),
        (12, Motion::Still, plain),
        (40, Motion::Alternate, Search::Default),
    ] {
        for game in games(1, pawns, motion, 24) {
            let chase = Chase::new(&game);
            let graph = Graph::new(&chase, &chase.starts(), &chase.all_pawns());
            for effort in [Effort::LIGHT, Effort::HEAVY] {
                let mut branching =
                    BranchAndCut::new(&chase, &graph, effort, &Budget::new(u64::MAX));
                check(&game, search.clone(), |deadline, budget| {
                    branching.within(deadline, budget, &mut Counters::default())
                });
            }
        }
    }
}

#[test]
fn a_relay_meets_exactly_the_deadlines_that_can_be_met() {
    let plain = Search::AStar(Heuristic::SpanningTree);
    let lone = games(1, 8, Motion::Flee, 12);
    for game in lone
        .chain(games(2, 11, Motion::Alternate, 2))
        .chain(games(2, 6, Motion::Flee, 2))
    {
        let chase = Chase::new(&game);
        let mut relay = relay::Relay::new(&chase, PricedPath::new(&chase));
        check(&game, plain.clone(), |deadline, budget| {
            relay.within(
                deadline.turns,
                Limits::default(),
                budget,
                &mut Counters::default(),
            )
        });
    }
}
