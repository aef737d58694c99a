//! Blocks: groups of records that are written alike, such as the rows of one grid.

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::HashMap;

use super::claim::{Given, Reading, Visit};
use super::records::{Record, Records};
use super::tokens::BLANK;
use crate::board::Board;

/// The records that have numbers, in groups with the same words and width. The largest group is
/// first.
///
/// Bare rows of all widths form one group, since the rows of a shape may differ in length.
pub fn gather<'a>(records: &'a Records) -> Vec<Vec<&'a Record>> {
    let mut groups: HashMap<_, Vec<&Record>> = HashMap::default();
    for record in records.list.iter().filter(|record| record.width() > 0) {
        let width = if record.is_bare_row() {
            None
        } else {
            Some(record.width())
        };
        let kind = (record.wording, record.is_chess, width);
        groups.entry(kind).or_default().push(record);
    }
    let mut groups = Vec::from_iter(groups.into_values());
    groups.sort_by_key(|rows| (Reverse(rows.len()), rows[0].index));
    groups
}

/// One record or more that are written alike.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub records: &'a Records<'a>,
    pub rows: &'a [&'a Record],
    /// The record above the whole group of which this block is a part.
    pub heading: Option<&'a Record>,
    pub given: Given<'a>,
}

impl<'a> Block<'a> {
    pub fn new(records: &'a Records, rows: &'a [&'a Record], given: Given<'a>) -> Self {
        Self {
            records,
            rows,
            heading: records.before(rows[0]).last(),
            given,
        }
    }

    /// The part of this block that has these `rows`.
    pub fn part(self, rows: &'a [&'a Record]) -> Self {
        Self { rows, ..self }
    }

    pub fn first(self) -> &'a Record {
        self.rows[0]
    }

    pub fn last(self) -> &'a Record {
        self.rows[self.rows.len() - 1]
    }

    pub fn span(self) -> Range<usize> {
        self.first().span().start..self.last().span().end
    }

    /// Whether the rows differ in length.
    pub fn is_ragged(self) -> bool {
        let width = self.first().width();
        self.rows.iter().any(|row| row.width() != width)
    }

    pub fn cells(self) -> impl Iterator<Item = i32> + Clone + 'a {
        self.rows
            .iter()
            .flat_map(|row| self.records.cells(row).iter().copied())
    }

    /// The cells of a column that every row has.
    pub fn column(self, col: usize) -> impl Iterator<Item = i32> + Clone + 'a {
        self.rows
            .iter()
            .map(move |row| self.records.cells(row)[col])
    }

    /// Whether the block holds only zeros and fillers, as an empty board does.
    pub fn has_no_steps(self) -> bool {
        self.cells().all(|cell| cell <= 0)
    }

    /// Whether a column holds only dashes, which may then be bullets or separators.
    pub fn is_blank_column(self, col: usize) -> bool {
        self.column(col).all(|cell| cell == BLANK)
    }

    /// The reading of this block as `visits`. `name` tells the user how the block was read.
    pub fn reading(self, board: Board, visits: Vec<Visit>, name: String) -> Reading {
        Reading::new(self.given, board, visits, self.span(), name)
    }
}
