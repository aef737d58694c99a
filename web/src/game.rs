//! The knight game: playing it, and watching its searches.

use std::cell::RefCell;

use knightlab::board::{Board, Square};
use knightlab::game::{Game, Progress, Sitting};
use knightlab::input::parse_count;
use knightlab::kinds::AnyPlan;
use knightlab::render::game::{describe, knight_letter, sitting as words};
use knightlab::render::replay;
use knightlab::seed::Seed;
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::draft::{self, Draft};
use crate::{Answer, experiments, to_json};

const ASSIGNMENT: &str = include_str!("../../src/cli/game/starter.toml");

/// The most squares of a game that is played by clicking. Each is a button.
const MOST_SQUARES: usize = 50 * 50;

thread_local! {
    /// The last game that this worker was asked about. Beginning one means solving it.
    static LAST: RefCell<Option<Sitting>> = const { RefCell::new(None) };
}

/// The options of `game new`, as they were typed.
#[derive(Deserialize)]
struct Deal {
    board: String,
    pawns: String,
    knights: String,
    motion: String,
    seed: String,
}

#[derive(Deserialize)]
struct Assignment {
    first: String,
    second: String,
    motion: String,
    knights: String,
    author: String,
    number: String,
    notes: String,
}

fn deal(deal: &str) -> Answer<Game> {
    let deal: Deal = serde_json::from_str(deal)?;
    let board: Board = deal.board.parse()?;
    let count = |text: &str| parse_count(text).map(|count| count.min(u32::MAX.into()) as usize);
    let seed = Seed::new(parse_count(&deal.seed)?);
    let motion = deal.motion.parse()?;
    Ok(Game::random(
        &board,
        count(&deal.knights)?,
        count(&deal.pawns)?,
        motion,
        seed,
    )?)
}

/// The game of this deal after `moves`, such as `3,4 5,5`. The player has had so many `hints`.
#[wasm_bindgen]
pub fn play(dealt: &str, moves: &str, hints: u32, wants_hint: bool) -> Answer {
    let game = deal(dealt)?;
    if game.board().area() > MOST_SQUARES {
        return Err(JsError::new(
            "This page plays on boards of up to 2,500 squares. For a larger one, use `knightlab game play`.",
        ));
    }
    let squares = moves
        .split_whitespace()
        .map(|square| game.board().parse_square(square));
    let squares: Vec<Square> = squares.collect::<Result<_, _>>()?;
    let mut sitting = LAST.with_borrow_mut(|last| {
        last.take_if(|sitting| *sitting.game() != game);
        last.get_or_insert_with(|| Sitting::new(game)).clone()
    });
    sitting.make_moves(&squares)?;
    Ok(to_json(&view(&sitting, hints.into(), wants_hint)))
}

fn view(sitting: &Sitting, hints: u64, wants_hint: bool) -> Value {
    let game = sitting.game();
    let position = sitting.shown_position();
    let pair = |square: Square| [square.row, square.col];
    let hint = (wants_hint && !position.is_won()).then(|| sitting.hint());
    let hinted = hint
        .as_ref()
        .and_then(|rest| rest.routes.get(sitting.pending().len())?.get(1));
    let news = match &hint {
        Some(rest) => words::hint(sitting, rest),
        None if position.turn == 0 => format!(
            "{}. Capture them all, in as few turns as you can.",
            describe(game)
        ),
        None => words::news_since(sitting, position.turn - 1),
    };
    let standing = if position.is_won() {
        words::score(sitting, hints)
    } else {
        words::standing(sitting)
    };
    let knights = position.knights.iter().enumerate().map(
        |(knight, &square)| json!({ "at": pair(square), "letter": knight_letter(game, knight) }),
    );
    let pawns = position.pawns_left().map(
        |(pawn, square)| json!({ "at": pair(square), "next": pair(game.pawn_step(pawn, square)) }),
    );
    let offers = sitting.offers().into_iter().map(|offer| {
        json!({ "at": pair(offer.square), "captures": offer.captures, "isHinted": hinted == Some(&offer.square) })
    });
    json!({
        "rows": game.board().rows(),
        "cols": game.board().cols(),
        "knights": Vec::from_iter(knights),
        "mover": sitting.pending().len(),
        "pawns": Vec::from_iter(pawns),
        "offers": Vec::from_iter(offers),
        "isWon": position.is_won(),
        "news": news,
        "standing": standing,
    })
}

/// The assignment's experiment, with the typed heuristics that have no mistake.
#[wasm_bindgen(js_name = draftAssignment)]
pub fn draft_assignment(form: &str) -> Answer {
    let form: Assignment = serde_json::from_str(form)?;
    let mut draft = Draft::new("assignment", ASSIGNMENT);
    draft.try_set("motion", &form.motion);
    draft.try_set("knights", &form.knights);
    for (name, formula) in [("first", &form.first), ("second", &form.second)] {
        draft.try_edit(name, formula, |settings| {
            draft::define(settings, name, formula)
        });
    }
    draft.edit(|settings| {
        settings["report"]["author"] = form.author.into();
        settings["report"]["student_number"] = form.number.into();
    });
    if !form.notes.trim().is_empty() {
        draft.add_file("notes.md", form.notes);
        draft.edit(|settings| settings["report"]["notes"] = "notes.md".into());
    }
    Ok(to_json(&draft.finish()))
}

/// The page that shows the searches of the experiment `source` side by side, on the game of this deal.
#[wasm_bindgen(js_name = replaySearches)]
pub fn replay_searches(dealt: &str, source: &str) -> Answer {
    let game = deal(dealt)?;
    let experiment = experiments::read(source)?;
    let AnyPlan::Games(plan) = experiment.plan() else {
        return Err(JsError::new("this is not a game experiment"));
    };
    let protocol = plan.protocol();
    let attempt = |search| game.attempt(search, protocol.limits, &Progress::default(), true);
    let attempts = Vec::from_iter(protocol.searches.iter().map(attempt));
    Ok(replay::game::page(&game, &attempts))
}
