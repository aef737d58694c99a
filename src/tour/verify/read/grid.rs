//! Reads a block as a grid: a picture of the board, with the number of a step on each square.

use std::ops::Range;

use foldhash::HashSet;

use super::block::Block;
use super::claim::{Given, Reading, counts_by_ones};
use super::records::Record;
use super::tokens::{BLANK, HOLE};
use crate::board::{Board, Square, Step};
use crate::input::diagnostic::Diagnostic;

/// The cells of a grid, in rows of one length.
pub type Grid = Vec<Vec<i32>>;

/// Reads each record as a row of the board. Short rows end in holes.
pub fn read(block: Block) -> Option<Reading> {
    let rows = without_label_lines(block).rows;
    let width = rows.iter().map(|row| row.width()).max()?;
    let short_rows = rows.iter().filter(|row| row.width() < width).count();
    // One short row may as well have lost its last number.
    let is_cut_short = short_rows == 1 && block.given.board.is_none();
    let is_mostly_holes = rows.len() * width > 4 * block.cells().count();
    if rows.len() < 2 || width < 2 || block.first().is_chess || is_cut_short || is_mostly_holes {
        return None;
    }
    let mut grid = Grid::new();
    for row in rows {
        let mut cells = block.records.cells(row).to_vec();
        cells.resize(width, HOLE);
        grid.push(cells);
    }
    drop_separators(&mut grid);
    let mut name = String::from("a numbered grid");
    if drop_labels(&mut grid) {
        name += " with labels on its sides";
    }
    numbering(block.given, &grid, block.span(), name)
}

/// Reads all the numbers as a grid of the given board that has lost its line breaks.
pub fn read_unbroken(block: Block) -> Option<Reading> {
    let board = block.given.board?;
    if block.first().is_chess || block.cells().count() != board.area() {
        return None;
    }
    let cells = Vec::from_iter(block.cells());
    let grid = Grid::from_iter(cells.chunks(board.cols() as usize).map(<[i32]>::to_vec));
    let name = "a grid without its line breaks".into();
    numbering(block.given, &grid, block.span(), name)
}

/// The reading in which `grid` has the number of each square's step.
pub fn numbering(
    given: Given,
    grid: &Grid,
    span: Range<usize>,
    mut name: String,
) -> Option<Reading> {
    let cells = grid.concat();
    let board = match given.board {
        Some(board) if board.has_size(grid.len(), grid[0].len()) => board.clone(),
        _ => {
            let rectangle = Board::rectangle(grid.len() as u64, grid[0].len() as u64).ok()?;
            let is_hole = cells.iter().map(|&cell| cell == HOLE).collect();
            let size = rectangle.to_string();
            rectangle.with_holes(&size, is_hole)
        }
    };
    let mut visits = Vec::new();
    let mut zeros = Vec::new();
    for (index, &cell) in cells.iter().enumerate() {
        let square = board.square_at(index);
        if cell > 0 {
            visits.push((cell, square));
        } else if cell == 0 && board.contains(square) {
            zeros.push((cell, square));
        }
    }
    // A 0 is a step if it is one move from step 1. A second 0 is allowed: it means that the last
    // step was taken for a square not visited.
    let one = visits.iter().find(|visit| visit.0 == 1);
    let leads_to_one = one.is_some_and(|one| zeros.iter().any(|zero| given.joins(zero.1, one.1)));
    if zeros.len() <= 2 && leads_to_one {
        visits.extend(zeros);
    } else if !zeros.is_empty() {
        name += ", with 0 for a square not visited";
    }
    if given.board.is_none() && cells.contains(&BLANK) {
        name += ", with a square not visited where it has no number";
    }
    Some(Reading::new(given, board, visits, span, name))
}

/// `block` without a first or last line that numbers the columns, or is a size such as `5 x 7`.
pub fn without_label_lines(block: Block) -> Block {
    let is_labels = |line: &Record, row: &Record| {
        let cells = block.records.cells(line);
        let is_size = matches!(*cells, [_, BLANK, cols] if cols as usize == row.width());
        line.width() < row.width() && (is_size || counts_by_ones(cells.iter().copied()))
    };
    let mut rows = block.rows;
    if rows.len() > 2 && is_labels(rows[0], rows[1]) {
        rows = &rows[1..];
    }
    if rows.len() > 2 && is_labels(rows[rows.len() - 1], rows[rows.len() - 2]) {
        rows = &rows[..rows.len() - 1];
    }
    block.part(rows)
}

/// Removes the dashes of a grid that is written as `1 - 4 - 7`.
fn drop_separators(grid: &mut Grid) {
    let is_separated = |row: &Vec<i32>| {
        let mut places = row.iter().enumerate();
        row.len() % 2 == 1 && places.all(|(col, &cell)| (cell == BLANK) == (col % 2 == 1))
    };
    if grid.iter().all(is_separated) {
        for row in grid {
            row.retain(|&cell| cell != BLANK);
        }
    }
}

/// Removes each side of `grid` that only numbers its rows or columns. Returns whether it removed
/// any.
fn drop_labels(grid: &mut Grid) -> bool {
    // A side that counts could also be part of a tour, but then the numbers would go higher.
    let highest = grid.iter().flatten().copied().fold(0, i32::max) as usize;
    let area = grid.len() * grid[0].len();
    // The corners may hold anything, so a side can show its labels only after another has gone.
    let mut sides = vec![Side::Top, Side::Bottom, Side::Left, Side::Right];
    while grid.len().min(grid[0].len()) >= 3 && highest < grid.len() * grid[0].len() - 1 {
        let Some(place) = sides.iter().position(|side| side.is_labels(grid)) else {
            break;
        };
        sides.remove(place).remove_from(grid);
    }
    grid.len() * grid[0].len() < area
}

enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

impl Side {
    fn is_labels(&self, grid: &Grid) -> bool {
        match self {
            Self::Top => counts_by_ones(grid[0].iter().copied()),
            Self::Bottom => counts_by_ones(grid[grid.len() - 1].iter().copied()),
            Self::Left => counts_by_ones(grid.iter().map(|row| row[0])),
            Self::Right => counts_by_ones(grid.iter().map(|row| row[row.len() - 1])),
        }
    }

    fn remove_from(self, grid: &mut Grid) {
        match self {
            Self::Top => drop(grid.remove(0)),
            Self::Bottom => drop(grid.pop()),
            Self::Left => grid.iter_mut().for_each(|row| _ = row.remove(0)),
            Self::Right => grid.iter_mut().for_each(|row| _ = row.pop()),
        }
    }
}

/// Refuses a legal route whose blank squares could be the holes of a shape that it tours.
///
/// The squares that a search misses are scattered. Holes lie side by side, or opposite each other.
pub fn refuse_possible_holes(given: Given, reading: &Reading) -> Result<(), Diagnostic> {
    let board = &reading.claim.board;
    if given.board.is_some() || !reading.is_legal() || 2 * reading.covered <= board.area() {
        return Ok(());
    }
    let mut blanks = HashSet::from_iter(board.squares());
    for (_, square) in &reading.claim.visits {
        blanks.remove(square);
    }
    let sides = [(0, 1), (1, 0), (0, -1), (-1, 0)].map(|(down, right)| Step::new(down, right));
    let has_neighbour = |blank: &Square| {
        sides
            .iter()
            .any(|&side| blanks.contains(&blank.after(side)))
    };
    let has_opposite = |&blank: &Square| {
        let opposite = board.square_at(board.area() - 1 - board.index(blank));
        blanks.contains(&opposite)
    };
    if !blanks.iter().all(has_neighbour) && !blanks.iter().all(has_opposite) {
        return Ok(());
    }
    let cause = format!(
        "an entry with no number could be a hole, or a square not visited: this is either a valid \
         tour of {board} with holes, or a route that stops after {} squares",
        reading.covered
    );
    let help = "give --board, or write `#` for a hole and `.` for a square not visited";
    let start = reading.claim.span.start;
    Err(Diagnostic::new(cause).at(start..start).help(help))
}
