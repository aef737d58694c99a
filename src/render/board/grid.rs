//! A board with a number on each square, as plain text, Markdown or LaTeX.
//!
//! A hole is `#`, and a square without a number is `.`. A grid can be far larger than a
//! table, so it is written square by square and never held in memory.

use std::io::{self, Write};

use crate::board::{Board, Square};

/// The language of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Aligned columns.
    Text,
    /// A pipe table with an empty heading.
    Markdown,
    /// A ruled `tabular`.
    Latex,
}

/// A grid with more columns than this is scaled to the width of a LaTeX page.
const MOST_UNSCALED_COLUMNS: u32 = 14;

/// The characters in a line of text, when no number is above `highest`.
pub fn line_length(board: &Board, highest: usize) -> usize {
    board.cols() as usize * (digits(highest) + 1) - 1
}

fn digits(number: usize) -> usize {
    number.max(1).ilog10() as usize + 1
}

/// Writes each square's `number`, none of which is above `highest`.
pub fn write(
    out: &mut dyn Write,
    dialect: Dialect,
    board: &Board,
    highest: usize,
    number: impl Fn(Square) -> Option<u32>,
) -> io::Result<()> {
    write_entries(
        out,
        dialect,
        board,
        digits(highest),
        itoa::Buffer::new(),
        |buffer, square| number(square).map_or(".", |number| buffer.format(number)),
    )
}

/// Writes numbers that are already `texts`, one for each place of the board.
pub fn write_texts(
    out: &mut dyn Write,
    dialect: Dialect,
    board: &Board,
    texts: &[String],
) -> io::Result<()> {
    let width = texts.iter().map(String::len).max().unwrap_or(1);
    write_entries(out, dialect, board, width, texts, |texts, square| {
        &texts[board.index(square)]
    })
}

/// Writes each square's `entry`, padded to `width`.
///
/// An entry is borrowed from `store`, so that no square needs an allocation.
fn write_entries<S>(
    out: &mut dyn Write,
    dialect: Dialect,
    board: &Board,
    width: usize,
    mut store: S,
    entry: impl Fn(&mut S, Square) -> &str,
) -> io::Result<()> {
    let [left, between, right, hole] = match dialect {
        Dialect::Text => ["", " ", "\n", "#"],
        Dialect::Markdown => ["| ", " | ", " |\n", "#"],
        Dialect::Latex => ["", " & ", " \\\\ \\hline\n", "\\#"],
    };
    let (opening, closing) = surroundings(dialect, board.cols());
    let mut out = super::data::buffered(out);
    out.write_all(opening.as_bytes())?;
    for row in 1..=board.rows() {
        for square in (1..=board.cols()).map(|col| Square::new(row, col)) {
            let entry = if board.contains(square) {
                entry(&mut store, square)
            } else {
                hole
            };
            out.write_all(if square.col == 1 { left } else { between }.as_bytes())?;
            for _ in entry.len()..width {
                out.write_all(b" ")?;
            }
            out.write_all(entry.as_bytes())?;
        }
        out.write_all(right.as_bytes())?;
    }
    out.write_all(closing.as_bytes())?;
    out.flush()
}

/// The text above the rows, and the text below them.
fn surroundings(dialect: Dialect, cols: u32) -> (String, &'static str) {
    match dialect {
        Dialect::Text => (String::new(), ""),
        Dialect::Markdown => {
            let headings = " |".repeat(cols as usize);
            let rules = "--:|".repeat(cols as usize);
            (format!("|{headings}\n|{rules}\n"), "")
        }
        Dialect::Latex => {
            let settings = if cols <= MOST_UNSCALED_COLUMNS {
                "{\\setlength{\\tabcolsep}{4pt}\\renewcommand{\\arraystretch}{1.5}"
            } else {
                "% Needs \\usepackage{graphicx}.\n\\noindent\\resizebox{\\linewidth}{!}\
                 {\\setlength{\\tabcolsep}{2pt}\\renewcommand{\\arraystretch}{1.8}"
            };
            let opening =
                format!("{settings}%\n\\begin{{tabular}}{{|*{{{cols}}}{{c|}}}}\n\\hline\n");
            (opening, "\\end{tabular}}\n")
        }
    }
}
