//! A heuristic's keys, compiled once into the cheapest form that sorts alike.

use std::cell::{Cell, OnceCell};

use super::position::Position;
use crate::board::{MAX_MOVES, MoveOrder};
use crate::expression::sort_order;
use crate::tour::Setup;
use crate::tour::variable::Node;
use crate::tour::{Key, Variable};

/// One step of the sort.
pub enum Term<'a> {
    Degree,
    Lookahead,
    Shuffle,
    /// A key of the square alone, and its sort order at each cell, worked out on first use.
    Fixed(&'a Key, OnceCell<Vec<Cell<i64>>>),
    /// A key that must be evaluated at every call.
    General(&'a Key),
}

/// The legal moves from a square, best first, as move indices.
#[derive(Clone, Copy)]
pub struct Moves {
    indices: [u8; MAX_MOVES],
    len: u8,
}

impl Moves {
    pub const NONE: Self = Self {
        indices: [0; MAX_MOVES],
        len: 0,
    };

    #[inline]
    pub fn get(&self, place: usize) -> Option<usize> {
        (place < self.len.into()).then(|| self.indices[place].into())
    }
}

/// Sorts the candidates of a position as the reference search does.
pub struct MoveSorter<'a> {
    terms: Vec<Term<'a>>,
}

impl<'a> MoveSorter<'a> {
    pub fn new(setup: &'a Setup) -> Self {
        let moves = setup.graph().piece().moves().len();
        let compile = |key: &'a Key| match key {
            _ if key.is_shuffle() => vec![Term::Shuffle],
            _ if key.depends_on_square_alone() => {
                vec![Term::Fixed(key, OnceCell::new())]
            }
            _ if sorts_as(key, &[Variable::Degree], moves) => vec![Term::Degree],
            _ if sorts_as(key, &[Variable::Lookahead], moves) => vec![Term::Lookahead],
            _ if sorts_as(key, &[Variable::Degree, Variable::Lookahead], moves) => {
                vec![Term::Degree, Term::Lookahead]
            }
            _ => vec![Term::General(key)],
        };
        Self {
            terms: setup.heuristic().keys().iter().flat_map(compile).collect(),
        }
    }

    pub fn terms(&self) -> &[Term<'a>] {
        &self.terms
    }

    /// The legal moves from `node`, whose square has just been entered.
    #[inline]
    pub fn moves(&self, position: &Position, node: &Node<usize>, order: &MoveOrder) -> Moves {
        let (mut indices, mut len) = ([0; MAX_MOVES], 0);
        for index in order.indices() {
            indices[len % MAX_MOVES] = index as u8;
            len += usize::from(position.is_free(position.grid().target(node.here, index)));
        }
        if len > 1 {
            // Each sort is stable, so the least significant term goes first.
            for term in self.terms.iter().rev() {
                term.sort(&mut indices[..len], position, node);
            }
        }
        Moves {
            indices,
            len: len as u8,
        }
    }
}

impl Term<'_> {
    #[inline]
    fn sort(&self, indices: &mut [u8], position: &Position, node: &Node<usize>) {
        let grid = position.grid();
        let target = |index: usize| grid.target(node.here, index);
        match self {
            Self::Degree => sort_by_order(indices, |index| position.degree(target(index)).into()),
            Self::Lookahead => sort_by_order(indices, |index| {
                Variable::Lookahead.value(position, node, index, target(index)) as i64
            }),
            Self::Shuffle => {
                let ranks = node.chance.ranks(grid.offsets().len());
                sort_by_order(indices, |index| ranks[index].into());
            }
            Self::Fixed(key, orders) => sort_by_order(indices, |index| {
                let orders = orders.get_or_init(|| bytemuck::zeroed_vec(grid.fresh_cells().len()));
                // No sort order is `i64::MIN`, so with that bit flipped 0 is free to mean unknown.
                let known = &orders[target(index)];
                if known.get() == 0 {
                    known.set(evaluate(key, position, node, index) ^ i64::MIN);
                }
                known.get() ^ i64::MIN
            }),
            Self::General(key) => {
                sort_by_order(indices, |index| evaluate(key, position, node, index))
            }
        }
    }
}

/// The sort order of `key` for the candidate that a move from `node` reaches.
fn evaluate(key: &Key, position: &Position, node: &Node<usize>, move_index: usize) -> i64 {
    let candidate = position.grid().target(node.here, move_index);
    sort_order(key.value(&|variable| variable.value(position, node, move_index, candidate)))
}

/// A stable sort that works out each order once, and counts places rather than branching on them.
#[inline(always)]
fn sort_by_order(indices: &mut [u8], order: impl Fn(usize) -> i64) {
    let mut entries = [(0, 0); MAX_MOVES];
    for (entry, &index) in entries.iter_mut().zip(&*indices) {
        *entry = (order(index.into()), index);
    }
    let entries = &entries[..indices.len()];
    for (at, &(own, index)) in entries.iter().enumerate() {
        let is_ahead =
            |&(other_at, &(other, _)): &(usize, &(i64, u8))| (other, other_at) < (own, at);
        indices[entries.iter().enumerate().filter(is_ahead).count()] = index;
    }
}

/// Whether `key` sorts candidates exactly as the list of `variables` does, for a piece of `moves`
/// moves. So `-1 / degree` is `degree`, and `100 * degree + lookahead` is `degree, lookahead`.
fn sorts_as(key: &Key, variables: &[Variable], moves: usize) -> bool {
    // The square that the piece stands on is one of a candidate's neighbours, and is not free.
    let values = |variable| match variable {
        _ if !variables.contains(&variable) => 0..1,
        Variable::Degree => 0..moves,
        _ => 0..(moves - 1) * moves + 1,
    };
    let order = |degree: usize, lookahead: usize| {
        let facts = |variable: &Variable| if *variable == Variable::Degree { degree } else { lookahead } as f64;
        sort_order(key.value(&facts))
    };
    key.uses_only(&|variable| variables.contains(variable))
        && values(Variable::Degree)
            .flat_map(|degree| values(Variable::Lookahead).map(move |sum| order(degree, sum)))
            .is_sorted_by(|a, b| a < b)
}
