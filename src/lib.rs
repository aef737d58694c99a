//! A parallel experiment harness for search problems about the chess knight.
//!
//! | to | start at |
//! |---|---|
//! | count the calls of a heuristic | [`tour`] |
//! | get a tour from any square, or check one | [`tour::construct`] |
//! | solve the knight game | [`game`] |
//! | plan the runs of an experiment file | [`kinds`] |
//!
//! Each has an example. The other modules serve the command line.

pub mod board;
pub mod cli;
pub mod disk;
pub mod expression;
pub mod game;
pub mod input;
pub mod kinds;
pub mod lab;
pub mod render;
pub mod seed;
pub mod stats;
pub mod tour;
