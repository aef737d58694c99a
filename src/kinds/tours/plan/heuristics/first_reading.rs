//! Reads hand-ins and tables in the way that version 0.1.0 did.
//!
//! That version guessed at some files that today's readers refuse. `knightlab report` must find the
//! runs in a results folder of that version, so it has to make the same guesses. New runs never use
//! this module.

use super::hand_in::{Tidied, are_keys, is_label, plain_marks, unwrapped, without_comment};
use crate::input::diagnostic::{Diagnostic, fold_name};
use crate::tour::{KeyNames, Table};

/// A label with one of these words is a heading, and no keys follow it.
const HEADING_WORDS: &str = "name author description";
const BYLINES: &str = "by written-by submitted-by made-by created-by";

/// A label with one of the first words starts a rule. With one of the second, it continues a rule.
const RULE_WORDS: &str = "rule keys heuristic mine answer sort order first primary";
const FURTHER_WORDS: &str =
    "key by then next tie ties tiebreak tiebreaker second secondary third finally";

pub fn tidy(text: &str, names: &KeyNames) -> Result<Tidied, Diagnostic> {
    let mut tidied = Tidied::default();
    for line in plain_marks(text).split(['\n', '\r']) {
        let code = without_comment(line, names);
        if !tidied.take_setting(code)? {
            let has_begun = !tidied.text.trim().is_empty();
            tidied.text += keys_in(code, has_begun, names)?;
        }
        tidied.text += "\n";
    }
    tidied.text = unwrapped(tidied.text, names);
    Ok(tidied)
}

/// The part of `line` that holds keys. `has_begun` says whether an earlier line held keys.
fn keys_in<'a>(line: &'a str, has_begun: bool, names: &KeyNames) -> Result<&'a str, Diagnostic> {
    let Some((label, rest)) = line.split_once(':').filter(|(label, _)| is_label(label)) else {
        return Ok(line);
    };
    let label = fold_name(label);
    let is_among = |known: &str, word: &str| known.split(' ').any(|known| known == word);
    let says = |known: &str| {
        label
            .split(|c: char| !c.is_alphabetic())
            .any(|word| is_among(known, word))
    };
    let names_keys = says(RULE_WORDS) || says(FURTHER_WORDS);
    if says(HEADING_WORDS) || is_among(BYLINES, &label) || says("student") && !names_keys {
        Ok("")
    } else if has_begun && !says(FURTHER_WORDS) {
        Err(Diagnostic::new(
            "it is unclear whether a line belongs to the rule above it",
        ))
    } else if names_keys || are_keys(rest, names) {
        Ok(rest)
    } else {
        Ok("")
    }
}

/// Reads a table. If the text has a semicolon or a tab, every comma is taken for a decimal mark.
pub fn table(name: &str, text: &str) -> Result<Table, Diagnostic> {
    let lines = text
        .split(['\n', '\r'])
        .filter(|line| !line.starts_with("sep="));
    let code = Vec::from_iter(lines.filter_map(|line| line.split('#').next())).join("\n");
    let has_decimal_commas = !code.contains(['{', '[']) && code.contains([';', '\t']);
    let is_gap =
        |c: char| c.is_whitespace() || ";{}[]\"".contains(c) || c == ',' && !has_decimal_commas;
    let mut rows = Vec::new();
    for line in code.lines() {
        let mut row = Vec::new();
        for word in line.split(is_gap).filter(|word| !word.is_empty()) {
            let number = word.trim_end_matches(',').replace(',', ".").parse();
            row.push(number.map_err(|_| Diagnostic::new("a cell of the table is not a number"))?);
        }
        if !row.is_empty() {
            rows.push(row);
        }
    }
    Table::new(name, &rows)
}
