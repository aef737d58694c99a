//! Pricing: the reduced cost of every edge, with or without a column, and the bound that follows.
//!
//! The parent module gives the formulas.

use super::Relaxation;
use crate::game::exact::budget::Budget;
use crate::game::exact::cuts::members;
use crate::game::exact::dual_bound::DualBound;
use crate::game::exact::edges::Edge;
use crate::game::exact::simplex::Entries;

impl Relaxation<'_> {
    /// The bound that the present duals prove, and the edges whose reduced costs are at most
    /// `margin`.
    pub fn dual_bound(&self, margin: f64, budget: &Budget) -> DualBound {
        let graph = self.graph;
        let count = graph.count();
        assert!(self.cuts.iter().all(|cut| cut.parity.is_none()));
        let duals = self.program.duals();
        let sets = self.sets_with_duals(&duals);
        let pairs: usize = sets.iter().map(|(set, _)| set.len().pow(2)).sum();
        budget.spend(4 * count * count + pairs);

        // For each vertex: the sets S that hold it, and Σ π(S) over those sets.
        let mut sets_at = vec![Vec::new(); count];
        let mut cut_duals = vec![0.0; count];
        for (set, dual) in &sets {
            for &vertex in set {
                sets_at[vertex].push((set, dual));
                cut_duals[vertex] += dual;
            }
        }

        // No set holds the depot, so an edge to the depot leaves every set that holds its other
        // end.
        let reduced_cost_at_depot = |edge: Edge| {
            self.cost(edge)
                - dual_sum(&duals, self.fixed_entries(edge))
                - cut_duals[edge.ends(graph)[0]]
        };
        let mut first = Vec::new();
        for knight in 0..graph.from_knights.len() {
            let edges = (0..count).map(|vertex| Edge::First { knight, vertex });
            first.push(edges.map(reduced_cost_at_depot).collect());
        }

        let mut base = self.program.dual_objective(&duals);
        for &vertex in &self.column_vertices {
            base += (-dual_sum(&duals, self.vertex_entries(vertex))).min(0.0);
        }
        let mut cheap_edges = Vec::new();
        let mut add = |edge, reduced_cost: f64| {
            base += reduced_cost.min(0.0);
            if reduced_cost <= margin {
                cheap_edges.push((edge, reduced_cost));
            }
        };
        let at_end = |vertex: usize| duals[self.degree_rows[vertex] as usize] + cut_duals[vertex];
        for (one, sets) in sets_at.iter().enumerate() {
            add(Edge::Last(one), reduced_cost_at_depot(Edge::Last(one)));
            // An edge does not cross a set that holds both of its ends, but `at_end` counts that
            // set twice.
            let mut at_both = vec![0.0; count];
            for &(set, dual) in sets {
                for &other in set {
                    at_both[other] += 2.0 * dual;
                }
            }
            for (other, at_both) in at_both.into_iter().enumerate().skip(one + 1) {
                let duals = at_end(one) + at_end(other) - at_both;
                let matters = f64::from(graph.between[one][other]) - duals <= margin.max(0.0);
                if matters && !graph.are_alternatives([one, other]) {
                    let edge = Edge::Between(one, other);
                    add(edge, self.cost(edge) - duals);
                }
            }
        }
        DualBound {
            base,
            first,
            cheap_edges,
        }
    }

    /// The sets of the cuts whose duals are positive. Each set comes with the dual of its cut.
    fn sets_with_duals(&self, duals: &[f64]) -> Vec<(Vec<usize>, f64)> {
        let mut sets = Vec::new();
        for (cut, &dual) in self.cuts.iter().zip(&duals[self.first_cut_row()..]) {
            if dual > 0.0 {
                sets.extend(cut.sets.iter().map(|set| (members(set), dual)));
            }
        }
        sets
    }
}

/// Σ π(i) a(i), over the entries a(i) of one column.
fn dual_sum(duals: &[f64], column: Entries) -> f64 {
    column
        .iter()
        .map(|&(row, entry)| duals[row as usize] * entry)
        .sum()
}
