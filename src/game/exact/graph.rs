//! The places where pawns can be captured, and the turns between them.

use crate::board::Square;
use crate::game::Motion;
use crate::game::chase::{Chase, Landing, PawnNumber};
use crate::game::distance::UNREACHABLE;

/// Something for a knight to land on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    /// A square of one or more alternating pawns.
    Square(Square),
    /// A fleeing pawn, wherever it is by then.
    Pawn(PawnNumber),
}

impl Target {
    /// The fewest turns in which `knight` can land here.
    #[inline]
    pub fn turns_from(self, knight: Landing, chase: &Chase) -> u32 {
        let landing = match self {
            Self::Square(square) => chase.arrival(knight, square, knight.turn),
            Self::Pawn(pawn) => chase.first_chance(knight, pawn),
        };
        (landing.turn - knight.turn).min(UNREACHABLE)
    }
}

/// What is left of a game once the knights may ignore each other: a table of distances.
///
/// With alternating pawns the distances are exact, and with fleeing ones they are lower bounds.
pub struct Targets {
    pub places: Vec<Target>,
    /// For each pawn the targets that capture it, which may be the same. No two pairs are equal.
    pub pawns: Vec<[usize; 2]>,
    /// For each target the pawns that it captures.
    pub captured: Vec<Vec<usize>>,
    /// For each knight the turns to each target.
    pub from_knights: Vec<Vec<u32>>,
    /// For each target the turns to each target.
    pub between: Vec<Vec<u32>>,
}

impl Targets {
    pub fn new(chase: &Chase, knights: &[Landing], left: &[PawnNumber]) -> Self {
        let is_reachable = |&target: &Target| {
            let reaches =
                |&square| target.turns_from(Landing { turn: 0, square }, chase) < UNREACHABLE;
            chase.game.knights.iter().any(reaches)
        };
        let pair = |&pawn: &PawnNumber| match chase.game.motion {
            Motion::Flee => [Target::Pawn(pawn); 2],
            Motion::Alternate => match chase.track(pawn).rest.map(Target::Square) {
                [one, other] if !is_reachable(&one) => [other; 2],
                [one, other] if !is_reachable(&other) => [one; 2],
                [one, other] => [one.min(other), one.max(other)],
            },
        };
        let mut pairs: Vec<[Target; 2]> = left.iter().map(pair).collect();
        pairs.sort_unstable();
        pairs.dedup();
        let mut places = pairs.concat();
        places.sort_unstable();
        places.dedup();

        let number = |target: Target| places.partition_point(|&place| place < target);
        let pawns: Vec<[usize; 2]> = pairs.iter().map(|pair| pair.map(number)).collect();
        let mut captured = vec![Vec::new(); places.len()];
        for (pawn, &[one, other]) in pawns.iter().enumerate() {
            captured[one].push(pawn);
            captured[other].extend((other != one).then_some(pawn));
        }
        let turn = knights.iter().map(|knight| knight.turn).min().unwrap_or(0);
        let leg = |from: Target, to: Target| match (from, to) {
            (Target::Square(from), Target::Square(to)) => chase.distances.between(from, to),
            (Target::Pawn(from), Target::Pawn(to)) => chase.gap([from, to], turn),
            _ => unreachable!("all pawns of a game move alike"),
        };
        let from_knight = |&knight| {
            places
                .iter()
                .map(|to| to.turns_from(knight, chase))
                .collect()
        };
        let from_target = |&from| places.iter().map(|&to| leg(from, to)).collect();
        Self {
            from_knights: knights.iter().map(from_knight).collect(),
            between: places.iter().map(from_target).collect(),
            places,
            pawns,
            captured,
        }
    }

    pub fn count(&self) -> usize {
        self.places.len()
    }

    /// The square of `target`, which must belong to an alternating pawn.
    pub fn square(&self, target: usize) -> Square {
        match self.places[target] {
            Target::Square(square) => square,
            Target::Pawn(_) => unreachable!("a fleeing pawn has no one square"),
        }
    }

    /// Whether `target` captures several pawns.
    pub fn is_shared(&self, target: usize) -> bool {
        self.captured[target].len() > 1
    }

    /// Whether no shortest route needs both of a pawn's targets, since one serves no other pawn.
    pub fn are_alternatives(&self, [one, other]: [usize; 2]) -> bool {
        let is_only_for_pair = |target: usize| match self.captured[target][..] {
            [pawn] => self.pawns[pawn] == [one.min(other), one.max(other)],
            _ => false,
        };
        is_only_for_pair(one) || is_only_for_pair(other)
    }
}
