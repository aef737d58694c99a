//! Finds how fast a success rate falls as the board's area grows.

use serde::Serialize;

use super::measure::RowState;
use super::plan::RatePlan;
use super::stopping::Decision;
use crate::stats::Interval;

/// The fall of one heuristic's rate between two square boards. The second has at least twice the
/// area.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Decline {
    /// The heuristic's name.
    pub heuristic: String,
    /// The smaller board.
    pub from: String,
    /// The larger board.
    pub to: String,
    /// On average between the two boards, the rate halves each time this many squares are added.
    pub halving_squares: f64,
    /// The 95% interval of `halving_squares`.
    pub interval: Interval,
}

/// A precise rate on a square board.
struct LogRate {
    board: String,
    squares: f64,
    /// The rate's logarithm to base 2.
    log2: f64,
    /// Half the width of the interval of that logarithm.
    margin: f64,
}

/// The declines of each heuristic, smallest boards first.
///
/// They form a chain that ends at the heuristic's largest board. Each ends at a rate below one
/// half.
pub fn declines(plan: &RatePlan, rows: &[RowState]) -> Vec<Decline> {
    let protocol = plan.walks.protocol();
    let mut declines = Vec::new();
    if protocol.pieces.len() > 1 {
        return declines;
    }
    for (heuristic, named) in protocol.heuristics.iter().enumerate() {
        let mut rates = precise_rates(rows, heuristic);
        let Some(mut to) = rates.pop() else { continue };
        let mut found = Vec::new();
        for from in rates.into_iter().rev() {
            if 2.0 * from.squares <= to.squares && to.log2 < -1.0 {
                found.extend(decline_between(&named.name, &from, &to));
                to = from;
            }
        }
        declines.extend(found.into_iter().rev());
    }
    declines
}

/// The precise rates of one heuristic on square boards, smallest board first.
fn precise_rates(rows: &[RowState], heuristic: usize) -> Vec<LogRate> {
    let mut rates = Vec::new();
    for row in rows {
        let sweep = row.evidence.sweep;
        let board = sweep.board();
        let is_square = board.is_rectangle() && board.rows() == board.cols();
        if sweep.heuristic == heuristic
            && is_square
            && let Decision::Precise(measured) = row.decision
        {
            rates.push(LogRate {
                board: board.to_string(),
                squares: board.area() as f64,
                log2: libm::log2(measured.rate),
                margin: libm::log2(measured.interval.high / measured.interval.low) / 2.0,
            });
        }
    }
    rates.sort_by(|a, b| a.squares.total_cmp(&b.squares));
    rates
}

/// The decline between two rates, unless chance could explain it.
fn decline_between(heuristic: &str, from: &LogRate, to: &LogRate) -> Option<Decline> {
    let fall = from.log2 - to.log2;
    let margin = libm::hypot(from.margin, to.margin);
    let added = to.squares - from.squares;
    let is_beyond_chance = fall > margin;
    is_beyond_chance.then(|| Decline {
        heuristic: heuristic.to_owned(),
        from: from.board.clone(),
        to: to.board.clone(),
        halving_squares: added / fall,
        interval: Interval {
            low: added / (fall + margin),
            high: added / (fall - margin),
        },
    })
}
