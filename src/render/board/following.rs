//! Says in words whether a route follows a heuristic.
//!
//! A first descent is the path that a search takes before it backtracks for the first time.

use super::explanation::key_text;
use crate::board::MoveOrder;
use crate::render::number::counted;
use crate::render::table::{Cell, Column, Table};
use crate::render::words::when;
use crate::tour::construct::Route;
use crate::tour::follow::{Calls, Departure, Following, PassedMove};
use crate::tour::{Choice, Heuristic, Key, Variable};

/// A route, and the heuristic that it is compared with.
pub struct Comparison<'a> {
    /// What the user calls the heuristic.
    pub name: &'a str,
    /// The heuristic.
    pub heuristic: &'a Heuristic,
    /// The route.
    pub route: &'a Route,
    /// What the search looks for: `tour` or `closed tour`.
    pub goal: &'a str,
    /// The number that the route's text gives to its start.
    pub first_step: i64,
}

impl Comparison<'_> {
    /// Whether the route is a first descent of the heuristic, and where it departs if it is not.
    pub fn first_descent(&self, following: &Following) -> String {
        if let Some(departure) = &following.departure {
            return self.departure(departure);
        }
        let extent = if self.route.is_tour() {
            " at every step."
        } else if following.is_at_dead_end {
            " until it is stuck."
        } else {
            " as far as it goes, but it stops although a move is still possible."
        };
        format!(
            "It follows `{}`{extent} {}",
            self.name,
            self.ties(following)
        )
    }

    /// Says how ties must be broken to give the route.
    fn ties(&self, following: &Following) -> String {
        if self.heuristic.has_own_orders() {
            return "The heuristic's own move orders break its ties.".to_owned();
        }
        if self.heuristic.is_random() && following.ties.is_empty() {
            return "Random tie-breaks can give these choices under any move order.".to_owned();
        }
        let Some(order) = following.ties.order() else {
            return "No single move order gives this route without backtracking.".to_owned();
        };
        let order = self.order_with_steps(order);
        format!("It needs no backtracking under the move order {order}.")
    }

    fn departure(&self, departure: &Departure) -> String {
        let choice = &departure.choice;
        let place = format!(
            "step {}, on {}",
            self.step_number(departure.step),
            choice.from
        );
        let opening = format!(
            "It departs from the first choice of `{}` after {place}.",
            self.name
        );
        if choice.is_pruned {
            return format!("{opening} The heuristic prunes there, and tries no move.");
        }
        let mut text = format!(
            "{opening} The heuristic tries the candidates in this order, lowest keys first:\n\n{}",
            self.candidates(choice).terminal()
        );
        let mut keys = self.heuristic.keys().iter();
        if keys.any(|key| key.uses(&Variable::Random) && !is_shuffle(key)) {
            text += "These keys use `random`, so they are only one example.\n";
        }
        text
    }

    fn candidates(&self, choice: &Choice) -> Table {
        let keys = self.heuristic.keys();
        let shown = keys.iter().take_while(|key| !is_shuffle(key)).count();
        let mut table = Table::headed(&["candidate"], &["move"]);
        for key in &keys[..shown] {
            table.columns.push(Column::number(key.to_string()));
        }
        table.columns.push(Column::text("choice"));
        for (place, candidate) in choice.candidates.iter().enumerate() {
            let mut row = vec![
                Cell::text(candidate.square),
                Cell::count(candidate.move_index as u64 + 1),
            ];
            for &key in &candidate.keys[..shown] {
                row.push(Cell::number(key, key_text(key)));
            }
            row.push(Cell::text(when(
                choice.taken == Some(place),
                "the route goes here",
            )));
            table.push(row);
        }
        table
    }

    /// Says that a search with backtracking gives the route, with these `calls`.
    pub fn backtracking_gives(&self, calls: Calls) -> String {
        let effort = match calls {
            Calls::Exactly(calls, order) => format!(
                "{} under the move order {}",
                counted(calls, "call"),
                self.order_with_steps(order)
            ),
            Calls::AtLeast(calls) => format!(
                "at least {}, if its ties are broken in the route's favour",
                counted(calls, "call")
            ),
        };
        format!(
            "The moves that the route skips lead to no {}. So a search with backtracking gives \
             this route, with {effort}.",
            self.goal
        )
    }

    /// Says that no search with backtracking gives the route, because the route skips the move `passed`.
    pub fn backtracking_differs(&self, passed: PassedMove) -> String {
        format!(
            "Backtracking does not explain the route: {} comes before the route's move, and leads \
             to a {}.",
            self.passed_move(passed),
            self.goal
        )
    }

    /// Says that the solver could not tell whether the skipped move `passed` leads to a tour.
    pub fn backtracking_unknown(&self, passed: PassedMove) -> String {
        format!(
            "It is unknown whether backtracking gives this route: a limited search cannot tell \
             whether {} leads to a {}.",
            self.passed_move(passed),
            self.goal
        )
    }

    /// `order` as move numbers, and as the steps that a program would list.
    fn order_with_steps(&self, order: MoveOrder) -> String {
        let mut steps = Vec::new();
        for index in order.indices() {
            let step = self.route.graph().piece().moves()[index];
            steps.push(format!("({},{})", step.down, step.right));
        }
        format!(
            "{order}, or {} as (rows down, columns right)",
            steps.join(" ")
        )
    }

    fn passed_move(&self, passed: PassedMove) -> String {
        let step = self.step_number(passed.step);
        format!("the move to {} after step {step}", passed.to)
    }

    /// The number that the route's text gives to the step with this `index`.
    fn step_number(&self, index: usize) -> i64 {
        self.first_step + index as i64
    }
}

/// Whether `key` is `random` alone, which only shuffles tied candidates.
fn is_shuffle(key: &Key) -> bool {
    *key == Key::Variable(Variable::Random)
}
