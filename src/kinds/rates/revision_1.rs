//! The stopping rule of revision 1. `report` needs it to find the runs in a folder of that
//! revision.
//!
//! Revision 1 always used splitting, with smaller populations on small boards. If a population
//! found no tour, as many plain walks were made as the population had walks.

use super::evidence::Evidence;
use super::method::{MOST_RUNS, Method};
use super::plan::RatePlan;
use super::stopping::Decision;
use crate::stats::Rate;
use crate::tour::splitting;

/// What the reader of such a folder must know.
pub const WARNING: &str = "An earlier version of knightlab made these estimates. On thin boards \
    they can be several times too low, even where they are called precise. Run the experiment \
    again to replace them.";

/// A rate has an interval only if at least this many populations found a tour.
const LEAST_SUCCESSFUL: usize = 15;

pub fn decide(plan: &RatePlan, evidence: &Evidence) -> Decision {
    let sweep = evidence.sweep;
    if sweep.has_no_tour() {
        return Decision::Impossible;
    }
    let largest_size = (sweep.board().area() / 1_250).max(128);
    let size = splitting::population(sweep.setup()).min(largest_size);
    let runs = &evidence.splitting;
    let successful = runs
        .estimates
        .iter()
        .filter(|estimate| estimate.rate > 0.0)
        .count();
    let measured = runs
        .mean_of_populations(size)
        .filter(|_| successful >= LEAST_SUCCESSFUL);
    if let Some(measured) = measured
        && measured.half_width() <= plan.precision * measured.rate
    {
        return Decision::Precise(measured);
    }

    let numbers = evidence.next_numbers(Method::Splitting);
    let next_moves =
        (numbers.end - numbers.start) * (2 * size * sweep.board().square_count()) as u64;
    if numbers.end <= MOST_RUNS && runs.moves() + next_moves as f64 <= plan.move_limit(sweep) as f64
    {
        return Decision::Wants(Method::Splitting);
    }
    Decision::Limit(match measured {
        Some(measured) => Some(measured.interval),
        None => runs.share_of_tours().and_then(Rate::interval),
    })
}
