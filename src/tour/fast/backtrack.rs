//! The search for the first tour, stepping over subtrees that hold none.
//!
//! A run's calls are the squares of its current path, plus the sizes of the dead subtrees to the
//! left of that path. Counting one large subtree costs far less than counting its parts, so a dead
//! child is only noted, with a guess at its size, and the note is dropped when its parent dies too.
//! Notes are counted when the tour is found, or when the guesses say that the cutoff is passed.
//! A guess decides only when to count, never what is reported.

use super::count::{self, Counter};
use super::position::Position;
use super::sorter::{MoveSorter, Moves};
use super::walk::End;
use crate::board::MoveOrder;
use crate::tour::chance::Chance;
use crate::tour::squirrel_cull::Schedule;
use crate::tour::{Outcome, Record, Run, Search};

/// A call on the current path.
struct Frame {
    cell: usize,
    chance: Chance,
    moves: Moves,
    /// How many of the moves have been tried.
    tried: usize,
    /// The moves to dead children that are not counted yet, as bits by move index.
    noted: u32,
    /// A guess at the calls under those children.
    guess: f64,
    /// The calls under the other dead children.
    counted: u64,
}

/// One run in progress.
pub struct Backtracker<'a, 'p> {
    position: &'a mut Position<'p>,
    sorter: &'a MoveSorter<'a>,
    schedule: Schedule,
    order: MoveOrder,
    /// The moves by which a first descent led to the first frame. They get frames on the way back.
    trail: &'a [u8],
    frames: Vec<Frame>,
    /// The sums of the frames' `guess` and `counted`.
    guess: f64,
    counted: u64,
    /// The calls really made since the last count.
    effort: u64,
    /// The calls really made since the free squares were last found to hang together.
    credit: usize,
}

impl<'a, 'p> Backtracker<'a, 'p> {
    /// The run that has made its first call, on a position where all is free.
    pub fn start(position: &'a mut Position<'p>, sorter: &'a MoveSorter<'a>, run: &Run) -> Self {
        let grid = position.grid();
        let mut search = Self::new(position, sorter, run, &[]);
        search.enter(grid.cell(run.start), grid.setup().chance(run));
        search
    }

    /// The run whose first descent left `position`, and got stuck at `end`.
    pub fn resume(
        position: &'a mut Position<'p>,
        sorter: &'a MoveSorter<'a>,
        run: &Run,
        end: End<'a>,
    ) -> Self {
        let mut search = Self::new(position, sorter, run, end.trail);
        search.push_frame(end.cell, end.chance);
        search
    }

    fn new(
        position: &'a mut Position<'p>,
        sorter: &'a MoveSorter<'a>,
        run: &Run,
        trail: &'a [u8],
    ) -> Self {
        let schedule = position.grid().setup().schedule(run);
        let (order, frames) = (schedule.order(), Vec::with_capacity(128));
        Self {
            position,
            sorter,
            schedule,
            order,
            trail,
            frames,
            guess: 0.0,
            counted: 0,
            effort: 0,
            credit: trail.len(),
        }
    }

    /// Carries the run to its end.
    pub fn finish(&mut self, counter: &mut Counter) -> Record {
        let search = self.position.grid().setup().search();
        let outcome = match search {
            Search::Greedy => self.descend(),
            Search::Backtrack { cutoff } => self.backtrack(cutoff, counter),
        };
        Record {
            outcome,
            calls: self.known_calls(),
        }
        .within(search)
    }

    /// Frees the squares of a run made by [`Self::start`], and lists its path.
    pub fn retreat(self) -> Vec<usize> {
        self.frames
            .iter()
            .rev()
            .for_each(|frame| self.position.leave(frame.cell));
        self.frames.iter().map(|frame| frame.cell).collect()
    }

    fn descend(&mut self) -> Outcome {
        while let Some((_, child, chance)) = self.next_child() {
            self.enter(child, chance);
        }
        match self.position.remaining() {
            0 => Outcome::Solved,
            _ => Outcome::Stuck,
        }
    }

    /// Searches until the outcome is known, or the known calls pass `cutoff`.
    fn backtrack(&mut self, cutoff: u64, counter: &mut Counter) -> Outcome {
        while self.known_calls() <= cutoff {
            if self.position.remaining() == 0 {
                self.count_notes(|_| true, cutoff, counter);
                return Outcome::Solved;
            }
            match self.next_child() {
                Some((move_index, child, _)) if self.position.is_hopeless(child) => {
                    self.note(move_index, self.guess_under(child));
                }
                Some((_, child, chance)) => self.enter(child, chance),
                None if self.trail.is_empty() && self.frames.len() == 1 => {
                    self.count_notes(|_| true, cutoff, counter);
                    return Outcome::Exhausted;
                }
                None => self.pop_frame(cutoff, counter),
            }
            if self.should_count(cutoff) {
                let least = self.guess / self.frames.len() as f64;
                self.count_notes(|frame| frame.guess >= least, cutoff, counter);
            }
        }
        Outcome::Cutoff
    }

    /// The calls that the run is known to have made by now.
    fn known_calls(&self) -> u64 {
        self.counted + (self.trail.len() + self.frames.len()) as u64
    }

    /// Whether the notes probably pass the cutoff.
    ///
    /// That is cheap to prove of a subtree far larger than it need be, and dear of one that is
    /// barely large enough. So a narrow margin first gets some time to grow.
    #[inline]
    fn should_count(&self, cutoff: u64) -> bool {
        const WIDE_MARGIN: f64 = 1_000.0;
        let room = cutoff.saturating_sub(self.counted) as f64;
        self.guess > room
            && (self.guess > room * WIDE_MARGIN || self.effort as f64 > room.sqrt() / 2.0)
    }

    /// The top frame's next move, the cell that it reaches, and the chance there.
    #[inline]
    fn next_child(&mut self) -> Option<(usize, usize, Chance)> {
        let frame = self.frames.last_mut()?;
        let move_index = frame.moves.get(frame.tried)?;
        let chance = frame.chance.child(frame.tried);
        frame.tried += 1;
        Some((
            move_index,
            self.position.grid().target(frame.cell, move_index),
            chance,
        ))
    }

    #[inline]
    fn enter(&mut self, cell: usize, chance: Chance) {
        let grid = self.position.grid();
        if self
            .schedule
            .next_switch()
            .is_some_and(|square| grid.cell(square) == cell)
        {
            self.schedule.reach(grid.square(cell));
            self.order = self.schedule.order();
        }
        self.position.enter(cell);
        self.push_frame(cell, chance);
        self.effort += 1;
        self.credit += 1;
    }

    #[inline]
    fn push_frame(&mut self, cell: usize, chance: Chance) {
        let moves = self.sorter.moves(self.position, cell, &self.order, chance);
        self.frames.push(Frame {
            cell,
            chance,
            moves,
            tried: 0,
            noted: 0,
            guess: 0.0,
            counted: 0,
        });
    }

    #[inline]
    fn guess_under(&self, child: usize) -> f64 {
        let position = &self.position;
        count::guess(
            position.remaining(),
            position.edges(),
            position.degree(child),
        )
    }

    #[inline]
    fn note(&mut self, move_index: usize, guess: f64) {
        let top = self.frames.len() - 1;
        self.frames[top].noted |= 1 << move_index;
        self.frames[top].guess += guess;
        self.guess += guess;
    }

    /// Returns from the top frame, whose children are all dead.
    fn pop_frame(&mut self, cutoff: u64, counter: &mut Counter) {
        let top = self.frames.len() - 1;
        // Once most of a subtree is counted, the rest is cheaper to count than the whole.
        let is_mostly_counted = self.frames[top].counted as f64 > self.frames[top].guess;
        if is_mostly_counted {
            self.count_frame(top, cutoff, counter);
        }
        let Some(frame) = self.frames.pop() else {
            return;
        };
        self.position.leave(frame.cell);
        self.guess -= frame.guess;
        if top == 0 {
            self.frame_end_of_trail(&frame);
        }
        let top = self.frames.len() - 1;
        let parent = &mut self.frames[top];
        let Some(move_index) = parent.moves.get(parent.tried - 1) else {
            return;
        };
        if is_mostly_counted {
            parent.counted += frame.counted + 1;
            self.counted += 1;
        } else {
            self.counted -= frame.counted;
            self.note(move_index, frame.guess + frame.counted as f64 + 1.0);
        }
        if self.is_split(move_index, counter) {
            while let Some((move_index, child, _)) = self.next_child() {
                self.note(move_index, self.guess_under(child));
            }
        }
    }

    /// Whether the free squares are in pieces, which kills every child of the top frame.
    ///
    /// A dead child is the likeliest to lie in a small piece, so the test starts from its move.
    /// A test that finds nothing must be earned by as much searching, so that it never dominates.
    fn is_split(&mut self, move_index: usize, counter: &mut Counter) -> bool {
        let top = &self.frames[self.frames.len() - 1];
        let price = self.position.remaining().min(count::CAPACITY);
        if top.moves.get(top.tried).is_none() || self.credit < price {
            return false;
        }
        let is_split = counter.is_disconnected(self.position, top.cell, 1 << move_index);
        self.credit -= if is_split { 0 } else { price };
        is_split
    }

    /// Makes a frame for the last call of the trail, which led to `child`.
    fn frame_end_of_trail(&mut self, child: &Frame) {
        let Some((&last_move, trail)) = self.trail.split_last() else {
            return;
        };
        let offset = self.position.grid().offsets()[usize::from(last_move)];
        self.trail = trail;
        self.push_frame(
            child.cell.wrapping_add_signed(-offset),
            child.chance.first_childs_parent(),
        );
        self.frames[0].tried = 1;
    }

    /// Counts the notes of the `wanted` frames, from the root down, since the largest are there.
    fn count_notes(&mut self, wanted: impl Fn(&Frame) -> bool, cutoff: u64, counter: &mut Counter) {
        let wanted = |frame: &Frame| frame.noted != 0 && wanted(frame);
        let first = self
            .frames
            .iter()
            .position(wanted)
            .unwrap_or(self.frames.len());
        self.frames
            .iter()
            .skip(first + 1)
            .rev()
            .for_each(|frame| self.position.leave(frame.cell));
        for depth in first..self.frames.len() {
            if depth > first {
                self.position.enter(self.frames[depth].cell);
            }
            if wanted(&self.frames[depth]) {
                self.count_frame(depth, cutoff, counter);
            }
        }
        // Adding afresh also clears the rounding that a huge guess leaves behind.
        self.guess = self.frames.iter().map(|frame| frame.guess).sum();
        self.effort = 0;
    }

    /// Counts the notes of the frame at `depth`, where the position must stand.
    fn count_frame(&mut self, depth: usize, cutoff: u64, counter: &mut Counter) {
        let Some(room) = cutoff.checked_sub(self.known_calls()) else {
            return;
        };
        let frame = &mut self.frames[depth];
        let calls = counter.paths(self.position, frame.cell, frame.noted, room);
        self.guess -= frame.guess;
        self.counted += calls;
        (frame.noted, frame.guess, frame.counted) = (0, 0.0, frame.counted + calls);
    }
}
