//! The lengths of greedy walks: a table and a histogram for one board, and a file for all.

use std::collections::BTreeSet;

use super::subject::Subject;
use crate::kinds::tours::analysis::Lengths;
use crate::kinds::tours::results::WalkLengths;
use crate::render::chart::{Axis, Chart, Geometry, Plot, Point};
use crate::render::document::NamedTable;
use crate::render::number::{grouped, round_steps};
use crate::render::table::{Cell, Table};
use crate::render::words::when;

/// The failed walks of each shown heuristic on `board`. All get the same bins, of which there are
/// about `most` at most.
fn binned(subject: Subject, board: usize, most: u64) -> Vec<(usize, Lengths)> {
    let mut all = Vec::new();
    let mut occurring = BTreeSet::<u64>::new();
    for heuristic in subject.shown_heuristics() {
        if !subject.protocol.is_program(heuristic) {
            let lengths = &subject.details.lengths[&subject.summary.series(board, heuristic)];
            occurring.extend(lengths.walks.keys());
            all.push((heuristic, lengths));
        }
    }
    let span = occurring.last().unwrap_or(&0) - occurring.first().unwrap_or(&0);
    let width = round_steps()
        .map(u64::from)
        .find(|width| {
            span / width < most
                && all
                    .iter()
                    .all(|(_, lengths)| width.is_multiple_of(lengths.width))
        })
        .expect("no board has so many squares");
    all.iter()
        .map(|&(heuristic, lengths)| (heuristic, lengths.binned(width)))
        .collect()
}

/// The shortest and the longest failed walk that fit in the bin that begins at `least`.
fn ends(subject: Subject, board: usize, least: u64, width: u64) -> (u64, u64) {
    // A walk that visits every square has failed only if the tour must be closed.
    let longest = subject.summary.of(board, 0).squares - u64::from(!subject.protocol.closed);
    (least.max(1), longest.min(least + width - 1))
}

/// Sentences for a caption: why this board is shown, and how its walks are counted.
fn scope(subject: Subject, board: usize) -> String {
    let mut text = String::new();
    if subject.board_count() > 1 {
        let shared = when(subject.has_gaps(), "shared ");
        text += &format!(" This is the {shared}board with the most failed walks.");
    }
    if subject.is_reduced(board) {
        text += " Mirror images that were skipped are counted too.";
    }
    text
}

pub fn table(subject: Subject) -> Option<NamedTable> {
    let board = subject.details.worst_board?;
    // A chessboard has room for every length.
    let is_small = subject.summary.of(board, 0).squares <= 64;
    let all = binned(subject, board, if is_small { 64 } else { 30 });
    let mut table = Table::headed(&["squares visited"], &[]);
    let mut tours = vec![Cell::text(subject.protocol.goal())];
    let mut bins = BTreeSet::new();
    for (heuristic, lengths) in &all {
        table.add_group(subject.name(*heuristic), &["walks"]);
        tours.push(Cell::count(
            subject.summary.of(board, *heuristic).solved.weight(),
        ));
        bins.extend(lengths.walks.keys().copied());
    }
    for bin in bins {
        let label = match ends(subject, board, bin, all[0].1.width) {
            (least, most) if least == most => grouped(least),
            (least, most) => format!("{}–{}", grouped(least), grouped(most)),
        };
        let mut row = vec![Cell::text(label)];
        for (_, lengths) in &all {
            row.push(Cell::count(*lengths.walks.get(&bin).unwrap_or(&0)));
        }
        table.push(row);
    }
    table.push(tours);
    let note = "Lengths that no walk had are left out. lengths.csv has every board.";
    table.notes.push(note.to_owned());
    let title = format!("How long the walks on {} were", subject.board(board));
    Some(NamedTable::new(
        "lengths",
        &title,
        scope(subject, board).trim_start(),
        table,
    ))
}

pub fn chart(subject: Subject) -> Option<Chart> {
    const FEWEST_WALKS: u64 = 10;
    let board = subject.details.worst_board?;
    let mut all = binned(subject, board, 64);
    let width = all.first()?.1.width;
    let failed = |heuristic: usize| subject.summary.of(board, heuristic).failed_made;
    // One tall bar of a few walks would flatten all the others.
    let is_enough = |(heuristic, _): &(usize, Lengths)| failed(*heuristic) >= FEWEST_WALKS;
    all.retain(|(heuristic, _)| failed(*heuristic) > 0);
    let leaves_out = all.iter().any(is_enough) && !all.iter().all(is_enough);
    if leaves_out {
        all.retain(is_enough);
    }
    let bins = all.iter().flat_map(|(_, lengths)| lengths.walks.keys());
    let shortest = *bins.clone().min()?;
    let longest = *bins.max()?;
    let mut plot = Plot::new(Axis::linear("squares visited"), Axis::share("failed walks"));
    for (heuristic, lengths) in &all {
        let failed = lengths.walks.values().sum::<u64>() as f64;
        let bars = (shortest..=longest).step_by(width as usize).map(|least| {
            let share = lengths
                .walks
                .get(&least)
                .map(|&walks| walks as f64 / failed);
            Point::new(least as f64 + (width - 1) as f64 / 2.0, share)
        });
        plot.add(subject.name(*heuristic), Geometry::Bars, bars);
    }
    let mut caption = "The failed walks by the number of squares that they visited".to_owned();
    if width > 1 {
        caption += &format!(", in bins of {}", grouped(width));
    }
    caption += &format!(".{}", scope(subject, board));
    if leaves_out {
        caption +=
            &format!(" A heuristic with fewer than {FEWEST_WALKS} failed walks is left out.");
    }
    let title = format!("Lengths of the failed walks on {}", subject.board(board));
    Some(Chart::new("lengths", &title, &caption, plot))
}

/// lengths.csv: a row for each length that occurs, for each board and heuristic.
pub fn csv(subject: Subject) -> Table {
    let mut rows = Vec::new();
    for (&series, lengths) in &subject.details.lengths {
        let sweep = subject.summary.sweep(series);
        let figures = &subject.summary.figures()[series];
        for (&least, &walks) in &lengths.walks {
            let ends = ends(subject, sweep.board, least, lengths.width);
            rows.push(WalkLengths::new(
                subject.summary,
                sweep,
                "stuck",
                ends,
                walks,
            ));
        }
        if let tours @ 1.. = figures.solved.weight() {
            let ends = (figures.squares, figures.squares);
            rows.push(WalkLengths::new(
                subject.summary,
                sweep,
                "solved",
                ends,
                tours,
            ));
        }
    }
    Table::of(&rows)
}
