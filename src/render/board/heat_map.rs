//! Heat maps of a board, in which each square is shaded by a number for the tours that start there.

use super::drawing::{canvas, has_room_for_numbers};
use crate::board::Board;
use crate::render::canvas::picture;
use crate::render::colour::Colour;
use crate::render::number::grouped;
use crate::render::svg::Drawing;
use crate::tour::count::BigUint;

/// `board` above `caption`, with each square shaded by its entry in `counts`.
pub fn of_counts(board: &Board, counts: &[BigUint], caption: &[String]) -> Drawing {
    const SHADES: u32 = 255;
    let highest = counts.iter().max().unwrap_or(&BigUint::ZERO);
    let shade = |count: &BigUint| {
        let shade = u32::try_from(count * SHADES / highest).unwrap_or(SHADES);
        f64::from(shade) / f64::from(SHADES)
    };
    let patch = |count: &BigUint| Patch {
        shade: (*count > BigUint::ZERO).then(|| shade(count)),
        label: grouped(count),
    };
    let legend = format!(
        "The colour scale is linear, from purple (just above 0) to gold ({}). White is 0.",
        grouped(highest)
    );
    let patches = Vec::from_iter(counts.iter().map(patch));
    heat_map(board, &patches, caption, &legend)
}

/// `board` above `caption`, with each square shaded by its entry in `chances`.
pub fn of_chances(board: &Board, chances: &[f64], caption: &[String]) -> Drawing {
    let patch = |&chance: &f64| {
        // Rounding must not show a risk as a certainty.
        let label = match chance {
            0.0 => "0".to_owned(),
            ..0.0001 => "<0.0001".to_owned(),
            0.999_999_999_5.. => "1".to_owned(),
            0.9999.. => ">0.9999".to_owned(),
            _ => format!("{chance:.4}"),
        };
        let shade = (chance > 0.0).then_some(chance);
        Patch { shade, label }
    };
    let legend = "The colour scale is linear, from purple (just above 0) to gold (1). White is 0.";
    let patches = Vec::from_iter(chances.iter().map(patch));
    heat_map(board, &patches, caption, legend)
}

/// One place of a heat map.
struct Patch {
    /// From 0 to 1, or `None` if the value is exactly 0.
    shade: Option<f64>,
    label: String,
}

fn heat_map(board: &Board, patches: &[Patch], caption: &[String], legend: &str) -> Drawing {
    let lengths = patches.iter().map(|patch| patch.label.len());
    let characters = lengths.fold(3, usize::max) as f64;
    let has_labels = has_room_for_numbers(board) && characters <= 26.0;
    let label_width = 7.0 * characters + 8.0;
    let mut canvas = canvas(board, if has_labels { label_width } else { 4.0 });
    for square in board.squares() {
        let patch = &patches[board.index(square)];
        let ink = match patch.shade {
            None => Colour::GREY,
            Some(..0.6) => Colour::WHITE,
            Some(_) => Colour::INK,
        };
        canvas.fill([square], patch.shade.map_or(Colour::WHITE, Colour::graded));
        if has_labels {
            canvas.label(square, &patch.label, (1.4 / characters).min(0.3), ink);
        }
    }
    picture([canvas], &[caption, &[legend.into()]].concat())
}
