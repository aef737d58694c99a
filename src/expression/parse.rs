//! Reading expressions, by precedence climbing.
//!
//! ```text
//! list       = [item {"," item} [","]]
//! item       = expression | the name of a list, outside all brackets
//! expression = operand {operator operand}
//! operand    = number | name | name "(" list ")" | "(" expression ")" | prefix expression
//! ```

use super::operator::{self, Operator, Unary};
use super::scanner::{Parsed, Scanner};
use super::tree::Expression;
use crate::input::diagnostic::Diagnostic;

/// The functions that every vocabulary has.
pub const FUNCTIONS: [&str; 5] = ["abs", "min", "max", "sqrt", "if"];

/// The most brackets, signs and powers that may be open at once.
pub const MAX_NESTING: usize = 64;

/// The names that an expression may use. An array of names and variables is the simplest.
pub trait Vocabulary {
    /// The type of the variables in the parsed expressions.
    type Variable;

    /// All the names. The message for an unknown name suggests one of them.
    fn names(&self) -> Vec<&str>;

    /// The error for a `name` that is not in the vocabulary.
    fn unknown(&self, name: &str) -> Diagnostic {
        Diagnostic::unknown("name", name, self.names().into_iter().chain(FUNCTIONS))
    }

    /// What `name`, as it was typed, stands for: a variable, or any other expression.
    ///
    /// `parser` stands just after the name. If the name takes arguments, read them with
    /// [`Parser::arguments`], in this vocabulary or in another.
    fn resolve(
        &self,
        name: &str,
        parser: &mut Parser,
    ) -> Parsed<Option<Expression<Self::Variable>>>;

    /// The text of the list of expressions that `name` stands for, if there is such a list.
    fn list_named(&self, _name: &str) -> Option<&str> {
        None
    }
}

impl<V: Clone, const N: usize> Vocabulary for [(&str, V); N] {
    type Variable = V;

    fn names(&self) -> Vec<&str> {
        self.iter().map(|(name, _)| *name).collect()
    }

    fn resolve(&self, name: &str, _: &mut Parser) -> Parsed<Option<Expression<V>>> {
        let found = self
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name));
        Ok(found.map(|(_, variable)| Expression::Variable(variable.clone())))
    }
}

/// Reads exactly one expression.
pub fn parse<W: Vocabulary>(text: &str, names: &W) -> Parsed<Expression<W::Variable>> {
    let mut list = parse_list(text, names)?;
    if list.len() != 1 {
        let message = format!("expected one expression, not {}", list.len());
        let help = "combine them into one formula, such as `max(a, b)`";
        return Err(Diagnostic::new(message).at(0..text.len()).help(help));
    }
    Ok(list.remove(0))
}

/// Reads expressions with commas between them.
pub fn parse_list<W: Vocabulary>(text: &str, names: &W) -> Parsed<Vec<Expression<W::Variable>>> {
    let tokens = Scanner::new(text)?;
    let mut parser = Parser { tokens, nesting: 0 };
    let keys = parser.list(names)?;
    match parser.tokens.rest().chars().next() {
        None => Ok(keys),
        Some(')') => Err(parser.tokens.here("this `)` has no matching `(`")),
        Some(_) => Err(parser.tokens.expected_operator()),
    }
}

/// A text that is being read.
pub struct Parser<'a> {
    tokens: Scanner<'a>,
    nesting: usize,
}

impl Parser<'_> {
    /// Whether a bracket follows the name that has just been read.
    pub fn has_arguments(&self) -> bool {
        self.tokens.rest().starts_with('(')
    }

    /// Reads the list in brackets that follows the name of `function`.
    pub fn arguments<W: Vocabulary>(
        &mut self,
        function: &str,
        names: &W,
    ) -> Parsed<Vec<Expression<W::Variable>>> {
        let opening = self.tokens.at;
        if !self.tokens.accept("(")? {
            return Err(self.tokens.here(format!("expected `(` after `{function}`")));
        }
        let arguments = self.nested(|parser| parser.list(names))?;
        self.close(opening)?;
        Ok(arguments)
    }

    fn list<W: Vocabulary>(&mut self, names: &W) -> Parsed<Vec<Expression<W::Variable>>> {
        let mut keys = Vec::new();
        while !self.tokens.rest().is_empty() && !self.tokens.rest().starts_with(')') {
            keys.extend(self.item(names)?);
            if self.nesting == 0 {
                self.tokens.refuse_decimal_comma()?;
            }
            if !self.tokens.accept(",")? {
                break;
            }
        }
        Ok(keys)
    }

    /// Reads one expression. If that fails, tries the item as the name of a list of expressions.
    fn item<W: Vocabulary>(&mut self, names: &W) -> Parsed<Vec<Expression<W::Variable>>> {
        let mut tokens = self.tokens.clone();
        let mistake = match self.expression(0, names) {
            Ok(expression) => return Ok(vec![expression]),
            Err(mistake) => mistake,
        };
        if self.nesting == 0
            && let Some(name) = tokens.whole_item()
            && let Some(list) = names.list_named(name)
        {
            tokens.add_length(list)?;
            self.tokens = tokens;
            return parse_list(list, names);
        }
        Err(mistake)
    }

    /// Reads the longest expression whose operators have at least this `precedence`.
    fn expression<W: Vocabulary>(
        &mut self,
        precedence: u8,
        names: &W,
    ) -> Parsed<Expression<W::Variable>> {
        let mut left = self.operand(names)?;
        let mut compared = false;
        while let Some(operator) = self.tokens.operator(precedence) {
            let compares = operator.precedence() == operator::COMPARISON;
            if compares && compared {
                let diagnostic = self.tokens.here("comparisons cannot be chained");
                return Err(diagnostic.help("join them with `and`: `1 < row and row < 4`"));
            }
            compared |= compares;
            self.tokens.pass_operator(operator)?;
            let (_, right_precedence) = operator.operand_precedences();
            let right = if operator == Operator::Power {
                self.exponent(right_precedence, names)?
            } else {
                self.expression(right_precedence, names)?
            };
            left = Expression::binary(operator, left, right);
        }
        Ok(left)
    }

    /// Reads the right operand of `^`, which must be a constant whole number.
    fn exponent<W: Vocabulary>(
        &mut self,
        precedence: u8,
        names: &W,
    ) -> Parsed<Expression<W::Variable>> {
        let start = self.tokens.at;
        // Only powers group to the right, so a chain of powers counts as nesting.
        let exponent = self.inner_expression(precedence, names)?;
        if exponent
            .constant_value()
            .is_some_and(|value| value.fract() == 0.0)
        {
            return Ok(exponent);
        }
        let diagnostic = Diagnostic::new("an exponent must be a whole number");
        Err(diagnostic.at(start..self.tokens.end_of_last))
    }

    /// Reads an expression one level of nesting deeper.
    fn inner_expression<W: Vocabulary>(
        &mut self,
        precedence: u8,
        names: &W,
    ) -> Parsed<Expression<W::Variable>> {
        self.nested(|parser| parser.expression(precedence, names))
    }

    /// Calls `read` one level of nesting deeper.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting == MAX_NESTING {
            let message = format!("this is nested deeper than the limit of {MAX_NESTING}");
            return Err(self.tokens.here(message));
        }
        self.nesting += 1;
        let inner = read(self);
        self.nesting -= 1;
        inner
    }

    fn operand<W: Vocabulary>(&mut self, names: &W) -> Parsed<Expression<W::Variable>> {
        let start = self.tokens.at;
        if self.tokens.accept("-")? {
            let inner = self.inner_expression(operator::SIGN, names)?;
            return Ok(Expression::unary(Unary::Negate, inner));
        }
        if self.tokens.accept("+")? {
            return self.inner_expression(operator::SIGN, names);
        }
        if self.tokens.accept("not")? {
            let inner = self.inner_expression(operator::NOT, names)?;
            return Ok(Expression::unary(Unary::Not, inner));
        }
        if self.tokens.accept("(")? {
            let inner = self.inner_expression(0, names)?;
            self.close(start)?;
            return Ok(inner);
        }
        match self.tokens.rest().chars().next() {
            Some('0'..='9' | '.') => self.tokens.number().map(Expression::Number),
            Some(letter) if letter.is_alphabetic() => self.name(names),
            _ => Err(self.tokens.expected_operand()),
        }
    }

    fn name<W: Vocabulary>(&mut self, names: &W) -> Parsed<Expression<W::Variable>> {
        let start = self.tokens.at;
        let word = self.tokens.name(&names.names())?;
        let function = word.to_lowercase();
        let found = if FUNCTIONS.contains(&function.as_str()) {
            let arguments = self.arguments(word, names)?;
            call(&function, arguments)
        } else {
            let found = names.resolve(word, self);
            found.and_then(|found| found.ok_or_else(|| names.unknown(word)))
        };
        found.map_err(|diagnostic| match diagnostic.span() {
            Some(_) => diagnostic,
            None => diagnostic.at(start..self.tokens.end_of_last),
        })
    }

    /// Reads the `)` that matches the `(` at the byte `opening`.
    fn close(&mut self, opening: usize) -> Parsed<()> {
        if self.tokens.accept(")")? {
            Ok(())
        } else if self.tokens.rest().is_empty() || self.tokens.rest().starts_with(',') {
            let diagnostic = Diagnostic::new("this `(` is never closed")
                .help("add a `)` before the key ends; a list of keys has no brackets around it");
            Err(diagnostic.at(opening..opening + 1))
        } else {
            Err(self.tokens.expected_operator())
        }
    }
}

/// The expression for a call of one of the [`FUNCTIONS`].
fn call<V>(function: &str, mut arguments: Vec<Expression<V>>) -> Parsed<Expression<V>> {
    let refuse = |values| Err(Diagnostic::new(format!("`{function}` takes {values}")));
    let operator = match (function, arguments.len()) {
        ("abs", 1) => return Ok(Expression::unary(Unary::Abs, arguments.remove(0))),
        ("sqrt", 1) => return Ok(Expression::unary(Unary::Sqrt, arguments.remove(0))),
        ("abs" | "sqrt", _) => return refuse("one value"),
        ("if", _) => {
            let wrong = |_| Diagnostic::new("`if` takes three values, as in `if(test, a, b)`");
            return arguments.try_into().map(Expression::If).map_err(wrong);
        }
        (_, ..2) => return refuse("two or more values"),
        ("min", _) => Operator::Min,
        _ => Operator::Max,
    };
    let first = arguments.remove(0);
    let join = |left, right| Expression::binary(operator, left, right);
    Ok(arguments.into_iter().fold(first, join))
}
