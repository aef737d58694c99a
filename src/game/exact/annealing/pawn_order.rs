//! Annealing for fleeing pawns: each knight has a queue of pawns to aim at.
//!
//! A knight captures the first pawn of its queue as early as it can. It skips pawns that are
//! captured already. Pawns that flee to the same corner are best captured together, so one kind of
//! move shifts them as a group.

use std::cmp::Reverse;

use super::search::{Penalty, Solution};
use crate::game::MAX_KNIGHTS;
use crate::game::chase::{Chase, Landing, PawnNumber};
use crate::game::distance::UNREACHABLE;
use crate::game::exact::budget::Budget;
use crate::game::exact::itinerary::Itinerary;
use crate::seed::Stream;

#[derive(Clone)]
pub struct PawnOrder<'a> {
    chase: &'a Chase<'a>,
    /// Every pawn once, with `None` between one knight's queue and the next.
    queues: Vec<Option<PawnNumber>>,
    /// The places in `queues` of the pawns that are not skipped.
    aims: Vec<usize>,
    lengths: [u32; MAX_KNIGHTS],
}

impl<'a> PawnOrder<'a> {
    /// A first solution, in which the first knight clears one corner after another.
    pub fn new(chase: &'a Chase<'a>, budget: &Budget) -> Self {
        let mut pawns = chase.all_pawns();
        pawns.sort_by_key(|&pawn| {
            let track = chase.track(pawn);
            (track.rest, Reverse(track.flight_turns()))
        });
        let breaks = std::iter::repeat_n(None, chase.game.knights.len() - 1);
        let mut order = Self {
            chase,
            queues: pawns.into_iter().map(Some).chain(breaks).collect(),
            aims: Vec::new(),
            lengths: [0; MAX_KNIGHTS],
        };
        order.measure(budget);
        order
    }

    /// Plays the queues. Calls `visit` for each capture that a knight aims at, with the knight, the
    /// pawn's place in the queues, and the landing.
    fn for_each_capture(&self, mut visit: impl FnMut(usize, usize, Landing)) {
        let chase = self.chase;
        let starts = chase.starts();
        let mut knight = 0;
        let mut here = starts[0];
        let mut landings = Vec::new();
        for (place, &entry) in self.queues.iter().enumerate() {
            let Some(pawn) = entry else {
                knight += 1;
                here = starts[knight];
                continue;
            };
            if !landings
                .iter()
                .rev()
                .any(|&stop| chase.captures(stop, pawn))
            {
                here = chase.first_chance(here, pawn);
                here.turn = here.turn.min(UNREACHABLE);
                landings.push(here);
                visit(knight, place, here);
            }
        }
    }

    /// Recomputes `aims` and `lengths` from the queues.
    fn measure(&mut self, budget: &Budget) {
        let mut aims = std::mem::take(&mut self.aims);
        aims.clear();
        let mut lengths = [0; MAX_KNIGHTS];
        self.for_each_capture(|knight, place, landing| {
            aims.push(place);
            lengths[knight] = landing.turn;
        });
        let board = self.chase.game.board();
        budget
            .spend(200 + aims.len() * (self.queues.len() + (board.rows() + board.cols()) as usize));
        self.aims = aims;
        self.lengths = lengths;
    }

    /// Moves all pawns that flee to the same corner as the pawn at `aim` to one random place.
    fn move_corner_group(&mut self, aim: usize, stream: &mut Stream) {
        let queues = &mut self.queues;
        let corner = |entry: Option<PawnNumber>| entry.map(|pawn| self.chase.track(pawn).rest);
        let moved = corner(queues[aim]);
        let group = Vec::from_iter(queues.extract_if(.., |entry| corner(*entry) == moved));
        // The group never lands in the middle of another corner's group.
        let boundaries = Vec::from_iter((0..=queues.len()).filter(|&place| {
            place == 0
                || place == queues.len()
                || queues[place].is_none()
                || corner(queues[place - 1]) != corner(queues[place])
        }));
        let place = *stream.choose(&boundaries);
        queues.splice(place..place, group);
    }
}

impl Solution for PawnOrder<'_> {
    fn make_move(&mut self, _: Penalty, stream: &mut Stream, budget: &Budget) {
        let queues = &mut self.queues;
        let aim = *stream.choose(&self.aims);
        let other_aim = *stream.choose(&self.aims);
        let anywhere = stream.below(queues.len());
        let mut shift = |from: usize, to: usize| {
            let item = queues.remove(from);
            queues.insert(to, item);
        };
        match stream.below(8) {
            0 => shift(aim, other_aim),
            1 | 2 => shift(aim, anywhere),
            3 | 4 => shift(anywhere, aim),
            5 => queues[aim.min(anywhere)..=aim.max(anywhere)].reverse(),
            _ => self.move_corner_group(aim, stream),
        }
        self.measure(budget);
    }

    fn lengths(&self) -> impl Iterator<Item = u32> {
        self.lengths.into_iter().take(self.chase.game.knights.len())
    }

    fn itinerary(&self) -> Itinerary {
        let mut stops = vec![Vec::new(); self.chase.game.knights.len()];
        self.for_each_capture(|knight, _, landing| stops[knight].push(landing));
        Itinerary(stops)
    }
}
