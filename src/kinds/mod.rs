//! The kinds of experiment, and [`Experiment`], which runs any of them.
//!
//! Each kind has a folder, whose mod.rs implements [`Kind`]. The folders have the same parts:
//!
//! - `plan` says which runs there are.
//! - `analysis` decides what the runs show.
//! - `results` holds the outcome as plain data.
//! - `report` turns the results into text, tables and charts.

mod boards;
pub mod counts;
pub mod games;
pub mod programs;
pub mod rates;
pub mod tours;
pub mod tune;

use std::path::Path;

use serde::Serialize;

use crate::input::diagnostic::{self, Diagnostic};
use crate::input::setting::{self, Settings};
use crate::lab::{
    self, Definition, Error, Files, Folder, Forecast, InMemory, Kind, Options, Rejected, Shard,
};
use programs::{Checks, Examination};

type Reader = fn(&Settings, &mut Definition) -> Result<AnyPlan, Diagnostic>;

/// Given the list of kinds, defines [`AnyPlan`], [`Results`], `READERS` and `for_any_kind!`.
///
/// `for_any_kind!(any_plan, |plan, results| expression)` evaluates the expression for whichever kind
/// `any_plan` holds. `plan` is the plan of that kind, and `results` is its variant of [`Results`].
macro_rules! kinds {
    ($($variant:ident: $kind:ty,)*) => {
        /// The validated settings of an experiment of any kind.
        #[derive(Debug)]
        #[non_exhaustive]
        pub enum AnyPlan {
            $(#[doc = concat!("See [`", stringify!($kind), "`].")] $variant($kind),)*
        }

        /// What an experiment of any kind shows.
        #[derive(Clone, Debug, Serialize)]
        #[serde(untagged)]
        #[non_exhaustive]
        pub enum Results {
            $(#[doc = concat!("Of a [`", stringify!($kind), "`].")] $variant(<$kind as Kind>::Results),)*
        }

        const READERS: &[(&str, Reader)] = &[
            $((<$kind>::NAME, |settings, definition| <$kind>::read(settings, definition).map(AnyPlan::$variant)),)*
        ];

        macro_rules! for_any_kind {
            ($any:expr, |$plan:ident, $results:pat_param| $value:expr) => {
                match $any {
                    $(AnyPlan::$variant($plan) => {
                        let $results = Results::$variant;
                        $value
                    })*
                }
            };
        }
    };
}

kinds! {
    Tours: tours::plan::TourPlan,
    Games: games::plan::GamePlan,
    Rates: rates::RatePlan,
    Tuning: tune::TunePlan,
    Counts: counts::CountPlan,
}

impl AnyPlan {
    /// Validates `definition`, which keeps a copy of every file that it names.
    pub fn read(definition: &mut Definition) -> Result<Self, Diagnostic> {
        let label = definition.label();
        let text = definition.text.clone();
        Self::read_text(&text, definition).map_err(|diagnostic| diagnostic.in_text(label, &text))
    }

    fn read_text(text: &str, definition: &mut Definition) -> Result<Self, Diagnostic> {
        let document = setting::parse(text)?;
        let settings = Settings::of_document(&document, text)?;
        if let Some(read) = settings.read("kind", |kind| kind.choice("kind", READERS))? {
            return read(&settings, definition);
        }
        if let Some(pawns) = settings.get("pawns") {
            let help = "a game experiment starts with `kind = \"game\"`; to solve a single game, \
                use `knightlab game solve`";
            return Err(pawns.blame(Diagnostic::new("a tour experiment has no pawns").help(help)));
        }
        diagnostic::choose("kind", "tour", READERS)?(&settings, definition)
    }
}

/// A valid experiment, ready to run. The [crate's first page](crate) has an example.
#[derive(Debug)]
pub struct Experiment {
    definition: Definition,
    plan: AnyPlan,
}

impl Experiment {
    /// Validates `definition`, and reads the files that it names.
    pub fn new(mut definition: Definition) -> Result<Self, Diagnostic> {
        let plan = AnyPlan::read(&mut definition)?;
        Ok(Self { definition, plan })
    }

    /// The definition, with a copy of every file that it names.
    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    /// The validated settings, and the runs that they call for.
    pub fn plan(&self) -> &AnyPlan {
        &self.plan
    }

    /// A description of what the experiment will do, for a person to read.
    pub fn outline(&self) -> String {
        for_any_kind!(&self.plan, |plan, _| plan.outline())
    }

    /// The handed-in rules that are broken, and so are left out.
    pub fn rejected(&self) -> &[Rejected] {
        for_any_kind!(&self.plan, |plan, _| plan.rejected())
    }

    /// The peak memory in megabytes on `threads` threads, if that is more than a few hundred.
    pub fn peak_megabytes(&self, threads: u64) -> Option<u64> {
        for_any_kind!(&self.plan, |plan, _| plan.peak_megabytes(threads))
    }

    /// Switches to the engine that makes every call of every search. It is slow, and gives the same
    /// results.
    ///
    /// Games and splitting have no second engine, and are refused.
    pub fn use_reference_engine(&mut self) -> Result<(), Diagnostic> {
        for_any_kind!(&mut self.plan, |plan, _| plan.use_reference_engine())
    }

    /// The cases that an outside program must solve, and the way to judge its output.
    pub fn examination(&self) -> Result<Box<dyn Examination + '_>, Diagnostic> {
        match &self.plan {
            AnyPlan::Tours(plan) => Ok(Box::new(tours::TourExamination::new(plan)?)),
            AnyPlan::Games(plan) => Ok(Box::new(games::GameExamination::new(plan)?)),
            _ => Err(Diagnostic::new(
                "a program can be checked only on an experiment of tours or of games",
            )),
        }
    }

    /// The same experiment, with the programs of `checks` added to its results.
    pub fn with_checks(self, checks: &Checks) -> Result<Self, Diagnostic> {
        let mut definition = self.definition;
        definition.checks = Some(serde_json::to_string(checks).expect("checks are plain data"));
        Self::new(definition)
    }

    /// Makes the runs that are not stored yet, and works out the results.
    pub fn run(&self, options: &Options) -> Result<Results, Error> {
        let definition = &self.definition;
        for_any_kind!(&self.plan, |plan, results| {
            lab::run(plan, definition, options).map(results)
        })
    }

    /// Runs the experiment without a folder. Also returns the files that a results folder would get.
    pub fn run_in_memory(
        &self,
        memory: InMemory,
        options: &Options,
    ) -> Result<(Results, Files), Error> {
        for_any_kind!(&self.plan, |plan, results| {
            let (found, files) = lab::in_memory::run(plan, &self.definition, memory, options)?;
            Ok((results(found), files))
        })
    }

    /// Makes the runs of `shard` that `log` lacks, and returns the log of those runs.
    ///
    /// To get the results, join the logs of all shards and pass them to [`Experiment::run_in_memory`].
    pub fn run_shard_in_memory(
        &self,
        log: &[u8],
        shard: Shard,
        options: &Options,
    ) -> Result<Vec<u8>, Error> {
        self.check_shards(shard.count())?;
        for_any_kind!(&self.plan, |plan, _| {
            lab::in_memory::run_shard(plan, log, shard, options)
        })
    }

    /// Calls `on_forecast` with forecasts of what a run in `folder` would do. The last call may have
    /// to wait for a long search.
    pub fn forecast(
        &self,
        folder: &Path,
        shard: Option<Shard>,
        recompute: bool,
        on_forecast: &dyn Fn(Forecast),
    ) -> Result<(), Error> {
        let folder = Folder::new(folder, shard)?;
        self.check_shards(folder.shard().count())?;
        for_any_kind!(&self.plan, |plan, _| {
            lab::forecast(plan, &folder, recompute, on_forecast)
        })
    }

    /// Checks that the runs can be split into `count` shards.
    pub fn check_shards(&self, count: u64) -> Result<(), Diagnostic> {
        for_any_kind!(&self.plan, |plan, _| plan.check_shards(count))
    }

    /// Makes the runs of one shard, and stores them in `folder` for [`Experiment::run`] to gather.
    pub fn run_shard(&self, folder: &Path, shard: Shard, options: &Options) -> Result<(), Error> {
        self.check_shards(shard.count())?;
        let folder = Folder::new(folder, Some(shard))?;
        for_any_kind!(&self.plan, |plan, _| {
            lab::run_shard(plan, &self.definition, &folder, options)
        })
    }

    /// Works out the results of the runs stored in `folder` and rewrites its files. Makes no run.
    pub fn rebuild(folder: &Path, options: &Options) -> Result<Results, Error> {
        let folder = Folder::new(folder, None)?;
        // The lock comes first, so that an earlier definition never replaces a later one's files.
        let lock = folder.lock_outputs()?;
        let mut manifest = folder.manifest()?;
        manifest.definition.is_first_reading = manifest.reading.is_none();
        let plan = AnyPlan::read(&mut manifest.definition)?;
        for_any_kind!(&plan, |plan, results| {
            lab::rebuild(plan, &manifest, &folder, lock, options).map(results)
        })
    }
}
