//! The distances of users' formulas.

use std::fmt;

use crate::board::Square;
use crate::expression::Expression;
use crate::game::bounds::{Distance, smaller};
use crate::game::chase::{Chase, Landing, PawnNumber};

/// A distance between two squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    Leaps,
    Manhattan,
    Euclidean,
    Chebyshev,
}

pub const METRICS: [(&str, Metric); 4] = [
    ("leaps", Metric::Leaps),
    ("manhattan", Metric::Manhattan),
    ("euclidean", Metric::Euclidean),
    ("chebyshev", Metric::Chebyshev),
];

impl Metric {
    fn between(self, chase: &Chase, from: Square, to: Square) -> f64 {
        let rows = from.row.abs_diff(to.row);
        let cols = from.col.abs_diff(to.col);
        match self {
            Self::Leaps => chase.distances.between(from, to).into(),
            Self::Manhattan => (rows + cols).into(),
            Self::Euclidean => f64::from(rows * rows + cols * cols).sqrt(),
            Self::Chebyshev => rows.max(cols).into(),
        }
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(METRICS[*self as usize].0)
    }
}

/// For an alternating pawn, the square that gives the smaller value counts. NaN counts as 0.
impl Distance for Expression<Metric> {
    #[inline(never)]
    fn to_pawn(&self, chase: &Chase, knight: Landing, pawn: PawnNumber) -> f64 {
        let distance = |to| {
            let value = self.value(&|metric| metric.between(chase, knight.square, to));
            if value.is_nan() { 0.0 } else { value }
        };
        least(chase.track(pawn).places(knight.turn), distance)
    }

    #[inline(never)]
    fn between(&self, chase: &Chase, [from, to]: [PawnNumber; 2], turn: u32) -> f64 {
        let distance = |square| self.to_pawn(chase, Landing { turn, square }, to);
        least(chase.track(from).places(turn), distance)
    }
}

fn least([one, other]: [Square; 2], distance: impl Fn(Square) -> f64) -> f64 {
    if one == other {
        return distance(one);
    }
    smaller(distance(one), distance(other))
}
