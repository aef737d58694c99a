//! Tables, boards, charts and reports. Everything here only formats.

pub mod board;
#[cfg(feature = "report")]
mod canvas;
#[cfg(feature = "report")]
pub mod chart;
#[cfg(feature = "report")]
pub mod colour;
#[cfg(feature = "report")]
pub mod document;
pub mod escape;
#[cfg(feature = "report")]
pub(crate) mod font;
pub mod game;
#[cfg(feature = "report")]
pub mod language;
pub mod number;
#[cfg(feature = "report")]
pub mod picture;
#[cfg(feature = "report")]
pub mod replay;
#[cfg(feature = "report")]
pub mod report;
pub mod selection;
#[cfg(feature = "report")]
pub mod sources;
#[cfg(feature = "report")]
pub mod svg;
#[cfg(feature = "report")]
mod system_fonts;
pub mod table;
#[cfg(feature = "report")]
mod web_page;
pub mod words;
