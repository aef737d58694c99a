//! A position of the game as text. The text is coloured, but can be read without its colours.
//!
//! ```text
//!        1  2  3  4  5
//!     #  #  #  #  #  #  #
//!   1 #  N  .  .  .  .  #      N   the knight
//!   2 #  .  . x3  .  .  #      4   where its move 4 lands; x3 captures
//!   3 #  .  4  P^ .  .  #      P^  a pawn that steps up next
//!   4 #  .  +  P< .  .  #      +   where a pawn steps next
//!     #  #  #  #  #  #  #      #   the border
//! ```

use std::collections::HashMap;
use std::ops::RangeInclusive;

use anstyle::{AnsiColor, Style};

use super::knight_letter;
use crate::board::Square;
use crate::game::{Game, Offer, Position};
use crate::render::number::counted;

const KNIGHT: Style = AnsiColor::Blue.on_default().bold().invert();
const MOVE: Style = AnsiColor::Green.on_default().bold();
const PAWN: Style = AnsiColor::Red.on_default().bold();
const PAWN_STEP: Style = AnsiColor::Red.on_default();
const FAINT: Style = Style::new().dimmed();

/// The characters that a row's number takes.
const LABEL_WIDTH: usize = 4;

/// The room for a board, in characters.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    /// Characters across.
    pub width: u32,
    /// Lines down.
    pub height: u32,
}

impl Room {
    /// Enough for 60x60, for output that no screen limits.
    pub const AMPLE: Self = Self {
        width: 130,
        height: 64,
    };
}

/// What the marks on a board mean.
pub fn legend(game: &Game, with_moves: bool) -> String {
    let mut legend = match game.knights().len() {
        1 => format!("{KNIGHT}N{KNIGHT:#} knight"),
        _ => format!("{KNIGHT}A{KNIGHT:#} {KNIGHT}B{KNIGHT:#} knights"),
    };
    if with_moves {
        legend += &format!("  {MOVE}1-8{MOVE:#} moves, {MOVE}x{MOVE:#} captures");
    }
    format!("{legend}  {PAWN}P>{PAWN:#} pawn, next on {PAWN_STEP}+{PAWN_STEP:#}  # border")
}

/// Draws `position`, with `offers` marked. A board too large for `room` is shown around `centre`.
pub fn board(
    game: &Game,
    position: &Position,
    offers: &[Offer],
    centre: Square,
    room: Room,
) -> String {
    let board = game.board();
    let across = room.width.saturating_sub(LABEL_WIDTH as u32 + 1);
    let is_roomy = 3 * (board.cols() + 2) <= across && board.cols() < 100;
    let cell_width = if is_roomy { 3 } else { 2 };
    let cols = window(board.cols(), centre.col, across / cell_width as u32);
    let rows = window(board.rows(), centre.row, room.height.saturating_sub(2));
    let marks = marks(game, position, offers);

    let heading = column_numbers(&cols, board.cols(), cell_width);
    let mut text = format!("{FAINT}{heading}{FAINT:#}\n");
    for row in rows.clone() {
        let label = if (1..=board.rows()).contains(&row) {
            row.to_string()
        } else {
            String::new()
        };
        let mut line = format!("{FAINT}{label:>LABEL_WIDTH$}{FAINT:#}");
        for square in cols.clone().map(|col| Square::new(row, col)) {
            let (style, mark) = match marks.get(&square) {
                Some((style, mark)) => (*style, mark.as_str()),
                None if board.contains(square) => (FAINT, " . "),
                None => (FAINT, " # "),
            };
            line += &styled_cell(mark, style, cell_width);
        }
        text += line.trim_end();
        text.push('\n');
    }
    let is_hidden = |square: &Square| !rows.contains(&square.row) || !cols.contains(&square.col);
    let pawns = position.pawns_left().map(|(_, at)| at);
    text + &out_of_view(pawns.filter(is_hidden).collect(), centre)
}

/// The line above the board, with numbers for the shown `cols`. The board ends at `last_col`.
fn column_numbers(cols: &RangeInclusive<u32>, last_col: u32, cell_width: usize) -> String {
    let mut heading = " ".repeat(LABEL_WIDTH);
    for col in cols.clone().filter(|col| (1..=last_col).contains(col)) {
        // A number ends above its column's marks, if there is room for it.
        let end = LABEL_WIDTH + (col - cols.start()) as usize * cell_width + 2;
        let number = col.to_string();
        if (cell_width == 3 || col == 1 || col % 5 == 0) && heading.len() + number.len() < end {
            heading += &format!("{number:>0$}", end - heading.len());
        }
    }
    heading
}

/// A `mark` of three characters, cut to `width`. The blanks around it get no `style`.
fn styled_cell(mark: &str, style: Style, width: usize) -> String {
    // A narrow cell drops the last blank. A mark that ends in an arrow drops its first blank.
    let mark = if mark.ends_with(' ') {
        &mark[..width]
    } else {
        &mark[3 - width..]
    };
    let (before, rest) = mark.split_at(mark.len() - mark.trim_start().len());
    let (symbol, after) = rest.split_at(rest.trim_end().len());
    format!("{before}{style}{symbol}{style:#}{after}")
}

/// The rows or columns to show: at most `room` of them, around `centre`.
///
/// Lines 0 and `last + 1` are the border.
fn window(last: u32, centre: u32, room: u32) -> RangeInclusive<u32> {
    let shown = room.max(5).min(last + 2);
    let first = centre.saturating_sub(shown / 2).min(last + 2 - shown);
    first..=first + shown - 1
}

/// Three characters for each square that is not empty. Later marks hide earlier ones.
fn marks(game: &Game, position: &Position, offers: &[Offer]) -> HashMap<Square, (Style, String)> {
    let mut marks = HashMap::new();
    for (pawn, at) in position.pawns_left() {
        let next = game.pawn_step(pawn, at);
        marks.entry(next).or_insert((PAWN_STEP, " + ".to_owned()));
        let step = at.step_to(next);
        let arrow = match (step.down, step.right) {
            (-1, _) => '^',
            (1, _) => 'v',
            (_, -1) => '<',
            (_, 1) => '>',
            _ => ' ',
        };
        marks.insert(at, (PAWN, format!(" P{arrow}")));
    }
    for (knight, &square) in position.knights.iter().enumerate() {
        marks.insert(
            square,
            (KNIGHT, format!(" {} ", knight_letter(game, knight))),
        );
    }
    for offer in offers {
        let knight = position.knights.iter().position(|&at| at == offer.square);
        let sign = match knight {
            Some(knight) => knight_letter(game, knight),
            None if offer.captures => 'x',
            None => ' ',
        };
        marks.insert(offer.square, (MOVE, format!("{sign}{} ", offer.number)));
    }
    marks
}

/// A line that counts the hidden `pawns`, and names those nearest to `centre`.
fn out_of_view(mut pawns: Vec<Square>, centre: Square) -> String {
    const MOST_NAMED: usize = 5;
    if pawns.is_empty() {
        return String::new();
    }
    pawns.sort_by_key(|pawn| pawn.row.abs_diff(centre.row) + pawn.col.abs_diff(centre.col));
    let nearest = Vec::from_iter(pawns.iter().take(MOST_NAMED).map(Square::to_string));
    let more = if pawns.len() > MOST_NAMED { " ..." } else { "" };
    let count = counted(pawns.len() as u64, "pawn");
    format!("{count} out of view: {}{more}\n", nearest.join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(scenario: &str, offers: &[Offer], room: Room) -> String {
        let game: Game = scenario.parse().unwrap();
        let text = board(&game, &game.start(), offers, game.knights()[0], room);
        anstream::adapter::strip_str(&text).to_string()
    }

    #[test]
    fn the_border_the_moves_and_the_pawns_steps_show_without_colour() {
        let offer = |number, row, col, captures| Offer {
            number,
            square: Square::new(row, col),
            captures,
        };
        let scenario = "board = '4x5'\nknights = [1, 1]
            pawns = [{ at = [3, 3], other = [2, 3] }, { at = [4, 3], other = [4, 2] }]";
        let expected = [
            "        1  2  3  4  5",
            "     #  #  #  #  #  #  #",
            "   1 #  N  .  .  .  .  #",
            "   2 #  .  . x3  .  .  #",
            "   3 #  .  4  P^ .  .  #",
            "   4 #  .  +  P< .  .  #",
            "     #  #  #  #  #  #  #\n",
        ];
        let offers = [offer(3, 2, 3, true), offer(4, 3, 2, false)];
        assert_eq!(drawn(scenario, &offers, Room::AMPLE), expected.join("\n"));
    }

    #[test]
    fn a_large_board_is_shown_around_the_knight() {
        let scenario =
            "board = 1000\nknights = [500, 999]\npawns = [{ at = [3, 3], other = [2, 3] }]";
        let (width, height) = (40, 12);
        let text = drawn(scenario, &[], Room { width, height });
        assert!(text.lines().count() <= 12 && text.lines().all(|line| line.len() <= 40));
        assert!(
            text.contains(". N . #") && text.ends_with("1 pawn out of view: (3,3)\n"),
            "{text}"
        );
    }
}
