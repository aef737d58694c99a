//! A parallel experiment harness for search problems about the chess knight.

pub mod board;
pub mod cli;
pub mod disk;
pub mod mistake;
pub mod render;
pub mod seed;
pub mod solver;
pub mod stats;
pub mod tour;
