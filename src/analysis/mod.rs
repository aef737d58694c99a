//! Records in, summaries and curves out. Nothing here formats, or touches a file.

pub mod games;
pub mod tours;
