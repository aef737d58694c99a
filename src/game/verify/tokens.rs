//! The numbers, words and brackets of a program's output.

use crate::board::{Board, Square, file_and_rank};

/// Words that only say which number of a square follows, or mark a capture.
const COORDINATES: [&str; 7] = ["row", "col", "column", "r", "c", "x", "y"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Number(i32),
    /// Two numbers in brackets.
    Pair(Square),
    /// A chess name, such as `e4`. It may also be a label, as `h1` is.
    Name(Square),
    /// A word, or a number that cannot be a row or a column, such as `0.25`.
    Word(&'a str),
    /// A colon or a full stop, which ends a label or a sentence.
    Stop,
    Opening,
    Closing,
}

/// The tokens of `line`. Commas, arrows and other marks only separate them.
pub fn tokenise<'a>(line: &'a str, board: &Board) -> Vec<Token<'a>> {
    let mut tokens = Vec::new();
    let mut rest = line;
    let mut follows_coordinate = false;
    while let Some(first) = rest.chars().next() {
        if first.is_ascii_digit()
            && let Some(count) = grouped_count(rest, &tokens, board)
        {
            tokens.push(Token::Word(count));
            rest = &rest[count.len()..];
            continue;
        }
        let before = &line[..line.len() - rest.len()];
        let is_sign = first == '-'
            && rest[1..].starts_with(|c: char| c.is_ascii_digit())
            && !before.ends_with(|c: char| c.is_alphanumeric() || c == '-');
        let mut length = first.len_utf8();
        match first {
            _ if first.is_alphanumeric() || is_sign => {
                length = word_length(rest);
                let word = &rest[..length];
                follows_coordinate = COORDINATES
                    .iter()
                    .any(|name| word.eq_ignore_ascii_case(name));
                if !follows_coordinate {
                    tokens.push(word_token(word, board));
                }
            }
            // A terminal's colour code, such as `\x1b[1;32m`.
            '\x1b' => length = rest.find('m').map_or(length, |end| end + 1),
            '(' | '[' | '{' => tokens.push(Token::Opening),
            ')' | ']' | '}' => close_bracket(&mut tokens),
            ':' | '.' if !follows_coordinate => tokens.push(Token::Stop),
            _ => {}
        }
        rest = &rest[length..];
    }
    tokens
}

/// The count at the start of `rest`, if it has thousands separators, as `4,557` has.
///
/// A count must follow a label or start the line. `before` holds the tokens so far.
fn grouped_count<'a>(rest: &'a str, before: &[Token], board: &Board) -> Option<&'a str> {
    if !matches!(before, [.., Token::Word(_) | Token::Stop] | []) {
        return None;
    }
    let count = rest
        .split(|c: char| !c.is_ascii_digit() && c != ',')
        .next()?;
    let count = count.trim_end_matches(',');
    let (first, groups) = count.split_once(',')?;
    let is_grouped = !first.is_empty() && groups.split(',').all(|group| group.len() == 3);
    // On a wide board, `4,557` is a square.
    let is_column =
        !groups.starts_with('0') && groups.parse().is_ok_and(|col: u32| col <= board.cols());
    (is_grouped && !is_column).then_some(count)
}

/// The length of the word or number at the start of `text`. A number may be written as `3.0e+00`.
fn word_length(text: &str) -> usize {
    let is_number = !text.starts_with(char::is_alphabetic);
    for (place, character) in text.char_indices().skip(1) {
        let is_joint = match character {
            '.' => true,
            '+' | '-' => is_number && text[..place].ends_with(['e', 'E']),
            _ => false,
        };
        let joins_digits = is_joint && text[place + 1..].starts_with(|c: char| c.is_ascii_digit());
        if !character.is_alphanumeric() && !joins_digits {
            return place;
        }
    }
    text.len()
}

fn word_token<'a>(word: &'a str, board: &Board) -> Token<'a> {
    if let Ok(number) = word.parse::<f64>()
        && f64::from(number as i32) == number
    {
        return Token::Number(number as i32);
    }
    match file_and_rank(word) {
        Some((file, rank)) => Token::Name(Square::new((board.rows() + 1).wrapping_sub(rank), file)),
        None => Token::Word(word),
    }
}

/// Handles a closing bracket. Two numbers in brackets become one [`Token::Pair`].
fn close_bracket(tokens: &mut Vec<Token>) {
    if let [.., Token::Opening, Token::Number(row), Token::Number(col)] = tokens[..] {
        tokens.truncate(tokens.len() - 3);
        tokens.push(Token::Pair(square(row, col)));
    } else {
        tokens.push(Token::Closing);
    }
}

/// The square in `row` and `col`. A negative number wraps around, as in [`Square::after`].
pub fn square(row: i32, col: i32) -> Square {
    Square::new(row as u32, col as u32)
}
