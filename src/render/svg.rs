//! Writes SVG for boards, for pages, and for the parts of a chart that plotters does not draw.
//!
//! Each function returns whole elements, unless it returns an outline. An outline is path data:
//! the `d` attribute of a `<path>`.

use super::colour::Colour;
use super::escape::markup;
use super::font::{FAMILIES, Font};
use super::words::when;

/// A place across and down from the top left, or a width and a height.
pub(super) type Place = (f64, f64);

/// A finished picture.
#[derive(Clone, Debug)]
pub struct Drawing {
    /// The contents of an SVG file.
    pub svg: String,
    /// What it shows, for the properties of a PDF.
    pub(super) title: String,
    pub(super) width: f64,
    pub(super) height: f64,
    /// Whether the width and the height are in points on paper. Otherwise they are in pixels.
    pub(super) is_sized: bool,
}

/// How large one unit of a drawing is shown.
#[derive(Clone, Copy)]
pub(super) enum Unit {
    Pixels(f64),
    Points(f64),
}

impl Drawing {
    /// The elements of `body` on a white background, which measures `across` by `down` units.
    pub(super) fn new(title: &str, (across, down): Place, unit: Unit, body: &str) -> Self {
        let (Unit::Pixels(scale) | Unit::Points(scale)) = unit;
        let is_sized = matches!(unit, Unit::Points(_));
        let suffix = when(is_sized, "pt");
        let width = hundredths(across * scale);
        let height = hundredths(down * scale);
        let across = hundredths(across);
        let down = hundredths(down);
        let svg = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}{suffix}" height="{height}{suffix}" viewBox="0 0 {across} {down}" font-family="{FAMILIES}" stroke-linejoin="round" role="img">
<title>{}</title>
<rect width="{across}" height="{down}" fill="#fff"/>
{body}</svg>
"##,
            markup(title)
        );
        Self {
            svg,
            title: title.to_owned(),
            width,
            height,
            is_sized,
        }
    }
}

fn hundredths(length: f64) -> f64 {
    (100.0 * length).round() / 100.0
}

/// Which part of a line of text stands at its place.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

/// One line of text, whose baseline goes through (`x`, `y`).
pub(super) fn text(
    words: &str,
    font: Font,
    colour: Colour,
    anchor: Anchor,
    (x, y): Place,
) -> String {
    let weight = when(font.is_bold, r#" font-weight="bold""#);
    let anchor = match anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    format!(
        r#"<text x="{x:.2}" y="{y:.2}" font-size="{}"{weight} fill="{colour}" text-anchor="{anchor}" xml:space="preserve">{}</text>
"#,
        font.size,
        markup(words.trim_end())
    )
}

pub(super) fn disc((x, y): Place, radius: f64, colour: Colour) -> String {
    format!(r#"<circle cx="{x}" cy="{y}" r="{radius:.3}" fill="{colour}"/>"#) + "\n"
}

/// The inside of `outline`. An empty outline gives no element.
pub(super) fn area(outline: &str, colour: Colour) -> String {
    if outline.is_empty() {
        return String::new();
    }
    format!(r#"<path fill="{colour}" d="{outline}"/>"#) + "\n"
}

pub(super) fn line(outline: &str, colour: Colour, width: f64) -> String {
    format!(
        r#"<path fill="none" stroke="{colour}" stroke-width="{width:.3}" stroke-linecap="round" d="{outline}"/>
"#
    )
}

/// The elements of `body`, which all get this attribute.
pub(super) fn group(attribute: &str, value: &str, body: &str) -> String {
    format!("<g {attribute}=\"{value}\">\n{body}</g>\n")
}

/// `body`, enlarged by `scale` and then moved to `origin`.
pub(super) fn placed(origin: Place, scale: f64, body: &str) -> String {
    stretched(origin, (scale, scale), body)
}

/// Like [`placed`], with one scale `across` and another `down`.
pub(super) fn stretched((x, y): Place, (across, down): Place, body: &str) -> String {
    let transform = format!("translate({x:.2} {y:.2}) scale({across:.6} {down:.6})");
    group("transform", &transform, body)
}

/// The outline of a rectangle of `rows` by `cols` unit cells, whose top left cell is (`row`, `col`).
pub(super) fn block(row: u32, col: u32, rows: u32, cols: u32) -> String {
    format!("M{col} {row}h{cols}v{rows}H{col}z")
}

/// The outline of `cells`, which are (row, column) pairs.
///
/// Neighbours in a row become one rectangle, so cells that come row by row give the shortest text.
pub(super) fn cells(cells: impl IntoIterator<Item = (u32, u32)>) -> String {
    let mut outline = String::new();
    let mut cells = cells.into_iter().peekable();
    while let Some((row, col)) = cells.next() {
        let mut run = 1;
        while cells.next_if_eq(&(row, col + run)).is_some() {
            run += 1;
        }
        outline += &block(row, col, 1, run);
    }
    outline
}
