//! The analysis of a game experiment, which turns its stored runs into a [`Study`].
//!
//! The runs are read once, in plan order, so the runs of one game arrive together. An *entrant*
//! is a search or an outside program. Comparisons between entrants, and totals over several kinds
//! of game, use only the games that every entrant has played.

mod audit;
mod entrant;
mod figures;
mod grid;
mod standings;
mod study;

pub use audit::{Audit, Audits, Overestimate};
pub use entrant::Entrant;
pub use figures::{Figures, ToOptimum};
pub use grid::Grid;
pub use standings::{Combination, Comparison, Standings};
pub use study::{Analyst, Entry, Row, Study};
