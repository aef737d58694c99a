//! The options by which `tour` makes one run of a heuristic, as an experiment would.

use super::rule;
use crate::board::{MoveGraph, MoveOrder, Square};
use crate::input::diagnostic::Diagnostic;
use crate::input::parse_count;
use crate::tour::{DEFAULT_CUTOFF, Prune, Restart, Run, Search, Setup};

#[derive(clap::Args)]
pub struct RunOptions {
    /// A built-in heuristic, keys such as `degree, -centre`, or a rule file. See `knightlab
    /// heuristics`. With `-o FILE.html`, give this option twice to compare two heuristics
    #[arg(long, value_name = "H", group = "run", allow_hyphen_values = true)]
    heuristic: Vec<String>,

    /// Never take a move back [default heuristic: warnsdorff]
    #[arg(long, group = "run")]
    greedy: bool,

    /// List each step's candidates, their keys, and what decided the choice [default heuristic:
    /// warnsdorff]
    #[arg(long, group = "run")]
    pub explain: bool,

    /// Backtrack as soon as a test shows that the route cannot become a tour. The tests are
    /// `dead-ends` and `disconnected`. For both, put a comma between them
    #[arg(long, value_name = "TESTS", requires = "run")]
    prune: Vec<Prune>,

    /// When to start again with new random choices: a number of calls, `stuck` (at the first dead
    /// end), or `luby` (Luby's sequence)
    #[arg(long, value_name = "WHEN", requires = "run")]
    restart: Option<Restart>,

    /// A grid of numbers that the keys can read, as under `[tables]` in an experiment
    #[arg(long, value_name = "NAME=FILE", requires = "run")]
    table: Vec<String>,

    /// The move order, which breaks ties: move numbers, or steps such as `(2,1) (1,2) ...`
    /// [default: 12345678]
    #[arg(long, visible_alias = "order", value_name = "ORDER", requires = "run")]
    move_order: Option<String>,

    /// The random seed, as in an experiment
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_count, requires = "run")]
    seed: u64,

    /// The number of the trial
    #[arg(long, value_name = "N", default_value_t = 1, requires = "run")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    trial: u32,
}

impl RunOptions {
    /// The names of the heuristics to run. The list is empty unless some option asks for a run.
    pub fn heuristics(&self) -> Vec<&str> {
        if self.heuristic.is_empty() && (self.greedy || self.explain) {
            return vec!["warnsdorff"];
        }
        self.heuristic.iter().map(String::as_str).collect()
    }

    /// The arguments that may be the paths of input files.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        let tables = self.table.iter().filter_map(|table| table.split_once('='));
        let rules = self.heuristic.iter().map(String::as_str);
        tables.map(|(_, path)| path).chain(rules)
    }

    /// The search that the options ask for, with the heuristic `name`.
    pub fn setup(
        &self,
        name: &str,
        graph: &MoveGraph,
        cutoff: Option<u64>,
    ) -> anyhow::Result<Setup> {
        let mut heuristic = rule::read(name, &self.table)?;
        if let Some(prune) = self.prune.iter().copied().reduce(Prune::and) {
            heuristic = heuristic.with_prune(prune);
        }
        if let Some(restart) = self.restart {
            heuristic = heuristic.with_restart(restart);
        }
        // A heuristic with its own move orders is defined only as a greedy search.
        let search = if self.greedy || (heuristic.has_own_orders() && cutoff.is_none()) {
            Search::Greedy
        } else {
            let cutoff = cutoff.unwrap_or(DEFAULT_CUTOFF);
            Search::Backtrack { cutoff }
        };
        Ok(Setup::new(graph.clone(), heuristic, search, self.seed)?)
    }

    /// The run of `setup` from `start`, with the trial and the move order of the options.
    pub fn run(&self, setup: &Setup, start: Square) -> Result<Run, Diagnostic> {
        setup.check_start(start)?;
        let mut run = Run::plain(setup.graph().piece(), start);
        run.trial = self.trial;
        if let Some(text) = &self.move_order {
            run.order = MoveOrder::parse(text, setup.graph().piece())?;
            if setup.own_order().is_some_and(|order| order != run.order) {
                let refusal = Diagnostic::new("this heuristic has its own move orders");
                return Err(refusal.help("leave out --move-order"));
            }
        }
        Ok(run)
    }
}
