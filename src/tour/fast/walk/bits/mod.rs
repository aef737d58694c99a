//! The walker of bits. It serves greedy knights whose keys are `degree` and keys of the square. It
//! needs AVX2 or AVX-512.
//!
//! Updating a grid of degrees costs five stores for each move. This walker keeps only a bit for
//! each square ([`super::planes`]), and each move counts the eight degrees again ([`choice`]). That
//! takes more instructions, but each instruction serves all eight walks of a [`group`].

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

/// Whether this walker is faster than the walker of bytes, for `count` walks of several `setups`.
pub fn is_faster(count: usize, setups: usize, style: &Style, processor: Processor) -> bool {
    let has_avx512 = processor.instructions() == Instructions::Avx512;
    // An idle lane costs as much as a busy lane, so there must be many walks.
    let fewest_walks = if has_avx512 { 20 } else { 48 };
    // With AVX2, fetching ranks takes all the time that this walker saves. With AVX-512, the lanes
    // must share their tables of ranks, or the tables would not fit the cache.
    let affords_ranks = has_avx512 && count >= WIDTH * setups;
    let affords_keys = style.packing == Packing::Degree || affords_ranks;
    count >= fewest_walks && affords_keys && serves(style, processor)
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
    // While one group waits for a result, the processor works on another. So more groups help,
    // until the processor is always busy.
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
    // These two sets have a bit for each lane.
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
