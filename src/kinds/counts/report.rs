//! The table, the chart and the report of a count experiment.

use super::plan::CountPlan;
use super::results::{Results, note};
use crate::render::board::counts;
use crate::render::chart::{Axis, Chart, Geometry, Plot, Point};
use crate::render::document::{Context, Document, NamedTable};
use crate::render::number::grouped;
use crate::render::report::Report;
use crate::render::table::{Cell, Table, Tabulator};
use crate::render::words;
use crate::tour::count::Subject;

/// A count with more digits does not fit on a page, so the report rounds it.
const MOST_DIGITS: usize = 24;

pub fn report(plan: &CountPlan, results: &Results, context: Context) -> Report {
    let mut document = Document::report(
        context,
        "A board's count is given only when all its runs \
        have been made.",
    );
    document.paragraph(note(plan));
    document.heading("Findings");
    // The finding is about the last board that has a count.
    for row in results.summary.iter().rev() {
        if let Some((name, digits)) = row.headline() {
            document.paragraph(format!(
                "The number of {name} on {} is {}.",
                row.board,
                shortened(digits)
            ));
            document.chart(chart(plan, results, name));
            break;
        }
    }
    document.notes_section();
    document.heading("Details");
    let explanation = format!(
        "A count of more than {MOST_DIGITS} digits is rounded here, and e30 means 10 to the power \
         30. table.csv has every digit."
    );
    let rounded = counts_as(results, shortened);
    document.table(NamedTable::new(
        "counts",
        "The counts",
        &explanation,
        rounded.clone(),
    ));
    document.heading("Methods");
    document.led_paragraph(
        "Counting.",
        "The counts are exact. They come from the transfer-matrix method, which finishes the \
         squares one at a time. The frontier is the set of squares between the finished squares \
         and the untouched ones. The method keeps the number of ways to reach each state of the \
         frontier.",
    );
    if ![Subject::ALL_TOURS, Subject::Calls].contains(&plan.questions[0].subject) {
        document.led_paragraph(
            "Symmetry.",
            "Symmetric tours are counted on a smaller graph, the quotient graph. In it, a square \
             and its rotated or reflected images are one vertex. Burnside's lemma gives the \
             number of classes from those counts.",
        );
    }
    document.led_paragraph(
        "Repeating it.",
        format!(
            "knightlab {} made the counts. The results folder holds the experiment's definition.",
            context.version
        ),
    );
    // A count with every digit can be wider than a page.
    let mut main_table = rounded;
    main_table.notes.push(note(plan));
    Report::new(main_table, document)
}

/// A row for each board, with every digit.
pub fn table(plan: &CountPlan, results: &Results) -> Table {
    let mut table = counts_as(results, |digits| grouped(digits));
    table.notes.push(note(plan));
    table
}

/// A row for each board, in which `show` writes the digits of each count.
fn counts_as(results: &Results, show: fn(&str) -> String) -> Table {
    let mut columns = Tabulator::new(&results.summary);
    let cell = |count: &Option<String>| {
        Cell::maybe(count.as_ref(), |digits| Cell::number(digits, show(digits)))
    };
    columns.text("board", |row| Cell::text(&row.board));
    columns.number("directed", |row| cell(&row.directed));
    columns.number("undirected", |row| cell(&row.undirected));
    columns.number("classes", |row| cell(&row.classes));
    columns.number("calls", |row| cell(&row.calls));
    columns.number("paths", |row| cell(&row.paths));
    columns.finish()
}

/// Writes the count with these `digits`, and rounds it if it has too many.
fn shortened(digits: &str) -> String {
    if digits.len() <= MOST_DIGITS {
        return grouped(digits);
    }
    let rounded = format!("{:.5e}", mantissa(digits));
    let (mantissa, carry) = rounded.split_once('e').expect("it has an exponent");
    // Rounding can turn 9.999999 into 1.00000e1.
    let power = digits.len() - 1 + usize::from(carry == "1");
    format!("about {mantissa}e{power}")
}

/// The number from 1 to 10 that begins with these `digits`.
fn mantissa(digits: &str) -> f64 {
    let (first, rest) = digits.split_at(1);
    format!("{first}.{rest}").parse().expect("they are digits")
}

/// Charts the logarithm of each count, because a count itself can be too large for a float.
fn chart(plan: &CountPlan, results: &Results, name: &str) -> Chart {
    let (axis, places) = match plan.growing_sides() {
        Some(sides) => (Axis::linear(&side_label(plan)), sides),
        None => {
            let places = (0..results.summary.len() as u32).collect();
            (Axis::names("board", plan.boards()), places)
        }
    };
    let mut points = Vec::new();
    for (row, place) in results.summary.iter().zip(places) {
        if let Some((_, digits)) = row.headline()
            && digits != "0"
        {
            let logarithm = (digits.len() - 1) as f64 + libm::log10(mantissa(digits));
            points.push(Point::new(place.into(), logarithm));
        }
    }
    let mut plot = Plot::new(axis, Axis::linear(&format!("log₁₀ of the {name}")));
    plot.add(name, Geometry::Points, points);
    let caption = "A value of 6 on the vertical axis means a count of 10⁶, a million. A count of \
        0 is not drawn.";
    let question = &plan.questions[0];
    let title = match question.subject {
        Subject::Calls => "Paths on each board".to_owned(),
        _ => counts::subject(question, "each board"),
    };
    Chart::new("counts", &title, caption, plot)
}

/// The label of an axis that shows the growing side of the boards.
fn side_label(plan: &CountPlan) -> String {
    let first = plan.questions[0].graph.board();
    if plan.boards().all(words::is_square) {
        "side of the board".to_owned()
    } else if plan.boards().all(|board| board.rows() == first.rows()) {
        format!("n, on the board {}xn", first.rows())
    } else {
        format!("n, on the board nx{}", first.cols())
    }
}
