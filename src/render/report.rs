//! Everything that is written about an experiment, as the files of a results folder.

use std::collections::BTreeMap;

use super::chart::{Chart, Content};
use super::document::{CHART_FOLDER, Document, TABLE_FOLDER};
use super::escape;
use super::picture::{Format, PictureError};
use super::table::Table;
use super::words::listed;

/// An experiment's tables, charts and write-up.
pub struct Report {
    /// The main table, for table.md and table.tex.
    table: Table,
    /// The CSV files, by name.
    csv_files: BTreeMap<&'static str, Table>,
    document: Document,
    /// The document for report.pdf, if that differs from the write-up.
    printed: Option<Document>,
}

/// A file whose contents are made on demand, so that a caller can make many files in parallel.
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
        Self {
            path: path.to_owned(),
            make: Box::new(make),
        }
    }

    fn text(path: &str, make: impl Fn() -> String + Sync + Send + 'a) -> Self {
        Self::new(path, move || Ok(make().into()))
    }
}

impl Report {
    /// A report of a main table and a write-up.
    pub fn new(table: Table, mut document: Document) -> Self {
        document.append_links_and_references();
        Self {
            csv_files: BTreeMap::from([("table.csv", table.clone())]),
            table,
            document,
            printed: None,
        }
    }

    /// Its main table.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Its write-up.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Adds a CSV file, or replaces the one of that name.
    pub fn set_csv(&mut self, name: &'static str, table: Table) {
        self.csv_files.insert(name, table);
    }

    /// Puts `page` into report.pdf, in place of the write-up.
    pub fn set_printed(&mut self, page: Document) {
        self.printed = Some(page);
    }

    /// A sentence for each thing that the report cannot show as the user asked.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for document in self.documents() {
            warnings.extend_from_slice(&document.warnings);
        }
        let names = Vec::from_iter(self.charts().into_keys());
        for settings in &self.document.settings.charts {
            if !names.iter().any(|name| settings.are_for(name)) {
                let known = if names.is_empty() {
                    "none at all".to_owned()
                } else {
                    format!("only {}", listed(&names))
                };
                let name = &settings.name;
                warnings.push(format!(
                    "[charts.{name}]: this report has no such chart; it has {known}"
                ));
            }
        }
        let lacking = self.pdf_document().lacking_in_pdf();
        if !lacking.is_empty() {
            warnings.push(format!(
                "no font on this computer has `{lacking}`, so report.pdf shows boxes there. \
                 Install such a font, and run `knightlab report` on the folder"
            ));
        }
        warnings.sort();
        warnings.dedup();
        warnings
    }

    /// The document that becomes report.pdf.
    fn pdf_document(&self) -> &Document {
        self.printed.as_ref().unwrap_or(&self.document)
    }

    fn documents(&self) -> impl Iterator<Item = &Document> {
        [&self.document].into_iter().chain(&self.printed)
    }

    /// The charts of the write-up and of what is printed, by name.
    fn charts(&self) -> BTreeMap<&str, &Chart> {
        let charts = self.documents().flat_map(Document::charts);
        charts.map(|chart| (chart.name.as_str(), chart)).collect()
    }

    /// Every file, the slowest to make first.
    pub fn files(&self) -> Vec<File<'_>> {
        let mut files = vec![
            File::new("report.pdf", || self.pdf_document().pdf()),
            File::text("report.html", || self.document.html()),
            File::text("report.md", || self.document.markdown()),
            File::text("table.md", || self.table.markdown()),
            File::text("table.tex", || self.table.latex()),
        ];
        for (name, table) in &self.csv_files {
            files.push(File::text(name, || table.csv()));
        }
        for table in self.document.tables() {
            let stem = format!("{TABLE_FOLDER}/{}", table.name);
            files.push(File::text(&format!("{stem}.tex"), || {
                let caption = escape::latex(&table.caption);
                format!("% \\caption{{{caption}}}\n{}", table.body.latex())
            }));
            files.push(File::text(&format!("{stem}.md"), || {
                escape::markdown(&table.caption) + "\n\n" + &table.body.markdown()
            }));
        }
        let author = self.document.settings.author.as_deref();
        for (name, chart) in self.charts() {
            for (extension, format) in Format::ALL {
                let path = format!("{CHART_FOLDER}/{name}.{extension}");
                files.push(File::new(&path, move || {
                    format.convert_signed(&chart.drawing(), author)
                }));
            }
            if !matches!(chart.content, Content::Picture { .. }) {
                files.push(File::text(&format!("{CHART_FOLDER}/{name}.csv"), || {
                    chart.csv()
                }));
            }
        }
        files
    }
}
