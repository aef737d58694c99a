//! What the bounds remember from one state to the next, in a fixed amount of memory.

use crate::game::chase::{Chase, Landing, PawnNumber};

/// What the costly parts depend on.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Key {
    pub knights: usize,
    pub clock: u32,
    pub landmarks: Vec<PawnNumber>,
}

/// Remembers values until they fill a fixed amount of memory, and then starts afresh.
pub struct Memo<Value> {
    places: foldhash::HashMap<Key, usize>,
    values: Vec<Value>,
    bytes: usize,
    /// Most states have the same pawns left as the one before.
    latest: Option<(Key, usize)>,
}

impl<Value> Default for Memo<Value> {
    fn default() -> Self {
        Self {
            places: Default::default(),
            values: Vec::new(),
            bytes: 0,
            latest: None,
        }
    }
}

impl<Value> Memo<Value> {
    const MOST_BYTES: usize = 32 << 20;
    const BYTES_PER_ENTRY: usize = 200;

    #[inline]
    pub fn get(
        &mut self,
        key: &Key,
        bytes_per_pawn: usize,
        compute: impl FnOnce() -> Value,
    ) -> &Value {
        let place = match &self.latest {
            Some((latest, place)) if latest == key => *place,
            _ => {
                let known = self.places.get(key).copied();
                let place = known.unwrap_or_else(|| self.add(key, bytes_per_pawn, compute()));
                let latest = self.latest.get_or_insert_default();
                (latest.0.knights, latest.0.clock, latest.1) = (key.knights, key.clock, place);
                latest.0.landmarks.clone_from(&key.landmarks);
                place
            }
        };
        &self.values[place]
    }

    fn add(&mut self, key: &Key, bytes_per_pawn: usize, value: Value) -> usize {
        if self.bytes > Self::MOST_BYTES {
            *self = Self::default();
        }
        self.bytes += Self::BYTES_PER_ENTRY + bytes_per_pawn * key.landmarks.len();
        self.places.insert(key.clone(), self.values.len());
        self.values.push(value);
        self.values.len() - 1
    }
}

/// [`Chase::soonest`] for one knight, remembered for the landings that were met lately.
pub struct Reach<'a> {
    chase: &'a Chase<'a>,
    last_flight_turn: u32,
    /// For each slot the landing that it holds, as a number from 1.
    holders: Vec<usize>,
    /// For each slot and pawn the turns, or 0 until they are asked for.
    turns: Vec<u32>,
}

impl<'a> Reach<'a> {
    const MOST_ENTRIES: usize = 1 << 20;

    pub fn new(chase: &'a Chase<'a>) -> Self {
        let (last_flight_turn, pawns) = (chase.last_flight_turn(), chase.tracks.len().max(1));
        let landings = chase.game.board().area() * (last_flight_turn as usize + 1);
        let slots = (landings + 1)
            .min(Self::MOST_ENTRIES / pawns)
            .next_power_of_two();
        Self {
            chase,
            last_flight_turn,
            holders: vec![0; slots],
            turns: vec![0; slots * pawns],
        }
    }

    /// The fewest turns in which `knight` can capture each of `pawns`.
    #[inline]
    pub fn turns(&mut self, knight: Landing, pawns: &[PawnNumber]) -> impl Iterator<Item = u32> {
        let (chase, board) = (self.chase, self.chase.game.board());
        let clock = knight.turn.min(self.last_flight_turn) as usize;
        let number = clock * board.area() + board.index(knight.square) + 1;
        let slot = number & (self.holders.len() - 1);
        let known = &mut self.turns[slot * chase.tracks.len()..][..chase.tracks.len()];
        if std::mem::replace(&mut self.holders[slot], number) != number {
            known.fill(0);
        }
        pawns.iter().map(move |&pawn| {
            let turns = &mut known[usize::from(pawn)];
            if *turns == 0 {
                *turns = chase.soonest(&[knight], pawn);
            }
            *turns
        })
    }
}
