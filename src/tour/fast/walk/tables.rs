//! Tables of the keys that depend on the square, computed before a walk. They hold values or ranks.
//!
//! A key's value does not fit in 16 bits beside the degree. But a move needs only the rank of each
//! value among the eight targets of one square. So a table holds a word for each cell, and the word
//! has a byte for the rank of each move.
//!
//! A key that also uses `degree` has a value for each of eight degrees. So it has 64 ranks for each
//! cell. Targets off the board have arbitrary values. They change the other ranks, but not their
//! order.

use std::array::from_fn;
use std::iter::repeat_n;
use std::rc::Rc;

use foldhash::HashMap;
use multiversion::multiversion;

use super::band::{Band, Ring, RowEvaluator};
use super::input;
use super::quarter::{MIRROR_ACROSS, MIRROR_DOWN, Quarter};
use super::style::MOVES;
use crate::board::{Square, Step};
use crate::tour::Key;
use crate::tour::fast::grid::PaddedGrid;

/// The rank by the keys before `degree` starts at this bit of its byte. The rank by the keys after
/// `degree` starts at bit 0.
pub const BEFORE_SHIFT: u32 = 4;

/// A word for each move, with the rank of its target at each degree. It fills a line of the cache.
#[repr(C, align(64))]
pub struct Pattern([u64; MOVES]);

/// A pattern for each cell. Most cells share a pattern with others, so the patterns are few and
/// stay in the cache.
pub struct RanksByDegree {
    pub patterns: Vec<Pattern>,
    pub pattern_of_cell: Vec<u32>,
}

/// The value of `part` at each cell; or its one value, if it is a constant.
#[multiversion(targets("x86_64+avx2"))]
pub fn values(grid: &PaddedGrid, part: &Key) -> Vec<f64> {
    let graph = grid.graph();
    if input::is_constant(part) {
        return vec![part.value_at(graph, Square::CORNER)];
    }
    let cols = graph.board().cols() as usize;
    let mut rows = RowEvaluator::new(grid, part, cols);
    let mut table = vec![0.0; grid.fresh_cells().len()];
    for row in 1..=graph.board().rows() {
        let first = grid.cell(Square::new(row, 1));
        table[first..first + cols].copy_from_slice(&rows.values(row, 0)[..cols]);
    }
    table
}

/// The ranks of each cell's targets, by the keys before `degree` and by those after it.
pub fn ranks(grid: &PaddedGrid, sides: &[Vec<&Key>; 2]) -> Rc<[u64]> {
    let mut table: Rc<[u64]> = repeat_n(0, grid.fresh_cells().len()).collect();
    write_ranks(grid, sides, Rc::make_mut(&mut table));
    table
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq", "x86_64+avx2"))]
fn write_ranks(grid: &PaddedGrid, sides: &[Vec<&Key>; 2], table: &mut [u64]) {
    let quarter = Quarter::new(grid.graph(), &sides.concat());
    for (keys, shift) in sides.iter().zip([BEFORE_SHIFT, 0]) {
        if !keys.is_empty() {
            add_ranks(grid, &quarter, keys, shift, table);
        }
    }
    quarter.mirror_across(grid, table, u64::swap_bytes);
    quarter.mirror_down(grid, table, |ranks| ranks.swap_bytes().rotate_left(32));
}

/// The columns whose values the ranks in `quarter` depend on.
fn columns_seen(grid: &PaddedGrid, quarter: &Quarter) -> usize {
    let seen = quarter.cols + grid.piece().reach() as usize;
    seen.min(grid.board().cols() as usize)
}

/// Writes the ranks by `keys` into the `quarter` of `table`, at bit `shift` of each byte.
#[inline(always)]
fn add_ranks(grid: &PaddedGrid, quarter: &Quarter, keys: &[&Key], shift: u32, table: &mut [u64]) {
    let piece = grid.piece();
    let band = |key| Band::new(grid, key, columns_seen(grid, quarter), 1, piece.reach());
    let mut bands = Vec::from_iter(keys.iter().copied().map(band));
    let mut words = vec![0; bands[0].values.width];
    for row in 1..=quarter.rows {
        words.fill(0);
        for (place, band) in bands.iter_mut().enumerate() {
            band.slide_to(row);
            let targets = from_fn(|index| band.values.line(row, piece.moves()[index], 0));
            words.iter_mut().for_each(|word| *word <<= 3);
            add_counts(targets, targets, 7, &mut words);
            if place > 0 {
                words.iter_mut().for_each(|word| *word = rank_bytes(*word));
            }
        }
        let cells = &mut table[grid.cell(Square::new(row, 1))..][..quarter.cols];
        for (ranks, word) in cells.iter_mut().zip(&words) {
            *ranks |= word << shift;
        }
    }
}

/// The ranks by `key` of each cell's targets, whatever their degrees.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq", "x86_64+avx2"))]
pub fn ranks_by_degree(grid: &PaddedGrid, key: &Key) -> RanksByDegree {
    let graph = grid.graph();
    let board = graph.board();
    let piece = graph.piece();
    let quarter = Quarter::new(graph, &[key]);
    let cols = columns_seen(grid, &quarter);
    let mut patterns = Patterns::default();
    let mut pattern_of_cell = vec![0; grid.fresh_cells().len()];
    let mut band = Band::new(grid, key, cols, MOVES, 2 * piece.reach());
    // A line for each move, with the ranks that a square has as the target of that move.
    let mut ranks = Ring::new(grid, cols, MOVES, piece.reach());
    let mut words = vec![0; ranks.width];
    let rivals = rivals(piece.moves());
    let mut ranked = 0;
    for row in 1..=quarter.rows {
        while ranked < board.rows().min(row + piece.reach()) {
            ranked += 1;
            band.slide_to(ranked);
            let by_degree = |step| from_fn(|degree| band.values.line(ranked, step, degree));
            for index in 0..MOVES {
                ranks.line_mut(ranked, index).fill(0);
            }
            for (step, moves) in &rivals {
                words.fill(0);
                add_counts(by_degree(Step::new(0, 0)), by_degree(*step), 8, &mut words);
                for &index in moves {
                    for (sum, word) in ranks.line_mut(ranked, index).iter_mut().zip(&words) {
                        *sum += word;
                    }
                }
            }
        }
        let targets: [_; MOVES] = from_fn(|index| ranks.line(row, piece.moves()[index], index));
        let first = grid.cell(Square::new(row, 1));
        for col in 0..quarter.cols {
            pattern_of_cell[first + col] = patterns.number(targets.map(|line| line[col]));
        }
    }
    if quarter.cols < board.cols() as usize {
        let images = patterns.images(MIRROR_ACROSS);
        quarter.mirror_across(grid, &mut pattern_of_cell, |number| images[number as usize]);
    }
    if quarter.rows < board.rows() {
        let images = patterns.images(MIRROR_DOWN);
        quarter.mirror_down(grid, &mut pattern_of_cell, |number| images[number as usize]);
    }
    RanksByDegree {
        patterns: patterns.list,
        pattern_of_cell,
    }
}

/// The distinct patterns, numbered in the order in which they first appear.
#[derive(Default)]
struct Patterns {
    list: Vec<Pattern>,
    numbers: HashMap<[u64; MOVES], u32>,
}

impl Patterns {
    #[inline(always)]
    fn number(&mut self, pattern: [u64; MOVES]) -> u32 {
        *self.numbers.entry(pattern).or_insert_with(|| {
            self.list.push(Pattern(pattern));
            self.list.len() as u32 - 1
        })
    }

    /// For each pattern, the number of its image in `mirror`.
    fn images(&mut self, mirror: usize) -> Vec<u32> {
        let count = self.list.len();
        let image_of = |number: usize| {
            let Pattern(words) = self.list[number];
            self.number(from_fn(|index| words[index ^ mirror]))
        };
        (0..count).map(image_of).collect()
    }
}

/// Lists each step that leads from one target of a square to another target, its *rival*. With each
/// step come the moves whose target has a rival there. The 64 pairs of targets give only about 33
/// different steps, and each step is compared only once.
fn rivals(moves: &[Step]) -> Vec<(Step, Vec<usize>)> {
    let mut rivals: Vec<(Step, Vec<usize>)> = Vec::new();
    for (index, target) in moves.iter().enumerate() {
        for rival in moves {
            let step = Step::new(rival.down - target.down, rival.right - target.right);
            match rivals.iter_mut().find(|(known, _)| *known == step) {
                Some((_, moves)) => moves.push(index),
                None => rivals.push((step, vec![index])),
            }
        }
    }
    rivals
}

/// In each column, adds to byte `i` of the word the number of `others` that are below `own[i]`.
/// NaN sorts last, and adds `for_nan`.
#[inline(always)]
#[expect(
    unsafe_code,
    reason = "a bounds check would leave a scalar loop for the last columns"
)]
fn add_counts(values: [&[f64]; 8], others: [&[f64]; 8], for_nan: u64, words: &mut [u64]) {
    for place in 0..8 {
        assert!(values[place].len().min(others[place].len()) >= words.len());
    }
    for (col, word) in words.iter_mut().enumerate() {
        // SAFETY: Every line is as long as `words`.
        let at = |line: &[f64]| unsafe { *line.get_unchecked(col) };
        let mut counts = 0;
        for (place, line) in values.iter().enumerate() {
            let mut count = if at(line).is_nan() { for_nan } else { 0 };
            for other in &others {
                count += u64::from(at(other) < at(line));
            }
            counts |= count << (8 * place);
        }
        *word += counts;
    }
}

/// Replaces each byte of `word` with its rank among the eight bytes. Every byte must be below 128.
#[inline(always)]
fn rank_bytes(word: u64) -> u64 {
    const ONES: u64 = u64::MAX / 255;
    let is_above = |turn: u32| (word + 127 * ONES - word.rotate_left(8 * turn)) >> 7 & ONES;
    (1..8).map(is_above).sum()
}
