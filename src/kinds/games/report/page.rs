//! The one-page report that the assignment asks for.

use super::data::ReportData;
use super::{charts, heuristics, tables, theory, verdicts};
use crate::input::diagnostic::Diagnostic;
use crate::render::document::Document;
use crate::render::number::counted;

/// Makes the page. If the author's notes leave no room for the figures, it has a warning instead.
///
/// The notes are never cut or set in smaller type. If they alone overflow the page, that is an
/// error.
pub fn one_page(data: &ReportData) -> Result<Document, Diagnostic> {
    let mut bare = without_figures(data);
    let mut full = bare.clone();
    full.chart(charts::headline(data.study, &data.grids));
    let example = heuristics::examples(data).into_iter().next();
    if let Some(picture) = example.or_else(|| charts::game(data.results)) {
        full.chart(picture);
    }
    let path = match &data.context.settings.notes {
        Some(notes) if full.excess_lines() > 0 => &notes.path,
        _ => return Ok(full),
    };
    if bare.excess_lines() > 0 {
        let excess = counted(bare.excess_lines(), "printed line");
        let message = format!(
            "{path} does not fit on the one page of report.pdf: it is too long by {excess}"
        );
        let help =
            "shorten the notes, or compare fewer heuristics, and run again; the runs are saved";
        return Err(Diagnostic::new(message).help(help));
    }
    let excess = counted(full.excess_lines(), "printed line");
    bare.warn(format!(
        "{path} leaves no room for the figures of report.pdf; to get them back, shorten the notes \
         by {excess}"
    ));
    Ok(bare)
}

/// The text and the table of the page. A missing name or student number gets a blank to fill in by
/// hand.
fn without_figures(data: &ReportData) -> Document {
    const BLANK: &str = "____________________";
    let mut page = data.opening();
    page.one_page = true;
    // A user who checks programs does not hand in the page, and so needs no warning.
    let is_signed = page.author.is_some() && page.student_number.is_some();
    if !is_signed && data.study.checks.programs.is_empty() {
        page.warn(
            "report.pdf lacks your name or your student number. In an experiment file, set \
             `author` and `student_number` under [report]. \
             To get a file that you can edit, run: knightlab new assignment --from game"
                .to_owned(),
        );
    }
    page.author.get_or_insert_with(|| format!("Name {BLANK}"));
    page.student_number.get_or_insert_with(|| BLANK.to_owned());
    theory::write(&mut page, data);
    page.notes_section();
    let has_room = data.context.settings.notes.is_none() && data.grids.len() <= 1;
    if has_room && let Some(reasons) = theory::reasons(data) {
        page.led_paragraph("Why these:", reasons);
    }
    page.heading("Results");
    let standings = &data.study.standings;
    let mut points = verdicts::best(standings);
    points.extend(standings.combinations().into_iter().map(verdicts::average));
    page.bullets(points);
    page.table(tables::ranking(data.study));
    page
}
