//! The usual formats for a column that `columns!` declares.
//!
//! A format is a function from a value to its cells. Most formats also take an `Option` of the value.

use super::Cell;
use crate::render::number::{self, grouped, significant};
use crate::stats::{Interval, Mean, Verdicts};

/// Any text.
pub fn text(text: impl Into<Option<String>>) -> Cell {
    Cell::maybe(text.into(), Cell::text)
}

/// A whole number that is never absent, such as a rank, or `true` or `false`.
pub fn plain(value: impl ToString) -> Cell {
    Cell::number(value.to_string(), value.to_string())
}

/// A whole number, with commas for people.
pub fn count(count: impl Into<Option<u64>>) -> Cell {
    Cell::maybe(count.into(), Cell::count)
}

/// A share: from 0 to 1 in CSV, and a percentage for people.
pub fn share(share: impl Into<Option<f64>>) -> Cell {
    Cell::maybe(share.into(), Cell::share)
}

/// The two ends of an interval of shares.
pub fn ends(interval: Option<Interval>) -> [Cell; 2] {
    each_end(interval, share)
}

/// The two ends of an interval, each written by `cell`.
pub fn each_end(interval: Option<Interval>, cell: fn(Option<f64>) -> Cell) -> [Cell; 2] {
    let low = interval.map(|ends| ends.low);
    let high = interval.map(|ends| ends.high);
    [cell(low), cell(high)]
}

/// An interval of shares in one cell, for people.
pub fn range(interval: Option<Interval>) -> Cell {
    text(interval.map(number::percent_range))
}

/// An exact mean: with two decimals in CSV, and whole for people.
pub fn mean(mean: Option<Mean>) -> Cell {
    Cell::maybe(mean, |mean| {
        Cell::number(format!("{mean:.2}"), grouped(mean))
    })
}

/// Any other number: with nine digits in CSV, and as few as it needs for people.
pub fn real(value: impl Into<Option<f64>>) -> Cell {
    Cell::maybe(value.into(), |value| {
        Cell::number(significant(value, 9), number::factor(value))
    })
}

/// A number with four decimals.
pub fn ratio(ratio: Option<f64>) -> Cell {
    Cell::maybe(ratio, |ratio| Cell::decimal(ratio, 4))
}

/// A p-value. A true p-value is never 0, so one that is too small for a float is written as 1e-300.
pub fn p_value(p: impl Into<Option<f64>>) -> Cell {
    Cell::maybe(p.into(), |p| {
        Cell::number(format!("{:.4e}", p.max(1e-300)), number::p_value(p))
    })
}

/// The wins, ties, losses and undecided pairs.
pub fn verdicts(verdicts: Verdicts) -> [Cell; 4] {
    [
        verdicts.wins,
        verdicts.ties,
        verdicts.losses,
        verdicts.undecided,
    ]
    .map(Cell::count)
}

/// No column: the field is only for JSON and the library.
pub fn none<T>(_: T) -> [Cell; 0] {
    []
}
