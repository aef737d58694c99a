//! From a claimed route to a verdict. Nothing here knows of text.

use super::read::{Claim, Visit};
use crate::board::{MoveGraph, Piece, Square};
use crate::tour::construct::Route;

/// Why something is not a tour. Steps go by the numbers that the text gives them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// A grid has another size than the board that was asked for.
    #[error("the grid has {rows} rows and {cols} columns")]
    Size {
        /// The rows of the grid.
        rows: u32,
        /// Its columns.
        cols: u32,
    },
    /// A step has more than one square.
    #[error(
        "{step} stands {}, on {} and {}, and {missing} is missing",
        if *times == 2 { "twice".into() } else { format!("{times} times, first") }, .squares[0],
        .squares[1]
    )]
    Repeated {
        /// Its number.
        step: i32,
        /// How many squares have it.
        times: usize,
        /// The first two of them.
        squares: [Square; 2],
        /// The first number that no square has.
        missing: i64,
    },
    /// A step has no square, although later ones do.
    #[error("{0} is missing")]
    Missing(i64),
    /// A step is off the board, or on a hole.
    #[error("step {0} is on {1}, which is not a square of the board")]
    OffBoard(i32, Square),
    /// A step is not one move from the step before.
    #[error(
        "{} to {step} is the first step that is no {}'s move: it goes from {from} to {to}",
        .step - 1, .piece.noun()
    )]
    NoMove {
        /// The number of the later step.
        step: i32,
        /// The square before.
        from: Square,
        /// The square of the step.
        to: Square,
        /// The piece that cannot make it.
        piece: Piece,
    },
    /// A square is visited again.
    #[error("step {step} returns to {square}, which was visited at step {earlier}")]
    Revisited {
        /// The later step.
        step: i32,
        /// The square.
        square: Square,
        /// The earlier step.
        earlier: i32,
    },
    /// Every step is good, but there are too few.
    #[error("it stops after {visited} of the squares, and never visits {first}")]
    Unfinished {
        /// The number of squares visited.
        visited: usize,
        /// The first square left out, row by row.
        first: Square,
    },
}

/// Follows the steps in order, so that the flaw found is the first.
pub fn check(graph: &MoveGraph, claim: &Claim) -> Result<Route, Flaw> {
    let board = graph.board();
    let (visits, rows, cols) = (&claim.visits, claim.board.rows(), claim.board.cols());
    if !board.has_size(rows as usize, cols as usize) {
        return Err(Flaw::Size { rows, cols });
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
        if let Some(&from) = squares.last().filter(|&&from| !graph.joins(from, square)) {
            let piece = graph.piece().clone();
            return Err(Flaw::NoMove {
                step,
                from,
                to: square,
                piece,
            });
        }
        if std::mem::replace(&mut visited[board.index(square)], true) {
            let earlier = squares.iter().take_while(|&&other| other != square).count();
            // A closed tour is often written with its start again at the end.
            if earlier == 0 && place == board.square_count() && place + 1 == visits.len() {
                break;
            }
            return Err(Flaw::Revisited {
                step,
                square,
                earlier: visits[earlier].0,
            });
        }
        squares.push(square);
    }
    match board
        .squares()
        .find(|&square| !visited[board.index(square)])
    {
        Some(_) if visits.first().is_some_and(|first| first.0 > 1) => {
            Err(Flaw::Missing((visits[0].0 - 1).into()))
        }
        Some(first) => Err(Flaw::Unfinished {
            visited: squares.len(),
            first,
        }),
        None => Ok(Route::through(graph, &squares)),
    }
}

/// What is wrong with the sorted `visits`, whose numbers do not count up by ones.
fn misnumbering(visits: &[Visit]) -> Flaw {
    let steps = || visits.chunk_by(|a, b| a.0 == b.0);
    let first = i64::from(visits[0].0);
    let present = (first..)
        .zip(steps())
        .take_while(|(due, same)| *due == i64::from(same[0].0));
    let missing = first + present.count() as i64;
    match steps().find(|same| same.len() > 1) {
        Some(same) => Flaw::Repeated {
            step: same[0].0,
            times: same.len(),
            squares: [same[0].1, same[1].1],
            missing,
        },
        None => Flaw::Missing(missing),
    }
}
