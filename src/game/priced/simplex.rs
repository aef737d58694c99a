//! Linear programs that grow: the dual simplex method, with rows and columns added on the way.
//!
//! The program minimises a cost over columns that lie between 0 and 1, while each row's sum stays
//! within its bounds. Since every column has both bounds, any prices on the rows prove some lower
//! bound, so the method can go on from wherever it stood after any change.
//!
//! The inverse of the basis is kept whole. It has a few hundred rows, and is mostly zeros, which
//! the updates skip. Rounding errors build up in it, but they can only cost time:
//! [`Program::bound`] works from the prices and the original numbers alone. Only IEEE's basic
//! operations are used, in a fixed order, so every machine takes the same steps.

use super::Budget;
use super::inverse::{Entries, Inverse};

/// A value this far beyond its bound must be repaired.
const VALUE_TOLERANCE: f64 = 1e-6;
/// A reduced cost may have the wrong sign by this much.
const COST_TOLERANCE: f64 = 1e-9;
/// Anything smaller is too inexact to divide by.
const SMALLEST_PIVOT: f64 = 1e-6;
const PIVOTS_BETWEEN_REBUILDS: u32 = 3000;

/// A column, or the sum of a row.
#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub lower: f64,
    pub upper: f64,
    pub value: f64,
    /// What raising it by 1 would cost. For a row this is its price.
    pub reduced_cost: f64,
    pub is_basic: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Name {
    Column(usize),
    Row(usize),
}

/// Why [`Program::solve`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The values satisfy every row, at the least cost.
    Optimal,
    /// It is proved that no values satisfy the rows at a cost within the ceiling.
    TooDear,
    /// The pivots or the budget ran out.
    Paused,
}

/// The numbers of a program, by row and by column.
#[derive(Clone, Default)]
struct Matrix {
    costs: Vec<f64>,
    rows: Vec<Entries>,
    columns: Vec<Entries>,
    /// The columns that were not fixed at the last [`Program::focus`]. Pivots attend to no others.
    open: Vec<u32>,
    /// The rows' entries in the open columns.
    open_rows: Vec<Entries>,
}

/// Where the method stands. It can be saved, and put back while the matrix stays the same.
#[derive(Clone, Default)]
pub struct Basis {
    pub columns: Vec<Variable>,
    pub rows: Vec<Variable>,
    /// The basic variable of each of the inverse's lines.
    basic: Vec<Name>,
    inverse: Inverse,
    /// The cost of the present values, which only rises while the method runs.
    pub cost: f64,
    pub pivots: u32,
}

#[derive(Clone, Default)]
pub struct Program {
    matrix: Matrix,
    pub basis: Basis,
}

impl Variable {
    pub fn is_fixed(&self) -> bool {
        self.lower == self.upper
    }
}

impl Basis {
    /// Like `clone`, but into memory that is already there.
    pub fn copy_from(&mut self, other: &Self, budget: &Budget) {
        budget.spend(other.rows.len().pow(2) / 6);
        self.columns.clone_from(&other.columns);
        self.rows.clone_from(&other.rows);
        self.basic.clone_from(&other.basic);
        self.inverse.copy_from(&other.inverse);
        (self.cost, self.pivots) = (other.cost, other.pivots);
    }

    fn variable(&mut self, name: Name) -> &mut Variable {
        match name {
            Name::Column(column) => &mut self.columns[column],
            Name::Row(row) => &mut self.rows[row],
        }
    }

    /// Moves each basic variable by `-amount` times its entry of `direction`.
    fn shift(&mut self, direction: &Entries, amount: f64) {
        for &(line, entry) in direction {
            self.variable(self.basic[line as usize]).value -= amount * entry;
        }
    }

    /// The line whose variable is farthest out of bounds, by the steepest edge, and how far.
    fn worst_line(&mut self) -> Option<(usize, f64)> {
        let (mut worst, mut worst_score) = (None, 0.0);
        for line in 0..self.basic.len() {
            let variable = *self.variable(self.basic[line]);
            let excess = variable.value - variable.value.clamp(variable.lower, variable.upper);
            if excess.abs() > VALUE_TOLERANCE {
                let score = excess * excess / self.inverse.weight(line);
                if score > worst_score {
                    (worst, worst_score) = (Some((line, excess)), score);
                }
            }
        }
        worst
    }
}

impl Program {
    /// Adds a column between 0 and 1, with `entries` in the rows.
    pub fn add_column(&mut self, cost: f64, entries: Entries) {
        let column = self.matrix.costs.len() as u32;
        let mut reduced_cost = cost;
        for &(row, entry) in &entries {
            self.matrix.rows[row as usize].push((column, entry));
            self.matrix.open_rows[row as usize].push((column, entry));
            reduced_cost -= entry * self.basis.rows[row as usize].reduced_cost;
        }
        self.matrix.costs.push(cost);
        self.matrix.open.push(column);
        self.matrix.columns.push(entries);
        self.basis.columns.push(Variable {
            lower: 0.0,
            upper: 1.0,
            value: 0.0,
            reduced_cost,
            is_basic: false,
        });
    }

    /// Adds a row, with `entries` in the columns, whose sum must lie from `lower` to `upper`.
    pub fn add_row(&mut self, lower: f64, upper: f64, entries: Entries) {
        let (row, basis) = (self.matrix.rows.len(), &mut self.basis);
        let (mut value, mut dense) = (0.0, vec![0.0; basis.columns.len()]);
        for &(column, entry) in &entries {
            self.matrix.columns[column as usize].push((row as u32, entry));
            value += entry * basis.columns[column as usize].value;
            dense[column as usize] = entry;
        }
        basis
            .inverse
            .grow(basis.basic.iter().map(|name| match name {
                Name::Column(column) => dense[*column],
                Name::Row(_) => 0.0,
            }));
        let is_open = |entry: &&(u32, f64)| !basis.columns[entry.0 as usize].is_fixed();
        self.matrix
            .open_rows
            .push(entries.iter().filter(is_open).copied().collect());
        self.matrix.rows.push(entries);
        basis.basic.push(Name::Row(row));
        basis.rows.push(Variable {
            lower,
            upper,
            value,
            reduced_cost: 0.0,
            is_basic: true,
        });
    }

    /// Removes the rows that `keep` does not mark, all of which must be basic.
    pub fn retain_rows(&mut self, keep: &[bool]) {
        let (matrix, basis) = (&mut self.matrix, &mut self.basis);
        let kept_before = |count: &mut usize, &kept: &bool| {
            Some(std::mem::replace(count, *count + usize::from(kept)))
        };
        let renumbered: Vec<usize> = keep.iter().scan(0, kept_before).collect();
        let is_kept = |name: &Name| !matches!(name, Name::Row(row) if !keep[*row]);
        let lines: Vec<bool> = basis.basic.iter().map(is_kept).collect();
        basis.inverse.shrink(&lines, keep);
        basis.basic.retain(is_kept);
        for name in &mut basis.basic {
            if let Name::Row(row) = name {
                *row = renumbered[*row];
            }
        }
        super::retain_marked(&mut basis.rows, keep);
        super::retain_marked(&mut matrix.rows, keep);
        super::retain_marked(&mut matrix.open_rows, keep);
        for column in &mut matrix.columns {
            column.retain_mut(|(row, _)| {
                let old = std::mem::replace(row, renumbered[*row as usize] as u32);
                keep[old as usize]
            });
        }
    }

    /// Makes pivots skip the columns that are fixed now. Call it again after setting any free.
    pub fn focus(&mut self, budget: &Budget) {
        let (_, costs) = self.proof();
        let (matrix, columns) = (&mut self.matrix, &mut self.basis.columns);
        matrix.open.clear();
        matrix.open_rows.iter_mut().for_each(Vec::clear);
        for ((number, column), cost) in (0..).zip(columns).zip(costs) {
            let entries = &matrix.columns[number as usize];
            budget.spend(2 * entries.len());
            if !column.is_fixed() {
                column.reduced_cost = cost;
                matrix.open.push(number);
                for &(row, entry) in entries {
                    matrix.open_rows[row as usize].push((number, entry));
                }
            }
        }
    }

    /// Pivots at most `pivots` times, and stops early once the cost must exceed `ceiling`.
    pub fn solve(&mut self, ceiling: f64, pivots: u32, budget: &Budget) -> Status {
        self.settle(budget);
        for _ in 0..pivots {
            if self.basis.cost > ceiling && self.bound() > ceiling {
                return Status::TooDear;
            }
            let Some((line, excess)) = self.basis.worst_line() else {
                return Status::Optimal;
            };
            if budget.is_spent() {
                break;
            }
            let prices = self.basis.inverse.line(line);
            let sums = self.weighted_sums(&prices, budget);
            match self.entering(&prices, &sums, excess.signum()) {
                Some(entering) => self.pivot(line, excess, entering, (&prices, &sums), budget),
                None if self.proves_impossible(&prices, excess.signum()) => return Status::TooDear,
                None => self.basis.pivots = PIVOTS_BETWEEN_REBUILDS,
            }
            if self.basis.pivots >= PIVOTS_BETWEEN_REBUILDS {
                self.rebuild(budget);
            }
        }
        Status::Paused
    }

    /// The rows' prices, made safe: none rewards a sum for being unbounded.
    pub fn prices(&self) -> Vec<f64> {
        let safe = |row: &Variable| match row.upper.is_finite() {
            true => row.reduced_cost,
            false => row.reduced_cost.max(0.0),
        };
        self.basis.rows.iter().map(safe).collect()
    }

    /// No values within their bounds satisfy the rows for less than this.
    pub fn bound(&self) -> f64 {
        self.proof().0
    }

    /// The bound, and the reduced costs that it rests on, computed afresh from the prices.
    pub fn proof(&self) -> (f64, Vec<f64>) {
        self.least_cost(self.matrix.costs.clone(), &self.prices())
    }

    /// What the rows' sums are sure to earn at `prices`.
    pub fn earnings(&self, prices: &[f64]) -> f64 {
        least_sum(prices, &self.basis.rows)
    }

    fn least_cost(&self, mut costs: Vec<f64>, prices: &[f64]) -> (f64, Vec<f64>) {
        for (row, price) in self.matrix.rows.iter().zip(prices) {
            if *price != 0.0 {
                for &(column, entry) in row {
                    costs[column as usize] -= price * entry;
                }
            }
        }
        let least = self.earnings(prices) + least_sum(&costs, &self.basis.columns);
        (least, costs)
    }

    /// Farkas's test: with these prices even free columns would cost more than nothing.
    fn proves_impossible(&self, prices: &Entries, sign: f64) -> bool {
        let mut dense = vec![0.0; self.basis.rows.len()];
        for &(row, price) in prices {
            if sign * price > 0.0 || self.basis.rows[row as usize].upper.is_finite() {
                dense[row as usize] = sign * price;
            }
        }
        let free = vec![0.0; self.matrix.costs.len()];
        self.least_cost(free, &dense).0 > VALUE_TOLERANCE / 2.0
    }

    /// Puts each nonbasic column at its cheaper bound, and moves the basic variables to match.
    fn settle(&mut self, budget: &Budget) {
        let (matrix, basis) = (&self.matrix, &mut self.basis);
        let mut changes = vec![0.0; basis.rows.len()];
        for (column, entries) in basis.columns.iter_mut().zip(&matrix.columns) {
            let wanted = match column.reduced_cost {
                _ if column.is_basic => continue,
                cost if cost > 10.0 * COST_TOLERANCE => column.lower,
                cost if cost < -10.0 * COST_TOLERANCE => column.upper,
                _ => column.value.clamp(column.lower, column.upper),
            };
            if wanted != column.value {
                for &(row, entry) in entries {
                    changes[row as usize] += entry * (wanted - column.value);
                }
                column.value = wanted;
            }
        }
        let direction = basis
            .inverse
            .times(&super::inverse::sparse(&changes), budget);
        basis.shift(&direction, 1.0);
        let costs = basis.columns.iter().zip(&matrix.costs);
        basis.cost = costs.map(|(column, cost)| column.value * cost).sum();
    }

    /// Each column's entries, summed with the rows' `weights`.
    fn weighted_sums(&self, weights: &Entries, budget: &Budget) -> Vec<f64> {
        let mut sums = vec![0.0; self.matrix.costs.len()];
        let mut work = 6 * (self.matrix.open.len() + self.matrix.rows.len());
        for &(row, weight) in weights {
            let row = &self.matrix.open_rows[row as usize];
            work += row.len();
            for &(column, entry) in row {
                sums[column as usize] += weight * entry;
            }
        }
        budget.spend(work);
        sums
    }

    /// Harris's ratio test: of the variables that are nearly cheapest to move, the steadiest.
    fn entering(&self, prices: &Entries, sums: &[f64], sign: f64) -> Option<(Name, f64)> {
        let (mut limit, mut near) = (f64::INFINITY, Vec::new());
        let mut consider = |name, variable: &Variable, slope: f64| {
            let direction = if variable.value == variable.lower {
                1.0
            } else {
                -1.0
            };
            let (rate, cost) = (direction * sign * slope, direction * variable.reduced_cost);
            let can_move = !variable.is_basic & !variable.is_fixed();
            if can_move & (rate > SMALLEST_PIVOT) & (cost <= limit * rate) {
                limit = limit.min((cost.max(0.0) + COST_TOLERANCE) / rate);
                near.push((name, slope, cost / rate));
            }
        };
        for column in self.matrix.open.iter().map(|&column| column as usize) {
            consider(
                Name::Column(column),
                &self.basis.columns[column],
                sums[column],
            );
        }
        for &(row, price) in prices {
            consider(
                Name::Row(row as usize),
                &self.basis.rows[row as usize],
                -price,
            );
        }
        let within = near.into_iter().filter(|&(_, _, ratio)| ratio <= limit);
        let steadiest = within.max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()));
        steadiest.map(|(name, slope, _)| (name, slope))
    }

    fn pivot(
        &mut self,
        line: usize,
        excess: f64,
        (entering, slope): (Name, f64),
        (prices, sums): (&Entries, &[f64]),
        budget: &Budget,
    ) {
        let basis = &mut self.basis;
        let step = basis.variable(entering).reduced_cost / slope;
        for &column in &self.matrix.open {
            basis.columns[column as usize].reduced_cost -= step * sums[column as usize];
        }
        for &(row, price) in prices {
            basis.rows[row as usize].reduced_cost += step * price;
        }
        basis.cost += step * excess;

        let direction = match entering {
            Name::Column(column) => basis.inverse.times(&self.matrix.columns[column], budget),
            Name::Row(row) => basis.inverse.times(&vec![(row as u32, -1.0)], budget),
        };
        basis.shift(&direction, excess / slope);
        let leaving = basis.variable(basis.basic[line]);
        leaving.value = if excess > 0.0 {
            leaving.upper
        } else {
            leaving.lower
        };
        leaving.is_basic = false;
        let variable = basis.variable(entering);
        variable.value += excess / slope;
        (variable.reduced_cost, variable.is_basic) = (0.0, true);
        basis.basic[line] = entering;
        basis.inverse.replace(line, slope, &direction, budget);
        basis.pivots += 1;
    }

    /// Computes the inverse, the reduced costs and the values afresh, to shed rounding errors.
    fn rebuild(&mut self, budget: &Budget) {
        let (matrix, basis) = (&self.matrix, &mut self.basis);
        basis.pivots = 0;
        basis.inverse = Inverse::of_rows(basis.rows.len());
        basis.basic = (0..basis.rows.len()).map(Name::Row).collect();
        for (column, variable) in basis.columns.iter_mut().enumerate() {
            if variable.is_basic {
                let direction = basis.inverse.times(&matrix.columns[column], budget);
                let is_open = |&&(line, entry): &&(u32, f64)| match basis.basic[line as usize] {
                    Name::Row(row) => !basis.rows[row].is_basic && entry.abs() > SMALLEST_PIVOT,
                    Name::Column(_) => false,
                };
                let open = direction.iter().filter(is_open);
                match open.max_by(|a, b| a.1.abs().total_cmp(&b.1.abs())) {
                    Some(&(line, entry)) => {
                        basis
                            .inverse
                            .replace(line as usize, entry, &direction, budget);
                        basis.basic[line as usize] = Name::Column(column);
                    }
                    None => variable.is_basic = false,
                }
            }
            // At 0 the columns add nothing to any row; settling then brings them to their bounds.
            variable.value = 0.0;
        }
        let mut prices = vec![0.0; basis.rows.len()];
        for (line, name) in basis.basic.iter().enumerate() {
            match *name {
                Name::Row(row) => (basis.rows[row].is_basic, basis.rows[row].value) = (true, 0.0),
                Name::Column(column) => {
                    for (row, entry) in basis.inverse.line(line) {
                        prices[row as usize] += matrix.costs[column] * entry;
                    }
                }
            }
        }
        let sums: Vec<f64> = basis.rows.iter().map(|row| row.value).collect();
        let direction = basis.inverse.times(&super::inverse::sparse(&sums), budget);
        basis.shift(&direction, -1.0);
        let (_, costs) = self.least_cost(self.matrix.costs.clone(), &prices);
        let variables = self.basis.rows.iter_mut().chain(&mut self.basis.columns);
        for (variable, cost) in variables.zip(prices.into_iter().chain(costs)) {
            variable.reduced_cost = cost;
        }
        self.settle(budget);
    }
}

/// The least that `variables`, within their bounds, can sum to with these `weights`.
fn least_sum(weights: &[f64], variables: &[Variable]) -> f64 {
    let least = |(&weight, variable): (&f64, &Variable)| match weight < 0.0 {
        true => weight * variable.upper,
        false => weight * variable.lower,
    };
    weights.iter().zip(variables).map(least).sum()
}
