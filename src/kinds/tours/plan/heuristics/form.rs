//! Reads the CSV file of an online form: a row of headings, and then a row for each answer.
//!
//! Only the columns of the names and the rules are kept. So the copy in a manifest has no e-mail
//! addresses or times, and yet gives the same heuristics as the whole file.

use std::collections::HashSet;

use csv::{QuoteStyle, ReaderBuilder, WriterBuilder};

use super::rule::RuleReader;
use crate::input::diagnostic::{Diagnostic, fold_name};

type Row = Vec<String>;

/// The headings that `[hand_ins]` gives. A column with no heading here is found by guessing.
#[derive(Default)]
pub struct Columns {
    /// The columns that together make a name, such as a first name and a last name.
    pub names: Vec<String>,
    pub rule: Option<String>,
}

/// The headings and the answers. The rules are in the last column, and the others make the names.
pub struct Form {
    rows: Vec<Row>,
}

/// One student's row of a form.
pub struct Answer<'a> {
    /// The number of the row. The headings are row 1.
    pub row: usize,
    pub name: String,
    pub rule: &'a str,
}

impl Form {
    pub fn parse(text: &str, columns: &Columns, reader: &RuleReader) -> Result<Self, Diagnostic> {
        let file = CsvFile::parse(text)?;
        let rule = match &columns.rule {
            Some(heading) => file.column_called(heading)?,
            None => file.rule_column(reader)?,
        };
        if columns.rule.is_none() && is_rule(&file.headings[rule], reader) {
            let help = "put a row of headings above it, such as `name,rule`";
            return Err(Diagnostic::new("the first row holds a rule").help(help));
        }
        let mut kept = Vec::new();
        for heading in &columns.names {
            kept.push(file.column_called(heading)?);
        }
        if kept.is_empty() {
            kept.push(file.name_column(rule)?);
        }
        kept.push(rule);
        let mut rows = Vec::new();
        for row in [&file.headings].into_iter().chain(&file.answers) {
            rows.push(kept.iter().map(|&column| row[column].clone()).collect());
        }
        Ok(Self { rows })
    }

    /// The columns that are kept, as a CSV file.
    pub fn csv(&self) -> String {
        let mut writer = WriterBuilder::new()
            .quote_style(QuoteStyle::Always)
            .from_writer(Vec::new());
        for row in &self.rows {
            writer.write_record(row).expect("all rows are as long");
        }
        let bytes = writer.into_inner().expect("memory can be written");
        String::from_utf8(bytes).expect("the cells are text")
    }

    /// The answers, without the empty rows and without those that repeat an earlier row.
    pub fn answers(&self) -> Vec<Answer<'_>> {
        let mut answers = Vec::new();
        let mut seen = HashSet::new();
        for (index, row) in self.rows.iter().enumerate().skip(1) {
            let (rule, names) = row.split_last().expect("the rules' column is kept");
            let words = names.iter().flat_map(|name| name.split_whitespace());
            let name = Vec::from_iter(words).join(" ");
            let is_empty = name.is_empty() && rule.is_empty();
            let is_repeat = !name.is_empty() && !seen.insert((fold_name(&name), rule));
            if !is_empty && !is_repeat {
                let row = index + 1;
                answers.push(Answer { row, name, rule });
            }
        }
        answers
    }
}

/// All the cells of the file. Every answer has as many cells as there are headings.
struct CsvFile {
    headings: Row,
    answers: Vec<Row>,
}

impl CsvFile {
    fn parse(text: &str) -> Result<Self, Diagnostic> {
        if !text.matches('"').count().is_multiple_of(2) {
            let help = "export the file again, or save it from a spreadsheet";
            return Err(Diagnostic::new("a `\"` is never closed").help(help));
        }
        // Try each delimiter, and keep the reading that fits best. A tie goes to the later delimiter.
        let mut readings = [b'\t', b';', b','].map(|delimiter| rows(text, delimiter));
        readings.sort_by_key(|rows| fitness(rows));
        let [.., mut answers] = readings;
        if answers.len() < 2 || answers[0].len() < 2 {
            let help = "the first row must hold the headings, and each later row a name and a rule";
            return Err(Diagnostic::new("this is not a table of names and rules").help(help));
        }
        let headings = answers.remove(0);
        for (index, answer) in answers.iter_mut().enumerate() {
            let mut extra_cells = answer.iter().skip(headings.len());
            if extra_cells.any(|cell| !cell.is_empty()) {
                let message = format!("row {} has more cells than the headings", index + 2);
                return Err(Diagnostic::new(message).help("put a rule with commas in quotes"));
            }
            answer.resize(headings.len(), String::new());
        }
        Ok(Self { headings, answers })
    }

    /// The answers in `column` that are not empty.
    fn cells(&self, column: usize) -> impl Iterator<Item = &str> {
        self.answers
            .iter()
            .map(move |answer| answer[column].as_str())
            .filter(|cell| !cell.is_empty())
    }

    fn columns(&self, is_wanted: impl Fn(usize) -> bool) -> Vec<usize> {
        Vec::from_iter((0..self.headings.len()).filter(|&column| is_wanted(column)))
    }

    fn heading_says(&self, column: usize, words: &[&str]) -> bool {
        self.headings[column]
            .to_lowercase()
            .split(|c: char| !c.is_alphabetic())
            .any(|word| words.contains(&word))
    }

    fn column_called(&self, heading: &str) -> Result<usize, Diagnostic> {
        let wanted = fold_name(heading);
        match self.columns(|column| fold_name(&self.headings[column]) == wanted)[..] {
            [column] => Ok(column),
            [] => {
                let known = self.headings.iter().map(String::as_str);
                Err(Diagnostic::unknown("column", heading, known))
            }
            _ => Err(
                Diagnostic::new(format!("two columns are headed `{heading}`"))
                    .help("rename one of them"),
            ),
        }
    }

    /// Finds the column in which at least half of the answers are rules. Failing that, finds the
    /// column whose heading asks for a rule.
    fn rule_column(&self, reader: &RuleReader) -> Result<usize, Diagnostic> {
        let mut found = self.columns(|column| {
            let rules = self.cells(column).filter(|cell| is_rule(cell, reader));
            2 * rules.count() >= self.answers.len()
        });
        if found.is_empty() {
            let words = ["rule", "rules", "heuristic", "heuristics", "keys"];
            found = self.columns(|column| self.heading_says(column, &words));
        }
        self.only(&found, "rule")
    }

    /// Finds the column whose heading asks for a name. An anonymous form may have an empty column
    /// with such a heading, so empty columns are skipped.
    fn name_column(&self, rule: usize) -> Result<usize, Diagnostic> {
        let mut found = self.columns(|column| column != rule);
        if found.len() > 1 {
            found.retain(|&column| {
                self.heading_says(column, &["name", "names"]) && self.cells(column).next().is_some()
            });
        }
        self.only(&found, "name")
    }

    /// Requires that exactly one column was `found` for the `subject`, which is `name` or `rule`.
    fn only(&self, found: &[usize], subject: &str) -> Result<usize, Diagnostic> {
        let message = match found {
            [column] => return Ok(*column),
            [] => format!(
                "cannot tell which column holds the {subject}s; the headings in the first row are \
                 {}",
                self.listed(&self.columns(|_| true))
            ),
            _ => format!("the {subject}s could be in any of {}", self.listed(found)),
        };
        let help = format!(
            "give the column's heading under `[hand_ins]`, as `{subject}_column = \"...\"`"
        );
        Err(Diagnostic::new(message).help(help))
    }

    fn listed(&self, columns: &[usize]) -> String {
        let headings = columns
            .iter()
            .map(|&column| format!("`{}`", self.headings[column]));
        Vec::from_iter(headings).join(", ")
    }
}

fn rows(text: &str, delimiter: u8) -> Vec<Row> {
    let mut reader = ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut rows: Vec<Row> = Vec::new();
    for record in reader.records().flatten() {
        rows.push(record.iter().map(|cell| cell.trim().to_owned()).collect());
    }
    // Excel may name the delimiter in a line of its own.
    if text.starts_with("sep=") {
        rows.remove(0);
    }
    rows
}

/// Scores a reading of the file. The right delimiter gives several headings, and the same number of
/// cells in every row.
fn fitness(rows: &[Row]) -> (bool, usize) {
    let width = rows.first().map_or(0, Vec::len);
    let is_table = width > 1 && rows.iter().all(|row| row.len() == width);
    (is_table, width)
}

/// Whether `cell` reads as a rule that uses some variable. A number alone does not count.
fn is_rule(cell: &str, reader: &RuleReader) -> bool {
    let rule = reader.read_file(cell);
    rule.is_ok_and(|rule| rule.keys().iter().any(|key| !key.variables().is_empty()))
}
