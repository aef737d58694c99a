//! Cutting any program's output into records: the rows of a grid, or the steps of a list.
//!
//! Programs differ in their punctuation far more than in their numbers, so punctuation is skipped.
//! A record ends with its line, with a closing bracket, or with a chess square.

use std::ops::Range;

use super::MAX_RECORDS;
use crate::board::file_and_rank;
use crate::input::diagnostic::Diagnostic;
use crate::seed::Seed;

/// The cell that `#` stands for.
pub const HOLE: i32 = i32::MIN;

/// The cell that a lone `-` or `_` stands for, where it is not punctuation.
pub const DASH: i32 = i32::MIN + 1;

/// The cell that `.` stands for. Every negative number in a grid means the same.
const UNVISITED: i32 = -1;

/// Some numbers, and the words among them.
#[derive(Clone, Debug, Default)]
pub struct Record {
    span: Range<u32>,
    cells: Range<u32>,
    /// A fingerprint of the words, which the records of one table share. Without words, 0.
    pub wording: u32,
    /// Whether the cells are the rank and the file of a chess square.
    pub is_chess: bool,
}

impl Record {
    /// Where it stands in the text.
    pub fn span(&self) -> Range<usize> {
        self.span.start as usize..self.span.end as usize
    }

    /// The number of cells.
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// Whether both could be rows of one block.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.wording, self.is_chess, self.width())
            == (other.wording, other.is_chess, other.width())
    }
}

/// A text, and its records.
pub struct Records<'a> {
    pub text: &'a str,
    pub list: Vec<Record>,
    pub is_latex: bool,
    cells: Vec<i32>,
    current: Record,
}

impl<'a> Records<'a> {
    /// The records in `part` of `text`, in which a lone dash is a cell or punctuation.
    pub fn read(text: &'a str, part: Range<usize>, dash_is_cell: bool) -> Result<Self, Diagnostic> {
        let mut records = Self {
            text,
            list: Vec::new(),
            is_latex: text.contains("\\begin{"),
            cells: Vec::new(),
            current: Record::default(),
        };
        let bytes = &text.as_bytes()[..part.end];
        let (mut at, mut depth, mut cells_at_bracket) = (part.start, 0usize, 0);
        while let Some(&byte) = bytes.get(at) {
            let end = token_end(bytes, at);
            match byte {
                // Within a list of lists, a line may break anywhere.
                b'\n' | b'\r' if depth < 2 => records.finish(),
                b'{' | b'}' if records.is_latex => {}
                b'[' | b'{' => {
                    (depth, cells_at_bracket) = (depth + 1, records.cells.len());
                    if records.current.width() == 0
                        || matches!(bytes.get(end), Some(b'[' | b'(' | b'{'))
                    {
                        records.finish();
                    }
                }
                b']' | b'}' | b')' => {
                    depth = depth.saturating_sub(usize::from(byte != b')'));
                    // In `[ 1][16][27]` and `1) 3,4` the brackets only frame a number.
                    let begun = cells_at_bracket.max(records.current.cells.start as usize);
                    if records.cells.len() != begun + 1 || bytes.get(end) == Some(&byte) {
                        records.finish();
                    }
                }
                b'#' | b'.'
                    if end == at + 1 && !bytes.get(end).is_some_and(u8::is_ascii_alphanumeric) =>
                {
                    let follows_space =
                        at == 0 || !matches!(bytes[at - 1], b')' | b']' | b'a'..=b'z');
                    if follows_space {
                        records.push(if byte == b'#' { HOLE } else { UNVISITED }, at..end);
                    }
                }
                b'0'..=b'9' if is_time_stamp(&bytes[at..end]) => {}
                b'0'..=b'9' if ends_pair(bytes, at..end) => {
                    records.push_token(at..end);
                    records.finish();
                }
                b'F' if bytes[at..end].starts_with(b"FEN \"") => records.push_fen(at..end),
                b'-' | b'_' if dash_is_cell && stands_alone(text, at..end) => {
                    records.push(DASH, at..end)
                }
                b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => records.push_token(at..end),
                b'-' if bytes[end - 1] != b'-' => records.push_token(at..end),
                _ => {}
            }
            at = end;
            if records.list.len() > MAX_RECORDS {
                let message = format!("it is longer than the limit of {MAX_RECORDS} rows or steps");
                return Err(Diagnostic::new(message));
            }
        }
        records.finish();
        Ok(records)
    }

    /// The numbers of `record`.
    pub fn cells(&self, record: &Record) -> &[i32] {
        &self.cells[record.cells.start as usize..record.cells.end as usize]
    }

    /// The words of `record`, in lower case.
    pub fn words(&self, record: &Record) -> Vec<String> {
        let words = self.text[record.span()].split(|c: char| !c.is_ascii_alphabetic());
        words
            .filter(|word| !word.is_empty())
            .map(str::to_lowercase)
            .collect()
    }

    /// Whether `record` is a sentence with a number or two in it.
    pub fn is_prose(&self, record: &Record) -> bool {
        record.wording != 0 && record.width() <= 2 * self.words(record).len()
    }

    /// The records above `record`.
    pub fn before(&self, record: &Record) -> &[Record] {
        &self.list[..self
            .list
            .partition_point(|other| other.span.start < record.span.start)]
    }

    /// How far two records are set apart, by line breaks, closing brackets and titles.
    pub fn gap(&self, above: &Record, below: &Record) -> usize {
        let between = self.text[above.span().end..below.span().start].bytes();
        let breaks = between.filter(|byte| b"\n]".contains(byte)).take(8).count();
        breaks + usize::from(above.cells.end != below.cells.start) * 8
    }

    /// The `...` that stands for entries left out in `span`, or at its end.
    pub fn ellipsis(&self, span: Range<usize>) -> Option<Range<usize>> {
        let rest =
            self.text[span.end..].trim_start_matches(|c: char| !c.is_alphanumeric() && c != '\n');
        let text = &self.text[span.start..self.text.len() - rest.len()];
        let mut marks = ["...", "…"]
            .into_iter()
            .filter(|mark| text.contains(mark))
            .flat_map(|mark| text.match_indices(mark));
        let (at, mark) = marks
            .find(|&(at, _)| !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '.'))?;
        Some(span.start + at..span.start + at + mark.len())
    }

    /// Reads the knight's square from a position in Forsyth-Edwards notation.
    fn push_fen(&mut self, span: Range<usize>) {
        let position = self.text[span.clone()]
            .split([' ', '"'])
            .nth(2)
            .unwrap_or_default();
        for (rank, row) in (1..).zip(position.rsplit('/')) {
            if let Some((left, _)) = row.split_once(['N', 'n']) {
                let file: u32 = left.chars().map(|c| c.to_digit(10).unwrap_or(1)).sum();
                self.push(rank, span.clone());
                self.push(file as i32 + 1, span);
                (self.current.wording, self.current.is_chess) = (1, true);
                return self.finish();
            }
        }
    }

    fn push_token(&mut self, span: Range<usize>) {
        let token = &self.text[span.clone()];
        if let Some(number) = whole_number(token) {
            return self.push(number, span);
        }
        // A knight's move is written `Nf3`, and `N3` is a square of a wide board.
        let square = token
            .strip_prefix('N')
            .and_then(file_and_rank)
            .or(file_and_rank(token));
        if let Some((file, rank)) = square.filter(|&(_, rank)| (1..10_000).contains(&rank)) {
            // The numbers before it count the moves, and only some moves may have one.
            self.cells.truncate(self.current.cells.start as usize);
            self.push(rank as i32, span.clone());
            self.push(file as i32, span);
            self.current.is_chess = true;
            return self.finish();
        }
        // A letter that opens a line may label a row.
        if token.len() == 1
            && self.current.span.is_empty()
            && self.text[span.end..]
                .trim_start_matches([' ', '\t', '|', ':', ','])
                .starts_with(|c: char| c.is_ascii_digit() || "#.-".contains(c))
        {
            return self.extend_to(span);
        }
        let wording = Seed::new(self.current.wording.into()).with_text(token);
        self.current.wording = wording.bits() as u32 | 1;
        self.extend_to(span);
    }

    fn push(&mut self, cell: i32, span: Range<usize>) {
        self.cells.push(cell);
        self.current.cells.end = self.cells.len() as u32;
        self.extend_to(span);
    }

    fn extend_to(&mut self, span: Range<usize>) {
        if self.current.span.is_empty() {
            self.current.span.start = span.start as u32;
        }
        self.current.span.end = span.end as u32;
    }

    fn finish(&mut self) {
        let end = self.cells.len() as u32;
        let next = Record {
            cells: end..end,
            ..Record::default()
        };
        let record = std::mem::replace(&mut self.current, next);
        let is_rule = record.width() > 0 && self.cells(&record).iter().all(|&cell| cell == DASH);
        if !record.span.is_empty() && !is_rule {
            self.list.push(record);
        }
    }
}

/// The end of the number, word, LaTeX command or run of marks that begins at `at`.
fn token_end(bytes: &[u8], at: usize) -> usize {
    let run = |from: usize, belongs: fn(&u8) -> bool| {
        from + bytes[from..]
            .iter()
            .take_while(|byte| belongs(byte))
            .count()
    };
    let is_digit_at = |place: usize| bytes.get(place).is_some_and(u8::is_ascii_digit);
    // In `1-2` and `--1--` the dash is punctuation.
    let is_sign = || {
        !bytes[..at]
            .last()
            .is_some_and(|last| last.is_ascii_alphanumeric() || *last == b'-')
    };
    match bytes[at] {
        b'-' if !is_digit_at(at + 1) || !is_sign() => run(at, |byte| *byte == b'-'),
        b'_' => run(at, |byte| *byte == b'_'),
        b'0'..=b'9' if is_time_stamp(&bytes[at..]) => run(at, |byte| {
            byte.is_ascii_digit() || b"-:.,TZ+".contains(byte)
        }),
        b'F' if bytes[at..].starts_with(b"FEN \"") => run(at + 5, |byte| !b"\"\n".contains(byte)),
        // LaTeX's count of columns, `*{8}{c}`.
        b'*' if bytes.get(at + 1) == Some(&b'{') => run(at + 2, u8::is_ascii_digit),
        b'0'..=b'9' | b'-' => {
            let whole = run(at + 1, u8::is_ascii_digit);
            let end = match bytes[whole..] {
                [b'.', ..] => run(whole + 1, u8::is_ascii_digit),
                _ => whole,
            };
            match bytes[end..] {
                [b'e' | b'E', b'+', b'0'..=b'9', ..] => run(end + 2, u8::is_ascii_digit),
                _ if end > whole => end,
                _ => run(end, u8::is_ascii_alphanumeric),
            }
        }
        b'a'..=b'z' | b'A'..=b'Z' => run(at, u8::is_ascii_alphanumeric),
        b'\\' => run(at + 1, u8::is_ascii_alphabetic),
        // A terminal's colour code, such as `\x1b[1;32m`.
        0x1b => {
            let end = run(at + 1, |byte| matches!(byte, b'[' | b';' | b'0'..=b'9'));
            end + usize::from(bytes.get(end) == Some(&b'm'))
        }
        b'#' => run(at, |byte| *byte == b'#'),
        b'.' => run(at, |byte| *byte == b'.'),
        _ => at + 1,
    }
}

/// Whether `bytes` open with a date or a time of day.
fn is_time_stamp(bytes: &[u8]) -> bool {
    let fits =
        |(byte, model): (&u8, u8)| *byte == model || (model == b'0' && byte.is_ascii_digit());
    let opens_with =
        |model: &str| bytes.len() >= model.len() && bytes.iter().zip(model.bytes()).all(fits);
    opens_with("0000-00-00") || opens_with("00:00:00")
}

/// Whether `number` ends a pair that another follows, as in `3,2 1,1` and `3/2 -> 1/1`.
fn ends_pair(bytes: &[u8], number: Range<usize>) -> bool {
    let (
        [before @ .., b'0'..=b'9', joint @ (b',' | b'/')],
        [b' ' | b'\t' | b';' | b'-', after @ ..],
    ) = (&bytes[..number.start], &bytes[number.end..])
    else {
        return false;
    };
    let next = after.iter().find(|byte| !b" \t->".contains(byte));
    before.iter().rfind(|byte| !byte.is_ascii_digit()) != Some(joint)
        && next.is_some_and(u8::is_ascii_digit)
}

/// Whether `mark` is short, and has only blanks or the separators of a table around it.
fn stands_alone(text: &str, mark: Range<usize>) -> bool {
    let is_gap = |c: Option<char>| c.is_none_or(|c| c.is_whitespace() || ",;|│[]'\"".contains(c));
    let is_bare = text[mark.clone()].ends_with(['-', '_']) && mark.len() <= 3;
    is_bare
        && is_gap(text[..mark.start].chars().next_back())
        && is_gap(text[mark.end..].chars().next())
}

/// Reads `7`, and also `7.`, `7.0` and `7.0e+00`, as programs with only floating point write it.
fn whole_number(token: &str) -> Option<i32> {
    let exact = |number: &f64| f64::from(*number as i32) == *number;
    let float = || token.parse().ok().filter(exact).map(|number| number as i32);
    token.parse().ok().or_else(float)
}
