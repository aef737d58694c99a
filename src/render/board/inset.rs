//! A magnified view of where a walk ends, for a board whose squares are too small to make out.

use crate::board::{Board, Square};
use crate::render::canvas::Canvas;
use crate::render::colour::Colour;
use crate::tour::construct::Route;

/// The most squares along a side of the view.
const SIDE: u32 = 16;
/// The side of a square in the view.
const SQUARE_SIZE: f64 = 18.0;
/// How many of the last moves the view shows.
const MOVES: usize = 12;

/// Draws the view. The part of the board that it shows gets a frame on `canvas`.
pub fn magnify(canvas: &mut Canvas, route: &Route) -> Canvas {
    let board = route.graph().board();
    let end = route.end();
    let rows = SIDE.min(board.rows());
    let cols = SIDE.min(board.cols());
    // The rows above the view, and the columns to its left.
    let above = end.row.saturating_sub(rows / 2).min(board.rows() - rows);
    let left = end.col.saturating_sub(cols / 2).min(board.cols() - cols);
    let window = Board::rectangle(rows.into(), cols.into()).expect("a part of a board is one");
    let on_board = |square: Square| Square::new(square.row + above, square.col + left);

    let size = SQUARE_SIZE * f64::from(rows.max(cols));
    let mut view = Canvas::part(&window, size, on_board(Square::CORNER));
    let numbers = route.numbers();
    let is_hole = |square: &Square| !board.contains(on_board(*square));
    let is_missed =
        |square: &Square| !is_hole(square) && numbers[board.index(on_board(*square))] == 0;
    view.fill(window.squares().filter(is_hole), Colour::HOLE);
    view.fill(window.squares().filter(is_missed), Colour::MISSED);
    let in_view = |square: Square| {
        let row = square.row.checked_sub(above)?;
        let moved = Square::new(row, square.col.checked_sub(left)?);
        window.contains(moved).then_some(moved)
    };
    let earlier = route.square_count().saturating_sub(MOVES + 1);
    let last_squares = Vec::from_iter(route.squares().skip(earlier).map(in_view));
    let moves = last_squares
        .windows(2)
        .filter_map(|ends| Some([ends[0]?, ends[1]?]));
    view.paths(moves, Colour::INK, 0.07);
    for square in last_squares.iter().flatten() {
        view.disc(*square, 0.13, Colour::INK);
    }
    let end = in_view(end).expect("the view is around the end");
    view.diamond(end, 0.45, Colour::RED);

    canvas.frame(on_board(Square::CORNER), &window, Colour::INK, 1.5);
    view
}
