//! The heat maps: the results from each start, where failed walks end, and which squares they miss.

use super::calls_axis;
use crate::kinds::tours::analysis::{Blocks, DeadEnds, StartMap};
use crate::kinds::tours::report::subject::Subject;
use crate::render::chart::{Axis, Chart, HeatMap, HeatMaps};
use crate::render::number::{counted, grouped, percent};

/// The calls, or the share solved, from each start.
pub fn starts(subject: Subject) -> Option<Chart> {
    let all = &subject.details.maps;
    let mut boards = Vec::from_iter(
        all.iter()
            .map(|map| subject.summary.sweep(map.series).board),
    );
    boards.dedup();
    // Calls have a log scale, on which one long run would give a whole block the colour of failure.
    let has_blocks = all.iter().any(|map| map.blocks.side > 1);
    let shows_calls = subject.backtracks() && !has_blocks && !subject.lacks_calls();
    let mut maps = Vec::new();
    for heuristic in subject.shown_heuristics() {
        for map in all {
            if subject.summary.sweep(map.series).heuristic == heuristic {
                maps.push(start_map(subject, map, shows_calls));
            }
        }
    }
    let mut values = maps.iter().flat_map(|map| map.values.iter().flatten());
    let first = *values.next()?;
    let is_uniform = values.all(|value| *value == first);
    let mut title = "Success by start square";
    let mut axis = Axis::share("runs solved");
    let mut caption = "The share of the runs solved from each start.".to_owned();
    if shows_calls {
        title = "Calls by start square";
        axis = calls_axis(subject);
        caption = format!(
            "The {} of the calls from each start.{}",
            subject.mean(),
            subject.claims()
        );
    }
    if boards.len() < subject.board_count() {
        caption += &format!(
            " This shows {} of the {} boards; to choose others, set boards under [charts.starts].",
            boards.len(),
            subject.board_count()
        );
    }
    if maps.iter().any(|map| map.values.contains(&None)) {
        caption += " No run starts on a white square.";
    }
    if boards.iter().any(|&board| subject.is_reduced(board)) {
        caption += " Where mirror images were skipped, mirror-image squares show the same result.";
    }
    if subject.has_chance() {
        caption += " If a heuristic uses chance, part of its pattern is random noise.";
    }
    let maps = HeatMaps {
        axis,
        across: maps_per_row(boards.len(), maps.len()),
        maps,
        background: (!shows_calls).then_some(1.0),
    };
    Some(Chart::new("starts", title, &caption, maps).optional(is_uniform))
}

/// The map of one series. The cells from which some run failed are marked.
fn start_map(subject: Subject, starts: &StartMap, shows_calls: bool) -> HeatMap {
    let mut map = empty_map(subject, starts.series, starts.blocks);
    for (index, cell) in starts.cells.iter().enumerate() {
        map.values.push(cell.map(|runs| {
            if shows_calls {
                runs.capped_mean
            } else {
                runs.success_rate
            }
        }));
        if cell.is_some_and(|runs| runs.success_rate < 1.0) {
            map.marked.push(index);
        }
    }
    let figures = &subject.summary.figures()[starts.series];
    if subject.summary.can_fail()
        && let Some(share) = figures.share(figures.failed.weight())
    {
        map.remark = format!("{} fail", percent(share));
    }
    map
}

pub fn ends(subject: Subject) -> Option<Chart> {
    let title = "Where the failed walks ended";
    replayed(subject, "ends", title, "ended on", |walks| &walks.ends)
}

pub fn missed(subject: Subject) -> Option<Chart> {
    let title = "Which squares the failed walks missed";
    replayed(subject, "missed", title, "missed", |walks| &walks.missed)
}

/// A map for each heuristic of some `values` of its replayed walks. `verb` says what the walks did.
fn replayed(
    subject: Subject,
    name: &str,
    title: &str,
    verb: &str,
    values: fn(&DeadEnds) -> &Vec<Option<f64>>,
) -> Option<Chart> {
    let board = subject.details.worst_board?;
    let mut maps = Vec::new();
    let mut replayed = 0;
    let mut failed = 0;
    for heuristic in subject.shown_heuristics() {
        let series = subject.summary.series(board, heuristic);
        let Some(walks) = subject
            .details
            .dead_ends
            .iter()
            .find(|walks| walks.series == series)
        else {
            continue;
        };
        let mut map = empty_map(subject, series, walks.blocks);
        map.values = values(walks).clone();
        map.subtitle += &format!(", {}", counted(walks.replayed, "walk"));
        map.marked = (0..map.values.len())
            .filter(|&index| map.values[index] > Some(0.0))
            .collect();
        maps.push(map);
        replayed += walks.replayed;
        failed += subject.summary.figures()[series].failed_made;
    }
    let mut caption = format!(
        "The share of the failed walks on {} that {verb} each square. ",
        subject.board(board)
    );
    if replayed < failed {
        caption += &format!(
            "The maps use a random sample: {} of the {} failed walks.",
            grouped(replayed),
            grouped(failed)
        );
    } else {
        caption += "The maps use every failed walk.";
    }
    if subject.is_reduced(board) {
        caption += " Mirror images that were skipped are counted too.";
    }
    let maps = HeatMaps {
        axis: Axis::log_share("failed walks"),
        across: maps_per_row(1, maps.len()),
        maps,
        background: Some(0.0),
    };
    Some(Chart::new(name, title, &caption, maps))
}

/// The map of a series, with its titles and size but no values yet.
fn empty_map(subject: Subject, series: usize, blocks: Blocks) -> HeatMap {
    let (board, heuristic) = subject.series(series);
    HeatMap {
        title: heuristic.to_owned(),
        subtitle: board.to_string(),
        remark: String::new(),
        rows: board.rows() as usize,
        cols: board.cols() as usize,
        block: blocks.side,
        values: Vec::new(),
        marked: Vec::new(),
    }
}

/// With a few `boards`, each heuristic gets a row of maps. Otherwise the `maps` form a square.
fn maps_per_row(boards: usize, maps: usize) -> usize {
    if (2..=4).contains(&boards) && maps > boards {
        return boards;
    }
    (maps as f64).sqrt().ceil() as usize
}
