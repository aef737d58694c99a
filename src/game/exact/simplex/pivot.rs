//! The steps of the dual simplex method.

use super::basis::{Basis, VALUE_TOLERANCE, Variable, VariableId};
use super::inverse::{Entries, Inverse, sparse};
use super::program::{Program, Status};
use crate::game::exact::budget::Budget;

/// A reduced cost may have the wrong sign by this much.
const COST_TOLERANCE: f64 = 1e-9;
/// Anything smaller is too inexact to divide by.
const SMALLEST_PIVOT: f64 = 1e-6;
const PIVOTS_BETWEEN_REFACTORISATIONS: u32 = 3000;

/// The pivot row of the tableau.
struct PivotRow {
    /// The leaving variable's line of the inverse. It has an entry for each row of the program.
    duals: Entries,
    /// That line times the matrix. It has an entry for each column.
    sums: Vec<f64>,
}

/// A variable that may enter the basis.
struct Entering {
    id: VariableId,
    /// Its entry in the pivot row.
    slope: f64,
    /// Its reduced cost over its slope, as the ratio test compares them.
    ratio: f64,
}

impl Program {
    /// Pivots at most `pivots` times, and stops early once the cost must exceed `ceiling`.
    pub fn solve(&mut self, ceiling: f64, pivots: u32, budget: &Budget) -> Status {
        self.compute_values(budget);
        for _ in 0..pivots {
            if self.basis.cost > ceiling && self.bound() > ceiling {
                return Status::AboveCeiling;
            }
            let Some((line, excess)) = self.basis.leaving_line() else {
                return Status::Optimal;
            };
            if budget.is_spent() {
                break;
            }
            let pivot_row = self.pivot_row(line, budget);
            match self.entering(&pivot_row, excess.signum()) {
                Some(entering) => self.pivot(line, excess, entering, &pivot_row, budget),
                None if self.proves_infeasible(&pivot_row.duals, excess.signum()) => {
                    return Status::AboveCeiling;
                }
                // Rounding errors have spoilt the inverse, so compute it afresh.
                None => self.basis.pivots = PIVOTS_BETWEEN_REFACTORISATIONS,
            }
            if self.basis.pivots >= PIVOTS_BETWEEN_REFACTORISATIONS {
                self.refactorise(budget);
            }
        }
        Status::Unfinished
    }

    /// Farkas's lemma: the program is infeasible if `duals` give a positive bound when all costs
    /// are 0.
    fn proves_infeasible(&self, duals: &Entries, sign: f64) -> bool {
        let mut dense = vec![0.0; self.basis.rows.len()];
        for &(row, dual) in duals {
            if sign * dual > 0.0 || self.basis.rows[row as usize].upper.is_finite() {
                dense[row as usize] = sign * dual;
            }
        }
        let free = vec![0.0; self.matrix.costs.len()];
        self.lagrangian(free, &dense).0 > VALUE_TOLERANCE / 2.0
    }

    /// Puts each nonbasic column at its cheaper bound, and moves the basic variables to match.
    fn compute_values(&mut self, budget: &Budget) {
        let Self { matrix, basis } = self;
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
        let direction = basis.inverse.times(&sparse(&changes), budget);
        basis.shift(&direction, 1.0);
        let costs = basis.columns.iter().zip(&matrix.costs);
        basis.cost = costs.map(|(column, cost)| column.value * cost).sum();
    }

    fn pivot_row(&self, line: usize, budget: &Budget) -> PivotRow {
        let duals = self.basis.inverse.line(line);
        let mut sums = vec![0.0; self.matrix.costs.len()];
        let mut work = 6 * (self.matrix.open.len() + self.matrix.rows.len());
        for &(row, weight) in &duals {
            let row = &self.matrix.open_rows[row as usize];
            work += row.len();
            for &(column, entry) in row {
                sums[column as usize] += weight * entry;
            }
        }
        budget.spend(work);
        PivotRow { duals, sums }
    }

    /// Harris's ratio test. Among the variables whose ratios are close to the least, it picks the
    /// one with the largest pivot. `sign` is the sign of the leaving variable's excess.
    fn entering(&self, PivotRow { duals, sums }: &PivotRow, sign: f64) -> Option<Entering> {
        let mut limit = f64::INFINITY;
        let mut near = Vec::new();
        let mut consider = |id, variable: &Variable, slope: f64| {
            let is_at_lower = variable.value == variable.lower;
            let direction = if is_at_lower { 1.0 } else { -1.0 };
            let rate = direction * sign * slope;
            let cost = direction * variable.reduced_cost;
            // `&` rather than `&&` avoids branches in this hot loop.
            let can_move = !variable.is_basic & !variable.is_fixed();
            if can_move & (rate > SMALLEST_PIVOT) & (cost <= limit * rate) {
                limit = limit.min((cost.max(0.0) + COST_TOLERANCE) / rate);
                near.push(Entering {
                    id,
                    slope,
                    ratio: cost / rate,
                });
            }
        };
        let Basis { columns, rows, .. } = &self.basis;
        for column in self.matrix.open.iter().map(|&column| column as usize) {
            consider(VariableId::Column(column), &columns[column], sums[column]);
        }
        for &(row, dual) in duals {
            consider(VariableId::Row(row as usize), &rows[row as usize], -dual);
        }
        near.into_iter()
            .filter(|candidate| candidate.ratio <= limit)
            .max_by(|a, b| a.slope.abs().total_cmp(&b.slope.abs()))
    }

    /// Swaps the basic variable of `line`, which is out of bounds by `excess`, for the entering
    /// one.
    fn pivot(
        &mut self,
        line: usize,
        excess: f64,
        entering: Entering,
        PivotRow { duals, sums }: &PivotRow,
        budget: &Budget,
    ) {
        let Entering { id, slope, .. } = entering;
        let basis = &mut self.basis;
        let step = basis.variable(id).reduced_cost / slope;
        for &column in &self.matrix.open {
            basis.columns[column as usize].reduced_cost -= step * sums[column as usize];
        }
        for &(row, dual) in duals {
            basis.rows[row as usize].reduced_cost += step * dual;
        }
        basis.cost += step * excess;

        let direction = match id {
            VariableId::Column(column) => basis.inverse.times(&self.matrix.columns[column], budget),
            VariableId::Row(row) => basis.inverse.times(&vec![(row as u32, -1.0)], budget),
        };
        basis.shift(&direction, excess / slope);
        let leaving = basis.variable(basis.basic[line]);
        leaving.value = leaving.bound(excess > 0.0);
        leaving.is_basic = false;
        let variable = basis.variable(id);
        variable.value += excess / slope;
        variable.reduced_cost = 0.0;
        variable.is_basic = true;
        basis.basic[line] = id;
        basis.inverse.replace(line, slope, &direction, budget);
        basis.pivots += 1;
    }

    /// Computes the inverse afresh, and sets every column to 0.
    ///
    /// It starts from the basis of all rows, and brings in the basic columns one at a time. A
    /// column that has no safe pivot becomes nonbasic.
    fn rebuild_inverse(&mut self, budget: &Budget) {
        let Self { matrix, basis } = self;
        basis.pivots = 0;
        basis.inverse = Inverse::of_rows(basis.rows.len());
        basis.basic = (0..basis.rows.len()).map(VariableId::Row).collect();
        for (column, variable) in basis.columns.iter_mut().enumerate() {
            if variable.is_basic {
                let direction = basis.inverse.times(&matrix.columns[column], budget);
                let is_open = |&&(line, entry): &&(u32, f64)| match basis.basic[line as usize] {
                    VariableId::Row(row) => {
                        !basis.rows[row].is_basic && entry.abs() > SMALLEST_PIVOT
                    }
                    VariableId::Column(_) => false,
                };
                let open = direction.iter().filter(is_open);
                match open.max_by(|a, b| a.1.abs().total_cmp(&b.1.abs())) {
                    Some(&(line, entry)) => {
                        let line = line as usize;
                        basis.inverse.replace(line, entry, &direction, budget);
                        basis.basic[line] = VariableId::Column(column);
                    }
                    None => variable.is_basic = false,
                }
            }
            // At 0 the columns add nothing to any row; `compute_values` brings them to their bounds.
            variable.value = 0.0;
        }
    }

    /// Computes the inverse, the reduced costs and the values afresh, to remove rounding errors.
    pub(super) fn refactorise(&mut self, budget: &Budget) {
        self.rebuild_inverse(budget);
        let Self { matrix, basis } = self;
        let mut duals = vec![0.0; basis.rows.len()];
        for (line, id) in basis.basic.iter().enumerate() {
            match *id {
                VariableId::Row(row) => {
                    basis.rows[row].is_basic = true;
                    basis.rows[row].value = 0.0;
                }
                VariableId::Column(column) => {
                    for (row, entry) in basis.inverse.line(line) {
                        duals[row as usize] += matrix.costs[column] * entry;
                    }
                }
            }
        }
        let sums: Vec<f64> = basis.rows.iter().map(|row| row.value).collect();
        let direction = basis.inverse.times(&sparse(&sums), budget);
        basis.shift(&direction, -1.0);
        let (_, costs) = self.lagrangian(self.matrix.costs.clone(), &duals);
        let variables = self.basis.rows.iter_mut().chain(&mut self.basis.columns);
        for (variable, cost) in variables.zip(duals.into_iter().chain(costs)) {
            variable.reduced_cost = cost;
        }
        self.compute_values(budget);
    }
}
