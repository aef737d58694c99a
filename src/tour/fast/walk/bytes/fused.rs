//! The moves of a knight whose keys are all packed. Each move takes about 40 instructions.

use bytemuck::cast;

use super::lane::Lane;
use super::packing::{self, TAKEN_KEY, with_constant};
use super::targets::{Knight, Place};
use crate::tour::fast::walk::style::{Packing, Style};
use crate::tour::fast::walk::ties::Shuffles;
use crate::tour::fast::walk::vector::Vector;
use crate::tour::rules::chance::JumpAhead;

/// What a move needs to know about its style. Where the fields are constants, testing them costs
/// nothing.
#[derive(Clone, Copy)]
struct MoveOptions {
    packing: Packing,
    shuffles: Option<&'static Shuffles>,
    tracks: bool,
}

/// Does what [`Lanes::advance`](super::lanes::Lanes::advance) says.
///
/// # Safety
///
/// The lanes must stand on squares, and have taken up their walks in this `style`, which must be
/// fused. The processor must have `V`'s instructions.
pub unsafe fn rounds<V: Vector>(lanes: &mut [Lane], style: &Style, most: u64) -> u64 {
    let packing = style.packing;
    macro_rules! compile {
        ($packing:expr, $shuffles:expr, $tracks:expr) => {
            V::compiled(
                #[inline(always)]
                || {
                    let options = MoveOptions {
                        packing: $packing,
                        shuffles: $shuffles,
                        tracks: $tracks,
                    };
                    rounds_with::<V>(lanes, options, most)
                },
            )
        };
    }
    // SAFETY: Passed on from the caller.
    unsafe {
        match (style.shuffles.then(Shuffles::get), style.tracks) {
            (None, false) => with_constant!(packing, compile!(packing(), None, false)),
            (Some(all), false) => with_constant!(packing, compile!(packing(), Some(all), false)),
            (shuffles, true) => compile!(packing, shuffles, true),
        }
    }
}

#[inline(always)]
unsafe fn rounds_with<V: Vector>(lanes: &mut [Lane], options: MoveOptions, most: u64) -> u64 {
    let mut rounds = 0;
    let mut stops = 0;
    // Each lane keeps the chance that it began with, and `jump` leads from there to the current
    // chance. That saves a store in each move.
    let mut jump = JumpAhead::NONE;
    while stops & u32::from(TAKEN_KEY) == 0 && rounds < most {
        // SAFETY: Each lane begins this round on a square. It begins the next one only if it moves
        // to a free cell, which is a square too.
        unsafe {
            // Lanes move in pairs. An odd last lane moves singly, and so do all lanes from the
            // first pair that has an unusual shuffle.
            let mut first_single = lanes.len() / 2 * 2;
            for (pair, [first, second]) in lanes.as_chunks_mut().0.iter_mut().enumerate() {
                let mut ties = [cast(first.ties[0]), cast(second.ties[0])];
                if let Some(shuffles) = options.shuffles {
                    let Some(first_ranks) = shuffles.usual_ranks(jump.applied_to(first.chance))
                    else {
                        std::hint::cold_path();
                        first_single = 2 * pair;
                        break;
                    };
                    let Some(second_ranks) = shuffles.usual_ranks(jump.applied_to(second.chance))
                    else {
                        std::hint::cold_path();
                        first_single = 2 * pair;
                        break;
                    };
                    ties = [first_ranks, second_ranks];
                }
                // A load may have to wait for the addresses of earlier stores, so places go first.
                let places = [first.place(), second.place()];
                stops |= step::<V>(first, places[0], ties[0], options);
                stops |= step::<V>(second, places[1], ties[1], options);
            }
            for lane in &mut lanes[first_single..] {
                let ties = match options.shuffles {
                    Some(shuffles) => shuffles.ranks(jump.applied_to(lane.chance)),
                    None => cast(lane.ties[0]),
                };
                stops |= step::<V>(lane, lane.place(), ties, options);
            }
        }
        rounds += 1;
        jump = jump.deeper();
    }
    for lane in lanes {
        lane.chance = jump.applied_to(lane.chance);
        lane.state.calls += rounds;
    }
    rounds
}

/// Enters the lane's square and goes to the least key. The result has [`TAKEN_KEY`] set if the lane
/// is stuck or at its switching square.
#[inline(always)]
unsafe fn step<V: Vector>(lane: &mut Lane, place: Place, ties: V, options: MoveOptions) -> u32 {
    // SAFETY: Passed on from the caller. From bit 15 up, a choice holds `TAKEN_KEY` and the index
    // of a move.
    let choice = unsafe {
        let (_, keys) = packing::enter::<V, Knight>(lane, place, 0, options.packing);
        let choice = keys.or(ties).least();
        // Each move has two steps: its offset, and 0 for when its target is taken. So the index
        // `choice >> 15` is 2 * move + taken.
        let steps = lane.layout.steps.as_flattened();
        lane.at = (place.cell).offset(*steps.get_unchecked(choice as usize >> 15));
        choice
    };
    packing::prefetch::<V>(lane, options.packing);
    if options.tracks && lane.track((choice >> 16) as u8) {
        return TAKEN_KEY.into();
    }
    choice
}
