//! What a search found, as text, as JSON, and turn by turn.

use std::io::{self, Write};

use serde::Serialize;

use super::terminal::{self, Room};
use super::{describe, knight_letter};
use crate::board::Square;
use crate::game::search::{Limit, Outcome};
use crate::game::{Attempt, Game, Position, Search, Solution};
use crate::render::board::data::pair;
use crate::render::number::{counted, grouped};
use crate::render::table::{Cell, Table};

/// The result of a search, in words.
pub fn verdict(solution: &Solution) -> String {
    let turns = solution.turns().map(|turns| counted(turns.into(), "turn"));
    let bound = grouped(solution.lower_bound);
    if let Outcome::Cutoff(limit) = solution.outcome {
        let end = match limit {
            Limit::Nodes => "reached its node limit",
            Limit::Memory => "reached its memory limit",
            Limit::Interrupt => "was interrupted",
        };
        let mut best = match turns {
            Some(turns) => format!("The best route found takes {turns}"),
            None => "No route was found".to_owned(),
        };
        if solution.lower_bound > 0 {
            best += &format!("; none takes fewer than {bound}");
        }
        return format!("The search {end}. {best}.");
    }
    let Some(turns) = turns else {
        return match solution.obstacle {
            Some(obstacle) => format!("The game cannot be won: {obstacle}."),
            None => "The game cannot be won: no turns capture every pawn.".to_owned(),
        };
    };
    if solution.is_optimal() {
        format!("Won in {turns}, the fewest possible.")
    } else if solution.lower_bound > 0 {
        format!("Won in {turns}; the fewest possible is {bound}.")
    } else {
        format!("Won in {turns}; fewer may be possible.")
    }
}

/// The result, the counters and the routes, on which `x` marks each capture.
pub fn text(game: &Game, attempt: &Attempt) -> String {
    let Attempt {
        search, solution, ..
    } = attempt;
    let mut facts = vec![("game", describe(game)), ("search", search.to_string())];
    if let Some(estimate) = attempt.estimate {
        let turns = counted(estimate.into(), "turn");
        facts.push(("estimate", format!("{turns} at the start")));
    }
    facts.push(("expanded", grouped(solution.counters.expanded)));
    // The default solver counts all its work as nodes expanded; the other counters miss most of it.
    if *search != Search::Default {
        facts.push(("generated", grouped(solution.counters.generated)));
        facts.push(("stored", grouped(solution.counters.stored)));
    }
    let mut text = format!("{}\n\n", verdict(solution));
    for (name, value) in facts {
        text += &format!("{name:<11}{value}\n");
    }
    text + &routes(game, solution)
}

/// A table of several searches of one game, and the routes of the `best`.
pub fn comparison(game: &Game, attempts: &[Attempt], best: &Attempt) -> String {
    let numbers = ["turns", "expanded", "generated", "stored", "seconds"];
    let mut table = Table::headed(&["search", "result"], &numbers);
    let fewest = attempts
        .iter()
        .map(|attempt| attempt.solution.lower_bound)
        .max();
    for attempt in attempts {
        let Attempt {
            search, solution, ..
        } = attempt;
        let is_beaten = solution.turns() > best.solution.turns() || solution.lower_bound > 0;
        let result = match solution.outcome {
            Outcome::Solved if solution.turns() == fewest => "shortest",
            Outcome::Solved if is_beaten => "longer",
            Outcome::Solved => "won",
            Outcome::Cutoff(Limit::Nodes) => "node limit",
            Outcome::Cutoff(Limit::Memory) => "memory limit",
            Outcome::Cutoff(Limit::Interrupt) => "interrupted",
            Outcome::Exhausted => "cannot be won",
        };
        let counter = |count| Cell::count(count).only_if(*search != Search::Default);
        table.push([
            Cell::text(search),
            Cell::text(result),
            Cell::maybe(solution.turns().map(u64::from), Cell::count),
            Cell::count(solution.counters.expanded),
            counter(solution.counters.generated),
            counter(solution.counters.stored),
            Cell::decimal(attempt.time.as_secs_f64(), 5),
        ]);
    }
    let verdict = verdict(&best.solution);
    let routes = routes(game, &best.solution);
    let game = describe(game);
    let table = table.terminal();
    format!("{game}\n\n{table}\n{}: {verdict}\n{routes}", best.search)
}

fn routes(game: &Game, solution: &Solution) -> String {
    const SQUARES_PER_LINE: usize = 8;
    let mut text = String::new();
    let captures = game.captures_along(&solution.routes);
    for (knight, route) in solution.routes.iter().enumerate() {
        let mut name = match solution.routes.len() {
            1 => "route".to_owned(),
            _ => format!("route {}", knight_letter(game, knight)),
        };
        let mut words: Vec<String> = route.iter().map(Square::to_string).collect();
        for capture in captures
            .iter()
            .filter(|capture| route[capture.turn as usize] == capture.square)
        {
            words[capture.turn as usize] = format!("x{}", capture.square);
        }
        for line in words.chunks(SQUARES_PER_LINE) {
            text += &format!("{:<11}{}\n", std::mem::take(&mut name), line.join(" "));
        }
    }
    text
}

/// One line of JSON. It is an object for a single search, and otherwise a list of objects with times.
pub fn json(attempts: &[Attempt], is_comparison: bool) -> String {
    #[derive(Serialize)]
    struct Fields {
        outcome: &'static str,
        turns: Option<u32>,
        optimal: bool,
        lower_bound: Option<u32>,
        search: String,
        expanded: u64,
        generated: u64,
        stored: u64,
        message: String,
        routes: Vec<Vec<[u32; 2]>>,
        estimate: Option<u32>,
        #[serde(skip_serializing_if = "Option::is_none")]
        seconds: Option<f64>,
    }
    let pairs = |route: &Vec<Square>| route.iter().copied().map(pair).collect();
    let fields = |attempt: &Attempt| {
        let solution = &attempt.solution;
        Fields {
            outcome: solution.outcome.name(),
            turns: solution.turns(),
            optimal: solution.is_optimal(),
            lower_bound: (solution.outcome != Outcome::Exhausted).then_some(solution.lower_bound),
            search: attempt.search.to_string(),
            expanded: solution.counters.expanded,
            generated: solution.counters.generated,
            stored: solution.counters.stored,
            message: verdict(solution),
            routes: solution.routes.iter().map(pairs).collect(),
            estimate: attempt.estimate,
            seconds: is_comparison.then_some(attempt.time.as_secs_f64()),
        }
    };
    let json = match attempts {
        [only] if !is_comparison => serde_json::to_string(&fields(only)),
        _ => serde_json::to_string(&attempts.iter().map(fields).collect::<Vec<_>>()),
    };
    json.expect("plain fields always serialise") + "\n"
}

/// Writes the board at the start and after each turn of `routes`.
pub fn write_replay(
    out: &mut dyn Write,
    game: &Game,
    routes: &[Vec<Square>],
    room: Room,
) -> io::Result<()> {
    writeln!(out, "{}\n", terminal::legend(game, false))?;
    let mut before: Option<Position> = None;
    for position in game.replay(routes) {
        let story = narrate(game, before.as_ref(), &position);
        let board = terminal::board(game, &position, &[], position.knights[0], room);
        writeln!(out, "{story}\n{board}")?;
        before = Some(position);
    }
    Ok(())
}

/// What happened in the turn from `before` to `after`. At the start of the game, `before` is `None`.
pub fn narrate(game: &Game, before: Option<&Position>, after: &Position) -> String {
    let Some(before) = before else {
        return "Start.".to_owned();
    };
    let mut moves = Vec::new();
    for (knight, (from, to)) in before.knights.iter().zip(&after.knights).enumerate() {
        let mut text = format!("{} {from} to {to}", knight_letter(game, knight));
        let captures = game.captures(before, &after.knights);
        if let count @ 1.. = captures.filter(|capture| capture.square == *to).count() {
            text += &format!(", capturing {}", counted(count as u64, "pawn"));
        }
        moves.push(text);
    }
    format!("Turn {}: {}.", after.turn, moves.join("; "))
}
