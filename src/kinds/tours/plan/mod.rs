//! The plan of a tour experiment: every heuristic on every board, from some starts and in some move
//! orders.
//!
//! - A *series* is the runs of one heuristic on one board with one piece. Its [`Sweep`] lists them.
//! - *Plan order* sorts the runs by piece, board, heuristic, move order, start and trial.
//! - A square is *reasonable* unless it is known that no tour starts there. On 5x5, for example,
//!   only the 13 squares of the corners' colour are reasonable.
//! - The runs of a series are a *sample* if chance decides them, and otherwise a *census*.

mod drawn_starts;
mod figures;
mod heuristics;
mod keys;
mod only_on;
mod played;
mod programs;
mod published;
mod read;
mod reduction;
mod start_list;
mod sweep;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Mutex;

use web_time::Instant;

pub use figures::FigureChoice;
pub use heuristics::{NamedHeuristic, RuleReader, Variant, read_rule};
pub use played::PlayedBoard;
pub use programs::{Calls, ProgramStart, Programs};
pub use published::Published;
pub(crate) use read::{Defaults, read, read_with};
pub use reduction::{Reduction, Unreduced};
pub use sweep::{PlannedRun, Sweep};

use crate::board::{Board, MoveOrder, Piece, Square};
use crate::input::diagnostic::Diagnostic;
use crate::input::report::ReportSettings;
use crate::input::setting::distinct;
use crate::lab::{Plan, Rejected, RunKey, Series};
use crate::tour::{Engine, MAX_CUTOFF, Outcome, Record, Run, Search, reference};

/// Where runs start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Starts {
    /// On every reasonable square.
    All,
    /// On (1,1).
    Corner,
    /// On a reasonable square drawn for each trial, the same for all heuristics.
    Random,
    /// On each of these squares, even if it is not reasonable.
    Listed(Vec<Square>),
}

/// Which move orders runs use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Orders {
    /// Each piece's moves in order of their numbers.
    Clockwise,
    /// Every permutation of the piece's moves.
    All,
    /// Each of these orders.
    Listed(Vec<MoveOrder>),
}

/// The settings of a tour experiment, with the defaults filled in.
#[derive(Clone, Debug)]
pub struct Protocol {
    /// Each board with each piece, in plan order.
    pub boards: Vec<PlayedBoard>,
    /// The heuristics, in plan order. Any outside programs stand last, and have no keys.
    pub heuristics: Vec<NamedHeuristic>,
    /// The heuristics that `[vary]` has made.
    pub variants: Vec<Variant>,
    /// For each outside program, where its calls come from.
    pub programs: Vec<Calls>,
    /// The pairs of indices (board, heuristic) that `[only_on]` leaves out. Their series are empty.
    pub left_out: BTreeSet<(usize, usize)>,
    /// The pieces, in plan order.
    pub pieces: Vec<Piece>,
    /// The kind of search, with its cutoff.
    pub search: Search,
    /// Whether a tour must end one move from its start.
    pub closed: bool,
    /// The starts.
    pub starts: Starts,
    /// The move orders.
    pub orders: Orders,
    /// The repeats of a run that involves chance.
    pub trials: u32,
    /// The seed from which all random numbers derive.
    pub seed: u64,
    /// Whether runs that are provably equivalent to others may be skipped.
    pub symmetry: bool,
}

impl Protocol {
    /// Whether runs take moves back, and are not greedy.
    pub fn backtracks(&self) -> bool {
        self.search != Search::Greedy
    }

    /// The cutoff. Greedy runs have none, and nor do runs with `cutoff = "none"`.
    pub fn cutoff(&self) -> Option<u64> {
        match self.search {
            Search::Backtrack { cutoff } if cutoff < MAX_CUTOFF => Some(cutoff),
            _ => None,
        }
    }

    /// What is searched for: `tour` or `closed tour`.
    pub fn goal(&self) -> &'static str {
        if self.closed { "closed tour" } else { "tour" }
    }

    /// What the experiment calls a heuristic.
    pub fn name(&self, heuristic: usize) -> &str {
        &self.heuristics[heuristic].name
    }

    /// The names of all heuristics, in plan order.
    pub(super) fn names(&self) -> Vec<String> {
        self.heuristics
            .iter()
            .map(|named| named.name.clone())
            .collect()
    }

    /// The index of the series of one heuristic on one board.
    pub(super) fn series(&self, board: usize, heuristic: usize) -> usize {
        board * self.heuristics.len() + heuristic
    }

    /// Whether the boards differ in nothing but the length of their side.
    pub fn boards_are_square(&self) -> bool {
        let is_square = |board: &PlayedBoard| board.is_rectangle() && board.rows() == board.cols();
        self.pieces.len() == 1 && self.boards.iter().all(is_square)
    }

    /// The indices of the heuristics that `name` stands for: one heuristic, or all its variants.
    ///
    /// A name that is not in `known_names` is refused. The list is empty for a known heuristic that
    /// the experiment does not run.
    fn find_heuristics(
        &self,
        name: &str,
        known_names: &[String],
    ) -> Result<Vec<usize>, Diagnostic> {
        let name = &known_names[heuristics::require("heuristic", name, known_names)?];
        let variants = self.variants.iter().filter(|variant| variant.rule == *name);
        let names = variants.map(Variant::name).chain([name.clone()]);
        Ok(names.filter_map(|name| self.index_of(&name)).collect())
    }

    /// The index of the heuristic that has exactly this `name`.
    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.heuristics.iter().position(|named| named.name == name)
    }

    /// The boards without their pieces, each once.
    pub fn bare_boards(&self) -> Vec<Board> {
        let of_first_piece = &self.boards[..self.boards.len() / self.pieces.len()];
        of_first_piece
            .iter()
            .map(|played| played.board().clone())
            .collect()
    }

    /// Each set of two or more heuristics that differ only in name and spelling, by their indices.
    pub fn identical_heuristics(&self) -> Vec<Vec<usize>> {
        let mut sets: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (index, named) in self.heuristics_without_programs().iter().enumerate() {
            sets.entry(named.heuristic.identity())
                .or_default()
                .push(index);
        }
        sets.into_values().filter(|set| set.len() > 1).collect()
    }

    /// Whether the names of all boards and heuristics are ASCII.
    pub(crate) fn has_ascii_names(&self) -> bool {
        self.heuristics.iter().all(|named| named.name.is_ascii())
            && self.boards.iter().all(|board| board.to_string().is_ascii())
    }

    /// The move orders in use, or `None` if every possible order is run.
    pub fn listed_orders(&self) -> Option<Vec<MoveOrder>> {
        match &self.orders {
            Orders::Clockwise => Some(distinct(
                self.pieces.iter().map(MoveOrder::clockwise).collect(),
            )),
            Orders::All => None,
            Orders::Listed(orders) => Some(orders.clone()),
        }
    }
}

/// A validated tour experiment.
#[derive(Debug)]
pub struct TourPlan {
    /// The settings of the report.
    pub report: ReportSettings,
    /// The index of the heuristic with which all others are compared.
    pub baseline: Option<usize>,
    /// The figures that the user has chosen for the report.
    pub figures: FigureChoice,
    /// Whether any heuristic was handed in, through a folder of rules or a form.
    pub has_hand_ins: bool,
    /// Other people's figures for the boards and heuristics.
    pub published: Vec<Published>,
    /// The handed-in rules that are broken, and so are left out.
    pub rejected: Vec<Rejected>,
    /// The names under `[define]` that `heuristics` does not list.
    pub unused: Vec<String>,
    /// The runs of outside programs.
    pub programs: Programs,
    /// The engine that makes the runs.
    pub engine: Engine,
    protocol: Protocol,
    sweeps: Vec<Sweep>,
    series: Vec<Series>,
    timings: Mutex<BTreeMap<usize, Timing>>,
}

/// The time that the reference engine or a program took over some runs, each on one thread.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timing {
    /// The number of runs.
    pub runs: u64,
    /// Their calls, if knightlab counted them.
    pub calls: Option<u64>,
    /// The time of all the runs together.
    pub seconds: f64,
}

impl TourPlan {
    /// The settings of the experiment.
    pub fn protocol(&self) -> &Protocol {
        &self.protocol
    }

    /// What each series covers, in plan order: board by board, and heuristic by heuristic.
    pub fn sweeps(&self) -> &[Sweep] {
        &self.sweeps
    }

    /// The index and sweep of each series, except the series that `[only_on]` leaves out.
    pub fn planned_sweeps(&self) -> impl Iterator<Item = (usize, &Sweep)> {
        self.sweeps.iter().enumerate().filter(|(_, sweep)| {
            !self
                .protocol
                .left_out
                .contains(&(sweep.board, sweep.heuristic))
        })
    }

    /// Whether a heuristic's runs on some board are a sample, and not a census.
    pub fn has_chance(&self, heuristic: usize) -> bool {
        self.sweeps[heuristic..]
            .iter()
            .step_by(self.protocol.heuristics.len())
            .any(Sweep::has_chance)
    }

    /// The sources of the published figures, in the order of their first mention.
    pub fn sources(&self) -> Vec<Option<&str>> {
        distinct(Vec::from_iter(
            self.published.iter().map(|figure| figure.source.as_deref()),
        ))
    }

    /// The times of the reference engine and of the programs so far, by series.
    pub fn timings(&self) -> BTreeMap<usize, Timing> {
        self.timings.lock().expect("no holder panics").clone()
    }

    fn timed_reference_run(&self, series: usize, run: &Run) -> Record {
        let began = Instant::now();
        let record = reference::search(self.sweeps[series].setup(), run).record;
        let time = began.elapsed();
        let mut timings = self.timings.lock().expect("no holder panics");
        let timing = timings.entry(series).or_default();
        timing.runs += 1;
        *timing.calls.get_or_insert(0) += record.calls;
        timing.seconds += time.as_secs_f64();
        record
    }
}

impl Plan for TourPlan {
    type Run = PlannedRun;
    type Record = Record;

    fn series(&self) -> &[Series] {
        &self.series
    }

    fn runs(&self, series: usize, range: Range<u64>) -> Vec<PlannedRun> {
        self.sweeps[series].runs(range)
    }

    fn key(planned: &PlannedRun) -> RunKey {
        let Run { start, trial, .. } = planned.run;
        // The row takes the high bits. A board has fewer than 2²² squares, so 22 bits hold any
        // column. A larger shift would only make the stored number longer.
        let square = u64::from(start.row) << 22 | u64::from(start.col);
        [planned.order_number, square, trial.into()]
    }

    fn compute(&self, batch: &[(usize, PlannedRun)], finished: &mut dyn FnMut(usize, Record)) {
        // For each of the fast runs, its index in `batch`.
        let mut indices = Vec::with_capacity(batch.len());
        let mut fast_runs = Vec::with_capacity(batch.len());
        for (index, (series, PlannedRun { run, .. })) in batch.iter().enumerate() {
            let sweep = &self.sweeps[*series];
            if self.protocol.is_program(sweep.heuristic) {
                let record = self.programs.record(&self.protocol, sweep, run.start);
                finished(index, record);
            } else if self.engine == Engine::Reference {
                finished(index, self.timed_reference_run(*series, run));
            } else {
                indices.push(index);
                fast_runs.push((sweep.setup(), *run));
            }
        }
        self.engine.run(&fast_runs, &mut |index, record| {
            finished(indices[index], record)
        });
    }

    /// For the progress bar: the most calls that a run has made so far. It is not a limit.
    fn most_calls(&self) -> u64 {
        let calls = self.sweeps.iter().map(|sweep| sweep.setup().most_calls());
        calls.max().unwrap_or(0)
    }

    fn reuse(&self, stored: Record) -> Option<Record> {
        stored.under(self.protocol.search)
    }

    fn agree(a: Record, b: Record) -> bool {
        let continues = |shorter: Record, longer: Record| {
            shorter.outcome == Outcome::Cutoff && shorter.calls < longer.calls
        };
        a == b || continues(a, b) || continues(b, a)
    }
}
