//! Every answer against the plain enumeration of all paths, and against published counts.

mod ranges;
mod symmetry;

pub(super) use symmetry::random_symmetric_question;

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::*;
use crate::board::{Board, Piece, Symmetry, SymmetryKind};
use crate::seed::{Seed, Stream};
use crate::tour::construct::{self, Failure, Goal, Reasonable, Route};
use crate::tour::{Outcome, Run, Search, Setup};

fn resources() -> Resources<'static> {
    Resources::with_memory(500)
}

fn count(graph: &MoveGraph, constraints: &Constraints) -> Count {
    tours(graph, constraints, &resources()).unwrap()
}

fn sampler(graph: &MoveGraph, constraints: &Constraints) -> Option<Sampler> {
    Sampler::new(graph, constraints, &resources()).unwrap()
}

fn chance(graph: &MoveGraph, heuristic: &str, constraints: &Constraints) -> f64 {
    let heuristic = heuristic.parse().unwrap();
    let greedy = Greedy::new(graph, &heuristic).unwrap();
    greedy.chance(constraints, &resources()).unwrap()
}

fn knight(size: &str) -> MoveGraph {
    MoveGraph::new(size.parse().unwrap(), Piece::knight())
}

fn closed(closed: bool) -> Constraints {
    Constraints {
        closed,
        ..Constraints::default()
    }
}

/// The plain twin: visits `path` and every path that goes on from it.
fn enumerate(graph: &MoveGraph, path: &mut Vec<Square>, visit: &mut impl FnMut(&[Square])) {
    let next = match path.last() {
        Some(&last) => {
            visit(path);
            Vec::from_iter(graph.neighbours(last))
        }
        None => Vec::from_iter(graph.board().squares()),
    };
    for square in next {
        if !path.contains(&square) {
            path.push(square);
            enumerate(graph, path, visit);
            path.pop();
        }
    }
}

fn meets(graph: &MoveGraph, constraints: &Constraints, path: &[Square]) -> bool {
    let (first, last) = (path[0], path[path.len() - 1]);
    path.len() == graph.board().square_count()
        && path.starts_with(&constraints.prefix)
        && constraints.end.is_none_or(|end| end == last)
        && (!constraints.closed || (path.len() > 2 && graph.joins(first, last)))
}

/// The tours, in order. A cycle without a start or an end is taken from the first square.
fn plain_tours(graph: &MoveGraph, constraints: &Constraints) -> Vec<Vec<Square>> {
    let (mut path, mut tours) = (constraints.prefix.clone(), Vec::new());
    if constraints.closed && constraints.is_reversible() {
        path.extend(graph.board().squares().next());
    }
    enumerate(graph, &mut path, &mut |path| {
        tours.extend(meets(graph, constraints, path).then(|| path.to_vec()));
    });
    tours.sort();
    tours
}

fn listed(graph: &MoveGraph, constraints: &Constraints, patience: u64) -> Vec<Vec<Square>> {
    let mut tours = Vec::new();
    let ended = list::list_with_patience(graph, constraints, patience, |tour| {
        tours.push(tour.to_vec());
        ControlFlow::<()>::Continue(())
    });
    assert_eq!(ended, ControlFlow::Continue(()));
    tours.sort();
    tours
}

/// A small shape with a piece, and constraints of any kind.
pub(super) fn random_question(stream: &mut Stream) -> (MoveGraph, Constraints) {
    let (piece, most) = *stream.choose(&[
        ("knight", 16),
        ("0,1", 16),
        ("0,1+1,1", 7),
        ("1,2+0,1", 8),
        ("1,1+0,2", 12),
        ("1,2+1,1", 9),
    ]);
    let (rows, cols) = (2 + stream.below(3), 3 + stream.below(3));
    let holes = (rows * cols)
        .saturating_sub(most)
        .max(stream.below(4).pow(2) / 2 + usize::from(stream.below(20) == 0));
    let mut is_hole = Vec::from_iter((0..rows * cols).map(|place| place < holes));
    stream.shuffle(&mut is_hole);
    let rectangle = Board::rectangle(rows as u64, cols as u64).unwrap();
    let board = rectangle.with_holes("shape", is_hole);
    let graph = MoveGraph::new(board, piece.parse().unwrap());
    let constraints = random_constraints(&graph, stream);
    (graph, constraints)
}

fn random_constraints(graph: &MoveGraph, stream: &mut Stream) -> Constraints {
    let squares = Vec::from_iter(graph.board().squares());
    let mut prefix = Vec::new();
    for _ in 0..*stream.choose(&[0, 0, 0, 1, 1, 2, 3, 20]) {
        let mut next = squares.clone();
        next.retain(|square| {
            !prefix.contains(square) && prefix.last().is_none_or(|&last| graph.joins(last, *square))
        });
        stream.shuffle(&mut next);
        prefix.extend(next.first());
    }
    Constraints {
        prefix,
        end: (stream.below(3) == 0).then(|| *stream.choose(&squares)),
        closed: stream.below(3) == 0,
    }
}

#[test]
fn counts_lists_samples_and_single_tours_agree_with_plain_enumeration() {
    let (mut stream, mut with_tours) = (Seed::new(1).stream(), 0);
    for _ in 0..1_200 {
        let (graph, constraints) = random_question(&mut stream);
        let (all, case) = (plain_tours(&graph, &constraints), (&graph, &constraints));
        with_tours += usize::from(!all.is_empty());
        let count = count(&graph, &constraints);
        assert_eq!(count.directed, all.len().into(), "{case:?}");
        let halved = (constraints.is_reversible()).then(|| all.len().div_ceil(2).into());
        assert_eq!(count.undirected, halved, "{case:?}");
        for patience in [2, u64::MAX] {
            assert_eq!(listed(&graph, &constraints, patience), all, "{case:?}");
        }

        let sampler = sampler(&graph, &constraints);
        assert_eq!(sampler.is_none(), all.is_empty(), "{case:?}");
        for tour in sampler.iter().flat_map(|own| own.draw(4, Seed::new(2))) {
            assert!(all.contains(&tour), "{case:?}");
        }
        match construct::complete(&graph, &constraints, Goal::DEFAULT_CUTOFF) {
            Ok(tour) => assert!(
                meets(&graph, &constraints, &Vec::from_iter(tour.squares())),
                "{case:?}"
            ),
            Err(failure) => assert!(all.is_empty() && failure != Failure::Cutoff, "{case:?}"),
        }
    }
    assert!(with_tours > 200, "{with_tours}");
}

#[test]
fn the_sweep_finds_no_tour_by_itself_where_there_is_none() {
    let mut stream = Seed::new(3).stream();
    for _ in 0..600 {
        let (graph, constraints) = random_question(&mut stream);
        if obstacle(&graph, &constraints).is_some()
            && let Some(cycles) = Graph::of_tours(&graph, &constraints)
        {
            let mut sweep = Sweep::of(&cycles, Keep::Last, &resources()).unwrap();
            let count = sweep.count(&resources());
            assert_eq!(count, Ok(BigUint::ZERO), "{graph:?} {constraints:?}");
        }
    }
}

#[test]
fn trees_and_counts_by_start_agree_with_plain_enumeration() {
    let mut stream = Seed::new(4).stream();
    for _ in 0..300 {
        let (graph, mut constraints) = random_question(&mut stream);
        let mut paths = 0u64;
        enumerate(&graph, &mut constraints.prefix.clone(), &mut |_| paths += 1);
        let calls = calls(&graph, &constraints.prefix, &resources());
        assert_eq!(calls, Ok(paths.into()), "{graph:?} {constraints:?}");
        let counts = by_start(&graph, &constraints, &resources()).unwrap();
        for start in graph.board().squares() {
            constraints.prefix = vec![start];
            let expected = plain_tours(&graph, &constraints).len().into();
            let found = &counts[graph.board().index(start)];
            assert_eq!(*found, expected, "{graph:?} {constraints:?}");
        }
    }
}

#[test]
fn a_square_with_more_edges_than_a_step_holds_is_counted() {
    // Every square is a move from every other, so every order of them is a tour.
    let piece = "0,1+0,2+0,3+0,4+0,5+0,6+0,7+0,8".parse().unwrap();
    let line = MoveGraph::new("1x9".parse().unwrap(), piece);
    assert_eq!(count(&line, &closed(false)).directed, 362_880u32.into());
    let piece = "0,1+0,2+1,1+1,2+2,2".parse().unwrap();
    let block = MoveGraph::new("3x4".parse().unwrap(), piece);
    // The outer columns are out of each other's reach. Counted by visited set and last square:
    let squares = Vec::from_iter(block.board().squares());
    let mut ways = vec![[0u64; 12]; 1 << 12];
    (0..12).for_each(|start| ways[1 << start][start] = 1);
    for set in 0..1 << 12 {
        for (from, to) in (0..12).flat_map(|from| (0..12).map(move |to| (from, to))) {
            if set >> to & 1 == 0 && block.joins(squares[from], squares[to]) {
                ways[set | 1 << to][to] += ways[set][from];
            }
        }
    }
    let sum = |ways: &[[u64; 12]]| BigUint::from(ways.as_flattened().iter().sum::<u64>());
    let paths = Graph::of_paths(&block, &closed(false));
    assert!(layout::Layout::new(&paths, &[]).steps.len() > paths.edges.len());
    assert_eq!(count(&block, &closed(false)).directed, sum(&ways[4095..]));
    assert_eq!(calls(&block, &[], &resources()), Ok(sum(&ways)));
}

#[test]
fn the_counts_of_the_oeis_come_out() {
    for (is_closed, size, expected) in [
        (true, "3x10", "16"),
        (true, "3x12", "176"),
        (true, "3x14", "1536"),
        (true, "5x6", "8"),
        (true, "5x8", "44202"),
        (true, "5x20", "53034853662012222798"),
        (true, "6x6", "9862"),
        (true, "6x7", "1067638"),
        (true, "8x6", "55488142"),
        (true, "6x12", "964730606632516"),
        (false, "3x4", "8"),
        (false, "3x7", "52"),
        (false, "3x10", "3048"),
        (false, "4x5", "82"),
        (false, "4x8", "31088"),
        (false, "5x5", "864"),
        (false, "5x6", "18784"),
        (false, "6x6", "3318960"),
    ] {
        let count = count(&knight(size), &closed(is_closed));
        assert_eq!(count.undirected.unwrap().to_string(), expected, "{size}");
    }
}

#[test]
fn numbers_of_many_limbs_are_exact() {
    // A rook that moves one square has 2^(n - 1) cycles on 3 x 2n.
    let graph = MoveGraph::new("3x600".parse().unwrap(), "0,1".parse().unwrap());
    let count = count(&graph, &closed(true));
    assert_eq!(count.undirected, Some(BigUint::from(1u8) << 299));
    for tour in sampler(&graph, &closed(true))
        .unwrap()
        .draw(3, Seed::new(1))
    {
        assert!(Route::through(&graph, &tour).is_closed());
    }
}

#[test]
fn the_tree_is_what_an_exhausted_search_calls() {
    let (graph, start) = (knight("5"), Square::new(1, 2));
    let search = Search::Backtrack { cutoff: 10_000_000 };
    let setup = Setup::new(graph.clone(), "fixed".parse().unwrap(), search, 1).unwrap();
    let record = setup.trace(&Run::plain(graph.piece(), start)).record;
    assert_eq!(record.outcome, Outcome::Exhausted);
    let calls = calls(&graph, &[start], &resources());
    assert_eq!(calls, Ok(record.calls.into()));
}

/// The plain twin: follows each tie of the candidates that `keys` gives.
fn plain_chance(graph: &MoveGraph, constraints: &Constraints, path: &[Square], keys: Keys) -> f64 {
    let free = |square| graph.neighbours(square).filter(|next| !path.contains(next));
    let value = |&square: &Square| keys(path, square, free(square).count() as i64);
    let candidates = Vec::from_iter(free(path[path.len() - 1]));
    let Some(best) = candidates.iter().map(value).min() else {
        return meets(graph, constraints, path).into();
    };
    let ties = Vec::from_iter(candidates.iter().filter(|square| value(square) == best));
    let onward =
        |&&next: &&Square| plain_chance(graph, constraints, &[path, &[next]].concat(), keys);
    ties.iter().map(onward).sum::<f64>() / ties.len() as f64
}

/// Two keys, from the path, a candidate and its degree.
type Keys<'a> = &'a dyn Fn(&[Square], Square, i64) -> [i64; 2];

#[test]
fn chances_agree_with_plain_enumeration() {
    let (mut stream, mut uncertain) = (Seed::new(6).stream(), 0);
    for _ in 0..1_000 {
        let (graph, constraints) = random_question(&mut stream);
        let last_move = |path: &[Square]| match *path {
            [.., from, to] => graph.piece().move_between(from, to).unwrap() as i64 + 1,
            _ => 0,
        };
        let rules: [(&str, Keys); 4] = [
            ("random", &|_, _, _| [0, 0]),
            ("warnsdorff", &|_, _, degree| [degree, 0]),
            ("degree, row == start_row, random", &|path, to, degree| {
                [degree, (to.row == path[0].row).into()]
            }),
            ("degree * (last_move % 2)", &|path, _, degree| {
                [degree * (last_move(path) % 2), 0]
            }),
        ];
        let (text, keys) = *stream.choose(&rules);
        let reasonable = Reasonable::new(&graph).with_closed(constraints.closed);
        let starts = graph
            .board()
            .squares()
            .filter(|&at| reasonable.contains(at));
        let mut prefixes = Vec::from_iter(starts.map(|start| vec![start]));
        if !constraints.prefix.is_empty() {
            prefixes = vec![constraints.prefix.clone()];
        }
        let after = |prefix: &Vec<Square>| plain_chance(&graph, &constraints, prefix, keys);
        let expected = prefixes.iter().map(after).sum::<f64>() / prefixes.len().max(1) as f64;
        let chance = chance(&graph, text, &constraints);
        let error = (chance - expected).abs();
        assert!(error < 1e-12, "{text} {graph:?} {constraints:?}");
        uncertain += usize::from(0.0 < chance && chance < 0.999);
    }
    assert!(uncertain > 80, "{uncertain}");
}

#[test]
fn warnsdorffs_rule_has_its_known_chances() {
    let from_corner = closed(false).after(&[Square::CORNER]);
    for (size, expected) in [("6", 1.0), ("7", 0.736_916_499), ("8", 0.979_578_494)] {
        let chance = chance(&knight(size), "warnsdorff-random", &from_corner);
        assert!((chance - expected).abs() < 1e-9, "{size}");
    }
}

#[test]
fn a_rule_without_ties_has_the_outcome_of_its_one_walk_on_large_boards_too() {
    let keys = "degree, move";
    for graph in ["12", "40"].map(knight) {
        let setup = Setup::new(graph.clone(), keys.parse().unwrap(), Search::Greedy, 1).unwrap();
        for start in graph.board().squares().step_by(graph.board().area() / 4) {
            let record = setup.trace(&Run::plain(graph.piece(), start)).record;
            let chance = chance(&graph, keys, &closed(false).after(&[start]));
            assert_eq!(chance, f64::from(record.outcome == Outcome::Solved));
        }
    }
}

#[test]
fn samples_are_uniform() {
    for (size, constraints, all) in [
        ("4x5", closed(false), 164),
        ("5", closed(false).after(&[Square::CORNER]), 304),
        ("3x12", closed(true), 352),
    ] {
        let sampler = sampler(&knight(size), &constraints).unwrap();
        let mut seen = BTreeMap::new();
        for tour in sampler.draw(30 * all, Seed::new(5)) {
            *seen.entry(tour).or_insert(0.0) += 1.0;
        }
        assert_eq!(seen.len() as u64, all);
        let term = |times: &f64| (times - 30.0).powi(2) / 30.0;
        let chi_squared: f64 = seen.values().map(term).sum();
        let freedom = all as f64 - 1.0;
        let deviations = (chi_squared - freedom).abs() / (2.0 * freedom).sqrt();
        assert!(deviations < 3.5, "{size}: {chi_squared}");
    }
}

#[test]
fn a_list_that_keeps_asking_the_solver_loses_no_tour() {
    for (size, is_closed) in [("4x5", false), ("3x8", false), ("5x6", true)] {
        let (graph, constraints) = (knight(size), closed(is_closed));
        let listed = listed(&graph, &constraints, 100).len();
        assert_eq!(count(&graph, &constraints).directed, listed.into());
    }
}

#[test]
fn a_count_that_does_not_fit_says_what_would() {
    let (graph, constraints) = (knight("6x8"), closed(true));
    let Err(TooLarge::Memory(need)) = tours(&graph, &constraints, &Resources::with_memory(3))
    else {
        panic!("3 MB are too few");
    };
    assert!(tours(&graph, &constraints, &Resources::with_memory(need)).is_ok());
    let hopeless = tours(&knight("50"), &constraints, &resources());
    assert_eq!(hopeless, Err(TooLarge::Hopeless));
    assert_eq!(count(&knight("51"), &constraints).directed, BigUint::ZERO);
}
