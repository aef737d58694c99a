//! What the solver is asked for, and why it may not deliver.

use super::obstacle::Obstacle;
use crate::board::Square;

/// The most squares, holes included, that a shaped board or another piece's board may span.
pub const MAX_SEARCHED_SQUARES: usize = 10_000_000;

/// The tour that is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    /// The first square, which must be on the board; or none, if any will do.
    pub start: Option<Square>,
    /// Whether the last square must be one move from the first. It may be so anyway.
    pub closed: bool,
    /// The work after which a search gives up. A step is roughly one look at one move.
    /// The knight on a rectangle is never cut off.
    pub cutoff: u64,
}

impl Goal {
    /// The cutoff unless another is set: some seconds' work.
    pub const DEFAULT_CUTOFF: u64 = 1_000_000_000;

    /// The same goal, for a closed tour.
    #[must_use]
    pub fn closed(self) -> Self {
        Self {
            closed: true,
            ..self
        }
    }
}

/// Any tour at all.
impl Default for Goal {
    fn default() -> Self {
        Self {
            start: None,
            closed: false,
            cutoff: Self::DEFAULT_CUTOFF,
        }
    }
}

/// Any tour from `start`.
impl From<Square> for Goal {
    fn from(start: Square) -> Self {
        Self {
            start: Some(start),
            ..Self::default()
        }
    }
}

/// Why [`solve`](super::solve) gave no tour.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// It is proved that there is none.
    #[error(transparent)]
    Impossible(#[from] Obstacle),
    /// The search reached its cutoff. There may be a tour.
    #[error("the search reached its limit")]
    Cutoff,
    /// The board needs a search, and spans more than [`MAX_SEARCHED_SQUARES`].
    #[error(
        "with holes, another piece, a prefix or both ends, the limit is {MAX_SEARCHED_SQUARES} squares"
    )]
    TooLarge,
}
