//! The distances and spanning trees that estimates are made of.
//!
//! A* asks for millions of estimates, so a knight's distances to the pawns are kept for each
//! square, and a spanning tree for each set of pawns.

use super::cache::Cache;
use super::prim::Prim;
use crate::game::chase::{Chase, Landing, PawnNumber, PawnSet};

/// A measure of distance in the game. It is never NaN. It may depend on the turn only through
/// [`Chase::clock`].
pub trait Distance {
    fn to_pawn(&self, chase: &Chase, knight: Landing, pawn: PawnNumber) -> f64;

    fn between(&self, chase: &Chase, pawns: [PawnNumber; 2], turn: u32) -> f64;
}

/// Quicker than [`f64::min`], which checks for NaN.
#[inline]
pub fn smaller(a: f64, b: f64) -> f64 {
    if b < a { b } else { a }
}

#[inline]
pub fn larger(a: f64, b: f64) -> f64 {
    if b > a { b } else { a }
}

/// A cache with a row for each of `origins` at each clock. A row holds the distances to all pawns.
///
/// A row has one extra entry at its end. That entry is NaN until the whole row is filled.
fn rows(chase: &Chase, origins: usize, caches: usize) -> Cache {
    let count = origins.saturating_mul(chase.last_flight_turn as usize + 1);
    Cache::new(count, 1, chase.tracks.len() + 1, caches)
}

#[inline(always)]
fn row_of<'a>(rows: &'a mut Cache, chase: &Chase, knight: Landing) -> &'a mut [f64] {
    let board = chase.game.board();
    rows.numbered(chase.clock(knight.turn) as usize * board.area() + board.index(knight.square))
}

/// The value of an `entry` of a row. NaN means that it has not been measured yet.
#[inline(always)]
fn get_or_measure(entry: &mut f64, measure: impl FnOnce() -> f64) -> f64 {
    if entry.is_nan() {
        std::hint::cold_path();
        *entry = measure();
    }
    *entry
}

/// The distances from knights to pawns.
pub struct PawnDistances<'a, D> {
    chase: &'a Chase<'a>,
    distance: D,
    rows: Cache,
    /// Room for each pawn's distance from the nearest of several knights.
    nearest: Vec<f64>,
}

impl<'a, D: Distance> PawnDistances<'a, D> {
    /// `caches` is the number of caches that share the memory.
    pub fn new(chase: &'a Chase<'a>, distance: D, caches: usize) -> Self {
        Self {
            chase,
            distance,
            rows: rows(chase, chase.game.board().area(), caches),
            nearest: Vec::new(),
        }
    }

    /// A function that gives the distance from `knight` to a pawn. It measures only the pawns that
    /// it is asked about.
    #[inline(always)]
    pub fn from(&mut self, knight: Landing) -> impl FnMut(PawnNumber) -> f64 {
        let chase = self.chase;
        let distance = &self.distance;
        let row = row_of(&mut self.rows, chase, knight);
        move |pawn| {
            get_or_measure(&mut row[usize::from(pawn)], || {
                distance.to_pawn(chase, knight, pawn)
            })
        }
    }

    /// Folds the distances of the pawns `left` with `join`. Each distance is from the nearest
    /// knight.
    #[inline(always)]
    pub fn fold(
        &mut self,
        knights: &[Landing],
        left: PawnSet,
        mut so_far: f64,
        join: impl Fn(f64, f64) -> f64,
    ) -> f64 {
        let row = match knights {
            &[knight] => self.whole_row(knight),
            _ => self.row_of_team(knights),
        };
        left.for_each(|pawn| so_far = join(so_far, row[usize::from(pawn)]));
        so_far
    }

    #[inline(always)]
    fn whole_row(&mut self, knight: Landing) -> &[f64] {
        let row = row_of(&mut self.rows, self.chase, knight);
        let (mark, row) = row.split_last_mut().expect("a row has a mark");
        get_or_measure(mark, || {
            for (pawn, entry) in (0..).zip(&mut *row) {
                *entry = self.distance.to_pawn(self.chase, knight, pawn);
            }
            0.0
        });
        row
    }

    fn row_of_team(&mut self, knights: &[Landing]) -> &[f64] {
        let mut nearest = std::mem::take(&mut self.nearest);
        self.whole_row(knights[0]).clone_into(&mut nearest);
        for &knight in &knights[1..] {
            for (nearest, &distance) in nearest.iter_mut().zip(self.whole_row(knight)) {
                *nearest = smaller(*nearest, distance);
            }
        }
        self.nearest = nearest;
        &self.nearest
    }
}

/// The weights of the lightest spanning forests of the pawns.
pub struct Forests<'a, D> {
    chase: &'a Chase<'a>,
    distance: D,
    caches: usize,
    rows: Cache,
    /// The weights for each set of pawns. It is created when the size of a set is first known.
    weights: Option<Cache>,
    prim: Prim,
}

impl<'a, D: Distance> Forests<'a, D> {
    /// `caches` is the number of caches that share the memory.
    pub fn new(chase: &'a Chase<'a>, distance: D, caches: usize) -> Self {
        Self {
            chase,
            distance,
            caches,
            rows: rows(chase, chase.tracks.len(), caches),
            weights: None,
            prim: Prim::default(),
        }
    }

    /// The weights for 1, 2, 3... trees, up to the number of knights.
    ///
    /// `left` must have the same bit layout in every call, because its words are the cache's key.
    #[inline(always)]
    pub fn weights(&mut self, turn: u32, left: PawnSet) -> &[f64] {
        let chase = self.chase;
        let pawns = chase.tracks.len();
        let weights = self.weights.get_or_insert_with(|| {
            let sets = (2 << pawns.min(15)) * (chase.last_flight_turn as usize + 1);
            Cache::new(
                sets,
                1 + left.words.len(),
                chase.game.knights.len(),
                self.caches,
            )
        });
        let clock = chase.clock(turn);
        let weight = |[from, to]: [PawnNumber; 2]| {
            let row = self
                .rows
                .numbered(clock as usize * pawns + usize::from(from));
            get_or_measure(&mut row[usize::from(to)], || {
                self.distance.between(chase, [from, to], clock)
            })
        };
        weights.hashed(left.words, clock.into(), |row| {
            self.prim.forests(left, weight, row)
        })
    }
}
