//! Branch and cut: decides whether one knight can capture all alternating pawns in so many turns.
//!
//! The deadline leaves so little slack over the bound that few legs are cheap enough to use. Among
//! those, it settles one question at a time, and prices the rest anew. If all earlier deadlines are
//! ruled out, that also fixes the colour of the last square.

use super::budget::Budget;
use super::deadline::{Deadline, Verdict};
use super::dual_bound::Prices;
use super::edges::Leg;
use super::graph::Targets;
use super::itinerary::Itinerary;
use super::relaxation::Relaxation;
use super::simplex::{Basis, Status};
use crate::game::chase::Chase;
use crate::game::search::{Counters, Limit};

/// A share this near to 0 or 1 is whole.
const WHOLE: f64 = 1e-5;

/// The rounds of adding cuts at each node. The first node gets five times as many.
const ROUNDS: u32 = 2;

/// The most questions that are tried out at one node, and the pivots that each answer gets.
const MOST_TRIALS: u32 = 4;
const TRIAL_PIVOTS: u32 = 14;

/// After so many trials, a question's history is taken on trust.
const TRUSTED: u32 = 2;

/// Something that a route does or does not do.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Question {
    /// Does it capture this pawn on the second of its two targets, and so avoid the first?
    Pawn(usize),
    /// Is this column 1?
    Column(usize),
}

/// What answering a question with no and with yes has added to the bound.
#[derive(Clone, Copy, Default)]
struct Gains {
    /// For each unit that the share had to move.
    sums: [f64; 2],
    trials: u32,
}

pub struct Branching<'a> {
    chase: &'a Chase<'a>,
    targets: &'a Targets,
    root: Relaxation<'a>,
    bound: f64,
    history: foldhash::HashMap<Question, Gains>,
}

impl<'a> Branching<'a> {
    pub fn new(chase: &'a Chase<'a>, targets: &'a Targets, budget: &Budget) -> Self {
        let root = Relaxation::priced(targets, budget);
        let bound = root.prices(f64::NEG_INFINITY, budget).bound();
        Self {
            chase,
            targets,
            root,
            bound,
            history: Default::default(),
        }
    }

    /// The turns that the prices prove before any branching.
    pub fn lower_bound(&self) -> u32 {
        Prices::turns(self.bound)
    }

    pub fn within(
        &mut self,
        Deadline { turns, is_least }: Deadline,
        budget: &Budget,
        counters: &mut Counters,
    ) -> Verdict {
        if budget.is_spent() {
            return Verdict::Undecided(Limit::Nodes);
        }
        let ceiling = Prices::ceiling(turns);
        let cheap = self.root.prices(ceiling - self.bound, budget).cheap;
        self.root.add_legs(cheap.into_iter().map(|(leg, _)| leg));
        let (mut columns_at, mut wrong_ends) =
            (vec![Vec::new(); self.targets.count() + 1], Vec::new());
        for (column, leg) in self.root.leg_columns() {
            self.root
                .ends(leg)
                .into_iter()
                .for_each(|end| columns_at[end].push(column));
            if is_least
                && matches!(leg, Leg::Last(end) if self.targets.from_knights[0][end] % 2 != turns % 2)
            {
                wrong_ends.push(column);
            }
        }
        let mut tree = Tree {
            chase: self.chase,
            targets: self.targets,
            relaxation: self.root.clone(),
            columns_at,
            ceiling,
            settled: Vec::new(),
            saved: Basis::default(),
            history: &mut self.history,
            budget,
            counters,
        };
        tree.settle_dear_columns();
        wrong_ends
            .into_iter()
            .for_each(|column| tree.settle(column, 0.0));
        tree.explore(1)
    }
}

struct Tree<'a> {
    chase: &'a Chase<'a>,
    targets: &'a Targets,
    relaxation: Relaxation<'a>,
    /// For each target the columns of its legs.
    columns_at: Vec<Vec<usize>>,
    ceiling: f64,
    /// The columns that are held at 0 or 1, in the order in which they were settled.
    settled: Vec<usize>,
    saved: Basis,
    history: &'a mut foldhash::HashMap<Question, Gains>,
    budget: &'a Budget,
    counters: &'a mut Counters,
}

impl Tree<'_> {
    fn explore(&mut self, depth: u64) -> Verdict {
        self.counters.generated += 1;
        self.counters.stored = self.counters.stored.max(depth);
        let rounds = if depth == 1 { 5 * ROUNDS } else { ROUNDS };
        loop {
            match self.relaxation.tighten(self.ceiling, rounds, self.budget) {
                Status::TooDear => return Verdict::Impossible,
                Status::Paused => return Verdict::Undecided(Limit::Nodes),
                Status::Optimal => self.settle_dear_columns(),
            }
            let Some((question, answer)) = self.choose_question() else {
                if self.relaxation.add_cuts(self.budget) {
                    continue;
                }
                return Verdict::Possible(Itinerary::through(
                    self.chase,
                    self.targets,
                    &[self.order()],
                ));
            };
            let settled_before = self.settled.len();
            if self.answer(question, answer) {
                match self.explore(depth + 1) {
                    Verdict::Impossible => self.release(settled_before),
                    verdict => return verdict,
                }
            }
            // The other answer is now forced, so this node goes on as its own second child.
            if !self.answer(question, !answer) {
                return Verdict::Impossible;
            }
            self.relaxation.program.focus(self.budget);
            self.counters.generated += 1;
        }
    }

    /// Settles the columns that an answer decides, unless it goes against what is settled already.
    fn answer(&mut self, question: Question, yes: bool) -> bool {
        match question {
            Question::Column(column) => self.settle(column, f64::from(yes)),
            Question::Pawn(pawn) => {
                let avoided = self.targets.pawns[pawn][usize::from(!yes)];
                let columns = &self.relaxation.program.basis.columns;
                if self.columns_at[avoided]
                    .iter()
                    .any(|&column| columns[column].lower == 1.0)
                {
                    return false;
                }
                for place in 0..self.columns_at[avoided].len() {
                    self.settle(self.columns_at[avoided][place], 0.0);
                }
            }
        }
        true
    }

    /// Holds `column` at `value`, unless it is held already. That can only leave more routes in.
    fn settle(&mut self, column: usize, value: f64) {
        let variable = &mut self.relaxation.program.basis.columns[column];
        if !variable.is_fixed() {
            (variable.lower, variable.upper) = (value, value);
            self.settled.push(column);
        }
    }

    fn release(&mut self, keep: usize) {
        for column in self.settled.drain(keep..) {
            let variable = &mut self.relaxation.program.basis.columns[column];
            (variable.lower, variable.upper) = (0.0, 1.0);
        }
    }

    /// Settles each column whose other value would lift the bound past the ceiling.
    fn settle_dear_columns(&mut self) {
        let (bound, reduced_costs) = self.relaxation.program.proof();
        for (column, cost) in reduced_costs.into_iter().enumerate() {
            if bound + cost.abs() > self.ceiling {
                self.settle(column, f64::from(cost < 0.0));
            }
        }
        self.relaxation.program.focus(self.budget);
    }

    /// The questions that the fractional route leaves open, each with its share of yes.
    fn open_questions(&self) -> Vec<(Question, f64)> {
        let columns = &self.relaxation.program.basis.columns;
        let pawns = self.targets.pawns.iter().enumerate();
        let pawns = pawns.filter(|&(_, &pair)| self.targets.are_alternatives(pair));
        let pawns = pawns.map(|(pawn, &[_, second])| {
            let legs = self.columns_at[second]
                .iter()
                .map(|&column| columns[column].value);
            (Question::Pawn(pawn), legs.sum::<f64>() / 2.0)
        });
        let columns = columns
            .iter()
            .enumerate()
            .map(|(number, column)| (Question::Column(number), column.value));
        pawns
            .chain(columns)
            .filter(|(_, share)| (WHOLE..1.0 - WHOLE).contains(share))
            .collect()
    }

    /// The question that promises to raise the bound most on both sides, and the answer to try
    /// first. Questions with little history are tried out for a few pivots.
    fn choose_question(&mut self) -> Option<(Question, bool)> {
        let mut questions = self.open_questions();
        let promise =
            |&(question, share): &(Question, f64)| score(self.expected_gains(question, share).0);
        questions.sort_by_cached_key(|question| std::cmp::Reverse(promise(question).to_bits()));
        let (mut best, mut best_score, mut trials) = (None, -1.0, 0);
        for (question, share) in questions {
            let (mut gains, history) = self.expected_gains(question, share);
            if history < TRUSTED {
                if trials == MOST_TRIALS {
                    continue;
                }
                if trials == 0 {
                    self.saved
                        .copy_from(&self.relaxation.program.basis, self.budget);
                }
                trials += 1;
                gains = self.try_out(question, share);
            }
            if let Some(doomed) = gains.iter().position(|gain| gain.is_infinite()) {
                return Some((question, doomed == 1));
            }
            if score(gains) > best_score {
                (best, best_score) = (Some((question, gains[1] <= gains[0])), score(gains));
            }
        }
        best
    }

    fn expected_gains(&self, question: Question, share: f64) -> ([f64; 2], u32) {
        let gains = self.history.get(&question).copied().unwrap_or_default();
        let rate = |side: usize| match (gains.trials, question) {
            (0, Question::Pawn(_)) => 0.4,
            (0, Question::Column(_)) => 0.05,
            (trials, _) => gains.sums[side] / f64::from(trials),
        };
        ([rate(0) * share, rate(1) * (1.0 - share)], gains.trials)
    }

    /// What answering no and yes soon adds to the bound. Past the ceiling is infinite.
    fn try_out(&mut self, question: Question, share: f64) -> [f64; 2] {
        let settled_before = self.settled.len();
        let gains = [false, true].map(|answer| {
            if !self.answer(question, answer) {
                return f64::INFINITY;
            }
            let program = &mut self.relaxation.program;
            let gain = match program.solve(self.ceiling, TRIAL_PIVOTS, self.budget) {
                Status::TooDear => f64::INFINITY,
                _ => (program.basis.cost - self.saved.cost).max(0.0),
            };
            program.basis.copy_from(&self.saved, self.budget);
            self.settled.truncate(settled_before);
            gain
        });
        let slack = self.ceiling - self.saved.cost;
        let known = self.history.entry(question).or_default();
        known.sums[0] += gains[0].min(slack) / share;
        known.sums[1] += gains[1].min(slack) / (1.0 - share);
        known.trials += 1;
        gains
    }

    /// Follows the legs of a whole route from the knight's start.
    fn order(&self) -> Vec<usize> {
        let used = self.relaxation.shares().filter(|(_, share)| *share > 0.5);
        let mut legs: Vec<Leg> = used.map(|(leg, _)| leg).collect();
        let mut order = Vec::new();
        let onward = |leg: &Leg, here: Option<usize>| match *leg {
            Leg::First { target, .. } if here.is_none() => Some(target),
            Leg::Between(from, to) | Leg::Between(to, from) if here == Some(from) => Some(to),
            _ => None,
        };
        while let Some(place) = legs
            .iter()
            .position(|leg| onward(leg, order.last().copied()).is_some())
        {
            order.extend(onward(&legs.swap_remove(place), order.last().copied()));
        }
        order
    }
}

/// A question is as good as the product of its gains, in which no gain counts for a little.
fn score(gains: [f64; 2]) -> f64 {
    gains.iter().map(|gain| gain.max(1e-3)).product()
}
