//! Squares as people write them: `3,4`, or `e4` as on a chessboard.

use super::{Board, Square};
use crate::input::diagnostic::Diagnostic;
use crate::input::parse_count;
use crate::input::setting::Setting;

impl Board {
    /// Reads `3,4` as a row and a column, or `e4` as a file from the left and a rank from below.
    ///
    /// ```
    /// use knightlab::board::{Board, Square};
    ///
    /// let board: Board = "8".parse()?;
    /// assert_eq!(board.parse_square("e4")?, Square::new(5, 5));
    /// assert_eq!(board.parse_square("(3, 4)")?, Square::new(3, 4));
    /// # Ok::<(), knightlab::input::diagnostic::Diagnostic>(())
    /// ```
    pub fn parse_square(&self, text: &str) -> Result<Square, Diagnostic> {
        let bare = text.trim_matches(|c: char| c.is_whitespace() || "()[]".contains(c));
        if let Some((file, rank)) = file_and_rank(bare) {
            if file > self.cols() || !(1..=self.rows()).contains(&rank) {
                let last_file = char::from(b'a' + self.cols().min(26) as u8 - 1);
                let rows = self.rows();
                let help =
                    format!("its columns are a to {last_file}, and its rows are 1 to {rows}");
                return Err(Diagnostic::new(format!("{bare} is off the board {self}")).help(help));
            }
            return self.square((self.rows() + 1 - rank).into(), file.into());
        }
        let words = bare.split([',', ';', ' ']).filter(|word| !word.is_empty());
        match Vec::from_iter(words.map(coordinate))[..] {
            [Some(row), Some(col)] => self.square(row, col),
            _ => Err(Diagnostic::new(format!("`{text}` is not a square"))
                .help("write a row and a column, as in `3,4`, or a chess square such as `e4`")),
        }
    }

    /// Reads a square of an experiment or a scenario: `[3, 4]`, or a text such as `"e4"`.
    pub(crate) fn read_square(&self, setting: Setting) -> Result<Square, Diagnostic> {
        let not_a_square = || setting.expected("a square, written as [row, col]");
        let number = |item: Setting| {
            item.text()
                .ok()
                .and_then(coordinate)
                .ok_or_else(not_a_square)
        };
        let square = match setting.list()?[..] {
            [name] if !setting.is_list() => self.parse_square(name.text()?),
            [row, col] => self.square(number(row)?, number(col)?),
            _ => return Err(not_a_square()),
        };
        square.map_err(|why| setting.blame(why))
    }
}

/// Reads a row or a column. A number below 1 is accepted here, so that [`Board::square`] can
/// explain what is wrong with it.
fn coordinate(text: &str) -> Option<i64> {
    match text.trim().parse() {
        Ok(number) => Some(number),
        Err(_) => parse_count(text).ok()?.try_into().ok(),
    }
}

/// The file and the rank of a chess square such as `e4`, both counted from 1.
pub(crate) fn file_and_rank(text: &str) -> Option<(u32, u32)> {
    let [letter @ (b'a'..=b'z' | b'A'..=b'Z'), b'0'..=b'9', ..] = text.as_bytes() else {
        return None;
    };
    let file = letter.to_ascii_lowercase() - b'a' + 1;
    Some((file.into(), text[1..].parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_square_is_read_however_it_is_typed() {
        let board: Board = "6x7".parse().unwrap();
        for text in ["2,7", " 2, 7 ", "(2,7)", "[2 7]", "g5", "G5"] {
            assert_eq!(board.parse_square(text), Ok(Square::new(2, 7)), "{text}");
        }
        for text in [
            "", "2", "7,2", "0,0", "-1,2", "1,2,3", "h1", "a7", "a0", "é4",
        ] {
            assert!(board.parse_square(text).is_err(), "{text}");
        }
    }
}
