//! What the runs of a tour experiment show.
//!
//! There are two passes over the runs, both in plan order. The first makes the [`Summary`], at a few
//! nanoseconds a run. The second is needed only for a report, and makes the [`Study`]. Each topic of
//! the second pass has a module with a builder, to which the [`Analyst`] passes the runs.
//!
//! A board is *pooled* if every heuristic has made all its runs there. The ranking and the other
//! figures over several boards use only the pooled boards.

mod baseline;
mod blocks;
mod caveats;
mod curves;
mod dead_ends;
mod failures;
mod figures;
mod findings;
mod lengths;
mod mean_calls;
mod pairs;
mod published;
mod ranking;
mod starts;
mod summary;
mod sweeps;
mod tails;
mod tours;

pub use blocks::Blocks;
pub use caveats::Caveat;
pub use curves::Curves;
pub use dead_ends::DeadEnds;
pub use failures::Failures;
pub use figures::Figures;
pub use findings::{Basis, Claim, Exception, Observation, Start};
pub use lengths::Lengths;
pub use pairs::MAX_PAIRED_RUNS;
pub use published::{Measure, Placement, Yardstick};
pub use ranking::{Ratios, Standing};
pub use starts::{StartFigures, StartMap};
pub use summary::{Summariser, Summary, Tally};
pub use sweeps::OrderFigures;
pub use tails::{BestRestart, Tail, boards as survival_boards};
pub use tours::ShownTour;

use std::collections::BTreeMap;

use crate::kinds::tours::plan::{Calls, TourPlan};
use crate::lab::RunSlice;
use crate::stats::{Place, Ranking};

/// All that a report says about a tour experiment.
pub struct Study<'a> {
    /// The figures of each heuristic on each board.
    pub summary: &'a Summary<'a>,
    /// The results of each heuristic on all finished boards. It is empty until some board is finished.
    pub standings: Vec<Standing>,
    /// The ranking, and the figures behind the charts.
    pub details: Details,
}

impl Study<'_> {
    /// Whether chance could explain the lead of a heuristic over one of the next rank.
    pub fn may_lead_by_chance(&self, place: Place) -> bool {
        let standing = &self.standings[place.entrant];
        let below = self.details.ranking.next_below(place.rank);
        !below
            .iter()
            .all(|&next| standing.is_clearly_above(&self.standings[next]))
    }

    /// What stands out, the most important first.
    pub fn observations(&self) -> Vec<Observation> {
        findings::all(self)
    }
}

/// What the second pass finds, as plain data.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Details {
    /// The heuristics in order of merit, and each pair of them.
    pub ranking: Ranking,
    /// The boards that have too many runs to be compared.
    pub uncompared: Vec<usize>,
    /// Backtracking: the share of runs solved within a budget of calls.
    /// Greedy: the share of the failed walks that left at most a given number of squares unvisited.
    pub curves: Curves,
    /// Backtracking: the tail of the calls of each series, on one board or a few.
    pub tails: BTreeMap<usize, Tail>,
    /// Figures by start square, board by board, for a few of the boards.
    pub maps: Vec<StartMap>,
    /// Figures by move order, for each finished series in which the move order settles ties.
    pub orders: Vec<OrderFigures>,
    /// Each published number, beside ours.
    pub placements: Vec<Placement>,
    /// Greedy: the lengths of the failed walks of each finished series.
    pub lengths: BTreeMap<usize, Lengths>,
    /// Greedy: the finished board with the most failed walks.
    pub worst_board: Option<usize>,
    /// Greedy: where each heuristic's failed walks on that board end, and what they miss.
    pub dead_ends: Vec<DeadEnds>,
    /// For each board that the user wants pictured, a tour if some run found one.
    pub tours: Vec<Option<ShownTour>>,
}

/// Makes the second pass over the runs, and builds the [`Study`].
pub struct Analyst<'a> {
    summary: &'a Summary<'a>,
    standings: Vec<Standing>,
    ranking: Ranking,
    pairs: pairs::PairsBuilder<'a>,
    curves: curves::CurvesBuilder<'a>,
    starts: starts::StartMapsBuilder<'a>,
    sweeps: sweeps::SweepsBuilder<'a>,
    baseline: baseline::RatiosBuilder<'a>,
    mean_calls: mean_calls::MeanBoundsBuilder<'a>,
    lengths: lengths::LengthsBuilder<'a>,
    dead_ends: dead_ends::DeadEndsBuilder<'a>,
    tails: tails::TailsBuilder<'a>,
    tours: tours::TourFinder<'a>,
}

impl<'a> Analyst<'a> {
    /// Begins the second pass over the runs that made `summary`.
    pub fn new(summary: &'a Summary<'a>) -> Self {
        let standings = ranking::standings(summary);
        let ranking = ranking::rank(&standings);
        Self {
            pairs: pairs::PairsBuilder::new(summary, &ranking),
            curves: curves::CurvesBuilder::new(summary),
            starts: starts::StartMapsBuilder::new(summary),
            sweeps: sweeps::SweepsBuilder::new(summary),
            baseline: baseline::RatiosBuilder::new(summary),
            mean_calls: mean_calls::MeanBoundsBuilder::new(summary),
            lengths: lengths::LengthsBuilder::new(summary),
            dead_ends: dead_ends::DeadEndsBuilder::new(summary),
            tails: tails::TailsBuilder::new(summary),
            tours: tours::TourFinder::new(summary),
            summary,
            standings,
            ranking,
        }
    }

    /// Adds the next runs in plan order.
    pub fn add(&mut self, slice: &RunSlice<TourPlan>) {
        let figures = &self.summary.figures()[slice.series];
        let board = self.summary.sweep(slice.series).board;
        self.starts.add(slice);
        self.tails.add(slice);
        self.tours.add(slice);
        if figures.is_finished() && figures.calls == Calls::Counted {
            self.sweeps.add(slice);
            self.lengths.add(slice);
        }
        if !self.summary.is_pooled(board) {
            return;
        }
        self.pairs.add(slice);
        if figures.calls != Calls::Unknown {
            self.curves.add(slice);
            self.baseline.add(slice);
            self.mean_calls.add(slice);
            self.dead_ends.add(slice);
        }
    }

    /// What the runs show.
    pub fn finish(mut self) -> Study<'a> {
        let (orders, spreads) = self.sweeps.finish();
        self.baseline.finish(&mut self.standings);
        self.mean_calls.finish(&mut self.standings);
        let details = Details {
            uncompared: self.pairs.finish(&mut self.ranking),
            tours: self.tours.finish(&self.ranking),
            ranking: self.ranking,
            curves: self.curves.finish(),
            tails: self.tails.finish(),
            maps: self.starts.finish(),
            orders,
            placements: published::place(self.summary, &spreads),
            lengths: self.lengths.finish(),
            worst_board: dead_ends::worst_board(self.summary),
            dead_ends: self.dead_ends.finish(),
        };
        Study {
            summary: self.summary,
            standings: self.standings,
            details,
        }
    }
}

#[cfg(test)]
mod tests;
