//! The survival charts, which show the share of runs that need more than a given number of calls.

use crate::kinds::tours::analysis::{Figures, survival_boards};
use crate::kinds::tours::report::subject::Subject;
use crate::render::chart::{Axis, Chart, Geometry, Plot, Point};
use crate::render::words::when;

/// A chart for each board: `survival`, and then `survival-2` and so on if the user chose several.
pub fn survival(subject: Subject) -> Vec<Chart> {
    let mut charts = Vec::new();
    for (board, number) in survival_boards(subject.summary).into_iter().zip(1..) {
        let name = match number {
            1 => "survival",
            _ => &format!("survival-{number}"),
        };
        charts.push(survival_on(subject, board, name));
    }
    charts
}

fn survival_on(subject: Subject, board: usize, name: &str) -> Chart {
    let mut plot = Plot::new(Axis::log("calls"), Axis::log_share("runs that need more"));
    for heuristic in subject.shown_heuristics() {
        let tail = subject
            .details
            .tails
            .get(&subject.summary.series(board, heuristic));
        let points = tail
            .iter()
            .flat_map(|tail| &tail.survival)
            .map(|&(calls, share)| Point::new(calls as f64, share));
        plot.add(subject.name(heuristic), Geometry::Steps, points);
    }
    let has_cutoffs = subject.summary.on_board(board).any(Figures::has_cutoffs);
    let board = subject.board(board);
    let title = format!("The tail of the calls on {board}");
    let caption = format!(
        "The share of the runs on {board} that need more than a given number of calls. If a curve \
         falls slowly, a few runs are very long (a heavy tail).{}{}",
        when(has_cutoffs, " Nothing is known beyond the cutoff."),
        subject.claims()
    );
    Chart::new(name, &title, &caption, plot)
}
