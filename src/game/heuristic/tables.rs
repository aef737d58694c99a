//! The distances and spanning trees that estimates are made of, each computed once and kept.

use super::cache::Cache;
use super::formula::Metric;
use crate::board::Square;
use crate::expression::Expression;
use crate::game::bounds::{self, Bounds, Prim};
use crate::game::chase::{Chase, Landing, PawnNumber, PawnSet};

#[inline]
pub fn smaller(a: f64, b: f64) -> f64 {
    if b < a { b } else { a }
}

/// A user's distance, or else the turns that a capture takes.
pub struct Distance<'a> {
    chase: &'a Chase<'a>,
    formula: Option<Expression<Metric>>,
    /// The pawns stand where they do after this turn in all later ones.
    last_clock: u32,
    caches: usize,
}

impl<'a> Distance<'a> {
    pub fn new(chase: &'a Chase<'a>, formula: Option<Expression<Metric>>, caches: usize) -> Self {
        let last_clock = chase.last_flight_turn();
        Self {
            chase,
            formula,
            last_clock,
            caches,
        }
    }

    /// A cache with a row of distances to all pawns, for so many `origins` at each clock.
    fn rows(&self, origins: usize) -> Cache {
        let count = origins.saturating_mul(self.last_clock as usize + 1);
        Cache::new(count, 1, self.chase.tracks.len(), self.caches)
    }

    #[inline(never)]
    fn fill_from_knight(&self, knight: Landing, row: &mut [f64]) {
        for (pawn, distance) in (0..).zip(row) {
            *distance = match &self.formula {
                Some(formula) => self.least(formula, &[knight.square], pawn, knight.turn),
                None => self.chase.soonest(&[knight], pawn).into(),
            };
        }
    }

    #[inline(never)]
    fn fill_from_pawn(&self, from: PawnNumber, clock: u32, row: &mut [f64]) {
        let squares = self.chase.track(from).places(clock);
        for (pawn, distance) in (0..).zip(row) {
            *distance = match &self.formula {
                Some(formula) => self.least(formula, &squares, pawn, clock),
                None => self.chase.gap([from, pawn], clock).into(),
            };
        }
    }

    /// The least value of `formula` between one of `squares` and a square of `pawn`.
    fn least(
        &self,
        formula: &Expression<Metric>,
        squares: &[Square],
        pawn: PawnNumber,
        turn: u32,
    ) -> f64 {
        let places = self.chase.track(pawn).places(turn);
        let places = &places[..1 + usize::from(places[0] != places[1])];
        let mut least = f64::INFINITY;
        for &from in squares {
            for &to in places {
                let value = formula.value(&|&metric| self.measure(metric, from, to));
                least = smaller(least, if value.is_nan() { 0.0 } else { value });
            }
        }
        least
    }

    fn measure(&self, metric: Metric, from: Square, to: Square) -> f64 {
        let rows = from.row.abs_diff(to.row);
        let cols = from.col.abs_diff(to.col);
        match metric {
            Metric::Leaps => self.chase.distances.between(from, to).into(),
            Metric::Manhattan => (rows + cols).into(),
            Metric::Euclidean => f64::from(rows * rows + cols * cols).sqrt(),
            Metric::Chebyshev => rows.max(cols).into(),
        }
    }
}

/// The distances from knights to pawns.
pub struct Reach<'a> {
    distance: Distance<'a>,
    rows: Cache,
    /// Room for each pawn's distance from the nearest of several knights.
    nearest: Vec<f64>,
}

impl<'a> Reach<'a> {
    pub fn new(distance: Distance<'a>) -> Self {
        let rows = distance.rows(distance.chase.game.board().area());
        Self {
            distance,
            rows,
            nearest: Vec::new(),
        }
    }

    /// Joins the distances of the pawns `left`, each from its nearest knight.
    #[inline(always)]
    pub fn fold(
        &mut self,
        knights: &[Landing],
        left: PawnSet,
        first: f64,
        join: impl Fn(f64, f64) -> f64,
    ) -> f64 {
        let row = match knights {
            [knight] => self.row_of(*knight),
            _ => self.row_of_team(knights),
        };
        let mut so_far = first;
        left.for_each(|pawn| so_far = join(so_far, row[usize::from(pawn)]));
        so_far
    }

    /// The distances of all pawns from `knight`.
    #[inline(always)]
    pub fn row_of(&mut self, knight: Landing) -> &[f64] {
        Self::row(&mut self.rows, &self.distance, knight)
    }

    fn row_of_team(&mut self, knights: &[Landing]) -> &[f64] {
        self.nearest.clear();
        self.nearest
            .extend(Self::row(&mut self.rows, &self.distance, knights[0]));
        for &knight in &knights[1..] {
            let row = Self::row(&mut self.rows, &self.distance, knight);
            for (nearest, &distance) in self.nearest.iter_mut().zip(row) {
                *nearest = smaller(*nearest, distance);
            }
        }
        &self.nearest
    }

    #[inline(always)]
    fn row<'rows>(rows: &'rows mut Cache, distance: &Distance, knight: Landing) -> &'rows [f64] {
        let board = distance.chase.game.board();
        let clock = knight.turn.min(distance.last_clock) as usize;
        let number = clock * board.area() + board.index(knight.square);
        rows.numbered(number, |row| distance.fill_from_knight(knight, row))
    }
}

/// The weights of the lightest spanning forests of the pawns.
pub struct Forests<'a> {
    distance: Distance<'a>,
    rows: Cache,
    /// Made once the size of a set of pawns is known.
    weights: Option<Cache>,
    most_trees: usize,
    prim: Prim,
    list: Vec<PawnNumber>,
}

impl<'a> Forests<'a> {
    pub fn new(distance: Distance<'a>, most_trees: usize) -> Self {
        let rows = distance.rows(distance.chase.tracks.len());
        Self {
            distance,
            rows,
            weights: None,
            most_trees,
            prim: Prim::default(),
            list: Vec::new(),
        }
    }

    /// The weights for 1, 2, 3... trees.
    #[inline(always)]
    pub fn weights(&mut self, turn: u32, left: PawnSet) -> &[f64] {
        let Self {
            distance,
            rows,
            weights,
            most_trees,
            prim,
            list,
        } = self;
        let pawns = distance.chase.tracks.len();
        let weights = weights.get_or_insert_with(|| {
            let sets = (2 << pawns.min(15)) * (distance.last_clock as usize + 1);
            Cache::new(sets, 1 + left.words.len(), *most_trees, distance.caches)
        });
        let clock = turn.min(distance.last_clock);
        let weight = |[from, to]: [PawnNumber; 2]| {
            let number = clock as usize * pawns + usize::from(from);
            rows.numbered(number, |row| distance.fill_from_pawn(from, clock, row))[usize::from(to)]
        };
        weights.hashed(left.words, clock.into(), |row| {
            prim.forests(left.list(list).iter().copied(), weight, row)
        })
    }
}

/// The fleeing pawns that the built-in tree joins, one for each corner, and their forests.
pub struct Landmarks<'a> {
    chase: &'a Chase<'a>,
    bounds: Box<Bounds<'a>>,
    /// Made once the size of a set of pawns is known.
    known: Option<Cache>,
    list: Vec<PawnNumber>,
}

impl<'a> Landmarks<'a> {
    const CORNERS: usize = 4;

    pub fn new(chase: &'a Chase<'a>) -> Self {
        Self {
            chase,
            bounds: Box::new(Bounds::new(chase)),
            known: None,
            list: Vec::new(),
        }
    }

    /// Their numbers, of which some may repeat, and the weights for 1, 2, 3... trees.
    #[inline(always)]
    pub fn of(&mut self, knights: &[Landing], left: PawnSet) -> (&[f64], &[f64]) {
        let Self {
            chase,
            bounds,
            known,
            list,
        } = self;
        let width = Self::CORNERS + knights.len();
        let known =
            known.get_or_insert_with(|| Cache::new(1 << 12, 1 + left.words.len(), width, 1));
        let fill = |row: &mut [f64]| {
            let key = bounds.choose_landmarks(knights, left.list(list));
            let pawns = key
                .landmarks
                .iter()
                .cycle()
                .take(Self::CORNERS)
                .map(|&pawn| u32::from(pawn));
            for (entry, number) in row
                .iter_mut()
                .zip(pawns.chain(bounds::lightest_forests(chase, key)))
            {
                *entry = number.into();
            }
        };
        known
            .hashed(left.words, knights[0].turn.into(), fill)
            .split_at(Self::CORNERS)
    }
}
