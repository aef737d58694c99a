//! Builds an experiment in code, runs it in memory, and reads its results.

use knightlab::{Definition, Error, Experiment, Options, Results};

fn main() -> Result<(), Error> {
    let definition = Definition::new("ties", "")
        .with("boards", "8..40 step 2")?
        .with("search", "greedy")?
        .with("heuristics", vec!["warnsdorff", "roth", "mine"])?
        .with("define.mine", "degree, corner")?;
    if let Results::Tours(results) = Experiment::new(definition)?.run(&Options::default())? {
        for place in &results.ranking {
            let percent = 100.0 * place.success_rate;
            println!("{}. {} solves {percent:.2}%", place.rank, place.heuristic);
        }
    }
    Ok(())
}
