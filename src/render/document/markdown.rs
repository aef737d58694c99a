//! A document as Markdown.

use super::{CHART_FOLDER, Document, Element};
use crate::render::escape::{self, markdown};

impl Document {
    /// Markdown that links to the charts' SVG files.
    pub fn markdown(&self) -> String {
        let mut parts = vec![format!("# {}\n", markdown(&self.title))];
        parts.extend(self.byline().map(|byline| paragraph("", &byline)));
        parts.extend(self.elements.iter().map(element_markdown));
        parts.join("\n")
    }
}

fn element_markdown(element: &Element) -> String {
    match element {
        Element::Heading(text) => format!("## {}\n", markdown(text)),
        Element::Paragraph { lead, text } => paragraph(lead, text),
        Element::Bullets(items) => items
            .iter()
            .map(|item| format!("- {}\n", markdown(item)))
            .collect(),
        Element::Listing(text) => {
            // The fence is longer than any run of backticks in the text, so the text cannot close it.
            let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
            let fence = "`".repeat(longest.max(2) + 1);
            let lines: String = text
                .lines()
                .map(|line| escape::printable(line) + "\n")
                .collect();
            format!("{fence}\n{lines}{fence}\n")
        }
        Element::Table { label, table } => {
            paragraph(label, &table.caption) + "\n" + &table.body.markdown()
        }
        Element::Attached(elements) => {
            let links = elements.iter().filter_map(Element::link);
            links
                .map(|(title, file)| format!("- [{}]({file})\n", markdown(title)))
                .collect()
        }
        Element::Chart { label, chart } => {
            let title = markdown(&chart.title);
            let caption = paragraph(label, &chart.full_caption());
            format!("![{title}]({CHART_FOLDER}/{}.svg)\n\n{caption}", chart.name)
        }
    }
}

fn paragraph(lead: &str, text: &str) -> String {
    match lead {
        "" => markdown(text) + "\n",
        _ => format!("**{}** {}\n", markdown(lead), markdown(text)),
    }
}
