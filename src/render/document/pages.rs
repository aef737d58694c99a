//! A document as PDF. This module divides the [`line_boxes`] of a document among pages.

use super::line_boxes::{self, LineBox, height};
use super::{Document, Element};
use crate::render::colour::Colour;
use crate::render::font::{self, Font};
use crate::render::picture::{self, PictureError};
use crate::render::svg::{self, Anchor, Drawing, Unit};

/// The margin of a page, in points.
const MARGIN: f64 = 56.0;
/// The margin of a document that must fit on one page.
const NARROW_MARGIN: f64 = 36.0;

/// The most by which a single page can shrink and stay easy to read: its text is then 8 points.
const LEGIBLE_SCALE: f64 = 0.85;

impl Document {
    /// Vector pages with selectable text.
    pub fn pdf(&self) -> Result<Vec<u8>, PictureError> {
        picture::pdf(&self.pages(), self.settings.author.as_deref())
    }

    /// The characters that the PDF can show only as boxes.
    pub fn lacking_in_pdf(&self) -> String {
        let mut text = self.title.clone() + &self.byline().unwrap_or_default();
        text.extend(self.elements.iter().map(words));
        font::lacking(&text)
    }

    fn pages(&self) -> Vec<Drawing> {
        if self.one_page {
            return vec![self.only_page()];
        }
        let (width, height) = self.room();
        // At this width a chart's type is as large as a table's.
        let boxes = line_boxes::typeset(self, width, (0.86 * width, 0.86 * height));
        let pages = paginate(&boxes, height);
        pages
            .iter()
            .zip(1..)
            .map(|(boxes, number)| self.page(boxes, 1.0, &format!("{number} of {}", pages.len())))
            .collect()
    }

    /// One page with `boxes`, which are shrunk by `scale`.
    fn page(&self, boxes: &[LineBox], scale: f64, footer: &str) -> Drawing {
        let (width, height) = self.settings.paper.size();
        let margin = self.margin();
        let mut body = svg::placed((margin, margin), scale, &line_boxes::stack(boxes));
        let foot = (width / 2.0, height - MARGIN / 2.0);
        body += &svg::text(
            footer,
            Font::regular(8.0),
            Colour::BLACK,
            Anchor::Middle,
            foot,
        );
        Drawing::new(&self.title, (width, height), Unit::Points(1.0), &body)
    }

    /// The width and the height inside the margins.
    fn room(&self) -> (f64, f64) {
        let (width, height) = self.settings.paper.size();
        (width - 2.0 * self.margin(), height - 2.0 * self.margin())
    }

    fn margin(&self) -> f64 {
        if self.one_page { NARROW_MARGIN } else { MARGIN }
    }

    /// How many lines of text the document must lose to fit on one page in legible type.
    pub fn excess_lines(&self) -> u64 {
        let excess = height(&self.typeset_for(LEGIBLE_SCALE)) - self.room().1 / LEGIBLE_SCALE;
        (excess / line_boxes::LINE_HEIGHT).ceil() as u64
    }

    /// The boxes of a single page that is to be shrunk by `scale`.
    fn typeset_for(&self, scale: f64) -> Vec<LineBox> {
        let (width, height) = self.room();
        line_boxes::typeset(self, width / scale, (width / scale, 0.25 * height))
    }

    /// Lays the document out on ever larger paper until it fits. Then shrinks that paper to one page.
    fn only_page(&self) -> Drawing {
        let mut percent = 100.0;
        loop {
            let scale = percent / 100.0;
            let boxes = self.typeset_for(scale);
            if scale * height(&boxes) <= self.room().1 {
                return self.page(&boxes, scale, "");
            }
            percent = if scale > LEGIBLE_SCALE {
                percent - 1.0
            } else {
                0.97 * percent
            };
        }
    }
}

/// All the text of `element`, joined with no spaces.
fn words(element: &Element) -> String {
    match element {
        Element::Heading(text) | Element::Listing(text) => text.clone(),
        Element::Paragraph { lead, text } => lead.clone() + text,
        Element::Bullets(items) => items.concat(),
        Element::Table { table, .. } => {
            let mut text = table.caption.clone() + &table.body.notes.concat();
            for column in &table.body.columns {
                text.extend(column.group.iter().chain([&column.heading]).cloned());
            }
            for cell in table.body.rows.iter().flatten() {
                text += &cell.shown;
            }
            text
        }
        Element::Chart { chart, .. } => chart.title.clone() + &chart.caption,
        Element::Attached(elements) => elements.iter().map(words).collect(),
    }
}

/// Fills pages with `boxes`. Boxes that keep with the next box stay on one page if they can.
fn paginate(boxes: &[LineBox], page_height: f64) -> Vec<Vec<LineBox>> {
    let mut pages: Vec<Vec<LineBox>> = Vec::new();
    let mut room = 0.0;
    for group in boxes.chunk_by(|line_box, _| line_box.keep_with_next) {
        // A group that is higher than a whole page has to be split.
        let is_too_high = height(group) > page_height;
        for together in group.chunks(if is_too_high { 1 } else { group.len() }) {
            if height(together) > room {
                // No page begins with blank space.
                if together.iter().all(|line_box| line_box.svg.is_empty()) {
                    continue;
                }
                pages.push(together[0].repeated_headings.clone());
                room = page_height - height(&together[0].repeated_headings);
            }
            room -= height(together);
            if let Some(page) = pages.last_mut() {
                page.extend_from_slice(together);
            }
        }
    }
    pages
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::document::NamedTable;
    use crate::render::table::{Cell, Column, Table};

    fn long_document() -> Document {
        let mut document = Document::new("Title");
        document.paragraph("word ".repeat(500));
        let mut table = Table::new([Column::number("heading")]);
        (1000..1100).for_each(|row| table.push([Cell::text(row)]));
        document.table(NamedTable::new("long", "Caption", "", table));
        document
    }

    #[test]
    fn a_long_table_continues_under_its_headings() {
        let pages = long_document().pages();
        assert_eq!(pages.len(), 3);
        assert!(
            pages
                .iter()
                .all(|page| page.svg.matches(">heading<").count() == 1)
        );
        let all = String::from_iter(pages.into_iter().map(|page| page.svg));
        assert!((1000..1100).all(|row| all.matches(&format!(">{row}<")).count() == 1));
    }

    #[test]
    fn a_heading_stays_with_the_table_under_it() {
        for lines in 50..62 {
            let mut document = Document::new("Title");
            document
                .elements
                .push(Element::Listing("line\n".repeat(lines)));
            document.heading("Details");
            document.elements.extend(long_document().elements.pop());
            for page in document.pages() {
                assert_eq!(page.svg.contains("Details"), page.svg.contains("Caption"));
            }
        }
    }

    #[test]
    fn one_page_holds_everything() {
        let pages = Document {
            one_page: true,
            ..long_document()
        }
        .pages();
        assert_eq!(pages.len(), 1);
        assert_eq!(pages[0].svg.matches("word").count(), 500);
        assert!(pages[0].svg.contains(">1099<"));
    }
}
