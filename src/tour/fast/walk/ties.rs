//! What settles a tie: the rank of each of eight moves, as the bytes of a word.

use std::sync::LazyLock;

use crate::board::MoveOrder;
use crate::tour::chance::{self, RANKINGS};

/// The ranks in a move order.
pub fn of_order(order: &MoveOrder) -> u64 {
    let placed = |(rank, index)| (rank as u64) << (8 * index);
    order.indices().enumerate().map(placed).sum()
}

/// The ranks in each shuffle, by its [`chance::Chance::ranking`].
pub fn shuffles() -> &'static [u64; RANKINGS as usize] {
    static SHUFFLES: LazyLock<Vec<u64>> = LazyLock::new(|| {
        let ranks = (0..RANKINGS).map(chance::ranks_of_eight);
        ranks.map(u64::from_le_bytes).collect()
    });
    SHUFFLES
        .first_chunk()
        .expect("there is one for each ranking")
}
