//! Cuts any program's output into tokens: numbers, words and marks.

use crate::board::file_and_rank;

/// The cell of a `#`.
pub const HOLE: i32 = i32::MIN;
/// The cell of a dash or an `X`, which can be a hole or a square not visited.
pub const BLANK: i32 = i32::MIN + 1;
/// The cell of a `.`. Any other negative number is a square not visited too.
const UNVISITED: i32 = -1;

/// The hyphen, the underscore, the minus sign and the long dashes.
const DASHES: [char; 5] = ['-', '_', '−', '–', '—'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token {
    Number(i32),
    /// A mark that stands where a grid has no number, with its cell.
    Filler(i32),
    /// A lone `X`, which is a filler only where there are no words.
    Cross,
    ChessSquare {
        file: i32,
        rank: i32,
    },
    /// A word, or a number that can be no step, such as `0.25` or a time of day.
    Word,
    Opening,
    Closing,
    LineEnd,
    Punctuation,
}

/// The token that opens `rest`, and its length. The text `before` it settles what a mark means.
pub fn next(before: &str, rest: &str) -> (Token, usize) {
    let first = rest.chars().next().unwrap_or(' ');
    match first {
        '\r' if rest.starts_with("\r\n") => (Token::LineEnd, 2),
        '\n' | '\r' => (Token::LineEnd, 1),
        '[' | '{' => (Token::Opening, 1),
        ']' | '}' | ')' => (Token::Closing, 1),
        '0'..='9' => number(rest),
        'a'..='z' | 'A'..='Z' => word(before, rest),
        '#' | '.' => mark(before, rest, first),
        // LaTeX's commands, and its count of columns, `*{8}{c}`.
        '\\' => {
            let end = end_of_run(rest, 1, |c| c.is_ascii_alphabetic());
            (Token::Punctuation, end)
        }
        '*' if rest.starts_with("*{") => (
            Token::Punctuation,
            end_of_run(rest, 2, |c| c.is_ascii_digit()),
        ),
        // A terminal's colour code, such as `\x1b[1;32m`.
        '\x1b' => {
            let end = end_of_run(rest, 1, |c| "[;0123456789".contains(c));
            (Token::Punctuation, rest.ceil_char_boundary(end + 1))
        }
        _ if DASHES.contains(&first) => dash(before, rest, first),
        _ if first.is_alphabetic() => (Token::Word, end_of_run(rest, 0, char::is_alphabetic)),
        _ => (Token::Punctuation, first.len_utf8()),
    }
}

/// The end of the run of characters that `belong`, which starts at the byte `from` of `text`.
fn end_of_run(text: &str, from: usize, belong: impl Fn(char) -> bool) -> usize {
    text.len() - text[from..].trim_start_matches(belong).len()
}

/// Reads `7`, and also `7.`, `7.0` and `7.0e+00`, as programs with only floating point write it.
fn number(rest: &str) -> (Token, usize) {
    if is_time_stamp(rest.as_bytes()) {
        return (
            Token::Word,
            end_of_run(rest, 0, |c| "0123456789-:.,TZ+".contains(c)),
        );
    }
    let mut end = end_of_run(rest, 0, |c| c.is_ascii_digit());
    let has_point = rest[end..].starts_with('.');
    if has_point {
        end = end_of_run(rest, end + 1, |c| c.is_ascii_digit());
    }
    if matches!(rest.as_bytes()[end..], [b'e' | b'E', b'+', ..]) {
        end = end_of_run(rest, end + 2, |c| c.is_ascii_digit());
    } else if !has_point {
        end = end_of_run(rest, end, |c| c.is_ascii_alphanumeric());
    }
    if let Ok(number) = rest[..end].parse::<i32>() {
        return (Token::Number(number), end);
    }
    match rest[..end].parse::<f64>() {
        Ok(number) if f64::from(number as i32) == number => (Token::Number(number as i32), end),
        _ => (Token::Word, end),
    }
}

/// Whether `bytes` open with a date or a time of day.
fn is_time_stamp(bytes: &[u8]) -> bool {
    let is_date = matches!(
        bytes.get(3..8),
        Some([b'0'..=b'9', b'-', b'0' | b'1', b'0'..=b'9', b'-'])
    );
    let is_time = matches!(bytes, [_, _, b':', b'0'..=b'5', b'0'..=b'9', b':', ..]);
    (is_date || is_time) && bytes[1].is_ascii_digit()
}

fn word(before: &str, rest: &str) -> (Token, usize) {
    if rest.starts_with("FEN \"") {
        let end = end_of_run(rest, 5, |c| c != '"' && c != '\n');
        return (knight_in_fen(&rest[5..end]).unwrap_or(Token::Word), end);
    }
    // A knight's move is written `Nf3`, and `N3` is a square of a wide board.
    let is_move = matches!(rest.as_bytes(), [b'N', b'a'..=b'z' | b'A'..=b'Z', ..]);
    let start = usize::from(is_move);
    let end = end_of_run(rest, start + 1, |c| c.is_ascii_digit());
    // Squares may be joined, as in `a1b3c5`.
    let is_whole = !matches!(rest.as_bytes()[end..], [b'a'..=b'z' | b'A'..=b'Z', ..])
        || rest.as_bytes().get(end + 1).is_some_and(u8::is_ascii_digit);
    if is_whole && let Some((file, rank @ 1..10_000)) = file_and_rank(&rest[start..end]) {
        return (chess_square(file, rank), end);
    }
    let end = end_of_run(rest, 1, |c| c.is_ascii_alphanumeric());
    if rest[..end].eq_ignore_ascii_case("x") && stands_alone(before, &rest[end..]) {
        return (Token::Cross, end);
    }
    (Token::Word, end)
}

fn chess_square(file: u32, rank: u32) -> Token {
    Token::ChessSquare {
        file: file as i32,
        rank: rank as i32,
    }
}

/// The knight's square in a `position` such as `8/1N6 w`.
fn knight_in_fen(position: &str) -> Option<Token> {
    (1..).zip(position.rsplit('/')).find_map(|(rank, row)| {
        let (left, _) = row.split_once(['N', 'n'])?;
        let files: u32 = left.chars().map(|c| c.to_digit(10).unwrap_or(1)).sum();
        Some(chess_square(files + 1, rank))
    })
}

/// Reads a run of `#` or of `.`.
fn mark(before: &str, rest: &str, mark: char) -> (Token, usize) {
    let end = end_of_run(rest, 0, |c| c == mark);
    if end > 1 || !stands_alone(before, &rest[end..]) {
        return (Token::Punctuation, end);
    }
    let cell = if mark == '#' { HOLE } else { UNVISITED };
    (Token::Filler(cell), end)
}

/// Reads a minus sign with its number, a filler, or dashes that only join or part things.
fn dash(before: &str, rest: &str, dash: char) -> (Token, usize) {
    let end = end_of_run(rest, 0, |c| c == dash);
    let after = &rest[end..];
    let count = end / dash.len_utf8();
    // In `1-2` and `--1--` the dash is no sign.
    let is_sign = count == 1 && dash != '_' && !before.ends_with(char::is_alphanumeric);
    if is_sign && after.starts_with(|c: char| c.is_ascii_digit()) {
        return match number(after) {
            (Token::Number(number), length) => (Token::Number(-number), end + length),
            (word, length) => (word, end + length),
        };
    }
    let is_bullet = after.trim_start_matches(' ').starts_with(['(', '[']);
    if count <= 3 && !is_bullet && stands_alone(before, after) {
        return (Token::Filler(BLANK), end);
    }
    (Token::Punctuation, end)
}

/// Whether a mark has only blanks or the separators of a table around it.
fn stands_alone(before: &str, after: &str) -> bool {
    let is_gap = |c: char| !c.is_ascii_graphic() || ",;|&\\[]'\"".contains(c);
    before.chars().next_back().is_none_or(is_gap) && after.chars().next().is_none_or(is_gap)
}

/// Whether a number ends a pair that another follows, as in `3,2 1,1` and `3/2 -> 1/1`.
pub fn ends_pair(before: &str, after: &str) -> bool {
    let [earlier @ .., b'0'..=b'9', joint @ (b',' | b'/')] = before.as_bytes() else {
        return false;
    };
    let is_third_number = earlier.iter().rfind(|byte| !byte.is_ascii_digit()) == Some(joint);
    let next = after.trim_start_matches([' ', '\t', ';', '-', '>', '→']);
    !is_third_number && next.len() < after.len() && next.starts_with(|c: char| c.is_ascii_digit())
}
