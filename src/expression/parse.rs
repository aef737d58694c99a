//! Reading expressions, by precedence climbing.
//!
//! ```text
//! list       = [expression {"," expression} [","]]
//! expression = operand {operator operand}
//! operand    = number | name | name "(" list ")" | "(" expression ")" | prefix expression
//! ```
//!
//! A `#` starts a comment that runs to the end of the line.

use super::operator::{self, OPERATORS, Operator, Unary};
use super::tree::Expression;
use crate::input::diagnostic::Diagnostic;

/// The functions that every vocabulary has.
pub const FUNCTIONS: [&str; 5] = ["abs", "min", "max", "sqrt", "if"];

/// Symbols of other languages, and what this one has for them.
const HINTS: [(&str, &str); 9] = [
    (
        "=",
        "write the keys alone, with no name before them, and compare with `==`",
    ),
    ("**", "write a power with `^`, as in `row ^ 2`"),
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

/// The most characters in a heuristic, blanks and comments aside.
pub const MAX_LENGTH: usize = 1_000;

/// The most brackets, signs and powers that may be open at once.
pub const MAX_NESTING: usize = 64;

/// The names that an expression may use. An array of names and variables is the simplest.
pub trait Vocabulary {
    /// What its expressions hold.
    type Variable;

    /// Its names, from which one is suggested for a name that is unknown.
    fn names(&self) -> Vec<&str>;

    /// The refusal of a `name` that is none of them.
    fn unknown(&self, name: &str) -> Diagnostic {
        Diagnostic::unknown("name", name, self.names().into_iter().chain(FUNCTIONS))
    }

    /// What `name`, as it was typed, stands for: a variable, or any other expression.
    ///
    /// `parser` stands just behind the name. If that takes arguments, [`Parser::arguments`] reads
    /// them, in this vocabulary or another.
    fn resolve(
        &self,
        name: &str,
        parser: &mut Parser,
    ) -> Parsed<Option<Expression<Self::Variable>>>;
}

impl<V: Clone, const N: usize> Vocabulary for [(&str, V); N] {
    type Variable = V;

    fn names(&self) -> Vec<&str> {
        self.iter().map(|(name, _)| *name).collect()
    }

    fn resolve(&self, name: &str, _: &mut Parser) -> Parsed<Option<Expression<V>>> {
        let found = self.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
        Ok(found.map(|(_, variable)| Expression::Variable(variable.clone())))
    }
}

type Parsed<T> = Result<T, Diagnostic>;

/// Reads exactly one expression.
pub fn parse<W: Vocabulary>(text: &str, names: &W) -> Parsed<Expression<W::Variable>> {
    match <[_; 1]>::try_from(parse_list(text, names)?) {
        Ok([only]) => Ok(only),
        Err(list) => {
            let message = format!("expected one expression, not {}", list.len());
            Err(Diagnostic::new(message).at(0..text.len()))
        }
    }
}

/// Reads expressions with commas between them.
pub fn parse_list<W: Vocabulary>(text: &str, names: &W) -> Parsed<Vec<Expression<W::Variable>>> {
    let mut parser = Parser {
        text,
        at: 0,
        end_of_last: 0,
        length: 0,
        nesting: 0,
    };
    parser.advance(0)?;
    let keys = parser.list(names)?;
    match parser.rest().chars().next() {
        None => Ok(keys),
        Some(')') => Err(parser.here("this `)` closes no bracket")),
        Some(_) => Err(parser.expected_operator()),
    }
}

/// A text that is being read.
pub struct Parser<'a> {
    text: &'a str,
    /// Where the next token starts.
    at: usize,
    end_of_last: usize,
    length: usize,
    nesting: usize,
}

impl<'a> Parser<'a> {
    /// Whether a bracket follows the name that has just been read.
    pub fn has_arguments(&self) -> bool {
        self.rest().starts_with('(')
    }

    /// Reads the bracketed list behind the name of `function`.
    pub fn arguments<W: Vocabulary>(
        &mut self,
        function: &str,
        names: &W,
    ) -> Parsed<Vec<Expression<W::Variable>>> {
        let opening = self.at;
        if !self.accept("(")? {
            return Err(self.here(format!("expected `(` after `{function}`")));
        }
        let arguments = self.nested(|parser| parser.list(names))?;
        self.close(opening)?;
        Ok(arguments)
    }

    fn list<W: Vocabulary>(&mut self, names: &W) -> Parsed<Vec<Expression<W::Variable>>> {
        let mut keys = Vec::new();
        while !self.rest().is_empty() && !self.rest().starts_with(')') {
            keys.push(self.expression(0, names)?);
            let around = self.text.as_bytes().get(self.at - 1..self.at + 2);
            if self.nesting == 0 && matches!(around, Some([b'0'..=b'9', b',', b'0'..=b'9'])) {
                let diagnostic = self.here("this comma could be a decimal point, or part two keys");
                return Err(
                    diagnostic.help("write a fraction as `0.5`, or put a space after the comma")
                );
            }
            if !self.accept(",")? {
                break;
            }
        }
        Ok(keys)
    }

    /// The longest expression whose operators bind at least as tightly as `binding`.
    fn expression<W: Vocabulary>(
        &mut self,
        binding: u8,
        names: &W,
    ) -> Parsed<Expression<W::Variable>> {
        let mut key = self.operand(names)?;
        let mut compared = false;
        while let Some(operator) = self.operator().filter(|next| next.binding() >= binding) {
            if operator.binding() == operator::COMPARISON && std::mem::replace(&mut compared, true)
            {
                let diagnostic = self.here("comparisons cannot be chained");
                return Err(diagnostic.help("join them with `and`: `1 < row and row < 4`"));
            }
            if operator == Operator::Subtract
                && self.text[self.end_of_last..self.at].contains(['\n', '\r'])
            {
                let diagnostic =
                    self.here("this `-` could begin a new key, or go on with the last");
                return Err(
                    diagnostic.help("end the line above with a comma, or move the `-` up to it")
                );
            }
            if self.rest().starts_with("**") || self.rest().starts_with("//") {
                return Err(self.expected_operator());
            }
            self.advance(operator.symbol().len())?;
            let start = self.at;
            let read_right =
                |parser: &mut Self| parser.expression(operator.operand_bindings().1, names);
            let right = match operator {
                // Powers alone group to the right, so they alone can pile up.
                Operator::Power => self.nested(read_right)?,
                _ => read_right(self)?,
            };
            if operator == Operator::Power && !is_whole_constant(&right) {
                let diagnostic = Diagnostic::new("an exponent must be a whole number");
                return Err(diagnostic.at(start..self.end_of_last));
            }
            key = Expression::binary(operator, key, right);
        }
        Ok(key)
    }

    /// What `read` finds one level deeper.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting == MAX_NESTING {
            return Err(self.here(format!(
                "this is nested deeper than the limit of {MAX_NESTING}"
            )));
        }
        self.nesting += 1;
        let inner = read(self);
        self.nesting -= 1;
        inner
    }

    fn operator(&self) -> Option<Operator> {
        let mut infixes = OPERATORS
            .iter()
            .filter(|(.., binding)| *binding < operator::ATOM);
        let found = infixes.find(|(_, symbol, _)| self.is_next(symbol));
        found.map(|(operator, ..)| *operator)
    }

    fn operand<W: Vocabulary>(&mut self, names: &W) -> Parsed<Expression<W::Variable>> {
        let start = self.at;
        let signed = |parser: &mut Self| parser.expression(operator::SIGN, names);
        match self.rest().chars().next() {
            _ if self.accept("-")? => Ok(Expression::unary(Unary::Negate, self.nested(signed)?)),
            _ if self.accept("+")? => self.nested(signed),
            _ if self.accept("not")? => {
                let inner = self.nested(|parser| parser.expression(operator::NOT, names))?;
                Ok(Expression::unary(Unary::Not, inner))
            }
            _ if self.accept("(")? => {
                let inner = self.nested(|parser| parser.expression(0, names))?;
                self.close(start).map(|()| inner)
            }
            Some('0'..='9' | '.') => self.number().map(Expression::Number),
            Some(letter) if letter.is_alphabetic() => self.name(names),
            Some(other) => {
                let diagnostic = self.here(format!("expected a number or a name, not `{other}`"));
                Err(self.hint().into_iter().fold(diagnostic, Diagnostic::help))
            }
            None => Err(self.here("expected a number or a name, but the text ends")),
        }
    }

    fn number(&mut self) -> Parsed<f64> {
        let mut word = self.word().len();
        if self.word().ends_with(['e', 'E']) && self.rest()[word..].starts_with(['-', '+']) {
            word += 1 + word_of(&self.rest()[word + 1..]).len();
        }
        let text = &self.rest()[..word];
        match text.replace('_', "").parse::<f64>() {
            Ok(number) if number.is_finite() => self.advance(word).map(|()| number),
            _ => Err(Diagnostic::new(format!("`{text}` is not a number"))
                .at(self.at..self.at + word)
                .help("write numbers as `2`, `0.5` or `1e6`, and products as `2 * edge`")),
        }
    }

    fn name<W: Vocabulary>(&mut self, names: &W) -> Parsed<Expression<W::Variable>> {
        let start = self.at;
        let word = self.hyphenated(&names.names()).unwrap_or(self.word());
        self.advance(word.len())?;
        let function = word.to_lowercase();
        let found = if FUNCTIONS.contains(&function.as_str()) {
            let arguments = self.arguments(word, names)?;
            call(&function, arguments)
        } else {
            let unknown = || names.unknown(word);
            names
                .resolve(word, self)
                .and_then(|found| found.ok_or_else(unknown))
        };
        found.map_err(|diagnostic| match diagnostic.span() {
            Some(_) => diagnostic,
            None => diagnostic.at(start..self.end_of_last),
        })
    }

    /// The longest of `names` with a hyphen, such as `spanning-tree`, that stands next.
    fn hyphenated(&self, names: &[&str]) -> Option<&'a str> {
        let typed = |name: &&str| {
            let (typed, behind) = self.rest().split_at_checked(name.len())?;
            let is_whole = name.contains('-') && word_of(behind).is_empty();
            (is_whole && typed.eq_ignore_ascii_case(name)).then_some(typed)
        };
        names.iter().filter_map(typed).max_by_key(|name| name.len())
    }

    fn close(&mut self, opening: usize) -> Parsed<()> {
        match self.accept(")")? {
            true => Ok(()),
            false if self.rest().is_empty() || self.rest().starts_with(',') => {
                let diagnostic =
                    Diagnostic::new("this `(` is never closed").at(opening..opening + 1);
                Err(diagnostic.help("add a `)`"))
            }
            false => Err(self.expected_operator()),
        }
    }

    fn expected_operator(&self) -> Diagnostic {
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

    fn accept(&mut self, symbol: &str) -> Parsed<bool> {
        let is_next = self.is_next(symbol);
        if is_next {
            self.advance(symbol.len())?;
        }
        Ok(is_next)
    }

    /// Moves past a token of `bytes`, and the blanks and comments behind it.
    fn advance(&mut self, bytes: usize) -> Parsed<()> {
        self.length += bytes;
        if self.length > MAX_LENGTH {
            return Err(self.here(format!(
                "the keys pass the limit of {MAX_LENGTH} characters"
            )));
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

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn word(&self) -> &'a str {
        word_of(self.rest())
    }

    /// A mistake at the next token, or just behind the last one when the text has ended.
    fn here(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(match self.rest().chars().next() {
            Some(first) => self.at..self.at + self.word().len().max(first.len_utf8()),
            None => self.end_of_last..self.end_of_last,
        })
    }
}

fn word_of(text: &str) -> &str {
    let end = text.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '.');
    &text[..end.unwrap_or(text.len())]
}

fn call<V>(function: &str, mut arguments: Vec<Expression<V>>) -> Parsed<Expression<V>> {
    let operator = match (function, arguments.len()) {
        ("abs", 1) => return Ok(Expression::unary(Unary::Abs, arguments.remove(0))),
        ("sqrt", 1) => return Ok(Expression::unary(Unary::Sqrt, arguments.remove(0))),
        ("abs" | "sqrt", _) => {
            return Err(Diagnostic::new(format!("`{function}` takes one value")));
        }
        ("if", _) => {
            let wrong = |_| Diagnostic::new("`if` takes three values, as in `if(test, a, b)`");
            return arguments.try_into().map(Expression::If).map_err(wrong);
        }
        (_, ..2) => {
            return Err(Diagnostic::new(format!(
                "`{function}` takes two or more values"
            )));
        }
        ("min", _) => Operator::Min,
        _ => Operator::Max,
    };
    let first = arguments.remove(0);
    let join = |left, right| Expression::binary(operator, left, right);
    Ok(arguments.into_iter().fold(first, join))
}

fn is_whole_constant<V>(key: &Expression<V>) -> bool {
    key.uses_only(&|_| false) && key.value(&|_| 0.0).fract() == 0.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seed::Seed;

    fn parse(text: &str) -> Parsed<Vec<Expression<&'static str>>> {
        parse_list(
            text,
            &["row", "col", "degree", "corner"].map(|name| (name, name)),
        )
    }

    #[test]
    fn arithmetic_binds_as_in_mathematics() {
        for (text, value) in [
            ("-2^2", -4.0),
            ("2^3^2", 512.0),
            ("2^-1 * 4", 2.0),
            ("7 - 2 - 1", 4.0),
            ("1 + 2 * 3 % 4", 3.0),
            ("1 + 1 >= 2", 1.0),
            ("MAX(1, abs(-5), 3) / 1e+1", 0.5),
            ("if(0, 1, sqrt(9)) + if(-2, 10, 0 / 0)", 13.0),
            ("1 or 1 and 0", 1.0),
            ("not 1 < 0 AND 7", 1.0),
            ("not 0 * 5", 1.0),
            ("-1 / 0", f64::NEG_INFINITY),
            ("min(0 / 0, 2) # a comment\r\n + .5,", 2.5),
        ] {
            let keys = parse(text).unwrap();
            assert_eq!(keys.len(), 1, "{text}");
            assert_eq!(keys[0].value(&|_| unreachable!()), value, "{text}");
        }
    }

    #[test]
    fn a_mistake_points_at_its_cause() {
        for (text, culprit, said) in [
            ("degree, conrer", "conrer", "did you mean `corner`?"),
            ("min(row, col", "(", "never closed"),
            ("row + col)", ")", "closes no bracket"),
            ("degree random", "random", "comma"),
            ("2edge", "2edge", "2 * edge"),
            ("row ^ 0.5", "0.5", "whole number"),
            ("2 ^ row", "row", "whole number"),
            ("1 < row < 4", "<", "chained"),
            ("abs(1, 2)", "abs(1, 2)", "one value"),
            ("mine = degree", "mine", "unknown name"),
            ("row +", "", "ends"),
            ("row ** 2", "*", "`^`"),
            ("row > 2 ? 1 : 0", "?", "if(test, a, b)"),
            ("row && col", "&", "`and`"),
            ("row order", "order", "comma"),
            ("if(row, col)", "if(row, col)", "three values"),
        ] {
            let diagnostic = parse(text).unwrap_err();
            assert_eq!(&text[diagnostic.span().unwrap()], culprit, "{text}");
            assert!(diagnostic.to_string().contains(said), "{diagnostic}");
        }
    }

    #[test]
    fn nesting_and_length_have_limits() {
        for text in [
            "(".repeat(100_000),
            "-".repeat(100_000),
            "1+".repeat(100_000),
        ] {
            assert!(parse(&text).unwrap_err().message().contains("limit"));
        }
    }

    #[test]
    fn a_text_at_a_limit_is_read() {
        for (open, close) in [
            ("(", ")"),
            ("abs(", ")"),
            ("1 + 2 * (", ")"),
            ("-", ""),
            ("1^", ""),
        ] {
            let nested = |depth| parse(&(open.repeat(depth) + "1 + 1" + &close.repeat(depth)));
            assert!(nested(MAX_NESTING).is_ok(), "{open}");
            assert!(nested(MAX_NESTING + 1).is_err(), "{open}");
        }
        let long = |length| parse(&"0".repeat(length));
        assert!(long(MAX_LENGTH).is_ok() && long(MAX_LENGTH + 1).is_err());
    }

    #[test]
    fn any_text_is_refused_in_place_or_reads_back_as_it_prints() {
        let tokens: Vec<&str> =
            "row|degree|not | and | or |if(1,2,|sqrt(|min(|abs(|(|)|)|,|-|+|*|/|%|^|<|==|2|2|0.5|1e|e| |#|\n|é|💥|=|."
                .split('|')
                .collect();
        let (mut stream, mut accepted) = (Seed::new(7).stream(), 0);
        for _ in 0..100_000 {
            let text: String = (0..stream.below(10))
                .map(|_| *stream.choose(&tokens))
                .collect();
            match parse(&text) {
                Err(diagnostic) => {
                    assert!(text.get(diagnostic.span().unwrap()).is_some(), "{text}")
                }
                Ok(keys) => keys.into_iter().for_each(|key| {
                    assert_eq!(parse(&key.to_string()), Ok(vec![key]), "{text}");
                    accepted += 1;
                }),
            }
        }
        assert!(accepted > 1_000);
    }
}
