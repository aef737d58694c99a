//! Reads JSON into the value types of TOML, so that one reader of settings serves both formats.

use std::collections::BTreeMap;

use serde_json::value::RawValue;
use toml::Spanned;
use toml::de::{DeArray, DeTable, DeValue};

use super::diagnostic::{Diagnostic, span_in};

/// Parses the JSON of a file. A key whose value is `null` counts as absent.
pub(crate) fn parse(text: &str) -> Result<Spanned<DeValue<'_>>, Diagnostic> {
    // This also refuses nesting too deep for `convert`.
    serde_json::from_str::<serde_json::Value>(text).map_err(not_json)?;
    convert(text, text.trim())
}

/// Converts the JSON value `part`, which is a slice of `text`, and keeps its place in `text`.
fn convert<'a>(text: &str, part: &'a str) -> Result<Spanned<DeValue<'a>>, Diagnostic> {
    let span = span_in(text, part);
    let value = if part.starts_with('{') {
        let fields: BTreeMap<&str, &RawValue> = serde_json::from_str(part).map_err(not_json)?;
        let mut table = DeTable::new();
        for (key, value) in fields {
            if value.get() != "null" {
                let key = Spanned::new(span_in(text, key), key.into());
                table.insert(key, convert(text, value.get())?);
            }
        }
        DeValue::Table(table)
    } else if part.starts_with('[') {
        let items: Vec<&RawValue> = serde_json::from_str(part).map_err(not_json)?;
        let mut array = DeArray::new();
        for item in items {
            array.push(convert(text, item.get())?);
        }
        DeValue::Array(array)
    } else {
        DeValue::parse(part)
            .map_err(|_| {
                Diagnostic::new("expected a text in quotes, or a number").at(span.clone())
            })?
            .into_inner()
    };
    Ok(Spanned::new(span, value))
}

fn not_json(error: serde_json::Error) -> Diagnostic {
    Diagnostic::new(format!("this is not valid JSON: {error}"))
}
