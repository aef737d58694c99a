//! Compares every two heuristics run against run, on the same boards, move orders and starts.
//!
//! Two sets of verdicts are kept. The first counts every start and trial, as if symmetry had
//! skipped no run. The second is for the sign test, which needs independent pairs. So it takes only
//! one start from each orbit in each trial, chosen at random.

use foldhash::HashMap;

use super::Summary;
use crate::board::{MoveOrder, Square, Symmetry};
use crate::kinds::tours::plan::{Calls, Reduction, Starts, Sweep, TourPlan};
use crate::lab::RunSlice;
use crate::seed::{Seed, Stream};
use crate::stats::{Ranking, Score, Verdicts};
use crate::tour::Outcome;

/// The most runs on one board that are compared. Each takes eight bytes until the board is done.
pub const MAX_PAIRED_RUNS: u64 = 25_000_000;

/// Counts the verdicts of each pair of heuristics, one board at a time.
pub struct PairsBuilder<'a> {
    summary: &'a Summary<'a>,
    /// By the indices of the better ranked heuristic and of the other.
    counts: HashMap<(usize, usize), Counts>,
    /// The boards that have too many runs to be compared.
    uncompared: Vec<usize>,
    /// The runs so far on the current board, heuristic by heuristic.
    sides: Vec<Side<'a>>,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    /// Over every start and trial.
    all: Verdicts,
    /// Over the independent pairs.
    sample: Verdicts,
}

impl Counts {
    fn reversed(self) -> Self {
        Self {
            all: self.all.reversed(),
            sample: self.sample.reversed(),
        }
    }
}

impl<'a> PairsBuilder<'a> {
    pub fn new(summary: &'a Summary<'a>, ranking: &Ranking) -> Self {
        let counts: HashMap<_, _> = ranking
            .all_pairs()
            .into_iter()
            .map(|pair| (pair, Counts::default()))
            .collect();
        let mut uncompared = Vec::new();
        for board in summary.pooled_boards() {
            let runs: u64 = summary.on_board(board).map(|figures| figures.made).sum();
            if !counts.is_empty() && runs > MAX_PAIRED_RUNS {
                uncompared.push(board);
            }
        }
        Self {
            summary,
            counts,
            uncompared,
            sides: Vec::new(),
        }
    }

    pub fn add(&mut self, slice: &RunSlice<TourPlan>) {
        let sweep = self.summary.sweep(slice.series);
        if self.counts.is_empty() || self.uncompared.contains(&sweep.board) {
            return;
        }
        if self.sides.len() == sweep.heuristic {
            self.sides.push(Side::new(sweep));
        }
        let side = &mut self.sides[sweep.heuristic];
        let protocol = self.summary.protocol();
        let lacks_calls =
            protocol.backtracks() && protocol.calls(sweep.heuristic) == Calls::Unknown;
        side.add(slice, lacks_calls);
        let is_whole = side.scores.len() as u64 == sweep.run_count();
        if is_whole && self.sides.len() == protocol.heuristics.len() {
            self.compare_board(sweep);
        }
    }

    fn compare_board(&mut self, sweep: &Sweep) {
        let protocol = self.summary.protocol();
        let sides = std::mem::take(&mut self.sides);
        let board = protocol.boards[sweep.board].identity();
        let seed = Seed::new(protocol.seed)
            .with_text("pairs")
            .with_text(&board);
        for (&(first, second), counts) in &mut self.counts {
            let first = &sides[first];
            let second = &sides[second];
            let random = &mut seed.stream();
            if protocol.starts == Starts::Random {
                compare_drawn(first, second, counts, random);
            } else if first.is_laid_out_like(second) {
                compare_aligned(first, second, counts);
            } else if first.coarseness() >= second.coarseness() {
                compare_orbits(first, second, counts, random);
            } else {
                let mut reversed = counts.reversed();
                compare_orbits(second, first, &mut reversed, random);
                *counts = reversed.reversed();
            }
        }
    }

    /// Gives `ranking` its pairs, and returns the boards that had too many runs to be compared.
    pub fn finish(self, ranking: &mut Ranking) -> Vec<usize> {
        let plan = self.summary.plan();
        ranking.compare(|first, second| {
            let counts = self.counts[&(first, second)];
            let has_chance = plan.has_chance(first) || plan.has_chance(second);
            (counts.all, has_chance.then_some(counts.sample))
        });
        self.uncompared
    }
}

/// One side of a comparison: the runs of one heuristic on one board.
///
/// A *slot* is one move order with one start. `scores` holds all the trials of each slot in turn.
struct Side<'a> {
    sweep: &'a Sweep,
    scores: Vec<Score>,
    /// The starts of each move order, with their weights.
    starts: Vec<(Square, u32)>,
}

impl<'a> Side<'a> {
    fn new(sweep: &'a Sweep) -> Self {
        Self {
            sweep,
            scores: Vec::with_capacity(sweep.run_count() as usize),
            starts: Vec::new(),
        }
    }

    /// `lacks_calls` is true if calls would decide a comparison, but are not known.
    fn add(&mut self, slice: &RunSlice<TourPlan>, lacks_calls: bool) {
        for (planned, record) in slice.finished() {
            if planned.run.trial == 1 && self.starts.len() < self.sweep.start_count() {
                self.starts.push((planned.run.start, planned.weight));
            }
            self.scores.push(match record.outcome {
                Outcome::Solved if lacks_calls => Score::SOLVED_AT_UNKNOWN_COST,
                Outcome::Solved => Score::solved(record.calls),
                _ => Score::FAILED,
            });
        }
    }

    fn trials(&self) -> usize {
        self.sweep.trials() as usize
    }

    /// A run that involves no chance is made once, and stands for every trial.
    fn score(&self, slot: usize, trial: usize) -> Score {
        self.scores[slot * self.trials() + trial.min(self.trials() - 1)]
    }

    fn is_laid_out_like(&self, other: &Self) -> bool {
        self.symmetries() == other.symmetries()
            && self.sweep.orders().len() == other.sweep.orders().len()
    }

    /// Of two sides, the coarser is the one that more symmetries have reduced.
    fn coarseness(&self) -> (usize, usize) {
        (self.symmetries().len(), self.sweep.orders().len())
    }

    fn symmetries(&self) -> &'a [Symmetry] {
        self.sweep.reduction().symmetries()
    }

    /// The move order that goes with `order` when its start is moved by `symmetry`.
    fn image(&self, order: MoveOrder, symmetry: Symmetry) -> MoveOrder {
        match self.sweep.reduction() {
            Reduction::OrdersAndStarts(_) => {
                order.transformed(symmetry, self.sweep.setup().graph().piece())
            }
            Reduction::Starts(_) | Reduction::None(_) => order,
        }
    }
}

/// Compares two sides whose slots are the same.
fn compare_aligned(first: &Side, second: &Side, counts: &mut Counts) {
    let orders = first.sweep.orders().len();
    let trials = first.trials().max(second.trials());
    let starts = (0..orders).flat_map(|_| &first.starts);
    for (slot, (_, weight)) in starts.enumerate() {
        for trial in 0..trials {
            let one = first.score(slot, trial);
            let other = second.score(slot, trial);
            counts.all.add(one, other, u64::from(*weight));
            counts.sample.add(one, other, 1);
        }
    }
}

/// Compares two sides whose starts are drawn, so that a slot is a move order.
fn compare_drawn(first: &Side, second: &Side, counts: &mut Counts, random: &mut Stream) {
    let orders = first.sweep.orders().len().max(second.sweep.orders().len());
    // A heuristic with its own move order has a single slot, which stands for every order.
    let score = |side: &Side, slot, trial| side.score(slot % side.sweep.orders().len(), trial);
    let is_census = !first.sweep.has_chance() && !second.sweep.has_chance();
    for trial in 0..first.trials() {
        let number = trial as u32 + 1;
        let is_repeat = first.sweep.is_repeat(number) && second.sweep.is_repeat(number);
        if is_census && is_repeat {
            continue;
        }
        for slot in 0..orders {
            counts
                .all
                .add(score(first, slot, trial), score(second, slot, trial), 1);
        }
        // All move orders share a trial's start, so only one of them is an independent pair.
        let slot = random.below(orders);
        if !is_repeat {
            counts
                .sample
                .add(score(first, slot, trial), score(second, slot, trial), 1);
        }
    }
}

/// Compares each run of `coarse` with the runs of `fine` from all the starts that it stands for.
fn compare_orbits(coarse: &Side, fine: &Side, counts: &mut Counts, random: &mut Stream) {
    let board = coarse.sweep.board();
    let finder = SlotFinder::new(fine);
    let trials = coarse.trials().max(fine.trials());
    let mut is_sampled = vec![false; fine.scores.len() / fine.trials()];
    let mut slot = 0;
    let mut orbit = Vec::new();
    for &order in coarse.sweep.orders() {
        let images: Vec<_> = coarse
            .symmetries()
            .iter()
            .map(|&symmetry| (symmetry, finder.order(coarse.image(order, symmetry))))
            .collect();
        for &(start, _) in &coarse.starts {
            orbit.clear();
            for (symmetry, order) in &images {
                orbit.push((symmetry.square(start, board), *order));
            }
            // If the move order is not mirrored, two symmetries may give the same run.
            if coarse.sweep.reduction().order_weight() == 1 {
                orbit.sort_unstable_by_key(|(start, _)| *start);
                orbit.dedup_by_key(|(start, _)| *start);
            }
            let members: Vec<usize> = orbit
                .iter()
                .map(|&(start, order)| finder.slot(order, start))
                .collect();
            // If the two sides use different symmetries, a run of `fine` may belong to several
            // orbits. It enters the sample only once.
            let is_fresh =
                !fine.sweep.has_chance() || members.iter().all(|member| !is_sampled[*member]);
            for &member in &members {
                is_sampled[member] |= is_fresh;
            }
            for trial in 0..trials {
                let score = coarse.score(slot, trial);
                for &member in &members {
                    counts.all.add(score, fine.score(member, trial), 1);
                }
                let drawn = fine.score(*random.choose(&members), trial);
                counts.sample.add(score, drawn, is_fresh.into());
            }
            slot += 1;
        }
    }
}

/// Given any move order and start, finds the slot of a side that stands for them.
struct SlotFinder<'a> {
    side: &'a Side<'a>,
    orders: HashMap<MoveOrder, usize>,
    starts: HashMap<Square, usize>,
}

/// The index of a move order that was run, and the symmetries that lead to it.
type FoundOrder<'a> = (usize, &'a [Symmetry]);

impl<'a> SlotFinder<'a> {
    fn new(side: &'a Side<'a>) -> Self {
        Self {
            orders: side.sweep.orders().iter().copied().zip(0..).collect(),
            starts: side
                .starts
                .iter()
                .map(|(start, _)| *start)
                .zip(0..)
                .collect(),
            side,
        }
    }

    fn order(&self, order: MoveOrder) -> FoundOrder<'a> {
        let symmetries = self.side.symmetries();
        // If the move orders are reduced, each symmetry leads to a different order. Otherwise they
        // all leave the order as it is.
        let group_size = if self.side.sweep.reduction().order_weight() > 1 {
            1
        } else {
            symmetries.len()
        };
        for group in symmetries.chunks(group_size) {
            if let Some(&index) = self.orders.get(&self.side.image(order, group[0])) {
                return (index, group);
            }
        }
        // A heuristic with its own move orders is run once, which stands for every order.
        (0, symmetries)
    }

    fn slot(&self, (order, symmetries): FoundOrder, start: Square) -> usize {
        let board = self.side.sweep.board();
        let found = symmetries
            .iter()
            .find_map(|symmetry| self.starts.get(&symmetry.square(start, board)));
        order * self.starts.len() + found.expect("every start is run, or stood for")
    }
}
