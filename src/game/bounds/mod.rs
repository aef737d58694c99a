//! Lower bounds on the turns that a game still needs: A*'s heuristics.
//!
//! Each is the cost of an easier task, so none overestimates. All let the knights ignore each other.

mod memo;
mod prim;

use super::chase::{Chase, Landing, PawnNumber};
use super::distance::UNREACHABLE;
use super::{MAX_KNIGHTS, Motion};
use memo::Reach;
pub use memo::{Key, Memo};
pub use prim::Prim;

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
        }
    }

    /// The better of the two bounds that need no linear program.
    pub fn simple(&mut self, knights: &[Landing], left: &[PawnNumber]) -> u32 {
        self.farthest(knights, left)
            .max(self.spanning_tree(knights, left))
    }

    /// For knights that all stand in the same turn.
    #[inline]
    pub fn farthest(&mut self, knights: &[Landing], left: &[PawnNumber]) -> u32 {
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
    pub fn spanning_tree(&mut self, knights: &[Landing], left: &[PawnNumber]) -> u32 {
        fewest_turns(self.forest_moves(knights, left))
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

    /// Chooses the pawns that the trees and paths join. Leaving some out only makes the task easier.
    ///
    /// Pawns that flee to one corner meet there, so that the gaps between them are nothing, and the
    /// stragglers narrow the gaps to other corners. Only the first to arrive is worth keeping.
    #[inline]
    pub fn choose_landmarks(&mut self, knights: &[Landing], left: &[PawnNumber]) -> &Key {
        let (chase, key) = (self.chase, &mut self.key);
        key.knights = knights.len();
        key.clock = knights
            .iter()
            .map(|knight| knight.turn)
            .fold(self.last_flight_turn, u32::min);
        key.landmarks.clear();
        if chase.game.motion != Motion::Flee {
            key.landmarks.extend(left);
            return key;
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
        key
    }
}

/// The turns that a team needs if it makes so many `moves` in all with 1, 2, 3... of its knights.
#[inline]
pub fn fewest_turns(moves: impl Iterator<Item = u32>) -> u32 {
    let shares = (1..).zip(moves).map(|(hunters, moves)| match moves {
        UNREACHABLE.. => UNREACHABLE,
        _ if hunters == 1 => moves,
        _ => moves.div_ceil(hunters),
    });
    shares.min().unwrap_or(0)
}

pub fn lightest_forests(chase: &Chase, key: &Key) -> [u32; MAX_KNIGHTS] {
    let gap = |pawns| f64::from(chase.gap(pawns, key.clock));
    let mut forests = [0.0; MAX_KNIGHTS];
    Prim::default().forests(key.landmarks.iter().copied(), gap, &mut forests);
    forests.map(|weight| weight as u32)
}
