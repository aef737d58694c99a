//! A parallel experiment harness for search problems about the chess knight.
//!
//! | to | start at |
//! |---|---|
//! | count the calls of a heuristic | [`tour`] |
//! | get a tour from any square, or check one | [`solver`] |
//! | solve the knight game | [`game`] |
//! | plan the runs of an experiment file | [`experiment`] |
//!
//! Each has an example. The other modules serve the command line.

pub mod analysis;
pub mod board;
pub mod cli;
pub mod disk;
pub mod experiment;
pub mod game;
pub mod mistake;
pub mod render;
pub mod runner;
pub mod search;
pub mod seed;
pub mod setting;
pub mod solver;
pub mod stats;
pub mod store;
pub mod tour;
