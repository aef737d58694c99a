//! The picture of a symmetric tour, whose colours have the symmetry too.

use super::drawing::{GRADES, add_numbers, canvas, canvas_for_numbers, has_room_for_numbers};
use crate::board::{Square, Step, Symmetry, SymmetryKind};
use crate::render::canvas::{Canvas, picture};
use crate::render::colour::Colour;
use crate::render::svg::Drawing;
use crate::tour::construct::Route;

/// The directions that the line of a mirror can have.
const AXES: [Step; 4] = [
    Step::new(1, 0),
    Step::new(0, 1),
    Step::new(1, 1),
    Step::new(1, -1),
];

/// `route` above `caption`, with the centre or the line of its symmetry.
///
/// If `cycle`, the move from the end back to the start is drawn too. If `with_numbers`, the steps
/// are numbered where there is room.
pub fn tour(
    route: &Route,
    kind: SymmetryKind,
    cycle: bool,
    with_numbers: bool,
    caption: &[String],
) -> Drawing {
    let board = route.graph().board();
    let mut symmetries = kind.on(board);
    symmetries.retain(|&symmetry| route.has_symmetry(symmetry, cycle));
    let shades = shades(route, &symmetries);
    let has_numbers = with_numbers && has_room_for_numbers(board);
    let mut canvas = if has_numbers {
        canvas_for_numbers(route)
    } else {
        canvas(board, 2.5)
    };
    let width = 0.05 + 0.8 / canvas.square_size;
    let legend = mark_symmetry(&mut canvas, kind, &symmetries);
    let mut squares = Vec::from_iter(route.squares());
    if cycle {
        squares.push(route.start());
    }
    let shade = |square: Square| shades[board.index(square)];
    let mut moves_by_grade = vec![Vec::new(); GRADES + 1];
    for &[from, to] in squares.array_windows() {
        let grade = shade(from).midpoint(shade(to)) * GRADES as f64;
        moves_by_grade[grade as usize].push([from, to]);
    }
    for (grade, moves) in moves_by_grade.iter().enumerate() {
        if !moves.is_empty() {
            canvas.paths(moves, Colour::graded(grade as f64 / GRADES as f64), width);
        }
    }
    if has_numbers {
        add_numbers(&mut canvas, route, |place| {
            let colour = Colour::graded(shade(squares[place]));
            (colour.towards(Colour::WHITE, 0.78), Colour::INK)
        });
    }
    let mut caption = caption.to_vec();
    if !caption.is_empty() {
        caption.push(format!(
            "{legend} maps each move to one of the same colour."
        ));
    }
    picture([canvas], &caption)
}

/// A shade from 0 to 1 for each place of the board.
///
/// The squares that `symmetries` map onto each other form an orbit, and share a shade. Orbits are
/// ranked in the order in which `route` first enters them.
fn shades(route: &Route, symmetries: &[Symmetry]) -> Vec<f64> {
    let board = route.graph().board();
    let mut ranks = vec![None; board.area()];
    let mut rank = 0;
    for first in route.squares() {
        if ranks[board.index(first)].is_some() {
            continue;
        }
        let mut pending = vec![first];
        while let Some(square) = pending.pop() {
            if ranks[board.index(square)].replace(rank).is_none() {
                pending.extend(
                    symmetries
                        .iter()
                        .map(|symmetry| symmetry.square(square, board)),
                );
            }
        }
        rank += 1;
    }
    let highest = f64::from((rank - 1).max(1));
    ranks
        .iter()
        .map(|rank| f64::from(rank.unwrap_or(0)) / highest)
        .collect()
}

/// Draws the centre of a turn, or the line of each mirror. Returns the symmetry in words.
fn mark_symmetry(canvas: &mut Canvas, kind: SymmetryKind, symmetries: &[Symmetry]) -> &'static str {
    let unit = 1.0 / canvas.square_size;
    if kind != SymmetryKind::Mirror {
        // The centre may be that of a square, whose number must not hide the mark.
        canvas.pivot(0.4_f64.max(5.0 * unit), Colour::MISSED);
        return match kind {
            SymmetryKind::HalfTurn => "A half turn about the pink centre",
            _ => "A quarter turn about the pink centre",
        };
    }
    for axis in AXES {
        if symmetries.iter().any(|mirror| mirror.step(axis) == axis) {
            canvas.axis(axis, Colour::MISSED, 3.0 * unit);
        }
    }
    "A reflection in a pink line"
}
