//! Lays out a plot's panels and axes, and places its series in them.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::legend::Legend;
use super::marks::{self, FEW_POINTS, MOST_STYLES, Placed, SeriesStyle};
use super::scale::{Reach, Scale};
use super::surface::{self, Drawing, Drawn, INK, LABEL, MARGIN, Place, Surface, TICK, TOP, WIDTH};
use super::surface::{at, coarse, fine, pen};
use super::{Geometry, Plot, Point, ScaleKind, Series};

/// The room under a panel for its ticks, and above it for its name.
const TICKS: f64 = 18.0;
const NAME: f64 = 14.0;
/// The room for an axis label.
const AXIS_LABEL: f64 = 18.0;

pub fn draw(title: &str, plot: &Plot) -> Drawing {
    let layout = Layout::new(plot);
    let legend = layout.legend();
    let bottom = layout.corner(layout.panels.len() - 1).1 + layout.size.1 + TICKS;
    let height = bottom + AXIS_LABEL + legend.height() + MARGIN;
    surface::drawing(title, height, "", |surface| {
        (0..layout.panels.len()).try_for_each(|index| layout.draw_panel(surface, index))?;
        let (across, up) = layout.turn((&plot.x, &plot.y));
        let middle = (layout.left + layout.right) / 2.0;
        let label = LABEL.shorten(&across.drawn_label(), 2.0 * (WIDTH - middle));
        surface::write(surface, &label, LABEL, HPos::Center, (middle, bottom + 7.0))?;
        if !layout.is_on_its_side {
            let middle = (TOP + bottom - TICKS) / 2.0;
            let label = LABEL.shorten(&up.drawn_label(), 2.0 * middle);
            surface::write_upwards(surface, &label, (MARGIN + 5.0, middle))?;
        }
        legend.draw(surface, bottom + AXIS_LABEL)
    })
}

struct Layout<'a> {
    plot: &'a Plot,
    /// Each panel's families: a series, then the references to it.
    panels: Vec<Vec<&'a [Series]>>,
    is_on_its_side: bool,
    /// Panels side by side.
    columns: usize,
    left: f64,
    right: f64,
    /// The size of a panel, and the gap beside it.
    size: Place,
    gap: f64,
    across: Scale,
    up: Scale,
}

impl<'a> Layout<'a> {
    fn new(plot: &'a Plot) -> Self {
        let families: Vec<_> = plot
            .series
            .chunk_by(|_, next| next.geometry == Geometry::Reference)
            .collect();
        let panels = match families.len() > MOST_STYLES || plot.apart && families.len() > 1 {
            true => families.into_iter().map(|family| vec![family]).collect(),
            false => vec![families],
        };
        let is_on_its_side = matches!(plot.x.kind, ScaleKind::Names(_));
        let (columns, height) = grid(plot, &panels);

        let xs: Vec<f64> = plot.points().map(|point| point.x).collect();
        let ends = plot
            .points()
            .filter_map(|point| point.band)
            .flat_map(|band| [band.low, band.high]);
        let limit = plot.limit.as_ref().map(|(_, level)| *level);
        let ys: Vec<f64> = plot
            .points()
            .filter_map(|point| point.y)
            .chain(ends)
            .chain(limit)
            .collect();
        let (x, y) = (
            (&plot.x.kind, &xs, Reach::Tight),
            (&plot.y.kind, &ys, Reach::Whole),
        );
        let (across, up, spacing) = if is_on_its_side {
            (y, x, 10.5)
        } else {
            (x, y, 22.0)
        };
        let up = Scale::new(up.0, up.1, up.2, (height / spacing) as usize);

        let label = if is_on_its_side { 0.0 } else { AXIS_LABEL };
        let left = MARGIN + label + up.widest_label() + 8.0;
        // The last label of a panel may reach past its frame.
        let overhang = Scale::new(across.0, across.1, across.2, 10).widest_label() / 2.0;
        let (right, gap) = (
            WIDTH - overhang.max(MARGIN),
            (2.0 * overhang - 10.0).max(10.0),
        );
        let width = (right - left + gap) / columns as f64 - gap;
        let across = Scale::across(across.0, across.1, across.2, width);
        let size = (width, height);
        Self {
            plot,
            panels,
            is_on_its_side,
            columns,
            left,
            right,
            size,
            gap,
            across,
            up,
        }
    }

    /// Turns (x, y) into (across, up).
    fn turn<T>(&self, (x, y): (T, T)) -> (T, T) {
        if self.is_on_its_side { (y, x) } else { (x, y) }
    }

    /// The top left of a panel's frame.
    fn corner(&self, index: usize) -> Place {
        let name = if self.panels.len() > 1 { NAME } else { 0.0 };
        let (row, column) = ((index / self.columns) as f64, (index % self.columns) as f64);
        (
            self.left + column * (self.size.0 + self.gap),
            TOP + name + row * (name + self.size.1 + 6.0),
        )
    }

    fn legend(&self) -> Legend {
        let mut entries: Vec<(&str, Option<SeriesStyle>)> = Vec::new();
        for (series, style) in self.panels.iter().flat_map(|panel| styles(panel)) {
            let is_named_above = self.panels.len() > 1 && style.geometry != Geometry::Reference;
            if !is_named_above && entries.iter().all(|(name, _)| *name != series.name) {
                entries.push((&series.name, Some(style)));
            }
        }
        entries.sort_by_key(|(_, style)| {
            style.is_some_and(|style| style.geometry == Geometry::Reference)
        });
        entries.extend(
            self.plot
                .limit
                .iter()
                .map(|(name, _)| (name.as_str(), None)),
        );
        Legend::new(entries)
    }

    fn draw_panel(&self, surface: &Surface, index: usize) -> Drawn {
        let (panel, (x, y), (width, height)) = (&self.panels[index], self.corner(index), self.size);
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
        if let (ScaleKind::Names(names), 2..) = (&self.plot.x.kind, panel.len()) {
            // Every other name is shaded, which shows whose row a marker is in.
            for row in (0..names.len()).step_by(2).map(|row| row as f64) {
                let [top, foot] =
                    [row - 0.5, row + 0.5].map(|up| chart.backend_coord(&(1.0, up)).1);
                let corners = [(fine(x), top), (fine(x + width), foot)];
                surface.draw(&Rectangle::new(
                    corners,
                    RGBColor(0xf2, 0xf2, 0xf2).filled(),
                ))?;
            }
        }
        (chart.configure_mesh())
            .bold_line_style(pen(RGBColor(0xe2, 0xe2, 0xe2), 0.5))
            .axis_style(pen(INK, 0.6))
            .set_all_tick_mark_size(fine(2.5))
            .label_style(surface::text_style(TICK))
            .draw()?;
        if self.panels.len() > 1 {
            let name = TICK.shorten(&panel[0][0].name, width);
            surface::write(surface, &name, TICK, HPos::Left, (x, y - NAME / 2.0))?;
        }
        let place = |x: f64, y: f64| {
            let (across, down) = chart.backend_coord(&self.turn((x, y)));
            (coarse(across), coarse(down))
        };
        if let Some((_, level)) = self.plot.limit {
            let (across, down) = place(1.0, level);
            match self.is_on_its_side {
                true => marks::dashes(surface, (across, y), (across, y + height))?,
                false => marks::dashes(surface, (x, down), (x + width, down))?,
            }
        }
        self.draw_series(surface, panel, place)
    }

    fn draw_series(
        &self,
        surface: &Surface,
        panel: &[&[Series]],
        place: impl Fn(f64, f64) -> Place,
    ) -> Drawn {
        let (x_scale, y_scale) = self.turn((&self.across, &self.up));
        let is_sparse =
            self.is_on_its_side || panel.iter().all(|f| f[0].points.len() <= FEW_POINTS);
        let has_bars = panel
            .iter()
            .any(|family| family[0].geometry == Geometry::Bars);
        // Where points are few, each series stands a little aside, so that none hides another.
        let along = |point: &Point| self.turn(place(point.x, 1.0)).0;
        let neighbours = self
            .plot
            .series
            .iter()
            .flat_map(|series| series.points.windows(2));
        let gaps = neighbours.map(|pair| (along(&pair[1]) - along(&pair[0])).abs());
        let lane = gaps.fold(40.0, f64::min) / panel.len() as f64;
        let lane = match (has_bars, self.is_on_its_side) {
            (true, _) => (0.8 * lane).min(14.0),
            (false, true) => (0.8 * lane).min(7.0),
            (false, false) => {
                if is_sparse {
                    (0.35 * lane).min(4.0).min(24.0 / panel.len() as f64)
                } else {
                    0.0
                }
            }
        };
        let placed = |(series, style): (&Series, SeriesStyle)| {
            let aside = lane * (style.index as f64 - (panel.len() - 1) as f64 / 2.0);
            let (right, down) = self.turn((aside, 0.0));
            let points = series.points.iter().map(|point| {
                let at = |y: f64| (place(point.x, y).0 + right, place(point.x, y).1 + down);
                let y = point
                    .y
                    .filter(|y| y_scale.can_place(*y) && x_scale.can_place(point.x))?;
                let band = point.band.map(|band| [at(band.low), at(band.high)]);
                Some(Placed {
                    at: at(y),
                    band,
                    foot: at(0.0),
                })
            });
            (style, points.collect::<Vec<_>>())
        };
        let mut all: Vec<_> = styles(panel).map(placed).collect();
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
            .try_for_each(|(style, points)| style.series(surface, points, lane))
    }
}

/// How many panels stand side by side, and the height of each.
fn grid(plot: &Plot, panels: &[Vec<&[Series]>]) -> (usize, f64) {
    const TALLEST: f64 = 560.0;
    let columns = match panels.len() {
        ..=6 => 1,
        7..=12 => 3,
        _ => 4,
    };
    let room = TALLEST / panels.len().div_ceil(columns) as f64;
    let height = match &plot.x.kind {
        ScaleKind::Names(names) => {
            let row = 6.0 + 7.0 * panels[0].len() as f64;
            (14.0 + row * names.len() as f64).min(room.max(60.0))
        }
        _ if panels.len() == 1 => plot.height,
        _ => (room - NAME).clamp(48.0, 66.0),
    };
    (columns, height)
}

fn styles<'a>(panel: &[&'a [Series]]) -> impl Iterator<Item = (&'a Series, SeriesStyle)> {
    let is_alone = panel.len() == 1;
    panel.iter().enumerate().flat_map(move |(index, family)| {
        family.iter().map(move |series| {
            (
                series,
                SeriesStyle {
                    index,
                    geometry: series.geometry,
                    is_alone,
                },
            )
        })
    })
}
