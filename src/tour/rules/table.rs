//! Grids of numbers that a key reads at the candidate, such as Deitel's accessibility table.

use crate::board::{Board, Square};
use crate::input::diagnostic::{Diagnostic, span_in};
use crate::seed::Seed;

const EVERY_SQUARE: &str = "a table needs a number for each square, holes included";

/// A named number for each square of one size of board.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    name: String,
    cols: usize,
    numbers: Vec<f64>,
}

impl Table {
    /// The table of these `rows`, which must be equally long.
    pub fn new(name: &str, rows: &[Vec<f64>]) -> Result<Self, Diagnostic> {
        let cols = rows.first().map_or(0, Vec::len);
        if cols == 0 {
            let message = format!("the table `{name}` holds no numbers");
            return Err(Diagnostic::new(message));
        }
        if let Some(odd) = rows.iter().position(|row| row.len() != cols) {
            return Err(Diagnostic::new(format!(
                "the rows of the table `{name}` differ in length: row 1 has {cols}, and row {} has {}",
                odd + 1,
                rows[odd].len()
            )));
        }
        Ok(Self {
            name: name.to_owned(),
            cols,
            numbers: rows.concat(),
        })
    }

    /// Reads a table with a line for each row. The text may be typed, saved from a spreadsheet, or
    /// copied from a program.
    pub fn parse(name: &str, text: &str) -> Result<Self, Diagnostic> {
        let all_lines = text.split(['\n', '\r']).map(without_comment);
        // A file for Excel may begin with a line such as `sep=,`.
        let lines = Vec::from_iter(all_lines.filter(|line| !line.starts_with("sep=")));
        let commas_separate = !lines.iter().any(|line| has_other_separator(line));
        let mut rows: Vec<Vec<f64>> = Vec::new();
        let mut all_cells = Vec::new();
        let mut first_row_opens_empty = None;
        for line in lines {
            let refuse = |cause| Diagnostic::new(cause).at(span_in(text, line));
            let cells = cells_of(line, commas_separate);
            if cells.is_empty() {
                continue;
            }
            let inside = line.trim().trim_matches([',', ';']);
            let opens_empty = line.trim_start().starts_with([',', ';']);
            // An empty first column is only a margin, if every row has it.
            let is_shifted = opens_empty != *first_row_opens_empty.get_or_insert(opens_empty);
            if is_shifted || inside.contains(",,") || inside.contains(";;") {
                let cause = "this row, or one above it, has an empty cell";
                return Err(refuse(cause.into()).help(EVERY_SQUARE));
            }
            let numbers = cells.iter().map(|cell| read_number(text, cell));
            rows.push(numbers.collect::<Result<_, _>>()?);
            if cells.len() != rows[0].len() {
                let cause = format!(
                    "the rows differ in length: row 1 has {}, and row {} has {}",
                    rows[0].len(),
                    rows.len(),
                    cells.len()
                );
                return Err(refuse(cause).help(EVERY_SQUARE));
            }
            all_cells.extend(cells);
        }
        refuse_thousands(text, &all_cells)?;
        Self::new(name, &rows)
    }

    /// What keys call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The numbers, row by row.
    pub fn rows(&self) -> impl Iterator<Item = &[f64]> {
        self.numbers.chunks(self.cols)
    }

    /// Refuses a board of another size.
    pub(in crate::tour) fn check_fits(&self, board: &Board) -> Result<(), Diagnostic> {
        let name = &self.name;
        let cols = self.cols;
        let rows = self.numbers.len() / cols;
        if board.has_size(rows, cols) {
            return Ok(());
        }
        let message = format!("the table `{name}` is {rows}x{cols}, and does not fit {board}");
        Err(Diagnostic::new(message).help(EVERY_SQUARE))
    }

    /// The number at a square of a board that it fits.
    pub(in crate::tour) fn at(&self, square: Square) -> f64 {
        self.numbers[(square.row as usize - 1) * self.cols + square.col as usize - 1]
    }

    /// A hash of the numbers.
    pub(in crate::tour) fn fingerprint(&self) -> u64 {
        let mut hash = Seed::new(self.cols as u64);
        for number in &self.numbers {
            hash = hash.with(number.to_bits());
        }
        hash.bits()
    }
}

/// Whether two cells of `line` are separated by a blank or a semicolon, with no comma. Then a comma
/// may be part of a number, as in `2;3,5`.
fn has_other_separator(line: &str) -> bool {
    let words = line.split([' ', '\t', ';']).filter(|word| !word.is_empty());
    let words = Vec::from_iter(words);
    let is_gap = |[left, right]: &[&str; 2]| !left.ends_with(',') && !right.starts_with(',');
    !line.contains(['{', '[', '}', ']']) && words.array_windows().any(is_gap)
}

/// The cells of `line`. If `commas_separate` is true, a comma separates cells, except inside a
/// quoted cell.
fn cells_of(line: &str, commas_separate: bool) -> Vec<&str> {
    let is_all_quoted =
        line.matches('"').count() == 2 && line.trim().ends_with('"') && line.starts_with('"');
    let mut cells = Vec::new();
    for (index, stretch) in line.split('"').enumerate() {
        let is_quoted_cell = index % 2 == 1 && !is_all_quoted;
        let is_gap = |c: char| {
            c.is_ascii_whitespace()
                || ";{}[]".contains(c)
                || c == ',' && commas_separate && !is_quoted_cell
        };
        cells.extend(
            stretch
                .split(is_gap)
                .map(|cell| cell.trim().trim_end_matches(',')),
        );
    }
    cells.retain(|cell| !cell.is_empty());
    cells
}

/// Reads a `cell` of `text`, in which a comma is a decimal mark.
fn read_number(text: &str, cell: &str) -> Result<f64, Diagnostic> {
    match cell.replace(',', ".").replace('−', "-").parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number),
        _ => Err(Diagnostic::new(format!("`{cell}` is not a number"))
            .at(span_in(text, cell))
            .help(
                "a table has a line for each row and a number for each square, with no headings",
            )),
    }
}

/// Refuses a cell such as `1,200`, which could mean 1200 or 1.2. It is accepted if another cell,
/// such as `3,5`, shows that the comma is a decimal mark.
///
/// A point is the usual decimal mark. So `1.200` is in doubt only if the table also has a cell such
/// as `900` or `3,5`.
fn refuse_thousands(text: &str, cells: &[&str]) -> Result<(), Diagnostic> {
    let is_hundreds =
        |cell: &&str| cell.len() == 3 && cell.bytes().all(|byte| byte.is_ascii_digit());
    let doubts_point = cells
        .iter()
        .any(|cell| is_hundreds(cell) || cell.contains(','));
    for (mark, name) in [(',', "comma"), ('.', "point")] {
        let mut marked = cells.iter().filter(|cell| cell.contains(mark));
        if (mark == ',' || doubts_point)
            && marked.clone().all(|cell| could_be_thousands(cell, mark))
            && let Some(cell) = marked.next()
        {
            let cause =
                format!("the {name} in `{cell}` could be a thousands separator or a decimal mark");
            let whole = cell.replace(mark, "");
            let fraction = cell.replace(mark, ".") + "0";
            let help = format!("write `{whole}` or `{fraction}`");
            return Err(Diagnostic::new(cause).at(span_in(text, cell)).help(help));
        }
    }
    Ok(())
}

fn could_be_thousands(cell: &str, mark: char) -> bool {
    let digits = cell.trim_start_matches(['-', '−', '+']);
    let (left, right) = digits.split_once(mark).unwrap_or_default();
    (1..=3).contains(&left.len())
        && !left.starts_with('0')
        && right.len() == 3
        && right.parse::<u32>().is_ok()
}

/// `line` without its `#` comment. A spreadsheet's error, such as `#DIV/0!`, is a cell and not a
/// comment.
fn without_comment(line: &str) -> &str {
    let errors = ["DIV/0!", "N/A", "NAME?", "NUM!", "REF!", "VALUE!"];
    match line.split_once('#') {
        Some((cells, rest)) if !errors.iter().any(|error| rest.starts_with(error)) => cells,
        _ => line,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_is_read_however_it_is_saved() {
        let clean = Table::new("t", &[vec![2.0, 3.5], vec![-4.0, 6.0]]);
        for text in [
            "2,3.5\r\n-4,6\r\n,\r\n",
            "# mine\n 2 3.5\n\n-4 6",
            "# mine; second try\n2,3.5\n-4,6",
            "2;3,5\n-4;6",
            "sep=,\n2,3.5\n-4,6",
            "2\t3,5\r-4\t6",
            "\"2\",\"3.5\"\n\"-4\",\"6\"",
            "2,\"3,5\"\n−4,6",
            "2 3,5\n-4 6",
            "{{2, 3.5},\n\t{-4, 6}};",
        ] {
            assert_eq!(Table::parse("t", text), clean, "{text}");
        }
        for (text, said) in [
            ("a,b\n1,2", "`a`"),
            ("1,2\n3", "row 2"),
            ("", "no numbers"),
            ("2,#DIV/0!\n1,2", "`#DIV/0!`"),
            ("900\t1,200\n950\t1,500", "the comma in `1,200`"),
            ("900,\"1,200\"\n1,2", "the comma in `1,200`"),
            ("900 1,200\n1 2", "the comma in `1,200`"),
            ("900;1.200\n1;2", "the point in `1.200`"),
            ("2;;4\n1;2;3", "empty cell"),
        ] {
            let refusal = Table::parse("t", text).unwrap_err();
            assert!(refusal.message().contains(said));
        }
    }
}
