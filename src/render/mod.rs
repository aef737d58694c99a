//! Tables, boards, charts and reports. Everything here only formats.

pub mod canvas;
pub mod escape;
pub mod number;
pub mod picture;
pub mod table;
