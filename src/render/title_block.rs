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
}

impl TitleBlock {
    /// Reads `[report]` from a file whose top level allows `outer_keys`.
    pub(crate) fn read(settings: &Settings, outer_keys: &[&str]) -> Result<Self, Diagnostic> {
        let Some(report) = settings.read("report", Setting::table)? else {
            return Ok(Self::default());
        };
        report.refuse_strays("[report]", outer_keys)?;
        report.allow_only(&["title", "author", "student_number"])?;
        let text = |key| {
            let text = report.read(key, Setting::text)?.map(str::trim);
            Ok::<_, Diagnostic>(text.filter(|text| !text.is_empty()).map(str::to_owned))
        };
        Ok(Self {
            title: text("title")?,
            author: text("author")?,
            student_number: text("student_number")?,
        })
    }
}
