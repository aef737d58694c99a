//! Checks whether a claimed route is a tour, and names its first flaw.
//!
//! ```
//! use knightlab::tour::check::verify;
//!
//! let verdicts = verify("1 4 7 10\n8 11 2 5\n3 6 9 12", None, None)?;
//! assert!(verdicts[0].tour.is_ok());
//! # Ok::<(), knightlab::input::diagnostic::Diagnostic>(())
//! ```

use super::read::{Claim, Visit, read};
use crate::board::{Board, MoveGraph, Piece, Square};
use crate::input::diagnostic::{Diagnostic, span_in};
use crate::tour::construct::Route;

/// What one route of a text turned out to be.
#[derive(Clone, Debug)]
pub struct Verdict {
    /// The tour, or the first reason that it is none.
    pub tour: Result<Route, Flaw>,
    /// What was read, and from where.
    pub claim: Claim,
}

/// Why something is not a tour. Steps go by the numbers that the text gives them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// The rows and columns of a grid are not those of the board that was asked for.
    #[error("the grid has {0} rows and {1} columns")]
    Size(u32, u32),
    /// A step has two squares or more, and another has none.
    #[error("{0} appears twice, on {1} and {2}, and {3} is missing")]
    Repeated(i32, Square, Square, i64),
    /// A step has no square, although later ones do.
    #[error("{0} is missing")]
    Missing(i64),
    /// A step is off the board, or on a hole.
    #[error("step {0} is on {1}, which is not a square of the board")]
    OffBoard(i32, Square),
    /// A step is not one move from the step before.
    #[error(
        "{before} to {0} is the first step that is not a {noun}'s move: it goes from {1} to {2}",
        before = .0 - 1, noun = .3.noun()
    )]
    NoMove(i32, Square, Square, Piece),
    /// A step returns to the square of an earlier one.
    #[error("step {0} returns to {1}, which was visited at step {2}")]
    Revisited(i32, Square, i32),
    /// Every step is good, but there are too few.
    #[error("it stops after {0} of the squares, and never visits {1}")]
    Unfinished(usize, Square),
}

/// [Reads](read) the routes in `text`, of which there is at least one, and checks each.
pub fn verify(
    text: &str,
    board: Option<&Board>,
    piece: Option<&Piece>,
) -> Result<Vec<Verdict>, Diagnostic> {
    let mut verdicts = Vec::new();
    for claim in read(text, board, piece)? {
        let tour = check(board.unwrap_or(&claim.board), &claim);
        verdicts.push(Verdict { tour, claim });
    }
    Ok(verdicts)
}

/// The squares of the one route in `text`, which is a tour of `graph` or the beginning of one.
pub fn prefix(text: &str, graph: &MoveGraph) -> Result<Vec<Square>, Diagnostic> {
    if let Ok(square) = graph.board().parse_square(text) {
        return Ok(vec![square]);
    }
    let verdicts = match verify(text, Some(graph.board()), Some(graph.piece())) {
        Ok(verdicts) => verdicts,
        Err(refusal) => {
            let square = square_under_heading(text, graph.board()).ok_or(refusal)?;
            return Ok(vec![square]);
        }
    };
    let Verdict { tour, claim } = &verdicts[verdicts.len() - 1];
    let refuse = |cause: String| Err(Diagnostic::new(cause).at(claim.span.clone()));
    if let Some(line) = numbers_beside(text, claim) {
        let help = "if it is a step, correct it; if not, separate it from the steps with an empty \
            line";
        let stray = Diagnostic::new("this is not written like the steps beside it");
        return Err(stray.at(span_in(text, line)).help(help));
    }
    if verdicts.len() > 1 {
        return refuse("a prefix must be one route, but the text has more than one".into());
    }
    let squares = claim.visits.iter().map(|visit| visit.1);
    match tour {
        Ok(_) | Err(Flaw::Unfinished(..)) => {
            Ok(squares.take(graph.board().square_count()).collect())
        }
        Err(flaw) => refuse(format!("this is not a route on {}: {flaw}", graph.board())),
    }
}

/// The one square of a `text` such as `Start: 3,4`, whose heading has no digit.
fn square_under_heading(text: &str, board: &Board) -> Option<Square> {
    let (heading, square) = text.trim_end().rsplit_once([':', '\n', '\r'])?;
    if heading.contains(char::is_numeric) {
        return None;
    }
    board.parse_square(square).ok()
}

/// A line with a digit that stands right before or after `claim`.
///
/// Such a line could be a mistyped step. A tour without that step would be found incomplete,
/// but a prefix without it is still a valid prefix.
fn numbers_beside<'a>(text: &'a str, claim: &Claim) -> Option<&'a str> {
    let before = text[..claim.span.start].rsplit(['[', '{']).next()?;
    let after = text[claim.span.end..].split([']', '}']).next()?;
    let mut lines = before.rsplit('\n').take(2).chain(after.split('\n').take(2));
    lines.find(|line| line.contains(char::is_numeric))
}

/// Checks that `claim` is a tour of `board`. The steps are checked in order, to find the first
/// flaw.
pub fn check(board: &Board, claim: &Claim) -> Result<Route, Flaw> {
    let graph = MoveGraph::new(board.clone(), claim.piece.clone());
    let visits = &claim.visits;
    let rows = claim.board.rows();
    let cols = claim.board.cols();
    if !board.has_size(rows as usize, cols as usize) {
        return Err(Flaw::Size(rows, cols));
    }
    let mut visited = vec![false; board.area()];
    let mut squares: Vec<Square> = Vec::with_capacity(visits.len());
    for (place, &(step, square)) in visits.iter().enumerate() {
        let is_next = i64::from(step) == i64::from(visits[0].0) + place as i64;
        if !is_next || visits.get(place + 1).is_some_and(|next| next.0 == step) {
            return Err(misnumbering(visits));
        }
        if !board.contains(square) {
            return Err(Flaw::OffBoard(step, square));
        }
        if let Some(&from) = squares.last()
            && !graph.joins(from, square)
        {
            return Err(Flaw::NoMove(step, from, square, claim.piece.clone()));
        }
        if visited[board.index(square)] {
            let earlier = squares.iter().take_while(|&&other| other != square).count();
            // A closed tour is often written with its start again at the end.
            if earlier == 0 && place == board.square_count() && place + 1 == visits.len() {
                break;
            }
            return Err(Flaw::Revisited(step, square, visits[earlier].0));
        }
        visited[board.index(square)] = true;
        squares.push(square);
    }
    match board
        .squares()
        .find(|&square| !visited[board.index(square)])
    {
        Some(_) if visits.first().is_some_and(|first| first.0 > 1) => {
            Err(Flaw::Missing((visits[0].0 - 1).into()))
        }
        Some(first) => Err(Flaw::Unfinished(squares.len(), first)),
        None => Ok(Route::through(&graph, &squares)),
    }
}

/// What is wrong with the sorted `visits`, whose numbers do not count up by ones.
fn misnumbering(visits: &[Visit]) -> Flaw {
    let mut missing = i64::from(visits[0].0);
    for &(step, _) in visits {
        if i64::from(step) == missing {
            missing += 1;
        }
    }
    match visits.array_windows().find(|[a, b]| a.0 == b.0) {
        Some([a, b]) => Flaw::Repeated(a.0, a.1, b.1, missing),
        None => Flaw::Missing(missing),
    }
}
