//! The `boards` of an experiment: sizes, ranges of sizes, and shape files.

use std::collections::HashMap;

use crate::board::Board;
use crate::input::diagnostic::Diagnostic;
use crate::input::setting::Setting;
use crate::lab::definition::{self, Definition};

/// The most boards in an experiment.
const MAX_BOARDS: usize = 10_000;

/// Each board once, in the order written, with the item of the list that names it.
pub fn read<'a>(
    list: Setting<'a>,
    definition: &mut Definition,
) -> Result<Vec<(Board, Setting<'a>)>, Diagnostic> {
    let (mut boards, mut identities) = (Vec::new(), HashMap::new());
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
            return Err(item.blame(too_many()));
        }
    }
    Ok(boards)
}

fn read_item(text: &str, definition: &mut Definition) -> Result<Vec<Board>, Diagnostic> {
    let lowercase = text.to_lowercase();
    let (sizes, step) = lowercase.split_once("step").unwrap_or((&lowercase, "1"));
    if sizes.is_empty() && !text.is_empty() || !Board::is_meant_as_size(sizes) {
        let read_shape = |shape: &str| Board::from_shape(&definition::stem(text), shape);
        let help = "a board is a size such as `6x7`, a range such as `5..10`, or a shape file";
        return match definition.parse_file(text, read_shape) {
            Err(diagnostic) if definition.files.contains_key(text) => Err(diagnostic),
            result => Ok(vec![result.map_err(|diagnostic| diagnostic.help(help))?]),
        };
    }
    let Some((first, last)) = sizes.split_once("..") else {
        let help = "write `8`, `\"6x7\"` for 6 rows and 7 columns, or a range such as `\"5..10\"`";
        return Ok(vec![
            text.parse()
                .map_err(|diagnostic: Diagnostic| diagnostic.help(help))?,
        ]);
    };
    let step = step.trim().parse().ok().filter(|step| *step > 0);
    let step = step.ok_or_else(|| Diagnostic::new("the step must be a whole number above 0"))?;
    range(first.trim(), last.trim_start_matches('=').trim(), step)
}

/// `5..10` and `5x5..10x10` grow both ways; `3x4..20` and `3x4..3x20` keep their rows.
fn range(first_text: &str, last_text: &str, step: usize) -> Result<Vec<Board>, Diagnostic> {
    let is_side = |text: &str| text.chars().all(|c| c.is_ascii_digit() || c == '_');
    let first: Board = first_text.parse()?;
    let last: Board = match is_side(last_text) && !is_side(first_text) {
        true => format!("{}x{last_text}", first.rows()).parse()?,
        false => last_text.parse()?,
    };
    let growth = |side: fn(&Board) -> u32| side(&last).checked_sub(side(&first));
    let Some((more_rows, more_cols)) = growth(Board::rows).zip(growth(Board::cols)) else {
        let diagnostic =
            Diagnostic::new(format!("the range from {first} to {last} runs backwards"));
        return Err(diagnostic.help("put the smaller board first"));
    };
    if more_rows != more_cols && more_rows.min(more_cols) > 0 {
        let diagnostic = Diagnostic::new(format!("no range leads from {first} to {last}"));
        return Err(diagnostic.help("let the rows grow, or the columns, or both alike"));
    }
    let growths = (0..more_rows.max(more_cols) + 1).step_by(step);
    if growths.len() > MAX_BOARDS {
        return Err(too_many());
    }
    let grown = |by: u32| {
        let (rows, cols) = (
            first.rows() + by.min(more_rows),
            first.cols() + by.min(more_cols),
        );
        Board::rectangle(rows.into(), cols.into())
    };
    growths.map(grown).collect()
}

fn too_many() -> Diagnostic {
    Diagnostic::new(format!("this passes the limit of {MAX_BOARDS} boards"))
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
