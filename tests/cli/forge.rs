//! Stored runs written by hand, byte by byte as docs/results-format.md describes them.

use knightlab::kinds::AnyPlan;
use knightlab::kinds::tours::plan::TourPlan;
use knightlab::lab::{Definition, Plan};
use knightlab::tour::Record;

/// A log that gives each run of the tour experiment `text` the record `record(series, index)`.
pub fn log(text: &str, revision: u32, record: impl Fn(usize, u64) -> Record) -> Vec<u8> {
    let experiment = AnyPlan::read(&mut Definition::new("forged", text));
    let AnyPlan::Tours(plan) = experiment.unwrap() else {
        panic!("this is no tour experiment");
    };
    let mut log = Vec::new();
    for (number, series) in plan.series().iter().enumerate() {
        for (run, index) in plan.runs(number, 0..series.runs).iter().zip(0..) {
            let key = TourPlan::key(run);
            let heading = (
                &series.cache_key,
                revision,
                0u32,
                key.map(|part| (part, part)),
            );
            let only_record = (key.map(u64::cast_signed), record(number, index));
            let body = postcard::to_stdvec(&(heading, only_record)).unwrap();
            log.extend(b"\xf5KL1");
            log.extend((body.len() as u32).to_le_bytes());
            log.extend(crc32fast::hash(&body).to_le_bytes());
            log.extend(body);
        }
    }
    log
}
