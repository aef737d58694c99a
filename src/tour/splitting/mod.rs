//! Estimates the chance that a greedy walk finds a tour, when that chance is too small for plain
//! sampling.
//!
//! The method is multilevel splitting, or "go with the winners" (Aldous and Vazirani 1994), in the
//! form of a weighted particle system (Del Moral 2004). A population of walks moves in stages.
//! After each stage the hopeless walks are dropped, and systematic resampling refills the
//! population. A walk of weight `w` gets `e` copies on average. `e` grows with `w`, and with how
//! promising the walk looks. Each copy has the weight `w / e`, and breaks its ties with new random
//! numbers.
//!
//! Resampling keeps the expected weight of every walk. So the total weight of the walks that end as
//! tours is an unbiased estimate of the chance. The choice of promising walks and the lengths of
//! the stages change only the variance. Stored estimates depend on every detail of this file.

mod outlook;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use super::fast::{GreedyWalk, Processor, Walker};
use super::plain::setup::Setup;
use super::rules::chance::Chance;
use super::run::Run;
use crate::board::Square;
use crate::seed::{Seed, Stream};
use outlook::{Inspector, Outlook};

/// The most megabytes that a population fills.
pub const MAX_MEGABYTES: u64 = 768;

/// The three ways to share out the copies. Together they are a defensive mixture.
///
/// On a wide board, a walk fails because its unvisited region became ragged long before. So most
/// copies go to the walks whose region has kept the most edges. On a thin board the opposite holds,
/// because a successful walk leaves a sparse way back. The part with no tilt bounds the weights: no
/// copy weighs more than eight times the mean.
const MIXTURE: [MixturePart; 3] = [
    MixturePart {
        tilt: 1.0,
        share: 0.625,
    },
    MixturePart {
        tilt: 0.0,
        share: 0.125,
    },
    MixturePart {
        tilt: -1.0,
        share: 0.25,
    },
];

/// A `share` of the copies, given in proportion to each walk's weight times `exp(tilt * z)`.
/// Here `z` is the standard score of the edges among the walk's unvisited squares.
struct MixturePart {
    tilt: f64,
    share: f64,
}

/// Resampling adds noise of its own, so it waits until the share of live walks is below this.
const RESAMPLE_BELOW: f64 = 0.9;

/// What one population, or one batch of plain walks, showed.
///
/// Its fields and their order are part of the stored format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    /// An unbiased estimate of the chance. It may be 0.
    pub rate: f64,
    /// The moves of all its walks, each first square counting as one.
    pub moves: u64,
    /// The independent walks that were made, each to its end.
    pub plain_walks: u32,
    /// The number of plain walks that found a tour.
    pub plain_tours: u32,
}

/// The number of walks in a population.
///
/// The estimate of a small population is skewed, because all the walks that could succeed may die
/// out by chance. So a small board gets as many walks as it can cheaply have. A large board has
/// more stages, and so it needs many walks too.
pub fn population(setup: &Setup) -> usize {
    let area = setup.graph().board().area();
    let cheap = (500_000 / area).clamp(128, 4_096);
    let fitting = (MAX_MEGABYTES << 20) as usize / walk_bytes(setup);
    cheap.max(area / 800).min(fitting.max(2))
}

/// The megabytes that a population fills.
pub fn megabytes(setup: &Setup) -> u64 {
    (population(setup) * walk_bytes(setup)).div_ceil(1 << 20) as u64
}

fn walk_bytes(setup: &Setup) -> usize {
    let board = setup.graph().board();
    let border = setup.graph().piece().reach() as usize + 1;
    (board.rows() as usize + 4 * border) * (board.cols() as usize + border)
}

/// Follows one population to its end. `draw` gives each walk its start and its move order.
pub fn estimate(setup: &Setup, seed: Seed, draw: impl Fn(&mut Stream) -> Run) -> Estimate {
    let mut population = Population::new(setup, seed, &draw);
    Estimate {
        rate: population.split_to_the_end(),
        moves: population.moves,
        ..Estimate::default()
    }
}

struct Population<'a> {
    setup: &'a Setup,
    walker: Walker<'a>,
    inspector: Inspector,
    stream: Stream,
    /// The live walks come first. A dead walk is kept only so that a copy can reuse its memory.
    walks: Vec<GreedyWalk<'a>>,
    /// What is known of each live walk.
    particles: Vec<Particle>,
    moves: u64,
}

#[derive(Clone)]
struct Particle {
    start: Square,
    weight: f64,
    outlook: Outlook,
}

impl<'a> Population<'a> {
    fn new(setup: &'a Setup, seed: Seed, draw: &dyn Fn(&mut Stream) -> Run) -> Self {
        let walker = Walker::new(setup, Processor::chosen());
        let inspector = Inspector::new(walker.grid());
        let mut stream = seed.stream();
        let size = population(setup);
        let mut walks = Vec::new();
        let mut particles = Vec::new();
        for _ in 0..size {
            let run = draw(&mut stream);
            let mut walk = walker.start(&run);
            reseed(&mut walk, &mut stream);
            walks.push(walk);
            particles.push(Particle {
                start: run.start,
                weight: 1.0 / size as f64,
                outlook: inspector.unknown(),
            });
        }
        Self {
            setup,
            walker,
            inspector,
            stream,
            walks,
            particles,
            moves: size as u64,
        }
    }

    /// Runs all the stages, and returns the total weight of the walks that end as tours.
    fn split_to_the_end(&mut self) -> f64 {
        let squares = self.setup.graph().board().square_count() as u64;
        let side = squares.isqrt();
        let shortest = 4;
        // Inspecting a walk costs about as much as the longest stage.
        let longest = 24 * side;
        // We do not know yet how fast the walks fail. A long first stage could kill nearly all of
        // them.
        let mut length = (side / 2).max(shortest);
        let mut left = squares - 1;
        while left > (side / 2).max(shortest) && !self.particles.is_empty() {
            // Most walks fail near the end, so the stages shorten there.
            let stage = length.min(left.div_ceil(4));
            let before = self.particles.len();
            self.advance(stage);
            left -= stage;
            self.drop_hopeless();
            let live = self.particles.len();
            if 2 * live < before {
                length = (stage / 2).max(shortest);
            } else if 4 * live > 3 * before {
                length = (2 * length).min(longest);
            }
            if live > 0 && (live as f64) < RESAMPLE_BELOW * self.walks.len() as f64 {
                self.resample();
            }
        }
        self.advance(left);
        self.weight_of_tours()
    }

    fn advance(&mut self, moves: u64) {
        let live = &mut self.walks[..self.particles.len()];
        let calls = |walks: &[GreedyWalk]| walks.iter().map(GreedyWalk::calls).sum::<u64>();
        let before = calls(live);
        self.walker.advance(live, moves);
        self.moves += calls(live) - before;
    }

    fn weight_of_tours(&self) -> f64 {
        let graph = self.setup.graph();
        let mut weight = 0.0;
        for (particle, walk) in self.particles.iter().zip(&self.walks) {
            let end = self.walker.grid().square(walk.cell());
            if walk.calls() == graph.board().square_count() as u64
                && (!self.setup.is_closed() || graph.joins(end, particle.start))
            {
                weight += particle.weight;
            }
        }
        weight
    }

    fn drop_hopeless(&mut self) {
        let grid = self.walker.grid();
        for index in (0..self.particles.len()).rev() {
            let walk = &self.walks[index];
            let particle = &mut self.particles[index];
            let start = grid.cell(particle.start);
            let can_close = !self.setup.is_closed() || self.inspector.has_exit(walk.cells(), start);
            if !walk.is_stuck()
                && can_close
                && let Some(outlook) =
                    self.inspector
                        .outlook(walk.cells(), walk.cell(), &particle.outlook)
            {
                particle.outlook = outlook;
            } else {
                self.particles.swap_remove(index);
                self.walks.swap(index, self.particles.len());
            }
        }
    }

    /// Refills the population to its full size by systematic resampling. A walk with no copies
    /// gives its place to a copy of another walk.
    fn resample(&mut self) {
        let size = self.walks.len();
        let expected = expected_copies(&self.particles, size);
        let mut copies = vec![0; size];
        let mut position = self.stream.fraction();
        let mut given = 0;
        for (index, particle) in self.particles.iter_mut().enumerate() {
            position += expected[index];
            // Despite rounding, the copies must add up to exactly `size`.
            let is_last = index + 1 == expected.len();
            let reached = if is_last {
                size
            } else {
                size.min(position as usize)
            };
            copies[index] = reached - given;
            given = reached;
            particle.weight /= expected[index];
        }
        self.particles.resize(size, self.particles[0].clone());
        let vacant = (0..size).filter(|&index| copies[index] == 0);
        let parents = (0..size).flat_map(|index| (1..copies[index]).map(move |_| index));
        for (child, parent) in vacant.zip(parents) {
            let [copy, original] =
                (self.walks.get_disjoint_mut([child, parent])).expect("a parent is not vacant");
            copy.copy_from(original);
            reseed(copy, &mut self.stream);
            self.particles[child] = self.particles[parent].clone();
        }
    }
}

/// Gives `walk` new random numbers for all its later moves.
fn reseed(walk: &mut GreedyWalk, stream: &mut Stream) {
    walk.set_chance(Chance::new(Seed::new(stream.bits())));
}

/// The mean number of copies that each particle gets, if there are `size` copies in all.
fn expected_copies(particles: &[Particle], size: usize) -> Vec<f64> {
    let scores = standard_scores(particles);
    let mut copies = vec![0.0; particles.len()];
    for part in MIXTURE {
        let mut claims = Vec::with_capacity(particles.len());
        for (particle, score) in particles.iter().zip(&scores) {
            claims.push(particle.weight * libm::exp(part.tilt * score));
        }
        let total: f64 = claims.iter().sum();
        for (copies, claim) in copies.iter_mut().zip(claims) {
            *copies += part.share * size as f64 * claim / total;
        }
    }
    copies
}

/// How many standard deviations the edges of each particle lie above their mean.
///
/// The mean and the deviation are weighted. So they are those of plain walks, however the copies
/// were shared out.
fn standard_scores(particles: &[Particle]) -> Vec<f64> {
    /// This keeps `exp` of a score in range.
    const FARTHEST: f64 = 50.0;
    let edges = |particle: &Particle| particle.outlook.edges as f64;
    let mean = weighted_mean(particles, edges);
    let variance = weighted_mean(particles, |particle| {
        (edges(particle) - mean) * (edges(particle) - mean)
    });
    let deviation = variance.max(1.0).sqrt();
    let score = |particle| ((edges(particle) - mean) / deviation).clamp(-FARTHEST, FARTHEST);
    particles.iter().map(score).collect()
}

fn weighted_mean(particles: &[Particle], value: impl Fn(&Particle) -> f64) -> f64 {
    let total: f64 = particles.iter().map(|particle| particle.weight).sum();
    let terms = particles
        .iter()
        .map(|particle| particle.weight / total * value(particle));
    terms.sum()
}
