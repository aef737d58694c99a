//! Reading and lowering the cells that a piece can reach, eight moves at a time.
//!
//! Any leaper goes cell by cell. The knight's targets lie close together, and come in four loads.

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
    pub stride: isize,
    pub moves: usize,
    /// For each move, what it adds to an address: if its target is free, and if it is not.
    /// The last stands for no move at all.
    pub steps: [[isize; 2]; MAX_MOVES + 1],
}

impl Layout {
    pub fn new(grid: &PaddedGrid) -> Self {
        let mut steps = [[0; 2]; MAX_MOVES + 1];
        for (step, &offset) in steps.iter_mut().zip(grid.offsets()) {
            step[0] = offset;
        }
        Self {
            stride: grid.stride() as isize,
            moves: grid.offsets().len(),
            steps,
        }
    }
}

/// What is asked about the degrees of a candidate's free neighbours.
#[derive(Clone, Copy, PartialEq)]
pub enum Survey {
    Sum,
    Least,
}

/// The least degree is found as the greatest distance below this, which is 0 for a taken cell.
const CEILING: u8 = 64;

/// The place of a piece on its grid.
#[derive(Clone, Copy)]
pub struct Place {
    pub cell: *mut u8,
    pub stride: isize,
}

/// A way to reach the targets of a piece. Each result has a word for each move of one block.
///
/// # Safety
///
/// The unsafe methods need the place of a square in a padded grid with this layout, one of the
/// blocks, and a processor with `V`'s instructions.
pub trait Targets {
    /// The number of blocks, of which the last may be partly or wholly empty.
    const BLOCKS: usize;

    const IS_KNIGHT: bool;

    /// What a move adds to a cell's index. It is 0 for those that only fill up a block.
    fn offset(layout: &Layout, move_index: usize) -> isize;

    /// Takes the square and lowers the targets. Returns their cells, in the high bytes.
    unsafe fn enter<V: Vector>(place: Place, layout: &Layout, block: usize) -> V;

    /// The `lookahead` or `least` of at least the free targets `among`, on a square just entered.
    unsafe fn survey<V: Vector>(
        place: Place,
        layout: &Layout,
        block: usize,
        among: u8,
        survey: Survey,
    ) -> V;
}

/// Any piece with at most so many blocks of moves.
pub struct Leaper<const BLOCKS: usize>;

impl<const BLOCKS: usize> Targets for Leaper<BLOCKS> {
    const BLOCKS: usize = BLOCKS;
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
            if block * BLOCK + first >= layout.moves {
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
    unsafe fn survey<V: Vector>(
        place: Place,
        layout: &Layout,
        block: usize,
        mut among: u8,
        survey: Survey,
    ) -> V {
        let mut words = 0u128;
        while among != 0 {
            let index = among.trailing_zeros() as usize;
            among &= among - 1;
            let target = Self::offset(layout, block * BLOCK + index);
            let (mut sum, mut least) = (0, CEILING);
            for steps in layout.steps[..layout.moves].as_chunks::<4>().0 {
                for [onward, _] in steps {
                    // SAFETY: A grid's border is two moves wide.
                    let cell = unsafe { *place.cell.offset(target + onward) };
                    sum += (cell as i8).max(0) as u16;
                    least = least.min(cell);
                }
            }
            let word = match survey {
                Survey::Sum => sum,
                Survey::Least => (least % CEILING).into(),
            };
            words |= u128::from(word) << (16 * index);
        }
        cast(words)
    }
}

pub struct Knight;

/// For each of the nine rows around the knight, loaded from four columns to its left: the shuffle
/// that puts into each candidate's word its two neighbours in that row. The knight's own square is
/// left out, so it need not be marked yet.
const NEIGHBOURS: [[u8; 16]; 9] = {
    let mut shuffles = [[ZERO; 16]; 9];
    let mut pair = 0;
    while pair < MOVES * MOVES {
        let (first, second) = (KNIGHT[pair / MOVES], KNIGHT[pair % MOVES]);
        let (row, col) = (first.0 + second.0 + 4, first.1 + second.1 + 4);
        if row != 4 || col != 4 {
            shuffles[row as usize][2 * (pair / MOVES) + (second.1 > 0) as usize] = col as u8;
        }
        pair += 1;
    }
    shuffles
};

impl Targets for Knight {
    const BLOCKS: usize = 1;
    const IS_KNIGHT: bool = true;

    #[inline(always)]
    fn offset(layout: &Layout, move_index: usize) -> isize {
        let (down, right) = KNIGHT[move_index];
        down * layout.stride + right
    }

    #[inline(always)]
    unsafe fn enter<V: Vector>(Place { cell, stride }: Place, _: &Layout, _: usize) -> V {
        const Z: u8 = ZERO;
        const FROM_NEAR: [u8; 16] = [Z, Z, Z, 4, Z, 12, Z, Z, Z, Z, Z, 8, Z, 0, Z, Z];
        const FROM_FAR: [u8; 16] = [Z, 2, Z, Z, Z, Z, Z, 6, Z, 4, Z, Z, Z, Z, Z, 0];
        const _: () = assert!(MIN_STRIDE >= 7, "the four stretches must not overlap");
        // SAFETY: Every access lies within two rows of the square and within `SLACK` cells of its
        // column, and so inside the grid's border. The caller vouches for the instructions.
        unsafe {
            let near_up = cell.offset(-stride - 2).cast::<u64>();
            let near_down = cell.offset(stride - 2).cast::<u64>();
            let far_up = cell.offset(-2 * stride - 1).cast::<u32>();
            let far_down = cell.offset(2 * stride - 1).cast::<u32>();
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

    /// It may come before [`Self::enter`] too, which changes none of the cells that it uses.
    #[inline(always)]
    unsafe fn survey<V: Vector>(place: Place, _: &Layout, _: usize, _: u8, survey: Survey) -> V {
        const SWAP_BYTES: [u8; 16] = [1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14];
        let ceiling: V = cast([CEILING; 16]);
        let mut total = V::splat(0);
        // SAFETY: Every load lies within four rows of the square and within `SLACK` cells of its
        // column, and so inside the grid's border. The caller vouches for the instructions.
        unsafe {
            for (row, &neighbours) in NEIGHBOURS.iter().enumerate() {
                let first = place.cell.offset((row as isize - 4) * place.stride - 4);
                let cells = first.cast::<V>().read_unaligned();
                let neighbours = cast(neighbours);
                total = match survey {
                    // Taken cells are negative as signed bytes.
                    Survey::Sum => total.add(cells.max(V::splat(0)).shuffle(neighbours)),
                    Survey::Least => total.max(ceiling.subtract(cells).shuffle(neighbours)),
                };
            }
            let other = total.shuffle(cast(SWAP_BYTES));
            let total = match survey {
                Survey::Sum => total.add(other),
                Survey::Least => ceiling.subtract(total.max(other)),
            };
            total.and(V::splat(u16::from(CEILING) - 1))
        }
    }
}
