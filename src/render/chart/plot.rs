//! Lays out a plot's panels and axes, and places its series in them.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::clip::{Bounds, Frame};
use super::content::{Geometry, Plot, Point, ScaleKind, Series};
use super::legend::Legend;
use super::marks::{self, FEW_POINTS, MOST_STYLES, Placed, SeriesStyle};
use super::scale::{Reach, Scale};
use super::surface::{self, Drawing, Drawn, INK, LABEL, MARGIN, Page, Place, Surface, TICK};
use super::surface::{at, coarse, fine, pen};
use crate::render::number::counted;

/// The room under a panel for its ticks, above it for its name, and between two.
const TICKS: f64 = 18.0;
const NAME: f64 = 14.0;
const BETWEEN: f64 = 6.0;
/// The room for an axis label, and for each further line of one.
const AXIS_LABEL: f64 = 18.0;
const LABEL_LINE: f64 = 12.0;
const SHADE: RGBColor = RGBColor(0xf2, 0xf2, 0xf2);

/// A panel's families: each a series, then the references to it.
type Panel<'a> = Vec<&'a [Series]>;

pub fn draw(page: &Page, plot: &Plot) -> Drawing {
    let layout = Layout::new(page, plot);
    let bottom = layout.corner(layout.panels.len() - 1).1 + layout.size.1 + TICKS;
    let height = bottom + AXIS_LABEL + layout.legend.height() + MARGIN;
    page.draw(height, "", |surface| {
        (0..layout.panels.len()).try_for_each(|index| layout.draw_panel(surface, index))?;
        let (across, _) = layout.turn((&plot.x, &plot.y));
        let label = LABEL.shorten(&across.drawn_label(), page.width - MARGIN);
        let middle = (layout.left + layout.right) / 2.0;
        let middle = middle.min(page.width - (LABEL.width(&label) + MARGIN) / 2.0);
        surface::write(surface, &label, LABEL, HPos::Center, (middle, bottom + 7.0))?;
        for (index, line) in layout.upright_label.iter().enumerate() {
            let middle = (layout.top + bottom - TICKS) / 2.0;
            let place = (MARGIN + 5.0 + index as f64 * LABEL_LINE, middle);
            surface::write_upwards(surface, line.trim_end(), place)?;
        }
        layout.legend.draw(surface, bottom + AXIS_LABEL)
    })
}

/// What a caption must say about how `plot` is drawn.
pub fn notes(plot: &Plot) -> Vec<String> {
    let points = plot.points().filter_map(|point| Some((point.x, point.y?)));
    let is_zero = |&(x, y): &(f64, f64)| plot.x.is_log() && x == 0.0 || plot.y.is_log() && y == 0.0;
    let is_hidden = |&(x, y): &(f64, f64)| !plot.x.shows(x) || !plot.y.shows(y);
    let mut notes = Vec::new();
    if points.clone().any(|point| is_zero(&point)) {
        notes.push("A log scale has no zero, so zeros stand apart in the grey strip.".to_owned());
    }
    match points.filter(is_hidden).count() as u64 {
        0 => {}
        hidden => notes.push(format!(
            "The ranges of the axes leave out {}.",
            counted(hidden, "point")
        )),
    }
    notes
}

struct Layout<'a> {
    plot: &'a Plot,
    panels: Vec<Panel<'a>>,
    legend: Legend,
    /// The lines of the label beside the upright axis.
    upright_label: Vec<String>,
    is_on_its_side: bool,
    /// Panels side by side.
    columns: usize,
    top: f64,
    left: f64,
    right: f64,
    /// The size of a panel, and the gap beside it.
    size: Place,
    gap: f64,
    across: Scale,
    up: Scale,
}

impl<'a> Layout<'a> {
    fn new(page: &Page, plot: &'a Plot) -> Self {
        let is_on_its_side = matches!(plot.x.kind, ScaleKind::Names(_));
        let panels = panels(plot, is_on_its_side);
        let legend = legend(plot, &panels, page.width);
        let (columns, height) = grid(page, plot, &panels, &legend);
        let (xs, ys) = values(plot);
        let (x, y) = ((&plot.x, &xs, Reach::Tight), (&plot.y, &ys, Reach::Whole));
        let (across, up, spacing) = if is_on_its_side {
            (y, x, 10.5)
        } else {
            (x, y, 22.0)
        };
        let mut up = Scale::new(up.0, up.1, up.2, (height / spacing) as usize);
        up.shorten_labels(page.width / 3.2);

        let mut left = MARGIN + up.widest_label() + 8.0;
        let mut upright_label = Vec::new();
        if !is_on_its_side {
            let room = height * panels.len().div_ceil(columns) as f64 + 2.0 * page.top() - 4.0;
            upright_label =
                LABEL.wrap(&LABEL.shorten(&plot.y.drawn_label(), 2.5 * room), room, 0.0);
            left += AXIS_LABEL + (upright_label.len() - 1) as f64 * LABEL_LINE;
        }
        // The last label of a panel may reach past its frame.
        let overhang = Scale::new(across.0, across.1, across.2, 10).widest_label() / 2.0;
        let right = page.width - overhang.max(MARGIN);
        let gap = (2.0 * overhang - 10.0).max(10.0);
        let width = ((right - left + gap) / columns as f64 - gap).max(20.0);
        Self {
            plot,
            panels,
            legend,
            upright_label,
            is_on_its_side,
            columns,
            top: page.top(),
            left,
            right,
            size: (width, height),
            gap,
            across: Scale::across(across.0, across.1, across.2, width),
            up,
        }
    }

    /// Turns (x, y) into (across, up), and back.
    fn turn<T>(&self, (x, y): (T, T)) -> (T, T) {
        if self.is_on_its_side { (y, x) } else { (x, y) }
    }

    /// The top left of a panel's frame.
    fn corner(&self, index: usize) -> Place {
        let name = if self.panels.len() > 1 { NAME } else { 0.0 };
        let (row, column) = ((index / self.columns) as f64, (index % self.columns) as f64);
        (
            self.left + column * (self.size.0 + self.gap),
            self.top + name + row * (name + self.size.1 + BETWEEN),
        )
    }

    fn draw_panel(&self, surface: &Surface, index: usize) -> Drawn {
        let panel = &self.panels[index];
        let (x, y) = self.corner(index);
        let (width, height) = self.size;
        let beside = if index.is_multiple_of(self.columns) {
            x
        } else {
            0.0
        };
        let under = if index + self.columns >= self.panels.len() {
            TICKS
        } else {
            0.0
        };
        let area = surface
            .clone()
            .shrink(at((x - beside, y)), at((width + beside, height + under)));
        let mut chart = ChartBuilder::on(&area)
            .y_label_area_size(fine(beside))
            .x_label_area_size(fine(under))
            .build_cartesian_2d(self.across.clone(), self.up.clone())?;
        let coordinates = chart.as_coord_spec().clone();
        let locate = |across: f64, up: f64| {
            let (across, down) = coordinates.translate(&(across, up));
            (coarse(across), coarse(down))
        };
        let whole = Bounds {
            top_left: (x, y),
            bottom_right: (x + width, y + height),
        };
        if let (ScaleKind::Names(names), 2..) = (&self.plot.x.kind, panel.len()) {
            // Every other name is shaded, which shows whose row a marker is in.
            for row in (0..names.len()).step_by(2).map(|row| row as f64) {
                let [top, foot] = [row - 0.5, row + 0.5].map(|up| locate(1.0, up).1);
                shade(surface, (x, top), (x + width, foot))?;
            }
        }
        let unbroken = self.draw_zero_strips(surface, whole, locate)?;
        (chart.configure_mesh())
            .bold_line_style(pen(RGBColor(0xe2, 0xe2, 0xe2), 0.5))
            .axis_style(pen(INK, 0.6))
            .set_all_tick_mark_size(fine(2.5))
            .label_style(surface::text_style(TICK))
            .draw()?;
        let frame = Frame { whole, unbroken };
        draw_breaks(surface, frame)?;
        if self.panels.len() > 1 {
            let name = TICK.shorten(&panel[0][0].name, width);
            surface::write(surface, &name, TICK, HPos::Left, (x, y - NAME / 2.0))?;
        }
        let place = |x: f64, y: f64| {
            let (across, up) = self.turn((x, y));
            locate(across, up)
        };
        if let Some((_, level)) = limit(self.plot) {
            let (across, down) = place(1.0, level);
            if self.is_on_its_side {
                marks::dashes(surface, (across, y), (across, y + height))?;
            } else {
                marks::dashes(surface, (x, down), (x + width, down))?;
            }
        }
        self.draw_series(surface, panel, frame, place)
    }

    /// Shades the strip in which a log scale's zeros stand, and returns what is left of `whole`.
    fn draw_zero_strips(
        &self,
        surface: &Surface,
        whole: Bounds,
        locate: impl Fn(f64, f64) -> Place,
    ) -> Result<Bounds, DrawingAreaErrorKind<std::io::Error>> {
        let mut rest = whole;
        if let Some(least) = self.up.above_break() {
            rest.bottom_right.1 = (locate(1.0, 0.0).1 + locate(1.0, least).1) / 2.0;
            shade(
                surface,
                (whole.top_left.0, rest.bottom_right.1),
                whole.bottom_right,
            )?;
        }
        if let Some(least) = self.across.above_break() {
            rest.top_left.0 = (locate(0.0, 1.0).0 + locate(least, 1.0).0) / 2.0;
            shade(
                surface,
                whole.top_left,
                (rest.top_left.0, whole.bottom_right.1),
            )?;
        }
        Ok(rest)
    }

    fn draw_series(
        &self,
        surface: &Surface,
        panel: &Panel,
        frame: Frame,
        place: impl Fn(f64, f64) -> Place,
    ) -> Drawn {
        let is_sparse =
            self.is_on_its_side || panel.iter().all(|f| f[0].points.len() <= FEW_POINTS);
        let along = |point: &Point| self.turn(place(point.x, 1.0)).0;
        let neighbours = self
            .plot
            .series
            .iter()
            .flat_map(|series| series.points.windows(2));
        let gaps = neighbours.map(|pair| (along(&pair[1]) - along(&pair[0])).abs());
        let pitch = gaps.fold(40.0, f64::min);
        // Names have rows, in which each series has a lane. A number has one true place.
        let lane = if self.is_on_its_side {
            (0.8 * pitch / panel.len() as f64).min(7.0)
        } else {
            0.0
        };
        let bar_width = if self.is_on_its_side {
            lane
        } else {
            (0.85 * pitch).min(16.0)
        };
        let mut all: Vec<(SeriesStyle, Vec<Option<Placed>>)> = Vec::new();
        let mut taken: Vec<Place> = Vec::new();
        for (series, style) in styles(panel) {
            let down = lane * (style.index as f64 - (panel.len() - 1) as f64 / 2.0);
            let place = |x, y| (place(x, y).0, place(x, y).1 + down);
            let mut points = Vec::from_iter(
                series
                    .points
                    .iter()
                    .map(|point| self.placed(point, style.geometry, place)),
            );
            if style.geometry != Geometry::Reference {
                let mut places = Vec::new();
                for point in points
                    .iter_mut()
                    .flatten()
                    .filter(|point| is_sparse || point.is_set_apart)
                {
                    let covers = |other: &&Place| {
                        (other.0 - point.at.0).abs() + (other.1 - point.at.1).abs() < 1.5
                    };
                    point.covered_by = taken.iter().filter(covers).count().min(style.index);
                    places.push(point.at);
                }
                taken.extend(places);
            }
            all.push((style, points));
        }
        // The first series ends up on top, beneath only the references.
        all.sort_by_key(|(style, _)| {
            (
                style.geometry == Geometry::Reference,
                MOST_STYLES - style.index,
            )
        });
        for (style, points) in &all {
            style.ranges(
                surface,
                points,
                !is_sparse && style.geometry != Geometry::Points,
            )?;
        }
        all.iter()
            .try_for_each(|(style, points)| style.series(surface, points, frame, bar_width))
    }

    /// A bar or a range that runs off the scale is cut there.
    fn placed(
        &self,
        point: &Point,
        geometry: Geometry,
        place: impl Fn(f64, f64) -> Place,
    ) -> Option<Placed> {
        let (x_scale, y_scale) = self.turn((&self.across, &self.up));
        let y = point
            .y
            .filter(|y| y.is_finite() && (*y >= 0.0 || !self.plot.y.is_log()))?;
        let has_column = self.plot.x.shows(point.x);
        if geometry == Geometry::Bars && !has_column {
            return None;
        }
        let cut = |y: f64| place(point.x, y_scale.nearest(y));
        Some(Placed {
            at: if geometry == Geometry::Bars {
                cut(y)
            } else {
                place(point.x, y)
            },
            band: point
                .band
                .filter(|_| has_column)
                .map(|band| [cut(band.low), cut(band.high)]),
            foot: cut(0.0),
            is_shown: has_column && self.plot.y.shows(y),
            is_set_apart: x_scale.is_set_apart(point.x) || y_scale.is_set_apart(y),
            covered_by: 0,
        })
    }
}

fn shade(surface: &Surface, from: Place, to: Place) -> Drawn {
    surface.draw(&Rectangle::new([at(from), at(to)], SHADE.filled()))
}

/// Two strokes across an axis, wherever it is broken.
fn draw_breaks(surface: &Surface, Frame { whole, unbroken }: Frame) -> Drawn {
    let (left, foot) = (whole.top_left.0, whole.bottom_right.1);
    let (x, y) = (unbroken.top_left.0, unbroken.bottom_right.1);
    for aside in [-1.2, 1.2] {
        if y < foot {
            let ends = [(left - 3.0, y + aside + 1.2), (left + 3.0, y + aside - 1.2)];
            surface::stroke(surface, ends, pen(INK, 0.7))?;
        }
        if x > left {
            let ends = [(x + aside - 1.2, foot + 3.0), (x + aside + 1.2, foot - 3.0)];
            surface::stroke(surface, ends, pen(INK, 0.7))?;
        }
    }
    Ok(())
}

fn panels(plot: &Plot, is_on_its_side: bool) -> Vec<Panel<'_>> {
    let families: Vec<_> = plot.families().collect();
    let has_bars = families
        .iter()
        .any(|family| family[0].geometry == Geometry::Bars);
    let would_hide = plot.apart || has_bars && !is_on_its_side;
    if families.len() > MOST_STYLES || would_hide && families.len() > 1 {
        families.into_iter().map(|family| vec![family]).collect()
    } else {
        vec![families]
    }
}

/// The plot's limit, if the axis shows it.
fn limit(plot: &Plot) -> Option<(&str, f64)> {
    let (name, level) = plot.limit.as_ref()?;
    plot.y.shows(*level).then_some((name, *level))
}

/// The numbers that each axis must hold.
fn values(plot: &Plot) -> (Vec<f64>, Vec<f64>) {
    let (mut xs, mut ys) = (
        Vec::new(),
        Vec::from_iter(limit(plot).map(|(_, level)| level)),
    );
    for series in &plot.series {
        for point in series.points.iter().filter(|point| plot.x.shows(point.x)) {
            xs.push(point.x);
            ys.extend(point.y);
            ys.extend(point.band.iter().flat_map(|band| [band.low, band.high]));
        }
        if series.geometry == Geometry::Bars && !plot.y.is_log() {
            ys.push(0.0);
        }
    }
    (xs, ys)
}

fn legend(plot: &Plot, panels: &[Panel], page_width: f64) -> Legend {
    let mut entries: Vec<(&str, Option<SeriesStyle>)> = Vec::new();
    for (series, style) in panels.iter().flat_map(|panel| styles(panel)) {
        let is_named_above = panels.len() > 1 && style.geometry != Geometry::Reference;
        if !is_named_above && entries.iter().all(|(name, _)| *name != series.name) {
            entries.push((&series.name, Some(style)));
        }
    }
    entries
        .sort_by_key(|(_, style)| style.is_some_and(|style| style.geometry == Geometry::Reference));
    entries.extend(limit(plot).map(|(name, _)| (name, None)));
    Legend::new(entries, page_width)
}

/// How many panels stand side by side, and the height of each.
fn grid(page: &Page, plot: &Plot, panels: &[Panel], legend: &Legend) -> (usize, f64) {
    const TALLEST: f64 = 560.0;
    const NARROWEST: f64 = 115.0;
    let columns = match panels.len() {
        ..=6 => 1,
        7..=12 => 3,
        _ => 4,
    };
    let columns = columns.min((page.width / NARROWEST) as usize).max(1);
    let rows = panels.len().div_ceil(columns) as f64;
    if let Some(height) = page.height {
        let name = if panels.len() > 1 { NAME } else { 0.0 };
        let around = page.top() + TICKS + AXIS_LABEL + legend.height() + MARGIN - BETWEEN;
        return (
            columns,
            ((height - around) / rows - name - BETWEEN).max(36.0),
        );
    }
    let height = match &plot.x.kind {
        ScaleKind::Names(names) => {
            let row = 6.0 + 7.0 * panels[0].len() as f64;
            (14.0 + row * names.len() as f64).min((TALLEST / rows).max(60.0))
        }
        _ if panels.len() == 1 => plot.height.min(page.width / 2.0),
        _ => (TALLEST / rows - NAME).clamp(48.0, (240.0 / rows).max(66.0)),
    };
    (columns, height)
}

fn styles<'a>(panel: &[&'a [Series]]) -> impl Iterator<Item = (&'a Series, SeriesStyle)> {
    let is_alone = panel.len() == 1;
    panel.iter().enumerate().flat_map(move |(index, family)| {
        family.iter().map(move |series| {
            let geometry = series.geometry;
            (
                series,
                SeriesStyle {
                    index,
                    geometry,
                    is_alone,
                },
            )
        })
    })
}
