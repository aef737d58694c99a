//! A *group* is eight walks, one for each word of a vector. This file holds their state, and makes
//! their loads and stores. [`Planes`] explains `sum`, `difference` and windows.
#![expect(unsafe_code, reason = "vector instructions")]

use std::ops::Range;
use std::ptr::with_exposed_provenance_mut as pointer;
use std::rc::Rc;

use bytemuck::cast;

use super::choice;
use super::tables::{self, TABLES, Tables};
use super::wide::{WIDTH, Wide};
use crate::tour::fast::grid::TAKEN_BIT;
use crate::tour::fast::walk::job::Walk;
use crate::tour::fast::walk::planes::{Planes, RADIUS};
use crate::tour::fast::walk::style::{MOVES, Packing, Style};
use crate::tour::rules::chance::{Chance, RANKINGS};

const LOW_HALF: u64 = 0xffff_ffff;

/// The state of eight walks. Each walk always stands on a square of its own copy of the planes.
#[derive(Default)]
#[repr(C, align(64))]
pub struct Group {
    /// The square's `sum` in the low half, and its `difference` in the high half.
    place: [u64; WIDTH],
    /// The square's free targets, as a [folded block](tables) in every byte.
    free_moves: [u64; WIDTH],
    order: [u64; WIDTH],
    chance: [Chance; WIDTH],
    /// The address of `planes`, and their pitch.
    base: [u64; WIDTH],
    pitch: [u64; WIDTH],
    /// The address in `ranks` for a `sum` and `difference` of 0, and the words in a row of `ranks`.
    ranks_base: [u64; WIDTH],
    stride: [u64; WIDTH],
    /// The addresses from which the next move loads its window and its ranks.
    left: [u64; WIDTH],
    right: [u64; WIDTH],
    ranks_at: [u64; WIDTH],
    /// The next move's random draw. Its high half is a ranking.
    draw: [[u32; 2]; WIDTH],
    /// The window around the square that was entered last.
    window: [u64; WIDTH],
    /// The address of the byte that holds the square's bit, and a mask that clears that bit.
    mark_at: [u64; WIDTH],
    mark: [[u8; 8]; WIDTH],
    planes: [Vec<u8>; WIDTH],
    ranks: [Rc<[u64]>; WIDTH],
}

/// The offset in bytes of a square in a table of words, plus a constant.
#[inline(always)]
fn ranks_offset(place: u64, stride: u64) -> u64 {
    let sum = place & LOW_HALF;
    let difference = place >> 32;
    let rows_twice = u64::from((sum + difference) as u32) * u64::from(stride as u32);
    (rows_twice + sum).wrapping_sub(difference).wrapping_mul(4)
}

impl Group {
    /// A group whose walks are all stuck.
    pub fn idle() -> Self {
        let mut group = Self::default();
        for lane in 0..WIDTH {
            group.load(lane, &[0; 8]);
            group.load_ranks(lane, Rc::new([0]), 0);
        }
        group
    }

    /// Puts `walk` into `lane`, before the walk's first call.
    pub fn start(&mut self, lane: usize, walk: &Walk, style: &Style) {
        let grid = walk.grid();
        let run = walk.run;
        let board = grid.board();
        assert!(board.contains(run.start), "the start is off the board");
        assert!(grid.piece().is_knight());
        let planes = walk.prepared.planes.get_or_init(|| Planes::new(board));
        self.load(lane, &planes.bytes);
        self.pitch[lane] = planes.pitch;
        let (sum, difference) = planes.place(run.start);
        self.place[lane] = difference << 32 | sum;
        let cells = grid.fresh_cells();
        let cell = grid.cell(run.start);
        let is_free_move = |index| cells[grid.target(cell, index)] < TAKEN_BIT;
        let exit = |index| u8::from(is_free_move(index)) * tables::folded_bit(index);
        self.free_moves[lane] = u64::from_le_bytes([(0..MOVES).map(exit).sum(); 8]);
        if style.packing == Packing::DegreeAndSquare {
            self.stride[lane] = grid.stride() as u64;
            self.load_ranks(lane, walk.prepared.ranks(), cell);
        }
        if style.shuffles {
            self.chance[lane] = walk.attempt.chance;
        } else {
            self.order[lane] = tables::order_of(run.order.indices());
        }
    }

    /// Makes the lane's square stand for `cell` of `ranks`.
    fn load_ranks(&mut self, lane: usize, ranks: Rc<[u64]>, cell: usize) {
        let address = ranks.as_ptr().expose_provenance() + 8 * cell;
        let offset = ranks_offset(self.place[lane], self.stride[lane]);
        self.ranks_base[lane] = (address as u64).wrapping_sub(offset);
        self.ranks[lane] = ranks;
    }

    fn load(&mut self, lane: usize, bytes: &[u8]) {
        bytes.clone_into(&mut self.planes[lane]);
        self.base[lane] = self.planes[lane].as_mut_ptr().expose_provenance() as u64;
    }
}

/// What a move needs to know about its style. Where the fields are constants, testing them costs
/// nothing.
#[derive(Clone, Copy)]
struct MoveOptions<'a> {
    tables: &'a Tables,
    shuffles: bool,
    ranks: bool,
}

/// Moves every walk in turn until one of the `busy` lanes is stuck. Returns the rounds made, and
/// the busy lanes that are stuck.
///
/// # Safety
///
/// Every walk must have been started in this `style`. The processor must have `V`'s instructions.
pub unsafe fn advance<V: Wide>(groups: &mut [Group], busy: u64, style: &Style) -> (u64, u64) {
    // SAFETY: Passed on from the caller.
    unsafe {
        match (style.shuffles, style.packing == Packing::DegreeAndSquare) {
            (false, false) => advance_with::<V, false, false>(groups, busy),
            (false, true) => advance_with::<V, false, true>(groups, busy),
            (true, false) => advance_with::<V, true, false>(groups, busy),
            (true, true) => advance_with::<V, true, true>(groups, busy),
        }
    }
}

/// [`advance`], compiled for one style and for `V`'s instructions.
unsafe fn advance_with<V: Wide, const SHUFFLES: bool, const RANKS: bool>(
    groups: &mut [Group],
    busy: u64,
) -> (u64, u64) {
    // SAFETY: Passed on from the caller.
    unsafe {
        V::compiled(
            #[inline(always)]
            || {
                // No store can change a local copy, so the compiler keeps the tables in registers.
                let options = MoveOptions {
                    tables: &TABLES.clone(),
                    shuffles: SHUFFLES,
                    ranks: RANKS,
                };
                rounds::<V>(groups, busy, options)
            },
        )
    }
}

#[inline(always)]
unsafe fn rounds<V: Wide>(groups: &mut [Group], busy: u64, options: MoveOptions) -> (u64, u64) {
    let count = groups.len();
    assert!(count >= 3);
    let mut rounds = 0;
    let mut stuck = 0;
    // SAFETY: Passed on from the caller. Each group is aimed before it enters a square. Each pointer
    // is to one of the `groups`.
    unsafe {
        for group in groups.iter_mut() {
            group.aim::<V>(options);
        }
        groups[0].enter::<V>(options);
        // With AVX-512, pointers make this loop about 5% faster than indices do.
        let Range { start: first, end } = groups.as_mut_ptr_range();
        let last = end.sub(1);
        let mut previous = last;
        let mut current = first;
        while stuck & busy == 0 {
            stuck = 0;
            for first_lane in (0..WIDTH * count).step_by(WIDTH) {
                let next = if current < last {
                    current.add(1)
                } else {
                    first
                };
                // Each stage works on another group, so that no stage waits for the one before it.
                stuck |= u64::from((*current).go::<V>(options)) << first_lane;
                (*next).enter::<V>(options);
                (*previous).aim::<V>(options);
                previous = current;
                current = next;
            }
            rounds += 1;
        }
    }
    (rounds, stuck & busy)
}

/// The stages of a move, in order: `aim`, `enter` and `go`. Repeating `aim` and `enter` does no
/// harm.
impl Group {
    /// Works out the addresses that the move will use.
    #[inline(always)]
    unsafe fn aim<V: Wide>(&mut self, options: MoveOptions) {
        let tables = options.tables;
        let place: V = cast(self.place);
        let pitch: V = cast(self.pitch);
        // SAFETY: The caller vouches for the instructions.
        unsafe {
            // The strips of the two colours alternate.
            let strip = V::splat(1).select(place, place.shift_right(V::splat(32 + 3)));
            let row = place.and(V::splat(LOW_HALF)).shift_right(V::splat(1));
            let left = strip.multiply(pitch).add(row.add(cast(self.base)));
            let to_right = pitch.add(pitch);
            self.left = cast(left);
            self.right = cast(left.add(to_right));

            let shift = self.shift::<V>().shuffle(V::table(tables.first_byte));
            let is_on_right = V::table(tables.is_on_right).shuffle(shift);
            self.mark_at = cast(left.add(is_on_right.and(to_right)));
            self.mark = cast(V::table(tables.other_bits).shuffle(shift));
            if options.shuffles {
                self.draw::<V>();
            }
        }
        if options.ranks {
            for lane in 0..WIDTH {
                let offset = ranks_offset(self.place[lane], self.stride[lane]);
                self.ranks_at[lane] = self.ranks_base[lane].wrapping_add(offset);
            }
        }
    }

    /// Draws the ranking of this move as [`Chance::ranking`] does.
    #[inline(always)]
    unsafe fn draw<V: Wide>(&mut self) {
        let chance: V = cast(self.chance.map(Chance::bits));
        // SAFETY: The caller vouches for the instructions.
        unsafe {
            let high_half = chance.shift_right(V::splat(32));
            let draw = high_half.multiply(V::splat(RANKINGS.into()));
            self.draw = cast(draw);
            let unfair = V::splat(u64::from(Chance::UNFAIR_RANKINGS).wrapping_neg());
            if draw.and(V::splat(LOW_HALF)).add(unfair).signs() != 0 {
                std::hint::cold_path();
                for lane in 0..WIDTH {
                    self.draw[lane][1] = self.chance[lane].ranking();
                }
            }
        }
    }

    /// For each window, the column of its strip in which it begins.
    #[inline(always)]
    unsafe fn shift<V: Wide>(&self) -> V {
        // SAFETY: The caller vouches for the instructions.
        unsafe {
            cast::<_, V>(self.place)
                .shift_right(V::splat(32 + 1))
                .and(V::splat(7))
        }
    }

    /// Loads the window around each walk's square, and takes the square.
    #[inline(always)]
    unsafe fn enter<V: Wide>(&mut self, options: MoveOptions) {
        let tables = options.tables;
        // SAFETY: The caller vouches for the instructions. `Planes` has room for the window of
        // each square, which holds its mark. A draw is below the length of its table.
        unsafe {
            let left: V = gather(&self.left);
            let right: V = gather(&self.right);
            let shift = self.shift::<V>();
            let left_bits =
                V::table(tables.left_bits).shuffle(shift.shuffle(V::table(tables.first_byte)));
            let right = right.shift_left(shift.xor(V::splat(7)).add(V::splat(1)));
            self.window = cast(left_bits.select(left.shift_right(shift), right));
            if options.shuffles {
                // This leaves stray high nibbles, which no shuffle reads.
                let packed = look_up::<V>(tables.orders, &self.draw);
                self.order = cast(packed.or(packed.shift_left(V::splat(28))));
            }
            for lane in 0..WIDTH {
                let byte = pointer::<u8>(scalar(&self.mark_at[lane]) as usize + RADIUS);
                *byte &= scalar(&self.mark[lane][0]);
            }
        }
    }

    /// Moves each walk to its least candidate. Returns the lanes that had none.
    #[inline(always)]
    unsafe fn go<V: Wide>(&mut self, options: MoveOptions) -> u32 {
        let window = cast(self.window);
        let free_moves = cast(self.free_moves);
        let order = cast(self.order);
        // SAFETY: The caller vouches for the instructions. A lane's square has a word in its ranks.
        unsafe {
            let ranks = if options.ranks {
                Some(gather(&self.ranks_at))
            } else {
                None
            };
            let choice = choice::choose::<V>(options.tables, window, free_moves, ranks, order);
            self.place = cast(choice.step.add_halves(cast(self.place)));
            self.free_moves = cast(choice.free_moves);
            if options.shuffles {
                self.chance = self.chance.map(|chance| chance.child(0));
            }
            choice.stuck
        }
    }
}

/// The word at each of `addresses`, which must be valid. The processor's own gather is slower.
#[inline(always)]
unsafe fn gather<V: Wide>(addresses: &[u64; WIDTH]) -> V {
    let mut words = [0; WIDTH];
    for (word, address) in words.iter_mut().zip(addresses) {
        // SAFETY: The caller vouches for the address.
        *word = unsafe { pointer::<u64>(scalar(address) as usize).read_unaligned() };
    }
    cast(words)
}

/// The entries of `table` at the high halves of `draws`, which must be below its length.
#[inline(always)]
unsafe fn look_up<V: Wide>(table: &[u32], draws: &[[u32; 2]; WIDTH]) -> V {
    let mut words = [0; WIDTH];
    for (word, [_, index]) in words.iter_mut().zip(draws) {
        // SAFETY: The caller vouches for the index.
        let entry = unsafe { table.get_unchecked(scalar(index) as usize) };
        *word = u64::from(scalar(entry));
    }
    cast(words)
}

/// Reads one number from memory with a plain load. Without this, the compiler extracts the number
/// from a register or uses the processor's gather. Both are slower.
#[inline(always)]
fn scalar<T: Copy>(word: &T) -> T {
    // SAFETY: A reference is valid to read.
    unsafe { std::ptr::read_volatile(word) }
}
