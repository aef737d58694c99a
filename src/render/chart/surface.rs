//! The surface that charts are drawn on: the SVG back end of plotters, with finer coordinates.
//!
//! Charts are laid out in points, but plotters takes only whole numbers. So every length is
//! multiplied by [`FINE`] before it is drawn. The results are called fine units.

use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::render::escape;
use crate::render::font::{FONT, Font};
use crate::render::svg::{self, Drawing, Place, Unit};

/// The width of a chart that is given none. All lengths are in points, before any zoom.
const FULL_WIDTH: f64 = 480.0;
/// The width on paper at which a chart's type is easy to read on a phone.
pub const PHONE_WIDTH: f64 = 240.0;
/// The blank edge of a chart.
pub const MARGIN: f64 = 8.0;

pub const TICK: Font = Font::regular(9.0);
pub const LABEL: Font = Font::regular(10.0);
const TITLE: Font = Font::bold(11.0);
const TITLE_LINE: f64 = 14.0;
pub const INK: RGBColor = RGBColor(0x22, 0x22, 0x22);

/// The fine units in a point.
const FINE: f64 = 8.0;
/// Pixels to a point for a chart that is given no size, which makes its PNG 1,440 pixels wide.
const PIXELS_PER_POINT: f64 = 1.5;

pub const IN_MEMORY: &str = "drawing into memory cannot fail";

/// The room that a chart has, and its title.
pub struct Page<'a> {
    title: &'a str,
    title_lines: Vec<String>,
    pub width: f64,
    /// The height to fill, if one is asked for.
    pub height: Option<f64>,
    /// Whether it is for a phone, where a chart may grow as tall as it likes.
    pub is_for_phone: bool,
    unit: Unit,
}

impl<'a> Page<'a> {
    /// A narrow chart gets its own layout, so that its text is never smaller than a footnote's.
    pub fn new(title: &'a str, shows_title: bool, width: Option<f64>, height: Option<f64>) -> Self {
        let on_paper = width.unwrap_or(FULL_WIDTH);
        let zoom = (on_paper / 400.0).clamp(0.8, 1.0);
        let room = on_paper / zoom - 2.0 * MARGIN;
        let mut title_lines = Vec::new();
        if shows_title {
            title_lines = TITLE.lines(title, room);
        }
        Self {
            title,
            title_lines,
            width: on_paper / zoom,
            height: height.map(|height| height / zoom),
            is_for_phone: false,
            unit: match width.or(height) {
                Some(_) => Unit::Points(zoom / FINE),
                None => Unit::Pixels(PIXELS_PER_POINT / FINE),
            },
        }
    }

    /// Where the room under the title begins.
    pub fn top(&self) -> f64 {
        match self.title_lines.len() {
            0 => MARGIN,
            lines => (lines + 1) as f64 * TITLE_LINE,
        }
    }

    /// Makes a drawing that is at least `needed` points high.
    ///
    /// The SVG elements `beneath` come first. The title, and whatever `draw` draws, lie on top.
    pub fn draw(&self, needed: f64, beneath: &str, draw: impl FnOnce(&Surface)) -> Drawing {
        let height = match self.height {
            Some(asked) if needed < asked + 0.5 => asked,
            _ => (needed / 2.0).ceil() * 2.0,
        };
        let (across, down) = fine_place((self.width, height));
        let mut drawn = String::new();
        let backend = SVGBackend::with_string(&mut drawn, (across as u32, down as u32));
        let surface = Surface(backend.into_drawing_area());
        for (index, line) in self.title_lines.iter().enumerate() {
            let place = (MARGIN, 13.0 + index as f64 * TITLE_LINE);
            surface.write(line, TITLE, HPos::Left, place);
        }
        draw(&surface);
        drop(surface);
        // Plotters cannot write a title or a size on paper, so its own outer tags are left out.
        let (_, elements) = drawn.split_once('\n').expect("a tag has its own line");
        let elements = elements
            .trim_end_matches("</svg>\n")
            .replace(&format!(" font-family=\"{FONT}\""), "")
            .replace(" opacity=\"1\"", "");
        let body = svg::placed((0.0, 0.0), FINE, beneath) + &elements;
        Drawing::new(
            self.title,
            (FINE * self.width, FINE * height),
            self.unit,
            &body,
        )
    }
}

/// Plotters' drawing area, on which places and lengths are given in points.
pub struct Surface<'a>(pub DrawingArea<SVGBackend<'a>, Shift>);

impl Surface<'_> {
    /// Draws a line through `places`, or fills them as a polygon if the `style` is a filled one.
    pub fn path(&self, places: impl IntoIterator<Item = Place>, style: ShapeStyle) {
        let places = Vec::from_iter(places.into_iter().map(fine_place));
        let drawn = if style.filled {
            self.0.draw(&Polygon::new(places, style))
        } else {
            self.0.draw(&PathElement::new(places, style))
        };
        drawn.expect(IN_MEMORY);
    }

    /// Draws the dashed line of a limit.
    pub fn dashes(&self, from: Place, to: Place) {
        let line =
            DashedPathElement::new([fine_place(from), fine_place(to)], 32, 24, pen(INK, 0.7));
        self.0.draw(&line).expect(IN_MEMORY);
    }

    pub fn circle(&self, centre: Place, radius: f64, style: ShapeStyle) {
        let circle = Circle::new(fine_place(centre), fine(radius), style);
        self.0.draw(&circle).expect(IN_MEMORY);
    }

    pub fn rectangle(&self, top_left: Place, bottom_right: Place, style: ShapeStyle) {
        let rectangle = Rectangle::new([fine_place(top_left), fine_place(bottom_right)], style);
        self.0.draw(&rectangle).expect(IN_MEMORY);
    }

    /// Writes one line, centred vertically on `place`.
    pub fn write(&self, text: &str, font: Font, side: HPos, place: Place) {
        self.text(text, &text_style(font, side), place);
    }

    /// Writes one line, centred on `place` in both directions.
    pub fn centre(&self, text: &str, font: Font, place: Place) {
        self.write(text, font, HPos::Center, place);
    }

    /// Writes a line of an axis label that reads upwards, centred on `place`.
    pub fn write_upwards(&self, text: &str, place: Place) {
        let style = text_style(LABEL, HPos::Center).transform(FontTransform::Rotate270);
        self.text(text, &style, place);
    }

    fn text(&self, text: &str, style: &TextStyle, place: Place) {
        let text = escape::printable(text.trim_end());
        self.0
            .draw_text(&text, style, fine_place(place))
            .expect(IN_MEMORY);
    }
}

/// Converts points to fine units.
pub fn fine(points: f64) -> i32 {
    (points * FINE).round() as i32
}

/// Converts fine units to points.
pub fn coarse(fine: i32) -> f64 {
    f64::from(fine) / FINE
}

/// `place` in plotters' coordinates, which are those of the finished SVG.
pub fn fine_place((x, y): Place) -> (i32, i32) {
    (fine(x), fine(y))
}

pub fn pen(colour: impl Color, width: f64) -> ShapeStyle {
    colour.stroke_width(fine(width) as u32)
}

pub fn text_style(font: Font, side: HPos) -> TextStyle<'static> {
    /// The SVG back end divides every size by this.
    const SHRINKAGE: f64 = 1.24;
    let weight = if font.is_bold {
        FontStyle::Bold
    } else {
        FontStyle::Normal
    };
    let style = FontDesc::new(FONT.into(), font.size * FINE * SHRINKAGE, weight).color(&INK);
    style.pos(Pos::new(side, VPos::Center))
}
