//! Mistakes in text that a user wrote: the cause, the place and the remedy.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// Something wrong in a file or an argument.
///
/// A parser says what is wrong, and where in its own text. Callers that know more add that with
/// [`Diagnostic::at`] and [`Diagnostic::in_text`]. The printed message then shows the line and a
/// caret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    message: String,
    help: Option<String>,
    span: Option<Range<usize>>,
    origin: Option<Box<Origin>>,
}

/// The file or argument that holds a mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Origin {
    name: String,
    text: String,
}

impl Diagnostic {
    /// A mistake with no known place.
    pub fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            help: None,
            span: None,
            origin: None,
        }
    }

    /// The mistake that `name` is no known thing of this `kind`, such as a key or a piece.
    ///
    /// The help suggests the most similar of the `known` names, or lists them all.
    pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<&str> = known.into_iter().collect();
        let help = match nearest(name, &known) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => format!("expected one of: {}", known.join(", ")),
        };
        Self::new(format!("unknown {kind} `{name}`")).help(help)
    }

    /// Says what to try instead.
    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Points at the bytes in `span`. Does nothing if [`Diagnostic::in_text`] has named a text.
    #[must_use]
    pub fn at(mut self, span: Range<usize>) -> Self {
        if self.origin.is_none() {
            self.span = Some(span);
        }
        self
    }

    /// Makes a mistake that was found in `part` point into the larger `text`.
    ///
    /// `span` is where `part` stands in `text`, with any quotes around it.
    #[must_use]
    pub fn within(self, part: &str, text: &str, span: Range<usize>) -> Self {
        let offset = text[span.clone()].find(part).map(|at| span.start + at);
        match (self.span.clone(), offset) {
            (Some(inner), Some(offset)) => self.at(offset + inner.start..offset + inner.end),
            _ => self.at(span),
        }
    }

    /// Names the text that holds the mistake, unless one is named already.
    #[must_use]
    pub fn in_text(mut self, name: impl ToString, text: &str) -> Self {
        if self.origin.is_some() {
            return self;
        }
        if let Some(span) = self.span() {
            self.help = text.get(span).and_then(lookalike).or(self.help);
        }
        self.origin = Some(Box::new(Origin {
            name: name.to_string(),
            text: text.to_owned(),
        }));
        self
    }

    /// The cause alone, without place or remedy.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to try instead, if there is any advice.
    pub fn advice(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The bytes pointed at, if the place is known.
    pub fn span(&self) -> Option<Range<usize>> {
        self.span.clone()
    }
}

impl std::fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match (&self.origin, &self.span) {
            (Some(origin), Some(span)) => {
                let snippet = Snippet::source(&origin.text)
                    .path(&origin.name)
                    .annotation(AnnotationKind::Primary.span(span.clone()));
                let title = Level::ERROR.no_name().primary_title(&self.message);
                out.write_str(&Renderer::plain().render(&[title.element(snippet)]))?;
            }
            (Some(origin), None) => write!(out, "{}: {}", origin.name, self.message)?,
            (None, _) => out.write_str(&self.message)?,
        }
        match &self.help {
            Some(help) => write!(out, "\nhelp: {help}"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Diagnostic {}

impl From<toml::de::Error> for Diagnostic {
    fn from(error: toml::de::Error) -> Self {
        Self {
            span: error.span(),
            ..Self::new(error.message().trim())
        }
    }
}

/// The byte range of `part` in `text`. `part` must be a slice of `text`.
pub(crate) fn span_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// Advice on the first character in `text` that a word processor puts in place of a plain one.
pub(super) fn lookalike(text: &str) -> Option<String> {
    let (name, plain) = text.chars().find_map(|c| match c {
        '“' | '”' | '„' | '‘' | '’' => Some(("a curly quote", "a straight `\"`")),
        '–' | '—' | '−' => Some(("a long dash", "a plain `-`")),
        '×' | '·' => Some(("a times sign", "`*`")),
        '，' | '、' => Some(("a wide comma", "a plain `,`")),
        '（' | '）' => Some(("a wide bracket", "a plain `(` or `)`")),
        '…' => Some(("an ellipsis", "`..`")),
        '\u{a0}' | '\u{202f}' => Some(("a no-break space", "a plain space")),
        _ => None,
    })?;
    Some(format!("this contains {name}; type {plain} in its place"))
}

/// Finds `name` among `choices`, whatever its letter case, and with `_` or a space for `-`.
pub fn choose<T: Clone>(kind: &str, name: &str, choices: &[(&str, T)]) -> Result<T, Diagnostic> {
    let wanted = fold_name(name);
    if let Some((_, choice)) = choices.iter().find(|(name, _)| *name == wanted) {
        return Ok(choice.clone());
    }
    let names = choices.iter().map(|(name, _)| *name);
    Err(Diagnostic::unknown(kind, name, names))
}

/// The spelling under which built-in names are looked up: `Corner_Distance` is `corner-distance`.
pub fn fold_name(name: &str) -> String {
    name.trim().to_lowercase().replace(['_', ' '], "-")
}

/// The `known` name that is most like `name` by Jaro similarity, if any is close enough.
pub(crate) fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    const CLOSE_ENOUGH: f64 = 0.75;
    let name = fold_name(name);
    known
        .iter()
        .map(|known| (strsim::jaro(&name, &fold_name(known)), *known))
        .filter(|(likeness, _)| *likeness >= CLOSE_ENOUGH)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, known)| known)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_is_shown_with_its_line_and_a_suggestion() {
        let diagnostic = Diagnostic::unknown("key", "cutof", ["seed", "cutoff"]).at(1..6);
        let shown = diagnostic.in_text("x.toml", "\ncutof = 1\n").to_string();
        for part in ["x.toml:2:1", "^^^^^", "did you mean `cutoff`?"] {
            assert!(shown.contains(part), "{shown}");
        }
    }

    #[test]
    fn a_word_processors_character_is_named() {
        let diagnostic = Diagnostic::new("unquoted").at(4..11);
        let shown = diagnostic.in_text("x.toml", "a = “b”").to_string();
        assert!(shown.contains("curly quote"), "{shown}");
    }

    #[test]
    fn a_far_off_name_gets_the_whole_list() {
        let diagnostic = choose("piece", "rook", &[("knight", 1), ("zebra", 2)]).unwrap_err();
        assert!(diagnostic.to_string().ends_with("one of: knight, zebra"));
    }

    #[test]
    fn names_are_found_as_people_type_them() {
        assert_eq!(choose("rule", " Edge_First", &[("edge-first", 3)]), Ok(3));
    }
}
