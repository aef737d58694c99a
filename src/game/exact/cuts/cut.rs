//! An inequality that every tour satisfies.

use std::rc::Rc;

use super::parity::ParityCut;
use crate::game::exact::edges::Edge;

/// The support graph: the ends and the LP value of each edge whose value is positive.
pub type Support = [([usize; 2], f64)];

/// The inequality Σ x(δ(S)) ≥ `least`, summed over the `sets`.
///
/// A {0, ½}-cut has no sets. Its left side is in `parity` instead.
#[derive(Clone)]
pub struct Cut {
    /// Each set marks the vertices inside it. The last entry is the depot, which is never inside.
    pub sets: Vec<Vec<bool>>,
    pub parity: Option<Rc<ParityCut>>,
    pub least: f64,
    /// The rounds since the cut was last tight.
    pub idle_rounds: u32,
}

impl Cut {
    /// A set that holds the depot is replaced by its complement, which has the same boundary.
    pub fn new(mut sets: Vec<Vec<bool>>, least: usize) -> Self {
        for set in &mut sets {
            if set.ends_with(&[true]) {
                set.iter_mut()
                    .for_each(|is_inside| *is_inside = !*is_inside);
            }
        }
        Self {
            sets,
            parity: None,
            least: least as f64,
            idle_rounds: 0,
        }
    }

    pub fn of_parity(cut: ParityCut) -> Self {
        Self {
            sets: Vec::new(),
            least: cut.least,
            parity: Some(Rc::new(cut)),
            idle_rounds: 0,
        }
    }

    /// The coefficient of `edge`, which has these `ends`, unless it is 0.
    #[inline]
    pub fn coefficient(&self, edge: Edge, ends: [usize; 2]) -> Option<f64> {
        match &self.parity {
            Some(cut) => Some(f64::from(cut.coefficient(edge))).filter(|&entry| entry != 0.0),
            None => self.crossings(ends),
        }
    }

    /// How many of the sets an edge with these ends crosses, unless it crosses none.
    #[inline]
    fn crossings(&self, [one, other]: [usize; 2]) -> Option<f64> {
        let is_crossed = |holds: &&Vec<bool>| holds[one] != holds[other];
        let count = self.sets.iter().filter(is_crossed).count();
        (count > 0).then_some(count as f64)
    }

    /// How far the LP solution falls short of `least`.
    pub fn violation(&self, edges: &Support) -> f64 {
        let crossings = |&(ends, value): &(_, f64)| Some(self.crossings(ends)? * value);
        self.least - edges.iter().filter_map(crossings).sum::<f64>()
    }
}

/// The vertices that `set` marks, in order.
pub fn members(set: &[bool]) -> Vec<usize> {
    (0..set.len()).filter(|&vertex| set[vertex]).collect()
}
