//! What an experiment asks of its report, under `[report]` and `[charts.NAME]`.

mod charts;

pub use charts::{AxisSettings, ChartSettings};

use crate::input::diagnostic::Diagnostic;
use crate::input::setting::{Setting, Settings, texts};

/// The longest notes, which fill about eight pages. Longer notes are refused before anything runs.
const MOST_CHARACTERS: usize = 50_000;

/// The settings of a report, for an experiment of any kind.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReportSettings {
    /// The report's title.
    pub title: Option<String>,
    /// Who hands it in.
    pub author: Option<String>,
    /// Their student number.
    pub student_number: Option<String>,
    /// The size of the PDF's pages.
    pub paper: Paper,
    /// The author's own words.
    pub notes: Option<Notes>,
    /// Works to list among its references, beside those of its methods.
    pub references: Vec<String>,
    /// The changes to its charts.
    pub charts: Vec<ChartSettings>,
}

/// A file of text for a report.
#[derive(Clone, Debug, PartialEq)]
pub struct Notes {
    /// The path, as it was written.
    pub path: String,
    /// The text, which is not empty.
    pub text: String,
}

/// A size of page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

const PAPERS: [(&str, Paper); 2] = [("a4", Paper::A4), ("letter", Paper::Letter)];

impl Paper {
    /// The width and the height, in points.
    pub fn size(self) -> (f64, f64) {
        match self {
            Self::A4 => (595.28, 841.89),
            Self::Letter => (612.0, 792.0),
        }
    }
}

impl ReportSettings {
    /// Reads `[report]` and `[charts]` from the top-level `settings` of an experiment.
    ///
    /// - `outer_keys` are the keys of the top level. They are refused under `[report]`.
    /// - `more_keys` are further keys of `[report]`, which the caller reads itself.
    /// - `read_file` gives the text of the file of notes.
    pub(crate) fn read(
        settings: &Settings,
        outer_keys: &[&str],
        more_keys: &[&str],
        read_file: impl FnOnce(&str) -> Result<String, Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        const KEYS: [&str; 6] = [
            "title",
            "author",
            "student_number",
            "paper",
            "notes",
            "references",
        ];
        let charts = ChartSettings::read(settings)?;
        let Some(report) = settings.read("report", Setting::table)? else {
            return Ok(Self {
                charts,
                ..Self::default()
            });
        };
        report.refuse_strays("[report]", outer_keys)?;
        report.allow_only(&[&KEYS, more_keys].concat())?;
        let paper = report.read("paper", |paper| paper.choice("paper", &PAPERS))?;
        let notes = report.read("notes", |notes| {
            notes.parse(|path| read_notes(path, read_file))
        })?;
        let references = report.read("references", Setting::list)?;
        let references = texts(references.unwrap_or_default())?;
        Ok(Self {
            title: read_text(&report, "title")?,
            author: read_text(&report, "author")?,
            student_number: read_text(&report, "student_number")?,
            paper: paper.unwrap_or_default(),
            notes: notes.flatten(),
            references,
            charts,
        })
    }
}

/// The text under `key`, unless it is missing or blank.
fn read_text(report: &Settings, key: &str) -> Result<Option<String>, Diagnostic> {
    let text = report.read(key, Setting::text)?.map(str::trim);
    Ok(text.filter(|text| !text.is_empty()).map(str::to_owned))
}

fn read_notes(
    path: &str,
    read_file: impl FnOnce(&str) -> Result<String, Diagnostic>,
) -> Result<Option<Notes>, Diagnostic> {
    let path = path.trim().replace('\\', "/");
    if path.is_empty() {
        return Ok(None);
    }
    let help = "`notes` names a plain text file, in the same folder as the experiment";
    let text = read_file(&path).map_err(|why| why.help(help))?;
    let text = text.trim().to_owned();
    if text.starts_with("{\\rtf") {
        let help = "save it as plain text; in TextEdit, choose Format > Make Plain Text";
        return Err(Diagnostic::new(format!("{path} is rich text")).help(help));
    }
    let length = text.chars().count();
    if length > MOST_CHARACTERS {
        return Err(Diagnostic::new(format!(
            "{path} is too long: it has {length} characters, and the limit is {MOST_CHARACTERS}"
        )));
    }
    if text.is_empty() {
        return Ok(None);
    }
    Ok(Some(Notes { path, text }))
}
