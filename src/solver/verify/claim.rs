//! What a file claims: a board, and the step at which each square is visited.

use std::ops::Range;

use super::columns::{Columns, check_heading};
use super::records::{HOLE, Records};
use super::table::{Table, counts_by_ones};
use super::wrapping::Wrapping;
use crate::board::{Board, Piece, Square};
use crate::mistake::Mistake;

/// A step's number, as the file writes it, and its square.
pub type Visit = (i32, Square);

pub struct Claim {
    /// The board that the file shows, or else the least that holds its squares.
    pub board: Board,
    pub visits: Vec<Visit>,
    /// Whether the file's rows and columns count from 0. Those of `visits` count from 1.
    pub counts_from_zero: bool,
}

impl Claim {
    /// Reads `text`, and says which piece it is about. What is given overrules what it names.
    pub fn read(
        text: &str,
        board: Option<&Board>,
        piece: Option<&Piece>,
    ) -> Result<(Self, Piece), Mistake> {
        let wrapping = Wrapping::of(text)?;
        let given = board.or(wrapping.board.as_ref());
        let piece = piece
            .cloned()
            .or(wrapping.piece)
            .unwrap_or_else(Piece::knight);
        let records = Records::read(text, wrapping.part)?;
        let mut table = Table::find(&records)?;
        check_heading(&table)?;
        let (rows, cols) = (table.rows.len(), table.width());
        let is_line = rows.min(cols) == 1 && rows * cols > 1;
        let claim = match Columns::of(&table, given) {
            Some(columns) => {
                if opens_with_size(&table, &piece) {
                    table.rows.remove(0);
                }
                Self::from_steps(&table, columns, given)?
            }
            None if is_line => Self::from_line(&table, given, &piece)?,
            None => Self::from_grid(&table, given)?,
        };
        Ok((claim, piece))
    }

    fn from_grid(table: &Table, given: Option<&Board>) -> Result<Self, Mistake> {
        let (rows, cols) = without_labels(table);
        let cells = rows.clone().flat_map(|row| &table.cells(row)[cols.clone()]);
        let board = match given.filter(|board| board.has_size(rows.len(), cols.len())) {
            Some(board) => board.clone(),
            None => {
                let rectangle = Board::rectangle(rows.len() as u64, cols.len() as u64)?;
                let is_hole = Vec::from_iter(cells.clone().map(|&cell| cell == HOLE));
                match is_hole.contains(&false) {
                    true => rectangle.with_holes("the shape", is_hole),
                    false => rectangle,
                }
            }
        };
        Ok(Self::numbering(board, cells.copied()))
    }

    /// The claim that `cells` are the numbers on `board`, row by row.
    fn numbering(board: Board, cells: impl Iterator<Item = i32>) -> Self {
        let visits = cells.zip((0..).map(|index| board.square_at(index)));
        // On a hole, 0 is only a filler.
        let is_visit = |&(cell, square): &Visit| cell > 0 || (cell == 0 && board.contains(square));
        Self {
            visits: visits.filter(is_visit).collect(),
            board,
            counts_from_zero: false,
        }
    }

    /// One line of numbers: rows and columns by turns, squares numbered row by row, or a grid
    /// without its line breaks.
    fn from_line(table: &Table, given: Option<&Board>, piece: &Piece) -> Result<Self, Mistake> {
        let cells = (0..table.rows.len())
            .flat_map(|row| table.cells(row))
            .copied();
        let count = table.rows.len() * table.width();
        let rows_and_cols = cells
            .clone()
            .step_by(2)
            .zip(cells.clone().skip(1).step_by(2));
        let places = rows_and_cols.map(|(row, col)| Square::new(row as u32, col as u32));
        if count.is_multiple_of(2)
            && cells.clone().all(|cell| cell >= 0)
            && is_mostly_moves(places.clone(), piece)
        {
            return Self::listing(places, given);
        }
        let board = given.cloned().ok_or_else(|| {
            Mistake::new(format!(
                "{count} numbers stand in a single line, which shows no board"
            ))
            .help("give the board's size with --board")
        })?;
        let base = i32::from(cells.clone().all(|cell| cell != 0));
        let square = |cell: i32| board.square_at(cell.wrapping_sub(base).max(0) as usize);
        let squares = cells.clone().map(square);
        let has_gaps = cells.clone().any(|cell| cell < 0);
        let is_list = !has_gaps && is_mostly_moves(squares.clone(), piece);
        match count == board.area() {
            true if !is_list || board.has_size(table.rows.len(), table.width()) => {
                Ok(Self::numbering(board, cells))
            }
            false if !is_list => Err(Mistake::new(format!(
                "the line has {count} entries, but {board} has {}",
                board.area()
            ))),
            _ => Self::listing(squares, Some(&board)),
        }
    }

    fn from_steps(table: &Table, columns: Columns, given: Option<&Board>) -> Result<Self, Mistake> {
        let rows = (0..table.rows.len()).map(|row| table.cells(row));
        let places = rows
            .clone()
            .map(|cells| (cells[columns.row], cells[columns.col]));
        if let Some(row) = places.clone().position(|(row, col)| row.min(col) < 0) {
            let mistake = Mistake::new("this is not a square")
                .help("rows and columns count from 1, or from 0");
            return Err(mistake.at(table.rows[row].span()));
        }
        let places = places.map(|(row, col)| Square::new(row as u32, col as u32));
        let mut claim = Self::listing(places, given)?;
        for ((step, square), cells) in claim.visits.iter_mut().zip(rows) {
            *step = columns.step.map_or(*step, |column| cells[column]);
            if table.rows[0].is_chess {
                square.row = (claim.board.rows() + 1).saturating_sub(square.row);
            }
        }
        if columns.step.is_none() && names_both_ends(&claim.visits) {
            claim.visits.dedup_by_key(|&mut (_, square)| square);
            for (visit, step) in claim.visits.iter_mut().zip(1..) {
                visit.0 = step;
            }
        }
        Ok(claim)
    }

    /// The claim that `places`, counted from 0 or from 1, are visited in turn.
    fn listing(
        places: impl Iterator<Item = Square> + Clone,
        given: Option<&Board>,
    ) -> Result<Self, Mistake> {
        let counts_from_zero = places.clone().any(|place| place.row.min(place.col) == 0);
        let shift = u32::from(counts_from_zero);
        let squares = places.map(|place| Square::new(place.row + shift, place.col + shift));
        let (rows, cols) =
            (squares.clone()).fold((1, 1), |(rows, cols), s| (s.row.max(rows), s.col.max(cols)));
        let spanned = || Board::rectangle(rows.into(), cols.into());
        Ok(Self {
            board: given.cloned().map_or_else(spanned, Ok)?,
            visits: (1..).zip(squares).collect(),
            counts_from_zero,
        })
    }
}

/// Whether `squares` are meant as a route, if perhaps a faulty one.
fn is_mostly_moves(squares: impl Iterator<Item = Square> + Clone, piece: &Piece) -> bool {
    let steps = (squares.clone().zip(squares.skip(1))).map(|(from, to)| from.step_to(to));
    let moves = steps.clone().filter_map(|step| piece.move_index(step));
    2 * moves.count() > steps.count()
}

/// Whether each move is written with both its squares, as in `a1-b3 b3-c5`.
fn names_both_ends(visits: &[Visit]) -> bool {
    let (moves, rest) = visits.as_chunks::<2>();
    let goes_on = |[[_, (_, to)], [(_, from), _]]: &[[Visit; 2]; 2]| to == from;
    let moves_off = |[from, to]: &[Visit; 2]| from.1 != to.1;
    let joints = moves.array_windows().filter(|pair| goes_on(pair)).count();
    rest.is_empty() && 2 * joints > moves.len() && moves.iter().all(moves_off)
}

/// Whether the first pair of a list is the board's size, rather than a square.
fn opens_with_size(table: &Table, piece: &Piece) -> bool {
    let (&[rows, cols], [_, later @ ..]) = (table.cells(0), &table.rows[..]) else {
        return false;
    };
    let square = |cells: &[i32]| Square::new(cells[0] as u32, cells[1] as u32);
    // A closed tour may start in the last corner, and name it again at its end.
    let closes = || {
        let first_step = square(table.cells(0)).step_to(square(table.cells(1)));
        table.cells(later.len()) == [rows, cols] && piece.move_index(first_step).is_some()
    };
    later.len() > 1 && i64::from(rows) * i64::from(cols) == later.len() as i64 && !closes()
}

/// The rows and columns of a grid, less any along its sides that only number the others.
fn without_labels(table: &Table) -> (Range<usize>, Range<usize>) {
    let (mut rows, mut cols) = (0..table.rows.len(), 0..table.width());
    let highest = rows.clone().flat_map(|row| table.cells(row)).max();
    let highest = highest.map_or(0, |&highest| highest.max(0) as usize);
    loop {
        // A line that counts could also be part of a tour, but then the numbers would go higher.
        let has_room = |rows: usize, cols: usize| highest <= rows * cols;
        let spare_row = has_room(rows.len() - 1, cols.len());
        let spare_col = has_room(rows.len(), cols.len() - 1);
        let row_counts =
            |row| spare_row && counts_by_ones(table.cells(row)[cols.clone()].iter().copied());
        let col_counts =
            |col: usize| spare_col && counts_by_ones(rows.clone().map(|row| table.cells(row)[col]));
        match () {
            _ if rows.len().min(cols.len()) < 3 => return (rows, cols),
            _ if row_counts(rows.start) => rows.start += 1,
            _ if row_counts(rows.end - 1) => rows.end -= 1,
            _ if col_counts(cols.start) => cols.start += 1,
            _ if col_counts(cols.end - 1) => cols.end -= 1,
            _ => return (rows, cols),
        }
    }
}
