//! The estimates against plain sampling, and the quick look at a walk against a plain one.

use std::collections::HashSet;

use super::*;
use crate::board::MoveGraph;
use crate::tour::fast::TAKEN_BIT;
use crate::tour::{Engine, Outcome, Search};

fn setup(board: &str, piece: &str, keys: &str) -> Setup {
    let graph = MoveGraph::new(board.parse().unwrap(), piece.parse().unwrap());
    Setup::new(graph, keys.parse().unwrap(), Search::Greedy, 1).unwrap()
}

fn from_corner(setup: &Setup, trial: u32) -> Run {
    let run = Run::plain(setup.graph().piece(), Square::CORNER);
    Run { trial, ..run }
}

/// The edges among the `free` squares, unless a path from `at` is hopeless.
fn plain_outlook(graph: &MoveGraph, free: &HashSet<Square>, at: Square) -> Option<u64> {
    let neighbours = |square| graph.neighbours(square).filter(|next| free.contains(next));
    let mut reached = HashSet::new();
    let mut stack = vec![at];
    while let Some(square) = stack.pop() {
        stack.extend(neighbours(square).filter(|next| reached.insert(*next)));
    }
    let is_dead_end = |square: &&Square| {
        neighbours(**square).count() == 1 && !neighbours(at).any(|next| next == **square)
    };
    let degrees: usize = free.iter().map(|square| neighbours(*square).count()).sum();
    (reached == *free && free.iter().filter(is_dead_end).count() < 2).then_some(degrees as u64 / 2)
}

#[test]
fn a_walks_outlook_is_what_a_plain_search_finds() {
    let mut verdicts = [0, 0];
    for (board, piece) in [
        ("9", "knight"),
        ("5x70", "knight"),
        ("40x6", "knight"),
        ("14", "zebra"),
        ("12", "fiveleaper"),
        ("9x8", "0,1"),
    ] {
        for (trial, keys) in (1..).zip(["degree, random", "random", "edge, random"].repeat(3)) {
            let setup = setup(board, piece, keys);
            let mut walker = Walker::new(&setup, Processor::chosen());
            let mut inspector = Inspector::new(walker.grid());
            let mut walks = [walker.start(&from_corner(&setup, trial))];
            let mut last = inspector.unknown();
            while !walks[0].is_stuck() {
                let (walk, grid) = (&walks[0], walker.grid());
                let squares = setup.graph().board().squares();
                let free = squares
                    .filter(|square| walk.cells()[grid.cell(*square)] < TAKEN_BIT)
                    .collect();
                let outlook = inspector.outlook(walk.cells(), walk.cell(), &last);
                last = outlook.clone().unwrap_or(last);
                let outlook = outlook.map(|outlook| outlook.edges);
                assert_eq!(
                    outlook,
                    plain_outlook(setup.graph(), &free, grid.square(walk.cell()))
                );
                verdicts[usize::from(outlook.is_some())] += 1;
                walker.advance(&mut walks, 7);
            }
        }
    }
    assert!(verdicts.iter().all(|count| *count > 100), "{verdicts:?}");
}

#[test]
fn estimates_centre_on_plain_sampling() {
    const WALKS: u32 = 10_000;
    const POPULATIONS: u64 = 60;
    for setup in [
        setup("12", "knight", "degree + 3 * random"),
        setup("7", "knight", "degree + 6 * random"),
        setup("8", "knight", "degree, random").with_closed(true),
    ] {
        let batch = Vec::from_iter((1..=WALKS).map(|trial| (&setup, from_corner(&setup, trial))));
        let mut tours = 0.0;
        Engine::Fast.run(&batch, &mut |_, record| {
            tours += f64::from(record.outcome == Outcome::Solved)
        });
        let plain = tours / f64::from(WALKS);

        let rate = |number| estimate(&setup, Seed::new(number), |_| from_corner(&setup, 1)).rate;
        let rates = Vec::from_iter((0..POPULATIONS).map(rate));
        let count = POPULATIONS as f64;
        let mean = rates.iter().sum::<f64>() / count;
        let variance = rates.iter().map(|rate| (rate - mean).powi(2)).sum::<f64>() / (count - 1.0);
        let error = (variance / count + plain * (1.0 - plain) / f64::from(WALKS)).sqrt();
        let rule = setup.heuristic();
        assert!(tours > 50.0 && plain < 0.9, "{rule}: {plain}");
        let is_near = (mean - plain).abs() < 3.5 * error;
        assert!(is_near, "{rule}: {mean} against {plain}");
    }
}

/// A change that fails this test must raise the revision of rate experiments.
#[test]
fn the_estimate_of_a_seed_never_changes() {
    let setup = setup("70", "knight", "degree, random");
    let found = estimate(&setup, Seed::new(1), |_| from_corner(&setup, 1));
    assert_eq!((found.rate, found.moves), (0.6192216126850835, 613_901));
}

#[test]
fn an_unusual_walk_is_kept_and_no_copy_is_much_heavier_than_the_mean() {
    let setup = setup("9", "knight", "random");
    let walker = Walker::new(&setup, Processor::chosen());
    let mut particles = Vec::new();
    for index in 0..100 {
        let mut outlook = Inspector::new(walker.grid()).unknown();
        outlook.edges = if index == 0 { 0 } else { 1_000 + index };
        let start = Square::CORNER;
        particles.push(Particle {
            start,
            weight: 1.0,
            outlook,
        });
    }
    let copies = expected_copies(&particles, 100);
    assert!((copies.iter().sum::<f64>() - 100.0).abs() < 1e-9);
    assert!(
        copies.iter().all(|&copies| copies >= 0.125) && copies[0] > 10.0,
        "{copies:?}"
    );
}
