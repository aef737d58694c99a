//! Web pages that replay a search. Each page is one file, and needs no network.
//!
//! Everything that a page shows is computed here and stored in the page. The script, in `script/`,
//! only unpacks the data and draws it. `script/types.d.ts` describes the data.

mod choices;
pub mod game;
mod page;
pub mod tour;
