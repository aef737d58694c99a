//! Cutting a text into blocks, and reading each as a route.
//!
//! A block is a run of records that are written alike. Whatever else has numbers stands aside: it
//! is a remark, which is skipped, or a damaged row, which is bad input.

use foldhash::HashSet;

use super::readings::{Block, Claim, FORMS, counts_by_ones};
use super::records::{Record, Records};
use crate::board::{Board, Piece};
use crate::input::diagnostic::Diagnostic;

/// The routes in `records`, in the order of the text.
pub fn claims(
    records: &Records,
    board: Option<&Board>,
    piece: &Piece,
) -> Result<Vec<Claim>, Diagnostic> {
    let numbered = Vec::from_iter(records.list.iter().filter(|record| record.width() > 0));
    refuse_ragged_rows(records, &numbered)?;
    let (groups, asides) = group(&numbered);
    let block = |rows| Block {
        records,
        rows,
        board,
        piece,
    };
    let mut claims = Vec::new();
    for rows in &groups {
        read_apart(block(rows), &mut claims)?;
    }
    let in_blocks = claims.len();
    for aside in &asides {
        let place =
            claims[..in_blocks].partition_point(|claim| claim.span.end <= aside.span().start);
        let near = &claims[place.saturating_sub(1)..in_blocks.min(place + 1)];
        if near
            .iter()
            .any(|claim| claim.span.start == aside.span().start)
        {
            continue;
        }
        if let Some(claim) = near
            .iter()
            .find(|claim| is_damaged_row(records, aside, claim))
        {
            return Err(misfit(aside, claim.width));
        }
        let is_above = place < in_blocks;
        let is_size_or_labels =
            (is_above && aside.width() <= 2) || (in_blocks > 0 && is_labels(records, aside));
        if !is_size_or_labels && !records.is_prose(aside) {
            claims.extend(block(std::slice::from_ref(aside)).read()?);
        }
    }
    claims.sort_by_key(|claim| claim.span.start);
    Ok(claims)
}

/// Refuses rows of bare numbers that stand line on line and differ in length.
fn refuse_ragged_rows(records: &Records, numbered: &[&Record]) -> Result<(), Diagnostic> {
    let is_row =
        |record: &Record| record.wording == 0 && record.width() > 2 && !is_labels(records, record);
    let is_ragged = |[above, below]: &&[&Record; 2]| {
        above.width() != below.width()
            && is_row(above)
            && is_row(below)
            && records.gap(above, below) == 1
    };
    let Some(mut pair) = numbered.array_windows().find(is_ragged).copied() else {
        return Ok(());
    };
    pair.sort_by_key(|row| {
        (
            numbered.iter().filter(|other| other.is_like(row)).count(),
            row.width(),
        )
    });
    Err(misfit(pair[0], pair[1].width()))
}

/// The records that have others of their kind next to them, by kind; and the rest.
fn group<'a>(records: &[&'a Record]) -> (Vec<Vec<&'a Record>>, Vec<&'a Record>) {
    let (mut groups, mut asides) = (Vec::<Vec<&Record>>::new(), Vec::new());
    for (place, &record) in records.iter().enumerate() {
        let recurs = |after: usize| {
            records
                .get(place + after)
                .is_some_and(|next| next.is_like(record))
        };
        match groups.last_mut() {
            Some(group) if group[0].is_like(record) => group.push(record),
            // The row after the first may be the damaged one.
            _ if recurs(1) || (recurs(2) && record.wording == 0 && record.width() > 1) => {
                groups.push(vec![record])
            }
            _ => asides.push(record),
        }
    }
    (groups, asides)
}

/// Reads `block` as one route, or as several if it starts over.
fn read_apart(block: Block, claims: &mut Vec<Claim>) -> Result<(), Diagnostic> {
    let gap = |above: &Record, below: &Record| block.records.gap(above, below);
    let widest = block
        .rows
        .windows(2)
        .map(|pair| gap(pair[0], pair[1]))
        .max();
    let parts = block
        .rows
        .chunk_by(|above, below| Some(gap(above, below)) < widest);
    let whole = block.read();
    let mut parts = match parts.clone().all(|part| part.len() > 1) {
        true => Vec::from_iter(parts),
        false => Vec::new(),
    };
    if let Ok(Some(claim)) = &whole {
        let (count, repeats) = (claim.visits.len(), repeats(claim));
        let shortest = parts.iter().map(|part| part.len()).min().unwrap_or(0);
        let has_empty_board = parts
            .iter()
            .any(|&rows| Block { rows, ..block }.is_empty_board());
        // A slip repeats a square or two, and a second route most of them.
        if !has_empty_board && (repeats < 4 || 2 * repeats * block.rows.len() <= shortest * count) {
            parts.clear();
        }
    }
    // Tours of one board may follow each other with nothing between them.
    if parts.is_empty() {
        parts.extend(stacked(block, &whole));
    }
    if parts.is_empty() {
        claims.extend(whole?);
    }
    parts
        .into_iter()
        .try_for_each(|rows| read_apart(Block { rows, ..block }, claims))
}

/// The equal parts of a block in which everything comes several times over.
fn stacked<'a>(
    block: Block<'a>,
    whole: &Result<Option<Claim>, Diagnostic>,
) -> Vec<&'a [&'a Record]> {
    let times = match whole {
        Ok(Some(claim)) => {
            let (count, distinct) = (claim.visits.len(), claim.visits.len() - repeats(claim));
            if distinct > 4 && count.is_multiple_of(distinct) {
                count / distinct
            } else {
                1
            }
        }
        Ok(None) => 1,
        Err(_) => {
            let highest = block.cells().max();
            block.cells().filter(|&cell| Some(cell) == highest).count()
        }
    };
    if times < 2 || !block.rows.len().is_multiple_of(times) {
        return Vec::new();
    }
    block.rows.chunks(block.rows.len() / times).collect()
}

/// How many visits have the step of an earlier one, or else its square.
fn repeats(claim: &Claim) -> usize {
    let steps = claim.visits.chunk_by(|a, b| a.0 == b.0).count();
    if steps < claim.visits.len() || claim.is_numbered {
        return claim.visits.len() - steps;
    }
    steps - HashSet::from_iter(claim.visits.iter().map(|visit| visit.1)).len()
}

/// Whether `aside` belongs to the block of `claim`, though it is not written like the rest.
fn is_damaged_row(records: &Records, aside: &Record, claim: &Claim) -> bool {
    let span = aside.span();
    let is_above = span.end <= claim.span.start;
    let between = match is_above {
        true => span.end..claim.span.start,
        false => claim.span.end..span.start,
    };
    let Some(between) = records.text.get(between) else {
        return records.cells(aside).iter().any(|&cell| cell >= 0);
    };
    let is_size = match *records.cells(aside) {
        [_] => is_above && aside.wording == 0,
        [a, b] => {
            is_above
                && (claim.width > 3 || i64::from(a) * i64::from(b) == claim.board.area() as i64)
        }
        _ => false,
    };
    let opens_with_number = records.text[span].starts_with(|c: char| c.is_ascii_digit());
    let is_annotated = opens_with_number
        && aside.width() + 1 >= claim.width.max(3)
        && records.words(aside).len() == 1;
    let is_row = is_annotated
        || (!records.is_prose(aside) && (aside.wording == 0 || aside.width() + 1 >= claim.width));
    is_row && !is_size && !is_labels(records, aside) && between.matches('\n').nth(1).is_none()
}

/// Whether `record` only numbers the columns, or has no number at all.
fn is_labels(records: &Records, record: &Record) -> bool {
    let cells = records.cells(record);
    (cells.len() > 2 && counts_by_ones(cells.iter().copied())) || cells.iter().all(|&cell| cell < 0)
}

fn misfit(record: &Record, wanted: usize) -> Diagnostic {
    let found = record.width();
    let diagnostic = match record.wording == 0 && found != wanted {
        true => Diagnostic::new(format!(
            "this row has {found} entries, but the others have {wanted}"
        ))
        .help(
            "a blank is no entry: in a grid, write `#` for a hole and `.` for a square not visited",
        ),
        false => Diagnostic::new("this row is not written like the others").help(FORMS),
    };
    diagnostic.at(record.span())
}
