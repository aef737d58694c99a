//! The moves of a knight whose keys are all packed: some 35 instructions each.

use bytemuck::cast;

use super::lane::Lane;
use super::packing::{self, TAKEN_KEY, with_constant};
use super::targets::{Knight, Place};
use crate::tour::fast::walk::style::{Packing, Style};
use crate::tour::fast::walk::ties::Shuffles;
use crate::tour::fast::walk::vector::Vector;

/// Lanes are stepped in packs of this many.
pub const PACK: usize = 4;

/// What a step asks of its style. Where these are constants, they cost nothing.
#[derive(Clone, Copy)]
struct Choices {
    packing: Packing,
    shuffles: Option<&'static Shuffles>,
    tracks: bool,
}

/// Does what [`super::advance`] says.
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
                    let choices = Choices {
                        packing: $packing,
                        shuffles: $shuffles,
                        tracks: $tracks,
                    };
                    rounds_with::<V>(lanes, choices, most)
                },
            )
        };
    }
    // SAFETY: Passed on from the caller.
    let rounds = unsafe {
        match (style.shuffles.then(Shuffles::get), style.tracks) {
            (None, false) => with_constant!(packing, compile!(packing(), None, false)),
            (Some(all), false) => with_constant!(packing, compile!(packing(), Some(all), false)),
            (shuffles, true) => compile!(packing, shuffles, true),
        }
    };
    for lane in lanes {
        lane.progress.calls += rounds;
    }
    rounds
}

#[inline(always)]
unsafe fn rounds_with<V: Vector>(lanes: &mut [Lane], choices: Choices, most: u64) -> u64 {
    let (packs, rest) = lanes.as_chunks_mut::<PACK>();
    let (mut rounds, mut stops) = (0, 0);
    while stops & u32::from(TAKEN_KEY) == 0 && rounds < most {
        // SAFETY: Each lane begins this round on a square. It begins the next one only if it moves
        // to a free cell, which is a square too.
        unsafe {
            for [a, b, c, d] in &mut *packs {
                // A load may have to wait for the addresses of earlier stores, so places go first.
                let places = [a.place(), b.place(), c.place(), d.place()];
                stops |= step::<V>(a, places[0], choices);
                stops |= step::<V>(b, places[1], choices);
                stops |= step::<V>(c, places[2], choices);
                stops |= step::<V>(d, places[3], choices);
            }
            for lane in &mut *rest {
                stops |= step::<V>(lane, lane.place(), choices);
            }
        }
        rounds += 1;
    }
    rounds
}

/// Enters the lane's square and goes to the least key. The result has [`TAKEN_KEY`] set if the lane
/// is stuck or at its switching square.
#[inline(always)]
unsafe fn step<V: Vector>(lane: &mut Lane, place: Place, choices: Choices) -> u32 {
    let mut ties = cast(lane.ties[0]);
    // SAFETY: Passed on from the caller. From bit 15 up, a choice is `TAKEN_KEY` and a move's index.
    let choice = unsafe {
        if let Some(shuffles) = choices.shuffles {
            ties = shuffles.ranks(lane.chance);
            lane.chance = lane.chance.child(0);
        }
        let (_, keys) = packing::enter::<V, Knight>(lane, place, 0, choices.packing);
        let choice = keys.or(ties).least();
        let steps = lane.layout.steps.as_flattened();
        lane.at = (place.cell).offset(*steps.get_unchecked(choice as usize >> 15));
        choice
    };
    packing::prefetch::<V>(lane, choices.packing);
    if choices.tracks && lane.track((choice >> 16) as u8) {
        return TAKEN_KEY.into();
    }
    choice
}
