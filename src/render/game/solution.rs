//! What a search found, as text, as JSON, and turn by turn.

use std::io::{self, Write};

use serde::Serialize;

use super::terminal::{self, Room};
use super::{describe, knight_letter};
use crate::board::Square;
use crate::game::search::{Limit, Outcome};
use crate::game::{Game, Position, Search, Solution};
use crate::render::number::{counted, grouped};

/// The result in one sentence.
pub fn verdict(solution: &Solution) -> String {
    let turns = solution.turns().map(|turns| counted(turns.into(), "turn"));
    let limit = match (solution.outcome, &turns, solution.obstacle) {
        (Outcome::Cutoff(Limit::Nodes), ..) => "node limit",
        (Outcome::Cutoff(Limit::Memory), ..) => "memory limit",
        (_, Some(turns), _) if solution.is_optimal() => {
            return format!("Won in {turns}, the fewest possible.");
        }
        (_, Some(turns), _) => return format!("Won in {turns}; fewer may be possible."),
        (_, None, Some(obstacle)) => return format!("The game cannot be won: {obstacle}."),
        (_, None, None) => {
            return "The game cannot be won: no turns capture every pawn.".to_owned();
        }
    };
    let best = turns.map_or("No route was found".to_owned(), |turns| {
        format!("The best route found takes {turns}")
    });
    let bound = match solution.lower_bound {
        0 => String::new(),
        bound => format!("; none takes fewer than {}", grouped(bound)),
    };
    format!("The search reached its {limit}. {best}{bound}.")
}

/// The result, the counters and the routes, on which `x` marks each capture.
pub fn text(game: &Game, search: Search, solution: &Solution) -> String {
    const SQUARES_PER_LINE: usize = 8;
    let facts = [
        ("game", describe(game)),
        ("search", search.to_string()),
        ("expanded", grouped(solution.counters.expanded)),
        ("generated", grouped(solution.counters.generated)),
        ("stored", grouped(solution.counters.stored)),
    ];
    // The default solver counts all its work as nodes expanded; the other counters miss most of it.
    let defined = if search == Search::Default {
        3
    } else {
        facts.len()
    };
    let mut text = format!("{}\n\n", verdict(solution));
    text.extend(
        facts[..defined]
            .iter()
            .map(|(name, value)| format!("{name:<11}{value}\n")),
    );
    let captures = game.captures_along(&solution.routes);
    for (knight, route) in solution.routes.iter().enumerate() {
        let mut name = match solution.routes.len() {
            1 => "route".to_owned(),
            _ => format!("route {}", knight_letter(game, knight)),
        };
        let word = |(turn, &square): (u32, &Square)| {
            let captures = captures
                .iter()
                .any(|capture| (capture.turn, capture.square) == (turn, square));
            format!("{}{square}", if captures { "x" } else { "" })
        };
        for line in (0..)
            .zip(route)
            .map(word)
            .collect::<Vec<_>>()
            .chunks(SQUARES_PER_LINE)
        {
            text += &format!("{:<11}{}\n", std::mem::take(&mut name), line.join(" "));
        }
    }
    text
}

/// One line of JSON.
pub fn json(search: Search, solution: &Solution) -> String {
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
    }
    let pairs = |route: &Vec<Square>| {
        route
            .iter()
            .map(|square| [square.row, square.col])
            .collect()
    };
    let fields = Fields {
        outcome: solution.outcome.name(),
        turns: solution.turns(),
        optimal: solution.is_optimal(),
        lower_bound: (solution.outcome != Outcome::Exhausted).then_some(solution.lower_bound),
        search: search.to_string(),
        expanded: solution.counters.expanded,
        generated: solution.counters.generated,
        stored: solution.counters.stored,
        message: verdict(solution),
        routes: solution.routes.iter().map(pairs).collect(),
    };
    serde_json::to_string(&fields).expect("plain fields always serialise") + "\n"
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
        let story = before.map_or("Start.".to_owned(), |before| {
            narrate(game, &before, &position)
        });
        let board = terminal::board(game, &position, &[], position.knights[0], room);
        writeln!(out, "{story}\n{board}")?;
        before = Some(position);
    }
    Ok(())
}

/// What happened in the turn from `before` to `after`.
pub fn narrate(game: &Game, before: &Position, after: &Position) -> String {
    let moves = before.knights.iter().zip(&after.knights).enumerate();
    let moves = moves.map(|(knight, (from, to))| {
        let deed = match game
            .captures(before, &after.knights)
            .filter(|capture| capture.square == *to)
            .count()
        {
            0 => String::new(),
            count => format!(", capturing {}", counted(count as u64, "pawn")),
        };
        format!("{} {from} to {to}{deed}", knight_letter(game, knight))
    });
    format!(
        "Turn {}: {}.",
        after.turn,
        moves.collect::<Vec<_>>().join("; ")
    )
}
