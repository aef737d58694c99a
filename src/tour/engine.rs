//! The choice of engine, which changes the speed and nothing else.

use super::{Record, Run, Setup, Trace, fast, reference};

/// A way to find out how runs end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    /// Counts calls without making them, and walks several boards at once.
    #[default]
    Fast,
    /// Makes every call.
    Reference,
}

impl Engine {
    /// Makes a batch of runs, and hands each record to `finished` with its run's index.
    ///
    /// Records come in any order. Runs that share a setup should stand together.
    pub fn run(self, batch: &[(&Setup, Run)], finished: &mut dyn FnMut(usize, Record)) {
        match self {
            Self::Fast => fast::run(batch, fast::Processor::detect(), finished),
            Self::Reference => {
                for (index, (setup, run)) in batch.iter().enumerate() {
                    finished(index, reference::search(setup, run).record);
                }
            }
        }
    }
}

impl Setup {
    /// Makes one run as an experiment would, and keeps its path.
    pub fn trace(&self, run: &Run) -> Trace {
        fast::trace(self, run)
    }
}
