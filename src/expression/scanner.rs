//! Splits the text of an expression into tokens, and makes diagnostics that point at them.
//!
//! A `#` starts a comment that runs to the end of the line.

use super::operator::{self, OPERATORS, Operator};
use crate::input::diagnostic::Diagnostic;

/// Symbols of other languages, each with advice on what to write instead.
const HINTS: [(&str, &str); 9] = [
    (
        "=",
        "write the keys alone, with no name before them, and compare with `==`",
    ),
    ("**", "write a power with `^`, as in `a ^ 2`"),
    (
        "//",
        "start a comment with `#`; for whole-number division write `(a - a % b) / b`",
    ),
    ("?", "write `test ? a : b` as `if(test, a, b)`"),
    ("if", "write `a if test else b` as `if(test, a, b)`"),
    ("&", "write `and`"),
    ("|", "write `or`, or `abs(a)` for an absolute value"),
    ("!", "write `not`"),
    (";", "put commas between keys, and nothing after the last"),
];

/// The most characters in a heuristic, not counting blanks and comments.
pub const MAX_LENGTH: usize = 1_000;

pub type Parsed<T> = Result<T, Diagnostic>;

/// A text, and how far it has been read.
#[derive(Clone, Default)]
pub struct Scanner<'a> {
    pub text: &'a str,
    /// Where the next token starts.
    pub at: usize,
    /// Where the previous token ends.
    pub end_of_last: usize,
    /// The total length of the tokens so far, which [`MAX_LENGTH`] limits.
    length: usize,
}

impl<'a> Scanner<'a> {
    /// A scanner at the first token of `text`.
    pub fn new(text: &'a str) -> Parsed<Self> {
        let mut scanner = Self {
            text,
            ..Self::default()
        };
        scanner.advance(0)?;
        Ok(scanner)
    }

    /// The infix operator that comes next, if it has at least the precedence `lowest`.
    pub fn operator(&self, lowest: u8) -> Option<Operator> {
        for (operator, symbol, precedence) in OPERATORS {
            if precedence < operator::ATOM && self.is_next(symbol) {
                return (precedence >= lowest).then_some(operator);
            }
        }
        None
    }

    pub fn number(&mut self) -> Parsed<f64> {
        let mut length = self.word().len();
        // The sign of an exponent, as in `1e-3`, belongs to the number.
        if self.word().ends_with(['e', 'E']) && self.rest()[length..].starts_with(['-', '+']) {
            length += 1 + word_of(&self.rest()[length + 1..]).len();
        }
        let text = &self.rest()[..length];
        if let Ok(number) = text.replace('_', "").parse::<f64>()
            && number.is_finite()
        {
            self.advance(length)?;
            return Ok(number);
        }
        let name = text.trim_start_matches(|c: char| !c.is_alphabetic());
        let name = if name.len() > 1 { name } else { "a" };
        let help = format!("write numbers as `2`, `0.5` or `1e6`, and products as `2 * {name}`");
        let refusal = Diagnostic::new(format!("`{text}` is not a number"));
        Err(refusal.at(self.at..self.at + length).help(help))
    }

    /// Reads a word, or the longest of `names` with a hyphen, such as `spanning-tree`.
    pub fn name(&mut self, names: &[&str]) -> Parsed<&'a str> {
        let mut longest = self.word();
        for name in names {
            if name.contains('-')
                && let Some((typed, after)) = self.rest().split_at_checked(name.len())
                && typed.eq_ignore_ascii_case(name)
                && word_of(after).is_empty()
                && typed.len() > longest.len()
            {
                longest = typed;
            }
        }
        self.advance(longest.len())?;
        Ok(longest)
    }

    /// Reads a name, which may have hyphens, if nothing else stands before the next comma.
    pub fn whole_item(&mut self) -> Option<&'a str> {
        let name = self
            .rest()
            .split(|c: char| !c.is_alphanumeric() && !"_-".contains(c))
            .next()?;
        self.advance(name.len()).ok()?;
        (self.rest().is_empty() || self.rest().starts_with(',')).then_some(name)
    }

    /// Adds the length of `text` to the total. `text` is what the last name stands for.
    pub fn add_length(&mut self, text: &str) -> Parsed<()> {
        self.length += text.split_whitespace().map(str::len).sum::<usize>();
        self.advance(0)
    }

    /// Moves past `operator`, which comes next. Refuses it if the user may have meant something
    /// else.
    pub fn pass_operator(&mut self, operator: Operator) -> Parsed<()> {
        let opens_line = self.text[self.end_of_last..self.at].contains(['\n', '\r']);
        if operator == Operator::Subtract && opens_line {
            let doubt = self.here("this `-` could begin a new key, or continue the line above");
            return Err(doubt
                .help("end the line above with a comma, or move the `-` to the end of that line"));
        }
        if self.is_next("**") || self.is_next("//") {
            return Err(self.expected_operator());
        }
        self.advance(operator.symbol().len())
    }

    /// Refuses a comma between two digits, as in `0,5`. At least one token must have been read.
    pub fn refuse_decimal_comma(&self) -> Parsed<()> {
        let around = self.text.as_bytes().get(self.at - 1..self.at + 2);
        if let Some([b'0'..=b'9', b',', b'0'..=b'9']) = around {
            let doubt = self.here("this comma could be a decimal point, or separate two keys");
            return Err(doubt.help("write a fraction as `0.5`, or put a space after the comma"));
        }
        Ok(())
    }

    pub fn expected_operand(&self) -> Diagnostic {
        let Some(other) = self.rest().chars().next() else {
            return self.here("expected a number or a name, but the text ends");
        };
        let diagnostic = self.here(format!("expected a number or a name, not `{other}`"));
        match self.hint() {
            Some(hint) => diagnostic.help(hint),
            None => diagnostic,
        }
    }

    pub fn expected_operator(&self) -> Diagnostic {
        let help = "put a comma between keys; the operators are + - * / % ^ < <= > >= == != and or";
        self.here("expected an operator or a comma")
            .help(self.hint().unwrap_or(help))
    }

    /// What to write instead, if the next token comes from another language.
    fn hint(&self) -> Option<&'static str> {
        let found = HINTS.iter().find(|(symbol, _)| self.is_next(symbol));
        found.map(|(_, hint)| *hint)
    }

    /// Whether the next token is `symbol`. A word must be whole, and may be in any letter case.
    fn is_next(&self, symbol: &str) -> bool {
        if symbol.starts_with(char::is_alphabetic) {
            self.word().eq_ignore_ascii_case(symbol)
        } else {
            self.rest().starts_with(symbol)
        }
    }

    /// Moves past `symbol` if it comes next, and says whether it did.
    pub fn accept(&mut self, symbol: &str) -> Parsed<bool> {
        let is_next = self.is_next(symbol);
        if is_next {
            self.advance(symbol.len())?;
        }
        Ok(is_next)
    }

    /// Moves past a token of this many `bytes`, and past the blanks and comments after it.
    fn advance(&mut self, bytes: usize) -> Parsed<()> {
        self.length += bytes;
        if self.length > MAX_LENGTH {
            let message = format!("the text exceeds the limit of {MAX_LENGTH} characters");
            return Err(self.here(message));
        }
        self.end_of_last = self.at + bytes;
        let mut rest = self.text[self.end_of_last..].trim_start();
        while rest.starts_with('#') {
            rest = rest
                .trim_start_matches(|c| c != '\n' && c != '\r')
                .trim_start();
        }
        self.at = self.text.len() - rest.len();
        Ok(())
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn word(&self) -> &'a str {
        word_of(self.rest())
    }

    /// A mistake at the next token. At the end of the text, it points just after the last token.
    pub fn here(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(match self.rest().chars().next() {
            Some(first) => self.at..self.at + self.word().len().max(first.len_utf8()),
            None => self.end_of_last..self.end_of_last,
        })
    }
}

/// The letters, digits, `_` and `.` at the start of `text`.
fn word_of(text: &str) -> &str {
    let end = text.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '.');
    &text[..end.unwrap_or(text.len())]
}
