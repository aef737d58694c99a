//! Finds the *live* patterns, which lie on some way from the first frontier to the last.
//!
//! A survey is a sweep without matchings. So it cannot tell one cycle from several cycles that
//! together cover the graph. But it is cheap, and it prunes most of the patterns that lead nowhere.
//! It also tells how much memory the count will take, before the count begins.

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

/// The fewest 64-bit words of patterns that one thread gets.
const MIN_WORDS: usize = 256;

/// A survey of frontiers that span fewer patterns than this takes a few seconds at most.
const QUICK_SPAN: f64 = 2e9;

/// The approximate memory of one step, with its vertex and its frontier.
const STEP_BYTES: f64 = 2_000.0;

/// The live patterns of one frontier.
#[derive(Default)]
pub struct Live {
    /// A bit for each pattern, which is set if the pattern is live.
    pub bits: Vec<u64>,
    /// The states of each row: one for each matching of the ends of each pattern.
    pub row_states: Vec<u64>,
    pub states: u64,
    pub patterns: u64,
}

/// Limits a count to the cycles that give `vertex` this `degree` on one frontier.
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
    survey_bytes: f64,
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
        let survey_bytes = all_spans / 6.0 + widest as f64 + STEP_BYTES * layout.steps.len() as f64;
        let mut least_bytes = survey_bytes;
        if all_spans >= QUICK_SPAN {
            least_bytes += 0.5 * order.peak / excess;
        }
        // Two layers hold 8 bytes a state, and pruning leaves a third or so of the guessed states.
        let guess = survey_bytes + 3.0 * order.peak;
        resources
            .check(least_bytes)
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
            survey_bytes,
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
        self.survey_bytes + self.demand.bytes_up_to(self.demand.most_pairs)
    }

    /// The memory that no restriction can save.
    pub fn fixed_bytes(&self) -> f64 {
        // The small tables are kept whether they are needed or not.
        let pairs = self.demand.most_pairs.min(Demand::PAIRS.start() - 1);
        self.survey_bytes + self.demand.bytes_up_to(pairs)
    }

    pub fn link(&self, step: usize) -> Link<'_> {
        let frontiers = &self.layout.frontiers;
        let after = &frontiers[step + 1];
        let step = &self.layout.steps[step];
        Link::new(&frontiers[step.from], step, after)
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
            // Move the marks into the bits of the earlier frontier, and clear them.
            let before = &mut self.live[self.layout.steps[step].from];
            let marks = self.marks.par_chunks_exact_mut(64);
            let words = before
                .bits
                .par_iter_mut()
                .zip(marks)
                .with_min_len(MIN_WORDS);
            words.for_each(|(word, marks)| {
                *word |= marks.iter_mut().rfold(0, |bits, mark| {
                    bits << 1 | u64::from(std::mem::take(mark.get_mut()))
                });
            });
        }
    }

    /// Marks each pattern before `step` that leads to a live pattern after it.
    fn mark_origins(&self, step: usize) {
        let link = self.link(step);
        let words = link.after.stride / 64;
        let rows = self.live[step + 1].bits.par_chunks(words).enumerate();
        rows.with_min_len(MIN_WORDS / words)
            .for_each(|(row, bits)| {
                for (place, &word) in bits.iter().enumerate() {
                    for bit in ones(word) {
                        for (_, origin) in link.origins(link.pattern(row, 64 * place + bit)) {
                            self.marks[origin].store(true, Relaxed);
                        }
                    }
                }
            });
    }

    /// Drops the live patterns that do not meet `restriction`.
    fn drop_others(&mut self, restriction: &Restriction) {
        let frontier = restriction.frontier;
        let degree = self.layout.frontiers[frontier].degree_of(restriction.vertex);
        let words = self.live[frontier].bits.par_iter_mut().enumerate();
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
            live.states = 0;
            for (states, most_pairs) in rows {
                live.row_states.push(states);
                live.states = live.states.saturating_add(states);
                demand.most_pairs = demand.most_pairs.max(most_pairs);
            }
            live.patterns = bits.iter().map(|word| u64::from(word.count_ones())).sum();
            live.bits = bits;
        }
        self.demand = demand;
    }
}

/// Drops the patterns of a row that have no live origin, and notes the tables that the others need.
///
/// Returns the number of states that remain, and the most pairs that a remaining pattern has.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn prune_row(
    link: &Link,
    before: &[u64],
    demand: &Demand,
    row: usize,
    bits: &mut [u64],
) -> (u64, usize) {
    let mut states = 0;
    let mut most_pairs = 0;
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
            most_pairs = most_pairs.max(pairs);
            if Demand::PAIRS.contains(&pairs) {
                for (choice, origin) in link.origins(pattern).filter(is_live) {
                    if let Some(change) = link.change(origin, choice, pattern, column) {
                        demand.note(change, pairs);
                    }
                }
            }
        }
    }
    (states, most_pairs)
}
