//! The record that is stored for one search of one game.

use serde::{Deserialize, Serialize};

use crate::game::Search;
use crate::game::search::{Counters, Limit, Limits, Outcome};

/// The result of a run. The fields and their order are part of the stored format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// How the search ended.
    pub outcome: Outcome,
    /// The turns that the routes take, if the search found routes.
    pub turns: Option<u32>,
    /// The game cannot be won in fewer turns than this.
    ///
    /// A* proves nothing with a user's heuristic. For such a run this is the optimum if
    /// [`crate::game::Game::check`] proves it, and otherwise 0.
    pub lower_bound: u32,
    /// The value of A*'s heuristic at the start.
    pub estimate: Option<u32>,
    /// The work done.
    pub counters: Counters,
    /// The limits that the search ran under.
    pub limits: Limits,
    /// The time taken. Nothing else in a record depends on the machine.
    pub microseconds: u64,
}

impl Record {
    /// The turns of the routes, if they are proved to be the shortest.
    pub fn optimum(self) -> Option<u32> {
        self.turns.filter(|&turns| turns == self.lower_bound)
    }

    /// The fewest turns that win the game, if this run of `search` proves that number.
    pub fn fewest_turns(self, search: &Search) -> Option<u32> {
        if search.has_formula() && self.lower_bound > 0 {
            return Some(self.lower_bound);
        }
        self.optimum()
    }

    /// Whether the run would go exactly the same way under other `limits`.
    ///
    /// A limit can only stop a search, so a limit that the search does not reach makes no
    /// difference.
    pub(super) fn holds_under(self, limits: Limits) -> bool {
        let old = self.limits;
        let nodes_suffice = self.counters.expanded < old.cutoff.min(limits.cutoff);
        let memory_suffices =
            self.outcome != Outcome::Cutoff(Limit::Memory) && old.megabytes < limits.megabytes;
        (old.cutoff == limits.cutoff || nodes_suffice)
            && (old.megabytes == limits.megabytes || memory_suffices)
    }

    /// Whether both records can come from the same search of the same game, under any limits.
    pub(super) fn agrees_with(mut self, other: Self) -> bool {
        if self.holds_under(other.limits) || other.holds_under(self.limits) {
            // The two runs went the same way, so only these fields may differ.
            self.limits = other.limits;
            self.microseconds = other.microseconds;
            return self == other;
        }
        self.estimate == other.estimate
            && self.respects_bound_of(other)
            && other.respects_bound_of(self)
    }

    fn respects_bound_of(self, other: Self) -> bool {
        self.turns.is_none_or(|turns| turns >= other.lower_bound)
    }
}
