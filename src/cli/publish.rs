//! What is made from the stored runs of each kind of experiment, for `run` and `report` alike.

use super::results::{self, Results};
use crate::analysis::games;
use crate::analysis::tours::{Analyst, Summariser, Tally};
use crate::experiment::games::GamePlan;
use crate::experiment::tours::TourPlan;
use crate::experiment::{Definition, Plan};
use crate::render::game::study as game_study;
use crate::render::{self, study};
use crate::runner;

/// What the command line does with each kind of experiment.
pub trait Publish: Plan {
    /// What `--dry-run` shows.
    fn outline(&self) -> String;

    /// Writes the folder's files and prints the table.
    fn publish(&self, results: &Results) -> anyhow::Result<()>;
}

impl Publish for TourPlan {
    fn outline(&self) -> String {
        render::outline::outline(self)
    }

    fn publish(&self, results: &Results) -> anyhow::Result<()> {
        let mut summariser = Summariser::new(self);
        let is_finished = results.write_runs(
            self,
            render::runs::HEADER,
            |stretch| (render::runs::lines(self, stretch), Tally::of(self, stretch)),
            |tally| summariser.add(tally),
        )?;
        let summary = summariser.finish();
        results.write_summary(&study::summary(&summary), is_finished)?;
        if results.with_report {
            let mut analyst = Analyst::new(&summary);
            runner::gather(
                self,
                results.store,
                |stretch| stretch,
                |stretch| {
                    analyst.add(&stretch);
                    anyhow::Ok(())
                },
            )?;
            let (name, version) = (
                &results.manifest.definition.name,
                &results.manifest.knightlab,
            );
            results.write_report(&study::report(&analyst.finish(), name, version))?;
        }
        for note in study::notes(&summary) {
            anstream::eprintln!("{}", render::escape::printable(&note));
        }
        results::print(&study::table(&summary))
    }
}

impl Publish for GamePlan {
    fn outline(&self) -> String {
        game_study::outline(self)
    }

    fn publish(&self, results: &Results) -> anyhow::Result<()> {
        let mut analyst = games::Analyst::new(self);
        let is_finished = results.write_runs(
            self,
            game_study::RUNS_HEADER,
            |stretch| {
                (
                    game_study::run_lines(self, stretch),
                    stretch.records.clone(),
                )
            },
            |records| analyst.add(&records),
        )?;
        let study = analyst.finish();
        results.write_summary(&game_study::summary(&study), is_finished)?;
        anstream::eprintln!("{}", game_study::times(&study));
        if results.with_report {
            let (name, version) = (
                &results.manifest.definition.name,
                &results.manifest.knightlab,
            );
            results.write_report(&game_study::report(&study, name, version))?;
            advise_on_report(self, &results.manifest.definition);
        }
        results::print(&game_study::table(&study))
    }
}

/// Tells whoever hands in a game's report how to edit it and how to sign it.
fn advise_on_report(plan: &GamePlan, definition: &Definition) {
    anstream::eprintln!("report.md is made anew by knightlab each time: copy it before editing.");
    if plan.cover.author.is_none() || plan.cover.student_number.is_none() {
        let name = &definition.name;
        let copy = match Definition::shipped(name) {
            Ok(shipped) if shipped.text == definition.text => {
                format!(" For a file to edit: knightlab new mine --from {name}")
            }
            _ => String::new(),
        };
        anstream::eprintln!(
            "To sign report.pdf, set `author` and `student_number` under [report].{copy}"
        );
    }
}
