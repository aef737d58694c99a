//! Removes the clutter that students put around their keys: headings, labels, `//` comments and
//! curly quotes. For example, `Name: Ada` is dropped, and `Rule: degree // mine` becomes `degree`.
//!
//! A line that could be part of the rule is never dropped: it is read as keys, or the file is
//! refused. Each byte of clutter becomes a space, so an error still points at the right place.

use crate::expression::{self, Vocabulary};
use crate::input::diagnostic::{Diagnostic, fold_name, span_in};
use crate::tour::{BUILT_INS, KeyNames, Prune, Restart};

/// A file with its clutter taken out.
#[derive(Default)]
pub struct Tidied {
    /// The keys or TOML settings of the file, and nothing else.
    pub text: String,
    /// The values of lines such as `Prune: dead-ends` or `restart = "stuck"`.
    pub prune: Option<Prune>,
    pub restart: Option<Restart>,
    /// Whether a line is labelled as a tie-break, so that each line has keys of its own.
    pub has_tie_break: bool,
    /// How many lines of the rule have been read.
    rule_lines: usize,
    /// Whether the last of those lines had a label, and ended with a complete key.
    is_closed: bool,
}

pub fn tidy(text: &str, names: &KeyNames) -> Result<Tidied, Diagnostic> {
    if text.starts_with("{\\rtf") {
        return Err(not_plain_text());
    }
    let plain = plain_marks(text);
    let mut tidied = Tidied::default();
    for line in plain.split(['\n', '\r']) {
        let code = without_comment(line, names);
        let keys = tidied
            .keys_in(code, names)
            .map_err(|mistake| mistake.at(span_in(&plain, code)))?;
        tidied.text += &" ".repeat(code.len() - keys.len());
        tidied.text += keys;
        tidied.text += &" ".repeat(line.len() - code.len());
        tidied.text += "\n";
    }
    tidied.text.pop();
    tidied.text = unwrapped(tidied.text, names);
    Ok(tidied)
}

/// Replaces curly quotes and long dashes by ASCII. Spaces keep the length in bytes the same.
pub fn plain_marks(text: &str) -> String {
    text.replace(['“', '”', '„'], "\"  ")
        .replace(['‘', '’'], "'  ")
        .replace(['–', '—', '−'], "  -")
}

pub fn not_plain_text() -> Diagnostic {
    Diagnostic::new("this is a formatted document; save the rule as plain text (.txt)")
}

impl Tidied {
    /// The end of `line` that belongs to the rule. It is empty for a heading or a setting.
    fn keys_in<'a>(&mut self, line: &'a str, names: &KeyNames) -> Result<&'a str, Diagnostic> {
        if line.trim().is_empty() || self.take_setting(line)? {
            return Ok("");
        }
        let Some((label, value)) = line.split_once(':').filter(|(label, _)| is_label(label)) else {
            if line.trim_start().starts_with("- ") {
                let message = "this `-` could be a bullet, or the sign of a new key";
                let help = "if it is a bullet, remove it; if it is a minus sign, remove the space \
                    after it";
                return Err(Diagnostic::new(message).help(help));
            }
            if self.is_closed {
                return Err(ambiguous_line());
            }
            self.rule_lines += 1;
            return Ok(line);
        };
        if fold_name(label) == "name" {
            return Ok("");
        }
        // Keys are added to the keys above only if the label says so. With any other label, the
        // student may have meant them as a replacement.
        let is_tie_break = is_tie_break(label, self.rule_lines);
        if is_tie_break != (self.rule_lines > 0) || mentions_rule(label, names) {
            return Err(ambiguous_line());
        }
        if !is_tie_break && is_name_or_number(value) && !mentions_rule(value, names) {
            return Ok("");
        }
        self.has_tie_break |= is_tie_break;
        self.rule_lines += 1;
        self.is_closed = value.trim_end().ends_with(ends_operand);
        Ok(value)
    }

    /// If `line` sets pruning or restarts, stores the setting and returns `true`.
    pub fn take_setting(&mut self, line: &str) -> Result<bool, Diagnostic> {
        let (key, value) = line.split_once([':', '=']).unwrap_or_default();
        let value = value.replace(['"', '\'', '[', ']'], "");
        let was_set = match fold_name(key).as_str() {
            "prune" => self.prune.replace(value.trim().parse()?).is_some(),
            "restart" => self.restart.replace(value.trim().parse()?).is_some(),
            _ => return Ok(false),
        };
        if was_set {
            return Err(Diagnostic::new(format!("`{}` is set twice", key.trim())));
        }
        Ok(true)
    }
}

fn ambiguous_line() -> Diagnostic {
    Diagnostic::new("it is unclear whether this line is part of the rule").help(
        "write the rule as keys with commas between them, and start every other line with `#`",
    )
}

/// Whether `text` could be the label before a colon, such as `Rule` or `Student #`.
pub fn is_label(text: &str) -> bool {
    let text = text.trim();
    text.starts_with(char::is_alphabetic)
        && text
            .chars()
            .all(|c| c.is_alphanumeric() || " \t-_.#".contains(c))
}

/// Whether `label` is like `Ties`, `Then by` or `Key 2`. `lines` counts the lines of keys above it.
fn is_tie_break(label: &str, lines: usize) -> bool {
    let label = fold_name(label);
    label
        .split('-')
        .any(|word| word == "then" || word.starts_with("tie"))
        || lines > 0 && label == format!("key-{}", lines + 1)
}

/// Whether `text` is like `Ada O'Neil` or `s1815`: it has no word in small letters, and no bracket.
fn is_name_or_number(text: &str) -> bool {
    let is_small_word = |word: &str| {
        let word = word.trim_matches(|c: char| !c.is_alphanumeric());
        !word.is_empty() && word.chars().all(|c| c.is_lowercase() || c == '-')
    };
    !text.split_whitespace().any(is_small_word) && !text.contains(['(', '*'])
}

/// Whether `text` has a word of the key language, or a likely misspelling of such a word.
fn mentions_rule(text: &str, names: &KeyNames) -> bool {
    let mut known = names.names();
    known.extend(BUILT_INS.map(|built_in| built_in.name));
    known.extend(["prune", "pruning", "restart"]);
    text.to_lowercase()
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .any(|word| {
            known
                .iter()
                .any(|name| strsim::osa_distance(word, name) <= name.len() / 6)
                || are_keys(word, names)
        })
}

/// Blanks out the wrapping of `name = keys` or `"keys"`, neither of which is valid TOML.
pub fn unwrapped(text: String, names: &KeyNames) -> String {
    if let Some((label, rest)) = text.split_once('=')
        && is_label(label)
        && !are_keys(label, names)
        && !rest.contains(['=', '"', '\''])
    {
        return " ".repeat(label.len() + 1) + rest;
    }
    if text.trim_start().starts_with(['"', '\'']) && text.matches(['"', '\'']).count() == 2 {
        return text.replace(['"', '\''], " ");
    }
    text
}

/// `line` without its comment. The `#` of `Student #:` does not start a comment, and nor does a
/// `//` that could be meant as a division.
pub fn without_comment<'a>(line: &'a str, names: &KeyNames) -> &'a str {
    let code = match line.split_once('#') {
        Some((before, after)) if !(is_label(before) && after.starts_with(':')) => before,
        _ => line,
    };
    let Some((before, after)) = code.split_once("//") else {
        return code;
    };
    let begins_operand = |c: char| c.is_ascii_digit() || c == '(';
    let is_division = before.trim_end().ends_with(ends_operand)
        && (after.trim_start().starts_with(begins_operand) || are_keys(after, names));
    if is_division { code } else { before }
}

fn ends_operand(c: char) -> bool {
    c.is_alphanumeric() || c == ')'
}

/// Whether `text` reads as keys that name some variable. The name of a heuristic alone does not.
pub fn are_keys(text: &str, names: &KeyNames) -> bool {
    // `random` names a heuristic, but is a key as well.
    if names
        .built_in(text)
        .is_some_and(|built_in| built_in.name != built_in.keys)
    {
        return false;
    }
    let keys = expression::parse_list(text, names).unwrap_or_default();
    keys.iter().any(|key| !key.variables().is_empty())
}

/// Each line that is not blank, trimmed.
pub fn code_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// Whether `line` is clearly one whole key, which does not continue on another line.
pub fn is_one_key(line: &str) -> bool {
    let line = line.trim_end_matches(',');
    let mut depth = 0;
    for c in line.chars() {
        match c {
            '(' => depth += 1,
            ')' => depth -= 1,
            ',' if depth == 0 => return false,
            _ => {}
        }
    }
    let is_operator = |word: Option<&str>| matches!(word, Some("and" | "or" | "-"));
    let mut words = line.split_whitespace();
    depth == 0
        && line.starts_with(|c: char| c.is_alphanumeric() || "(-".contains(c))
        && line.ends_with(ends_operand)
        && !is_operator(words.next())
        && !is_operator(words.next_back())
}
