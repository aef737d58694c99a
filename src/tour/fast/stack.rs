//! The stack of calls that have not returned. Both searches of the fast engine use it.

use super::position::Position;
use super::sorter::{MoveSorter, Moves};
use super::walk::LastCall;
use crate::board::MoveOrder;
use crate::tour::Run;
use crate::tour::rules::chance::Chance;
use crate::tour::rules::squirrel_cull::Schedule;
use crate::tour::rules::variable::Node;

/// A call on the current path. Each search keeps its own kind of `notes` about a call.
pub struct Frame<T> {
    pub cell: usize,
    chance: Chance,
    moves: Moves,
    /// How many of the moves have been tried.
    tried: usize,
    pub notes: T,
}

/// A call that is about to be made.
#[derive(Clone, Copy)]
pub struct Child {
    pub move_index: usize,
    pub node: Node<usize>,
}

/// The path of one attempt.
pub struct CallStack<'a, 'p, T> {
    pub position: &'a mut Position<'p>,
    pub frames: Vec<Frame<T>>,
    pub start: usize,
    sorter: &'a MoveSorter<'a>,
    schedule: Schedule,
    order: MoveOrder,
    /// The indices of the moves that the walker made before the first frame. Each of those calls
    /// gets a frame only when the search backtracks to it.
    trail: &'a [u8],
}

impl<'a, 'p, T: Default> CallStack<'a, 'p, T> {
    /// The stack after the first call of an attempt. Every square of `position` must be free.
    pub fn start(
        position: &'a mut Position<'p>,
        sorter: &'a MoveSorter<'a>,
        run: &Run,
        chance: Chance,
    ) -> Self {
        let cell = position.grid().cell(run.start);
        position.enter(cell);
        let end = LastCall {
            cell,
            chance,
            trail: &[],
        };
        Self::resume(position, sorter, run, end)
    }

    /// The stack after a descent that reached `position`, and whose last call is `end`.
    pub fn resume(
        position: &'a mut Position<'p>,
        sorter: &'a MoveSorter<'a>,
        run: &Run,
        end: LastCall<'a>,
    ) -> Self {
        let schedule = position.grid().setup().schedule(run);
        let mut stack = Self {
            start: position.grid().cell(run.start),
            order: schedule.order(),
            frames: Vec::with_capacity(128),
            position,
            sorter,
            schedule,
            trail: end.trail,
        };
        stack.push_end_of_trail(end.cell, end.chance);
        stack
    }

    /// The number of squares on the path.
    #[inline]
    pub fn depth(&self) -> usize {
        self.trail.len() + self.frames.len()
    }

    /// The last call. The path must not be empty.
    #[inline]
    pub fn top(&mut self) -> &mut Frame<T> {
        self.frames.last_mut().expect("the path has a square")
    }

    /// Whether the path is a tour of the kind wanted.
    #[inline]
    pub fn is_tour(&self) -> bool {
        let grid = self.position.grid();
        let closes = |last: &Frame<T>| grid.joins(last.cell, self.start);
        self.position.remaining() == 0
            && (!grid.setup().is_closed() || self.frames.last().is_some_and(closes))
    }

    /// Takes the top frame's next move off its list.
    #[inline]
    pub fn next_child(&mut self) -> Option<Child> {
        let frame = self.frames.last_mut()?;
        let move_index = frame.moves.get(frame.tried)?;
        let node = Node {
            start: self.start,
            here: self.position.grid().target(frame.cell, move_index),
            last_move: move_index + 1,
            chance: frame.chance.child(frame.tried),
        };
        frame.tried += 1;
        Some(Child { move_index, node })
    }

    /// Makes the frame of `node`, whose square the position has just entered.
    #[inline]
    pub fn push(&mut self, node: &Node<usize>) {
        let grid = self.position.grid();
        if let Some(square) = self.schedule.next_switch()
            && grid.cell(square) == node.here
        {
            self.schedule.reach(square);
            self.order = self.schedule.order();
        }
        self.push_with(node, self.sorter.moves(self.position, node, &self.order));
    }

    /// Makes a frame for `node` that has no moves to try.
    #[inline]
    pub fn push_leaf(&mut self, node: &Node<usize>) {
        self.push_with(node, Moves::NONE);
    }

    #[inline]
    fn push_with(&mut self, node: &Node<usize>, moves: Moves) {
        self.frames.push(Frame {
            cell: node.here,
            chance: node.chance,
            moves,
            tried: 0,
            notes: T::default(),
        });
    }

    /// Returns from the top frame, and frees its square.
    #[inline]
    pub fn pop(&mut self) -> Frame<T> {
        let frame = self.frames.pop().expect("the path has a square");
        self.position.leave(frame.cell);
        if self.frames.is_empty()
            && let Some((&last_move, trail)) = self.trail.split_last()
        {
            let offset = self.position.grid().offsets()[usize::from(last_move)];
            self.trail = trail;
            self.push_end_of_trail(
                frame.cell.wrapping_add_signed(-offset),
                frame.chance.first_childs_parent(),
            );
            self.top().tried = 1;
        }
        frame
    }

    /// Makes the frame of the call that the trail leads to.
    fn push_end_of_trail(&mut self, here: usize, chance: Chance) {
        let last_move = self.trail.last().map_or(0, |&index| usize::from(index) + 1);
        self.push(&Node {
            start: self.start,
            here,
            last_move,
            chance,
        });
    }

    /// The cells of the path, from its end backwards.
    pub fn cells_backwards(&self) -> impl Iterator<Item = usize> {
        let offsets = self.position.grid().offsets();
        let mut cell = self.frames.first().map_or(self.start, |first| first.cell);
        let on_trail = self.trail.iter().rev().map(move |&index| {
            cell = cell.wrapping_add_signed(-offsets[usize::from(index)]);
            cell
        });
        self.frames
            .iter()
            .rev()
            .map(|frame| frame.cell)
            .chain(on_trail)
    }

    /// Frees the squares of the path, and lists them in order.
    pub fn retreat(self) -> Vec<usize> {
        let mut path = Vec::from_iter(self.cells_backwards());
        for &cell in &path {
            self.position.leave(cell);
        }
        path.reverse();
        path
    }
}

impl<T> Frame<T> {
    /// The index of the move that was tried last. Some move must have been tried.
    #[inline]
    pub fn last_tried(&self) -> usize {
        self.moves.get(self.tried - 1).expect("a move was tried")
    }

    #[inline]
    pub fn has_untried(&self) -> bool {
        self.moves.get(self.tried).is_some()
    }

    /// Leaves the other moves untried.
    pub fn drop_untried(&mut self) {
        self.moves = Moves::NONE;
    }
}
