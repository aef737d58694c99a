//! Decides which runs can be skipped because of symmetry.
//!
//! The *orbit* of a start is the set of its images under some symmetries: the four corners of a
//! square board form one orbit. If the runs of an orbit are equivalent, only one of them is made.
//!
//! Under a single move order, mirror-image starts are not equivalent, because the mirror changes
//! the move order too. [`Reduction`] lists the two cases in which they are. A symmetry can be used
//! only if it preserves the board, the set of starts and every key.

use std::collections::HashSet;
use std::fmt;

use super::{Orders, Protocol, Starts};
use crate::board::{MoveGraph, Square, Symmetry};
use crate::tour::Heuristic;

/// How one run comes to stand for several. The symmetries form a group, the identity first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reduction {
    /// Every run is made.
    None(Unreduced),
    /// Ties are shuffled, so the images of a start give runs with the same distribution.
    /// The first start of each orbit is run, with the size of the orbit as its weight.
    Starts(Vec<Symmetry>),
    /// Every move order is run. Mirroring both the order and the start then mirrors the whole run.
    /// The first order of each orbit is run from every start. Only the identity maps an order to
    /// itself, so every weight is the number of symmetries.
    OrdersAndStarts(Vec<Symmetry>),
}

/// Why every run is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreduced {
    /// The experiment says `symmetry = false`.
    SwitchedOff,
    /// The starts are drawn at random.
    RandomStarts,
    /// The starts are named one by one.
    NamedStarts,
    /// The move order settles ties.
    MoveOrder,
    /// The board has no symmetry.
    Board,
    /// The keys keep none of the board's symmetries.
    Keys,
    /// The runs are those of an outside program.
    Program,
}

impl Reduction {
    /// What may be skipped for `heuristic` on `graph`, whose board has `symmetries`.
    pub(super) fn new(
        protocol: &Protocol,
        heuristic: &Heuristic,
        graph: &MoveGraph,
        symmetries: &[Symmetry],
    ) -> Self {
        let board = graph.board();
        let sweeps_orders = protocol.orders == Orders::All && !heuristic.has_own_orders();
        let named: &[Square] = match &protocol.starts {
            _ if !protocol.symmetry => return Self::None(Unreduced::SwitchedOff),
            Starts::Random => return Self::None(Unreduced::RandomStarts),
            Starts::All if sweeps_orders || heuristic.shuffles_ties() => &[],
            Starts::All => return Self::None(Unreduced::MoveOrder),
            Starts::Corner if sweeps_orders => &[Square::CORNER],
            Starts::Listed(squares) if sweeps_orders => squares,
            Starts::Corner | Starts::Listed(_) => return Self::None(Unreduced::NamedStarts),
        };
        let named: HashSet<Square> = named.iter().copied().collect();
        let mut kept = heuristic.symmetries(graph, symmetries);
        let keys_break_all = kept.len() == 1;
        kept.retain(|symmetry| {
            named
                .iter()
                .all(|&start| named.contains(&symmetry.square(start, board)))
        });
        match kept.len() {
            1 if symmetries.len() == 1 => Self::None(Unreduced::Board),
            1 if keys_break_all => Self::None(Unreduced::Keys),
            1 => Self::None(Unreduced::NamedStarts),
            _ if sweeps_orders => Self::OrdersAndStarts(kept),
            _ => Self::Starts(kept),
        }
    }

    /// The number of move orders that one order of the plan stands for.
    pub fn order_weight(&self) -> u64 {
        match self {
            Self::OrdersAndStarts(symmetries) => symmetries.len() as u64,
            Self::Starts(_) | Self::None(_) => 1,
        }
    }

    /// The symmetries that map a run to the runs that it stands for.
    pub fn symmetries(&self) -> &[Symmetry] {
        match self {
            Self::None(_) => &[Symmetry::IDENTITY],
            Self::Starts(symmetries) | Self::OrdersAndStarts(symmetries) => symmetries,
        }
    }
}

/// A clause that can follow a heuristic's name and a colon.
impl fmt::Display for Reduction {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let fold = self.symmetries().len();
        let reason = match self {
            Self::Starts(_) => {
                return write!(
                    out,
                    "only one start is run from each set of up to {fold} mirror images"
                );
            }
            Self::OrdersAndStarts(_) => {
                return write!(
                    out,
                    "only one move order is run from each set of {fold} mirror images"
                );
            }
            Self::None(Unreduced::SwitchedOff) => "symmetry is switched off",
            Self::None(Unreduced::RandomStarts) => "the starts are drawn at random",
            Self::None(Unreduced::NamedStarts) => "the experiment chooses particular starts",
            Self::None(Unreduced::MoveOrder) => {
                "the move order can make mirror-image starts behave differently"
            }
            Self::None(Unreduced::Board) => "the board has no symmetry",
            Self::None(Unreduced::Keys) => "a key can differ between mirror images",
            Self::None(Unreduced::Program) => "a program is run from every start",
        };
        write!(out, "no run is skipped, because {reason}")
    }
}
