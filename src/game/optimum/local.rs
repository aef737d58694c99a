//! Local search: short routes among alternating pawns, found fast and without proof.
//!
//! Each round picks two targets near each other, perhaps rejoins the routes so that they become
//! neighbours, tears out a few targets around both, and puts the pawns that this frees back
//! wherever they cost least. A round that does harm is undone, unless the harm is slight.

use crate::game::priced::{Budget, Targets};
use crate::seed::{Seed, Stream};

/// The most targets torn out in one place.
const LONGEST_TEAR: usize = 6;
/// The second target of a round is among so many nearest to the first.
const NEIGHBOURS: usize = 16;
/// What a turn past the best known costs, beside a turn of any other knight's.
const LATENESS: u32 = 3;

pub struct LocalSearch<'a> {
    targets: &'a Targets,
    neighbours: Vec<Vec<usize>>,
    stream: Stream,
    /// For each knight its targets, in order.
    best: Vec<Vec<usize>>,
    best_turns: u32,
}

impl<'a> LocalSearch<'a> {
    pub fn new(targets: &'a Targets) -> Self {
        let nearest = |turns: &Vec<u32>| {
            let mut others: Vec<usize> = (0..turns.len()).collect();
            others.sort_by_key(|&other| turns[other]);
            others[..NEIGHBOURS.min(others.len())].to_vec()
        };
        let mut search = Self {
            targets,
            neighbours: targets.between.iter().map(nearest).collect(),
            stream: Seed::new(0).stream(),
            best: Vec::new(),
            best_turns: 0,
        };
        let mut orders = vec![Vec::new(); targets.from_knights.len()];
        search.repair(&mut orders, &Budget::new(0));
        (search.best_turns, search.best) = (search.cost(&orders).0, orders);
        search
    }

    /// Works for about `nodes`, or until the routes take only `enough` turns, and gives the best.
    pub fn improve(&mut self, nodes: u64, enough: u32, budget: &Budget) -> &[Vec<usize>] {
        let share = Budget::new(nodes);
        let (mut orders, mut trial) = (self.best.clone(), self.best.clone());
        let mut cost = self.cost(&orders).1;
        while !share.is_spent() && self.best_turns > enough {
            trial.clone_from(&orders);
            self.tear(&mut trial);
            self.repair(&mut trial, &share);
            let (turns, trial_cost) = self.cost(&trial);
            if turns <= self.best_turns {
                self.best.clone_from(&trial);
                self.best_turns = turns;
            }
            // Each turn of harm must pass a test of its own, which gets harder as the work runs out.
            let leniency = 0.4 * share.nodes_left() as f64 / nodes as f64;
            if (cost..trial_cost).all(|_| self.stream.fraction() < leniency) {
                std::mem::swap(&mut orders, &mut trial);
                cost = self.cost(&orders).1;
            }
        }
        budget.spend_nodes(share.nodes());
        &self.best
    }

    fn length(&self, knight: usize, order: &[usize]) -> u32 {
        let first = order
            .first()
            .map_or(0, |&to| self.targets.from_knights[knight][to]);
        first
            + order
                .windows(2)
                .map(|leg| self.targets.between[leg[0]][leg[1]])
                .sum::<u32>()
    }

    /// The turns that `orders` take, and what the search minimises: all moves, with late ones dearer.
    fn cost(&self, orders: &[Vec<usize>]) -> (u32, u32) {
        let lengths = orders
            .iter()
            .enumerate()
            .map(|(knight, order)| self.length(knight, order));
        lengths.fold((0, 0), |(turns, cost), length| {
            (turns.max(length), cost + self.charge(length))
        })
    }

    fn charge(&self, length: u32) -> u32 {
        let is_team = self.targets.from_knights.len() > 1;
        length + u32::from(is_team) * LATENESS * (length + 1).saturating_sub(self.best_turns)
    }

    fn tear(&mut self, orders: &mut [Vec<usize>]) {
        let find = |orders: &[Vec<usize>], target: usize| {
            let place = |(knight, order): (usize, &Vec<usize>)| {
                Some((knight, order.iter().position(|&t| t == target)?))
            };
            orders.iter().enumerate().find_map(place)
        };
        let near = self.stream.choose(&self.neighbours);
        let centres = [
            *self.stream.choose(&near[..near.len().min(2)]),
            *self.stream.choose(near),
        ];
        // A target that no route uses stands for the one that captures its pawn instead.
        let centres = centres.map(|target| {
            let pair = self.targets.pawns[self.targets.captured[target][0]];
            pair.into_iter()
                .find(|&target| find(orders, target).is_some())
                .unwrap_or(target)
        });
        if let [Some(one), Some(other)] = centres.map(|target| find(orders, target)) {
            rejoin(orders, one.min(other), one.max(other), self.stream.below(8));
        }
        for target in centres {
            if let Some((knight, place)) = find(orders, target) {
                let length = 1 + self.stream.below(LONGEST_TEAR);
                let first = place.saturating_sub(self.stream.below(length));
                let end = (first + length).min(orders[knight].len());
                orders[knight].drain(first..end);
            }
        }
    }

    /// Inserts a target for each pawn that the routes miss, in random order.
    fn repair(&mut self, orders: &mut [Vec<usize>], budget: &Budget) {
        let targets = self.targets;
        let mut is_used = vec![false; targets.count()];
        orders
            .iter()
            .flatten()
            .for_each(|&target| is_used[target] = true);
        let is_missed =
            |pair: &[usize; 2], is_used: &[bool]| !is_used[pair[0]] && !is_used[pair[1]];
        let mut missed: Vec<[usize; 2]> = targets
            .pawns
            .iter()
            .copied()
            .filter(|pair| is_missed(pair, &is_used))
            .collect();
        self.stream.shuffle(&mut missed);
        budget.spend((missed.len() + 2) * (2 * targets.count() + 40));
        let mut lengths: Vec<u32> = (0..orders.len())
            .map(|knight| self.length(knight, &orders[knight]))
            .collect();
        for mut pair in missed {
            if !is_missed(&pair, &is_used) {
                continue;
            }
            self.stream.shuffle(&mut pair);
            let mut best = (u32::MAX, 0, 0, 0, 0);
            for (knight, order) in orders.iter().enumerate() {
                for target in pair {
                    let (detour, place) = self.cheapest_place(knight, order, target);
                    let charge =
                        self.charge(lengths[knight] + detour) - self.charge(lengths[knight]);
                    if charge < best.0 {
                        best = (charge, knight, place, target, detour);
                    }
                }
            }
            let (_, knight, place, target, detour) = best;
            orders[knight].insert(place, target);
            lengths[knight] += detour;
            is_used[target] = true;
        }
    }

    /// The least that `target` adds to `order`, and where.
    fn cheapest_place(&self, knight: usize, order: &[usize], target: usize) -> (u32, usize) {
        let to_target = &self.targets.between[target];
        let mut from = &self.targets.from_knights[knight];
        let (mut best, mut arriving) = (u64::MAX, from[target]);
        for (place, &next) in (0..).zip(order) {
            let detour = arriving + to_target[next] - from[next];
            best = best.min(u64::from(detour) << 32 | place);
            (from, arriving) = (&self.targets.between[next], to_target[next]);
        }
        best = best.min(u64::from(arriving) << 32 | order.len() as u64);
        ((best >> 32) as u32, best as u32 as usize)
    }
}

/// Makes two places of the routes neighbours, in the `way` chosen. Most ways change nothing.
fn rejoin(
    orders: &mut [Vec<usize>],
    (knight, place): (usize, usize),
    (other_knight, other_place): (usize, usize),
    way: usize,
) {
    match (knight == other_knight, way) {
        (true, 0) => orders[knight][place + 1..=other_place].reverse(),
        (true, 1) => orders[knight][place..other_place].reverse(),
        (true, 2) => orders[knight][place..].reverse(),
        (true, 3) => orders[knight][place..=other_place].rotate_left((other_place - place) / 2),
        (false, 0 | 1) => {
            let tail = orders[knight].split_off(place + way);
            let other_tail = orders[other_knight].split_off(other_place + 1 - way);
            orders[knight].extend(other_tail);
            orders[other_knight].extend(tail);
        }
        _ => {}
    }
}
