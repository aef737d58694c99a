//! Reads a block as a list of squares, in the order of their visits.

use super::block::Block;
use super::claim::{Claim, Given, Reading, Visit};
use super::records::{Record, Records};
use crate::board::{Board, Square, Step};

// The words that name the columns of a list, its start, or the whole list.
const STEP_WORDS: &[&str] = &["step", "move", "order", "number", "turn"];
const ROW_WORDS: &[&str] = &["row", "r", "y", "i", "rank"];
const COL_WORDS: &[&str] = &["col", "column", "c", "x", "j", "file"];
const START_WORDS: &[&str] = &["start", "starting", "from", "begin", "initial", "fen"];
const TITLE_WORDS: &[&str] = &["route", "path", "tour", "solution"];

/// Where the step, if it is there, the row and the column stand in the records of a list.
#[derive(Clone, Copy)]
struct Columns {
    step: Option<usize>,
    row: usize,
    col: usize,
}

/// Reads each record as one step, such as `3,4` or `12: 3,4`.
pub fn read(block: Block) -> Option<Reading> {
    read_columns(block, columns(block)?)
}

/// Reads each record as a square followed by the number of its step.
pub fn read_with_step_last(block: Block) -> Option<Reading> {
    let [row, col, step] = number_columns(block)?[..] else {
        return None;
    };
    let step = Some(step);
    read_columns(block, Columns { step, row, col })
}

/// Reads all the numbers as one sequence: row, column, row, column, and so on.
pub fn read_by_turns(block: Block) -> Option<Reading> {
    let cells = Vec::from_iter(block.cells());
    let (pairs, []) = cells.as_chunks() else {
        return None;
    };
    if columns(block).is_some_and(|columns| columns.step.is_none()) {
        return None;
    }
    let squares = pairs.iter().map(|&[row, col]| square(row, col));
    let name = "rows and columns by turns".into();
    listing(block, (1..).zip(squares).collect(), name)
}

/// Reads each number as a square of the given board, whose squares are numbered row by row.
pub fn read_square_numbers(block: Block) -> Option<Reading> {
    let cols = block.given.board?.cols() as i32;
    if block.first().is_chess {
        return None;
    }
    let base = if block.cells().any(|cell| cell == 0) {
        0
    } else {
        1
    };
    let indices = block.cells().map(|cell| cell.saturating_sub(base));
    let squares = indices.map(|index| square((index / cols).saturating_add(1), index % cols + 1));
    let name = "squares numbered row by row".into();
    listing(block, (1..).zip(squares).collect(), name)
}

/// The route of a text that is one square and no more. Elsewhere a single square is a remark.
pub fn lone_square(records: &Records, given: Given) -> Option<Claim> {
    let rows = [records.list.iter().rfind(|record| record.width() > 0)?];
    let block = Block::new(records, &rows, given);
    let has_heading = named_columns(block).is_some();
    let is_alone = records.list.len() == 1 + usize::from(has_heading);
    if block.first().has_words() {
        return None;
    }
    if is_alone && has_heading && given.board.is_some() {
        return read(block).map(|reading| reading.claim);
    }
    let is_meant = given.board.map_or(is_alone, |board| board.area() == 1);
    if !is_meant || block.cells().any(|cell| cell != 1) {
        return None;
    }
    let board = Board::rectangle(1, 1).ok()?;
    let visits = vec![(1, Square::CORNER)];
    Some(block.reading(board, visits, "one square".into()).claim)
}

/// Whether the rows of `block` are too long to be steps.
pub fn could_be_a_route_a_row(block: Block) -> bool {
    block.first().width() > 3 && named_columns(block).is_none()
}

/// How often a list has its first step or, if the steps have no numbers, its first square.
pub fn count_starts(block: Block) -> Option<usize> {
    let first = block.records.cells(block.first());
    let rows = block.rows.iter().map(|row| block.records.cells(row));
    match named_columns(block).and_then(|columns| columns.step) {
        Some(step) => Some(rows.filter(|row| row[step] == first[step]).count()),
        None if first.len() == 2 => Some(rows.filter(|&row| row == first).count()),
        None => None,
    }
}

/// The columns that are named, or else the usual ones.
fn columns(block: Block) -> Option<Columns> {
    if let Some(named) = named_columns(block) {
        return Some(named);
    }
    let (step, row, col) = match number_columns(block)?[..] {
        [row, col] => (None, row, col),
        [step, row, col] => (Some(step), row, col),
        _ => return None,
    };
    Some(Columns { step, row, col })
}

/// The columns that hold more than dashes, if the rows are equally long.
fn number_columns(block: Block) -> Option<Vec<usize>> {
    if block.is_ragged() {
        return None;
    }
    let all = 0..block.first().width();
    Some(all.filter(|&col| !block.is_blank_column(col)).collect())
}

/// The columns that the words of the rows name, or those of the heading above them.
fn named_columns(block: Block) -> Option<Columns> {
    let first = block.first();
    if first.is_chess || block.is_ragged() {
        return None;
    }
    let above = block.records.before(first).last();
    let mut headings = [Some(first), above, block.heading].into_iter().flatten();
    headings.find_map(|heading| columns_by_name(block.records.words(heading), first.width()))
}

/// The columns of a list of this `width`, if `names` has a row and a column.
fn columns_by_name(mut names: Vec<String>, width: usize) -> Option<Columns> {
    if names.len() != width {
        names.retain(|name| {
            [STEP_WORDS, ROW_WORDS, COL_WORDS]
                .concat()
                .contains(&name.as_str())
        });
    }
    // A spreadsheet's own count of the rows comes first, and has no name.
    let unnamed = width.checked_sub(names.len())?;
    // The letters above a wide grid are no names.
    if unnamed > 1 || names.first()? == "a" {
        return None;
    }
    let find = |known: &[&str]| {
        let place = names
            .iter()
            .position(|name| known.contains(&name.as_str()))?;
        Some(unnamed + place)
    };
    Some(Columns {
        step: find(STEP_WORDS),
        row: find(ROW_WORDS)?,
        col: find(COL_WORDS)?,
    })
}

/// Reads the list from the given columns. Allows for a size or a start on the line above it.
fn read_columns(block: Block, Columns { step, row, col }: Columns) -> Option<Reading> {
    let pairs = block.column(row).zip(block.column(col));
    let mut squares = Vec::from_iter(pairs.map(|(row, col)| square(row, col)));
    let mut steps = Vec::from_iter(step.into_iter().flat_map(|step| block.column(step)));
    let mut name = String::from(match step {
        _ if block.first().is_chess => "a list of chess squares",
        Some(_) => "a list of numbered steps",
        None if row < col => "a list of rows and columns",
        None => "a list of columns and rows",
    });
    let mut first_byte = block.span().start;
    if step.is_none() && opens_with_size(block, &squares) {
        squares.remove(0);
        name += " under the board's size";
    } else if let Some((start, record)) = start_in_title(block, &squares, row < col) {
        first_byte = record.span().start;
        squares.insert(0, start);
        if let Some(&second) = steps.first() {
            steps.insert(0, second.saturating_sub(1));
        }
        name += ", with the start that is named before it";
    }
    // Each move may be written with both its squares, as in `a1-b3 b3-c5`.
    let (joints, _) = squares[1..].as_chunks();
    let matching = joints.iter().filter(|[end, start]| end == start).count();
    if step.is_none() && squares.len() > 3 && 2 * matching > joints.len() {
        if matching < joints.len() {
            return None;
        }
        squares.dedup();
        name += ", two to a move";
    }
    // Steps without numbers count from 1.
    let visits = steps.into_iter().chain(1..).zip(squares).collect();
    let mut reading = listing(block, visits, name)?;
    reading.claim.span.start = first_byte;
    Some(reading)
}

/// Whether the first line of a list is the board's size, rather than a square.
fn opens_with_size(block: Block, squares: &[Square]) -> bool {
    let &[size, start, .., end] = squares else {
        return false;
    };
    let is_area = u64::from(size.row) * u64::from(size.col) == squares.len() as u64 - 1;
    let after = block.records.between(block.rows[0], block.rows[1]);
    let ends_line = after.trim_start_matches(' ').starts_with(['\n', '\r']);
    // A closed tour may start in the last corner, and name it again at its end.
    let is_start = end == size && block.given.joins(size, start);
    let is_other_size = |board: &Board| !board.has_size(size.row as usize, size.col as usize);
    is_area
        && ends_line
        && !is_start
        && !block.first().is_chess
        && !block.given.board.is_some_and(is_other_size)
}

/// The start and its record, if the start is written in a title above the list.
///
/// The title may name the start, as in `Start: 1,1`. Or it may run into the list's first step, as
/// in `Tour: 1,1`, which makes that step look unlike the other steps.
fn start_in_title<'a>(
    block: Block<'a>,
    squares: &[Square],
    is_row_first: bool,
) -> Option<(Square, &'a Record)> {
    let records = block.records;
    let first = block.first();
    let above = records
        .before(first)
        .iter()
        .rfind(|above| above.width() > 0)?;
    let &[a, b] = records.cells(above).last_chunk()?;
    let start = if is_row_first {
        square(a, b)
    } else {
        square(b, a)
    };
    let is_alike = above.wording == first.wording && above.width() == first.width();
    if is_alike || above.is_chess != first.is_chess {
        return None;
    }
    let words = records.words(above);
    let says = |known: &[&str]| words.iter().any(|word| known.contains(&word.as_str()));
    let text = &records.text[above.span()];
    let between = records.between(above, first);
    let is_start = if says(START_WORDS) {
        // The list lacks the start, although a closed tour may name it again at the end.
        !squares[..squares.len() - 1].contains(&start) && block.given.joins(start, squares[0])
    } else if first.has_words() && words.ends_with(&records.words(first)) {
        true
    } else {
        let runs_on = !between.contains(['\n', '\r']) || (says(TITLE_WORDS) && text.contains(':'));
        runs_on && text.ends_with(|c: char| c.is_ascii_digit()) && !between.contains(':')
    };
    is_start.then_some((start, above))
}

/// The reading of `visits`, with their squares converted to count from 1 at the top left.
///
/// In the text, squares may count from 0, from 1, or from the bottom as in chess.
fn listing(block: Block, mut visits: Vec<Visit>, mut name: String) -> Option<Reading> {
    if visits
        .iter()
        .any(|(_, square)| square.row == 0 || square.col == 0)
    {
        name += ", counted from 0 (the answer counts from 1)";
        for (_, square) in &mut visits {
            *square = square.after(Step::new(1, 1));
        }
    }
    let rows = visits
        .iter()
        .map(|(_, square)| square.row.cast_signed())
        .max()?;
    let cols = visits
        .iter()
        .map(|(_, square)| square.col.cast_signed())
        .max()?;
    let spanned = Board::rectangle(rows.max(0) as u64, cols.max(0) as u64).ok();
    let board = block.given.board.cloned().or(spanned)?;
    if block.first().is_chess {
        for (_, square) in &mut visits {
            square.row = (board.rows() + 1).saturating_sub(square.row);
        }
    }
    Some(block.reading(board, visits, name))
}

/// The square in this row and column. If one is negative, no board contains it.
fn square(row: i32, col: i32) -> Square {
    Square::new(row.cast_unsigned(), col.cast_unsigned())
}
