//! Splicing the cycles of a 2-factor into one tour, as in Karp's patching algorithm.
//!
//! Where two cycles run side by side, two links are exchanged and the cycles become one:
//!
//! ```text
//! a   c        a - c
//! |   |   =>
//! b   d        b - d
//! ```
//!
//! A leaper's moves form such parallelograms nearly everywhere, so one pass joins almost all the
//! cycles. The 2-factor is then perturbed around those that are left, and the next pass tries
//! again.

use super::two_factor::TwoFactor;
use crate::board::Square;

/// Splices and perturbs for about `steps` steps, and gives the tour if it comes to one.
pub(super) fn attempt(factor: &mut TwoFactor, steps: u64) -> Option<Vec<Square>> {
    let last_step = factor.steps.saturating_add(steps);
    while factor.steps < last_step {
        let mut cycles = Cycles::of(factor);
        cycles.extend_path(factor);
        let contacts = cycles.splice(factor);
        if cycles.count == 1 {
            let indices = factor.walk(factor.start);
            return Some(indices.map(|index| factor.square(index)).collect());
        }
        cycles.perturb(factor, contacts);
    }
    None
}

/// Which cycle each square is on. The path of an open tour counts as a cycle.
struct Cycles {
    /// For each square, the number of the cycle that it was on before any splice.
    numbers: Vec<u32>,
    /// A union-find forest of those cycles: for each cycle, a cycle that it has joined, or itself.
    parents: Vec<u32>,
    /// The cycle that had the most squares.
    longest: u32,
    /// The last square of the start's cycle.
    end: u32,
    count: usize,
}

impl Cycles {
    fn of(factor: &mut TwoFactor) -> Self {
        let mut numbers = vec![u32::MAX; factor.graph.board().area()];
        let mut count = 0;
        // The length and the number of the longest cycle.
        let mut longest = (0, 0);
        let mut end = None;
        for first in std::iter::once(factor.start).chain(factor.squares()) {
            if numbers[first as usize] == u32::MAX {
                let mut length = 0;
                let mut last = first;
                for square in factor.walk(first) {
                    numbers[square as usize] = count;
                    length += 1;
                    last = square;
                }
                longest = longest.max((length, count));
                end = end.or(Some(last));
                count += 1;
            }
        }
        factor.steps += 2 * numbers.len() as u64;
        Self {
            numbers,
            parents: (0..count).collect(),
            longest: longest.1,
            end: end.unwrap_or(factor.start),
            count: count as usize,
        }
    }

    /// The number that stands for the cycle that `square` is on now.
    fn find(&mut self, square: u32) -> usize {
        let mut number = self.numbers[square as usize] as usize;
        while self.parents[number] as usize != number {
            self.parents[number] = self.parents[self.parents[number] as usize];
            number = self.parents[number] as usize;
        }
        number
    }

    fn are_apart(&mut self, a: u32, b: u32) -> bool {
        self.find(a) != self.find(b)
    }

    fn join(&mut self, a: u32, b: u32) {
        let a = self.find(a);
        let b = self.find(b);
        self.parents[a.max(b)] = a.min(b) as u32;
        self.count -= 1;
    }

    /// Extends the path of an open tour through every cycle that its end touches.
    fn extend_path(&mut self, factor: &mut TwoFactor) {
        // The end of the path needs no parallelogram, because it has a link to spare.
        while factor.deficiency(self.end) > 0 {
            let end = self.end;
            let Some(other) = factor.unlinked(end).find(|&to| self.are_apart(end, to)) else {
                break;
            };
            self.end = factor.make_room(other).expect("a cycle has no deficiency");
            factor.link(end, other);
            self.join(end, other);
        }
    }

    /// Makes every splice that it finds. Returns the *contacts*: the moves that still lead from one
    /// cycle to another. The letters `a` to `d` are those in the picture above.
    fn splice(&mut self, factor: &mut TwoFactor) -> Vec<[u32; 2]> {
        let mut contacts = Vec::new();
        let mut others = Vec::new();
        for a in factor.squares() {
            if self.numbers[a as usize] == self.longest {
                continue;
            }
            others.clear();
            others.extend(factor.unlinked(a));
            factor.steps += others.len() as u64;
            for &c in &others {
                if !self.are_apart(a, c) {
                    continue;
                }
                factor.steps += 16;
                let Some([b, d]) = opposite_side(factor, a, c) else {
                    contacts.push([a, c]);
                    continue;
                };
                factor.unlink(a, b);
                factor.unlink(c, d);
                factor.link(a, c);
                factor.link(b, d);
                self.join(a, c);
            }
        }
        contacts.retain(|&[a, c]| self.are_apart(a, c));
        contacts
    }

    /// Forces a new link at or near one of the `contacts` of each cycle, and one at the path's end.
    fn perturb(mut self, factor: &mut TwoFactor, mut contacts: Vec<[u32; 2]>) {
        let reach = (self.numbers.len() / self.count).max(200);
        let mut is_perturbed = vec![false; self.parents.len()];
        factor.stream.shuffle(&mut contacts);
        for [mut a, mut c] in contacts {
            let one = self.find(a);
            let other = self.find(c);
            if is_perturbed[one] && is_perturbed[other] {
                continue;
            }
            is_perturbed[one] = true;
            is_perturbed[other] = true;
            // Take a short random walk away from the contact.
            while factor.stream.below(2) == 0 {
                let next = factor.random_unlinked(c).unwrap_or(a);
                a = c;
                c = next;
            }
            force_link(factor, [a, c], reach);
        }
        if factor.deficiency(self.end) > 0
            && let Some(other) = factor.random_unlinked(self.end)
        {
            force_link(factor, [self.end, other], reach);
        }
    }
}

/// Squares `b` and `d` that are linked to `a` and `c`, and that could be linked to each other.
fn opposite_side(factor: &TwoFactor, a: u32, c: u32) -> Option<[u32; 2]> {
    for b in factor.linked(a) {
        for d in factor.linked(c) {
            if factor.unlinked(b).any(|square| square == d) {
                return Some([b, d]);
            }
        }
    }
    None
}

/// Links two squares and repairs the 2-factor around them. If the repair fails, undoes the link.
fn force_link(factor: &mut TwoFactor, pair @ [a, c]: [u32; 2], reach: usize) {
    if factor.linked(a).any(|square| square == c) {
        return;
    }
    let cut_from_a = factor.make_room(a);
    let cut_from_c = factor.make_room(c);
    factor.link(a, c);
    if let Some(b) = cut_from_a
        && let Some(d) = cut_from_c
        && !factor.augment(b, Some(pair), reach)
        && !factor.augment(d, Some(pair), reach)
    {
        factor.unlink(a, c);
        factor.link(a, b);
        factor.link(c, d);
    }
}
