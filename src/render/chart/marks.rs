//! How a series looks: its colour and marker, and the lines, bands and bars drawn with them.

use plotters::prelude::*;

use super::Geometry;
use super::surface::{Drawn, INK, Place, Surface, at, pen, stroke};
use crate::render::colour::Colour;

/// The corners of each colour's marker, so that a print in grey loses nothing. None is a circle.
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

const LINE: f64 = 1.4;
const RADIUS: f64 = 2.7;

/// A point of a series, placed on the surface.
#[derive(Clone, Copy)]
pub struct Placed {
    pub at: Place,
    pub band: Option<[Place; 2]>,
    /// Where a bar to it begins.
    pub foot: Place,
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
        let [_, red, green, blue] = Colour::SERIES[self.index % MOST_STYLES].0.to_be_bytes();
        RGBColor(red, green, blue)
    }

    /// Draws the ranges around `points`. These go beneath every series.
    pub fn ranges(self, surface: &Surface, points: &[Option<Placed>], as_band: bool) -> Drawn {
        let ranges: Vec<_> = points
            .iter()
            .map(|point| point.and_then(|p| p.band))
            .collect();
        if !as_band {
            let mut ranges = ranges.into_iter().flatten();
            return ranges.try_for_each(|ends| stroke(surface, ends, pen(self.colour(), 1.0)));
        }
        for stretch in ranges
            .split(Option::is_none)
            .filter(|stretch| !stretch.is_empty())
        {
            let side = |end: usize| stretch.iter().flatten().map(move |ends| at(ends[end]));
            let outline: Vec<_> = side(0).chain(side(1).rev()).collect();
            surface.draw(&Polygon::new(outline, self.colour().mix(0.22)))?;
        }
        Ok(())
    }

    /// Draws the series itself, with bars of `bar_width` if it has any.
    pub fn series(self, surface: &Surface, points: &[Option<Placed>], bar_width: f64) -> Drawn {
        let mut placed = points.iter().flatten();
        match self.geometry {
            Geometry::Bars => placed.try_for_each(|point| self.bar(surface, point, bar_width)),
            Geometry::Points if points.len() > 4 * FEW_POINTS => {
                placed.try_for_each(|point| self.marker(surface, point.at, RADIUS / 2.5))
            }
            Geometry::Points | Geometry::Reference => {
                placed.try_for_each(|point| self.marker(surface, point.at, RADIUS))
            }
            Geometry::Line | Geometry::Steps => self.joined(surface, points),
        }
    }

    /// A bar too short to see is capped by a hairline, so that it is not taken for none.
    fn bar(self, surface: &Surface, point: &Placed, width: f64) -> Drawn {
        let (
            Placed {
                at: (x, y), foot, ..
            },
            half,
        ) = (*point, width / 2.0);
        stroke(surface, [foot, (x, y)], pen(self.colour(), width))?;
        match foot.0 == x && (foot.1 - y).abs() < 1.0 {
            true => stroke(
                surface,
                [(x - half, y), (x + half, y)],
                pen(self.colour(), 0.8),
            ),
            false => Ok(()),
        }
    }

    fn joined(self, surface: &Surface, points: &[Option<Placed>]) -> Drawn {
        // Among many points only some get a marker, at other places for each series.
        let stride = if points.len() > FEW_POINTS {
            points.len().div_ceil(7)
        } else {
            1
        };
        let first = self.index * 3 % MOST_STYLES * stride / MOST_STYLES;
        let width = if points.len() > 12 * FEW_POINTS {
            0.6 * LINE
        } else {
            LINE
        };
        for stretch in points.split(Option::is_none) {
            let mut path: Vec<Place> = Vec::new();
            for point in stretch.iter().flatten() {
                let corner = path.last().map(|last| (point.at.0, last.1));
                path.extend(corner.filter(|_| self.geometry == Geometry::Steps));
                path.push(point.at);
            }
            path.dedup();
            match path[..] {
                [] => {}
                [alone] => self.marker(surface, alone, RADIUS / 2.0)?,
                _ => stroke(surface, path, pen(self.colour(), width))?,
            }
        }
        if self.is_alone && stride > 1 {
            return Ok(());
        }
        let mut marked = points.iter().skip(first).step_by(stride).flatten();
        marked.try_for_each(|point| self.marker(surface, point.at, RADIUS))
    }

    fn marker(self, surface: &Surface, (x, y): Place, radius: f64) -> Drawn {
        let is_hollow = self.geometry == Geometry::Reference;
        let radius = if is_hollow { 1.7 * radius } else { radius };
        let ink = match (is_hollow, self.is_alone) {
            (true, true) => pen(INK, 1.0),
            (true, false) => pen(self.colour(), 0.9),
            (false, _) => self.colour().filled(),
        };
        let corners = MARKERS[self.index % MOST_STYLES].iter();
        let mut corners: Vec<_> = corners
            .map(|c| at((x + radius * c.0, y + radius * c.1)))
            .collect();
        match corners.first() {
            None => surface.draw(&Circle::new(at((x, y)), super::surface::fine(radius), ink)),
            Some(&first) if is_hollow => {
                corners.push(first);
                surface.draw(&PathElement::new(corners, ink))
            }
            Some(_) => surface.draw(&Polygon::new(corners, ink)),
        }
    }

    /// Draws the sample that stands for the series in a legend, `width` wide around `(x, y)`.
    pub fn sample(self, surface: &Surface, (x, y): Place, width: f64) -> Drawn {
        let ends = [(x - width / 2.0, y), (x + width / 2.0, y)];
        match self.geometry {
            Geometry::Bars => return stroke(surface, ends, pen(self.colour(), 7.0)),
            Geometry::Line | Geometry::Steps => stroke(surface, ends, pen(self.colour(), LINE))?,
            Geometry::Points | Geometry::Reference => {}
        }
        self.marker(surface, (x, y), RADIUS)
    }
}

/// Draws the dashed line of a limit.
pub fn dashes(surface: &Surface, from: Place, to: Place) -> Drawn {
    let ends = [at(from), at(to)];
    surface.draw(&plotters::element::DashedPathElement::new(
        ends,
        32,
        24,
        pen(INK, 0.7),
    ))
}
