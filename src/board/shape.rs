//! Boards: rectangles, and shapes with holes.

use std::fmt;
use std::sync::Arc;

use super::Square;
use crate::input::diagnostic::{Diagnostic, span_in};
use crate::seed::Seed;

/// The most squares that a board may span, holes included.
pub const MAX_SQUARES: u64 = 200_000_000;

/// A rectangle of squares, some of which may be holes. Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rows: u32,
    cols: u32,
    holes: Option<Arc<Holes>>,
}

#[derive(Debug, PartialEq, Eq)]
struct Holes {
    name: String,
    is_hole: Vec<bool>,
    count: usize,
    /// A hash of the places of the holes.
    fingerprint: u64,
    bounding_box: [Square; 2],
}

impl Board {
    /// A full rectangle.
    pub fn rectangle(rows: u64, cols: u64) -> Result<Self, Diagnostic> {
        match rows.saturating_mul(cols) {
            0 => Err(Diagnostic::new("a board needs at least one row and column")),
            1..=MAX_SQUARES => Ok(Self {
                rows: rows as u32,
                cols: cols as u32,
                holes: None,
            }),
            _ => Err(Diagnostic::new(format!(
                "{rows}x{cols} is larger than the limit of {MAX_SQUARES} squares"
            ))),
        }
    }

    /// Reads a shape: a line per row, with `.` for a square and `#` for a hole.
    ///
    /// As in other programs, `0` and `1` are also squares, and `-` is also a hole. Short rows end
    /// in holes. Empty lines are ignored, and so are spaces, commas and semicolons between the
    /// marks.
    ///
    /// A shape without holes is a plain rectangle. It is called by its size, not by `name`.
    ///
    /// ```
    /// let ring = knightlab::board::Board::from_shape("ring", "...\n.#.\n...\n")?;
    /// assert_eq!(ring.square_count(), 8);
    /// # Ok::<(), knightlab::input::diagnostic::Diagnostic>(())
    /// ```
    pub fn from_shape(name: &str, text: &str) -> Result<Self, Diagnostic> {
        let mut rows = Vec::new();
        for line in text.split(['\n', '\r']) {
            rows.push(read_row(line, span_in(text, line).start)?);
        }
        rows.retain(|row| !row.is_empty());
        if !rows.iter().any(|row| row.contains(&false)) {
            return Err(Diagnostic::new("the shape has no squares").help(SHAPE_HELP));
        }
        let cols = rows.iter().map(Vec::len).max().unwrap_or(0);
        let has_marked_holes = rows.iter().any(|row| row.contains(&true));
        if !has_marked_holes && text.contains('0') && text.matches('1').count() > 1 {
            let doubt = Diagnostic::new("either `0` or `1` could be the hole in this shape");
            return Err(doubt.help(SHAPE_HELP));
        }
        if !has_marked_holes || rows.iter().any(|row| row.len() < cols) {
            check_alignment(text)?;
        }
        let rectangle = Self::rectangle(rows.len() as u64, cols as u64)?;
        for row in &mut rows {
            row.resize(cols, true);
        }
        Ok(rectangle.with_holes(name, rows.concat()))
    }

    /// This rectangle, without the squares that `is_hole` marks, row by row.
    #[must_use]
    pub fn with_holes(self, name: &str, is_hole: Vec<bool>) -> Self {
        assert_eq!(is_hole.len(), self.area());
        let mut count = 0;
        let mut fingerprint = Seed::new(0);
        let mut top_left = Square::new(self.rows, self.cols);
        let mut bottom_right = Square::CORNER;
        for (index, &hole) in is_hole.iter().enumerate() {
            if hole {
                count += 1;
                fingerprint = fingerprint.with(index as u64);
            } else {
                let Square { row, col } = self.square_at(index);
                top_left = Square::new(top_left.row.min(row), top_left.col.min(col));
                bottom_right = Square::new(row, bottom_right.col.max(col));
            }
        }
        let holes = Holes {
            bounding_box: [top_left, bottom_right],
            name: name.to_owned(),
            is_hole,
            count,
            fingerprint: fingerprint.bits(),
        };
        let holes = (count > 0).then(|| Arc::new(holes));
        Self { holes, ..self }
    }

    /// The number of rows.
    #[inline]
    pub fn rows(&self) -> u32 {
        self.rows
    }

    /// The number of columns.
    #[inline]
    pub fn cols(&self) -> u32 {
        self.cols
    }

    /// The top left and the bottom right of the smallest rectangle that holds every square.
    #[inline]
    pub fn bounding_box(&self) -> [Square; 2] {
        match &self.holes {
            Some(holes) => holes.bounding_box,
            None => [Square::CORNER, Square::new(self.rows, self.cols)],
        }
    }

    /// Whether the board has this many rows and columns.
    pub fn has_size(&self, rows: usize, cols: usize) -> bool {
        (self.rows as usize, self.cols as usize) == (rows, cols)
    }

    /// Whether the board has no holes.
    pub fn is_rectangle(&self) -> bool {
        self.holes.is_none()
    }

    /// Rows times columns: the squares and the holes together.
    #[inline]
    pub fn area(&self) -> usize {
        self.rows as usize * self.cols as usize
    }

    /// The number of squares, which is the length of a tour.
    #[inline]
    pub fn square_count(&self) -> usize {
        self.area() - self.holes.as_ref().map_or(0, |holes| holes.count)
    }

    /// Whether `square` is on the board and is not a hole.
    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        let is_hole = |holes: &Arc<Holes>| holes.is_hole[self.index(square)];
        (1..=self.rows).contains(&square.row)
            && (1..=self.cols).contains(&square.col)
            && !self.holes.as_ref().is_some_and(is_hole)
    }

    /// Every square, row by row.
    pub fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        (1..=self.rows)
            .flat_map(|row| (1..=self.cols).map(move |col| Square::new(row, col)))
            .filter(|square| self.contains(*square))
    }

    /// The first square, row by row.
    pub fn first_square(&self) -> Square {
        self.squares().next().expect("a board has a square")
    }

    /// The place of `square` in a table of [`Board::area`] entries, row by row.
    #[inline]
    pub fn index(&self, square: Square) -> usize {
        (square.row as usize - 1) * self.cols as usize + square.col as usize - 1
    }

    /// The inverse of [`Board::index`].
    #[inline]
    pub fn square_at(&self, index: usize) -> Square {
        Square::new(index as u32 / self.cols + 1, index as u32 % self.cols + 1)
    }

    /// The square that a user means by `row` and `col`, or why there is none.
    pub fn square(&self, row: i64, col: i64) -> Result<Square, Diagnostic> {
        let refuse =
            |why: &str| Diagnostic::new(format!("({row},{col}) is {why} the board {self}"));
        let Self { rows, cols, .. } = *self;
        if row < 1 || col < 1 {
            return Err(refuse("off").help("squares count from 1, with (1,1) at the top left"));
        }
        if row > i64::from(rows) || col > i64::from(cols) {
            return Err(refuse("off").help(format!(
                "a square is (row, col), and the board has {rows} rows and {cols} columns"
            )));
        }
        let square = Square::new(row as u32, col as u32);
        if !self.contains(square) {
            return Err(refuse("a hole in"));
        }
        Ok(square)
    }

    /// A text that two boards share when they have the same squares, whatever their names.
    pub fn identity(&self) -> String {
        let size = format!("{}x{}", self.rows, self.cols);
        match &self.holes {
            None => size,
            Some(holes) => format!("{size}#{:016x}", holes.fingerprint),
        }
    }
}

const SHAPE_HELP: &str = "write a line per row, with `.` for a square and `#` for a hole";

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

/// Whether each mark of `line` is a hole. The line begins at byte `line_start` of the whole text.
fn read_row(line: &str, line_start: usize) -> Result<Vec<bool>, Diagnostic> {
    let mut row = Vec::new();
    for (offset, mark) in line.char_indices() {
        match mark {
            '.' | '0' | '1' => row.push(false),
            '#' | '-' => row.push(true),
            _ if is_gap(mark) => {}
            _ => {
                let start = line_start + offset;
                let diagnostic = Diagnostic::new(format!("`{mark}` has no meaning in a shape"));
                return Err(diagnostic
                    .at(start..start + mark.len_utf8())
                    .help(SHAPE_HELP));
            }
        }
    }
    Ok(row)
}

/// Refuses marks that do not line up in columns. The writer probably meant the blanks as holes.
fn check_alignment(text: &str) -> Result<(), Diagnostic> {
    const MARKS: [char; 5] = ['.', '0', '1', '#', '-'];
    let mut longest = String::new();
    for row in text.split(['\n', '\r']).filter(|line| line.contains(MARKS)) {
        let marks = row.trim_end_matches(is_gap).replace(MARKS, ".");
        if marks.starts_with(&longest) {
            longest = marks;
        } else if !longest.starts_with(&marks) {
            let cause = "this row does not line up with the rows above, and a space is not a hole";
            return Err(Diagnostic::new(cause)
                .at(span_in(text, row))
                .help(SHAPE_HELP));
        }
    }
    Ok(())
}

/// `8x8`, or the name of a shape.
impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.holes {
            None => write!(out, "{}x{}", self.rows, self.cols),
            Some(holes) => out.write_str(&holes.name),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_as_people_type_them() {
        for text in ["6x7", "6 x 7", " 6X7 ", "6×7"] {
            assert_eq!(text.parse(), Board::rectangle(6, 7));
        }
        for text in ["", "0", "-5", "6x", "6x7x8", "99999x99999"] {
            assert!(text.parse::<Board>().is_err(), "{text}");
        }
    }

    #[test]
    fn blanks_and_line_ends_do_not_change_a_shape() {
        let clean = Board::from_shape("a", "#..\n...\n").unwrap();
        assert_eq!(clean.square_count(), 5);
        for text in [
            "#.. \r\n...\r\n\r\n",
            "\n # . .\n . . .",
            "#..\r...",
            "-00\n010",
            "#;.;.\n.;.;.\n;;",
        ] {
            assert_eq!(Board::from_shape("a", text).as_ref(), Ok(&clean));
        }
    }

    #[test]
    fn short_rows_end_in_holes() {
        let clean = Board::from_shape("a", "..#\n#..\n.##").unwrap();
        for text in ["..\n#..\n.", ".,.,\n#,.,.\n.,,"] {
            assert_eq!(Board::from_shape("a", text).as_ref(), Ok(&clean));
        }
    }

    #[test]
    fn a_bad_shape_is_refused_at_its_place() {
        let span = |text| Board::from_shape("a", text).unwrap_err().span();
        assert_eq!(span("...\n ..\n"), Some(4..7));
        assert_eq!(span(".;.;.\n.;;.\n"), Some(6..10));
        assert_eq!(span("...\n.o.\n"), Some(5..6));
        assert_eq!(span("...\n ...\n"), Some(4..8));
        assert_eq!(span("##\n"), None);
        assert_eq!(span("011\n111\n"), None);
    }

    #[test]
    fn identity_follows_the_squares_and_not_the_name() {
        let identity = |name, text| Board::from_shape(name, text).unwrap().identity();
        assert_eq!(identity("a", "#.\n.."), identity("b", "#.\n.."));
        assert_ne!(identity("a", "#.\n.."), identity("a", ".#\n.."));
        assert_eq!(identity("a", "..\n.."), "2x2");
    }
}
