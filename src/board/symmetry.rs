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
        let message =
            format!("the board {board} has no {name} symmetry, so its tours cannot have it");
        Err(Diagnostic::new(message))
    }
}

/// One of the eight symmetries of a square: flips first, then perhaps a swap of rows and columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry(u8);

const FLIPS_COLS: u8 = 1;
const FLIPS_ROWS: u8 = 2;
const TRANSPOSES: u8 = 4;
const HALF_TURN: u8 = FLIPS_COLS | FLIPS_ROWS;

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
        let mut symmetries = Self::ALL.to_vec();
        symmetries.retain(|symmetry| is_square || !symmetry.has(TRANSPOSES));
        if !board.is_rectangle() {
            symmetries.retain(|symmetry| {
                board
                    .squares()
                    .all(|square| board.contains(symmetry.square(square, board)))
            });
        }
        symmetries
    }

    /// The symmetries of the squares that also map the edges of `board` onto each other. That
    /// matters because keys can measure distances from the edges.
    ///
    /// This differs from [`Symmetry::of_squares`] only if a shape has an outer row or column of
    /// holes.
    pub fn of(board: &Board) -> Vec<Self> {
        let corners = [Square::CORNER, Square::new(board.rows(), board.cols())];
        let mut symmetries = Self::of_squares(board);
        // The image of the whole rectangle has the same area. So if it lies inside the rectangle,
        // the two are equal.
        symmetries.retain(|symmetry| {
            corners.iter().all(|&corner| {
                let Square { row, col } = symmetry.square(corner, board);
                (1..=board.rows()).contains(&row) && (1..=board.cols()).contains(&col)
            })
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
        first.after(self.transpose(offset))
    }

    /// The squares that stay in place, found without visiting the rest.
    ///
    /// The symmetry must be one of [`Symmetry::of`], and not the identity.
    pub fn fixed_squares(self, board: &Board) -> impl Iterator<Item = Square> + '_ {
        let rows = board.rows();
        let cols = board.cols();
        let length = match self.0 {
            FLIPS_ROWS => cols,
            HALF_TURN | 0 => 1,
            _ => rows,
        };
        // The fixed squares all lie on one line: a diagonal, the middle column or the middle row.
        // The half turn can fix only the centre.
        (1..=length)
            .map(move |place| match self.0 {
                TRANSPOSES => Square::new(place, place),
                FLIPS_COLS => Square::new(place, cols.div_ceil(2)),
                FLIPS_ROWS => Square::new(rows.div_ceil(2), place),
                _ if self.has(TRANSPOSES) => Square::new(place, cols + 1 - place),
                _ => Square::new(rows.div_ceil(2), cols.div_ceil(2)),
            })
            .filter(move |&square| board.contains(square) && self.square(square, board) == square)
    }

    /// The image of a step.
    #[inline]
    pub fn step(self, mut step: Step) -> Step {
        if self.has(FLIPS_ROWS) {
            step.down = -step.down;
        }
        if self.has(FLIPS_COLS) {
            step.right = -step.right;
        }
        self.transpose(step)
    }

    /// The symmetry that does this one first, and then `next`.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        // The eight symmetries give this step eight different images, so the image identifies one.
        let step = Step::new(1, 2);
        let image = next.step(self.step(step));
        let found = Self::ALL.into_iter().find(|both| both.step(step) == image);
        found.expect("the symmetries are a group")
    }

    /// Its kind, unless it is the identity.
    pub fn kind(self) -> Option<SymmetryKind> {
        match self.0 {
            0 => None,
            HALF_TURN => Some(SymmetryKind::HalfTurn),
            5 | 6 => Some(SymmetryKind::QuarterTurn),
            _ => Some(SymmetryKind::Mirror),
        }
    }

    /// Swaps the rows and columns of `step`, if this symmetry does so.
    #[inline]
    fn transpose(self, step: Step) -> Step {
        if self.has(TRANSPOSES) {
            return Step::new(step.right, step.down);
        }
        step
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
