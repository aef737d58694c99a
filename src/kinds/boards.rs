//! Reads the `boards` of an experiment: sizes, ranges of sizes, and shape files.

use std::collections::HashMap;

use crate::board::{Board, MAX_BOARDS, too_many_boards};
use crate::input::diagnostic::Diagnostic;
use crate::input::setting::Setting;
use crate::lab::{self, Definition};

/// Each board once, in the order written, with the item of the list that names it.
pub fn read<'a>(
    list: Setting<'a>,
    definition: &mut Definition,
) -> Result<Vec<(Board, Setting<'a>)>, Diagnostic> {
    let mut boards = Vec::new();
    let mut identities = HashMap::new();
    for item in list.list()? {
        for board in item.parse(|text| read_item(text.trim(), definition))? {
            match identities.insert(board.to_string(), board.identity()) {
                None => boards.push((board, item)),
                Some(identity) if identity == board.identity() => {}
                Some(_) => {
                    let message = format!("two different boards are called `{board}`");
                    return Err(
                        item.blame(Diagnostic::new(message).help("rename one of the files"))
                    );
                }
            }
        }
        if boards.len() > MAX_BOARDS {
            return Err(item.blame(too_many_boards()));
        }
    }
    Ok(boards)
}

fn read_item(text: &str, definition: &mut Definition) -> Result<Vec<Board>, Diagnostic> {
    if Board::is_meant_as_size(text) {
        return Board::parse_sizes(text);
    }
    let read_shape = |shape: &str| Board::from_shape(&lab::stem(text), shape);
    let help = "a board is a size such as `6x7`, a range such as `5..10`, or a shape file";
    match definition.parse_file(text, read_shape) {
        Ok(board) => Ok(vec![board]),
        // The file exists, so the mistake is inside it.
        Err(diagnostic) if definition.files.contains_key(text) => Err(diagnostic),
        Err(diagnostic) => Err(diagnostic.help(help)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn boards(text: &str) -> Result<String, Diagnostic> {
        let boards = read_item(text, &mut Definition::default())?;
        Ok(boards.iter().map(|board| format!("{board} ")).collect())
    }

    #[test]
    fn ranges_include_both_ends() {
        for (text, expected) in [
            ("5..7", "5x5 6x6 7x7 "),
            ("5 x 5 ..= 6 X 6", "5x5 6x6 "),
            ("10..35 Step 10", "10x10 20x20 30x30 "),
            ("3x4..6", "3x4 3x5 3x6 "),
            ("3x9..4x9", "3x9 4x9 "),
            ("3x50_000..50_001", "3x50000 3x50001 "),
        ] {
            assert_eq!(boards(text).as_deref(), Ok(expected));
        }
    }

    #[test]
    fn a_bad_range_names_its_fault() {
        for (text, cause) in [
            ("10..5", "backwards"),
            ("5..9 step 0", "step"),
            ("3x4..5x9", "no range"),
            ("5..14000", "limit"),
            ("5-10", "not a board size"),
            ("steps.txt", "no file"),
        ] {
            assert!(
                boards(text).unwrap_err().message().contains(cause),
                "{text}"
            );
        }
    }
}
