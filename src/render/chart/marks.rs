//! How a series looks: its colour and marker, and the lines, bands and bars drawn with them.

use plotters::prelude::*;

use super::clip::PanelBounds;
use super::content::Geometry;
use super::surface::{INK, Surface, pen};
use crate::render::colour::Colour;
use crate::render::svg::Place;

/// The corners of each series' marker. The shapes differ, so that a print in grey loses nothing.
/// A marker with no corners is a circle.
#[rustfmt::skip]
const MARKERS: [&[Place]; 8] = [
    &[],
    &[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
    &[(0.0, -1.3), (1.2, 0.8), (-1.2, 0.8)],
    &[(0.0, -1.3), (1.3, 0.0), (0.0, 1.3), (-1.3, 0.0)],
    &[(0.0, 1.3), (1.2, -0.8), (-1.2, -0.8)],
    &[(-1.1, -1.1), (1.1, -1.1), (0.3, 0.0), (1.1, 1.1), (-1.1, 1.1), (-0.3, 0.0)],
    &[(1.3, 0.0), (-0.8, 1.2), (-0.8, -1.2)],
    &[(-1.3, 0.0), (0.8, 1.2), (0.8, -1.2)],
];

/// How many series can be told apart in one panel.
pub const MOST_STYLES: usize = Colour::SERIES.len();
/// Up to this many points, each gets a marker and a bar for its range.
pub const FEW_POINTS: usize = 16;

const LINE_WIDTH: f64 = 1.4;
const RADIUS: f64 = 2.7;
/// How far an error bar may stand to the right of its point, in the order of trying.
const ERROR_BAR_OFFSETS: [f64; MOST_STYLES] = [0.0, 2.0, -2.0, 4.0, -4.0, 6.0, -6.0, 8.0];

/// A point of a series, placed on the surface.
#[derive(Clone, Copy)]
pub struct PlacedPoint {
    pub at: Place,
    /// The low end and the high end of the range around the point.
    pub band: Option<[Place; 2]>,
    /// Where the point's bar begins, in a bar chart.
    pub foot: Place,
    /// Whether the point is within the ranges of both axes. A line may still run towards a hidden point.
    pub is_shown: bool,
    /// Whether it is a zero, beyond the break of a log scale.
    pub is_set_apart: bool,
    /// How many markers of other series lie on top of the point. A covered point is drawn as a ring.
    pub covered_by: usize,
}

/// The colour, marker and style of a series.
#[derive(Clone, Copy)]
pub struct SeriesStyle {
    /// Which colour and marker.
    pub index: usize,
    pub geometry: Geometry,
    /// Whether no other series shares its panel, references aside.
    pub is_alone: bool,
}

impl SeriesStyle {
    fn colour(self) -> RGBColor {
        Colour::SERIES[self.index % MOST_STYLES].for_plotters()
    }

    /// Draws the ranges around `points` as a translucent band. A point with no range leaves a gap.
    pub fn band(self, surface: &Surface, points: &[Option<PlacedPoint>]) {
        let ranges = Vec::from_iter(points.iter().map(|point| point.as_ref()?.band));
        for stretch in ranges.split(Option::is_none) {
            if !stretch.is_empty() {
                let lows = stretch.iter().flatten().map(|[low, _]| *low);
                let highs = stretch.iter().flatten().map(|[_, high]| *high);
                surface.path(lows.chain(highs.rev()), self.colour().mix(0.22).filled());
            }
        }
    }

    /// Draws the ranges around `points` as error bars, and adds those bars to `taken`.
    ///
    /// A bar moves sideways if it would hide a bar of an earlier series. Its point does not move,
    /// and a short line joins the two.
    pub fn error_bars(
        self,
        surface: &Surface,
        points: &[Option<PlacedPoint>],
        taken: &mut Vec<[Place; 2]>,
    ) {
        let pen = pen(self.colour(), 1.0);
        let earlier = taken.len();
        for point in points.iter().flatten() {
            let Some(ends) = point.band else { continue };
            let mut candidates = ERROR_BAR_OFFSETS
                .iter()
                .map(|offset| ends.map(|(x, y)| (x + offset, y)));
            let is_free =
                |bar: &[Place; 2]| !taken[..earlier].iter().any(|other| overlap(*bar, *other));
            let bar = candidates.find(is_free).unwrap_or(ends);
            surface.path(bar, pen);
            if bar != ends && point.is_shown {
                surface.path([point.at, (bar[0].0, point.at.1)], pen);
            }
            taken.push(bar);
        }
    }

    /// Draws the series itself within `frame`, with bars of `bar_width` if it has any.
    pub fn series(
        self,
        surface: &Surface,
        points: &[Option<PlacedPoint>],
        frame: PanelBounds,
        bar_width: f64,
    ) {
        if matches!(self.geometry, Geometry::Line | Geometry::Steps) {
            return self.joined(surface, points, frame);
        }
        for point in points.iter().flatten() {
            match self.geometry {
                Geometry::Bars => self.bar(surface, point, bar_width),
                Geometry::Points if points.len() > 4 * FEW_POINTS => {
                    self.point(surface, point, RADIUS / 2.5)
                }
                _ => self.point(surface, point, RADIUS),
            }
        }
    }

    /// Draws one bar. A bar that is too short to see gets a thin cap, so that it does not look missing.
    fn bar(self, surface: &Surface, point: &PlacedPoint, width: f64) {
        let (x, y) = point.at;
        surface.path([point.foot, (x, y)], pen(self.colour(), width));
        if point.is_shown && point.foot.0 == x && (point.foot.1 - y).abs() < 1.0 {
            let cap = [(x - width / 2.0, y), (x + width / 2.0, y)];
            surface.path(cap, pen(self.colour(), 0.8));
        }
    }

    /// Draws `points` joined by a line, and then their markers.
    fn joined(self, surface: &Surface, points: &[Option<PlacedPoint>], frame: PanelBounds) {
        let are_many = points.len() > FEW_POINTS;
        let is_crowded = points.len() > 12 * FEW_POINTS;
        let width = if is_crowded {
            0.6 * LINE_WIDTH
        } else {
            LINE_WIDTH
        };
        // No line crosses the break of a log scale, where its slope would mean nothing.
        let side = |point: &Option<PlacedPoint>| point.map(|point| point.is_set_apart);
        for stretch in points.chunk_by(|point, next| side(point) == side(next)) {
            let Some(first) = &stretch[0] else { continue };
            let path = self.path_through(stretch);
            if path.len() == 1 && are_many {
                self.point(surface, first, RADIUS / 1.6);
            }
            let bounds = if first.is_set_apart {
                frame.whole
            } else {
                frame.unbroken
            };
            for part in bounds.clip(&path) {
                surface.path(part, pen(self.colour(), width));
            }
        }
        if self.is_alone && are_many {
            return;
        }
        // Among many points only some get a marker. Each series marks different points.
        let stride = if are_many {
            points.len().div_ceil(7)
        } else {
            1
        };
        let skipped = self.index * 3 % MOST_STYLES * stride / MOST_STYLES;
        for point in points.iter().skip(skipped).step_by(stride).flatten() {
            self.point(surface, point, RADIUS);
        }
    }

    /// The corners of the line through `points`.
    fn path_through(self, points: &[Option<PlacedPoint>]) -> Vec<Place> {
        let mut path: Vec<Place> = Vec::new();
        for point in points.iter().flatten() {
            if self.geometry == Geometry::Steps
                && let Some(previous) = path.last()
            {
                path.push((point.at.0, previous.1));
            }
            path.push(point.at);
        }
        path.dedup();
        path
    }

    fn point(self, surface: &Surface, point: &PlacedPoint, radius: f64) {
        if !point.is_shown {
            return;
        }
        if point.covered_by == 0 || self.geometry == Geometry::Reference {
            return self.marker(surface, point.at, radius);
        }
        let radius = radius + 0.7 + point.covered_by as f64;
        surface.circle(point.at, radius, pen(self.colour(), 0.8));
    }

    /// A reference's marker is hollow, and large enough to go around that of its series.
    fn marker(self, surface: &Surface, (x, y): Place, mut radius: f64) {
        let mut style = self.colour().filled();
        if self.geometry == Geometry::Reference {
            radius *= 1.7;
            style = pen(if self.is_alone { INK } else { self.colour() }, 1.0);
        }
        let corners = MARKERS[self.index % MOST_STYLES];
        if corners.is_empty() {
            return surface.circle((x, y), radius, style);
        }
        let outline = corners.iter().chain(&corners[..1]);
        surface.path(
            outline.map(|(right, down)| (x + radius * right, y + radius * down)),
            style,
        );
    }

    /// Draws the sample that stands for the series in a legend, `width` wide around `(x, y)`.
    pub fn sample(self, surface: &Surface, (x, y): Place, width: f64) {
        let ends = [(x - width / 2.0, y), (x + width / 2.0, y)];
        match self.geometry {
            Geometry::Bars => return surface.path(ends, pen(self.colour(), 7.0)),
            Geometry::Line | Geometry::Steps => surface.path(ends, pen(self.colour(), LINE_WIDTH)),
            Geometry::Points | Geometry::Reference => {}
        }
        self.marker(surface, (x, y), RADIUS)
    }
}

/// Whether two vertical error bars would hide each other.
fn overlap([low, high]: [Place; 2], [other_low, other_high]: [Place; 2]) -> bool {
    (low.0 - other_low.0).abs() < 1.5 && high.1 < other_low.1 && other_high.1 < low.1
}
