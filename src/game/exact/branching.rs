//! What branch and cut can branch on, and how much each choice is expected to raise the bound.
//!
//! A *gain* is the rise of the LP bound in one branch. Gains come in pairs: first the down branch
//! (the answer is no), then the up branch (the answer is yes).

/// A yes-or-no question about a route.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Candidate {
    /// Does the route capture this pawn on the second of its two vertices, and so avoid the first?
    Cluster(usize),
    /// Is this column 1?
    Column(usize),
}

/// The gains that strong branching has measured for one candidate.
#[derive(Clone, Copy, Default)]
pub struct Pseudocosts {
    /// The sum over all trials of the gain, divided by the distance that the LP value had to move.
    pub sums: [f64; 2],
    pub trials: u32,
}

impl Pseudocosts {
    /// The gains to expect from branching on `candidate`, whose LP value is `value`.
    pub fn expected_gains(self, candidate: Candidate, value: f64) -> [f64; 2] {
        let [down, up] = match (self.trials, candidate) {
            (0, Candidate::Cluster(_)) => [0.4; 2],
            (0, Candidate::Column(_)) => [0.05; 2],
            (trials, _) => self.sums.map(|sum| sum / f64::from(trials)),
        };
        [down * value, up * (1.0 - value)]
    }
}

/// The product score of two gains. A gain of 0 counts as a small gain.
pub fn score([down, up]: [f64; 2]) -> f64 {
    down.max(1e-3) * up.max(1e-3)
}
