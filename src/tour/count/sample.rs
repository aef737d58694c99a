//! Exactly uniform random tours: a random number below the count names a tour.

use num_bigint::BigUint;

use super::resources::{Resources, TooLarge};
use super::term::Reduced;
use super::trace::{BATCH_SQUARES, NumberedCycles};
use crate::board::{MoveGraph, Square};
use crate::seed::{Seed, Stream};
use crate::tour::Constraints;
use crate::tour::construct::graph::Edge;

/// A source of tours, each of which is as likely as any other, whatever came before.
pub struct Sampler {
    constraints: Constraints,
    first_square: Square,
    square_count: usize,
    /// There are none if the constraints give the whole tour.
    cycles: Option<Box<NumberedCycles>>,
}

impl Sampler {
    /// Counts the tours that meet `constraints` and keeps every layer, unless there are none.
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
        if (cycles.as_ref()).is_some_and(|cycles| cycles.count == BigUint::ZERO) {
            return Ok(None);
        }
        Ok(Some(Self {
            constraints: constraints.clone(),
            first_square: graph.board().first_square(),
            square_count: graph.board().square_count(),
            cycles,
        }))
    }

    /// So `many` directed tours. More of them from the same `seed` begin with the same ones.
    pub fn draw(&self, many: u64, seed: Seed) -> impl Iterator<Item = Vec<Square>> {
        let batch = BATCH_SQUARES.div_ceil(self.square_count);
        let stream = move |number| seed.with(number).stream();
        let streams = move |first| (first..many).take(batch).map(stream).collect();
        ((0..many).step_by(batch)).flat_map(move |first| self.batch(streams(first)))
    }

    fn batch(&self, mut streams: Vec<Stream>) -> Vec<Vec<Square>> {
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
        let mut neighbours = vec![[0; 2]; edges.len()];
        for &(vertex, edge) in edges {
            for (from, to) in [(vertex, edge.to), (edge.to, vertex)] {
                neighbours[from] = [to, neighbours[from][0]];
            }
        }
        let Constraints { prefix, end, .. } = &self.constraints;
        let cut = if self.constraints.is_any_cycle() {
            let named = self.constraints.head().or(*end);
            let named = named.unwrap_or(self.first_square);
            squares.iter().take_while(|&&own| own != named).count()
        } else {
            squares.len()
        };
        let mut before = neighbours[cut][direction];
        let mut vertex = cut;
        let mut tour = Vec::new();
        for _ in edges {
            tour.extend(squares.get(vertex));
            let [a, b] = neighbours[vertex];
            (before, vertex) = (vertex, a ^ b ^ before);
        }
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
