//! Keys of the square, worked out before a walk: as values, or as ranks.
//!
//! A key's value does not fit beside the degree, but only its rank among the eight targets of one
//! square matters. Those ranks are tabulated: a byte for each move, in a word for each cell. A key
//! that uses `degree` too has a value for each of eight degrees, and so 64 ranks for each cell.

use std::array::from_fn;
use std::iter::repeat_n;
use std::rc::Rc;

use foldhash::HashMap;
use multiversion::multiversion;

use super::input;
use super::style::MOVES;
use crate::board::Square;
use crate::expression::{BLOCK, Block, Columns, Program};
use crate::tour::fast::grid::PaddedGrid;
use crate::tour::{Key, Variable};

/// Where in its byte the rank by the keys before `degree` lies. That by the keys after it is at 0.
pub const BEFORE_SHIFT: u32 = 4;

/// A word for each move, with the rank of its target at each degree. It fills a line of the cache.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Pattern([u64; MOVES]);

/// A pattern for each cell. Most cells share theirs, so the few that there are stay in the cache.
pub struct RanksByDegree {
    pub patterns: Vec<Pattern>,
    pub pattern_of_cell: Vec<u32>,
}

/// The value of `part` at each cell; or its one value, if it is a constant.
#[multiversion(targets("x86_64+avx2"))]
pub fn values(grid: &PaddedGrid, part: &Key) -> Vec<f64> {
    let graph = grid.setup().graph();
    if input::is_constant(part) {
        return vec![part.value(&|variable| variable.of_square(graph, Square::CORNER))];
    }
    let cols = graph.board().cols() as usize;
    let mut rows = Rows::new(grid, part);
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
    for (keys, shift) in sides.iter().zip([BEFORE_SHIFT, 0]) {
        if !keys.is_empty() {
            add_ranks(grid, keys, shift, Rc::make_mut(&mut table));
        }
    }
    table
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq", "x86_64+avx2"))]
fn add_ranks(grid: &PaddedGrid, keys: &[&Key], shift: u32, table: &mut [u64]) {
    let board = grid.setup().graph().board();
    let mut bands = Vec::from_iter(keys.iter().map(|key| Band::new(grid, key, 1)));
    let mut words = vec![0; bands[0].width];
    for row in 1..=board.rows() {
        words.fill(0);
        for (place, band) in bands.iter_mut().enumerate() {
            band.slide_to(row);
            let targets = from_fn(|index| band.targets(row, index, 0));
            words.iter_mut().for_each(|word| *word <<= 3);
            add_counts(targets, targets, 7, &mut words);
            if place > 0 {
                words.iter_mut().for_each(|word| *word = rank_bytes(*word));
            }
        }
        let cells = &mut table[grid.cell(Square::new(row, 1))..][..board.cols() as usize];
        for (ranks, word) in cells.iter_mut().zip(&words) {
            *ranks |= word << shift;
        }
    }
}

/// The ranks by `key` of each cell's targets, whatever their degrees.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq", "x86_64+avx2"))]
pub fn ranks_by_degree(grid: &PaddedGrid, key: &Key) -> RanksByDegree {
    let board = grid.setup().graph().board();
    let mut patterns = Vec::new();
    let mut known = HashMap::default();
    let mut pattern_of_cell = vec![0; grid.fresh_cells().len()];
    let mut band = Band::new(grid, key, MOVES);
    let mut words = vec![0; band.width];
    let mut in_row = vec![Pattern::default(); board.cols() as usize];
    for row in 1..=board.rows() {
        band.slide_to(row);
        let targets: [_; MOVES] =
            from_fn(|index| from_fn(|degree| band.targets(row, index, degree)));
        for (index, own) in targets.into_iter().enumerate() {
            words.fill(0);
            for others in targets {
                add_counts(own, others, 8, &mut words);
            }
            for (pattern, &word) in in_row.iter_mut().zip(&words) {
                pattern.0[index] = word;
            }
        }
        let cells = &mut pattern_of_cell[grid.cell(Square::new(row, 1))..];
        for (number, &pattern) in cells.iter_mut().zip(&in_row) {
            *number = *known.entry(pattern.0).or_insert_with(|| {
                patterns.push(pattern);
                patterns.len() as u32 - 1
            });
        }
    }
    RanksByDegree {
        patterns,
        pattern_of_cell,
    }
}

/// In each column, adds to byte `i` of the word the number of `others` that are below `own[i]`.
/// NaN sorts last, and adds `for_nan`.
#[inline(always)]
#[expect(
    unsafe_code,
    reason = "a bounds check would leave a scalar loop for the last columns"
)]
fn add_counts(own: [&[f64]; 8], others: [&[f64]; 8], for_nan: u64, words: &mut [u64]) {
    for place in 0..8 {
        assert!(own[place].len().min(others[place].len()) >= words.len());
    }
    for (col, word) in words.iter_mut().enumerate() {
        // SAFETY: Every line is as long as `words`.
        let at = |line: &[f64]| unsafe { *line.get_unchecked(col) };
        let mut counts = 0;
        for (place, own) in own.iter().enumerate() {
            let mut count = if at(own).is_nan() { for_nan } else { 0 };
            for other in &others {
                count += u64::from(at(other) < at(own));
            }
            counts |= count << (8 * place);
        }
        *word += counts;
    }
}

/// The rank of each byte among those of `word`, which are below 128.
#[inline(always)]
fn rank_bytes(word: u64) -> u64 {
    const ONES: u64 = u64::MAX / 255;
    let is_above = |turn: u32| (word + 127 * ONES - word.rotate_left(8 * turn)) >> 7 & ONES;
    (1..8).map(is_above).sum()
}

/// A key of the square and `degree`, evaluated a row at a time.
struct Rows<'a> {
    grid: &'a PaddedGrid<'a>,
    program: Program<&'a Variable>,
    columns: Columns,
}

impl<'a> Rows<'a> {
    fn new(grid: &'a PaddedGrid, key: &'a Key) -> Self {
        let program = Program::new(key, &mut |part| match part {
            Key::Variable(variable) => Some(variable),
            _ => None,
        });
        Self {
            grid,
            program,
            columns: Columns::default(),
        }
    }

    /// The values along `row` at this `degree`, and arbitrary ones up to the end of a block.
    #[inline(always)]
    fn values(&mut self, row: u32, degree: usize) -> &[f64] {
        let grid = self.grid;
        let blocks = (grid.setup().graph().board().cols() as usize).div_ceil(BLOCK);
        let values = self.program.run(
            &mut self.columns,
            blocks,
            #[inline(always)]
            |variable, blocks| fill_row(grid, variable, row, degree, blocks),
        );
        values.as_flattened()
    }
}

#[inline(always)]
fn fill_row(grid: &PaddedGrid, variable: &Variable, row: u32, degree: usize, out: &mut [Block]) {
    let graph = grid.setup().graph();
    let out = out.as_flattened_mut();
    // With the variable a constant, its loop compiles to vector instructions.
    macro_rules! fill {
        ($variable:expr, $out:expr) => {
            for (col, value) in $out.iter_mut().enumerate() {
                *value = $variable.of_square(graph, Square::new(row, col as u32 + 1));
            }
        };
    }
    match variable {
        Variable::Degree => out.fill(degree as f64),
        Variable::Row | Variable::Rows | Variable::Cols => {
            out.fill(variable.of_square(graph, Square::new(row, 1)));
        }
        Variable::Access => {
            let degrees = &grid.fresh_cells()[grid.cell(Square::new(row, 1))..];
            for (value, &degree) in out.iter_mut().zip(degrees) {
                *value = degree.into();
            }
        }
        Variable::Col => fill!(&Variable::Col, out),
        Variable::Edge => fill!(&Variable::Edge, out),
        Variable::Corner => fill!(&Variable::Corner, out),
        Variable::Centre => fill!(&Variable::Centre, out),
        _ => fill!(variable, out[..graph.board().cols() as usize]),
    }
}

/// The values of one key on the rows within reach of the current one, for some degrees.
struct Band<'a> {
    rows: Rows<'a>,
    degrees: usize,
    reach: u32,
    /// The columns, up to the end of a block.
    width: usize,
    /// A ring of rows, each with a line for every degree. A line has `reach` spare places at both
    /// ends. What lies off the board is arbitrary, since it shifts ranks and keeps their order.
    ring: Vec<f64>,
    /// The rows of the ring, a power of two.
    height: usize,
    filled: u32,
}

impl<'a> Band<'a> {
    fn new(grid: &'a PaddedGrid, key: &'a Key, degrees: usize) -> Self {
        let graph = grid.setup().graph();
        let reach = graph.piece().reach();
        let width = (graph.board().cols() as usize).next_multiple_of(BLOCK);
        let height = (graph.board().rows().min(2 * reach + 1) as usize).next_power_of_two();
        Self {
            rows: Rows::new(grid, key),
            degrees,
            reach,
            width,
            ring: vec![0.0; height * degrees * (width + 2 * reach as usize)],
            height,
            filled: 0,
        }
    }

    #[inline(always)]
    fn slide_to(&mut self, row: u32) {
        let board = self.rows.grid.setup().graph().board();
        while self.filled < board.rows().min(row + self.reach) {
            self.filled += 1;
            for degree in 0..self.degrees {
                let first = self.first(self.filled, degree);
                let values = self.rows.values(self.filled, degree);
                self.ring[first..][..values.len()].copy_from_slice(values);
            }
        }
    }

    /// The values at `degree` of the targets that one move has from the squares of `row`.
    #[inline(always)]
    fn targets(&self, row: u32, move_index: usize, degree: usize) -> &[f64] {
        let step = self.rows.grid.setup().graph().piece().moves()[move_index];
        let first = self.first(row.wrapping_add_signed(step.down), degree);
        &self.ring[first.wrapping_add_signed(step.right as isize)..]
    }

    /// Where in the ring the first column of `row` lies.
    #[inline(always)]
    fn first(&self, row: u32, degree: usize) -> usize {
        let line = (row as usize & (self.height - 1)) * self.degrees + degree;
        line * (self.width + 2 * self.reach as usize) + self.reach as usize
    }
}
