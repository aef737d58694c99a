//! The fastest plain programs that we could write: they make every call and every move.

use std::hint::black_box;
use std::time::Instant;

use knightlab::board::{Board, MoveGraph, Piece, Square};
use multiversion::multiversion;

/// Calls a second of a search on 8x8 that spends nothing on ordering its moves.
pub fn search_rate() -> f64 {
    const BUDGET: u64 = 2_000_000;
    let graph = knight_on(8);
    let bit = |square| 1u64 << graph.board().index(square);
    let targets = |index| {
        graph
            .neighbours(graph.board().square_at(index))
            .map(bit)
            .sum()
    };
    let targets: [u64; 64] = std::array::from_fn(targets);
    let began = Instant::now();
    let search = |start: usize| calls(black_box(&targets), start, BUDGET);
    (0..64).map(search).sum::<u64>() as f64 / began.elapsed().as_secs_f64()
}

/// Backtracks on bitboards until it has made about `budget` calls.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn calls(targets: &[u64; 64], start: usize, budget: u64) -> u64 {
    let mut stack = [(0, 0); 64];
    let (mut untried, mut free, mut depth, mut calls) = (targets[start], !(1u64 << start), 0, 1);
    while calls < budget {
        // The caller's state is kept only if it has another move to try.
        stack[depth % 64] = (untried & (untried - 1), free);
        depth += usize::from(untried & (untried - 1) != 0);
        let square = untried.trailing_zeros() as usize % 64;
        free ^= 1 << square;
        untried = targets[square] & free;
        calls += 1;
        if untried == 0 {
            depth -= 1;
            (untried, free) = stack[depth % 64];
        }
    }
    calls
}

/// Moves a second of Warnsdorff's rule with random ties, one walk at a time from the corner.
pub fn walk_rate() -> f64 {
    const SIDE: usize = 100;
    const STRIDE: usize = SIDE + 4;
    const CELLS: usize = (STRIDE * STRIDE).next_power_of_two();
    const TAKEN: u8 = 100;
    let graph = knight_on(SIDE as u64);
    let cell = |square: Square| (square.row as usize + 1) * STRIDE + square.col as usize + 1;
    let mut fresh = [TAKEN; CELLS];
    for square in graph.board().squares() {
        fresh[cell(square)] = graph.degree(square) as u8;
    }
    let steps: [_; 8] = std::array::from_fn(|index| graph.piece().moves()[index]);
    let offsets = steps.map(|step| step.down as isize * STRIDE as isize + step.right as isize);
    let (began, mut moves, mut noise) = (Instant::now(), 0u64, 1u64);
    while moves < 20_000_000 {
        let (mut degrees, mut at) = (fresh, cell(Square::CORNER));
        while degrees[at % CELLS] <= 8 {
            degrees[at % CELLS] = TAKEN;
            noise = noise.wrapping_mul(0xd134_2543_de82_ef95).wrapping_add(1);
            // A random byte for each move makes ties nearly uniform, which is cheaper than exactly.
            let luck = (noise ^ noise >> 32).to_le_bytes();
            let [a, b, c, d, e, f, g, h] = std::array::from_fn(|index| {
                let target = at.wrapping_add_signed(offsets[index]) % CELLS;
                degrees[target] -= 1;
                u32::from(degrees[target]) << 24 | u32::from(luck[index]) << 16 | target as u32
            });
            at = usize::from(a.min(b).min(c.min(d)).min(e.min(f).min(g.min(h))) as u16);
            moves += 1;
        }
    }
    moves as f64 / began.elapsed().as_secs_f64()
}

fn knight_on(side: u64) -> MoveGraph {
    let board = Board::rectangle(side, side).expect("the size is valid");
    MoveGraph::new(board, Piece::knight())
}
