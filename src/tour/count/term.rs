//! Terms: numbers that can be found by counting the cycles of one graph.
//!
//! Every answer is made of terms. For example, the classes of 6x6 need a term for all tours, a
//! term for the tours that the half turn shifts, and so on for the other symmetries.

use std::fmt;
use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::list::list;
use super::parts::{self, Shares};
use super::resources::{self, Resources, TooLarge};
use crate::board::{MoveGraph, Square};
use crate::tour::Constraints;
use crate::tour::construct::graph::Graph;
use crate::tour::construct::symmetric::{Action, Quotient, TOO_FEW_SQUARES};
use crate::tour::construct::{self, Failure, Obstacle};

/// Some tours or paths of a board. If both directions are allowed, they count as one.
#[derive(Clone, Debug)]
pub struct Term<'a> {
    pub(super) graph: &'a MoveGraph,
    pub(super) constraints: &'a Constraints,
    pub(super) selection: Selection,
}

/// What a term counts.
#[derive(Clone, Debug, PartialEq)]
pub enum Selection {
    /// The paths of two squares or more, which go on from the prefix if there is one.
    Paths,
    Tours,
    /// The tours on which a group acts in this way.
    Symmetric(Action),
}

/// What is left to do for a term.
pub enum Reduced {
    /// Nothing: this is the count.
    Known(usize),
    /// The cycles of this graph have to be counted.
    Cycles(Graph),
}

impl Term<'_> {
    /// Counts the whole term.
    pub fn count(&self, resources: &Resources) -> Result<BigUint, TooLarge> {
        let mut whole = BigUint::ZERO;
        self.count_shares(Shares::WHOLE, resources, &mut |count| whole = count)?;
        Ok(whole)
    }

    /// Calls `finished` with the count of each wanted share.
    ///
    /// The counts of all shares add up to the whole, if each is made with the same memory limit.
    pub fn count_shares(
        &self,
        shares: Shares,
        resources: &Resources,
        finished: &mut dyn FnMut(BigUint),
    ) -> Result<(), TooLarge> {
        (resources.progress)(0.0);
        match self.reduce()? {
            Reduced::Cycles(graph) => parts::count(&graph, shares, resources, finished)?,
            Reduced::Known(count) => {
                for &share in shares.wanted {
                    let count_in_share = if share == 0 { count } else { 0 };
                    finished(count_in_share.into());
                }
            }
        }
        Ok(())
    }

    /// Finds the count at once if that is easy. Otherwise builds the graph for a sweep.
    pub(super) fn reduce(&self) -> Result<Reduced, TooLarge> {
        let Self {
            graph, constraints, ..
        } = self;
        resources::check_size(graph.board())?;
        Ok(match &self.selection {
            Selection::Paths => Reduced::Cycles(Graph::of_paths(graph, constraints)),
            Selection::Tours => Reduced::of(graph, constraints)?,
            Selection::Symmetric(action) => match Fitting::new(graph, constraints, action) {
                Fitting::Listed(tours) => Reduced::Known(tours.len()),
                Fitting::Cycles(quotient) => Reduced::Cycles(quotient.graph),
            },
        })
    }
}

/// What it counts, for example `tours shifted by the half turn`.
impl fmt::Display for Term<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.selection {
            Selection::Paths => write!(out, "paths"),
            Selection::Tours => write!(out, "tours"),
            Selection::Symmetric(action) => write!(out, "tours {action}"),
        }
    }
}

impl Reduced {
    /// All the tours that meet `constraints`.
    pub fn of(graph: &MoveGraph, constraints: &Constraints) -> Result<Self, TooLarge> {
        resources::check_size(graph.board())?;
        if obstacle(graph, constraints).is_some() {
            return Ok(Self::Known(0));
        }
        if is_given(graph, constraints) {
            return Ok(Self::Known(1));
        }
        Ok(Graph::of_tours(graph, constraints).map_or(Self::Known(0), Self::Cycles))
    }
}

/// The tours that meet some constraints, and that an action fits.
pub enum Fitting {
    /// Each tour, in the one or two directions that meet the constraints.
    Listed(Vec<Vec<Vec<Square>>>),
    Cycles(Quotient),
}

impl Fitting {
    pub fn new(graph: &MoveGraph, constraints: &Constraints, action: &Action) -> Self {
        let board = graph.board();
        let none = Self::Listed(Vec::new());
        if obstacle(graph, constraints).is_some() {
            return none;
        }
        if board.square_count() > TOO_FEW_SQUARES && !is_given(graph, constraints) {
            return Quotient::new(graph, constraints, action).map_or(none, Self::Cycles);
        }
        let mut tours = Vec::new();
        _ = list(graph, constraints, |tour| {
            if action.fits(board, tour, constraints.closed) {
                let directions = both_directions(tour, constraints);
                // The list has each tour in both directions. Keep the tour only once.
                if directions.iter().all(|other| tour <= other) {
                    tours.push(directions);
                }
            }
            ControlFlow::<()>::Continue(())
        });
        Self::Listed(tours)
    }
}

/// `tour`, and its reverse if that is another tour that meets the `constraints`.
fn both_directions(tour: &[Square], constraints: &Constraints) -> Vec<Vec<Square>> {
    let mut reverse = tour.to_vec();
    if !constraints.closed {
        reverse.reverse();
    } else if constraints.end.is_some() {
        reverse[..tour.len() - 1].reverse();
    } else {
        reverse[1..].reverse();
    }
    if constraints.has_free_direction() && reverse != tour {
        return vec![tour.to_vec(), reverse];
    }
    vec![tour.to_vec()]
}

/// Whether the prefix is a whole tour, or the board is one square.
fn is_given(graph: &MoveGraph, constraints: &Constraints) -> bool {
    constraints.prefix.len().max(1) == graph.board().square_count()
}

/// Why no tour meets `constraints`, if a short search can tell.
pub fn obstacle(graph: &MoveGraph, constraints: &Constraints) -> Option<Obstacle> {
    const CUTOFF: u64 = 300_000;
    match construct::complete(graph, constraints, CUTOFF) {
        Err(Failure::Impossible(obstacle)) => Some(obstacle),
        _ => None,
    }
}
