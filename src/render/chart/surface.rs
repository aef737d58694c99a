//! The surface that charts are drawn on: plotters' SVG back end, with finer coordinates.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::render::escape;
use crate::render::font::{FAMILIES, Font};
use crate::render::picture::FONT;

/// The width of every chart, in the points that all other lengths are given in.
pub const WIDTH: f64 = 480.0;
/// The blank edge of a chart.
pub const MARGIN: f64 = 8.0;
/// The room for the title.
pub const TOP: f64 = 28.0;

pub const TICK: Font = Font::regular(9.0);
pub const LABEL: Font = Font::regular(10.0);
pub const INK: RGBColor = RGBColor(0x22, 0x22, 0x22);

/// Plotters' coordinates are whole numbers, so it draws this many times larger.
const FINE: f64 = 8.0;
/// Pixels to a point, which makes a PNG 1,440 pixels wide.
const SHOWN: f64 = 1.5;

pub type Surface<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;
/// A place on the surface, in points from the top left.
pub type Place = (f64, f64);

/// A finished chart, with its size in pixels.
pub struct Drawing {
    pub svg: String,
    pub width: f64,
    pub height: f64,
}

/// A chart of `height` under `title`: whatever `draw` draws, on top of the raw SVG `beneath`.
pub fn drawing(
    title: &str,
    height: f64,
    beneath: &str,
    draw: impl FnOnce(&Surface) -> Drawn,
) -> Drawing {
    const TITLE: Font = Font::bold(11.0);
    let height = (height / 2.0).ceil() * 2.0;
    let (across, down) = (fine(WIDTH), fine(height));
    let mut drawn = String::new();
    {
        let surface =
            SVGBackend::with_string(&mut drawn, (across as u32, down as u32)).into_drawing_area();
        let title = TITLE.shorten(title, WIDTH - 2.0 * MARGIN);
        write(&surface, &title, TITLE, HPos::Left, (MARGIN, 13.0))
            .and_then(|()| draw(&surface))
            .expect("drawing into memory cannot fail");
    }
    let (_, body) = drawn
        .split_once('\n')
        .expect("the opening tag has its own line");
    let body = body
        .replace(&format!(" font-family=\"{FONT}\""), "")
        .replace(" opacity=\"1\"", "");
    let (width, height, title) = (WIDTH * SHOWN, height * SHOWN, escape::markup(title));
    let svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {across} {down}\" font-family=\"{FAMILIES}\" stroke-linejoin=\"round\" \
         role=\"img\">\n<title>{title}</title>\n\
         <rect width=\"{across}\" height=\"{down}\" fill=\"#FFFFFF\"/>\n{beneath}{body}"
    );
    Drawing { svg, width, height }
}

pub fn fine(points: f64) -> i32 {
    (points * FINE).round() as i32
}

pub fn coarse(fine: i32) -> f64 {
    f64::from(fine) / FINE
}

pub fn at((x, y): Place) -> (i32, i32) {
    (fine(x), fine(y))
}

pub fn pen(colour: impl Color, width: f64) -> ShapeStyle {
    colour.stroke_width(fine(width) as u32)
}

pub fn stroke(
    surface: &Surface,
    places: impl IntoIterator<Item = Place>,
    pen: ShapeStyle,
) -> Drawn {
    let places: Vec<_> = places.into_iter().map(at).collect();
    surface.draw(&PathElement::new(places, pen))
}

pub fn text_style(font: Font) -> TextStyle<'static> {
    /// The SVG back end divides every size by this.
    const SHRINKAGE: f64 = 1.24;
    font.for_plotters(font.size * FINE * SHRINKAGE).color(&INK)
}

/// Writes one line, centred vertically on `place`.
pub fn write(surface: &Surface, text: &str, font: Font, side: HPos, place: Place) -> Drawn {
    let style = text_style(font).pos(Pos::new(side, VPos::Center));
    surface.draw_text(&escape::printable(text), &style, at(place))
}

/// Writes an axis label that reads upwards, centred on `place`.
pub fn write_upwards(surface: &Surface, text: &str, place: Place) -> Drawn {
    let style = text_style(LABEL).pos(Pos::new(HPos::Center, VPos::Center));
    let style = style.transform(FontTransform::Rotate270);
    surface.draw_text(&escape::printable(text), &style, at(place))
}
