//! Reads the cells of a piece's targets and lowers their degrees, eight moves at a time.
//!
//! [`Leaper`] serves any piece, one cell at a time. [`Knight`] needs only four loads, because the
//! knight's targets lie close together.

use bytemuck::cast;

use crate::board::MAX_MOVES;
use crate::expression::BLOCK;
use crate::tour::fast::grid::{MIN_STRIDE, PaddedGrid, TAKEN};
use crate::tour::fast::walk::style::{KNIGHT, MOVES};
use crate::tour::fast::walk::vector::{Vector, ZERO};

/// How the cells lie in memory.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Layout {
    /// The offsets to the cells one row below and one row above.
    pub down: isize,
    pub up: isize,
    pub moves: usize,
    /// What each move adds to an address: first if its target is free, and then if it is taken. The
    /// last entry stands for no move at all.
    pub steps: [[isize; 2]; MAX_MOVES + 1],
}

impl Layout {
    pub fn new(grid: &PaddedGrid) -> Self {
        let mut steps = [[0; 2]; MAX_MOVES + 1];
        for (step, &offset) in steps.iter_mut().zip(grid.offsets()) {
            step[0] = offset;
        }
        Self {
            down: grid.stride() as isize,
            up: -(grid.stride() as isize),
            moves: grid.offsets().len(),
            steps,
        }
    }
}

/// How the degrees of a candidate's free neighbours are combined: `lookahead` is their sum, and
/// `least` is their minimum.
#[derive(Clone, Copy, PartialEq)]
pub enum Aggregate {
    Sum,
    Least,
}

/// The least degree is found as the greatest distance below this number. For a taken cell that
/// distance is 0.
const CEILING: u8 = 64;

/// What each cell adds to a sum of degrees.
static FREE_DEGREES: [u8; 256] = {
    let mut degrees = [0; 256];
    let mut cell = 0;
    while cell <= MAX_MOVES {
        degrees[cell] = cell as u8;
        cell += 1;
    }
    degrees
};

/// The place of a piece on its grid.
#[derive(Clone, Copy)]
pub struct Place {
    pub cell: *mut u8,
    pub down: isize,
    pub up: isize,
}

/// A way to reach the targets of a piece. Each result has a word for each move of one block.
///
/// # Safety
///
/// The unsafe methods need the place of a square in a padded grid with this layout, one of the
/// blocks, and a processor with `V`'s instructions.
pub trait Targets {
    /// The most moves of a piece that it serves, and the blocks that hold them.
    const MOVES: usize;
    const BLOCKS: usize = Self::MOVES.div_ceil(BLOCK);

    const IS_KNIGHT: bool;

    /// What a move adds to a cell's index. It is 0 for an index that only fills up a block.
    fn offset(layout: &Layout, move_index: usize) -> isize;

    /// Takes the square and lowers the targets. Returns their cells, in the high bytes.
    unsafe fn enter<V: Vector>(place: Place, layout: &Layout, block: usize) -> V;

    /// The `lookahead` or `least` of each free target `among`, on a square that was just entered.
    /// The words of the other targets are arbitrary.
    unsafe fn aggregate<V: Vector>(
        place: Place,
        layout: &Layout,
        block: usize,
        among: u8,
        aggregate: Aggregate,
    ) -> V;
}

/// Any piece with at most `MOST` moves.
pub struct Leaper<const MOST: usize>;

impl<const MOST: usize> Leaper<MOST> {
    /// Every piece has at least four moves. A piece that needs a second block has at least twelve.
    #[inline(always)]
    fn has_move(layout: &Layout, index: usize) -> bool {
        let fewest = if MOST > BLOCK { 12 } else { 4 };
        index < fewest || index < MOST && index < layout.moves
    }
}

impl<const MOST: usize> Targets for Leaper<MOST> {
    const MOVES: usize = MOST;
    const IS_KNIGHT: bool = false;

    #[inline(always)]
    fn offset(layout: &Layout, move_index: usize) -> isize {
        layout.steps[move_index % MAX_MOVES][0]
    }

    #[inline(always)]
    unsafe fn enter<V: Vector>(place: Place, layout: &Layout, block: usize) -> V {
        // A load may have to wait for the addresses of earlier stores, so the offsets come first.
        let mut offsets = [0; BLOCK];
        for (index, offset) in offsets.iter_mut().enumerate() {
            *offset = Self::offset(layout, block * BLOCK + index);
        }
        let mut words = [u16::from(TAKEN) << 8; BLOCK];
        // A piece's moves come in fours.
        for first in [0, 4] {
            if !Self::has_move(layout, block * BLOCK + first) {
                break;
            }
            for index in first..first + 4 {
                // SAFETY: A grid's border is wider than a move.
                let target = unsafe { &mut *place.cell.offset(offsets[index]) };
                *target -= 1;
                words[index] = u16::from(*target) << 8;
            }
        }
        // SAFETY: The caller vouches for the square.
        unsafe { place.cell.write(TAKEN) };
        cast(words)
    }

    #[inline(always)]
    unsafe fn aggregate<V: Vector>(
        place: Place,
        layout: &Layout,
        block: usize,
        mut among: u8,
        aggregate: Aggregate,
    ) -> V {
        let mut words = 0u128;
        while among != 0 {
            let index = among.trailing_zeros() as usize;
            among &= among - 1;
            let target = Self::offset(layout, block * BLOCK + index);
            let mut sum = 0;
            let mut least = CEILING;
            for onward in 0..MOST {
                if !Self::has_move(layout, onward / 4 * 4) {
                    break;
                }
                // SAFETY: A grid's border is two moves wide.
                let cell = unsafe { *place.cell.offset(target + Self::offset(layout, onward)) };
                sum += u32::from(FREE_DEGREES[usize::from(cell)]);
                least = least.min(cell);
            }
            let word = match aggregate {
                Aggregate::Sum => sum,
                Aggregate::Least => (least % CEILING).into(),
            };
            words |= u128::from(word) << (16 * index);
        }
        cast(words)
    }
}

pub struct Knight;

/// The squares two moves from a knight lie in these stretches of eight cells. A stretch is given by
/// the row and column of its first cell. Two stretches make a vector, which holds at most two
/// neighbours of any target.
const STRETCHES: [[(isize, isize); 2]; 6] = [
    [(-4, -2), (4, -2)],
    [(-3, -3), (3, -3)],
    [(-1, -3), (1, -3)],
    [(-2, -4), (-2, 4)],
    [(0, -4), (0, 4)],
    [(2, -4), (2, 4)],
];

/// For each vector of [`STRETCHES`], the shuffle that puts the neighbours of each target into that
/// target's word. The knight's own square is left out, so it need not be marked yet.
const NEIGHBOURS: [[u8; 16]; STRETCHES.len()] = {
    let mut shuffles = [[ZERO; 16]; STRETCHES.len()];
    let mut pair = 0;
    while pair < MOVES * MOVES {
        let first = KNIGHT[pair / MOVES];
        let second = KNIGHT[pair % MOVES];
        let row = first.0 + second.0;
        let col = first.1 + second.1;
        if row != 0 || col != 0 {
            let (vector, byte) = find_in_stretches(row, col);
            let low = 2 * (pair / MOVES);
            let free = low + (shuffles[vector][low] != ZERO) as usize;
            assert!(shuffles[vector][free] == ZERO);
            shuffles[vector][free] = byte;
        }
        pair += 1;
    }
    shuffles
};

/// The vector and the byte that hold a square.
const fn find_in_stretches(row: isize, col: isize) -> (usize, u8) {
    let mut half = 0;
    loop {
        let (stretch_row, first) = STRETCHES[half / 2][half % 2];
        if stretch_row == row && first <= col && col < first + 8 {
            return (half / 2, (half % 2 * 8) as u8 + (col - first) as u8);
        }
        half += 1;
    }
}

impl Targets for Knight {
    const MOVES: usize = MOVES;
    const IS_KNIGHT: bool = true;

    #[inline(always)]
    fn offset(layout: &Layout, move_index: usize) -> isize {
        let (down, right) = KNIGHT[move_index];
        down * layout.down + right
    }

    #[inline(always)]
    unsafe fn enter<V: Vector>(Place { cell, down, up }: Place, _: &Layout, _: usize) -> V {
        const Z: u8 = ZERO;
        const FROM_NEAR: [u8; 16] = [Z, Z, Z, 4, Z, 12, Z, Z, Z, Z, Z, 8, Z, 0, Z, Z];
        const FROM_FAR: [u8; 16] = [Z, 2, Z, Z, Z, Z, Z, 6, Z, 4, Z, Z, Z, Z, Z, 0];
        const _: () = assert!(MIN_STRIDE >= 7, "the four stretches must not overlap");
        // SAFETY: Every access lies within two rows of the square and within `SLACK` cells of its
        // column, and so inside the grid's border. The caller vouches for the instructions.
        unsafe {
            let near_up = cell.offset(up - 2).cast::<u64>();
            let near_down = cell.offset(down - 2).cast::<u64>();
            let far_up = cell.offset(2 * up - 1).cast::<u32>();
            let far_down = cell.offset(2 * down - 1).cast::<u32>();
            let near: V = cast([near_up.read_unaligned(), near_down.read_unaligned()]);
            let far: V = cast([far_up.read_unaligned(), far_down.read_unaligned(), 0, 0]);
            let near = near.subtract(cast([0x01_00_00_00_01u64; 2]));
            let far = far.subtract(cast([0x01_00_01u32; 4]));
            cell.write(TAKEN);
            near_up.write_unaligned(cast::<V, [u64; 2]>(near)[0]);
            near_down.write_unaligned(cast::<V, [u64; 2]>(near)[1]);
            far_up.write_unaligned(cast::<V, [u32; 4]>(far)[0]);
            far_down.write_unaligned(cast::<V, [u32; 4]>(far)[1]);
            (near.shuffle(cast(FROM_NEAR))).or(far.shuffle(cast(FROM_FAR)))
        }
    }

    /// This may also be called before [`Self::enter`], which changes none of the cells that it
    /// uses.
    #[inline(always)]
    unsafe fn aggregate<V: Vector>(
        place: Place,
        _: &Layout,
        _: usize,
        _: u8,
        aggregate: Aggregate,
    ) -> V {
        const SWAP_BYTES: [u8; 16] = [1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14];
        let ceiling: V = cast([CEILING; 16]);
        let mut total = V::splat(0);
        // SAFETY: Every load lies within four rows of the square and within `SLACK` cells of its
        // column, and so inside the grid's border. The caller vouches for the instructions.
        unsafe {
            for (stretches, &neighbours) in STRETCHES.iter().zip(&NEIGHBOURS) {
                let load = |(row, col): (isize, isize)| {
                    let rows = if row < 0 {
                        -row * place.up
                    } else {
                        row * place.down
                    };
                    place.cell.offset(rows + col).cast::<u64>().read_unaligned()
                };
                let cells: V = cast([load(stretches[0]), load(stretches[1])]);
                let neighbours = cast(neighbours);
                total = match aggregate {
                    // Taken cells are negative as signed bytes.
                    Aggregate::Sum => total.add(cells.max(V::splat(0)).shuffle(neighbours)),
                    Aggregate::Least => total.max(ceiling.subtract(cells).shuffle(neighbours)),
                };
            }
            let other = total.shuffle(cast(SWAP_BYTES));
            let total = match aggregate {
                Aggregate::Sum => total.add(other),
                Aggregate::Least => ceiling.subtract(total.max(other)),
            };
            total.and(V::splat(u16::from(CEILING) - 1))
        }
    }
}
