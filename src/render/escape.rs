//! Escapes users' text for each output format, so that the text is never read as markup or code.
//!
//! ```
//! use knightlab::render::escape;
//!
//! assert_eq!(escape::markup("=1+<b>&_%"), "=1+&lt;b&gt;&amp;_%");
//! assert_eq!(escape::spreadsheet("=1+<b>&_%"), "'=1+<b>&_%");
//! ```

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

/// For a terminal, or a library that does its own escaping: one line with no control characters.
pub fn printable(text: &str) -> String {
    text.chars().map(make_printable).collect()
}

/// For HTML and SVG, between tags or in a quoted attribute.
pub fn markup(text: &str) -> String {
    rewrite(text, |character, out| match character {
        '"' => out.push_str("&quot;"),
        '\'' => out.push_str("&#39;"),
        _ => push_markup(character, out),
    })
}

/// For Markdown, in a heading, a paragraph, a list or a table.
pub fn markdown(text: &str) -> String {
    let mut escaped = rewrite(text.trim_start(), |character, out| match character {
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' => out.extend(['\\', character]),
        _ => push_markup(character, out),
    });
    // At the start of a line, `- a` and `1. a` open a list, and `---` is a rule.
    let word = escaped.split(' ').next().unwrap_or_default();
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if matches!(after_digits, "." | ")") || matches!(word, "-" | "+") || word.starts_with("--") {
        escaped.insert(word.len() - after_digits.len(), '\\');
    }
    escaped
}

/// For LaTeX, with any engine and no package.
///
/// A character that the document's font lacks is shown by its code, as in `[U+99AC]`.
pub fn latex(text: &str) -> String {
    // A Mac's file names hold `ë` as two characters, and TeX's fonts have it only as one.
    let composed: String = text.nfc().collect();
    rewrite(&composed, |character, out| match character {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => out.extend(['\\', character]),
        // After `\\` these would be read as its options.
        '[' | ']' | '*' => out.extend(['{', character, '}']),
        // Doubled, these would become one dash or quotation mark.
        '-' | '\'' | ',' if out.ends_with(character) => out.extend(['{', '}', character]),
        '\\' => out.push_str(r"\textbackslash{}"),
        '~' => out.push_str(r"\textasciitilde{}"),
        '^' => out.push_str(r"\textasciicircum{}"),
        '`' => out.push_str(r"\textasciigrave{}"),
        '<' => out.push_str(r"\textless{}"),
        '>' => out.push_str(r"\textgreater{}"),
        '|' => out.push_str(r"\textbar{}"),
        '"' => out.push_str(r"\texttt{\char34}"),
        '–' => out.push_str("--"),
        _ if pdflatex_has(character) => out.push(character),
        _ => out.push_str(&latex_letter_or_code(character)),
    })
}

/// LaTeX that prints `character` if the font has it, and otherwise prints its code.
///
/// XeTeX and LuaTeX, which define `\Uchar`, would drop a missing letter without an error.
fn latex_letter_or_code(character: char) -> String {
    let code = format!("{:04X}", u32::from(character));
    // Each test that holds adds a digit to the number.
    let mut tests = format!(r#"\ifdefined\Uchar\iffontchar\font"{code} 1\fi\fi"#);
    if character.width() == Some(2) {
        // The packages xeCJK and LuaTeX-ja change to another font for these letters.
        tests += r"\ifdefined\xeCJKsetup1\fi\ifdefined\ltjsetparameter1\fi";
    }
    format!(r"{{\ifnum0{tests}>0 {character}\else[U+{code}]\fi}}")
}

/// For a field of a CSV file: an apostrophe goes before whatever a spreadsheet would calculate.
///
/// Quoting, which keeps tabs and line breaks, is left to the CSV writer. Other control characters
/// cut a field short in some readers, so they are spelt out, as in `\u{1b}`.
pub fn spreadsheet(text: &str) -> Cow<'_, str> {
    const OPENS_A_FORMULA: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let trimmed =
        text.trim_start_matches(|c: char| c == '\'' || c.is_whitespace() || c.is_control());
    let is_formula = trimmed.starts_with(OPENS_A_FORMULA);
    let is_spelt_out = |c: char| c.is_control() && !matches!(c, '\t' | '\n' | '\r');
    if !is_formula && !text.contains(is_spelt_out) {
        return Cow::Borrowed(text);
    }
    let mut field = String::from(if is_formula { "'" } else { "" });
    for character in text.chars() {
        if is_spelt_out(character) {
            field.extend(character.escape_unicode());
        } else {
            field.push(character);
        }
    }
    Cow::Owned(field)
}

/// Users' `texts` as the first fields of a line of a CSV file, each with its comma.
pub fn leading_fields(texts: &[&str]) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let fields = texts.iter().map(|text| spreadsheet(text).into_owned());
    writer.write_record(fields).expect("memory takes any write");
    let mut line = writer.into_inner().expect("memory takes any write");
    // The line goes on, so a comma takes the place of its end.
    line.pop();
    line.push(b',');
    line
}

/// The byte order mark for a CSV file, unless the file `is_ascii`.
///
/// Without the mark, Excel reads the file in the local code page, and not as UTF-8.
pub fn byte_order_mark(is_ascii: bool) -> &'static str {
    if is_ascii { "" } else { "\u{feff}" }
}

/// Makes each character of `text` printable, and lets `push` write it.
fn rewrite(text: &str, push: impl Fn(char, &mut String)) -> String {
    let mut out = String::with_capacity(text.len());
    text.chars().for_each(|c| push(make_printable(c), &mut out));
    out
}

fn push_markup(character: char, out: &mut String) {
    match character {
        '&' => out.push_str("&amp;"),
        '<' => out.push_str("&lt;"),
        '>' => out.push_str("&gt;"),
        _ => out.push(character),
    }
}

/// Replaces a character that would break a line, control a terminal, reverse the direction of the
/// text, or make XML invalid.
fn make_printable(character: char) -> char {
    match character {
        '\t'..='\r' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
        _ if character.is_control() => '\u{fffd}',
        _ => character,
    }
}

fn pdflatex_has(character: char) -> bool {
    const MISSING_LATIN: &str = "«»ÐðÞþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲųſ";
    matches!(character, ' '..='ſ' | '—' | '‘' | '’' | '“' | '”' | '…')
        && !MISSING_LATIN.contains(character)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_awkward_name_stays_text() {
        let name = "=1+<b>&_%";
        assert_eq!(markdown(name), r"=1+&lt;b&gt;&amp;\_%");
        assert_eq!(latex(name), r"=1+\textless{}b\textgreater{}\&\_\%");
        assert_eq!(markup("\"a'"), "&quot;a&#39;");
    }

    #[test]
    fn an_ordinary_name_is_left_alone() {
        let name = "corner-distance, Zoë 2.5";
        for escaped in [printable(name), markup(name), markdown(name), latex(name)] {
            assert_eq!(escaped, name);
        }
        assert!(matches!(spreadsheet(name), Cow::Borrowed(_)));
    }

    #[test]
    fn latex_gets_composed_letters() {
        assert_eq!(latex("Zoe\u{308}"), "Zoë");
    }

    #[test]
    fn control_characters_never_get_through() {
        for escape in [printable, markup, markdown, latex] {
            assert!(!escape("a\x1b[2J\n\0b").contains(char::is_control));
        }
    }

    #[test]
    fn markdown_opens_no_list() {
        assert_eq!(markdown("1. first"), r"1\. first");
        assert_eq!(markdown("    - a"), r"\- a");
        assert_eq!(markdown("-1.5"), "-1.5");
    }

    #[test]
    fn a_spreadsheet_calculates_nothing() {
        for text in ["=A1", "+1", "-degree", "@x", " \t=A1", "'=A1"] {
            assert_eq!(spreadsheet(text), format!("'{text}"));
        }
    }
}
