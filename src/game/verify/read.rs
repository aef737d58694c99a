//! Finds the routes in what a program printed.
//!
//! A line holds one list of squares, or several lists in brackets. Any other line is a remark. The
//! lists are then shared out among the knights. If there is no clear way to do that, the text is
//! refused.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::tokens::{self, Token};
use crate::board::{Board, Square};
use crate::game::setup::Game;
use crate::input::diagnostic::{Diagnostic, span_in};
use crate::input::labelled_count;

/// The fields of a JSON object that may hold the routes.
const ROUTE_FIELDS: [&str; 6] = ["routes", "route", "paths", "path", "moves", "solution"];

/// What a program printed for a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// For each knight its squares, as they were printed. It is empty if the text holds no square.
    pub routes: Vec<Vec<Square>>,
    /// The nodes that the program says it expanded.
    pub expanded: Option<u64>,
}

/// Squares that were printed together.
struct List<'a> {
    line: &'a str,
    /// The words of its line before the first square, such as `Path`.
    label: Vec<&'a str>,
    squares: Vec<Square>,
}

impl Answer {
    /// Reads the output of a program that played `game`. An error points at its place in `text`.
    pub fn read(game: &Game, text: &str) -> Result<Self, Diagnostic> {
        let mut lists = Vec::new();
        for line in route_lines(text) {
            let in_line = |why: Diagnostic| why.at(span_in(text, line));
            lists.extend(lists_of(line, game.board()).map_err(in_line)?);
        }
        // Beside a longer list, `Start: (1,1)` and `Captured a pawn at (3,4)` are remarks.
        if lists
            .iter()
            .any(|list| list.squares.len() > game.knights.len())
        {
            lists.retain(|list| list.squares.len() > 1 || list.label.is_empty());
        }
        let routes = match game.knights.len() {
            _ if lists.is_empty() => Vec::new(),
            1 => vec![one_route(text, &lists)?],
            knights => team_routes(text, &lists, knights)?,
        };
        let expanded = labelled_count(text, "expanded").or(labelled_count(text, "nodes expanded"));
        Ok(Self { routes, expanded })
    }
}

/// The lines of `text`. The routes of a JSON text count as one line.
fn route_lines(text: &str) -> Vec<&str> {
    if let Ok(fields) = serde_json::from_str::<BTreeMap<String, &RawValue>>(text) {
        let routes = ROUTE_FIELDS.iter().find_map(|name| fields.get(*name));
        return Vec::from_iter(routes.map(|routes| routes.get()));
    }
    if serde_json::from_str::<&RawValue>(text).is_ok() {
        return vec![text];
    }
    text.split(['\n', '\r']).collect()
}

/// The lists of squares in one line.
///
/// A *run* is a sequence of tokens that may form one list. If the line has squares in brackets,
/// such as `(3,4)`, its loose numbers are ignored.
fn lists_of<'a>(line: &'a str, board: &Board) -> Result<Vec<List<'a>>, Diagnostic> {
    let tokens = tokens::tokenise(line, board);
    let has_pairs = tokens.iter().any(|token| matches!(token, Token::Pair(_)));
    let mut label = Vec::new();
    let mut groups = Vec::new();
    let mut run = Vec::new();
    for token in tokens.into_iter().chain([Token::Closing]) {
        let ends_run = match token {
            Token::Closing => true,
            // Brackets mark their squares, so whatever stands between them is a remark.
            _ if has_pairs => false,
            Token::Word(_) | Token::Stop | Token::Opening => true,
            _ => false,
        };
        match token {
            Token::Word(word) if groups.is_empty() && run.len() < 2 => label.push(word),
            Token::Pair(_) => run.push(token),
            Token::Number(_) | Token::Name(_) if !has_pairs => run.push(token),
            _ => {}
        }
        if ends_run {
            // As in `3: 4 5`, where 3 numbers the line.
            let is_numbering = token == Token::Stop && run.len() == 1;
            // As in `turns: 7, 4557 nodes`.
            let is_count = token == Token::Word("nodes") && run.len() == 2;
            if !is_numbering && !is_count && !matches!(run[..], [] | [Token::Number(_)]) {
                groups.push(squares_of(&run)?);
            }
            run.clear();
        }
    }
    let list = |squares| List {
        line,
        label: label.clone(),
        squares,
    };
    Ok(groups.into_iter().map(list).collect())
}

/// The squares of a run. Two numbers in a row make one square.
fn squares_of(run: &[Token]) -> Result<Vec<Square>, Diagnostic> {
    let mut squares = Vec::new();
    let mut rest = run;
    loop {
        match *rest {
            [] => return Ok(squares),
            [Token::Pair(square) | Token::Name(square), ..] => {
                squares.push(square);
                rest = &rest[1..];
            }
            [Token::Number(row), Token::Number(col), ..] => {
                squares.push(tokens::square(row, col));
                rest = &rest[2..];
            }
            _ => {
                let diagnostic = Diagnostic::new("these numbers do not pair up into squares");
                return Err(diagnostic
                    .help("print a row and a column for each square, as in `(3,4) (5,5)`"));
            }
        }
    }
}

/// Joins all `lists` into the route of a single knight.
fn one_route(text: &str, lists: &[List]) -> Result<Vec<Square>, Diagnostic> {
    let mut route: Vec<Square> = Vec::new();
    let mut first_label = None;
    for list in lists {
        let is_long = list.squares.len() > 1;
        if is_long
            && !list.label.is_empty()
            && *first_label.get_or_insert(&list.label) != &list.label
        {
            let diagnostic =
                Diagnostic::new("this is a second list of squares, so the route is unclear");
            let help = "print one route, and send other squares to standard error";
            return Err(diagnostic.at(span_in(text, list.line)).help(help));
        }
        // A line may give one move, from the square on which the line before it ended.
        if is_long && route.last() == list.squares.first() {
            route.pop();
        }
        route.extend(&list.squares);
    }
    Ok(route)
}

/// A route for each of several `knights`, from a list for each knight or a list for each turn.
fn team_routes(text: &str, lists: &[List], knights: usize) -> Result<Vec<Vec<Square>>, Diagnostic> {
    if lists.len() == knights {
        return Ok(lists.iter().map(|list| list.squares.clone()).collect());
    }
    let mut routes = vec![Vec::new(); knights];
    // A labelled line may go on in the lines below it.
    let labelled = Vec::from_iter(lists.chunk_by(|_, next| next.label.is_empty()));
    if labelled.len() == knights {
        for (route, lines) in routes.iter_mut().zip(labelled) {
            route.extend(lines.iter().flat_map(|list| &list.squares));
        }
        return Ok(routes);
    }
    for list in lists {
        if list.squares.len() != knights {
            let found = lists.len();
            let message =
                format!("the game has {knights} knights, but the number of routes is {found}");
            let diagnostic = Diagnostic::new(message).at(span_in(text, list.line));
            return Err(diagnostic.help("print one line for each knight, with all its squares"));
        }
        for (route, &square) in routes.iter_mut().zip(&list.squares) {
            route.push(square);
        }
    }
    Ok(routes)
}
