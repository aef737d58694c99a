//! The legend, which stands under a plot and so covers no data.

use plotters::style::text_anchor::HPos;

use super::marks::SeriesStyle;
use super::surface::{MARGIN, Surface, TICK};

/// The width of the line or marker that stands before a name.
const SAMPLE_WIDTH: f64 = 18.0;
const LINE_HEIGHT: f64 = 14.0;

/// The name and the style of a series. The entry of a limit has no style.
type Entry = (String, Option<SeriesStyle>);

/// Entries in centred lines.
pub struct Legend {
    lines: Vec<Vec<Entry>>,
    page_width: f64,
}

impl Legend {
    pub fn new(entries: Vec<(&str, Option<SeriesStyle>)>, page_width: f64) -> Self {
        let room = page_width - 2.0 * MARGIN;
        let mut lines: Vec<Vec<_>> = Vec::new();
        for (name, style) in entries {
            let entry = (TICK.shorten(name, room - 2.0 * SAMPLE_WIDTH), style);
            match lines.last_mut() {
                Some(line) if line.iter().chain([&entry]).map(width).sum::<f64>() <= room => {
                    line.push(entry);
                }
                _ => lines.push(vec![entry]),
            }
        }
        Self { lines, page_width }
    }

    pub fn height(&self) -> f64 {
        self.lines.len() as f64 * LINE_HEIGHT
    }

    pub fn draw(&self, surface: &Surface, top: f64) {
        for (index, line) in self.lines.iter().enumerate() {
            let y = top + (index as f64 + 0.5) * LINE_HEIGHT;
            let line_width: f64 = line.iter().map(width).sum();
            let mut x = (self.page_width + SAMPLE_WIDTH / 2.0 - line_width) / 2.0;
            for entry in line {
                let (name, style) = entry;
                match style {
                    Some(style) => style.sample(surface, (x + SAMPLE_WIDTH / 2.0, y), SAMPLE_WIDTH),
                    None => surface.dashes((x, y), (x + SAMPLE_WIDTH, y)),
                }
                surface.write(name, TICK, HPos::Left, (x + SAMPLE_WIDTH + 4.0, y));
                x += width(entry);
            }
        }
    }
}

fn width((name, _): &Entry) -> f64 {
    TICK.width(name) + 2.0 * SAMPLE_WIDTH
}
