//! Sets the games of an experiment as cases for an outside program, and judges its answers.

mod likeness;

use std::sync::OnceLock;

use super::plan::{GamePlan, GameSettings, Protocol};
use crate::game::verify::{self, Answer};
use crate::game::{Game, Heuristic, Solution};
use crate::input::diagnostic::Diagnostic;
use crate::kinds::programs::{self, Case, Checked, Examination, Judgement, Verdict};
use crate::render::game::{describe, verdict};
use crate::render::number::counted;

/// Asks a program for routes that win each game.
pub struct GameExamination<'a> {
    protocol: &'a Protocol,
    /// The settings and the trial number of each case.
    games: Vec<(&'a GameSettings, u32)>,
    cases: Vec<Case>,
    /// The default solver's solution of each game. It is computed when it is first needed.
    solutions: Vec<OnceLock<Solution>>,
}

impl<'a> GameExamination<'a> {
    pub fn new(plan: &'a GamePlan) -> Result<Self, Diagnostic> {
        let protocol = plan.protocol();
        let games = Vec::from_iter(protocol.games().take(programs::MAX_PROGRAM_RUNS + 1));
        programs::check_run_count(games.len()).map_err(|why| why.help("use fewer games"))?;
        let mut cases = Vec::new();
        for &(settings, trial) in &games {
            let game = settings.deal(protocol.seed, trial);
            let detail = match settings.name() {
                Some(name) => format!("({name})"),
                None => format!("(seed {})", settings.game_seed(protocol.seed, trial)),
            };
            cases.push(Case {
                group: describe(&game),
                detail,
                squares: settings.board.area(),
                is_impossible: game.estimate(&Heuristic::Farthest).is_none(),
            });
        }
        Ok(Self {
            protocol,
            solutions: vec![OnceLock::new(); games.len()],
            games,
            cases,
        })
    }

    fn game(&self, case: usize) -> Game {
        let (settings, trial) = self.games[case];
        settings.deal(self.protocol.seed, trial)
    }

    fn best_known(&self, case: usize) -> &Solution {
        self.solutions[case].get_or_init(|| self.game(case).solve_briefly())
    }

    fn judge_answer(&self, case: usize, game: &Game, answer: &Answer) -> Judgement {
        match game.verify(&answer.routes) {
            verify::Verdict::Won { turns } => {
                let best_known = self.best_known(case);
                let mut judgement = Judgement::new(Verdict::Valid, "");
                judgement.turns = Some(turns);
                if turns != best_known.lower_bound {
                    judgement.note = verdict::won(turns, best_known);
                }
                judgement
            }
            _ if answer.routes.is_empty() => {
                let mut note = "The program printed no route.".to_owned();
                if let Some(turns) = self.best_known(case).turns() {
                    note += &format!(" The game can be won in {}.", counted(turns.into(), "turn"));
                } else if self.cases[case].is_impossible {
                    note += " That is right, because the game cannot be won.";
                }
                Judgement::new(Verdict::NoAnswer, note)
            }
            verify::Verdict::Wrong {
                position,
                fault,
                misreading,
            } => {
                let mut note = verdict::fault(game, &position, fault);
                if let Some(misreading) = misreading {
                    note += " ";
                    note += verdict::advice(misreading);
                }
                Judgement::new(Verdict::Wrong, note)
            }
        }
    }
}

impl Examination for GameExamination<'_> {
    fn taken_names(&self) -> Vec<String> {
        let searches = &self.protocol.searches;
        searches.iter().map(ToString::to_string).collect()
    }

    fn cases(&self) -> &[Case] {
        &self.cases
    }

    fn default_arguments(&self) -> &'static str {
        ""
    }

    fn default_input(&self) -> Option<&'static str> {
        Some("{game}")
    }

    fn values(&self, case: usize) -> Vec<(&'static str, String)> {
        let game = self.game(case);
        vec![
            ("game", game.to_numbers()),
            ("rows", game.board().rows().to_string()),
            ("cols", game.board().cols().to_string()),
        ]
    }

    fn judge(&self, case: usize, output: &str) -> Judgement {
        let game = self.game(case);
        match Answer::read(&game, output) {
            Ok(answer) => Judgement {
                claim: answer.expanded,
                ..self.judge_answer(case, &game, &answer)
            },
            Err(why) => {
                let before = &output[..why.span().map_or(0, |span| span.start)];
                let line = 1 + before.matches('\n').count();
                let why = why.to_string().replace("\nhelp: ", "; ");
                Judgement::new(
                    Verdict::Wrong,
                    format!("Line {line} of its output cannot be read: {why}."),
                )
            }
        }
    }

    fn likeness(&self, runs: &[Checked], outputs: &[(usize, String)]) -> Vec<String> {
        let mut sentences = Vec::from_iter(likeness::route_lengths(self, runs));
        sentences.extend(likeness::similar_searches(self, outputs));
        sentences
    }
}
