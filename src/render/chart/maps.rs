//! Heat maps side by side, above the key to their colours.
//!
//! Every cell is drawn at its true size. So a colour covers the same share of a map as of the data.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::content::{HeatMap, HeatMaps};
use super::readings::MapReading;
use super::scale::{Reach, Scale};
use super::surface::{INK, LABEL, MARGIN, Page, Surface, TICK, pen};
use crate::render::colour::Colour;
use crate::render::font::Font;
use crate::render::svg::{self, Drawing, Place};

/// The number of shades. All cells of one shade are a single path, which keeps the file small.
const SHADES: usize = 48;
const PALE: Colour = Colour(0xececec);
const SMALL: Font = Font::regular(7.5);
/// The room above a map for its title.
const TITLE: f64 = 25.0;
/// The room beside a map for the numbers of its rows.
const BESIDE: f64 = 24.0;
/// The room under a map for the numbers of its columns.
const UNDER: f64 = 14.0;
/// The height of the whole key.
const KEY_HEIGHT: f64 = 57.0;
/// The height of the key's bar of colours.
const BAR_HEIGHT: f64 = 9.0;
/// The width of a swatch, which is the key's sample of a single colour.
const SWATCH: f64 = 44.0;
/// The room between the last swatch and the bar.
const GAP: f64 = 14.0;
/// A cell that is narrower than this is easy to miss.
const TINY: f64 = 3.0;
/// The radius of the ring around a tiny cell.
const RING: f64 = 3.5;
/// More rings than this would look like a coloured area.
const MOST_RINGS: usize = 25;
const RING_COLOUR: RGBColor = RGBColor(0xd5, 0x5e, 0x00);

pub fn draw(page: &Page, maps: &HeatMaps) -> Drawing {
    let (frames, bottom) = frames(page, maps);
    let key = ColourKey::new(page, maps);
    let mut cells = String::new();
    for frame in &frames {
        cells += &frame.paint(&key);
    }
    page.draw(bottom + KEY_HEIGHT + MARGIN, &cells, |surface| {
        for frame in &frames {
            frame.label(surface);
            frame.ring(surface);
        }
        let middle = page.width / 2.0;
        let note = "Rows run down and columns across.";
        surface.centre(note, SMALL, (middle, bottom + 5.0));
        key.draw(surface, bottom + 16.0 + BAR_HEIGHT);
        let label = LABEL.shorten(&maps.axis.drawn_label(), page.width - MARGIN);
        surface.centre(&label, LABEL, (middle, bottom + KEY_HEIGHT - 8.0))
    })
}

/// What a caption must say about how `maps` are drawn.
pub fn notes(page: &Page, maps: &HeatMaps) -> Vec<String> {
    let mut notes = Vec::new();
    if frames(page, maps).0.iter().any(MapFrame::has_rings) {
        notes
            .push("Where only a few tiny squares stand out, each has a ring around it.".to_owned());
    }
    if maps.maps.iter().any(|map| map.block > 1) {
        notes.push(
            "On a very large board, a cell is a block of squares, and shows their mean.".to_owned(),
        );
    }
    let mut cells = maps.maps.iter().flat_map(HeatMap::cells);
    if cells.any(|(.., value)| Some(value) != maps.background && !maps.axis.shows(value)) {
        notes.push("Values beyond the range of the scale have the colour of its end.".to_owned());
    }
    notes
}

/// Each map's values, with its place.
pub fn readings(page: &Page, maps: &HeatMaps) -> Vec<MapReading> {
    let (frames, _) = frames(page, maps);
    frames
        .iter()
        .map(|frame| MapReading::new(frame.map, &maps.axis, frame.corner, frame.size))
        .collect()
}

fn colour(shade: usize) -> Colour {
    match shade {
        0 => PALE,
        _ => Colour::graded((SHADES - shade) as f64 / (SHADES - 1) as f64),
    }
}

/// What the colours mean: swatches for single values, and then a bar for a range of them.
struct ColourKey<'a> {
    maps: &'a HeatMaps,
    scale: Scale,
    swatches: Vec<f64>,
    left: f64,
    /// This is 0 if there is no bar.
    bar_width: f64,
}

impl<'a> ColourKey<'a> {
    fn new(page: &Page, maps: &'a HeatMaps) -> Self {
        let cells = maps.maps.iter().flat_map(HeatMap::cells);
        let mut values = Vec::from_iter(cells.map(|(.., value)| value));
        let mut swatches = Vec::from_iter(
            maps.background
                .filter(|background| values.contains(background)),
        );
        values.retain(|value| Some(*value) != maps.background);
        let mut bar_width = (page.width - 60.0 - (SWATCH + GAP) * swatches.len() as f64).min(300.0);
        if values.iter().all(|value| *value == values[0]) {
            swatches.extend(values.first());
            bar_width = 0.0;
        }
        Self {
            maps,
            scale: Scale::horizontal(&maps.axis, &values, Reach::Round, bar_width.max(SWATCH)),
            left: (page.width - bar_width - SWATCH * swatches.len() as f64) / 2.0,
            swatches,
            bar_width,
        }
    }

    /// The shade of `value`. Shade 0 is the background, and shades grow darker from 1 on.
    fn shade(&self, value: f64) -> usize {
        if Some(value) == self.maps.background {
            0
        } else if self.bar_width == 0.0 {
            SHADES
        } else {
            self.shade_at(self.scale.fraction(self.scale.nearest(value)))
        }
    }

    /// The shade at `fraction` of the way along the bar.
    ///
    /// High values are dark. But if the background value is above 0, low values are dark.
    fn shade_at(&self, fraction: f64) -> usize {
        let step = ((fraction * SHADES as f64) as usize).min(SHADES - 1);
        if self
            .maps
            .background
            .is_some_and(|background| background > 0.0)
        {
            SHADES - step
        } else {
            step + 1
        }
    }

    /// Draws the colours above the line `top`, and their labels below it.
    fn draw(&self, surface: &Surface, top: f64) {
        let paint = |left: f64, right: f64, shade: usize| {
            let fill = colour(shade).for_plotters().filled();
            surface.rectangle((left, top - BAR_HEIGHT), (right, top), fill);
        };
        let mut labels = Vec::new();
        for (index, &value) in self.swatches.iter().enumerate() {
            let x = self.left + (index as f64 + 0.5) * SWATCH;
            paint(x - BAR_HEIGHT, x + BAR_HEIGHT, self.shade(value));
            labels.push((x, self.maps.axis.text(Some(value), 3)));
        }
        let bar_left = self.left + (SWATCH + GAP) * self.swatches.len() as f64;
        // Each shade runs on under the later ones, so that no seams show.
        for step in 0..SHADES {
            let left = bar_left + self.bar_width * step as f64 / SHADES as f64;
            let shade = self.shade_at((step as f64 + 0.5) / SHADES as f64);
            paint(left, bar_left + self.bar_width, shade);
        }
        if self.bar_width > 0.0 {
            for (value, label) in &self.scale.ticks {
                let x = bar_left + self.bar_width * self.scale.fraction(*value);
                let has_room = labels.last().is_none_or(|(previous_x, previous)| {
                    x - previous_x > (TICK.width(previous) + TICK.width(label)) / 2.0
                });
                if has_room {
                    labels.push((x, label.clone()));
                }
            }
        }
        for (x, label) in labels {
            surface.path([(x, top), (x, top + 2.5)], pen(INK, 0.6));
            surface.centre(&label, TICK, (x, top + 9.0));
        }
    }
}

/// A map, and where it stands on the page.
struct MapFrame<'a> {
    map: &'a HeatMap,
    /// The top left corner of the grid.
    corner: Place,
    /// The width and the height of one cell.
    cell: Place,
    /// The width and the height of the grid.
    size: Place,
    /// The width that the title may take.
    room: f64,
}

/// A frame for each map, and how far down they reach.
fn frames<'a>(page: &Page, maps: &'a HeatMaps) -> (Vec<MapFrame<'a>>, f64) {
    /// A thinner board is stretched to this.
    const THINNEST: f64 = 12.0;
    let narrowest = if page.is_for_phone { 140.0 } else { 70.0 };
    let most_across = ((page.width / narrowest) as usize).min(maps.maps.len());
    let across = maps.across.min(most_across).max(1);
    let column_width = (page.width - 2.0 * MARGIN) / across as f64;
    let room = match page.height {
        Some(height) => height - page.top() - KEY_HEIGHT - MARGIN,
        None if page.is_for_phone => f64::INFINITY,
        None => 560.0,
    };
    let map_rows = maps.maps.len().div_ceil(across) as f64;
    let tallest =
        (room / map_rows - TITLE - UNDER).clamp(40.0, page.height.unwrap_or(400.0).max(40.0));
    let mut frames = Vec::new();
    let mut top = page.top();
    for map_row in maps.maps.chunks(across) {
        let mut height: f64 = 0.0;
        for (place, map) in map_row.iter().enumerate() {
            let rows = map.shape().0 as f64;
            let cols = map.shape().1 as f64;
            let cell = ((column_width - BESIDE - 4.0) / cols).min(tallest / rows);
            let size = ((cell * cols).max(THINNEST), (cell * rows).max(THINNEST));
            let left =
                MARGIN + place as f64 * column_width + (column_width + BESIDE / 2.0 - size.0) / 2.0;
            frames.push(MapFrame {
                map,
                corner: (left, top + TITLE),
                cell: (size.0 / cols, size.1 / rows),
                size,
                room: column_width - BESIDE / 2.0,
            });
            height = height.max(size.1);
        }
        top += TITLE + height + UNDER;
    }
    (frames, top)
}

impl MapFrame<'_> {
    /// The SVG of the cells. Plotters would write about a hundred bytes for each cell.
    fn paint(&self, key: &ColourKey) -> String {
        let mut by_shade = vec![Vec::new(); SHADES + 1];
        for (row, col, value) in self.map.cells() {
            by_shade[key.shade(value)].push((row as u32, col as u32));
        }
        let mut areas = String::new();
        for (shade, cells) in by_shade.into_iter().enumerate() {
            areas += &svg::area(&svg::cells(cells), colour(shade));
        }
        svg::stretched(self.corner, self.cell, &areas)
    }

    fn has_rings(&self) -> bool {
        self.cell.0.min(self.cell.1) < TINY && (1..=MOST_RINGS).contains(&self.map.marked.len())
    }

    /// Draws a ring around each marked cell, if they need one.
    fn ring(&self, surface: &Surface) {
        if !self.has_rings() {
            return;
        }
        let (_, cols) = self.map.shape();
        for index in &self.map.marked {
            let x = self.corner.0 + ((index % cols) as f64 + 0.5) * self.cell.0;
            let y = self.corner.1 + ((index / cols) as f64 + 0.5) * self.cell.1;
            surface.circle((x, y), RING, pen(RING_COLOUR, 0.6));
        }
    }

    /// Draws the outline, the title, and the numbers of the outermost rows and columns.
    fn label(&self, surface: &Surface) {
        let (x, y) = self.corner;
        let (width, height) = self.size;
        surface.rectangle((x, y), (x + width, y + height), pen(INK, 0.5));
        let font = if self.room > 100.0 { TICK } else { SMALL };
        let mut subtitle = self.map.subtitle.clone();
        if !self.map.remark.is_empty() {
            subtitle += &format!(": {}", self.map.remark);
        }
        for (line, above) in [(&subtitle, 6.5), (&self.map.title, 6.5 + 1.2 * font.size)] {
            let line = font.shorten(line, self.room);
            surface.centre(&line, font, (x + width / 2.0, y - above));
        }
        for (row, down) in outer_numbers(self.map.rows, height, 9.0) {
            let place = (x - 2.5, y + down);
            surface.write(&row.to_string(), SMALL, HPos::Right, place);
        }
        for (col, right) in outer_numbers(self.map.cols, width, 12.0) {
            let place = (x + right, y + height + 6.0);
            surface.centre(&col.to_string(), SMALL, place);
        }
    }
}

/// The numbers of the first and the last of `count` rows or columns, each with the offset of its
/// middle along `length`. The first is left out if the two are less than `needed` apart.
fn outer_numbers(count: usize, length: f64, needed: f64) -> Vec<(usize, f64)> {
    let half = length / count as f64 / 2.0;
    let mut numbers = Vec::new();
    if length - 2.0 * half >= needed {
        numbers.push((1, half));
    }
    numbers.push((count, length - half));
    numbers
}
