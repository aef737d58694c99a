//! A student's notes, as blocks of a document.
//!
//! Blank lines part paragraphs, `#` begins a heading, and `-`, `*` or a number an item of a list.
//! All else is text, so that `A*` and `2 * pawns` stay as they were typed.

use crate::render::document::Document;

#[derive(Debug, PartialEq)]
enum Part {
    Heading(String),
    Paragraph(String),
    Bullet(String),
}

pub fn write(document: &mut Document, notes: &str) {
    let mut parts = parts(notes).into_iter().peekable();
    while let Some(part) = parts.next() {
        match part {
            // A heading runs into its paragraph, since a page has little room.
            Part::Heading(lead) => match parts.next_if(|next| matches!(next, Part::Paragraph(_))) {
                Some(Part::Paragraph(text)) if lead.ends_with(['.', ':', '?', '!']) => {
                    document.led_paragraph(lead, text)
                }
                Some(Part::Paragraph(text)) => document.led_paragraph(lead + ".", text),
                _ => document.led_paragraph(lead, ""),
            },
            Part::Paragraph(text) => document.paragraph(text),
            Part::Bullet(first) => {
                let mut items = vec![first];
                while let Some(Part::Bullet(item)) =
                    parts.next_if(|next| matches!(next, Part::Bullet(_)))
                {
                    items.push(item);
                }
                document.bullets(items);
            }
        }
    }
}

fn parts(notes: &str) -> Vec<Part> {
    let mut parts = Vec::new();
    let mut goes_on = false;
    for line in notes.replace("\r\n", "\n").split(['\n', '\r']) {
        let words: Vec<&str> = line.split_whitespace().collect();
        let Some((&first, rest)) = words.split_first() else {
            goes_on = false;
            continue;
        };
        let is_number = first
            .strip_suffix(['.', ')'])
            .is_some_and(|digits| digits.parse::<u8>().is_ok());
        match parts.last_mut() {
            _ if first.chars().all(|c| c == '#') && !rest.is_empty() => {
                parts.push(Part::Heading(unmarked(rest)))
            }
            _ if ["-", "*", "•"].contains(&first) => parts.push(Part::Bullet(unmarked(rest))),
            Some(Part::Paragraph(text) | Part::Bullet(text)) if goes_on && !is_number => {
                *text += &format!(" {}", unmarked(&words));
            }
            _ => parts.push(Part::Paragraph(unmarked(&words))),
        }
        goes_on = true;
    }
    parts
}

/// The words of a line, without the pairs of marks for bold type and for code.
fn unmarked(words: &[&str]) -> String {
    let mut line = words.join(" ");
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
}
