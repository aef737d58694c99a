//! `verify --heuristic`: checks whether a heuristic could have given a route.

use crate::board::{Board, MoveGraph};
use crate::input::diagnostic::Diagnostic;
use crate::render::board::following::Comparison;
use crate::render::escape;
use crate::tour::check::{Flaw, Verdict};
use crate::tour::construct::Route;
use crate::tour::follow::{self, Backtracking};
use crate::tour::{DEFAULT_CUTOFF, Heuristic, Prune, Restart, Search, Setup};

/// The most calls that are counted. A search that prunes must make every call, so it gets the
/// lower limit [`DEFAULT_CUTOFF`].
const MOST_CALLS: u64 = 1_000_000_000_000;

/// Checks whether routes follow one heuristic.
pub struct HeuristicCheck<'a> {
    pub name: &'a str,
    pub heuristic: Heuristic,
    pub closed: bool,
}

/// What the check found for one route.
pub struct Answer {
    /// Whether a first descent of the heuristic can give the route.
    pub follows: bool,
    pub text: String,
}

impl HeuristicCheck<'_> {
    /// Checks the route of `verdict`. A route with a bad step gets no answer: that step must be
    /// mended first.
    pub fn answer(&self, verdict: &Verdict, board: &Board) -> Result<Option<Answer>, Diagnostic> {
        let Some(route) = legal_route(verdict, board) else {
            return Ok(None);
        };
        let comparison = Comparison {
            name: &escape::printable(self.name),
            heuristic: &self.heuristic,
            route: &route,
            goal: if self.closed { "closed tour" } else { "tour" },
            first_step: verdict.claim.visits[0].0.into(),
        };
        let following = follow::follow(&self.setup(&route, Search::Greedy)?, &route)?;
        let follows = following.departure.is_none();
        let mut lines = vec![comparison.first_descent(&following)];
        let is_explained = follows && following.ties.order().is_some();
        if !is_explained && !self.heuristic.has_own_orders() {
            lines.extend(self.backtracking(&comparison)?);
        }
        let text = lines.join("\n");
        Ok(Some(Answer { follows, text }))
    }

    /// A sentence on whether a backtracking search gives the route, if there is more to say.
    fn backtracking(&self, comparison: &Comparison) -> Result<Option<String>, Diagnostic> {
        let prunes = self.heuristic.prune() != Prune::NONE;
        let cutoff = if prunes { DEFAULT_CUTOFF } else { MOST_CALLS };
        let route = comparison.route;
        let setup = self.setup(route, Search::Backtrack { cutoff })?;
        let following = follow::follow(&setup, route)?;
        let Some(backtracking) = following.backtracking else {
            return Ok(None);
        };
        Ok(match backtracking {
            // The first descent has said all that there is to say.
            Backtracking::Gives { ties, .. }
                if following.departure.is_none() && ties.order().is_none() =>
            {
                None
            }
            Backtracking::Gives { ties, .. } => {
                Some(comparison.backtracking_gives(follow::calls(&setup, route, &ties)))
            }
            Backtracking::GivesAnother(passed) => {
                let mut text = comparison.backtracking_differs(passed);
                if route.is_closed() && !self.closed {
                    text += " If the search was for a closed tour, add --closed.";
                }
                Some(text)
            }
            Backtracking::Unknown(passed) => Some(comparison.backtracking_unknown(passed)),
        })
    }

    /// The setup for a search on the graph of `route`. A route comes from one attempt, so the
    /// search never restarts.
    fn setup(&self, route: &Route, search: Search) -> Result<Setup, Diagnostic> {
        let heuristic = self.heuristic.clone().with_restart(Restart::Never);
        let setup = Setup::new(route.graph().clone(), heuristic, search, 1)?;
        Ok(setup.with_closed(self.closed))
    }
}

/// The route of `verdict`, if it is a tour or if its only flaw is that it stops too soon.
fn legal_route(verdict: &Verdict, board: &Board) -> Option<Route> {
    match &verdict.tour {
        Ok(tour) => Some(tour.clone()),
        Err(Flaw::Unfinished(1.., _)) => {
            let graph = MoveGraph::new(board.clone(), verdict.claim.piece.clone());
            let squares = Vec::from_iter(verdict.claim.visits.iter().map(|visit| visit.1));
            Some(Route::through(&graph, &squares))
        }
        Err(_) => None,
    }
}
