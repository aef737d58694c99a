//! Tables, boards, charts and reports. Everything here only formats.

pub mod board;
pub mod canvas;
pub mod chart;
pub mod document;
pub mod escape;
pub(crate) mod font;
pub mod game;
pub mod language;
pub mod number;
pub mod picture;
pub mod report;
pub mod table;
pub(crate) mod words;
