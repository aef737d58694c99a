//! The random numbers of a search. Each node of the search tree has its own random state: its
//! *chance*.
//!
//! With one stream for a whole run, each draw would depend on every call before it. Then no engine
//! could skip a subtree. Instead, the state of each node is derived from its parent's state. Stored
//! results depend on every detail of this file.

use crate::board::MAX_MOVES;
use crate::seed::{self, Seed};

/// The number of ways to rank eight moves.
pub const RANKINGS: u32 = 40_320;

const MULTIPLIER: u64 = 6_364_136_223_846_793_005;

/// The random state of one node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chance(u64);

impl Chance {
    /// A draw of a ranking is rejected as biased if its low half is below this number.
    pub const UNFAIR_RANKINGS: u32 = RANKINGS.wrapping_neg() % RANKINGS;

    /// The state of a root.
    pub fn new(seed: Seed) -> Self {
        Self(seed.bits())
    }

    /// The state that takes this root's place after `restarts` restarts.
    pub fn after_restarts(self, restarts: u64) -> Self {
        match restarts {
            0 => self,
            _ => Self(seed::scramble(
                self.branch(Purpose::Restart, 0).0 ^ seed::scramble(restarts),
            )),
        }
    }

    /// The state of the child that is tried in `place`, counted from 0.
    ///
    /// The first child takes one step of Knuth's linear congruential generator, so that a greedy
    /// walk pays one multiplication a move. The others jump to unrelated states.
    #[inline(always)]
    pub fn child(self, place: usize) -> Self {
        match place {
            0 => Self(self.0.wrapping_mul(MULTIPLIER).wrapping_add(1)),
            _ => self.branch(Purpose::Child, place),
        }
    }

    /// The state of the node whose first child this is.
    pub fn first_childs_parent(self) -> Self {
        const INVERSE: u64 = 13_877_824_140_714_322_085;
        const _: () = assert!(MULTIPLIER.wrapping_mul(INVERSE) == 1);
        Self(self.0.wrapping_sub(1).wrapping_mul(INVERSE))
    }

    /// Which of the [`RANKINGS`] this node gives to the first eight moves.
    #[inline(always)]
    pub fn ranking(self) -> u32 {
        self.below(RANKINGS)
    }

    /// The quotient and remainder of [`Self::ranking`], divided by a `divisor` of [`RANKINGS`].
    /// Returns `None` if the first draw is rejected, which happens for one node in 17 million.
    #[inline(always)]
    pub fn split_ranking(self, divisor: u32) -> Option<(usize, usize)> {
        // Scaling in two stages gives both without a division.
        let coarse = (self.0 >> 32) * u64::from(RANKINGS / divisor);
        let fine = (coarse & 0xffff_ffff) * u64::from(divisor);
        let is_fair = fine as u32 >= Self::UNFAIR_RANKINGS;
        is_fair.then_some(((coarse >> 32) as usize, (fine >> 32) as usize))
    }

    /// The state as a number, for the walker that draws with vector instructions.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn bits(self) -> u64 {
        self.0
    }

    /// A rank for each of `moves` moves, by its index: the order that the key `random` gives.
    pub fn ranks(self, moves: usize) -> [u8; MAX_MOVES] {
        let mut ranks = [0; MAX_MOVES];
        ranks[..8].copy_from_slice(&ranks_of_eight(self.ranking()));
        for last in 8..moves {
            ranks[last] = last as u8;
            ranks.swap(last, self.swap_partner(last));
        }
        ranks
    }

    /// For a piece with more than eight moves, the Fisher-Yates shuffle goes on. It swaps the move
    /// `last` with this move, which is at most `last`.
    #[inline(always)]
    pub fn swap_partner(self, last: usize) -> usize {
        self.branch(Purpose::Rank, last).below(last as u32 + 1) as usize
    }

    /// The value of `random` inside an expression, for the candidate that this move reaches.
    #[inline]
    pub fn fraction(self, move_index: usize) -> f64 {
        seed::fraction(self.branch(Purpose::Fraction, move_index).0)
    }

    /// An exactly uniform number in `0..bound`, by Lemire's method of multiplying and rejecting.
    #[inline(always)]
    fn below(mut self, bound: u32) -> u32 {
        let surplus = bound.wrapping_neg() % bound;
        loop {
            // The top bits of the generator are the most random.
            let scaled = (self.0 >> 32) * u64::from(bound);
            if scaled & 0xffff_ffff >= u64::from(surplus) {
                return (scaled >> 32) as u32;
            }
            std::hint::cold_path();
            self = self.branch(Purpose::Redraw, 0);
        }
    }

    /// A state that is unrelated to this state, and to its branches for any other `purpose` or
    /// `index`.
    #[inline]
    fn branch(self, purpose: Purpose, index: usize) -> Self {
        let label = (purpose as u64) << 8 | index as u64;
        Self(seed::scramble(self.0 ^ seed::scramble(label)))
    }
}

/// Several steps from a node to its first child, made as one step. Linear congruential steps
/// compose to a step of the same form.
#[derive(Clone, Copy)]
pub struct JumpAhead {
    multiplier: u64,
    increment: Chance,
}

impl JumpAhead {
    /// No step at all.
    pub const NONE: Self = Self {
        multiplier: 1,
        increment: Chance(0),
    };

    /// One step more.
    #[inline(always)]
    pub fn deeper(self) -> Self {
        Self {
            multiplier: self.multiplier.wrapping_mul(MULTIPLIER),
            increment: self.increment.child(0),
        }
    }

    /// The state that lies this far below `node`.
    #[inline(always)]
    pub fn applied_to(self, node: Chance) -> Chance {
        Chance((node.0.wrapping_mul(self.multiplier)).wrapping_add(self.increment.0))
    }
}

enum Purpose {
    Child = 1,
    Rank = 2,
    Fraction = 3,
    Redraw = 4,
    Restart = 5,
}

/// The ranks 0 to 7, shuffled by the digits of `ranking` in the factorial number system.
pub fn ranks_of_eight(mut ranking: u32) -> [u8; 8] {
    let mut ranks = [0, 1, 2, 3, 4, 5, 6, 7];
    for last in 1..8 {
        ranks.swap(last as usize, (ranking % (last + 1)) as usize);
        ranking /= last + 1;
    }
    ranks
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_ranking_is_a_different_permutation() {
        let all: HashSet<[u8; 8]> = (0..RANKINGS).map(ranks_of_eight).collect();
        assert_eq!(all.len(), RANKINGS as usize);
    }

    #[test]
    fn a_draw_that_would_bias_the_ranking_is_made_again() {
        let biased = Chance(0);
        assert_eq!(
            biased.ranking(),
            biased.branch(Purpose::Redraw, 0).ranking()
        );
        assert_ne!(biased.ranking(), 0);
        assert_eq!(biased.split_ranking(120), None);
    }

    #[test]
    fn each_of_twelve_moves_comes_first_equally_often() {
        let (mut chance, mut firsts) = (Chance::new(Seed::new(1)), [0; 12]);
        for node in 0..60_000 {
            let ranks = chance.ranks(12);
            firsts[ranks.iter().position(|&rank| rank == 0).unwrap()] += 1;
            chance = chance.child(node % 3);
        }
        assert!(
            firsts.iter().all(|n| (4_750..5_250).contains(n)),
            "{firsts:?}"
        );
    }
}
