//! Keys of the square alone, turned into three bits for each candidate.
//!
//! A key's value does not fit beside the degree, but only its rank among the eight targets of one
//! square matters. Those ranks are tabulated: a byte for each move, in a word for each cell.

use std::rc::Rc;

use super::style::MOVES;
use crate::board::{MoveGraph, Square};
use crate::expression::sort_order;
use crate::tour::Key;
use crate::tour::fast::grid::PaddedGrid;
use crate::tour::fast::sorter::{MoveSorter, Term};

/// Where in its byte the rank by the keys before `degree` lies. That by the keys after it is at 0.
pub const BEFORE_SHIFT: u32 = 4;

/// The ranks of each cell's targets.
pub fn tabulate(grid: &PaddedGrid, sorter: &MoveSorter) -> Rc<[u64]> {
    let mut table: Rc<[u64]> = std::iter::repeat_n(0, grid.fresh_cells().len()).collect();
    let sides = sorter.terms().split(|term| matches!(term, Term::Degree));
    for (terms, shift) in sides.zip([BEFORE_SHIFT, 0]) {
        let fixed = terms.iter().filter_map(|term| match term {
            Term::Fixed(key, _) => Some(*key),
            _ => None,
        });
        add_ranks(
            grid,
            &fixed.collect::<Vec<_>>(),
            shift,
            Rc::make_mut(&mut table),
        );
    }
    table
}

/// Ranks the targets of every square by `keys`.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq", "x86_64+avx2"))]
fn add_ranks(grid: &PaddedGrid, keys: &[&Key], shift: u32, table: &mut [u64]) {
    if keys.is_empty() {
        return;
    }
    let (board, piece) = (grid.setup().graph().board(), grid.setup().graph().piece());
    let (cols, reach) = (board.cols() as usize, piece.reach());
    let mut bands: Vec<Band> = keys
        .iter()
        .map(|key| Band::new(key, grid.setup().graph(), reach))
        .collect();
    // Bit `8 * i + j` of a cell's matrix says that target j sorts ahead of target i.
    let mut matrices = vec![0u64; cols];
    for row in 1..=board.rows() {
        matrices.fill(0);
        for band in &mut bands {
            band.slide_to(row);
            let targets: [&[i64]; MOVES] = std::array::from_fn(|index| {
                let step = piece.moves()[index];
                &band.orders(row.wrapping_add_signed(step.down), step.right)[..cols]
            });
            for (col, matrix) in matrices.iter_mut().enumerate() {
                let ahead = compare(targets.map(|orders| orders[col]));
                *matrix |= ahead & !transpose(*matrix);
            }
        }
        let first = grid.cell(Square::new(row, 1));
        for (ranks, &matrix) in table[first..first + cols].iter_mut().zip(&matrices) {
            *ranks |= ones_in_each_byte(matrix) << shift;
        }
    }
}

/// The sort orders of one key on the rows within reach of the current one.
struct Band<'a> {
    key: &'a Key,
    graph: &'a MoveGraph,
    reach: u32,
    /// A ring of rows, each with `reach` spare places at both ends. What lies off the board is
    /// arbitrary, since it shifts ranks without changing their order.
    rows: Vec<Vec<i64>>,
    filled: u32,
}

impl<'a> Band<'a> {
    fn new(key: &'a Key, graph: &'a MoveGraph, reach: u32) -> Self {
        let board = graph.board();
        let row = vec![0; (board.cols() + 2 * reach) as usize];
        Self {
            key,
            graph,
            reach,
            rows: vec![row; (board.rows().min(2 * reach + 1) as usize).next_power_of_two()],
            filled: 0,
        }
    }

    #[inline(always)]
    fn slide_to(&mut self, row: u32) {
        while self.filled < self.graph.board().rows().min(row + self.reach) {
            self.filled += 1;
            let (values, ring) = (
                self.key.row_values(self.graph, self.filled),
                self.rows.len(),
            );
            let orders = &mut self.rows[self.filled as usize % ring][self.reach as usize..];
            for (order, value) in orders.iter_mut().zip(values) {
                *order = sort_order(value);
            }
        }
    }

    /// The orders along `row`, from `right` of the first column on.
    fn orders(&self, row: u32, right: i32) -> &[i64] {
        &self.rows[row as usize % self.rows.len()][self.reach.wrapping_add_signed(right) as usize..]
    }
}

#[inline(always)]
fn compare(orders: [i64; MOVES]) -> u64 {
    let mut matrix = 0;
    for i in 0..MOVES {
        for j in 0..MOVES {
            matrix |= if orders[j] < orders[i] {
                1 << (MOVES * i + j)
            } else {
                0
            };
        }
    }
    matrix
}

/// Mirrors an 8x8 matrix of bits in its diagonal, by swapping ever larger blocks.
#[inline(always)]
fn transpose(matrix: u64) -> u64 {
    let blocks = [
        (7, 0x00aa_00aa_00aa_00aa),
        (14, 0x0000_cccc_0000_cccc),
        (28, 0xf0f0_f0f0),
    ];
    blocks.into_iter().fold(matrix, |matrix, (distance, mask)| {
        let differing = (matrix ^ matrix >> distance) & mask;
        matrix ^ differing ^ differing << distance
    })
}

#[inline(always)]
fn ones_in_each_byte(bits: u64) -> u64 {
    u64::from_le_bytes(bits.to_le_bytes().map(|byte| byte.count_ones() as u8))
}
