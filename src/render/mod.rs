//! Tables, boards, charts and reports. Everything here only formats.

pub mod escape;
pub mod number;
pub mod picture;
pub mod table;
