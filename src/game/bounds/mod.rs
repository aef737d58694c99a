//! Lower bounds on the turns that a game still needs: A*'s heuristics.
//!
//! Each is the cost of an easier task, so none overestimates. All let the knights ignore each other.

mod memo;

use std::fmt;
use std::str::FromStr;

use super::chase::{Chase, Landing, PawnNumber};
use super::distance::UNREACHABLE;
use super::priced::{Budget, Prices, Relaxation, Target, Targets};
use super::{MAX_KNIGHTS, Motion};
use crate::input::diagnostic::{self, Diagnostic};
use memo::{Key, Memo, Reach};

/// An estimate of the turns left, for A*. All are admissible, for any knights and either motion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Heuristic {
    /// The turns to capture the pawn that takes longest to reach.
    Farthest,
    /// The turns to the nearest pawn, plus the lightest tree that joins all pawns.
    SpanningTree,
    /// The mean of those two, rounded up.
    Average,
    /// The shortest path through all pawns when fractions of legs are allowed. Much the strongest.
    PricedPath,
}

impl Heuristic {
    /// Each heuristic, with its name.
    pub const ALL: [(&str, Self); 4] = [
        ("farthest", Self::Farthest),
        ("spanning-tree", Self::SpanningTree),
        ("average", Self::Average),
        ("priced-path", Self::PricedPath),
    ];
}

impl FromStr for Heuristic {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        diagnostic::choose("heuristic", text, &Self::ALL)
    }
}

impl fmt::Display for Heuristic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(Self::ALL[*self as usize].0)
    }
}

/// Computes bounds, and remembers the costly parts, which depend on the pawns but not the knights.
pub struct Bounds<'a> {
    chase: &'a Chase<'a>,
    last_flight_turn: u32,
    reach: Reach<'a>,
    /// Room for a number for each pawn.
    soonest: Vec<u32>,
    key: Key,
    /// The weights of the lightest forests of 1, 2, 3... trees.
    forests: Memo<[u32; MAX_KNIGHTS]>,
    /// Prices from which the turns of the first legs have been taken out.
    prices: Memo<(Vec<Target>, Prices)>,
}

impl<'a> Bounds<'a> {
    pub fn new(chase: &'a Chase<'a>) -> Self {
        Self {
            chase,
            last_flight_turn: chase.last_flight_turn(),
            reach: Reach::new(chase),
            soonest: Vec::new(),
            key: Key::default(),
            forests: Memo::default(),
            prices: Memo::default(),
        }
    }

    /// The turns that `knights` need at least to capture `left`, or `None` if they never can.
    #[inline]
    pub fn estimate(
        &mut self,
        heuristic: Heuristic,
        knights: &[Landing],
        left: &[PawnNumber],
    ) -> Option<u32> {
        /// Far more than one pricing ever needs.
        const PRICING_CUTOFF: u64 = 1_000_000;
        let turns = match heuristic {
            _ if left.is_empty() => 0,
            Heuristic::Farthest => self.farthest(knights, left),
            Heuristic::SpanningTree => self.spanning_tree(knights, left),
            Heuristic::Average => {
                (self.farthest(knights, left) + self.spanning_tree(knights, left)).div_ceil(2)
            }
            Heuristic::PricedPath => {
                let moves = self.priced_moves(knights, left, &Budget::new(PRICING_CUTOFF));
                // Some knight makes at least an even share of the moves.
                let share = moves.div_ceil(knights.len() as u32);
                share.max(self.simple(knights, left))
            }
        };
        (turns < UNREACHABLE).then_some(turns)
    }

    /// The better of the two bounds that need no prices.
    pub fn simple(&mut self, knights: &[Landing], left: &[PawnNumber]) -> u32 {
        self.farthest(knights, left)
            .max(self.spanning_tree(knights, left))
    }

    /// For knights that all stand in the same turn.
    #[inline]
    fn farthest(&mut self, knights: &[Landing], left: &[PawnNumber]) -> u32 {
        self.last_capture(knights, left)
            .saturating_sub(knights[0].turn)
    }

    /// The turn before which `knights` cannot have captured all of `left`.
    #[inline]
    pub fn last_capture(&mut self, knights: &[Landing], left: &[PawnNumber]) -> u32 {
        self.soonest.clear();
        self.soonest.resize(left.len(), u32::MAX);
        for &knight in knights {
            for (soonest, turns) in self.soonest.iter_mut().zip(self.reach.turns(knight, left)) {
                *soonest = (knight.turn + turns).min(*soonest);
            }
        }
        self.soonest.iter().copied().max().unwrap_or(0)
    }

    #[inline]
    fn spanning_tree(&mut self, knights: &[Landing], left: &[PawnNumber]) -> u32 {
        let shares = (1..).zip(self.forest_moves(knights, left));
        let shares = shares.map(|(hunters, moves)| match moves {
            UNREACHABLE.. => UNREACHABLE,
            _ => moves.div_ceil(hunters),
        });
        shares.min().unwrap_or(0)
    }

    /// The moves that the knights need in all, at least, if 1, 2, 3... of them make captures.
    ///
    /// Each of those walks to its first pawn, and their paths from there form a spanning forest.
    #[inline]
    pub fn forest_moves(
        &mut self,
        knights: &[Landing],
        left: &[PawnNumber],
    ) -> impl Iterator<Item = u32> + use<> {
        self.choose_landmarks(knights, left);
        let (chase, key) = (self.chase, &self.key);
        let mut nearest = [UNREACHABLE; MAX_KNIGHTS];
        for (nearest, &knight) in nearest.iter_mut().zip(knights) {
            *nearest = self
                .reach
                .turns(knight, &key.landmarks)
                .fold(UNREACHABLE, u32::min);
        }
        nearest[..knights.len()].sort_unstable();
        let forests = *self.forests.get(key, 2, || lightest_forests(chase, key));
        let walks = nearest.into_iter().scan(0, |sum, turns| {
            *sum += turns;
            Some(*sum)
        });
        (walks.zip(forests).map(|(walks, forest)| walks + forest)).take(knights.len())
    }

    /// The moves that the knights need in all, at least, by the `priced-path` bound.
    ///
    /// Prices are found for the first state that has these pawns left. They hold wherever the
    /// knights go from there, since only the first legs change.
    pub fn priced_moves(
        &mut self,
        knights: &[Landing],
        left: &[PawnNumber],
        budget: &Budget,
    ) -> u32 {
        self.choose_landmarks(knights, left);
        let (chase, key) = (self.chase, &self.key);
        let (places, prices) = self.prices.get(key, 24 + 16 * knights.len(), || {
            let targets = Targets::new(chase, knights, &key.landmarks);
            let mut prices = Relaxation::priced(&targets, budget).prices(f64::NEG_INFINITY, budget);
            for (first, &turns) in prices
                .first
                .iter_mut()
                .flatten()
                .zip(targets.from_knights.iter().flatten())
            {
                *first -= f64::from(turns);
            }
            (targets.places, prices)
        });
        budget.spend(8 * places.len() * knights.len());
        Prices::turns(prices.bound_with(|knight, target| {
            prices.first[knight][target]
                + f64::from(places[target].turns_from(knights[knight], chase))
        }))
    }

    /// Chooses the pawns that the trees and paths join. Leaving some out only makes the task easier.
    ///
    /// Pawns that flee to one corner meet there, so that the gaps between them are nothing, and the
    /// stragglers narrow the gaps to other corners. Only the first to arrive is worth keeping.
    #[inline]
    fn choose_landmarks(&mut self, knights: &[Landing], left: &[PawnNumber]) {
        let (chase, key) = (self.chase, &mut self.key);
        key.knights = knights.len();
        key.clock = knights
            .iter()
            .map(|knight| knight.turn)
            .fold(self.last_flight_turn, u32::min);
        key.landmarks.clear();
        if chase.game.motion == Motion::Alternate {
            return key.landmarks.extend(left);
        }
        for &pawn in left {
            let track = chase.track(pawn);
            match key
                .landmarks
                .iter_mut()
                .find(|rival| chase.track(**rival).rest == track.rest)
            {
                Some(rival) if track.flight_turns() < chase.track(*rival).flight_turns() => {
                    *rival = pawn
                }
                Some(_) => {}
                None => key.landmarks.push(pawn),
            }
        }
    }
}

/// Prim's method finds the lightest tree. Cutting its heaviest edges leaves the lightest forests.
fn lightest_forests(chase: &Chase, key: &Key) -> [u32; MAX_KNIGHTS] {
    let mut outside: Vec<(u32, PawnNumber)> = key
        .landmarks
        .iter()
        .map(|&pawn| (UNREACHABLE, pawn))
        .collect();
    let mut edges = Vec::with_capacity(outside.len());
    let mut joined = outside.pop();
    while let Some((_, newest)) = joined {
        for (gap, pawn) in &mut outside {
            *gap = chase.gap([newest, *pawn], key.clock).min(*gap);
        }
        let nearest = (0..outside.len()).min_by_key(|&place| outside[place].0);
        joined = nearest.map(|place| outside.swap_remove(place));
        edges.extend(joined.map(|(gap, _)| gap));
    }
    edges.sort_unstable();
    std::array::from_fn(|cuts| edges[..edges.len().saturating_sub(cuts)].iter().sum())
}
