//! Shares memory among searches that run at once, however many threads there are.
//!
//! Most searches need little. One that needs more waits for its place in a fixed pool. Since a
//! memory limit only ever stops a search, none of this changes a result.

use crate::lab::Pool;

/// The megabytes that any search may take without asking.
const SMALL: u64 = 32;

/// The megabytes that all larger searches share. One that is allowed more than this runs alone.
const POOL: u64 = 2048;

static MEMORY: Pool = Pool::new(POOL);

/// With more pawns than this, the tables of a search may outgrow [`SMALL`] before it stores a node.
const MANY_PAWNS: usize = 200;

/// The megabytes to allow for the searches' tables, and for the rest of the program.
const OVERHEAD: u64 = 1024;

/// The most megabytes that so many `threads` fill, if the nodes of a search may take `megabytes`.
pub fn peak(megabytes: u64, threads: u64) -> u64 {
    (megabytes.max(POOL) + OVERHEAD).saturating_add(threads.saturating_mul(SMALL))
}

/// What `search`, of a game with so many `pawns`, gives if its nodes may take `megabytes`.
///
/// `search` is told its allowance, and says whether that was enough. It may be called twice.
pub fn within<T>(megabytes: u64, pawns: usize, search: impl Fn(u64) -> (T, bool)) -> T {
    // Those tables take less than a megabyte for each pawn.
    let share = megabytes.max(pawns as u64).min(POOL);
    let _loan = match MEMORY.lend_at_once(share) {
        Some(loan) => loan,
        None if pawns > MANY_PAWNS => MEMORY.lend(share),
        None => match search(megabytes.min(SMALL)) {
            (result, has_room) if has_room || megabytes <= SMALL => return result,
            _ => MEMORY.lend(share),
        },
    };
    search(megabytes).0
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

    use super::*;

    #[test]
    fn hungry_searches_get_their_allowance_but_never_overdraw_the_pool() {
        let (lent, threads) = (AtomicU64::new(0), 16);
        let hungry = |megabytes| {
            let total = lent.fetch_add(megabytes, SeqCst) + megabytes;
            assert!(total <= POOL + threads * SMALL);
            std::thread::sleep(std::time::Duration::from_millis(2));
            lent.fetch_sub(megabytes, SeqCst);
            (megabytes, megabytes > SMALL)
        };
        std::thread::scope(|scope| {
            for _ in 0..threads {
                scope.spawn(|| assert_eq!(within(1000, 12, hungry), 1000));
            }
        });
    }
}
