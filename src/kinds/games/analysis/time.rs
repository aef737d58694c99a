//! The time of a run: as it was measured, or estimated from its counts.
//!
//! The estimates are the same on every machine. Their constants, in nanoseconds, are fitted to the
//! shipped experiments and the starter, on one core of an AMD EPYC (Zen 3). docs/game.md says how
//! close they come.

use crate::game::{Aggregate, Motion, Search, Term};
use crate::kinds::games::plan::{Clock, GameSettings, Record};

/// The nanoseconds that a search takes for each node of each kind.
#[derive(Clone, Copy, Default)]
pub struct Pace {
    expanded: f64,
    generated: f64,
    stored: f64,
}

impl Pace {
    pub fn of(search: &Search, lineup: &GameSettings) -> Self {
        let heuristic = match search {
            Search::Default => {
                return Self {
                    expanded: 1000.0,
                    ..Self::default()
                };
            }
            Search::Bfs | Search::Dfs => {
                return Self {
                    expanded: 0.0,
                    generated: 4.0,
                    stored: 15.0,
                };
            }
            Search::AStar(heuristic) => heuristic,
        };
        let pawns = lineup.pawns as f64;
        let knights = lineup.knights as f64;
        let pass = 5.0 + pawns * knights;
        let mut pace = Self {
            expanded: 20.0,
            generated: 5.0,
            stored: 20.0,
        };
        for term in heuristic.terms() {
            pace.stored += match term {
                Term::Pawns => 3.0,
                Term::SpanningTree if lineup.motion == Motion::Flee => 60.0 + 3.0 * pass,
                Term::SpanningTree | Term::Over(Aggregate::Tree, _) => 10.0 + pass,
                Term::Farthest | Term::Over(..) => pass,
                Term::PricedPath => 100.0 * pawns * pawns / (knights * knights * knights),
            };
        }
        pace
    }

    pub fn seconds(self, record: Record, clock: Clock) -> f64 {
        /// What it takes to set a search up.
        const START: f64 = 30_000.0;
        let counters = record.counters;
        let nanoseconds = match clock {
            Clock::Measured => record.microseconds as f64 * 1e3,
            Clock::Estimated => {
                START
                    + self.expanded * counters.expanded as f64
                    + self.generated * counters.generated as f64
                    + self.stored * counters.stored as f64
            }
        };
        nanoseconds / 1e9
    }
}
