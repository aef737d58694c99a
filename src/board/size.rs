//! Sizes as people write them: `8`, `6x7`, and ranges such as `6x5..12`.

use std::str::FromStr;

use super::shape::Board;
use crate::input::diagnostic::Diagnostic;
use crate::input::parse_count;
use crate::input::range::{RangeText, split_step};

/// The most boards in a range or an experiment.
pub const MAX_BOARDS: usize = 10_000;

const TIMES: [char; 4] = ['x', 'X', '×', '*'];

impl Board {
    /// Whether `text` is meant as a size or a range of sizes, rather than as the name of a file.
    pub fn is_meant_as_size(text: &str) -> bool {
        let fits = |c: char| c.is_ascii_digit() || TIMES.contains(&c) || "_.=-–, ".contains(c);
        let sizes = if text.contains("..") {
            split_step(text).0
        } else {
            text
        };
        sizes.chars().all(fits)
    }

    /// Reads a size, or a range of sizes such as `5..10`, `6x5..12` or `10..50 step 10`.
    pub fn parse_sizes(text: &str) -> Result<Vec<Self>, Diagnostic> {
        if text.contains("..") {
            return boards_in(&RangeText::split(text)?);
        }
        let help = "write `8`, `\"6x7\"` for 6 rows and 7 columns, or a range such as `\"5..10\"`";
        Ok(vec![Self::from_str(text).map_err(|why| why.help(help))?])
    }
}

/// Reads a size: `8`, or `6x7` for 6 rows and 7 columns.
impl FromStr for Board {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let (rows, cols) = text.split_once(TIMES).unwrap_or((text, text));
        match (parse_count(rows), parse_count(cols)) {
            (Ok(rows), Ok(cols)) => Self::rectangle(rows, cols),
            _ => Err(Diagnostic::new(format!("`{text}` is not a board size"))
                .help("write `8`, or `6x7` for 6 rows and 7 columns")),
        }
    }
}

/// The boards of a range. In `5..10` and `5x5..10x10` both sides grow. In `3x4..20` and `3x4..3x20`
/// only the columns grow.
fn boards_in(range: &RangeText) -> Result<Vec<Board>, Diagnostic> {
    let first: Board = range.first.parse()?;
    let last: Board = if range.first.contains(TIMES) && !range.last.contains(TIMES) {
        format!("{}x{}", first.rows(), range.last).parse()?
    } else {
        range.last.parse()?
    };
    if last.rows() < first.rows() || last.cols() < first.cols() {
        let diagnostic =
            Diagnostic::new(format!("the range from {first} to {last} runs backwards"));
        return Err(diagnostic.help("put the smaller board first"));
    }
    let more_rows = last.rows() - first.rows();
    let more_cols = last.cols() - first.cols();
    if more_rows != more_cols && more_rows.min(more_cols) > 0 {
        let diagnostic = Diagnostic::new(format!("there is no range from {first} to {last}"));
        return Err(diagnostic.help(
            "let the rows grow (`3x4..9x4`), or the columns (`4x3..9`), or both equally (`4..9`)",
        ));
    }
    let growths = (0..more_rows.max(more_cols) + 1).step_by(range.step);
    if growths.len() > MAX_BOARDS {
        return Err(too_many_boards());
    }
    let grown = |by: u32| {
        let rows = first.rows() + by.min(more_rows);
        let cols = first.cols() + by.min(more_cols);
        Board::rectangle(rows.into(), cols.into())
    };
    growths.map(grown).collect()
}

/// The error for more than [`MAX_BOARDS`] boards.
pub fn too_many_boards() -> Diagnostic {
    Diagnostic::new(format!("this exceeds the limit of {MAX_BOARDS} boards"))
}
