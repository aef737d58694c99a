//! Reads a student's notes, which use a small part of Markdown, into a document.
//!
//! A blank line ends a paragraph, `#` begins a heading, and `-` or `*` begins an item of a list.
//! A numbered item and a row of a table each begin a new paragraph. Everything else is plain text,
//! so `A*` and `2 * pawns` stay as they were typed.

use super::Document;

#[derive(Debug, PartialEq)]
enum Part {
    Heading(String),
    Paragraph(String),
    Bullet(String),
}

impl Document {
    /// Adds the paragraphs, headings and lists of `notes`.
    pub fn notes(&mut self, notes: &str) {
        let mut parts = parts(notes).into_iter().peekable();
        while let Some(part) = parts.next() {
            match part {
                // A heading runs into its paragraph, since a page has little room.
                Part::Heading(mut lead) => {
                    let mut text = String::new();
                    if let Some(Part::Paragraph(paragraph)) =
                        parts.next_if(|next| matches!(next, Part::Paragraph(_)))
                    {
                        text = paragraph;
                        if !lead.ends_with(['.', ':', '?', '!']) {
                            lead.push('.');
                        }
                    }
                    self.led_paragraph(lead, text);
                }
                Part::Paragraph(text) => self.paragraph(text),
                Part::Bullet(first) => {
                    let mut items = vec![first];
                    while let Some(Part::Bullet(item)) =
                        parts.next_if(|next| matches!(next, Part::Bullet(_)))
                    {
                        items.push(item);
                    }
                    self.bullets(items);
                }
            }
        }
    }
}

fn parts(notes: &str) -> Vec<Part> {
    let mut parts = Vec::new();
    let mut may_continue = false;
    for line in notes.replace("\r\n", "\n").split(['\n', '\r']) {
        let words: Vec<&str> = line.split_whitespace().collect();
        let Some((&first, rest)) = words.split_first() else {
            may_continue = false;
            continue;
        };
        let digits = first.strip_suffix(['.', ')']);
        let is_number = digits.is_some_and(|digits| digits.parse::<u8>().is_ok());
        let is_row = first.starts_with('|');
        if is_row && line.chars().all(|c| "|-: \t".contains(c)) {
            // The rule under the headings of a table is dropped.
        } else if first.chars().all(|c| c == '#') && !rest.is_empty() {
            parts.push(Part::Heading(unmarked(rest)));
        } else if ["-", "*", "•"].contains(&first) {
            parts.push(Part::Bullet(unmarked(rest)));
        } else if may_continue
            && !is_number
            && !is_row
            && let Some(Part::Paragraph(text) | Part::Bullet(text)) = parts.last_mut()
        {
            *text += &format!(" {}", unmarked(&words));
        } else {
            parts.push(Part::Paragraph(unmarked(&words)));
        }
        may_continue = !is_row;
    }
    parts
}

/// The words of a line, without the pairs of marks for italics, bold type and code.
fn unmarked(words: &[&str]) -> String {
    let mut line = without_italics(&words.join(" "));
    for mark in ["`", "**"] {
        let pieces: Vec<&str> = line.split(mark).collect();
        // In `a ** 2 + b ** 2` and `a**2 + b**2` the marks are arithmetic.
        let is_marked = |pair: &[&str]| {
            !pair[0].ends_with(char::is_alphanumeric) && pair[1].starts_with(|c| c != ' ')
        };
        if pieces.len() % 2 == 1 && pieces.chunks_exact(2).all(is_marked) {
            line = pieces.concat();
        }
    }
    line
}

/// Removes each pair of asterisks that marks italics.
///
/// Italics open at the start of a word, and close at the end of a word. So `A*` and `a*b` stay.
fn without_italics(line: &str) -> String {
    let opening = line.match_indices('*').find(|&(index, _)| {
        let starts_word = index == 0 || line[..index].ends_with([' ', '(']);
        starts_word && line[index + 1..].starts_with(char::is_alphabetic)
    });
    if let Some((index, _)) = opening
        && let Some((inside, rest)) = line[index + 1..].split_once('*')
        && !inside.ends_with(' ')
        && !rest.starts_with(char::is_alphanumeric)
    {
        return format!("{}{inside}{}", &line[..index], without_italics(rest));
    }
    line.to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_keep_every_word() {
        let notes = "## Why\r\nA* with **near**\r\nis `a * b`.\r\n\r\n- one\r\n  more\r\n1. x**2 + y**2 <b>\r\n2. #1";
        let expected = [
            Part::Heading("Why".into()),
            Part::Paragraph("A* with near is a * b.".into()),
            Part::Bullet("one more".into()),
            Part::Paragraph("1. x**2 + y**2 <b>".into()),
            Part::Paragraph("2. #1".into()),
        ];
        assert_eq!(parts(notes), expected);
    }

    #[test]
    fn italics_lose_their_marks_and_a_table_keeps_its_rows() {
        let notes = "A* is *not so* slow (*yet*), 2 *p * q\n| h | ok |\n|---|:-:|\n| a | yes |";
        let lines = [
            "A* is not so slow (yet), 2 *p * q",
            "| h | ok |",
            "| a | yes |",
        ];
        assert_eq!(parts(notes), lines.map(|line| Part::Paragraph(line.into())));
    }
}
