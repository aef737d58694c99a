//! The manual of the key language, made from the tables that define it.

use super::table::{Cell, Table};
use crate::expression::{MAX_LENGTH, MAX_NESTING};
use crate::tour::{BUILT_INS, VARIABLES};

/// Longer keys would make the table too wide for a terminal.
const WIDEST_KEYS: usize = 80;

/// The built-in heuristics, and how to write others, for a terminal.
pub fn manual() -> String {
    let mut built_ins = Table::headed(&["heuristic", "keys", "source"], &[]);
    let mut long_keys = String::new();
    for built_in in BUILT_INS {
        let keys = match (built_in.keys, built_in.own_orders) {
            ("", _) => "(none)".to_owned(),
            (keys, true) => format!("{keys}, with move orders of its own"),
            (keys, false) if keys.len() > WIDEST_KEYS => {
                long_keys += &format!("\nThe keys of `{}` are\n  {keys}\n", built_in.name);
                "(see below)".to_owned()
            }
            (keys, false) => keys.to_owned(),
        };
        built_ins.push([built_in.name, &keys, built_in.source].map(Cell::text));
    }
    let mut variables = Table::headed(&["variable", "meaning"], &[]);
    for declared in &VARIABLES {
        variables.push([declared.name, declared.meaning].map(Cell::text));
    }
    let built_ins = built_ins.terminal();
    let variables = variables.terminal();
    format!(
        "\
A heuristic is a list of keys. The candidate squares are sorted by the first key, lowest first.
Each later key breaks the ties of the keys before it. The move order breaks any remaining ties.

{built_ins}{long_keys}
A key is an expression over numbers and these facts about the candidate:

{variables}
The operators, from the highest precedence to the lowest:

  min(a, b, ...)  max(a, b, ...)  abs(a)  sqrt(a)  if(test, a, b)  (a)
  a ^ 2           the exponent is a whole number; -2^2 is -4
  -a
  *  /  %         the remainder has the sign of the left side
  +  -
  <  <=  >  >=  ==  !=     true is 1 and false is 0, so `edge > 0` puts the edge first
  not a
  and
  or              every number except 0 counts as true

Arithmetic uses IEEE doubles and never fails. Infinities sort as numbers, and NaN sorts last.
A heuristic may be {MAX_LENGTH} characters long and nest {MAX_NESTING} deep. `#` starts a comment.

You can use the name of a heuristic as a key, as in `roth, random`.
A key may also read a grid of numbers that `[tables]` or --table names.

A heuristic may also prune, and restart:

  --prune dead-ends      try no move if unvisited squares have too few ways in and out
  --prune disconnected   try no move if an unvisited square cannot be reached
  --restart WHEN         begin again with new random numbers: after N calls, when `stuck`, or by `luby`

Try one:     knightlab tour 8 --heuristic '2 * corner - edge, random' --explain
Measure it:  put `mine = \"2 * corner - edge, random\"` under `[define]` in an experiment,
             and add \"mine\" to its `heuristics`
"
    )
}
