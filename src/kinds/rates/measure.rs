//! The main loop of a rate experiment. Each row gets runs, round by round, until it needs no more.

use super::evidence::Evidence;
use super::method::Method;
use super::plan::RatePlan;
use super::runs::{Request, Round};
use super::stopping::{Decision, StoppingRule};
use crate::lab::{Error, Rounds, Shard};

/// The runs of one row so far, and the decision that follows from them.
pub struct RowState<'a> {
    pub evidence: Evidence<'a>,
    pub decision: Decision,
}

/// Goes on until `decide` has stopped every row, or until `rounds` has no more records.
pub fn measure<'a>(
    plan: &'a RatePlan,
    decide: StoppingRule,
    shard: Shard,
    rounds: &mut impl Rounds,
) -> Result<Vec<RowState<'a>>, Error> {
    let mut rows = Vec::new();
    for sweep in plan.walks.sweeps() {
        let evidence = Evidence::new(sweep);
        let decision = decide(plan, &evidence);
        rows.push(RowState { evidence, decision });
    }
    loop {
        let requests = next_requests(&rows);
        if requests.is_empty() {
            return Ok(rows);
        }
        let Some(records) = rounds.records(&Round::new(plan, &requests, shard))? else {
            return Ok(rows);
        };
        for (request, estimates) in requests.iter().zip(records) {
            let row = &mut rows[request.row];
            row.evidence.advance(request.method, estimates);
            row.decision = decide(plan, &row.evidence);
        }
    }
}

/// The runs that take each unfinished row to its next checkpoint.
fn next_requests(rows: &[RowState]) -> Vec<Request> {
    let mut requests = Vec::new();
    for (row, state) in rows.iter().enumerate() {
        if let Decision::Wants(method) = state.decision {
            let numbers = state.evidence.next_numbers(method);
            requests.push(Request {
                row,
                method,
                numbers,
            });
        }
    }
    requests
}

/// Every run that the rows have made, or need for their next checkpoint.
pub fn all_requests(rows: &[RowState]) -> Vec<Request> {
    let mut requests = Vec::new();
    for (row, state) in rows.iter().enumerate() {
        for method in Method::ALL {
            let next = state.evidence.next_numbers(method);
            let numbers = if state.decision == Decision::Wants(method) {
                0..next.end
            } else {
                0..next.start
            };
            requests.push(Request {
                row,
                method,
                numbers,
            });
        }
    }
    requests
}
