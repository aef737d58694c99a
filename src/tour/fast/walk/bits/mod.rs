//! Greedy knights under `degree` and keys of the square, for processors with AVX2 or AVX-512.
//!
//! A grid of degrees costs five stores a move. Here a walk is a bit for each square ([`super::planes`]),
//! and each move counts the eight degrees afresh ([`choice`]). That takes more instructions, but
//! they serve the eight walks of a [`group`].

mod choice;
mod group;
mod tables;
mod wide;

use super::job::{Descent, Walk};
use super::processor::{Instructions, Processor};
use super::style::{Packing, Style};
use group::Group;
use wide::{WIDTH, Wide};

/// Whether this walker can make walks of `style`.
pub fn serves(style: &Style, processor: Processor) -> bool {
    let is_packed = matches!(style.packing, Packing::Degree | Packing::DegreeAndSquare);
    let suits = style.is_knight && is_packed && style.later_keys.is_empty() && !style.tracks;
    suits && processor.instructions() >= Instructions::Avx2
}

/// Whether it makes so many walks of one `style` sooner than the walker of bytes.
pub fn gains(count: usize, style: &Style, processor: Processor) -> bool {
    // Idle lanes cost as much as busy ones, and with AVX2 fetching ranks eats up the gain.
    let is_full = match processor.instructions() {
        Instructions::Avx512 => count >= 20,
        _ => count >= 48 && style.packing == Packing::Degree,
    };
    is_full && serves(style, processor)
}

/// Makes each of `count` walks, which this walker must serve.
#[expect(unsafe_code, reason = "vector instructions")]
pub fn walk_all<'a>(
    walks: impl Iterator<Item = Walk<'a>>,
    count: usize,
    style: &Style,
    processor: Processor,
    ended: &mut dyn FnMut(&Walk, Descent),
) {
    assert!(serves(style, processor));
    // More groups fill more of each other's waits, until the processor is busy.
    let groups = count.div_ceil(WIDTH);
    // SAFETY: A `Processor` exists only for instructions that were detected.
    unsafe {
        match processor.instructions() {
            Instructions::Avx512 => {
                walk_in::<wide::Avx512>(groups.clamp(3, 5), walks, style, ended)
            }
            _ => walk_in::<wide::Avx2>(3, walks, style, ended),
        }
    }
}

/// Makes the walks in `count` groups, which must be from 3 to 8.
///
/// # Safety
///
/// The processor must have `V`'s instructions.
#[expect(unsafe_code, reason = "the groups hold addresses")]
unsafe fn walk_in<'a, V: Wide>(
    count: usize,
    mut walks: impl Iterator<Item = Walk<'a>>,
    style: &Style,
    ended: &mut dyn FnMut(&Walk, Descent),
) {
    let mut groups = Vec::from_iter((0..count).map(|_| Group::idle()));
    // The walk in each lane, and the rounds that the lanes had made when it started.
    let mut slots: Vec<Option<(Walk, u64)>> = (0..count * WIDTH).map(|_| None).collect();
    let mut round = 0;
    // Sets of lanes.
    let mut busy = u64::MAX >> (64 - slots.len());
    let mut stuck = busy;
    loop {
        while stuck != 0 {
            let lane = stuck.trailing_zeros() as usize;
            stuck &= stuck - 1;
            if let Some((walk, first_round)) = &slots[lane] {
                let calls = round - first_round;
                ended(walk, Descent { calls, end: None });
            }
            slots[lane] = walks.next().map(|walk| (walk, round));
            match &slots[lane] {
                Some((walk, _)) => groups[lane / WIDTH].start(lane % WIDTH, walk, style),
                None => busy ^= 1 << lane,
            }
        }
        if busy == 0 {
            return;
        }
        // SAFETY: Every walk was started above, in this style.
        let (rounds, now_stuck) = unsafe { group::advance::<V>(&mut groups, busy, style) };
        round += rounds;
        stuck = now_stuck;
    }
}
