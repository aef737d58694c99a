//! Chooses the charts that stand in the report itself, and draws the pictures of tours.

use super::charts;
use super::subject::Subject;
use crate::input::diagnostic::fold_name;
use crate::kinds::tours::analysis::ShownTour;
use crate::render::board::{drawing, summary};
use crate::render::chart::{Chart, Content};
use crate::render::document::Document;
use crate::render::number::counted;
use crate::render::words::listed;

/// The number of charts that a report shows, unless the user chooses the charts.
const USUALLY_SHOWN: usize = 2;

/// The most squares whose numbers can be read in a picture of half a page's width.
const MOST_NUMBERED: usize = 12 * 12;

/// The charts of a report.
pub struct Selection {
    /// The charts that the report shows. The first stands on page one.
    pub shown: Vec<Chart>,
    /// The charts that the report only links to.
    pub linked: Vec<Chart>,
}

/// Splits the charts as the user chose. `document` gets a warning for each choice that cannot be shown.
pub fn select(subject: Subject, document: &mut Document) -> Selection {
    let choice = &subject.plan.figures;
    let mut linked = charts::all(subject);
    let mut shown = Vec::new();
    if choice.charts.is_empty() {
        shown.extend(linked.drain(..USUALLY_SHOWN.min(linked.len())));
    }
    let known = listed(linked.iter().map(|chart| &chart.name));
    for name in &choice.charts {
        match linked
            .iter()
            .position(|chart| chart.name == fold_name(name))
        {
            Some(index) => shown.push(linked.remove(index).optional(false)),
            None if known.is_empty() => {
                document.warn("`figures`: this report has no charts".into())
            }
            None => document.warn(format!(
                "`figures`: this report has no chart `{name}`; it has {known}"
            )),
        }
    }
    for (index, tour) in subject.details.tours.iter().enumerate() {
        match tour {
            Some(tour) => shown.push(picture(subject, tour, index + 1)),
            None => document.warn(format!(
                "`tours`: no heuristic found a tour of {}, so it has no picture",
                subject.board(choice.tour_boards[index])
            )),
        }
    }
    Selection { shown, linked }
}

fn picture(subject: Subject, tour: &ShownTour, number: usize) -> Chart {
    let (board, name) = subject.series(tour.series);
    let mut caption = format!(
        "{} “{name}” found it in {}",
        summary::route(&tour.route),
        counted(tour.calls, "call")
    );
    let sweep = subject.summary.sweep(tour.series);
    if sweep.orders().len() > 1 {
        caption += &format!(", under the move order {}", tour.run.order);
    }
    if sweep.trials() > 1 {
        caption += &format!(", in trial {}", tour.run.trial);
    }
    caption += ". The colour runs from purple at its start to gold at its end.";
    let has_numbers = board.area() <= MOST_NUMBERED;
    let content = Content::Picture(drawing::route(&tour.route, has_numbers, &[]));
    let title = format!("A tour of {board}");
    Chart::new(&format!("tour-{number}"), &title, &caption, content)
}
