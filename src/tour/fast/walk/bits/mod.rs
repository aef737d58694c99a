//! Greedy knights under `degree` and keys of the square, 32 at once, for processors with AVX-512.
//!
//! No degrees are stored. A walk is a bit for each square ([`super::planes`]), and each move counts the
//! eight degrees afresh. That takes about 60 instructions, but they serve eight walks ([`group`]).

mod group;

use super::job::{Descent, Walk};
use super::processor::{Instructions, Processor};
use super::style::{Packing, Style};
use group::{Group, WIDTH};

/// Enough groups for the others to fill the time in which one waits for its own results.
const GROUPS: usize = 4;

/// Idle lanes cost as much as busy ones, so fewer walks than this are faster as bytes.
const FEWEST_WALKS: usize = 20;

/// Whether this walker can make `count` walks of one `style`, and gains by it.
pub fn serves(count: usize, style: &Style, processor: Processor) -> bool {
    let is_packed = matches!(style.packing, Packing::Degree | Packing::DegreeAndSquare);
    let suits = style.is_knight && is_packed && style.later_keys.is_empty() && !style.tracks;
    suits && count >= FEWEST_WALKS && processor.instructions() == Instructions::Avx512
}

/// Makes each of `walks`, which this walker must serve.
pub fn walk_all<'a>(
    mut walks: impl Iterator<Item = Walk<'a>>,
    style: &Style,
    processor: Processor,
    ended: &mut dyn FnMut(&Walk, Descent),
) {
    let mut groups: [Group; GROUPS] = std::array::from_fn(|_| Group::idle());
    // The walk in each lane, and the rounds that the lanes had made when it started.
    let mut slots: [Option<(Walk, u64)>; GROUPS * WIDTH] = Default::default();
    let mut round = 0;
    // Sets of lanes.
    let (mut busy, mut stuck) = (u32::MAX, u32::MAX);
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
        #[expect(unsafe_code, reason = "the groups hold addresses")]
        // SAFETY: Every walk was started above, in this style.
        let (rounds, now_stuck) = unsafe { group::advance(&mut groups, busy, style, processor) };
        (round, stuck) = (round + rounds, now_stuck);
    }
}
