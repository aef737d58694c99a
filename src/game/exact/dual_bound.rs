//! What the prices of a relaxation prove, in whole turns.

use super::edges::Leg;

/// Legs cost whole turns, and the simplex method stalls on so many ties. So each leg costs a trifle
/// more, which adds less than this to any route and is taken off every bound.
pub const SURCHARGE: f64 = 0.004;

/// More than the rounding error of any bound.
const ROUNDING: f64 = 0.001;

/// The prices of a relaxation, applied to every leg, whether or not it has a column.
pub struct Prices {
    /// What any routes cost at least, apart from their first legs.
    pub base: f64,
    /// For each knight and target, what that first leg adds to the base.
    pub first: Vec<Vec<f64>>,
    /// Each leg that would add little or nothing to the bound, and how much.
    pub cheap: Vec<(Leg, f64)>,
}

impl Prices {
    /// What the routes cost at least, all knights together.
    pub fn bound(&self) -> f64 {
        self.bound_with(|knight, target| self.first[knight][target])
    }

    /// The bound if `first` gives what each first leg adds.
    #[inline]
    pub fn bound_with(&self, first: impl Fn(usize, usize) -> f64) -> f64 {
        let idle = if self.first.len() > 1 {
            0.0
        } else {
            f64::INFINITY
        };
        let least = |(knight, legs): (usize, &Vec<f64>)| {
            (0..legs.len())
                .map(|target| first(knight, target))
                .fold(idle, f64::min)
        };
        self.base + self.first.iter().enumerate().map(least).sum::<f64>()
    }

    /// The whole turns that `bound` proves.
    pub fn turns(bound: f64) -> u32 {
        (bound - SURCHARGE - ROUNDING).ceil() as u32
    }

    /// A bound above this proves that routes take more than `turns`.
    pub fn ceiling(turns: u32) -> f64 {
        f64::from(turns) + SURCHARGE + ROUNDING
    }
}
