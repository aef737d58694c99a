//! A table, which can be written in five dialects: terminal, CSV, Markdown, LaTeX and HTML.
//!
//! Neighbouring columns can form a group under a shared upper heading. A table that is too wide is
//! split between groups into panels, which stand one below another.
//!
//! ```
//! use knightlab::render::table::{Cell, Column, Table};
//!
//! let mut table = Table::new([Column::text("board"), Column::number("calls").under("roth")]);
//! table.push([Cell::text("8x8"), Cell::count(1234)]);
//! assert_eq!(table.csv(), "board,roth calls\n8x8,1234\n");
//! assert!(table.terminal().ends_with("8x8    1,234\n"));
//! ```

mod columns;
mod dialects;
pub mod format;

pub(crate) use columns::columns;
pub use columns::{Columns, Declared};
pub use dialects::csv;

use std::ops::Range;

use serde::Serialize;

use super::number;

/// Rows of cells under headings. All text is given as it should be read: dialects escape it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Table {
    /// The columns. Those before the first group are repeated wherever a wide table is split.
    pub columns: Vec<Column>,
    /// The rows, each with a cell for every column.
    pub rows: Vec<Vec<Cell>>,
    /// Sentences that stand under the table in every dialect but CSV.
    pub notes: Vec<String>,
}

/// A column's heading and alignment.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Column {
    pub(super) heading: String,
    pub(super) group: Option<String>,
    pub(super) is_number: bool,
}

impl Column {
    /// A column that is aligned to the left.
    pub fn text(heading: impl Into<String>) -> Self {
        Self {
            heading: heading.into(),
            group: None,
            is_number: false,
        }
    }

    /// A column that is aligned to the right.
    pub fn number(heading: impl Into<String>) -> Self {
        Self {
            is_number: true,
            ..Self::text(heading)
        }
    }

    /// Puts the column under an upper heading, which neighbouring columns may share.
    #[must_use]
    pub fn under(mut self, group: impl Into<String>) -> Self {
        self.group = Some(group.into());
        self
    }

    fn full_heading(&self) -> String {
        match &self.group {
            Some(group) => format!("{group} {}", self.heading),
            None => self.heading.clone(),
        }
    }
}

/// An entry, as people read it and as a CSV file holds it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Cell {
    pub(crate) shown: String,
    /// What a CSV file holds for a number. Text has none.
    plain: Option<String>,
    pub(super) is_aside: bool,
}

impl Cell {
    /// Any text.
    pub fn text(text: impl ToString) -> Self {
        Self {
            shown: text.to_string(),
            plain: None,
            is_aside: false,
        }
    }

    /// A number that is `plain` in CSV, where it is not escaped, and `shown` elsewhere.
    pub fn number(plain: impl ToString, shown: impl Into<String>) -> Self {
        Self {
            shown: shown.into(),
            plain: Some(plain.to_string()),
            is_aside: false,
        }
    }

    /// Something undefined: empty in CSV and a dash elsewhere, never 0.
    pub fn absent() -> Self {
        Self::number("", "–")
    }

    /// A whole number.
    pub fn count(count: u64) -> Self {
        Self::number(count, number::grouped(count))
    }

    /// A number with `places` decimals.
    pub fn decimal(value: f64, places: usize) -> Self {
        let plain = number::fixed(value, places);
        Self::number(&plain, number::grouped(&plain))
    }

    /// A share: in 0..1 in CSV, and a percentage elsewhere.
    pub fn share(share: f64) -> Self {
        Self::number(number::significant(share, 9), number::percent(share))
    }

    /// The same cell, in italics or grey to show that it is not one of our own results.
    #[must_use]
    pub fn aside(self) -> Self {
        Self {
            is_aside: !self.shown.is_empty(),
            ..self
        }
    }

    /// The same cell if it `applies`, and else an absent one.
    #[must_use]
    pub fn only_if(self, applies: bool) -> Self {
        if applies { self } else { Self::absent() }
    }

    /// The cell that `make` gives for `value`, or an absent one.
    pub fn maybe<T>(value: Option<T>, make: impl FnOnce(T) -> Self) -> Self {
        value.map_or_else(Self::absent, make)
    }
}

impl Table {
    /// A table with no rows yet.
    pub fn new(columns: impl IntoIterator<Item = Column>) -> Self {
        Self {
            columns: columns.into_iter().collect(),
            ..Self::default()
        }
    }

    /// A table with columns of `texts`, and then of `numbers`.
    pub fn headed(texts: &[&str], numbers: &[&str]) -> Self {
        let mut table = Self::new(texts.iter().copied().map(Column::text));
        table.add_numbers(numbers);
        table
    }

    /// Adds columns of numbers with these `headings`.
    pub fn add_numbers(&mut self, headings: &[&str]) {
        self.columns
            .extend(headings.iter().copied().map(Column::number));
    }

    /// Adds columns of numbers with these `headings`, under the upper heading `group`.
    pub fn add_group(&mut self, group: &str, headings: &[&str]) {
        for &heading in headings {
            self.columns.push(Column::number(heading).under(group));
        }
    }

    /// Adds a note, if it `applies`.
    pub fn note_if(&mut self, applies: bool, note: &str) {
        if applies {
            self.notes.push(note.to_owned());
        }
    }

    /// The first `most` rows, with a note that `file` has the others.
    #[must_use]
    pub fn abridged(mut self, most: usize, file: &str) -> Self {
        let all = number::grouped(self.rows.len());
        let note = format!("This shows {most} of the {all} rows; {file} has all.");
        self.note_if(self.rows.len() > most, &note);
        self.rows.truncate(most);
        self
    }

    /// Adds a row, which must have a cell for every column.
    pub fn push(&mut self, row: impl IntoIterator<Item = Cell>) {
        let row: Vec<Cell> = row.into_iter().collect();
        assert_eq!(row.len(), self.columns.len(), "a cell for every column");
        self.rows.push(row);
    }

    /// Each upper heading, with the indices of the columns under it.
    ///
    /// A column with no upper heading is a group by itself, with an empty name.
    pub(super) fn groups(&self) -> Vec<(&str, Range<usize>)> {
        let mut groups = Vec::new();
        let mut start = 0;
        for columns in self
            .columns
            .chunk_by(|left, right| left.group.is_some() && left.group == right.group)
        {
            let name = columns[0].group.as_deref().unwrap_or_default();
            groups.push((name, start..start + columns.len()));
            start += columns.len();
        }
        groups
    }

    pub(super) fn has_groups(&self) -> bool {
        self.columns.iter().any(|column| column.group.is_some())
    }

    /// The width of each column, with the `gap` that follows it. `measure` gives a text's width.
    pub(super) fn widths(&self, gap: usize, measure: &dyn Fn(&str) -> usize) -> Vec<usize> {
        let mut widths = Vec::new();
        for (index, column) in self.columns.iter().enumerate() {
            let cells = self.rows.iter().map(|row| measure(&row[index].shown));
            widths.push(cells.fold(measure(&column.heading), usize::max) + gap);
        }
        // The first column of a group widens if the upper heading needs more room.
        for (name, span) in self.groups() {
            let spanned: usize = widths[span.clone()].iter().sum();
            widths[span.start] += (measure(name) + gap).saturating_sub(spanned);
        }
        widths
    }

    /// Splits a table whose columns have these `widths` into panels that fit `room`, if possible.
    ///
    /// The columns before the first group are repeated in every panel. So a table with no groups
    /// stays whole.
    pub(super) fn panels(&self, widths: &[usize], room: usize) -> Vec<Self> {
        let repeated = self
            .columns
            .iter()
            .take_while(|column| column.group.is_none())
            .count();
        let groups = &self.groups()[repeated..];
        let width = |span: Range<usize>| widths[span].iter().sum::<usize>();
        // The columns of each panel, if every panel takes as many groups as fit.
        let fill = |room: usize| {
            let mut spans: Vec<Range<usize>> = Vec::new();
            for (_, group) in groups {
                if let Some(span) = spans.last_mut()
                    && width(0..repeated) + width(span.start..group.end) <= room
                {
                    span.end = group.end;
                } else {
                    spans.push(group.clone());
                }
            }
            spans
        };
        // The least room that needs no extra panel makes the panels about equally wide.
        let fewest = fill(room).len();
        let least_room = Vec::from_iter(0..room).partition_point(|&room| fill(room).len() > fewest);
        let mut spans = fill(least_room);
        if spans.is_empty() {
            spans.push(0..0);
        }

        let mut panels = Vec::new();
        for span in spans {
            let mut panel =
                Self::new([&self.columns[..repeated], &self.columns[span.clone()]].concat());
            for row in &self.rows {
                panel
                    .rows
                    .push([&row[..repeated], &row[span.clone()]].concat());
            }
            panels.push(panel);
        }
        panels
    }
}

/// Builds a table column by column, so that the code gives each heading together with its cells.
pub struct Tabulator<'a, R> {
    rows: &'a [R],
    table: Table,
}

impl<'a, R> Tabulator<'a, R> {
    /// Begins a table that has a row for each of `rows`.
    pub fn new(rows: &'a [R]) -> Self {
        let table = Table {
            rows: vec![Vec::new(); rows.len()],
            ..Table::default()
        };
        Self { rows, table }
    }

    /// Adds a column, unless every `cell` of it is absent.
    pub fn add(&mut self, column: Column, cell: impl Fn(&'a R) -> Cell) {
        self.add_dyn(column, &cell);
    }

    /// This is compiled once for each type of row, and not once for each column.
    fn add_dyn(&mut self, column: Column, cell: &dyn Fn(&'a R) -> Cell) {
        let cells = Vec::from_iter(self.rows.iter().map(cell));
        if cells.iter().any(|cell| *cell != Cell::absent()) {
            self.table.columns.push(column);
            for (row, cell) in self.table.rows.iter_mut().zip(cells) {
                row.push(cell);
            }
        }
    }

    /// Adds a column of text.
    pub fn text(&mut self, heading: &str, cell: impl Fn(&'a R) -> Cell) {
        self.add(Column::text(heading), cell);
    }

    /// Adds a column of numbers.
    pub fn number(&mut self, heading: &str, cell: impl Fn(&'a R) -> Cell) {
        self.add(Column::number(heading), cell);
    }

    /// The table.
    pub fn finish(self) -> Table {
        self.table
    }
}
