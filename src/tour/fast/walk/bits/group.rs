//! Eight walks, each in a 64-bit lane of AVX-512, with a byte for each of its candidates.
#![expect(unsafe_code, reason = "vector instructions")]

use std::arch::x86_64::*;
use std::array::from_fn;
use std::ptr::with_exposed_provenance_mut as pointer;
use std::rc::Rc;

use bytemuck::cast;

use crate::tour::chance::{self, Chance};
use crate::tour::fast::grid::TAKEN_BIT;
use crate::tour::fast::walk::job::Walk;
use crate::tour::fast::walk::planes::{Planes, RADIUS};
use crate::tour::fast::walk::processor::{Instructions, Processor};
use crate::tour::fast::walk::style::{KNIGHT, MOVES, Packing, Style};
use crate::tour::fast::walk::ties;

/// The walks in a group.
pub const WIDTH: usize = 8;

/// A word for each walk.
type Words = [u64; WIDTH];

/// The truth table of `if a { b } else { c }`, bit by bit.
const SELECT: i32 = 0xca;

/// A square's eight targets lie in a block of 4x4 bits of the other plane. Shifting the rows by
/// these amounts folds the block into one byte, with no two targets on the same bit:
///
/// ```text
/// . x x .      . x x . . . . .
/// x . . x      x . . x . . . .
/// x . . x      . . . . x . . x
/// . x x .      . . . . . x x .
/// ```
const FOLD: [usize; 4] = [0, 0, 4, 4];

/// The row and column of a move's target in its block.
fn in_block(move_index: usize) -> (usize, usize) {
    let (down, right) = KNIGHT[move_index];
    (
        (down + right + 3) as usize / 2,
        (down - right + 3) as usize / 2,
    )
}

/// The bit of a move's target in the folded block.
fn folded_bit(move_index: usize) -> usize {
    let (row, column) = in_block(move_index);
    column + FOLD[row]
}

/// The bytes into a table of words at which a square lies, but for a constant.
#[inline(always)]
fn ranks_offset(sum: u64, difference: u64, stride: u64) -> u64 {
    let rows_twice = u64::from((sum + difference) as u32) * u64::from(stride as u32);
    rows_twice
        .wrapping_add(sum)
        .wrapping_sub(difference)
        .wrapping_mul(4)
}

/// The state of eight walks. Each always stands on a square of its own `planes`.
#[repr(C, align(64))]
pub struct Group {
    sum: Words,
    difference: Words,
    /// The free targets of the square, as a folded block.
    free_moves: Words,
    ties: Words,
    chance: [Chance; WIDTH],
    /// The address of `planes`, and their pitch.
    base: Words,
    pitch: Words,
    /// The address in `ranks` for a `sum` and `difference` of 0, and the words in a row of it.
    ranks_base: Words,
    stride: Words,
    /// What the next move will load: the addresses of its window and ranks, and its shuffle's index.
    left: Words,
    right: Words,
    ranks_at: Words,
    ranking: Words,
    /// What the last move has yet to store: an address, and that word with the square taken.
    mark_at: Words,
    mark: Words,
    planes: [Vec<u8>; WIDTH],
    ranks: [Rc<[u64]>; WIDTH],
}

impl Group {
    /// A group whose walks are all stuck.
    pub fn idle() -> Self {
        let zeros = [0; WIDTH];
        #[rustfmt::skip]
        let mut group = Self {
            sum: zeros, difference: zeros, free_moves: zeros, ties: zeros, chance: Default::default(),
            base: zeros, pitch: zeros, ranks_base: zeros, stride: zeros,
            left: zeros, right: zeros, ranks_at: zeros, ranking: zeros, mark_at: zeros, mark: zeros,
            planes: Default::default(), ranks: Default::default(),
        };
        for lane in 0..WIDTH {
            group.load(lane, &[0; 8]);
            group.load_ranks(lane, Rc::new([0]), 0);
        }
        group
    }

    pub fn start(&mut self, lane: usize, walk: &Walk, style: &Style) {
        let (grid, run, board) = (walk.grid(), walk.run, walk.grid().setup().graph().board());
        assert!(board.contains(run.start), "the start is off the board");
        assert!(grid.setup().graph().piece().is_knight());
        let planes = walk.prepared.planes.get_or_init(|| Planes::new(board));
        self.load(lane, &planes.bytes);
        self.pitch[lane] = planes.pitch;
        (self.sum[lane], self.difference[lane]) = planes.place(run.start);
        let (cells, cell) = (grid.fresh_cells(), grid.cell(run.start));
        let is_free_move = |index| cells[grid.target(cell, index)] < TAKEN_BIT;
        let exit = |index| u64::from(is_free_move(index)) << folded_bit(index);
        self.free_moves[lane] = (0..MOVES).map(exit).sum();
        if style.packing == Packing::DegreeAndSquare {
            self.stride[lane] = grid.stride() as u64;
            self.load_ranks(lane, walk.prepared.ranks(), cell);
        }
        match style.shuffles {
            true => self.chance[lane] = walk.attempt.chance,
            false => self.ties[lane] = ties::of_order(&run.order),
        }
    }

    /// Makes the lane's square stand for `cell` of `ranks`.
    fn load_ranks(&mut self, lane: usize, ranks: Rc<[u64]>, cell: usize) {
        let address = ranks.as_ptr().expose_provenance() + 8 * cell;
        let offset = ranks_offset(self.sum[lane], self.difference[lane], self.stride[lane]);
        (self.ranks_base[lane], self.ranks[lane]) = ((address as u64).wrapping_sub(offset), ranks);
    }

    fn load(&mut self, lane: usize, bytes: &[u8]) {
        bytes.clone_into(&mut self.planes[lane]);
        self.base[lane] = self.planes[lane].as_mut_ptr().expose_provenance() as u64;
        // Until there is a move to store, the store writes back what is there.
        self.mark_at[lane] = self.base[lane];
        self.mark[lane] = bytemuck::pod_read_unaligned(&bytes[..8]);
    }
}

/// Moves every walk in turn until one of the `busy` lanes is stuck. Returns the rounds made, and
/// the busy lanes that are stuck.
///
/// # Safety
///
/// Every walk must have been started in this `style`.
pub unsafe fn advance<const GROUPS: usize>(
    groups: &mut [Group; GROUPS],
    busy: u32,
    style: &Style,
    processor: Processor,
) -> (u64, u32) {
    assert_eq!(processor.instructions(), Instructions::Avx512);
    // SAFETY: A `Processor` exists only for instructions that were detected, and the caller
    // vouches that the lanes hold what the style reads.
    unsafe {
        match (style.shuffles, style.packing == Packing::DegreeAndSquare) {
            (false, false) => advance_with_avx512::<GROUPS, false, false>(groups, busy),
            (false, true) => advance_with_avx512::<GROUPS, false, true>(groups, busy),
            (true, false) => advance_with_avx512::<GROUPS, true, false>(groups, busy),
            (true, true) => advance_with_avx512::<GROUPS, true, true>(groups, busy),
        }
    }
}

#[target_feature(enable = "avx512dq,avx512vbmi,avx512bitalg")]
unsafe fn advance_with_avx512<const GROUPS: usize, const SHUFFLES: bool, const RANKS: bool>(
    groups: &mut [Group; GROUPS],
    busy: u32,
) -> (u64, u32) {
    let shuffles = SHUFFLES.then(ties::shuffles);
    groups
        .iter_mut()
        .for_each(|group| group.aim(SHUFFLES, RANKS));
    let (mut rounds, mut stuck) = (0, 0);
    while stuck & busy == 0 {
        stuck = 0;
        for (index, group) in groups.iter_mut().enumerate() {
            let window = group.enter();
            let ties = match shuffles {
                Some(shuffles) => group.shuffle(shuffles),
                None => cast(group.ties),
            };
            // SAFETY: The lane's square has a word in its ranks.
            let ranks = RANKS.then(|| gather(&group.ranks_at, |at| unsafe { *pointer(at) }));
            stuck |= u32::from(!group.choose(window, ranks, ties)) << (WIDTH * index);
            group.aim(SHUFFLES, RANKS);
        }
        rounds += 1;
    }
    (rounds, stuck & busy)
}

/// The steps of a move. Addresses are worked out a round before they are used, since a load that
/// had to wait for them would hold up every group.
impl Group {
    #[inline]
    #[target_feature(enable = "avx512dq,avx512vbmi,avx512bitalg")]
    fn aim(&mut self, shuffles: bool, ranks: bool) {
        let (difference, pitch) = (cast(self.difference), cast(self.pitch));
        let strip = _mm512_srli_epi64::<3>(difference);
        let strip = _mm512_ternarylogic_epi64::<SELECT>(splat(1), difference, strip);
        let row = _mm512_add_epi64(cast(self.base), _mm512_srli_epi64::<1>(cast(self.sum)));
        let left = _mm512_add_epi64(row, _mm512_mul_epu32(strip, pitch));
        self.left = cast(left);
        self.right = cast(_mm512_add_epi64(left, _mm512_add_epi64(pitch, pitch)));
        if ranks {
            self.ranks_at = from_fn(|lane| {
                let offset = ranks_offset(self.sum[lane], self.difference[lane], self.stride[lane]);
                self.ranks_base[lane].wrapping_add(offset)
            });
        }
        if shuffles {
            self.ranking = Chance::rankings(self.chance);
        }
    }

    /// Takes each walk's square, and returns the window around it.
    #[inline]
    #[target_feature(enable = "avx512dq,avx512vbmi,avx512bitalg")]
    fn enter(&mut self) -> __m512i {
        // SAFETY: These are the words of a square's window, and `Planes` has room for them.
        let load = |address| unsafe { pointer::<u64>(address).read_unaligned() };
        let (left, right) = (gather(&self.left, load), gather(&self.right, load));
        // The last move was in the other plane, so these loads did not need its mark.
        for lane in 0..WIDTH {
            let (address, word) = (scalar(&self.mark_at[lane]), scalar(&self.mark[lane]));
            // SAFETY: This is a word of the last window, or the first word of the planes.
            unsafe { pointer::<u64>(address as usize).write_unaligned(word) };
        }

        let column = _mm512_srli_epi64::<1>(cast(self.difference));
        let by_column = |word: fn(u64) -> u64| {
            let table: Words = from_fn(|shift| word(shift as u64));
            _mm512_permutexvar_epi64(column, cast(table))
        };
        let shift = _mm512_and_si512(column, splat(7));
        let is_on_right = _mm512_cmpgt_epu64_mask(shift, splat(7 - RADIUS));
        let own_bit = by_column(|shift| 1 << (8 * RADIUS + (shift + RADIUS) % 8));
        let own_word = _mm512_mask_blend_epi64(is_on_right, left, right);
        self.mark = cast(_mm512_andnot_si512(own_bit, own_word));
        self.mark_at = cast(_mm512_mask_blend_epi64(
            is_on_right,
            cast(self.left),
            cast(self.right),
        ));

        let window = _mm512_ternarylogic_epi64::<SELECT>(
            by_column(|shift| u64::from_le_bytes([0xff >> shift; 8])),
            _mm512_srlv_epi64(left, shift),
            _mm512_sllv_epi64(right, _mm512_sub_epi64(splat(8), shift)),
        );
        _mm512_andnot_si512(splat(1 << (8 * RADIUS + RADIUS)), window)
    }

    /// Draws the ties of this move.
    #[inline]
    #[target_feature(enable = "avx512dq,avx512vbmi,avx512bitalg")]
    fn shuffle(&mut self, shuffles: &[u64; chance::RANKINGS as usize]) -> __m512i {
        self.chance = self.chance.map(|chance| chance.child(0));
        // SAFETY: A ranking is below `RANKINGS`.
        gather(&self.ranking, |index| unsafe {
            *shuffles.get_unchecked(index)
        })
    }

    /// Moves each walk to its least candidate. Returns the lanes that had one.
    #[inline]
    #[target_feature(enable = "avx512dq,avx512vbmi,avx512bitalg")]
    fn choose(&mut self, window: __m512i, ranks: Option<__m512i>, ties: __m512i) -> u8 {
        // A candidate's block begins in the window where the candidate lies in the knight's block.
        let block_row = |row: usize| {
            let first_bit = |index| {
                let (top, left) = in_block(index);
                (64 + 8 * (top + row) + left - FOLD[row]) % 64
            };
            _mm512_multishift_epi64_epi8(by_move(first_bit), window)
        };
        let fold = |bits, a, b| _mm512_ternarylogic_epi64::<SELECT>(by_move(|_| bits), a, b);
        let upper = fold(0b0000_0110, block_row(0), block_row(1));
        let lower = fold(0b1001_0000, block_row(2), block_row(3));
        let onward = fold(0b0000_1111, upper, lower);

        let free_moves = cast(self.free_moves);
        let is_free = _mm512_bitshuffle_epi64_mask(free_moves, by_move(folded_bit));
        let degrees = _mm512_popcnt_epi8(onward);
        let above = |high, low| _mm512_or_si512(_mm512_slli_epi64::<3>(high), low);
        let is_chosen = match ranks {
            None => least(is_free, above(degrees, ties)),
            // Four keys of three bits do not fit a byte, so they are compared two at a time.
            Some(ranks) => {
                let after = _mm512_and_si512(ranks, by_move(|_| 7));
                let before = _mm512_xor_si512(ranks, after);
                let is_best = least(is_free, _mm512_or_si512(before, degrees));
                least(is_best, above(after, ties))
            }
        };

        let chosen = |bytes| _mm512_sad_epu8(_mm512_maskz_mov_epi8(is_chosen, bytes), splat(0));
        let (index, moves) = (
            chosen(by_move(|index| index)),
            _mm512_test_epi64_mask(free_moves, free_moves),
        );
        let moved = |words: Words, steps: [isize; MOVES]| {
            let step = _mm512_permutexvar_epi64(index, cast(steps));
            cast(_mm512_mask_add_epi64(cast(words), moves, cast(words), step))
        };
        self.sum = moved(self.sum, KNIGHT.map(|(down, right)| down + right));
        self.difference = moved(self.difference, KNIGHT.map(|(down, right)| down - right));
        self.free_moves = cast(chosen(onward));
        moves
    }
}

/// In each lane, those of the bytes `among` whose key is the least.
#[inline]
#[target_feature(enable = "avx512bw")]
fn least(among: u64, keys: __m512i) -> u64 {
    let keys = _mm512_mask_blend_epi8(among, splat(!0), keys);
    let least = _mm512_min_epu8(keys, _mm512_rol_epi64::<32>(keys));
    let least = _mm512_min_epu8(least, _mm512_rol_epi64::<16>(least));
    let least = _mm512_min_epu8(least, _mm512_rol_epi64::<8>(least));
    _mm512_mask_cmpeq_epi8_mask(among, keys, least)
}

#[inline(always)]
fn splat(word: u64) -> __m512i {
    cast([word; WIDTH])
}

/// In every lane, a byte for each move.
#[inline(always)]
fn by_move(byte: impl Fn(usize) -> usize) -> __m512i {
    splat(u64::from_le_bytes(from_fn(|index| byte(index) as u8)))
}

/// Loads a word for each lane. The processor's own gather is slower.
#[inline(always)]
fn gather(indices: &Words, load: impl Fn(usize) -> u64) -> __m512i {
    cast::<Words, _>(from_fn(|lane| load(scalar(&indices[lane]) as usize)))
}

/// Reads a lane from memory, which the compiler would otherwise pick out of a register, slowly.
#[inline(always)]
fn scalar(word: &u64) -> u64 {
    // SAFETY: A reference is valid to read.
    unsafe { std::ptr::read_volatile(word) }
}
