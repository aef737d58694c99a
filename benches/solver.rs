//! Times the solver from random starts: `cargo bench --bench solver`.
//!
//! A time includes one pass over the tour's squares, since a tour is kept as its moves.

use std::hint::black_box;
use std::time::Instant;

use knightlab::board::{Board, MoveGraph, Square};
use knightlab::seed::Seed;
use knightlab::tour::construct::{Goal, Reasonable, solve};

/// A board, a piece, and the number of starts.
const JOBS: [(&str, &str, usize); 12] = [
    ("8", "knight", 200),
    ("40", "knight", 200),
    ("1000", "knight", 300),
    ("1001", "knight", 300),
    ("10000", "knight", 3),
    ("3x333334", "knight", 50),
    ("4x250000", "knight", 50),
    ("200001x5", "knight", 50),
    ("100", "zebra", 20),
    ("1000", "zebra", 3),
    ("1000", "giraffe", 3),
    ("1000", "fiveleaper", 3),
];

fn main() -> anyhow::Result<()> {
    println!("board       piece       starts  median ms  slowest ms  median ns a square");
    for (board, piece, starts) in JOBS {
        time(&MoveGraph::new(board.parse()?, piece.parse()?), starts)?;
    }
    for (side, starts) in [(100, 20), (1000, 3)] {
        time(&MoveGraph::new(sieve(side)?, "knight".parse()?), starts)?;
    }
    Ok(())
}

/// A square board with scattered holes: one square in fifty of each colour, away from the edge.
fn sieve(side: u32) -> anyhow::Result<Board> {
    let board = Board::rectangle(side.into(), side.into())?;
    let is_inner = |s: &Square| [s.row, s.col].iter().all(|at| (4..=side - 3).contains(at));
    let mut inner: Vec<Square> = board.squares().filter(is_inner).collect();
    Seed::new(1).stream().shuffle(&mut inner);
    let mut is_hole = vec![false; board.area()];
    for colour in [false, true] {
        let alike = inner.iter().filter(|s| s.has_corner_colour() == colour);
        for &hole in alike.take(inner.len() / 100) {
            is_hole[board.index(hole)] = true;
        }
    }
    Ok(board.with_holes(&format!("sieve {side}"), is_hole))
}

fn time(graph: &MoveGraph, starts: usize) -> anyhow::Result<()> {
    let (board, reasonable) = (graph.board(), Reasonable::new(graph));
    let mut stream = Seed::new(2).stream();
    let squares = std::iter::repeat_with(|| board.square_at(stream.below(board.area())));
    let mut times = Vec::new();
    for start in squares.filter(|&s| reasonable.contains(s)).take(starts) {
        let began = Instant::now();
        for square in solve(graph, Goal::from(start))?.squares() {
            black_box(square);
        }
        times.push(began.elapsed().as_secs_f64() * 1e3);
    }
    times.sort_by(f64::total_cmp);
    let (median, slowest) = (times[starts / 2], times[starts - 1]);
    println!(
        "{:<11} {:<11} {starts:>6} {median:>10.2} {slowest:>11.2} {:>19.1}",
        board.to_string(),
        graph.piece().to_string(),
        median * 1e6 / board.square_count() as f64
    );
    Ok(())
}
