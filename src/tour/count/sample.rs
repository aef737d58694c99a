//! Draws exactly uniform random tours. A random number below the count selects a tour.

use num_bigint::BigUint;

use super::resources::{Resources, TooLarge};
use super::term::Reduced;
use super::trace::{BATCH_SQUARES, NumberedCycles};
use crate::board::{MoveGraph, Square};
use crate::seed::{Seed, Stream};
use crate::tour::Constraints;
use crate::tour::construct::graph::{Edge, squares_of_cycle};

/// Draws random tours, uniformly and independently.
pub struct Sampler {
    constraints: Constraints,
    first_square: Square,
    square_count: usize,
    /// `None` if the constraints give the whole tour.
    cycles: Option<Box<NumberedCycles>>,
}

impl Sampler {
    /// Counts the tours that meet `constraints` and keeps every layer. `None` if there is no tour.
    ///
    /// A closed tour without a start or an end begins on the board's first square.
    pub fn new(
        graph: &MoveGraph,
        constraints: &Constraints,
        resources: &Resources,
    ) -> Result<Option<Self>, TooLarge> {
        let cycles = match Reduced::of(graph, constraints)? {
            Reduced::Known(0) => return Ok(None),
            Reduced::Known(_) => None,
            Reduced::Cycles(graph) => Some(Box::new(NumberedCycles::new(&graph, resources)?)),
        };
        if let Some(cycles) = &cycles
            && cycles.count == BigUint::ZERO
        {
            return Ok(None);
        }
        Ok(Some(Self {
            constraints: constraints.clone(),
            first_square: graph.board().first_square(),
            square_count: graph.board().square_count(),
            cycles,
        }))
    }

    /// Draws `many` directed tours. A longer sample from the same `seed` begins with the same
    /// tours.
    pub fn draw(&self, many: u64, seed: Seed) -> impl Iterator<Item = Vec<Square>> {
        let batch_size = BATCH_SQUARES.div_ceil(self.square_count);
        (0..many).step_by(batch_size).flat_map(move |first| {
            let numbers = (first..many).take(batch_size);
            self.draw_batch(numbers.map(|number| seed.with(number).stream()).collect())
        })
    }

    /// Draws one tour from each of the `streams`.
    fn draw_batch(&self, mut streams: Vec<Stream>) -> Vec<Vec<Square>> {
        let Some(cycles) = &self.cycles else {
            let mut given = self.constraints.prefix.clone();
            given.resize(self.square_count, self.first_square);
            return vec![given; streams.len()];
        };
        let numbers = streams
            .iter_mut()
            .map(|stream| below(&cycles.count, stream));
        let mut tours = Vec::new();
        for (edges, stream) in cycles.edges(numbers.collect()).iter().zip(&mut streams) {
            tours.push(self.tour(&cycles.graph().squares, edges, stream.below(2)));
        }
        tours
    }

    /// Cuts the cycle of `edges` open where the constraints say, and puts the prefix before it.
    ///
    /// `direction` is 0 or 1, and matters only if the constraints allow both directions.
    fn tour(&self, squares: &[Square], edges: &[(usize, Edge)], direction: usize) -> Vec<Square> {
        let Constraints { prefix, end, .. } = &self.constraints;
        let cut = if self.constraints.is_any_cycle() {
            let named = self.constraints.head().or(*end);
            let named = named.unwrap_or(self.first_square);
            squares
                .iter()
                .take_while(|&&square| square != named)
                .count()
        } else {
            squares.len()
        };
        let ends = Vec::from_iter(edges.iter().map(|(vertex, edge)| [*vertex, edge.to]));
        let mut tour = squares_of_cycle(squares, &ends, cut, direction);
        let is_backwards = match self.constraints.head() {
            Some(head) => tour[0] != head,
            None => Some(tour[0]) == *end,
        };
        if is_backwards {
            tour.reverse();
        }
        [&prefix[..prefix.len().saturating_sub(1)], &tour].concat()
    }
}

/// An exactly uniform number in `0..bound`, by rejection.
pub fn below(bound: &BigUint, stream: &mut Stream) -> BigUint {
    let words = bound.bits().div_ceil(64);
    loop {
        let bits = (0..words).fold(BigUint::ZERO, |bits, _| (bits << 64) + stream.bits());
        let number = bits >> (64 * words - bound.bits());
        if number < *bound {
            return number;
        }
    }
}
