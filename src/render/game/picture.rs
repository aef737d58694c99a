//! A picture of the knights' routes.

use std::collections::BTreeMap;

use super::solution::verdict;
use super::{describe, knight_letter};
use crate::board::Square;
use crate::game::{Capture, Game, MAX_KNIGHTS, Motion, Solution};
use crate::render::canvas::{Canvas, picture};
use crate::render::chart::{Chart, Content};
use crate::render::colour::Colour;
use crate::render::number::counted;
use crate::render::svg::Drawing;

/// A colour for each knight. Red is kept for the pawns.
const ROUTE_COLOURS: [u32; MAX_KNIGHTS] = [
    0x0b63b0, 0x00875f, 0x7a3fa8, 0xb36b00, 0x1f2933, 0x0a8fa3, 0x6b7a00, 0xb0448c,
];

/// The board as SVG, with the pawns, the routes, and the turn of each capture.
pub fn svg(game: &Game, solution: &Solution) -> Drawing {
    let longest = f64::from(game.board().rows().max(game.board().cols()));
    let canvas = draw(game, solution, (24.0 * longest).clamp(420.0, 1000.0), 20.0);
    let key = "Diamond: a knight's start. Ring: a capture, with its turn. A route grows darker and thicker as it goes.";
    let mut caption = vec![
        describe(game),
        verdict(solution),
        key.into(),
        pawn_key(game).into(),
    ];
    caption.extend(shared_rings_key(game, solution));
    picture([canvas], &caption)
}

/// Like [`svg`], but small, for a report. A key to the marks follows the `caption`.
pub fn figure(name: &str, caption: &str, game: &Game, solution: &Solution) -> Chart {
    let canvas = draw(game, solution, 260.0, 17.0);
    let content = Content::Picture(picture([canvas], &[]));
    let mut caption = format!(
        "{caption} Rings give the turns of the captures. {}",
        pawn_key(game)
    );
    if let Some(key) = shared_rings_key(game, solution) {
        caption += &format!(" {key}");
    }
    Chart::new(name, &describe(game), &caption, content)
}

fn pawn_key(game: &Game) -> &'static str {
    match game.motion() {
        Motion::Alternate => "Red: a pawn's start (dot) and its two squares.",
        Motion::Flee => "Red: a pawn's start (dot) and its path.",
        Motion::Still => "Red: a pawn.",
    }
}

/// For each square, the turn of each capture on it, in order.
fn turns_by_square(captures: &[Capture]) -> BTreeMap<Square, Vec<u32>> {
    let mut turns = BTreeMap::<Square, Vec<u32>>::new();
    for capture in captures {
        turns.entry(capture.square).or_default().push(capture.turn);
    }
    turns
}

/// Lists the captures that share a ring, if any do. A ring has room for only one turn.
fn shared_rings_key(game: &Game, solution: &Solution) -> Option<String> {
    let mut sentences = Vec::new();
    for (square, turns) in turns_by_square(&game.captures_along(&solution.routes)) {
        if turns.len() == 1 {
            continue;
        }
        let mut parts = Vec::new();
        for together in turns.chunk_by(|a, b| a == b) {
            let pawns = counted(together.len() as u64, "pawn");
            parts.push(format!("{pawns} in turn {}", together[0]));
        }
        sentences.push(format!("On {square}: {}.", parts.join(", ")));
    }
    if sentences.is_empty() {
        return None;
    }
    Some(format!(
        "The sign + marks several captures. {}",
        sentences.join(" ")
    ))
}

/// Draws the board, `size` across, with all its marks.
///
/// A mark fills about one square, but is at least `least_mark` across if the squares are tiny.
fn draw(game: &Game, solution: &Solution, size: f64, least_mark: f64) -> Canvas {
    let mut canvas = Canvas::new(game.board(), size);
    let unit = (least_mark / canvas.square_size).max(0.7);
    let captures = game.captures_along(&solution.routes);
    draw_tracks(&mut canvas, game, &captures, unit);
    for pawn in game.pawns() {
        let is_hidden = captures.iter().any(|capture| capture.square == pawn.at);
        let radius = if is_hidden { 0.6 } else { 0.24 };
        canvas.disc(pawn.at, radius * unit, Colour::RED);
    }
    let colours = ROUTE_COLOURS.map(Colour);
    for (route, &colour) in solution.routes.iter().zip(&colours) {
        draw_route(&mut canvas, route, colour, unit);
    }
    for (route, &colour) in solution.routes.iter().zip(&colours) {
        let mut stops = route.clone();
        stops.sort_unstable();
        stops.dedup();
        for square in stops {
            canvas.disc(square, 0.13 * unit, colour);
        }
    }
    for (knight, (&start, &colour)) in game.knights().iter().zip(&colours).enumerate() {
        // A diamond under a capture's ring is larger, so that it still shows.
        let is_covered = captures.iter().any(|capture| {
            let step = start.step_to(capture.square);
            f64::from(step.down.abs() + step.right.abs()) < 0.7 * unit
        });
        let radius = if is_covered { 1.0 } else { 0.66 };
        canvas.diamond(start, radius * unit, colour);
        let letter = knight_letter(game, knight).to_string();
        canvas.label(start, &letter, 0.55 * unit, Colour::WHITE);
    }
    for (square, turns) in turns_by_square(&captures) {
        let turn = turns[0];
        let mut landings = solution.routes.iter().map(|route| route[turn as usize]);
        let knight = landings.position(|landing| landing == square);
        canvas.disc(square, 0.495 * unit, colours[knight.unwrap_or(0)]);
        canvas.disc(square, 0.405 * unit, Colour::WHITE);
        let more = if turns.len() > 1 { "+" } else { "" };
        let label = format!("{turn}{more}");
        let size = unit * (1.15 / label.len() as f64).min(0.5);
        canvas.label(square, &label, size, Colour::INK);
    }
    canvas
}

/// Draws `route` in a few stretches, each darker and thicker than the last, to show its direction.
fn draw_route(canvas: &mut Canvas, route: &[Square], colour: Colour, unit: f64) {
    const MOST_STRETCHES: usize = 24;
    let moves = route.len() - 1;
    let stretches = moves.min(MOST_STRETCHES);
    for stretch in 0..stretches {
        let from = stretch * moves / stretches;
        let to = (stretch + 1) * moves / stretches;
        let progress = (stretch + 1) as f64 / stretches as f64;
        let shade = colour.towards(Colour::WHITE, 0.55 * (1.0 - progress));
        canvas.paths([&route[from..=to]], shade, (0.06 + 0.1 * progress) * unit);
    }
}

/// Draws a pale line through the squares that each pawn visits.
fn draw_tracks(canvas: &mut Canvas, game: &Game, captures: &[Capture], unit: f64) {
    let flees = game.motion() == Motion::Flee;
    let mut tracks = Vec::new();
    for (pawn, start) in game.start().pawns_left() {
        let capture = captures.iter().find(|capture| capture.pawn == pawn);
        let end = capture.map(|capture| capture.square);
        let mut track = Vec::new();
        let mut square = start;
        loop {
            track.push(square);
            let next = game.pawn_step(pawn, square);
            let is_over = if flees {
                next == square || Some(square) == end
            } else {
                next == start
            };
            if is_over {
                break;
            }
            square = next;
        }
        tracks.push(track);
    }
    let width = if flees { 0.25 } else { 0.8 };
    let pale = Colour::RED.towards(Colour::WHITE, 0.62);
    canvas.paths(tracks, pale, width * unit);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn captures_on_one_square_share_a_ring_and_are_all_listed() {
        let scenario = "board = 5\nknights = [1, 1]\npawns = [{ at = [2, 3], other = [2, 4] }, \
            { at = [3, 3], other = [2, 3] }, { at = [1, 3], other = [2, 3] }]";
        let game: Game = scenario.parse().unwrap();
        let solution = game.solve_briefly();
        let key = shared_rings_key(&game, &solution).unwrap();
        assert!(key.ends_with("On (2,3): 3 pawns in turn 1."), "{key}");
        assert_eq!(svg(&game, &solution).svg.matches(">1+<").count(), 1);
    }

    #[test]
    fn a_pawn_shows_round_the_ring_of_its_capture() {
        let scenario = "board = 5\nmotion = 'still'\nknights = [1, 1]\npawns = { at = [2, 3] }";
        let game: Game = scenario.parse().unwrap();
        let picture = svg(&game, &game.solve_briefly()).svg;
        let radii = picture.split(r#"cx="3" cy="2" r=""#).skip(1);
        let radii = Vec::from_iter(radii.map(|rest| rest[..5].parse::<f64>().unwrap()));
        // The pawn is drawn first, and the ring and its white inside last.
        assert!(radii[0] > 1.2 * radii[radii.len() - 2], "{picture}");
    }
}
