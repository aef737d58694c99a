//! Reads a grid that a spreadsheet saved, in which a square without a step is an empty cell.

use foldhash::HashSet;

use super::claim::{Claim, Given};
use super::grid::{self, Grid};
use super::tokens::BLANK;
use crate::board::Board;
use crate::input::diagnostic::{Diagnostic, span_in};

/// The route in `text`, if everything below the title is such a grid.
pub fn read(text: &str, given: Given) -> Result<Option<Claim>, Diagnostic> {
    let Some(first) = lines(text).find(|line| !line.contains(char::is_alphabetic)) else {
        return Ok(None);
    };
    let start = span_in(text, first).start;
    let body = text[start..].trim_end_matches(['\n', '\r']);
    let Some(mut grid) = cells_of(body) else {
        return Ok(None);
    };
    trim(&mut grid, given.board);
    let has_inner_blank = grid.iter().any(|row| has_blank_beside_number(row, &grid));
    let is_given_size =
        (given.board).is_some_and(|board| board.has_size(grid.len(), grid[0].len()));
    if !has_inner_blank && !is_given_size {
        return Ok(None);
    }
    let span = start..start + body.len();
    let reading = grid::numbering(given, &grid, span, "a numbered grid".into());
    let Some(reading) = reading else {
        return Ok(None);
    };
    if !reading.is_legal() && !reading.is_mostly_legal() {
        return Ok(None);
    }
    if !reading.covers_board() {
        grid::refuse_possible_holes(given, &reading)?;
    }
    Ok(Some(reading.claim))
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split(['\n', '\r']);
    lines.filter(|line| !line.trim_matches(' ').is_empty())
}

/// Removes the empty rows and columns that a spreadsheet saved beyond the `board`.
///
/// If the grid also begins with an empty row or column, the extra one could be at either end.
/// Then both are kept.
fn trim(grid: &mut Grid, board: Option<&Board>) {
    let is_empty_row = |row: &Vec<i32>| row.iter().all(|&cell| cell == BLANK);
    let is_empty_col = |grid: &Grid, col: usize| grid.iter().all(|row| row[col] == BLANK);
    let steps = grid.iter().flatten().filter(|&&cell| cell != BLANK).count();
    let (rows, cols) = match board {
        Some(board) => (board.rows() as usize, board.cols() as usize),
        // A route that has only begun shows no edge of its board.
        None if 2 * steps < grid.len() * grid[0].len() => return,
        None => (1, 1),
    };
    while grid.len() > rows && is_empty_row(&grid[grid.len() - 1]) && !is_empty_row(&grid[0]) {
        grid.pop();
    }
    while grid[0].len() > cols && is_empty_col(grid, grid[0].len() - 1) && !is_empty_col(grid, 0) {
        for row in grid.iter_mut() {
            row.pop();
        }
    }
}

/// The cells of `text`, if its rows are equally long, and hold only distinct whole numbers.
fn cells_of(text: &str) -> Option<Grid> {
    let mut numbers = HashSet::default();
    let mut grid = Grid::new();
    for line in lines(text) {
        let mut row = Vec::new();
        for field in line.split([',', ';', '\t']) {
            let field = field.trim_matches([' ', '"']);
            if field.is_empty() {
                row.push(BLANK);
                continue;
            }
            let step = field.parse().ok()?;
            if !numbers.insert(step) {
                return None;
            }
            row.push(step);
        }
        if row.len() < 2 || grid.first().is_some_and(|first| first.len() != row.len()) {
            return None;
        }
        grid.push(row);
    }
    (grid.len() > 1).then_some(grid)
}

/// Whether `row` has a number, and an empty cell in a column of `grid` that has a number too.
fn has_blank_beside_number(row: &[i32], grid: &Grid) -> bool {
    let is_used = |col: usize| grid.iter().any(|other| other[col] != BLANK);
    row.iter().any(|&cell| cell != BLANK)
        && (0..row.len()).any(|col| row[col] == BLANK && is_used(col))
}
