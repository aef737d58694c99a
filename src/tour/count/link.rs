//! The way back from the patterns after a step to the patterns before it.
//!
//! A choice of edges adds to some digits of a pattern. So the number of the pattern before a step
//! is a linear function of the digits after the step. Two small tables hold that function: one for
//! the digits of the row, and one for the digits of the column.

use super::frontier::{Digit, Frontier};
use super::layout::{EdgeChoice, SweepStep};
use super::matchings::Change;
use crate::tour::bits::ones;

/// A pattern after a step, or some of its digits, with what is needed to find its origins.
#[derive(Clone, Copy)]
pub struct Pattern {
    /// The number that the same degrees would have before the step. The arithmetic wraps.
    earlier: usize,
    /// A bit for each choice that can have led to it.
    choices: u64,
    /// A bit for each vertex of degree 1, which is the end of a path.
    ends: u64,
}

impl Pattern {
    /// Combines two disjoint sets of digits.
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
    /// What the choice adds to the number of a pattern.
    growth: usize,
    /// 1 if the choice changes the parity, which is the lowest bit of a pattern's number.
    flip: usize,
    /// The bits of the two vertices that the choice links, directly or through the step's vertex.
    /// Both are 0 if the choice has no edge.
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

/// A step with the frontiers around it, from which the tables of a [`Link`] are computed.
struct LinkBuilder<'a> {
    before: &'a Frontier,
    step: &'a SweepStep,
    after: &'a Frontier,
}

impl LinkBuilder<'_> {
    /// The bit of `vertex` in [`Pattern::ends`].
    ///
    /// Ends stand in the order of their vertices, so the step's vertex has the lowest bit.
    fn end_bit(&self, vertex: usize) -> u64 {
        let between = self.step.vertex + 1..=vertex;
        let digits = self.after.digits.iter();
        1 << digits
            .filter(|digit| between.contains(&digit.vertex))
            .count()
    }

    /// The pattern of a single digit, in which `vertex` has this `degree` after the step.
    fn digit_pattern(&self, vertex: usize, degree: u8) -> Pattern {
        let earlier = self.before.digit(vertex, 0);
        let mut choices = 0;
        for (index, choice) in self.step.choices.iter().enumerate() {
            let degree_before = degree.wrapping_sub(self.step.gain(choice, vertex));
            if (earlier.least..=earlier.most).contains(&degree_before) {
                choices |= 1 << index;
            }
        }
        let above_least = usize::from(degree).wrapping_sub(earlier.least.into());
        Pattern {
            earlier: above_least.wrapping_mul(earlier.weight),
            choices,
            ends: if degree == 1 { self.end_bit(vertex) } else { 0 },
        }
    }

    /// Every combination of a parity with values of the `digits`, in the order of their numbers.
    fn table(&self, parities: usize, digits: &[Digit]) -> Vec<Pattern> {
        let mut patterns = Vec::new();
        for earlier in 0..parities {
            patterns.push(Pattern {
                earlier,
                choices: u64::MAX,
                ends: 0,
            });
        }
        for digit in digits {
            let lower = std::mem::take(&mut patterns);
            for degree in digit.least..=digit.most {
                let value = self.digit_pattern(digit.vertex, degree);
                patterns.extend(lower.iter().map(|pattern| pattern.and(value)));
            }
        }
        patterns
    }

    fn effect(&self, choice: &EdgeChoice) -> Effect {
        let mut growth = 0;
        for digit in &self.before.digits {
            growth += digit.weight * usize::from(self.step.gain(choice, digit.vertex));
        }
        let linked = match choice.edges[..] {
            [a, b] => [self.end_bit(a.to.min(b.to)), self.end_bit(a.to.max(b.to))],
            [edge] => [self.end_bit(self.step.vertex), self.end_bit(edge.to)],
            _ => [0; 2],
        };
        let flip = choice.edges.iter().filter(|edge| edge.is_odd).count() % 2;
        Effect {
            growth,
            flip,
            linked,
        }
    }
}

impl<'a> Link<'a> {
    pub fn new(before: &'a Frontier, step: &SweepStep, after: &'a Frontier) -> Self {
        let builder = LinkBuilder {
            before,
            step,
            after,
        };
        let (column_digits, row_digits) = after.digits.split_at(after.low_digits);
        let mut row_digits = row_digits.to_vec();
        // If the step finishes its vertex, the vertex has left the frontier with degree 2.
        if after.digits.last().map(|digit| digit.vertex) != Some(step.vertex) {
            row_digits.push(after.digit(step.vertex, 2));
        }
        Self {
            before,
            after,
            rows: builder.table(1, &row_digits),
            columns: builder.table(after.parities, column_digits),
            effects: step
                .choices
                .iter()
                .map(|choice| builder.effect(choice))
                .collect(),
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

    /// What `choice` does to the paths, when it leads from pattern number `origin` to `pattern`.
    ///
    /// `pattern` is in `column`. Gives `None` if the choice closes a cycle too early, or begins a
    /// new path after the cycle is closed.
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
        let first = place(a);
        let second = place(b);
        // A linked vertex that is not an end now was an end before the step.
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
