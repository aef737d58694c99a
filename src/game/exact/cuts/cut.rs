//! An inequality over the boundaries of some sets of vertices.

/// The legs that a fractional route uses: the ends of each, and its share.
pub type Usage = [([usize; 2], f64)];

#[derive(Clone)]
pub struct Cut {
    /// Each marks the targets inside. The outside, which follows them, never is.
    pub regions: Vec<Vec<bool>>,
    pub least: f64,
    /// The rounds since it last had a price.
    pub idle_rounds: u32,
}

impl Cut {
    /// A region that holds the outside is turned inside out, which leaves its edge as it is.
    pub fn new(mut regions: Vec<Vec<bool>>, least: usize) -> Self {
        for region in regions
            .iter_mut()
            .filter(|region| region.ends_with(&[true]))
        {
            region.iter_mut().for_each(|is_inside| *is_inside ^= true);
        }
        Self {
            regions,
            least: least as f64,
            idle_rounds: 0,
        }
    }

    /// The edges that a leg with these ends crosses, unless there are none.
    #[inline]
    pub fn crossings(&self, [one, other]: [usize; 2]) -> Option<f64> {
        let count = self
            .regions
            .iter()
            .filter(|holds| holds[one] != holds[other])
            .count();
        (count > 0).then_some(count as f64)
    }

    /// How many crossings a fractional route lacks, given the ends and shares of its `legs`.
    pub fn shortfall(&self, legs: &Usage) -> f64 {
        let crossings = legs
            .iter()
            .filter_map(|&(ends, share)| Some(self.crossings(ends)? * share));
        self.least - crossings.sum::<f64>()
    }
}
