//! Tours and move graphs as text, as data and as pictures.

pub mod counts;
pub mod data;
pub mod drawing;
pub mod explanation;
pub mod following;
pub mod grid;
pub mod heat_map;
mod inset;
pub mod summary;
pub mod symmetric;
