//! The charts that plot one figure against the boards, with a line for each heuristic.

use super::{RARE, calls_axis, certainty};
use crate::kinds::tours::analysis::{Failures, Figures, Measure};
use crate::kinds::tours::report::subject::Subject;
use crate::kinds::tours::report::wildenberg;
use crate::render::chart::{Axis, Chart, Geometry, Plot, Point, ScaleKind, Series};
use crate::render::words::when;
use crate::stats::Interval;

/// If the boards are not all square, up to this many are named one by one on the axis.
const NAMED_BOARDS: usize = 16;

/// One line of a plot, before its values are known.
struct Line {
    name: String,
    positions: Vec<Position>,
}

/// Where one heuristic on one board stands on the x axis.
struct Position {
    x: f64,
    board: usize,
    heuristic: usize,
}

/// Given the index and the figures of a series, gives the value to plot and its interval.
type ValueOf<'a> = &'a dyn Fn(usize, &Figures) -> (Option<f64>, Option<Interval>);

pub fn success(subject: Subject) -> Chart {
    let value: ValueOf = &|_, figures| (figures.success_rate(), figures.interval());
    let plot = by_board(subject, Axis::share("runs solved"), value, true);
    let mut caption = share_caption(subject, "a tour");
    if plot
        .series
        .iter()
        .any(|series| series.geometry == Geometry::Reference)
    {
        caption += " Hollow markers are published figures.";
    }
    Chart::new("success", "Success rate", &caption, plot).optional(!subject.summary.can_fail())
}

pub fn failure(subject: Subject) -> Chart {
    let value: ValueOf = &|_, figures| match Failures::of([figures]) {
        Some(failures) => (Some(failures.share), failures.interval),
        None => (None, None),
    };
    let plot = by_board(subject, Axis::log_share("runs that fail"), value, false);
    Chart::new(
        "failure",
        "Failure rate",
        &share_caption(subject, "no tour"),
        plot,
    )
    .optional(!has_rare_failures(subject))
}

/// Whether some heuristic fails so seldom that the chart of success would not show it. With only one
/// run on each board, that chart does show a failure, as a dot at 0%.
fn has_rare_failures(subject: Subject) -> bool {
    let boards = subject.summary.pooled_boards().count() as u64;
    subject.results.ranking.iter().any(|place| {
        let Failures {
            count, runs, share, ..
        } = place.failures;
        count > 0 && share < RARE && runs > boards
    })
}

/// The caption for the share of the runs that found `what`.
fn share_caption(subject: Subject, what: &str) -> String {
    let has_cutoff = subject.summary.cutoff().is_some();
    let within = if has_cutoff {
        " within the cutoff"
    } else {
        when(
            !subject.has_programs() && !subject.backtracks(),
            " (there is no backtracking)",
        )
    };
    let programs = when(
        subject.lacks_calls() && has_cutoff,
        " For a program that prints no calls, the limit is the timeout instead.",
    );
    format!("The share of the runs that found {what}{within}.{programs}") + certainty(subject)
}

pub fn calls(subject: Subject) -> Chart {
    let summary = subject.summary;
    let value: ValueOf = &|_, figures| {
        (
            figures.with_calls().and_then(|runs| runs.capped().value()),
            None,
        )
    };
    let mut plot = by_board(subject, calls_axis(subject), value, false);
    if summary.has_cutoffs() {
        plot.limit = summary
            .cutoff()
            .map(|cutoff| ("cutoff".to_owned(), cutoff as f64));
    }
    let capped = " A run that is cut off counts with the calls that it made. If there are such \
        runs, the true mean is higher.";
    let caption = "The mean calls of all runs.".to_owned()
        + when(!summary.is_uncut(), capped)
        + subject.claims();
    Chart::new("calls", "Calls", &caption, plot)
}

pub fn seconds(subject: Subject) -> Chart {
    let timed = &subject.results.seconds;
    let value: ValueOf = &|series, _| {
        let index = timed.binary_search_by_key(&series, |row| row.series).ok();
        let mean = index.map(|index| timed[index].seconds / timed[index].runs as f64);
        (mean, None)
    };
    let plot = by_board(subject, Axis::log("seconds for a run"), value, false);
    let mut caption =
        "The mean time of a run, failures included. It depends on the machine.".to_owned();
    if timed.iter().any(|row| row.calls.is_some()) {
        caption += " The heuristics were run by the reference engine.";
    }
    if subject.has_programs() {
        caption += " A program's time includes its start-up, and stops at the timeout.";
    }
    Chart::new("seconds", "Time", &caption, plot)
}

pub fn visited(subject: Subject) -> Option<Chart> {
    if subject.backtracks() || subject.board_count() == 1 {
        return None;
    }
    let value: ValueOf = &|_, figures| {
        let visited = figures.counted().and_then(|runs| runs.failed.value());
        (
            visited.map(|visited| visited / figures.squares as f64),
            None,
        )
    };
    let plot = by_board(subject, Axis::share("board visited"), value, false);
    let title = "How far the failed walks got";
    let caption = "The mean share of the board that a failed walk visited. If no walk failed on a \
        board, no marker is drawn.";
    Some(Chart::new("visited", title, caption, plot))
}

/// Plots the `value` of every series against the boards. With a single board, the x axis shows the
/// heuristics instead.
fn by_board(subject: Subject, y: Axis, value: ValueOf, with_published_rates: bool) -> Plot {
    let summary = subject.summary;
    let (x, lines) = arrangement(subject);
    let is_numeric = !matches!(x.kind, ScaleKind::Names(_));
    let has_one_line = lines.len() == 1;
    let mut plot = Plot::new(x, y);
    for Line { name, positions } in lines {
        let mut points = Vec::new();
        // Single runs on many boards jump between 0% and 100%, so their lines would hide each other.
        let mut jumps = positions.len() > NAMED_BOARDS;
        for position in &positions {
            let series = summary.series(position.board, position.heuristic);
            let figures = &summary.figures()[series];
            let (y, interval) = value(series, figures);
            points.push(Point::new(position.x, y).within(interval));
            jumps &= figures.made <= 1;
        }
        plot.apart |= jumps;
        if is_numeric && !jumps && positions.is_sorted_by(|a, b| a.x < b.x) {
            plot.add(&name, Geometry::Line, points);
        } else {
            plot.add(&name, Geometry::Points, points);
        }
        if with_published_rates {
            let prefix = if has_one_line { "" } else { &(name + ", ") };
            add_published_rates(&mut plot, subject, &positions, prefix);
        }
    }
    plot
}

/// Adds each source's success rates at `positions`. A source may give rates, or numbers of failures.
fn add_published_rates(plot: &mut Plot, subject: Subject, positions: &[Position], prefix: &str) {
    for source in subject.plan.sources() {
        let mut points = Vec::new();
        for &Position {
            x,
            board,
            heuristic,
        } in positions
        {
            let published =
                |measure| wildenberg::published(subject, source, board, heuristic, measure);
            let starts = subject.summary.starts(board) as f64;
            let from_failures =
                published(Measure::Failures).map(|failures| 1.0 - failures / starts);
            if let Some(rate) = published(Measure::SuccessRate).or(from_failures)
                && rate >= 0.0
            {
                points.push(Point::new(x, rate));
            }
        }
        if !points.is_empty() {
            let name = prefix.to_owned() + source.unwrap_or("published");
            plot.series
                .push(Series::new(&name, Geometry::Reference, points));
        }
    }
}

/// The x axis, and the lines along it.
fn arrangement(subject: Subject) -> (Axis, Vec<Line>) {
    let boards = &subject.protocol.boards;
    let heuristics = subject.shown_heuristics();
    if let [board] = &boards[..] {
        let names = heuristics.iter().map(|&heuristic| subject.name(heuristic));
        let positions = heuristics
            .iter()
            .enumerate()
            .map(|(index, &heuristic)| Position {
                x: index as f64,
                board: 0,
                heuristic,
            });
        let line = Line {
            name: board.to_string(),
            positions: positions.collect(),
        };
        return (Axis::names("heuristic", names), vec![line]);
    }
    let axis;
    let x_of_board: Vec<usize>;
    if subject.protocol.boards_are_square() {
        axis = Axis::linear("side of the board");
        x_of_board = boards.iter().map(|board| board.rows() as usize).collect();
    } else if boards.len() <= NAMED_BOARDS || subject.protocol.pieces.len() > 1 {
        axis = Axis::names("board", boards);
        x_of_board = (0..boards.len()).collect();
    } else {
        axis = Axis::linear("squares of the board");
        x_of_board = boards.iter().map(|board| board.square_count()).collect();
    }
    let mut order = Vec::from_iter(0..boards.len());
    order.sort_by_key(|&board| x_of_board[board]);
    let mut lines = Vec::new();
    for heuristic in heuristics {
        let positions = order.iter().map(|&board| Position {
            x: x_of_board[board] as f64,
            board,
            heuristic,
        });
        lines.push(Line {
            name: subject.name(heuristic).to_owned(),
            positions: positions.collect(),
        });
    }
    (axis, lines)
}
