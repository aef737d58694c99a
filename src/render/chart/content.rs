//! What a chart shows: series against axes, or grids of values.

use crate::render::number;
use crate::render::svg::Drawing;
use crate::render::table::{self, Cell};
use crate::stats::Interval;

/// The kinds of chart.
#[derive(Clone, Debug)]
pub enum Content {
    /// Series against two axes.
    Plot(Plot),
    /// Grids of colour.
    HeatMaps(HeatMaps),
    /// A finished drawing, such as a board, with no numbers behind it.
    Picture(Drawing),
}

/// Series against two axes, with the legend underneath.
///
/// With more than eight series, each series gets its own panel. If `x` holds names, the plot is
/// horizontal: `x` runs down the page and `y` runs across.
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
}

/// A labelled scale.
#[derive(Clone, Debug)]
pub struct Axis {
    /// What the numbers mean.
    pub label: String,
    /// How they are placed.
    pub kind: ScaleKind,
    /// The ends of the axis. By default they are fitted to the values.
    pub range: Option<Interval>,
}

/// How numbers are placed along an axis.
#[derive(Clone, Debug, PartialEq)]
pub enum ScaleKind {
    /// Evenly.
    Linear,
    /// By their logarithm. Zero has a place of its own, beyond a break in the axis.
    Log,
    /// Evenly, as percentages: from 0 to 1, unless all lie near one end.
    Share,
    /// By their logarithm, as percentages.
    LogShare,
    /// The numbers 0, 1, 2 and so on stand for these names.
    Names(Vec<String>),
}

/// Points that belong together.
#[derive(Clone, Debug)]
pub struct Series {
    /// Its name in the legend.
    pub name: String,
    /// What the experiment's file calls the series. By default this is the same as `name`.
    pub key: String,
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
    /// As bars from the axis. Along a numeric axis, each such series has its own panel.
    Bars,
    /// Published figures for the series before this one. They are drawn in that series' panel,
    /// as hollow markers of the same shape.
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
    /// How many grids stand side by side.
    pub across: usize,
    /// The value that means "nothing happened". It is drawn pale, so that other values stand out.
    pub background: Option<f64>,
}

/// One grid, whose rows and columns count from 1 at the top left.
#[derive(Clone, Debug)]
pub struct HeatMap {
    /// The first line above it.
    pub title: String,
    /// The second line above it.
    pub subtitle: String,
    /// What follows the subtitle in the drawing, such as an exact figure. It may be empty.
    pub remark: String,
    /// The rows of squares.
    pub rows: usize,
    /// The columns of squares.
    pub cols: usize,
    /// Each value stands for `block` by `block` squares. This is 1 unless the board is very large.
    pub block: usize,
    /// The values, row by row. Cells without one stay blank.
    pub values: Vec<Option<f64>>,
    /// The indices of the values that a reader looks for. If there are few, and their cells are
    /// tiny, each gets a ring.
    pub marked: Vec<usize>,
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
        }
    }

    /// Adds a series.
    pub fn add(&mut self, name: &str, geometry: Geometry, points: impl IntoIterator<Item = Point>) {
        self.series.push(Series::new(name, geometry, points));
    }

    pub(super) fn is_horizontal(&self) -> bool {
        matches!(self.x.kind, ScaleKind::Names(_))
    }

    /// The limit, if the axis shows it.
    pub(super) fn shown_limit(&self) -> Option<(&str, f64)> {
        let (name, level) = self.limit.as_ref()?;
        self.y.shows(*level).then_some((name, *level))
    }

    pub(super) fn points(&self) -> impl Iterator<Item = &Point> + Clone {
        self.series.iter().flat_map(|series| &series.points)
    }

    /// The families of the plot. A family is a series, followed by its [`Geometry::Reference`] series.
    pub(super) fn families(&self) -> impl Iterator<Item = &[Series]> {
        self.series
            .chunk_by(|_, next| next.geometry == Geometry::Reference)
    }

    pub(super) fn csv(&self) -> String {
        let has_bands = self.points().any(|point| point.band.is_some());
        let columns = if has_bands { 5 } else { 3 };
        let headings = ["series", &self.x.label, &self.y.label, "low", "high"].map(Cell::text);
        let mut rows = vec![headings[..columns].to_vec()];
        for series in &self.series {
            for point in &series.points {
                let (low, high) = point.band.map(|band| (band.low, band.high)).unzip();
                let ys = [point.y, low, high].map(|y| Cell::maybe(y, |y| self.y.cell(y)));
                let row = [Cell::text(&series.name), self.x.cell(point.x)];
                rows.push(row.into_iter().chain(ys).take(columns).collect());
            }
        }
        table::csv(rows)
    }
}

impl HeatMaps {
    /// A block of squares is given by its top left one.
    pub(super) fn csv(&self) -> String {
        let headings = ["series", "map", "row", "col", &self.axis.label].map(Cell::text);
        let rows = self.maps.iter().flat_map(|map| {
            map.cells().map(|(row, col, value)| {
                [
                    Cell::text(&map.title),
                    Cell::text(&map.subtitle),
                    Cell::text(row * map.block + 1),
                    Cell::text(col * map.block + 1),
                    self.axis.cell(value),
                ]
            })
        });
        table::csv([headings].into_iter().chain(rows))
    }
}

impl HeatMap {
    /// The number of rows and of columns of `values`.
    pub(super) fn shape(&self) -> (usize, usize) {
        (
            self.rows.div_ceil(self.block),
            self.cols.div_ceil(self.block),
        )
    }

    /// The row, the column and the value of each cell that has a value. Rows and columns count from 0.
    pub(super) fn cells(&self) -> impl Iterator<Item = (usize, usize, f64)> {
        let (_, cols) = self.shape();
        let values = self.values.iter().enumerate();
        values.filter_map(move |(index, value)| Some((index / cols, index % cols, (*value)?)))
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
        Self {
            label: label.to_owned(),
            kind,
            range: None,
        }
    }

    /// An axis on which 0, 1, 2 and so on stand for these `names`.
    pub fn names(label: &str, names: impl IntoIterator<Item = impl ToString>) -> Self {
        let names = names.into_iter().map(|name| name.to_string());
        Self::new(label, ScaleKind::Names(names.collect()))
    }

    /// An even scale.
    pub fn linear(label: &str) -> Self {
        Self::new(label, ScaleKind::Linear)
    }

    /// A logarithmic scale. The axis label ends in "(log scale)".
    pub fn log(label: &str) -> Self {
        Self::new(label, ScaleKind::Log)
    }

    /// A scale from 0% to 100%.
    pub fn share(label: &str) -> Self {
        Self::new(label, ScaleKind::Share)
    }

    /// A logarithmic scale of percentages, for shares that may be very small.
    pub fn log_share(label: &str) -> Self {
        Self::new(label, ScaleKind::LogShare)
    }

    pub(super) fn is_log(&self) -> bool {
        matches!(self.kind, ScaleKind::Log | ScaleKind::LogShare)
    }

    pub(super) fn is_share(&self) -> bool {
        matches!(self.kind, ScaleKind::Share | ScaleKind::LogShare)
    }

    /// Whether `value` has a place on the axis.
    pub(super) fn shows(&self, value: f64) -> bool {
        if self.is_log() && value <= 0.0 {
            return value == 0.0;
        }
        value.is_finite() && self.range.is_none_or(|range| range.contains(value))
    }

    pub(super) fn drawn_label(&self) -> String {
        let scale = if self.is_log() { " (log scale)" } else { "" };
        format!("{}{scale}", self.label)
    }

    /// `value` as people read it, rounded to `digits` significant digits. A million or more is
    /// rounded to a whole number instead.
    pub(super) fn text(&self, value: Option<f64>, digits: usize) -> String {
        match value {
            None => Cell::absent().shown,
            Some(share) if self.is_share() => number::significant(100.0 * share, digits) + "%",
            Some(value) if matches!(self.kind, ScaleKind::Names(_)) => self.cell(value).shown,
            Some(value) if value.abs() >= 1e6 => number::whole(value),
            Some(value) => number::grouped(number::significant(value, digits)),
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
            key: name.to_owned(),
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
        Self {
            x,
            y: y.into(),
            band: None,
        }
    }

    /// The point with a range around it: an [`Interval`], or an `Option` of one.
    #[must_use]
    pub fn within(self, band: impl Into<Option<Interval>>) -> Self {
        Self {
            band: band.into(),
            ..self
        }
    }
}
