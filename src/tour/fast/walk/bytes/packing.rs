//! The leading keys of a candidate, packed into 16 bits so that choosing is one minimum.
//!
//! ```text
//! 15      14..12   11..8    7..6   5..3    2..0
//! taken | before | degree |      | after | tie       `before` and `after` rank the keys of the
//! taken |  0 0 | degree | lookahead      | tie       square alone on either side of `degree`
//! taken | rank at that degree |          | tie
//! ```
//!
//! `tie` is left free for the move's rank in the move order, or in the shuffle of `random`.

use bytemuck::cast;

use super::lane::Lane;
use super::targets::{Aggregate, Place, Targets};
use crate::tour::fast::grid::TAKEN_BIT;
use crate::tour::fast::walk::style::{MOVES, Packing};
use crate::tour::fast::walk::tables::BEFORE_SHIFT;
use crate::tour::fast::walk::vector::{Vector, ZERO};

/// The bit of a packed key that says that its square is taken.
pub const TAKEN_KEY: u16 = (TAKEN_BIT as u16) << 8;

/// Evaluates `$body`, in which `$packing()` is a constant. So each packing gets its own machine
/// code.
macro_rules! with_constant {
    ($packing:ident, $body:expr) => {
        with_constant!($packing, $body, Nothing Degree Square DegreeAndSquare ByDegree Lookahead)
    };
    ($packing:ident, $body:expr, $($name:ident)*) => {
        match $packing {
            $(Packing::$name => {
                let $packing = || Packing::$name;
                $body
            })*
        }
    };
}
pub(super) use with_constant;

/// Enters the square for one block of moves. Returns their targets' cells, and their packed keys.
///
/// # Safety
///
/// `place` must be the lane's, on a square. The lane must have taken up its walk with this
/// `packing`, and a piece that `T` serves. The processor must have `V`'s instructions.
#[inline(always)]
pub unsafe fn enter<V: Vector, T: Targets>(
    lane: &Lane,
    place: Place,
    block: usize,
    packing: Packing,
) -> (V, V) {
    // SAFETY: Passed on from the caller. The lane has the ranks that its packing reads.
    unsafe {
        let mut sums = V::splat(0);
        if packing == Packing::Lookahead && T::IS_KNIGHT {
            // Wide loads would stall behind the narrow stores of entering, so they go first.
            sums = T::aggregate(place, &lane.layout, block, u8::MAX, Aggregate::Sum);
        }
        let targets: V = T::enter(place, &lane.layout, block);
        if packing == Packing::Lookahead && !T::IS_KNIGHT {
            sums = T::aggregate(place, &lane.layout, block, u8::MAX, Aggregate::Sum);
        }
        let taken = targets.and(V::splat(TAKEN_KEY));
        let ranks = lane.ranks.wrapping_add(place.cell.addr());
        let keys = match packing {
            Packing::Nothing => taken,
            Packing::Degree => targets,
            Packing::Square => taken.or(spread_ranks(*ranks)),
            Packing::DegreeAndSquare => targets.or(spread_ranks(*ranks)),
            Packing::ByDegree => {
                let number = *lane.pattern_of_cell.wrapping_add(place.cell.addr());
                let pattern = lane.patterns.add(number as usize);
                taken.or(look_up_ranks(*pattern.cast(), targets))
            }
            Packing::Lookahead => targets.add(targets).or(sums.multiply(V::splat(1 << 3))),
        };
        (targets, keys)
    }
}

/// Starts to fetch the ranks that the lane's next step will read.
#[inline(always)]
pub fn prefetch<V: Vector>(lane: &Lane, packing: Packing) {
    match packing {
        Packing::Square | Packing::DegreeAndSquare => {
            V::prefetch(lane.ranks.wrapping_add(lane.at.addr()))
        }
        Packing::ByDegree => V::prefetch(lane.pattern_of_cell.wrapping_add(lane.at.addr())),
        Packing::Nothing | Packing::Degree | Packing::Lookahead => {}
    }
}

/// Each move's ranks before and after `degree`, at their places in a packed key.
#[inline(always)]
unsafe fn spread_ranks<V: Vector>(ranks: u64) -> V {
    const Z: u8 = ZERO;
    const WIDEN: [u8; 16] = [0, Z, 1, Z, 2, Z, 3, Z, 4, Z, 5, Z, 6, Z, 7, Z];
    // SAFETY: The caller vouches for the instructions.
    unsafe {
        let ranks = cast::<_, V>([ranks, 0]).shuffle(cast(WIDEN));
        // One multiplication shifts both ranks into place, and the mask clears the other bits.
        let spread = ranks.multiply(V::splat(1 << (12 - BEFORE_SHIFT) | 1 << 3));
        spread.and(V::splat(0x7038))
    }
}

/// The rank of each free target at its degree, in the high byte of its word. Each vector of `ranks`
/// holds the ranks of two moves.
#[inline(always)]
unsafe fn look_up_ranks<V: Vector>(ranks: [V; MOVES / 2], targets: V) -> V {
    let mut found = V::splat(0);
    // SAFETY: The caller vouches for the instructions.
    unsafe {
        let indices = targets.or(cast([[ZERO, 0, ZERO, 8]; MOVES / 2]));
        for (pair, ranks) in ranks.iter().enumerate() {
            let pair_mask = u128::from(u32::MAX) << (32 * pair);
            found = (found.and(cast(!pair_mask))).or(ranks.shuffle(indices).and(cast(pair_mask)));
        }
    }
    found
}
