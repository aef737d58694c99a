//! The rotations and reflections of a board.

use std::fmt;

use super::{Board, Square, Step};
use crate::input::diagnostic::Diagnostic;

/// A kind of symmetry that a tour can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymmetryKind {
    /// The turn by 180 degrees.
    HalfTurn,
    /// The turn by 90 degrees.
    QuarterTurn,
    /// Any one of the board's mirrors: left to right, top to bottom, or in a diagonal.
    Mirror,
}

impl SymmetryKind {
    /// Each kind, with the name that a user types.
    pub const NAMES: [(&str, Self); 3] = [
        ("half-turn", Self::HalfTurn),
        ("quarter-turn", Self::QuarterTurn),
        ("mirror", Self::Mirror),
    ];

    /// The name that a user types.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// The symmetries of this kind that `board` has.
    pub fn on(self, board: &Board) -> Vec<Symmetry> {
        let mut symmetries = Symmetry::of_squares(board);
        symmetries.retain(|symmetry| symmetry.kind() == Some(self));
        symmetries
    }

    /// Refuses a `board` that has no symmetry of this kind.
    pub fn check(self, board: &Board) -> Result<(), Diagnostic> {
        if !self.on(board).is_empty() {
            return Ok(());
        }
        let name = self.name();
        let message = format!("the board {board} has no {name} symmetry, so no tour of it has");
        Err(Diagnostic::new(message))
    }
}

/// One of the eight symmetries of a square: flips first, then perhaps a swap of rows and columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry(u8);

const FLIPS_COLS: u8 = 1;
const FLIPS_ROWS: u8 = 2;
const TRANSPOSES: u8 = 4;

impl Symmetry {
    /// The symmetry that moves nothing.
    pub const IDENTITY: Self = Self(0);

    /// All eight, the identity first.
    #[rustfmt::skip]
    pub const ALL: [Self; 8] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// The symmetries that map the squares of `board` onto each other, the identity first.
    ///
    /// A leaper moves alike in every direction, so these preserve its move graph too.
    pub fn of_squares(board: &Board) -> Vec<Self> {
        let [first, last] = board.bounding_box();
        let is_square = last.row - first.row == last.col - first.col;
        let fits = |symmetry: &Self| !symmetry.has(TRANSPOSES) || is_square;
        let keeps_holes = |symmetry: &Self| {
            let image_is_square = |square| board.contains(symmetry.square(square, board));
            board.is_rectangle() || board.squares().all(image_is_square)
        };
        let all = Self::ALL.into_iter();
        all.filter(fits).filter(keeps_holes).collect()
    }

    /// The symmetries of the squares that also keep the edges of `board`, which keys can measure from.
    ///
    /// They are fewer only if a shape has an outer row or column of holes.
    pub fn of(board: &Board) -> Vec<Self> {
        let [first, last] = board.bounding_box();
        let margins_before = (first.row - 1, first.col - 1);
        let margins_after = (board.rows() - last.row, board.cols() - last.col);
        let mut symmetries = Self::of_squares(board);
        symmetries.retain(|symmetry| {
            let (mut before, mut after) = (margins_before, margins_after);
            if symmetry.has(FLIPS_ROWS) {
                std::mem::swap(&mut before.0, &mut after.0);
            }
            if symmetry.has(FLIPS_COLS) {
                std::mem::swap(&mut before.1, &mut after.1);
            }
            symmetry.swap(before.0, before.1) == margins_before
                && symmetry.swap(after.0, after.1) == margins_after
        });
        symmetries
    }

    /// The image of a square of `board`. The symmetry acts on the board's bounding box.
    #[inline]
    pub fn square(self, square: Square, board: &Board) -> Square {
        let [first, last] = board.bounding_box();
        let mut offset = first.step_to(square);
        if self.has(FLIPS_ROWS) {
            offset.down = square.step_to(last).down;
        }
        if self.has(FLIPS_COLS) {
            offset.right = square.step_to(last).right;
        }
        let (down, right) = self.swap(offset.down, offset.right);
        Square::new(
            first.row.wrapping_add_signed(down),
            first.col.wrapping_add_signed(right),
        )
    }

    /// The squares that stay in place, found without visiting the rest.
    ///
    /// The symmetry must be one of [`Symmetry::of`], and not the identity.
    pub fn fixed_squares(self, board: &Board) -> impl Iterator<Item = Square> + '_ {
        let (rows, cols) = (board.rows(), board.cols());
        // They all lie on one line: a diagonal, the middle column or the middle row.
        let (length, on_line): (u32, fn(u32, u32, u32) -> Square) = match self.0 {
            TRANSPOSES => (rows, |at, _, _| Square::new(at, at)),
            FLIPS_COLS => (rows, |at, _, cols| Square::new(at, cols.div_ceil(2))),
            FLIPS_ROWS => (cols, |at, rows, _| Square::new(rows.div_ceil(2), at)),
            _ if self.has(TRANSPOSES) => (rows, |at, _, cols| Square::new(at, cols + 1 - at)),
            _ => (1, |_, rows, cols| {
                Square::new(rows.div_ceil(2), cols.div_ceil(2))
            }),
        };
        (1..=length)
            .map(move |at| on_line(at, rows, cols))
            .filter(move |&square| board.contains(square) && self.square(square, board) == square)
    }

    /// The image of a step.
    #[inline]
    pub fn step(self, step: Step) -> Step {
        let flip = |flag, by: i32| if self.has(flag) { -by } else { by };
        let (down, right) = self.swap(flip(FLIPS_ROWS, step.down), flip(FLIPS_COLS, step.right));
        Step::new(down, right)
    }

    /// The symmetry that does this one first, and then `next`.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        // Each symmetry takes this step to another place.
        let step = Step::new(1, 2);
        let image = next.step(self.step(step));
        let found = Self::ALL.into_iter().find(|both| both.step(step) == image);
        found.expect("the symmetries are a group")
    }

    /// Its kind, unless it is the identity.
    pub fn kind(self) -> Option<SymmetryKind> {
        match self.0 {
            0 => None,
            3 => Some(SymmetryKind::HalfTurn),
            5 | 6 => Some(SymmetryKind::QuarterTurn),
            _ => Some(SymmetryKind::Mirror),
        }
    }

    fn swap<T>(self, vertical: T, horizontal: T) -> (T, T) {
        if self.has(TRANSPOSES) {
            return (horizontal, vertical);
        }
        (vertical, horizontal)
    }

    fn has(self, flag: u8) -> bool {
        self.0 & flag != 0
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        const NAMES: [&str; 8] = [
            "identity",
            "left-right mirror",
            "top-bottom mirror",
            "half turn",
            "diagonal mirror",
            "quarter turn to the left",
            "quarter turn to the right",
            "antidiagonal mirror",
        ];
        out.write_str(NAMES[usize::from(self.0)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_keeps_the_symmetries_of_its_shape() {
        for (shape, count) in [
            ("..\n..", 8),
            ("...\n...", 4),
            ("#.\n..", 2),
            ("#..\n...", 1),
        ] {
            let board = Board::from_shape("shape", shape).unwrap();
            assert_eq!(Symmetry::of(&board).len(), count, "{shape}");
        }
    }

    #[test]
    fn a_margin_of_holes_changes_no_symmetry_of_the_squares() {
        for (shape, with_edges) in [
            ("..\n..\n##", 2),
            ("###\n#..\n#..", 2),
            ("###\n..#\n..#", 2),
            ("#..#\n#..#", 4),
            ("####\n#..#\n#..#\n####", 8),
        ] {
            let board = Board::from_shape("shape", shape).unwrap();
            assert_eq!(Symmetry::of_squares(&board).len(), 8, "{shape}");
            assert_eq!(Symmetry::of(&board).len(), with_edges, "{shape}");
        }
    }

    #[test]
    fn squares_and_steps_are_transformed_alike() {
        let board: Board = "7".parse().unwrap();
        let (from, to) = (Square::new(2, 3), Square::new(4, 4));
        for symmetry in Symmetry::ALL {
            let image = |square| symmetry.square(square, &board);
            let step = image(from).step_to(image(to));
            assert_eq!(step, symmetry.step(from.step_to(to)));
        }
    }
}
