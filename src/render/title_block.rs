//! The `[report]` table of an experiment.

use crate::input::diagnostic::Diagnostic;
use crate::input::setting::{Setting, Settings};

/// What heads an experiment's report.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TitleBlock {
    /// The report's title.
    pub title: Option<String>,
    /// Who hands it in.
    pub author: Option<String>,
    /// Their student number.
    pub student_number: Option<String>,
    /// The size of the PDF's pages.
    pub paper: Paper,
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

impl TitleBlock {
    /// Reads `[report]` from a file whose top level allows `outer_keys`.
    ///
    /// The caller reads any `more_keys` of it itself.
    pub(crate) fn read(
        settings: &Settings,
        outer_keys: &[&str],
        more_keys: &[&str],
    ) -> Result<Self, Diagnostic> {
        let Some(report) = settings.read("report", Setting::table)? else {
            return Ok(Self::default());
        };
        report.refuse_strays("[report]", outer_keys)?;
        report
            .allow_only(&[&["title", "author", "student_number", "paper"], more_keys].concat())?;
        let text = |key| {
            let text = report.read(key, Setting::text)?.map(str::trim);
            Ok::<_, Diagnostic>(text.filter(|text| !text.is_empty()).map(str::to_owned))
        };
        Ok(Self {
            title: text("title")?,
            author: text("author")?,
            student_number: text("student_number")?,
            paper: report
                .read("paper", |paper| paper.choice("paper", &PAPERS))?
                .unwrap_or_default(),
        })
    }
}
