//! Branch and cut: decides whether one knight can capture all alternating pawns by a deadline.
//!
//! The deadline is close to the root's bound, so reduced-cost fixing removes most edges. The other
//! edges are searched depth first, with reliability branching (Achterberg, Koch and Martin,
//! "Branching rules revisited", 2005).
//!
//! If all earlier deadlines are ruled out, a route must take exactly the turns of the deadline.
//! That fixes the colour of its last square.

use super::branching::{Candidate, Pseudocosts, score};
use super::budget::Budget;
use super::deadline::{Deadline, Verdict};
use super::dual_bound::DualBound;
use super::edges::Edge;
use super::effort::{Effort, Rounds};
use super::graph::Graph;
use super::itinerary::Itinerary;
use super::relaxation::Relaxation;
use super::simplex::{Basis, Status};
use crate::game::chase::Chase;
use crate::game::search::Limit;

/// A value this near to 0 or 1 is integral.
const INTEGRALITY_TOLERANCE: f64 = 1e-5;

/// The most numbers that the saved inverses of a path through the tree may hold.
const MOST_SAVED: usize = 1 << 24;

pub struct BranchAndCut<'a> {
    chase: &'a Chase<'a>,
    graph: &'a Graph,
    effort: Effort,
    root: Relaxation<'a>,
    /// The root with the {0, ½}-cuts of earlier deadlines.
    strengthened: Option<Relaxation<'a>>,
    /// The dual bound of `root`.
    bound: f64,
    pseudocosts: foldhash::HashMap<Candidate, Pseudocosts>,
}

impl<'a> BranchAndCut<'a> {
    pub fn new(chase: &'a Chase<'a>, graph: &'a Graph, effort: Effort, budget: &Budget) -> Self {
        let root = Relaxation::solve(graph, budget);
        let bound = root.dual_bound(f64::NEG_INFINITY, budget).bound();
        Self {
            chase,
            graph,
            effort,
            strengthened: effort.is_heavy().then(|| root.clone().keeping_idle_cuts()),
            root,
            bound,
            pseudocosts: Default::default(),
        }
    }

    /// The turns that the relaxation proves before any branching.
    pub fn lower_bound(&self) -> u32 {
        DualBound::turns(self.bound)
    }

    /// Decides whether some route meets the deadline.
    pub fn within(&mut self, Deadline { turns, is_least }: Deadline, budget: &Budget) -> Verdict {
        if budget.is_spent() {
            return Verdict::Undecided(Limit::Nodes);
        }
        let ceiling = DualBound::ceiling(turns);
        let dual = self.root.dual_bound(ceiling - self.bound, budget);
        let root = self.strengthened.as_mut().unwrap_or(&mut self.root);
        root.add_edges(dual.cheap_edges.into_iter().map(|(edge, _)| edge));
        if self.effort.is_heavy() {
            root.program.solve(f64::INFINITY, u32::MAX, budget);
        }
        let mut columns_at = vec![Vec::new(); self.graph.count() + 1];
        let mut wrong_ends = Vec::new();
        let is_wrong_colour = |end: usize| self.graph.from_knights[0][end] % 2 != turns % 2;
        for (column, edge) in root.edge_columns() {
            for end in edge.ends(self.graph) {
                columns_at[end].push(column);
            }
            if is_least && matches!(edge, Edge::Last(end) if is_wrong_colour(end)) {
                wrong_ends.push(column);
            }
        }
        let mut tree = BranchingTree {
            chase: self.chase,
            graph: self.graph,
            effort: self.effort,
            relaxation: root.clone(),
            columns_at,
            ceiling,
            fixed: Vec::new(),
            saved: Basis::default(),
            pseudocosts: &mut self.pseudocosts,
            budget,
        };
        tree.fix_by_reduced_costs();
        for column in wrong_ends {
            tree.fix(column, 0.0);
        }
        if let Some(strengthened) = &mut self.strengthened {
            let status = tree.cut(Rounds::STRENGTHENING);
            *strengthened = tree.relaxation.clone();
            strengthened.release(budget);
            if status == Status::AboveCeiling {
                return Verdict::Impossible;
            }
        }
        tree.explore(1)
    }
}

/// The depth-first search for one deadline. It holds the LP of the current node.
struct BranchingTree<'a, 'call> {
    chase: &'a Chase<'a>,
    graph: &'a Graph,
    effort: Effort,
    relaxation: Relaxation<'a>,
    /// For each vertex the columns of its edges.
    columns_at: Vec<Vec<usize>>,
    /// A node whose bound is above this cannot meet the deadline.
    ceiling: f64,
    /// The columns that are held at 0 or 1, in the order in which they were fixed.
    fixed: Vec<usize>,
    /// The node's basis, to which strong branching returns after each trial.
    saved: Basis,
    pseudocosts: &'call mut foldhash::HashMap<Candidate, Pseudocosts>,
    budget: &'call Budget,
}

impl<'a> BranchingTree<'a, '_> {
    /// Solves the node's LP, and adds cuts for as long as `rounds` allows.
    fn cut(&mut self, rounds: Rounds) -> Status {
        let ceiling = self.ceiling;
        let budget = self.budget;
        let mut status = self
            .relaxation
            .solve_with_cuts(ceiling, rounds.plain, budget);
        let mut stalls = 0;
        for _ in 0..rounds.parity {
            if status != Status::Optimal || stalls == rounds.most_stalls {
                break;
            }
            self.fix_by_reduced_costs();
            let before = self.relaxation.program.basis.cost;
            let has_plain_cuts = self.relaxation.add_cuts(budget);
            if !self.relaxation.add_parity_cuts(budget) && !has_plain_cuts {
                break;
            }
            status = self.relaxation.program.solve(ceiling, u32::MAX, budget);
            if self.relaxation.program.basis.cost - before < rounds.least_gain {
                stalls += 1;
            }
        }
        status
    }

    /// Searches the subtree of the current node. The root has depth 1.
    fn explore(&mut self, depth: u64) -> Verdict {
        self.budget.note(1, depth);
        let rounds = if depth == 1 {
            self.effort.at_root
        } else {
            self.effort.at_node
        };
        loop {
            match self.cut(rounds) {
                Status::AboveCeiling => return Verdict::Impossible,
                Status::Unfinished => return Verdict::Undecided(Limit::Nodes),
                Status::Optimal => self.fix_by_reduced_costs(),
            }
            let Some((candidate, branch)) = self.choose_candidate() else {
                // The solution is integral. It is a route unless it violates a cut.
                if self.relaxation.add_cuts(self.budget) {
                    continue;
                }
                let orders = [self.order()];
                return Verdict::Possible(Itinerary::through(self.chase, self.graph, &orders));
            };
            let fixed_before = self.fixed.len();
            let saved = self.save_for_second_child(depth);
            if self.branch(candidate, branch) {
                match self.explore(depth + 1) {
                    Verdict::Impossible => self.release(fixed_before),
                    verdict => return verdict,
                }
                if let Some(saved) = saved {
                    self.relaxation = saved;
                }
            }
            // The other branch is now forced, so this node goes on as its own second child.
            if !self.branch(candidate, !branch) {
                return Verdict::Impossible;
            }
            self.relaxation.program.focus(self.budget);
            self.budget.note(1, depth);
        }
    }

    /// A copy of the LP, if the effort is heavy and there is memory for it.
    ///
    /// The first child drops the cuts that it does not use, and the second child may need them.
    fn save_for_second_child(&self, depth: u64) -> Option<Relaxation<'a>> {
        let size = self.relaxation.program.basis.rows.len().pow(2);
        if !self.effort.is_heavy() || size * depth as usize > MOST_SAVED {
            return None;
        }
        self.budget.spend(3 * size);
        Some(self.relaxation.clone())
    }

    /// Fixes the columns that a branch decides. Returns false if the branch contradicts a column
    /// that is fixed already.
    fn branch(&mut self, candidate: Candidate, yes: bool) -> bool {
        match candidate {
            Candidate::Column(column) => self.fix(column, f64::from(yes)),
            Candidate::Cluster(pawn) => {
                let avoided = self.graph.clusters[pawn][usize::from(!yes)];
                let columns = &self.relaxation.program.basis.columns;
                let is_taken = |&column: &usize| columns[column].lower == 1.0;
                if self.columns_at[avoided].iter().any(is_taken) {
                    return false;
                }
                for place in 0..self.columns_at[avoided].len() {
                    self.fix(self.columns_at[avoided][place], 0.0);
                }
            }
        }
        true
    }

    /// Fixes `column` at `value`, unless it is fixed already. Skipping it is safe: no route is
    /// lost.
    fn fix(&mut self, column: usize, value: f64) {
        let variable = &mut self.relaxation.program.basis.columns[column];
        if !variable.is_fixed() {
            variable.set_bounds(value, value);
            self.fixed.push(column);
        }
    }

    /// Frees all fixed columns but the first `keep`.
    fn release(&mut self, keep: usize) {
        for column in self.fixed.drain(keep..) {
            self.relaxation.program.basis.columns[column].set_bounds(0.0, 1.0);
        }
    }

    /// Reduced-cost fixing: fixes each column whose other value would lift the bound past the ceiling.
    fn fix_by_reduced_costs(&mut self) {
        let (bound, reduced_costs) = self.relaxation.program.bound_and_reduced_costs();
        for (column, cost) in reduced_costs.into_iter().enumerate() {
            if bound + cost.abs() > self.ceiling {
                self.fix(column, f64::from(cost < 0.0));
            }
        }
        self.relaxation.program.focus(self.budget);
    }

    /// The candidates whose LP values are fractional, with those values.
    fn candidates(&self) -> Vec<(Candidate, f64)> {
        let columns = &self.relaxation.program.basis.columns;
        let value = |&column: &usize| columns[column].value;
        let mut candidates = Vec::new();
        let mut offer = |candidate, value| {
            if (INTEGRALITY_TOLERANCE..1.0 - INTEGRALITY_TOLERANCE).contains(&value) {
                candidates.push((candidate, value));
            }
        };
        for (pawn, &pair) in self.graph.clusters.iter().enumerate() {
            if self.graph.are_alternatives(pair) {
                let degree: f64 = self.columns_at[pair[1]].iter().map(value).sum();
                offer(Candidate::Cluster(pawn), degree / 2.0);
            }
        }
        for (column, variable) in columns.iter().enumerate() {
            offer(Candidate::Column(column), variable.value);
        }
        candidates
    }

    /// The candidate that promises to raise the bound most in both branches, and the branch to try
    /// first. A candidate whose pseudocosts are not yet reliable gets strong branching.
    fn choose_candidate(&mut self) -> Option<(Candidate, bool)> {
        let mut candidates = self.candidates();
        // Scores are positive, so their bits sort as the numbers do.
        candidates.sort_by_cached_key(|&(candidate, value)| {
            let gains = self
                .pseudocosts_of(candidate)
                .expected_gains(candidate, value);
            std::cmp::Reverse(score(gains).to_bits())
        });
        let mut best = None;
        let mut best_score = -1.0;
        let mut trials = 0;
        for (candidate, value) in candidates {
            let pseudocosts = self.pseudocosts_of(candidate);
            let mut gains = pseudocosts.expected_gains(candidate, value);
            if pseudocosts.trials < self.effort.reliability {
                if trials == self.effort.strong_branchings {
                    continue;
                }
                if trials == 0 {
                    self.saved
                        .copy_from(&self.relaxation.program.basis, self.budget);
                }
                trials += 1;
                gains = self.strong_branch(candidate, value);
            }
            // A branch that is sure to fail goes first, which forces the other branch at once.
            if let Some(failing) = gains.iter().position(|gain| gain.is_infinite()) {
                return Some((candidate, failing == 1));
            }
            if score(gains) > best_score {
                best = Some((candidate, gains[1] <= gains[0]));
                best_score = score(gains);
            }
        }
        best
    }

    fn pseudocosts_of(&self, candidate: Candidate) -> Pseudocosts {
        self.pseudocosts
            .get(&candidate)
            .copied()
            .unwrap_or_default()
    }

    /// Strong branching: measures the gain of each branch with a few pivots, and updates the
    /// pseudocosts. A branch that passes the ceiling has an infinite gain.
    fn strong_branch(&mut self, candidate: Candidate, value: f64) -> [f64; 2] {
        let fixed_before = self.fixed.len();
        let gains = [false, true].map(|branch| {
            if !self.branch(candidate, branch) {
                return f64::INFINITY;
            }
            let program = &mut self.relaxation.program;
            let gain = match program.solve(self.ceiling, self.effort.pivots, self.budget) {
                Status::AboveCeiling => f64::INFINITY,
                _ => (program.basis.cost - self.saved.cost).max(0.0),
            };
            program.basis.copy_from(&self.saved, self.budget);
            self.fixed.truncate(fixed_before);
            gain
        });
        let slack = self.ceiling - self.saved.cost;
        let known = self.pseudocosts.entry(candidate).or_default();
        known.sums[0] += gains[0].min(slack) / value;
        known.sums[1] += gains[1].min(slack) / (1.0 - value);
        known.trials += 1;
        gains
    }

    /// The vertices of an integral solution, in the order in which the knight visits them.
    fn order(&self) -> Vec<usize> {
        let used = self.relaxation.edges_above(0.5);
        let mut edges: Vec<Edge> = used.map(|(edge, _)| edge).collect();
        let mut order = Vec::new();
        let onward = |edge: &Edge, here: Option<&usize>| match *edge {
            Edge::First { vertex, .. } if here.is_none() => Some(vertex),
            Edge::Between(from, to) | Edge::Between(to, from) if here == Some(&from) => Some(to),
            _ => None,
        };
        while let Some(place) = edges
            .iter()
            .position(|edge| onward(edge, order.last()).is_some())
        {
            order.extend(onward(&edges.swap_remove(place), order.last()));
        }
        order
    }
}
