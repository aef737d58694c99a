//! A block as a board with the number of a step on each square.

use std::ops::Range;

use super::readings::{Block, Claim, Visit, counts_by_ones, joins};
use super::records::{DASH, HOLE};
use crate::board::Board;

impl Block<'_> {
    /// A row of the board in each record, unless the rows are the items of a bulleted list.
    pub fn as_grid(self) -> Option<Claim> {
        let (rows, cols) = self.without_labels();
        let lines = self.rows[rows.clone()]
            .iter()
            .map(|row| &self.records.cells(row)[cols.clone()]);
        if lines.clone().all(|cells| cells[0] == DASH) {
            return None;
        }
        let cells = Vec::from_iter(lines.flatten().copied());
        let mut reading = String::from("a numbered grid");
        if cells.len() < self.rows.len() * self.rows[0].width() {
            reading += " with labels on its sides";
        }
        let board = match self
            .board
            .filter(|board| board.has_size(rows.len(), cols.len()))
        {
            Some(board) => board.clone(),
            None => {
                let dash_is_hole = dashes_are_holes(&cells, cols.len());
                if cells.contains(&DASH) {
                    reading += if dash_is_hole {
                        ", with `-` for a hole"
                    } else {
                        ", with `-` for a square not visited"
                    };
                }
                let is_hole = cells
                    .iter()
                    .map(|&cell| cell == HOLE || (cell == DASH && dash_is_hole));
                let rectangle = Board::rectangle(rows.len() as u64, cols.len() as u64).ok()?;
                let name = rectangle.to_string();
                rectangle.with_holes(&name, is_hole.collect())
            }
        };
        Some(self.numbering(board, &cells, reading))
    }

    /// The claim that `cells` are the numbers on `board`, row by row.
    pub fn numbering(self, board: Board, cells: &[i32], mut reading: String) -> Claim {
        let all = cells
            .iter()
            .enumerate()
            .map(|(index, &cell)| (cell, board.square_at(index)));
        let with = |step| {
            Vec::from_iter(
                all.clone()
                    .filter(|&(cell, square)| cell == step && board.contains(square)),
            )
        };
        let leads = |from: &[Visit], to: &[Visit]| {
            to.first()
                .is_some_and(|to| from.iter().any(|from| joins(self.piece, from.1, to.1)))
        };
        let (zeros, ones) = (with(0), with(1));
        let mut visits = Vec::from_iter(all.clone().filter(|visit| visit.0 > 0));
        // Many zeros are fillers, and so is one that does not lead on to a good first move.
        if zeros.len() <= 2 && (leads(&zeros, &ones) || !leads(&ones, &with(2))) {
            visits.extend(zeros);
        } else if !zeros.is_empty() {
            reading += ", with 0 for a square not visited";
        }
        self.claim(board, visits, &reading)
    }

    /// The rows and columns of a grid, less any along its sides that only number the others.
    fn without_labels(self) -> (Range<usize>, Range<usize>) {
        let (mut rows, mut cols) = (0..self.rows.len(), 0..self.rows[0].width());
        let cell = |row: usize, col: usize| self.records.cells(self.rows[row])[col];
        // A line that counts could also be part of a tour, but then the numbers would go higher.
        let highest = self.cells().fold(0, i32::max) as usize;
        while rows.len().min(cols.len()) >= 3 {
            let is_label_row = |row| {
                highest <= (rows.len() - 1) * cols.len()
                    && counts_by_ones(cols.clone().map(|col| cell(row, col)))
            };
            let is_label_col = |col| {
                highest <= rows.len() * (cols.len() - 1)
                    && counts_by_ones(rows.clone().map(|row| cell(row, col)))
            };
            match () {
                _ if is_label_row(rows.start) => rows.start += 1,
                _ if is_label_row(rows.end - 1) => rows.end -= 1,
                _ if is_label_col(cols.start) => cols.start += 1,
                _ if is_label_col(cols.end - 1) => cols.end -= 1,
                _ => break,
            }
        }
        (rows, cols)
    }
}

/// Holes are cut by design, side by side or in symmetry. What a search leaves out is scattered.
fn dashes_are_holes(cells: &[i32], cols: usize) -> bool {
    let dashes = Vec::from_iter((0..cells.len()).filter(|&at| cells[at] == DASH));
    let is_dash = |at: usize| cells.get(at) == Some(&DASH);
    let has_neighbour = |&at: &usize| {
        is_dash(at + cols)
            || is_dash(at.wrapping_sub(cols))
            || (at % cols > 0 && is_dash(at - 1))
            || ((at + 1) % cols > 0 && is_dash(at + 1))
    };
    let is_symmetric = dashes.iter().all(|&at| is_dash(cells.len() - 1 - at));
    dashes.len() > 1 && (is_symmetric || dashes.iter().all(has_neighbour))
}
