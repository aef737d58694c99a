//! Keeps lines inside their panel.

use crate::render::svg::Place;

/// Where a panel's lines may run.
#[derive(Clone, Copy)]
pub struct PanelBounds {
    pub whole: Bounds,
    /// The panel without the strips in which the zeros of a log scale stand.
    pub unbroken: Bounds,
}

/// A rectangle.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub top_left: Place,
    pub bottom_right: Place,
}

impl Bounds {
    /// The parts of `path` that lie inside.
    pub fn clip(self, path: &[Place]) -> Vec<Vec<Place>> {
        let mut parts: Vec<Vec<Place>> = Vec::new();
        for (from, to) in path
            .windows(2)
            .filter_map(|ends| self.segment(ends[0], ends[1]))
        {
            match parts.last_mut() {
                Some(part) if part.last() == Some(&from) => part.push(to),
                _ => parts.push(vec![from, to]),
            }
        }
        parts
    }

    /// The part of one segment that lies inside, by the Liang–Barsky algorithm.
    fn segment(self, from: Place, to: Place) -> Option<(Place, Place)> {
        // These are fractions of the way from `from` to `to`.
        let mut enters = 0.0_f64;
        let mut leaves = 1.0_f64;
        for (start, end, low, high) in [
            (from.0, to.0, self.top_left.0, self.bottom_right.0),
            (from.1, to.1, self.top_left.1, self.bottom_right.1),
        ] {
            if start != end {
                let at_low = (low - start) / (end - start);
                let at_high = (high - start) / (end - start);
                enters = enters.max(at_low.min(at_high));
                leaves = leaves.min(at_low.max(at_high));
            } else if !(low..=high).contains(&start) {
                return None;
            }
        }
        let at = |t: f64| ((1.0 - t) * from.0 + t * to.0, (1.0 - t) * from.1 + t * to.1);
        (enters < leaves).then(|| (at(enters), at(leaves)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_leaves_and_returns_is_drawn_in_two_parts() {
        let bounds = Bounds {
            top_left: (0.0, 0.0),
            bottom_right: (10.0, 10.0),
        };
        let parts = bounds.clip(&[(0.0, 0.0), (1.0, 5.0), (3.0, 15.0), (5.0, 15.0), (7.0, 5.0)]);
        assert_eq!(
            parts,
            [
                vec![(0.0, 0.0), (1.0, 5.0), (2.0, 10.0)],
                vec![(6.0, 10.0), (7.0, 5.0)]
            ]
        );
    }
}
