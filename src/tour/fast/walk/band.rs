//! Evaluates a key for a whole row of the board at once, with vector instructions. The key may use
//! only `degree` and variables of the square.
//!
//! Ranking the targets of one row needs the values of only a few nearby rows. A [`Band`] keeps
//! those rows, and slides down the board.

use crate::board::{Square, Step};
use crate::expression::{BLOCK, Block, Columns, Program};
use crate::tour::fast::grid::PaddedGrid;
use crate::tour::{Key, Variable};

/// A key, ready to be evaluated along any row.
pub struct RowEvaluator<'a> {
    grid: &'a PaddedGrid<'a>,
    program: Program<&'a Variable>,
    columns: Columns,
    blocks: usize,
}

impl<'a> RowEvaluator<'a> {
    /// Prepares to evaluate `key` in the first `cols` columns.
    pub fn new(grid: &'a PaddedGrid, key: &'a Key, cols: usize) -> Self {
        let program = Program::new(key, &mut |part| match part {
            Key::Variable(variable) => Some(variable),
            _ => None,
        });
        Self {
            grid,
            program,
            columns: Columns::default(),
            blocks: cols.div_ceil(BLOCK),
        }
    }

    /// The values along `row` at this `degree`. Arbitrary values follow them, up to the end of a
    /// block.
    #[inline(always)]
    pub fn values(&mut self, row: u32, degree: usize) -> &[f64] {
        let grid = self.grid;
        let values = self.program.run(
            &mut self.columns,
            self.blocks,
            #[inline(always)]
            |variable, blocks| fill_row(grid, variable, row, degree, blocks),
        );
        values.as_flattened()
    }
}

#[inline(always)]
fn fill_row(grid: &PaddedGrid, variable: &Variable, row: u32, degree: usize, out: &mut [Block]) {
    let graph = grid.graph();
    let out = out.as_flattened_mut();
    // The macro makes the variable a constant. Then its loop compiles to vector instructions.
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
        _ => {
            let on_board = out.len().min(graph.board().cols() as usize);
            fill!(variable, out[..on_board]);
        }
    }
}

/// A ring buffer for the rows near the current row. Each row has several *lines*, and each line has
/// a number for each column. Off the board the numbers are arbitrary, but one place always gives
/// the same number.
pub struct Ring<T> {
    numbers: Vec<T>,
    /// The rows of the board.
    rows: u32,
    /// The rows of the ring: a power of two. One more row, always blank, stands for the rows off
    /// the board.
    height: usize,
    /// The lines of each row.
    lines: usize,
    /// The columns, rounded up to whole blocks.
    pub width: usize,
    /// The spare places at each end of a line.
    margin: usize,
}

impl<T: Copy + Default> Ring<T> {
    /// A ring with `lines` lines of `cols` columns for each row. It can be read up to `radius` rows
    /// and columns away from a square of the current row.
    pub fn new(grid: &PaddedGrid, cols: usize, lines: usize, radius: u32) -> Self {
        let board = grid.board();
        let height = (board.rows().min(2 * radius + 1) as usize).next_power_of_two();
        let width = cols.next_multiple_of(BLOCK);
        let margin = radius as usize;
        Self {
            numbers: vec![T::default(); (height + 1) * lines * (width + 2 * margin)],
            rows: board.rows(),
            height,
            lines,
            width,
            margin,
        }
    }

    /// One line's numbers at the places that lie one `step` from the squares of `row`.
    #[inline(always)]
    pub fn line(&self, row: u32, step: Step, line: usize) -> &[T] {
        let first = self.first(row.wrapping_add_signed(step.down), line);
        &self.numbers[first.wrapping_add_signed(step.right as isize)..][..self.width]
    }

    /// One line of `row`, which must be on the board.
    #[inline(always)]
    pub fn line_mut(&mut self, row: u32, line: usize) -> &mut [T] {
        let first = self.first(row, line);
        &mut self.numbers[first..][..self.width]
    }

    #[inline(always)]
    fn first(&self, row: u32, line: usize) -> usize {
        let mut place = self.height;
        if (1..=self.rows).contains(&row) {
            place = row as usize & (self.height - 1);
        }
        (place * self.lines + line) * (self.width + 2 * self.margin) + self.margin
    }
}

/// The values of a key in the rows near the current row. Line `d` of a row holds the values at
/// degree `d`.
pub struct Band<'a> {
    pub values: Ring<f64>,
    rows: RowEvaluator<'a>,
    filled: u32,
}

impl<'a> Band<'a> {
    pub fn new(
        grid: &'a PaddedGrid,
        key: &'a Key,
        cols: usize,
        degrees: usize,
        radius: u32,
    ) -> Self {
        Self {
            values: Ring::new(grid, cols, degrees, radius),
            rows: RowEvaluator::new(grid, key, cols),
            filled: 0,
        }
    }

    /// Makes `row` the current row. It must not be above the last current row.
    #[inline(always)]
    pub fn slide_to(&mut self, row: u32) {
        while self.filled < self.values.rows.min(row + self.values.margin as u32) {
            self.filled += 1;
            for degree in 0..self.values.lines {
                let values = self.rows.values(self.filled, degree);
                (self.values.line_mut(self.filled, degree)).copy_from_slice(values);
            }
        }
    }
}
