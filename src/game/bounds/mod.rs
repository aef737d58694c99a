//! Lower bounds on the turns that a game still needs, and the tables that heuristics are made of.
//!
//! Each bound is the cost of an easier task, so it never overestimates. In every such task the
//! knights may ignore each other.
//!
//! The *landmarks* are the pawns that a spanning tree or a path must join: see [`keep_landmarks`].

mod cache;
mod prim;
mod tables;

use super::chase::{Chase, Landing, PawnNumber, PawnSet, earliest_turn};
use super::distance::UNREACHABLE;
use super::{MAX_KNIGHTS, Motion};
use cache::Cache;
pub use tables::{Distance, Forests, PawnDistances, larger, smaller};

/// The distance that the built-in bounds use: a lower bound on the turns that a capture takes.
pub struct CaptureTime;

impl Distance for CaptureTime {
    #[inline(never)]
    fn to_pawn(&self, chase: &Chase, knight: Landing, pawn: PawnNumber) -> f64 {
        chase.soonest(knight, pawn).into()
    }

    #[inline(never)]
    fn between(&self, chase: &Chase, pawns: [PawnNumber; 2], turn: u32) -> f64 {
        chase.gap(pawns, turn).into()
    }
}

/// The bounds that need no linear program.
pub struct Bounds<'a> {
    chase: &'a Chase<'a>,
    pub pawn_distances: PawnDistances<'a, CaptureTime>,
    forests: Forests<'a, CaptureTime>,
    /// The landmarks of each set of fleeing pawns. It is created when the size of a set is first
    /// known.
    landmarks: Option<Cache>,
}

impl<'a> Bounds<'a> {
    pub fn new(chase: &'a Chase<'a>) -> Self {
        Self {
            chase,
            pawn_distances: PawnDistances::new(chase, CaptureTime, 1),
            forests: Forests::new(chase, CaptureTime, 1),
            landmarks: None,
        }
    }

    /// The larger of the bounds `farthest` and `spanning_tree`.
    pub fn best(&mut self, knights: &[Landing], left: PawnSet) -> u32 {
        let farthest = self.farthest(knights, left);
        farthest.max(self.spanning_tree(knights, left))
    }

    /// The turns to the pawn that takes longest to capture.
    #[inline(always)]
    pub fn farthest(&mut self, knights: &[Landing], left: PawnSet) -> u32 {
        self.pawn_distances.fold(knights, left, 0.0, larger) as u32
    }

    /// The turns to the nearest landmark, plus the minimum spanning tree of the landmarks.
    #[inline(always)]
    pub fn spanning_tree(&mut self, knights: &[Landing], left: PawnSet) -> u32 {
        let chase = self.chase;
        if chase.game.motion != Motion::Flee {
            return self.shared_forest(knights, left);
        }
        const CORNERS: usize = 4;
        let cache = self
            .landmarks
            .get_or_insert_with(|| Cache::new(1 << 12, 1 + left.words.len(), CORNERS, 1));
        let row = cache.hashed(left.words, 0, |row| {
            let mut pawns = left.list();
            keep_landmarks(chase, &mut pawns);
            // If there are fewer landmarks than corners, some are repeated.
            row.copy_from_slice(&[0, 1, 2, 3].map(|place| pawns[place % pawns.len()].into()));
        });
        let landmarks: [PawnNumber; CORNERS] = std::array::from_fn(|place| row[place] as u16);
        chase.with_set(&landmarks, |set| self.shared_forest(knights, set))
    }

    /// The spanning-forest bound. Among the knights that make captures, at least one makes the mean
    /// number of moves or more.
    #[inline(always)]
    fn shared_forest(&mut self, knights: &[Landing], pawns: PawnSet) -> u32 {
        if let [knight] = knights {
            let nearest = self
                .pawn_distances
                .fold(knights, pawns, f64::INFINITY, smaller);
            let tree = self.forests.weights(knight.turn, pawns)[0];
            return UNREACHABLE.min((nearest + tree) as u32);
        }
        let share = |(capturers, moves): (u32, u32)| match moves {
            UNREACHABLE.. => UNREACHABLE,
            _ => moves.div_ceil(capturers),
        };
        let moves = (1..).zip(self.forest_moves(knights, pawns));
        moves.map(share).fold(UNREACHABLE, u32::min)
    }

    /// Lower bounds on the total moves of the knights, if 1, 2, 3... of them make captures.
    ///
    /// Each capturing knight walks to its first pawn. Their paths from there form a spanning
    /// forest.
    #[inline(always)]
    pub fn forest_moves(
        &mut self,
        knights: &[Landing],
        pawns: PawnSet,
    ) -> impl Iterator<Item = u32> + use<> {
        let mut moves = [0; MAX_KNIGHTS];
        for (walk, &knight) in moves.iter_mut().zip(knights) {
            let mut distance = self.pawn_distances.from(knight);
            let mut nearest = f64::INFINITY;
            pawns.for_each(|pawn| nearest = smaller(nearest, distance(pawn)));
            *walk = nearest as u32;
        }
        moves[..knights.len()].sort_unstable();
        let turn = earliest_turn(knights);
        let mut walks = 0;
        for (moves, &forest) in moves.iter_mut().zip(self.forests.weights(turn, pawns)) {
            walks += *moves;
            *moves = walks + forest as u32;
        }
        moves.into_iter().take(knights.len())
    }
}

/// Reduces `pawns` to the landmarks. Leaving pawns out only makes the task easier, so bounds hold.
///
/// Pawns that flee to one corner meet there, so the gaps between them are 0. The late ones among
/// them also narrow the gaps to other corners. So only the first to arrive in each corner is kept.
/// If the pawns do not flee, all are kept.
#[inline]
pub fn keep_landmarks(chase: &Chase, pawns: &mut Vec<PawnNumber>) {
    if chase.game.motion != Motion::Flee {
        return;
    }
    let mut kept = 0;
    for place in 0..pawns.len() {
        let track = chase.track(pawns[place]);
        let shares_corner = |&rival: &PawnNumber| chase.track(rival).rest[0] == track.rest[0];
        let rival = pawns[..kept].iter().position(shares_corner).unwrap_or(kept);
        if rival == kept || track.flight_turns() < chase.track(pawns[rival]).flight_turns() {
            pawns[rival] = pawns[place];
        }
        kept = kept.max(rival + 1);
    }
    pawns.truncate(kept);
}
