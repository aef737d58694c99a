//! The state of the simplex method: all values and reduced costs, and which variables are basic.

use super::inverse::{Entries, Inverse};
use crate::game::exact::budget::Budget;

/// A value this far beyond its bound must be repaired.
pub const VALUE_TOLERANCE: f64 = 1e-6;

/// A column, or the sum of a row.
#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub lower: f64,
    pub upper: f64,
    pub value: f64,
    /// The cost of raising the variable by 1. For a row this is its dual.
    pub reduced_cost: f64,
    pub is_basic: bool,
}

/// Names a variable: a column, or the logical variable of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableId {
    Column(usize),
    Row(usize),
}

/// The state of the method. It can be saved and restored, as long as the matrix stays the same.
#[derive(Clone, Default)]
pub struct Basis {
    pub columns: Vec<Variable>,
    pub rows: Vec<Variable>,
    /// The basic variable of each of the inverse's lines.
    pub(super) basic: Vec<VariableId>,
    pub(super) inverse: Inverse,
    /// The cost of the present values, which only rises while the method runs.
    pub cost: f64,
    /// The pivots since the inverse was last computed afresh.
    pub(super) pivots: u32,
}

impl Variable {
    pub fn set_bounds(&mut self, lower: f64, upper: f64) {
        self.lower = lower;
        self.upper = upper;
    }
    pub fn is_fixed(&self) -> bool {
        self.lower == self.upper
    }

    #[inline]
    pub(super) fn bound(&self, is_upper: bool) -> f64 {
        if is_upper { self.upper } else { self.lower }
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
        self.cost = other.cost;
        self.pivots = other.pivots;
    }

    pub(super) fn variable(&mut self, id: VariableId) -> &mut Variable {
        match id {
            VariableId::Column(column) => &mut self.columns[column],
            VariableId::Row(row) => &mut self.rows[row],
        }
    }

    /// Moves each basic variable by `-amount` times its entry of `direction`.
    pub(super) fn shift(&mut self, direction: &Entries, amount: f64) {
        for &(line, entry) in direction {
            self.variable(self.basic[line as usize]).value -= amount * entry;
        }
    }

    /// Chooses the leaving variable by dual steepest edge, or `None` if all are within their
    /// bounds.
    ///
    /// Returns the variable's line and its excess. The excess is negative below the lower bound.
    pub(super) fn leaving_line(&mut self) -> Option<(usize, f64)> {
        let mut worst = None;
        let mut worst_score = 0.0;
        for line in 0..self.basic.len() {
            let variable = *self.variable(self.basic[line]);
            let excess = variable.value - variable.value.clamp(variable.lower, variable.upper);
            if excess.abs() > VALUE_TOLERANCE {
                let score = excess * excess / self.inverse.weight(line);
                if score > worst_score {
                    worst = Some((line, excess));
                    worst_score = score;
                }
            }
        }
        worst
    }
}
