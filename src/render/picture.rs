//! Converts a drawing from SVG to PNG or PDF, with an embedded font.

use std::sync::{Arc, LazyLock};

use krilla_svg::SurfaceExt;
use resvg::usvg::fontdb::{Database, ID};
use resvg::{tiny_skia, usvg};

use super::font::FONT;
use super::svg::Drawing;
use super::{escape, system_fonts};

/// A picture that could not be converted.
#[derive(Debug, thiserror::Error)]
#[error("cannot convert the picture: {0}")]
pub struct PictureError(String);

/// The file formats of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Scalable Vector Graphics, as drawn.
    Svg,
    /// A bitmap of 300 dots per inch. A drawing with no size on paper gets two dots for each pixel.
    Png,
    /// One vector page, with selectable text.
    Pdf,
}

impl Format {
    /// Each format, with its file extension.
    pub const ALL: [(&str, Self); 3] = [("svg", Self::Svg), ("png", Self::Png), ("pdf", Self::Pdf)];

    /// The `drawing` as a file of this format.
    pub fn convert(self, drawing: &Drawing) -> Result<Vec<u8>, PictureError> {
        self.convert_signed(drawing, None)
    }

    /// Like [`Format::convert`], and a PDF names this `author`.
    pub fn convert_signed(
        self,
        drawing: &Drawing,
        author: Option<&str>,
    ) -> Result<Vec<u8>, PictureError> {
        match self {
            Self::Svg => Ok(drawing.svg.clone().into()),
            Self::Png => png(&drawing.svg),
            Self::Pdf => pdf(std::slice::from_ref(drawing), author),
        }
    }
}

fn png(svg: &str) -> Result<Vec<u8>, PictureError> {
    const SCALE: f32 = 2.0;
    const DPI: f32 = 300.0;
    let tree = parse(svg, DPI / SCALE)?;
    let pixels = |length: f32| (length * SCALE).ceil() as u32;
    let size = tree.size();
    let mut bitmap = tiny_skia::Pixmap::new(pixels(size.width()), pixels(size.height()))
        .ok_or_else(|| failure("it is too large"))?;
    bitmap.fill(tiny_skia::Color::WHITE);
    let transform = tiny_skia::Transform::from_scale(SCALE, SCALE);
    resvg::render(&tree, transform, &mut bitmap.as_mut());
    Ok(with_resolution(bitmap.encode_png().map_err(failure)?, DPI))
}

/// Adds the `pHYs` chunk, which tells a word processor how large the PNG is on paper.
fn with_resolution(mut png: Vec<u8>, dpi: f32) -> Vec<u8> {
    const END_OF_HEADER: usize = 33;
    let per_metre = ((dpi / 0.0254).round() as u32).to_be_bytes();
    let body = [&b"pHYs"[..], &per_metre, &per_metre, &[1]].concat();
    let chunk = [
        &9_u32.to_be_bytes()[..],
        &body,
        &crc32fast::hash(&body).to_be_bytes(),
    ]
    .concat();
    png.splice(END_OF_HEADER..END_OF_HEADER, chunk);
    png
}

/// A PDF with one page for each drawing, and the title of the first. A pixel becomes a point.
pub(super) fn pdf(pages: &[Drawing], author: Option<&str>) -> Result<Vec<u8>, PictureError> {
    let mut document = krilla::Document::new();
    let metadata = krilla::metadata::Metadata::new()
        .title(escape::printable(&pages[0].title))
        .authors(vec![escape::printable(author.unwrap_or("knightlab"))])
        .creator("knightlab".to_owned());
    document.set_metadata(metadata);
    for drawing in pages {
        let tree = parse(&drawing.svg, 72.0)?;
        let size = krilla::geom::Size::from_wh(tree.size().width(), tree.size().height())
            .ok_or_else(|| failure("it is empty"))?;
        let mut page = document.start_page_with(krilla::page::PageSettings::new(size));
        page.surface().draw_svg(&tree, size, Default::default());
    }
    document.finish().map_err(failure)
}

/// Parses `svg`. If the drawing has a size on paper, an inch becomes `dpi` units.
fn parse(svg: &str, dpi: f32) -> Result<usvg::Tree, PictureError> {
    static FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
        let mut fonts = Database::new();
        for face in [dejavu::sans::regular(), dejavu::sans::bold()] {
            fonts.load_font_source(usvg::fontdb::Source::Binary(Arc::new(face)));
        }
        Arc::new(fonts)
    });
    let mut fonts = FONTS.clone();
    let svg = system_fonts::fill_in(svg, &mut fonts).map_err(failure)?;
    let options = usvg::Options {
        dpi,
        font_family: FONT.into(),
        fontdb: fonts,
        font_resolver: usvg::FontResolver {
            select_fallback: Box::new(select_fallback),
            ..Default::default()
        },
        ..Default::default()
    };
    usvg::Tree::from_str(&svg, &options).map_err(failure)
}

/// Lets the two weights of [`FONT`] replace each other.
///
/// Other characters need no fallback, because [`system_fonts::fill_in`] has named a font for them.
fn select_fallback(character: char, tried: &[ID], fonts: &mut Arc<Database>) -> Option<ID> {
    if !system_fonts::is_embedded(character) {
        return None;
    }
    usvg::FontResolver::default_fallback_selector()(character, tried, fonts)
}

fn failure(cause: impl std::fmt::Debug) -> PictureError {
    PictureError(format!("{cause:?}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::svg::Unit;

    fn drawing(text: &str) -> Drawing {
        let body = format!(r#"<text y="15">{text}</text>"#);
        Drawing::new("", (40.0, 20.0), Unit::Pixels(1.0), &body)
    }

    #[test]
    fn text_survives_conversion() {
        for format in [Format::Png, Format::Pdf] {
            let convert = |text| format.convert(&drawing(text)).unwrap();
            assert_ne!(convert("tour"), convert(""));
            assert_eq!(convert("tour"), convert("tour"));
        }
    }
}
