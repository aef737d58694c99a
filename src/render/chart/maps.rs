//! Heat maps side by side, over the bar that explains their colours.

use std::fmt::Write;

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::scale::{Reach, Scale};
use super::surface::{self, Drawing, Drawn, INK, LABEL, MARGIN, Place, Surface, TICK, TOP, WIDTH};
use super::surface::{at, fine, pen};
use super::{HeatMap, HeatMaps};
use crate::render::colour::Colour;
use crate::render::font::Font;

/// The number of shades. All cells of one shade are a single path, which keeps the file small.
const SHADES: usize = 48;
const SMALL: Font = Font::regular(7.5);
/// The room above a map for its title, beside it for row numbers, and under it for column numbers.
const TITLE: f64 = 25.0;
const BESIDE: f64 = 20.0;
const UNDER: f64 = 14.0;
const BAR: Place = (300.0, 9.0);

pub fn draw(title: &str, maps: &HeatMaps) -> Drawing {
    let values: Vec<f64> = maps
        .maps
        .iter()
        .flat_map(|map| map.values.iter().flatten().copied())
        .collect();
    let scale = Scale::across(&maps.axis.kind, &values, Reach::Round, BAR.0);
    let (frames, bottom) = frames(maps);
    let bar = Frame {
        corner: ((WIDTH - BAR.0) / 2.0, bottom + 16.0),
        cell: (BAR.0 / SHADES as f64, BAR.1),
        size: BAR,
        room: BAR.0,
    };
    let mut cells = bar.cells(SHADES, &(0..SHADES).map(Some).collect::<Vec<_>>());
    for (map, frame) in maps.maps.iter().zip(&frames) {
        let shade = |value: f64| ((scale.fraction(value) * SHADES as f64) as usize).min(SHADES - 1);
        let shades = map
            .values
            .iter()
            .map(|value| value.filter(|v| scale.can_place(*v)).map(shade));
        cells += &frame.cells(map.cols, &shades.collect::<Vec<_>>());
    }
    let under_bar = bar.corner.1 + BAR.1;
    surface::drawing(title, under_bar + 32.0 + MARGIN, &cells, |surface| {
        for (map, frame) in maps.maps.iter().zip(&frames) {
            frame.label(surface, map)?;
        }
        let note = "Rows run down and columns across.";
        surface::write(
            surface,
            note,
            SMALL,
            HPos::Center,
            (WIDTH / 2.0, bottom + 5.0),
        )?;
        for (value, label) in &scale.ticks {
            let x = bar.corner.0 + BAR.0 * scale.fraction(*value);
            surface::stroke(
                surface,
                [(x, under_bar), (x, under_bar + 2.5)],
                pen(INK, 0.6),
            )?;
            surface::write(surface, label, TICK, HPos::Center, (x, under_bar + 9.0))?;
        }
        let label = maps.axis.drawn_label();
        surface::write(
            surface,
            &label,
            LABEL,
            HPos::Center,
            (WIDTH / 2.0, under_bar + 24.0),
        )
    })
}

/// Where a grid stands.
struct Frame {
    corner: Place,
    cell: Place,
    size: Place,
    /// The width that its title may take.
    room: f64,
}

/// A frame for each map, and how far down they reach.
fn frames(maps: &HeatMaps) -> (Vec<Frame>, f64) {
    const TALLEST: f64 = 560.0;
    let across = maps.across.clamp(1, maps.maps.len().max(1));
    let pitch = (WIDTH - 2.0 * MARGIN) / across as f64;
    let tallest =
        (TALLEST / maps.maps.len().div_ceil(across) as f64 - TITLE - UNDER).clamp(40.0, 280.0);
    let (mut frames, mut top) = (Vec::new(), TOP);
    for line in maps.maps.chunks(across) {
        let mut height: f64 = 0.0;
        for (place, map) in line.iter().enumerate() {
            let (rows, cols) = ((map.values.len() / map.cols) as f64, map.cols as f64);
            let cell = ((pitch - BESIDE - 4.0) / cols).min(tallest / rows);
            let left = MARGIN + place as f64 * pitch + (pitch + BESIDE / 2.0 - cell * cols) / 2.0;
            frames.push(Frame {
                corner: (left, top + TITLE),
                cell: (cell, cell),
                size: (cell * cols, cell * rows),
                room: pitch - 4.0,
            });
            height = height.max(cell * rows);
        }
        top += TITLE + height + UNDER;
    }
    (frames, top)
}

impl Frame {
    /// The SVG of a grid with `cols` columns. Plotters would spend a hundred bytes on each cell.
    fn cells(&self, cols: usize, shades: &[Option<usize>]) -> String {
        let mut paths = vec![String::new(); SHADES];
        for (row, shades) in shades.chunks(cols).enumerate() {
            let mut col = 0;
            for same in shades.chunk_by(PartialEq::eq) {
                if let Some(shade) = same[0] {
                    let _ = write!(paths[shade], "M{col} {row}h{}v1H{col}z", same.len());
                }
                col += same.len();
            }
        }
        let ((x, y), unit) = (at(self.corner), f64::from(fine(1.0)));
        let (wide, high) = (self.cell.0 * unit, self.cell.1 * unit);
        // A thin outline closes the seams that PDF viewers leave between cells.
        let outline = (0.4 / self.cell.0).min(0.15);
        let mut svg = format!(
            "<g transform=\"translate({x} {y}) scale({wide:.4} {high:.4})\" \
             stroke-width=\"{outline:.3}\" shape-rendering=\"crispEdges\">\n"
        );
        for (shade, path) in paths
            .iter()
            .enumerate()
            .filter(|(_, path)| !path.is_empty())
        {
            let colour = Colour::viridis(shade, SHADES - 1)
                .to_string()
                .to_uppercase();
            let _ = writeln!(
                svg,
                "<path fill=\"{colour}\" stroke=\"{colour}\" d=\"{path}\"/>"
            );
        }
        svg + "</g>\n"
    }

    /// Draws the outline, the title, and the numbers of the outermost rows and columns.
    fn label(&self, surface: &Surface, map: &HeatMap) -> Drawn {
        let ((x, y), (width, height)) = (self.corner, self.size);
        surface.draw(&Rectangle::new(
            [at((x, y)), at((x + width, y + height))],
            INK.stroke_width(4),
        ))?;
        let font = if self.room > 110.0 { TICK } else { SMALL };
        for (line, above) in [(&map.subtitle, 6.5), (&map.title, 6.5 + 1.2 * font.size)] {
            let line = font.shorten(line, self.room);
            surface::write(
                surface,
                &line,
                font,
                HPos::Center,
                (x + width / 2.0, y - above),
            )?;
        }
        let ends = |count: usize, length: f64, needed: f64| {
            let half = length / count as f64 / 2.0;
            let first = (length - 2.0 * half >= needed).then_some((1, half));
            first.into_iter().chain([(count, length - half)])
        };
        for (row, down) in ends(map.values.len() / map.cols, height, 9.0) {
            surface::write(
                surface,
                &row.to_string(),
                SMALL,
                HPos::Right,
                (x - 2.5, y + down),
            )?;
        }
        for (col, right) in ends(map.cols, width, 12.0) {
            surface::write(
                surface,
                &col.to_string(),
                SMALL,
                HPos::Center,
                (x + right, y + height + 6.0),
            )?;
        }
        Ok(())
    }
}
