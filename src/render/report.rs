//! Everything that is written about an experiment, as the files of a results folder.

use super::chart::Chart;
use super::document::{CHART_FOLDER, Document};
use super::picture::{Format, PictureError};
use super::table::Table;

/// The name of the main table as CSV.
pub const TABLE_CSV: &str = "table.csv";

/// The name of the heuristics' ranking.
pub const RANKING: &str = "ranking.csv";

/// The name of the paired comparisons.
pub const COMPARISONS: &str = "comparisons.csv";

const MARKDOWN: &str = "report.md";
const PDF: &str = "report.pdf";
const HTML: &str = "report.html";
const TABLE_MARKDOWN: &str = "table.md";
const TABLE_LATEX: &str = "table.tex";

/// An experiment's tables, charts and write-up.
#[derive(Clone, Debug)]
pub struct Report {
    /// The main table: printed, and written as table.csv, table.md and table.tex.
    pub table: Table,
    /// More tables, each with the name of its CSV file. One may stand in for [`TABLE_CSV`].
    pub csv_files: Vec<(&'static str, Table)>,
    /// The write-up. Its charts are written too.
    pub document: Document,
    /// What report.pdf holds, if that differs from the write-up.
    pub printed: Option<Document>,
}

/// A file that is yet to be made, so that a caller can make many at once.
pub struct File<'a> {
    /// Its path inside the results folder.
    pub path: String,
    /// Makes its contents.
    pub make: Box<dyn Fn() -> Result<Vec<u8>, PictureError> + Sync + Send + 'a>,
}

impl<'a> File<'a> {
    fn new(
        path: &str,
        make: impl Fn() -> Result<Vec<u8>, PictureError> + Sync + Send + 'a,
    ) -> Self {
        let (path, make) = (path.to_owned(), Box::new(make));
        Self { path, make }
    }

    fn text(path: &str, make: impl Fn() -> String + Sync + Send + 'a) -> Self {
        Self::new(path, move || Ok(make().into()))
    }
}

impl Report {
    /// Every file, the slowest to make first.
    pub fn files(&self) -> Vec<File<'_>> {
        let printed = self.printed.as_ref().unwrap_or(&self.document);
        let mut files = vec![
            File::new(PDF, || printed.pdf()),
            File::text(HTML, || self.document.html()),
            File::text(MARKDOWN, || self.document.markdown()),
            File::text(TABLE_MARKDOWN, || self.table.markdown()),
            File::text(TABLE_LATEX, || self.table.latex()),
        ];
        let csv_files = self.csv_files.iter();
        files.extend(csv_files.map(|(name, table)| File::text(name, || table.csv())));
        if self.csv_files.iter().all(|(name, _)| *name != TABLE_CSV) {
            files.push(File::text(TABLE_CSV, || self.table.csv()));
        }
        let mut charts: Vec<&Chart> = self.document.charts().chain(printed.charts()).collect();
        charts.sort_by_key(|chart| &chart.name);
        charts.dedup_by_key(|chart| &chart.name);
        for chart in charts {
            for (extension, format) in Format::ALL {
                let path = chart_path(&chart.name, extension);
                files.push(File::new(&path, move || format.convert(&chart.svg())));
            }
            files.push(File::text(&chart_path(&chart.name, "csv"), || {
                chart.table().csv()
            }));
        }
        files
    }
}

fn chart_path(name: &str, extension: &str) -> String {
    format!("{CHART_FOLDER}/{name}.{extension}")
}
