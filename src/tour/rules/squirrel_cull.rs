//! The rule of Squirrel and Cull (1996). It breaks ties by a move order, and switches to another
//! order when the knight reaches certain *switching squares*.

use crate::board::{MoveGraph, MoveOrder, Square};
use crate::input::diagnostic::Diagnostic;
use crate::tour::run::Search;

/// The move order in force, and those to come.
#[derive(Clone, Debug)]
pub struct Schedule {
    order: MoveOrder,
    /// Each switching square, with the order that begins there. The next switch is the last in the
    /// list.
    switches: Vec<(Square, MoveOrder)>,
}

impl Schedule {
    /// One order throughout.
    pub fn constant(order: MoveOrder) -> Self {
        Self {
            order,
            switches: Vec::new(),
        }
    }

    /// Squirrel and Cull's orders for a square board.
    pub fn squirrel_cull(graph: &MoveGraph) -> Self {
        let board = graph.board();
        let (first, switches) = table(board.rows().into());
        // Only the next switching square is watched. If that square is off a small board, it is
        // never reached, and no later switch happens.
        let mut switches: Vec<_> = (switches.into_iter())
            .map_while(|(row, col, next)| {
                Some((board.square(row, col).ok()?, order_from_digits(next)))
            })
            .collect();
        switches.reverse();
        Self {
            order: order_from_digits(first),
            switches,
        }
    }

    /// The order in force.
    pub fn order(&self) -> MoveOrder {
        self.order
    }

    /// The square on which the order changes next.
    pub fn next_switch(&self) -> Option<Square> {
        self.switches.last().map(|(square, _)| *square)
    }

    /// Notes that the piece has reached `square`. A new order already governs the move out of it.
    pub fn reach(&mut self, square: Square) {
        if let Some((_, order)) = self.switches.pop_if(|(at, _)| *at == square) {
            self.order = order;
        }
    }
}

/// The move order with these decimal `digits`. For example, 34261578 tries move 3 first.
fn order_from_digits(digits: u32) -> MoveOrder {
    let digit = |place| (digits / 10u32.pow(place) % 10) as usize;
    MoveOrder::from_indices((0..8).rev().map(|place| digit(place) - 1))
}

/// For a board of side `m`: the first order, then each switching square and the order after it.
#[rustfmt::skip]
fn table(m: i64) -> (u32, Vec<(i64, i64, u32)>) {
    let x = if m % 16 == 5 { (m - 5) / 2 } else { (m - 13) / 2 };
    match m % 8 {
        0 => (34261578, vec![(m - 1, m - 2, 87642135), (2, 2, 51867342), (m - 8, 1, 51342678),
                             (7, m - 3, 21435678)]),
        1 => (34261578, vec![(m - 1, m - 2, 87642135), (2, 2, 51324678),
                             (m - 6, (m + 9) / 2, 32481765)]),
        2 => (34261578, vec![(6, 1, 87642135), (3, 1, 54132678), (m - 15, 4, 52431678),
                             (10, m - 2, 85647123), (5, (m - 6) / 2, 15746823)]),
        3 => (34625718, vec![(m - 1, m - 2, 42681357), (m - 6, m, 86512347), (2, 5, 51867342),
                             (m - 10, 3, 61825437), ((m + 1) / 2, m - 2, 71642538)]),
        4 => (34261578, vec![(m - 1, m - 2, 87642135), (2, 2, 51867342), (m - 8, 1, 51342678),
                             (10, m - 5, 86753421), (13, (m + 2) / 2, 78563421)]),
        5 => (34261578, vec![(m - 1, m - 2, 87642135), (2, 2, 51324678), (m - 2, x, 15234678)]),
        6 => (34261578, vec![(6, 1, 87642135), (3, 1, 54132678), (m - 10, 1, 52431678),
                             (10, m - 2, 85647123), (3, (m + 8) / 2, 12453678)]),
        _ => (34625718, vec![(m - 1, m - 2, 42681357), (m - 6, m, 86512347), (2, 5, 51867342),
                             (m - 6, 3, 61825437), ((m + 1) / 2, m - 2, 61357284)]),
    }
}

/// Refuses the boards, pieces and searches that the rule is not defined for.
pub fn check(graph: &MoveGraph, search: Search) -> Result<(), Diagnostic> {
    let board = graph.board();
    if !graph.piece().is_knight() {
        Err(undefined(format!("for the piece {}", graph.piece())))
    } else if !board.is_rectangle() || board.rows() != board.cols() || board.rows() < 5 {
        Err(undefined(format!("on {board}")))
    } else if search != Search::Greedy {
        Err(undefined("for backtracking"))
    } else {
        Ok(())
    }
}

/// Refuses every start but the corner.
pub fn check_start(start: Square) -> Result<(), Diagnostic> {
    match start {
        Square::CORNER => Ok(()),
        _ => Err(undefined(format!("from {start}"))),
    }
}

/// The refusal of a `case` that the rule does not cover.
pub fn undefined(case: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(format!("`squirrel-cull` is not defined {case}")).help(
        "its move orders are made for a greedy knight that starts in the corner (1,1) \
         of a square board of at least 5x5",
    )
}
