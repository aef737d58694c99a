//! Compiles keys into programs for the walker. A lane supplies each input of a program for all its
//! candidates at once.
//!
//! A *part* is a piece of a key that depends only on the candidate's square and the board, such as
//! `edge / 3` in `degree + edge / 3`. Parts are computed before the walk begins.

use crate::expression::Program;
use crate::tour::fast::sorter::SortKey;
use crate::tour::{Key, Variable};

/// What a program reads. An input does not refer to a board, so one program serves many setups.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Input {
    Degree,
    Lookahead,
    Least,
    Random,
    Move,
    Closes,
    /// The setup's part with this index, which depends on the candidate's square alone.
    Table(usize),
    Shared(Shared),
}

/// An input that is the same for all the candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shared {
    Depth,
    Remaining,
    HereRow,
    HereCol,
    StartRow,
    StartCol,
    LastMove,
    StartDegree,
    /// The setup's part with this index, which depends on the board alone.
    Constant(usize),
}

/// Compiles `term`, and adds its new parts to `parts`.
pub fn compile<'a>(term: &SortKey<'a>, parts: &mut Vec<&'a Key>) -> Program<Input> {
    match term {
        SortKey::Degree => Program::of_input(Input::Degree),
        SortKey::Lookahead => Program::of_input(Input::Lookahead),
        SortKey::Shuffle => unreachable!("a shuffle is the last key, and no program"),
        SortKey::Fixed(key, _) | SortKey::General(key, _) => {
            Program::new(key, &mut |part| as_input(part, parts))
        }
    }
}

/// Whether `part` is the same on every square.
pub fn is_constant(part: &Key) -> bool {
    part.uses_only(&|variable| matches!(variable, Variable::Rows | Variable::Cols))
}

fn as_input<'a>(part: &'a Key, parts: &mut Vec<&'a Key>) -> Option<Input> {
    if part.depends_on_square_alone() {
        let known = parts.iter().position(|known| *known == part);
        let index = known.unwrap_or(parts.len());
        if known.is_none() {
            parts.push(part);
        }
        if is_constant(part) {
            return Some(Input::Shared(Shared::Constant(index)));
        }
        return Some(Input::Table(index));
    }
    let Key::Variable(variable) = part else {
        return None;
    };
    Some(match variable {
        Variable::Degree => Input::Degree,
        Variable::Lookahead => Input::Lookahead,
        Variable::Least => Input::Least,
        Variable::Random => Input::Random,
        Variable::Move => Input::Move,
        Variable::Depth => Input::Shared(Shared::Depth),
        Variable::Remaining => Input::Shared(Shared::Remaining),
        Variable::HereRow => Input::Shared(Shared::HereRow),
        Variable::HereCol => Input::Shared(Shared::HereCol),
        Variable::StartRow => Input::Shared(Shared::StartRow),
        Variable::StartCol => Input::Shared(Shared::StartCol),
        Variable::LastMove => Input::Shared(Shared::LastMove),
        Variable::Closes => Input::Closes,
        Variable::StartDegree => Input::Shared(Shared::StartDegree),
        Variable::Edge
        | Variable::Corner
        | Variable::Centre
        | Variable::Access
        | Variable::Row
        | Variable::Col
        | Variable::Rows
        | Variable::Cols
        | Variable::Table(_) => unreachable!("`{variable}` has been tabulated"),
    })
}
