//! A block as a list of squares.

use super::readings::{Block, Claim, Visit, joins};
use super::records::Record;
use crate::board::{Board, Square};
use crate::input::diagnostic::Diagnostic;

const STEP: &[&str] = &["step", "move", "order", "number", "turn"];
const ROW: &[&str] = &["row", "r", "y", "i", "rank"];
const COL: &[&str] = &["col", "column", "c", "x", "j", "file"];
const TITLE: &[&str] = &["route", "path", "tour", "solution"];
const START: &[&str] = &["start", "starting", "from", "begin", "initial", "fen"];

/// Where the step, if it is there, the row and the column stand in the records of a list.
type Columns = (Option<usize>, usize, usize);

impl<'a> Block<'a> {
    /// The columns that the words of the rows name, or those of the heading above them.
    pub fn named_columns(self) -> Result<Option<Columns>, Diagnostic> {
        let (first, width) = (self.rows[0], self.rows[0].width());
        let namings = std::iter::once(first).chain(self.records.before(first).last());
        for record in namings.filter(|_| width <= 6 && !first.is_chess) {
            let mut names = self.records.words(record);
            let has_word_for_each = names.len() == width;
            if !has_word_for_each {
                names.retain(|name| [STEP, ROW, COL].concat().contains(&&**name));
            }
            // A spreadsheet's own count of the rows comes first, and has no name.
            let unnamed = width.checked_sub(names.len()).filter(|&count| count <= 1);
            let find = |known: &[&str]| {
                Some(unnamed? + names.iter().position(|name| known.contains(&&**name))?)
            };
            match (find(STEP), find(ROW), find(COL)) {
                (step, Some(row), Some(col)) if names[0] != "a" => {
                    return Ok(Some((step, row, col)));
                }
                (Some(0), row, col) if width == 2 && has_word_for_each && row.or(col).is_some() => {
                    return Err(
                        Diagnostic::new("a step needs both a row and a column").at(record.span())
                    );
                }
                _ => {}
            }
        }
        Ok(None)
    }

    /// A step in each record, unless one of them is no square.
    pub fn as_list(self, (step, row, col): Columns) -> Option<Claim> {
        let visit = |(place, record): (i32, &&Record)| {
            let cells = self.records.cells(record);
            Some((
                step.map_or(place, |step| cells[step]),
                square(cells[row], cells[col])?,
            ))
        };
        let mut visits: Vec<Visit> = (1..).zip(self.rows).map(visit).collect::<Option<_>>()?;
        let mut reading = match step {
            _ if self.rows[0].is_chess => "a list of chess squares",
            Some(_) => "a list of numbered steps",
            None if row < col => "a list of rows and columns",
            None => "a list of columns and rows",
        }
        .to_owned();
        let mut span = self.span();
        if step.is_none() && self.opens_with_size() {
            visits.remove(0);
            reading += " under the board's size";
        } else if let Some((record, start)) = self.start_apart(&visits, row < col) {
            visits.insert(0, (visits[0].0.saturating_sub(1), start));
            span.start = record.span().start;
        }
        if step.is_none() {
            if names_both_ends(&visits) {
                visits.dedup_by_key(|visit| visit.1);
                reading += ", two to a move";
            }
            visits
                .iter_mut()
                .zip(1..)
                .for_each(|(visit, step)| visit.0 = step);
        }
        let claim = self.listing(visits, reading)?;
        Some(Claim {
            span,
            is_numbered: step.is_some(),
            ..claim
        })
    }

    /// Whether the first line of a list is the board's size, rather than a square.
    fn opens_with_size(self) -> bool {
        let [first, second, .., last] = self.rows else {
            return false;
        };
        let (size, next) = (self.records.cells(first), self.records.cells(second));
        let is_bare = self.records.text[first.span().end..]
            .trim_start_matches([' ', '\t'])
            .starts_with(['\n', '\r']);
        // A closed tour may start in the last corner, and name it again at its end.
        let first_step = square(size[0], size[1]).zip(square(next[0], next[1]));
        let closes = self.records.cells(last) == size
            && first_step.is_some_and(|(from, to)| joins(self.piece, from, to));
        is_bare
            && !first.is_chess
            && !closes
            && i64::from(size[0]) * i64::from(size[1]) == self.rows.len() as i64 - 1
    }

    /// The first square, if a title has run into it or if a line above names it as the start.
    fn start_apart(self, visits: &[Visit], is_row_first: bool) -> Option<(&'a Record, Square)> {
        let first = self.rows[0];
        let record = self
            .records
            .before(first)
            .iter()
            .rfind(|record| record.width() > 0)?;
        let start = match *self.records.cells(record) {
            [.., row, col] if is_row_first => square(row, col)?,
            [.., col, row] => square(row, col)?,
            _ => return None,
        };
        let (title, words) = (
            &self.records.text[record.span()],
            self.records.words(record),
        );
        let says = |known: &[&str]| words.iter().any(|word| known.contains(&&**word));
        let is_named = says(START);
        let between = &self.records.text[record.span().end..first.span().start];
        let is_same_line = !between.contains(['\n', '\r']);
        let is_titled_step = !is_named
            && !says(&["size", "board"])
            && title
                .rsplit_once(':')
                .is_some_and(|(_, rest)| !rest.contains(char::is_alphabetic))
            && (says(TITLE) || (first.wording != 0 && words.ends_with(&self.records.words(first))));
        let runs_on = (is_same_line || is_titled_step)
            && title.ends_with(|c: char| c.is_ascii_digit())
            && !between.contains(':')
            && between.matches(['[', '(']).count() < 2;
        // A closed tour may come back to it.
        let is_left_out = || {
            visits[..visits.len() - 1]
                .iter()
                .all(|visit| visit.1 != start)
                && joins(self.piece, start, visits[0].1)
        };
        let is_start =
            (runs_on && !(is_named && start == visits[0].1)) || (is_named && is_left_out());
        (is_start && record.is_chess == first.is_chess && !record.is_like(first))
            .then_some((record, start))
    }

    /// The claim of `visits` whose squares count from 0, from 1, or as in chess.
    fn listing(self, mut visits: Vec<Visit>, mut reading: String) -> Option<Claim> {
        if visits
            .iter()
            .any(|(_, square)| square.row.min(square.col) == 0)
        {
            visits
                .iter_mut()
                .for_each(|(_, square)| *square = Square::new(square.row + 1, square.col + 1));
            reading += ", counted from 0 (the answer counts from 1)";
        }
        let rows = visits.iter().map(|visit| visit.1.row).max()?;
        let cols = visits.iter().map(|visit| visit.1.col).max()?;
        let board = self
            .board
            .cloned()
            .or_else(|| Board::rectangle(rows.into(), cols.into()).ok())?;
        if self.rows[0].is_chess {
            visits
                .iter_mut()
                .for_each(|(_, square)| square.row = (board.rows() + 1).saturating_sub(square.row));
        }
        Some(Claim {
            is_numbered: false,
            ..self.claim(board, visits, &reading)
        })
    }

    /// All the numbers in a row: rows and columns by turns, a grid without its line breaks, or
    /// squares that are numbered row by row.
    pub fn as_line(self) -> Vec<Claim> {
        let cells = Vec::from_iter(self.cells());
        let list = |squares: Option<Vec<Square>>, reading: &str| {
            self.listing((1..).zip(squares?).collect(), reading.to_owned())
        };
        let mut claims = Vec::new();
        if let (pairs, []) = cells.as_chunks() {
            let squares = pairs.iter().map(|&[row, col]| square(row, col));
            claims.extend(list(squares.collect(), "rows and columns by turns"));
        }
        if let Some(board) = self.board {
            let base = i32::from(!cells.contains(&0));
            let squares = cells
                .iter()
                .map(|&cell| (cell >= 0).then(|| board.square_at((cell - base) as usize)));
            claims.extend(list(
                squares.collect(),
                "squares that are numbered row by row",
            ));
            if cells.len() == board.area() {
                claims.push(self.numbering(
                    board.clone(),
                    &cells,
                    "a grid without its line breaks".into(),
                ));
            }
        }
        claims
    }
}

/// Whether each move is written with both its squares, as in `a1-b3 b3-c5`.
fn names_both_ends(visits: &[Visit]) -> bool {
    let (moves, rest) = visits.as_chunks::<2>();
    let joints = moves
        .array_windows()
        .filter(|[[_, to], [from, _]]| to.1 == from.1);
    rest.is_empty()
        && 2 * joints.count() > moves.len()
        && moves.iter().all(|[from, to]| from.1 != to.1)
}

fn square(row: i32, col: i32) -> Option<Square> {
    Some(Square::new(row.try_into().ok()?, col.try_into().ok()?))
}
