//! A memory budget that all threads share.
//!
//! A run borrows megabytes before it starts, and waits if too few are free. That changes when a
//! run starts, but never its result.

use std::sync::{Condvar, Mutex};

const UNPOISONED: &str = "nothing panics while it holds a pool";

/// Megabytes that runs borrow.
pub struct Pool {
    free: Mutex<u64>,
    returned: Condvar,
}

/// Megabytes of a pool, which go back when this is dropped.
pub struct Loan<'a> {
    pool: &'a Pool,
    megabytes: u64,
}

impl Pool {
    pub const fn new(megabytes: u64) -> Self {
        Self {
            free: Mutex::new(megabytes),
            returned: Condvar::new(),
        }
    }

    /// Borrows `megabytes`, or returns `None` if that much is not free now.
    pub fn lend_at_once(&self, megabytes: u64) -> Option<Loan<'_>> {
        let mut free = self.free.lock().expect(UNPOISONED);
        *free = free.checked_sub(megabytes)?;
        Some(Loan {
            pool: self,
            megabytes,
        })
    }

    /// Waits until `megabytes` are free, and borrows them. The whole pool must have that many.
    pub fn lend(&self, megabytes: u64) -> Loan<'_> {
        let free = self.free.lock().expect(UNPOISONED);
        let free = self.returned.wait_while(free, |free| *free < megabytes);
        *free.expect(UNPOISONED) -= megabytes;
        Loan {
            pool: self,
            megabytes,
        }
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        *self.pool.free.lock().expect(UNPOISONED) += self.megabytes;
        self.pool.returned.notify_all();
    }
}
