//! Measures text in pictures, so that it can be wrapped and kept clear of other text.

use ttf_parser::{Face, GlyphId};

use super::escape;
use super::system_fonts::{self, EMBEDDED, is_embedded};

/// The font family for text in a picture. It is embedded, in regular and bold.
pub const FONT: &str = "DejaVu Sans";

/// For SVG that a browser shows: [`FONT`], then a font with much the same widths.
pub const FAMILIES: &str = "DejaVu Sans, Verdana, sans-serif";

/// The characters of `text` that no font has, each once. They print as boxes.
pub fn lacking(text: &str) -> String {
    let mut lacking = String::new();
    for character in escape::printable(text).chars() {
        if !is_embedded(character)
            && !lacking.contains(character)
            && system_fonts::face_for(character).is_none()
        {
            lacking.push(character);
        }
    }
    lacking
}

/// A size and weight of [`FONT`].
#[derive(Clone, Copy, Debug)]
pub struct Font {
    pub size: f64,
    pub is_bold: bool,
}

impl Font {
    pub const fn regular(size: f64) -> Self {
        Self {
            size,
            is_bold: false,
        }
    }

    pub const fn bold(size: f64) -> Self {
        Self {
            size,
            is_bold: true,
        }
    }

    /// The width of `text`, with the font's kerning. Plotters cannot measure text in a web worker.
    pub fn width(self, text: &str) -> f64 {
        let face = &EMBEDDED[usize::from(self.is_bold)];
        let em = face.units_per_em();
        let mut units = 0_i64;
        let mut previous = None;
        for letter in escape::printable(text).chars() {
            // A letter from another font counts as a full square, like a Chinese or Japanese one.
            // So the layout does not depend on which fonts the system has.
            if !is_embedded(letter) {
                units += i64::from(em);
                continue;
            }
            let glyph = face.glyph_index(letter).unwrap_or_default();
            units += i64::from(face.glyph_hor_advance(glyph).unwrap_or(0));
            if let Some(previous) = previous.replace(glyph) {
                units += i64::from(kerning(face, previous, glyph).unwrap_or(0));
            }
        }
        units as f64 * self.size / f64::from(em)
    }

    /// `text`, with its middle replaced by `…` if it is wider than `room`.
    ///
    /// The start and the end are kept, because they tell most names apart.
    pub fn shorten(self, text: &str, room: f64) -> String {
        const MOST_KEPT: usize = 120;
        if self.width(text) <= room {
            return text.to_owned();
        }
        let letters: Vec<char> = text.chars().collect();
        for kept in (0..letters.len().min(MOST_KEPT)).rev() {
            let start = &letters[..kept - kept / 3];
            let end = &letters[letters.len() - kept / 3..];
            let shorter: String = start.iter().chain(&['…']).chain(end).collect();
            if self.width(&shorter) <= room {
                return shorter;
            }
        }
        String::new()
    }

    /// Wraps a label into a few lines that fit `room`. A very long label is shortened first.
    pub fn lines(self, text: &str, room: f64) -> Vec<String> {
        self.wrap(&self.shorten(text, 2.5 * room), room, 0.0)
    }

    /// Wraps `text` into lines that fit `room`. The first line begins at `indent`.
    ///
    /// A word is split only if it is wider than a whole line.
    pub fn wrap(self, text: &str, room: f64, indent: f64) -> Vec<String> {
        let mut lines = Vec::new();
        let mut line = String::new();
        let mut used = indent;
        for word in text.split_inclusive(' ') {
            let is_too_long = self.width(word) > room;
            // A piece is the whole word, or one letter of a word that is too long.
            for piece in word.split_inclusive(|_| is_too_long) {
                if used > 0.0 && used + self.width(piece.trim_end()) > room {
                    lines.push(std::mem::take(&mut line));
                    used = 0.0;
                }
                line += piece;
                used += self.width(piece);
            }
        }
        lines.push(line);
        lines
    }
}

fn kerning(face: &Face, left: GlyphId, right: GlyphId) -> Option<i16> {
    let tables = face.tables().kern?.subtables.into_iter();
    let mut horizontal = tables.filter(|table| table.horizontal);
    horizontal.find_map(|table| table.glyphs_kerning(left, right))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_digit_is_as_wide_as_the_font_says() {
        let width = Font::regular(2048.0).width("0");
        assert!((width - 1303.0).abs() <= 1.0, "{width}");
    }

    #[test]
    fn a_chinese_letter_is_square() {
        assert_eq!(Font::regular(10.0).width("馬跳"), 20.0);
    }

    #[test]
    fn wrapped_and_shortened_text_fits() {
        let font = Font::regular(10.0);
        let text = format!("some words, then {} and more", "w".repeat(50));
        let lines = font.wrap(&text, 80.0, 0.0);
        assert_eq!(lines.concat(), text);
        assert!(lines.iter().all(|line| font.width(line.trim_end()) <= 80.0));
        let short = font.shorten(&text, 80.0);
        assert!(short.starts_with("some") && short.ends_with("ore") && font.width(&short) <= 80.0);
    }
}
