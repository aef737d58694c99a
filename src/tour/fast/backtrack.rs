//! The search for the first tour, which skips dead subtrees: those that hold no tour.
//!
//! The calls of a run are the squares of its current path, plus the sizes of the dead subtrees that
//! came before that path. Counting one large subtree costs far less than counting its parts. So the
//! search does not count a dead child at once. It makes a *note* of the child, with a guess at its
//! size. If the parent turns out to be dead too, one note for the parent replaces the notes of its
//! children.
//!
//! The notes are counted when a tour is found, or when the guesses say that the cutoff is passed. A
//! guess decides only when to count, never what is reported.

use super::count::{self, PathCounter};
use super::stack::CallStack;
use crate::tour::{Outcome, Record};

/// What is known of a call's dead children.
#[derive(Default)]
pub struct DeadChildren {
    /// The moves to the dead children that are not counted yet, with a bit for each move index.
    noted: u32,
    /// A guess at the calls in the subtrees of the `noted` children.
    guess: f64,
    /// The calls in the subtrees that are counted already.
    counted: u64,
}

/// One attempt in progress, which backtracks and does not prune.
pub struct Backtracker<'s, 'a, 'p> {
    stack: &'s mut CallStack<'a, 'p, DeadChildren>,
    counter: &'s mut PathCounter,
    cutoff: u64,
    /// The sum of `guess` over all frames.
    guess: f64,
    counted: u64,
    /// The calls that were really made, not skipped, since the notes were last counted.
    calls_since_count: u64,
    /// Each call that is really made earns one credit. [`Self::is_split`] spends the credit.
    split_test_credit: usize,
}

impl<'s, 'a, 'p> Backtracker<'s, 'a, 'p> {
    /// Finishes the attempt on `stack`, which must not have backtracked yet.
    pub fn finish(
        stack: &'s mut CallStack<'a, 'p, DeadChildren>,
        counter: &'s mut PathCounter,
        cutoff: u64,
    ) -> Record {
        let mut search = Self {
            split_test_credit: stack.depth(),
            stack,
            counter,
            cutoff,
            guess: 0.0,
            counted: 0,
            calls_since_count: 0,
        };
        let outcome = search.backtrack();
        let calls = search.known_calls();
        Record { outcome, calls }.within(cutoff)
    }

    /// Searches until the outcome is known, or the known calls pass the cutoff.
    fn backtrack(&mut self) -> Outcome {
        let start = self.stack.start;
        let is_ruled_out = self.stack.position.grid().has_no_tour_from(start);
        self.leave_hopeless_end(is_ruled_out);
        while self.known_calls() <= self.cutoff {
            if self.stack.is_tour() {
                self.count_notes(0.0);
                return Outcome::Solved;
            }
            match self.stack.next_child() {
                Some(child)
                    if is_ruled_out || self.stack.position.is_hopeless(child.node.here, start) =>
                {
                    self.note_child(child.move_index, child.node.here);
                }
                Some(child) => {
                    self.stack.position.enter(child.node.here);
                    self.stack.push(&child.node);
                    self.calls_since_count += 1;
                    self.split_test_credit += 1;
                }
                None if self.stack.depth() == 1 => {
                    self.count_notes(0.0);
                    return Outcome::Exhausted;
                }
                None => self.pop_frame(),
            }
            if self.should_count() {
                let mean_guess = self.guess / self.stack.frames.len() as f64;
                self.count_notes(mean_guess);
            }
        }
        Outcome::Cutoff
    }

    /// The walker does not notice when its path becomes hopeless, and walks on. This function goes
    /// back to that point, and notes the rest of the path as one dead subtree.
    fn leave_hopeless_end(&mut self, is_ruled_out: bool) {
        let mut dead = None;
        while self.stack.depth() > 1 && !self.stack.is_tour() {
            let cell = self.stack.top().cell;
            let position = &mut *self.stack.position;
            position.leave(cell);
            let is_hopeless = is_ruled_out || position.is_hopeless(cell, self.stack.start);
            position.enter(cell);
            if !is_hopeless && dead.is_some() {
                break;
            }
            self.stack.pop();
            dead = Some(cell);
        }
        if let Some(cell) = dead {
            let move_index = self.stack.top().last_tried();
            self.note_child(move_index, cell);
        }
    }

    /// The calls that the attempt is known to have made by now.
    fn known_calls(&self) -> u64 {
        self.counted + self.stack.depth() as u64
    }

    /// Whether the notes probably pass the cutoff.
    ///
    /// It is cheap to prove that a huge subtree passes the cutoff, and costly if the subtree is
    /// only just large enough. So if the margin is narrow, the search first goes on for a while,
    /// and lets the notes grow.
    #[inline]
    fn should_count(&self) -> bool {
        const WIDE_MARGIN: f64 = 1_000.0;
        let room = self.cutoff.saturating_sub(self.counted) as f64;
        self.guess > room
            && (self.guess > room * WIDE_MARGIN
                || self.calls_since_count as f64 > room.sqrt() / 2.0)
    }

    /// Notes that the top frame's move to the free `cell` leads to a dead subtree.
    #[inline]
    fn note_child(&mut self, move_index: usize, cell: usize) {
        let position = &self.stack.position;
        let guess = count::guess(
            position.remaining(),
            position.edges(),
            position.degree(cell),
        );
        self.note(move_index, guess);
    }

    /// Notes that the top frame's move `move_index` leads to a dead subtree of about `guess` calls.
    #[inline]
    fn note(&mut self, move_index: usize, guess: f64) {
        let notes = &mut self.stack.top().notes;
        notes.noted |= 1 << move_index;
        notes.guess += guess;
        self.guess += guess;
    }

    /// Returns from the top frame, whose children are all dead.
    fn pop_frame(&mut self) {
        // Once most of a subtree is counted, the rest is cheaper to count than the whole.
        let notes = &self.stack.top().notes;
        let is_mostly_counted = notes.counted as f64 > notes.guess;
        if is_mostly_counted {
            self.count_frame(self.stack.frames.len() - 1);
        }
        let notes = self.stack.pop().notes;
        self.guess -= notes.guess;
        let move_index = self.stack.top().last_tried();
        if is_mostly_counted {
            self.stack.top().notes.counted += notes.counted + 1;
            self.counted += 1;
        } else {
            self.counted -= notes.counted;
            self.note(move_index, notes.guess + notes.counted as f64 + 1.0);
        }
        if self.is_split(move_index) {
            while let Some(child) = self.stack.next_child() {
                self.note_child(child.move_index, child.node.here);
            }
        }
    }

    /// Whether the free squares are disconnected. If they are, every child of the top frame is
    /// dead.
    ///
    /// The test starts with the move `move_index` to a dead child, because that child is the
    /// likeliest to lie in a small component. A test that finds nothing costs credit. So the tests
    /// never take much longer than the search.
    fn is_split(&mut self, move_index: usize) -> bool {
        let price = self.stack.position.remaining().min(count::CAPACITY);
        if !self.stack.top().has_untried() || self.split_test_credit < price {
            return false;
        }
        let cell = self.stack.top().cell;
        let is_split = self
            .counter
            .is_disconnected(self.stack.position, cell, 1 << move_index);
        if !is_split {
            self.split_test_credit -= price;
        }
        is_split
    }

    /// Counts the notes of each frame whose guess is at least `least_guess`. It begins at the root,
    /// where the largest subtrees are.
    fn count_notes(&mut self, least_guess: f64) {
        let wanted = |notes: &DeadChildren| notes.noted != 0 && notes.guess >= least_guess;
        let frames = &self.stack.frames;
        let first = frames.iter().position(|frame| wanted(&frame.notes));
        let first = first.unwrap_or(frames.len());
        for frame in frames.iter().skip(first + 1).rev() {
            self.stack.position.leave(frame.cell);
        }
        for depth in first..frames.len() {
            if depth > first {
                self.stack.position.enter(self.stack.frames[depth].cell);
            }
            if wanted(&self.stack.frames[depth].notes) {
                self.count_frame(depth);
            }
        }
        // Subtracting a huge guess leaves a rounding error. A new sum clears that error.
        self.guess = self
            .stack
            .frames
            .iter()
            .map(|frame| frame.notes.guess)
            .sum();
        self.calls_since_count = 0;
    }

    /// Counts the notes of the frame at `depth`. The position's path must end at that frame.
    fn count_frame(&mut self, depth: usize) {
        let Some(room) = self.cutoff.checked_sub(self.known_calls()) else {
            return;
        };
        self.counter.earlier_calls = self.known_calls();
        let frame = &mut self.stack.frames[depth];
        let calls = self
            .counter
            .paths(self.stack.position, frame.cell, frame.notes.noted, room);
        self.guess -= frame.notes.guess;
        self.counted += calls;
        frame.notes = DeadChildren {
            counted: frame.notes.counted + calls,
            ..DeadChildren::default()
        };
    }
}
