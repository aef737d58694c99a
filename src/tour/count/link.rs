//! The way back from the patterns after a step to the patterns before it.
//!
//! A choice of edges adds to some digits of a pattern. So the number of the pattern before a step
//! is a linear function of the digits after it, and two small tables hold that function.

use super::frontier::{Digit, Frontier};
use super::layout::{Choice, Step};
use super::matchings::Change;
use crate::tour::bits::ones;

/// What a pattern after a step, or some of its digits, says of the patterns before it.
#[derive(Clone, Copy)]
pub struct Pattern {
    /// The number that it would have before the step, with wrapping.
    earlier: usize,
    /// A bit for each choice that can have led to it.
    choices: u64,
    /// A bit for each vertex of degree 1, which is the end of a path.
    ends: u64,
}

impl Pattern {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self {
            earlier: self.earlier.wrapping_add(other.earlier),
            choices: self.choices & other.choices,
            ends: self.ends | other.ends,
        }
    }

    /// The number of its paths.
    #[inline(always)]
    pub fn pairs(self) -> usize {
        self.ends.count_ones() as usize / 2
    }
}

/// A choice, as it acts on patterns.
#[derive(Clone, Copy)]
struct Effect {
    /// What it adds to the number of a pattern.
    growth: usize,
    /// 1 if it changes the parity, which is the lowest bit of that number.
    flip: usize,
    /// The bits of the vertices that it links, directly or through the step's vertex; or zeros.
    linked: [u64; 2],
}

/// The way back from the patterns after a step to those before it.
pub struct Link<'a> {
    pub before: &'a Frontier,
    pub after: &'a Frontier,
    rows: Vec<Pattern>,
    columns: Vec<Pattern>,
    effects: Vec<Effect>,
}

impl<'a> Link<'a> {
    pub fn new(before: &'a Frontier, step: &Step, after: &'a Frontier) -> Self {
        // Ends stand in the order of their vertices, so the step's own has the lowest bit.
        let bit = |vertex: usize| {
            let is_between = |digit: &&Digit| (step.vertex + 1..=vertex).contains(&digit.vertex);
            1u64 << after.digits.iter().filter(is_between).count()
        };
        let values = |digit: Digit| {
            let earlier = before.digit(digit.vertex, 0);
            let value = move |degree: u8| {
                let fits = |choice| {
                    let gain = step.gain(choice, digit.vertex);
                    (earlier.least..=earlier.most).contains(&degree.wrapping_sub(gain))
                };
                let above_least = usize::from(degree).wrapping_sub(earlier.least.into());
                let add = |bits: u64, choice| bits << 1 | u64::from(fits(choice));
                Pattern {
                    earlier: above_least.wrapping_mul(earlier.weight),
                    choices: step.choices.iter().rfold(0, add),
                    ends: if degree == 1 { bit(digit.vertex) } else { 0 },
                }
            };
            (digit.least..=digit.most).map(value)
        };
        let product = |parities: usize, digits: &[Digit]| {
            let of_parity = |earlier| Pattern {
                earlier,
                choices: u64::MAX,
                ends: 0,
            };
            let mut patterns = Vec::from_iter((0..parities).map(of_parity));
            for &digit in digits {
                let lower = std::mem::take(&mut patterns);
                for value in values(digit) {
                    patterns.extend(lower.iter().map(|pattern| pattern.and(value)));
                }
            }
            patterns
        };
        let (low, high) = after.digits.split_at(after.low_digits);
        let mut high = high.to_vec();
        if after.digits.last().map(|digit| digit.vertex) != Some(step.vertex) {
            high.push(after.digit(step.vertex, 2));
        }
        let effect = |choice: &Choice| {
            let growth =
                |digit: &Digit| digit.weight * usize::from(step.gain(choice, digit.vertex));
            let linked = match choice.edges[..] {
                [a, b] => [bit(a.to.min(b.to)), bit(a.to.max(b.to))],
                [edge] => [bit(step.vertex), bit(edge.to)],
                _ => [0; 2],
            };
            Effect {
                growth: before.digits.iter().map(growth).sum(),
                flip: choice.edges.iter().filter(|edge| edge.is_odd).count() % 2,
                linked,
            }
        };
        Self {
            before,
            after,
            rows: product(1, &high),
            columns: product(after.parities, low),
            effects: step.choices.iter().map(effect).collect(),
        }
    }

    #[inline(always)]
    pub fn pattern(&self, row: usize, column: usize) -> Pattern {
        self.rows[row].and(self.columns[column])
    }

    /// Each choice that can have led to `pattern`, with the number of the pattern that it led from.
    #[inline(always)]
    pub fn origins(&self, pattern: Pattern) -> impl Iterator<Item = (usize, usize)> {
        ones(pattern.choices).map(move |choice| {
            let Effect { growth, flip, .. } = self.effects[choice];
            (choice, pattern.earlier.wrapping_sub(growth) ^ flip)
        })
    }

    /// What `choice` does to the paths of pattern number `origin` to make `pattern`, which is in
    /// `column`; unless it closes a cycle that does not count, or goes on after one that does.
    #[inline(always)]
    pub fn change(
        &self,
        origin: usize,
        choice: usize,
        pattern: Pattern,
        column: usize,
    ) -> Option<Change> {
        let [a, b] = self.effects[choice].linked;
        if a == 0 {
            return Some(Change::Keep);
        }
        let place = |bit: u64| (pattern.ends & (bit - 1)).count_ones() as usize;
        let (first, second) = (place(a), place(b));
        match (pattern.ends & a != 0, pattern.ends & b != 0) {
            (true, false) => Some(Change::Extend(first, second - 1)),
            (false, true) => Some(Change::Extend(second, first)),
            (true, true) if pattern.pairs() == 1 && self.before.is_closed(origin) => None,
            (true, true) => Some(Change::Begin(first, second)),
            (false, false) if pattern.pairs() == 0 => {
                self.after.is_closed(column).then_some(Change::Keep)
            }
            (false, false) => Some(Change::Join(first, second + 1)),
        }
    }
}
