//! The summary, tables, charts and report of a tour experiment.

mod agreement;
mod caveats;
mod charts;
mod csv_files;
mod findings;
mod methods;
mod subject;
mod tables;
mod wildenberg;

pub use methods::notes;

use crate::kinds::tours::analysis::{Study, Summary};
use crate::render::document::Document;
use crate::render::report::{COMPARISONS, RANKING, Report, TABLE_CSV};
use crate::render::table::Table;
use subject::{Subject, shown_heuristics};

/// The table in Wildenberg's layout, cut down to a screenful of boards.
pub fn table(summary: &Summary) -> Table {
    let subject = Subject::new(summary);
    wildenberg::table(subject, &subject.some_boards(30), &subject.all_heuristics())
}

/// Everything that is written about `study`, whose experiment is called `name`.
///
/// `version` is that of the knightlab that made the runs.
pub fn report(study: &Study, name: &str, version: &str) -> Report {
    let subject = Subject::new(study.summary);
    let boards: Vec<usize> = (0..subject.protocol.boards.len()).collect();
    Report {
        table: wildenberg::table(subject, &boards, &subject.all_heuristics()),
        csv_files: vec![
            (TABLE_CSV, wildenberg::csv(subject)),
            (RANKING, csv_files::ranking(study)),
            (COMPARISONS, csv_files::comparisons(study)),
        ],
        document: write_up(study, name, version),
        printed: None,
    }
}

fn write_up(study: &Study, name: &str, version: &str) -> Document {
    let subject = Subject::new(study.summary);
    let scope = "Rankings, comparisons and pooled curves cover only the finished boards.";
    let mut document = Document::report(&subject.plan.title_block, name, subject.progress(), scope);
    document.paragraph(methods::outline(subject));
    document.heading("Findings");
    document.bullets(findings::all(study));

    document.heading("Results");
    let (boards, heuristics) = (subject.some_boards(24), shown_heuristics(study));
    document.table(
        wildenberg::caption(subject),
        wildenberg::table(subject, &boards, &heuristics),
    );
    for (caption, table) in tables::all(study) {
        document.table(caption, table);
    }
    charts::all(study)
        .into_iter()
        .for_each(|chart| document.chart(chart));

    document.heading("Methods");
    methods::write(&mut document, subject, version);
    document
}
