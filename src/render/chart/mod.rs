//! Charts as data: drawn with plotters, and written as CSV. They know nothing about tours or games.
//!
//! ```
//! use knightlab::render::chart::{Axis, Chart, Plot, Point, Series};
//!
//! let mut plot = Plot::new(Axis::linear("pawns"), Axis::log("nodes"));
//! plot.series.push(Series::line("bfs", [Point::new(2.0, 90.0), Point::new(4.0, 7e3)]));
//! let chart = Chart::new("nodes", "Nodes by pawns", "Each point is a median.", plot);
//! assert_eq!(chart.table().csv(), "series,pawns,nodes\nbfs,2,90\nbfs,4,7000\n");
//! assert!(chart.svg().contains("bfs"));
//! ```

mod legend;
mod maps;
mod marks;
mod plot;
mod scale;
mod surface;

use super::number;
use super::table::{Cell, Column, Table};
use crate::stats::Interval;

/// A picture of some numbers.
#[derive(Clone, Debug)]
pub struct Chart {
    /// The stem of its files' names.
    pub name: String,
    /// A few words, drawn above it.
    pub title: String,
    /// How to read it, for a document to put under it.
    pub caption: String,
    /// The numbers.
    pub content: Content,
}

/// The kinds of chart.
#[derive(Clone, Debug)]
pub enum Content {
    /// Series against two axes.
    Plot(Plot),
    /// Grids of colour.
    HeatMaps(HeatMaps),
}

/// Series against two axes, with the legend underneath.
///
/// Past eight series each gets a panel of its own. With names on `x`, the plot lies on its side.
#[derive(Clone, Debug)]
pub struct Plot {
    /// What was varied.
    pub x: Axis,
    /// What was measured. A linear scale includes zero.
    pub y: Axis,
    /// The series, which take their colours and markers in this order.
    pub series: Vec<Series>,
    /// A named level of `y`, such as a cutoff, drawn as a dashed line.
    pub limit: Option<(String, f64)>,
    /// Whether each series gets a panel of its own even when they are few.
    pub apart: bool,
    /// The height of a single panel, in a chart that is 480 wide.
    pub height: f64,
}

/// A labelled scale.
#[derive(Clone, Debug)]
pub struct Axis {
    /// What the numbers mean.
    pub label: String,
    /// How they are placed.
    pub kind: ScaleKind,
}

/// How numbers are placed along an axis.
#[derive(Clone, Debug, PartialEq)]
pub enum ScaleKind {
    /// Evenly.
    Linear,
    /// By their logarithm. Numbers that have none are not drawn.
    Log,
    /// Evenly from 0 to 1, shown as percentages.
    Share,
    /// The numbers 0, 1, 2 and so on stand for these names.
    Names(Vec<String>),
}

/// Points that belong together.
#[derive(Clone, Debug)]
pub struct Series {
    /// Its name in the legend.
    pub name: String,
    /// How it is drawn.
    pub geometry: Geometry,
    /// The points, in order of `x`.
    pub points: Vec<Point>,
}

/// How a series is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Geometry {
    /// Joined by straight lines.
    Line,
    /// Level until the next point.
    Steps,
    /// Not joined.
    Points,
    /// As bars from the axis.
    Bars,
    /// Other people's figures for the series before: hollow markers, in its panel and shape.
    Reference,
}

/// A measurement.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// What was varied.
    pub x: f64,
    /// What was measured. Where it is undefined, a line has a gap.
    pub y: Option<f64>,
    /// A range around `y`, drawn as a bar among few points and as a band among many.
    pub band: Option<Interval>,
}

/// Grids of colour on one scale.
#[derive(Clone, Debug)]
pub struct HeatMaps {
    /// What the colours mean. The scale spans the values that occur.
    pub axis: Axis,
    /// The grids.
    pub maps: Vec<HeatMap>,
    /// How many stand side by side.
    pub across: usize,
}

/// One grid, whose rows and columns count from 1 at the top left.
#[derive(Clone, Debug)]
pub struct HeatMap {
    /// The first line above it.
    pub title: String,
    /// The second.
    pub subtitle: String,
    /// The length of a row.
    pub cols: usize,
    /// The values, row by row. Cells without one stay blank.
    pub values: Vec<Option<f64>>,
}

impl Chart {
    /// A chart of a [`Plot`] or of [`HeatMaps`].
    pub fn new(name: &str, title: &str, caption: &str, content: impl Into<Content>) -> Self {
        Self {
            name: name.to_owned(),
            title: title.to_owned(),
            caption: caption.to_owned(),
            content: content.into(),
        }
    }

    /// The drawing. The same chart gives the same bytes on every machine.
    pub fn svg(&self) -> String {
        self.drawing().svg
    }

    pub(super) fn drawing(&self) -> surface::Drawing {
        match &self.content {
            Content::Plot(plot) => plot::draw(&self.title, plot),
            Content::HeatMaps(maps) => maps::draw(&self.title, maps),
        }
    }

    /// The numbers that are drawn, a row for each point or cell.
    pub fn table(&self) -> Table {
        match &self.content {
            Content::Plot(plot) => plot.table(),
            Content::HeatMaps(maps) => maps.table(),
        }
    }
}

impl Plot {
    /// A plot with no series yet.
    pub fn new(x: Axis, y: Axis) -> Self {
        Self {
            x,
            y,
            series: Vec::new(),
            limit: None,
            apart: false,
            height: 200.0,
        }
    }

    fn points(&self) -> impl Iterator<Item = &Point> {
        self.series.iter().flat_map(|series| &series.points)
    }

    fn table(&self) -> Table {
        let has_bands = self.points().any(|point| point.band.is_some());
        let count = if has_bands { 5 } else { 3 };
        let headings = ["series", &self.x.label, &self.y.label, "low", "high"];
        let mut table = Table::new(headings.map(Column::text).into_iter().take(count));
        for series in &self.series {
            for point in &series.points {
                let (low, high) = point.band.map(|band| (band.low, band.high)).unzip();
                let ys = [point.y, low, high].map(|y| Cell::maybe(y, |y| self.y.cell(y)));
                let row = [Cell::text(&series.name), self.x.cell(point.x)];
                table.push(row.into_iter().chain(ys).take(count));
            }
        }
        table
    }
}

impl HeatMaps {
    fn table(&self) -> Table {
        let mut table =
            Table::new(["series", "map", "row", "col", &self.axis.label].map(Column::text));
        for map in &self.maps {
            for (index, value) in map.values.iter().enumerate() {
                let Some(value) = value else { continue };
                let [row, col] = [index / map.cols, index % map.cols].map(|at| Cell::text(at + 1));
                let [title, subtitle] = [&map.title, &map.subtitle].map(Cell::text);
                table.push([title, subtitle, row, col, self.axis.cell(*value)]);
            }
        }
        table
    }
}

impl From<Plot> for Content {
    fn from(plot: Plot) -> Self {
        Self::Plot(plot)
    }
}

impl From<HeatMaps> for Content {
    fn from(maps: HeatMaps) -> Self {
        Self::HeatMaps(maps)
    }
}

impl Axis {
    /// An axis with any scale.
    pub fn new(label: &str, kind: ScaleKind) -> Self {
        let label = label.to_owned();
        Self { label, kind }
    }

    /// An even scale.
    pub fn linear(label: &str) -> Self {
        Self::new(label, ScaleKind::Linear)
    }

    /// A logarithmic scale, which the drawn label owns up to.
    pub fn log(label: &str) -> Self {
        Self::new(label, ScaleKind::Log)
    }

    /// A scale from 0% to 100%.
    pub fn share(label: &str) -> Self {
        Self::new(label, ScaleKind::Share)
    }

    fn drawn_label(&self) -> String {
        match self.kind {
            ScaleKind::Log => format!("{} (log scale)", self.label),
            _ => self.label.clone(),
        }
    }

    fn cell(&self, value: f64) -> Cell {
        match &self.kind {
            ScaleKind::Names(names) => Cell::maybe(names.get(value as usize), Cell::text),
            _ if value.abs() >= 1e7 => Cell::decimal(value, 0),
            _ => Cell::number(number::significant(value, 9), number::significant(value, 3)),
        }
    }
}

impl Series {
    /// A series in any style.
    pub fn new(name: &str, geometry: Geometry, points: impl IntoIterator<Item = Point>) -> Self {
        Self {
            name: name.to_owned(),
            geometry,
            points: points.into_iter().collect(),
        }
    }

    /// Points joined by straight lines.
    pub fn line(name: &str, points: impl IntoIterator<Item = Point>) -> Self {
        Self::new(name, Geometry::Line, points)
    }
}

impl Point {
    /// A point with no band. `y` is a number, or an `Option` of one.
    pub fn new(x: f64, y: impl Into<Option<f64>>) -> Self {
        let y = y.into();
        Self { x, y, band: None }
    }

    /// The point with a range around it: an [`Interval`], or an `Option` of one.
    #[must_use]
    pub fn within(self, band: impl Into<Option<Interval>>) -> Self {
        let band = band.into();
        Self { band, ..self }
    }
}
