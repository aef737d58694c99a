//! Time in place of memory: a count that does not fit is made in parts.
//!
//! The counts of the parts add up. A part that still does not fit is split again.
//!
//! An experiment deals the parts to a number of *shares*, which can be counted at different times
//! and on different computers. The deal depends only on the graph and the memory limit.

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
const MOST_EXCESS: f64 = 1_000.0;

/// A count is refused if one share of it would take longer than this.
const MOST_DAYS: f64 = 7.0;

/// The survey may take this fraction of the memory. More would leave too little for the parts.
const MOST_FOR_SURVEY: f64 = 0.6;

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

/// Some of the cycles.
struct Part {
    restrictions: Vec<Restriction>,
    /// Its likely fraction of the work.
    weight: f64,
    /// The shares to which its own parts are dealt. If it is not split, it belongs to the first.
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

    /// Its parts, if it can be split. `survey` holds its cycles.
    fn split(&self, survey: &Survey) -> Option<Vec<Self>> {
        let Range { start, end } = self.shares;
        let share_at = |fraction: f64| start + (fraction * (end - start) as f64).round() as u64;
        let mut parts = Vec::new();
        let mut dealt = 0.0;
        for (restriction, fraction) in split(survey)? {
            let first_share = share_at(dealt).min(end - 1);
            dealt += fraction;
            parts.push(Self {
                restrictions: [&self.restrictions[..], &[restriction]].concat(),
                weight: self.weight * fraction,
                shares: first_share..share_at(dealt).clamp(first_share + 1, end),
            });
        }
        Some(parts)
    }
}

/// Hands `finished` the count of each wanted share of the cycles of `graph`, in turn.
pub fn count(
    graph: &Graph,
    shares: Shares,
    resources: &Resources,
    finished: &mut dyn FnMut(BigUint),
) -> Result<(), TooLarge> {
    let survey = Survey::new(graph, &[], resources, MOST_EXCESS)?;
    let mut counter = PartCounter {
        sweep: Sweep::new(survey, Keep::Last),
        resources,
        share_count: shares.count,
        pending: vec![Part::whole(shares.count)],
        weight_done: 0.0,
        whole_need: None,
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
    /// The parts that are left, with the next one last. No part begins at an earlier share than
    /// the part before it.
    pending: Vec<Part>,
    weight_done: f64,
    /// The megabytes of the count in one part, once it is known that they are too many.
    whole_need: Option<u64>,
}

impl PartCounter<'_> {
    /// Adds up the parts that fit the memory and begin at `share`. Other parts are split or dropped.
    fn count_share(&mut self, share: u64) -> Result<BigUint, TooLarge> {
        let mut cycles = BigUint::ZERO;
        while let Some(mut part) = self.pending.pop_if(|part| part.shares.start <= share) {
            if part.shares.end <= share {
                continue;
            }
            let began = Instant::now();
            // The very first part is the largest, so its time tells the most about the whole.
            let is_first = share == 0 && self.weight_done == 0.0;
            if !part.restrictions.is_empty() {
                self.sweep.survey.restrict(&part.restrictions);
            }
            if let Err(refusal) = self.sweep.check(self.resources) {
                self.replace_by_parts(&part, refusal)?;
            } else if part.shares.start == share {
                // Long numbers may yet split it. Other shares cannot know that, so it stays in this one.
                part.shares.end = share + 1;
                match self.count_part(&part) {
                    Ok(count) => cycles += count,
                    Err(refusal) => self.replace_by_parts(&part, refusal)?,
                }
            }
            if is_first {
                self.check_time(began.elapsed().as_secs_f64() / part.weight)?;
            }
        }
        Ok(cycles)
    }

    /// Counts the part that the survey holds.
    fn count_part(&mut self, part: &Part) -> Result<BigUint, TooLarge> {
        let progress = self.resources.progress;
        let done = self.weight_done;
        let cycles = self.sweep.count(&Resources {
            megabytes: self.resources.megabytes,
            progress: &|fraction| progress(done + fraction * part.weight),
        })?;
        self.weight_done += part.weight;
        Ok(cycles)
    }

    /// Refuses a count in parts that would take so many `seconds`, if a share takes too long.
    fn check_time(&self, seconds: f64) -> Result<(), TooLarge> {
        let days = seconds / 86_400.0;
        match self.whole_need {
            Some(megabytes) if days > MOST_DAYS * self.share_count as f64 => {
                let days = days as u64;
                Err(TooLarge::Slow { megabytes, days })
            }
            _ => Ok(()),
        }
    }

    /// Splits `part`, which the survey holds, if that can answer the `refusal`.
    fn replace_by_parts(&mut self, part: &Part, refusal: TooLarge) -> Result<(), TooLarge> {
        let need = match refusal {
            TooLarge::Memory(need) if need > self.resources.megabytes => need,
            _ => return Err(refusal),
        };
        let too_large = TooLarge::Memory(*self.whole_need.get_or_insert(need));
        let survey = &self.sweep.survey;
        let least = survey.fixed_bytes() / MOST_FOR_SURVEY;
        self.resources.check(least).map_err(|_| too_large)?;
        let parts = part.split(survey).ok_or(too_large)?;
        self.pending.extend(parts.into_iter().rev());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seed::Seed;
    use crate::tour::count::term::Reduced;
    use crate::tour::count::tests::{random_question, random_symmetric_question};
    use crate::tour::count::{Question, Subject};

    /// Counts `part` after so many `splits`, whatever the memory. Also gives the number of parts.
    fn in_parts(sweep: &mut Sweep, part: &Part, splits: usize) -> (BigUint, usize) {
        sweep.survey.restrict(&part.restrictions);
        let Some(parts) = part.split(&sweep.survey).filter(|_| splits > 0) else {
            return (sweep.count(&Resources::with_memory(500)).unwrap(), 1);
        };
        let counts = parts.iter().map(|part| in_parts(sweep, part, splits - 1));
        counts.fold((BigUint::ZERO, 0), |a, b| (a.0 + b.0, a.1 + b.1))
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
