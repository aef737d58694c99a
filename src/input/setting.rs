//! Reading the settings of an experiment or a scenario. Every mistake points at its place in the
//! file.

use std::ops::{Range, RangeInclusive};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::count::parse_count;
use super::diagnostic::{self, Diagnostic};

/// Parses the TOML of a file.
pub(crate) fn parse(text: &str) -> Result<Spanned<DeValue<'_>>, Diagnostic> {
    let table = DeTable::parse(text).map_err(|error| {
        let at = text.floor_char_boundary(error.span().unwrap_or_default().start);
        let line_start = text[..at]
            .rfind('\n')
            .map_or(0, |line_break| line_break + 1);
        let line = text[line_start..].split(['\n', '#']).next();
        let advice = if error.message() == "duplicate key" {
            "this key is already set above; keep only one of the two lines".to_owned()
        } else {
            advice_on(line.unwrap_or_default())
        };
        Diagnostic::from(error).help(advice)
    })?;
    Ok(Spanned::new(0..0, DeValue::Table(table.into_inner())))
}

/// Advice on the most likely mistake in a `line` that is not valid TOML.
fn advice_on(line: &str) -> String {
    let value = line.split_once('=').unwrap_or_default().1.trim();
    let advice = if value.starts_with('"') && value.contains('\\') {
        "write a path with `/`, or put it in single quotes"
    } else if value.contains(',') && value.chars().all(|c| c.is_ascii_digit() || c == ',') {
        "write a large number as `10_000` or `1e4`, a fraction as `0.5`, and a list as `[5, 6]`"
    } else if value.starts_with(char::is_alphabetic) {
        "put text in quotes, as in `mine = \"row, random\"`"
    } else {
        "write each setting as `key = value`, with any text inside one pair of quotes, \
         as in `boards = \"5..10\"`"
    };
    diagnostic::lookalike(line).unwrap_or(advice.into())
}

/// A table of settings. Keys are found whatever their letter case, and with `-` for `_`.
#[derive(Clone)]
pub struct Settings<'a> {
    entries: Vec<Entry<'a>>,
    place: Range<usize>,
}

/// One `key = value` of a table.
#[derive(Clone)]
pub struct Entry<'a> {
    pub key: &'a str,
    pub key_span: Range<usize>,
    pub value: Setting<'a>,
}

/// One value.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    value: &'a Spanned<DeValue<'a>>,
    document: &'a str,
}

impl<'a> Settings<'a> {
    /// The top level of a parsed file.
    pub fn of_document(
        value: &'a Spanned<DeValue<'a>>,
        document: &'a str,
    ) -> Result<Self, Diagnostic> {
        Setting { value, document }.table()
    }

    /// The same table without `key`, which has been dealt with.
    #[must_use]
    pub fn without(mut self, key: &str) -> Self {
        self.entries.retain(|entry| !entry.is(key));
        self
    }

    /// A copy of the settings in which `key` has this `value`.
    pub fn with_alias(&self, key: &'a str, value: Setting<'a>) -> Self {
        let mut settings = self.clone().without(key);
        let key_span = value.value.span();
        settings.entries.push(Entry {
            key,
            key_span,
            value,
        });
        settings
    }

    /// Every entry, in the order of the file.
    pub fn entries(&self) -> &[Entry<'a>] {
        &self.entries
    }

    /// Refuses a key that is not among `known`, or that is set twice.
    pub fn allow_only(&self, known: &[&str]) -> Result<(), Diagnostic> {
        for (index, entry) in self.entries.iter().enumerate() {
            let earlier = &self.entries[..index];
            let diagnostic = if !known.iter().any(|key| entry.is(key)) {
                Diagnostic::unknown("key", entry.key, known.iter().copied())
            } else if earlier.iter().any(|other| other.is(entry.key)) {
                Diagnostic::new(format!("`{}` is set twice", entry.key))
            } else {
                continue;
            };
            return Err(diagnostic.at(entry.key_span.clone()));
        }
        Ok(())
    }

    /// Refuses any of the top-level keys `outer` in this table, whose header is `table`.
    ///
    /// TOML puts a key in a table if the key comes after the table's header. Users often miss that.
    pub fn refuse_strays(&self, table: &str, outer: &[&str]) -> Result<(), Diagnostic> {
        for entry in &self.entries {
            if outer.iter().any(|key| entry.is(key)) {
                let key = entry.key;
                let stray = Diagnostic::new(format!("`{key}` does not belong under `{table}`"));
                let help = format!("move it above the first `[...]` line, to set `{key}`");
                return Err(stray.at(entry.key_span.clone()).help(help));
            }
        }
        Ok(())
    }

    /// The value of `key`, if it is set.
    pub fn get(&self, key: &str) -> Option<Setting<'a>> {
        let entry = self.entries.iter().find(|entry| entry.is(key));
        entry.map(|entry| entry.value)
    }

    /// Converts the value of `key` with `read`, if the key is set.
    pub fn read<T>(
        &self,
        key: &str,
        read: impl FnOnce(Setting<'a>) -> Result<T, Diagnostic>,
    ) -> Result<Option<T>, Diagnostic> {
        self.get(key).map(read).transpose()
    }

    /// The value of `key`. If the key is missing, the help shows `example` as a value for it.
    pub fn require(&self, key: &str, example: &str) -> Result<Setting<'a>, Diagnostic> {
        self.get(key).ok_or_else(|| {
            let missing = Diagnostic::new(format!("`{key}` is missing"))
                .help(format!("add a line such as `{key} = {example}`"));
            if self.place.is_empty() {
                return missing;
            }
            missing.at(self.place.clone())
        })
    }
}

impl Entry<'_> {
    fn is(&self, key: &str) -> bool {
        diagnostic::fold_name(self.key) == diagnostic::fold_name(key)
    }
}

impl<'a> Setting<'a> {
    /// Points `diagnostic` at this value.
    pub fn blame(self, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.at(self.value.span())
    }

    /// Whether the value is a list.
    pub fn is_list(self) -> bool {
        self.value.get_ref().is_array()
    }

    /// Whether the value is a table.
    pub fn is_table(self) -> bool {
        self.value.get_ref().is_table()
    }

    /// Whether the value is an empty list.
    pub fn is_empty_list(self) -> bool {
        matches!(self.value.get_ref(), DeValue::Array(items) if items.is_empty())
    }

    /// The items of a list, which may not be empty. A single value counts as a list of one item.
    pub fn list(self) -> Result<Vec<Self>, Diagnostic> {
        match self.value.get_ref() {
            DeValue::Array(items) if items.is_empty() => {
                Err(self.blame(Diagnostic::new("this list is empty")))
            }
            DeValue::Array(items) => Ok(items.iter().map(|value| Self { value, ..self }).collect()),
            _ => Ok(vec![self]),
        }
    }

    /// The entries of a table.
    pub fn table(self) -> Result<Settings<'a>, Diagnostic> {
        let DeValue::Table(table) = self.value.get_ref() else {
            return Err(self.expected("a table"));
        };
        let mut entries = Vec::new();
        for (key, value) in table {
            entries.push(Entry {
                key: key.get_ref(),
                key_span: key.span(),
                value: Self { value, ..self },
            });
        }
        entries.sort_by_key(|entry| entry.key_span.start);
        Ok(Settings {
            entries,
            place: self.value.span(),
        })
    }

    /// A string, or a number as it is written.
    pub fn text(self) -> Result<&'a str, Diagnostic> {
        match self.value.get_ref() {
            DeValue::String(text) => Ok(text),
            DeValue::Integer(_) | DeValue::Float(_) => Ok(&self.document[self.value.span()]),
            _ => Err(self.expected("a text in quotes, or a number")),
        }
    }

    /// Converts the text with `parse`. A mistake inside the text points at its exact place.
    pub fn parse<T>(
        self,
        parse: impl FnOnce(&str) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let text = self.text()?;
        parse(text).map_err(|diagnostic| diagnostic.within(text, self.document, self.value.span()))
    }

    /// One of `choices`, by name.
    pub fn choice<T: Clone>(self, kind: &str, choices: &[(&str, T)]) -> Result<T, Diagnostic> {
        self.parse(|name| diagnostic::choose(kind, name, choices))
    }

    /// A whole number within `range`.
    pub fn count(self, what: &str, range: RangeInclusive<u64>) -> Result<u64, Diagnostic> {
        let count = self.parse(parse_count)?;
        let message = if count < *range.start() {
            format!("{what} must be at least {}", range.start())
        } else if count > *range.end() {
            format!("{what} is above the limit of {}", range.end())
        } else {
            return Ok(count);
        };
        Err(self.blame(Diagnostic::new(message)))
    }

    /// A number within `range`.
    pub fn number(self, range: RangeInclusive<f64>) -> Result<f64, Diagnostic> {
        match self.text()?.replace('_', "").parse() {
            Ok(number) if range.contains(&number) => Ok(number),
            _ => Err(self.expected(&format!(
                "a number from {} to {}",
                range.start(),
                range.end()
            ))),
        }
    }

    /// `true` or `false`.
    pub fn flag(self) -> Result<bool, Diagnostic> {
        match self.value.get_ref() {
            DeValue::Boolean(flag) => Ok(*flag),
            _ => self.choice("answer", &[("true", true), ("false", false)]),
        }
    }

    /// A mistake that says what should stand here.
    pub fn expected(self, what: &str) -> Diagnostic {
        self.blame(Diagnostic::new(format!("expected {what}")))
    }
}

/// The text of each of `items`.
pub(super) fn texts(items: Vec<Setting>) -> Result<Vec<String>, Diagnostic> {
    items
        .iter()
        .map(|item| Ok(item.text()?.to_owned()))
        .collect()
}

/// `items` without repeats. The first of equal items stays.
pub(crate) fn distinct<T: Clone + Eq + std::hash::Hash>(mut items: Vec<T>) -> Vec<T> {
    let mut seen = std::collections::HashSet::new();
    items.retain(|item| seen.insert(item.clone()));
    items
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_common_slip_is_named() {
        for (line, advice) in [
            ("mine = “row, random”", "curly quote"),
            ("mine = \"corner, random”", "curly quote"),
            ("starts =\u{a0}\"all\"", "no-break space"),
            (r#"notes = "C:\Users\ada""#, "with `/`"),
            ("cutoff = 10,000", "10_000"),
            ("mine = degree, edge", "in quotes"),
        ] {
            let refusal = super::parse(&format!("a = 1\n{line}\n")).unwrap_err();
            assert!(refusal.to_string().contains(advice), "{refusal}");
        }
    }
}
