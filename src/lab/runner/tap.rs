//! Hearing of records as they are made, without reading the store again.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Mutex;

use crate::lab::plan::{Plan, RunKey, Series};

/// A plan that does what another does, and keeps a copy of each record that it makes.
pub struct Tap<'a, P: Plan> {
    plan: &'a P,
    records: Mutex<HashMap<(&'a str, RunKey), P::Record>>,
}

impl<'a, P: Plan> Tap<'a, P> {
    pub fn new(plan: &'a P) -> Self {
        let records = Mutex::default();
        Self { plan, records }
    }

    /// The record of `run`, if it has been made in `series` or in one that means the same.
    pub fn record(&self, series: usize, run: &P::Run) -> Option<P::Record> {
        let records = self.records.lock().expect("no holder panics");
        records.get(&self.place(series, run)).copied()
    }

    fn place(&self, series: usize, run: &P::Run) -> (&'a str, RunKey) {
        (&self.plan.series()[series].cache_key, P::key(run))
    }
}

impl<P: Plan> Plan for Tap<'_, P> {
    type Run = P::Run;
    type Record = P::Record;

    fn series(&self) -> &[Series] {
        self.plan.series()
    }

    fn runs(&self, series: usize, range: Range<u64>) -> Vec<P::Run> {
        self.plan.runs(series, range)
    }

    fn key(run: &P::Run) -> RunKey {
        P::key(run)
    }

    fn compute(&self, batch: &[(usize, P::Run)], finished: &mut dyn FnMut(usize, P::Record)) {
        self.plan.compute(batch, &mut |index, record| {
            let (series, run) = &batch[index];
            let place = self.place(*series, run);
            self.records
                .lock()
                .expect("no holder panics")
                .insert(place, record);
            finished(index, record);
        });
    }

    fn reuse(&self, stored: P::Record) -> Option<P::Record> {
        self.plan.reuse(stored)
    }

    fn agree(a: P::Record, b: P::Record) -> bool {
        P::agree(a, b)
    }
}
