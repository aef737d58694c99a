//! How hard branch and cut works at each node.

use crate::game::setup::{Game, Motion};

/// The most rounds of cuts at one node.
#[derive(Clone, Copy)]
pub struct Rounds {
    /// The rounds of subtour and comb cuts alone. They come first.
    pub plain: u32,
    /// The rounds that also add {0, ½}-cuts.
    pub parity: u32,
    /// Those rounds end after this many stalls.
    pub most_stalls: u32,
    /// A round that raises the bound by less than this is a stall.
    pub least_gain: f64,
}

impl Rounds {
    /// Before the search for each deadline, under a heavy effort.
    pub const STRENGTHENING: Self = Self {
        plain: 10,
        parity: 80,
        most_stalls: 10,
        least_gain: 0.01,
    };

    const HEAVY: Self = Self {
        plain: 0,
        parity: 12,
        most_stalls: 2,
        least_gain: 0.02,
    };

    const fn plain(plain: u32) -> Self {
        Self {
            plain,
            parity: 0,
            ..Self::HEAVY
        }
    }
}

#[derive(Clone, Copy)]
pub struct Effort {
    pub at_root: Rounds,
    pub at_node: Rounds,
    /// The most candidates at a node that get strong branching.
    pub strong_branchings: u32,
    /// The most pivots for each branch in strong branching.
    pub pivots: u32,
    /// The reliability threshold: after this many strong branchings, pseudocosts are trusted.
    pub reliability: u32,
}

impl Effort {
    /// Many quick nodes, for few pawns.
    pub const LIGHT: Self = Self {
        at_root: Rounds::plain(10),
        at_node: Rounds::plain(2),
        strong_branchings: 4,
        pivots: 14,
        reliability: 2,
    };

    /// Few nodes with strong bounds. With 100 pawns, the root's bound rises by two or three turns.
    pub const HEAVY: Self = Self {
        at_root: Rounds::HEAVY,
        at_node: Rounds::HEAVY,
        strong_branchings: 12,
        pivots: 40,
        reliability: 4,
    };

    pub fn is_heavy(self) -> bool {
        self.at_node.parity > 0
    }

    pub fn for_game(game: &Game) -> Self {
        if needs_parity_cuts(game.knights.len(), game.pawns.len(), game.motion) {
            Self::HEAVY
        } else {
            Self::LIGHT
        }
    }
}

/// Whether the default solver uses {0, ½}-cuts on such a game.
pub fn needs_parity_cuts(knights: usize, pawns: usize, motion: Motion) -> bool {
    knights == 1 && pawns >= 64 && motion != Motion::Flee
}
