//! The summary, tables, charts and report of a tour experiment.

mod agreement;
mod caveats;
mod charts;
mod csv_files;
mod findings;
mod methods;
pub mod outline;
pub mod runs;
mod tables;
mod wildenberg;

pub use csv_files::summary;
pub use methods::notes;

use crate::kinds::tours::analysis::{Study, Summary};
use crate::kinds::tours::plan::{PlayedBoard, Protocol, TourPlan};
use crate::render::document::Document;
use crate::render::font::Font;
use crate::render::number::{counted, grouped};
use crate::render::report::{COMPARISONS, RANKING, Report, TABLE_CSV};
use crate::render::table::{Cell, Table};
use crate::render::words::is_square;
use crate::tour::Search;

/// The most heuristics that a chart, or a wide table of the write-up, shows. The best are kept.
const MOST_HEURISTICS: usize = 40;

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
    let mut document = Document::with_title_block(&subject.plan.title_block, name);
    if let Some(progress) = subject.progress() {
        let scope = "Rankings, comparisons and pooled curves cover only the finished boards.";
        document.led_paragraph(
            "This experiment is unfinished.",
            format!("{progress} {scope}"),
        );
    }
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

/// The heuristics in the experiment's order or, where there are many, the best in order of rank.
fn shown_heuristics(study: &Study) -> Vec<usize> {
    const FEW: usize = 8;
    let mut shown = Subject::new(study.summary).all_heuristics();
    if shown.len() > FEW && !study.ranking.is_empty() {
        shown = study
            .ranking
            .iter()
            .map(|standing| standing.heuristic)
            .collect();
    }
    shown.truncate(MOST_HEURISTICS);
    shown
}

/// The experiment that is written about, and what its parts are called.
#[derive(Clone, Copy)]
struct Subject<'a> {
    summary: &'a Summary<'a>,
    plan: &'a TourPlan,
    protocol: &'a Protocol,
}

impl<'a> Subject<'a> {
    fn new(summary: &'a Summary<'a>) -> Self {
        let plan = summary.plan();
        Self {
            summary,
            plan,
            protocol: plan.protocol(),
        }
    }

    fn name(self, heuristic: usize) -> &'a str {
        &self.protocol.heuristics[heuristic].name
    }

    /// A heuristic's name for a column of a table: its two ends, if it is very long.
    fn label(self, heuristic: usize) -> Cell {
        Cell::text(Font::regular(1.0).shorten(self.name(heuristic), 18.0))
    }

    /// A heuristic's name, set off from the words of a sentence.
    fn quoted(self, heuristic: usize) -> String {
        format!("“{}”", self.name(heuristic))
    }

    fn board(self, board: usize) -> &'a PlayedBoard {
        &self.protocol.boards[board]
    }

    /// The board and the heuristic of a series.
    fn series(self, series: usize) -> (&'a PlayedBoard, &'a str) {
        let sweep = &self.plan.sweeps()[series];
        (self.board(sweep.board), self.name(sweep.heuristic))
    }

    fn all_heuristics(self) -> Vec<usize> {
        (0..self.protocol.heuristics.len()).collect()
    }

    /// The cutoff, which greedy runs do not have.
    fn cutoff(self) -> Option<u64> {
        match self.protocol.search {
            Search::Backtrack { cutoff } => Some(cutoff),
            Search::Greedy => None,
        }
    }

    fn has_chance(self) -> bool {
        self.plan.sweeps().iter().any(|sweep| sweep.has_chance())
    }

    /// Whether the boards differ in nothing but the length of their side.
    fn boards_are_square(self) -> bool {
        self.protocol.pieces.len() == 1 && self.protocol.boards.iter().all(|board| is_square(board))
    }

    /// About `most` boards at most: those of round sizes, and some that have published figures.
    fn some_boards(self, most: usize) -> Vec<usize> {
        let count = self.protocol.boards.len();
        let are_square = self.boards_are_square();
        let size = |board: usize| {
            if are_square {
                self.board(board).rows() as usize
            } else {
                board + 1
            }
        };
        let steps = (0..6).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
        let mut choices = steps.map(|step| {
            (0..count)
                .filter(|&b| size(b) % step == 0)
                .collect::<Vec<_>>()
        });
        let round = choices
            .find(|boards| boards.len() <= most.max(1))
            // Where few sizes are round, as among odd boards, they cannot stand for the rest.
            .filter(|boards| 3 * boards.len() >= most.clamp(1, count));
        let mut boards = round.unwrap_or_else(|| {
            (0..count)
                .rev()
                .step_by(count.div_ceil(most.max(1)))
                .collect()
        });
        boards.extend(
            self.plan
                .published
                .iter()
                .map(|published| published.board)
                .take(most / 2),
        );
        boards.sort_unstable();
        boards.dedup();
        boards
    }

    /// A note for a table that shows only `boards`, of which `file` has all.
    fn abridged(self, boards: &[usize], file: &str) -> Option<String> {
        let count = self.protocol.boards.len();
        let note = || {
            format!(
                "This shows {} of the {} boards; {file} has all.",
                boards.len(),
                grouped(count)
            )
        };
        (boards.len() < count).then(note)
    }

    /// How far an unfinished experiment has got.
    fn progress(self) -> Option<String> {
        let (made, missing) = (self.summary.made(), self.summary.missing());
        (missing > 0).then(|| {
            format!(
                "It has {} of its {}.",
                grouped(made),
                counted(made + missing, "run")
            )
        })
    }
}
