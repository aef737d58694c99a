//! Drafts among alternating pawns: the order in which each knight calls on them.
//!
//! A draft leaves open which of a pawn's two squares is used. A dynamic programme along the route
//! picks the best, so the cost of every change allows for all the squares that could change with it.
//!
//! A shake picks two pawns near each other, perhaps rejoins the routes so that they become
//! neighbours, tears out a few pawns around both, and puts each back wherever it costs least.

use super::search::{Draft, Tariff};
use crate::game::chase::Chase;
use crate::game::exact::budget::Budget;
use crate::game::exact::graph::Targets;
use crate::game::exact::itinerary::Itinerary;
use crate::seed::Stream;

/// The most pawns torn out in one place.
const LONGEST_TEAR: usize = 6;
/// The second pawn of a shake is among so many nearest to the first.
const NEIGHBOURS: usize = 10;

/// A number of turns for each of a pawn's two targets.
type Pair = [u32; 2];

/// The turns between stops. The stops are the pawns, then each knight's start, then the end.
pub struct Legs<'a> {
    chase: &'a Chase<'a>,
    targets: &'a Targets,
    /// For each two stops, and each target of the first, the turns to the second's.
    turns: Vec<Vec<[Pair; 2]>>,
    neighbours: Vec<Vec<usize>>,
}

impl<'a> Legs<'a> {
    pub fn new(chase: &'a Chase<'a>, targets: &'a Targets) -> Self {
        let (pawns, knights) = (&targets.pawns, &targets.from_knights);
        let from_pawn = |from: &[usize; 2]| {
            let to_pawns = pawns
                .iter()
                .map(|to| from.map(|from| to.map(|to| targets.between[from][to])));
            let to_starts = knights
                .iter()
                .map(|turns| from.map(|from| [turns[from]; 2]));
            to_pawns.chain(to_starts).chain([[[0; 2]; 2]]).collect()
        };
        let mut turns: Vec<Vec<[Pair; 2]>> = pawns.iter().map(from_pawn).collect();
        let nearest = |legs: &Vec<[Pair; 2]>| {
            let mut others: Vec<usize> = (0..pawns.len()).collect();
            others.sort_by_cached_key(|&other| least(legs[other].map(least)));
            others[..NEIGHBOURS.min(others.len())].to_vec()
        };
        let neighbours = turns.iter().map(nearest).collect();
        turns.resize(turns[0].len(), vec![[[0; 2]; 2]; turns[0].len()]);
        for (knight, from) in knights.iter().enumerate() {
            for (pawn, to) in pawns.iter().enumerate() {
                turns[pawns.len() + knight][pawn] = [to.map(|to| from[to]); 2];
            }
        }
        Self {
            chase,
            targets,
            turns,
            neighbours,
        }
    }
}

#[inline]
fn least([one, other]: Pair) -> u32 {
    one.min(other)
}

/// The turns to each target of a stop, given its `legs` to another and the `turns` to that one's.
#[inline]
fn extend(legs: &[Pair; 2], turns: Pair) -> Pair {
    let via = |leg: Pair| least([leg[0] + turns[0], leg[1] + turns[1]]);
    [via(legs[0]), via(legs[1])]
}

#[derive(Clone, Copy, Default)]
struct Stop {
    number: usize,
    /// The fewest turns from the start to here, and from here to the end.
    before: Pair,
    after: Pair,
}

/// For each knight its stops, the start and the end included.
#[derive(Clone)]
pub struct Rounds<'a> {
    legs: &'a Legs<'a>,
    routes: Vec<Vec<Stop>>,
}

impl<'a> Rounds<'a> {
    pub fn new(legs: &'a Legs<'a>) -> Self {
        let (pawns, end) = (legs.targets.pawns.len(), legs.turns.len() - 1);
        let stop = |number| Stop {
            number,
            ..Stop::default()
        };
        let routes = (pawns..end)
            .map(|start| vec![stop(start), stop(end)])
            .collect();
        let mut rounds = Self { legs, routes };
        for pawn in 0..pawns {
            let late = rounds.turns();
            rounds.insert(pawn, Tariff { late }, 0);
        }
        rounds
    }

    /// The knight that calls on `pawn`, and the place in its route.
    fn find(&self, pawn: usize) -> Option<(usize, usize)> {
        let place = |route: &Vec<Stop>| route.iter().position(|stop| stop.number == pawn);
        self.routes
            .iter()
            .enumerate()
            .find_map(|(knight, route)| Some((knight, place(route)?)))
    }

    /// Puts `pawn` where it costs least. `luck` settles ties.
    fn insert(&mut self, pawn: usize, tariff: Tariff, luck: u32) {
        let legs = &self.legs.turns[pawn];
        let best_gap = |(knight, route): (usize, &Vec<Stop>)| {
            let gaps = (1..).zip(route.windows(2)).map(|(place, gap)| {
                let before = extend(&legs[gap[0].number], gap[0].before);
                let after = extend(&legs[gap[1].number], gap[1].after);
                let length = least([before[0] + after[0], before[1] + after[1]]);
                u64::from(length) << 32 | u64::from(place ^ luck)
            });
            let best = gaps.fold(u64::MAX, u64::min);
            let charge = tariff
                .charge((best >> 32) as u32)
                .saturating_sub(tariff.charge(least(route[0].after)));
            (charge, knight, (best as u32 ^ luck) as usize)
        };
        let best = self.routes.iter().enumerate().map(best_gap).min();
        let (_, knight, place) = best.expect("a game has a knight");
        self.routes[knight].insert(
            place,
            Stop {
                number: pawn,
                ..Stop::default()
            },
        );
        self.measure(knight, place, place);
    }

    /// Works out `before` from the place `first` on, and `after` up to the place `last`.
    fn measure(&mut self, knight: usize, first: usize, last: usize) {
        let (route, legs) = (&mut self.routes[knight], &self.legs.turns);
        let mut from = route[first - 1];
        for stop in &mut route[first..] {
            stop.before = extend(&legs[stop.number][from.number], from.before);
            from = *stop;
        }
        let mut to = route[last + 1];
        for stop in route[..=last].iter_mut().rev() {
            stop.after = extend(&legs[stop.number][to.number], to.after);
            to = *stop;
        }
    }

    /// Makes two places neighbours, in the `way` chosen. Some ways change nothing.
    fn rejoin(
        &mut self,
        (knight, place): (usize, usize),
        (other_knight, other_place): (usize, usize),
        way: usize,
    ) {
        let route = &mut self.routes[knight];
        let end = route.len() - 1;
        match (knight == other_knight, way) {
            (true, 0) => route[place + 1..=other_place].reverse(),
            (true, 1) => route[place..other_place].reverse(),
            (true, 2) if place < other_place => {
                route[other_place..end].reverse();
                route[place + 1..end].reverse();
            }
            (true, 3) => route[place..end].reverse(),
            (true, 4) if place < other_place => route[1..other_place].rotate_left(place),
            (false, 0..4) => {
                let tail = route.split_off(place + way % 2);
                let other_tail = self.routes[other_knight].split_off(other_place + 1 - way % 2);
                self.routes[knight].extend(other_tail);
                self.routes[other_knight].extend(tail);
            }
            _ => {}
        }
    }
}

impl Draft for Rounds<'_> {
    fn shake(&mut self, tariff: Tariff, stream: &mut Stream, budget: &Budget) {
        let near = stream.choose(&self.legs.neighbours);
        let centres = [near[0], *stream.choose(near)];
        if let [Some(one), Some(other)] = centres.map(|pawn| self.find(pawn)) {
            self.rejoin(one.min(other), one.max(other), stream.below(8));
        }
        let mut torn = Vec::with_capacity(2 * LONGEST_TEAR);
        for pawn in centres {
            if let Some((knight, place)) = self.find(pawn) {
                let (route, length) = (&mut self.routes[knight], 1 + stream.below(LONGEST_TEAR));
                let first = place.saturating_sub(stream.below(length)).max(1);
                let end = (first + length).min(route.len() - 1);
                torn.extend(route.drain(first..end).map(|stop| stop.number));
            }
        }
        for knight in 0..self.routes.len() {
            self.measure(knight, 1, self.routes[knight].len() - 2);
        }
        stream.shuffle(&mut torn);
        budget.spend((torn.len() + 2) * (4 * self.legs.turns.len() + 40));
        for pawn in torn {
            self.insert(pawn, tariff, stream.bits() as u32);
        }
    }

    fn lengths(&self) -> impl Iterator<Item = u32> {
        self.routes.iter().map(|route| least(route[0].after))
    }

    fn itinerary(&self) -> Itinerary {
        let Legs {
            chase,
            targets,
            turns,
            ..
        } = self.legs;
        let order = |route: &Vec<Stop>| {
            let mut side = 0;
            let calls = route[..route.len() - 1].windows(2).map(|gap| {
                let leg = turns[gap[0].number][gap[1].number][side];
                side = usize::from(leg[1] + gap[1].after[1] < leg[0] + gap[1].after[0]);
                targets.pawns[gap[1].number][side]
            });
            // Pawns that share a square are captured in one landing.
            let mut order: Vec<usize> = calls.collect();
            order.dedup();
            order
        };
        Itinerary::through(
            chase,
            targets,
            &self.routes.iter().map(order).collect::<Vec<_>>(),
        )
    }
}
