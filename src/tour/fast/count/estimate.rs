//! Guessing how many paths a graph has, to decide when and how to count them.

/// A rough guess at the number of paths from a vertex of this `degree`, in a graph with these
/// numbers of `vertices` and `edges`.
///
/// Each edge beyond a spanning tree multiplies the paths by about the same factor.
#[inline]
pub fn guess(vertices: usize, edges: usize, degree: u8) -> f64 {
    const GROWTH: f64 = 1.56;
    static POWERS: [f64; 160] = {
        let mut powers = [1.0; 160];
        let mut cycles = 1;
        while cycles < powers.len() {
            powers[cycles] = powers[cycles - 1] * GROWTH;
            cycles += 1;
        }
        powers
    };
    let cycles = (edges + 1).saturating_sub(vertices).min(POWERS.len() - 1);
    1.0 + f64::from(degree) * vertices.min(64) as f64 * POWERS[cycles] * 0.3
}
