//! How an experiment is run. Nothing here can change its results.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Weak};

use super::error::Error;
use super::event::Event;
use super::store::Journal;

/// How an experiment is run. By default that is in memory, on every core, and unobserved.
#[derive(Clone)]
pub struct Options<'a> {
    /// The results folder, whose stored runs are reused. Without one, no file is written.
    pub folder: Option<PathBuf>,
    /// The number of threads. With 0, the caller's rayon pool is used, which has one for each core.
    pub threads: usize,
    /// Whether to stop at the summary: no comparisons, charts or report.
    pub summary_only: bool,
    /// Whether to make every run again, even if it is stored.
    pub recompute: bool,
    /// Whether to wait for another process that is running the same folder or shard, or refuse.
    pub wait: bool,
    /// Is called with each event, from any thread.
    pub observer: &'a (dyn Fn(Event) + Sync),
    /// Stops the experiment. Keep a clone of it, and call [`Canceller::cancel`] on the clone.
    pub canceller: Canceller,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self {
            folder: None,
            threads: 0,
            summary_only: false,
            recompute: false,
            wait: false,
            observer: &drop,
            canceller: Canceller::default(),
        }
    }
}

impl Options<'_> {
    /// The defaults, but with a results folder.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: Some(folder.into()),
            ..Self::default()
        }
    }

    /// Does `work` in a pool with the chosen number of threads.
    pub(super) fn on_threads<T: Send>(
        &self,
        work: impl FnOnce() -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        if self.threads == 0 {
            return work();
        }
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads)
            .build()
            .map_err(|cause| Error::Threads(cause.to_string()))?;
        // With a boxed job, rayon's code is compiled once and not for every caller.
        let mut result = None;
        let job: Box<dyn FnOnce() + Send> = Box::new(|| result = Some(work()));
        pool.install(job);
        result.expect("the job has run")
    }
}

/// Stops experiments, from any thread. All clones of a canceller stop the same experiments.
#[derive(Clone, Default)]
pub struct Canceller(Arc<CancelState>);

#[derive(Default)]
struct CancelState {
    is_cancelled: AtomicBool,
    journals: Mutex<Vec<Weak<Journal>>>,
}

impl Canceller {
    /// Stops new runs from starting, and saves the finished runs before it returns.
    ///
    /// The experiment ends with [`Error::Cancelled`] when the runs under way have ended. One run
    /// may take hours. A program that cannot wait may exit at once: it loses only the runs under
    /// way.
    pub fn cancel(&self) -> Result<(), Error> {
        self.0.is_cancelled.store(true, Ordering::Relaxed);
        let journals = self.0.journals.lock().expect("no holder panics").clone();
        for journal in journals.iter().filter_map(Weak::upgrade) {
            journal.save()?;
        }
        Ok(())
    }

    /// Fails once [`Canceller::cancel`] has been called.
    pub(super) fn check(&self) -> Result<(), Error> {
        if self.0.is_cancelled.load(Ordering::Relaxed) {
            return Err(Error::Cancelled);
        }
        Ok(())
    }

    /// Makes [`Canceller::cancel`] save `journal`.
    pub(super) fn watch(&self, journal: &Arc<Journal>) {
        let mut journals = self.0.journals.lock().expect("no holder panics");
        journals.retain(|journal| journal.strong_count() > 0);
        journals.push(Arc::downgrade(journal));
    }
}
