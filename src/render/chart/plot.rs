//! Draws a plot's panels and axes, and places its series in them.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::clip::{Bounds, PanelBounds};
use super::content::{Geometry, Plot, Point, ScaleKind};
use super::layout::{ABOVE, AXIS_LABEL, LABEL_LINE, Layout, NAME, Panel, TICKS, styles};
use super::marks::{FEW_POINTS, PlacedPoint};
use super::readings::{PointReading, Readings};
use super::surface::{IN_MEMORY, INK, LABEL, MARGIN, Page, Surface, TICK};
use super::surface::{coarse, fine, fine_place, pen, text_style};
use crate::render::number::counted;
use crate::render::svg::{Drawing, Place};

const SHADE: RGBColor = RGBColor(0xf2, 0xf2, 0xf2);

/// Draws `plot`, and adds each point that it shows to `readings`.
pub fn draw(page: &Page, plot: &Plot, readings: &mut Readings) -> Drawing {
    let layout = Layout::new(page, plot);
    let bottom = layout.corner(layout.panels.len() - 1).1 + layout.size.1 + TICKS;
    let height = bottom + AXIS_LABEL + layout.legend.height() + MARGIN;
    page.draw(height, "", |surface| {
        for index in 0..layout.panels.len() {
            layout.draw_panel(surface, index, readings);
        }
        layout.draw_axis_labels(surface, page.width, bottom);
        layout.legend.draw(surface, bottom + AXIS_LABEL)
    })
}

/// What a caption must say about how `plot` is drawn.
pub fn notes(plot: &Plot) -> Vec<String> {
    let mut has_zero = false;
    let mut hidden = 0;
    for point in plot.points() {
        let Some(y) = point.y else { continue };
        has_zero |= plot.x.is_log() && point.x == 0.0 || plot.y.is_log() && y == 0.0;
        if !plot.x.shows(point.x) || !plot.y.shows(y) {
            hidden += 1;
        }
    }
    let mut notes = Vec::new();
    if has_zero {
        notes.push("A log scale has no zero, so zeros are drawn in the grey strip.".to_owned());
    }
    if hidden > 0 {
        let hidden = counted(hidden, "point");
        notes.push(format!("The ranges of the axes leave out {hidden}."));
    }
    notes
}

impl Layout<'_> {
    /// Draws one label under all the panels, which end at `bottom`, and one label to their left.
    fn draw_axis_labels(&self, surface: &Surface, page_width: f64, bottom: f64) {
        let (across, _) = self.orient((&self.plot.x, &self.plot.y));
        let label = LABEL.shorten(&across.drawn_label(), page_width - MARGIN);
        let rightmost = page_width - (LABEL.width(&label) + MARGIN) / 2.0;
        let x = ((self.left + self.right) / 2.0).min(rightmost);
        surface.centre(&label, LABEL, (x, bottom + 7.0));

        let lengths = self.upright_label.iter().map(|line| LABEL.width(line));
        let highest = self.top - ABOVE + lengths.fold(0.0, f64::max) / 2.0;
        let y = highest.max((self.top + bottom - TICKS) / 2.0);
        for (index, line) in self.upright_label.iter().enumerate() {
            surface.write_upwards(line, (MARGIN + 5.0 + index as f64 * LABEL_LINE, y));
        }
    }

    fn draw_panel(&self, surface: &Surface, index: usize, readings: &mut Readings) {
        let panel = &self.panels[index];
        let (x, y) = self.corner(index);
        let (width, height) = self.size;
        let is_leftmost = index.is_multiple_of(self.columns);
        let is_lowest = index + self.columns >= self.panels.len();
        let beside = if is_leftmost { x } else { 0.0 };
        let under = if is_lowest { TICKS } else { 0.0 };
        let size = fine_place((width + beside, height + under));
        let area = surface.0.clone().shrink(fine_place((x - beside, y)), size);
        let mut chart = ChartBuilder::on(&area)
            .y_label_area_size(fine(beside))
            .x_label_area_size(fine(under))
            .build_cartesian_2d(self.across.clone(), self.up.clone())
            .expect(IN_MEMORY);
        let coordinates = chart.as_coord_spec().clone();
        let locate = |across: f64, up: f64| {
            let (across, down) = coordinates.translate(&(across, up));
            (coarse(across), coarse(down))
        };
        let whole = Bounds {
            top_left: (x, y),
            bottom_right: (x + width, y + height),
        };
        self.shade_rows(surface, panel, whole, &locate);
        let unbroken = self.draw_zero_strips(surface, whole, &locate);
        chart
            .configure_mesh()
            .bold_line_style(pen(RGBColor(0xe2, 0xe2, 0xe2), 0.5))
            .axis_style(pen(INK, 0.6))
            .set_all_tick_mark_size(fine(2.5))
            .label_style(text_style(TICK, HPos::Center))
            .draw()
            .expect(IN_MEMORY);
        let frame = PanelBounds { whole, unbroken };
        draw_breaks(surface, frame);
        if self.panels.len() > 1 {
            let name = TICK.shorten(&panel[0][0].name, width);
            surface.write(&name, TICK, HPos::Left, (x, y - NAME / 2.0));
        }
        let place = |x: f64, y: f64| {
            let (across, up) = self.orient((x, y));
            locate(across, up)
        };
        if let Some((_, level)) = self.plot.shown_limit() {
            let (across, down) = place(1.0, level);
            if self.plot.is_horizontal() {
                surface.dashes((across, y), (across, y + height));
            } else {
                surface.dashes((x, down), (x + width, down));
            }
        }
        self.draw_series(surface, panel, frame, &place, readings)
    }

    /// Shades every second row of a horizontal plot with several series, so that a reader sees
    /// which name a marker belongs to.
    fn shade_rows(
        &self,
        surface: &Surface,
        panel: &Panel,
        whole: Bounds,
        locate: &dyn Fn(f64, f64) -> Place,
    ) {
        if let ScaleKind::Names(names) = &self.plot.x.kind
            && panel.len() > 1
        {
            for row in (0..names.len()).step_by(2) {
                let (_, top) = locate(1.0, row as f64 - 0.5);
                let (_, bottom) = locate(1.0, row as f64 + 0.5);
                surface.rectangle(
                    (whole.top_left.0, top),
                    (whole.bottom_right.0, bottom),
                    SHADE.filled(),
                );
            }
        }
    }

    /// Shades the strip in which a log scale's zeros stand, and returns what is left of `whole`.
    fn draw_zero_strips(
        &self,
        surface: &Surface,
        whole: Bounds,
        locate: &dyn Fn(f64, f64) -> Place,
    ) -> Bounds {
        let mut rest = whole;
        if let Some(least) = self.up.above_break() {
            rest.bottom_right.1 = (locate(1.0, 0.0).1 + locate(1.0, least).1) / 2.0;
            let top_left = (whole.top_left.0, rest.bottom_right.1);
            surface.rectangle(top_left, whole.bottom_right, SHADE.filled());
        }
        if let Some(least) = self.across.above_break() {
            rest.top_left.0 = (locate(0.0, 1.0).0 + locate(least, 1.0).0) / 2.0;
            let bottom_right = (rest.top_left.0, whole.bottom_right.1);
            surface.rectangle(whole.top_left, bottom_right, SHADE.filled());
        }
        rest
    }

    fn draw_series(
        &self,
        surface: &Surface,
        panel: &Panel,
        frame: PanelBounds,
        place: &dyn Fn(f64, f64) -> Place,
        readings: &mut Readings,
    ) {
        let is_horizontal = self.plot.is_horizontal();
        let is_sparse = is_horizontal
            || panel
                .iter()
                .all(|family| family[0].points.len() <= FEW_POINTS);
        let spacing = self.point_spacing(place);
        // In a horizontal plot each name has a row, and each series has its own lane in that row.
        // Other plots have no lanes, since a point must stand at its true x.
        let mut lane = 0.0;
        let mut bar_width = (0.85 * spacing).min(16.0);
        if is_horizontal {
            lane = (0.8 * spacing / panel.len() as f64).min(7.0);
            bar_width = lane;
        }
        let mut placed_series = Vec::new();
        let mut markers = Vec::new();
        let mut error_bars = Vec::new();
        for (series, style) in styles(panel) {
            let down = lane * (style.index as f64 - (panel.len() - 1) as f64 / 2.0);
            let place = |x, y| {
                let (across, row_middle) = place(x, y);
                (across, row_middle + down)
            };
            let mut points = Vec::new();
            for point in &series.points {
                let placed = self.placed(point, style.geometry, &place);
                if let Some(shown) = placed
                    && shown.is_shown
                {
                    readings
                        .points
                        .push(PointReading::new(self.plot, series, point, shown.at));
                }
                points.push(placed);
            }
            if style.geometry != Geometry::Reference {
                let may_hide = |point: &&mut PlacedPoint| is_sparse || point.is_set_apart;
                let marked = points.iter_mut().flatten().filter(may_hide);
                count_covers(marked, style.index, &mut markers);
            }
            if is_sparse || style.geometry == Geometry::Points {
                style.error_bars(surface, &points, &mut error_bars);
            } else {
                style.band(surface, &points);
            }
            placed_series.push((style, points));
        }
        // The first series ends up on top, beneath only the references.
        placed_series.reverse();
        placed_series.sort_by_key(|(style, _)| style.geometry == Geometry::Reference);
        for (style, points) in &placed_series {
            style.series(surface, points, frame, bar_width);
        }
    }

    /// The least distance along the x axis between neighbouring points of a series, up to 40.
    fn point_spacing(&self, place: &dyn Fn(f64, f64) -> Place) -> f64 {
        let along = |point: &Point| self.orient(place(point.x, 1.0)).0;
        let mut spacing = 40.0_f64;
        for series in &self.plot.series {
            for [point, next] in series.points.array_windows() {
                spacing = spacing.min((along(next) - along(point)).abs());
            }
        }
        spacing
    }

    /// Places `point` on the surface. A bar or a range that runs off the scale is cut at the end.
    fn placed(
        &self,
        point: &Point,
        geometry: Geometry,
        place: &dyn Fn(f64, f64) -> Place,
    ) -> Option<PlacedPoint> {
        let (x_scale, y_scale) = self.orient((&self.across, &self.up));
        let y = point.y.filter(|y| y.is_finite())?;
        let is_bar = geometry == Geometry::Bars;
        let shows_x = self.plot.x.shows(point.x);
        if is_bar && !shows_x || y < 0.0 && self.plot.y.is_log() {
            return None;
        }
        let cut = |y: f64| place(point.x, y_scale.nearest(y));
        let band = point.band.filter(|_| shows_x);
        Some(PlacedPoint {
            at: if is_bar { cut(y) } else { place(point.x, y) },
            band: band.map(|band| [cut(band.low), cut(band.high)]),
            foot: cut(0.0),
            is_shown: shows_x && self.plot.y.shows(y),
            is_set_apart: x_scale.is_set_apart(point.x) || y_scale.is_set_apart(y),
            covered_by: 0,
        })
    }
}

/// Sets `covered_by` of each of `points` to the number of `taken` places that lie on it, up to `most`.
/// Then the places of `points` are taken too.
fn count_covers<'a>(
    points: impl Iterator<Item = &'a mut PlacedPoint>,
    most: usize,
    taken: &mut Vec<Place>,
) {
    let earlier = taken.len();
    for point in points {
        let (x, y) = point.at;
        let covers = |other: &&Place| (other.0 - x).abs() + (other.1 - y).abs() < 1.5;
        point.covered_by = taken[..earlier].iter().filter(covers).count().min(most);
        taken.push(point.at);
    }
}

/// Draws two short strokes across each axis that has a break.
fn draw_breaks(surface: &Surface, PanelBounds { whole, unbroken }: PanelBounds) {
    let (left, foot) = (whole.top_left.0, whole.bottom_right.1);
    let (x, y) = (unbroken.top_left.0, unbroken.bottom_right.1);
    for offset in [-1.2, 1.2] {
        if y < foot {
            let ends = [
                (left - 3.0, y + offset + 1.2),
                (left + 3.0, y + offset - 1.2),
            ];
            surface.path(ends, pen(INK, 0.7));
        }
        if x > left {
            let ends = [
                (x + offset - 1.2, foot + 3.0),
                (x + offset + 1.2, foot - 3.0),
            ];
            surface.path(ends, pen(INK, 0.7));
        }
    }
}
