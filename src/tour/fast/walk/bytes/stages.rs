//! The moves of any piece under any rule. Each stage is made in all lanes before the next.
//!
//! A lane keeps the set of its best moves. The packed keys give the first such set. Each later key
//! narrows the set, and then the move order or the shuffle picks one move. A lane with only one
//! best move skips the remaining stages.

use bytemuck::cast;

use super::lane::{Lane, LaneSet};
use super::later;
use super::packing::{self, TAKEN_KEY, with_constant};
use super::targets::Targets;
use crate::expression::{BLOCK, Columns};
use crate::tour::fast::walk::style::{Packing, Style};
use crate::tour::fast::walk::ties::Shuffles;
use crate::tour::fast::walk::vector::Vector;

/// Does what [`Lanes::advance`](super::lanes::Lanes::advance) says.
///
/// # Safety
///
/// The lanes must stand on squares, and have taken up their walks in this `style`, whose piece `T`
/// must serve. The processor must have `V`'s instructions.
pub unsafe fn rounds<V: Vector, T: Targets>(
    lanes: &mut [Lane],
    style: &Style,
    columns: &mut Columns,
    most: u64,
) -> u64 {
    assert!(lanes.len() <= LaneSet::CAPACITY);
    let shuffles = style.shuffles.then(Shuffles::get);
    let mut rounds = 0;
    let mut must_stop = false;
    // SAFETY: Each lane begins a round on a square. It begins the next one only if it moves to a
    // free cell, which is a square too.
    unsafe {
        V::compiled(
            #[inline(always)]
            || {
                while !must_stop && rounds < most {
                    must_stop = round::<V, T>(lanes, style, shuffles, columns);
                    rounds += 1;
                }
                rounds
            },
        )
    }
}

/// Moves each lane once, and says whether one is stuck or at its switching square.
#[inline(always)]
unsafe fn round<V: Vector, T: Targets>(
    lanes: &mut [Lane],
    style: &Style,
    shuffles: Option<&Shuffles>,
    columns: &mut Columns,
) -> bool {
    let packing = style.packing;
    // SAFETY: Passed on from the caller.
    unsafe {
        let mut tied = match T::BLOCKS {
            1 => with_constant!(packing, enter::<V, T>(lanes, packing())),
            // A piece with more moves has no ranks.
            _ if packing == Packing::Degree => enter::<V, T>(lanes, Packing::Degree),
            _ => enter::<V, T>(lanes, Packing::Nothing),
        };
        for key in &style.later_keys {
            if !tied.is_empty() {
                tied = later::narrow::<V, T>(key, lanes, tied, columns);
            }
        }
        if let Some(shuffles) = shuffles {
            for index in tied {
                shuffle::<V, T>(lanes.get_unchecked_mut(index), shuffles);
            }
        }
        for index in tied {
            settle::<V, T>(lanes.get_unchecked_mut(index));
        }
    }
    go::<V>(lanes, style)
}

/// Enters each lane's square, and notes its free targets of the least packed key.
#[inline(always)]
unsafe fn enter<V: Vector, T: Targets>(lanes: &mut [Lane], packing: Packing) -> LaneSet {
    let mut tied = LaneSet::default();
    for (index, lane) in lanes.iter_mut().enumerate() {
        let place = lane.place();
        let mut keys = [V::splat(0); 4];
        let mut best = 0;
        // SAFETY: Passed on from the caller.
        unsafe {
            let mut least = 0;
            for (block, keys) in keys[..T::BLOCKS].iter_mut().enumerate() {
                let targets;
                (targets, *keys) = packing::enter::<V, T>(lane, place, block, packing);
                lane.targets[block] = cast(targets);
                if packing != Packing::Nothing {
                    let block_least = keys.least() as u16;
                    least = if block == 0 {
                        block_least
                    } else {
                        block_least.min(least)
                    };
                }
            }
            for (block, keys) in keys[..T::BLOCKS].iter().enumerate() {
                // If even the least key is taken, clearing that bit makes it match no key.
                best |= u32::from(keys.places_of(least & !TAKEN_KEY)) << (BLOCK * block);
            }
        }
        lane.best = best;
        lane.state.calls += 1;
        // With no packed key, nearly all lanes are tied. Then it is faster to treat all as tied,
        // because the processor predicts a loop of constant length.
        tied.add_if(packing == Packing::Nothing || lane.is_tied(), index);
    }
    tied
}

/// Gives each move the rank that [`Chance::ranks`](crate::tour::rules::chance::Chance::ranks) does.
#[inline(always)]
unsafe fn shuffle<V: Vector, T: Targets>(lane: &mut Lane, shuffles: &Shuffles) {
    let chance = lane.chance;
    let moves = lane.layout.moves;
    // SAFETY: The caller vouches for the instructions.
    lane.ties[0] = cast(unsafe { shuffles.ranks::<V>(chance) });
    let ranks = lane.ties.as_flattened_mut();
    for last in BLOCK..T::MOVES {
        if last % 4 == 0 && last >= moves {
            break;
        }
        ranks[last] = last as u16;
        ranks.swap(last, chance.swap_partner(last));
    }
}

/// Of the lane's best moves, keeps only the move with the least rank in `ties`.
#[inline(always)]
unsafe fn settle<V: Vector, T: Targets>(lane: &mut Lane) {
    const MOVE_BIT_TO_TOP: [u16; BLOCK] = [32768, 16384, 8192, 4096, 2048, 1024, 512, 256];
    // A rank in the high half, and the index of its move in the low half.
    let mut least = u32::MAX;
    for block in 0..T::BLOCKS {
        let others = V::splat((!lane.best >> (BLOCK * block)) as u16);
        // SAFETY: The caller vouches for the instructions.
        let block_least = unsafe {
            let others = others.multiply(cast(MOVE_BIT_TO_TOP));
            let others = others.and(V::splat(TAKEN_KEY));
            others.or(cast(lane.ties[block])).least()
        };
        least = least.min(block_least.rotate_left(16) + (BLOCK * block) as u32);
    }
    lane.best &= 1u32.wrapping_shl(least);
}

/// Makes each lane's best move, and says whether one is stuck or at its switching square.
#[inline(always)]
fn go<V: Vector>(lanes: &mut [Lane], style: &Style) -> bool {
    let mut must_stop = false;
    for lane in lanes.iter_mut() {
        let move_index = lane.best.trailing_zeros() as usize;
        lane.at = lane.at.wrapping_offset(lane.layout.steps[move_index][0]);
        lane.chance = lane.chance.child(0);
        lane.state.last_move = move_index + 1;
        must_stop |= lane.best == 0;
    }
    if style.packing.has_ranks() {
        for lane in lanes.iter() {
            packing::prefetch::<V>(lane, style.packing);
        }
    }
    if style.tracks {
        for lane in lanes {
            must_stop |= lane.track(lane.best.trailing_zeros() as u8);
        }
    }
    must_stop
}
