//! A parallel experiment harness for search problems about the chess knight.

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
