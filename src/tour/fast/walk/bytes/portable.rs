//! One move in plain integer instructions, for any processor and any piece with eight moves.
#![expect(unsafe_code, reason = "bounds checks would be a third of a move")]

use super::kernel::{Kernel, Layout, TAKEN_KEY};
use crate::tour::fast::grid::{TAKEN, TAKEN_BIT};
use crate::tour::fast::walk::ranks::BEFORE_SHIFT;

pub struct Portable;

impl Kernel for Portable {
    #[inline(always)]
    unsafe fn step(
        cell: *mut u8,
        layout: &Layout,
        ties: &u64,
        ranks: Option<&u64>,
        looks_ahead: bool,
    ) -> u32 {
        // SAFETY: A grid's border is two moves wide, and no offset here is longer.
        let at = |offset: isize| unsafe { &mut *cell.offset(offset) };
        *at(0) = TAKEN;
        layout.offsets.iter().for_each(|&offset| *at(offset) -= 1);
        let [ties, ranks] = [*ties, *ranks.unwrap_or(&0)].map(u64::to_le_bytes);
        let mut least = u32::MAX;
        for (index, offset) in layout.offsets.into_iter().enumerate() {
            let degree = u32::from(*at(offset));
            let key = if looks_ahead {
                let free = layout
                    .offsets
                    .map(|onward| *at(offset + onward))
                    .map(|cell| if cell < TAKEN_BIT { cell } else { 0 });
                degree << 8 & TAKEN_KEY
                    | (degree & 0xf) << 9
                    | u32::from(free.iter().sum::<u8>()) << 3
            } else {
                let (before, after) = (ranks[index] >> BEFORE_SHIFT, ranks[index] & 7);
                u32::from(before) << 12 | degree << 8 | u32::from(after) << 3
            };
            least = least.min((key | u32::from(ties[index])) << 16 | index as u32);
        }
        least.rotate_left(16)
    }
}
