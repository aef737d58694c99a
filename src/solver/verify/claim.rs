//! What a file claims: a board, and the step at which each square is visited.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use serde_json::value::RawValue;

use super::records::{HOLE, Records};
use super::table::{FORMS, Table, counts_by_ones};
use crate::board::{Board, Piece, Square};
use crate::mistake::Mistake;

/// A step's number, as the file writes it, and its square.
pub type Visit = (i32, Square);

pub struct Claim {
    /// The board that the file shows, or else the least that holds its squares.
    pub board: Board,
    /// The piece, if the file names one.
    pub piece: Option<Piece>,
    pub visits: Vec<Visit>,
    pub is_grid: bool,
    /// Whether the file's rows and columns count from 0. Those of `visits` count from 1.
    pub counts_from_zero: bool,
}

impl Claim {
    /// Reads `text`. The `given` board, if any, settles what the text leaves open.
    pub fn read(text: &str, given: Option<&Board>) -> Result<Self, Mistake> {
        let Wrapping { part, board, piece } = Wrapping::of(text)?;
        let given = given.or(board.as_ref());
        let records = Records::read(text, part);
        let table = Table::find(&records)?;
        let claim = match Columns::of(&table, given) {
            Some(columns) => Self::from_steps(&table, columns, given)?,
            None => Self::from_grid(&table, given)?,
        };
        Ok(Self { piece, ..claim })
    }

    fn from_grid(table: &Table, given: Option<&Board>) -> Result<Self, Mistake> {
        let (rows, cols) = without_labels(table);
        let rectangle = Board::rectangle(rows.len() as u64, cols.len() as u64)?;
        let given = given.filter(|board| is_sized(board, rows.len(), cols.len()));
        if given.is_none() && rows.len().min(cols.len()) == 1 && rectangle.area() > 1 {
            let message = "the numbers stand in a single line, which shows no board";
            return Err(Mistake::new(message).help(FORMS));
        }
        let cells = || rows.clone().flat_map(|row| &table.cells(row)[cols.clone()]);
        let board = match given {
            Some(board) => board.clone(),
            None if cells().all(|&cell| cell == HOLE) => rectangle.clone(),
            None => rectangle
                .clone()
                .with_holes("the shape", cells().map(|&cell| cell == HOLE).collect()),
        };
        // On a hole, 0 is only a filler.
        let visits = cells().copied().zip(rectangle.squares());
        let visits =
            visits.filter(|&(cell, square)| cell > 0 || (cell == 0 && board.contains(square)));
        Ok(Self {
            visits: visits.collect(),
            board,
            piece: None,
            is_grid: true,
            counts_from_zero: false,
        })
    }

    fn from_steps(table: &Table, columns: Columns, given: Option<&Board>) -> Result<Self, Mistake> {
        let places = (0..table.rows.len()).map(|row| {
            let cells = table.cells(row);
            (cells[columns.row], cells[columns.col])
        });
        if let Some(row) = places.clone().position(|(row, col)| row.min(col) < 0) {
            let mistake = Mistake::new("this is not a square")
                .help("rows and columns count from 1, or from 0");
            return Err(mistake.at(table.rows[row].span()));
        }
        let counts_from_zero = places.clone().any(|(row, col)| row.min(col) == 0);
        let shift = u32::from(counts_from_zero);
        let squares = places.map(|(row, col)| Square::new(row as u32 + shift, col as u32 + shift));
        let (rows, cols) =
            (squares.clone()).fold((1, 1), |(rows, cols), s| (s.row.max(rows), s.col.max(cols)));
        let board = given
            .cloned()
            .map_or_else(|| Board::rectangle(rows.into(), cols.into()), Ok)?;
        let visit = |(place, mut square): (usize, Square)| {
            if table.rows[0].is_chess {
                square.row = (board.rows() + 1).saturating_sub(square.row);
            }
            let number = columns
                .step
                .map_or(place as i32 + 1, |step| table.cells(place)[step]);
            (number, square)
        };
        let visits = squares.enumerate().map(visit).collect();
        Ok(Self {
            visits,
            board,
            piece: None,
            is_grid: false,
            counts_from_zero,
        })
    }
}

fn is_sized(board: &Board, rows: usize, cols: usize) -> bool {
    (board.rows() as usize, board.cols() as usize) == (rows, cols)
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

/// Where the parts of a step stand in the records of a list.
#[derive(Clone, Copy)]
struct Columns {
    step: Option<usize>,
    row: usize,
    col: usize,
}

impl Columns {
    /// None if the table is a grid.
    fn of(table: &Table, given: Option<&Board>) -> Option<Self> {
        let pairs = Self {
            step: None,
            row: 0,
            col: 1,
        };
        if table.rows[0].is_chess {
            return Some(pairs);
        }
        let mut namings = [Some(table.rows[0]), table.heading].into_iter().flatten();
        let named =
            namings.find_map(|record| Self::named(&table.records.words(record), table.width()));
        if named.is_some()
            || given.is_some_and(|board| is_sized(board, table.rows.len(), table.width()))
        {
            return named;
        }
        // Two or three columns could be a narrow board. There, each number stands only once.
        let sample = || (0..table.rows.len().min(300)).map(|row| table.cells(row));
        let positive = || sample().flatten().filter(|&&cell| cell > 0);
        let variety =
            |col: usize| HashSet::<i32>::from_iter(sample().map(|cells| cells[col])).len();
        match table.width() {
            ..=1 | 4.. => None,
            _ if 10 * HashSet::<&i32>::from_iter(positive()).len() > 7 * positive().count() => None,
            2 => Some(pairs),
            _ if variety(2) > variety(0) => Some(Self {
                step: Some(2),
                ..pairs
            }),
            _ => Some(Self {
                step: Some(0),
                row: 1,
                col: 2,
            }),
        }
    }

    /// The columns that `words` name, if they name a row and a column.
    fn named(words: &[String], width: usize) -> Option<Self> {
        const STEP: &[&str] = &["step", "move", "order", "number", "turn"];
        const ROW: &[&str] = &["row", "r", "y", "i", "rank"];
        const COL: &[&str] = &["col", "column", "c", "x", "j", "file"];
        let mut names: Vec<&str> = words.iter().map(String::as_str).collect();
        if names.len() != width {
            names.retain(|name| [STEP, ROW, COL].iter().any(|known| known.contains(name)));
        }
        // A spreadsheet's own count of the rows comes first, and has no name.
        let unnamed = width
            .checked_sub(names.len())
            .filter(|&unnamed| unnamed <= 1)?;
        let find =
            |known: &[&str]| Some(unnamed + names.iter().position(|name| known.contains(name))?);
        let is_chess_files = names.starts_with(&["a", "b", "c"]);
        let (row, col) = find(ROW)
            .zip(find(COL))
            .filter(|_| width <= 6 && !is_chess_files)?;
        Some(Self {
            step: find(STEP),
            row,
            col,
        })
    }
}

/// What a JSON object says about the tour inside it.
struct Wrapping {
    /// Where the tour stands in the text.
    part: Range<usize>,
    board: Option<Board>,
    piece: Option<Piece>,
}

impl Wrapping {
    fn of(text: &str) -> Result<Self, Mistake> {
        let fields: BTreeMap<String, &RawValue> = serde_json::from_str(text).unwrap_or_default();
        let field = |name: &str| fields.get(name).map_or("", |value| value.get());
        let lists = fields
            .iter()
            .filter(|(name, value)| *name != "shape" && value.get().starts_with('['));
        let tour = lists
            .map(|(_, value)| value.get())
            .max_by_key(|list| list.len())
            .unwrap_or(text);
        let start = tour.as_ptr().addr() - text.as_ptr().addr();

        let shape = serde_json::from_str::<Vec<String>>(field("shape"));
        let board = match (shape, field("rows").parse(), field("cols").parse()) {
            (Ok(lines), ..) => Some(Board::from_shape("the shape", &lines.join("\n"))?),
            (_, Ok(rows), Ok(cols)) => Some(Board::rectangle(rows, cols)?),
            _ => None,
        };
        let piece = serde_json::from_str::<String>(field("piece")).ok();
        let piece = piece.map(|piece| piece.parse()).transpose()?;
        Ok(Self {
            part: start..start + tour.len(),
            board,
            piece,
        })
    }
}
