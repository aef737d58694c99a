//! Cutting a text into records: the rows of a grid, or the steps of a list.
//!
//! Programs differ in their punctuation far more than in their numbers, so punctuation is skipped.
//! A record ends with its line, with a closing bracket, or with a square.

use std::ops::Range;

use super::tokens::{self, BLANK, Token};
use crate::input::diagnostic::Diagnostic;
use crate::seed::Seed;

/// The size of the largest text that can be read.
pub const MAX_MEGABYTES: u64 = 128;
const MAX_RECORDS: usize = 10_000_000;

/// Some numbers, and the words among them.
#[derive(Clone, Debug, Default)]
pub struct Record {
    span: Range<u32>,
    cells: Range<u32>,
    /// The index of this record among all the records.
    pub index: u32,
    /// The line on which it begins.
    pub line: u32,
    /// A fingerprint of the words, which the records of one table share. Without words, 0.
    pub wording: u32,
    /// Whether the cells are the rank and the file of a chess square.
    pub is_chess: bool,
}

impl Record {
    /// Where the record stands in the text.
    pub fn span(&self) -> Range<usize> {
        self.span.start as usize..self.span.end as usize
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn has_words(&self) -> bool {
        self.wording != 0
    }

    /// Whether the record is three numbers or more, and nothing else.
    pub fn is_bare_row(&self) -> bool {
        !self.has_words() && self.width() > 2
    }
}

/// A text, and its records.
#[derive(Default)]
pub struct Records<'a> {
    pub text: &'a str,
    pub list: Vec<Record>,
    /// The cells of all the records, one record after the other.
    cells: Vec<i32>,
    /// The record that is being read.
    current: Record,
    line: u32,
    /// The indices in `cells` of each `X` of the current record.
    crosses: Vec<usize>,
    /// How many brackets are open.
    depth: usize,
    /// The length of `cells` at the last opening bracket.
    cells_before_bracket: usize,
}

impl<'a> Records<'a> {
    /// The records in `part` of `text`.
    pub fn read(text: &'a str, part: Range<usize>) -> Result<Self, Diagnostic> {
        let mut records = Self {
            text,
            ..Self::default()
        };
        let is_latex = text[part.clone()].contains("\\begin{");
        let mut position = part.start;
        while position < part.end {
            let before = &text[..position];
            let (token, length) = tokens::next(before, &text[position..part.end]);
            let span = position..position + length;
            let written = &text[span.clone()];
            let after = &text[span.end..part.end];
            position = span.end;
            match token {
                Token::Number(number) => {
                    records.push(&[number], span);
                    if tokens::ends_pair(before, after) {
                        records.finish();
                    }
                }
                Token::Filler(cell) => records.push_filler(cell, span),
                Token::Cross => {
                    records.crosses.push(records.cells.len());
                    records.push(&[BLANK], span);
                }
                Token::ChessSquare { file, rank } => records.push_chess_square(file, rank, span),
                Token::Word => records.push_word(span),
                Token::LineEnd => {
                    records.line += 1;
                    // Within a list of lists, a line may break anywhere.
                    if records.depth < 2 {
                        records.finish();
                    }
                }
                Token::Opening | Token::Closing if is_latex && "{}".contains(written) => {}
                Token::Opening => records.open_bracket(after),
                Token::Closing => records.close_bracket(written, after),
                Token::Punctuation => {}
            }
            if records.list.len() > MAX_RECORDS || position as u64 > MAX_MEGABYTES << 20 {
                let limit = format!("{MAX_MEGABYTES} MB or {MAX_RECORDS} rows or steps");
                return Err(Diagnostic::new(format!("it exceeds the limit of {limit}")));
            }
        }
        records.finish();
        Ok(records)
    }

    pub fn cells(&self, record: &Record) -> &[i32] {
        &self.cells[record.cells.start as usize..record.cells.end as usize]
    }

    /// The words of `record`, in lower case.
    pub fn words(&self, record: &Record) -> Vec<String> {
        let words = self.text[record.span()].split(|c: char| !c.is_ascii_alphabetic());
        Vec::from_iter(words.filter(|word| !word.is_empty()).map(str::to_lowercase))
    }

    /// The records above `record`.
    pub fn before(&self, record: &Record) -> &[Record] {
        &self.list[..record.index as usize]
    }

    /// The record that follows `record`.
    pub fn after(&self, record: &Record) -> Option<&Record> {
        self.list.get(record.index as usize + 1)
    }

    /// The text between two records.
    pub fn between(&self, above: &Record, below: &Record) -> &str {
        &self.text[above.span().end..below.span().start]
    }

    /// Handles an opening bracket, which the text `after` follows.
    fn open_bracket(&mut self, after: &str) {
        self.depth += 1;
        if self.current.width() == 0 || after.starts_with(['[', '(', '{']) {
            self.finish();
        }
        self.cells_before_bracket = self.cells.len();
    }

    /// Handles a closing `bracket`, which the text `after` follows.
    fn close_bracket(&mut self, bracket: &str, after: &str) {
        if bracket != ")" {
            self.depth = self.depth.saturating_sub(1);
        }
        // In `[ 1][16][27]` and `1) 3,4` the brackets only frame a number, and end no record.
        let inside = self.cells.len().abs_diff(self.cells_before_bracket);
        let frames_one_number = inside.min(self.current.width()) == 1;
        if !frames_one_number || after.starts_with(bracket) {
            self.finish();
        }
    }

    fn push_filler(&mut self, cell: i32, span: Range<usize>) {
        // The dash in `1,1 - 2,3` only joins two records.
        let follows_record = self.list.last().is_some_and(|last| last.line == self.line);
        let opens_list = self.text[..span.start].ends_with(['[', '"', '\'']);
        let joins_records = follows_record && self.current.span.is_empty() && !opens_list;
        if !joins_records {
            self.push(&[cell], span);
        }
    }

    fn push_chess_square(&mut self, file: i32, rank: i32, span: Range<usize>) {
        // Drop the numbers before the square. They count the moves, and not every move has one.
        self.cells.truncate(self.current.cells.start as usize);
        self.crosses.clear();
        self.push(&[rank, file], span);
        self.current.is_chess = true;
        self.finish();
    }

    fn push_word(&mut self, span: Range<usize>) {
        let word = &self.text[span.clone()];
        // A letter that opens a line may label a row.
        if word.len() > 1 || !self.current.span.is_empty() {
            let wording = Seed::new(self.current.wording.into()).with_text(word);
            self.current.wording = wording.bits() as u32 | 1;
        }
        self.push(&[], span);
    }

    fn push(&mut self, cells: &[i32], span: Range<usize>) {
        self.cells.extend(cells);
        self.current.cells.end = self.cells.len() as u32;
        if self.current.span.is_empty() {
            self.current.span.start = span.start as u32;
            self.current.line = self.line;
        }
        self.current.span.end = span.end as u32;
    }

    /// Ends the current record, and keeps it unless it is empty or a ruled line.
    fn finish(&mut self) {
        let mut record = std::mem::take(&mut self.current);
        // Among words, an `X` is a word and not a cell.
        while let Some(cross) = self.crosses.pop() {
            if record.has_words() {
                self.cells.remove(cross);
                record.cells.end -= 1;
            }
        }
        self.current.cells = record.cells.end..record.cells.end;
        if !record.span.is_empty() && !is_ruled_line(&self.text[record.span()]) {
            self.drop_prompt_above(&record);
            record.index = self.list.len() as u32;
            self.list.push(record);
        }
    }

    /// Removes a prompt from the record above `row`.
    ///
    /// A prompt such as `Enter n: ` has no line break, so it runs into the first row of a grid.
    fn drop_prompt_above(&mut self, row: &Record) {
        if let Some(above) = self.list.last_mut()
            && row.is_bare_row()
            && above.has_words()
            && above.width() == row.width()
            && let Some((prompt, numbers)) =
                self.text[above.span()].rsplit_once([':', '?', '>', '='])
            && !prompt.contains(char::is_numeric)
            && !numbers.contains(char::is_alphabetic)
        {
            above.wording = 0;
            above.span.start = above.span.end - numbers.trim_start().len() as u32;
        }
    }
}

/// Whether a record is a line that is drawn with dashes, such as Markdown's `|-|-|`.
fn is_ruled_line(text: &str) -> bool {
    text.starts_with('-')
        && (text.len() == 1 || text.contains("|-") || text.contains("---"))
        && !text.contains(char::is_numeric)
}
