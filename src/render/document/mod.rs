//! A document, which is described once and written as Markdown, as self-contained HTML and as PDF.
//!
//! Callers give all text as it should be read, with no markup. Each format escapes the text itself.
//!
//! ```
//! use knightlab::render::document::Document;
//!
//! let mut document = Document::new("Tours & <b>");
//! document.heading("Findings");
//! document.paragraph("Every run found a tour.");
//! assert!(document.markdown().starts_with("# Tours &amp; &lt;b&gt;\n"));
//! assert!(document.pdf()?.starts_with(b"%PDF"));
//! # Ok::<(), knightlab::render::picture::PictureError>(())
//! ```

mod html;
mod line_boxes;
mod markdown;
mod notes;
mod pages;

use std::collections::BTreeSet;

use super::chart::Chart;
use super::sources::Source;
use super::table::Table;
use super::words::Progress;
use crate::input::report::ReportSettings;

/// The folder, beside a document, in which its Markdown expects each chart as `NAME.svg`.
pub const CHART_FOLDER: &str = "charts";

/// The folder that has each of its tables as `NAME.md` and `NAME.tex`.
pub const TABLE_FOLDER: &str = "tables";

/// What a report needs to know, beside the results.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The experiment's name.
    pub name: &'a str,
    /// The version of knightlab that made the runs.
    pub version: &'a str,
    /// What the user asks of the report.
    pub settings: &'a ReportSettings,
    /// How far the experiment has got.
    pub progress: Progress,
}

/// A titled sequence of elements. Tables and charts are numbered in their order.
#[derive(Clone, Debug, Default)]
pub struct Document {
    /// The title.
    pub title: String,
    /// Who wrote it.
    pub author: Option<String>,
    /// The author's student number.
    pub student_number: Option<String>,
    /// Whether the PDF is exactly one page. The text shrinks until it fits.
    pub one_page: bool,
    pub(super) settings: ReportSettings,
    is_unfinished: bool,
    elements: Vec<Element>,
    /// The tables and charts that the document only links to.
    attached: Vec<Element>,
    /// A sentence for each setting that does not suit its chart.
    pub(super) warnings: Vec<String>,
    sources: BTreeSet<Source>,
}

/// One part of a document. A `label` is a number such as "Table 2.".
#[derive(Clone, Debug)]
enum Element {
    Heading(String),
    Paragraph {
        lead: String,
        text: String,
    },
    Bullets(Vec<String>),
    Listing(String),
    Table {
        label: String,
        table: NamedTable,
    },
    Chart {
        label: String,
        chart: Box<Chart>,
    },
    /// Tables and charts with no labels. HTML folds them away, and other formats name their files.
    Attached(Vec<Element>),
}

/// A table of a document.
#[derive(Clone, Debug)]
pub struct NamedTable {
    /// The name of the table's files, without an extension.
    pub name: String,
    /// A few words that say what it shows.
    pub title: String,
    /// What stands above it: the title, and how to read it.
    pub caption: String,
    /// Its contents.
    pub body: Table,
}

impl NamedTable {
    /// A table with the `name` of its files, its `title` for a link, and the rest of its caption.
    pub fn new(name: &str, title: &str, explanation: &str, body: Table) -> Self {
        Self {
            name: name.to_owned(),
            title: title.to_owned(),
            caption: format!("{title}. {explanation}").trim_end().to_owned(),
            body,
        }
    }
}

impl Element {
    /// The title and the file of a table or a chart.
    fn link(&self) -> Option<(&str, String)> {
        match self {
            Self::Table { table, .. } => {
                Some((&table.title, format!("{TABLE_FOLDER}/{}.md", table.name)))
            }
            Self::Chart { chart, .. } => {
                Some((&chart.title, format!("{CHART_FOLDER}/{}.svg", chart.name)))
            }
            _ => None,
        }
    }
}

impl Document {
    /// A document with nothing but a title.
    pub fn new(title: &str) -> Self {
        Self {
            title: title.to_owned(),
            ..Self::default()
        }
    }

    /// Begins the report of an experiment.
    ///
    /// If the experiment is unfinished, a first paragraph says so, and so does each chart's title.
    /// That paragraph ends with `scope`, a sentence that says what the figures cover.
    pub fn report(context: Context, scope: &str) -> Self {
        let settings = context.settings;
        let mut document = Self {
            author: settings.author.clone(),
            student_number: settings.student_number.clone(),
            settings: settings.clone(),
            ..Self::new(settings.title.as_deref().unwrap_or(context.name))
        };
        if let Some(progress) = context.progress.sentence() {
            document.is_unfinished = true;
            let text = format!("{progress} {scope}");
            document.led_paragraph("This experiment is unfinished.", text);
        }
        document
    }

    /// Starts a section.
    pub fn heading(&mut self, text: impl Into<String>) {
        self.elements.push(Element::Heading(text.into()));
    }

    /// Adds a paragraph.
    pub fn paragraph(&mut self, text: impl Into<String>) {
        self.led_paragraph("", text);
    }

    /// Adds a paragraph that opens with a few words in bold.
    pub fn led_paragraph(&mut self, lead: impl Into<String>, text: impl Into<String>) {
        self.elements.push(Element::Paragraph {
            lead: lead.into(),
            text: text.into(),
        });
    }

    /// Adds a list.
    pub fn bullets(&mut self, items: impl IntoIterator<Item = String>) {
        self.elements
            .push(Element::Bullets(items.into_iter().collect()));
    }

    /// Adds text whose line breaks matter, such as a file.
    pub fn listing(&mut self, text: impl Into<String>) {
        self.elements.push(Element::Listing(text.into()));
    }

    /// Adds the author's notes under a heading, if there are any.
    pub fn notes_section(&mut self) {
        if let Some(notes) = self.settings.notes.clone() {
            self.heading("Notes");
            self.notes(&notes.text);
        }
    }

    /// Adds a table under its caption, unless it has no rows.
    pub fn table(&mut self, table: NamedTable) {
        if !table.body.rows.is_empty() {
            let label = format!("Table {}.", self.tables().count() + 1);
            self.elements.push(Element::Table { label, table });
        }
    }

    /// Gives a table its files and a link, unless it has no rows.
    pub fn attach_table(&mut self, table: NamedTable) {
        if !table.body.rows.is_empty() {
            let label = String::new();
            self.attached.push(Element::Table { label, table });
        }
    }

    /// Adds a chart over its caption, unless it has nothing to show.
    pub fn chart(&mut self, chart: Chart) {
        if let Some(chart) = self.adjusted(chart) {
            let label = format!("Figure {}.", self.charts().count() + 1);
            self.elements.push(Element::Chart { label, chart });
        }
    }

    /// Gives a chart its files and a link, unless it has nothing to show or is there already.
    pub fn attach_chart(&mut self, chart: Chart) {
        let is_new = self.charts().all(|known| known.name != chart.name);
        if is_new && let Some(chart) = self.adjusted(chart) {
            let label = String::new();
            self.attached.push(Element::Chart { label, chart });
        }
    }

    /// Applies the user's settings to `chart`. Returns `None` if the chart is to be left out: it has
    /// nothing to show, or it is optional and has no settings.
    fn adjusted(&mut self, mut chart: Chart) -> Option<Box<Chart>> {
        let settings = self
            .settings
            .charts
            .iter()
            .find(|settings| settings.are_for(&chart.name));
        if !chart.is_worth_drawing() || chart.is_optional && settings.is_none() {
            return None;
        }
        if let Some(settings) = settings {
            self.warnings.extend(chart.adjust(settings));
        }
        if self.is_unfinished {
            chart.title += " (unfinished)";
            chart.shows_title = true;
        }
        Some(Box::new(chart))
    }

    /// Notes the `sources` of what has been written, for the list of references.
    pub fn cite(&mut self, sources: impl IntoIterator<Item = Source>) {
        self.sources.extend(sources);
    }

    /// Ends the document with its links and its references.
    pub(super) fn append_links_and_references(&mut self) {
        let attached = std::mem::take(&mut self.attached);
        if !attached.is_empty() {
            self.heading("More tables and charts");
            self.elements.push(Element::Attached(attached));
        }
        let mut references = self.settings.references.clone();
        for source in &self.sources {
            references.push(source.reference().to_owned());
        }
        if !references.is_empty() {
            self.heading("References");
            self.bullets(references);
        }
    }

    /// Notes something that the user should hear about this document.
    pub fn warn(&mut self, warning: String) {
        self.warnings.push(warning);
    }

    /// The tables, whose files belong in [`TABLE_FOLDER`].
    pub fn tables(&self) -> impl Iterator<Item = &NamedTable> {
        self.all_elements().filter_map(|element| match element {
            Element::Table { table, .. } => Some(table),
            _ => None,
        })
    }

    /// The charts, whose files belong in [`CHART_FOLDER`].
    pub fn charts(&self) -> impl Iterator<Item = &Chart> {
        self.all_elements().filter_map(|element| match element {
            Element::Chart { chart, .. } => Some(&**chart),
            _ => None,
        })
    }

    /// The elements, including those inside [`Element::Attached`].
    fn all_elements(&self) -> impl Iterator<Item = &Element> {
        self.elements.iter().flat_map(|element| match element {
            Element::Attached(elements) => elements,
            other => std::slice::from_ref(other),
        })
    }

    fn byline(&self) -> Option<String> {
        match (&self.author, &self.student_number) {
            (Some(author), Some(number)) => Some(format!("{author}, student number {number}")),
            (None, Some(number)) => Some(format!("Student number {number}")),
            (author, None) => author.clone(),
        }
    }
}
