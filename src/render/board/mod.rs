//! Tours and move graphs as text, as data and as pictures.

pub mod counts;
pub mod data;
#[cfg(feature = "report")]
pub mod drawing;
#[cfg(feature = "report")]
pub mod explanation;
#[cfg(feature = "report")]
pub mod following;
#[cfg(feature = "report")]
pub mod grid;
#[cfg(feature = "report")]
pub mod heat_map;
#[cfg(feature = "report")]
mod inset;
pub mod summary;
#[cfg(feature = "report")]
pub mod symmetric;
