//! Finding the table among a file's records, without its titles, headings and captions.

use foldhash::HashMap;

use super::records::{Record, Records};
use crate::mistake::Mistake;

const FORMS: &str = "write a grid with the number of each step on its square, or a list of \
                         squares such as `3,4` or `e4`, one step to a line";

/// Records of one width and wording, which hold most of a file's numbers.
pub struct Table<'a> {
    pub records: &'a Records<'a>,
    pub rows: Vec<&'a Record>,
    /// The record just above, which may name the columns.
    pub heading: Option<&'a Record>,
}

impl<'a> Table<'a> {
    pub fn find(records: &'a Records<'a>) -> Result<Self, Mistake> {
        let list = &records.list;
        let model = commonest(list)
            .ok_or_else(|| Mistake::new("there are no numbers in it").help(FORMS))?;
        let fits = |record: &Record| pattern(record) == pattern(model);
        let mut first = list.iter().position(fits).unwrap_or_default();
        let last = list.iter().rposition(fits).unwrap_or_default();
        let mut rows = Vec::with_capacity(last + 1 - first);

        if let Some(opening) = list[..first].last()
            && is_titled_step(records, opening, &list[first])
        {
            rows.push(opening);
            first -= 1;
        }
        rows.extend(list[first..=last].iter().filter(|record| fits(record)));
        let table = Self {
            records,
            rows,
            heading: list[..first].last(),
        };

        for (place, record) in list.iter().enumerate() {
            let is_stray = match (first..=last).contains(&place) {
                true => place > first && !fits(record) && table.has_numbers(record),
                false => table.looks_like_a_row(record),
            };
            if is_stray {
                return Err(misfit(record, model));
            }
        }
        Ok(table)
    }

    pub fn width(&self) -> usize {
        self.rows[0].width()
    }

    pub fn cells(&self, row: usize) -> &'a [i32] {
        self.records.cells(self.rows[row])
    }

    fn has_numbers(&self, record: &Record) -> bool {
        self.records.cells(record).iter().any(|&cell| cell >= 0)
    }

    /// Whether a record above or below the table is a damaged row, rather than a title, a caption,
    /// the board's size or the numbers of the columns.
    fn looks_like_a_row(&self, record: &Record) -> bool {
        let cells = self.records.cells(record);
        let nearly_as_wide = cells.len() + 1 >= self.width();
        let is_above = record.span().start < self.rows[0].span().start;
        let is_size = is_above && cells.len() <= 2;
        let is_labels = nearly_as_wide && self.width() > 3 && counts_by_ones(cells.iter().copied());
        let is_remark = record.wording != self.rows[0].wording
            && self.records.text[record.span()].contains([':', '=', '-']);
        let is_mostly_numbers = match self.records.words(record).len() {
            0 => true,
            words => nearly_as_wide && cells.len() > 2 * words && !is_remark,
        };
        self.has_numbers(record) && !record.is_chess && is_mostly_numbers && !is_size && !is_labels
    }
}

/// Whether a title has run into the first step, as in `Path: a1 b3`, but not `From a1: a1 b3`.
fn is_titled_step(records: &Records, opening: &Record, next: &Record) -> bool {
    let gap = &records.text[opening.span().end..next.span().start];
    (opening.width(), opening.is_chess) == (next.width(), next.is_chess)
        && records.text[opening.span()].ends_with(|c: char| c.is_ascii_digit())
        && records.cells(opening) != records.cells(next)
        && !gap.contains(['\n', '\r'])
        && !gap.contains("[[")
}

/// Whether there are several `numbers`, which go up by one each, or down.
pub fn counts_by_ones(numbers: impl Iterator<Item = i32> + Clone) -> bool {
    let differences = numbers
        .clone()
        .zip(numbers.skip(1))
        .map(|(a, b)| i64::from(b) - i64::from(a));
    let all_are = |by| differences.clone().all(|difference| difference == by);
    all_are(1) != all_are(-1)
}

fn pattern(record: &Record) -> (u32, bool, usize) {
    (record.wording, record.is_chess, record.width())
}

/// The first record of the pattern that holds the most cells.
fn commonest(list: &[Record]) -> Option<&Record> {
    let mut tallies = HashMap::default();
    for run in list.chunk_by(|a, b| pattern(a) == pattern(b)) {
        let (cells, _) = tallies.entry(pattern(&run[0])).or_insert((0, &run[0]));
        *cells += run.len() * run[0].width();
    }
    let tallies = tallies.into_values().filter(|&(cells, _)| cells > 0);
    let best =
        tallies.max_by_key(|(cells, record)| (*cells, std::cmp::Reverse(record.span().start)));
    best.map(|(_, record)| record)
}

fn misfit(record: &Record, model: &Record) -> Mistake {
    let (found, wanted) = (record.width(), model.width());
    let mistake = match (record.wording, record.is_chess) == (model.wording, model.is_chess) {
        true => Mistake::new(format!(
            "this row has {found} entries, but the others have {wanted}"
        ))
        .help("in a grid, write `#` for a hole and `.` for a square that was not visited"),
        false => Mistake::new("this row is not written like the others")
            .help("a file holds one tour in whole numbers, with any text above or below it"),
    };
    mistake.at(record.span())
}
