//! Minimum spanning trees of pawns, by Prim's method.

use crate::game::chase::{PawnNumber, PawnSet};

/// Buffers that are reused from one tree to the next.
#[derive(Default)]
pub struct Prim {
    /// The pawns that the tree has yet to reach, each with its lightest edge to the tree.
    outside: Vec<(f64, PawnNumber)>,
    edges: Vec<f64>,
}

impl Prim {
    /// Fills `forests` with the weights of the minimum spanning forests of 1, 2, 3... trees.
    ///
    /// The forest of k trees is the minimum spanning tree without its k − 1 heaviest edges.
    #[inline(never)]
    pub fn forests(
        &mut self,
        pawns: PawnSet,
        mut weight: impl FnMut([PawnNumber; 2]) -> f64,
        forests: &mut [f64],
    ) {
        let Self { outside, edges } = self;
        edges.clear();
        outside.clear();
        pawns.for_each(|pawn| outside.push((f64::INFINITY, pawn)));
        let mut newest = outside.pop().map_or(0, |(_, pawn)| pawn);
        while !outside.is_empty() {
            let mut nearest = 0;
            let mut least = f64::INFINITY;
            for (place, (lightest, pawn)) in outside.iter_mut().enumerate() {
                let edge = weight([newest, *pawn]);
                *lightest = if edge < *lightest { edge } else { *lightest };
                if *lightest < least {
                    nearest = place;
                    least = *lightest;
                }
            }
            newest = outside.swap_remove(nearest).1;
            edges.push(least);
        }
        if forests.len() > 1 {
            edges.sort_unstable_by(f64::total_cmp);
        }
        for (cuts, forest) in forests.iter_mut().enumerate() {
            *forest = edges[..edges.len().saturating_sub(cuts)].iter().sum();
        }
    }
}
