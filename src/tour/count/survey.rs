//! The patterns that lie on some way from the first frontier to the last.
//!
//! This is the sweep without its matchings: it finds what is part of a cover by cycles, of which a
//! tour is one. It is cheap, prunes most of what leads nowhere, and tells how much memory the
//! count will take before it begins.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

use super::frontier::Frontier;
use super::layout::Layout;
use super::link::Link;
use super::matchings::{self, Demand};
use super::order;
use super::resources::{Resources, TooLarge};
use crate::board::Board;
use crate::tour::bits::ones;
use crate::tour::construct::graph::Graph;

/// A thread is handed no fewer words of patterns than this.
const MIN_WORDS: usize = 256;

/// A survey of frontiers that span fewer patterns than this takes a few seconds at most.
const QUICK_SPAN: f64 = 2e9;

/// About what a step takes, with its vertex and its frontier.
const STEP_BYTES: f64 = 2_000.0;

/// The live patterns of one frontier.
#[derive(Default)]
pub struct Live {
    pub bits: Vec<u64>,
    /// The states of each row: one for each matching of the ends of each pattern.
    pub row_states: Vec<u64>,
    pub states: u64,
    pub patterns: u64,
}

/// Keeps a count to the cycles that give `vertex` this `degree` on one frontier.
#[derive(Clone, Copy)]
pub struct Restriction {
    pub frontier: usize,
    pub vertex: usize,
    pub degree: u8,
}

/// A sweep, laid out and measured.
pub struct Survey {
    /// The graph, numbered in the order of the sweep.
    pub graph: Graph,
    pub layout: Layout,
    pub live: Vec<Live>,
    pub demand: Demand,
    /// A mark for each pattern of a frontier, which threads can set. Between steps all are clear.
    marks: Vec<AtomicBool>,
    /// The memory that the survey itself takes.
    own_bytes: f64,
}

impl Survey {
    /// Surveys `graph`, and the `shorter` boards within it.
    ///
    /// Refuses at once a large count whose states seem to need over `excess` times the memory.
    pub fn new(
        graph: &Graph,
        shorter: &[&Board],
        resources: &Resources,
        excess: f64,
    ) -> Result<Self, TooLarge> {
        let order = order::choose(graph).ok_or(TooLarge::Hopeless)?;
        let graph = graph.renumbered(&order.vertices);
        let layout = Layout::new(&graph, shorter);
        let spans = Vec::from_iter(layout.frontiers.iter().map(Frontier::span));
        let all_spans: f64 = spans.iter().map(|&span| span as f64).sum();
        let widest = spans.iter().copied().max().unwrap_or(0);
        // A bit for each pattern and a little for its row, and one frontier's marks.
        let own_bytes = all_spans / 6.0 + widest as f64 + STEP_BYTES * layout.steps.len() as f64;
        let mut least = own_bytes;
        if all_spans >= QUICK_SPAN {
            least += 0.5 * order.peak / excess;
        }
        // Two layers hold 8 bytes a state, and pruning leaves a third or so of the guessed states.
        let guess = own_bytes + 3.0 * order.peak;
        resources
            .check(least)
            .map_err(|_| TooLarge::needing(guess))?;
        let no_patterns = |span: &usize| Live {
            bits: vec![0; span / 64],
            ..Live::default()
        };
        let mut survey = Self {
            graph,
            layout,
            live: spans.iter().map(no_patterns).collect(),
            demand: Demand::new(),
            marks: Vec::from_iter((0..widest).map(|_| AtomicBool::new(false))),
            own_bytes,
        };
        survey.restrict(&[]);
        Ok(survey)
    }

    /// Surveys afresh the cycles that meet all the `restrictions`.
    pub fn restrict(&mut self, restrictions: &[Restriction]) {
        self.mark_backwards(restrictions);
        self.prune_forwards();
    }

    /// The memory that the survey and the tables of matchings take.
    pub fn bytes(&self) -> f64 {
        self.own_bytes + self.demand.bytes()
    }

    /// The memory that no restriction can save.
    pub fn fixed_bytes(&self) -> f64 {
        self.own_bytes + self.demand.fixed_bytes()
    }

    pub fn link(&self, step: usize) -> Link<'_> {
        let Layout {
            steps, frontiers, ..
        } = &self.layout;
        let before = &frontiers[steps[step].from];
        Link::new(before, &steps[step], &frontiers[step + 1])
    }

    /// Finds the patterns from which a last frontier can be reached.
    fn mark_backwards(&mut self, restrictions: &[Restriction]) {
        for live in &mut self.live {
            live.bits.fill(0);
        }
        for &last in &self.layout.finals {
            self.live[last].bits[0] = 1 << self.layout.frontiers[last].final_pattern();
        }
        for step in (0..self.layout.steps.len()).rev() {
            for restriction in restrictions {
                if restriction.frontier == step + 1 {
                    self.drop_others(restriction);
                }
            }
            self.mark_origins(step);
            let take = |word: u64, mark: &mut AtomicBool| {
                word << 1 | u64::from(std::mem::take(mark.get_mut()))
            };
            let before = &mut self.live[self.layout.steps[step].from];
            let marks = self.marks.par_chunks_exact_mut(64);
            let words = before.bits.par_iter_mut().zip(marks);
            words
                .with_min_len(MIN_WORDS)
                .for_each(|(word, marks)| *word |= marks.iter_mut().rfold(0, take));
        }
    }

    /// Marks each pattern before `step` that leads to a live pattern after it.
    fn mark_origins(&self, step: usize) {
        let link = self.link(step);
        let words = link.after.stride / 64;
        let rows = self.live[step + 1].bits.par_chunks(words).enumerate();
        rows.with_min_len(MIN_WORDS / words)
            .for_each(|(row, bits)| {
                for column in columns(bits) {
                    for (_, origin) in link.origins(link.pattern(row, column)) {
                        self.marks[origin].store(true, Relaxed);
                    }
                }
            });
    }

    /// Drops the live patterns that do not meet `restriction`.
    fn drop_others(&mut self, restriction: &Restriction) {
        let at = restriction.frontier;
        let degree = self.layout.frontiers[at].degree_of(restriction.vertex);
        let words = self.live[at].bits.par_iter_mut().enumerate();
        words.with_min_len(MIN_WORDS).for_each(|(place, word)| {
            for bit in ones(*word) {
                if degree(64 * place + bit) != restriction.degree {
                    *word ^= 1 << bit;
                }
            }
        });
    }

    /// Keeps the patterns that can be reached from the first, and counts their states.
    fn prune_forwards(&mut self) {
        let first = &mut self.live[0];
        first.bits[0] &= 1;
        first.states = first.bits[0];
        first.patterns = first.bits[0];
        let mut demand = Demand::new();
        for step in 0..self.layout.steps.len() {
            let mut bits = std::mem::take(&mut self.live[step + 1].bits);
            let before = &self.live[self.layout.steps[step].from].bits;
            let link = self.link(step);
            let words = link.after.stride / 64;
            let rows = bits.par_chunks_mut(words).with_min_len(MIN_WORDS / words);
            let prune = |(row, bits)| prune_row(&link, before, &demand, row, bits);
            let rows: Vec<(u64, usize)> = rows.enumerate().map(prune).collect();
            let live = &mut self.live[step + 1];
            live.row_states.clear();
            live.row_states.extend(rows.iter().map(|row| row.0));
            live.states = rows.iter().map(|row| row.0).fold(0, u64::saturating_add);
            live.patterns = bits.iter().map(|word| u64::from(word.count_ones())).sum();
            live.bits = bits;
            demand.most_pairs = rows
                .iter()
                .map(|row| row.1)
                .fold(demand.most_pairs, usize::max);
        }
        self.demand = demand;
    }
}

/// Drops the patterns of a row that have no live origin. Returns the states of the others, and the
/// most pairs that one has.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn prune_row(
    link: &Link,
    before: &[u64],
    demand: &Demand,
    row: usize,
    bits: &mut [u64],
) -> (u64, usize) {
    let (mut states, mut most) = (0, 0);
    for (place, word) in bits.iter_mut().enumerate() {
        for bit in ones(*word) {
            let column = 64 * place + bit;
            let pattern = link.pattern(row, column);
            let is_live =
                |&(_, origin): &(usize, usize)| before[origin / 64] >> (origin % 64) & 1 == 1;
            if !link.origins(pattern).any(|origin| is_live(&origin)) {
                *word ^= 1 << bit;
                continue;
            }
            let pairs = pattern.pairs();
            states += matchings::count(pairs);
            most = most.max(pairs);
            if Demand::PAIRS.contains(&pairs) {
                for (choice, origin) in link.origins(pattern).filter(is_live) {
                    if let Some(change) = link.change(origin, choice, pattern, column) {
                        demand.note(change, pairs);
                    }
                }
            }
        }
    }
    (states, most)
}

/// The columns of the live patterns of a row.
#[inline(always)]
fn columns(bits: &[u64]) -> impl Iterator<Item = usize> {
    let words = bits.iter().enumerate();
    words.flat_map(|(place, &word)| ones(word).map(move |bit| 64 * place + bit))
}
