//! Typesets a document as line boxes, for the PDF.
//!
//! A line box is a piece of SVG that no page break may split: a line of text, a row of a table, or
//! a chart. All lengths are in points.

use super::{Document, Element};
use crate::render::chart::{Chart, Content};
use crate::render::colour::Colour;
use crate::render::font::Font;
use crate::render::svg::{self, Anchor};
use crate::render::table::Table;

const BODY: Font = Font::regular(9.5);
const CAPTION: Font = Font::regular(8.5);
const CELL: Font = Font::regular(8.0);
/// The height of a line, as a multiple of its font's size.
const LEADING: f64 = 1.42;
/// How far below the top of a line its baseline lies, as a multiple of the font's size.
const BASELINE: f64 = 1.12;
/// The height of a line of a paragraph.
pub const LINE_HEIGHT: f64 = BODY.size * LEADING;
/// The height of a row of a table.
const ROW_HEIGHT: f64 = CELL.size * 1.55;
/// The space between two columns of a table.
const GUTTER: f64 = 9.0;

/// The colour of a cell that is not one of our own results.
const ASIDE: Colour = Colour(0x666666);

/// A slice across the page, which no page break can split.
#[derive(Clone, Default)]
pub struct LineBox {
    pub svg: String,
    pub height: f64,
    /// Whether it must share a page with the next line box.
    pub keep_with_next: bool,
    /// The headings of a table, which are repeated above this row if the row begins a page.
    pub repeated_headings: Vec<LineBox>,
}

/// The height of `boxes`, one above another.
pub fn height(boxes: &[LineBox]) -> f64 {
    boxes.iter().map(|line_box| line_box.height).sum()
}

/// The elements of `boxes`, one above another.
pub fn stack(boxes: &[LineBox]) -> String {
    let mut elements = String::new();
    let mut top = 0.0;
    for line_box in boxes {
        elements += &svg::placed((0.0, top), 1.0, &line_box.svg);
        top += line_box.height;
    }
    elements
}

/// The line boxes of `document`, for a column of text that is `width` wide.
///
/// `chart_room` is the largest width and height that a chart may have.
pub fn typeset(document: &Document, width: f64, chart_room: (f64, f64)) -> Vec<LineBox> {
    let mut typesetter = Typesetter {
        boxes: Vec::new(),
        width,
        chart_room,
    };
    typesetter.text("", &document.title, Font::bold(16.0), 0.0);
    if let Some(byline) = document.byline() {
        typesetter.text("", &byline, Font::regular(10.5), 0.0);
    }
    typesetter.space(6.0);
    let share_a_row = |one: &Element, next: &Element| match (one, next) {
        (Element::Chart { chart: one, .. }, Element::Chart { chart: next, .. }) => {
            document.one_page || is_picture(one) && is_picture(next)
        }
        _ => false,
    };
    let most_in_a_row = if document.one_page { usize::MAX } else { 2 };
    for elements in document.elements.chunk_by(share_a_row) {
        for row in elements.chunks(most_in_a_row) {
            match row {
                [element] => typesetter.element(element),
                figures => typesetter.side_by_side(figures),
            }
        }
    }
    typesetter.boxes
}

fn is_picture(chart: &Chart) -> bool {
    matches!(chart.content, Content::Picture(_))
}

/// Collects the line boxes of one column of text.
struct Typesetter {
    boxes: Vec<LineBox>,
    width: f64,
    chart_room: (f64, f64),
}

impl Typesetter {
    fn element(&mut self, element: &Element) {
        match element {
            Element::Heading(text) => {
                self.space(5.0);
                return self.keep_together(|typesetter| {
                    typesetter.text("", text, Font::bold(12.0), 0.0);
                    typesetter.space(3.0);
                });
            }
            Element::Paragraph { lead, text } => self.text(lead, text, BODY, 0.0),
            Element::Bullets(items) => {
                for item in items {
                    let first = self.boxes.len();
                    self.text("", item, BODY, 12.0);
                    self.boxes[first].svg += &line("•", BODY, 2.0);
                    self.space(2.0);
                }
            }
            Element::Listing(text) => self.keep_together(|typesetter| {
                text.lines()
                    .for_each(|line| typesetter.text("", line, CELL, 12.0));
            }),
            Element::Table { label, table } => {
                self.keep_together(|typesetter| {
                    typesetter.space(3.0);
                    typesetter.text(label, &table.caption, CAPTION, 0.0);
                });
                self.table(&table.body);
            }
            Element::Attached(elements) => {
                for (title, file) in elements.iter().filter_map(Element::link) {
                    self.text("", &format!("{title}: {file}"), CAPTION, 0.0);
                }
            }
            Element::Chart { label, chart } => {
                self.keep_together(|typesetter| {
                    typesetter.chart(chart);
                    typesetter.text(label, &chart.full_caption(), CAPTION, 0.0);
                });
                self.space(3.0);
            }
        }
        self.space(6.0);
    }

    /// Sets figures in a row, equally high.
    fn side_by_side(&mut self, figures: &[Element]) {
        let aspect_ratio = |element: &Element| match element {
            Element::Chart { chart, .. } => {
                let drawing = chart.drawing();
                drawing.width / drawing.height
            }
            _ => 1.0,
        };
        let room = self.width - GUTTER * (figures.len() - 1) as f64;
        let unit = room / figures.iter().map(aspect_ratio).sum::<f64>();
        let mut row = LineBox::default();
        let mut left = 0.0;
        for figure in figures {
            let width = unit * aspect_ratio(figure);
            let chart_room = (width, self.chart_room.1);
            let mut typesetter = Self {
                boxes: Vec::new(),
                width,
                chart_room,
            };
            typesetter.element(figure);
            row.svg += &svg::placed((left, 0.0), 1.0, &stack(&typesetter.boxes));
            row.height = row.height.max(height(&typesetter.boxes));
            left += width + GUTTER;
        }
        self.boxes.push(row);
    }

    fn push(&mut self, svg: String, height: f64) {
        self.boxes.push(LineBox {
            svg,
            height,
            ..LineBox::default()
        });
    }

    fn space(&mut self, height: f64) {
        self.push(String::new(), height);
    }

    /// Keeps the boxes that `add` adds on one page, together with the box that follows them.
    fn keep_together(&mut self, add: impl FnOnce(&mut Self)) {
        let first = self.boxes.len();
        add(self);
        for line_box in &mut self.boxes[first..] {
            line_box.keep_with_next = true;
        }
    }

    /// Adds a paragraph that opens with `lead` in bold. Its lines begin at `left`.
    fn text(&mut self, lead: &str, text: &str, font: Font, left: f64) {
        let bold = Font::bold(font.size);
        let room = self.width - left;
        let first = self.boxes.len();
        let mut indent = 0.0;
        if !lead.is_empty() {
            for words in bold.wrap(lead, room, 0.0) {
                self.push(line(&words, bold, left), font.size * LEADING);
                indent = bold.width(&words) + bold.width(" ");
            }
        }
        for words in font.wrap(text, room, indent) {
            let svg = line(&words, font, left + indent);
            match self.boxes.last_mut() {
                Some(lead) if indent > 0.0 => lead.svg += &svg,
                _ => self.push(svg, font.size * LEADING),
            }
            indent = 0.0;
        }
        // Neither the first line nor the last stands alone on a page.
        if let [.., before_last, _] = &mut self.boxes[first..] {
            before_last.keep_with_next = true;
            self.boxes[first].keep_with_next = true;
        }
    }

    fn chart(&mut self, chart: &Chart) {
        let drawing = chart.drawing();
        let (room, largest_scale) = if drawing.is_sized {
            (self.width, 1.0)
        } else {
            (self.chart_room.0, f64::MAX)
        };
        let scale = (room / drawing.width)
            .min(self.chart_room.1 / drawing.height)
            .min(largest_scale);
        let left = (self.width - scale * drawing.width) / 2.0;
        let svg = svg::placed((left, 0.0), scale, &drawing.svg);
        self.push(svg, scale * drawing.height);
    }

    fn table(&mut self, table: &Table) {
        // Widths are whole numbers, here of tenths of a point.
        let tenths = |points: f64| (10.0 * points).ceil() as usize;
        let widths = |table: &Table| table.widths(tenths(GUTTER), &|text| tenths(CELL.width(text)));
        // Type a little smaller reads better than a table in two parts.
        for panel in table.panels(&widths(table), tenths(1.25 * self.width)) {
            let mut edges = vec![0.0];
            for width in widths(&panel) {
                edges.push(edges[edges.len() - 1] + width as f64 / 10.0);
            }
            self.keep_together(|typesetter| typesetter.space(4.0));
            self.panel(&panel, &edges);
            self.space(2.0);
        }
        for note in &table.notes {
            self.text("", note, Font::regular(7.5), 0.0);
        }
    }

    /// Adds a table whose columns lie between `edges`. The table shrinks if it is too wide.
    fn panel(&mut self, table: &Table, edges: &[f64]) {
        /// No page break splits a table with up to this many rows.
        const KEPT_WHOLE: usize = 16;
        let width = edges[edges.len() - 1];
        let scale = (self.width / width).min(1.0);
        let left = (self.width - scale * width) / 2.0;
        let line_box = |svg: String| LineBox {
            svg: svg::placed((left, 0.0), scale, &svg),
            height: scale * ROW_HEIGHT,
            keep_with_next: true,
            repeated_headings: Vec::new(),
        };
        let cell = |index: usize, text: &str, colour: Colour| {
            let (anchor, x) = if table.columns[index].is_number {
                (Anchor::End, edges[index + 1] - GUTTER / 2.0)
            } else {
                (Anchor::Start, edges[index] + GUTTER / 2.0)
            };
            svg::text(text, CELL, colour, anchor, (x, BASELINE * CELL.size))
        };

        let mut head = Vec::new();
        if table.has_groups() {
            head.push(group_headings(table, edges));
        }
        let mut headings = String::new();
        for (index, column) in table.columns.iter().enumerate() {
            headings += &cell(index, &column.heading, Colour::BLACK);
        }
        head.push(headings + &rule(0.0, width, ROW_HEIGHT, 0.5));
        head[0] += &rule(0.0, width, 0.0, 0.8);
        let head: Vec<LineBox> = head.into_iter().map(line_box).collect();
        self.boxes.extend_from_slice(&head);

        for (index, row) in table.rows.iter().enumerate() {
            let mut svg = String::new();
            for (column, entry) in row.iter().enumerate() {
                let colour = if entry.is_aside { ASIDE } else { Colour::BLACK };
                svg += &cell(column, &entry.shown, colour);
            }
            let rows_below = table.rows.len() - 1 - index;
            if rows_below == 0 {
                svg += &rule(0.0, width, ROW_HEIGHT, 0.8);
            }
            self.boxes.push(LineBox {
                keep_with_next: table.rows.len() <= KEPT_WHOLE || index < 2 || rows_below < 3,
                repeated_headings: head.clone(),
                ..line_box(svg)
            });
        }
    }
}

/// The upper row of headings, with a rule under the name of each group.
fn group_headings(table: &Table, edges: &[f64]) -> String {
    let mut svg = String::new();
    for (name, span) in table.groups() {
        if !name.is_empty() {
            let from = edges[span.start] + 3.0;
            let to = edges[span.end] - 3.0;
            let middle = ((from + to) / 2.0, BASELINE * CELL.size);
            svg += &svg::text(name, CELL, Colour::BLACK, Anchor::Middle, middle);
            svg += &rule(from, to, ROW_HEIGHT, 0.3);
        }
    }
    svg
}

fn line(text: &str, font: Font, x: f64) -> String {
    svg::text(
        text,
        font,
        Colour::BLACK,
        Anchor::Start,
        (x, BASELINE * font.size),
    )
}

fn rule(from: f64, to: f64, y: f64, thickness: f64) -> String {
    svg::line(
        &format!("M{from:.2} {y:.2}H{to:.2}"),
        Colour::BLACK,
        thickness,
    )
}
