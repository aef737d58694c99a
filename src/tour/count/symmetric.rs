//! The symmetric tours of a board, one by one: listed, drawn at random, or just one of them.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::resources::{self, MEGABYTE, Resources, TooLarge};
use super::sample::below;
use super::term::{Fitting, obstacle};
use super::trace::{BATCH_SQUARES, NumberedCycles};
use crate::board::{MoveGraph, Square, SymmetryKind};
use crate::seed::Seed;
use crate::tour::Constraints;
use crate::tour::construct::symmetric::{self, Action, Group, Quotient};
use crate::tour::construct::{Failure, Obstacle, Route};

/// The memory for the count that finds one tour, or shows that there is none.
const MEGABYTES_TO_FIND_ONE: u64 = 200;

/// One tour, in each direction that meets the constraints.
type Directions = Vec<Vec<Square>>;

/// The tours that meet some constraints and have a kind of symmetry.
pub struct SymmetricTours<'a> {
    graph: &'a MoveGraph,
    is_closed: bool,
    by_action: Vec<ActionTours>,
}

/// The tours that one action fits, numbered from 0.
struct ActionTours {
    action: Action,
    tours: NumberedTours,
}

enum NumberedTours {
    Listed(Vec<Directions>),
    Cycles(Box<NumberedCycles>, Quotient),
}

impl<'a> SymmetricTours<'a> {
    /// Counts the tours and keeps every layer. Gives `None` if there is no such tour.
    ///
    /// A closed tour without a start or an end begins on the board's first square.
    pub fn new(
        graph: &'a MoveGraph,
        constraints: &Constraints,
        kind: SymmetryKind,
        resources: &Resources,
    ) -> Result<Option<Self>, TooLarge> {
        resources::check_size(graph.board())?;
        let mut by_action = Vec::new();
        let mut left = *resources;
        for action in actions(graph, kind) {
            let tours = match Fitting::new(graph, constraints, &action) {
                Fitting::Listed(tours) => NumberedTours::Listed(tours),
                Fitting::Cycles(quotient) => {
                    // Earlier actions keep their layers, so each action has less memory left.
                    let taken = resources.megabytes - left.megabytes;
                    let cycles = match NumberedCycles::new(&quotient.graph, &left) {
                        Err(TooLarge::Memory(need)) => return Err(TooLarge::Memory(need + taken)),
                        result => result?,
                    };
                    let used = (cycles.bytes() / MEGABYTE) as u64;
                    left.megabytes = left.megabytes.saturating_sub(used);
                    NumberedTours::Cycles(Box::new(cycles), quotient)
                }
            };
            if tours.count() > BigUint::ZERO {
                by_action.push(ActionTours { action, tours });
            }
        }
        Ok((!by_action.is_empty()).then_some(Self {
            graph,
            is_closed: constraints.closed,
            by_action,
        }))
    }

    /// Calls `visit` with each directed tour, until it breaks.
    pub fn list<B>(&self, mut visit: impl FnMut(&[Square]) -> ControlFlow<B>) -> ControlFlow<B> {
        for (index, fitted) in self.by_action.iter().enumerate() {
            let count = u64::try_from(fitted.tours.count()).unwrap_or(u64::MAX);
            for first in (0..count).step_by(self.batch_size()) {
                let numbers = (first..count).take(self.batch_size()).map(BigUint::from);
                for directions in self.tours(index, numbers.collect()) {
                    directions.iter().try_for_each(|tour| visit(tour))?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Draws `many` directed tours, uniformly and independently.
    ///
    /// A longer sample from the same `seed` begins with the same tours.
    pub fn draw(&self, many: u64, seed: Seed) -> impl Iterator<Item = Vec<Square>> {
        let endless = (0..).flat_map(move |batch| self.draw_batch(seed.with(batch)));
        (0..many).zip(endless).map(|(_, tour)| tour)
    }

    /// Draws a batch of tours. A draw is dropped if the tour also fits an earlier action.
    fn draw_batch(&self, seed: Seed) -> Vec<Vec<Square>> {
        let mut stream = seed.stream();
        let counts = Vec::from_iter(self.by_action.iter().map(|fitted| fitted.tours.count()));
        let total = counts.iter().sum();
        let mut numbers = vec![Vec::new(); counts.len()];
        for _ in 0..self.batch_size() {
            let mut number = below(&total, &mut stream);
            let mut index = 0;
            while number >= counts[index] {
                number -= &counts[index];
                index += 1;
            }
            numbers[index].push(number);
        }
        let mut tours = Vec::new();
        for (index, numbers) in numbers.into_iter().enumerate() {
            for directions in self.tours(index, numbers) {
                if !directions.is_empty() {
                    tours.push(stream.choose(&directions).clone());
                }
            }
        }
        stream.shuffle(&mut tours);
        tours
    }

    fn batch_size(&self) -> usize {
        BATCH_SQUARES.div_ceil(self.graph.board().square_count())
    }

    /// The tours that have these `numbers`, among the tours of action number `index`.
    ///
    /// A tour with two mirror symmetries fits two actions. So that it appears only once, its list
    /// of directions is empty under the later action.
    fn tours(&self, index: usize, numbers: Vec<BigUint>) -> Vec<Directions> {
        let mut tours = self.by_action[index].tours.get(numbers);
        for directions in &mut tours {
            let fits = |fitted: &ActionTours| {
                let board = self.graph.board();
                fitted.action.fits(board, &directions[0], self.is_closed)
            };
            if self.by_action[..index].iter().any(fits) {
                directions.clear();
            }
        }
        tours
    }
}

impl NumberedTours {
    fn count(&self) -> BigUint {
        match self {
            Self::Listed(tours) => tours.len().into(),
            Self::Cycles(cycles, _) => cycles.count.clone(),
        }
    }

    fn get(&self, numbers: Vec<BigUint>) -> Vec<Directions> {
        let mut found = Vec::new();
        match self {
            Self::Listed(tours) => {
                for number in numbers {
                    let index = usize::try_from(number).expect("it is below the count");
                    found.push(tours[index].clone());
                }
            }
            Self::Cycles(cycles, quotient) => {
                for edges in cycles.edges(numbers) {
                    found.push(quotient.tours(edges.iter().map(|(_, edge)| edge.label)));
                }
            }
        }
        found
    }
}

/// The actions of the smallest groups that have a symmetry of this `kind`.
fn actions(graph: &MoveGraph, kind: SymmetryKind) -> Vec<Action> {
    let mut groups = Group::of(graph.board()).subgroups();
    groups.retain(|group| group.has_kind(kind));
    let smallest = groups.last().map(Group::order);
    groups.retain(|group| Some(group.order()) == smallest);
    groups.iter().flat_map(Group::actions).collect()
}

/// Finds a tour that meets `constraints` and has this `kind` of symmetry, the same one every time.
///
/// It is found by a search of up to `cutoff` steps, or on a narrow board by a count.
pub fn symmetric_tour(
    graph: &MoveGraph,
    constraints: &Constraints,
    kind: SymmetryKind,
    cutoff: u64,
) -> Result<Route, Failure> {
    if let Some(obstacle) = obstacle(graph, constraints) {
        return Err(obstacle.into());
    }
    let resources = Resources::with_memory(MEGABYTES_TO_FIND_ONE);
    let tour = match SymmetricTours::new(graph, constraints, kind, &resources) {
        Ok(Some(tours)) => tours.draw(1, Seed::new(1)).next(),
        Ok(None) => return Err(Obstacle::Searched.into()),
        Err(TooLarge::Squares) => return Err(Failure::TooLarge),
        Err(_) => {
            let quotient = |action: &Action| Quotient::new(graph, constraints, action);
            let quotients = Vec::from_iter(actions(graph, kind).iter().filter_map(quotient));
            symmetric::search(&quotients, cutoff)
        }
    };
    Ok(Route::through(graph, &tour.ok_or(Failure::Cutoff)?))
}
