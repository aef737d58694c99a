//! Writes a table as aligned text, CSV, Markdown, LaTeX or HTML.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use super::{Cell, Column, Table};
use crate::render::escape;
use crate::render::words::when;

/// The characters between two columns.
const GAP: usize = 2;

/// The characters in a line of a screen. A wider table continues in panels below.
const SCREEN_WIDTH: usize = 120;

impl Table {
    /// The table, split into panels that are at most `room` characters wide if possible.
    fn text_panels(&self, room: usize) -> Vec<Self> {
        self.panels(&self.widths(GAP, &text_width), room)
    }

    fn headings(&self, escape: fn(&str) -> String) -> Vec<String> {
        Vec::from_iter(self.columns.iter().map(|column| escape(&column.heading)))
    }

    /// Aligned text.
    pub fn terminal(&self) -> String {
        let mut parts = Vec::from_iter(
            self.text_panels(SCREEN_WIDTH)
                .iter()
                .map(Self::terminal_panel),
        );
        if !self.notes.is_empty() {
            let notes = self.notes.iter().map(|note| escape::printable(note) + "\n");
            parts.push(notes.collect());
        }
        parts.join("\n")
    }

    /// Aligned text without the notes, for a table that is printed before all its rows are known.
    ///
    /// The columns' widths do not depend on the cells. A longer cell pushes the others to the right.
    pub fn terminal_in_fixed_columns(&self) -> String {
        const TEXT: usize = 8;
        const NUMBER: usize = 31;
        let mut widths = Vec::new();
        for column in &self.columns {
            widths.push(GAP + if column.is_number { NUMBER } else { TEXT });
        }
        self.aligned(&widths)
    }

    fn terminal_panel(&self) -> String {
        self.aligned(&self.widths(GAP, &text_width))
    }

    /// Aligned text, in columns of these `widths`. Each width includes the gap after the column.
    fn aligned(&self, widths: &[usize]) -> String {
        let line = |cells: Vec<String>| cells.join(&" ".repeat(GAP)).trim_end().to_owned() + "\n";
        let row = |texts: Vec<&str>| {
            let mut cells = Vec::new();
            for (index, text) in texts.iter().enumerate() {
                cells.push(pad(
                    text,
                    widths[index] - GAP,
                    self.columns[index].is_number,
                ));
            }
            line(cells)
        };
        let mut names = Vec::new();
        let mut rules = Vec::new();
        for (name, span) in self.groups() {
            let room = widths[span].iter().sum::<usize>() - GAP;
            names.push(pad(name, room, true));
            rules.push("─".repeat(room));
        }

        let mut out = String::new();
        if self.has_groups() {
            out += &line(names);
        }
        out += &row(self
            .columns
            .iter()
            .map(|column| column.heading.as_str())
            .collect());
        out += &line(rules);
        for cells in &self.rows {
            out += &row(cells.iter().map(|cell| cell.shown.as_str()).collect());
        }
        out
    }

    /// CSV with one row of headings, plain numbers, and text that no spreadsheet calculates.
    pub fn csv(&self) -> String {
        let headings = self
            .columns
            .iter()
            .map(|column| Cell::text(column.full_heading()));
        csv([&headings.collect()].into_iter().chain(&self.rows))
    }

    /// A pipe table, as GitHub and Pandoc read it.
    pub fn markdown(&self) -> String {
        let mut parts = Vec::from_iter(
            self.text_panels(SCREEN_WIDTH)
                .iter()
                .map(Self::markdown_panel),
        );
        for note in &self.notes {
            parts.push(escape::markdown(note) + "\n");
        }
        parts.join("\n")
    }

    fn markdown_panel(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let heading = |column: &Column| escape::markdown(&column.full_heading());
        let rule = |column: &Column| if column.is_number { "---:" } else { ":---" }.to_owned();
        let mut out = line(self.columns.iter().map(heading).collect());
        out += &line(self.columns.iter().map(rule).collect());
        for row in &self.rows {
            out += &line(escaped_cells(row, escape::markdown, "*", "*"));
        }
        out
    }

    /// LaTeX tabulars for `\input`, which need only the booktabs package. Each fits an article's page.
    ///
    /// If the graphicx package is loaded too, a tabular that is wider than the text shrinks to fit.
    pub fn latex(&self) -> String {
        const PAGE_WIDTH: usize = 80;
        const PAGE_ROWS: usize = 40;
        let mut tabulars = Vec::new();
        for panel in self.text_panels(PAGE_WIDTH) {
            for first in (0..panel.rows.len().max(1)).step_by(PAGE_ROWS) {
                let last = panel.rows.len().min(first + PAGE_ROWS);
                tabulars.push(panel.tabular(&panel.rows[first..last]));
            }
        }
        // As many panels as fit a page shrink together, and so keep one size of type.
        let together = (PAGE_ROWS / (self.rows.len() + 3)).max(1);
        let mut parts = Vec::from_iter(tabulars.chunks(together).map(shrinking));
        for note in &self.notes {
            let note = escape::latex(note);
            parts.push(format!("\\noindent{{\\footnotesize {note}\\par}}\n"));
        }
        let body = parts.join("\\par\\medskip\n");
        format!(
            "% Needs \\usepackage{{booktabs}}. With graphicx too, it shrinks to fit a column.\n{body}"
        )
    }

    fn tabular(&self, rows: &[Vec<Cell>]) -> String {
        let line = |cells: Vec<String>| cells.join(" & ") + " \\\\\n";
        let letter = |column: &Column| if column.is_number { 'r' } else { 'l' };
        let letters: String = self.columns.iter().map(letter).collect();
        let mut out = format!("\\begin{{tabular}}{{{letters}}}\n\\toprule\n");
        if self.has_groups() {
            let mut names = Vec::new();
            let mut rules = String::new();
            for (name, span) in self.groups() {
                names.push(format!(
                    "\\multicolumn{{{}}}{{c}}{{{}}}",
                    span.len(),
                    escape::latex(name)
                ));
                if !name.is_empty() {
                    rules += &format!("\\cmidrule(lr){{{}-{}}}\n", span.start + 1, span.end);
                }
            }
            out += &line(names);
            out += &rules;
        }
        out += &line(self.headings(escape::latex));
        out += "\\midrule\n";
        for row in rows {
            out += &line(escaped_cells(row, escape::latex, "\\textit{", "}"));
        }
        out + "\\bottomrule\n\\end{tabular}"
    }

    /// `<table>` elements, without the notes. Cells aligned to the right have the class `number`.
    pub fn html(&self) -> String {
        self.text_panels(SCREEN_WIDTH)
            .iter()
            .map(Self::html_panel)
            .collect()
    }

    fn html_panel(&self) -> String {
        let row = |tag: &str, texts: Vec<String>| {
            let mut cells = String::new();
            for (text, column) in texts.iter().zip(&self.columns) {
                let class = when(column.is_number, " class=\"number\"");
                cells += &format!("<{tag}{class}>{text}</{tag}>");
            }
            format!("<tr>{cells}</tr>\n")
        };
        let mut out = "<table>\n<thead>\n".to_owned();
        if self.has_groups() {
            out += "<tr>";
            for (name, span) in self.groups() {
                out += &format!(
                    "<th class=\"group\" colspan=\"{}\">{}</th>",
                    span.len(),
                    escape::markup(name)
                );
            }
            out += "</tr>\n";
        }
        out += &row("th", self.headings(escape::markup));
        out += "</thead>\n<tbody>\n";
        for cells in &self.rows {
            out += &row("td", escaped_cells(cells, escape::markup, "<i>", "</i>"));
        }
        out + "</tbody>\n</table>\n"
    }
}

/// Stacks `tabulars` in one box. If graphicx is loaded, the box shrinks to the width of the text.
fn shrinking(tabulars: &[String]) -> String {
    let mut stack = tabulars.join("}\\medskip\\hbox{%\n");
    if tabulars.len() > 1 {
        stack = format!("\\vbox{{\\hbox{{%\n{stack}}}}}");
    }
    let opening = r"\noindent{\small\setlength{\tabcolsep}{4pt}\setbox0=\hbox{";
    let if_wide = r"\ifdefined\resizebox\ifdim\wd0>\linewidth";
    let shrink = r"\setbox0=\hbox{\resizebox{\linewidth}{!}{\box0}}\fi\fi\box0}";
    format!("{opening}%\n{stack}}}%\n{if_wide}{shrink}\n")
}

/// Writes `rows`, which must be equally long, as CSV. This suits data too large for a [`Table`].
pub fn csv(rows: impl IntoIterator<Item = impl AsRef<[Cell]>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        let fields = row.as_ref().iter().map(|cell| match &cell.plain {
            Some(plain) => Cow::Borrowed(plain.as_str()),
            None => escape::spreadsheet(&cell.shown),
        });
        let fields: Vec<Cow<str>> = fields.collect();
        writer
            .write_record(fields.iter().map(|field| field.as_bytes()))
            .expect("rows are equally long");
    }
    let bytes = writer.into_inner().expect("memory takes any write");
    String::from_utf8(bytes).expect("every field is text")
}

/// The escaped text of each cell, between `open` and `close` if it is an aside.
fn escaped_cells(row: &[Cell], escape: fn(&str) -> String, open: &str, close: &str) -> Vec<String> {
    row.iter()
        .map(|cell| {
            let text = escape(&cell.shown);
            if cell.is_aside {
                format!("{open}{text}{close}")
            } else {
                text
            }
        })
        .collect()
}

/// The width of `text` in a terminal.
fn text_width(text: &str) -> usize {
    escape::printable(text).width()
}

fn pad(text: &str, width: usize, to_the_right: bool) -> String {
    let blanks = " ".repeat(width.saturating_sub(text_width(text)));
    if to_the_right {
        blanks + &escape::printable(text)
    } else {
        escape::printable(text) + &blanks
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(names: &[&str]) -> Table {
        let pair = |name: &&str| ["failures", "mean"].map(|h| Column::number(h).under(*name));
        let columns = names.iter().flat_map(pair);
        let mut table = Table::new([Column::text("board")].into_iter().chain(columns));
        let cells = names
            .iter()
            .flat_map(|_| [Cell::count(1000), Cell::absent()]);
        table.push([Cell::text("8x8")].into_iter().chain(cells));
        table
    }

    #[test]
    fn every_dialect_keeps_an_awkward_name_as_text() {
        let table = table(&["=1+<b>&_%"]);
        let terminal = "            =1+<b>&_%\nboard  failures  mean\n─────  ──────────────\n8x8       1,000     –\n";
        assert_eq!(table.terminal(), terminal);
        let csv = "board,'=1+<b>&_% failures,'=1+<b>&_% mean\n8x8,1000,\n";
        assert_eq!(table.csv(), csv);
        for text in [table.markdown(), table.latex(), table.html()] {
            assert!(text.contains("1,000") && !text.contains("<b>"), "{text}");
        }
    }

    #[test]
    fn a_wide_table_continues_in_panels_that_keep_groups_whole() {
        let names: Vec<String> = (0..40).map(|number| format!("rule {number}")).collect();
        let text = table(&names.iter().map(String::as_str).collect::<Vec<_>>()).terminal();
        assert!(text.lines().all(|line| line.width() <= 120));
        assert_eq!(text.matches("failures  mean").count(), 40);
        assert_eq!(text.matches("board").count(), text.matches("8x8").count());
    }

    #[test]
    fn the_panels_of_a_short_table_shrink_together_in_latex() {
        let latex = table(&["a", "b", "c", "d", "e", "f", "g"]).latex();
        let count = |text| latex.matches(text).count();
        assert_eq!([count("\\toprule"), count("\\linewidth}")], [2, 1]);
    }

    #[test]
    fn a_negative_number_is_not_taken_for_a_formula() {
        let mut table = Table::new([Column::number("change"), Column::text("rule")]);
        table.push([Cell::decimal(-1.5, 1), Cell::text("-edge, a")]);
        assert_eq!(table.csv(), "change,rule\n-1.5,\"'-edge, a\"\n");
    }
}
