//! Each function of the language, held against a plain computation on whole positions.

use std::collections::HashMap;

use super::*;
use crate::board::{Board, Square};
use crate::game::chase::{Chase, Landing, PawnNumber};
use crate::game::search::Limits;
use crate::game::{Game, Motion, Position, Search};
use crate::input::setting::{self, Settings};
use crate::seed::Seed;

fn games(count: u64, most_pawns: usize) -> impl Iterator<Item = Game> {
    (0..count).map(move |seed| {
        let mut stream = Seed::new(seed).stream();
        let [rows, cols] = [(); 2].map(|()| 4 + stream.below(5) as u64);
        let board = Board::rectangle(rows, cols).unwrap();
        let knights = 1 + stream.below(2);
        let pawns = 1 + stream.below(most_pawns);
        let motion = stream.choose(&Motion::ALL).1;
        Game::random(&board, knights, pawns, motion, Seed::new(seed)).unwrap()
    })
}

/// The positions of a random walk, for as long as pawns are left.
fn walk(game: &Game) -> Vec<Position> {
    let mut stream = Seed::new(1).stream();
    let mut positions = vec![game.start()];
    for _ in 0..16 {
        let last = positions.last().unwrap();
        let step = |&from: &Square| *stream.choose(&game.moves(from).collect::<Vec<_>>());
        let landings: Vec<Square> = last.knights.iter().map(step).collect();
        let next = game.play(last, &landings).ok();
        positions.extend(next.filter(|next| !next.is_won()));
    }
    positions
}

fn landings(position: &Position) -> Vec<Landing> {
    let turn = position.turn;
    let landing = |&square| Landing { turn, square };
    position.knights.iter().map(landing).collect()
}

fn pawns_left(position: &Position) -> Vec<PawnNumber> {
    position.pawns_left().map(|(pawn, _)| pawn as u16).collect()
}

pub fn estimate(estimator: &mut Estimator, chase: &Chase, position: &Position) -> Option<u32> {
    let knights = landings(position);
    chase.with_set(&pawns_left(position), |left| {
        estimator.estimate(&knights, left)
    })
}

fn leaps(game: &Game, from: Square, to: Square) -> f64 {
    let mut moves = HashMap::from([(from, 0.0)]);
    let mut queue = std::collections::VecDeque::from([from]);
    while !moves.contains_key(&to) {
        let square = queue.pop_front().unwrap();
        for next in game.moves(square) {
            if !moves.contains_key(&next) {
                moves.insert(next, moves[&square] + 1.0);
                queue.push_back(next);
            }
        }
    }
    moves[&to]
}

fn plain_distance(text: &str, game: &Game, from: Square, to: Square) -> f64 {
    let rows = f64::from(from.row.abs_diff(to.row));
    let cols = f64::from(from.col.abs_diff(to.col));
    match text {
        "leaps" => leaps(game, from, to),
        "manhattan" => rows + cols,
        "euclidean" => (rows * rows + cols * cols).sqrt(),
        "chebyshev" => rows.max(cols),
        "20 - manhattan + chebyshev / 4" => 20.0 - (rows + cols) + rows.max(cols) / 4.0,
        _ => unreachable!(),
    }
}

fn plain_value(function: &str, distance: &str, game: &Game, position: &Position) -> f64 {
    let squares = |(pawn, at): (usize, Square)| match game.motion() {
        Motion::Alternate => vec![at, game.pawn_step(pawn, at)],
        Motion::Flee | Motion::Still => vec![at],
    };
    let pawns: Vec<Vec<Square>> = position.pawns_left().map(squares).collect();
    let between = |some: &[Square], others: &[Square]| {
        let from = |&from| {
            others
                .iter()
                .map(move |&to| plain_distance(distance, game, from, to))
        };
        some.iter().flat_map(from).fold(f64::MAX, f64::min)
    };
    let reach = pawns.iter().map(|pawn| between(&position.knights, pawn));
    match function {
        "nearest" => reach.fold(f64::MAX, f64::min),
        "farthest" => reach.fold(f64::MIN, f64::max),
        "sum" => reach.sum(),
        _ => kruskal(&pawns, |a, b| between(a, b)).iter().sum(),
    }
}

/// The weights of the edges of a minimum spanning tree, lightest first.
fn kruskal<T>(pawns: &[T], weight: impl Fn(&T, &T) -> f64) -> Vec<f64> {
    let pairs = (0..pawns.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
    let mut edges = Vec::from_iter(pairs.map(|(a, b)| (weight(&pawns[a], &pawns[b]), a, b)));
    edges.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut trees: Vec<usize> = (0..pawns.len()).collect();
    edges.retain(|&(_, one, other)| {
        let (kept, merged) = (trees[one], trees[other]);
        for tree in trees.iter_mut().filter(|tree| **tree == merged) {
            *tree = kept;
        }
        kept != merged
    });
    edges.iter().map(|edge| edge.0).collect()
}

/// The bounds `farthest` and `spanning-tree`, with nothing remembered.
fn plain_bounds(chase: &Chase, position: &Position) -> [u32; 2] {
    let knights = landings(position);
    let mut pawns = pawns_left(position);
    let soonest = |&pawn| knights.iter().map(|&from| chase.soonest(from, pawn)).min();
    let farthest = pawns.iter().filter_map(soonest).max();
    if chase.game.motion() == Motion::Flee {
        pawns.sort_by_key(|&pawn| (chase.track(pawn).rest, chase.track(pawn).flight_turns()));
        pawns.dedup_by_key(|pawn| chase.track(*pawn).rest);
    }
    let nearest = |&from| pawns.iter().map(|&pawn| chase.soonest(from, pawn)).min();
    let mut walks = Vec::from_iter(knights.iter().filter_map(nearest));
    walks.sort_unstable();
    let tree = kruskal(&pawns, |&a, &b| chase.gap([a, b], position.turn).into());
    let share = |hunters: usize| {
        let forest: f64 = tree.iter().rev().skip(hunters - 1).sum();
        (walks[..hunters].iter().sum::<u32>() + forest as u32).div_ceil(hunters as u32)
    };
    [farthest, (1..=walks.len()).map(share).min()].map(Option::unwrap)
}

#[test]
fn each_function_equals_a_plain_computation() {
    let distances = [
        "leaps",
        "manhattan",
        "euclidean",
        "chebyshev",
        "20 - manhattan + chebyshev / 4",
    ];
    for game in games(24, 6) {
        let chase = Chase::new(&game);
        for function in ["nearest", "farthest", "sum", "tree"] {
            for distance in distances {
                let text = format!("average(200 * {function}({distance}), pawns)");
                let mut estimator = Estimator::new(&chase, &text.parse().unwrap());
                for position in walk(&game) {
                    let value = plain_value(function, distance, &game, &position);
                    let value = 100.0 * value + position.pawns_left().count() as f64 / 2.0;
                    let expected = (value - 1e-9).ceil() as u32;
                    let found = estimate(&mut estimator, &chase, &position);
                    assert_eq!(found, Some(expected), "{text} {position:?}\n{game}");
                }
            }
        }
    }
}

#[test]
fn the_cached_bounds_equal_the_plain_ones() {
    let board = Board::rectangle(12, 12).unwrap();
    let many = Game::random(&board, 3, 70, Motion::Alternate, Seed::new(1)).unwrap();
    for game in games(60, 12).chain([many]) {
        let chase = Chase::new(&game);
        let texts = [
            "farthest",
            "spanning-tree",
            "average",
            "average(Spanning-Tree, farthest)",
        ];
        let mut estimators = texts.map(|text| Estimator::new(&chase, &text.parse().unwrap()));
        for position in walk(&game) {
            let [farthest, tree] = plain_bounds(&chase, &position);
            let mean = (farthest + tree).div_ceil(2);
            for (estimator, plain) in estimators.iter_mut().zip([farthest, tree, mean, mean]) {
                assert_eq!(
                    estimate(estimator, &chase, &position),
                    Some(plain),
                    "{game}"
                );
            }
        }
    }
}

#[test]
fn only_a_shortest_route_is_ever_called_optimal() {
    let texts = [
        "sum(manhattan)",
        "1e6 * pawns",
        "-pawns",
        "0 / 0",
        "1 / 0",
        "9 / nearest(leaps)",
        "tree(euclidean)",
    ];
    let mut longer = 0;
    for game in games(30, 4) {
        let fewest = game.solve(Search::Bfs, Limits::default()).turns();
        for text in texts {
            let solution = game.solve(Search::AStar(text.parse().unwrap()), Limits::default());
            assert!(game.replay(&solution.routes).last().unwrap().is_won());
            assert_eq!((solution.lower_bound, solution.is_optimal()), (0, false));
            assert_eq!(game.check(&solution), fewest, "{text}\n{game}");
            longer += usize::from(solution.turns() > fewest);
        }
    }
    assert!(longer > 20, "{longer}");
}

fn define(text: &str) -> Result<Definitions, String> {
    let document = setting::parse(text).unwrap();
    Definitions::read(&Settings::of_document(&document, text).unwrap())
        .map_err(|why| why.to_string())
}

#[test]
fn definitions_may_come_in_any_order_and_are_rounded_once() {
    let names =
        define("both = 'average(my-near, sum)'\nmy-near = '4 / 3'\nsum = '0.1 * 25'").unwrap();
    let [both, near, sum] = ["both", "My_Near", "sum"].map(|name| names.heuristic(name).unwrap());
    let [one, other] = both.halves().unwrap();
    assert!(one.means(&near) && other.means(&sum) && near.halves().is_none());
    let game = games(1, 3).next().unwrap();
    assert_eq!(
        [both, near, sum].map(|h| game.estimate(&h)),
        [2, 2, 3].map(Some)
    );
    assert_eq!(game.estimate(&"0.1 * 3 * 10".parse().unwrap()), Some(3));
}

#[test]
fn a_bad_definition_is_refused_with_its_cause() {
    let doubling: String = (0..20)
        .map(|n| format!("h{} = 'h{n} + h{n}'\n", n + 1))
        .collect();
    for (text, said) in [
        ("a = 'b'\nb = 'c + 1'\nc = 'b'", "in terms of itself"),
        ("a = 'a'", "`a` is defined in terms of itself"),
        ("average = '1'", "is taken"),
        ("a = '1'\nA = '2'", "is taken"),
        ("'my rule' = '1'", "cannot name"),
        ("a = 'manhattan / 3'", "`nearest(manhattan)`"),
        ("a = 'nearest'", "needs a distance"),
        ("a = 'nearest(manhatan)'", "did you mean `manhattan`?"),
        ("a = 'nearest(pawns)'", "unknown name `pawns`"),
        ("a = 'average(1, 2, 3)'", "two values"),
        ("a = 'pawns, 2'", "one expression"),
        (&format!("h0 = 'pawns'\n{doubling}"), "limit"),
    ] {
        let message = define(text).unwrap_err();
        assert!(message.contains(said), "{text}: {message}");
    }
}
