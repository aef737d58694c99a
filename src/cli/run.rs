//! `knightlab run`: runs an experiment, or one shard of it.

use super::interrupt::{await_exit, on_interrupt};
use super::observer::Observer;
use super::output::Output;
use super::target::{OpenExperiment, Target};
use super::{Exit, dry_run};
use crate::kinds::Experiment;
use crate::lab::{Canceller, Error, Options, Shard};

/// Run an experiment, and write its tables, charts and report
///
/// Finished runs are saved about once a second. To continue a stopped experiment, give the same
/// command again. After you edit an experiment, only the new runs are computed.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  knightlab run wildenberg                  a shipped experiment; `knightlab new -h` lists them
  knightlab run mine.toml --dry-run         see the plan
  knightlab run mine.toml --shard 1/4       make only the first of four shards of the runs")]
pub struct Run {
    #[command(flatten)]
    target: Target,

    /// The number of threads [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,

    /// The engine for tours; both give the same results
    #[arg(long, value_enum, default_value_t = EngineName::Fast)]
    engine: EngineName,

    /// Write runs.csv and summary.csv, but no charts or report
    #[arg(long)]
    no_report: bool,

    /// Show the plan, the number of stored runs, and a rough time for the other runs. Write nothing
    #[arg(long)]
    dry_run: bool,

    /// Split the runs into N shards, and make only shard I. A later `run` without --shard gathers
    /// the shards
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Make every run again, even if it is stored
    #[arg(long)]
    recompute: bool,

    /// If another knightlab is running this folder or shard, wait until it has ended
    #[arg(long)]
    wait: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum EngineName {
    /// Counts every call, but does not have to make each one
    #[value(alias = "default")]
    Fast,
    /// Makes every call
    Reference,
}

impl Run {
    pub fn execute(self) -> anyhow::Result<Exit> {
        let OpenExperiment {
            mut experiment,
            folder,
        } = self.target.open("", self.shard)?;
        // A shard succeeds even if a rule is broken, because Slurm starts the gathering run only
        // if every shard succeeds. The gathering run then reports the broken rule.
        let exit = match self.shard {
            Some(_) => Exit::Done,
            None => exit_for(&experiment),
        };
        if self.engine == EngineName::Reference {
            experiment.use_reference_engine()?;
        }
        if self.dry_run {
            Output::Standard.write(experiment.outline())?;
            let cores = rayon::current_num_threads() as u64;
            dry_run::tell(self.threads.map_or(cores, u64::from), move |on_forecast| {
                experiment.forecast(folder.path(), self.shard, self.recompute, on_forecast)
            })?;
            return Ok(exit);
        }
        let observer = Observer::new(self.engine == EngineName::Reference);
        let options = Options {
            threads: self.threads.unwrap_or_default().into(),
            summary_only: self.no_report,
            recompute: self.recompute,
            wait: self.wait,
            observer: &|event| observer.observe(event),
            ..Options::in_folder(folder.path())
        };
        save_on_interrupt(options.canceller.clone(), self.recompute);
        let outcome = match self.shard {
            Some(shard) => experiment.run_shard(folder.path(), shard, &options),
            None => experiment.run(&options).map(drop),
        };
        if let Err(Error::Cancelled) = outcome {
            await_exit();
        }
        observer.finish()?;
        outcome?;
        let path = folder.path().display();
        match self.shard {
            None => say!("The results are in {path}"),
            Some(shard) => say!("Shard {shard} is in {path}. To gather it, run without --shard"),
        }
        Ok(exit)
    }
}

/// A broken rule does not stop the other rules, but it changes the exit status.
pub(super) fn exit_for(experiment: &Experiment) -> Exit {
    match experiment.rejected() {
        [] => Exit::Done,
        _ => Exit::BadInput,
    }
}

/// Makes an interrupt save the finished runs. It does not wait for the runs under way, since one
/// run may take hours.
fn save_on_interrupt(canceller: Canceller, recomputes: bool) {
    on_interrupt(move || {
        let note = match canceller.cancel() {
            Ok(()) if recomputes => {
                "The finished runs are saved, and replace the old ones".to_owned()
            }
            Ok(()) => "The finished runs are saved. To continue, give the same command".to_owned(),
            Err(error) => format!("error: {error}"),
        };
        say!("\nInterrupted. {note}");
    });
}
