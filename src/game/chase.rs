//! When and where a knight can capture each pawn.
//!
//! Pawns take no notice of the knights' moves, so their tracks are known in advance. A knight
//! captures a pawn by landing where the pawn stands, or where it is about to step. For an
//! alternating pawn those are always the same two squares. For a fleeing pawn they change until it
//! rests in a corner.
//!
//! A *chance* is a landing that captures a given pawn.

use std::fmt;

use super::distance::{Distances, UNREACHABLE, moves_to_cross};
use super::{Game, MAX_PAWNS, Motion};
use crate::board::Square;

/// A pawn's place in [`Game::pawns`].
pub type PawnNumber = u16;

/// A set of pawns, as bits. Pawn 0 is bit number `first`.
#[derive(Clone, Copy)]
pub struct PawnSet<'a> {
    pub words: &'a [u64],
    pub first: usize,
}

impl PawnSet<'_> {
    /// Calls `visit` for each pawn, in order.
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(PawnNumber)) {
        for (word, mut bits) in self.words.iter().copied().enumerate() {
            while bits != 0 {
                let bit = word * 64 + bits.trailing_zeros() as usize;
                visit((bit - self.first) as PawnNumber);
                bits &= bits - 1;
            }
        }
    }

    pub fn list(self) -> Vec<PawnNumber> {
        let mut pawns = Vec::with_capacity(self.len() as usize);
        self.for_each(|pawn| pawns.push(pawn));
        pawns
    }

    pub fn len(self) -> u32 {
        self.words.iter().map(|bits| bits.count_ones()).sum()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.words.iter().all(|&bits| bits == 0)
    }
}

/// A knight on `square` at the end of `turn`. Turn 0 is the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Landing {
    pub turn: u32,
    pub square: Square,
}

/// The earliest turn of any of `knights`.
#[inline]
pub fn earliest_turn(knights: &[Landing]) -> u32 {
    knights.iter().map(|knight| knight.turn).min().unwrap_or(0)
}

/// A reason why a game cannot be won, which is found without a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The knight that starts here has no move, and may not pass.
    StuckKnight(Square),
    /// No knight can ever capture the pawn that starts here.
    SafePawn(Square),
}

impl fmt::Display for Obstacle {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::StuckKnight(square) => write!(out, "the knight on {square} has no move"),
            Self::SafePawn(square) => write!(out, "no knight can reach the pawn on {square}"),
        }
    }
}

/// The squares on which a pawn can be captured.
pub struct Track {
    /// Its square after 0, 1, 2... turns, for as long as it flees.
    flight: Vec<Square>,
    /// The squares that capture it in every turn after its flight. They may be the same.
    pub rest: [Square; 2],
}

impl Track {
    /// The turns that the pawn spends fleeing.
    #[inline]
    pub fn flight_turns(&self) -> u32 {
        self.flight.len() as u32 - 1
    }

    /// Where the pawn stands after `turn`. For an alternating pawn, this gives both of its squares.
    pub fn places(&self, turn: u32) -> [Square; 2] {
        match self.flight.get(turn as usize..) {
            Some(&[now, _, ..]) => [now; 2],
            _ => self.rest,
        }
    }

    /// The squares that capture the pawn in `turn`, counted from 1.
    #[inline]
    pub fn squares(&self, turn: u32) -> [Square; 2] {
        match self.flight.get(turn as usize - 1..=turn as usize) {
            Some(&[from, to]) => [from, to],
            _ => self.rest,
        }
    }
}

/// A game, with its distances and its pawns' tracks worked out.
pub struct Chase<'a> {
    pub game: &'a Game,
    pub distances: Distances,
    pub tracks: Vec<Track>,
    /// The turn by which every pawn's flight is over.
    pub last_flight_turn: u32,
}

impl<'a> Chase<'a> {
    pub fn new(game: &'a Game) -> Self {
        let mut tracks = Vec::new();
        for (number, pawn) in game.pawns.iter().enumerate() {
            let mut square = pawn.at;
            let mut flight = vec![square];
            loop {
                let next = game.pawn_step(number, square);
                if game.motion != Motion::Flee || next == square {
                    break;
                }
                square = next;
                flight.push(square);
            }
            let rest = [square, pawn.other.unwrap_or(square)];
            tracks.push(Track { flight, rest });
        }
        Self {
            game,
            distances: Distances::new(&game.graph),
            last_flight_turn: tracks.iter().map(Track::flight_turns).max().unwrap_or(0),
            tracks,
        }
    }

    pub fn starts(&self) -> Vec<Landing> {
        let start = |&square| Landing { turn: 0, square };
        self.game.knights.iter().map(start).collect()
    }

    pub fn all_pawns(&self) -> Vec<PawnNumber> {
        (0..self.tracks.len() as PawnNumber).collect()
    }

    #[inline]
    pub fn track(&self, pawn: PawnNumber) -> &Track {
        &self.tracks[usize::from(pawn)]
    }

    /// The turn, as far as it matters: once the last flight is over, all turns are alike.
    #[inline]
    pub fn clock(&self, turn: u32) -> u32 {
        turn.min(self.last_flight_turn)
    }

    /// Calls `read` with `pawns` as a [`PawnSet`], without allocating.
    #[inline]
    pub fn with_set<T>(&self, pawns: &[PawnNumber], read: impl FnOnce(PawnSet) -> T) -> T {
        let mut words = [0; MAX_PAWNS.div_ceil(64)];
        for &pawn in pawns {
            words[usize::from(pawn) / 64] |= 1 << (pawn % 64);
        }
        let words = &words[..self.tracks.len().div_ceil(64)];
        read(PawnSet { words, first: 0 })
    }

    /// The obstacle, if the game has one.
    ///
    /// The methods below assume that it has none. Then a knight can always lose two turns by
    /// stepping away and back.
    pub fn obstacle(&self) -> Option<Obstacle> {
        let game = self.game;
        if game.pawns.is_empty() {
            return None;
        }
        for &square in &game.knights {
            if game.moves(square).next().is_none() {
                return Some(Obstacle::StuckKnight(square));
            }
        }
        let starts = self.starts();
        for (number, pawn) in (0..).zip(&game.pawns) {
            if starts
                .iter()
                .all(|&start| self.soonest(start, number) >= UNREACHABLE)
            {
                return Some(Obstacle::SafePawn(pawn.at));
            }
        }
        None
    }

    #[inline]
    pub fn captures(&self, landing: Landing, pawn: PawnNumber) -> bool {
        let squares = self.track(pawn).squares(landing.turn);
        squares.contains(&landing.square)
    }

    /// Whether a knight can make the landing `from` and then the landing `to`.
    #[inline]
    pub fn can_walk(&self, from: Landing, to: Landing) -> bool {
        let arrival = from.turn + self.distances.between(from.square, to.square);
        arrival <= to.turn && (to.turn - arrival).is_multiple_of(2)
    }

    /// The first landing on `square` after `turn`, for a knight that sets out `from`.
    #[inline]
    pub fn arrival(&self, from: Landing, square: Square, turn: u32) -> Landing {
        let direct = from.turn + self.distances.between(from.square, square);
        let turn = direct + (turn + 1).saturating_sub(direct).next_multiple_of(2);
        Landing { turn, square }
    }

    /// The landings after `from` that capture `pawn` in its flight, earliest first.
    #[inline]
    pub fn chances_in_flight(
        &self,
        from: Landing,
        pawn: PawnNumber,
    ) -> impl Iterator<Item = Landing> {
        let track = self.track(pawn);
        // A knight and a pawn close the gap between them by four rows and columns a turn at most.
        let apart = from.square.step_to(track.squares(from.turn + 1)[0]);
        let head_start = (apart.down.unsigned_abs() + apart.right.unsigned_abs()) / 4;
        (from.turn + head_start.max(1)..track.flight_turns() + 1).filter_map(move |turn| {
            // Only one of the two squares has the colour that the knight lands on in this turn.
            let [before, after] = track.squares(turn);
            let changes_colour = before.has_corner_colour() != from.square.has_corner_colour();
            let is_before = changes_colour == ((turn - from.turn) % 2 == 1);
            let square = if is_before { before } else { after };
            Some(Landing { turn, square }).filter(|&chance| self.can_walk(from, chance))
        })
    }

    /// The first landing after `from` on each square that captures `pawn` after its flight.
    #[inline]
    pub fn chances_at_rest(&self, from: Landing, pawn: PawnNumber) -> [Landing; 2] {
        let track = self.track(pawn);
        let turn = from.turn.max(track.flight_turns());
        let arrival = |side: usize| self.arrival(from, track.rest[side], turn);
        [arrival(0), arrival(1)]
    }

    /// The first landing after `from` that captures `pawn`. Its turn may be past [`UNREACHABLE`].
    #[inline]
    pub fn first_chance(&self, from: Landing, pawn: PawnNumber) -> Landing {
        let is_fleeing = from.turn < self.track(pawn).flight_turns();
        if is_fleeing && let Some(chance) = self.chances_in_flight(from, pawn).next() {
            return chance;
        }
        let [one, other] = self.chances_at_rest(from, pawn);
        if other.turn < one.turn { other } else { one }
    }

    /// The fewest turns in which `knight` can capture `pawn`.
    #[inline]
    pub fn soonest(&self, knight: Landing, pawn: PawnNumber) -> u32 {
        self.first_chance(knight, pawn).turn - knight.turn
    }

    /// A lower bound on the turns between one knight's captures of the two pawns, after `turn`.
    pub fn gap(&self, pawns: [PawnNumber; 2], turn: u32) -> u32 {
        let [one, other] = pawns.map(|pawn| self.track(pawn));
        if turn >= one.flight_turns().max(other.flight_turns()) {
            let from = |square| other.rest.map(|to| self.distances.between(square, to));
            let distances = one.rest.map(from);
            return distances.into_iter().flatten().fold(UNREACHABLE, u32::min);
        }
        // A fleeing pawn never turns back, so it stays in the box between its square and its corner.
        // The gap between the two boxes is measured along each axis.
        let apart = |axis: fn(Square) -> u32| {
            let [(low, high), (other_low, other_high)] = [one, other].map(|track| {
                let now = axis(track.squares(turn + 1)[0]);
                let last = axis(track.rest[0]);
                (now.min(last), now.max(last))
            });
            low.max(other_low).saturating_sub(high.min(other_high))
        };
        moves_to_cross(apart(|square| square.row), apart(|square| square.col))
    }
}
