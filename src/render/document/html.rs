//! A document as one HTML file, which needs no other file and no network.
//!
//! Its script shows the values of charts. The page can be read without it.

use super::{CHART_FOLDER, Document, Element, TABLE_FOLDER};
use crate::render::chart::{Chart, Content, View};
use crate::render::escape::markup;
use crate::render::web_page;

/// A chart of more bytes than this gets no second copy for phones. On a phone it scrolls sideways.
const LARGE_CHART: usize = 200_000;

impl Document {
    /// A page with its style and charts inside it.
    pub fn html(&self) -> String {
        let mut body = format!("<main>\n<h1>{}</h1>\n", markup(&self.title));
        if let Some(byline) = self.byline() {
            body += &format!("<p class=\"byline\">{}</p>\n", markup(&byline));
        }
        body += &self.contents();
        for (index, element) in self.elements.iter().enumerate() {
            body += &format!(
                "<div id=\"part-{index}\">\n{}</div>\n",
                element_html(element)
            );
        }
        body += "</main>\n";
        let style = include_str!("style.css");
        web_page::html(&self.title, style, &body, include_str!("script.js"))
    }

    /// Links to the sections, tables and figures. They are folded, so that the findings come first.
    fn contents(&self) -> String {
        let mut items = String::new();
        for (index, element) in self.elements.iter().enumerate() {
            let entry = match element {
                Element::Heading(text) => with_lead(text, ""),
                Element::Table { label, table } => markup(&format!("{label} {}", table.title)),
                Element::Chart { label, chart } => markup(&format!("{label} {}", chart.title)),
                _ => continue,
            };
            items += &format!("<li><a href=\"#part-{index}\">{entry}</a></li>\n");
        }
        format!("<nav>\n{}</nav>\n", folded("Contents", &items_list(&items)))
    }
}

fn element_html(element: &Element) -> String {
    match element {
        Element::Heading(text) => format!("<h2>{}</h2>\n", markup(text)),
        Element::Paragraph { lead, text } => format!("<p>{}</p>\n", with_lead(lead, text)),
        Element::Bullets(items) => items_list(&tag_each("<li>", items, "</li>")),
        Element::Listing(text) => {
            let lines: String = text.lines().map(|line| markup(line) + "\n").collect();
            format!("<pre>{lines}</pre>\n")
        }
        Element::Table { label, table } => format!(
            "<figure>\n<figcaption>{}</figcaption>\n\
             <div class=\"scroll\" tabindex=\"0\">\n{}</div>\n{}{}</figure>\n",
            with_lead(label, &table.caption),
            table.body.html(),
            tag_each("<p class=\"note\">", &table.body.notes, "</p>"),
            file_links(TABLE_FOLDER, &table.name, &["md", "tex"]),
        ),
        Element::Attached(elements) => elements
            .iter()
            .filter_map(|element| {
                let (title, _) = element.link()?;
                Some(folded(title, &element_html(element)))
            })
            .collect(),
        Element::Chart { label, chart } => figures(label, chart),
    }
}

/// A chart for wide screens and for phones. The style sheet shows one of the two.
fn figures(label: &str, chart: &Chart) -> String {
    let extensions: &[&str] = match chart.content {
        Content::Picture(_) => &["svg", "png", "pdf"],
        _ => &["svg", "png", "pdf", "csv"],
    };
    let links = file_links(CHART_FOLDER, &chart.name, extensions);
    let figure = |class: &str, view: &View| {
        format!(
            "<figure class=\"{class}\">\n<div class=\"chart\" data-readings=\"{}\">{}</div>\n\
             <figcaption>{}</figcaption>\n{links}</figure>\n",
            markup(&view.readings),
            view.svg,
            with_lead(label, &view.caption),
        )
    };
    let wide = chart.view();
    if wide.svg.len() + wide.readings.len() > LARGE_CHART {
        return figure("large", &wide);
    }
    match chart.phone_view() {
        Some(narrow) => figure("wide", &wide) + &figure("narrow", &narrow),
        None => figure("small", &wide),
    }
}

fn file_links(folder: &str, name: &str, extensions: &[&str]) -> String {
    let mut links = String::new();
    for extension in extensions {
        let path = markup(&format!("{folder}/{name}.{extension}"));
        links += &format!(" <a href=\"{path}\">.{extension}</a>");
    }
    format!("<p class=\"note files\">Files:{links}</p>\n")
}

/// `contents`, hidden until the reader clicks on `title`.
fn folded(title: &str, contents: &str) -> String {
    let title = markup(title);
    format!("<details>\n<summary>{title}</summary>\n{contents}</details>\n")
}

fn items_list(items: &str) -> String {
    format!("<ul>\n{items}</ul>\n")
}

/// Each of `texts` between the tags `open` and `close`.
fn tag_each(open: &str, texts: &[String], close: &str) -> String {
    let line = |text: &String| format!("{open}{}{close}\n", markup(text));
    texts.iter().map(line).collect()
}

/// `text`, after the words of `lead` in bold.
fn with_lead(lead: &str, text: &str) -> String {
    match lead {
        "" => markup(text),
        _ => format!("<strong>{}</strong> {}", markup(lead), markup(text)),
    }
}
