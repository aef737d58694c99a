//! Shares memory among searches that run at the same time, however many threads there are.
//!
//! Most searches need little memory. A search that needs more waits for a share of a fixed pool.
//! A memory limit can only stop a search, and never steers it, so sharing changes no result.

use crate::lab::Pool;

/// The memory that any search may take without asking the pool.
const FREE_MEGABYTES: u64 = 32;

/// The memory that all larger searches share. A search that is allowed more than this runs alone.
const POOL_MEGABYTES: u64 = 2048;

static MEMORY: Pool = Pool::new(POOL_MEGABYTES);

/// With more pawns than this, the tables of a search alone may outgrow [`FREE_MEGABYTES`].
const MANY_PAWNS: usize = 200;

/// The memory to allow for the searches' tables, and for the rest of the program.
const OVERHEAD_MEGABYTES: u64 = 1024;

/// The most memory that `threads` threads fill, if the nodes of each search may take `megabytes`.
pub fn peak_megabytes(megabytes: u64, threads: u64) -> u64 {
    (megabytes.max(POOL_MEGABYTES) + OVERHEAD_MEGABYTES)
        .saturating_add(threads.saturating_mul(FREE_MEGABYTES))
}

/// Runs `search` on a game with `pawns` pawns, and lets its nodes take up to `megabytes`.
///
/// `search` is given its memory limit. It returns its result, and whether that limit was enough.
/// If the pool is busy, `search` is first tried with a small limit, so it may be called twice.
pub fn within<T>(megabytes: u64, pawns: usize, search: impl Fn(u64) -> (T, bool)) -> T {
    // The tables of a search take less than a megabyte for each pawn.
    let share = megabytes.max(pawns as u64).min(POOL_MEGABYTES);
    let loan = MEMORY.lend_at_once(share);
    if loan.is_none() && pawns <= MANY_PAWNS {
        let (result, had_room) = search(megabytes.min(FREE_MEGABYTES));
        if had_room || megabytes <= FREE_MEGABYTES {
            return result;
        }
    }
    let _loan = loan.unwrap_or_else(|| MEMORY.lend(share));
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
            assert!(total <= POOL_MEGABYTES + threads * FREE_MEGABYTES);
            std::thread::sleep(std::time::Duration::from_millis(2));
            lent.fetch_sub(megabytes, SeqCst);
            (megabytes, megabytes > FREE_MEGABYTES)
        };
        std::thread::scope(|scope| {
            for _ in 0..threads {
                scope.spawn(|| assert_eq!(within(1000, 12, hungry), 1000));
            }
        });
    }
}
