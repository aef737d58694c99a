//! `knightlab run`.

use std::sync::Arc;
use std::time::Instant;

use super::Exit;
use super::interrupt::on_interrupt;
use super::output::{Output, note_kept};
use super::progress::Bar;
use super::publish::Publish;
use super::results::Results;
use super::target::{Opened, Target};
use crate::disk::WhenLocked;
use crate::kinds::Experiment;
use crate::lab::runner;
use crate::lab::store::{Folder, Journal, Manifest, Outputs, Shard, Store};
use crate::lab::{Definition, Plan};
use crate::render::number::{counted, grouped};
use crate::tour::Engine;

/// Run an experiment, and write its tables, charts and report
///
/// Finished runs are saved about once a second. The same command continues a stopped experiment,
/// and after an edit it computes only what is new.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  knightlab run wildenberg                  a shipped experiment; `knightlab new` lists them
  knightlab run mine.toml --dry-run         see the plan
  knightlab run mine.toml --shard 1/4       a quarter of the runs; a plain run then gathers them")]
pub struct Run {
    #[command(flatten)]
    target: Target,

    /// The number of threads [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,

    /// The engine for tours; both give the same results
    #[arg(long, value_enum, default_value_t = EngineName::Fast)]
    engine: EngineName,

    /// Stop after runs.csv and summary.csv
    #[arg(long)]
    no_report: bool,

    /// Show the plan, and do nothing
    #[arg(long)]
    dry_run: bool,

    /// Make only share I of N of the runs, and store them for a plain run to gather
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Make every run again, even if it is stored
    #[arg(long)]
    recompute: bool,

    /// If another knightlab is running this folder or shard, wait for it instead of refusing
    #[arg(long)]
    wait: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum EngineName {
    /// Counts calls without making them
    #[value(alias = "default")]
    Fast,
    /// Makes every call
    Reference,
}

impl Run {
    pub fn execute(self) -> anyhow::Result<Exit> {
        let Opened {
            definition,
            experiment,
            folder,
        } = self.target.open(self.shard)?;
        // The plain run that gathers the shards shows the broken rules, and Slurm starts it only
        // if they all succeed.
        let exit = self.shard.map_or(exit_for(&experiment), |_| Exit::Done);
        let threads = self.threads.unwrap_or_default().into();
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()?;
        pool.install(|| match experiment {
            Experiment::Tours(mut plan) => {
                plan.engine = match self.engine {
                    EngineName::Fast => Engine::Fast,
                    EngineName::Reference => Engine::Reference,
                };
                self.carry_out(&plan, &definition, &folder)
            }
            Experiment::Games(plan) => self.carry_out(&plan, &definition, &folder),
        })?;
        Ok(exit)
    }

    fn carry_out<P: Publish>(
        &self,
        plan: &P,
        definition: &Definition,
        folder: &Folder,
    ) -> anyhow::Result<()> {
        if self.dry_run {
            return Output::Standard.write(plan.outline());
        }
        let when_locked = if self.wait {
            WhenLocked::Wait
        } else {
            WhenLocked::Refuse
        };
        let log = folder.open_log(when_locked)?;
        let mut manifest = Manifest::begin(definition, P::REVISION);
        let is_edited = self.shard.is_none()
            && (folder.manifest()).is_ok_and(|last| !last.definition.reads_as(definition));
        folder.write_manifest(&manifest, note_kept)?;
        let store = if self.recompute {
            Store::superseding(folder, P::REVISION)?
        } else {
            Store::open(folder, P::REVISION)?
        };
        let journal = Arc::new(Journal::new(plan, &store, log));
        save_on_interrupt::<P>(journal.clone(), self.recompute)?;
        self.compute(plan, &store, &journal)?;
        manifest.finish();
        folder.write_manifest(&manifest, note_kept)?;
        if self.shard.is_none() {
            let outputs = Outputs::open(folder, &note_kept)?;
            plan.publish(&Results {
                outputs: &outputs,
                store: &Store::open(folder, P::REVISION)?,
                manifest: &manifest,
                with_report: !self.no_report,
                is_edited,
            })?;
            outputs.close()?;
        }
        let path = folder.path().display();
        match self.shard {
            None => say!("The results are in {path}"),
            Some(shard) => {
                say!("Shard {shard} is in {path}; a plain run gathers it")
            }
        }
        Ok(())
    }

    fn compute<P: Plan>(
        &self,
        plan: &P,
        store: &Store,
        journal: &Journal<P::Record>,
    ) -> anyhow::Result<()> {
        let (began, bar) = (Instant::now(), Bar::new());
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let made = runner::compute(plan, shard, store, journal, move |now| bar.show(now))?;
        say!(
            "Computed {} in {:.2} s, and reused {}",
            counted(made.computed, "run"),
            began.elapsed().as_secs_f64(),
            grouped(made.reused),
        );
        for log in store.damaged_logs().iter().filter(|_| made.computed > 0) {
            say!(
                "note: {} is damaged in places, so any runs stored there were made again",
                log.display()
            );
        }
        if made.reused > 0 && matches!(self.engine, EngineName::Reference) {
            say!(
                "note: the reference engine did not check the reused runs. \
                 To compare the engines, give it a folder of its own with --out"
            );
        }
        if made.repeated > 0 {
            let runs = counted(made.repeated, "run");
            say!("Saved {runs} by making the same search once for all its names");
        }
        Ok(())
    }
}

/// A broken rule does not stop the others, but shows in the exit status.
pub(super) fn exit_for(experiment: &Experiment) -> Exit {
    match experiment.rejected() {
        [] => Exit::Done,
        _ => Exit::BadInput,
    }
}

/// A single run may take hours, so an interrupt saves what is finished and waits for nothing.
fn save_on_interrupt<P: Plan>(
    journal: Arc<Journal<P::Record>>,
    recomputes: bool,
) -> std::io::Result<()> {
    on_interrupt(move || {
        let note = match journal.save() {
            Ok(()) if recomputes => {
                "The finished runs are saved, and override the old ones".to_owned()
            }
            Ok(()) => "The finished runs are saved, and the same command continues".to_owned(),
            Err(error) => format!("error: {error}"),
        };
        say!("\nInterrupted. {note}");
    })
}
