//! What is made from the stored runs of each kind of experiment, for `run` and `report` alike.

use super::output::Output;
use super::results::{self, Results};
use crate::kinds::games::analysis as games;
use crate::kinds::games::plan::GamePlan;
use crate::kinds::games::report as game_study;
use crate::kinds::tours::analysis::{Analyst, Summariser, Tally};
use crate::kinds::tours::plan::TourPlan;
use crate::kinds::tours::report as study;
use crate::lab::runner;
use crate::lab::{Definition, Plan};
use crate::render;

/// What the command line does with each kind of experiment.
pub trait Publish: Plan {
    /// What `--dry-run` shows.
    fn outline(&self) -> String;

    /// Writes the folder's files and prints the table.
    fn publish(&self, results: &Results) -> anyhow::Result<()>;
}

impl Publish for TourPlan {
    fn outline(&self) -> String {
        study::outline::outline(self)
    }

    fn publish(&self, results: &Results) -> anyhow::Result<()> {
        let mut summariser = Summariser::new(self);
        let protocol = self.protocol();
        let is_ascii = protocol
            .heuristics
            .iter()
            .all(|heuristic| heuristic.name.is_ascii())
            && protocol
                .boards
                .iter()
                .all(|board| board.to_string().is_ascii());
        let is_finished = results.write_runs(
            self,
            &[results::byte_order_mark(is_ascii), study::runs::HEADER].concat(),
            |slice| (study::runs::lines(self, slice), Tally::of(self, slice)),
            |tally| summariser.add(tally),
        )?;
        let summary = summariser.finish();
        results.write_summary(&study::summary(&summary), is_finished)?;
        if results.with_report {
            let mut analyst = Analyst::new(&summary);
            runner::gather(
                self,
                results.store,
                |slice| slice,
                |slice| {
                    analyst.add(&slice);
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
            say!("{}", render::escape::printable(&note));
        }
        Output::Standard.write(study::table(&summary).terminal())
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
            |slice| (game_study::run_lines(self, slice), slice.records.clone()),
            |records| analyst.add(&records),
        )?;
        let study = analyst.finish();
        results.write_summary(&game_study::summary(&study), is_finished)?;
        say!("{}", game_study::times(&study));
        if results.with_report {
            let (name, version) = (
                &results.manifest.definition.name,
                &results.manifest.knightlab,
            );
            results.write_report(&game_study::report(&study, name, version))?;
            advise_on_report(self, &results.manifest.definition);
        }
        Output::Standard.write(game_study::table(&study).terminal())
    }
}

/// Tells whoever hands in a game's report how to sign it.
fn advise_on_report(plan: &GamePlan, definition: &Definition) {
    if plan.title_block.author.is_none() || plan.title_block.student_number.is_none() {
        let name = &definition.name;
        let copy = match Definition::shipped(name) {
            Ok(shipped) if shipped.text == definition.text => {
                format!(" For a file to edit: knightlab new mine --from {name}")
            }
            _ => String::new(),
        };
        say!("To sign report.pdf, set `author` and `student_number` under [report].{copy}");
    }
}
