//! A linear program, the ways in which it grows, and the bounds that duals give.

use super::basis::{Basis, Variable, VariableId};
use super::inverse::{Entries, retain_marked};
use crate::game::exact::budget::Budget;

/// Why [`Program::solve`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The values satisfy every row, at the least cost.
    Optimal,
    /// It is proved that no values satisfy the rows at a cost within the ceiling.
    AboveCeiling,
    /// The pivots or the budget ran out.
    Unfinished,
}

/// The numbers of a program, by row and by column.
#[derive(Clone, Default)]
pub(super) struct Matrix {
    pub costs: Vec<f64>,
    pub rows: Vec<Entries>,
    pub columns: Vec<Entries>,
    /// The columns that were not fixed at the last [`Program::focus`]. Pivots ignore all others.
    pub open: Vec<u32>,
    /// The rows' entries in the open columns.
    pub open_rows: Vec<Entries>,
}

#[derive(Clone, Default)]
pub struct Program {
    pub(super) matrix: Matrix,
    pub basis: Basis,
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
        let Self { matrix, basis } = self;
        let row = matrix.rows.len();
        let mut value = 0.0;
        let mut dense = vec![0.0; basis.columns.len()];
        for &(column, entry) in &entries {
            matrix.columns[column as usize].push((row as u32, entry));
            value += entry * basis.columns[column as usize].value;
            dense[column as usize] = entry;
        }
        let factor = |id: &VariableId| match id {
            VariableId::Column(column) => dense[*column],
            VariableId::Row(_) => 0.0,
        };
        basis.inverse.grow(basis.basic.iter().map(factor));
        let open = entries
            .iter()
            .filter(|&&(column, _)| !basis.columns[column as usize].is_fixed());
        matrix.open_rows.push(open.copied().collect());
        matrix.rows.push(entries);
        basis.basic.push(VariableId::Row(row));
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
        let Self { matrix, basis } = self;
        let mut renumbered = Vec::new();
        let mut kept_rows = 0;
        for &is_kept in keep {
            renumbered.push(kept_rows);
            kept_rows += usize::from(is_kept);
        }
        let is_kept = |id: &VariableId| !matches!(id, VariableId::Row(row) if !keep[*row]);
        let lines: Vec<bool> = basis.basic.iter().map(is_kept).collect();
        basis.inverse.shrink(&lines, keep);
        basis.basic.retain(is_kept);
        for id in &mut basis.basic {
            if let VariableId::Row(row) = id {
                *row = renumbered[*row];
            }
        }
        retain_marked(&mut basis.rows, keep);
        retain_marked(&mut matrix.rows, keep);
        retain_marked(&mut matrix.open_rows, keep);
        for column in &mut matrix.columns {
            column.retain_mut(|(row, _)| {
                let old = std::mem::replace(row, renumbered[*row as usize] as u32);
                keep[old as usize]
            });
        }
    }

    /// Makes pivots skip the columns that are fixed now. Call it again after freeing a column.
    pub fn focus(&mut self, budget: &Budget) {
        let (_, costs) = self.bound_and_reduced_costs();
        let Self { matrix, basis } = self;
        matrix.open.clear();
        matrix.open_rows.iter_mut().for_each(Vec::clear);
        for ((number, column), cost) in (0..).zip(&mut basis.columns).zip(costs) {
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

    /// The rows' duals. If a row has no upper bound, a negative dual is raised to 0.
    pub fn duals(&self) -> Vec<f64> {
        let safe = |row: &Variable| {
            if row.upper.is_finite() {
                row.reduced_cost
            } else {
                row.reduced_cost.max(0.0)
            }
        };
        self.basis.rows.iter().map(safe).collect()
    }

    /// A lower bound on the cost of any feasible solution.
    pub fn bound(&self) -> f64 {
        self.bound_and_reduced_costs().0
    }

    /// The bound, and the reduced costs that it rests on, computed afresh from the duals.
    pub fn bound_and_reduced_costs(&self) -> (f64, Vec<f64>) {
        self.lagrangian(self.matrix.costs.clone(), &self.duals())
    }

    /// Σ π(i) b(i), where b(i) is the row's lower bound if π(i) ≥ 0, and else its upper.
    pub fn dual_objective(&self, duals: &[f64]) -> f64 {
        least_sum(duals, &self.basis.rows)
    }

    /// The Lagrangian bound that `duals` give under `costs`, and the reduced costs c − πA.
    pub(super) fn lagrangian(&self, mut costs: Vec<f64>, duals: &[f64]) -> (f64, Vec<f64>) {
        for (row, dual) in self.matrix.rows.iter().zip(duals) {
            if *dual != 0.0 {
                for &(column, entry) in row {
                    costs[column as usize] -= dual * entry;
                }
            }
        }
        let least = self.dual_objective(duals) + least_sum(&costs, &self.basis.columns);
        (least, costs)
    }
}

/// The least that `variables`, within their bounds, can sum to with these `weights`.
fn least_sum(weights: &[f64], variables: &[Variable]) -> f64 {
    let least = |(&weight, variable): (&f64, &Variable)| weight * variable.bound(weight < 0.0);
    weights.iter().zip(variables).map(least).sum()
}
