//! Times exact counts on one thread and on all: `cargo bench --bench count`.

use std::error::Error;
use std::time::Instant;

use knightlab::board::{MoveGraph, Piece};
use knightlab::tour::Constraints;
use knightlab::tour::count::{self, Resources};

/// A board, and whether its tours are closed.
const JOBS: [(&str, bool); 8] = [
    ("6x8", true),
    ("6x12", true),
    ("7x8", true),
    ("7x10", true),
    ("5x12", false),
    ("6x6", false),
    ("6x8", false),
    ("7x7", false),
];

fn main() -> Result<(), Box<dyn Error>> {
    println!("tours   board           undirected  one thread s  all threads s");
    for (board, closed) in JOBS {
        let graph = MoveGraph::new(board.parse()?, Piece::knight());
        let constraints = Constraints {
            closed,
            ..Constraints::default()
        };
        let (mut tours, mut seconds) = (None, Vec::new());
        for threads in [1, 0] {
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()?;
            let began = Instant::now();
            let count = pool
                .install(|| count::tours(&graph, &constraints, &Resources::with_memory(2_000)))?;
            seconds.push(began.elapsed().as_secs_f64());
            tours = count.undirected;
        }
        let kind = if closed { "closed" } else { "open" };
        let tours = tours.unwrap_or_default();
        println!(
            "{kind:<7} {board:<5} {tours:>20} {:>13.3} {:>14.3}",
            seconds[0], seconds[1]
        );
    }
    Ok(())
}
