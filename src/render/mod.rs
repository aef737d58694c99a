//! Tables, boards, charts and reports. Everything here only formats.

pub mod board;
pub mod canvas;
pub mod chart;
pub mod colour;
pub mod document;
pub mod escape;
pub(crate) mod font;
pub mod game;
pub mod language;
pub mod number;
pub mod picture;
pub mod report;
pub(crate) mod selection;
pub mod table;
pub mod words;
