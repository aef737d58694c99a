//! Chooses the best rule by iterated racing (López-Ibáñez and others 2016) with successive halving.
//!
//! A *race* sets new candidates against the *elite*, which are the best of the previous race. The
//! new candidates are bred from that elite. A race has several *heats*. In a heat, all candidates
//! that are left run on the same fresh instances. The best third go on to the next heat, where
//! each gets three times as many runs. The last race has no new candidates, and picks the winner.
//!
//! Every decision here depends only on the settings and the tallies. A stored search is reported
//! by taking the same decisions again, so any change to them must raise the kind's revision.

use std::collections::HashSet;

use super::grammar;
use super::heat::{InstancePool, Tally};
use super::plan::TunePlan;
use super::testing::{self, TestResult};
use crate::lab::{Error, Rounds};
use crate::seed::{Seed, Stream};
use crate::tour::Heuristic;

/// A heat has about this many blocks in all. Threads can then share it, and an interruption loses
/// little.
const BLOCKS_PER_HEAT: u64 = 64;

/// The number of candidates that one race hands on to the next.
const ELITE_SIZE: usize = 6;

/// The most candidates in the last race, beside the baselines.
const FINALISTS: usize = 18;

/// The share of the budget that the last race takes.
const FINAL_SHARE: f64 = 0.2;

/// The share that each number, variable and operation adds to a rule's score, if there is no
/// template.
const LENGTH_PENALTY: f64 = 0.005;

/// If there is no template, this many unvisited squares count as one more failure.
///
/// A walk that is stuck early has met a danger that grows with the board, and the winner is meant
/// for other boards.
const SQUARES_PER_FAILURE: f64 = 40.0;

/// If there is no template, the score of a rule is multiplied by this factor if the rule differs
/// from the baselines in the middle of a walk.
///
/// The two ends of a walk are alike on all boards, but the middle grows with the board. The
/// choosing boards may be too small to show the dangers there.
const NEW_MIDDLE_PENALTY: f64 = 1.5;

/// A rule that has been tried.
pub struct Candidate {
    pub rule: Heuristic,
    /// The rule's point in the template's ranges. This is empty if there is no template.
    point: Vec<f64>,
    /// The factor by which the rule's score is multiplied.
    penalty: f64,
    /// The number of the rule's first race, from 1.
    pub race: usize,
    /// All runs of the rule on the choosing boards.
    pub tally: Tally,
    /// Whether the rule ran in the last heat of some race, and was no duplicate there.
    pub reached_last_heat: bool,
}

/// The state of the search at the end of a race.
pub struct RaceSummary {
    /// The runs of all races so far.
    pub spent: u64,
    /// The index of the best candidate.
    pub leader: usize,
}

/// All that a search has done so far.
#[derive(Default)]
pub struct History {
    pub candidates: Vec<Candidate>,
    pub races: Vec<RaceSummary>,
    /// The runs of all heats so far.
    pub spent: u64,
    /// The test results of the winner, and then of each baseline.
    pub test: Option<Vec<TestResult>>,
}

/// Chooses a winner and tests it. It stops early if `rounds` has no more records.
pub fn search(plan: &TunePlan, rounds: &mut impl Rounds) -> Result<History, Error> {
    let seed = Seed::new(plan.choosing.protocol().seed).with_text("tuning");
    let mut tuner = Tuner {
        plan,
        pool: InstancePool::new(&plan.choosing),
        stream: seed.stream(),
        seen: HashSet::new(),
        heats: 0,
        history: History::default(),
    };
    if let Some(winner) = tuner.choose_winner(rounds)? {
        let winner = &tuner.history.candidates[winner].rule;
        tuner.history.test = testing::test(plan, winner, rounds)?;
    }
    Ok(tuner.history)
}

/// A search in progress. A candidate is known by its index in the history.
struct Tuner<'a> {
    plan: &'a TunePlan,
    pool: InstancePool<'a>,
    stream: Stream,
    /// The text of every candidate, so that no rule enters twice.
    seen: HashSet<String>,
    /// The number of heats so far, over all races.
    heats: u64,
    history: History,
}

impl Tuner<'_> {
    /// Runs all races, and returns the winner.
    fn choose_winner(&mut self, rounds: &mut impl Rounds) -> Result<Option<usize>, Error> {
        let budget = self.plan.budget;
        // A larger budget buys both more races and larger ones.
        let races = (budget / 20_000).isqrt().max(3);
        let runs_per_race = (budget as f64 * (1.0 - FINAL_SHARE)) as u64 / races;
        let newcomers_per_race = (runs_per_race.isqrt() as usize / 3).clamp(ELITE_SIZE, 400);
        let mut elite = Vec::new();
        for race in 0..races {
            let newcomers = self.breed(&elite, newcomers_per_race, race as f64 / races as f64);
            let Some(best) = self.race(&elite, newcomers, runs_per_race, rounds)? else {
                return Ok(None);
            };
            elite = best;
        }
        self.final_race(rounds)
    }

    /// Races the best of all earlier races with the rest of the budget, and returns the winner.
    fn final_race(&mut self, rounds: &mut impl Rounds) -> Result<Option<usize>, Error> {
        let initial_rules = self.initial_rules();
        let mut finalists = Vec::new();
        let mut baselines = Vec::new();
        for (index, candidate) in self.history.candidates.iter().enumerate() {
            if candidate.reached_last_heat {
                finalists.push(index);
            }
            if initial_rules.contains(&candidate.rule) {
                baselines.push(index);
            }
        }
        self.rank(&mut finalists);
        finalists.truncate(FINALISTS);
        // A short heat can eliminate a baseline by bad luck, so the baselines wait for the last
        // and longest heat, as an elite does.
        finalists.retain(|index| !baselines.contains(index));
        let runs_left = self.plan.budget - self.history.spent;
        let best = self.race(&baselines, finalists, runs_left, rounds)?;
        Ok(best.map(|best| best[0]))
    }

    /// Races `contestants` against the `elite`, in at most `runs` runs. Returns the new elite, best
    /// first.
    fn race(
        &mut self,
        elite: &[usize],
        mut contestants: Vec<usize>,
        runs: u64,
        rounds: &mut impl Rounds,
    ) -> Result<Option<Vec<usize>>, Error> {
        let heats = (contestants.len() / 2).max(3).ilog(3) + 1;
        let runs_per_heat = runs / u64::from(heats);
        for _ in 1..heats {
            if self.heat(&contestants, runs_per_heat, rounds)?.is_none() {
                return Ok(None);
            }
            self.rank(&mut contestants);
            contestants.truncate(contestants.len().div_ceil(3));
        }

        // The elite have proved themselves in many runs, so they join only the last heat.
        contestants.extend(elite);
        let Some(tallies) = self.heat(&contestants, runs_per_heat, rounds)? else {
            return Ok(None);
        };
        let mut best = self.without_duplicates(&contestants, &tallies);
        for &index in &best {
            self.history.candidates[index].reached_last_heat = true;
        }
        self.rank(&mut best);
        best.truncate(ELITE_SIZE);
        self.history.races.push(RaceSummary {
            spent: self.history.spent,
            leader: best[0],
        });
        Ok(Some(best))
    }

    /// Shares `runs` evenly among the `contestants`, and returns the tally of each in this heat.
    fn heat(
        &mut self,
        contestants: &[usize],
        runs: u64,
        rounds: &mut impl Rounds,
    ) -> Result<Option<Vec<Tally>>, Error> {
        let mut tallies = Vec::new();
        if contestants.is_empty() {
            return Ok(Some(tallies));
        }
        let rules = Vec::from_iter(contestants.iter().map(|&index| self.rule(index).clone()));
        let runs_per_rule = runs / rules.len() as u64;
        let blocks_per_rule = BLOCKS_PER_HEAT / rules.len() as u64;
        self.heats += 1;
        let Some(records) =
            self.pool
                .heat(self.heats, &rules, runs_per_rule, blocks_per_rule, rounds)?
        else {
            return Ok(None);
        };
        for (&index, blocks) in contestants.iter().zip(records) {
            let tally = Tally::sum(&blocks);
            self.history.candidates[index].tally += tally;
            self.history.spent += runs_per_rule;
            tallies.push(tally);
        }
        Ok(Some(tallies))
    }

    fn rule(&self, index: usize) -> &Heuristic {
        &self.history.candidates[index].rule
    }

    /// The `contestants` without the duplicates, which would crowd out the rest of the elite.
    ///
    /// Many mutations do not change how a rule walks. A rule is a duplicate if an older rule of at
    /// most its length has exactly the same tally. With fewer than two failures, equal tallies
    /// do not count as proof.
    fn without_duplicates(&self, contestants: &[usize], tallies: &[Tally]) -> Vec<usize> {
        let length = |index| grammar::length(self.rule(index));
        let mut kept = Vec::new();
        for (&index, tally) in contestants.iter().zip(tallies) {
            let has_equal = contestants
                .iter()
                .zip(tallies)
                .any(|(&other, other_tally)| {
                    other < index && other_tally == tally && length(other) <= length(index)
                });
            if !has_equal || tally.failures <= 1 {
                kept.push(index);
            }
        }
        kept
    }

    /// Sorts `contestants`, best first. Equals keep their order.
    fn rank(&self, contestants: &mut [usize]) {
        let score = |index: usize| score(self.plan, &self.history.candidates[index]);
        contestants.sort_by(|&a, &b| {
            score(a)
                .partial_cmp(&score(b))
                .expect("no score is undefined")
        });
    }

    /// The rules from which a search without a template begins: the baselines' keys, and
    /// Warnsdorff's.
    fn initial_rules(&self) -> Vec<Heuristic> {
        let baselines = self.plan.choosing.protocol().heuristics.iter();
        let keys = baselines.map(|named| Heuristic::new(named.heuristic.keys().to_vec()));
        keys.chain(Heuristic::built_in("warnsdorff")).collect()
    }

    /// Makes up to `count` new candidates. `elapsed` is the share of the search that is over.
    fn breed(&mut self, elite: &[usize], count: usize, elapsed: f64) -> Vec<usize> {
        let first = self.history.candidates.len();
        let initial_rules = self.initial_rules();
        if self.plan.template.is_none() {
            for rule in initial_rules.iter().take(count / 2) {
                self.enter(rule.clone(), Vec::new());
            }
        }
        // The attempts are limited, because a narrow template may have too few different rules.
        for _ in 0..20 * count {
            if self.history.candidates.len() >= first + count {
                break;
            }
            let parent = self.select(elite);
            // A template needs no mate, but stored searches depend on this draw being made.
            let mate = self.select(elite);
            let candidates = &self.history.candidates;
            let stream = &mut self.stream;
            if let Some(template) = &self.plan.template {
                let point = match parent {
                    Some(parent) => template.near(&candidates[parent].point, elapsed, stream),
                    None => template.random_point(stream),
                };
                if let Some(rule) = template.at(&point) {
                    self.enter(rule, point);
                }
            } else {
                let [parent, mate] = [parent, mate].map(|index| match index {
                    Some(index) => &candidates[index].rule,
                    None => stream.choose(&initial_rules),
                });
                if let Some(rule) = grammar::vary(parent, mate, self.plan.terms, stream) {
                    self.enter(rule, Vec::new());
                }
            }
        }
        (first..self.history.candidates.len()).collect()
    }

    /// Picks a parent from the `elite` by tournament selection: the better of two random members.
    ///
    /// One time in ten it picks none, so that the search also tries fresh starts.
    fn select(&mut self, elite: &[usize]) -> Option<usize> {
        if elite.is_empty() || self.stream.below(10) == 0 {
            return None;
        }
        let first = self.stream.below(elite.len());
        let second = self.stream.below(elite.len());
        Some(elite[first.min(second)])
    }

    /// Makes `rule` a candidate, unless it is one already.
    fn enter(&mut self, rule: Heuristic, point: Vec<f64>) {
        if self.seen.insert(rule.to_string()) {
            self.history.candidates.push(Candidate {
                penalty: penalty(self.plan, &rule),
                rule,
                point,
                race: self.history.races.len() + 1,
                tally: Tally::default(),
                reached_last_heat: false,
            });
        }
    }
}

/// The factor by which the score of `rule` is multiplied. It guards against overfitting.
fn penalty(plan: &TunePlan, rule: &Heuristic) -> f64 {
    if plan.template.is_some() {
        return 1.0;
    }
    let penalty = 1.0 + LENGTH_PENALTY * grammar::length(rule) as f64;
    let middle = grammar::middle(rule);
    for baseline in &plan.choosing.protocol().heuristics {
        let known_middle = grammar::middle(&baseline.heuristic);
        if !known_middle.is_empty() && middle.starts_with(&known_middle) {
            return penalty;
        }
    }
    penalty * NEW_MIDDLE_PENALTY
}

/// The score of a candidate. Lower is better.
///
/// The first number is based on the odds of a failure. The second settles ties: it is based on the
/// calls wasted by backtracking, or else on the squares that greedy walks missed.
fn score(plan: &TunePlan, candidate: &Candidate) -> [f64; 2] {
    let tally = candidate.tally;
    let failures = tally.failures as f64;
    let calls = tally.calls as f64;
    let squares = tally.squares as f64;
    // One standard error is added, which favours a rule with many runs. The odds of a rule
    // without failures stay 0, so the effort decides among such rules.
    let odds = (failures + failures.sqrt()) / (tally.runs as f64 - failures);
    let excess = calls / squares - 1.0;
    let effort = if plan.backtracks() {
        1.0 + excess
    } else {
        -excess
    };
    let mut severity = 1.0;
    if plan.template.is_none() && !plan.backtracks() && tally.failures > 0 {
        severity += (squares - calls) / failures / SQUARES_PER_FAILURE;
    }
    // With the epsilon, the penalty also separates rules whose effort is 0.
    [odds * severity, effort + f64::EPSILON].map(|part| part * candidate.penalty)
}
