//! A document as PDF: its line boxes, shared out among A4 pages.

use super::Document;
use super::line_boxes::{self, LineBox};
use crate::render::font;
use crate::render::picture::{self, FONT, PictureError};

/// A4, in points.
const PAGE: (f64, f64) = (595.28, 841.89);
const MARGIN: f64 = 56.0;
const WIDTH: f64 = PAGE.0 - 2.0 * MARGIN;
const HEIGHT: f64 = PAGE.1 - 2.0 * MARGIN;

impl Document {
    /// Vector pages with selectable text.
    pub fn pdf(&self) -> Result<Vec<u8>, PictureError> {
        picture::pdf(&self.pages(), &self.title, self.signature.as_deref())
    }

    /// The characters that the PDF can show only as boxes.
    pub fn lacking_in_pdf(&self) -> String {
        font::lacking(&self.markdown())
    }

    fn pages(&self) -> Vec<String> {
        if self.one_page {
            return vec![self.only_page()];
        }
        // At this width a chart's type is as large as a table's.
        let boxes = line_boxes::set(self, WIDTH, (0.86 * WIDTH, 0.86 * HEIGHT));
        let pages = paginate(&boxes);
        let numbered = pages
            .iter()
            .zip(1..)
            .map(|(boxes, number)| page(boxes, 1.0, &format!("{number} of {}", pages.len())));
        numbered.collect()
    }

    /// Sets the document on ever larger paper until it fits, and shrinks that to one page.
    fn only_page(&self) -> String {
        let mut scale = 1.0;
        loop {
            let boxes = line_boxes::set(self, WIDTH / scale, (WIDTH / scale, 0.3 * HEIGHT));
            let boxes: Vec<&LineBox> = boxes.iter().collect();
            if scale * height(boxes.iter().copied()) <= HEIGHT {
                return page(&boxes, scale, "");
            }
            scale *= 0.98;
        }
    }
}

fn height<'a>(boxes: impl IntoIterator<Item = &'a LineBox>) -> f64 {
    boxes.into_iter().map(|line_box| line_box.height).sum()
}

fn paginate(boxes: &[LineBox]) -> Vec<Vec<&LineBox>> {
    let mut pages: Vec<Vec<&LineBox>> = Vec::new();
    let mut room = 0.0;
    for held in boxes.chunk_by(|line_box, _| line_box.holds_next) {
        // What would not fit even a page of its own has to be split after all.
        let most = if height(held) > HEIGHT { 1 } else { held.len() };
        for together in held.chunks(most) {
            if height(together) > room {
                if together.iter().all(|line_box| line_box.svg.is_empty()) {
                    continue;
                }
                pages.push(together[0].continues.iter().collect());
                room = HEIGHT - height(&together[0].continues);
            }
            room -= height(together);
            pages
                .last_mut()
                .into_iter()
                .for_each(|page| page.extend(together));
        }
    }
    pages
}

fn page(boxes: &[&LineBox], scale: f64, footer: &str) -> String {
    let (mut body, mut top) = (String::new(), 0.0);
    for line_box in boxes {
        body += &format!(
            "<g transform=\"translate(0 {top:.2})\">{}</g>\n",
            line_box.svg
        );
        top += line_box.height;
    }
    let ((width, height), middle, foot) = (PAGE, PAGE.0 / 2.0, PAGE.1 - MARGIN / 2.0);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" font-family=\"{FONT}\">\n\
         <g transform=\"translate({MARGIN} {MARGIN}) scale({scale:.4})\">\n{body}</g>\n\
         <text x=\"{middle}\" y=\"{foot}\" font-size=\"8\" text-anchor=\"middle\">{footer}</text>\n</svg>\n"
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::table::{Cell, Column, Table};

    fn long_document() -> Document {
        let mut document = Document::new("Title");
        document.paragraph("word ".repeat(500));
        let mut table = Table::new([Column::number("heading")]);
        (1000..1100).for_each(|row| table.push([Cell::text(row)]));
        document.table("Caption", table);
        document
    }

    #[test]
    fn a_long_table_continues_under_its_headings() {
        let pages = long_document().pages();
        assert_eq!(pages.len(), 3);
        assert!(
            pages
                .iter()
                .all(|page| page.matches(">heading<").count() == 1)
        );
        let all = pages.concat();
        assert!((1000..1100).all(|row| all.matches(&format!(">{row}<")).count() == 1));
    }

    #[test]
    fn one_page_holds_everything() {
        let pages = Document {
            one_page: true,
            ..long_document()
        }
        .pages();
        assert_eq!(pages.len(), 1);
        assert_eq!(pages[0].matches("word").count(), 500);
        assert!(pages[0].contains(">1099<"));
    }
}
