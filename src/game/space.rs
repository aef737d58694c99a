//! The game as a state space, in which a step is a turn.
//!
//! A state is the knights' squares and the set of pawns left. The pawns' squares follow from the
//! turn, and the turn matters only while some pawn is fleeing. So the state also has a *clock*: the
//! number of the turn, which stops when the last flight ends.

use std::cell::RefCell;
use std::ops::{ControlFlow, RangeInclusive};

use super::MAX_KNIGHTS;
use super::chase::{Chase, Landing, PawnSet};
use super::layout::Layout;
use super::search::{Counters, Expansion, StateSpace};
use super::spread::Recorder;
use super::trace::Tracer;
use crate::board::Square;

/// A landing on `square` clears a pawn's `bit` of the state, if the clock is among `clocks`.
struct PossibleCapture {
    square: u32,
    bit: usize,
    clocks: RangeInclusive<u32>,
}

/// Every way to capture a pawn, sorted by packed square.
fn possible_captures(chase: &Chase, layout: &Layout) -> Vec<PossibleCapture> {
    let mut captures = Vec::new();
    for (bit, track) in (layout.first_pawn..).zip(&chase.tracks) {
        let rest = track.flight_turns();
        for clock in 0..=rest {
            let last_clock = if clock == rest { u32::MAX } else { clock };
            captures.extend(track.squares(clock + 1).map(|square| PossibleCapture {
                square: layout.pack(square),
                bit,
                clocks: clock..=last_clock,
            }));
        }
    }
    captures.sort_by_key(|capture| capture.square);
    captures
}

/// What happens when a knight lands on a square, and where it can go next.
#[derive(Clone, Copy)]
struct SquareInfo {
    /// The index in `captures` of the square's first capture.
    first_capture: u32,
    /// The square's index in `resting`.
    resting: u16,
    /// A bit for each knight's move that stays on the board.
    moves: u8,
}

/// The observers of a search.
pub struct Listeners<'a> {
    /// Called now and then with the work and the lower bound.
    pub observe: &'a dyn Fn(Counters, u32),
    pub follower: Option<RefCell<Follower<'a>>>,
}

/// An observer that is told of every node of a search.
pub enum Follower<'a> {
    Recorder(Recorder<'a>),
    Tracer(Tracer<'a>),
}

pub struct GameSpace<'a, const WORDS: usize> {
    chase: &'a Chase<'a>,
    listeners: Listeners<'a>,
    layout: Layout,
    last_clock: u32,
    pawn_bits: [u64; WORDS],
    /// Every possible capture, sorted by packed square.
    captures: Vec<PossibleCapture>,
    /// Indexed by packed square. One extra entry marks the end of the last square's captures.
    squares: Vec<SquareInfo>,
    /// The bits that a landing clears once all pawns rest. The first set is empty.
    resting: Vec<[u64; WORDS]>,
    /// What each of a knight's moves adds to a packed square.
    steps: [i32; 8],
}

impl<'a, const WORDS: usize> GameSpace<'a, WORDS> {
    pub fn new(chase: &'a Chase<'a>, layout: Layout, listeners: Listeners<'a>) -> Self {
        let captures = possible_captures(chase, &layout);
        let mut pawn_bits = [0; WORDS];
        for bit in layout.first_pawn..layout.bits {
            pawn_bits[bit / 64] |= 1 << (bit % 64);
        }
        let board = chase.game.board();
        let moves = chase.game.graph.piece().moves();
        let last_packed = board.rows() << layout.col_bits;
        let mut squares = Vec::with_capacity(last_packed as usize + 1);
        let mut resting = vec![[0; WORDS]];
        let mut next = 0;
        for packed in 0..=last_packed {
            let mut info = SquareInfo {
                first_capture: next as u32,
                resting: 0,
                moves: 0,
            };
            for (number, &step) in moves.iter().enumerate() {
                let is_legal = board.contains(layout.unpack(packed).after(step));
                info.moves |= u8::from(is_legal) << number;
            }
            while let Some(capture) = captures.get(next)
                && capture.square == packed
            {
                next += 1;
                if capture.clocks.contains(&u32::MAX) {
                    if info.resting == 0 {
                        info.resting = resting.len() as u16;
                        resting.push([0; WORDS]);
                    }
                    resting[usize::from(info.resting)][capture.bit / 64] |= 1 << (capture.bit % 64);
                }
            }
            squares.push(info);
        }
        Self {
            chase,
            listeners,
            last_clock: chase.last_flight_turn,
            pawn_bits,
            squares,
            resting,
            steps: std::array::from_fn(|i| (moves[i].down << layout.col_bits) + moves[i].right),
            captures,
            layout,
        }
    }

    /// The knights of `state`. Their turn is its clock.
    #[inline]
    pub fn knights(&self, state: &[u64; WORDS]) -> impl Iterator<Item = Landing> {
        let turn = self.layout.clock.get(state);
        self.layout.knights.iter().map(move |field| Landing {
            turn,
            square: self.layout.unpack(field.get(state)),
        })
    }

    /// Calls `read` with the pawns left in `state`.
    #[inline]
    pub fn with_pawns<T>(&self, state: &[u64; WORDS], read: impl FnOnce(PawnSet) -> T) -> T {
        let words: &[u64; WORDS] = &std::array::from_fn(|word| state[word] & self.pawn_bits[word]);
        let first = self.layout.first_pawn;
        read(PawnSet { words, first })
    }

    /// For each knight its squares along `path`. An empty path has no routes.
    pub fn routes(&self, path: &[[u64; WORDS]]) -> Vec<Vec<Square>> {
        if path.is_empty() {
            return Vec::new();
        }
        let mut routes = Vec::new();
        for field in &self.layout.knights {
            let squares = path
                .iter()
                .map(|state| self.layout.unpack(field.get(state)));
            routes.push(squares.collect());
        }
        routes
    }

    /// Calls `visit` for each move of `knight`, with the packed target and the state after the
    /// move.
    #[inline(always)]
    fn each_move(
        &self,
        state: &[u64; WORDS],
        knight: usize,
        clock: u32,
        mut visit: impl FnMut(u32, [u64; WORDS]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let field = self.layout.knights[knight];
        let from = field.get(state);
        let mut legal = self.squares[from as usize].moves;
        while legal != 0 {
            let to = from.wrapping_add_signed(self.steps[legal.trailing_zeros() as usize % 8]);
            legal &= legal - 1;
            let mut next = *state;
            field.set(&mut next, to);
            let info = self.squares[to as usize];
            if clock == self.last_clock {
                let captured = &self.resting[usize::from(info.resting)];
                for (word, captured) in next.iter_mut().zip(captured) {
                    *word &= !captured;
                }
            } else {
                for index in info.first_capture..self.squares[to as usize + 1].first_capture {
                    let capture = &self.captures[index as usize];
                    if capture.clocks.contains(&clock) {
                        next[capture.bit / 64 % WORDS] &= !(1 << (capture.bit % 64));
                    }
                }
            }
            visit(to, next)?;
        }
        ControlFlow::Continue(())
    }

    /// Moves `knight` and all later knights, in every way that avoids the squares already `taken`.
    fn move_from(
        &self,
        state: &[u64; WORDS],
        knight: usize,
        clock: u32,
        taken: &mut [u32; MAX_KNIGHTS],
        visit: &mut impl FnMut([u64; WORDS]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let is_last = knight + 1 == self.layout.knights.len();
        self.each_move(state, knight, clock, |to, next| {
            if taken.iter().take(knight).any(|&square| square == to) {
                ControlFlow::Continue(())
            } else if is_last {
                visit(next)
            } else {
                taken[knight] = to;
                self.move_from(&next, knight + 1, clock, taken, visit)
            }
        })
    }
}

impl<const WORDS: usize> StateSpace for GameSpace<'_, WORDS> {
    type State = [u64; WORDS];

    fn start(&self) -> Self::State {
        let mut state = self.pawn_bits;
        for (field, &square) in self.layout.knights.iter().zip(&self.chase.game.knights) {
            field.set(&mut state, self.layout.pack(square));
        }
        state
    }

    #[inline]
    fn is_goal(&self, state: &Self::State) -> bool {
        self.with_pawns(state, |left| left.is_empty())
    }

    #[inline]
    fn successors(
        &self,
        state: &Self::State,
        mut visit: impl FnMut(Self::State) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let clock = self.layout.clock.get(state);
        let next_clock = self.last_clock.min(clock + 1);
        let mut state = *state;
        self.layout.clock.set(&mut state, next_clock);
        if self.layout.knights.len() == 1 {
            return self.each_move(&state, 0, clock, |_, next| visit(next));
        }
        self.move_from(&state, 0, clock, &mut [0; MAX_KNIGHTS], &mut visit)
    }

    #[inline]
    fn numbering(&self, state: &Self::State) -> Option<(u64, u64)> {
        Some((1u64.checked_shl(self.layout.bits as u32)?, state[0]))
    }

    fn observe(&self, counters: Counters, lower_bound: u32) {
        (self.listeners.observe)(counters, lower_bound);
    }

    #[inline(always)]
    fn on_expand(&self, expansion: Expansion<Self::State>) {
        if let Some(follower) = &self.listeners.follower {
            let state = &expansion.states[expansion.node];
            let knights = self.knights(state);
            self.with_pawns(state, |left| match &mut *follower.borrow_mut() {
                Follower::Recorder(recorder) => {
                    recorder.expand(expansion, knights, left, |path| self.routes(path));
                }
                Follower::Tracer(tracer) => tracer.expand(expansion, knights, left),
            });
        }
    }

    #[inline(always)]
    fn on_store(&self, state: &Self::State) {
        if let Some(follower) = &self.listeners.follower
            && let Follower::Recorder(recorder) = &mut *follower.borrow_mut()
        {
            recorder.store(self.knights(state));
        }
    }
}
