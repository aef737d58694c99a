//! Sorts the moves from a square. The keys are compiled once, into the cheapest form that gives the
//! same order.

use std::cell::{Cell, OnceCell, RefCell};

use super::grid::PaddedGrid;
use super::position::Position;
use crate::board::{MAX_MOVES, MoveOrder};
use crate::expression::{BLOCK, Columns, Program, sort_order};
use crate::tour::Setup;
use crate::tour::rules::variable::Node;
use crate::tour::{Key, Variable};

/// A key, in the form that is cheapest to evaluate.
pub enum SortKey<'a> {
    Degree,
    Lookahead,
    Shuffle,
    /// A key that depends on the candidate's square alone.
    Fixed(&'a Key, ValuesByCell),
    /// A key that must be evaluated at every call.
    General(&'a Key, Program<KeyInput<'a>>),
}

/// What the program of a key reads.
pub enum KeyInput<'a> {
    Variable(&'a Variable),
    /// A part that depends on the square alone.
    Fixed(&'a Key, ValuesByCell),
}

/// A cache of the values of a key that depends on the square alone.
///
/// A search may see only a small part of a large board, so each value is computed on first use. The
/// cache holds the inverted bits of each value. So 0 means "not known", and the cache can start as
/// zeroed memory, which costs nothing until it is touched.
#[derive(Default)]
pub struct ValuesByCell(OnceCell<Vec<Cell<u64>>>);

impl ValuesByCell {
    #[inline]
    fn get(&self, key: &Key, grid: &PaddedGrid, cell: usize) -> f64 {
        let cache = self
            .0
            .get_or_init(|| bytemuck::zeroed_vec(grid.fresh_cells().len()));
        let known = &cache[cell];
        if known.get() == 0 {
            let value = key.value_at(grid.graph(), grid.square(cell));
            known.set(!value.to_bits());
        }
        f64::from_bits(!known.get())
    }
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
    pub terms: Vec<SortKey<'a>>,
    columns: RefCell<Columns>,
}

impl<'a> MoveSorter<'a> {
    pub fn new(setup: &'a Setup) -> Self {
        let moves = setup.graph().piece().moves().len();
        let mut terms = Vec::new();
        for key in setup.heuristic().keys() {
            if key.is_shuffle() {
                terms.push(SortKey::Shuffle);
            } else if key.depends_on_square_alone() {
                terms.push(SortKey::Fixed(key, ValuesByCell::default()));
            } else if sorts_as(key, &[Variable::Degree], moves) {
                terms.push(SortKey::Degree);
            } else if sorts_as(key, &[Variable::Lookahead], moves) {
                terms.push(SortKey::Lookahead);
            } else if sorts_as(key, &[Variable::Degree, Variable::Lookahead], moves) {
                terms.extend([SortKey::Degree, SortKey::Lookahead]);
            } else {
                terms.push(SortKey::General(key, Program::new(key, &mut as_input)));
            }
        }
        Self {
            terms,
            columns: RefCell::default(),
        }
    }

    /// The legal moves from `node`, whose square has just been entered.
    #[inline]
    pub fn moves(&self, position: &Position, node: &Node<usize>, order: &MoveOrder) -> Moves {
        let mut indices = [0; MAX_MOVES];
        let mut len = 0;
        // Every move is written, and only a legal move is kept. That avoids a branch.
        for index in order.indices() {
            indices[len % MAX_MOVES] = index as u8;
            len += usize::from(position.is_free(position.grid().target(node.here, index)));
        }
        if len > 1 {
            self.sort(&self.terms, &mut indices[..len], position, node);
        }
        Moves {
            indices,
            len: len as u8,
        }
    }

    /// Sorts the moves with these `indices` by the first of `terms`. The other terms are evaluated
    /// only for moves that are tied.
    fn sort(&self, terms: &[SortKey], indices: &mut [u8], position: &Position, node: &Node<usize>) {
        let Some((term, later_terms)) = terms.split_first() else {
            return;
        };
        let mut entries = [(0, 0); MAX_MOVES];
        let entries = &mut entries[..indices.len()];
        for (entry, &index) in entries.iter_mut().zip(&*indices) {
            entry.1 = index;
        }
        self.evaluate(term, entries, position, node);
        // This is a rank sort: the place of a move is the number of moves that sort before it. The
        // sort is stable, and has no branch to mispredict.
        let mut tied_with_next = 0u32;
        for (at, &(order, index)) in entries.iter().enumerate() {
            let before = &entries[..at];
            let after = &entries[at + 1..];
            let place = before.iter().filter(|other| other.0 <= order).count()
                + after.iter().filter(|other| other.0 < order).count();
            indices[place] = index;
            let is_tied = after
                .iter()
                .fold(false, |tied, other| tied | (other.0 == order));
            tied_with_next |= u32::from(is_tied) << place;
        }
        while tied_with_next != 0 && !later_terms.is_empty() {
            let first = tied_with_next.trailing_zeros();
            let last = first + (tied_with_next >> first).trailing_ones();
            self.sort(
                later_terms,
                &mut indices[first as usize..=last as usize],
                position,
                node,
            );
            tied_with_next &= u32::MAX << last;
        }
    }

    /// Each of `entries` is a sort order and a move index. Sets the sort order to that of `term`
    /// for the move.
    #[inline(always)]
    fn evaluate(
        &self,
        term: &SortKey,
        entries: &mut [(i64, u8)],
        position: &Position,
        node: &Node<usize>,
    ) {
        let grid = position.grid();
        let target = |index: usize| grid.target(node.here, index);
        match term {
            SortKey::Degree => set_orders(entries, |index| position.degree(target(index)).into()),
            SortKey::Lookahead => set_orders(entries, |index| {
                Variable::Lookahead.value(position, node, index, target(index)) as i64
            }),
            SortKey::Shuffle => {
                let ranks = node.chance.ranks(grid.offsets().len());
                set_orders(entries, |index| ranks[index].into());
            }
            SortKey::Fixed(key, values) => set_orders(entries, |index| {
                sort_order(values.get(key, grid, target(index)))
            }),
            SortKey::General(_, program) => {
                let mut columns = self.columns.borrow_mut();
                let values = program.run(
                    &mut columns,
                    entries.len().div_ceil(BLOCK),
                    |input, blocks| {
                        blocks.fill([1.0; BLOCK]);
                        for (value, entry) in blocks.as_flattened_mut().iter_mut().zip(&*entries) {
                            let index = usize::from(entry.1);
                            *value = match input {
                                KeyInput::Variable(variable) => {
                                    variable.value(position, node, index, target(index))
                                }
                                KeyInput::Fixed(key, values) => {
                                    values.get(key, grid, target(index))
                                }
                            };
                        }
                    },
                );
                for (entry, &value) in entries.iter_mut().zip(values.as_flattened()) {
                    entry.0 = sort_order(value);
                }
            }
        }
    }
}

#[inline(always)]
fn set_orders(entries: &mut [(i64, u8)], order: impl Fn(usize) -> i64) {
    for entry in entries {
        entry.0 = order(entry.1.into());
    }
}

fn as_input(part: &Key) -> Option<KeyInput<'_>> {
    match part {
        _ if part.depends_on_square_alone() => Some(KeyInput::Fixed(part, ValuesByCell::default())),
        Key::Variable(variable) => Some(KeyInput::Variable(variable)),
        _ => None,
    }
}

/// Whether `key` sorts candidates exactly as the list of `variables` does, for a piece with `moves`
/// moves. For example, `-1 / degree` sorts as `degree`, and `100 * degree + lookahead` sorts as
/// `degree, lookahead`.
fn sorts_as(key: &Key, variables: &[Variable], moves: usize) -> bool {
    // The square that the piece stands on is one of a candidate's neighbours, and is not free.
    let values = |variable| match variable {
        _ if !variables.contains(&variable) => 0..1,
        Variable::Degree => 0..moves,
        _ => 0..(moves - 1) * moves + 1,
    };
    let order = |degree: usize, lookahead: usize| {
        sort_order(key.value(&|variable| match variable {
            Variable::Degree => degree as f64,
            _ => lookahead as f64,
        }))
    };
    key.uses_only(&|variable| variables.contains(variable))
        && values(Variable::Degree)
            .flat_map(|degree| values(Variable::Lookahead).map(move |sum| order(degree, sum)))
            .is_sorted_by(|a, b| a < b)
}
