//! An inequality over the boundaries of some sets of vertices.

/// The support graph: the ends and the LP value of each edge whose value is positive.
pub type Support = [([usize; 2], f64)];

/// Σ x(δ(S)) ≥ `least`, summed over the `sets`.
#[derive(Clone)]
pub struct Cut {
    /// Each marks the vertices inside. The depot, which follows them, never is.
    pub sets: Vec<Vec<bool>>,
    pub least: f64,
    /// The rounds since it was last tight.
    pub idle_rounds: u32,
}

impl Cut {
    /// A set that holds the depot is replaced by its complement, which has the same boundary.
    pub fn new(mut sets: Vec<Vec<bool>>, least: usize) -> Self {
        for set in sets.iter_mut().filter(|set| set.ends_with(&[true])) {
            set.iter_mut().for_each(|is_inside| *is_inside ^= true);
        }
        Self {
            sets,
            least: least as f64,
            idle_rounds: 0,
        }
    }

    /// The coefficient of an edge with these ends, unless it is 0.
    #[inline]
    pub fn crossings(&self, [one, other]: [usize; 2]) -> Option<f64> {
        let count = self
            .sets
            .iter()
            .filter(|holds| holds[one] != holds[other])
            .count();
        (count > 0).then_some(count as f64)
    }

    /// How far the LP solution falls short of `least`.
    pub fn violation(&self, edges: &Support) -> f64 {
        let crossings = edges
            .iter()
            .filter_map(|&(ends, value)| Some(self.crossings(ends)? * value));
        self.least - crossings.sum::<f64>()
    }
}
