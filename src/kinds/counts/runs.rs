//! Makes the runs of a count experiment.
//!
//! A series is one term of one board, and a run is one share of that term.

use std::ops::{ControlFlow, Range};
use std::sync::OnceLock;

use super::plan::CountPlan;
use crate::input::diagnostic::Diagnostic;
use crate::lab::{Plan, RunKey, Series};
use crate::render::board::summary;
use crate::render::number::grouped;
use crate::tour::count::{self, BigUint, Question, Resources, Shares, Term, TooLarge};

/// Each further square on a board's shorter side multiplies the time of a count by about this.
const GROWTH_WITH_WIDTH: u64 = 20;

/// Every run of an experiment. A run is known by the number of its share.
pub struct CountRuns<'a> {
    plan: &'a CountPlan,
    series: Vec<Series>,
    /// For each series, the index of its question in the plan, and its term.
    pub terms: Vec<(usize, Term<'a>)>,
    /// The first series that was too large to count, and why. No run is made after that.
    refusal: OnceLock<(usize, TooLarge)>,
}

impl<'a> CountRuns<'a> {
    pub fn new(plan: &'a CountPlan) -> Self {
        let mut runs = Self {
            plan,
            series: Vec::new(),
            terms: Vec::new(),
            refusal: OnceLock::new(),
        };
        for (index, question) in plan.questions.iter().enumerate() {
            for term in question.terms() {
                runs.series.push(series(plan, question, &term));
                runs.terms.push((index, term));
            }
        }
        runs
    }

    /// Returns an error that names the board, if some count was too large.
    pub fn check_none_too_large(&self) -> Result<(), Diagnostic> {
        let Some((series, refusal)) = self.refusal.get() else {
            return Ok(());
        };
        let (question, _) = self.terms[*series];
        let board = summary::board(self.plan.questions[question].graph.board());
        let limit = grouped(self.plan.megabytes);
        let mut message = format!("{board} was not counted: {refusal}");
        let mut help = "leave out the board".to_owned();
        if *refusal != TooLarge::Hopeless {
            message += &format!(", and `memory` is {limit} MB");
            help += ", or raise `memory` or `shares`";
        }
        help += ". To get the finished counts, run `knightlab report` on the results folder";
        Err(Diagnostic::new(message).help(help))
    }

    /// Makes `runs`, and gives their counts to `finished` in order. A run is a series and a share.
    ///
    /// The runs are either shares of one series, or several series that have one share each.
    fn count(
        &self,
        runs: &[(usize, u64)],
        finished: &mut dyn FnMut(BigUint),
    ) -> Result<(), TooLarge> {
        let resources = Resources::with_memory(self.plan.megabytes);
        let series = runs[0].0;
        if self.series[series].runs == 1 {
            let terms = Vec::from_iter(runs.iter().map(|run| self.terms[run.0].1.clone()));
            return count::count_each(&terms, &resources, &mut |count| {
                finished(count);
                ControlFlow::Continue(())
            });
        }
        let shares = Shares {
            count: self.series[series].runs,
            wanted: &Vec::from_iter(runs.iter().map(|run| run.1)),
        };
        let (_, term) = &self.terms[series];
        term.count_shares(shares, &resources, finished)
    }
}

fn series(plan: &CountPlan, question: &Question, term: &Term) -> Series {
    let board = question.graph.board();
    let constraints = &question.constraints;
    let mut cache_key = format!(
        "{term} of {} by {}, closed {}, from",
        board.identity(),
        question.graph.piece().leaps(),
        constraints.closed
    );
    for square in &constraints.prefix {
        cache_key += &format!(" {square}");
    }
    if let Some(end) = constraints.end {
        cache_key += &format!(" to {end}");
    }
    let runs = plan.shares(board);
    if runs > 1 {
        cache_key += &format!(", in {runs} shares of {} MB", plan.megabytes);
    }
    let width = board.rows().min(board.cols()).min(10);
    Series {
        cache_key,
        runs,
        cost: (board.area() as u64 * GROWTH_WITH_WIDTH.pow(width)).div_ceil(runs),
    }
}

impl Plan for CountRuns<'_> {
    type Run = u64;

    /// The count, in decimal digits.
    type Record = String;

    const USES_EVERY_THREAD: bool = true;

    fn series(&self) -> &[Series] {
        &self.series
    }

    fn runs(&self, _series: usize, range: Range<u64>) -> Vec<u64> {
        range.collect()
    }

    fn key(share: &u64) -> RunKey {
        [*share, 0, 0]
    }

    fn compute(&self, batch: &[(usize, u64)], finished: &mut dyn FnMut(usize, String)) {
        let has_one_share = |series: usize| self.series[series].runs == 1;
        let mut done = 0;
        // Runs that can share work are counted together.
        for runs in batch.chunk_by(|a, b| a.0 == b.0 || (has_one_share(a.0) && has_one_share(b.0)))
        {
            if self.refusal.get().is_some() {
                return;
            }
            let counted = self.count(runs, &mut |count| {
                finished(done, count.to_string());
                done += 1;
            });
            if let Err(refusal) = counted {
                self.refusal.get_or_init(|| (batch[done].0, refusal));
            }
        }
    }

    fn reuse(&self, stored: String) -> Option<String> {
        Some(stored)
    }

    fn agree(a: String, b: String) -> bool {
        a == b
    }
}
