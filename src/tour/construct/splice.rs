//! Splicing the loops of a cover into one tour.
//!
//! Where two loops run side by side, two links are exchanged and the loops become one:
//!
//! ```text
//! a   c        a - c
//! |   |   =>
//! b   d        b - d
//! ```
//!
//! A leaper's moves form such parallelograms nearly everywhere, so one pass joins almost all the
//! loops. The cover is then shaken around those that are left, and the next pass tries again.

use super::cover::Cover;
use crate::board::Square;

/// Splices and shakes for about `steps` steps, and gives the tour if it comes to one.
pub(super) fn attempt(cover: &mut Cover, steps: u64) -> Option<Vec<Square>> {
    let last_step = cover.steps.saturating_add(steps);
    while cover.steps < last_step {
        let mut loops = Loops::of(cover);
        let contacts = loops.splice(cover);
        if loops.count == 1 {
            return Some(
                cover
                    .walk(cover.start)
                    .map(|index| cover.square(index))
                    .collect(),
            );
        }
        loops.shake(cover, contacts);
    }
    None
}

/// Which loop each square is on. The path of an open tour counts as a loop.
struct Loops {
    /// For each square, the number of the loop that it was on before any splice.
    numbers: Vec<u32>,
    /// For each of those loops, one that it has been joined to, or itself.
    joined: Vec<u32>,
    /// The loop that had the most squares.
    longest: u32,
    /// The last square of the start's loop.
    end: u32,
    count: usize,
}

impl Loops {
    fn of(cover: &mut Cover) -> Self {
        let mut numbers = vec![u32::MAX; cover.graph.board().area()];
        let (mut count, mut longest, mut end) = (0, (0, 0), None);
        for first in std::iter::once(cover.start).chain(cover.squares()) {
            if numbers[first as usize] == u32::MAX {
                let squares = cover
                    .walk(first)
                    .inspect(|&square| numbers[square as usize] = count);
                let (length, last) =
                    squares.fold((0, first), |(length, _), last| (length + 1, last));
                longest = longest.max((length, count));
                end = end.or(Some(last));
                count += 1;
            }
        }
        cover.steps += 2 * numbers.len() as u64;
        Self {
            numbers,
            joined: (0..count).collect(),
            longest: longest.1,
            end: end.unwrap_or(cover.start),
            count: count as usize,
        }
    }

    /// The number that stands for the loop that `square` is on now.
    fn find(&mut self, square: u32) -> usize {
        let mut number = self.numbers[square as usize] as usize;
        while self.joined[number] as usize != number {
            self.joined[number] = self.joined[self.joined[number] as usize];
            number = self.joined[number] as usize;
        }
        number
    }

    fn are_apart(&mut self, a: u32, b: u32) -> bool {
        self.find(a) != self.find(b)
    }

    fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.find(a), self.find(b));
        self.joined[a.max(b)] = a.min(b) as u32;
        self.count -= 1;
    }

    /// Makes every splice that it meets, and gives the moves that still lead from loop to loop.
    fn splice(&mut self, cover: &mut Cover) -> Vec<[u32; 2]> {
        // The end of the path needs no parallelogram: it can enter any loop that it touches.
        while cover.vacancies(self.end) > 0 {
            let end = self.end;
            let Some(other) = cover
                .unlinked(end)
                .find(|&other| self.are_apart(end, other))
            else {
                break;
            };
            self.end = cover.make_room(other).expect("a loop has no vacancy");
            cover.link(end, other);
            self.join(end, other);
        }
        let (mut contacts, mut others) = (Vec::new(), Vec::new());
        for a in cover.squares() {
            if self.numbers[a as usize] == self.longest {
                continue;
            }
            others.clear();
            others.extend(cover.unlinked(a));
            cover.steps += others.len() as u64;
            for &c in &others {
                if !self.are_apart(a, c) {
                    continue;
                }
                cover.steps += 16;
                let mut pairs = cover
                    .linked(a)
                    .flat_map(|b| cover.linked(c).map(move |d| (b, d)));
                let Some((b, d)) = pairs.find(|&(b, d)| cover.unlinked(b).any(|s| s == d)) else {
                    contacts.push([a, c]);
                    continue;
                };
                drop(pairs);
                cover.unlink(a, b);
                cover.unlink(c, d);
                cover.link(a, c);
                cover.link(b, d);
                self.join(a, c);
            }
        }
        contacts.retain(|&[a, c]| self.are_apart(a, c));
        contacts
    }

    /// Forces a new link at or near one of the `contacts` of each loop, and one at the path's end.
    fn shake(mut self, cover: &mut Cover, mut contacts: Vec<[u32; 2]>) {
        let reach = (self.numbers.len() / self.count).max(200);
        let mut is_shaken = vec![false; self.joined.len()];
        cover.stream.shuffle(&mut contacts);
        for [mut a, mut c] in contacts {
            let (one, other) = (self.find(a), self.find(c));
            if is_shaken[one] && is_shaken[other] {
                continue;
            }
            (is_shaken[one], is_shaken[other]) = (true, true);
            while cover.stream.below(2) == 0 {
                (a, c) = (c, cover.random_unlinked(c).unwrap_or(a));
            }
            force(cover, [a, c], reach);
        }
        if cover.vacancies(self.end) > 0
            && let Some(other) = cover.random_unlinked(self.end)
        {
            force(cover, [self.end, other], reach);
        }
    }
}

/// Links two squares and repairs the cover around them, or else leaves it as it was.
fn force(cover: &mut Cover, pair @ [a, c]: [u32; 2], reach: usize) {
    if cover.linked(a).any(|square| square == c) {
        return;
    }
    let cut = (cover.make_room(a), cover.make_room(c));
    cover.link(a, c);
    if let (Some(b), Some(d)) = cut
        && !cover.repair(b, Some(pair), reach)
        && !cover.repair(d, Some(pair), reach)
    {
        cover.unlink(a, c);
        cover.link(a, b);
        cover.link(c, d);
    }
}
