//! The linear program whose optimum is the `priced-path` bound.
//!
//! Its columns say how much the routes use each leg. Its rows, in order:
//!
//! | for each | the row says |
//! |---|---|
//! | pawn | the legs at its targets sum to 2 |
//! | knight | it sets out at most once, and a lone knight exactly once |
//! | (once) | as many routes end as begin |
//! | cut | the legs across its regions' edges sum to at least 2, or more for a comb |
//!
//! A pawn that shares a target with another may need both of its own. Each of those targets has a
//! column for its use, and a row by which its legs sum to twice that. The pawn's row then says
//! that the uses sum to at least 1.
//!
//! There are too many legs and cuts to list, so each joins only once it proves to matter.

use super::budget::Budget;
use super::cuts::{self, Cut};
use super::dual_bound::{Prices, SURCHARGE};
use super::edges::{Leg, likely_legs};
use super::graph::Targets;
use super::simplex::{Entries, Program, Status, retain_marked};
use crate::seed::Seed;

/// The rounds of adding cuts between two searches for better legs.
const ROUNDS_BETWEEN_PRICINGS: u32 = 3;

/// The most legs that are added at once, for each target.
const LEGS_PER_TARGET: usize = 5;

/// A cut is dropped once it has had no price for so many rounds.
const PATIENCE: u32 = 4;

/// A leg with a smaller share is not used.
const UNUSED: f64 = 1e-7;

#[derive(Clone)]
pub struct Relaxation<'a> {
    targets: &'a Targets,
    /// The targets that have columns. Those come first, and their rows follow the pawns'.
    counted: Vec<usize>,
    /// For each target the row that sums its legs.
    leg_rows: Vec<u32>,
    known: foldhash::HashSet<Leg>,
    pub program: Program,
    /// The legs that have columns, in their order.
    pub legs: Vec<Leg>,
    cuts: Vec<Cut>,
}

impl<'a> Relaxation<'a> {
    /// Prices `targets` as well as `budget` allows. Prices prove a bound however early they stop.
    pub fn priced(targets: &'a Targets, budget: &Budget) -> Self {
        let mut relaxation = Self::new(targets);
        relaxation.add_legs(likely_legs(targets));
        while relaxation.tighten(f64::INFINITY, ROUNDS_BETWEEN_PRICINGS, budget) == Status::Optimal
        {
            let mut gains = relaxation.prices(-1e-6, budget).cheap;
            gains.sort_by(|a, b| a.1.total_cmp(&b.1));
            let gains = gains
                .into_iter()
                .map(|(leg, _)| leg)
                .filter(|leg| !relaxation.known.contains(leg));
            let gains: Vec<Leg> = gains.take(LEGS_PER_TARGET * targets.count()).collect();
            if gains.is_empty() && !relaxation.add_cuts(budget) {
                break;
            }
            relaxation.add_legs(gains);
        }
        relaxation
    }

    fn new(targets: &'a Targets) -> Self {
        let is_counted = |&target: &usize| {
            let pair = targets.pawns[targets.captured[target][0]];
            pair.iter().any(|&target| targets.is_shared(target))
        };
        let counted: Vec<usize> = (0..targets.count()).filter(is_counted).collect();
        let mut leg_rows: Vec<u32> = targets
            .captured
            .iter()
            .map(|pawns| pawns[0] as u32)
            .collect();
        let mut program = Program::default();
        let mut add_row = |lower, upper| program.add_row(lower, upper, Vec::new());
        for &pair in &targets.pawns {
            add_row(
                2.0,
                if targets.are_alternatives(pair) {
                    2.0
                } else {
                    f64::INFINITY
                },
            );
        }
        for (row, &target) in (targets.pawns.len() as u32..).zip(&counted) {
            leg_rows[target] = row;
            add_row(0.0, 0.0);
        }
        let knights = targets.from_knights.len();
        (0..knights).for_each(|_| add_row(f64::from(knights == 1), 1.0));
        add_row(0.0, 0.0);
        let mut relaxation = Self {
            targets,
            counted,
            leg_rows,
            known: Default::default(),
            program,
            legs: Vec::new(),
            cuts: Vec::new(),
        };
        for &target in &relaxation.counted {
            relaxation
                .program
                .add_column(0.0, relaxation.use_entries(target));
        }
        relaxation
    }

    /// Each leg that has a column, with that column's number.
    pub fn leg_columns(&self) -> impl Iterator<Item = (usize, Leg)> {
        (self.counted.len()..).zip(self.legs.iter().copied())
    }

    /// The entries of the column that says how much `target` is used.
    fn use_entries(&self, target: usize) -> Entries {
        let pawns = self.targets.captured[target]
            .iter()
            .map(|&pawn| (pawn as u32, 2.0));
        pawns.chain([(self.leg_rows[target], -2.0)]).collect()
    }

    /// Solves the program, and adds neglected cuts for at most `rounds`.
    pub fn tighten(&mut self, ceiling: f64, rounds: u32, budget: &Budget) -> Status {
        for _ in 0..rounds {
            let status = self.program.solve(ceiling, u32::MAX, budget);
            if status != Status::Optimal || !self.add_cuts(budget) {
                return status;
            }
        }
        self.program.solve(ceiling, u32::MAX, budget)
    }

    /// How much the fractional routes use each leg that has a column.
    pub fn shares(&self) -> impl Iterator<Item = (Leg, f64)> {
        let columns = &self.program.basis.columns[self.counted.len()..];
        self.legs
            .iter()
            .zip(columns)
            .map(|(&leg, column)| (leg, column.value))
    }

    /// Adds the cuts that the fractional routes neglect, and says whether there were any.
    pub fn add_cuts(&mut self, budget: &Budget) -> bool {
        let used = self.shares().filter(|&(_, share)| share > UNUSED);
        let used: Vec<_> = used.map(|(leg, share)| (self.ends(leg), share)).collect();
        let cuts = cuts::neglected(self.targets, &used, budget);
        let rows = self.program.basis.rows.len();
        budget.spend((cuts.len() + 1) * 4 * (self.legs.len() + 4 * rows));
        let found = !cuts.is_empty();
        self.drop_idle_cuts(budget);
        cuts.into_iter().for_each(|cut| self.add_cut(cut));
        found
    }

    fn drop_idle_cuts(&mut self, budget: &Budget) {
        let first = self.first_cut_row();
        let rows = &self.program.basis.rows;
        let mut keep = vec![true; first];
        for (cut, row) in self.cuts.iter_mut().zip(&rows[first..]) {
            cut.idle_rounds = if row.is_basic { cut.idle_rounds + 1 } else { 0 };
            keep.push(cut.idle_rounds < PATIENCE);
        }
        // Dropping takes as long for one cut as for many.
        if keep.iter().filter(|kept| !**kept).count() * 16 > rows.len() {
            budget.spend(rows.len() * rows.len());
            self.program.retain_rows(&keep);
            retain_marked(&mut self.cuts, &keep[first..]);
        }
    }

    fn add_cut(&mut self, cut: Cut) {
        let entry = |(column, leg)| Some((column as u32, cut.crossings(self.ends(leg))?));
        let entries = self.leg_columns().filter_map(entry).collect();
        self.program.add_row(cut.least, f64::INFINITY, entries);
        self.cuts.push(cut);
    }

    /// Gives columns to those of `legs` that have none.
    pub fn add_legs(&mut self, legs: impl IntoIterator<Item = Leg>) {
        for leg in legs {
            if self.known.insert(leg) {
                self.add_leg(leg);
            }
        }
    }

    fn add_leg(&mut self, leg: Leg) {
        let mut entries = self.fixed_entries(leg);
        let rows = (self.first_cut_row() as u32..).zip(&self.cuts);
        entries.extend(rows.filter_map(|(row, cut)| Some((row, cut.crossings(self.ends(leg))?))));
        self.program.add_column(self.cost(leg), entries);
        self.legs.push(leg);
    }

    /// The entries of `leg` in all rows but the cuts'.
    fn fixed_entries(&self, leg: Leg) -> Entries {
        let balance = self.first_cut_row() as u32 - 1;
        match leg {
            Leg::First { knight, target } => {
                let row = self.targets.pawns.len() + self.counted.len() + knight;
                vec![
                    (self.leg_rows[target], 1.0),
                    (row as u32, 1.0),
                    (balance, 1.0),
                ]
            }
            Leg::Between(one, other) => {
                vec![(self.leg_rows[one], 1.0), (self.leg_rows[other], 1.0)]
            }
            Leg::Last(target) => vec![(self.leg_rows[target], 1.0), (balance, -1.0)],
        }
    }

    fn first_cut_row(&self) -> usize {
        self.targets.pawns.len() + self.counted.len() + self.targets.from_knights.len() + 1
    }

    pub fn ends(&self, leg: Leg) -> [usize; 2] {
        match leg {
            Leg::Between(one, other) => [one, other],
            Leg::First { target, .. } | Leg::Last(target) => [target, self.targets.count()],
        }
    }

    #[inline]
    fn cost(&self, leg: Leg) -> f64 {
        let turns = match leg {
            Leg::First { knight, target } => self.targets.from_knights[knight][target],
            Leg::Between(one, other) => self.targets.between[one][other],
            Leg::Last(_) => 0,
        };
        let [one, other] = self.ends(leg);
        let trifle = crate::seed::fraction(Seed::new((one << 16 | other) as u64).bits());
        let most_legs = self.targets.count() + self.targets.from_knights.len();
        f64::from(turns) + trifle * (SURCHARGE / most_legs as f64)
    }

    /// The present prices. They list the legs that add at most `margin` to the bound.
    pub fn prices(&self, margin: f64, budget: &Budget) -> Prices {
        let (targets, count) = (self.targets, self.targets.count());
        let rows = self.program.prices();
        let worth = |entries: Entries| -> f64 {
            entries
                .iter()
                .map(|&(row, entry)| rows[row as usize] * entry)
                .sum()
        };
        let priced = self.cuts.iter().zip(&rows[self.first_cut_row()..]);
        let regions: Vec<(Vec<usize>, f64)> = (priced.filter(|(_, price)| **price > 0.0))
            .flat_map(|(cut, &price)| cut.regions.iter().map(move |holds| (holds, price)))
            .map(|(holds, price)| ((0..count).filter(|&target| holds[target]).collect(), price))
            .collect();
        let mut around = vec![Vec::new(); count];
        for region in &regions {
            region
                .0
                .iter()
                .for_each(|&target| around[target].push(region));
        }
        let tolls: Vec<f64> = (around.iter().map(|all| all.iter().map(|r| r.1).sum())).collect();
        budget.spend(4 * count * count + regions.iter().map(|r| r.0.len().pow(2)).sum::<usize>());

        let outer =
            |leg: Leg| self.cost(leg) - worth(self.fixed_entries(leg)) - tolls[self.ends(leg)[0]];
        let firsts = |knight| {
            (0..count)
                .map(|target| outer(Leg::First { knight, target }))
                .collect()
        };
        let mut prices = Prices {
            base: self.program.earnings(&rows),
            first: (0..targets.from_knights.len()).map(firsts).collect(),
            cheap: Vec::new(),
        };
        for &target in &self.counted {
            prices.base += (-worth(self.use_entries(target))).min(0.0);
        }
        let ends: Vec<f64> = (self.leg_rows.iter().zip(&tolls))
            .map(|(&row, toll)| rows[row as usize] + toll)
            .collect();
        for one in 0..count {
            let mut offer = |leg, extra: f64| {
                prices.base += extra.min(0.0);
                prices
                    .cheap
                    .extend((extra <= margin).then_some((leg, extra)));
            };
            offer(Leg::Last(one), outer(Leg::Last(one)));
            // A leg inside a region crosses its edge at neither end.
            let mut refunds = vec![0.0; count];
            for (inside, price) in &around[one] {
                inside
                    .iter()
                    .for_each(|&other| refunds[other] += 2.0 * price);
            }
            for other in one + 1..count {
                let worth = ends[one] + ends[other] - refunds[other];
                let matters = f64::from(targets.between[one][other]) - worth <= margin.max(0.0);
                if matters && !targets.are_alternatives([one, other]) {
                    let leg = Leg::Between(one, other);
                    offer(leg, self.cost(leg) - worth);
                }
            }
        }
        prices
    }
}
