//! Decides what to do with a block that does not read as a tour.
//!
//! The block may be a remark, or a route that is wrong. But it may also be a correct tour that was
//! misread. Calling a correct tour wrong would mislead the user. So each `refuse_` function looks
//! for one sign of a misreading, and refuses the text if it finds that sign.

use super::block::Block;
use super::claim::{Claim, Reading, counts_by_ones};
use super::grid;
use super::records::Record;
use super::tokens::BLANK;
use crate::board::Step;
use crate::input::diagnostic::Diagnostic;

pub const FORMS: &str = "write a grid with the number of each step on its square, or a list of \
                         squares such as `3,4` or `e4`; for another piece, name it with --piece";

const NO_BLANKS: &str =
    "a blank does not count as an entry: write `#` for a hole and `.` for a square not visited";

/// The squares of 3x4, the knight's smallest tour. A line with fewer entries may be a remark.
const SMALLEST_TOUR: usize = 12;

/// The claim of `block`, whose best `reading` is no tour. A remark has no claim.
pub fn account_for(block: Block, reading: Option<Reading>) -> Result<Option<Claim>, Diagnostic> {
    if lists_piece_moves(block) || (reading.is_none() && is_remark(block)) {
        return Ok(None);
    }
    refuse_shortened(block)?;
    refuse_ragged(block)?;
    refuse_strays(block, reading.as_ref())?;
    if !reading.as_ref().is_some_and(Reading::is_legal) {
        refuse_half_squares(block)?;
        refuse_staggered(block)?;
    }
    let Some(reading) = reading else {
        return Err(no_route(block));
    };
    if block.cells().any(|cell| cell == BLANK) {
        grid::refuse_possible_holes(block.given, &reading)?;
    }
    Ok(Some(reading.claim))
}

/// Whether `block` lists the moves of the piece, as in `(2,1) (-1,2)`.
fn lists_piece_moves(block: Block) -> bool {
    let moves = block.given.piece.moves();
    let is_leap = |(down, right)| moves.contains(&Step::new(down, right));
    block.first().width() == 2
        && block.cells().any(|cell| cell < 0)
        && block.column(0).zip(block.column(1)).all(is_leap)
}

/// Whether a `block` that reads as no route is a sentence, a few numbers, labels or an empty board.
fn is_remark(block: Block) -> bool {
    let first = block.first();
    let is_one_line = first.line == block.last().line;
    let entries = if first.width() == 2 {
        block.rows.len()
    } else {
        block.cells().count()
    };
    let is_short = entries < SMALLEST_TOUR;
    let is_labels = if first.is_chess {
        // A heading such as `c1,c2,c3` only looks like chess squares.
        counts_by_ones(block.column(0))
    } else {
        counts_by_ones(block.cells())
    };
    let is_a_few_numbers = is_short && (is_one_line || first.width() == 1);
    first.has_words() || is_a_few_numbers || (is_one_line && is_labels) || block.has_no_steps()
}

/// Refuses a print in which `...` stands for some of the steps.
fn refuse_shortened(block: Block) -> Result<(), Diagnostic> {
    let span = block.span();
    let text = block.records.text;
    let after = text[span.end..].trim_start_matches(|c: char| !c.is_alphanumeric());
    let printed = &text[span.start..text.len() - after.len()];
    let ellipses = [" ...", ",...", "\n...", "…"];
    if ellipses.iter().any(|ellipsis| printed.contains(ellipsis)) {
        let cause = "the output is shortened with `...`, so steps are missing";
        return Err(refusal(block.first(), cause, "print the whole tour"));
    }
    Ok(())
}

/// Refuses a row whose length differs from the median length.
fn refuse_ragged(block: Block) -> Result<(), Diagnostic> {
    let rows = grid::without_label_lines(block).rows;
    let mut widths = Vec::from_iter(rows.iter().map(|row| row.width()));
    widths.sort_unstable();
    let usual = widths[widths.len() / 2];
    if let Some(odd) = rows.iter().find(|row| row.width() != usual) {
        let found = odd.width();
        let cause = format!("this row has {found} entries, but others have {usual}");
        return Err(refusal(odd, &cause, NO_BLANKS));
    }
    Ok(())
}

/// Refuses a record that interrupts `block`, or that stands beside it and could be a damaged row.
fn refuse_strays(block: Block, reading: Option<&Reading>) -> Result<(), Diagnostic> {
    if let Some(stray) = first_stray(block, reading) {
        let cause = "this is not written like the rows beside it";
        let help = "if it is part of the route, correct it; if not, move it away from the route";
        return Err(refusal(stray, cause, help));
    }
    Ok(())
}

fn first_stray<'a>(block: Block<'a>, reading: Option<&Reading>) -> Option<&'a Record> {
    let records = block.records;
    for [above, below] in block.rows.array_windows() {
        if below.index > above.index + 1 {
            return records.after(above);
        }
    }
    if reading.is_some_and(|reading| !may_lack_rows(block, reading)) {
        return None;
    }
    if let Some(above) = records.before(block.first()).last()
        && !is_read_as_start(block, above, reading)
        && could_be_row(block, above, block.first())
    {
        return Some(above);
    }
    let below = records.after(block.last());
    below.filter(|below| could_be_row(block, below, block.last()))
}

/// Whether `reading` took its start from the record `above`, and the rest of that record is a
/// title.
fn is_read_as_start(block: Block, above: &Record, reading: Option<&Reading>) -> bool {
    let text = &block.records.text[above.span()];
    let has_one_square = text.contains(':') || above.width() <= block.first().width();
    reading.is_some_and(|reading| reading.claim.span.start == above.span().start)
        && has_one_square
        && has_real_word(text)
}

/// Whether `text` has a word that is too long to be a mistyped square or number.
fn has_real_word(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphanumeric());
    words.any(|word| word.len() > 2 && word.chars().all(char::is_alphabetic))
}

/// Whether more rows could make a tour of `reading`.
fn may_lack_rows(block: Block, reading: &Reading) -> bool {
    let is_list = reading.claim.visits.len() <= block.rows.len() + 1;
    let begins_late = reading.claim.visits[0].0 > 1;
    (is_list && !reading.covers_board()) || begins_late || !reading.is_numbered_in_order()
}

/// Whether `other` stands beside the `end` row of `block`, and has the numbers of a damaged row.
fn could_be_row(block: Block, other: &Record, end: &Record) -> bool {
    let records = block.records;
    if other.line.abs_diff(end.line) > 1 {
        return false;
    }
    // `Stuck on (3,4)` only names the last square again.
    if other.has_words()
        && records.cells(other).last_chunk::<2>() == records.cells(end).last_chunk()
    {
        return false;
    }
    if end.width() > 3 {
        // A mistyped number such as `l4` reads as a chess square, which cuts its row in two.
        let first_nearby = other.index.saturating_sub(1) as usize;
        let mut nearby = records.list.iter().skip(first_nearby).take(3);
        let is_cut = nearby.any(|near| near.is_chess && near.line == other.line);
        return is_cut || 2 * other.width() > end.width();
    }
    let text = &records.text[other.span()];
    if !has_real_word(text) {
        return other.line == end.line || text.contains(char::is_numeric);
    }
    // `25 moves, 339 calls` names no square near the route.
    let reach = block.given.piece.reach() as i32;
    let farthest = block.cells().fold(0, i32::max).saturating_add(reach);
    let mut pairs = records.cells(other).array_windows();
    pairs.any(|&[a, b]| a.max(b) <= farthest)
}

/// Refuses a list of steps that has lost its rows or its columns.
fn refuse_half_squares(block: Block) -> Result<(), Diagnostic> {
    let first = block.first();
    let most_rows = block.given.board.map_or(3, |board| board.rows().max(3));
    let is_pairs = first.width() == 2 && !first.is_chess;
    if is_pairs && block.rows.len() > most_rows as usize && counts_by_ones(block.column(0)) {
        let cause = "a step needs both a row and a column";
        return Err(refusal(first, cause, FORMS));
    }
    Ok(())
}

/// Refuses a grid in which some row is indented by more than a number's width.
fn refuse_staggered(block: Block) -> Result<(), Diagnostic> {
    let indent = |row: &&Record| {
        let above = &block.records.text[..row.span().start];
        above.len() - above.trim_end_matches(' ').len()
    };
    let least = block.rows.iter().map(indent).min().unwrap_or(0);
    let digits = block.cells().max().unwrap_or(0).to_string().len();
    for row in block.rows {
        if row.is_bare_row() && indent(row) > least + digits {
            let cause = "this row is not in line with the others";
            return Err(refusal(row, cause, NO_BLANKS));
        }
    }
    Ok(())
}

fn no_route(block: Block) -> Diagnostic {
    let first = block.first();
    if block.given.board.is_none() && (block.rows.len() == 1 || first.width() == 1) {
        let cause = "these numbers are in a single line, so the size of the board is unknown";
        return refusal(first, cause, "give --board");
    }
    let help = format!("remove them if they are not a tour, or {FORMS}");
    refusal(
        first,
        "these numbers cannot be read as a route, either as a grid or as a list",
        &help,
    )
}

fn refusal(record: &Record, cause: &str, help: &str) -> Diagnostic {
    Diagnostic::new(cause).at(record.span()).help(help)
}
