//! Times a search on random games.
//!
//! `cargo bench --bench game` times the usual sizes. To choose your own, add
//! `-- BOARD KNIGHTS PAWNS MOTION SEARCH FIRST_SEED GAMES [CUTOFF]`.

use std::time::Instant;

use knightlab::game::Game;
use knightlab::search::Limits;
use knightlab::seed::Seed;

const USUAL: [&str; 11] = [
    "30 1 30 alternate default 1000 20",
    "30 1 40 alternate default 1000 20",
    "50 1 40 alternate default 1000 20",
    "50 1 60 alternate default 1000 20",
    "50 1 100 alternate default 1000 20",
    "30 2 12 alternate default 1000 20",
    "30 2 20 alternate default 1000 20",
    "30 1 12 flee default 1000 20",
    "50 1 100 flee default 1000 20",
    "50 1 12 alternate bfs 1000 5",
    "50 1 20 alternate astar:spanning-tree 1000 5",
];

fn main() -> anyhow::Result<()> {
    let arguments: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    println!(
        "{:<48} proved  median s  slowest s  mean expanded  widest gap",
        "games"
    );
    match arguments.is_empty() {
        true => USUAL.into_iter().try_for_each(time),
        false => time(&arguments.join(" ")),
    }
}

fn time(job: &str) -> anyhow::Result<()> {
    let words: Vec<&str> = job.split(' ').collect();
    let [
        board,
        knights,
        pawns,
        motion,
        search,
        first_seed,
        games,
        ref cutoff @ ..,
    ] = words[..]
    else {
        anyhow::bail!("expected BOARD KNIGHTS PAWNS MOTION SEARCH FIRST_SEED GAMES [CUTOFF]");
    };
    let mut limits = Limits::default();
    limits.cutoff = cutoff
        .first()
        .map_or(Ok(limits.cutoff), |cutoff| cutoff.parse())?;
    let (mut seconds, mut proved, mut expanded, mut gap) = (Vec::new(), 0, 0, 0);
    for seed in (first_seed.parse()?..).take(games.parse()?) {
        let game = Game::random(
            &board.parse()?,
            knights.parse()?,
            pawns.parse()?,
            motion.parse()?,
            Seed::new(seed),
        )?;
        let began = Instant::now();
        let solution = game.solve(search.parse()?, limits);
        seconds.push(began.elapsed().as_secs_f64());
        proved += usize::from(solution.is_optimal());
        expanded += solution.counters.expanded;
        gap = gap.max(
            solution
                .turns()
                .map_or(0, |turns| turns - solution.lower_bound),
        );
    }
    seconds.sort_by(f64::total_cmp);
    let (median, slowest) = (seconds[seconds.len() / 2], seconds[seconds.len() - 1]);
    let mean = expanded / seconds.len() as u64;
    println!("{job:<48} {proved:>6} {median:>9.4} {slowest:>10.4} {mean:>14} {gap:>11}");
    Ok(())
}
