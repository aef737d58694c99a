//! Counts in parts when the whole count does not fit the memory. This trades time for memory.
//!
//! A *part* is the set of cycles that meet some restrictions. The counts of the parts add up to the
//! whole count. A part that still does not fit is split again, so the parts form a tree.
//!
//! An experiment deals the parts to *shares*, which can be counted at different times and on
//! different computers. A part that is split divides its range of shares in proportion to the work:
//!
//! ```text
//! whole count: shares 0..5
//! |-- 60% of the work: shares 0..3   fits the memory, so share 0 counts it
//! `-- 40% of the work: shares 3..5   does not fit, and is split again
//!     |-- shares 3..4                share 3 counts it
//!     `-- shares 4..5                share 4 counts it
//! ```
//!
//! Here shares 1 and 2 get nothing. The deal depends only on the graph and the memory limit.
//! The counts of shares are stored, so a change to this arithmetic needs a new `REVISION`.

use std::ops::Range;

use num_bigint::BigUint;
use web_time::Instant;

use super::layers::Keep;
use super::resources::{Resources, TooLarge};
use super::split::split;
use super::survey::{Restriction, Survey};
use super::sweep::Sweep;
use crate::tour::construct::graph::Graph;

/// A count is not even surveyed if its states seem to need this many times the memory.
const MAX_EXCESS: f64 = 1_000.0;

/// A count is refused if one share of it would take longer than this.
const MAX_DAYS: f64 = 7.0;

/// The survey may take this fraction of the memory. More would leave too little for the parts.
const MAX_SURVEY_FRACTION: f64 = 0.6;

/// Some of the equal shares of a count.
#[derive(Clone, Copy)]
pub struct Shares<'a> {
    /// How many shares the count has.
    pub count: u64,
    /// The numbers of the shares to count, from 0 and in rising order.
    pub wanted: &'a [u64],
}

impl Shares<'_> {
    /// The whole count as one share.
    pub const WHOLE: Self = Self {
        count: 1,
        wanted: &[0],
    };
}

/// The cycles that meet some restrictions.
struct Part {
    restrictions: Vec<Restriction>,
    /// The estimated fraction of the whole work that this part takes.
    weight: f64,
    /// The shares that get its subparts. If the part is not split, the first share counts it.
    shares: Range<u64>,
}

impl Part {
    fn whole(shares: u64) -> Self {
        Self {
            restrictions: Vec::new(),
            weight: 1.0,
            shares: 0..shares,
        }
    }

    /// Splits this part and deals out its shares, if possible. `survey` is restricted to this part.
    ///
    /// Every subpart gets at least one share, so small subparts may get the same share.
    fn split(&self, survey: &Survey) -> Option<Vec<Self>> {
        let Range { start, end } = self.shares;
        let share_at = |fraction: f64| start + (fraction * (end - start) as f64).round() as u64;
        let mut parts = Vec::new();
        let mut dealt = 0.0;
        for (restriction, fraction) in split(survey)? {
            let first_share = share_at(dealt).min(end - 1);
            dealt += fraction;
            let end_share = share_at(dealt).clamp(first_share + 1, end);
            parts.push(Self {
                restrictions: [&self.restrictions[..], &[restriction]].concat(),
                weight: self.weight * fraction,
                shares: first_share..end_share,
            });
        }
        Some(parts)
    }
}

/// Counts the cycles of `graph`, and calls `finished` with the count of each wanted share.
pub fn count(
    graph: &Graph,
    shares: Shares,
    resources: &Resources,
    finished: &mut dyn FnMut(BigUint),
) -> Result<(), TooLarge> {
    let survey = Survey::new(graph, &[], resources, MAX_EXCESS)?;
    let mut counter = PartCounter {
        sweep: Sweep::new(survey, Keep::Last),
        resources,
        share_count: shares.count,
        pending: vec![Part::whole(shares.count)],
        weight_done: 0.0,
        megabytes_for_whole: None,
    };
    for &share in shares.wanted {
        finished(counter.count_share(share)?);
    }
    Ok(())
}

/// A depth-first walk through the tree of parts, which meets the shares in rising order.
struct PartCounter<'a> {
    sweep: Sweep,
    resources: &'a Resources<'a>,
    share_count: u64,
    /// A stack of the remaining parts. The part on top has the lowest first share.
    pending: Vec<Part>,
    /// The sum of the weights of the parts that have been counted.
    weight_done: f64,
    /// The memory that the unsplit count needs. It is set when the count is first split.
    megabytes_for_whole: Option<u64>,
}

impl PartCounter<'_> {
    /// Adds up the parts that belong to `share`.
    fn count_share(&mut self, share: u64) -> Result<BigUint, TooLarge> {
        let mut cycles = BigUint::ZERO;
        // Parts that begin at a later share stay on the stack.
        while let Some(mut part) = self.pending.pop_if(|part| part.shares.start <= share) {
            if part.shares.end <= share {
                // The whole part belongs to earlier shares, which were not wanted.
                continue;
            }
            let began = Instant::now();
            // The very first part is the largest, so its time tells the most about the whole.
            let is_first = share == 0 && self.weight_done == 0.0;
            match self.count_part(&mut part, share) {
                Ok(count) => cycles += count,
                Err(refusal) => self.replace_by_subparts(&part, refusal)?,
            }
            if is_first {
                self.check_time(began.elapsed().as_secs_f64() / part.weight)?;
            }
        }
        Ok(cycles)
    }

    /// The number of cycles that `part` adds to `share`. Fails if the part does not fit the memory.
    fn count_part(&mut self, part: &mut Part, share: u64) -> Result<BigUint, TooLarge> {
        // The survey starts out with the whole count, which has no restrictions.
        if !part.restrictions.is_empty() {
            self.sweep.survey.restrict(&part.restrictions);
        }
        self.sweep.check(self.resources)?;
        if part.shares.start < share {
            // The part fits, so its first share counts all of it.
            return Ok(BigUint::ZERO);
        }
        // The count can still run out of memory if its numbers grow long. Other shares make only
        // the check above and never learn of that, so any subparts must stay in this share.
        part.shares.end = share + 1;

        let progress = self.resources.progress;
        let done = self.weight_done;
        let cycles = self.sweep.count(&Resources {
            megabytes: self.resources.megabytes,
            progress: &|fraction| progress(done + fraction * part.weight),
        })?;
        self.weight_done += part.weight;
        Ok(cycles)
    }

    /// Refuses a count in parts if a share would take too long. All shares together take `seconds`.
    fn check_time(&self, seconds: f64) -> Result<(), TooLarge> {
        let days = seconds / 86_400.0;
        match self.megabytes_for_whole {
            Some(megabytes) if days > MAX_DAYS * self.share_count as f64 => {
                let days = days as u64;
                Err(TooLarge::Slow { megabytes, days })
            }
            _ => Ok(()),
        }
    }

    /// Splits `part`, to which the survey is restricted, and puts the subparts on the stack.
    ///
    /// Fails if smaller parts would not remove the reason for the `refusal`.
    fn replace_by_subparts(&mut self, part: &Part, refusal: TooLarge) -> Result<(), TooLarge> {
        let need = match refusal {
            TooLarge::Memory(need) if need > self.resources.megabytes => need,
            _ => return Err(refusal),
        };
        let too_large = TooLarge::Memory(*self.megabytes_for_whole.get_or_insert(need));
        let survey = &self.sweep.survey;
        let least_bytes = survey.fixed_bytes() / MAX_SURVEY_FRACTION;
        self.resources.check(least_bytes).map_err(|_| too_large)?;
        let parts = part.split(survey).ok_or(too_large)?;
        self.pending.extend(parts.into_iter().rev());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{MoveGraph, Piece};
    use crate::seed::Seed;
    use crate::tour::count::term::Reduced;
    use crate::tour::count::tests::{random_question, random_symmetric_question};
    use crate::tour::count::{Question, Subject};

    /// Counts `part` after `splits` levels of splitting, whatever the memory. Also gives the number
    /// of parts.
    fn in_parts(sweep: &mut Sweep, part: &Part, splits: usize) -> (BigUint, usize) {
        sweep.survey.restrict(&part.restrictions);
        let Some(parts) = part.split(&sweep.survey).filter(|_| splits > 0) else {
            return (sweep.count(&Resources::with_memory(500)).unwrap(), 1);
        };
        let counts = parts.iter().map(|part| in_parts(sweep, part, splits - 1));
        counts.fold((BigUint::ZERO, 0), |a, b| (a.0 + b.0, a.1 + b.1))
    }

    #[test]
    fn a_count_is_refused_only_if_each_share_would_take_over_a_week() {
        let resources = Resources::with_memory(500);
        let moves = MoveGraph::new("6x6".parse().unwrap(), Piece::knight());
        let graph = Graph::of_squares(&moves, moves.board().squares().collect());
        let survey = Survey::new(&graph, &[], &resources, MAX_EXCESS).unwrap();
        let counter = PartCounter {
            sweep: Sweep::new(survey, Keep::Last),
            resources: &resources,
            share_count: 10,
            pending: Vec::new(),
            weight_done: 0.0,
            megabytes_for_whole: Some(900),
        };
        assert_eq!(counter.check_time(69.0 * 86_400.0), Ok(()));
        let refusal = TooLarge::Slow {
            megabytes: 900,
            days: 71,
        };
        assert_eq!(counter.check_time(71.0 * 86_400.0), Err(refusal));
    }

    /// Other tests hold the whole of each kind of term to a plain enumeration.
    #[test]
    fn the_parts_add_up_to_the_whole() {
        let resources = Resources::with_memory(500);
        let mut stream = Seed::new(30).stream();
        let mut were_split = [0; 3];
        for round in 0..450 {
            let (graph, constraints) = match round % 3 {
                2 => random_symmetric_question(&mut stream),
                _ => random_question(&mut stream),
            };
            let classes = Subject::Tours {
                symmetric: None,
                classes: true,
            };
            let question = Question {
                graph,
                constraints,
                subject: [Subject::Calls, Subject::ALL_TOURS, classes][round % 3],
            };
            for term in question.terms() {
                if let Reduced::Cycles(graph) = term.reduce().unwrap() {
                    let mut sweep = Sweep::of(&graph, Keep::Last, &resources).unwrap();
                    let (cycles, parts) = in_parts(&mut sweep, &Part::whole(1), 2);
                    assert_eq!(Ok(cycles), term.count(&resources), "{term:?}");
                    were_split[round % 3] += usize::from(parts > 1);
                }
            }
        }
        assert!(
            were_split.iter().all(|&count| count >= 10),
            "{were_split:?}"
        );
    }
}
