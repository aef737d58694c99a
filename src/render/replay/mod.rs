//! Pages that replay a search: one file each, which needs no network.
//!
//! Everything that a page shows is computed here and stored in it. Its script, in `script/`, only
//! unpacks and draws; `script/types.d.ts` describes the data.

mod choices;
pub mod game;
mod page;
pub mod tour;
