//! Pictures of routes and of move graphs.
//!
//! The larger the board, the less detail a route has. A small board shows every move and every
//! step's number. A larger board shows only the moves. The largest boards show patches of colour.

use super::inset;
use crate::board::{Board, MoveGraph, Square};
use crate::input::diagnostic::Diagnostic;
use crate::render::canvas::{Canvas, picture};
use crate::render::colour::Colour;
use crate::render::svg::Drawing;
use crate::tour::construct::Route;

/// The longest side of a board on which a route is drawn.
pub const MAX_ROUTE_SIDE: u32 = 15_000;

/// The longest side of a board whose move graph is drawn.
pub const MAX_GRAPH_SIDE: u32 = 1_000;

/// The largest area of a board whose squares carry numbers.
const MAX_NUMBERED_AREA: usize = 50 * 50;

/// The longest side of a board whose squares carry numbers.
const MAX_NUMBERED_SIDE: u32 = 100;

/// Up to this area, every move of a route is drawn.
const MAX_TRACED_AREA: usize = 600 * 600;

/// The number of colours along a route.
pub(super) const GRADES: usize = 128;

/// Squares smaller than this are magnified around the end of a walk that failed.
const SMALLEST_LEGIBLE: f64 = 12.0;

/// Refuses a `board` with a side above `limit`.
pub fn check_size(board: &Board, limit: u32) -> Result<(), Diagnostic> {
    if longer_side(board) <= limit {
        return Ok(());
    }
    let message = format!("{board} is too large to draw: the limit is {limit} squares a side");
    Err(Diagnostic::new(message))
}

fn longer_side(board: &Board) -> u32 {
    board.rows().max(board.cols())
}

/// The side of a square board with the same area.
fn mean_side(board: &Board) -> f64 {
    (board.area() as f64).sqrt()
}

pub(super) fn has_room_for_numbers(board: &Board) -> bool {
    board.area() <= MAX_NUMBERED_AREA && longer_side(board) <= MAX_NUMBERED_SIDE
}

/// A canvas of a handy size, or larger if a square must measure at least `square_size`.
pub(super) fn canvas(board: &Board, square_size: f64) -> Canvas {
    let side = f64::from(longer_side(board));
    let handy = (side * 60.0)
        .min(side * 520.0 / mean_side(board))
        .min(1400.0);
    Canvas::new(board, handy.max(side * square_size))
}

/// `route`, coloured from purple at its start to gold at its end, above `caption`.
///
/// If `caption` is empty, the picture has no text under it at all. If `with_numbers`, the steps are
/// numbered where there is room.
pub fn route(route: &Route, with_numbers: bool, caption: &[String]) -> Drawing {
    let is_captioned = !caption.is_empty();
    let board = route.graph().board();
    let mut caption = caption.to_vec();
    let last_colour = if route.is_tour() { "gold" } else { "red" };
    let ends = format!("from the purple disc to the {last_colour} diamond");
    let mut canvas = if with_numbers && has_room_for_numbers(board) {
        numbered(route)
    } else if board.area() <= MAX_TRACED_AREA {
        caption.push(format!("The path runs {ends}."));
        traced(route)
    } else {
        caption.push(format!("Squares are shaded by their step, {ends}."));
        shaded(route)
    };
    let mut magnified = None;
    if !route.is_tour() {
        caption.push("Pink squares were not visited.".into());
        if canvas.square_size < SMALLEST_LEGIBLE {
            magnified = Some(inset::magnify(&mut canvas, route));
            caption.push("On the right, the framed part is magnified, with the last moves.".into());
        }
    }
    let canvases = [canvas].into_iter().chain(magnified);
    picture(canvases, if is_captioned { &caption } else { &[] })
}

/// Draws every move, and every step's number.
fn numbered(route: &Route) -> Canvas {
    let mut canvas = canvas_for_numbers(route);
    draw_path(&mut canvas, route, 0.06);
    let last = route.square_count() - 1;
    add_numbers(&mut canvas, route, |place| {
        let colour = Colour::graded(place as f64 / last.max(1) as f64);
        match place {
            0 => (colour, Colour::WHITE),
            _ if place < last => (colour.towards(Colour::WHITE, 0.78), Colour::INK),
            _ if route.is_tour() => (colour, Colour::INK),
            _ => (Colour::RED, Colour::WHITE),
        }
    });
    canvas
}

/// The digits that a step's number needs room for.
fn digits(route: &Route) -> f64 {
    f64::from(route.square_count().ilog10() + 1).max(2.0)
}

pub(super) fn canvas_for_numbers(route: &Route) -> Canvas {
    canvas(route.graph().board(), 14.0 + 5.0 * digits(route))
}

/// Writes each step's number on a disc.
///
/// `colours` takes the index of a step, and returns the colours of the disc and of the number.
pub(super) fn add_numbers(
    canvas: &mut Canvas,
    route: &Route,
    colours: impl Fn(usize) -> (Colour, Colour),
) {
    let radius = 0.2 + 0.045 * digits(route);
    let height = (2.8 * radius / digits(route)).min(0.32);
    for (place, square) in route.squares().enumerate() {
        let (fill, ink) = colours(place);
        canvas.disc(square, radius, fill);
        canvas.label(square, &(place + 1).to_string(), height, ink);
    }
}

/// Draws every move, with no numbers.
fn traced(route: &Route) -> Canvas {
    let mut canvas = canvas(route.graph().board(), 2.5);
    let width = 0.05 + 0.8 / canvas.square_size;
    draw_path(&mut canvas, route, width);
    mark_ends(&mut canvas, route);
    canvas
}

/// Patches of squares, each in the colour of the step at its corner.
fn shaded(route: &Route) -> Canvas {
    const PATCHES: f64 = 400.0;
    let board = route.graph().board();
    let side = (mean_side(board) / PATCHES).ceil() as u32;
    let mut canvas = Canvas::new(board, 2.5 * f64::from(longer_side(board)) / f64::from(side));
    let is_corner = |square: &Square| {
        (square.row - 1).is_multiple_of(side) && (square.col - 1).is_multiple_of(side)
    };
    if !route.is_tour() {
        canvas.patches(board.squares().filter(is_corner), side, Colour::MISSED);
    }
    let mut squares = route.squares();
    let length = route.square_count().div_ceil(GRADES);
    for grade in 0..GRADES {
        let colour = Colour::graded(grade as f64 / (GRADES - 1) as f64);
        let corners = squares.by_ref().take(length).filter(is_corner);
        canvas.patches(corners, side, colour);
    }
    mark_ends(&mut canvas, route);
    canvas
}

/// The squares that `route` does not visit.
fn missed(route: &Route) -> Vec<Square> {
    let board = route.graph().board();
    let numbers = route.numbers();
    board
        .squares()
        .filter(|&square| numbers[board.index(square)] == 0)
        .collect()
}

fn draw_path(canvas: &mut Canvas, route: &Route, width: f64) {
    canvas.fill(missed(route), Colour::MISSED);
    if route.is_closed() {
        canvas.dashes([route.end(), route.start()], Colour::GREY, width);
    }
    let squares: Vec<Square> = route.squares().collect();
    let moves = squares.len() - 1;
    let length = squares.len().div_ceil(GRADES);
    for first in (0..moves).step_by(length) {
        let stretch = &squares[first..=moves.min(first + length)];
        let colour = Colour::graded(first as f64 / moves as f64);
        canvas.paths([stretch], colour, width);
    }
}

/// Where missed squares are few and small, they get a mark that the path does not cover.
fn mark_missed(canvas: &mut Canvas, route: &Route) {
    const MOST_MARKED: usize = 1_000;
    let count = route.graph().board().square_count() - route.square_count();
    if count > MOST_MARKED || canvas.square_size >= SMALLEST_LEGIBLE {
        return;
    }
    let missed = missed(route);
    let radius = (2.5 / canvas.square_size).max(0.5);
    for (radius, colour) in [(1.5 * radius, Colour::WHITE), (radius, Colour::MISSED)] {
        for &square in &missed {
            canvas.disc(square, radius, colour);
        }
    }
}

fn mark_ends(canvas: &mut Canvas, route: &Route) {
    let mut radius = 5.5 / canvas.square_size;
    let mut last_colour = Colour::graded(1.0);
    if !route.is_tour() {
        last_colour = Colour::RED;
        mark_missed(canvas, route);
        // The end of a walk must not hide the squares that it missed, which often lie next to it.
        radius = radius.min(0.3_f64.max(1.5 / canvas.square_size));
    }
    let start_radius = 4.4 / canvas.square_size;
    // The ends of a closed tour lie together, so the smaller mark goes on top.
    canvas.diamond(route.end(), 2.2 * radius, Colour::WHITE);
    canvas.diamond(route.end(), 1.7 * radius, last_colour);
    canvas.disc(route.start(), 1.3 * start_radius, Colour::WHITE);
    canvas.disc(route.start(), start_radius, Colour::graded(0.0));
}

/// `graph`, with each square's degree, above `caption`.
pub fn graph(graph: &MoveGraph, caption: &[String]) -> Drawing {
    let board = graph.board();
    let most = graph.piece().moves().len() as f64;
    let colour = |degree: usize| Colour::graded(degree as f64 / most);
    if !has_room_for_numbers(board) {
        let mut canvas = canvas(board, 1.0);
        let degrees: Vec<usize> = board.squares().map(|square| graph.degree(square)).collect();
        for degree in graph.degree_counts().into_keys() {
            let squares = board.squares().zip(&degrees);
            let squares = squares.filter(|(_, other)| **other == degree);
            canvas.fill(squares.map(|(square, _)| square), colour(degree));
        }
        let legend =
            format!("Squares are shaded by their degree, from purple (0) to gold ({most}).");
        return picture([canvas], &[caption, &[legend]].concat());
    }
    let mut canvas = canvas(board, 28.0);
    let mut edges = Vec::new();
    for square in board.squares() {
        for neighbour in graph.neighbours(square) {
            if neighbour > square {
                edges.push([square, neighbour]);
            }
        }
    }
    canvas.paths(edges, Colour::GREY, 0.02);
    for square in board.squares() {
        let degree = graph.degree(square);
        canvas.disc(square, 0.29, colour(degree));
        let pale = colour(degree).towards(Colour::WHITE, 0.7);
        canvas.disc(square, 0.24, pale);
        canvas.label(square, &degree.to_string(), 0.32, Colour::INK);
    }
    picture([canvas], caption)
}
