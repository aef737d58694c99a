//! Telling a list of steps from a grid, and which of its columns is which.

use std::collections::HashSet;

use super::table::Table;
use crate::board::Board;
use crate::mistake::Mistake;

const STEP: &[&str] = &["step", "move", "order", "number", "turn"];
const ROW: &[&str] = &["row", "r", "y", "i", "rank"];
const COL: &[&str] = &["col", "column", "c", "x", "j", "file"];

/// Where the parts of a step stand in the records of a list.
#[derive(Clone, Copy)]
pub struct Columns {
    pub step: Option<usize>,
    pub row: usize,
    pub col: usize,
}

impl Columns {
    /// None if the table is a grid.
    pub fn of(table: &Table, given: Option<&Board>) -> Option<Self> {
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
            || given.is_some_and(|board| board.has_size(table.rows.len(), table.width()))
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

/// Refuses pairs under a heading such as `step,col`, which would be misread as squares.
pub fn check_heading(table: &Table) -> Result<(), Mistake> {
    let Some(heading) = table
        .heading
        .filter(|_| table.width() == 2 && !table.rows[0].is_chess)
    else {
        return Ok(());
    };
    let words = table.records.words(heading);
    let opens_with_step = match &words[..] {
        [first, second] => STEP.contains(&&**first) && [ROW, COL].concat().contains(&&**second),
        _ => false,
    };
    match opens_with_step {
        true => Err(Mistake::new("a step needs both a row and a column").at(heading.span())),
        false => Ok(()),
    }
}
