//! The question that an exact method is asked, and its answer.

use super::itinerary::Itinerary;
use crate::game::search::Limit;

/// Whether a game can be won by some deadline.
pub enum Verdict {
    Possible(Itinerary),
    Impossible,
    Undecided(Limit),
}

/// A number of turns to ask an exact method about.
#[derive(Clone, Copy)]
pub struct Deadline {
    pub turns: u32,
    /// Whether all earlier deadlines are ruled out already.
    pub is_least: bool,
}
