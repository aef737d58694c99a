//! Where a plot's panels, axes and legend stand, and which series go into each panel.
//!
//! A panel is one frame with two axes. Most plots have a single panel.
//! The axes of a panel are called `across` and `up`. They show x and y, or y and x if the plot is
//! horizontal.

use super::content::{Geometry, Plot, ScaleKind, Series};
use super::legend::Legend;
use super::marks::{MOST_STYLES, SeriesStyle};
use super::scale::{Reach, Scale};
use super::surface::{LABEL, MARGIN, Page};
use crate::render::svg::Place;

/// The height of a single panel, unless the chart is narrow or has a height of its own.
const PANEL_HEIGHT: f64 = 200.0;
/// The room under a panel for its ticks.
pub const TICKS: f64 = 18.0;
/// The room above a panel for its name.
pub const NAME: f64 = 14.0;
/// The room between two rows of panels.
const BETWEEN: f64 = 6.0;
/// How far the vertical axis label may reach above the panels without touching the title.
pub const ABOVE: f64 = 6.0;
/// The room for an axis label of one line.
pub const AXIS_LABEL: f64 = 18.0;
/// The room for each further line of an axis label.
pub const LABEL_LINE: f64 = 12.0;

/// The families in one panel. A family is a series, followed by its reference series.
pub type Panel<'a> = Vec<&'a [Series]>;

pub struct Layout<'a> {
    pub plot: &'a Plot,
    pub panels: Vec<Panel<'a>>,
    pub legend: Legend,
    /// The lines of the label beside the upright axis.
    pub upright_label: Vec<String>,
    /// How many panels stand side by side.
    pub columns: usize,
    pub top: f64,
    pub left: f64,
    pub right: f64,
    /// The width and the height of a panel.
    pub size: Place,
    /// The room between two columns of panels.
    gap: f64,
    pub across: Scale,
    pub up: Scale,
}

impl<'a> Layout<'a> {
    pub fn new(page: &Page, plot: &'a Plot) -> Self {
        let panels = panels(plot);
        let legend = legend(plot, &panels, page.width);
        let (columns, height) = grid(page, plot, &panels, &legend);
        let (xs, ys) = values(plot);
        let mut across = (&plot.x, &xs, Reach::Tight);
        let mut up = (&plot.y, &ys, Reach::Whole);
        let mut tick_spacing = 22.0;
        if plot.is_horizontal() {
            std::mem::swap(&mut across, &mut up);
            tick_spacing = 10.5;
        }
        let (across_axis, across_values, across_reach) = across;
        let (up_axis, up_values, up_reach) = up;
        let mut up = Scale::new(
            up_axis,
            up_values,
            up_reach,
            (height / tick_spacing) as usize,
        );
        up.shorten_labels(page.width / 3.2);

        let mut left = MARGIN + up.widest_label() + 8.0;
        let mut upright_label = Vec::new();
        if !plot.is_horizontal() {
            let room = height * panels.len().div_ceil(columns) as f64 + ABOVE + TICKS;
            upright_label = LABEL.lines(&plot.y.drawn_label(), room);
            left += AXIS_LABEL + (upright_label.len() - 1) as f64 * LABEL_LINE;
        }
        // The last label of a panel may reach past its frame.
        let overhang =
            Scale::new(across_axis, across_values, across_reach, 10).widest_label() / 2.0;
        let right = page.width - overhang.max(MARGIN);
        let gap = (2.0 * overhang - 10.0).max(10.0);
        let width = ((right - left + gap) / columns as f64 - gap).max(20.0);
        Self {
            plot,
            panels,
            legend,
            upright_label,
            columns,
            top: page.top(),
            left,
            right,
            size: (width, height),
            gap,
            across: Scale::horizontal(across_axis, across_values, across_reach, width),
            up,
        }
    }

    /// Converts (x, y) to (across, up). The same call converts back.
    pub fn orient<T>(&self, (x, y): (T, T)) -> (T, T) {
        if self.plot.is_horizontal() {
            (y, x)
        } else {
            (x, y)
        }
    }

    /// The top left of a panel's frame.
    pub fn corner(&self, index: usize) -> Place {
        let name = if self.panels.len() > 1 { NAME } else { 0.0 };
        let row = (index / self.columns) as f64;
        let column = (index % self.columns) as f64;
        (
            self.left + column * (self.size.0 + self.gap),
            self.top + name + row * (name + self.size.1 + BETWEEN),
        )
    }
}

/// Puts all families into one panel, or each family into its own.
fn panels(plot: &Plot) -> Vec<Panel<'_>> {
    let families: Vec<_> = plot.families().collect();
    let has_bars = plot
        .series
        .iter()
        .any(|series| series.geometry == Geometry::Bars);
    let needs_own_panels = plot.apart || has_bars && !plot.is_horizontal();
    if families.len() > MOST_STYLES || needs_own_panels && families.len() > 1 {
        families.into_iter().map(|family| vec![family]).collect()
    } else {
        vec![families]
    }
}

/// The numbers that each axis must hold.
fn values(plot: &Plot) -> (Vec<f64>, Vec<f64>) {
    let mut xs = Vec::new();
    let mut ys = Vec::from_iter(plot.shown_limit().map(|(_, level)| level));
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
        let is_drawn = series.points.iter().any(|point| point.y.is_some());
        if is_drawn && !is_named_above && entries.iter().all(|(name, _)| *name != series.name) {
            entries.push((&series.name, Some(style)));
        }
    }
    entries
        .sort_by_key(|(_, style)| style.is_some_and(|style| style.geometry == Geometry::Reference));
    entries.extend(plot.shown_limit().map(|(name, _)| (name, None)));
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
        let height = (height - around) / rows - name - BETWEEN;
        return (columns, height.max(36.0));
    }
    let height = match &plot.x.kind {
        ScaleKind::Names(names) => {
            let row = 6.0 + 7.0 * panels[0].len() as f64;
            (14.0 + row * names.len() as f64).min((TALLEST / rows).max(60.0))
        }
        _ if panels.len() == 1 => PANEL_HEIGHT.min(page.width / 2.0),
        _ => (TALLEST / rows - NAME).clamp(48.0, (240.0 / rows).max(66.0)),
    };
    (columns, height)
}

/// Each series of `panel`, with the style in which it is drawn.
pub fn styles<'a>(panel: &[&'a [Series]]) -> Vec<(&'a Series, SeriesStyle)> {
    let mut styles = Vec::new();
    for (index, &family) in panel.iter().enumerate() {
        for series in family {
            let style = SeriesStyle {
                index,
                geometry: series.geometry,
                is_alone: panel.len() == 1,
            };
            styles.push((series, style));
        }
    }
    styles
}
