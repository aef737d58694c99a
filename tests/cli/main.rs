//! The binary, used as a user would use it.

mod lab;
mod solver;
mod tours;
mod verify;
