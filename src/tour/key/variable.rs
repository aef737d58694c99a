//! The facts about a candidate square that a key can name.

use crate::board::{Board, Square};

/// A fact about a candidate square. [`VARIABLES`] says what each means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the table below describes each, for users too")]
pub enum Variable {
    Degree,
    Lookahead,
    Edge,
    Corner,
    Centre,
    Random,
    Row,
    Col,
    Rows,
    Cols,
    Depth,
}

/// Each variable's name and meaning.
#[rustfmt::skip]
pub const VARIABLES: [(&str, Variable, &str); 11] = [
    ("degree", Variable::Degree, "the candidate's unvisited neighbours"),
    ("lookahead", Variable::Lookahead, "the sum of their degrees, with the candidate still unvisited"),
    ("edge", Variable::Edge, "the distance to the nearest edge, 0 on it"),
    ("corner", Variable::Corner, "the distances to the nearest horizontal and vertical edge, added"),
    ("centre", Variable::Centre, "the straight-line distance from the board's centre"),
    ("random", Variable::Random, "alone, a fresh uniform order; in an expression, a number in [0, 1)"),
    ("row", Variable::Row, "the candidate's row, from 1 at the top"),
    ("col", Variable::Col, "the candidate's column, from 1 at the left"),
    ("rows", Variable::Rows, "the number of rows of the board"),
    ("cols", Variable::Cols, "the number of columns of the board"),
    ("depth", Variable::Depth, "the number of squares visited so far"),
];

impl Variable {
    /// The name under which keys use it.
    pub fn name(self) -> &'static str {
        VARIABLES[self as usize].0
    }

    /// Whether its value depends on the board and the square alone.
    pub(in crate::tour) fn is_fixed(self) -> bool {
        !matches!(
            self,
            Self::Degree | Self::Lookahead | Self::Random | Self::Depth
        )
    }

    /// The value of a fixed variable. On a shape, edges and centre are those of its rectangle.
    #[inline(always)]
    pub(in crate::tour) fn of_square(self, board: &Board, square: Square) -> f64 {
        let [row, col, rows, cols] =
            [square.row, square.col, board.rows(), board.cols()].map(|number| number as i32);
        let vertical = (row - 1).min(rows - row);
        let horizontal = (col - 1).min(cols - col);
        match self {
            Self::Edge => vertical.min(horizontal).into(),
            Self::Corner => (vertical + horizontal).into(),
            Self::Centre => {
                let down = f64::from(2 * row - rows - 1) / 2.0;
                let right = f64::from(2 * col - cols - 1) / 2.0;
                (down * down + right * right).sqrt()
            }
            Self::Row => row.into(),
            Self::Col => col.into(),
            Self::Rows => rows.into(),
            Self::Cols => cols.into(),
            Self::Degree | Self::Lookahead | Self::Random | Self::Depth => {
                unreachable!("only a search knows `{}`", self.name())
            }
        }
    }
}
