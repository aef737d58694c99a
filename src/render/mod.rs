//! Tables, boards, charts and reports. Everything here only formats.

pub mod picture;
