//! The symmetric tours of a board, one by one: listed, drawn at random, or just one of them.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::resources::{self, Resources, TooLarge};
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
    sources: Vec<Source>,
}

/// The tours that one action fits, numbered from 0.
struct Source {
    action: Action,
    tours: NumberedTours,
}

enum NumberedTours {
    Listed(Vec<Directions>),
    Cycles(Box<NumberedCycles>, Quotient),
}

impl<'a> SymmetricTours<'a> {
    /// Counts them and keeps every layer, unless there are none.
    ///
    /// A closed tour without a start or an end begins on the board's first square.
    pub fn new(
        graph: &'a MoveGraph,
        constraints: &Constraints,
        kind: SymmetryKind,
        resources: &Resources,
    ) -> Result<Option<Self>, TooLarge> {
        resources::check_size(graph.board())?;
        let mut sources = Vec::new();
        let mut left = *resources;
        for action in actions(graph, kind) {
            let tours = match Fitting::new(graph, constraints, &action) {
                Fitting::Listed(tours) => NumberedTours::Listed(tours),
                Fitting::Cycles(quotient) => {
                    let taken = resources.megabytes - left.megabytes;
                    let cycles = NumberedCycles::new(&quotient.graph, &left);
                    let cycles = cycles.map_err(|refusal| refusal.beside(taken))?;
                    left = left.less(cycles.bytes());
                    NumberedTours::Cycles(Box::new(cycles), quotient)
                }
            };
            if tours.count() > BigUint::ZERO {
                sources.push(Source { action, tours });
            }
        }
        Ok((!sources.is_empty()).then_some(Self {
            graph,
            is_closed: constraints.closed,
            sources,
        }))
    }

    /// Hands `visit` each directed tour, until it breaks.
    pub fn list<B>(&self, mut visit: impl FnMut(&[Square]) -> ControlFlow<B>) -> ControlFlow<B> {
        for (place, source) in self.sources.iter().enumerate() {
            let count = u64::try_from(source.tours.count()).unwrap_or(u64::MAX);
            for first in (0..count).step_by(self.batch_size()) {
                let numbers = (first..count).take(self.batch_size()).map(BigUint::from);
                for directions in self.tours(place, numbers.collect()) {
                    directions.iter().try_for_each(|tour| visit(tour))?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// So `many` directed tours, each of which is as likely as any other, whatever came before.
    ///
    /// More of them from the same `seed` begin with the same ones.
    pub fn draw(&self, many: u64, seed: Seed) -> impl Iterator<Item = Vec<Square>> {
        let endless = (0..).flat_map(move |batch| self.draw_batch(seed.with(batch)));
        (0..many).zip(endless).map(|(_, tour)| tour)
    }

    fn draw_batch(&self, seed: Seed) -> Vec<Vec<Square>> {
        let mut stream = seed.stream();
        let counts = Vec::from_iter(self.sources.iter().map(|source| source.tours.count()));
        let total = counts.iter().sum();
        let mut numbers = vec![Vec::new(); counts.len()];
        for _ in 0..self.batch_size() {
            let mut number = below(&total, &mut stream);
            let mut place = 0;
            while number >= counts[place] {
                number -= &counts[place];
                place += 1;
            }
            numbers[place].push(number);
        }
        let mut tours = Vec::new();
        for (place, numbers) in numbers.into_iter().enumerate() {
            for directions in self.tours(place, numbers) {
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

    /// The tours of the source at `place` that have these `numbers`.
    ///
    /// A tour with two mirrors is in two sources. In the later one it is given no direction.
    fn tours(&self, place: usize, numbers: Vec<BigUint>) -> Vec<Directions> {
        let mut tours = self.sources[place].tours.get(numbers);
        for directions in &mut tours {
            let fits = |source: &Source| {
                let board = self.graph.board();
                source.action.fits(board, &directions[0], self.is_closed)
            };
            if self.sources[..place].iter().any(fits) {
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
                    let place = usize::try_from(number).expect("it is below the count");
                    found.push(tours[place].clone());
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
