//! The [`Study`] that holds all figures of a game experiment, and the [`Analyst`] that adds them
//! up.

use super::entrant::{Entrant, Play};
use super::figures::Figures;
use super::standings::Standings;
use crate::game::search::Outcome;
use crate::game::{Game, Search};
use crate::kinds::games::plan::{GamePlan, GameSettings, Protocol, Record};
use crate::kinds::programs::Checks;
use crate::stats::{Censored, Mean};

/// All the figures that a report needs about a game experiment.
#[derive(Clone, Debug)]
pub struct Study {
    /// The experiment's settings.
    pub protocol: Protocol,
    /// The searches in plan order, and then any outside programs.
    pub entrants: Vec<Entrant>,
    /// The runs of the outside programs.
    pub checks: Checks,
    /// The fewest turns of each game, where they are proved. This is empty if there are no
    /// programs.
    pub checked_optima: Vec<Option<u32>>,
    /// The results of each kind of game, in plan order.
    pub rows: Vec<Row>,
    /// The comparison of the entrants over all games.
    pub standings: Standings,
}

/// The results of one kind of game.
#[derive(Clone, Debug)]
pub struct Row {
    /// The kind of game.
    pub lineup: GameSettings,
    /// The number of games of this kind.
    pub games: u64,
    /// The optimum of each game for which some search proved it.
    pub optima: Mean,
    /// The results of each entrant.
    pub entries: Vec<Entry>,
}

/// The results of one entrant on one kind of game.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The search, or the program.
    pub entrant: Entrant,
    /// The entrant's counts and means.
    pub figures: Figures,
    /// The lower median of the nodes expanded, unless most runs were cut off.
    pub median: Option<u64>,
}

impl Entry {
    /// Whether the median is unknown because most runs were cut off.
    pub fn is_mostly_cut_off(&self) -> bool {
        self.entrant.search().is_some() && self.median.is_none() && self.figures.runs() > 0
    }
}

impl Row {
    /// The mean of the fewest turns, if they are proved for all games.
    ///
    /// The games that get proved are the easier ones, so a mean of only those would mislead.
    pub fn mean_optimum(&self) -> Option<f64> {
        if self.optima.weight() != self.games {
            return None;
        }
        self.optima.value()
    }
}

impl Study {
    /// The experiment's searches, in plan order.
    pub fn searches(&self) -> &[Search] {
        &self.protocol.searches
    }

    /// The number of games of all kinds.
    pub fn games(&self) -> u64 {
        self.rows.iter().map(|row| row.games).sum()
    }

    /// The rows of the random games, and the rows of the scenarios.
    pub fn random_and_scenarios(&self) -> (&[Row], &[Row]) {
        let random = self
            .rows
            .partition_point(|row| row.lineup.scenario.is_none());
        self.rows.split_at(random)
    }

    /// The game of `trial` in the series with the index `series`.
    pub(super) fn deal(&self, series: usize, trial: u32) -> Game {
        self.rows[series].lineup.deal(self.protocol.seed, trial)
    }

    /// The number of runs that the searches have made. The runs of programs do not count.
    pub fn made(&self) -> u64 {
        let mut runs = 0;
        for row in &self.rows {
            for entry in &row.entries[..self.searches().len()] {
                runs += entry.figures.runs();
            }
        }
        runs
    }

    /// The runs that are yet to be made.
    pub fn missing(&self) -> u64 {
        self.games() * self.searches().len() as u64 - self.made()
    }
}

/// Builds a [`Study`] from records that arrive in plan order.
pub struct Analyst {
    study: Study,
    /// The index of the series that is being read.
    series: usize,
    /// The number of games of that series that have been read to their end.
    games_read: u64,
    /// The records of the game that is being read: one for each search so far.
    records: Vec<Option<Record>>,
    /// For each entrant, the nodes expanded in the current series.
    expanded: Vec<Censored>,
}

impl Analyst {
    /// Begins to read the runs of `plan`.
    pub fn new(plan: &GamePlan) -> Self {
        let protocol = plan.protocol();
        let mut entrants = Vec::from_iter(protocol.searches.iter().cloned().map(Entrant::Search));
        for program in &plan.checks.programs {
            entrants.push(Entrant::Program {
                name: program.name.clone(),
                claims_nodes: program.claims_effort(),
            });
        }
        let empty_entries = entrants.iter().map(|entrant| Entry {
            entrant: entrant.clone(),
            figures: Figures::default(),
            median: None,
        });
        let empty_rows = protocol.lineups.iter().map(|settings| Row {
            lineup: settings.clone(),
            games: settings.games(protocol.trials).into(),
            optima: Mean::default(),
            entries: empty_entries.clone().collect(),
        });
        Self {
            series: 0,
            games_read: 0,
            records: Vec::new(),
            expanded: vec![Censored::default(); entrants.len()],
            study: Study {
                protocol: protocol.clone(),
                rows: empty_rows.collect(),
                standings: Standings::new(&entrants),
                entrants,
                checks: plan.checks.clone(),
                checked_optima: Vec::new(),
            },
        }
    }

    /// Takes in the next records in plan order, with `None` for each run that has not been made.
    pub fn add(&mut self, records: &[Option<Record>]) {
        for &record in records {
            self.records.push(record);
            if self.records.len() == self.study.searches().len() {
                self.finish_game();
                if self.games_read == self.study.rows[self.series].games {
                    self.finish_series();
                }
            }
        }
    }

    /// Ranks the entrants, and returns the finished study.
    pub fn finish(mut self) -> Study {
        self.study.standings.rank();
        self.study
    }

    /// Counts the game whose records have all been read.
    fn finish_game(&mut self) {
        let mut optimum = None;
        let mut plays = Vec::with_capacity(self.expanded.len());
        for (record, search) in self.records.iter().zip(self.study.searches()) {
            optimum = optimum.or_else(|| record.as_ref()?.fewest_turns(search));
            plays.push(record.map(Play::of_search));
        }
        if !self.study.checks.programs.is_empty() {
            self.add_plays_of_programs(&mut plays);
            optimum = optimum.or_else(|| self.prove_optimum());
            self.study.checked_optima.push(optimum);
        }

        let row = &mut self.study.rows[self.series];
        if let Some(turns) = optimum {
            row.optima.add(turns.into(), 1);
        }
        for (entrant, &play) in plays.iter().enumerate() {
            let Some(play) = play else { continue };
            row.entries[entrant].figures.add(play, optimum);
            match play.nodes_to_finish() {
                Some(nodes) => self.expanded[entrant].add(nodes, 1),
                None => self.expanded[entrant].add_beyond(1),
            }
        }
        // The standings count only the games that every entrant has played.
        if let Some(plays) = plays.into_iter().collect::<Option<Vec<Play>>>() {
            self.study.standings.add(&plays, optimum);
        }
        self.records.clear();
        self.games_read += 1;
    }

    /// Adds the result of each program on the current game to the `plays` of the searches.
    fn add_plays_of_programs(&self, plays: &mut Vec<Option<Play>>) {
        // `checked_optima` has an item for each earlier game.
        let case = self.study.checked_optima.len();
        let mut records = self.records.iter().flatten();
        let is_unwinnable = records.any(|record| record.outcome == Outcome::Exhausted);
        for program in &self.study.checks.programs {
            let entrant = &self.study.entrants[plays.len()];
            plays.push(Some(Play::of_program(
                entrant,
                &program.runs[case],
                is_unwinnable,
            )));
        }
    }

    /// The fewest turns of the current game, if the default solver proves them quickly.
    fn prove_optimum(&self) -> Option<u32> {
        let game = self.study.deal(self.series, self.games_read as u32 + 1);
        let solution = game.solve_briefly();
        solution.turns().filter(|_| solution.is_optimal())
    }

    /// Takes the medians of the series whose games have all been read.
    fn finish_series(&mut self) {
        let entries = &mut self.study.rows[self.series].entries;
        for (entry, expanded) in entries.iter_mut().zip(&mut self.expanded) {
            entry.median = std::mem::take(expanded).median();
        }
        self.series += 1;
        self.games_read = 0;
    }
}
